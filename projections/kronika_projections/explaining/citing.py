"""The rules behind a number or an event, each with its source as it stood at the time."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from kronika.catalogue import load_definitions
from kronika.core.model import AnyEvent, Value
from kronika.core.rules import RULES, HouseRule, Modifier, Origin, RuleChanged, Setting
from kronika.core.text import _
from kronika.journal.records import Position
from kronika.journal.timeline import Timeline
from kronika_projections.narration import tell_modifier


class Citation(Value, frozen=True):
    rule: str
    title: str
    origin: Origin  # of the default
    house_rule: bool  # the campaign had changed it
    changed_in_turn: int | None = None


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
        turn = self._changed_in(rule, modifier.detail) if isinstance(rule, HouseRule) else None
        return Citation(rule.id, title, rule.origin, turn is not None, turn)

    def behind(self, events: Iterable[AnyEvent], reads: Iterable[str]) -> Iterator[Citation]:
        """Every rule that these events cite, and every changed switch that their command read."""
        for modifier in dict.fromkeys(found for event in events for found in _cited(event)):
            yield self.cite(modifier)
        for kind, _slash, id in (key.partition("/") for key in reads):
            rule = RULES.get(id) if kind == Setting.kind else None
            is_switch = isinstance(rule, HouseRule) and not isinstance(rule.default, dict)
            if rule and is_switch and (citation := self.cite(rule.gives(0))).house_rule:
                yield msgspec.structs.replace(citation, title=_(rule.title))

    def _changed_in(self, rule: HouseRule[Any], row: str) -> int | None:
        setting = self._replay.load(Setting.stream(rule.id))
        if not isinstance(setting, Setting) or setting.value is None:
            return None
        history = self._replay.history(Setting.stream(rule.id))
        if isinstance(setting.value, dict) and row in setting.value:
            default = msgspec.json.decode(msgspec.json.encode(rule.default))
            if setting.value[row] == default.get(row):
                return None
            history = [entry for entry in history if _changes_row(entry.body, row)] or history
        return self._timeline.turn_at(history[-1].position)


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
