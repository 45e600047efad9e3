"""A kingdom's events: those that wait, those that go on, and what each has cost."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Unpack

from kronika.campaign import Campaign
from kronika.core import AnyEvent, Value, World
from kronika.core.i18n import _, pgettext
from kronika.core.words import join_words
from kronika.rulesets.realm.incidents.events import IncidentStruck, IncidentTallied, Outcome
from kronika.rulesets.realm.incidents.places import place_name
from kronika.rulesets.realm.incidents.rules import incident_name
from kronika.rulesets.realm.incidents.state import DrawnIncidents, Incident, Incidents
from kronika.rulesets.realm.kingdoms.events import CheckMade
from kronika.rulesets.realm.kingdoms.names import called, work_names
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.lasting.rules import kingdom_changes, passing_changes
from kronika_projections.document import Block, Heading, Line, counted, tabulate
from kronika_projections.narration.realm import incidents as words
from kronika_projections.narration.realm.kingdoms import tell_check
from kronika_projections.narration.sentences import narrate
from kronika_projections.viewpoint import Viewpoint, timeline_at
from kronika_projections.views.presenters import shows


class OpenIncident(Value, frozen=True):
    kingdom: str
    incident: Incident
    place: str  # its settlement or leader


class IncidentCost(Value, frozen=True):
    """One event, summed over all its turns."""

    kingdom: str
    event: str
    name: str
    place: str
    first_turn: int
    last_turn: int
    outcome: Outcome  # its latest
    goes_on: bool
    bp: int
    unrest: int
    changes: dict[str, int]  # for good
    passing: dict[str, int]  # for a time
    lost: tuple[str, ...]
    damaged: tuple[str, ...]
    gained: tuple[str, ...]


class IncidentHistory(Value, frozen=True):
    waiting: tuple[OpenIncident, ...]
    ongoing: tuple[OpenIncident, ...]
    past: tuple[IncidentCost, ...]


def kingdom_events(
    campaign: Campaign, kingdom: str | None = None, **view: Unpack[Viewpoint]
) -> IncidentHistory:
    """Which events have struck a kingdom, or every kingdom that the viewer may look into."""
    world, replay = campaign.world(**view), timeline_at(campaign, view).replay()
    kingdoms = [world.get(Kingdom, kingdom)] if kingdom else world.every(Kingdom)
    streams = {one.name: world.home(Incidents.stream(one.name)) for one in kingdoms}
    past = (
        cost
        for name, stream in streams.items()
        for cost in _costs(name, (entry.body for entry in replay.history(stream)))
    )
    secret = kingdoms if world.viewer is None else []
    return IncidentHistory(waiting_in(world, secret), ongoing_in(world, kingdoms), tuple(past))


def waiting_in(world: World, kingdoms: Iterable[Kingdom]) -> tuple[OpenIncident, ...]:
    return tuple(
        _open(k, one) for k in kingdoms for one in world.get(DrawnIncidents, k.name).waiting
    )


def ongoing_in(world: World, kingdoms: Iterable[Kingdom]) -> tuple[OpenIncident, ...]:
    return tuple(_open(k, one) for k in kingdoms for one in world.get(Incidents, k.name).ongoing)


def _open(kingdom: Kingdom, incident: Incident) -> OpenIncident:
    return OpenIncident(kingdom.name, incident, place_name(kingdom, incident))


def _costs(kingdom: str, events: Iterable[object]) -> Iterator[IncidentCost]:
    acts: dict[tuple[int, int], list[tuple[int, IncidentTallied]]] = {}
    turn = 0
    for event in events:
        if isinstance(event, IncidentStruck):
            turn = event.turn
        elif isinstance(event, IncidentTallied):
            acts.setdefault(event.incident.key, []).append((turn, event))
    for run in acts.values():
        tallies = [tally for _turn, tally in run]
        first, last = tallies[0], tallies[-1]
        yield IncidentCost(
            kingdom,
            first.incident.event,
            incident_name(first.incident.title),
            words.tell_place(first.incident, first.place),
            run[0][0],
            run[-1][0],
            last.outcome,
            last.goes_on,
            sum(tally.bp for tally in tallies),
            sum(tally.unrest for tally in tallies),
            _summed(change for tally in tallies for change in tally.changes),
            _summed(change for tally in tallies for change in tally.passing),
            tuple(thing for tally in tallies for thing in tally.lost),
            tuple(thing for tally in tallies for thing in tally.damaged),
            tuple(thing for tally in tallies for thing in tally.gained),
        )


def _summed(changes: Iterable[tuple[str, int]]) -> dict[str, int]:
    sums: Counter[str] = Counter()
    for statistic, amount in changes:
        sums[statistic] += amount
    return {statistic: amount for statistic, amount in sums.items() if amount}


@shows(IncidentHistory)
def _history(history: IncidentHistory) -> Iterator[Block]:
    yield from waiting_lines(history.waiting)
    yield from (Line(f"{one.kingdom}, {_course(one)}", "warning") for one in history.ongoing)
    for kingdom in dict.fromkeys(cost.kingdom for cost in history.past):
        costs = [cost for cost in history.past if cost.kingdom == kingdom]
        yield Heading(kingdom, 2)
        yield tabulate(map(_row, costs))
        bp, unrest = sum(cost.bp for cost in costs), sum(cost.unrest for cost in costs)
        yield Line(_("In all: {bp} BP, Unrest {unrest}.", bp=f"{bp:+}", unrest=f"{unrest:+}"))
    if not (history.waiting or history.past):
        yield Line(_("No event has struck yet."))


def _row(cost: IncidentCost) -> list[tuple[str, object]]:
    turns = "-".join(map(str, dict.fromkeys((cost.first_turn, cost.last_turn))))
    outcome = _("goes on") if cost.goes_on else words.outcome_names()[cost.outcome]
    return [
        (_("Turn"), turns),
        (pgettext("column", "Event"), f"{cost.name} ({cost.place})" if cost.place else cost.name),
        (pgettext("column", "Outcome"), outcome),
        (_("BP"), cost.bp),
        (_("Unrest"), cost.unrest),
        (pgettext("column", "Besides"), "; ".join(_besides(cost)) or "–"),
    ]


def _besides(cost: IncidentCost) -> Iterator[str]:
    statistics = kingdom_changes() | passing_changes()
    things = work_names() | {"hex": _("hex"), "leader": pgettext("counted", "a leader")}

    def changed(changes: dict[str, int]) -> str:
        return ", ".join(f"{statistics.get(id, id)} {amount:+}" for id, amount in changes.items())

    def named(ids: Iterable[str]) -> str:
        return counted((called(lambda: things, id), n) for id, n in Counter(ids).items())

    if cost.changes:
        yield changed(cost.changes)
    if cost.passing:
        yield _("for a time: {changes}", changes=changed(cost.passing))
    if cost.lost:
        yield _("lost: {things}", things=named(cost.lost))
    if cost.damaged:
        yield _("damaged: {things}", things=named(cost.damaged))
    if cost.gained:
        yield _("gained: {things}", things=named(cost.gained))


def _course(one: OpenIncident) -> str:
    return f"{words.tell_incident(one.incident, one.place)}: {words.tell_course(one.incident)}"


def waiting_lines(waiting: Sequence[OpenIncident]) -> Iterator[Line]:
    for one in waiting:
        event = words.tell_incident(one.incident, one.place)
        told = _("{kingdom}: a drawn event waits: {event}.", kingdom=one.kingdom, event=event)
        yield Line(told, "accent")
    for one in waiting[:1]:
        named = join_words([one.kingdom, one.incident.event])
        advice = _(
            "Answer with `kingdom event {named} --accept`, --dismiss or --solved, or play another "
            "with --instead-of. An event that is left waiting is accepted at the turn's end.",
            named=named,
        )
        yield Line(advice, "muted", 1)


def ongoing_lines(world: World, kingdom: str) -> Iterator[Line]:
    for one in ongoing_in(world, [world.get(Kingdom, kingdom)]):
        if not one.incident.answered:
            text = _course(one)
            yield Line(
                text[:1].upper() + text[1:], "warning" if one.incident.dangerous else "accent"
            )


def within_incidents(events: Iterable[AnyEvent]) -> Iterator[tuple[AnyEvent, bool]]:
    """Each with whether an event of the game brought it about."""
    within = False
    for event in events:
        within |= isinstance(event, IncidentStruck)
        yield event, within
        within &= not isinstance(event, IncidentTallied)


def incident_lines(events: Iterable[AnyEvent], *, details: bool) -> Iterator[Line]:
    for event in events:
        if isinstance(event, CheckMade):
            yield Line(tell_check(event, explained=details), "muted")
        else:
            yield from narrate([event], details=details)
