"""Which clauses of a sentence are meant, and not asked, supposed, planned, reported or denied."""

from collections.abc import Sequence

from kronika.rulesets.realm.orders.prose.sentences.agents import is_willed, looks_past, mark_agents
from kronika.rulesets.realm.orders.prose.sentences.clauses import Clause, Sentence
from kronika.rulesets.realm.orders.prose.words.inflection import can_be
from kronika.rulesets.realm.orders.prose.words.terms import PLACES, THINGS, UNKNOWN, Term
from kronika.rulesets.realm.orders.readings import EVERY_TURN, IF_AFFORDABLE

KEPT_CONDITION = "kept"  # in place of a reason: the clause has become a role of the order
_AUXILIARIES = frozenset(
    """can could may will would shall should do does did is are am was what which who where when
    what's any jaki jaka jakie co kto gdzie kiedy ktory ktora ktore moge mozna""".split()  # noqa: SIM905
)
_WAITING = ("when", "once", "as soon as", "gdy", "kiedy", "jak tylko", "unless")
_TIMES = {"later": "plan", "past": "past"}


def judge(sentence: Sentence, *, listed: bool, accented: bool, follows_order: bool) -> None:
    """`listed`: it is an item of a list. `accented`: its writer types Polish letters."""
    clauses = sentence.clauses
    for clause in clauses:
        _excuse_negation(clause)
    _share_verbs(clauses)
    _mark_questions(sentence)
    _mark_conditions(clauses)
    _mark_cues(clauses)
    _mark_subordinates(clauses)
    _mark_negations(clauses)
    mark_agents(clauses, listed, accented, follows_order)
    _mark_choices(clauses)
    _mark_threats(sentence)
    for index, clause in enumerate(clauses):
        if clause.has("every-turn"):
            for reached in _reach(clauses, index, "every-turn"):
                reached.roles.add(EVERY_TURN)


def _set_aside(clauses: Sequence[Clause], why: str) -> None:
    for clause in clauses:
        clause.why = clause.why or why


def _call_in_doubt(clauses: Sequence[Clause], doubt: str) -> None:
    for clause in clauses:
        clause.doubt = clause.doubt or doubt


def _excuse_negation(clause: Clause) -> None:
    """ "No taxes" sets them, and "we no longer supply" stops a supply."""
    solid = [
        term
        for term in clause.terms
        if term.kind not in ("filler", "now", "already", "year", "topic")
    ]
    if [term.kind for term in solid[1:]] == ["edict"] and solid[0].key.startswith(
        ("no", "bez", "zadn")
    ):
        solid[0].kind, solid[0].value = "level", "none"
    ceases = clause.has("already") and clause.act in ("supply", "send", "receive", "")
    if ceases and clause.has("not") and (clause.has("resource") or clause.act == "supply"):
        clause.act, clause.of("not")[0].kind = "stop", "filler"


def _share_verbs(clauses: Sequence[Clause]) -> None:
    act = ""
    for clause in clauses:
        if clause.opener and clause.opener not in ("so-that", "that"):
            continue
        if clause.act or clause.joint == "semicolon":
            act = clause.act
        clause.act = act


def _speaks_for_itself(clause: Clause) -> bool:
    """It has a verb, and we or one of our armies do it."""
    before = clause.before_verb()
    another = clause.in_mood("third") and any(term.kind in UNKNOWN for term in before)
    polish_person = (clause.in_mood("first") and not another) or (
        clause.in_mood("command") and not before
    )
    return polish_person or any(term.kind in ("we", "army") for term in before)


def _mark_questions(sentence: Sentence) -> None:
    clauses, asks = sentence.clauses, "?" in sentence.mark
    if any(term.key.endswith(("you please", "you kindly")) for term in clauses[0].of("will")):
        return
    for index, clause in enumerate(clauses):
        first, second = (*clause.terms, clause.terms[0])[:2]
        inverted = first.key in _AUXILIARIES and (
            asks
            or (second.kind == "we" and not index and first.key not in ("what", "when", "where"))
        )
        if clause.has("question") or inverted:
            stands = asks and index and (clauses[0].in_mood("first") or clauses[0].has("we"))
            choice = clause.terms[0].key == "czy" and index and not stands
            _set_aside(clauses[index if stands or not (asks or choice) else 0 :], "question")
            return
    tag = len(clauses) > 1 and not clauses[-1].has(*THINGS) and _speaks_for_itself(clauses[0])
    if asks:
        _set_aside(clauses[-1:] if tag else clauses, "question")


