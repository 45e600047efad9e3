"""What a round's counts decide: who hits whom and how badly, and who has the initiative."""

from collections.abc import Iterator, Mapping, Sequence
from typing import assert_never

from msgspec import Struct
from msgspec.structs import replace

from kronika.core import Modifier, Rule, Trace, Value, total
from kronika.rulesets.characters.state import Severity
from kronika.rulesets.monastyr import rules
from kronika.rulesets.monastyr.engine.pools import Count, difficulty_of, other_difficulty
from kronika.rulesets.monastyr.state import Blow
from kronika.rulesets.monastyr.traits.records import (
    Action,
    CounterWound,
    Exchange,
    Fencer,
    Hit,
    OtherAction,
    RuleRecord,
    Trait,
    WoundEffect,
)

Counts = Mapping[str, Count]


class Attempt(Value, frozen=True):
    """An action that has a difficulty."""

    name: str
    action: str
    count: int
    difficulty: Trace
    succeeded: bool


class Thrust(Struct, frozen=True):
    """What one attacker achieves, if he is the lead."""

    exchange: Exchange
    guard: Fencer  # the defender whose count is D
    attempt: Attempt | None
    blow: Blow | None
    struck: str  # whom he hit, if anyone
    ruling: str  # the rule that settled the initiative whatever the counts, if one did
    spends: str


class RoundOutcome(Struct):
    """All that a round decides before any follow-up roll."""

    attempts: list[Attempt] = []
    doing: dict[str, OtherAction] = {}  # the other actions that succeeded
    thrust: Thrust | None = None
    passes: bool = False
    ruling: str = ""
    taker: str = ""
    ripostes: list[Blow] = []
    bonus: list[tuple[str, Modifier]] = []
    tie_hits: str = ""  # the rule that makes the lead's next tie a hit
    breaks: tuple[str, str] | None = None  # who breaks the lead's rapier, and by which rule
    invites: tuple[str, str] | None = None  # who invites the lead to surrender, likewise

    @property
    def blows(self) -> list[Blow]:
        lead = [self.thrust.blow] if self.thrust and self.thrust.blow else []
        return lead + self.ripostes


def resolve(fencers: Sequence[Fencer], counts: Counts) -> RoundOutcome:
    """`fencers` are in the order named."""
    outcome = RoundOutcome()
    for me in fencers:
        if action := me.other:
            difficulty = difficulty_of(me, action, other_difficulty(me, action) or 0)
            count = counts[me.name].effective
            if succeeded := count >= total(difficulty):
                outcome.doing[me.name] = action
            outcome.attempts.append(Attempt(me.name, action.id, count, difficulty, succeeded))
    if any(me.role == "attacker" for me in fencers):
        CountComparison(fencers, counts, outcome.doing).settle(outcome)
    return outcome


