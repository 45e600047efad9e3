"""Who does what a clause says, and whether it is still to be done.

Words before a verb can change who does it, or whether anybody does, so they must be known words.
Words after it can seldom do that, and unknown ones are let through.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from kronika.rulesets.realm.orders.prose.sentences.clauses import PREPOSITIONS, Clause
from kronika.rulesets.realm.orders.prose.words.inflection import can_be
from kronika.rulesets.realm.orders.prose.words.terms import PLACES, THINGS, UNKNOWN, Term

_LOOKS_PAST = re.compile(r"\w{2,}(?:ł|ła|ło|ły|łem|łam|[aeiyę]li|liśmy|[a-z]ed|ono|ano)$")
_DECIDED = (
    *("postanow", "zdecydow", "rozkaz", "nakaz", "kaz", "zarzadz", "uchwal", "polec", "zlec"),
    *("zatwierdz", "potwierdz"),
    *("decid", "resolv", "decree", "order", "instruct", "has ", "have "),
)
_BEFORE_A_VERB = frozenset(
    {"will", "shall", "should", "must", "please", "going to", "have to", "is to", "are to", "try"}
)
_OWN = ("we", "army", "all-armies", "self", "ruler", "envoy")


def is_decision(term: Term) -> bool:
    """ "Postanowiłem" holds today, and "chciałem" does not."""
    return term.kind == "will" and term.key.startswith(_DECIDED)


def looks_past(terms: Sequence[Term]) -> bool:
    return any(
        term.kind == "was"
        or (term.kind == "unknown" and _is_past(term.value.lower()))
        or (
            term.kind in ("verb", "speech", "will")
            and term.moods
            and term.moods <= {"past", "passive"}
        )
        for term in terms
    )


def mark_agents(clauses: Sequence[Clause], listed: bool, accented: bool, follows: bool) -> None:
    """Each verb's clause gets a verdict, which those that share its subject take over."""
    verdict = ("", "")
    ours = follows  # whether a verb with no subject can be taken as ours
    now = any(clause.has("now") for clause in clauses)
    priced = listed or any(clause.has("price", "amount") for clause in clauses)
    for index, clause in enumerate(clauses):
        before, last = clause.before_verb(), clauses[index - 1]
        label = _label_before(clauses, index)
        listing = index and verdict != ("", "") and clause.joint in ("and", "comma", "or")
        if clause.verb and _is_noun(clause):
            verdict = _of_a_list(clause, priced)
        elif clause.verb:
            subjectless = not any(term.kind in (*_OWN, "kingdom", *UNKNOWN) for term in before)
            joined = clause.joint in ("and", "then", "or") and not clause.in_mood("first")
            if not (
                index
                and last.act
                and (clause.joint == "chain" or (subjectless and joined and _agree(clauses, index)))
            ):
                willed = is_willed(clauses, index)
                verdict = _of_a_verb(clause, label, now, accented, ours or not index, willed)
        elif not clause.act or clause.joint in ("semicolon", "but", "colon"):
            if not (listing and last.has(*THINGS) and verdict[0]) and not (
                clause.act and verdict != ("", "") and last.has(*THINGS)
            ):
                verdict = _of_a_list(clause, priced or bool(clause.act))
        elif clause.has(*THINGS) and (clause.has("is", "was") or looks_past(clause.terms)):
            verdict = ("story", "")
        elif _may_have_a_verb(clause):
            clause.doubt = clause.doubt or "words"
        if label and not clause.verb and _is_a_speaker(label):
            verdict = ("speech", "")
        ours = not (verdict[0] or clause.why) and (
            clause.verb is not None or not clause.has(*UNKNOWN)
        )
        if not clause.in_battle or (clause.verb and not clause.opener):
            clause.why, clause.doubt = clause.why or verdict[0], clause.doubt or verdict[1]


def _agree(clauses: Sequence[Clause], index: int) -> bool:
    """Whether a verb can share the subject and the tense of the one before it."""
    earlier = next((clause.verb for clause in reversed(clauses[:index]) if clause.verb), None)
    return earlier is not None and clauses[index].in_mood(*earlier.moods)


def _label_before(clauses: Sequence[Clause], index: int) -> Clause | None:
    is_label = index == 1 and clauses[1].joint in ("colon", "comma") and not clauses[0].verb
    return clauses[0] if is_label else None


def _is_a_speaker(label: Clause) -> bool:
    return label.has("speaker", "envoy") and not label.has(*PREPOSITIONS)


def _is_noun(clause: Clause) -> bool:
    assert clause.verb is not None
    governed = any(term.kind == "will" for term in clause.before_verb())
    return clause.verb.moods <= {"noun", "word"} and not governed


