"""Any stored command as a form with its present values, and the command that comes back.

A field with no name in `terms`, or of a shape that no control fits, stays as it was.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, Literal, Self

from msgspec import NODEFAULT, inspect
from msgspec.structs import replace

from kronika.core import BadInput, Command
from kronika.core.errors import at_fault
from kronika.core.notation import number
from kronika_web.forms.command_form import Submission
from kronika_web.past import terms

Kind = Literal["text", "long", "number", "series", "yes-no", "choice", "group", "rows", ""]

_MOST_ROWS = 40  # more is an imported file
_SCALARS: dict[type, Kind] = {
    inspect.StrType: "text",
    inspect.IntType: "number",
    inspect.BoolType: "yes-no",
}


class Field:
    """One value within a command. `name` is its control's, and `key` says what it holds."""

    def __init__(
        self, name: str, key: str, shape: inspect.Type, value: Any, usual: Any = NODEFAULT
    ) -> None:
        shapes = shape.types if isinstance(shape, inspect.UnionType) else (shape,)
        self._shapes: list[Any] = [one for one in shapes if not isinstance(one, inspect.NoneType)]
        self.optional = len(self._shapes) < len(shapes)
        if self._shapes[1:] and not self.literals:  # either faces or a word, as it was entered
            wanted = inspect.VarTupleType if isinstance(value, tuple) else inspect.LiteralType
            self._shapes = [one for one in self._shapes if isinstance(one, wanted)] or self._shapes
        self.name, self.key, self.value, self._usual = name, key, value, usual
        self.label = terms.labels().get(key) or terms.labels().get(key.rpartition(".")[2], "")

    @classmethod
    def of(cls, kind: type[Command[Any]], command: Command[Any] | None = None) -> Self:
        """With no command, the form is blank."""
        return cls("is", kind.topic.rpartition(".")[0], inspect.type_info(kind), command)

    @cached_property
    def kind(self) -> Kind:
        shape, own = self._shapes[0], self.key.rpartition(".")[2]
        if self.literals:
            return "choice"
        if self._shapes[1:]:
            return ""
        if isinstance(shape, inspect.VarTupleType):
            if own in terms.HEX_LISTS or isinstance(shape.item_type, inspect.IntType):
                return "series"
            return "rows" if len(self.value or ()) <= _MOST_ROWS else ""
        if isinstance(shape, inspect.StructType | inspect.TupleType | inspect.DictType):
            return "group"
        kind = _SCALARS.get(type(shape), "")
        return "long" if kind == "text" and own in terms.LONG_TEXTS else kind

    @property
    def literals(self) -> list[str]:
        if all(isinstance(shape, inspect.LiteralType) for shape in self._shapes):
            return [value for shape in self._shapes for value in shape.values]
        return []

    @property
    def rare(self) -> bool:
        """It was left as it usually is, so the form folds it away."""
        if self._usual is NODEFAULT or self.key in terms.IN_SIGHT:
            return False
        return self.value is None or bool(self.value == self._usual)

    @property
    def text(self) -> str:
        value = self._usual if self.value is None else self.value
        if value is None or value is NODEFAULT:
            return ""
        if self.kind == "series":
            return " ".join(map(str, value))
        return ("on" if value else "off") if isinstance(value, bool) else str(value)

    @cached_property
    def parts(self) -> list["Field"]:
        """Of a group, or the rows of a list with a blank one at the end."""
        return [part for part in self._parts() if part.kind and part.label]

    def _parts(self) -> Iterator["Field"]:
        shape, value = self._shapes[0], self.value
        if isinstance(shape, inspect.StructType):
            for one in shape.fields:
                usual = one.default if one.default_factory is NODEFAULT else one.default_factory()
                name, key = f"{self.name}.{one.name}", f"{self.key}.{one.name}"
                if not terms.is_hidden(key):
                    yield Field(name, key, one.type, getattr(value, one.name, None), usual)
        elif isinstance(shape, inspect.TupleType):
            for index, item in enumerate(shape.item_types):
                key = f"{self.key}.value" if index else self.key
                yield Field(f"{self.name}.{index}", key, item, value[index] if value else None)
        elif isinstance(shape, inspect.DictType):
            for path, setting in (value or {}).items():
                part = Field(
                    f"{self.name}.{path}", "rule", inspect.type_info(type(setting)), setting
                )
                part.label = path if isinstance(setting, str | int) else ""
                yield part
        else:
            for index, row in enumerate((*(value or ()), None)):
                yield Field(f"{self.name}.{index}", self.key, shape.item_type, row)

    def read(self, sent: Submission) -> Any:
        """What was not changed comes back exactly as it was stored."""
        if self.kind == "rows":
            return tuple(row.read(sent) for row in self.parts if row.is_filled(sent)) or (
                None if self.value is None and self.optional else ()
            )
        if self.kind == "group":
            return self._read_group(sent)
        typed = _lines(sent.fields.get(self.name, self.text))
        if typed == _lines(self.text) and self.value is not None:
            return self.value
        with at_fault(self.name):
            return self._converted(typed) if typed else self._emptied()

    def is_filled(self, sent: Submission) -> bool:
        """A row goes when its first control is emptied."""
        if self.kind == "group":
            return self.parts[0].is_filled(sent) if self.parts else self.value is not None
        return bool(sent.fields.get(self.name, self.text).strip())

    def _read_group(self, sent: Submission) -> Any:
        shape = self._shapes[0]
        values = {one.name[len(self.name) + 1 :]: one.read(sent) for one in self.parts}
        if isinstance(shape, inspect.TupleType):
            return tuple(values.values())
        if isinstance(shape, inspect.DictType):
            return self.value | values
        return shape.cls(**values) if self.value is None else replace(self.value, **values)

    def _converted(self, typed: str) -> Any:
        if self.kind == "series":
            words = typed.replace(",", " ").split()
            counted = isinstance(self._shapes[0].item_type, inspect.IntType)
            return tuple(map(number, words) if counted else words)
        if self.kind == "number":
            return number(typed)
        return typed == "on" if self.kind == "yes-no" else typed

    def _emptied(self) -> Any:
        if self.optional:
            return None
        if self._usual is NODEFAULT and self.key.endswith(".value") and self.kind == "number":
            return 1
        if self._usual is NODEFAULT:
            raise BadInput.of("empty-named-field", label=self.label)
        return self._usual


def edited(form: Field, sent: Submission) -> Command[Any]:
    """A changed text is read afresh, and not as its earlier wording was."""
    command: Any = form.read(sent)
    if command != form.value and hasattr(command, "reading"):
        command = replace(command, reading=None)
    return command  # type: ignore[no-any-return]


def _lines(text: str) -> str:
    return "\n".join(text.strip().splitlines())