class CountComparison:
    """The attackers against the defenders."""

    def __init__(
        self, fencers: Sequence[Fencer], counts: Counts, doing: Mapping[str, OtherAction]
    ) -> None:
        self.counts = counts
        self.doing = doing
        self.attackers = [me for me in fencers if me.role == "attacker"]
        self.defenders = [me for me in fencers if me.role == "defender"]
        self.rules = self.attackers[0].rules
        self.best_attack = max(map(self.count, self.attackers))
        self.contenders = [
            me for me in self.defenders if me.action.takes_initiative and me.name not in doing
        ]
        self.outcounted = any(self.count(me) > self.best_attack for me in self.contenders)
        forfeits = (
            action.rule.id
            for me in self.attackers
            if (action := doing.get(me.name)) and action.forfeits(me, self.count(me))
        )
        self.forfeit = next(forfeits, "")

    def count(self, me: Fencer) -> int:
        return self.counts[me.name].effective

    def settle(self, outcome: RoundOutcome) -> None:
        fencing = [me for me in self.attackers if me.name not in self.doing]
        thrust = max(map(self.thrust, self._best(fencing)), key=_worth, default=None)
        outcome.thrust = thrust
        outcome.passes = thrust.exchange.passes if thrust else bool(self.forfeit or self.outcounted)
        outcome.ruling = thrust.ruling if thrust else self.forfeit
        taker = self._best(self.contenders or self.defenders)[0] if outcome.passes else None
        outcome.taker = taker.name if taker else ""
        if thrust and thrust.attempt:
            outcome.attempts.append(thrust.attempt)
        exposed = [me for me in self._best(self.attackers) if me.action.exposed]
        counters = []
        for x in self._parties(thrust, taker):
            due = self._aftermath(x, thrust, outcome)
            if exposed and x.me is taker:
                due.insert(0, (exposed[0].action, Severity.LIGHT))
            if x.me.armed and x.me.name not in self.doing:
                counters += [(x, record, severity) for record, severity in due]
        if len(counters) > 1 and self.rules.rule(rules.ONE_COUNTER_WOUND):
            counters = [max(counters, key=lambda counter: counter[2].level)]
        if victim := exposed[0] if exposed else thrust and thrust.exchange.me:
            outcome.ripostes[:0] = [
                _softened(Blow(victim.name, x.me.name, severity, record.rule.id), x)
                for x, record, severity in counters
            ]

    def thrust(self, lead: Fencer) -> Thrust:
        named = next((me for me in self.defenders if me.name == lead.target), None)
        best = self._best(self.defenders)
        singled_out = any(trait.opponent for trait in lead.traits)
        guard = named if named and (singled_out or any(me is named for me in best)) else best[0]
        count, defence, target = self.count(lead), self.count(guard), named or guard
        x = Exchange(
            me=lead, count=count, defence=defence, target_wounded=target.wounded, leads=True
        )
        attempt = _try_fencing(x, lead.action)
        x = replace(x, succeeded=attempt is None or attempt.succeeded)
        hits: list[tuple[RuleRecord, Hit]] = []
        graze, passes, ruling = None, self.outcounted, ""
        for record in lead.records():
            for effect in record.outcome(x):
                match effect:
                    case Hit():
                        hits.append((record, effect))
                    case "graze":
                        graze = Blow(guard.name, lead.name, Severity.SCRATCH, record.rule.id)
                    case "keep" | "forfeit":
                        passes, ruling = effect == "forfeit", record.rule.id
                    case _:
                        assert_never(effect)
        blow, spends = None, ""
        if lead.armed:
            blow, spends = _lead_blow(x, hits, guard.name, target.name, self.counts)
            blow = blow or graze
        struck = blow.to if blow and blow.hit else ""
        x = replace(x, hit=bool(struck), passes=passes or bool(self.forfeit))
        return Thrust(x, guard, attempt, blow, struck, self.forfeit or ruling, spends)

    def _best(self, fencers: Sequence[Fencer]) -> list[Fencer]:
        top = max(map(self.count, fencers), default=0)
        return [me for me in fencers if self.count(me) == top]

    def _parties(self, thrust: Thrust | None, taker: Fencer | None) -> Iterator[Exchange]:
        """Those whose aftermath hooks run, each with his own view."""
        if thrust:
            yield thrust.exchange
        anyone = len(self.defenders) > 1 and not self.rules.rule(rules.BEST_DEFENDER_ONLY)
        for me in self.defenders:
            guards = thrust is not None and (anyone or me is thrust.guard)
            outcounts = anyone and me in self.contenders and self.count(me) > self.best_attack
            takes = me is taker or (taker is not None and outcounts)
            if guards or takes:
                yield Exchange(
                    me=me,
                    count=self.count(me),
                    defence=thrust.exchange.defence if thrust else 0,
                    hit=thrust is not None and thrust.struck == me.name,
                    passes=taker is not None,
                    guards=guards,
                    takes=takes,
                )

    def _aftermath(
        self, x: Exchange, thrust: Thrust | None, outcome: RoundOutcome
    ) -> list[tuple[RuleRecord, Severity]]:
        """Apply his effects, and return the counter-wounds that he has earned."""
        due = []
        lead = thrust.exchange.me if thrust else None
        for record, effect in ((r, effect) for r in x.me.records() for effect in r.aftermath(x)):
            cause = record.rule.id
            match effect:
                case "next-die" | "opponents-next-die":
                    gainers = [x.me] if effect == "next-die" else self.defenders
                    outcome.bonus += [(me.name, record.rule.gives(1)) for me in gainers]
                case "next-tie-hits":
                    outcome.tie_hits = cause
                case CounterWound(severity, needs_blade=True):
                    due.append((record, severity))
                case CounterWound(severity):
                    if lead:
                        outcome.ripostes.append(Blow(lead.name, x.me.name, severity, cause))
                case "break-rapier":
                    if lead and lead.holds_rapier:
                        outcome.breaks = outcome.breaks or (x.me.name, cause)
                case "invite-surrender":
                    outcome.invites = outcome.invites or (x.me.name, cause)
                case _:
                    assert_never(effect)
        return due


