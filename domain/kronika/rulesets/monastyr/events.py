"""The facts of a fight: how it is set up, overruled and ended, and what happens in a round."""

from typing import Literal

from msgspec.structs import replace

from kronika.core import DISPUTANTS, Event, Override, Place, Roll, RoundPlay, Throw, Trace, Value
from kronika.rulesets.characters.events import CharacterEvent
from kronika.rulesets.characters.state import Character, Severity, Status
from kronika.rulesets.monastyr.state import (
    AnyPending,
    Engagement,
    FenceConditions,
    Fight,
    Member,
    Role,
    Side,
    is_blocking,
)

Overridable = Literal["count", "wound", "new-wound", "penalty", "initiative", "status"]


BeatKind = Literal["did", "failed", "wound", "status", "missed", "broken", "awaits", "chose"]


class FightEvent(Event[Fight], frozen=True):
    aggregate = Fight
    known_to = DISPUTANTS
    bout_fields = "fight"
    subject_field = "fight"

    fight: str


class FightStarted(FightEvent, frozen=True):
    topic = "fight.started.1"

    first: tuple[str, ...]
    second: tuple[str, ...]

    def begin(self) -> Fight:
        return Fight(self.fight)


class FighterEntered(FightEvent, frozen=True):
    topic = "fight.entered.1"

    name: str
    side: Side
    bout: int  # which of his fights this is
    late: bool

    def evolve(self, state: Fight, /) -> Fight:
        known = state.member(self.name)
        spent = known.spent if known else ()
        return state.with_members([Member(self.name, self.side, self.bout, spent=spent)])


class ConditionsSet(FightEvent, frozen=True):
    topic = "fight.conditions-set.1"

    conditions: FenceConditions
    cause: str = ""  # the rule that changed them, if the game master did not

    def evolve(self, state: Fight, /) -> Fight:
        return replace(state, conditions=self.conditions)


class Engaged(FightEvent, frozen=True):
    """An engagement is formed, or is given other fighters."""

    topic = "fight.engaged.1"

    engagement: int
    attackers: tuple[str, ...]
    defenders: tuple[str, ...]
    initiative: Side
    rounds: int  # played so far
    cause: str  # the rule that gave the initiative; empty where a side just kept it

    def evolve(self, state: Fight, /) -> Fight:
        names = {*self.attackers, *self.defenders}
        fighters = tuple(member.name for member in state.members if member.name in names)
        engagement = Engagement(self.engagement, fighters, self.initiative, self.rounds)
        return state.without_engaged(names).with_engagement(engagement)

    def place_in_bout(self) -> Place:
        return Place(self.fight, engagement=self.engagement)


class Withdrawn(FightEvent, frozen=True):
    """Fighters leave their engagements: for the reserve, or because they no longer stand."""

    topic = "fight.withdrawn.1"

    names: tuple[str, ...]
    reason: Literal["reserve", "fallen", "fled", "surrendered"]

    def evolve(self, state: Fight, /) -> Fight:
        gone = () if self.reason == "reserve" else self.names
        open_ = tuple(item for item in state.pending if is_blocking(item) or item.name not in gone)
        return replace(state.without_engaged(self.names), pending=open_)


class Stalled(FightEvent, frozen=True):
    topic = "fight.stalled.1"

    rounds: int  # in which nothing changed


class FightEnded(FightEvent, frozen=True):
    topic = "fight.ended.1"

    winners: tuple[str, ...]  # the whole side; nobody if both stand, or neither
    losers: tuple[str, ...]
    standing: tuple[str, ...]
    called_off: bool

    def evolve(self, state: Fight, /) -> Fight:
        return Fight(state.name, over=True)


class Overridden(CharacterEvent, Override[Character], frozen=True):
    """The game master overrules a result. The events that follow carry it out."""

    topic = "fight.overridden.1"
    bout_fields = "fight round engagement"

    what: Overridable
    before: str
    after: str
    why: str
    fight: str = ""
    engagement: int = 0
    round: int = 0


class RoundEvent(FightEvent, frozen=True):
    bout_fields = "fight round engagement"

    engagement: int  # 0 for free fighters
    round: int


class Declared(RoundEvent, frozen=True):
    topic = "fight.declared.1"

    name: str
    role: Role
    action: str
    target: str
    traits: tuple[str, ...]


class PoolRolled(RoundEvent, Roll[Fight], frozen=True):
    topic = "fight.pool-rolled.1"

    name: str
    role: Role
    action: str
    throw: Throw | None  # None where only the count was called out
    dice: int
    pool: Trace
    paired: bool  # the last two faces are one die, the better
    target: int
    penalty: int
    skill: int
    successes: int  # from the dice alone
    raw: int
    effective: int
    count: Trace  # from the dice's successes to the effective count


class ActionTried(RoundEvent, frozen=True):
    topic = "fight.action-tried.1"

    name: str
    action: str
    count: int
    difficulty: Trace
    succeeded: bool


