"""What people call the thing that a stream holds."""

import re

from kronika.core import Event
from kronika.core.i18n import _, pgettext
from kronika.core.names import fold
from kronika.journal.log import Log

_LONGEST_LINE = 72


def kind_names() -> dict[str, str]:
    return {
        "army": pgettext("kind", "army"),
        "battle": pgettext("kind", "battle"),
        "character": pgettext("kind", "character"),
        "clash": pgettext("kind", "clash"),
        "dispute": pgettext("kind", "dispute"),
        "encounter": pgettext("kind", "encounter of"),
        "exploration": pgettext("kind", "exploration by"),
        "fight": pgettext("kind", "fight"),
        "hex": pgettext("kind", "hex"),
        "kingdom": pgettext("kind", "kingdom"),
        "knowledge": pgettext("kind", "knowledge of"),
        "nonce": pgettext("kind", "nonce of turn"),
        "orders": pgettext("kind", "orders of"),
        "relation": pgettext("kind", "relations"),
        "rule": pgettext("kind", "house rule"),
        "standing-orders": pgettext("kind", "standing orders of"),
        "turn": pgettext("kind", "calendar"),
        "unit": pgettext("kind", "unit type"),
    }


def first_name(log: Log, kind: str, name: str) -> str | None:
    """A thing's name as it was first entered, even if all its events are undone."""
    entry = log.first_entry(f"{kind}/{fold(name)}")
    return entry.body.subject() if entry and isinstance(entry.body, Event) else None


def thing_name(log: Log, kind: str, name: str) -> str:
    """Such as "kingdom Aldor", or "orders of Aldor, turn 3"."""
    word = kind_names().get(kind, kind)
    if kind == "turn":
        return word
    if kind not in ("orders", "relation", "exploration"):
        return f"{word} {name}"
    # These are named by a kingdom, and then a turn, another kingdom or a hex.
    kingdom, rest = re.split("[+:]", name, maxsplit=1)
    if kind == "orders":
        rest = _("turn {turn}", turn=rest)
    elif kind == "relation":
        rest = first_name(log, "kingdom", rest) or rest
    return f"{word} {first_name(log, 'kingdom', kingdom) or kingdom}, {rest}"


def stream_name(log: Log, stream: str) -> str:
    kind, _slash, key = stream.partition("/")
    return thing_name(log, kind, first_name(log, kind, key) or key)


def brief(line: str) -> str:
    """A command, short enough for a list."""
    return line if len(line) <= _LONGEST_LINE else f"{line[: _LONGEST_LINE - 1]}…"