def _start_of_thought(clauses: Sequence[Clause], index: int) -> int:
    """Where the clauses that one trailing remark bears on begin."""
    while index and (
        clauses[index].joint not in ("but", "semicolon", "so") or _is_tail(clauses[index])
    ):
        index -= 1
    return index


def _is_tail(clause: Clause) -> bool:
    """ "..., but only if they refuse" adds nothing but its condition."""
    return clause.is_bare or bool(clause.opener)


def _to_the_end(clauses: Sequence[Clause], index: int) -> Sequence[Clause]:
    end = next((n for n in range(index + 1, len(clauses)) if _turns_to_now(clauses[n])), None)
    return clauses[index:end]


def _turns_to_now(clause: Clause) -> bool:
    immediately = ("immediately", "at once", "right away", "natychmiast", "od razu", "niezwlocznie")
    now = [term for term in clause.of("now") if term.key not in immediately]
    return bool(now) and clause.joint in ("but", "semicolon", "so", "dash") and not clause.opener


def _leads(clauses: Sequence[Clause], index: int) -> bool:
    """Whether a condition comes before what it governs."""
    if not any(clause.has(*THINGS, "verb") for clause in clauses[:index]):
        return True
    governed = any(
        clause.verb or clause.has(*THINGS) for clause in clauses[index + 1 :] if not clause.opener
    )
    return governed and clauses[index].joint in ("but", "and", "semicolon", "so", "then")


def _mark_conditions(clauses: Sequence[Clause]) -> None:
    for index, clause in enumerate(clauses):
        if clause.in_battle or clause.why:
            continue
        leads = _leads(clauses, index)
        permitting = clause.has("money") and any(t.key == "permitting" for t in clause.terms)
        colon = index + 1 == len(clauses) or clauses[index + 1].joint == "colon"
        if (
            clause.opener == "if"
            or permitting
            or clause.supposes
            or (clause.opener == "in-case" and leads and (colon or clause.has("stance", "kingdom")))
        ):
            start = _start_of_thought(clauses, index)
            reached = _to_the_end(clauses, index) if leads else clauses[start : index + 1]
            if _is_about_money(clause):
                clause.why = KEPT_CONDITION
                for one in reached if leads else _last_order(reached):
                    one.roles.add(IF_AFFORDABLE)
            else:
                rest = (
                    n
                    for n in range(index + 1, len(clauses))
                    if clauses[n].joint not in ("and", "or")
                )
                _set_aside([*reached, *clauses[index : next(rest, len(clauses))]], "condition")
        elif clause.has("otherwise"):
            _set_aside(_to_the_end(clauses, index), "condition")


def _last_order(clauses: Sequence[Clause]) -> Sequence[Clause]:
    starts = [n for n, clause in enumerate(clauses[:-1]) if clause.verb]
    return clauses[starts[-1] if starts else 0 :]


def _is_about_money(clause: Clause) -> bool:
    """Whether it is "if there is BP enough", and nothing more."""
    opening = clause.terms[0].key
    money = clause.has("money", "bp") or any(
        t.key.startswith(("skarb", "treasury")) for t in clause.terms
    )
    other = clause.has("kingdom", "amount", "not", "later", "speaker", "you", "stance")
    other = other or any(term.key != "it" for term in clause.of("them"))
    deed = clause.act in ("send", "give", "pay", "receive") and clause.verb is not None
    unreal = opening.startswith("gdyb") or clause.has("was")
    return money and not (other or deed or unreal or opening in _WAITING)


def _reach(clauses: Sequence[Clause], index: int, cue: str) -> Sequence[Clause]:
    """A cue at the head of a clause runs on. One at its tail reaches back along a list."""
    clause = clauses[index]
    at = next(n for n, term in enumerate(clause.terms) if term.kind == cue)
    at_head = not any(term.kind in (*THINGS, "verb") for term in clause.terms[:at])
    is_remark = (
        not clause.has(*THINGS, "verb", "topic", "orders")
        and len(clause.of(*UNKNOWN)) <= 1
        and at_head
        and at <= 1
    )
    if (
        (clause.is_bare or is_remark)
        and index
        and not any(one.has(*THINGS) for one in clauses[index + 1 :])
    ):
        return clauses[_start_of_thought(clauses, index) : index + 1]
    if at_head:
        return _to_the_end(clauses, index)
    start = end = index
    while start and not clauses[start - 1].has("now") and _leans_back(clauses[start]):
        start -= 1
    while (
        end + 1 < len(clauses)
        and clauses[end + 1].verb is None
        and clauses[end + 1].joint in ("and", "or", "colon")
    ):
        end += 1
    return clauses[start : end + 1]