class EnduranceTested(RoundEvent, Roll[Fight], frozen=True):
    topic = "fight.endurance-tested.1"

    name: str
    throw: Throw | None  # None where only the result was called out
    target: int
    needed: int
    successes: int | None
    passed: bool


class ShotTested(RoundEvent, Roll[Fight], frozen=True):
    topic = "fight.shot-tested.1"

    name: str
    at: str
    action: str
    throw: Throw
    target: int
    aim: Trace
    skill: int
    needed: int
    successes: int
    hit: bool


class StrayRolled(RoundEvent, Roll[Fight], frozen=True):
    topic = "fight.stray-rolled.1"

    name: str
    throw: Throw
    bystanders: tuple[str, ...]
    victim: str  # empty if nobody is hit
    friendly: bool


class TestCalled(RoundEvent, frozen=True):
    """Numbers a fighter's Endurance tests, so that each has dice of its own."""

    topic = "fight.test-called.1"

    name: str

    def evolve(self, state: Fight, /) -> Fight:
        member = state.by_name[self.name]
        return state.with_members([replace(member, tests=member.tests + 1)])


class RoundBegun(RoundEvent, RoundPlay[Fight], frozen=True):
    """What was due for this round is used up, and choices left open lapse."""

    topic = "fight.round-begun.1"

    fighters: tuple[str, ...]

    def evolve(self, state: Fight, /) -> Fight:
        named = self.fighters
        members = [
            replace(member, rounds=member.rounds + 1, tests=0, bonus=(), tie_hits="")
            if member.name in named
            else member
            for member in state.members
        ]
        engagements = [
            replace(known, rounds=self.round) if known.number == self.engagement else known
            for known in state.engagements
        ]
        return replace(
            state,
            members=tuple(members),
            engagements=tuple(engagements),
            pending=state.pending and tuple(x for x in state.pending if x.name not in named),
            free_rounds=state.free_rounds if self.engagement else self.round,
        )


class Awaited(RoundEvent, frozen=True):
    topic = "fight.awaited.1"

    pending: AnyPending

    def evolve(self, state: Fight, /) -> Fight:
        return replace(state, pending=(*state.pending, self.pending))


class Answered(RoundEvent, frozen=True):
    topic = "fight.answered.1"

    pending: AnyPending
    choice: str = ""
    spends: str = ""

    def evolve(self, state: Fight, /) -> Fight:
        member = state.by_name[self.pending.name]
        if self.spends:
            member = replace(member, spent=tuple(sorted({*member.spent, self.spends})))
        pending = tuple(item for item in state.pending if item != self.pending)
        return replace(state.with_members([member]), pending=pending)


class Beat(Value, frozen=True):
    """One thing worth reading aloud."""

    kind: BeatKind
    name: str
    what: str = ""  # the id of an action, a rule, a question or an option
    severity: Severity | None = None
    nth: int = 0  # which of his wounds of that severity
    penalty: int | None = None  # his total, once the Endurance test is made
    status: Status | None = None


class Carried(Value, frozen=True):
    """What a fighter takes from this round into his next."""

    name: str
    action: str
    bonus: Trace = ()
    tie_hits: str = ""
    spends: tuple[str, ...] = ()
    drew: bool = False

    def onto(self, member: Member) -> Member:
        return replace(
            member,
            last_action=self.action,
            bonus=self.bonus,
            tie_hits=self.tie_hits,
            spent=tuple(sorted({*member.spent, *self.spends})) if self.spends else member.spent,
            drawn=member.drawn or self.drew,
        )


class RoundPlayed(RoundEvent, RoundPlay[Fight], frozen=True):
    """The round in sum."""

    topic = "fight.round-played.1"

    attackers: tuple[str, ...]
    defenders: tuple[str, ...]
    free: tuple[str, ...]
    lead: str  # empty if no attacker fenced
    action: str  # the lead's
    guard: str  # the defender whose count is D
    attack: int  # A; with no lead, the attackers' best
    defence: int  # D
    hit: bool
    passes: bool
    ruling: str  # the rule that settled the initiative whatever the counts, if one did
    taker: str
    side: Side  # that now has the initiative
    initiative: tuple[str, ...]  # its standing fighters
    goes_on: bool  # both sides of the engagement still stand
    beats: tuple[Beat, ...]
    carried: tuple[Carried, ...]

    def evolve(self, state: Fight, /) -> Fight:
        members = state.by_name
        for one in self.carried:
            members[one.name] = one.onto(members[one.name])
        engagements = [
            replace(known, initiative=self.side) if known.number == self.engagement else known
            for known in state.engagements
        ]
        return replace(state, members=tuple(members.values()), engagements=tuple(engagements))


class RoundFollowed(RoundEvent, RoundPlay[Fight], frozen=True):
    """What came of rolls and choices that waited, in sum."""

    topic = "fight.round-followed.1"

    beats: tuple[Beat, ...]
