"""What a line gives back, for people and for --json."""

from collections.abc import Callable, Iterable
from typing import Any

import msgspec

from kronika.core import Event, KronikaError, Refusal
from kronika_projections.document import Block, Line, Tone


class Reply(msgspec.Struct, frozen=True):
    result: object  # what --json prints
    blocks: Callable[[], Iterable[Block]]  # what people read; called only if they will
    status: int = 0
    rolled: bool = False  # it shows dice that the program has just rolled

    @classmethod
    def saying(cls, result: object, text: str, tone: Tone = "plain") -> "Reply":
        """For an answer of one line, such as where a file went."""
        return cls(result, lambda: [Line(text, tone)])

    def closing(self, text: str, tone: Tone = "muted") -> "Reply":
        """With a last line of the shell's own, unless that is empty."""
        ending = [Line(text, tone)] if text else []
        return msgspec.structs.replace(self, blocks=lambda: [*self.blocks(), *ending])


def fields_of(result: msgspec.Struct) -> dict[str, object]:
    """For --json, where an event is given with its topic."""

    def with_topics(value: object) -> object:
        if isinstance(value, list | tuple) and value and isinstance(value[0], Event):
            return [{"topic": event.topic, "data": event} for event in value]
        return value

    return {name: with_topics(value) for name, value in msgspec.structs.asdict(result).items()}


class JsonLines(list[dict[str, Any]]):
    """A result that --json prints one object a line."""


def exit_status(error: KronikaError) -> int:
    return 1 if isinstance(error, Refusal) else 2


def error_json(error: KronikaError) -> dict[str, Any]:
    values = msgspec.to_builtins(error.values, enc_hook=str)
    return {"error": str(error), "code": error.code, "values": values, "field": error.field}