def _try_fencing(x: Exchange, action: Action) -> Attempt | None:
    if action.difficulty is None:
        return None
    difficulty = difficulty_of(x.me, action, action.difficulty(x))
    ahead = action.margin is None or x.count - x.defence >= action.margin
    succeeded = ahead and x.count >= total(difficulty)
    return Attempt(x.me.name, action.id, x.count, difficulty, succeeded)


def _worth(thrust: Thrust) -> tuple[int, bool]:
    """To the attackers: the worst wound, then keeping the initiative."""
    severity = thrust.blow.severity if thrust.blow else None
    return -1 if severity is None else severity.level, not thrust.exchange.passes


def _lead_blow(
    x: Exchange, hits: Sequence[tuple[RuleRecord, Hit]], guard: str, target: str, counts: Counts
) -> tuple[Blow | None, str]:
    """The lead's hit, and the once-a-fight trait that it took to land it."""
    me = x.me
    causes = [(r.rule.id, hit, r.id if isinstance(r, Trait) and r.once else "") for r, hit in hits]
    tied = me.tie_hits and me.action.plain_blow and x.count == x.defence
    if tied and x.count >= me.rules.rule(rules.CAUTIOUS_MINIMUM):
        causes.append((me.tie_hits, Hit(), ""))
    if not causes:
        return None, ""
    # What can be used once is used last.
    cause, hit, spends = min(causes, key=lambda found: bool(found[2]))
    victim = target if hit.final else guard
    blow = Blow(victim, me.name, hit.severity, cause, hit=True, scars=hit.scars)
    for rule in _rules_for(x, "disarm"):
        return replace(blow, severity=None, cause=rule.id, scars=False), spends
    if hit.final:
        return blow, spends
    for rule in _rules_for(x, "heavy"):
        blow = _changed(blow, rule, Severity.HEAVY)
    raises = _rules_for(x, "worse")
    if counts[victim].raw == 0 and me.rules.rule(rules.WORSE_ON_ZERO):
        raises.append(rules.WORSE_ON_ZERO)
    for rule in raises:
        blow = _changed(blow, rule, (blow.severity or hit.severity).worse(1))
    return _softened(blow, x), spends


def _rules_for(x: Exchange, effect: WoundEffect) -> list[Rule]:
    return [trait.rule for trait in x.me.working() if effect in trait.wound(x)]


def _softened(blow: Blow, x: Exchange) -> Blow:
    for rule in _rules_for(x, "scratch"):
        blow = _changed(blow, rule, Severity.SCRATCH)
    return blow


def _changed(blow: Blow, rule: Rule, severity: Severity) -> Blow:
    if blow.severity is None or blow.severity is severity:
        return blow
    trace = blow.trace or (Modifier(blow.cause, blow.severity.level + 1),)
    step = rule.gives(severity.level - blow.severity.level)
    return replace(blow, severity=severity, trace=(*trace, step))
