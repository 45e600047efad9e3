"""The ways in which one operation can be amended, each with its present values."""

from collections.abc import Callable
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple

from kronika import commands
from kronika.core import Command, Roll, Throw, World
from kronika.core.corrections import BookCorrection, KeepAsPublished
from kronika.core.i18n import N_, _
from kronika.history.corrections import kept_corrections
from kronika.journal import codec
from kronika.journal.liveness import position_of
from kronika.journal.records import Operation
from kronika.journal.timeline import Timeline, just_before, throws_in
from kronika.rulesets.common.disputes import DisputeSubject
from kronika.rulesets.realm.battles.events import BattleStarted
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika_projections.narration.sentences import tell_purpose
from kronika_projections.views.entries import bout_titles, events_of
from kronika_web.past import terms
from kronika_web.past.editor import Field
from kronika_web.past.faces import with_corrected_faces
from kronika_web.past.rounds import ArmyRound, army_rounds, rounds_fought
from kronika_web.request_context import RequestContext

# What is most often forgotten, by the word for it in an address.
FORGOTTEN: dict[str, tuple[type[Command[Any]], str]] = {
    "standing": (commands.GiveStandingOrders, N_("An army's standing orders")),
    "orders": (commands.SubmitOrders, N_("A kingdom's orders")),
    "bp": (commands.EnterBP, N_("BP given or taken")),
    "gift": (commands.SendBP, N_("A payment between kingdoms")),
    "march": (commands.OrderMarch, N_("A march")),
    "recruit": (commands.RecruitArmy, N_("A recruitment")),
    "equip": (commands.EquipArmy, N_("An army's equipment")),
    "tactic": (commands.GrantTactic, N_("A tactic")),
    "commander": (commands.AppointCommander, N_("A commander")),
    "build": (commands.BuildWorks, N_("A building")),
    "claim": (commands.ClaimHexes, N_("A claim to land")),
    "edict": (commands.IssueEdict, N_("An edict")),
    "stance": (commands.SetStance, N_("War or peace")),
    "wound": (commands.WoundCharacter, N_("A wound")),
    "heal": (commands.HealCharacter, N_("Healing")),
}
_TURNS_PREVIEWED_LIVE = 3  # an older amendment takes too long to work out at every key


class Die(NamedTuple):
    number: int
    face: int


class Amendable:
    """An operation's command as it now stands, kept corrections included."""

    def __init__(self, timeline: Timeline, operation: Operation) -> None:
        self.number, self._timeline = operation.number, timeline
        self._position = position_of(operation)
        move, self.events = timeline.liveness.current(operation), events_of(timeline, operation)
        self.command = codec.command_in(move) if move else None
        if corrected := [one for one in throws_in(self.events) if "corrected" in one.sources]:
            self.command = with_corrected_faces(self.command, corrected)
        for kept in kept_corrections(timeline):
            one = kept.correction
            if kept.operation == operation.number and one.old_line is None and not one.held_at:
                self._position, self.events = one.position, []
            if one.position == self._position and not one.held_at and one.topic:
                self.command = codec.command_of(one.topic, one.command)
        if isinstance(self.command, BookCorrection | KeepAsPublished):
            self.command = None
        self.turn = timeline.turn_at(self._position)
        self.rounds = rounds_fought(self.events)

    @cached_property
    def before(self) -> World:
        return World(self._timeline.replay(just_before(self._position)))

    @cached_property
    def form(self) -> Field | None:
        return Field.of(type(self.command), self.command) if self.command else None

    def armies_in(self, battle: str, round: int) -> list[ArmyRound]:
        after = World(self._timeline.replay(self._position))
        return list(army_rounds(self.events, self.rounds[battle, round], self.before, after))

    def throws(self) -> list[tuple[str, Throw, list[Die]]]:
        """Each with its bout, and its dice as an amendment numbers them."""
        numbers = count(1)
        rolls = ((event, event.thrown()) for event in self.events if isinstance(event, Roll))
        return [
            (event.in_bout(), throw, [Die(next(numbers), face) for face in throw.faces])
            for event, throw in rolls
            if throw
        ]


class Ways(Amendable):
    """For templates/past/amending.html. A dispute narrows them to its `subject`."""

    def __init__(
        self, ctx: RequestContext, operation: Operation, subject: DisputeSubject | None = None
    ) -> None:
        super().__init__(ctx.timeline, operation)
        self._bout = subject.name if subject else ""
        self._lists: dict[Callable[[World], terms.Choices], list[tuple[str, str]]] = {}
        self.titles = bout_titles(self.events)
        self.disputed = subject is not None
        self.offered_rounds = [at for at in self.rounds if self._bout in ("", at[0])]
        asked = (
            ctx.query.get("battle", self._bout),
            ctx.number("round") or (subject and subject.round),
        )
        self.round = next((at for at in self.offered_rounds if at == asked), None)
        self.round = self.round or next(iter(self.offered_rounds), None)
        usual = "standing" if self.rounds else "bp" if self.before.every(Kingdom) else "wound"
        self.forgotten = kind if (kind := ctx.query.get("forgot", "")) in FORGOTTEN else usual
        self.kinds = [(id, _(label)) for id, (_kind, label) in FORGOTTEN.items()]
        self.ended_since = [turn for turn in ctx.ended_turns if turn >= self.turn]
        self.live = "typing" if ctx.present_turn - self.turn <= _TURNS_PREVIEWED_LIVE else ""

    @staticmethod
    def open_to(timeline: Timeline, operation: Operation) -> bool:
        if operation.kind == "play":
            return timeline.liveness.holds(operation)
        return operation.kind == "amend" and Amendable(timeline, operation).command is not None

    @property
    def blank(self) -> Field:
        return Field.of(FORGOTTEN[self.forgotten][0])

    def dice(self) -> dict[str, list[tuple[str, str, list[Die]]]]:
        """By bout, or else by who threw them: who, what for, and the dice."""
        groups: dict[str, list[tuple[str, str, list[Die]]]] = {}
        for bout, throw, dice in self.throws():
            if self._bout in ("", bout):
                purpose = tell_purpose(throw.slot.purpose)
                purpose += f", {_('round {round}', round=throw.slot.round)}" * bool(bout)
                title = self.titles.get(bout, throw.roller)
                groups.setdefault(title, []).append((throw.roller, purpose, dice))
        return groups

    def options(self, field: Field) -> list[tuple[str, str]]:
        """None for a free text. What was entered stays among them, however it was spelt."""
        if field.kind == "yes-no":
            found = [("on", _("yes")), ("off", _("no"))]
        elif field.kind == "choice":
            found = [(id, terms.word_name(id)) for id in field.literals]
        elif field.kind == "text":
            if (rows := terms.list_of(field.key)) not in self._lists:
                self._lists[rows] = self._disputed_first(list(rows(self.before)))
            found = self._lists[rows]
        else:
            return []
        if not found:
            return []
        own = [(field.text, _("nobody") if field.text == "none" else field.text)] * (
            field.text not in ("", *dict(found))
        )
        settled = field.kind == "yes-no" and not field.optional
        return [*[("", "–")] * (not settled), *own, *found]

    def _disputed_first(self, rows: list[tuple[str, str]]) -> list[tuple[str, str]]:
        starts = (e for e in self.events if isinstance(e, BattleStarted) and e.battle == self._bout)
        fought = {army.army for event in starts for army in event.armies}
        return sorted(rows, key=lambda row: row[0] not in fought)
