"""Which kind of order each clause belongs to, and which of its things go with which."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise

from kronika.rulesets.realm.orders.prose.sentences.clauses import Clause
from kronika.rulesets.realm.orders.prose.words.terms import PLACES, THINGS, Term

THERE = ("there", "there-all", "there-first", "there-last")
_WHERE = (*PLACES, *THERE)
_WHOM = ("kingdom", "them")
_TYING = "offer found make send set"
# What a clause is about: the first row that has its verb's meaning, and one of each set of terms.
# "-" stands for no verb.
_FRAMES: tuple[tuple[str, str, *tuple[tuple[str, ...], ...]], ...] = (
    (
        "edict",
        "- set lift lower raise keep halt declare make march stop discard give take offer build"
        " disband demolish send buy",
        ("edict",),
    ),
    ("edict", "recruit", ("bare-level",)),
    ("edict", "- set declare make take offer", ("topic",), ("militancy",)),
    (
        "stance",
        "- offer declare make send march found stop ally give set write buy receive",
        ("stance",),
    ),
    ("stance", "ally", ("kingdom", "them")),
    ("tie", f"- {_TYING} build declare stop demolish withdraw", ("embassy", "treaty"), _WHOM),
    ("pact", f"- {_TYING} declare stop withdraw", ("pact",), _WHOM),
    ("route", "- found build make set send raise", ("route",)),
    ("spy", "send set make", ("spies",), _WHOM),
    ("spy", "spy", _WHOM),
    ("answer", "offer", ("invitation",)),
    ("answer", "suppress", ("demand",)),
    ("ransom", "ransom", ("proper", "army")),
    ("ransom", "pay give", ("ransom",), ("proper", "army")),
    ("give-design", "give send supply", ("design",), ("unit",), _WHOM),
    ("design", "design", ("topic", "proper", "name")),
    ("leader", "- appoint make recruit", ("role",), ("name",)),
    ("dismiss-leader", "disband stop demolish discard", ("role",)),
    ("capital", "send march set make halt declare", ("capital",), ("no-army",)),
    ("reserve", "- send march make halt keep withdraw stop", ("reserve",), ("army", "them")),
    ("patrol", "patrol", _WHERE),
    ("guard", "guard", ("army", *_WHERE)),
    ("follow", "follow march", ("followed",)),
    ("merge", "merge", ("armies",)),
    ("split", "split", ("army",)),
    ("forage", "forage", ("army", "all-armies", "them", "")),
    ("repair", "repair", ("work",)),
    ("pay-arrears", "- pay give receive found send make", ("arrears",)),
    ("recruit", "- recruit hire raise buy make found build take receive", ("unit",)),
    ("gift", "- send give pay receive offer march", ("amount",), ("kingdom", "them")),
    (
        "build",
        "- build found raise make buy receive give recruit set equip claim halt march take",
        ("work",),
    ),
    ("demolish", "demolish disband discard", ("work",)),
    ("retraction", "stop", ("work", "unit")),
    (
        "goods",
        "- buy equip give send receive supply stop discard take build make offer keep"
        " disband hire claim",
        ("resource",),
    ),
    ("goods", "stop supply", ("kingdom",)),
    ("settle", "- found build make raise buy", ("settlement",), ("proper", "name", "hex")),
    ("settle", "found", ("proper", "name")),
    ("settle", "found", ("hex",), ("",)),
    ("claim", "- send march claim take build make", ("dominion",), ("hex",), ("no-army",)),
    ("appoint", "- appoint make take give claim receive halt set", ("commander",)),
    ("appoint", "appoint", ("proper", "name")),
    ("disband", "disband", ("army", "all-armies", "them", "")),
    ("march", "send march", ("home",), PLACES),
    ("disband", "send march", ("home",)),
    ("pay-arrears", "pay", ("army", "them", "")),
    ("gift", "give", ("amount",), ("",)),
    ("gift", "give pay send", ("price",), ("kingdom",)),
    ("cede", "cede give discard", PLACES, ("kingdom", "them")),
    ("explore", "explore", (*_WHERE, "them")),
    ("claim", "claim conquer buy", (*_WHERE, "them", "underfoot", "hex-word")),
    ("march", "march send withdraw attack", (*_WHERE, "proper")),
    ("march", "take make", ("army",), ("to",), _WHERE),
    ("claim", "take", PLACES),
    ("halt", "halt keep stop", ("army", "all-armies", "them", "")),
    ("march", "-", ("army", "all-armies"), _WHERE),
    ("recruit", "recruit hire", ("mercenary", "number"), ("",)),
)
_OF_PLACES = ("claim", "explore", "march", "cede")
_INTERJECTIONS = ("czekaj", "poczekaj", "zaczekaj", "wait")  # "albo nie, czekaj"
_MILITANCY = ("pacifist", "peaceful", "warlike")


@dataclass(slots=True)
class Group:
    """Neighbouring clauses that give one kind of order. With no kind, they give none."""

    kind: str
    clauses: list[Clause] = field(default_factory=list)
    act: str = ""
    nouns_only: bool = False  # the verb before it did not fit

    def of(self, *kinds: str) -> list[Term]:
        return [term for clause in self.clauses for term in clause.of(*kinds)]


@cache
def _frames_of(act: str) -> list[tuple[str, Sequence[Sequence[str]]]]:
    return [(kind, needs) for kind, acts, *needs in _FRAMES if act in acts.split()]


def _kind_of(clause: Clause, act: str) -> str:
    kinds = {term.kind for term in clause.terms if not _is_circumstance(clause, term)}
    kinds |= {""} if clause.verb else set()
    kinds |= {"no-army"} if "army" not in kinds else set()
    kinds |= {"bare-level"} if "level" in kinds and "number" not in kinds else set()
    kinds |= {"militancy" for term in clause.of("level") if term.value in _MILITANCY}
    kinds |= _particulars(clause, act)
    if act in ("march", "halt", "take") and "army" in kinds:
        kinds -= {"work"}  # it goes by the road, or stands in the fort
    alone = len(clause.terms) == 1 and "comma" in (clause.joint, clause.next_joint)
    if alone and clause.terms[0].key in _INTERJECTIONS:
        return ""
    if act == "pay" and "for" in kinds and kinds.isdisjoint((*THINGS, "arrears", "ransom")):
        return ""  # "to pay for it"
    for kind, needs in _frames_of(act or "-"):
        if not any(map(kinds.isdisjoint, needs)):
            elsewhere = kind in _OF_PLACES and not kinds.isdisjoint(("work", "unit", "edict"))
            return "" if elsewhere else kind
    return ""


def _particulars(clause: Clause, act: str) -> set[str]:
    """Each affair by its own name, and what only the order of the words tells."""
    found = {term.value for term in clause.of("affair") if term.after not in ("near", "for")}
    if len(armies := clause.of("army", "foe")) > 1:
        found |= {"armies"} if len(armies) == len(clause.of("army")) else set()
    if armies and not clause.has(*PLACES):
        behind = any(a.key == "za" and b in armies for a, b in pairwise(clause.terms))
        found |= {"followed"} if behind or act == "follow" else set()
    if len(towns := clause.of("town")) == 2 and any(map(is_capital, towns)):
        found.add("capital")
    return found


def is_capital(town: Term) -> bool:
    """Whether it is "the capital" that something is done to."""
    return town.key.startswith(("stoli", "capital")) and not town.after


def _is_circumstance(clause: Clause, term: Term) -> bool:
    """ "na wojnę", "for 6 BP" and "near the mine" are not what is ordered."""
    if term.kind == "work":
        there = term.after == "in" and clause.act in ("halt", "march", "take", "receive", "claim")
        goal = term.after == "to" and clause.act not in ("give", "build")
        return term.after in ("near", "from") or there or goal
    if term.kind == "proper":
        return term.after in ("from", "with") and not clause.verb
    return term.kind == "amount" and term.after in ("for", "each")


def groups_of(clauses: Sequence[Clause], act_above: str) -> list[Group]:
    """`act_above` is the verb of the heading, if it has one."""
    groups: list[Group] = []
    waiting: list[Clause] = []
    acts, shared = [act_above], ""
    for clause in clauses:
        last = groups[-1] if groups else None
        if clause.verb or (clause.act and clause.act != shared):
            acts, shared = clause.acts, clause.act
        elif not clause.act:
            acts = [act_above]
        kind, act = _frame(clause, acts, waiting, last)
        if kind and clause.verb:
            acts = [act]
        if last and not any(one.verb for one in waiting) and _adds_to(last, clause):
            last.clauses += [*waiting, clause]
            waiting = []
        elif not kind:
            waiting.append(clause)
        else:
            split = _first_of_next(waiting, last, clause)
            _close(groups, waiting[:split])
            if not (groups and groups[-1].kind == kind and _goes_on(groups[-1], clause, act)):
                groups.append(Group(kind, nouns_only=bool(acts[0]) and not act))
            groups[-1].clauses += [*waiting[split:], clause]
            groups[-1].act, waiting = groups[-1].act or act, []
    _close(groups, waiting)
    return [group if group.kind else _as_a_whole(group) for group in groups]


def _as_a_whole(group: Group) -> Group:
    """In "a new village, Fox Hollow, at 0507" no one clause has all that the order needs."""
    whole = Clause(terms=[term for clause in group.clauses for term in clause.terms])
    settles = _kind_of(whole, "") == "settle" and whole.has("hex") and whole.has("proper", "name")
    fits = group.act in ("", "found", "build", "make", "raise", "buy")
    return Group("settle", group.clauses, group.act) if settles and fits else group


def _frame(
    clause: Clause, acts: Sequence[str], waiting: Sequence[Clause], last: Group | None
) -> tuple[str, str]:
    """A clause's kind of order, and the meaning of its verb that gives it."""
    if clause.in_battle:
        return "in-battle", acts[0]
    fitting = [(kind, act) for act in acts if (kind := _kind_of(clause, act))]
    headed = [
        one for one in fitting if one[0] not in ("halt", "disband", "pay-arrears", "march", "claim")
    ]
    weak = [one for one in fitting if one[0] == "halt" and clause.has("to")]
    if fitting:
        return (headed or [one for one in fitting if one not in weak] or fitting)[0]
    if clause.verb and waiting and not clause.has(*THINGS) and clause.joint in ("dash", "colon"):
        whole = Clause(
            terms=[*waiting[-1].terms, *clause.terms], verb=clause.verb
        )  # "0404 - claim"
        return _frame(whole, acts, (), None)
    if clause.verb:
        return "", acts[0]
    sent_on = any(term.after == "to" for term in clause.of(*PLACES)) and clause.joint == "then"
    if sent_on and last and last.kind in ("goods", "pay-arrears") and not _kind_of(clause, ""):
        return "march", "march"
    bound = not acts[0] and clause.has(*PLACES) and any(one.has("army") for one in waiting[-1:])
    return _kind_of(clause, "") or "march" * bound, ""


