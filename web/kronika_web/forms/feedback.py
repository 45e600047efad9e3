"""What became of a form, and where on the page that is said."""

from typing import Literal

import msgspec
from markupsafe import Markup

from kronika_web.forms.command_form import Fields


class Feedback(msgspec.Struct, frozen=True):
    kind: Literal["done", "refused", "preview"]
    form: str
    html: Markup
    typed: Fields | None = None  # to fill the form in again
    field: str = ""  # at fault
    line: str = ""  # for him who typed it
    operations: range = range(0)  # that it wrote
    way_back: Literal["undo", "redo", ""] = ""
    path: tuple[str, ...] = ()  # of a march


class FeedbackSlot:
    """Shows one piece of feedback once: by its field, else in its form, else atop the page."""

    def __init__(self, feedback: Feedback | None) -> None:
        self.feedback = feedback
        self._shown = False

    def take(self, form: str | None = None, field: str | None = None) -> Feedback | None:
        one = self.feedback
        if one is None or self._shown or form not in (None, one.form):
            return None
        self._shown = field in (None, one.field)
        return one if self._shown else None


class FormView:
    """One form being drawn."""

    def __init__(self, id: str, head: int, slot: FeedbackSlot) -> None:
        self.id = id
        self.head = head
        self._slot = slot
        own = slot.feedback if slot.feedback and slot.feedback.form == id else None
        self.answered = own is not None
        self.refused = own is not None and own.kind == "refused"
        self._typed = own.typed if own else None
        self._fault = own.field if own else ""

    def value(self, name: str, default: object = "") -> str:
        return str(default) if self._typed is None else self._typed.get(name, "")

    def checked(self, name: str, value: str, default: bool = False) -> bool:
        return default if self._typed is None else value in self._typed.getlist(name)

    def blames(self, field: str) -> bool:
        return field == self._fault

    def feedback_about(self, fighter: str) -> Feedback | None:
        return self.feedback(self._fault) if self._fault.startswith(f"{fighter}:") else None

    def feedback(self, field: str | None = None) -> Feedback | None:
        return self._slot.take(self.id, field)
