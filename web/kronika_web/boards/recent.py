"""What was last played on the boards, to read out again, correct or take back."""

from collections.abc import Iterator, Sequence
from itertools import count, islice
from typing import NamedTuple
from weakref import WeakKeyDictionary

from markupsafe import Markup

from kronika.core import AnyEvent, Throw
from kronika.core.calendar import Calendar
from kronika.core.ruleset import bout_kinds
from kronika.journal.liveness import Liveness
from kronika.journal.records import Move
from kronika.journal.timeline import throws_in, with_events
from kronika.rulesets.monastyr.events import PoolRolled
from kronika.rulesets.realm.armies.events import TacticLearnt
from kronika.rulesets.realm.battles.events import BattleEnded
from kronika.rulesets.realm.commanders.events import BoonGained
from kronika.rulesets.wstega.commands.fights import FightOn
from kronika_projections.narration.sentences import narrate
from kronika_web.markup import document_html
from kronika_web.request_context import RequestContext

_SEARCHED = 200  # operations
_LISTED = 12
_LINES_IN_SIGHT = 8
_MOST_DICE = 80  # a whole fight's are corrected on its operation's page


class Played(NamedTuple):
    operation: int
    turn: int
    events: Sequence[AnyEvent]

    @property
    def story(self) -> tuple[Markup | None, Markup | None]:
        """The beginning of a long one, which is folded away, and its end."""
        lines = list(narrate(self.events)) or list(narrate(self.events, details=True))
        early, late = lines[:-_LINES_IN_SIGHT], lines[-_LINES_IN_SIGHT:]
        return document_html(early) if early else None, document_html(late) if late else None

    @property
    def dice(self) -> list[tuple[Throw, list[tuple[int, int]]]]:
        """Each face with the number by which an amendment knows it."""
        throws, numbers = throws_in(self.events), count(1)
        if sum(len(throw.faces) for throw in throws) > _MOST_DICE:
            return []
        return [(throw, [(next(numbers), face) for face in throw.faces]) for throw in throws]

    @property
    def called(self) -> list[PoolRolled]:
        """The counts that were called out in place of faces."""
        return [one for one in self.events if isinstance(one, PoolRolled) and one.throw is None]

    @property
    def battle_ended(self) -> BattleEnded | None:
        return next((one for one in self.events if isinstance(one, BattleEnded)), None)

    @property
    def taught(self) -> list[str]:
        """The armies that came out of it with a new tactic or boon."""
        lessons = (one for one in self.events if isinstance(one, TacticLearnt | BoonGained))
        return list(dict.fromkeys(one.army for one in lessons))


class LastRound(NamedTuple):
    operation: int
    story: Markup
    has_dice: bool
    throws: Sequence[Throw]


class Recent(NamedTuple):
    played: list[Played]  # newest first

    def last_round(self, bout: str, engagement: int = 0) -> LastRound | None:
        for one in self.played:
            placed = [(event, event.place_in_bout()) for event in one.events]
            own = [
                (e, at.round) for e, at in placed if (at.bout, at.engagement) == (bout, engagement)
            ]
            last = max((round for _event, round in own), default=0)
            events = [event for event, round in own if round == last]
            if last and (lines := list(narrate(events))):
                has_dice = bool(one.dice or one.called)
                return LastRound(one.operation, document_html(lines), has_dice, throws_in(events))
        return None


_READ = WeakKeyDictionary[RequestContext, Recent]()


def recent(ctx: RequestContext) -> Recent:
    """Read once for a request, however many games ask."""
    if ctx not in _READ:
        happenings = with_events(ctx.campaign.log, list(islice(_moves(ctx), _LISTED)))
        _READ[ctx] = Recent([Played(one.number, one.move.turn, one.events) for one in happenings])
    return _READ[ctx]


def _moves(ctx: RequestContext) -> Iterator[Move]:
    log, first, bouts = ctx.campaign.log, max(1, ctx.head - _SEARCHED), set(bout_kinds())
    liveness = Liveness.since(log, first)
    for operation in log.backwards(ctx.head, first):
        if operation.kind == "play" and (move := liveness.current(operation)):
            kinds = {stream.partition("/")[0] for stream in move.writes}
            if (kinds & bouts or move.topic == FightOn.topic) and Calendar.kind not in kinds:
                yield move
