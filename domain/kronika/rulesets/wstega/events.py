"""The facts of a Wstęga fight. Each names the fight and the number of its clash."""

from collections import Counter
from typing import Any

from msgspec.structs import replace

from kronika.core import DISPUTANTS, Event, Override, Roll, Throw, Trace, Value
from kronika.rulesets.characters.state import Status
from kronika.rulesets.wstega import state as clash_state


class ClashEvent(Event[clash_state.Clash], frozen=True):
    aggregate = clash_state.Clash
    known_to = DISPUTANTS
    bout_fields = "fight round"
    subject_field = "fight"

    fight: str
    round: int


def _thrown(state: clash_state.Clash, **changes: Any) -> clash_state.Clash:
    """Change the dice of the contest if there is one, else of the clash."""
    throws = replace(state.current, **changes)
    if state.contest:
        return replace(state, contest=replace(state.contest, throws=throws))
    return replace(state, throws=throws)


class ClashFightStarted(ClashEvent, frozen=True):
    topic = "clash.started.1"

    fighters: tuple[clash_state.Fighter, ...]
    duel: bool

    def begin(self) -> clash_state.Clash:
        return clash_state.Clash(self.fight, self.fighters, self.duel)

    def evolve(self, state: clash_state.Clash, /) -> clash_state.Clash:
        return self.begin()


class LineupEvent(ClashEvent, frozen=True):
    names: tuple[str, ...]  # whom it concerns
    fighters: tuple[clash_state.Fighter, ...]  # everyone, afterwards

    def evolve(self, state: clash_state.Clash, /) -> clash_state.Clash:
        return replace(state, fighters=self.fighters)


class FightersJoined(LineupEvent, frozen=True):
    """A duel that anyone joins goes on as a group fight."""

    topic = "clash.joined.1"

    def evolve(self, state: clash_state.Clash, /) -> clash_state.Clash:
        return replace(state, fighters=self.fighters, duel=False, attacker="", favoured="", bonus=0)


class Regrouped(LineupEvent, frozen=True):
    topic = "clash.regrouped.1"


class FightersLeft(LineupEvent, frozen=True):
    topic = "clash.left.1"


class FightResumed(LineupEvent, frozen=True):
    topic = "clash.resumed.1"

    def evolve(self, state: clash_state.Clash, /) -> clash_state.Clash:
        return replace(state, fighters=self.fighters, ended=False)


class FightersGaveUp(ClashEvent, frozen=True):
    topic = "clash.gave-up.1"

    names: tuple[str, ...]
    status: Status


class ClashFightEnded(ClashEvent, frozen=True):
    topic = "clash.ended.1"

    winners: tuple[str, ...]  # those of the winning side who stand
    winning_side: int | None
    called_off: bool  # by the game master, with both sides standing

    def evolve(self, state: clash_state.Clash, /) -> clash_state.Clash:
        fighters = () if self.called_off else state.fighters
        return clash_state.Clash(state.name, fighters, state.duel, ended=True, round=state.round)


class AgilityThrown(ClashEvent, Roll[clash_state.Clash], frozen=True):
    topic = "clash.agility-thrown.1"

    fighter: str
    opponent: str
    pool: Trace
    throw: Throw


class InitiativeSettled(ClashEvent, frozen=True):
    topic = "clash.initiative-settled.1"

    attacker: str | None  # None after a tie
    best: tuple[tuple[str, int], ...]  # each duellist's best die

    def evolve(self, state: clash_state.Clash, /) -> clash_state.Clash:
        if self.attacker is None:
            return replace(state, agility_ties=state.agility_ties + 1)
        return replace(state, attacker=self.attacker, favoured="", bonus=0)


class DieThrown(ClashEvent, Roll[clash_state.Clash], frozen=True):
    topic = "clash.die-thrown.1"

    fighter: str  # or group, or the boss of the minion who threw
    minion: str
    opening: bool
    contest: bool
    pool: Trace  # the whole pool that the die came from
    throw: Throw

    def evolve(self, state: clash_state.Clash, /) -> clash_state.Clash:
        die = clash_state.Die(self.fighter, self.throw.faces[0], self.minion, self.opening)
        return _thrown(state, dice=(*state.current.dice, die))


class OpeningTied(ClashEvent, frozen=True):
    topic = "clash.opening-tied.1"

    tied: tuple[str, ...]

    def evolve(self, state: clash_state.Clash, /) -> clash_state.Clash:
        throws, tied = state.current, set(self.tied)
        discards = Counter(dict(throws.discards))
        discards.update(die.minion or die.unit for die in throws.dice if die.unit in tied)
        kept = tuple(die for die in throws.dice if die.unit not in tied)
        return _thrown(state, dice=kept, discards=tuple(sorted(discards.items())), tied=self.tied)


