"""A post's lines without their markup, and with what the markup said of them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import unescape
from itertools import pairwise

from kronika.rulesets.realm.orders.post import check_size

_TAGS = (
    "b|i|u|s|strike|del|code|quote|cytat|blockquote|spoiler|hide|list|ul|ol|li|color|colour|size|font"
    "|center|centre|left|right|justify|align|indent|pre|tt|h[1-6r]|url|highlight|noparse|table|tr|td"
    "|th|br|p|em|strong|sub|sup|ooc|ic"
)
_MARKUP = re.compile(
    rf"\[(?P<shut>/?)(?P<tag>{_TAGS}|\*)(?P<more>[=: ][^\]\n]{{0,200}})?\]"
    rf"|<(?P<html_shut>/?)(?P<html>{_TAGS})(?: [^>\n]{{0,200}})?/?>|(?P<pair>\*\*|__|~~)|`+|\n",
    re.I,
)
_ALIKE = {"strike": "s", "del": "s", "~~": "s", "cytat": "quote", "blockquote": "quote", "em": "i"}
_ALIKE |= {"**": "b", "strong": "b", "__": "u"}
_STYLES = frozenset({"b", "u", "size", "center", "h1", "h2", "h3", "h4", "h5", "h6", "i"})
_NEW_ITEM = ("*", "li", "br", "tr")
_ENTITY = re.compile(r"&(?:quot|amp|nbsp|gt|lt|#[0-9]{1,5});")
_BULLET = re.compile(
    r"(?:[\s\-*•·▪◦‣–—+=_|]|>(?=.*)|\[[ xX]?\]|#[0-9]+[.)]?\s|[^\w\s#\"„“«'(\[:/.?!@&%])*"
)
_NUMBERING = re.compile(r"\(?(?:([0-9]{1,3})|[a-z]|[IVX]{1,4})([.)])\s")
_COMMENT = re.compile(r"(?:^|\s)(?://|#(?![0-9])).*")
_EMPHASIS = re.compile(r"([*_])(?=\S)([^*_]+)(?<=\S)\1[.!]?")
_CHAT = re.compile(r"\[[0-9:./, -]{4,22}\]\s*(?:<?\w{2,20}[>:]\s)?")


@dataclass(slots=True)
class Line:
    number: int
    text: str = ""
    hidden: str = ""  # why none of it is read: a key of ASIDES
    marker: str = ""  # its bullet, or the shape of its number
    indent: int = 0
    style: frozenset[str] = frozenset()  # what holds for all of it
    box: str = ""  # "code" or "spoiler", if it stands in one
    after_blank: bool = False
    before_blank: bool = True

    @property
    def is_title(self) -> bool:
        return bool(self.style - {"i"}) and not self.text.endswith((".", "!", "?"))


def lines_of(text: str) -> list[Line]:
    """Those that hold anything. A line that is partly quoted or struck out gives two."""
    check_size(text)
    plain = re.sub(r"\r\n?", "\n", text).removeprefix("\ufeff").replace("\u200b", "")
    lines, blank = [], True
    for number, marked, runs in _runs(_ENTITY.sub(lambda entity: unescape(entity[0]), plain)):
        found = [line for line in _lines(number, runs) if line.text]
        for line in found:
            line.marker = line.marker or marked
            line.after_blank, blank = blank, False
        blank = blank or (not found and not marked and "<tag>" not in (run[0] for run in runs))
        lines += found
    for line, following in pairwise(lines):
        line.before_blank = following.after_blank
    return lines


Runs = list[tuple[str, frozenset[str]]]


def _runs(text: str) -> Iterator[tuple[int, str, Runs]]:
    """Each line or item of a list: its number, its marker, and its texts with the tags in force."""
    number, marker, at = 1, "", 0
    runs: Runs = []
    tags: list[str] = []
    marks = list(_MARKUP.finditer(text))
    openings = _openings(marks)
    for found in marks:
        runs.append((text[at : found.start()], frozenset(tags)))
        at = found.end()
        tag, shut = _tag(found)
        if found[0] == "\n" or (tag in _NEW_ITEM and not shut):
            # The start of a line that an item's tag opens is no blank line.
            yield number, marker, runs + [("<tag>", frozenset({"markup"}))] * (tag in ("*", "li"))
            number, marker, runs = number + (not tag), "*" if tag and tag != "br" else "", []
            runs += [("<tag>", frozenset({"markup"}))] if tag else []
            continue
        runs.append(("<tag>", frozenset({"markup"})))
        if tag == "spoiler" and found["more"] and not shut:
            title = found["more"][1:].strip('" ')
            yield number, marker, [*runs, (f"{title}:", frozenset({"spoiler", "b"}))]
            runs = [("<tag>", frozenset({"markup"}))]
        if tag in ("td", "th") and shut:
            runs.append((" | ", frozenset(tags)))
        if tag in tags and (shut or found["pair"]):
            del tags[len(tags) - 1 - tags[::-1].index(tag)]
        elif found.start() in openings:
            tags.append(tag)
    yield number, marker, [*runs, (text[at:], frozenset(tags))]


def _tag(found: re.Match[str]) -> tuple[str, bool]:
    """Its name, and whether it closes."""
    name = found["tag"] or found["html"] or found["pair"] or ""
    return name.lower(), bool(found["shut"] or found["html_shut"])


def _openings(marks: Sequence[re.Match[str]]) -> set[int]:
    """Where tags take effect. A quote that is left open runs to the end; any other tag is void."""
    waiting: dict[str, list[int]] = {}
    closed = set()
    for found in marks:
        tag, shut = _tag(found)
        if found[0] == "\n":
            waiting = {tag: starts for tag, starts in waiting.items() if tag.isalnum()}
        elif waiting.get(tag) and (shut or found["pair"]):
            closed.add(waiting[tag].pop())
        elif tag and not shut and tag not in _NEW_ITEM:
            waiting.setdefault(tag, []).append(found.start())
    quotes = (starts for tag, starts in waiting.items() if _ALIKE.get(tag, tag) == "quote")
    return closed.union(*quotes)


def _lines(number: int, runs: Runs) -> Iterator[Line]:
    tagged = [
        (text, {_ALIKE.get(tag, tag) for tag in tags})
        for text, tags in runs
        if "markup" not in tags
    ]
    for tag, why in (("quote", "quote"), ("s", "struck")):
        hidden = "".join(text for text, tags in tagged if tag in tags)
        tagged = [(text, tags) for text, tags in tagged if tag not in tags]
        yield Line(number, " ".join(hidden.split()), why)
    raw = "".join(text for text, _tags in tagged)
    solid = [tags for text, tags in tagged if re.search(r"\w", text)]
    style = set.intersection(*solid) & _STYLES if solid else set()
    box = next((tag for tag in ("spoiler", "code") if solid and tag in solid[0]), "")
    yield from _plain(
        Line(number, box=box, indent=len(raw.expandtabs()) - len(raw.expandtabs().lstrip())),
        raw,
        style,
    )


def _plain(line: Line, raw: str, style: set[str]) -> Iterator[Line]:
    text = " ".join(re.sub(r"(?<=\S)\t+", " | ", raw.strip()).split())
    if chat := _CHAT.match(text):
        text, style = text[chat.end() :], style | {"chat"}
    if re.match(r"\( ?\) ", text):
        line.hidden = "question"  # a poll
    if box := re.match(r"[-*\s]*(?:\[([ xX])\]|([☐☑☒✅⬜❌]))", text):
        style = style | {"unticked" if box[0][-2:] == " ]" or box[0][-1] in "☐⬜❌" else "ticked"}
    if emphasis := _EMPHASIS.fullmatch(text):
        text, style = emphasis[2], style | {"i"}
    if text.startswith(">"):
        yield Line(line.number, text.lstrip("> "), "quote")
        return
    if heading := re.match(r"(#{1,6}) (?=\S)", text):
        style = style | {heading[1]}
    if re.fullmatch(r"(={2,}|-{2,}|~{1,}) ?\w.*\w ?\1", text):
        style = style | {"rule"}
    bullet = _BULLET.match(text)
    assert bullet is not None
    line.marker, text = "" if "rule" in style else bullet[0].strip()[:1], text[bullet.end() :]
    if numbering := _NUMBERING.match(text):
        line.marker = ("1" if numbering[1] else "a") + numbering[2]
    line.text = _COMMENT.sub("", text).strip(" =|~" if "rule" in style or "|" in text else " ")
    line.style = frozenset(style | ({"caps"} if line.text.isupper() else set()))
    if not line.text and (comment := text.lstrip("#/ ")):
        line.text, line.hidden = comment, "comment"
    line.text = line.text.rstrip(" -") if "rule" in style else line.text
    if text != line.text and not line.hidden and re.match(r"[^:]{1,40}:", text):
        line.text = text if _is_verbatim(text) else line.text
    yield line


def _is_verbatim(text: str) -> bool:
    """A message or a letter keeps its "#"."""
    return bool(re.match(r"(?i)(?:.{0,8}\b)?(?:gm|mg|message|wiadomo|letter|list |note|ps)", text))
