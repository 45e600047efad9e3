"""Sentences for kingdoms' own designs."""

from kronika.core.i18n import N_, _
from kronika.rulesets.realm.armies.state import UnitDesign
from kronika.rulesets.realm.designs import events
from kronika_projections.narration.realm.armies import tell_needs, tell_resources, tell_special
from kronika_projections.narration.sentences import filled, says, sentence


def _statistics(event: events.OwnUnitDesigned | events.DesignGiven | events.DesignMet) -> str:
    design: UnitDesign = event.design
    needs = tell_needs(design)
    parts = (
        _("CR {cr}, hit die d{sides}", cr=design.cr, sides=design.hit_die),
        "" if design.speed is None else _("speed {speed}", speed=design.speed),
        tell_resources(design.resources, design.mount_cr),
        tell_special(design.special, design.move_costs),
        needs and _("needs: {needs}", needs=needs),
    )
    return "; ".join(filter(None, parts))


says(
    events.OwnUnitDesigned,
    N_("{kingdom}: a design of its own: {unit} ({statistics})."),
    tone="good",
    statistics=_statistics,
)
says(
    events.DesignGiven,
    lambda event: (
        N_("{giver} gives {kingdom} a design: {unit} ({statistics}).")
        if event.giver
        else N_("{kingdom}: a design is acquired: {unit} ({statistics}).")
    ),
    tone="good",
    statistics=_statistics,
)
says(
    events.DesignMet,
    N_("{kingdom}: the army {army} is of a kind not met before: {unit} ({statistics})."),
    tone="accent",
    statistics=_statistics,
)
says(events.DesignWithdrawn, N_("{kingdom}: a design is withdrawn: {unit}."))
says(events.DesignRequested, N_("{kingdom}: a design is asked for: {unit}, “{text}”"))


@sentence(events.RequestAnswered, tone="warning")
def answered(event: events.RequestAnswered) -> str:
    if event.granted:
        return ""  # the design itself tells it
    told = filled(N_("{kingdom}: the request for a design is closed: {unit}."), event)
    return f"{told} {event.reason}".strip()
