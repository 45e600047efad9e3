"""A sentence that only qualifies what came before it: "But only if they refuse"."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from kronika.rulesets.realm.orders.prose.sentences.clauses import Sentence
from kronika.rulesets.realm.orders.prose.words.terms import THINGS


def mark_afterthoughts(sentences: Sequence[Sentence]) -> None:
    """ "Wojna z Borowią. Ale tylko jeśli odmówią." """
    for earlier, sentence in pairwise(sentences):
        why, offered = afterthought(sentence), sentence.clauses[0].joint == "or"
        doubt = "choice" * offered or "retracted" * sentence.clauses[0].has("slip")
        for clause in earlier.clauses:
            clause.why, clause.doubt = clause.why or why, clause.doubt or doubt


def refers_back(sentence: Sentence) -> bool:
    """Whether it is about "all of the above"."""
    for clause in sentence.clauses[:2]:
        solid = [
            term
            for term in clause.terms
            if term.kind not in ("filler", "verb", "not", "topic", "from")
        ]
        if solid and solid[0].can_be("above"):
            return True
    return False


def afterthought(sentence: Sentence) -> str:
    """Why what came before this sentence is not meant, if that is all that it says."""
    first, clauses, refers = sentence.clauses[0], sentence.clauses, refers_back(sentence)
    main = [clause for clause in clauses if not clause.opener]
    if first.has("joke") or (first.joint in ("but", "or") and first.is_bare and first.has("not")):
        return "retracted"
    acts = ("make", "stop", "") if refers else ("",)
    if any(clause.has(*THINGS) or (clause.verb and clause.act not in acts) for clause in main):
        return ""
    if refers:  # only what is said of "the above" counts: not "that is all, more next turn"
        at = next(n for n, c in enumerate(clauses) if any(t.can_be("above") for t in c.terms))
        tail = takewhile(lambda clause: clause.opener or clause.is_bare, clauses[at + 1 :])
        clauses = [clauses[at], *tail]
        if clauses[0].has("past") and clauses[0].has("unknown") and not clauses[0].has("was"):
            return ""  # "the above replaces my earlier orders"
    whys = [clause.why or "plan" * clause.has("maybe") for clause in clauses]
    why = next((why for why in whys if why in ("condition", "plan", "past", "speech")), "")
    if refers:
        denied = any(clause.has("not") and not clause.has("unknown") for clause in clauses)
        return "retracted" if denied or any(clause.act == "stop" for clause in clauses) else why
    bare = all(clause.is_bare for clause in main) and not any(c.has("will", "is") for c in main)
    is_tail = first.joint in ("but", "or") or first.terms[0].key in ("only", "chyba ze", "unless")
    return why if bare and is_tail and why != "speech" else ""
