"""What was entered to join a campaign under way. It stood before the turn, so it is no news."""

from collections.abc import Iterator, Sequence

from kronika.core import AnyEvent
from kronika.core.calendar import CALENDAR, Calendar, TurnEnded
from kronika.journal import codec
from kronika.journal.replay import Replay
from kronika.journal.timeline import Happening
from kronika.rulesets.realm.kingdoms.events import TreasuryChanged

_ENTERING = ("kingdom.add.", "army.add.", "army.import.", "fog.reveal.")
_ENTERING_IF_FREE = (
    *("kingdom.claim.", "kingdom.settle.", "kingdom.build.", "town.upgrade.", "council.name."),
    *("army.equip.", "commander.grant-boon."),
)


def is_joining(end: Replay, turn: int) -> bool:
    """Whether the campaign began at this turn, with those before it played elsewhere."""
    changes = (entry.body for entry in end.history(Calendar.stream(CALENDAR)))
    return turn == next((one.turn for one in changes if isinstance(one, TurnEnded)), turn) > 1


def without_entries(happenings: Sequence[Happening]) -> Iterator[AnyEvent]:
    """The opening balance stays, for the ledger."""
    for one in happenings:
        entered = one.move.topic.startswith(_ENTERING) or stood_already(one)
        yield from (e for e in one.events if not entered or isinstance(e, TreasuryChanged))


def stood_already(happening: Happening) -> bool:
    """Whether it entered land, a town or the like at no cost."""
    move = happening.move
    return move.topic.startswith(_ENTERING_IF_FREE) and getattr(
        codec.command_in(move), "free", False
    )