def _leans_back(clause: Clause) -> bool:
    if clause.joint == "and":
        return not clause.before_verb()
    return clause.joint in ("chain", "colon", "dash", "or")


def _until_we_speak(clauses: Sequence[Clause], joints: Sequence[str]) -> Sequence[Clause]:
    resumed = (
        n
        for n, clause in enumerate(clauses)
        if n and clause.joint in joints and _speaks_for_itself(clause) and not clause.opener
        if not clause.in_mood("past", "would") or clause.in_mood("first")
    )
    return clauses[: next(resumed, None)]


def _mark_cues(clauses: Sequence[Clause]) -> None:
    for index, clause in enumerate(clauses):
        if clause.opener in ("because", "so-that", "if", "in-case") and not is_willed(
            clauses, index
        ):
            continue
        for cue, why in _TIMES.items():
            if any(term.kind == cue and not _is_comparison(clause, term) for term in clause.terms):
                reached = _reach(clauses, index, cue)
                if cue == "past" and reached[0] is clause:
                    reached = _until_we_speak(reached, ("so", "but", "comma", "dash", "semicolon"))
                _set_aside(reached, why)
        if clause.has("disclaimer"):
            _set_aside(clauses, "negation")
        if clause.has("joke"):
            _set_aside(clauses[: index + 1], "story")
        if clause.has("saying") and not clause.has(*THINGS) and not clause.verb:
            _set_aside([clause], "speech")
        if clause.has("speech") or (clause.opener == "that" and not is_willed(clauses, index)):
            said_before = (
                clause.has("speech") and index == len(clauses) - 1 and not clause.has(*THINGS)
            )
            joints = ("so", "but", "semicolon", *(() if clause.has("speech") else ("colon",)))
            reached = clauses if said_before else _until_we_speak(clauses[index:], joints)
            _set_aside(reached, "speech")
        if clause.has("maybe") or (clause.has("intend") and not any(c.has("now") for c in clauses)):
            reached = _reach(clauses, index, "maybe" if clause.has("maybe") else "intend")
            if reached[0] is clause:
                reached = _until_we_speak(reached, ("so", "but", "semicolon"))
            _call_in_doubt(reached, "maybe")


def _is_comparison(clause: Clause, cue: Term) -> bool:
    """ "as last turn", "z zeszłej tury" of a debt: the past, but not of the order."""
    before = clause.terms[: clause.terms.index(cue)]
    solid = [term.kind for term in before if term.kind not in ("in", "filler")]
    likened = solid[-1:] == ["as"] and cue.kind == "past"
    sourced = bool(before) and before[-1].kind in ("from", "for") and _speaks_for_itself(clause)
    return likened or (sourced and cue.kind == "past" and not clause.in_mood("past"))


def _mark_subordinates(clauses: Sequence[Clause]) -> None:
    """A reason is no order, nor is what hangs on it, until the sentence picks up again."""
    within = False
    for index, clause in enumerate(clauses):
        joined = clause.joint in ("and", "or", "chain", "") and not clause.in_mood("first")
        inserted = clause.joint == "comma" and clause.has(*UNKNOWN) and not clause.verb
        if clause.opener in ("because", "so-that", "in-case") and not clause.in_battle:
            within = not is_willed(clauses, index)
        else:
            within = within and (joined or inserted)
        if within:
            _set_aside([clause], "story")


def _mark_negations(clauses: Sequence[Clause]) -> None:
    negated: Clause | None = None
    for index, clause in enumerate(clauses):
        is_main = not clause.opener or is_willed(clauses, index)
        backs_out = (
            clause.act == "withdraw"
            and clause.has("edict", "work", "unit")
            and not (clause.has("army", "them", *PLACES) or clause.in_battle)
        )
        if (clause.has("not", "instead") and is_main) or clause.act == "not" or backs_out:
            if clause.in_battle and clause.has("hold-fire"):
                continue
            negated = clause
            _negate_before(clauses, index)
        elif negated and not _stays_negated(negated, clause):
            negated = None
        if negated:
            _set_aside([clause], "negation")


def _stays_negated(negated: Clause, clause: Clause) -> bool:
    if clause.joint in ("but", "so", "semicolon") or clause.opener == "because":
        return False
    if negated.has("instead"):
        return clause.joint in ("and", "or", "chain") and not clause.verb
    if clause.joint in ("or", "chain", "colon") or clause.opener:
        return clause.joint != "colon" or bool(negated.verb) or not negated.has(*UNKNOWN)
    if clause.verb is None:
        return negated.verb is not None or clause.joint == "and"
    shared = not clause.before_verb() and clause.in_mood("infinitive", "ing", "command")
    return shared and clause.joint == "and" and negated.verb is not None


