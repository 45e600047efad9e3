"""Cutting a line's terms into sentences, and those into clauses of at most one verb."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from kronika.rulesets.realm.orders.prose.words.terms import PLACES, THINGS, UNKNOWN, Term

JOINTS = ("comma", "and", "but", "so", "then", "or", "semicolon", "dash", "colon")
OPENERS = ("if", "in-case", "because", "so-that", "that")
PREPOSITIONS = (
    *("to", "in", "from", "with", "via", "near", "between", "for", "by", "each", "against"),
    *("after", "as"),
)
# These say little of their own beside a noun such as "scouts" or "dostawy".
_LIGHT = (
    "send",
    "march",
    "make",
    "declare",
    "set",
    "give",
    "offer",
    "found",
    "build",
    "recruit",
    "receive",
)
_FOLK = ("zolnierz", "ludzie", "chlop")  # which are filler anywhere else
# What stopping something amounts to. To stop anything else is not to do it.
_STOPPED = {"march": "halt", "supply": "stop", "send": "stop", "give": "stop", "pay": "stop"}
_SUPPOSING = (
    "if",
    "when",
    "should",
    "once",
    "in case",
    "in the event",
    "w razie",
    "w przypadku",
    "na wypadek",
    "jesli",
    "jezeli",
    "gdy",
    "jak",
    "kiedy",
)
_KEPT_IN_BRACKETS = ("if", "later", "maybe", "past", "intend", "verb", "every-turn", "named")


@dataclass(slots=True, eq=False)
class Clause:
    joint: str = ""  # to the one before it; "chain" where one verb leads to another
    opener: str = ""
    terms: list[Term] = field(default_factory=list)
    verb: Term | None = None
    act: str = ""  # its verb's meaning, or that of the verb which it shares
    why: str = ""  # it is not carried out: a key of ASIDES
    doubt: str = ""  # a key of DOUBTS
    in_battle: bool = False
    next_joint: str = ""
    supposes: bool = False  # "if attacked" is a condition, unless orders for battle follow
    roles: set[str] = field(default_factory=set)  # IF_AFFORDABLE and EVERY_TURN

    def of(self, *kinds: str) -> list[Term]:
        return [term for term in self.terms if term.kind in kinds]

    def has(self, *kinds: str) -> bool:
        return bool(self.of(*kinds))

    def before_verb(self) -> list[Term]:
        return self.terms[: self.terms.index(self.verb)] if self.verb else []

    @property
    def has_strange_subject(self) -> bool:
        """ "A łucznicy niech idą", where no army is called just so."""
        if self.has("army") or self.joint not in ("but", "comma", "and"):
            return False
        before = [
            term for term in (self.before_verb() if self.verb else self.terms) if not term.after
        ]
        # After "i" or a comma, an unknown word is more often an adverb.
        kinds = ("proper", "ruler", "topic", *("unknown", "unit") * (self.joint == "but"))
        strange = any(term.kind in kinds or term.key.startswith(_FOLK) for term in before)
        does = self.verb is None or self.in_mood("third")
        return (strange and does) or any(term.key == "ja" for term in before)

    def in_mood(self, *moods: str) -> bool:
        return self.verb is not None and not self.verb.moods.isdisjoint(moods)

    @property
    def acts(self) -> list[str]:
        """ "Ciągnąć" builds a road, and marches an army."""
        others = self.verb.others if self.verb and self.verb.value == self.act else ()
        return [self.act, *(sense.value for sense in others if sense.kind == "verb")]

    @property
    def is_bare(self) -> bool:
        """It names nothing: "in the next turn", "or not"."""
        return not self.has(*THINGS, *UNKNOWN, "verb", "topic", "name", "orders")


@dataclass(slots=True)
class Sentence:
    clauses: list[Clause]
    mark: str  # what ends it


def sentences_of(terms: list[Term]) -> list[Sentence]:
    sentences: list[Sentence] = []
    run: list[Term] = []
    if (
        terms
        and terms[0].kind == "open"
        and [t.kind for t in terms].count("close") == 1
        and "close" in [t.kind for t in terms[-2:]]
    ):
        terms = [term for term in terms if term.kind not in ("open", "close")]
    for term in [*_without_brackets(terms), Term("stop", "", 0, 0)]:
        if term.kind != "stop":
            run.append(term)
        elif run:
            _blank_circumstances(run)
            _link_prepositions(run)
            clauses = _clauses(run)
            only_names = any(c.has("name") for c in clauses) and not any(c.verb for c in clauses)
            if only_names and sentences and not any(c.has("unit") for c in clauses):
                clauses[0].joint = "comma"  # "We will call it Millbrook."
                sentences[-1].clauses += clauses
            elif clauses:
                sentences.append(Sentence(clauses, term.value))
            run = []
    return sentences


def _without_brackets(terms: list[Term]) -> Iterator[Term]:
    """Brackets hold a price or a remark, a place or a name, or a clause that bears on the order."""
    inner: list[Term] | None = None
    for term in [*terms, Term("close", "", 0, 0)]:
        if term.kind == "open" and inner is None:
            inner = []
        elif term.kind == "close":
            yield from _from_brackets(inner or [])
            inner = None
        elif inner is not None:
            inner.append(term)
        else:
            yield term


def _from_brackets(inner: list[Term]) -> Iterator[Term]:
    kinds = [term.kind for term in inner]
    if [term.value for term in inner] in (["?"], ["??"]):
        yield Term("maybe", "", inner[0].start, inner[0].end)
    elif (
        not kinds
        or kinds[0] in ("because", "so-that", "instead", "was", "from", "in-case")
        or "?" in inner[-1].value
        or (kinds[0] == "not" and not {"verb", "now"} & set(kinds) and len(kinds) > 1)
    ):
        return
    elif set(kinds) & set(_KEPT_IN_BRACKETS) or kinds == ["not"]:
        edge = Term("comma", "", inner[0].start, inner[0].start)
        yield from (edge, *(term for term in inner if term.kind != "stop"), edge)
    elif kinds.count("unknown") <= 1 and not {"sum", "is", "was", "not", "money"} & set(kinds):
        priced = "amount" in kinds
        for term in inner:
            if term.kind == "amount":
                yield Term("price", term.value, term.start, term.end)
            elif term.kind not in ("stop", "unknown", "there", "there-all", *JOINTS) and not (
                priced and term.kind == "number" and len(kinds) < 6 and "times" in kinds
            ):
                yield term


def _link_prepositions(terms: list[Term]) -> None:
    """Each thing learns its preposition, which also reaches the rest of a list of its kind."""
    preposition, last, arrow = "", "", False
    for term in terms:
        sort = "place" if term.kind in PLACES else term.kind
        if term.kind in PREPOSITIONS:
            preposition, last, arrow = term.kind, "", bool(term.value)
        elif term.kind in ("verb", "now", "colon", "dash", "semicolon", "but", "then", *OPENERS):
            preposition, last = "", ""
        elif term.kind in (*THINGS, *UNKNOWN, "foe", "level", "there", "them", "us", "share"):
            if last and sort != last and last != "unknown":
                preposition = ""
            pointed = arrow and sort in ("work", "resource", "unit")
            term.after, last = "" if pointed else preposition, sort
        elif term.kind == "number":
            term.after = "" if last else preposition
            last = last or "number"


def _clauses(terms: list[Term]) -> list[Clause]:
    clauses = [Clause()]
    for index, term in enumerate(terms):
        clause = clauses[-1]
        solid = clause.terms and not (
            clause.opener and all(t.kind in OPENERS for t in clause.terms)
        )
        if term.kind in JOINTS:
            if solid:
                clauses.append(Clause(term.kind))
            elif term.kind not in ("comma", "dash") and clause.joint != "then":
                clause.joint = clause.joint if clause.joint == "but" else term.kind
        elif opener := _opener(term, clause, terms[index + 1 : index + 3]):
            if opener == "that" and len(clauses) > 1 and clauses[-2].opener and not solid:
                clauses.pop()  # "when you feel, that ..." is one condition
            elif solid and not clause.opener:
                clauses.append(Clause("", opener, [term]))
            else:
                clause.opener = clause.opener or opener
                clause.terms.append(term)
        elif (
            clause.terms
            and clause.terms[0].kind == "instead"
            and _ends_exception(clauses, terms, index)
        ):
            clauses.append(Clause("but"))
            _add(clauses[-1], term)
        elif term.kind == "instead" and clause.terms:
            clauses.append(Clause("", "", [term]))
        elif term.kind == "not" and clause.verb and term.key in ("not", "nie", "ani", "nor"):
            clauses.append(Clause("or" if term.key in ("ani", "nor") else "", "", [term]))
        elif term.kind == "verb" and clause.verb and not clause.opener:
            _add_second_verb(clauses, term)
        else:
            _add(clause, term)
    for clause in clauses:
        if clause.opener == "because" and clause.has("name"):  # "which will be called ..."
            clause.opener = ""
    for clause, following in pairwise(clauses):
        clause.next_joint = following.joint
    return [clause for clause in clauses if clause.terms]


def _opener(term: Term, clause: Clause, following: list[Term]) -> str:
    """Some words open a clause only in some places: "should they refuse", "jak zaatakują"."""
    subject = following[0].kind if following else ""
    at_start = all(one.kind == "filler" for one in clause.terms)
    if term.key in ("should", "were", "had") and at_start and subject not in ("we", "verb", ""):
        return "if"
    if term.key == "jak" and at_start and subject not in ("", "in", "to", "past"):
        return "if"
    if term.kind == "battle" and term.key.startswith(_SUPPOSING) and at_start and not clause.opener:
        clause.supposes = True
    if term.key == "po" and any(
        one.kind == "verb" and one.moods == {"noun"} for one in following[:1]
    ):
        return "if"  # "po zdobyciu"
    if term.key == "as" and subject in ("we", "them", "you", "kingdom"):
        return "because"
    if term.key == "that" and not clause.has("speech", "will", "maybe", *UNKNOWN, "is"):
        return ""
    if term.kind == "after" and not any(one.can_be("round", "number") for one in following):
        return "if"
    return term.kind if term.kind in OPENERS else ""


def _add_second_verb(clauses: list[Clause], second: Term) -> None:
    clause = clauses[-1]
    first = clause.verb
    assert first is not None
    completes = second.key in ("going", "up", "built", "started") and "past" not in first.moods
    if completes and first.value in ("receive", "make") and clause.has("work"):
        second.kind, first.value, clause.act = "filler", "build", "build"  # "get a mine going"
        return
    if (
        "stop" in clause.acts
        and (second.value in _STOPPED or first.value == "halt")
        and second.moods & {"noun", "ing", "infinitive"}
    ):
        first.value = "stop"
    nouns = [verb for verb in (first, second) if "noun" in verb.moods]
    meant = ""
    if "stop" in (first.value, second.value) or (first.value == "halt" and nouns == [second]):
        other = second if first.value in ("stop", "halt") else first
        meant = _STOPPED.get(other.value, "not")
    elif len(nouns) == 1:
        finite = second if nouns[0] is first else first
        weak = nouns[0].value in ("build", "march", "equip", "buy", "offer", "declare", "attack")
        if finite.value in _LIGHT and not (weak and finite.value in ("build", "found", "recruit")):
            meant = nouns[0].value
        elif not clause.has(*PLACES) or nouns[0] is first:
            meant = finite.value
    elif first.value == second.value or first.value in ("make", "keep"):
        meant = second.value
    if not meant:
        clauses.append(Clause("chain", "", [second], second, second.value))
        return
    clause.terms.append(second)
    clause.verb = second if nouns == [first] else first
    clause.act = meant
    (first if clause.verb is second else second).kind = "not" if meant == "not" else "ruler"


def _blank_circumstances(terms: list[Term]) -> None:
    """What follows "despite" or "w ramach" is no part of the order, whatever it names."""
    length = -1
    for index, term in enumerate(terms):
        if term.kind == "about":
            term.kind, length = "filler", 0
        elif length >= 0 and not _resumes(terms, index, length):
            length += term.kind != "filler"
            term.kind = "filler"
        else:
            length = -1


def _resumes(terms: Sequence[Term], index: int, passed: int) -> bool:
    term, following = terms[index], terms[index + 1 : index + 2]
    if term.kind in (*JOINTS, *OPENERS, "we", "will", "not") or (
        term.kind == "verb" and term.moods - {"noun"}
    ):
        return True
    placed = term.kind in ("in", "to") and any(one.kind in PLACES for one in following)
    return placed or (passed > 0 and term.kind in ("army", "number", "amount"))


def _add(clause: Clause, term: Term) -> None:
    clause.terms.append(term)
    if term.kind == "verb" and not clause.verb:
        clause.verb, clause.act = term, term.value


def _ends_exception(clauses: Sequence[Clause], terms: Sequence[Term], index: int) -> bool:
    """In "zamiast zamku budujemy kuźnię" the order begins with its verb."""
    finite = terms[index].kind == "verb" and not terms[index].moods.isdisjoint(
        ("first", "command", "third")
    )
    return len(clauses[-1].terms) > 1 and (finite or terms[index].kind == "we")
