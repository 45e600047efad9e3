"""Making and ending embassies, treaties and alliances, and what each gives."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from kronika.core import Refusal, World, total
from kronika.rulesets.realm.edicts import events, rules
from kronika.rulesets.realm.edicts.limits import use_edict
from kronika.rulesets.realm.edicts.state import LEVELS, OPPOSITE, Dealings, Due, Level, Share, Tie
from kronika.rulesets.realm.edicts.trade import end_route
from kronika.rulesets.realm.kingdoms.attributes import STATISTICS
from kronika.rulesets.realm.kingdoms.effects import check_funds, hostile
from kronika.rulesets.realm.kingdoms.rules import BUILDINGS, row_of
from kronika.rulesets.realm.kingdoms.state import ATTRIBUTES, Kingdom, Stance
from kronika.rulesets.realm.lasting.engine import end_effect, give_effect
from kronika.rulesets.realm.lasting.state import Effect

_SHARED = (rules.TREATY.id, rules.ALLIANCE.id)
_EMBASSY = {"economy": 2, "upkeep": 1}


def tie_between(world: World, kingdom: str, other: str) -> Tie | None:
    return world.get(Dealings, kingdom).tie_with(other)


def send_envoys(world: World, kingdom: str, other: str, level: Level) -> None:
    """The sender's own part of a diplomatic edict. It reads nothing of the other's."""
    if hostile(world, kingdom, other):
        raise Refusal.of("at-war", kingdom=kingdom, other=other)
    tie, needs = tie_between(world, kingdom, other), LEVELS[max(0, LEVELS.index(level) - 1)]
    if needs != level and not (tie and tie.reaches(needs)):
        facts = {"tie": rules.lazy_tie(level), "needs": rules.lazy_tie(needs)}
        raise Refusal.of("tie-needs", other=other, **facts)
    check_funds(world, kingdom, 1)
    use_edict(world, world.get(Kingdom, kingdom), "diplomacy")
    world.emit(events.DueSet(kingdom, Due("envoys", level, other)))


def set_tie(
    world: World,
    kingdom: str,
    other: str,
    level: Level | None,
    cause: events.TieCause,
    share: Share | None = None,
    *,
    keep: bool = False,
) -> None:
    """`share` is the first kingdom's, if the terms change. With `keep`, a closer tie stays."""
    before = tie_between(world, kingdom, other)
    for one, partner, echo in ((kingdom, other, False), (other, kingdom, True)):
        tie = tie_between(world, one, partner) or Tie(partner, "embassy", world.turn)
        terms: dict[str, Share] = {id: "balanced" for id in LEVELS[1:] if not tie.reaches(id)}
        if share and level in ("treaty", "alliance"):
            terms[level] = OPPOSITE[share] if echo else share
        new = level and replace(
            tie, level=tie.level if keep and tie.reaches(level) else level, **terms
        )
        told = "deserted" if cause == "left" and echo else cause
        world.emit(events.TieChanged(one, partner, new, told, echo))
    if share in ("greater", "lesser") and level and share != getattr(before, level, None):
        change_repute(world, kingdom if share == "greater" else other, "infamy", 1)
    for name in (kingdom, other):
        renew_benefits(world, name)


def follow_stance(world: World, kingdom: str, other: str, before: Stance, stance: Stance) -> None:
    """War ends every tie and trade route between two, and `kingdom` is the attacker."""
    tie = tie_between(world, kingdom, other)
    if stance == "war":
        for one, partner in ((kingdom, other), (other, kingdom)):
            for route in world.get(Dealings, one).routes:
                if route.kingdom == partner:
                    end_route(world, one, route, "war")
        if tie:
            world.emit(events.DueSet(kingdom, Due("attack", tie.level, other)))
            set_tie(world, kingdom, other, None, "war")
    elif stance == "alliance" and world.rule(rules.FORMAL_ALLIANCE):
        if not (tie and tie.level == "alliance"):
            set_tie(world, kingdom, other, "alliance", "agreed")
    elif before == "alliance" and tie and tie.level == "alliance":
        set_tie(world, kingdom, other, "treaty", "left")


def share_the_attack(world: World, kingdom: str, other: str) -> None:
    """Where two declare war on each other at one turn's end, the second is as guilty."""
    for due in world.get(Dealings, other).dues:
        own = replace(due, kingdom=other)
        attacked = (due.what, due.kingdom) == ("attack", kingdom)
        if attacked and own not in world.get(Dealings, kingdom).dues:
            world.emit(events.DueSet(kingdom, own))


def change_repute(world: World, kingdom: str, statistic: str, amount: int) -> None:
    effect = Effect("repute", ((statistic, amount),), rule=rules.REPUTE.id)
    give_effect(world, world.get(Kingdom, kingdom), effect, stack=True)


def renew_benefits(world: World, name: str, *, shares: bool = True) -> None:
    """They are held as effects, so that a player's sheet needs nothing of his partners'."""
    kingdom = world.get(Kingdom, name)
    held = [
        effect for effect in kingdom.effects if effect.rule in (*_SHARED * shares, rules.EMBASSY.id)
    ]
    ties = world.get(Dealings, name).ties
    due = [*_residences(world, ties), *(_shares(world, ties) if shares else ())]
    for effect in held:
        if all(effect.key != one.key for one in due):
            end_effect(world, kingdom, effect)
    for effect in due:
        if effect not in held:
            give_effect(world, kingdom, effect)


def _residences(world: World, ties: Sequence[Tie]) -> Iterator[Effect]:
    for tie in (tie for tie in ties if tie.building):
        row = row_of(world, BUILDINGS, tie.building)
        gains = _EMBASSY | {id: getattr(row, id) + _EMBASSY.get(id, 0) for id in ATTRIBUTES}
        changes = tuple(sorted(gain for gain in gains.items() if gain[1]))
        yield Effect(tie.kingdom, changes, rule=rules.EMBASSY.id)


def _shares(world: World, ties: Sequence[Tie]) -> Iterator[Effect]:
    for level, attribute, rule in zip(LEVELS[1:], ("economy", "stability"), _SHARED, strict=True):
        for earlier, tie in enumerate(tie for tie in ties if tie.reaches(level)):
            terms = STATISTICS[attribute](world, world.get(Kingdom, tie.kingdom))
            own = total(tuple(term for term in terms if term.rule not in _SHARED))
            gain = own * world.rule(rules.SHARES).get(getattr(tie, level), 0) // 100 - bool(earlier)
            if gain > 0:
                yield Effect(tie.kingdom, ((attribute, gain),), rule=rule)
