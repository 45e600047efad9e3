"""The changes that many commands make: to a treasury, land, relations, limits and Unrest."""

from collections.abc import Callable

from msgspec.structs import replace

from kronika.core import Origin, Refusal, Rule, Slot, Trace, World, total
from kronika.core.i18n import N_
from kronika.core.names import MAX_NAME_LENGTH, fold, new_name
from kronika.rulesets.realm.kingdoms import events
from kronika.rulesets.realm.kingdoms.attributes import STATISTICS, control_dc
from kronika.rulesets.realm.kingdoms.names import lazy_limit
from kronika.rulesets.realm.kingdoms.rules import (
    ANARCHY,
    BOOK_TURN,
    LOST_LAND,
    TOTAL_ANARCHY,
    TURN_LIMITS,
)
from kronika.rulesets.realm.kingdoms.state import (
    Attribute,
    FreeCity,
    Kingdom,
    Limit,
    Relation,
    Settlement,
    Stance,
    pair,
)
from kronika.rulesets.realm.kingdoms.town_events import FreeCityChanged, TownTakenOver
from kronika.rulesets.realm.land.events import HexFeatureSet, HexOwnerChanged, HexSettled
from kronika.rulesets.realm.land.features import FREE_CITY, among
from kronika.rulesets.realm.land.state import Hex
from kronika.rulesets.realm.lasting.engine import give_effect
from kronika.rulesets.realm.lasting.state import effect_terms

UNREST = Rule("realm.kingdom-unrest", Origin.BASE_GAME, N_("Unrest"))
CUT_OFF = Rule("realm.cut-off", Origin.BASE_GAME, N_("cut off from the capital"))


def two_kingdoms(world: World, first: str, second: str) -> tuple[Kingdom, Kingdom]:
    one, other = world.get(Kingdom, first), world.get(Kingdom, second)
    if one.name == other.name:
        raise Refusal.of("same-kingdom", kingdom=one.name)
    return one, other


def can_pay(world: World, kingdom: str, cost: int) -> bool:
    return cost <= max(0, world.get(Kingdom, kingdom).treasury) or world.stood is not None


def check_funds(world: World, kingdom: str, cost: int) -> None:
    if not can_pay(world, kingdom, cost):
        payer = world.get(Kingdom, kingdom)
        raise Refusal.of("short-of-bp", kingdom=payer.name, cost=cost, treasury=payer.treasury)


def pay(
    world: World, kingdom: str, cost: int, cause: events.Cause, about: str = "", trace: Trace = ()
) -> None:
    """Take BP out of a treasury, or refuse if it holds too few."""
    check_funds(world, kingdom, cost)
    receive(world, kingdom, -cost, cause, about, trace)


def receive(
    world: World,
    kingdom: str,
    amount: int,
    cause: events.Cause,
    about: str = "",
    trace: Trace = (),
    reason: str = "",
) -> None:
    """Enter an amount of either sign, even into debt. Zero leaves no entry."""
    holder = world.get(Kingdom, kingdom)
    if amount:
        balance = holder.treasury + amount
        world.emit(
            events.TreasuryChanged(holder.name, amount, balance, cause, about, trace, reason)
        )


def transfer_hex(world: World, hex: Hex, to: str | None, cause: events.Transfer) -> None:
    """Hand a hex over with all that stands on it.

    A settlement left to nobody is abandoned, or under `LOST_LAND` becomes a free city.
    """
    town, effects = None, []
    if hex.owner:
        holder = world.get(Kingdom, hex.owner)
        town = holder.settlement_at(hex.name)
        effects = [effect for effect in holder.effects if effect.hex == hex.name]
        world.emit(events.HexLost(hex.owner, hex.name, cause, to or "", town.name if town else ""))
    elif to and hex.has(FREE_CITY):
        town = _join_free_city(world, hex, world.get(Kingdom, to))
    if to:
        with_it = (town.name, town.districts, town.buildings) if town else ("", 0, ())
        world.emit(events.HexGained(to, hex.name, cause, hex.owner or "", *with_it))
        if town and town != world.get(Kingdom, to).settlement_at(hex.name):
            world.emit(TownTakenOver(to, town.name, hex.name, town))
        for effect in effects:
            give_effect(world, world.get(Kingdom, to), effect)
    elif town:
        world.emit(HexSettled(hex.name, None, hex.owner))
        if world.rule(LOST_LAND):
            world.emit(FreeCityChanged(hex.name, town))
            world.emit(HexFeatureSet(hex.name, f"{FREE_CITY}:{town.name}", True))
    world.emit(HexOwnerChanged(hex.name, to, hex.owner))


