"""Seeded, sensible play of the whole kingdom game, by six kingdoms in two lands that never meet.

Twins share all of the west's play and whatever is public. They differ in the whole of the east's,
and in secrets that the west's kingdoms keep from each other.
"""

import random
from collections import Counter
from contextlib import suppress
from difflib import unified_diff

from kronika import KronikaError
from kronika.commands import SubmitOrders
from kronika.core import Payment
from kronika.core.i18n import LANGUAGES
from kronika.rulesets.realm.armies.abilities import BOONS
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.council.rules import ROLES
from kronika.rulesets.realm.edicts.state import Dealings
from kronika.rulesets.realm.fog.state import Knowledge
from kronika.rulesets.realm.incidents import places
from kronika.rulesets.realm.incidents.rows import ROWS as EVENTS
from kronika.rulesets.realm.incidents.state import DrawnIncidents, Incidents
from kronika.rulesets.realm.kingdoms.buildings import ROWS as BUILDINGS
from kronika.rulesets.realm.kingdoms.effects import hostile
from kronika.rulesets.realm.kingdoms.rules import IMPROVEMENTS
from kronika.rulesets.realm.kingdoms.settlements import free_lots
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.land.labels import label_at
from kronika.rulesets.realm.land.passages import adjoining
from kronika.rulesets.realm.land.state import Hex
from kronika.rulesets.realm.orders.events import OrderFailed
from tests.fog.test_secrecy import answers
from tests.soundness import check_things_agree

WEST, EAST = ("Aldor", "Borvia", "Cesna"), ("Drava", "Elmark", "Faland")
WATCHER = WEST[0]
SEATS = ((3, 3), (7, 3), (5, 7))
TERRAIN = ["plains"] * 6 + ["hills", "hills", "forest", "forest", "marsh", "mountains", "desert"]
FEATURES = ["river"] * 6 + ["resource", "landmark", "lair", "ruin", "free-city"]
ABILITIES = ("rage", "fear", "poison", "disease", "spellcasting=2", "regeneration=4", "undead")
FIRST_WORKS = ("city-wall", "moat", "shop", "shrine")
GEAR = ("", " with armour", " with siege engines")
MOST_HEXES, MOST_ARMIES = 30, 4


def _land(rng, names, left):
    def at(column, row):
        return label_at(left + column, row)

    yield f"map set {at(1, 1)}..{at(10, 9)} --terrain plains"
    yield f"map set {at(1, 10)}..{at(10, 10)} --terrain sea"
    wild = [at(c, r) for c in range(1, 11) for r in range(1, 10) if (c, r) not in SEATS]
    grounds = {label: rng.choice(TERRAIN) for label in wild}
    for terrain in sorted(set(TERRAIN) - {"plains"}):
        yield f"map set {' '.join(h for h in wild if grounds[h] == terrain)} --terrain {terrain}"
    yield from (f"map feature {rng.choice(FEATURES)} {label}" for label in rng.sample(wild, 25))
    yield f"map set {at(1, 21)}..{at(4, 22)} --terrain tunnels"
    yield f"map layer Under{names[0]} {at(1, 21)}..{at(4, 22)}"
    yield f"army add Grubs{left} --cr 2 --soldiers 100 --hex {at(4, 22)} --special layer-bound"
    yield f"army patrol Grubs{left} {at(1, 22)} {at(4, 22)}"
    for number, (name, seat) in enumerate(zip(names, SEATS, strict=True), 1):
        home = at(*seat)
        yield f"kingdom add {name} --treasury 120 --population 20000 --supply armour"
        yield f"kingdom supply {name} siege-engines"
        yield f"kingdom set {name} --economy 14 --loyalty 8 --stability 8"
        yield f"kingdom set {name} --alignment {rng.choice(['lawful-good', 'neutral'])}"
        yield f"kingdom claim {name} {home} --free"
        yield f"kingdom settle {name} {name}ton {home} --free"
        yield f"kingdom build {name} house --count 2 --free"
        yield from (f"kingdom build {name} {id} --free" for id in FIRST_WORKS)
        yield f"map feature river {home}"
        yield f"map link {home} {at(number, 21)}"
        yield f"unit add {name}guard --cr 3 --kingdom {name} --special {rng.choice(ABILITIES)}"
        yield f"fog reveal {at(3, 3)}..{at(7, 7)} --to {name}"
        for role in sorted(ROLES.default):
            yield f"kingdom leader {name} {role} {name}-{role} --bonus {rng.randint(1, 4)} --free"


