"""Events as sentences: for a command's output, the log, explanations and reports."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import asdict

from kronika.core import RULES, AnyEvent, Modifier, Origin, Throw, Trace, total
from kronika.core.i18n import _, pgettext
from kronika.core.ruleset import import_all, import_part, load_definitions, owner_of_topic
from kronika_projections.document import Line, Tone

_MOST_TERMS_OF_A_RULE = 12

E = TypeVar("E", bound=AnyEvent)
Teller = Callable[[E], str | Line]
_COMPLETIONS: dict[type[AnyEvent], Callable[[Any, Iterable[AnyEvent]], AnyEvent]] = {}
_WORKINGS: dict[type[AnyEvent], Callable[[Any], str]] = {}


class _Sentence(NamedTuple):
    tell: Teller[Any]
    tone: Tone
    detail: bool


class _Summary(NamedTuple):
    alike: Callable[[Any], Hashable]
    tell: Callable[[Sequence[Any]], str]


_SENTENCES: dict[type[AnyEvent], _Sentence] = {}
_SUMMARIES: dict[type[AnyEvent], _Summary] = {}


def sentence(
    kind: type[E], *, tone: Tone = "plain", detail: bool = False
) -> Callable[[Teller[E]], Teller[E]]:
    """Register how an event is told. A detail is told only on request, or in an explanation.

    A teller may return a `Line` to choose its tone, or "" when the event needs no words.
    """

    def register(teller: Teller[E]) -> Teller[E]:
        _SENTENCES[kind] = _Sentence(
            teller, "muted" if detail and tone == "plain" else tone, detail
        )
        return teller

    return register


def says(
    kind: type[E],
    text: str | Callable[[E], str],
    /,
    *,
    tone: Tone = "plain",
    detail: bool = False,
    **values: Callable[[E], object],
) -> None:
    """Register a sentence that only fills in an `N_` message, or one chosen by a function."""

    @sentence(kind, tone=tone, detail=detail)
    def teller(event: E) -> str:
        message = text if isinstance(text, str) else text(event)
        return filled(message, event, **{name: value(event) for name, value in values.items()})


def filled(text: str, event: AnyEvent, /, **values: object) -> str:
    """An `N_` message with these values, and the event's fields for its other placeholders."""
    return _(text, **asdict(event) | values)


def summary(
    kind: type[E], alike: Callable[[E], Hashable]
) -> Callable[[Callable[[Sequence[E]], str]], Callable[[Sequence[E]], str]]:
    """Register one sentence for several events for which `alike` is equal, and not None."""

    def register(teller: Callable[[Sequence[E]], str]) -> Callable[[Sequence[E]], str]:
        _SUMMARIES[kind] = _Summary(alike, teller)
        return teller

    return register


def working(kind: type[E]) -> Callable[[Callable[[E], str]], Callable[[E], str]]:
    """Register a detail that follows an event's own sentence: how its numbers came about."""

    def register(teller: Callable[[E], str]) -> Callable[[E], str]:
        _WORKINGS[kind] = teller
        return teller

    return register


def completion(
    kind: type[E],
) -> Callable[[Callable[[E, Iterable[AnyEvent]], E]], Callable[[E, Iterable[AnyEvent]], E]]:
    """Register how an event is readied for telling from those before it, given newest first."""

    def register(
        complete: Callable[[E, Iterable[AnyEvent]], E],
    ) -> Callable[[E, Iterable[AnyEvent]], E]:
        _COMPLETIONS[kind] = complete
        return complete

    return register


def sentence_for(kind: type[AnyEvent]) -> _Sentence:
    if kind not in _SENTENCES:
        import_part(kind.__module__, "narration")
    if kind not in _SENTENCES and (owner := owner_of_topic(kind.topic)):
        import_all(owner.narration)
    return _SENTENCES[kind]


def tell(event: AnyEvent) -> Line:
    known = sentence_for(type(event))
    told = known.tell(event)
    return Line(told, known.tone, int(known.detail)) if isinstance(told, str) else told


def narrate(events: Iterable[AnyEvent], *, details: bool = False) -> Iterator[Line]:
    """Without `details`, events that are alike are told together, where the first of them was."""
    groups: dict[Hashable, list[AnyEvent]] = {}
    earlier: list[AnyEvent] = []
    for index, stored in enumerate(events):
        is_detail, complete = sentence_for(type(stored)).detail, _COMPLETIONS.get(type(stored))
        event = complete(stored, reversed(earlier)) if complete else stored
        earlier.append(stored)
        if details:
            groups[index] = [event]
        elif not is_detail:
            groups.setdefault(_likeness(event) or index, []).append(event)
    for group in groups.values():
        line = tell(group[0])
        if len(group) > 1:
            line = Line(_SUMMARIES[type(group[0])].tell(group), line.tone)
        if line.text:
            yield line
        if details and (teller := _WORKINGS.get(type(group[0]))) and (text := teller(group[0])):
            yield Line(text, "muted", 1)


def _likeness(event: AnyEvent) -> Hashable:
    known = _SUMMARIES.get(type(event))
    key = known.alike(event) if known else None
    return None if key is None else (type(event), key)


def tell_faces(throw: Throw | None) -> str:
    if throw is None:
        return _("called out")
    faces = " ".join(map(str, throw.faces))
    if "corrected" in throw.sources:
        return _("{faces} (corrected)", faces=faces)
    return _("{faces} (typed)", faces=faces) if "typed" in throw.sources else faces


def tell_scores(scores: Iterable[tuple[str, object]]) -> str:
    """Each name with its number, which is kept apart from a numbered name: "Goblin1: 4"."""
    pairs = list(scores)
    gap = ": " if any(name[-1:].isdigit() for name, _score in pairs) else " "
    return ", ".join(f"{name}{gap}{score}" for name, score in pairs)


