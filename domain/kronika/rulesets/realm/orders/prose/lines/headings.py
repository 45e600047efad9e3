"""What a heading, or any line that leads others in, says of them.

Anything can be put before a list: a rumour, a draft, a dream. So a long lead-in must show that the
list is the player's own and for this turn, or the game master is asked.
"""

from collections.abc import Sequence

from kronika.rulesets.realm.orders.prose.frames.frame import Context
from kronika.rulesets.realm.orders.prose.lines.layout import Line
from kronika.rulesets.realm.orders.prose.passages import Passage
from kronika.rulesets.realm.orders.prose.sentences.agents import is_decision, looks_past
from kronika.rulesets.realm.orders.prose.sentences.clauses import Clause
from kronika.rulesets.realm.orders.prose.words.inflection import can_be
from kronika.rulesets.realm.orders.prose.words.terms import PLACES, THINGS, UNKNOWN

REASONS = ("condition", "plan", "past", "question", "speech")
_MOST_IN_A_LABEL = 2  # strange words


def is_heading(line: Line, passage: Passage) -> bool:
    if line.text.rstrip(" -–—").endswith(":") and not passage.is_strict:
        return True
    terms = passage.terms
    valued = passage.of("amount", "level", "unchanged", "saying") or (
        passage.of("number") and passage.of(*THINGS)
    )
    if passage.orders or len(passage.sentences) != 1 or valued or line.text.startswith("("):
        return False
    if line.is_title:
        return len(terms) <= 12
    if passage.doubts and any(map(_has_object, passage.clauses)):
        return False  # "Podnoszę podatki" lacks only its full stop
    armies = passage.of("army") and not passage.of(*UNKNOWN, "verb", "resource")
    short = len(terms) <= 4 and "," not in line.text
    return bool(short or armies) and not passage.sentences[0].mark and not passage.of("hex")


def stands_under(line: Line, heading: Line) -> bool:
    """Not the next title, nor what follows a list's item that merely looks like a heading."""
    if line.is_title and not line.marker:
        return False
    if not heading.marker or heading.is_title or heading.text.endswith(":"):
        return True
    return line.indent > heading.indent or line.marker not in ("", heading.marker)


def _has_object(clause: Clause) -> bool:
    return bool(clause.verb) and (clause.has("edict", "foe") or clause.act == "follow")


def reason_in(clauses: Sequence[Clause]) -> str:
    """Why what follows these words is not meant, if they say so outright."""
    now = max((n for n, clause in enumerate(clauses) if _is_for_now(clause)), default=-1)
    rest = clauses[now + 1 :]
    if why := next((clause.why for clause in reversed(rest) if clause.why in REASONS), ""):
        return why
    if any(clause.has("maybe", "intend", "would") or clause.in_mood("would") for clause in rest):
        return "plan"
    return "condition" * any(clause.has("in-case") for clause in rest)


def _is_for_now(clause: Clause) -> bool:
    hedged = (
        clause.why
        or "stop" in clause.acts
        or clause.has("maybe", "would")
        or clause.in_mood("would")
    )
    return clause.has("now", "orders") and not hedged


def verdict_on(passage: Passage) -> tuple[str, str]:
    """A key of ASIDES or one of DOUBTS for the lines under a heading, or neither."""
    *earlier, last = (sentence.clauses for sentence in passage.sentences)
    verdict = _verdict_on(last)
    vague = not any(c.has("now", "orders", "topic", "verb", *THINGS) or _is_ours(c) for c in last)
    if verdict == ("", "") and vague and earlier and not passage.orders:
        return "", "maybe" * (
            _verdict_on(earlier[-1])[0] in ("speech", "plan", "question", "condition")
        )  # "They read like this:"
    return verdict


def _verdict_on(clauses: Sequence[Clause]) -> tuple[str, str]:
    if why := reason_in(clauses):
        return why, ""
    start = max((n for n, c in enumerate(clauses) if c.joint in ("so", "but")), default=0)
    start = max(start, *(n * _is_for_now(clause) for n, clause in enumerate(clauses)))
    rest = clauses[start:]
    last = next((clause for clause in reversed(rest) if not clause.opener), rest[-1])
    terms = [term for clause in rest for term in clause.terms]
    strange = [term for term in terms if term.kind in UNKNOWN]
    cancels = (
        "stop" in last.acts
        and not last.has(*THINGS)
        and last.in_mood("first", "passive", "past", "command")
    )
    if cancels or (last.why == "negation" and (last.verb or len(last.of(*UNKNOWN)) <= 1)):
        return "negation", ""
    if any(
        clause.opener == "because" and clause.has("not") and clause.verb for clause in rest[-1:]
    ):
        return "negation", ""
    if any(term.kind == "former" for term in terms):
        return "past", ""
    others = [t for t in terms if t.kind in ("kingdom", "foe", "speaker", "you") and not t.after]
    if (
        others
        and len(terms) > 1
        and not (
            last.in_mood("first")
            or last.has("we")
            or (not strange and last.has("verb", "topic", "stance"))
        )
    ):
        return "speech", ""
    if any(clause.joint == "or" for clause in rest):
        return "", "choice"
    if looks_past(terms) and not any(is_decision(t) or t.kind == "now" for t in terms):
        return "", "tense"
    ours = any(c.has("now", "orders", "below") or _is_ours(c) for c in rest)
    label = (
        len(strange) <= _MOST_IN_A_LABEL
        and sum(term.kind != "filler" for term in terms) <= len(strange) + 2
    )
    label = label and not any(
        can_be(t.value, "fin:.*:ter") and not can_be(t.value, "subst|adj") for t in strange
    )
    return "", "" if ours or label or not strange else "maybe"


def _is_ours(clause: Clause) -> bool:
    """ "Robimy tak", "here is what I do", "the queen commands"."""
    wills = [term for term in clause.of("will") if "past" not in term.moods]
    if clause.opener or clause.doubt:
        return False
    if clause.in_mood("first") or any("first" in term.moods for term in wills):
        return True
    acts = clause.verb is not None or bool(wills)
    return clause.has("we", "ruler", "self", "army") and (acts or len(clause.of(*UNKNOWN)) <= 1)


def context_under(passage: Passage, outer: Context) -> Context:
    """The army, place or verb that a heading lends its lines. "Lipnik:" stays under "Budowa:"."""
    last = passage.sentences[-1].clauses if passage.sentences else []
    clauses = [clause for clause in last if not clause.opener]

    def named(*kinds: str) -> list[str]:
        return [term.value for clause in clauses for term in clause.of(*kinds)]

    acting = (c for c in reversed(clauses) if c.verb and c.verb.moods - {"passive", "past"})
    act = next((clause.act for clause in acting if clause.act != "make"), "")
    fights = any(clause.has("battle") or clause.act == "fight" for clause in passage.clauses)
    inner = Context(named("army"), named(*PLACES), named("kingdom"), act, fights)
    if inner.armies or inner.places or inner.kingdoms:
        inner.act, inner.in_battle = act or outer.act, fights or (outer.in_battle and not act)
    elif (act or fights) and not named("topic"):
        inner.armies, inner.places = outer.armies * fights, outer.places * (act == "build")
    return inner
