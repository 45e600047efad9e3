"""What one line of prose says: its orders, what is set aside or unclear, and what it leads in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from msgspec.structs import replace

from kronika.rulesets.realm.orders.name_resolver import NameResolver
from kronika.rulesets.realm.orders.prose.frames.frame import Context, Frame, Unsure
from kronika.rulesets.realm.orders.prose.frames.kinds import read_frame
from kronika.rulesets.realm.orders.prose.sentences.afterthoughts import mark_afterthoughts
from kronika.rulesets.realm.orders.prose.sentences.battle import mark_battle
from kronika.rulesets.realm.orders.prose.sentences.clauses import Clause, Sentence, sentences_of
from kronika.rulesets.realm.orders.prose.sentences.groups import THERE, Group, groups_of
from kronika.rulesets.realm.orders.prose.sentences.intent import KEPT_CONDITION, judge
from kronika.rulesets.realm.orders.prose.words.exceptions import (
    makes_an_exception,
    with_exceptions_applied,
)
from kronika.rulesets.realm.orders.prose.words.gazetteer import Gazetteer, known_names
from kronika.rulesets.realm.orders.prose.words.scanner import language_of, terms_of
from kronika.rulesets.realm.orders.prose.words.terms import PLACES, Term
from kronika.rulesets.realm.orders.prose.words.vocabulary import Language
from kronika.rulesets.realm.orders.readings import (
    EVERY_TURN,
    Argument,
    Aside,
    Doubt,
    LineMeaning,
    ParsedOrder,
)

# What a strange word must be, after such a verb: the check then names what there is to choose from.
_OBJECTS = {
    "build": "work",
    "demolish": "work",
    "equip": "resource",
    "recruit": "unit",
    "hire": "unit",
}
# These hold until they are changed, so "every turn" adds nothing.
_LASTING = ("in-battle", "supply", "stop-supply", "taxes", "holidays", "promotion", "militarism")
_ECHOES = {
    *("tez", "takze", "rowniez", "samo", "tak samo", "podobnie"),
    *("too", "also", "as well", "does", "likewise"),
}
_HOSTILE = (
    *("war", "march", "conquer", "recruit", "hire", "stop-supply"),
    *("break-pact", "end-treaty", "end-embassy", "spy"),
)


@dataclass(slots=True)
class Passage:
    text: str
    scanned: list[Term]  # with the marks and joints that its clauses leave out
    sentences: list[Sentence]
    orders: list[ParsedOrder] = field(default_factory=list)
    asides: list[Aside] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    questions: list[str] = field(default_factory=list)
    said: Context = field(default_factory=Context)
    is_strict: bool = False

    @property
    def clauses(self) -> list[Clause]:
        return [clause for sentence in self.sentences for clause in sentence.clauses]

    @property
    def terms(self) -> list[Term]:
        return [term for clause in self.clauses for term in clause.terms]

    def of(self, *kinds: str) -> list[Term]:
        return [term for clause in self.clauses for term in clause.of(*kinds)]

    @property
    def is_plain(self) -> bool:
        """Nothing in it was set aside for a reason."""
        return all(aside.why in ("story", "sum", "unchanged", "heading") for aside in self.asides)

    def become(self, order: ParsedOrder) -> None:
        """It is this order and nothing else, whatever its words seemed to say."""
        self.orders, self.asides, self.doubts, self.questions = [order], [], [], []
        self.is_strict = True
        for clause in self.clauses:
            clause.why = clause.doubt = ""

    def meaning(self) -> LineMeaning:
        return LineMeaning(tuple(self.orders), asides=tuple(self.asides), doubts=tuple(self.doubts))

    def words(self, clauses: Sequence[Clause]) -> str:
        """Their text, or nothing if they are the whole line."""
        every = self.clauses
        if clauses[0] is every[0] and clauses[-1] is every[-1]:
            return ""
        terms = [term for clause in clauses for term in clause.terms if term.end]
        return self.text[min(t.start for t in terms) : max(t.end for t in terms)]


class PassageReader:
    def __init__(self, names: NameResolver, post: str) -> None:
        self.names = names
        self.language: Language = language_of(post[:5000])
        self.accented = "ę" in post
        self._gazetteer = Gazetteer(known_names(names))
        self._scanned: dict[str, list[Term]] = {}  # a line is also read as the rest of the last

    def refresh(self) -> None:
        """After an order that may have brought a new name."""
        if (known := known_names(self.names)) != self._gazetteer.known:
            self._gazetteer, self._scanned = Gazetteer(known), {}

    def terms(self, text: str) -> list[Term]:
        if (terms := self._scanned.get(text)) is None:
            language, turn = language_of(text, self.language), self.names.world.turn
            terms = self._scanned[text] = terms_of(text, language, self._gazetteer, turn)
        spelt = [meant for term in terms for meant in self._spelt_out(term)]
        return with_exceptions_applied(spelt, [one.army for one in self.names.kingdom.armies])

    def _spelt_out(self, term: Term) -> list[Term]:
        """ "The capital" and "every town" by their names."""
        if term.kind not in ("capital", "all-towns"):
            return [term.copy()]
        towns = self.names.kingdom.settlements
        meant = [town for town in towns if term.kind == "all-towns" or town.hex == self.names.home]
        return [Term("town", town.name, term.start, term.end, term.key) for town in meant]

    def read(self, text: str, above: Context, before: Context, *, listed: bool) -> Passage:
        """`before` is what the last line spoke of, which a pronoun may mean."""
        passage = Passage(text, scanned := self.terms(text), sentences_of(scanned))
        goes_on = passage.of("battle") or any(
            c.in_mood("third") and not c.before_verb() and not c.in_mood("first", "command")
            for c in passage.clauses[:1]
        )
        bidden = any(
            t.key in ("ma", "maja", "niech") for t in passage.of("will")
        ) and not passage.of("army")
        if goes_on or bidden or passage.of("them", *THERE):
            passage.said = Context(before.armies[:], before.places[:], before.kingdoms[:])
        frames = Frame(self.names, above, passage.said, text, scanned)
        ours, fighting = True, above.in_battle
        for sentence in passage.sentences:
            mark_battle(sentence.clauses, expected=fighting or _is_bare_tactic(sentence, above))
            judge(sentence, listed=listed, accented=self.accented, follows_order=ours)
            fighting = fighting or any(c.in_battle or c.has("battle") for c in sentence.clauses)
            ours = not any(
                clause.why or (clause.has("unknown") and not clause.verb)
                for clause in sentence.clauses
            )
        mark_afterthoughts(passage.sentences)
        told: list[tuple[str, list[Clause]]] = []
        threat = False
        for sentence in passage.sentences:
            clauses = [clause for clause in sentence.clauses if clause.why != KEPT_CONDITION]
            for (why, doubt), run in groupby(clauses, lambda c: (c.why, "" if c.why else c.doubt)):
                if any(order.kind == "design" for order in passage.orders):
                    break  # the rest describes it
                if why:
                    told.append((why, aside := list(run)))
                    passage.said.remember(
                        Group("", aside),
                        armies=why in ("story", "negation")
                        and not passage.said.armies
                        and not any(makes_an_exception(clause.terms) for clause in aside),
                    )
                    continue
                for group in groups_of(_with_objects(list(run)), above.act):
                    told.append((_read_group(passage, frames, group, doubt, threat), group.clauses))
                    if any(order.kind == "design" for order in passage.orders):
                        break
            threat = any(clause.why == "condition" for clause in clauses)
        for why, runs in groupby(told, lambda one: one[0]):
            idle = [clause for _why, run in runs for clause in run]
            if why == "story" and _may_be_an_order(passage, idle):
                passage.doubts.append(Doubt("words", passage.words(idle)))
            elif why:
                words = passage.words(idle)
                passage.asides.append(Aside(why, words))
                passage.questions += [f"{words}?" if words else text] * (why == "question")
        passage.asides += [Aside("story")] * (not passage.sentences)
        passage.orders = list(_with_battles_joined(passage.orders))
        return passage


def _may_be_an_order(passage: Passage, story: Sequence[Clause]) -> bool:
    follows_one = bool(passage.orders) or makes_an_exception(passage.scanned)
    return any(_is_an_echo(one) or (follows_one and _sends_somebody(one)) for one in story)


def _sends_somebody(clause: Clause) -> bool:
    """ "A piechota na 0303" goes on from an order, though it names no army."""
    return clause.joint in ("but", "comma", "and") and any(
        term.after == "to" for term in clause.of("hex")
    )


def _is_an_echo(clause: Clause) -> bool:
    """ "Wilki też" orders something, and does not say what."""
    words = {term.key for term in clause.terms}
    return clause.has("army") and not clause.verb and len(words) <= 3 and bool(words & _ECHOES)


def _is_bare_tactic(sentence: Sentence, above: Context) -> bool:
    """Under an army's name, "cautious" is an order for battle."""
    buys = above.act in ("buy", "equip") or any(c.has("price", "amount") for c in sentence.clauses)
    return (
        bool(above.armies)
        and not buys
        and not any(len(c.of("resource")) > 1 for c in sentence.clauses)
        and sum(c.has("resource") for c in sentence.clauses) < 2
    )


