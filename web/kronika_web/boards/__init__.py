"""The built-in games' boards with their forms, each named by its manifest's `board_page`."""

from typing import NamedTuple


class Boards(NamedTuple):
    """What a `board_page` function returns for a `RequestContext`."""

    html: str  # empty if no bout is under way
    offers: tuple[tuple[str, str], ...] = ()  # commands that start one, each with its label
