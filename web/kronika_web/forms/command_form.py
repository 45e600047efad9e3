"""From a form's controls to a typed command.

A control is named after the field that it fills, with `-` for `_`; the fields of a nested Struct
count as the command's own. On a board, `NAME:keyword` is a piece of one fighter's part.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, TypeVar

from msgspec import Struct, inspect
from starlette.datastructures import ImmutableMultiDict

from kronika.campaign import Campaign
from kronika.core import BadInput, Command, KronikaError, Query
from kronika.core.errors import at_fault
from kronika.core.notation import number
from kronika.core.words import split_line, split_names
from kronika.rulesets.characters.state import Character
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.land.state import Hex, label_for
from kronika_projections.document import Block
from kronika_projections.views.presenters import present
from kronika_web.command_language import CommandLanguage

S = TypeVar("S", bound=Struct)
T = TypeVar("T")
Fields = ImmutableMultiDict[str, str]

# A comma between two numbers of two digits is within one label, as in 02,03.
_BETWEEN_PLACES = re.compile(r"->|[;→>]|,(?![0-9]{1,2}\b)|(?<![0-9]),|\s-\s")
_BETWEEN_DICE = re.compile(r"[,;]|(?<=[0-9])\s+(?:i|oraz|and)\s+(?=[0-9])")


class Submission(Struct):
    """A form as it was sent."""

    fields: Fields
    campaign: Campaign
    language: CommandLanguage
    previewing: bool = False
    path: tuple[str, ...] = ()  # the hexes that its preview has the map mark

    def text(self, control: str) -> str:
        return self.fields.get(control, "").strip()

    def texts(self, control: str) -> list[str]:
        return [text.strip() for text in self.fields.getlist(control) if text.strip()]

    def words(self, control: str) -> tuple[str, ...]:
        """Of a control that takes several. A name in the campaign is one word."""
        with at_fault(control):
            return tuple(split_names(self.text(control), self.names()))

    def place(self, control: str) -> str:
        """A hex, which may be given by the name of its settlement or place."""
        return label_for(self.campaign.world(), self.text(control))

    def places(self, control: str) -> tuple[str, ...]:
        """Hexes in a row, parted by spaces, commas or arrows."""
        hexes = self.campaign.world().every(Hex)
        names = [name for hex in hexes for name in (hex.settlement, hex.place) if name]
        with at_fault(control):
            words = split_names(_BETWEEN_PLACES.sub(" ", self.text(control)), names)
        return tuple(label_for(self.campaign.world(), word) for word in words)

    def names(self) -> list[str]:
        world = self.campaign.world()
        kingdoms = world.every(Kingdom)
        towns = [town.name for kingdom in kingdoms for town in kingdom.settlements]
        return towns + [
            one.name for one in (*kingdoms, *world.every(Army), *world.every(Character))
        ]

    def number(self, control: str) -> int | None:
        with at_fault(control):
            return number(self.text(control)) if self.text(control) else None

    def numbers(self, control: str) -> Iterator[tuple[str, int]]:
        """Each control named `control=KEY` that is filled in: its key, and its number."""
        for name in self.fields:
            if name.startswith(f"{control}=") and self.text(name):
                with at_fault(name):
                    yield name.partition("=")[2], number(self.text(name))

    def fighters(self) -> list[str]:
        """Those with something filled in. A hidden `NAME:named` puts one among them."""
        filled = (name for name in self.fields if ":" in name and self.text(name))
        return list(dict.fromkeys(name.partition(":")[0] for name in filled))

    def parts(self, read: Callable[[str, list[str]], T]) -> tuple[T, ...]:
        """Each fighter's part, read from his name and the words among his dice."""
        found = []
        for name in self.fighters():
            with at_fault(f"{name}:dice"):
                found.append(read(name, self.thrown(f"{name}:dice")))
        return tuple(found)

    def thrown(self, control: str) -> list[str]:
        return split_line(_BETWEEN_DICE.sub(" ", self.text(control).partition("--why")[0]))

    def why(self) -> str:
        """A board has no control for a reason, so one may follow a fighter's dice."""
        typed = (self.text(f"{name}:dice").partition("--why")[2] for name in self.fighters())
        return self.text("why") or " ".join(split_line(" ".join(typed)))

    def answer(self, query: Query[Any]) -> Iterable[Block]:
        return present(self.campaign.ask(query))


class CommandForm(Struct, frozen=True):
    """Plays or previews one kind of command. `readers` give the fields that a type does not."""

    kind: type[Command[Any]]
    controls: Mapping[str, str] = {}  # for the fields whose control has another name
    readers: Mapping[str, Callable[[Submission], object]] = {}
    preview: Callable[["CommandForm", Submission], Iterable[Block]] | None = None

    def __call__(self, sent: Submission) -> Iterator[Block]:
        try:
            if sent.previewing:
                yield from (self.preview or CommandForm.rehearse)(self, sent)
            else:
                command = self.bind(self.kind, sent)
                line = sent.language.spell(command)
                yield from present(sent.campaign.do(command, why=sent.why(), line=line))
        except KronikaError as error:
            error.field = self._control_of(error.field, sent)
            raise

    def rehearse(self, sent: Submission) -> Iterable[Block]:
        preview = sent.campaign.preview(self.bind(self.kind, sent))
        sent.path = getattr(preview.result, "path", ())
        return present(preview)

    def bind(self, kind: type[S], sent: Submission) -> S:
        """Any Struct from these controls, such as a query that previews the command."""
        values: dict[str, object] = {}
        shape: Any = inspect.type_info(kind)
        for one in shape.fields:
            with at_fault(one.name):
                if one.name in self.readers:
                    values[one.name] = self.readers[one.name](sent)
                elif isinstance(one.type, inspect.StructType):
                    values[one.name] = self.bind(one.type.cls, sent)
                elif texts := sent.texts(control := self._control_of(one.name, sent)):
                    named = [sent.place(control)] if one.name == "hex" else texts
                    values[one.name] = _value(one.type, named)
                if one.required and values.get(one.name, ()) in ((), ""):
                    raise BadInput.of("empty-field")
        return kind(**values)

    def _control_of(self, field: str, sent: Submission) -> str:
        who, colon, own = field.rpartition(":")
        control = who + colon + self.controls.get(own, own.replace("_", "-"))
        # Whatever a fighter's other controls do not say was typed among his dice.
        return f"{who}:dice" if not sent.text(control) and sent.text(f"{who}:dice") else control


def _value(kind: inspect.Type, texts: list[str]) -> object:
    match kind:
        case inspect.UnionType():
            return _value(kind.types[0], texts)
        case inspect.VarTupleType():
            return tuple(_value(kind.item_type, [text]) for text in texts)
        case inspect.IntType():
            return number(texts[-1])
        case inspect.BoolType():
            return texts[-1] != "off"
    return texts[-1]


# By a form's hidden `command`. Each plays or previews what was sent, and tells what came of it.
FORMS: dict[str, Callable[[Submission], Iterable[Block]]] = {}
