"""How a fight is set up, regrouped, overruled and ended."""

from typing import Literal

from msgspec.structs import replace

from kronika.characters.events import CharacterEvent
from kronika.core.model import Event
from kronika.monastyr.fight import Engagement, FenceConditions, Fight, Member, Side, is_blocking


class FightEvent(Event[Fight], frozen=True):
    aggregate = Fight

    fight: str

    def subject(self) -> str:
        return self.fight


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


Overridable = Literal["count", "wound", "new-wound", "penalty", "initiative", "status"]


class Overridden(CharacterEvent, frozen=True):
    """The game master overrules a result. The events that follow carry it out."""

    topic = "fight.overridden.1"

    what: Overridable
    before: str
    after: str
    why: str
    fight: str = ""
    engagement: int = 0
    round: int = 0