def _adds_to(group: Group, clause: Clause) -> bool:
    """A place or recruits' equipment, or the second half of "take it and give it to those"."""
    calls = clause.has("name") or (
        any(not t.after for t in clause.of("proper"))
        and not clause.has(*THINGS)
        and not group.of("name")
    )
    if group.kind in ("recruit", "settle") and calls and not (clause.verb and clause.has(*THINGS)):
        return not clause.has("unit", "settlement")
    if group.kind == "route" and clause.has("wares", "amount", "price", *PLACES):
        return all(term.kind in ("amount", *PLACES) for term in clause.of(*THINGS)) and not (
            clause.verb and clause.has(*PLACES) and not clause.has("wares")
        )
    if group.kind == "recruit" and clause.has("resource"):
        return not clause.has("army", "kingdom", "unit", "all-armies")
    if group.kind in ("build", "demolish", "settle", "recruit") and not clause.verb:
        things = clause.of(*THINGS)
        placed = bool(things) and all(term.kind in PLACES for term in things)
        return (
            placed
            and (not group.of(*PLACES) or clause.joint == "and")
            and clause.joint != "semicolon"
            and clause.next_joint not in ("colon",)
        )
    takes = group.kind == "goods" and group.act in ("take", "discard")
    gives = clause.verb is not None and clause.act in ("give", "send")
    return takes and gives and clause.has("army") and not clause.has("resource")