def _join_free_city(world: World, hex: Hex, kingdom: Kingdom) -> Settlement:
    """Until it is his, a player knows only its name."""
    kept = world.get(FreeCity, hex.name).town if world.viewer is None else None
    [feature] = among(hex.features, [FREE_CITY])
    name = feature.partition(":")[2] or _city_name(hex)
    town = kept if kept and kept.name == name else Settlement(name, hex.name)
    if kingdom.locate(name):
        town = replace(town, name=f"{name[: MAX_NAME_LENGTH - 8]} {hex.name}")
    if kept:
        world.emit(FreeCityChanged(hex.name, None))
    set_feature(world, hex, FREE_CITY, present=False)
    world.emit(HexSettled(hex.name, town.name, kingdom.name))
    return town


def _city_name(hex: Hex) -> str:
    try:
        return new_name(hex.place)
    except Refusal:  # a place may have no name, or one that would not do for a settlement
        return f"Polis {hex.name}"


def set_feature(world: World, hex: Hex, id: str, *, present: bool) -> None:
    world.emit(HexFeatureSet(hex.name, next(iter(among(hex.features, [id])), id), present))


def choose(
    world: World, kingdom: Kingdom, choice: events.Choice, value: int | str, about: str = ""
) -> bool:
    """Whether that changed anything."""
    if changes := getattr(world.get(Kingdom, kingdom.name), choice) != value:
        world.emit(events.ChoiceMade(kingdom.name, choice, value, about))
    return bool(changes)


def stance_between(world: World, first: str, second: str) -> Stance:
    return world.get(Relation, pair(first, second)).stance


def hostile(world: World, first: str | None, second: str | None) -> bool:
    """Whether armies of these kingdoms fight when they meet. One with no kingdom fights all."""
    if not first or not second:
        return True
    return fold(first) != fold(second) and stance_between(world, first, second) == "war"


def friendly(world: World, first: str | None, second: str | None) -> bool:
    """Whether these are one kingdom, or allies."""
    if not first or not second:
        return False
    return fold(first) == fold(second) or stance_between(world, first, second) == "alliance"


def in_anarchy(world: World, kingdom: Kingdom) -> bool:
    return not kingdom.simple and kingdom.unrest >= world.rule(ANARCHY)


def turn_limit(world: World, kingdom: Kingdom, limit: Limit) -> int | None:
    """None where there is no limit, as for a simple kingdom."""
    if kingdom.simple:
        return None
    rows, size = world.rule(TURN_LIMITS), len(kingdom.hexes)
    if len(kingdom.used) > 0 and world.rule(BOOK_TURN):
        size = max(0, size - kingdom.used.count("claims") + kingdom.used.count("abandoned"))
    reached = [least for least in rows if least <= size]
    most: int | None = getattr(rows[max(reached)], limit) if reached else None
    return most


def check_can_act(world: World, kingdom: Kingdom) -> None:
    """For what anarchy stops only under `TOTAL_ANARCHY`."""
    if kingdom.ended or (kingdom.unrest > 0 and world.rule(TOTAL_ANARCHY)):
        check_not_in_anarchy(world, kingdom)


def check_not_in_anarchy(world: World, kingdom: Kingdom) -> None:
    if kingdom.ended:
        raise Refusal.of("kingdom-ended", kingdom=kingdom.name, rule=LOST_LAND.id)
    if in_anarchy(world, kingdom):
        rule = {"rule": ANARCHY.id, "least": world.rule(ANARCHY)}
        raise Refusal.of("anarchy", kingdom=kingdom.name, unrest=kingdom.unrest, **rule)


