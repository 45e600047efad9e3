"""What an explanation holds, and how it reads."""

from collections.abc import Iterator, Sequence

import msgspec

from kronika.core.model import AnyEvent
from kronika.core.text import _
from kronika_projections.document import Block, Facts, Heading, Line, Span, Table
from kronika_projections.explaining.citing import Citation
from kronika_projections.narration import narrate, tell_origin


class Term(msgspec.Struct, frozen=True):
    value: int
    citation: Citation


class Sum(msgspec.Struct, frozen=True):
    title: str
    total: int | str
    terms: Sequence[Term]


class Cause(msgspec.Struct, frozen=True):
    """The events of one command that bear on the question. A player gets no number or line."""

    operation: int | None
    line: str | None
    turn: int
    events: Sequence[AnyEvent]


class Explanation(msgspec.Struct, frozen=True):
    title: str
    sums: Sequence[Sum]
    causes: Sequence[Cause]
    rules: Sequence[Citation]  # behind the causes
    hint: str = ""


def explanation_blocks(explanation: Explanation, level: int = 1) -> Iterator[Block]:
    yield Heading(explanation.title, level)
    if plain := [(one.title, one.total) for one in explanation.sums if not one.terms]:
        yield Facts(plain)
    for one in explanation.sums:
        if one.terms:
            yield Heading(f"{one.title}: {one.total}", level + 1)
            rows = [[f"{t.value:+}", t.citation.title, *_source(t.citation)] for t in one.terms]
            yield Table(["", "", "", ""], rows)
    turn = None
    for cause in explanation.causes:
        if cause.operation is not None:
            title = _(
                "Turn {turn}, operation {number}: {line}",
                turn=cause.turn,
                number=cause.operation,
                line=cause.line,
            )
            yield Heading(title, level + 1)
        elif cause.turn != turn:
            yield Heading(_("Turn {turn}", turn=cause.turn), level + 1)
        turn = cause.turn
        for line in narrate(cause.events, details=True):
            # Here the details are the point.
            yield msgspec.structs.replace(line, tone="plain") if line.tone == "muted" else line
    if explanation.rules:
        yield Heading(_("The rules behind it"), level + 1)
        yield Table(
            [_("Rule"), _("Source"), _("Id")],
            [[citation.title, *_source(citation)] for citation in explanation.rules],
        )
    if explanation.hint:
        yield from (Line(), Line(explanation.hint, "muted"))


def _source(citation: Citation) -> tuple[Span, Span]:
    if citation.house_rule:
        source = Span(_("house rule since turn {turn}", turn=citation.changed_in_turn), "accent")
    else:
        source = Span(tell_origin(citation.origin))
    return source, Span(citation.rule, "muted")
