"""Sentences for embassies, treaties, trade routes and explorers."""

from collections.abc import Sequence

from kronika.core.i18n import N_, _
from kronika.rulesets.realm.edicts import events
from kronika.rulesets.realm.edicts.rules import lazy_tie, lazy_trade
from kronika.rulesets.realm.edicts.state import LEVELS, Share, Tie, TradeRoute
from kronika.rulesets.realm.kingdoms.names import lazy_work
from kronika.rulesets.realm.land.routes import points_text
from kronika_projections.document import Line
from kronika_projections.narration.realm.incidents import tell_dice
from kronika_projections.narration.sentences import filled, says, sentence, summary, tell

_CHANGES: dict[events.TieCause, str] = {
    "agreed": N_("{kingdom} and {other}: agreed: {tie}."),
    "game-master": N_("{kingdom} and {other}: from now on: {tie}."),
    "left": N_("{kingdom} → {other}: a tie is broken off. What remains: {tie}."),
    "deserted": N_("{other} → {kingdom}: a tie is broken off. What remains: {tie}."),
    "war": N_("{kingdom} and {other}: war ends all their ties."),
    "building": N_("{kingdom}: a residence for the embassy ({other}): {building}."),
}
_DUES = {
    "envoys": N_("{kingdom} → {other}: envoys set out ({tie}), to be paid for at the turn's end."),
    "leaving": N_("{kingdom}: a Loyalty check is due for leaving a tie ({other}, {tie})."),
    "attack": N_("{kingdom}: a Loyalty check is due for attacking a partner ({other}, {tie})."),
}
_ENDINGS: dict[events.RouteEnding, str] = {
    "failed": N_("{kingdom}: no lasting trade comes of it: {route}."),
    "expired": N_("{kingdom}: a trade route has had its year: {route}."),
    "war": N_("{kingdom}: war closes a trade route: {route}."),
    "lost": N_("{kingdom}: a trade route is lost with its settlement: {route}."),
}


def tell_terms(level: str, share: Share, kingdom: str, other: str) -> str:
    if share == "balanced":
        return str(lazy_tie(level))
    favoured = kingdom if share == "greater" else other
    return _("{tie} (better terms: {kingdom})", tie=lazy_tie(level), kingdom=favoured)


def tell_tie(kingdom: str, tie: Tie | None) -> str:
    if tie is None:
        return _("no tie")
    levels = [level for level in LEVELS[1:] if tie.reaches(level)]
    terms = (tell_terms(level, getattr(tie, level), kingdom, tie.kingdom) for level in levels)
    return ", ".join(terms) or str(lazy_tie(tie.level))


def tell_route(route: TradeRoute) -> str:
    return f"{lazy_trade(route.kind)} → {route.market}"


@sentence(events.TieChanged)
def tie_changed(event: events.TieChanged) -> Line:
    building = lazy_work(event.tie.building) if event.tie else ""
    told = filled(
        _CHANGES[event.cause], event, tie=tell_tie(event.kingdom, event.tie), building=building
    )
    return Line(told, "warning" if event.cause in ("left", "deserted", "war") else "good")


@summary(
    events.TieChanged,
    lambda e: (
        frozenset((e.kingdom, e.other)),
        e.tie and e.tie.level,
        e.cause.replace("deserted", "left"),
    ),
)
def _both_sides(run: Sequence[events.TieChanged]) -> str:
    """Each party has its own event, and the change is told once."""
    return " ".join(tell(one).plain() for one in [e for e in run if not e.echo] or run)


says(
    events.TieOffered,
    N_("{other} → {kingdom}: {stance} is offered, until the end of turn {turn}."),
    stance=lambda e: tell_terms(e.offer.level, e.offer.share, e.kingdom, e.other),
    turn=lambda e: e.offer.turn + 1,
)
says(
    events.DueSet,
    lambda e: _DUES[e.due.what],
    other=lambda e: e.due.kingdom,
    tie=lambda e: lazy_tie(e.due.level),
)
says(events.EdictsSettled, N_("{kingdom}: the turn's special edicts are settled."), detail=True)
says(
    events.EdictRolled,
    N_("{kingdom}: rolled for a special edict, {dice}."),
    detail=True,
    dice=lambda e: tell_dice(e.throw),
)
says(events.ExplorersSent, N_("{kingdom}: explorers set out for hex {hex}. Days in all: {days}."))
says(
    events.CaravanSent,
    N_("{kingdom}: merchants set out: {route}. Length: {length}; arrival: the end of turn {turn}."),
    route=lambda e: tell_route(e.route),
    length=lambda e: points_text(e.route.half_hexes),
    turn=lambda e: e.route.arrives,
)
says(
    events.CaravanArrived,
    lambda e: (
        N_("{kingdom}: a trade route is open: {route}. Checks passed: {passes} of 3.")
        if e.route.until
        else N_("{kingdom}: the merchants arrive: {route}. Checks passed: {passes} of 3.")
    ),
    tone="accent",
    route=lambda e: tell_route(e.route),
)
says(events.RouteEnded, lambda e: _ENDINGS[e.cause], route=lambda e: tell_route(e.route))
