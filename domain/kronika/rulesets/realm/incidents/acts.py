"""One turn of an incident: its dice, and each kind of effect that its row can name."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial

from msgspec.structs import replace

from kronika.core import Slot, Throw, World
from kronika.rulesets.realm.council.events import LeaderLeft
from kronika.rulesets.realm.incidents import dice, events, places
from kronika.rulesets.realm.incidents.rules import EVENTS, PASSING
from kronika.rulesets.realm.incidents.state import Incident, Incidents, Wish
from kronika.rulesets.realm.incidents.steps import Step, read_step
from kronika.rulesets.realm.kingdoms import construction, effects, improvements
from kronika.rulesets.realm.kingdoms.rules import BUILDINGS, IMPROVEMENTS, SETTLEMENT_STATISTICS
from kronika.rulesets.realm.kingdoms.state import Kingdom, Settlement
from kronika.rulesets.realm.land.events import HexImproved
from kronika.rulesets.realm.land.labels import LAYOUT, distance, neighbours, position
from kronika.rulesets.realm.land.state import Hex
from kronika.rulesets.realm.lasting.engine import give_effect
from kronika.rulesets.realm.lasting.state import Effect

_BUILD_OR_PULL_DOWN = ((False, 75), (True, 25))
_HERE_OR_NEAREST = ((True, 50), (False, 50))
_MOST_IN_A_SETTLEMENT = 2  # or a den that doubles each turn would never stop


class Act:
    def __init__(
        self, world: World, kingdom: str, incident: Incident, *, late: bool = False
    ) -> None:
        """`late` is for the Event phase, from which a term begins with the next turn."""
        self.world, self.name, self.incident = world, kingdom, incident
        self.number = world.get(Incidents, kingdom).next_act(world.turn)
        self.first = incident.stage == "coming"
        self.target = ""  # the hex or the building that is threatened
        self.ended = False  # by the loss of its hex
        self._late = late
        self._before = self.kingdom
        self._place = ""
        self._throws = 0
        self._changes: dict[int | None, Counter[str]] = {}  # by term
        self._fates: dict[str, list[str]] = {"lost": [], "damaged": [], "gained": []}

    @property
    def kingdom(self) -> Kingdom:
        return self.world.get(Kingdom, self.name)

    @property
    def town(self) -> Settlement | None:
        return self.kingdom.settlement_at(self.incident.hex)

    def slot(self) -> Slot:
        self._throws += 1
        purpose = f"event-{self.number}-{self._throws}"
        return Slot(Kingdom.stream(self.name), 0, self.world.turn, purpose)

    def thrower(self, what: str) -> dice.Thrower:
        return partial(self._throw, what)

    def _throw(self, what: str, sides: int, count: int) -> Throw:
        throw = self.world.throw(self.name, self.slot(), sides, count)
        self.world.emit(events.IncidentRolled(self.name, throw, self.incident.title, what))
        return throw

    def count(self, word: str) -> int:
        return places.count_of(self.world, self.kingdom, self.incident.hex, word)

    def begin(self, text: str = "") -> None:
        self._place, turn = places.place_name(self.kingdom, self.incident), self.world.turn
        self.world.emit(
            events.IncidentStruck(
                self.name, self.incident, self._place, turn, self.number, not self.first, text
            )
        )

    def run(self, texts: Iterable[str]) -> None:
        for step in filter(None, map(read_step, texts)):
            if (step.given and self.count(step.given) <= 0) or (
                step.what == "tell" and self._told()
            ):
                continue
            throw = self.thrower(step.what)
            amount = dice.roll_amount(throw, step.amount) * (
                self.count(step.per) if step.per else 1
            )
            word = dice.pick_weighted(throw, step.words) if step.what in _PICKED else ""
            _DEEDS.get(step.what, Act._change)(self, step, amount, word)

    def _told(self) -> bool:
        """A monster is the same one in every turn."""
        return self.incident.stage == "checks"

    def close(self, outcome: events.Outcome, *, goes_on: bool = False) -> None:
        for turns, changes in self._changes.items():
            self._give(turns, changes)
        lasting = self._changes.pop(None, Counter())
        passing = next(iter(self._changes.values()), Counter())
        after = self.kingdom
        tally = events.IncidentTallied(
            self.name,
            self.incident,
            self._place,
            outcome,
            goes_on and not self.ended,
            after.treasury - self._before.treasury,
            after.unrest - self._before.unrest,
            _sorted(lasting.items()),
            _sorted(passing.items()),
            **{fate: tuple(things) for fate, things in self._fates.items()},
        )
        self.world.emit(tally)

    def _give(self, turns: int | None, changes: Counter[str]) -> None:
        """A settlement's modifiers lie on it. All else stays with the kingdom if it is lost."""
        until = None if turns is None else self.world.turn + turns - 1 + self._late
        rule, local = EVENTS.id if turns is None else PASSING.id, self.town and self.incident.hex
        parts: dict[str, list[tuple[str, int]]] = {}
        for change in _sorted(changes.items()):
            parts.setdefault((change[0] in SETTLEMENT_STATISTICS and local) or "", []).append(
                change
            )
        for hex, part in parts.items():
            effect = Effect(self.incident.title, tuple(part), until, hex, rule)
            alike = any((old.key, old.until) == (effect.key, until) for old in self.kingdom.effects)
            give_effect(self.world, self.kingdom, effect, stack=alike)

    def _change(self, step: Step, amount: int, _word: str) -> None:
        self._changes.setdefault(step.turns, Counter())[step.what] += amount

    def _bp(self, _step: Step, amount: int, _word: str) -> None:
        title = self.incident.title
        trace = (EVENTS.gives(abs(amount), title),)
        effects.receive(self.world, self.name, amount, "event", title, trace)

    def _unrest(self, _step: Step, amount: int, _word: str) -> None:
        effects.change_unrest(self.world, self.name, amount, "event", self.incident.title)

    def _tell(self, _step: Step, amount: int, word: str) -> None:
        self.world.emit(events.IncidentTold(self.name, word, amount))

    def _gift(self, step: Step, _amount: int, building: str) -> None:
        world, town = self.world, self.town
        if town is None or not places.can_raise(world, self.kingdom, town, building):
            world.emit(events.IncidentTold(self.name, "no-room", about=building))
            return
        construction.raise_building(world, self.kingdom, town, building, free=True)
        self._fates["gained"].append(building)
        self._unrest(step, world.rule(BUILDINGS)[building].unrest, "")

    def _damage(self, step: Step, count: int, _word: str) -> None:
        sound = self.town.working if self.town else []
        for building in dice.pick_several(self.thrower(step.what), sound, count):
            if town := self.town:
                construction.damage_building(self.world, self.kingdom, town, building)
                self._fates["damaged"].append(building)

    def _destroy(self, step: Step, count: int, _word: str) -> None:
        standing = self.town.buildings if self.town else ()
        for building in dice.pick_several(self.thrower(step.what), standing, count):
            self._fell(building, unrest=True)

    def _fell(self, building: str, *, unrest: bool) -> None:
        if (town := self.town) and building in town.buildings:
            construction.destroy_building(self.world, self.kingdom, town, building, unrest=unrest)
            self._fates["lost"].append(building)

    def _wreck(self, step: Step, _amount: int, _word: str) -> None:
        """What is threatened, or else an improvement of the incident's own hex."""
        label = self.target or self.incident.hex
        if label not in self.kingdom.hexes:
            self._fell(self.target, unrest=False)
        elif works := places.improvements_on(hex := self.world.get(Hex, label)):
            work = dice.pick(self.thrower(step.what), works)
            improvements.remove(self.world, self.kingdom, hex, work)
            self._fates["lost"].append(work)

    def _kill_leader(self, step: Step, unrest: int, _word: str) -> None:
        role = self.incident.role
        for leader in [one for one in self.kingdom.leaders if role and one.role == role][:1]:
            if leader.character:
                self.world.emit(events.IncidentTold(self.name, "assassin", unrest, leader.person))
                return
            self.world.emit(LeaderLeft(self.name, role, leader.person, "death"))
            self._fates["lost"].append("leader")
            self._unrest(step, unrest, "")

    def _lose_hex(self, _step: Step, unrest: int, _word: str) -> None:
        if self.kingdom.unrest >= unrest and self.incident.hex in self.kingdom.hexes:
            effects.transfer_hex(self.world, self.world.get(Hex, self.incident.hex), None, "unrest")
            self._fates["lost"].append("hex")
            self.ended = True

    def _settlers(self, step: Step, _amount: int, _word: str) -> None:
        hex = self.world.find(Hex, self.incident.hex)
        if hex and (works := places.settlers_works(self.world, self.kingdom, hex)):
            work = dice.pick(self.thrower(step.what), works)
            self.world.emit(HexImproved(hex.name, work, hex.owner))
            self._ask(Wish((work,), 0, beside=True))

    def _wish(self, step: Step, _amount: int, _word: str) -> None:
        self._ask(Wish(tuple(work for work, _faces in step.words), 0))

    def _demand(self, step: Step, _amount: int, what: str) -> None:
        world, kingdom, throw = self.world, self.kingdom, self.thrower(step.what)
        new: list[str] = []
        old: list[str] = []
        if what == "building" and (town := self.town):
            new = [id for id in world.rule(BUILDINGS) if places.can_raise(world, kingdom, town, id)]
            old = list(set(town.buildings))
        elif what == "improvement" and (hex := world.find(Hex, self.incident.hex)):
            rows = world.rule(IMPROVEMENTS)
            new = [id for id in rows if places.can_improve(world, kingdom, hex, id)]
            old = places.improvements_on(hex)
        if new or old:
            pull_down = dice.pick_weighted(throw, _BUILD_OR_PULL_DOWN) if new and old else not new
            self._ask(Wish((dice.pick(throw, sorted(old if pull_down else new)),), 0, pull_down))

    def _ask(self, wish: Wish) -> None:
        self.incident = replace(self.incident, wish=replace(wish, had=self._standing(wish)))

    def _standing(self, wish: Wish) -> int:
        kingdom, label = self.kingdom, self.incident.hex
        near = set(neighbours(self.world, label)) & set(kingdom.hexes) if wish.beside else {label}
        counts = (
            places.count_of(self.world, kingdom, at, id, sound=False)
            for at in near
            for id in wish.works
        )
        return sum(counts)

    def is_granted(self, wish: Wish) -> bool:
        standing = self._standing(wish)
        return standing < wish.had if wish.pull_down else standing > wish.had

    def _spread(self, step: Step, _amount: int, to: str) -> None:
        world, kingdom, here = self.world, self.kingdom, self.incident.hex
        if not here:
            return
        incidents, throw = world.get(Incidents, self.name), self.thrower(step.what)
        others = incidents.with_one(self.incident)
        taken = Counter(places.stricken(others, self.incident.event))
        if to == "hex":
            goals = [at for at in neighbours(world, here) if at in kingdom.hexes and not taken[at]]
        else:
            away = partial(distance, position(here), layout=world.rule(LAYOUT))
            towns = (town.hex for town in kingdom.settlements if town.hex != here)
            nearest = min(towns, key=lambda label: away(position(label)), default=here)
            goal = (
                here if nearest == here or dice.pick_weighted(throw, _HERE_OR_NEAREST) else nearest
            )
            goals = [goal] * (taken[goal] < _MOST_IN_A_SETTLEMENT)
        if goals:
            old, number = self.incident, incidents.next_act(world.turn)
            goal = dice.pick(throw, goals)
            new = Incident(old.event, old.title, old.dangerous, goal, "", world.turn, number)
            world.emit(events.IncidentSpread(self.name, new, places.place_name(kingdom, new)))


def _sorted(changes: Iterable[tuple[str, int]]) -> events.Changes:
    return tuple(sorted(change for change in changes if change[1]))


_PICKED = ("tell", "gift", "demand", "spread")
_DEEDS: dict[str, Callable[[Act, Step, int, str], None]] = {
    "bp": Act._bp,
    "unrest": Act._unrest,
    "tell": Act._tell,
    "gift": Act._gift,
    "damage": Act._damage,
    "destroy": Act._destroy,
    "wreck": Act._wreck,
    "kill-leader": Act._kill_leader,
    "lose-hex": Act._lose_hex,
    "settlers": Act._settlers,
    "wish": Act._wish,
    "demand": Act._demand,
    "spread": Act._spread,
}
