"""From a forum message to its header, its order lines and its messages to the game master."""

import re
from collections.abc import Iterator
from html import unescape
from itertools import takewhile

from kronika.core import BadInput, Refusal
from kronika.core.names import fold
from kronika.rulesets.realm.orders.readings import OrderLine, PostReading, ReadLine

MAX_CHARACTERS = 200_000
MAX_LINES = 2_000
MAX_LINE_LENGTH = 1_000
QUOTES = '"„“”«»'

_TAGS = (
    "b|i|u|code|quote|spoiler|hide|list|ul|ol|li|color|colour|size|font|center|centre|left|right"
    "|justify|align|indent|pre|tt|h[1-6r]|url|highlight|noparse"
)
_MARKUP = re.compile(rf"\[/?(?:{_TAGS})(?:[=: ][^\]]{{0,200}})?\]|\[/\*\]|\*\*|__|`+", re.I)
_STRUCK = re.compile(
    r"\[(s|strike|del)\][^\[]*+(?:\[(?!/?\1\])[^\[]*+){0,200}+\[/\1\]|~~[^~\n]+~~", re.I | re.S
)
_NEW_ITEM = re.compile(r"\[\*\]|\[br\]|\[/li\]", re.I)
_BULLETS = re.compile(r"^(?:[\s\-*•·▪◦‣–—>+=_]|#[0-9]+[.)]?\s)+")
_COMMENT = re.compile(r"(?:^|\s)(?://|#(?![0-9])).*")
_ENTITY = re.compile(r"&(?:quot|amp|nbsp|gt|lt|#[0-9]{1,5});")
_MESSAGE = re.compile(
    r"(?:[0-9]{1,3}[.)]\s*)?"
    r"(?:(?:message|note|wiadomo[sś][cć]|uwagi|notatka)(?:\s+(?:to|for|do|dla)\s[^:]{1,20})?"
    r"|(?:(?:to|for|do|dla)\s+)?(?:the\s+)?(?:gm|mg)|p\.?s\.?)\s*:\s*(.*)",
    re.I,
)
_TURN = re.compile(r"(?:(?:for|na)\s+)?(?:turn|tur[aeęy])\s*:?\s*#?([0-9]{1,9})\.?$", re.I)
_KINGDOM = re.compile(
    r"(?:(?:orders|rozkazy(?! sta[lł]e))(?:\s+(?:of|for|from|dla|od))?(?:\s+kr[oó]lestwa)?"
    r"|kingdom|kr[oó]lestwo|pa[nń]stwo)(?:\s*:\s*|\s+|$)([^:]*)",
    re.I,
)


def split_post(text: str) -> PostReading:
    kingdoms: dict[str, str] = {}
    turns: set[int] = set()
    orders, messages = [], []
    lines = _plain_lines(text)
    for plain in lines:
        bare = _BULLETS.sub("", plain.text)
        if message := _MESSAGE.fullmatch(bare):
            # With nothing after its colon, a message runs on to the next empty line.
            block = (line.text for line in takewhile(lambda line: line.text, lines))
            if words := message[1] or "\n".join(block):
                messages.append(OrderLine(plain.line, words))
        elif bare := _COMMENT.sub("", bare).strip():
            if header := _header(bare):
                kingdoms |= {fold(header[0]): header[0]} if header[0] else {}
                turns |= {header[1]} if header[1] is not None else set()
            else:
                orders.append(ReadLine(plain.line, bare))
    if len(kingdoms) > 1 or len(turns) > 1:
        raise Refusal.of(
            "two-headers", headers=", ".join([*kingdoms.values(), *map(str, sorted(turns))])
        )
    kingdom = next(iter(kingdoms.values()), None)
    return PostReading(
        tuple(orders), tuple(messages), kingdom, min(turns, default=None), unread=True
    )


def _header(text: str) -> tuple[str, int | None] | None:
    """The kingdom and the turn that a line names, if it is a header."""
    if len(text) > MAX_LINE_LENGTH:
        return None
    turn = _TURN.search(text)
    rest = (text[: turn.start()] if turn else text).strip(" ,;.|/-–—")
    kingdom = _KINGDOM.fullmatch(rest)
    if kingdom or (turn and not rest):
        return kingdom[1].strip(QUOTES + " ") if kingdom else "", int(turn[1]) if turn else None
    return None


def check_size(text: str) -> None:
    lines = text.removesuffix("\n").count("\n") + 1 + len(_NEW_ITEM.findall(text))
    if len(text) > MAX_CHARACTERS or lines > MAX_LINES:
        raise BadInput.of("long-orders", lines=MAX_LINES, characters=MAX_CHARACTERS)


def _plain_lines(text: str) -> Iterator[OrderLine]:
    check_size(text)
    # What a player struck out is no order, but its lines keep their numbers.
    kept = _STRUCK.sub(lambda struck: "\n" * struck[0].count("\n"), re.sub(r"\r\n?", "\n", text))
    for number, line in enumerate(kept.removeprefix("\ufeff").split("\n"), 1):
        items = _NEW_ITEM.split(_ENTITY.sub(lambda entity: unescape(entity[0]), line))
        plain = [" ".join(_MARKUP.sub("", item).split()) for item in items]
        for item in list(filter(None, plain)) or [""]:
            yield OrderLine(number, item)
