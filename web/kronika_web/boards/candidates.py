"""Those who could enter a fight, as the rows from which its sides are picked."""

from collections.abc import Callable, Iterable
from itertools import groupby
from typing import NamedTuple

from kronika.rulesets.characters.events import CharacterAdded, SheetChanged
from kronika.rulesets.characters.ranges import (
    as_ranges,
    characters_named,
    count_named,
)
from kronika.rulesets.characters.state import Character, Status
from kronika_web.request_context import RequestContext

_SEARCHED = 30  # operations


class Candidate(NamedTuple):
    word: str  # a name, or the range of a mob
    size: int
    player: bool
    about: str
    beaten: bool  # in his last fight
    side: str = ""  # that is proposed: "1", "2" or none


def candidates(
    ctx: RequestContext, able: Iterable[Character], about: Callable[[Character], str]
) -> list[Candidate]:
    """Numbered characters who are alike share a row, unless the address asks for each."""
    rows = []
    for (player, told, beaten), alike in groupby(
        able, lambda who: (who.player, about(who), who.status is not Status.STANDING)
    ):
        names = [who.name for who in alike]
        for word in names if "each" in ctx.query else as_ranges(names):
            rows.append(Candidate(word, count_named(word, names), player, told, beaten))
    return rows


def with_sides(ctx: RequestContext, rows: list[Candidate]) -> list[Candidate]:
    """Players go first. Against them stand those who were made just now, or the only others."""
    fresh = _made_just_now(ctx)
    others = [row.word for row in rows if not row.player]
    foes = {word for word in others if len(others) == 1 or fresh.issuperset(_names_of(ctx, word))}
    return [row._replace(side="1" if row.player else "2" * (row.word in foes)) for row in rows]


def _names_of(ctx: RequestContext, word: str) -> list[str]:
    return [who.name for who in characters_named(ctx.world, [word])]


def _made_just_now(ctx: RequestContext) -> set[str]:
    """In the latest operations, for as long as they only made or changed characters."""
    made = set[str]()
    for number in range(ctx.head, max(ctx.head - _SEARCHED, 0), -1):
        events = [entry.body for entry in ctx.campaign.log.events(number)]
        if events and not any(isinstance(e, CharacterAdded | SheetChanged) for e in events):
            break
        made |= {event.name for event in events if isinstance(event, CharacterAdded)}
    return made
