"""How bad a blade wound is: replaced, raised, capped, and last turned to a scratch."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from kronika.characters.character import Severity
from kronika.core.model import Value
from kronika.core.rules import Modifier, Rule, Trace
from kronika.monastyr import switches
from kronika.monastyr.effects import Disarm, Effect, Hit, Raise, Replace, Soften
from kronika.monastyr.pools import Count
from kronika.monastyr.records import Exchange, Fencer, Record, Trait

E = TypeVar("E", bound=Effect)


class Blow(Value, frozen=True):
    """A wound before its Endurance test, or a disarming."""

    to: str
    by: str
    severity: Severity | None  # None disarms
    cause: str  # a rule's id
    trace: Trace = ()  # of the severity, in levels, where more than the cause bears on it
    hit: bool = False  # the lead's
    scars: bool = False


def lead_blow(
    x: Exchange,
    hits: Sequence[tuple[Record, Hit]],
    graze: Record | None,
    guard: Fencer,
    target: Fencer,
    counts: Mapping[str, Count],
) -> tuple[Blow | None, str]:
    """The lead's blow, and the once-a-fight trait that it took to land it."""
    me = x.me
    # What can be used once is used last.
    causes = [(record.rule.id, hit, _once(record)) for record, hit in hits]
    if _tie_hits(x):
        causes.append((me.tie_hits, Hit(), ""))
    if not causes:
        return Blow(guard.name, me.name, Severity.SCRATCH, graze.rule.id) if graze else None, ""
    cause, hit, spends = min(causes, key=lambda found: bool(found[2]))
    victim = target if hit.final else guard
    blow = Blow(victim.name, me.name, hit.severity, cause, hit=True, scars=hit.scars)
    for rule, _effect in _effects(x, Disarm):
        return replace(blow, severity=None, cause=rule.id, scars=False), spends
    if hit.final:
        return blow, spends
    for rule, replacement in _effects(x, Replace):
        blow = _changed(blow, rule, replacement.severity)
    raises = [(rule, effect.levels) for rule, effect in _effects(x, Raise)]
    if counts[victim.name].raw == 0 and me.rules.rule(switches.WORSE_ON_ZERO):
        raises.append((switches.WORSE_ON_ZERO, 1))
    for rule, levels in raises:
        blow = _changed(blow, rule, (blow.severity or hit.severity).worse(levels))
    return _softened(blow, x), spends


def counter_wound(victim: str, x: Exchange, cause: Record, severity: Severity) -> Blow:
    return _softened(Blow(victim, x.me.name, severity, cause.rule.id), x)


def _tie_hits(x: Exchange) -> bool:
    me = x.me
    if not (me.tie_hits and me.action.plain_blow and x.count == x.defence):
        return False
    return x.count >= me.rules.rule(switches.CAUTIOUS_MINIMUM)


def _once(record: Record) -> str:
    return record.id if isinstance(record, Trait) and record.once else ""


def _effects(x: Exchange, kind: type[E]) -> list[tuple[Rule, E]]:
    return [
        (trait.rule, effect)
        for trait in x.me.working()
        for effect in (trait.wound(x) if trait.wound else ())
        if isinstance(effect, kind)
    ]


def _softened(blow: Blow, x: Exchange) -> Blow:
    for rule, _effect in _effects(x, Soften):
        blow = _changed(blow, rule, Severity.SCRATCH)
    return blow


def _changed(blow: Blow, rule: Rule, severity: Severity) -> Blow:
    if blow.severity is None or blow.severity is severity:
        return blow
    trace = blow.trace or (Modifier(blow.cause, blow.severity.level + 1),)
    step = rule.gives(severity.level - blow.severity.level)
    return replace(blow, severity=severity, trace=(*trace, step))
