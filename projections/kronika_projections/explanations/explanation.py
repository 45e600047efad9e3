"""What an explanation holds, the rules that it cites, and how it reads."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import msgspec

from kronika.core import (
    RULES,
    AnyEvent,
    HouseRule,
    Modifier,
    Origin,
    RoundPlay,
    RuleChanged,
    Setting,
    Value,
)
from kronika.core.i18n import N_, _, on_page
from kronika.core.ruleset import load_definitions
from kronika.journal.records import Entry, Position
from kronika.journal.timeline import Timeline
from kronika.rulesets.common.house_rules import preset_behind
from kronika_projections.document import Block, Facts, Heading, Line, Span, Table
from kronika_projections.narration.sentences import narrate, tell_modifier, tell_origin

_SOURCES = N_(
    "“Printed” is the published article that gives these rules,"
    " and “base game” the rulebook that it builds on."
)


class Citation(Value, frozen=True):
    rule: str
    title: str
    origin: Origin  # of the default
    house_rule: bool  # the campaign had changed it
    changed_in_turn: int | None = None
    preset: str | None = None  # whose value the change gave it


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
            yield Table([""] * len(rows[0]), rows)
    turn = None
    for cause in explanation.causes:
        if cause.operation is not None:
            typed = N_("Turn {turn}, operation {number}: {line}")
            title = _(
                N_("Turn {turn}, operation {number}") if on_page() else typed,
                turn=cause.turn,
                number=cause.operation,
                line=cause.line,
            )
            yield Heading(title, level + 1)
        elif cause.turn != turn:
            yield Heading(_("Turn {turn}", turn=cause.turn), level + 1)
        turn = cause.turn
        for line in _rounds_first(cause.events):
            # Here the details are the point.
            yield msgspec.structs.replace(line, tone="plain") if line.tone == "muted" else line
    if explanation.rules:
        yield Heading(_("The rules behind it"), level + 1)
        yield Table(
            [_("Rule"), _("Source"), *[_("Id")] * (not on_page())],
            [[citation.title, *_source(citation)] for citation in explanation.rules],
        )
        if on_page() and any(one.origin is Origin.PRINTED for one in explanation.rules):
            yield Line(_(_SOURCES), "muted")
    if explanation.hint:
        yield from (Line(), Line(explanation.hint, "muted"))


def _rounds_first(events: Sequence[AnyEvent]) -> Iterator[Line]:
    """A battle's round is recorded after its dice, but indented lines seem to follow their own."""
    start = 0
    for end, event in enumerate(events, 1):
        if isinstance(event, RoundPlay) and event.aggregate.kind == "battle":
            place = event.place_in_bout()
            first = next(n for n in range(start, end) if events[n].place_in_bout() == place)
            *dice, summary = narrate(events[first:end], details=True)
            yield from (*narrate(events[start:first], details=True), summary, *dice)
            start = end
    yield from narrate(events[start:], details=True)


def _source(citation: Citation) -> list[Span]:
    if citation.preset:
        source = Span(_("preset {preset}", preset=citation.preset.replace("-", " ").title()))
    elif citation.house_rule:
        source = Span(_("house rule since turn {turn}", turn=citation.changed_in_turn), "accent")
    else:
        source = Span(tell_origin(citation.origin))
    return [source] if on_page() else [source, Span(citation.rule, "muted")]


class RuleBook:
    """The rules in force at one position."""

    def __init__(self, timeline: Timeline, position: Position) -> None:
        load_definitions()
        self._timeline = timeline
        self._replay = timeline.replay(position)

    def cite(self, modifier: Modifier) -> Citation:
        rule = RULES.get(modifier.rule)
        title = tell_modifier(modifier)
        if rule is None:  # one that a later release has retired
            return Citation(modifier.rule, title, Origin.RULING, False)
        change = self._last_change(rule, modifier.detail) if isinstance(rule, HouseRule) else None
        if change is None:
            return Citation(rule.id, title, rule.origin, False)
        preset = preset_behind(change.body) if isinstance(change.body, RuleChanged) else None
        turn = self._timeline.turn_at(change.position)
        return Citation(rule.id, title, rule.origin, True, turn, preset)

    def behind(
        self, events: Iterable[AnyEvent], reads: Iterable[str], *, presets: bool = True
    ) -> Iterator[Citation]:
        """Every rule that these events cite, and every changed switch that their command read.

        A turn's end reads a whole preset, which explains no part of it: leave its `presets` out.
        """
        for modifier in dict.fromkeys(found for event in events for found in _cited(event)):
            yield self.cite(modifier)
        for kind, _slash, id in (key.partition("/") for key in reads):
            rule = RULES.get(id) if kind == Setting.kind else None
            if not isinstance(rule, HouseRule) or isinstance(rule.default, dict):
                continue
            citation = self.cite(rule.gives(0))
            if citation.house_rule and (presets or not self._is_preset(rule)):
                yield msgspec.structs.replace(citation, title=_(rule.title))

    def _is_preset(self, rule: HouseRule[Any]) -> bool:
        setting = self._replay.load(Setting.stream(rule.id))
        return isinstance(setting, Setting) and setting.value in rule.presets.values()

    def _last_change(self, rule: HouseRule[Any], row: str) -> Entry | None:
        setting = self._replay.load(Setting.stream(rule.id))
        if not isinstance(setting, Setting) or setting.value is None:
            return None
        history = self._replay.history(Setting.stream(rule.id))
        if isinstance(setting.value, dict) and row in setting.value:
            default = msgspec.json.decode(msgspec.json.encode(rule.default))
            if setting.value[row] == default.get(row):
                return None
            history = [entry for entry in history if _changes_row(entry.body, row)] or history
        return history[-1]


def _changes_row(event: object, row: str) -> bool:
    return isinstance(event, RuleChanged) and any(p.split(".")[0] == row for p in event.changes)


def _cited(value: object) -> Iterator[Modifier]:
    """The modifiers anywhere in an event, and the rules that it names as causes."""
    if isinstance(value, Modifier):
        yield Modifier(value.rule, 0, value.detail)
    elif isinstance(value, str) and "." in value and value in RULES:
        yield Modifier(value, 0)
    elif isinstance(value, msgspec.Struct | tuple):
        parts = value if isinstance(value, tuple) else msgspec.structs.astuple(value)
        for part in parts:
            yield from _cited(part)
