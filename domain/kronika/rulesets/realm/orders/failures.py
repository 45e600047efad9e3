"""Why an order cannot be carried out, as it is stored."""

from typing import Any, Self

import msgspec

from kronika.core import KronikaError, Refusal, Value
from kronika.core.i18n import current_language, speaking
from kronika.core.lazy_text import revived

# The first release stored no code, only its message. The values are that message by language.
PROSE = "prose"


class Failure(Value, frozen=True):
    """An error's code and values. `str` tells it in the reader's language."""

    code: str
    values: dict[str, Any]  # ids, names, numbers and lazy texts, as JSON gives them back

    @classmethod
    def of(cls, error: KronikaError) -> Self:
        return cls(error.code, msgspec.json.decode(msgspec.json.encode(error.values)))

    def __str__(self) -> str:
        if self.code == PROSE:
            return str(self.values.get(current_language(), self.values["en"]))
        try:
            values = {name: revived(value) for name, value in self.values.items()}
            return str(Refusal.of(self.code, values.pop("hint", None), **values))
        except LookupError:  # a later release adds codes without changing a topic
            return str(Refusal.of("unknown-topic", topic=self.code))

    def __eq__(self, other: object) -> bool:
        """Prose equals the code that says the same, or amending would revise every old failure."""
        if not isinstance(other, Failure):
            return NotImplemented
        if PROSE not in (self.code, other.code):
            return (self.code, self.values) == (other.code, other.values)
        with speaking("en"):
            return str(self) == str(other)

    def __ne__(self, other: object) -> bool:
        return not self == other