def tell_modifier(modifier: Modifier) -> str:
    """The name of a trace's term, without its value."""
    if modifier.rule not in RULES:
        load_definitions()
    if modifier.rule in RULES and (wording := RULES[modifier.rule].wording):
        return wording(modifier.detail)
    title = _(RULES[modifier.rule].title) if modifier.rule in RULES else modifier.rule
    return f"{title} ({modifier.detail})" if modifier.detail else title


def tell_turns(first: int, last: int) -> str:
    if first == last:
        return pgettext("span", "turn {turn}", turn=first)
    return pgettext("span", "turns {first}-{last}", first=first, last=last)


def because(rule: str) -> str:
    """The rule that an event names as its cause, if any, in brackets."""
    return f" ({tell_modifier(Modifier(rule, 0))})" if rule else ""


def tell_term(value: str, name: str) -> str:
    # Polish puts the name first: after a number it would need inflecting.
    return pgettext("trace", "{value} {name}", value=value, name=name)


def tell_trace(trace: Trace, term: Callable[[str, str], str] = tell_term) -> str:
    """Such as "3 base pool + 1 Full Attack". A floor that was reached is told after the sum."""
    if _is_bounded(trace):
        terms, bound = trace[:-1], tell_modifier(trace[-1])
        reckoned = tell_trace(terms, term) + f" = {total(terms)}" * (len(terms) > 1)
        return _("{sum}, but {bound}", sum=reckoned, bound=bound)
    return "".join(
        (" − " if value < 0 else " + ") + term(str(abs(value)), name)
        if index
        else term(str(value), name)
        for index, (value, name) in enumerate(_terms(trace))
    )


def tell_sum(trace: Trace) -> str:
    """A number, and how it comes about."""
    if _is_bounded(trace):
        return f"{total(trace)} ({tell_trace(trace)})"
    return f"{total(trace)} = {tell_trace(trace)}"


def _is_bounded(trace: Trace) -> bool:
    if len(trace) > 1 and trace[-1].rule not in RULES:
        load_definitions()
    return len(trace) > 1 and trace[-1].rule in RULES and RULES[trace[-1].rule].is_bound


def _terms(trace: Trace) -> Iterator[tuple[int, str]]:
    """Ten years of lost armies are one term, not a page of them."""
    for rule, run in groupby(trace, lambda modifier: modifier.rule):
        alike = tuple(run)
        if len(alike) > _MOST_TERMS_OF_A_RULE and rule in RULES:
            yield total(alike), f"{_(RULES[rule].title)} ×{len(alike)}"
        else:
            yield from ((modifier.value, tell_modifier(modifier)) for modifier in alike)


def tell_origin(origin: Origin) -> str:
    return {
        Origin.PRINTED: _("printed"),
        Origin.BASE_GAME: _("base game"),
        Origin.RULING: _("our ruling"),
        Origin.GAME_MASTER: _("game master"),
    }[origin]


def tell_purpose(purpose: str) -> str:
    """A slot's purpose, whose closing number only tells like throws apart."""
    names = {
        "agility": pgettext("throw", "Agility"),
        "ambush": pgettext("throw", "ambush"),
        "attack": pgettext("throw", "attack"),
        "ability": pgettext("throw", "ability's damage"),
        "bleed": pgettext("throw", "wounds"),
        "boon": pgettext("throw", "new boon"),
        "which_boon": pgettext("throw", "which boon"),
        "disease": pgettext("throw", "disease"),
        "fate": pgettext("throw", "commander's fate"),
        "last": pgettext("throw", "last attack"),
        "rally": pgettext("throw", "Morale"),
        "resist": pgettext("throw", "Morale"),
        "check": pgettext("throw", "check"),
        "combat": pgettext("throw", "combat"),
        "diplomacy": pgettext("throw", "diplomacy"),
        "trade_route": pgettext("throw", "trade route"),
        "draw": pgettext("throw", "drawing an event"),
        "endurance": pgettext("throw", "Endurance"),
        "event": pgettext("throw", "event"),
        "fencing": pgettext("throw", "fencing"),
        "morale": pgettext("throw", "Morale"),
        "order": pgettext("throw", "order"),
        "pursuit": pgettext("throw", "pursuit"),
        "quick_test": pgettext("throw", "quick test"),
        "recovery": pgettext("throw", "recovery"),
        "roll": pgettext("throw", "roll"),
        "shot": pgettext("throw", "shot"),
        "siege": pgettext("throw", "siege"),
        "stability": pgettext("throw", "Stability"),
        "taxes": pgettext("throw", "taxes"),
        "unrest": pgettext("throw", "Unrest"),
        "which_tactic": pgettext("throw", "which tactic"),
        "contest": pgettext("throw", "extended test"),
        "entered_wound": pgettext("throw", "Endurance"),
        "parting": pgettext("throw", "parting attack"),
        "siegebreaker": pgettext("throw", "attack on engines"),
        "stray": pgettext("throw", "stray bullet"),
        "tactic": pgettext("throw", "new tactic"),
        "office": pgettext("throw", "change of office"),
        "regency": pgettext("throw", "regency"),
        "enforcer": pgettext("throw", "enforcement"),
        "capital": pgettext("throw", "new capital"),
        "free_city": pgettext("throw", "free city"),
        "return": pgettext("throw", "return of a settlement"),
        "ruin": pgettext("throw", "ruin"),
        "withdraw": pgettext("throw", "withdrawal"),
    }
    return names.get(re.sub(r"(-[0-9]+)+$", "", purpose).replace("-", "_"), purpose)
