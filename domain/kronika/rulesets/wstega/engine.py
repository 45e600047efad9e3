"""A fight together with its characters: who forms which unit, who ranks where, who may throw."""

from collections import Counter
from collections.abc import Iterator
from itertools import dropwhile
from typing import ClassVar, NamedTuple, Self

from msgspec.structs import replace

from kronika.core import AnyEvent, Command, R_co, Refusal, Slot, Trace, World, total
from kronika.core.i18n import _
from kronika.rulesets.characters.ranges import characters_named
from kronika.rulesets.characters.state import Character, Status, wstega_sheet
from kronika.rulesets.characters.terms import tell_status
from kronika.rulesets.wstega import rules
from kronika.rulesets.wstega.state import Clash, Die

# A face, then when it fell: the later die wins a tie.
Rank = tuple[int, int]
UNRANKED: Rank = (0, 0)


class Unit(NamedTuple):
    """Whoever has one score: a lone fighter, a group, or a boss with minions. All of them stand."""

    name: str
    side: int
    members: tuple[str, ...]
    minions: tuple[str, ...] = ()

    @property
    def everyone(self) -> tuple[str, ...]:
        return self.members + self.minions


class ClashField:
    """A fight as one command sees it. Its events go through `emit`, so that it stays true."""

    def __init__(self, world: World, state: Clash) -> None:
        self.world = world
        self.state = state
        self.muster()

    def muster(self) -> None:
        """Look again at who stands, after wounds or a change of lineup."""
        self.fighters = {fighter.name: fighter for fighter in self.state.fighters}
        self.characters = {name: self.world.get(Character, name) for name in self.fighters}
        self.standing = [n for n, c in self.characters.items() if c.status is Status.STANDING]
        self.lineup = list(self._lineup())

    def emit(self, event: AnyEvent) -> None:
        self.world.emit(event)
        self.state = self.world.get(Clash, self.state.name)

    @property
    def now(self) -> tuple[str, int]:
        """What every event of the fight begins with."""
        return self.state.name, self.state.round

    @property
    def units(self) -> list[Unit]:
        """Those who take part in the dice being thrown, in the order named."""
        units, throws = self.lineup, self.state.current
        if contest := self.state.contest:
            pair = (contest.extension.fighter, contest.against)
            units = [Unit(name, self.fighters[name].side, (name,)) for name in pair]
        if not throws.opened:
            return units
        # Someone who got up after the opening waits for the next clash.
        present = {die.unit for die in throws.dice}
        return [unit for unit in units if unit.name in present]

    def fighter(self, name: str) -> Character:
        character = self.world.get(Character, name)
        if character.name not in self.fighters:
            hint = _("`clash show` lists its fighters; `clash join` brings one in.")
            raise Refusal.of("not-in-fight", hint, name=character.name, fight=self.state.name)
        return character

    def standing_fighter(self, name: str) -> str:
        character = self.fighter(name)
        check_standing(character)
        return character.name

    def unit_of(self, name: str) -> Unit:
        """The unit that a name speaks for. A group answers to its name even when he has fallen."""
        character = self.fighter(name)
        for unit in self.units:
            if character.name == unit.name or character.name in unit.everyone:
                return unit
        check_standing(character)
        raise Refusal.of("not-throwing", name=character.name)

    def dice_of(self, unit: Unit) -> list[Die]:
        return [d for d in self.state.current.dice if d.unit == unit.name]

    def ranks(self, *, wounding: bool = False) -> dict[str, Rank]:
        """Each unit's best die. A struck minion's die still ranks, but cannot wound."""
        named = {unit.name: index for index, unit in enumerate(self.units)}
        best = dict.fromkeys(named, UNRANKED)
        for index, die in enumerate(self.state.current.dice):
            if die.unit in named and not (wounding and die.struck):
                when = -named[die.unit] if die.opening else index + 1
                best[die.unit] = max(best[die.unit], (die.face, when))
        return best

    def ranking(self) -> list[Unit]:
        ranks = self.ranks()
        return sorted(self.units, key=lambda unit: ranks[unit.name], reverse=True)

    def awaited(self) -> list[Unit]:
        """Those who still owe an opening die."""
        thrown = {die.unit for die in self.state.current.dice}
        return [unit for unit in self.units if unit.name not in thrown]

    def outranked(self) -> list[Unit]:
        """Those whom an opponent outranks, the lowest first."""
        ranking = self.ranking()
        return list(dropwhile(lambda unit: unit.side == ranking[0].side, ranking))[::-1]

    def pool(self, unit: Unit, minion: str = "") -> Trace:
        throwers = (minion,) if minion else unit.members
        combat = sum(wstega_sheet(self.characters[name]).combat for name in throwers)
        base = (rules.GROUP_POOL if len(throwers) > 1 else rules.COMBAT).gives(combat)
        granted = 0 if minion else self.state.current.trait_dice.count(unit.name)
        return (base, rules.TRAIT_DICE.gives(granted)) if granted else (base,)

    def dice_left(self, unit: Unit, minion: str = "") -> int:
        used = sum(die.minion == minion for die in self.dice_of(unit))
        return max(total(self.pool(unit, minion)) - used, 0)

    def may_throw(self) -> list[Unit]:
        if not self.state.current.opened:
            return self.awaited()
        used = Counter((die.unit, die.minion) for die in self.state.current.dice)
        return [
            unit
            for unit in self.outranked()
            if any(used[unit.name, m] < total(self.pool(unit, m)) for m in ("", *unit.minions))
        ]

    def wounds(self, unit: Unit) -> Trace:
        """How many wounds a unit can still deal in this clash."""
        state = self.state
        struck = {s.minion for s in state.strikes if self.fighters[s.minion].unit == unit.name}
        number = len({*unit.everyone, *struck})
        rule = rules.BOSS_WOUNDS if unit.minions or struck else rules.GROUP_WOUNDS
        return (
            rule.gives(number // 2) if number > 1 else rules.WOUND.gives(1),
            *(rules.BLOODBATH.gives(1, n) for n in state.bloodbaths if n in unit.everyone),
            *(rules.STRIKE.gives(-1, s.minion) for s in state.strikes if s.unit == unit.name),
        )

    def pushed_back(self, unit: Unit, by: Unit) -> bool:
        return any(
            push.target in (unit.name, *unit.everyone) and push.by in (by.name, *by.everyone)
            for push in self.state.pushes
        )

    def exposed(self) -> dict[str, int]:
        """The minions who have only just thrown, each with the index of that die."""
        dice = self.state.throws.dice
        if self.state.contest or not self.state.throws.opened:
            return {}
        fresh = range(len(dice)) if dice[-1].opening else [len(dice) - 1]
        serving = {minion for unit in self.units for minion in unit.minions}
        return {dice[i].minion: i for i in fresh if dice[i].minion in serving}

    def is_player(self, unit: Unit) -> bool:
        return any(self.characters[name].player for name in unit.everyone)

    def stamina(self) -> dict[str, int]:
        return {name: wstega_sheet(who).stamina for name, who in self.characters.items()}

    def slot(self, name: str, purpose: str) -> Slot:
        fighter = self.fighters[name]
        own_round = self.state.round - fighter.since + 1
        return Slot(Character.stream(name), fighter.bout, own_round, purpose)

    def _lineup(self) -> Iterator[Unit]:
        groups: dict[str, list[str]] = {}
        for name in self.standing:
            groups.setdefault(self.fighters[name].unit, []).append(name)
        for unit, names in groups.items():
            minions = [n for n in names if wstega_sheet(self.characters[n]).minion_of in names]
            members = tuple(name for name in names if name not in minions)
            yield Unit(unit, self.fighters[names[0]].side, members, tuple(minions))


def check_standing(who: Character) -> None:
    if who.status is Status.STANDING:
        return
    hint = _("If that has changed, record it with `character status`.")
    if who.player and who.status is Status.OUT and who.wstega:
        hint = _("Use `clash fight-on` or `character heal` first.")
    raise Refusal.of("cannot-fight", hint, name=who.name, status=tell_status(who.status))


class ClashCommand(Command[R_co], frozen=True, kw_only=True):
    """`fight` is a fight's name or a fighter's. It is needed only if nobody else is named."""

    fighter_field: ClassVar[str] = ""  # it holds a name, several, or parts that each have one

    fight: str = ""

    def named(self) -> str:
        """The first fighter whom the command names, if it names any."""
        said = getattr(self, self.fighter_field) if self.fighter_field else ""
        first = said if isinstance(said, str) else next(iter(said), "")
        return getattr(first, "name", first)

    def resolve(self, world: World) -> Self:
        return self if self.fight or self.named() else replace(self, fight=only_fight(world))

    def field(self, world: World) -> ClashField:
        # Where fighters are expected, Gob1-2 is a range and not Gob1's second fight.
        return open_field(world, self.fight or characters_named(world, [self.named()])[0].name)


def only_fight(world: World) -> str:
    """The one open fight or, of several, the one with dice on the table."""
    fights = world.under_way(Clash)
    if not fights:
        raise Refusal.of("no-clash", _start_one())
    meant = fights if len(fights) == 1 else [fight for fight in fights if fight.mid_clash]
    if len(meant) != 1:
        hint = _("Name a fighter, or add --fight NAME.")
        raise Refusal.of("which-fight", hint, names=", ".join(fight.name for fight in fights))
    return meant[0].name


def find_fight(world: World, name: str) -> Clash:
    if world.find(Character, name) is None and (fight := world.find(Clash, name)):
        return fight
    character = characters_named(world, [name])[0]
    if not character.clash:
        check_standing(character)
        raise Refusal.of("in-no-clash", _start_one(), name=character.name)
    return world.get(Clash, character.clash)


def open_field(world: World, name: str) -> ClashField:
    fight = find_fight(world, name)
    if fight.ended:
        raise Refusal.of("clash-over", _start_one(), fight=fight.name)
    return ClashField(world, fight)


def _start_one() -> str:
    return _("Start one with `clash start` or `clash duel`.")