def use_limit(world: World, kingdom: str, limit: Limit) -> None:
    """Count one more against this turn's limit, or refuse."""
    holder = world.get(Kingdom, kingdom)
    check_not_in_anarchy(world, holder)
    if (most := turn_limit(world, holder, limit)) is None:
        return
    used = holder.used.count(limit) + 1
    if used > most:
        name, what = holder.name, lazy_limit(limit)
        raise Refusal.of("turn-limit", kingdom=name, what=what, most=most, rule=TURN_LIMITS.id)
    world.emit(events.LimitUsed(holder.name, limit, used, most))


def turn_slot(world: World, kingdom: Kingdom, purpose: str) -> Slot:
    return Slot(Kingdom.stream(kingdom.name), 0, world.turn, purpose)


def distance_terms(world: World, kingdom: Kingdom, hex: str) -> Trace:
    """For a check that concerns a hex: Unrest counts higher in land that is cut off."""
    since = dict(kingdom.apart).get(hex)
    return () if since is None else (CUT_OFF.gives(-max(1, world.turn - since)),)


def roll_unrest(world: World, kingdom: Kingdom, purpose: str, sides: int) -> int:
    throw = world.throw(kingdom.name, turn_slot(world, kingdom, purpose), sides)
    world.emit(events.UnrestRolled(kingdom.name, throw))
    return throw.total


def make_check(
    world: World,
    kingdom: Kingdom,
    attribute: Attribute,
    slot: Slot,
    purpose: str = "",
    about: str = "",
    face: int | None = None,
    brings: Callable[[int, bool], int] | None = None,
    extra: Trace = (),
) -> events.CheckMade:
    """Its purpose is the slot's, unless given. `brings` gives the BP for a total and a verdict."""
    purpose = purpose or slot.purpose
    throw = world.throw(kingdom.name, slot, 20, typed=None if face is None else [face])
    trace = STATISTICS[attribute](world, kingdom) + tuple(term for term in extra if term.value)
    trace += effect_terms(kingdom.effects, f"{attribute}-checks")
    if kingdom.unrest:
        trace += (UNREST.gives(-kingdom.unrest),)
    anarchy, added, dc = in_anarchy(world, kingdom), total(trace), control_dc(world, kingdom)
    needed = total(dc)

    def judged(face: int) -> tuple[int, bool]:
        if anarchy:  # every result counts as 0
            return 0, False
        return face + added, face != 1 and (face == 20 or face + added >= needed)

    if anarchy:
        trace += (ANARCHY.gives(-throw.total - added),)
    verdicts = {face: judged(face) for face in (range(1, 21) if brings else [throw.total])}
    result, passed = verdicts[throw.total]
    if world.stood and isinstance(stood := world.stood.get(slot), events.CheckMade):
        # The verdict stands, and only the BP that it brings follow the corrected total.
        verdicts[throw.total] = result, stood.passed
        result, needed, passed = stood.total, stood.dc, stood.passed
    worth = tuple(brings(*verdict) for verdict in verdicts.values()) if brings else ()
    check = events.CheckMade(
        kingdom.name, throw, attribute, purpose, about, trace, result, needed, dc, passed, worth
    )
    world.emit(check)
    return check


def loyalty_check(world: World, kingdom: str | None, slot: Slot, army: str = "") -> bool | None:
    """Whether a Loyalty check for an army passes. None where no check is made."""
    if not kingdom or (holder := world.get(Kingdom, kingdom)).simple:
        return None
    return make_check(world, holder, "loyalty", slot, about=army).passed


def change_unrest(
    world: World, kingdom: str, change: int, cause: events.UnrestCause, about: str = ""
) -> None:
    """Unrest never falls below 0. Under `TOTAL_ANARCHY` only the game master ends anarchy."""
    holder = world.get(Kingdom, kingdom)
    stuck = change < 0 and cause != "game-master" and in_anarchy(world, holder)
    least = world.rule(ANARCHY) if stuck and world.rule(TOTAL_ANARCHY) else 0
    if (unrest := max(least, holder.unrest + change)) != holder.unrest:
        anarchy = in_anarchy(world, replace(holder, unrest=unrest))
        world.emit(events.UnrestChanged(holder.name, holder.unrest, unrest, cause, about, anarchy))
