"""The outcomes that two versions of play disagree on: winners, conquests and fates."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple

from kronika.core import AnyEvent, Value
from kronika.core.i18n import _, listed, pgettext
from kronika.rulesets.characters.events import StatusChanged
from kronika.rulesets.characters.terms import tell_status
from kronika.rulesets.monastyr.events import FightEnded
from kronika.rulesets.realm.armies import events as armies
from kronika.rulesets.realm.armies.state import STATUS_NAMES
from kronika.rulesets.realm.battles.events import BattleEnded
from kronika.rulesets.realm.kingdoms.events import HexGained, HexLost
from kronika.rulesets.wstega.events import ClashFightEnded
from kronika_projections.document import Line, Span
from kronika_projections.narration.sentences import narrate

Kind = Literal["battle", "fight", "hex", "army", "character"]
_BOUTS = ("battle", "fight")


class TurnChange(NamedTuple):
    """Some of one turn's events, in two versions."""

    turn: int
    before: Sequence[AnyEvent]
    after: Sequence[AnyEvent]

    def shows(self) -> bool:
        """Whether anyone who read both could tell them apart."""
        return self.before != self.after and _words(self.before) != _words(self.after)


class Turnabout(Value, frozen=True):
    """`before` and `after` hold the winners, the new owner or the fate; None if there was none."""

    what: Kind
    turn: int
    subject: str  # a hex, or a name
    names: tuple[str, ...]  # the armies of a battle, or the settlement in a hex
    before: tuple[str, ...] | None
    after: tuple[str, ...] | None
    unfinished: bool = False  # the battle or fight is in both versions, but ends in only one


class _Outcome(NamedTuple):
    what: Kind
    subject: str
    value: tuple[str, ...]
    names: tuple[str, ...] = ()
    bout: str = ""


def _words(events: Sequence[AnyEvent]) -> list[str]:
    return [line.plain() for line in narrate(events, details=True)]


def _fate(status: str) -> Callable[[Any], _Outcome]:
    return lambda event: _Outcome("army", event.army, (status,))


def _transfer(event: HexGained | HexLost) -> _Outcome | None:
    owner = event.kingdom if isinstance(event, HexGained) else event.other
    names = (event.settlement,) if event.settlement else ()
    moved = _Outcome("hex", event.hex, (owner,) if owner else (), names)
    return None if event.cause == "claim" else moved


_OUTCOMES: dict[type[AnyEvent], Callable[[Any], _Outcome | None]] = {
    BattleEnded: lambda e: _Outcome(
        "battle", e.hex or "", tuple(sorted(e.winners)), tuple(one.army for one in e.armies)
    ),
    FightEnded: lambda e: _Outcome("fight", e.fight, e.winners, (*e.winners, *e.losers)),
    ClashFightEnded: lambda e: _Outcome("fight", e.fight, e.winners, e.winners),
    HexGained: _transfer,
    HexLost: _transfer,
    armies.ArmyRouted: _fate("routed"),
    armies.ArmyDestroyed: _fate("destroyed"),
    armies.ArmyDeserted: _fate("deserted"),
    armies.ArmyDisbanded: _fate("disbanded"),
    StatusChanged: lambda e: _Outcome("character", e.subject(), (e.status,)) if e.fight else None,
}


def _outcomes(events: Iterable[AnyEvent]) -> dict[tuple[Kind, str, int], _Outcome]:
    """Of a hex, an army or a character only the last counts. Every battle does."""
    found: dict[tuple[Kind, str, int], _Outcome] = {}
    for event in events:
        if (read := _OUTCOMES.get(type(event))) and (one := read(event)):
            earlier = sum(key[:2] == ("battle", one.subject) for key in found)
            found[one.what, one.subject, earlier * (one.what == "battle")] = one._replace(
                bout=event.in_bout() if one.what in _BOUTS else ""
            )
    return found


def turnabouts(changes: Iterable[TurnChange]) -> Iterator[Turnabout]:
    for change in changes:
        old, new = _outcomes(change.before), _outcomes(change.after)
        under_way = _unended(change.before, old.values()) | _unended(change.after, new.values())
        for key in sorted(old | new, key=lambda key: key[0] not in _BOUTS):
            sides = old.get(key), new.get(key)
            before, after = (side.value if side else None for side in sides)
            if before != after:
                names = dict.fromkeys(name for side in sides if side for name in side.names)
                unfinished = any(side and side.bout in under_way for side in sides)
                yield Turnabout(
                    key[0], change.turn, key[1], tuple(names), before, after, unfinished
                )


def _unended(events: Iterable[AnyEvent], outcomes: Iterable[_Outcome]) -> set[str]:
    return {event.in_bout() for event in events} - {"", *(one.bout for one in outcomes)}


def tell_turnabout(one: Turnabout) -> Line:
    """Such as "Turn 3, battle in hex 0301: won by Spears → no winner"."""
    title = _("Turn {turn}, {subject}", turn=one.turn, subject=_subject(one))
    if one.what in ("army", "character") and None in (one.before, one.after):
        fate = _value(one, one.before or one.after)
        told = _("now {fate}", fate=fate) if one.after else _("no longer {fate}", fate=fate)
        return Line([Span(f"{title}: "), Span(told, "strong")])
    before, after = (_value(one, value) for value in (one.before, one.after))
    return Line([Span(f"{title}: "), Span(f"{before} → "), Span(after, "strong")])


def _subject(one: Turnabout) -> str:
    names = f" ({', '.join(one.names)})" if one.names else ""
    if one.what == "battle":
        where = _("battle in hex {hex}", hex=one.subject)
        return (where if one.subject else pgettext("field", "battle")) + names
    if one.what == "hex":
        return _("hex {hex}", hex=one.subject) + names
    return _("fight {name}", name=one.subject) if one.what == "fight" else one.subject


def _value(one: Turnabout, value: Any) -> str:
    if one.what in _BOUTS:
        if value is None:
            return _("not over") if one.unfinished else _("does not take place")
        return _("won by {names}", names=listed(value)) if value else _("no winner")
    if one.what == "hex":
        if value is None:
            return _("does not change hands")
        return _("taken by {kingdom}", kingdom=value[0]) if value else _("held by nobody")
    return _(STATUS_NAMES[value[0]]) if one.what == "army" else tell_status(value[0])
