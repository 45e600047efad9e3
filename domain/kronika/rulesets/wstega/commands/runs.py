"""The program plays: one clash, the rest of a fight, or only the game master's side of it."""

from typing import Self

from msgspec.structs import replace

from kronika.core import Refusal, World
from kronika.core.i18n import _
from kronika.rulesets.wstega.commands import throws
from kronika.rulesets.wstega.commands.wounds import ClashResult, result_of, settle, settle_contest
from kronika.rulesets.wstega.engine import ClashCommand, ClashField, Unit
from kronika.rulesets.wstega.events import ClashWound
from kronika.rulesets.wstega.queries import ClashRanking, ranking_of, strikers

# Regeneration can undo every wound: so many clashes with no new low in Stamina is a stalemate.
STALEMATE_CLASHES = 30
# Dozens of lone fighters on each side leave no face free, and would tie for ever.
_MOST_OPENING_DICE = 5000
_MOST_AGILITY_TIES = 200


class RunClashFight(ClashCommand[ClashResult], frozen=True):
    """Let the program throw and settle for everyone: so many clashes, or the rest of the fight."""

    topic = "clash.run.1"

    clashes: int | None = None

    def cut_short(self, rounds: int) -> Self:
        return replace(self, clashes=rounds)

    def decide(self, world: World) -> ClashResult:
        if self.clashes is not None and self.clashes < 1:
            raise Refusal.of("few-clashes")
        field = self.field(world)
        blows: list[ClashWound] = []
        played, idle, lowest = 0, 0, _strength(field)
        while not field.state.ended and played != self.clashes and idle < STALEMATE_CLASHES:
            world.next_step()
            if not _throw_out(field):
                world.note(
                    _("Stalemate: the opening keeps tying. Form groups, or use larger dice.")
                )
                return result_of(field, blows, stalemate=True)
            blows += settle(field)
            strength = _strength(field)
            played, idle = played + 1, 0 if strength < lowest else idle + 1
            lowest = min(lowest, strength)
        if idle >= STALEMATE_CLASHES:
            world.note(_("Stalemate: no lasting wound in the last {count} clashes.", count=idle))
        return result_of(field, blows, stalemate=idle >= STALEMATE_CLASHES)


class ThrowForNonPlayers(ClashCommand[ClashRanking], frozen=True):
    """Throw every die that non-players may throw now, and stop where a player has a say."""

    topic = "clash.throw-for-non-players.1"

    def decide(self, world: World) -> ClashRanking:
        field = self.field(world)
        throws.check_initiative(field)
        before = len(world.events)
        _open(field, players=False)
        while field.state.current.opened and (units := _throwers(field, players=False)):
            throws.throw_die(field, throws.next_cast(field, units))
            threats = (unit for minion in field.exposed() for unit in strikers(field, minion))
            if any(map(field.is_player, threats)):
                break
        if len(world.events) == before:
            raise Refusal.of("no-npc")
        return ranking_of(field)


def _throw_out(field: ClashField) -> bool:
    """Throw until nobody can. False if the opening never stops tying."""
    if contest := field.state.contest:
        if not _throw_dice(field):
            return False
        settle_contest(field, contest)
    while field.state.duel and not field.state.attacker:
        if field.state.agility_ties >= _MOST_AGILITY_TIES:
            return False
        throws.throw_agility(field, {})
    return _throw_dice(field)


def _throw_dice(field: ClashField) -> bool:
    _open(field, players=True)
    while field.state.current.opened and (units := field.may_throw()):
        throws.throw_die(field, throws.next_cast(field, units))
    return field.state.current.opened


def _open(field: ClashField, *, players: bool) -> None:
    last = len(field.world.events) + _MOST_OPENING_DICE
    while not field.state.current.opened and len(field.world.events) < last:
        for unit in _throwers(field, players=players):
            throws.throw_die(field, throws.Cast(unit))
        if field.awaited():
            return
        throws.compare_opening(field)


def _throwers(field: ClashField, *, players: bool) -> list[Unit]:
    return [unit for unit in field.may_throw() if players or not field.is_player(unit)]


def _strength(field: ClashField) -> int:
    stamina = field.stamina()
    return sum(stamina[name] + 1 for name in field.standing)
