"""Whose post it is, and for which turn, as its own lines say."""

import re
from collections.abc import Sequence

from kronika.core import Refusal, World
from kronika.core.names import fold
from kronika.rulesets.realm.fog.known_state import kingdom_names
from kronika.rulesets.realm.orders.post import MAX_LINE_LENGTH, QUOTES
from kronika.rulesets.realm.orders.prose.lines.layout import Line
from kronika.rulesets.realm.orders.prose.words.gazetteer import Gazetteer
from kronika.rulesets.realm.orders.prose.words.tokens import tokens_of
from kronika.rulesets.realm.orders.prose.words.vocabulary import Sense

_TURN = re.compile(
    r"(?:(?:for|na)\s+)?\b(?:turn|tur[aeęy])\s*:?\s*(?:nr\.?\s*|#)?([0-9]{1,9})\b\.?", re.I
)
_LEAD = re.compile(
    r"(?:(?P<orders>orders|rozkazy)\b(?:\s+(?:of|for|from|dla|od)\b)?(?:\s+kr[oó]lestwa)?"
    r"|(?P<kingdom>kingdom(?: of)?|kr[oó]lestwo|pa[nń]stwo)\b)?(?P<colon>\s*:)?\s*(?P<name>.*?)"
    r"(?P<tail>[\s,:–—-]*\b(?:orders|rozkazy))?",
    re.I,
)
_MARKS = " ,;.|/-–—()"


def read_header(
    world: World, lines: Sequence[Line], sender: str | None
) -> tuple[str | None, int | None]:
    """Header lines are hidden. One that names another turn stays, to lead in its own section."""
    known = Gazetteer([(name, Sense("kingdom", name)) for name in kingdom_names(world)])
    kingdoms: dict[str, str] = {}
    dated: list[tuple[Line, int]] = []
    visible = [line for line in lines if not line.hidden and len(line.text) <= MAX_LINE_LENGTH]
    for line in visible:
        if header := _header(line.text, known, alone=line is visible[0] and sender is None):
            name, turn = header
            kingdoms |= {fold(name): name} if name else {}
            dated += [(line, turn)] if turn is not None else []
            line.hidden = "heading" * (turn is None)
    if len(kingdoms) > 1:
        raise Refusal.of("two-headers", headers=", ".join(kingdoms.values()))
    turns = [turn for _line, turn in dated]
    at_top = dated and all(
        line.hidden or line is dated[0][0] for line in visible[: visible.index(dated[0][0])]
    )
    own = (
        world.turn
        if world.turn in turns
        else turns[0]
        if at_top
        or (
            turns
            and turns[0] < world.turn
            and len(turns) == 1
            and not dated[0][0].text.endswith(":")
        )
        else None
    )
    for line, turn in dated:
        line.hidden = "heading" * (turn == own)
        line.style |= {"turn"}
    return next(iter(kingdoms.values()), None), own


def _header(text: str, known: Gazetteer, *, alone: bool) -> tuple[str, int | None] | None:
    """`alone`: a kingdom's bare name is enough, since nothing else says whose the post is."""
    turn = _TURN.search(text)
    rest = _TURN.sub("", text, count=1).strip(_MARKS + ":" * bool(turn))
    lead = _LEAD.fullmatch(rest)
    assert lead is not None
    name, number = lead["name"].strip(QUOTES + _MARKS), int(turn[1]) if turn else None
    if not name:
        return ("", number) if turn or (lead["kingdom"] and lead["colon"]) else None
    tokens = tokens_of(name)
    found = known.find(tokens, polish=True, parts=False) if tokens else None
    if found and found.length == len(tokens):
        is_header = turn or lead["orders"] or lead["kingdom"] or lead["tail"] or alone
        reported = text.endswith(":") and lead["orders"] and not alone and not turn
        return (found.senses[0].value, number) if is_header and not reported else None
    return (name, number) if lead["kingdom"] and lead["colon"] and len(tokens) <= 6 else None
