"""Reporting a file's mistakes, whether its reader or a command found them."""

from collections.abc import Sequence

from kronika.core.errors import FileProblem
from kronika.core.text import _

_MOST_MISTAKES_LISTED = 20


def bad_lines(name: str, mistakes: Sequence[tuple[int, str]]) -> FileProblem:
    """One error for all of a file's mistakes, each with its line."""
    lines = [
        _("{path}, line {line}: {text}", path=name, line=line, text=text)
        for line, text in mistakes[:_MOST_MISTAKES_LISTED]
    ]
    if len(mistakes) > len(lines):
        lines.append(_("… and {count} more.", count=len(mistakes) - len(lines)))
    return FileProblem("\n".join(lines), _("Nothing was imported. Correct the file and try again."))