def _goes_on(group: Group, clause: Clause, act: str) -> bool:
    if group.kind == "march" and clause.has_strange_subject:
        return False
    same = (
        group.act == act
        or not group.act
        or group.kind == "build"
        or (group.kind == "march" and not clause.has("army"))
    )
    return (same and group.clauses[-1].roles == clause.roles and clause.joint != "semicolon") or (
        group.kind == "in-battle"
    )


def _close(groups: list[Group], waiting: Sequence[Clause]) -> None:
    """What has no verb of its own goes with the order before it."""
    for clause in waiting:
        last = groups[-1].kind if groups else ""
        anothers = last == "march" and clause.has("hex") and clause.has_strange_subject
        if groups and not (clause.verb or anothers) and (clause.joint != "semicolon" or not last):
            groups[-1].clauses.append(clause)
        else:
            groups.append(Group("", [clause], clause.act))


def _first_of_next(waiting: Sequence[Clause], last: Group | None, clause: Clause) -> int:
    """Where those of the waiting clauses begin that go with this one, not with the last."""
    verbs = [n for n, one in enumerate(waiting) if one.verb]
    if verbs and (not clause.verb or clause.joint == "chain"):
        return verbs[-1]
    start = verbs[-1] + 1 if verbs else 0
    if last is None or not last.kind or not waiting:
        return start
    if clause.joint in ("colon", "dash") and waiting[-1].joint not in ("colon", "dash"):
        listed = (n for n in range(len(waiting) - 1, start - 1, -1) if waiting[n].joint != "and")
        return next(listed, len(waiting) - 1)
    things = clause.of(*THINGS)
    sort = things[0].kind if things else "army"
    if (clause.joint in ("and", "comma") and sort == "army") or not clause.has("army"):
        for index in range(start, len(waiting)):
            ended = waiting[index].joint != "and" or last.of(*THINGS)[-1:] != last.of("army")[-1:]
            subjects = all(one.has("army") and not one.has(*PLACES) for one in waiting[index:])
            if (
                subjects
                and ended
                and (
                    last.of("army")
                    or last.kind
                    in ("build", "edict", "claim", "explore", "stance", "gift", "recruit", "settle")
                )
            ):
                return index
    fresh = (n for n in range(start, len(waiting)) if waiting[n].joint in ("but", "semicolon"))
    return next(fresh, len(waiting))


