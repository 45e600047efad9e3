"""The game master plays, draws and settles events, and a ruler answers them."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from kronika.core import Command, Refusal, World
from kronika.core.i18n import _
from kronika.core.lazy_text import lazy_join
from kronika.rulesets.realm.incidents import engine, places
from kronika.rulesets.realm.incidents.acts import Act
from kronika.rulesets.realm.incidents.draws import aimed, draw_incidents
from kronika.rulesets.realm.incidents.events import DrawSettled, IncidentAnswered
from kronika.rulesets.realm.incidents.rules import (
    EVENTS,
    lazy_incident,
    pick_incident,
    thing_name,
    title_of,
)
from kronika.rulesets.realm.incidents.state import DrawnIncidents, Incident, Incidents
from kronika.rulesets.realm.kingdoms.commands.land import locate
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.land.labels import parse_label, read_position


class PlayKingdomEvent(Command[None], frozen=True):
    """Play an event now: at `place`, or a random one, and `instead_of` one that waits, if given.

    `text` is for the player. With `free`, the event needs nothing but a place to strike.
    """

    topic = "incident.play.1"

    kingdom: str
    event: str
    place: str | None = None
    text: str = ""
    instead_of: str | None = None
    free: bool = False

    def decide(self, world: World) -> None:
        kingdom, id = _ruled(world, self.kingdom), pick_incident(world, self.event)
        sites, name = self._sites(world, kingdom, id), kingdom.name
        if self.instead_of is not None:
            waiting = world.get(DrawnIncidents, name).waiting
            old = _meant(world, kingdom, waiting, self.instead_of, None, "no-waiting-event")[0]
            world.emit(DrawSettled(name, old, "replaced"))
        act = Act(world, name, Incident(id, title_of(id, world.rule(EVENTS)[id])))
        act.incident = aimed(world, kingdom, id, sites, act.thrower("place"))
        engine.strike(act, " ".join(self.text.split()))

    def can_strike(self, world: World) -> bool:
        try:
            return bool(self._sites(world, _ruled(world, self.kingdom), self.event))
        except Refusal:
            return False

    def _sites(self, world: World, kingdom: Kingdom, id: str) -> list[str]:
        row, label = world.rule(EVENTS)[id], _label(world, kingdom, self.place)
        facts = {"kingdom": kingdom.name, "event": lazy_incident(title_of(id, row))}
        place = places.place_of(row)
        if label and place in ("kingdom", "leader"):
            place = "settlement"
        if not (
            sites := [at for at in places.hexes_fit(world, kingdom, place) if label in (at, None)]
        ):
            raise Refusal.of("event-place", **facts, needs=thing_name(place))
        taken = places.stricken(world.get(Incidents, kingdom.name).ongoing, id)
        if not (sites := [at for at in sites if at not in taken]):
            raise Refusal.of("event-under-way", **facts)
        if not (
            sites := [
                at for at in sites if self.free or places.meets_needs(world, kingdom, at, row)
            ]
        ):
            raise Refusal.of(
                "event-needs", **facts, needs=lazy_join(" / ", *map(thing_name, row.needs))
            )
        return sites


class DrawKingdomEvent(Command[None], frozen=True):
    """Draw from the tables. What is drawn waits for the game master, unknown to the player."""

    topic = "incident.draw.1"

    kingdom: str

    def decide(self, world: World) -> None:
        kingdom = _ruled(world, self.kingdom)
        if draw_incidents(world, kingdom):
            world.note(
                _("It waits for you. `kingdom event` takes --accept, --dismiss or --solved.")
            )
        else:
            world.note(
                _("{kingdom}: nothing that was drawn could happen there.", kingdom=kingdom.name)
            )


class SettleKingdomEvent(Command[None], frozen=True):
    """Accept or dismiss an event that waits, or declare it solved, as also one that goes on.

    `event` and `place` say which, where there are several. `text` is for the player.
    """

    topic = "incident.settle.1"

    kingdom: str
    verdict: Literal["accept", "dismiss", "solved"]
    event: str | None = None
    place: str | None = None
    text: str = ""

    def decide(self, world: World) -> None:
        kingdom, text = world.get(Kingdom, self.kingdom), " ".join(self.text.split())
        name, solved = kingdom.name, self.verdict == "solved"
        waiting = world.get(DrawnIncidents, name).waiting
        ongoing = world.get(Incidents, name).ongoing if solved else ()
        lack = "no-event-to-solve" if solved else "no-waiting-event"
        found = _meant(world, kingdom, (*ongoing, *waiting), self.event, self.place, lack)
        if len({(one.event, one.hex) for one in found}) > 1:
            which = (lazy_join(" ", lazy_incident(one.title), one.hex) for one in found)
            raise Refusal.of("which-event", kingdom=name, events=lazy_join(", ", *which))
        incident = found[0]
        if self.verdict == "accept":
            engine.accept(world, name, incident, text)
        elif incident in ongoing:
            act = Act(world, name, incident)
            act.begin(text)
            act.close("solved")
        else:
            world.emit(DrawSettled(name, incident, "solved" if solved else "dismissed"))
            if solved:
                engine.strike(Act(world, name, incident), text, solved=True)


class AnswerKingdomEvent(Command[None], frozen=True):
    """Take up an event's offers, or suppress its demands, in the next Event phase."""

    topic = "incident.answer.1"

    kingdom: str
    to: Literal["offer", "demand"]
    event: str | None = None
    place: str | None = None

    def decide(self, world: World) -> None:
        kingdom = world.get(Kingdom, self.kingdom)
        open = [one for one in world.get(Incidents, kingdom.name).ongoing if one.stage == self.to]
        lack = "no-event-offer" if self.to == "offer" else "no-event-demand"
        for incident in _meant(world, kingdom, open, self.event, self.place, lack):
            world.emit(IncidentAnswered(kingdom.name, replace(incident, answered=True)))


def _ruled(world: World, name: str) -> Kingdom:
    if (kingdom := world.get(Kingdom, name)).simple:
        raise Refusal.of("simple-event", kingdom=kingdom.name)
    return kingdom


def _label(world: World, kingdom: Kingdom, place: str | None) -> str | None:
    if not place:
        return None
    if not (label := locate(world, kingdom, place)) and not read_position(place):
        raise Refusal.of("unknown-settlement", kingdom=kingdom.name, name=place)
    return label or parse_label(place)


def _meant(
    world: World,
    kingdom: Kingdom,
    among: Sequence[Incident],
    event: str | None,
    place: str | None,
    lack: str,
) -> list[Incident]:
    id, label = pick_incident(world, event) if event else None, _label(world, kingdom, place)
    if not (
        found := [one for one in among if id in (None, one.event) and label in (None, one.hex)]
    ):
        raise Refusal.of(lack, kingdom=kingdom.name)
    return found