class SixCrowns:
    def __init__(self, game, seed, variant=0):
        self.game, self.seed, self.variant = game, seed, variant
        self.topics = Counter()
        self.refusals = Counter()  # of orders, by code
        self._books = Counter()
        self._counted = 0
        rng = random.Random(seed)
        lands = (*_land(rng, WEST, 0), *_land(rng, EAST, 30))
        game.play("\n".join(("rules preset ultimate-campaign", "unit add Pikes --cr 2", *lands)))

    def play_turn(self):
        campaign = self.game.campaign
        turn = campaign.world().turn
        with campaign.batch():
            for names in (WEST, EAST):
                self._try(_public(random.Random(f"{self.seed} {names} {turn}"), names, turn))
                for name in names:
                    rng = random.Random(
                        f"{self.seed} {name} {turn} {self.variant * (name in EAST)}"
                    )
                    others = [one for one in names if one != name]
                    self._try(_rulings(campaign.world(), name, others, rng))
                    text = "\n".join(_orders(campaign.world(), name, others, rng))
                    campaign.do(SubmitOrders(f"Kingdom: {name}\n\n{text}"), line="orders submit")
            self._try(_secrets(random.Random(f"{self.seed} {turn} {self.variant}"), turn))
            self.game.run("turn end")
        self._reconcile()
        check_things_agree(campaign)
        return turn

    def _try(self, lines):
        for line in list(lines):
            with suppress(KronikaError):
                self.game.run(line)

    def _reconcile(self):
        """Each entry follows from the last, and what one kingdom pays another arrives."""
        campaign, between = self.game.campaign, 0
        for happening in campaign.timeline().happenings((self._counted, 0)):
            self._counted = max(self._counted, happening.move.position[0])
            for event in happening.events:
                self.topics[event.topic.rpartition(".")[0]] += 1
                if isinstance(event, OrderFailed):
                    self.refusals[event.refusal.code] += 1
                if isinstance(event, Payment):
                    self._books[event.kingdom] += event.amount
                    assert event.balance == self._books[event.kingdom], event
                    between += event.amount * (event.cause in ("trade", "tribute", "ransom"))
        assert between == 0
        assert {one.name: one.treasury for one in campaign.world().every(Kingdom)} == self._books


def play_twins(first, second, turns):
    """Yields each turn once the watcher's reports of it have been found the same in both."""
    for _turn in range(turns):
        turn = first.play_turn()
        second.play_turn()
        assert first.game.digest() != second.game.digest()  # or there is nothing to tell apart
        lines = [f"report {turn} -v --lang {LANGUAGES[turn % 2]}", f"kingdom show {WATCHER}"]
        told, retold = (answers(one.game, lines, f"--as {WATCHER}") for one in (first, second))
        assert [answer for answer in told.values() if not isinstance(answer[0], str)] == []
        for line in lines:
            apart = unified_diff(*(one[line][0].splitlines() for one in (told, retold)))
            assert told[line] == retold[line], "\n".join((line, *apart))
        if turn % 4 == 0:  # the others' must at least be written
            first.game.run(f"report {turn} --as {(*WEST[1:], *EAST)[turn % 5]}")
            first.game.run("digest")
        yield turn


def _public(rng, names, turn):
    one, other = rng.sample(names, 2)
    if turn % 12 == 4:
        yield f"kingdom war {one} {other}"
    if turn % 12 == 11:
        yield from (f"kingdom peace {a} {b}" for a in names for b in names if a < b)
    if turn % 12 == 1:
        yield f"pact add {one} {other} --non-aggression --until {turn + 8}"


def _secrets(rng, turn):
    one, other = rng.sample(WEST[1:], 2)
    yield f'kingdom note "A whisper, {rng.random()}" --to {one}'
    yield f"spy check {one} loyalty --against {WATCHER}"
    yield f"spy show {one} {rng.choice((WATCHER, other))} {rng.choice(('sheet', 'treasury'))}"
    yield f"unit add Plan{turn} --cr {rng.randint(1, 5)} --kingdom {one}"


