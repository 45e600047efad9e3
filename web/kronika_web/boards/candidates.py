"""Those who could enter a fight, as the rows from which its sides are picked."""

from collections.abc import Callable, Iterable
from itertools import groupby
from typing import NamedTuple

from kronika.rulesets.characters.events import CharacterAdded
from kronika.rulesets.characters.ranges import as_ranges, names_in_range
from kronika.rulesets.characters.state import Character
from kronika_web.request_context import RequestContext


class Candidate(NamedTuple):
    word: str  # a name, or the range of a mob
    size: int
    player: bool
    about: str
    side: str = ""  # that is proposed: "1", "2" or none


def candidates(
    ctx: RequestContext, able: Iterable[Character], about: Callable[[Character], str]
) -> list[Candidate]:
    """Numbered characters who are alike share a row, unless the address asks for each."""
    rows = []
    for (player, told), alike in groupby(able, lambda who: (who.player, about(who))):
        names = [who.name for who in alike]
        for word in names if "each" in ctx.query else as_ranges(names):
            size = 1 if word in names else len(names_in_range(word) or ())
            rows.append(Candidate(word, size, player, told))
    return rows


def with_sides(ctx: RequestContext, rows: list[Candidate]) -> list[Candidate]:
    """Players go first. Against them stand those who were made just now, or the only others."""
    newest = (entry.body for entry in ctx.campaign.log.events(ctx.head))
    fresh = [event.name for event in newest if isinstance(event, CharacterAdded)]
    others = [row.word for row in rows if not row.player]
    foes = others if len(others) == 1 else [*fresh, *as_ranges(fresh)]
    return [row._replace(side="1" if row.player else "2" * (row.word in foes)) for row in rows]
