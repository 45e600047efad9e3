"""Opening the DuckDB views as a line's shared options say."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from kronika.core.i18n import _
from kronika_cli.handlers import Call
from kronika_cli.output.terminal import progress_bar

if TYPE_CHECKING:
    from kronika_projections.warehouse.history import History


@contextmanager
def history_of(call: Call) -> Iterator["History"]:
    from kronika_projections.warehouse.history import History

    options = call.options
    with (
        progress_bar(_("Reading the log")) as progress,
        History(
            call.campaign,
            at=options.at,
            as_recorded=options.as_recorded,
            as_kingdom=options.as_kingdom,
            progress=progress,
        ) as history,
    ):
        yield history