@dataclass(slots=True)
class _Item:
    heads: list[Term] = field(default_factory=list)
    partners: list[Term] = field(default_factory=list)
    head_first: bool = True


def paired(
    group: Group,
    is_head: Callable[[Term], bool],
    is_partner: Callable[[Term], bool],
    fits: Callable[[Term, Term], bool] = lambda _head, _partner: True,
) -> Iterator[tuple[Term, list[Term]]]:
    """Each head with its partners, as lists share them.

    "a smithy and a stable in Lipnik", "w Lipniku kuźnia i stajnia", "farms at 0101 and 0102".
    """
    items = _merged(list(_items(group, is_head, is_partner)))
    for index, item in enumerate(items):
        earlier = [one for one in items[:index] if one.partners][-1:]
        later = [one for one in items[index + 1 :] if one.partners][:1]
        lenders = [
            *(one for one in earlier if not one.head_first),
            *(one for one in later if one.head_first),
            *earlier,
            *later,
        ]
        for head in item.heads:
            lent = ([term for term in one.partners if fits(head, term)] for one in lenders)
            yield head, item.partners or next(filter(None, lent), [])


def _items(
    group: Group, is_head: Callable[[Term], bool], is_partner: Callable[[Term], bool]
) -> Iterator[_Item]:
    for clause in group.clauses:
        item = _Item()
        for term in clause.terms:
            if not ((head := is_head(term)) or is_partner(term)):
                continue
            if (
                item.heads
                and item.partners
                and head == item.head_first
                and _repeats(clause, term, is_head, is_partner)
            ):
                yield item
                item = _Item()
            if not item.heads and not item.partners:
                item.head_first = head
            (item.heads if head else item.partners).append(term)
        if item.heads or item.partners:
            yield item


def _repeats(
    clause: Clause, term: Term, is_head: Callable[[Term], bool], is_partner: Callable[[Term], bool]
) -> bool:
    """ "farm 0203 mine 0301" is two items, and "z Lipnika drogę do 0203" one."""
    other = is_partner if is_head(term) else is_head
    return any(map(other, clause.terms[clause.terms.index(term) + 1 :]))


def _merged(items: list[_Item]) -> list[_Item]:
    """Partners that stand alone go to the head before them, or else to the next."""
    merged: list[_Item] = []
    waiting: list[Term] = []
    for index, item in enumerate(items):
        if item.heads:
            if waiting:
                item.partners[:0], item.head_first, waiting = waiting, False, []
            merged.append(item)
            continue
        wanted = any(one.heads for one in items[index + 1 :])
        if merged and not waiting and (merged[-1].head_first or not wanted):
            merged[-1].partners += item.partners
        else:
            waiting += item.partners
    return merged
