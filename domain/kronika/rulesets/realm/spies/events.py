"""What spies do. The kingdom that is spied on learns none of it."""

from msgspec.structs import replace

from kronika.core import GAME_MASTER, Event, Roll, Throw, Trace, owned_by
from kronika.rulesets.realm.kingdoms.state import Attribute
from kronika.rulesets.realm.spies.state import Intelligence, Mission, SecretChecks, SpyReport


class SpyEvent(Event[Intelligence], frozen=True):
    aggregate = Intelligence
    known_to = owned_by("kingdom")
    subject_field = "kingdom"

    kingdom: str


class SpiesSent(SpyEvent, frozen=True):
    topic = "spy.sent.1"

    mission: Mission

    def evolve(self, state: Intelligence, /) -> Intelligence:
        others = (one for one in state.missions if one.other != self.mission.other)
        return replace(state, missions=(*others, self.mission))


class SecretLearnt(SpyEvent, frozen=True):
    """It also answers the mission to that kingdom, if one waits."""

    topic = "spy.learnt.1"

    report: SpyReport

    def evolve(self, state: Intelligence, /) -> Intelligence:
        new = self.report
        older = (one for one in state.reports if (one.other, one.what) != (new.other, new.what))
        missions = tuple(one for one in state.missions if one.other != new.other)
        reports = state.reports if new.what == "nothing" else (*older, new)
        return replace(state, reports=reports, missions=missions)


class SecretCheckMade(Roll[SecretChecks], frozen=True):
    topic = "spy.checked.1"
    aggregate = SecretChecks
    known_to = GAME_MASTER
    subject_field = "kingdom"

    kingdom: str
    throw: Throw
    attribute: Attribute
    other: str | None  # against whom
    trace: Trace
    total: int
    dc: int
    dc_trace: Trace
    passed: bool

    def evolve(self, state: SecretChecks, /) -> SecretChecks:
        return replace(state, checks=state.checks + 1)