def _rulings(world, name, others, rng):
    """The game master's part."""
    kingdom = world.get(Kingdom, name)
    for drawn in world.get(DrawnIncidents, name).waiting:
        verdicts = [f"{drawn.event} --{word}" for word in ("accept", "accept", "dismiss", "solved")]
        verdicts.append(f"{rng.choice(sorted(EVENTS))} --instead-of {drawn.event}")
        if rng.random() < 0.7:
            yield f"kingdom event {name} {rng.choice(verdicts)}"
    if kingdom.unrest > 12 and rng.random() < 0.4:  # the heroes set things right
        yield f"kingdom set {name} --unrest 0"
        for one in world.get(Incidents, name).ongoing:
            yield f"kingdom event {name} {one.event} --solved {f'--in {one.hex}' * bool(one.hex)}"
        for id in ("economy", "loyalty", "stability"):
            yield f"kingdom set {name} --{id} {getattr(kingdom, id) + 6}"
    if kingdom.treasury < 10:
        yield f'kingdom bp {name} {40 - kingdom.treasury} "a dragon\'s hoard"'
    if not kingdom.settlements:
        left = 30 * (name in EAST)
        free = [h.name for h in world.every(Hex) if not h.owner and h.terrain == "plains"]
        home = rng.choice([label for label in free if left < int(label[:2]) <= left + 10])
        yield f"kingdom claim {name} {home} --free"
        yield f"kingdom settle {name} {name}burg{world.turn} {home} --free"
    for army in (one.army for one in kingdom.armies if rng.random() < 0.2):
        yield f"army commander {army} Sir{army} --ranks {rng.randint(5, 10)}"
        yield f"army boon {army} {rng.choice(sorted(BOONS.default))} --free"
    if rng.random() < 0.15:
        yield f"spy show {name} {rng.choice(others)} {rng.choice(('sheet treasury', 'orders'))}"


def _orders(world, name, others, rng):
    kingdom = world.get(Kingdom, name)
    lines = [
        *_council(world, kingdom, rng),
        *_land_orders(world, kingdom, rng),
        *_town_orders(world, kingdom, rng),
        *_army_orders(world, kingdom, others, rng),
        *_dealings(world, kingdom, others, rng),
    ]
    rng.shuffle(lines)
    return lines


def _council(world, kingdom, rng):
    held = {leader.role for leader in kingdom.leaders}
    for role in sorted(ROLES.default.keys() - held):
        yield f"leader {role}: {kingdom.name}-{role}-{world.turn}"
    if rng.random() < 0.05:
        yield f"dismiss leader {rng.choice(sorted(ROLES.default))}"
    yield f"{rng.choice(('taxes', 'holidays', 'promotion'))} {rng.randint(0, 2)}"
    yield f"enforcement {'yes' if kingdom.unrest > 3 else 'no'}"
    for one in world.get(Incidents, kingdom.name).ongoing:
        if one.stage in ("offer", "demand"):
            yield "accept invitation" if one.stage == "offer" else "suppress demand"


def _land_orders(world, kingdom, rng):
    known = world.get(Knowledge, kingdom.name).hexes
    near = sorted({at for held in kingdom.hexes for at in adjoining(world, held)})
    free = [at for at in near if (hex := world.find(Hex, at)) and not hex.owner]
    explored = [at for at in free if at in known and known[at].depth == "detail"]
    if len(kingdom.hexes) < MOST_HEXES and explored:
        yield f"claim {rng.choice(explored)}"
    if world.turn % 3 == 1 and (unknown := [at for at in free if at not in explored]):
        yield from (f"explore {at}" for at in rng.sample(unknown, min(3, len(unknown))))
    if not kingdom.hexes:
        return
    hex = world.get(Hex, rng.choice(kingdom.hexes))
    works = [id for id in IMPROVEMENTS.default if places.can_improve(world, kingdom, hex, id)]
    yield f"build {'farm' if 'farm' in works else rng.choice([*works, 'road'])} in {hex.name}"
    # Founded under an enemy's army, it could fall at once, which would be public news.
    camps = {army.hex for army in world.in_play(Army) if army.kingdom != kingdom.name}
    safe = kingdom.name in WEST or hex.name not in camps
    if safe and not hex.settlement and len(kingdom.settlements) <= len(kingdom.hexes) // 8:
        yield f"settle {kingdom.name}by{world.turn} at {hex.name}"
    if rng.random() < 0.02:
        yield f"abandon {hex.name}"


