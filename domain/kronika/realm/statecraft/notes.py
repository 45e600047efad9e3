"""The game master's notes: public, for one kingdom, or for nobody else."""

from typing import Literal, Self

from kronika.core.errors import BadInput
from kronika.core.model import Aggregate, Command, Event, Part, Query, Value
from kronika.core.names import fold
from kronika.core.ranges import check_range
from kronika.core.text import _
from kronika.core.world import World
from kronika.realm.kingdoms.state import Kingdom

MAX_NOTE_LENGTH = 100_000
Audience = Literal["public", "kingdom", "game-master"]


class Note(Part, frozen=True):
    turn: int
    audience: Audience
    kingdom: str | None
    text: str

    def is_for(self, viewer: str | None) -> bool:
        """`viewer` is a kingdom, or None for the game master."""
        own = self.audience == "kingdom" and fold(self.kingdom or "") == fold(viewer or "")
        return viewer is None or own or self.audience == "public"


class Notes(Aggregate, frozen=True):
    """One turn's, named by its number. Untracked: no outcome hangs on a note."""

    kind = "notes"
    tracked = False

    notes: tuple[Note, ...] = ()

    @classmethod
    def blank(cls, name: str) -> Self:
        return cls(name)


class NoteWritten(Event[Notes], frozen=True):
    topic = "kingdom.noted.1"
    aggregate = Notes

    turn: int
    audience: Audience
    kingdom: str | None
    text: str

    def subject(self) -> str:
        return str(self.turn)

    def evolve(self, state: Notes, /) -> Notes:
        note = Note(self.turn, self.audience, self.kingdom, self.text)
        return Notes(state.name, (*state.notes, note))


class WriteNote(Command[None], frozen=True):
    """A note for this turn: for everyone, for one kingdom, or else for the game master alone.

    With `turn`, it goes into the report of a turn that has ended.
    """

    topic = "kingdom.note.1"

    text: str
    kingdom: str | None = None
    public: bool = False
    turn: int | None = None

    def decide(self, world: World) -> None:
        if not 0 < len(text := self.text.strip()) <= MAX_NOTE_LENGTH:
            raise BadInput(_("A note takes 1 to {most} characters.", most=MAX_NOTE_LENGTH))
        if self.public and self.kingdom is not None:
            raise BadInput(
                _("A note is either public or for one kingdom."), _("Leave out --public or --to.")
            )
        name = None if self.kingdom is None else world.get(Kingdom, self.kingdom).name
        audience: Audience = "public" if self.public else "kingdom" if name else "game-master"
        turn = (
            world.turn
            if self.turn is None
            else check_range(_("The turn"), self.turn, 1, world.turn)
        )
        world.emit(NoteWritten(turn, audience, name, text))


class NoteList(Value, frozen=True):
    notes: tuple[Note, ...]


class ListNotes(Query[NoteList], frozen=True):
    """The notes of one turn, or of all."""

    turn: int | None = None

    def answer(self, world: World) -> NoteList:
        books = world.every(Notes) if self.turn is None else [world.get(Notes, str(self.turn))]
        notes = (note for book in books for note in book.notes if note.is_for(world.viewer))
        return NoteList(tuple(sorted(notes, key=lambda note: note.turn)))