def _strange_words(terms: Sequence[Term]) -> list[Term]:
    """Unknown words, but for those that a preposition shows to be a circumstance."""
    return [term for term in terms if term.kind == "unknown" and not term.after]


def _of_a_list(clause: Clause, priced: bool) -> tuple[str, str]:
    """Nouns alone are an order only if nothing is said of them."""
    strange = _strange_words(clause.terms)
    if not clause.has(*THINGS):
        return "", ""
    copula = clause.has("is", "would") and not clause.has("will", "now", "named")
    if looks_past(clause.terms) or clause.has("speaker", "you", "somebody"):
        return "story", ""
    if copula or (clause.has("already", "unchanged") and not clause.has("edict")):
        return ("", "maybe") if clause.has("edict") and not strange else ("story", "")
    if len(strange) <= 2 and _says_where_to(clause):
        return "", ""
    if _has_a_strange_verb(clause) and len(strange) < 3:
        return "", "words"
    if clause.has("will") and len(strange) < 3 and not clause.has("kingdom"):
        return "", ""
    if len(strange) > 2 * priced:
        return ("story", "") if len(strange) > 1 + 2 * priced else ("", "words")
    return "", ""


def _has_a_strange_verb(clause: Clause) -> bool:
    """ "Mają rozbić mury" and "- burn the mill" build nothing."""
    polish = any(_is_a_verb(term.value) for term in clause.of("unknown")) or clause.has(
        "meet", "lose"
    )
    return (polish and clause.has("work", "unit")) or any(
        (word.kind == "unknown" and not word.after and following.key in ("the", "their"))
        or (following.kind == "unknown" and word.key in _BEFORE_A_VERB)
        for word, following in pairwise(clause.terms)
    )


def _is_a_verb(word: str) -> bool:
    return bool(can_be(word, "inf") or (can_be(word, "fin|impt") and not can_be(word, "subst|ad")))


def _of_a_verb(
    clause: Clause, label: Clause | None, now: bool, accented: bool, ours: bool, willed: bool
) -> tuple[str, str]:
    before = clause.before_verb()
    kinds = {term.kind for term in before if not term.after}
    others = kinds & {"kingdom", "speaker", "foe"}
    # "Buduje" may be "buduję", unless something else can be its subject.
    by_ending = clause.in_mood("first") and not (
        clause.in_mood("third") and (others or (accented and _strange_words(before)))
    )
    first = (
        by_ending or "we" in kinds or any(t.kind == "will" and "first" in t.moods for t in before)
    )
    if label and _is_a_speaker(label):
        return "speech", ""
    if label and label.next_joint == "colon" and _is_anothers(label, first):
        return "", "maybe"  # "he barked: ..."
    if not first and _is_foreign(clause, label, kinds):
        return "story", ""
    if not willed and (verdict := _of_a_tense(clause, kinds, first, now)):
        return verdict
    return ("", "") if by_ending else _of_a_subject(clause, kinds, ours or willed)


def _is_foreign(clause: Clause, label: Clause | None, kinds: set[str]) -> bool:
    if label and label.has("kingdom") and not clause.has("stance", "resource", "amount"):
        return True
    if (clause.verb and clause.verb.value == "receive") or "army" in kinds:
        return False
    # In "Borowii wysłać 10 BP" the kingdom comes first, and is still no subject.
    is_object = clause.in_mood("infinitive") and "will" not in kinds
    passive = clause.in_mood("past", "passive") and bool(kinds & {"is", "will"})
    return bool(kinds & {"speaker", "foe", "you"}) or (
        "kingdom" in kinds and not (is_object or passive)
    )


def _of_a_tense(clause: Clause, kinds: set[str], first: bool, now: bool) -> tuple[str, str] | None:
    assert clause.verb is not None
    before, moods = clause.before_verb(), clause.verb.moods
    if "would" in kinds or moods == {"would"}:
        return "", "maybe"
    if any(t.kind == "will" and t.moods == {"past"} and not is_decision(t) for t in before):
        return "", "tense"
    if moods <= {"past", "passive", "noun", "would"} or "was" in kinds:
        present = kinds & {"is", "will"} and "was" not in kinds and not _is_perfect(before)
        describes = clause.act == "equip" and not before and clause.joint == "comma"
        mine = first or kinds & set(_OWN) or not _strange_words(before)
        if not (present or describes):
            return ("story", "") if not mine or "already" in kinds else ("", "" if now else "tense")
    is_topic = (
        not first and clause.in_mood("infinitive", "ing") and not kinds & {"will", "is", "intend"}
    )
    judged = any(term.kind in ("is", "was", "would") for term in clause.terms[len(before) :])
    return ("story", "") if is_topic and judged else None  # "building a castle is dear"


