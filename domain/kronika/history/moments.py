"""The moments that a kingdom's question may name."""

from kronika.core.errors import BadInput, Refusal
from kronika.core.names import fold
from kronika.core.text import _
from kronika.journal.log import Log
from kronika.journal.references import Reference, find_operation


def check_known_moment(log: Log, at: Reference | None) -> None:
    """A kingdom's question may not count operations, nor be told of other labels."""
    text = fold(str(at))
    if text.removeprefix("#").isdecimal():
        raise BadInput(
            _("With --as, a moment cannot be an operation's number: they count everyone's play."),
            _("Give turn:N, or a label."),
        )
    if at is not None and ":" not in text:
        try:
            find_operation(log, at)
        except Refusal as error:
            raise Refusal(error.cause, _("Give turn:N, or a label.")) from None