def _negate_before(clauses: Sequence[Clause], index: int) -> None:
    """ "Zamku i katedry nie buduję", "a castle - no"."""
    clause = clauses[index]
    if clause.has("instead") or not index:
        return
    things, before = clause.of(*THINGS), clauses[index - 1]
    in_list = (
        things and clause.verb and clause.terms.index(things[0]) < clause.terms.index(clause.verb)
    )
    takes_back = clause.is_bare and not clause.has("is", "will")
    if not things and (takes_back or (before.verb is None and clause.has("verb"))):
        _set_aside(clauses[_start_of_thought(clauses, index) : index], "negation")
    elif not things and before.verb is None and clause.joint in ("dash", "colon", "comma"):
        _call_in_doubt([before], "maybe")
    elif in_list and clause.joint in ("and", "or") and not any(c.verb for c in clauses[:index]):
        _set_aside(clauses[:index], "negation")


def _mark_choices(clauses: Sequence[Clause]) -> None:
    for index, clause in enumerate(clauses):
        if clause.joint == "or" and not clause.why and not clause.in_battle:
            start = _start_of_thought(clauses, index - 1) if index else 0
            _call_in_doubt(_until_we_speak(clauses[index:], ("but", "semicolon")), "choice")
            _call_in_doubt(clauses[start:index] if index else clauses, "choice")


def _mark_threats(sentence: Sentence) -> None:
    """Conditions that have no "if": "touch one cart and we march", "zaatakuje - zaciągamy"."""
    clauses = sentence.clauses
    if "…" in sentence.mark or ".." in sentence.mark:
        _call_in_doubt(
            [c for c in clauses if c.in_mood("infinitive") and not c.has("will")], "maybe"
        )
    if _calls_a_ruler(clauses[0]):
        _call_in_doubt(clauses, "maybe")
    for index, clause in enumerate(clauses[1:], 1):
        last = clauses[index - 1]
        if clause.joint in ("and", "but") and _is_the_last_straw(last):
            _call_in_doubt(_to_the_end(clauses, index), "maybe")
        headless = last.has("you", *UNKNOWN) or (
            last.has("number", *PLACES)
            and not last.has("work", "edict", "unit", "army", "level")
            and not last.act
        )
        told = headless and (not last.verb and not looks_past(last.terms))
        wars = clause.has("you") or any(term.value == "war" for term in clause.of("stance"))
        supposed = (
            index == 1
            and last.in_mood("third")
            and (last.act == "attack" or not last.in_mood("first", "command", "noun"))
            and not last.has(*THINGS, "ruler")
        )
        bids = any(
            can_be(t.value, "impt") and not can_be(t.value, "subst") for t in last.of("unknown")
        )
        warns = (
            last.terms[0].kind == "unknown"
            and clause.joint == "and"
            and clause.terms[0].kind == "we"
        )
        told = told or (warns and wars and not last.has("is", "we", "was"))
        wars = wars or bids or (warns and not last.has("is", "we"))
        if clause.joint == "but" and _answers_a_dare(clauses[:index], clause):
            _call_in_doubt(_to_the_end(clauses, index), "maybe")
        if (told and wars and clause.joint in ("and", "but", "or")) or (
            supposed and clause.joint == "dash"
        ):
            _call_in_doubt(_to_the_end(clauses, index), "maybe")


def _calls_a_ruler(clause: Clause) -> bool:
    """What follows "Królowo Maud," is said to her."""
    named = [term.kind for term in clause.terms] == ["ruler", "proper"]
    return named and clause.next_joint == "comma" and clause.terms[0].key.endswith(("o", "u"))


def _is_the_last_straw(clause: Clause) -> bool:
    """ "One more raid and we march", "jeszcze jedna zniewaga, a ruszam"."""
    words = " ".join(term.key for term in clause.terms)
    once_more = words.startswith(("jeszcze jed", "jeszcze raz", "one more", "another", "any more"))
    return once_more and not clause.has(*THINGS) and (clause.has(*UNKNOWN) or not clause.verb)


def _answers_a_dare(earlier: Sequence[Clause], clause: Clause) -> bool:
    """ "Spróbuj tylko, a wypowiem wojnę": an imperative, and then what we will do."""
    terms = [term for one in earlier if not one.why for term in one.terms]
    dares = any(term.moods == {"command"} and term.kind in ("verb", "will") for term in terms)
    return dares and clause.in_mood("first") and not clause.has("we")
