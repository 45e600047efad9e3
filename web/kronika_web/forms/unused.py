"""What is typed on a board is played or refused, and never passed over."""

from kronika.core import BadInput
from kronika.core.errors import at_fault
from kronika_web.forms.command_form import Submission


def check_empty(sent: Submission, control: str) -> None:
    """For a control that the form's other choices leave without a use."""
    if texts := sent.texts(control):
        with at_fault(control):
            raise BadInput.of("would-go-unused", text=", ".join(texts))
