"""Sentences for a kingdom's events."""

from kronika.core import Throw
from kronika.core.i18n import N_, _, pgettext
from kronika.rulesets.realm.incidents import events
from kronika.rulesets.realm.incidents.rules import incident_name
from kronika.rulesets.realm.incidents.state import Incident, Wish
from kronika.rulesets.realm.kingdoms.names import lazy_work
from kronika_projections.document import Line
from kronika_projections.narration.sentences import filled, says, sentence, tell_faces

_VERDICTS: dict[events.Verdict, str] = {
    "accepted": N_("{kingdom}: the drawn event is accepted: {event}."),
    "replaced": N_("{kingdom}: the drawn event is replaced: {event}."),
    "dismissed": N_("{kingdom}: the drawn event is dismissed: {event}."),
    "solved": N_("{kingdom}: the drawn event is left to the heroes: {event}."),
    "gone": N_("{kingdom}: the drawn event can no longer happen: {event}."),
}
_TALES = {
    "embassy": N_("A neighbour's envoys propose an embassy."),
    "treaty": N_("A neighbour's envoys propose a treaty."),
    "alliance": N_("A neighbour's envoys propose an alliance."),
    "host": N_("For a year, envoys to the host count Fame 1 higher and have +2 on their checks."),
    "treasure": N_("A remarkable magic item is on sale, a grade above the usual."),
    "minor-item": N_("A minor magic item is on sale until the next turn's end."),
    "medium-item": N_("A medium magic item is on sale until the next turn's end."),
    "monster": N_("The monster's CR is the heroes' mean level + {amount}."),
    "no-room": N_("The gift cannot be built there: {work}."),
    "assassin": N_(
        "An assassin reaches {about}. The game master settles the fight; "
        "a death would be Unrest +{amount}."
    ),
}


def outcome_names() -> dict[events.Outcome, str]:
    return {
        "happened": pgettext("outcome", "it happened"),
        "passed": pgettext("outcome", "checks passed"),
        "partly": pgettext("outcome", "some checks failed"),
        "failed": pgettext("outcome", "checks failed"),
        "met": pgettext("outcome", "the people's wish was met"),
        "unmet": pgettext("outcome", "the people's wish was not met"),
        "taken": pgettext("outcome", "the offer was taken up"),
        "lapsed": pgettext("outcome", "the offer lapsed"),
        "solved": pgettext("outcome", "solved by the heroes"),
        "gone": pgettext("outcome", "its place is no more"),
    }


def tell_place(incident: Incident, place: str) -> str:
    """`place` is its settlement or its leader, if it has one."""
    return place or (_("hex {hex}", hex=incident.hex) if incident.hex else "")


def tell_incident(incident: Incident, place: str = "") -> str:
    name, where = incident_name(incident.title), tell_place(incident, place)
    return f"{name} ({where})" if where else name


def tell_course(incident: Incident) -> str:
    """What an event that goes on asks of its kingdom."""
    if incident.answered:
        return _("The ruler has given his answer.")
    if incident.stage == "offer":
        return _("To take it up, order: “accept invitation”.")
    if incident.stage == "demand" and incident.wish:
        return f"{_wish(incident.wish)} {_('To refuse them, order: “suppress demand”.')}"
    if incident.stage == "wish" and incident.wish:
        return f"{_wish(incident.wish)} {_('There is one turn for it.')}"
    if incident.stage == "coming":
        return _("It strikes at the next turn's end.")
    if incident.blocks == "hex":
        return _("It goes on, and nothing can be built there.")
    return _("It goes on, and takes up a lot.") if incident.blocks else _("It goes on.")


def _wish(wish: Wish) -> str:
    works = " / ".join(str(lazy_work(work)) for work in wish.works)
    if wish.beside:
        return _("Settlers have built there: {works}. Build the same beside them.", works=works)
    if wish.pull_down:
        return _("The people want this pulled down: {works}.", works=works)
    return _("The people want this built: {works}.", works=works)


def tell_dice(throw: Throw) -> str:
    count = str(len(throw.faces)) * (len(throw.faces) > 1)
    return _("{count}d{sides}: {faces}", count=count, sides=throw.sides, faces=tell_faces(throw))


says(
    events.DrawRolled,
    N_("{kingdom}: drawing an event, {dice}."),
    detail=True,
    dice=lambda e: tell_dice(e.throw),
)
says(
    events.IncidentRolled,
    N_("{kingdom}: rolled for the event ({event}), {dice}."),
    detail=True,
    dice=lambda e: tell_dice(e.throw),
    event=lambda e: incident_name(e.title),
)
says(
    events.IncidentDrawn,
    N_("{kingdom}: an event is drawn, for your eyes only: {event}."),
    tone="accent",
    event=lambda e: tell_incident(e.incident, e.place),
)
says(
    events.DrawSettled,
    lambda e: _VERDICTS[e.verdict],
    tone="muted",
    event=lambda e: tell_incident(e.incident),
)
says(
    events.IncidentSpread,
    N_("{kingdom}: it spreads: {event}."),
    tone="bad",
    event=lambda e: tell_incident(e.incident, e.place),
)
says(
    events.IncidentAnswered,
    lambda e: (
        N_("{kingdom}: the offer is to be taken up at the turn's end: {event}.")
        if e.incident.stage == "offer"
        else N_("{kingdom}: the demand is to be suppressed at the turn's end: {event}.")
    ),
    event=lambda e: tell_incident(e.incident),
)


@sentence(events.IncidentStruck)
def incident_struck(event: events.IncidentStruck) -> Line:
    text = N_("{kingdom}: an earlier event: {event}.")
    if not event.again:
        text = N_("{kingdom}: an event: {event}.")
    told = filled(text, event, event=tell_incident(event.incident, event.place))
    return Line(f"{told} {event.text}".rstrip(), "warning" if event.incident.dangerous else "good")


@sentence(events.IncidentTold)
def incident_told(event: events.IncidentTold) -> str:
    if event.word in _TALES:
        return filled(_TALES[event.word], event, work=lazy_work(event.about))
    words = event.word.replace("-", " ").capitalize()  # a group's own
    return f"{words}: {event.amount}." if event.amount else f"{words}."


@sentence(events.IncidentTallied)
def incident_tallied(event: events.IncidentTallied) -> str:
    name, outcome = incident_name(event.incident.title), outcome_names()[event.outcome]
    course = tell_course(event.incident) if event.goes_on else _("It is over.")
    if event.outcome == "happened":
        return f"{event.kingdom}, {name}: {course}" * event.goes_on
    return f"{event.kingdom}, {name}: {outcome}. {course}"
