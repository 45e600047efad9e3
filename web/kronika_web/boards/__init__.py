"""The built-in games' boards, each named by its manifest's `board_page`."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from kronika_web.forms.command_form import Submission
from kronika_web.request_context import RequestContext


class Boards(NamedTuple):
    """What a `board_page` function returns for a `RequestContext`."""

    html: str  # empty if no bout is under way
    offers: tuple[tuple[str, str], ...] = ()  # commands that start one, each with its label


class Figure(NamedTuple):
    """A number in a fighter's row that follows what is declared for him."""

    text: str
    working: str
    address: str  # of its explanation


# By an offer's command: the form that starts the bout. Without one, the command's own serves.
STARTS: dict[str, Callable[[RequestContext], str]] = {}
# By a board's command: its figures under the declarations, each by its cell's `data-figure`.
FIGURES: dict[str, Callable[[RequestContext, Submission], Mapping[str, Figure]]] = {}
