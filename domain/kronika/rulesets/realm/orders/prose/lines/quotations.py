"""Text that a post only repeats: an earlier mail, or a report that is sent back."""

import re
from collections.abc import Sequence

from kronika.core.names import fold
from kronika.rulesets.realm.orders.prose.lines.layout import Line

_REPLY = re.compile(
    r"(?:on|w dniu|dnia|pon|wt|sr|czw|pt|sob|niedz|[0-9]).{0,150}"
    r"\b(?:wrote|writes|pisze|napisal\S*)\s*:"
    r"|(?:original|forwarded) message\b.*|wiadomosc (?:oryginalna|przekazana).*"
    r"|(?:oryginalna|przekazana) wiadomosc.*|begin forwarded.*|tresc przekazanej wiadomosci.*"
)
_MAIL_HEAD = re.compile(r"(?:from|od): .*")
_MAIL_FIELD = re.compile(r"(?:sent|date|to|subject|wyslano|data|do|temat): .*")
_TITLE = re.compile(
    r".{1,60}: (?:report of turn|raport z tury) [0-9]+"
    r"|(?:turn|tura) [0-9]+: (?:public report|raport publiczny)"
)
_PART = re.compile(rf"(?:{_TITLE.pattern}) \([0-9]+/[0-9]+\)")
_FORM = re.compile(r"(?:orders for turn|rozkazy na ture) [0-9]+")
_ANSWER = re.compile(r"(?:my|our|new|moje|nasze|nowe) (?:orders|rozkazy)(?: (?:for|na) .*)?:?$")
_END = re.compile(
    r"(?:end of the report|koniec raportu"
    r"|(?:please send your orders for turn|czekam na rozkazy na ture) [0-9]+)\.?"
)


def hide_quotations(lines: Sequence[Line]) -> None:
    keys = [fold(line.text.replace("\\", "")).strip("- ") for line in lines]
    _hide_reports(lines, keys)
    ticks = any("ticked" in line.style for line in lines)
    pasted = bool(lines) and "chat" not in lines[0].style  # somebody's, not the post itself
    for line in lines:
        line.hidden = (
            line.hidden
            or "plan" * (ticks and "unticked" in line.style)
            or "quote" * (pasted and "chat" in line.style)
        )
        line.style -= {"chat", "ticked", "unticked"}
    for index, key in enumerate(keys):
        following = lines[index + 1 : index + 2]
        is_head = _MAIL_HEAD.fullmatch(key) and any(
            map(_MAIL_FIELD.fullmatch, keys[index + 1 : index + 2])
        )
        if lines[index].hidden or not (_REPLY.fullmatch(key) or (is_head and index)):
            continue
        # Where the quotation is marked, the answer may go on below it.
        marked = any(line.hidden == "quote" for line in following)
        for line in lines[index : index + 1 if marked else None]:
            line.hidden = line.hidden or "quote"


def _hide_reports(lines: Sequence[Line], keys: Sequence[str]) -> None:
    """All of one but its form, in which the player writes."""
    within, start, box = False, 0, ""
    for index, (line, key) in enumerate(zip(lines, keys, strict=True)):
        if line.hidden == "quote":
            continue
        if _PART.fullmatch(key):  # the last line of one of Discord's messages
            start = next((n for n in range(start, index) if _TITLE.fullmatch(keys[n])), start)
            form = next((n for n in range(start, index) if _FORM.fullmatch(keys[n])), index)
            goes_on = any(
                one.hidden == "comment" and "#" in one.style for one in lines[start:form][:1]
            )
            for earlier in [*(() if goes_on else lines[start:form]), line]:
                earlier.hidden = "report"
            start = index + 1
        elif _TITLE.fullmatch(key) or _END.fullmatch(key):
            line.hidden, within, box = "report", not _END.fullmatch(key), line.box
        elif within and (_ANSWER.match(key) or (box and line.box != box)):
            within = False  # only a part of it was pasted
        elif within:
            line.hidden, within = "report", not _FORM.fullmatch(key)
