"""Two versions of the same play, told as what was struck out and what came instead."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from kronika.core.model import AnyEvent
from kronika_projections.document import Line, Span
from kronika_projections.narration import narrate


def retold(old: Sequence[AnyEvent], new: Sequence[AnyEvent], *, details: bool) -> list[Line]:
    """The sentences that differ between two versions of a command, marked - and +."""
    before, after = (
        ["".join(span.text for span in line.spans()) for line in narrate(events, details=details)]
        for events in (old, new)
    )
    lines = []
    for change, i, j, k, m in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        if change != "equal":
            lines += [Line([Span(f"- {text}", "bad")], indent=1) for text in before[i:j]]
            lines += [Line([Span(f"+ {text}", "good")], indent=1) for text in after[k:m]]
    return lines if lines or details else retold(old, new, details=True)
