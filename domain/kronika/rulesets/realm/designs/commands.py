"""Asking for a design, turning such a request down, and giving a design away."""

from kronika.core import Command, Refusal, World
from kronika.core.errors import at_fault
from kronika.core.i18n import N_, _
from kronika.core.names import new_name, suggestion
from kronika.rulesets.realm.armies.state import UnitType, get_unit
from kronika.rulesets.realm.designs.events import DesignGiven, DesignRequested, RequestAnswered
from kronika.rulesets.realm.designs.state import DesignRequest, DesignRequests
from kronika.rulesets.realm.kingdoms.effects import two_kingdoms
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.orders.phrases import Phrase

MOST_REQUESTS = 10
_MADE_PUBLIC = N_(
    "{kingdom} asked for this design, and now everyone knows it. To keep it theirs, "
    "`undo` this and add --kingdom."
)


class GiveDesign(Command[None], frozen=True):
    """Let a kingdom recruit another's own design. Without `giver`, only the taker is told."""

    topic = "design.give.1"

    name: str
    kingdom: str
    giver: str | None = None

    def decide(self, world: World) -> None:
        name, design = get_unit(world, self.name)
        if (unit := world.get(UnitType, name)).public:
            raise Refusal.of("public-design", unit=name)
        taker = world.get(Kingdom, self.kingdom).name
        giver = two_kingdoms(world, self.giver, taker)[0].name if self.giver else None
        if giver and not unit.is_open_to(giver):
            with at_fault("giver"):
                raise Refusal.of("design-not-held", kingdom=giver, unit=name)
        # A giver must not learn that the taker has it from someone else.
        if not giver and unit.is_open_to(taker):
            world.note(_("{kingdom}: it was so already.", kingdom=taker))
            return
        world.emit(DesignGiven(name, taker, design, giver))
        close_request(world, taker, name)


class RequestDesign(Command[None], frozen=True):
    """Ask the game master for a kind of soldier. Only orders give this."""

    kingdom: str
    unit: str
    text: str

    def decide(self, world: World) -> None:
        name = new_name(self.unit)
        unit = world.find(UnitType, name)
        if unit and unit.design and unit.is_open_to(self.kingdom):
            world.note(_("You can recruit the unit type {unit} already.", unit=unit.name))
            return
        if len(world.get(DesignRequests, self.kingdom).without(name)) >= MOST_REQUESTS:
            raise Refusal.of("many-requests", most=MOST_REQUESTS)
        world.emit(DesignRequested(self.kingdom, name, " ".join(self.text.split()), world.turn))
        world.note(_("The game master answers this with the unit's statistics."))


class DeclineDesign(Command[None], frozen=True):
    """Close a kingdom's request for a design without granting it. Its player gets the reason."""

    topic = "design.decline.1"

    name: str
    kingdom: str
    reason: str = ""

    def decide(self, world: World) -> None:
        kingdom = world.get(Kingdom, self.kingdom).name
        asked = world.get(DesignRequests, kingdom)
        if (request := _request_for(asked, self.name)) is None:
            hint = suggestion(self.name, (one.unit for one in asked.requests))
            raise Refusal.of("no-design-request", hint, kingdom=kingdom, name=self.name)
        world.emit(RequestAnswered(kingdom, request.unit, False, " ".join(self.reason.split())))


def close_request(world: World, kingdom: str, unit: str) -> None:
    if request := _request_for(world.get(DesignRequests, kingdom), unit):
        world.emit(RequestAnswered(kingdom, request.unit, True))


def warn_if_asked_for(world: World, unit: str) -> None:
    # Only a note hangs on this, so it is read from a world of its own and is no dependency.
    for asked in World(world.scratch().source).every(DesignRequests):
        if _request_for(asked, unit):
            world.note(_(_MADE_PUBLIC, kingdom=asked.name))


def _request_for(asked: DesignRequests, unit: str) -> DesignRequest | None:
    """A Polish player asks for "Jazdę Wilczą", and gets Jazda Wilcza."""
    found = (words := Phrase(unit)).take_name({one.unit: one.unit for one in asked.requests})
    return next(
        (one for one in asked.requests if found and not words and one.unit == found[0]), None
    )