class OpeningDecided(ClashEvent, frozen=True):
    topic = "clash.opening-decided.1"

    ranking: tuple[str, ...]

    def evolve(self, state: clash_state.Clash, /) -> clash_state.Clash:
        return _thrown(state, opened=True)


class ClashWound(Value, frozen=True):
    """A wound, and how it left its target."""

    to: str
    by: str
    stamina: int
    status: Status


class MinionStruck(ClashEvent, frozen=True):
    topic = "clash.minion-struck.1"

    fighter: str
    score: int
    minion: str
    face: int
    die: int  # which of the clash's dice that was
    blow: ClashWound | None  # None if the minion was covered

    def evolve(self, state: clash_state.Clash, /) -> clash_state.Clash:
        dice = list(state.throws.dice)
        dice[self.die] = replace(dice[self.die], struck=self.blow is not None)
        strikes = (*state.strikes, clash_state.Strike(self.fighter, self.minion))
        return _thrown(replace(state, strikes=strikes), dice=tuple(dice))


class TraitUsed(ClashEvent, frozen=True):
    topic = "clash.trait-used.1"

    fighter: str
    unit: str
    text: str
    dice: int

    def evolve(self, state: clash_state.Clash, /) -> clash_state.Clash:
        return _thrown(state, trait_dice=state.current.trait_dice + (self.unit,) * self.dice)


class ExtensionDeclared(ClashEvent, frozen=True):
    topic = "clash.extension-declared.1"

    extension: clash_state.Extension
    difficulty: int | None  # of a quick test
    against: str  # in a repeated clash

    def evolve(self, state: clash_state.Clash, /) -> clash_state.Clash:
        contest = clash_state.Contest(self.extension, self.against) if self.against else None
        return replace(state, extensions=state.extensions + 1, contest=contest)


class QuickTestThrown(ClashEvent, Roll[clash_state.Clash], frozen=True):
    topic = "clash.quick-test-thrown.1"

    fighter: str
    difficulty: int
    pool: Trace
    throw: Throw


class ExtensionSettled(ClashEvent, frozen=True):
    topic = "clash.extension-settled.1"

    extension: clash_state.Extension
    passed: bool
    score: int
    needed: int  # the difficulty, or the opponent's score

    def evolve(self, state: clash_state.Clash, /) -> clash_state.Clash:
        state, won = replace(state, contest=None), self.extension
        if self.passed and won.effect is clash_state.ExtensionEffect.BLOODBATH:
            return replace(state, bloodbaths=(*state.bloodbaths, won.fighter))
        if self.passed and won.effect is clash_state.ExtensionEffect.COVER:
            return replace(state, covered=(*state.covered, won.ally))
        return state


class WoundEscaped(ClashEvent, frozen=True):
    topic = "clash.wound-escaped.1"

    target: str
    by: str

    def evolve(self, state: clash_state.Clash, /) -> clash_state.Clash:
        covered = list(state.covered)
        covered.remove(self.target)
        return replace(state, covered=tuple(covered))


class Score(Value, frozen=True):
    """Where a fighter or group finished a clash."""

    name: str
    group: bool
    side: int
    score: int
    faces: tuple[int, ...]
    wounds: Trace  # how many it could still deal


class ClashSettled(ClashEvent, frozen=True):
    topic = "clash.settled.1"

    ranking: tuple[Score, ...]
    attacker: str
    blows: tuple[ClashWound, ...]
    escaped: tuple[str, ...]
    regenerated: tuple[tuple[str, int], ...]  # who, and his Stamina afterwards
    pushes: tuple[clash_state.Push, ...]
    favoured: str
    bonus: int

    def evolve(self, state: clash_state.Clash, /) -> clash_state.Clash:
        return clash_state.Clash(
            state.name,
            state.fighters,
            state.duel,
            round=self.round + 1,
            pushes=self.pushes,
            favoured=self.favoured,
            bonus=self.bonus,
        )


class ClashOverridden(ClashEvent, Override[clash_state.Clash], frozen=True):
    """The game master set the dice aside. Without an attacker, the wounds that follow are his."""

    topic = "clash.overridden.1"

    reason: str
    attacker: str = ""

    def evolve(self, state: clash_state.Clash, /) -> clash_state.Clash:
        if self.attacker:
            return replace(state, attacker=self.attacker, favoured="", bonus=0)
        return replace(state, contest=None)
