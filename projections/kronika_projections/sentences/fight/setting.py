"""A fight's start, its regrouping, overrides and end."""

from typing import assert_never

from kronika.characters.character import Severity, Status
from kronika.characters.terms import tell_severity, tell_status
from kronika.core.rules import Modifier
from kronika.core.text import _, ngettext
from kronika.monastyr.events import (
    ConditionsSet,
    Engaged,
    FightEnded,
    FighterEntered,
    FightStarted,
    Overridden,
    Stalled,
    Withdrawn,
)
from kronika.monastyr.fight import FenceConditions
from kronika.monastyr.scene import in_brief
from kronika.monastyr.switches import FIRST_NAMED
from kronika_projections.narration import sentence, tell_modifier


@sentence(FightStarted, tone="strong")
def started(event: FightStarted) -> str:
    return _(
        "The fight {fight} begins: {first} v {second}.",
        fight=event.fight,
        first=in_brief(event.first),
        second=in_brief(event.second),
    )


@sentence(FighterEntered)
def entered(event: FighterEntered) -> str:
    return _("{name} enters the fight.", name=event.name) if event.late else ""


def tell_conditions(where: FenceConditions) -> str:
    parts = [
        (where.ground, _("hard ground -{value}", value=where.ground)),
        (where.perilous, _("perilous ground")),
        (where.bad_weather, _("bad weather")),
        (where.half_dark, _("half-dark")),
        (where.mounted, _("mounted: {names}", names=in_brief(where.mounted))),
        (where.above, _("higher up: {names}", names=in_brief(where.above))),
        (where.cover, _("in cover: {names}", names=in_brief(where.cover))),
        (where.wait, _("players roll their own dice")),
    ]
    return "; ".join(text for applies, text in parts if applies)


@sentence(ConditionsSet)
def conditions_set(event: ConditionsSet) -> str:
    return _("Conditions: {list}.", list=tell_conditions(event.conditions) or _("ordinary"))


@sentence(Engaged)
def engaged(event: Engaged) -> str:
    text = ngettext(
        "Engagement {number}: {attackers} attacks {defenders}",
        "Engagement {number}: {attackers} attack {defenders}",
        len(event.attackers),
        number=event.engagement,
        attackers=in_brief(event.attackers),
        defenders=in_brief(event.defenders),
    )
    if event.cause in ("", FIRST_NAMED.id):
        return f"{text}."
    return f"{text} ({tell_modifier(Modifier(event.cause, 0))})."


@sentence(Withdrawn)
def withdrawn(event: Withdrawn) -> str:
    names, count = in_brief(event.names), len(event.names)
    match event.reason:
        case "reserve":
            return _("In reserve: {names}.", names=names)
        case "fled":
            return ngettext("{names} flees.", "{names} flee.", count, names=names)
        case "surrendered":
            return ngettext("{names} surrenders.", "{names} surrender.", count, names=names)
        case "fallen":
            return ""
        case _:
            assert_never(event.reason)


@sentence(Stalled, tone="warning")
def stalled(event: Stalled) -> str:
    return _(
        "Stalemate: {rounds} rounds have changed nothing. The fight stays open.",
        rounds=event.rounds,
    )


@sentence(FightEnded, tone="strong")
def ended(event: FightEnded) -> str:
    if event.called_off:
        return _("The fight {fight} ends undecided.", fight=event.fight)
    if not event.standing:
        return _("The fight {fight} is over, and nobody is left standing.", fight=event.fight)
    return _(
        "The fight {fight} is over. Left standing: {names}.",
        fight=event.fight,
        names=in_brief(event.standing),
    )


@sentence(Overridden, tone="accent")
def overridden(event: Overridden) -> str:
    what = {
        "count": _("count"),
        "wound": _("last wound"),
        "new-wound": _("new wound"),
        "penalty": _("last wound's penalty"),
        "initiative": _("initiative"),
        "status": _("status"),
    }[event.what]
    return _(
        "Game master's override. {name}, {what}: {after} instead of {before}. Reason: {why}",
        name=event.name,
        what=what,
        before=_value(event, event.before),
        after=_value(event, event.after),
        why=event.why,
    )


def _value(event: Overridden, value: str) -> str:
    if event.what == "status":
        return tell_status(Status(value))
    if event.what in ("wound", "new-wound"):
        return _("no wound") if value == "none" else tell_severity(Severity(value))
    return value