def _town_orders(world, kingdom, rng):
    for town in rng.sample(kingdom.settlements, min(2, len(kingdom.settlements))):
        cheap = (id for id, row in BUILDINGS.items() if row.cost <= kingdom.treasury - 15)
        fit = [id for id in cheap if places.can_raise(world, kingdom, town, id)]
        old = rng.choice(town.buildings or ("house",))
        if town.damaged:
            yield f"repair {town.damaged[0]} in {town.name}"
        elif not free_lots(world, town):
            yield f"build district in {town.name}"
        elif BUILDINGS[old].upgrades_to:
            yield f"upgrade {old} to {BUILDINGS[old].upgrades_to[0]} in {town.name}"
        elif fit:
            yield f"build {rng.choice(fit)} in {town.name}"
        if rng.random() < 0.2:
            yield f"build house in {town.name}"
        if rng.random() < 0.02:
            yield rng.choice([f"demolish {old} in {town.name}", f"move capital to {town.name}"])


def _army_orders(world, kingdom, others, rng):
    name = kingdom.name
    foes = [world.get(Kingdom, one) for one in others if hostile(world, name, one)]
    towns = [town.hex for foe in foes for town in foe.settlements]
    if kingdom.seat and len(kingdom.armies) < MOST_ARMIES and rng.random() < 0.6:
        unit, gear = rng.choice(["Pikes", f"{name}guard"]), rng.choice(GEAR)
        yield f"recruit 100 {unit} as {name}{world.turn} in {kingdom.seat.name}{gear}"
    for army in (world.get(Army, one.army) for one in kingdom.armies):
        here = world.find(Hex, army.hex) if army.hex else None
        if here and here.owner in [foe.name for foe in foes]:
            # A siege lasts a while. A town's fall is public news, so none falls in the east.
            chance = 0.15 * (name in WEST) if here.settlement else 1
            yield from [f"conquer {here.name}"] * (rng.random() < chance)
            if here.settlement:
                continue
        if towns and rng.random() < 0.7:
            yield f"{army.name}: march to {rng.choice(towns)}"
        elif kingdom.hexes and not army.waypoints:
            home, below = rng.choice(kingdom.hexes), label_at(30 * (name in EAST) + 2, 22)
            deeds = [f"march to {home}", f"march to {below}", f"stand guard at {home}"]
            deeds += ["go into reserve", "equip with ranged", "live off the land", "reform"]
            deeds += ["in battle: cautious; withdraw under 3 HP", "pay arrears"]
            deeds += ["split" if len(kingdom.armies) <= MOST_ARMIES else "disband"]
            yield f"{army.name}: {rng.choice(deeds)}"


def _dealings(world, kingdom, others, rng):
    name, other = kingdom.name, world.get(Kingdom, rng.choice(others))
    for partner in others:
        tie = world.get(Dealings, name).tie_with(partner)
        if world.turn % 3 == 2 and not hostile(world, name, partner):
            if tie is None or tie.level == "embassy":
                yield f"{'treaty' if tie else 'embassy'} with {partner}"
            elif not tie.building:
                yield f"build embassy in {partner}"
            elif name in WEST:  # an alliance is public
                yield f"alliance with {partner}"
    if world.turn % 3 == 0 and other.seat and kingdom.seat and not hostile(world, name, other.name):
        yield f"trade route: raw materials to {other.seat.name} from {kingdom.seat.name} for 10 BP"
    if world.turn % 6 == 2:
        yield f"pact with {other.name}, secret, until turn {world.turn + 5}, we pay 2 BP"
    if world.turn % 6 == 3:
        yield f"accept pact with {other.name}"
    yield rng.choice(
        [
            f"send {rng.randint(1, 5)} BP to {other.name}",
            f"spy on {other.name}: its treasury",
            f"give design {name}guard to {other.name}",
            f"letter to {other.name}: greetings",
        ]
    )
