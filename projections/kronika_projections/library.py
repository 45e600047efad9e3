"""Any result as text, for the library."""

from typing import get_args

from kronika.core import BadInput
from kronika.core.names import suggestion
from kronika_projections.rendering.formats import Format, render_as
from kronika_projections.views.presenters import present


def render(result: object, format: Format = "text", *, details: bool = False) -> str:
    """In the current language. HTML is a fragment. `details` is the shell's -v."""
    if format not in get_args(Format):
        raise BadInput.of("unknown-format", suggestion(format, get_args(Format)), name=format)
    return render_as(present(result, details=details), format)
