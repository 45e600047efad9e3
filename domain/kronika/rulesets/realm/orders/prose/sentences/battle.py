"""Orders for a battle, in prose: what to do, and when."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise

from kronika.rulesets.realm.battles.rules import WITHDRAW
from kronika.rulesets.realm.battles.standing_orders import Order, Test, Trigger
from kronika.rulesets.realm.orders.prose.sentences.clauses import Clause
from kronika.rulesets.realm.orders.prose.words.inflection import target_in_nominative
from kronika.rulesets.realm.orders.prose.words.terms import PLACES, UNKNOWN, Term

_NO_STRATEGIES = frozenset(
    "none light token heavy highest expansionist pacifist peaceful warlike monthly".split()  # noqa: SIM905
)
_NOT_OF_BATTLE = ("edict", "unit", "work", "amount", "price", "stance")
_BATTLE_ACTS = ("", "fight", "drink", "withdraw", "attack", "march", "set", "keep", "halt", "take")
_SIGNS = ("hp", "round", "melee", "share", "meet", "attacked", "walls-stand", "walls-down")
_LIMITS = ("until", "till", "while", "before", "dopoki", "poki", "zanim")


def mark_battle(clauses: Sequence[Clause], *, expected: bool) -> None:
    """Find the clauses that are about fighting, whose conditions are then triggers.

    `expected`: a heading, or an earlier sentence, has said that such orders follow.
    """
    expected = expected or any(
        clause.has("battle")
        or _has_trigger(clause)
        or (clause.act in ("fight", "drink") and not _only_heals(clause))
        for clause in clauses
    )
    labelled = [one for label, one in pairwise(clauses) if _is_an_edict(label, one)]
    acting = [one for one in clauses if _is_action(one, expected) and one not in labelled]
    for clause in clauses if acting else ():
        is_when = (_has_trigger(clause) or _is_a_limit(clause)) and not clause.has(*_NOT_OF_BATTLE)
        only_says_so = (clause.has("battle") or clause.act == "fight") and not clause.has(*PLACES)
        clause.in_battle = clause in acting or is_when or (only_says_so and not clause.opener)


def _only_heals(clause: Clause) -> bool:
    """It means potions in a battle, and rest anywhere else."""
    heals = clause.verb is not None and clause.verb.key.startswith(("heal", "lecz"))
    return heals and not clause.has("resource")


def _is_an_edict(label: Clause, clause: Clause) -> bool:
    """ "Podatki: normalne" is no strategy, whatever stands above it."""
    of_edict = label.has("edict") or (label.act == "recruit" and not label.has("unit"))
    return of_edict and clause.joint in ("colon", "dash") and not label.has("level", "number")


def _has_trigger(clause: Clause) -> bool:
    if any(term.can_be("under", "over") for term in clause.terms) and clause.has("number"):
        return True
    fights = clause.opener == "if" and (clause.has("battle") or _is_attacked(clause))
    return fights or any(term.can_be(*_SIGNS) for term in clause.terms if term.kind != "filler")


def _is_action(clause: Clause, expected: bool) -> bool:
    fits = any(act in _BATTLE_ACTS for act in clause.acts) or (
        expected and clause.has("tactic", "level") and clause.act != "recruit"
    )
    goods = any(term.value != "potions" for term in clause.of("resource")) and not expected
    if clause.has(*_NOT_OF_BATTLE) or goods or not fits or clause.opener:
        return False
    if clause.has(*PLACES) and not clause.has("battle") and clause.act not in ("fight", "drink"):
        return False
    actions = list(_actions(clause))
    plain = [one for one in actions if one.action in ("tactic", "hold-fire", "target")]
    if (
        any(term.after == "for" for term in clause.of("army"))
        and clause.has("resource")
        and not clause.has("battle")
    ):
        return False  # "potions for the Guard" are bought
    manner = clause.has("army") and any(one.action == "strategy" for one in actions)
    return bool(actions) and (expected or bool(plain) or manner)


def _actions(clause: Clause) -> Iterator[Order]:
    for term in clause.terms:
        if term.kind == "level" and term.value not in _NO_STRATEGIES and term.after != "from":
            yield Order("strategy", term.value)
        elif term.kind == "tactic":
            yield Order("learn" if clause.has("learn") else "tactic", term.value)
        elif term.kind == "hold-fire":
            yield Order("hold-fire")
        elif (term.kind, term.value) == ("resource", "potions") or (
            term is clause.verb and _only_heals(clause)
        ):
            yield Order("potion")
        elif term is clause.verb and ("verb", "withdraw") in (
            (term.kind, clause.act),
            *term.others,
        ):
            yield Order("tactic", WITHDRAW)
        elif term.kind in ("foe", "proper") and clause.act == "attack":
            yield Order(
                "target", term.value if term.kind == "foe" else target_in_nominative(term.value)
            )


class Unclear(Exception):
    """A condition was not understood, and the order is not the same without it."""


def standing_orders(clauses: Sequence[Clause], enemy: str) -> list[Order]:
    """Each action, with the triggers in its clause, or else in the one that it leans on."""
    found: list[tuple[list[Order], list[Trigger]]] = []
    waiting: list[Trigger] = []
    later = any(clause.has("melee") for clause in clauses)
    for index, clause in enumerate(clauses):
        actions = [] if clause.opener else list(_actions(clause))
        triggers = list(_triggers(clause, enemy, later))
        if (clause.opener == "if" or _is_a_limit(clause)) and not triggers:
            raise Unclear
        if actions:
            shares = clause.joint == "and" and not (triggers or waiting) and _is_led(clauses, index)
            found.append(
                (actions, [*waiting, *triggers, *(found[-1][1] if shares and found else ())])
            )
            waiting = []
        elif found and not found[-1][1] and not waiting and _trails(clauses, index):
            found[-1][1].extend(triggers)
        else:
            waiting += triggers
    if waiting and (not found or found[-1][1]):
        raise Unclear
    if waiting:
        found[-1][1].extend(waiting)
    orders = [
        Order(o.action, o.what, tuple(dict.fromkeys(when))) for some, when in found for o in some
    ]
    timed = [
        (order.action, order.what) for order in orders if order.when and order.action != "strategy"
    ]
    return [order for order in orders if order.when or (order.action, order.what) not in timed]


def _trails(clauses: Sequence[Clause], index: int) -> bool:
    """Whether a condition is for the action before it, and not for the next."""
    if clauses[index].joint in ("but", "and", "semicolon", "then"):
        return not any(list(_actions(clause)) for clause in clauses[index + 1 :])
    following = clauses[index + 1 : index + 2]
    takes_it = any(
        list(_actions(one)) and one.joint in ("comma", "colon", "dash") and not _has_trigger(one)
        for one in following
    )
    owned = any(one.opener and not list(_actions(one)) for one in clauses[index + 2 : index + 3])
    strategy = any(one.action == "strategy" for one in _actions(clauses[index - 1]))
    return not (takes_it and strategy and not owned and clauses[index].joint == "comma")


def _is_led(clauses: Sequence[Clause], index: int) -> bool:
    """In "under half HP, drink and withdraw" both wait, unless the second has its own."""
    has_own = any(
        one.opener and _trails(clauses, index + 1) for one in clauses[index + 1 : index + 2]
    )
    return (
        not has_own
        and index > 1
        and not list(_actions(clauses[index - 2]))
        and not _has_trigger(clauses[index - 1])
    )


def _triggers(clause: Clause, enemy: str, melee_follows: bool) -> Iterator[Trigger]:
    terms = clause.terms
    until = any(
        t.can_be("until") or t.key in ("until", "till", "before", "zanim", "az do") for t in terms
    )
    if any(term.can_be("round") for term in terms):
        yield from _rounds(clause, until)
    elif clause.has("number", "share"):
        yield _strength(clause, until)
    for term in terms:
        if term.kind == "melee":
            before = terms[terms.index(term) - 1].key == "do" and not clause.opener
            yield Trigger("ranged" if until or before else "melee")
        elif term.kind == "ranged" or (term.kind == "at-first" and melee_follows):
            yield Trigger("ranged")
        elif term.kind in ("walls-stand", "walls-down"):
            yield Trigger("walls-stand" if term.kind == "walls-stand" else "walls-down")
        elif term.kind == "meet" and not clause.has("number", "share"):
            named = clause.of("foe", "kingdom", "proper")
            if not named and not clause.has("them", "speaker", "you") and clause.has(*UNKNOWN):
                raise Unclear
            yield Trigger("facing", whom=named[0].value if named else enemy * clause.has("them"))


def _rounds(clause: Clause, until: bool) -> Iterator[Trigger]:
    at = next(n for n, term in enumerate(clause.terms) if term.can_be("round"))
    numbers = [t for t in clause.terms[max(at - 3, 0) : at + 3] if t.kind == "number"]
    if not numbers:
        raise Unclear
    number, keys = int(numbers[-1].value), {term.key for term in clause.terms}
    lead = numbers[0].after
    if until or (lead == "to" and "do" in keys):
        yield Trigger("until-round", number)
    elif lead == "after" or (lead == "each" and "po" in keys):
        yield Trigger("from-round", number + 1)
    elif lead == "from" or keys & {"from", "od", "on", "onwards", "onward", "starting"}:
        yield Trigger("from-round", number)
    elif lead in ("via", "for") or len(numbers) > 1 or number == 1:
        yield Trigger("until-round", number + 1)
    else:
        yield from (Trigger("from-round", number), Trigger("until-round", number + 1))


def _strength(clause: Clause, until: bool) -> Trigger:
    amount = clause.of("number", "share")[0]
    before = clause.terms[: clause.terms.index(amount)]

    def says(terms: Sequence[Term], kind: str) -> bool:
        return any(term.can_be(kind) for term in terms)

    over = (
        says(before, "over")
        or says(clause.terms, "at-least")
        or any(t.key == "over" for t in before)
    )
    strict = says(before, "under") or (over and not says(clause.terms, "at-least"))
    value, of = map(int, amount.value.split("/")) if "/" in amount.value else (int(amount.value), 0)
    if says(clause.terms, "lose"):
        if not of:
            raise Unclear
        left = 1 - Fraction(value, of)
        value, of = (100 - value, 100) if of == 100 else (left.numerator, left.denominator)
        over, strict = False, True
    elif not (strict or of or says(clause.terms, "hp") or says(clause.terms, "at-most")):
        raise Unclear
    if until:
        over, strict = not over, not strict
    theirs = clause.has("speaker") or (bool(clause.opener) and clause.has("foe"))
    tests: dict[bool, tuple[Test, Test]] = {
        False: ("hp-under", "enemy-hp-under"),
        True: ("hp-over", "enemy-hp-over"),
    }
    if not strict and not of:
        value += -1 if over else 1
    return Trigger(tests[over][theirs], value, of, or_equal=not strict and of > 0)


def _is_attacked(clause: Clause) -> bool:
    """ "If anyone attacks them" is any battle at all."""
    return clause.act == "attack" and not clause.has("kingdom", "foe", "not", *PLACES)


def _is_a_limit(clause: Clause) -> bool:
    return clause.terms[0].key in _LIMITS