def _of_a_subject(clause: Clause, kinds: set[str], ours: bool) -> tuple[str, str]:
    before = clause.before_verb()
    subject = max((n for n, term in enumerate(before) if term.kind in _OWN), default=-1)
    after = clause.terms[len(before) + 1 :][:1]
    inverted = any(term.kind in ("kingdom", "speaker", "foe") and not term.after for term in after)
    if inverted and subject < 0 and clause.in_mood("third") and clause.act != "receive":
        return "", "maybe"
    between = [
        term for term in _strange_words(before[subject + 1 :]) if not _is_harmless(term, clause)
    ]
    ruled = subject >= 0 and before[subject].kind in ("ruler", "self") and clause.in_mood("third")
    bidden = any(
        term.key in ("niech", "niechaj", "ma", "maja", "shall", "is to", "are to")
        for term in before
    )
    if "somebody" in kinds and "now" not in kinds:
        return "", "maybe"
    if (
        ruled
        or bidden
        or (
            clause.act in ("explore", "build")
            and clause.in_mood("third")
            and clause.has("hex", "town")
            and not clause.in_mood("infinitive")
        )
    ) and len(between) <= 1:
        return "", ""
    nameless = subject < 0 and any(term.kind == "proper" and not term.after for term in before)
    vague = subject < 0 and not ours and not clause.has("army", "edict", *PLACES[1:])
    if (
        between
        or nameless
        or (vague and (clause.in_mood("third") or "them" in kinds) and not clause.in_battle)
    ):
        return ("story", "") if len(between) > 2 else ("", "maybe")
    return "", ""


def _is_harmless(word: Term, clause: Clause) -> bool:
    """Whether a strange word can be neither the verb's subject nor a verb that governs it."""
    if clause.in_mood("infinitive"):
        return can_be(word.value, "(?!adj:)") is False
    polish = can_be(word.value, "subst:.*nom", "fin", "praet", "pred", "ppron", "ger", "inf")
    return word.key.endswith("ly") or (
        polish is False and not (word.key.isascii() and clause.in_mood("ing"))
    )


def _is_perfect(before: Sequence[Term]) -> bool:
    """ "We have built" tells of the past, and "have a smithy built" does not."""
    solid = [term for term in before if term.kind not in ("filler", "already", "now")]
    return bool(solid) and solid[-1].key in ("have", "has")


def _may_have_a_verb(clause: Clause) -> bool:
    """In "claim 0601, quarrying at 0701" the second hex is not claimed."""
    things = clause.of(*THINGS)
    leading = _strange_words(clause.terms[: clause.terms.index(things[0])]) if things else []
    if any(term.after == "via" for term in things):
        return False
    built = clause.act in ("build", "demolish", "recruit", "hire", "equip")  # then it is a thing
    return not built and any(can_be(term.value, "(?!adj|adv)") is not False for term in leading)


def _says_where_to(clause: Clause) -> bool:
    """Between an army and "to 0505", or an edict and "to heavy", any verb means the same."""
    first, last = clause.terms[0], clause.terms[-1]
    first = clause.terms[1] if first.kind == "filler" and len(clause.terms) > 1 else first
    fits = (first.kind == "army" and last.kind in PLACES) or (first.kind, last.kind) == (
        "edict",
        "level",
    )
    return fits and last.after == "to"


def is_willed(clauses: Sequence[Clause], index: int) -> bool:
    """ "Chcę, żeby ...", "we decree that ...": what follows is the order itself."""
    opener = clauses[index].opener
    if opener not in ("so-that", "that") or not index:
        return False
    if earlier := [n for n in range(index) if clauses[n].opener == opener]:
        return is_willed(clauses, earlier[-1])
    before = clauses[index - 1]
    wills = before.has("will") or before.act == "declare"
    others = before.has("speaker", "not", "maybe", "speech", *THINGS, "unknown") or before.why
    return wills and not others and before.act not in ("give", "write")  # "przekaż jej, że"


def _is_anothers(label: Clause, first: bool) -> bool:
    """Whether what follows a label may be somebody else's words."""
    if label.has("now", "orders", "will", "sum", "we", "turn"):
        return False
    return looks_past(label.terms) or (len(label.of("unknown")) > 2 and not first)


def _is_past(word: str) -> bool:
    return bool(_LOOKS_PAST.match(word)) and can_be(word, "praet", "imps") is not False
