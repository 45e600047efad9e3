"""Land that a kingdom loses at a turn's end, to Unrest or by being cut off, and its return."""

from collections.abc import Iterator

from kronika.core import Origin, Rule, World
from kronika.core.i18n import N_
from kronika.core.names import fold
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.kingdoms import effects, events, rules
from kronika.rulesets.realm.kingdoms.sites import hexes_of, joined
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.land.features import FREE_CITY
from kronika.rulesets.realm.land.labels import position
from kronika.rulesets.realm.land.state import Hex

OLD_TIES = Rule("realm.old-ties", Origin.BASE_GAME, N_("old ties"))
_OLD_TIES = 5


def lose_a_hex(world: World, kingdom: Kingdom) -> None:
    """One that its leaders named. Else bare land goes first; of equals, the highest label."""
    if kingdom.hexes and kingdom.unrest >= world.rule(rules.SECESSION):
        hexes = hexes_of(world, kingdom)
        named = (hex for label in kingdom.forfeit.split() for hex in hexes if hex.name == label)
        lost = next(named, None) or max(
            hexes, key=lambda hex: (not hex.settlement, not hex.improvements, position(hex.name))
        )
        effects.transfer_hex(world, lost, None, "unrest")


def keep_together(world: World, kingdom: Kingdom) -> None:
    if not world.rule(rules.LOST_LAND):
        return
    _watch_for_the_end(world, kingdom)
    if (seat := kingdom.seat) is None:
        return
    effects.choose(world, kingdom, "capital", seat.hex, seat.name)
    lost = _take_back(world, kingdom, seat.hex)
    kingdom = world.get(Kingdom, kingdom.name)
    held = set(kingdom.hexes)
    home = joined(world, [seat.hex], held)
    posts = held.intersection(_posts(world, kingdom)) if held - home else ()
    governed = joined(world, posts, held) - home
    for hex in hexes_of(world, kingdom) if held - home - governed else ():
        if hex.name not in home and hex.name not in governed:
            effects.transfer_hex(world, hex, None, "cut-off")
            lost[hex.name] = world.turn
    apart = {label: dict(kingdom.apart).get(label, world.turn) for label in governed}
    ties = tuple(sorted(apart.items())), tuple(sorted(lost.items()))
    if ties != (kingdom.apart, kingdom.lost):
        world.emit(events.TiesChanged(kingdom.name, *ties))


def _posts(world: World, kingdom: Kingdom) -> Iterator[str | None]:
    """Where its leaders are: as stationed, and with the armies that they command."""
    present = {fold(one.person): one for one in kingdom.leaders if one.role and not one.absent}
    yield from (leader.hex for leader in present.values())
    armies = (world.get(Army, one.army) for one in kingdom.armies)
    yield from (army.hex for army in armies if fold(army.commander_name) in present)


def _take_back(world: World, kingdom: Kingdom, capital: str) -> dict[str, int]:
    """Lost land that a line of hexes joins to the capital again. It returns what is still lost."""
    lost = {at: turn for at, turn in kingdom.lost if world.get(Hex, at).owner is None}
    for label in sorted(joined(world, [capital], {*kingdom.hexes, *lost}) & lost.keys()):
        hex, bonus = world.get(Hex, label), max(0, _OLD_TIES - (world.turn - lost.pop(label)))
        if hex.has(FREE_CITY):
            slot = effects.turn_slot(world, kingdom, f"return-{hex.name.replace('-', '')}")
            terms = (OLD_TIES.gives(bonus),)
            if not effects.make_check(
                world, kingdom, "stability", slot, "return", label, extra=terms
            ).passed:
                continue
        effects.transfer_hex(world, hex, kingdom.name, "return")
    return lost


def _watch_for_the_end(world: World, kingdom: Kingdom) -> None:
    """One that had a capital and has lost every hex gets one turn to found a settlement."""
    if kingdom.settlements:
        effects.choose(world, kingdom, "fate", "")
    elif kingdom.fate == "landless":
        effects.choose(world, kingdom, "fate", "ended")
    elif kingdom.capital and not kingdom.hexes and not kingdom.fate:
        effects.choose(world, kingdom, "fate", "landless")