def _with_objects(clauses: list[Clause]) -> list[Clause]:
    """ "zbuduj karczmę w Lipniku" is an order, though there be no such building."""
    placed = any(clause.has(*PLACES, "army", "work", "unit") for clause in clauses)
    for clause in clauses:
        kind = _OBJECTS.get(clause.act)
        rest = clause.terms[len(clause.before_verb()) :]
        strange = [
            term
            for term in rest
            if (term.kind == "unknown" or (term.kind == "proper" and kind != "work"))
            and term.after in ("", "with" * (kind == "resource"))
        ]
        named = clause.has(
            "work", "unit", "resource", "settlement", "edict", "stance", "named", "name"
        )
        is_item = clause.verb or clause.joint == "and" or clause.has(*PLACES)
        counted = clause.has("number") if kind == "unit" else placed
        is_muster = kind == "unit" and not clause.before_verb()  # "werbuje", typed for "werbuję"
        if (
            kind
            and counted
            and is_item
            and not named
            and 0 < len(strange) <= 2
            and not clause.in_mood("noun", *() if is_muster else ("third",))
        ):
            strange[0].kind, strange[0].value = kind, " ".join(term.value for term in strange)
            for term in strange[1:]:
                term.kind = "filler"
    return clauses


def _read_group(passage: Passage, frames: Frame, group: Group, doubt: str, threat: bool) -> str:
    """Adds its orders and doubts, and says why it is set aside if it has none."""
    found = read_frame(frames, group) if group.kind else []
    first = next((clause for clause in group.clauses if clause.verb), group.clauses[0])
    roles = sorted({role for clause in group.clauses for role in clause.roles})
    orders = [with_roles(one, roles) for one in found if isinstance(one, ParsedOrder)]
    unsure = [one for one in found if isinstance(one, Unsure)]
    if not group.kind:
        frames.said.remember(group)
        begun = (
            first.verb
            and first.act != "keep"
            and first.has("army", "hex", "town", "unit", "amount", "kingdom")
        )
        begun = begun or (len(passage.terms) <= 3 and any(t.after == "to" for t in group.of("hex")))
        unsure = [Unsure("part")] if begun and not doubt and not first.in_mood("noun") else []
    if group.nouns_only and group.of("unknown") and orders:
        doubt = doubt or "words"
    if threat and any(one.kind in _HOSTILE for one in orders) and not group.of("now"):
        doubt = doubt or "maybe"  # it may be the rest of the threat
    if group.kind == "gift" and any(term.value == "pact" for term in passage.of("affair")):
        doubt = doubt or "maybe"  # it may be one of the pact's terms
    words = passage.words(group.clauses)
    if doubt and orders:
        ways = [(order,) for order in orders] if doubt == "choice" else [tuple(orders)]
        passage.doubts.append(Doubt(doubt, words, tuple(ways)))
    else:
        passage.orders += orders
    if doubt:  # what is doubtful and also incomplete is most likely no order at all
        unsure = [
            one for one in unsure if 0 < len(one.likely) <= 2 and doubt != "words" and group.act
        ]
    for one in unsure:
        likely = tuple(tuple(with_roles(order, roles) for order in way) for way in one.likely)
        passage.doubts.append(Doubt(doubt or one.why, words, likely))
    if orders or unsure:
        return ""
    if group.of("sum") or (group.of("amount") and not group.of("unknown", "kingdom")):
        return "sum"
    return "unchanged" if group.of("unchanged") or group.kind == "edict" else "story"


def with_roles(order: ParsedOrder, roles: Sequence[str]) -> ParsedOrder:
    wanted = [role for role in roles if not (role == EVERY_TURN and order.kind in _LASTING)]
    return replace(order, arguments=(*order.arguments, *map(Argument, wanted)))


def _with_battles_joined(orders: Sequence[ParsedOrder]) -> Iterator[ParsedOrder]:
    """An army has one set of standing orders, however many sentences give them."""
    for order in orders:
        same = [
            one
            for one in orders
            if one.kind == "in-battle" and one.words("army") == order.words("army")
        ]
        if order.kind != "in-battle":
            yield order
        elif order is same[-1]:
            every = tuple(dict.fromkeys(part for one in same for part in one.standing.orders))
            yield replace(order, standing=replace(order.standing, orders=every))
