"""Reading standing orders as a player types them, in English or in Polish.

What the first release stored as text is read here, so a better reader goes beside this one.
"""

import re
import unicodedata
from collections.abc import Callable, Mapping
from typing import NamedTuple

from kronika.core import Refusal, World
from kronika.core.i18n import _, current_language
from kronika.core.lazy_text import lazy_join, lazy_text
from kronika.core.names import did_you_mean, fold, nearest
from kronika.rulesets.realm.armies.talents import usable_words
from kronika.rulesets.realm.battles.rules import NO_TACTIC, STRATEGIES, TACTICS, WITHDRAW
from kronika.rulesets.realm.battles.standing_orders import (
    Action,
    Order,
    StandingOrders,
    Test,
    Trigger,
    tell_order,
)

MAX_TEXT_LENGTH = 4000
MAX_ORDERS = 50

# The patterns below are matched against folded words, each followed by one space.
_TOKEN = re.compile(
    r'\[[^\]]*\]|["„“][^"„“”]*["”“]|[<>]=?|\d+(?:/\d+)?|\w+(?:[\'’]\w+)*|[^\s\-_]|\n'
)
_BREAKS = frozenset(";,.!\n") | {"then", "potem", "nastepnie"}
_FILLER = frozenset(
    """: ( ) * • – — a an and at be but by drink fight go if in is it its of only our
    strategy tactic the they to use we when while with are has have once always please
    ale gdy i jesli jezeli jest kiedy ma mamy na oraz pij pijcie strategia taktyka tylko uzyj
    uzyjcie w walcz walczcie walczyc z ze zawsze sie""".split()  # noqa: SIM905
)
_COMMON_WORDS = {"potions": "mikstury", "under": "poniżej", "until": "do", "melee": "zwarcia"}
_NOTHING = ("none", "no orders", "clear", "brak", "bez rozkazow")

_SHARES = {
    r"(?:a |one )?half|polow\w+": (1, 2),
    r"(?:a |one )?third|jedn\w+ trzeci\w+": (1, 3),
    r"two thirds|dw\w+ trzeci\w+": (2, 3),
    r"(?:a |one )?quarter|cwier\w+|jedn\w+ czwart\w+": (1, 4),
    r"three quarters|trz\w+ czwart\w+": (3, 4),
    r"full|peln\w+": (1, 1),
}
_HP = r"(?:hp|pw|pz|health|strength|hit points|sil|zdrowia|zycia)"
_VERB = r"(?:(?:is|are|has|have|falls?|drops?|ma|maja|jest|spadnie|spada) )?"
_ENEMY = r"(?:enemy(?:'s)?|target(?:'s)?|wrog\w*|przeciwnik\w*)"
_UNTIL = r"(?:until|till|before|az do|az|do|przed|dopoki nie|zanim) (?:the )?"
_MELEE = r"(?:melee|close combat|(?:walk\w+ w |walce w )?zwarci\w+|wal\w+ wrecz)"
_RANGED = r"(?:ranged(?: phase)?|range|faz\w+ dystansow\w+|dystans\w*|ostrza\w+)"
_ROUND = r"(?:round (\d{1,4})|(?:rund\w+|rundzie) (\d{1,4})|(\d{1,4}) (?:\. )?rund\w+)"
_WALLS = r"(?:walls?|fortifications?|mur\w*|fortyfikacj\w+)"
_FALL = r"(?:falls?|(?:are|is) down|ha\w+ fallen|padn\w+|runa|upadn\w+)"
_WHOSE = rf"(?P<until>{_UNTIL})?(?P<enemy>{_ENEMY} )?{_VERB}(?:{_HP} )?(?P<whose>{_ENEMY} )?{_VERB}"
_COMPARISON = (
    r"(?:(?P<under>under|below|less than|<|ponizej|mniej niz)|(?P<least>at least|>=|co najmniej)"
    r"|(?P<most>at most|at or (?:under|below)|<=|najwyzej|(?:down )?to|at|przy|zostanie"
    r"|(?<=spadnie )do)|over|above|more than|>|powyzej|wiecej niz|ponad) "
)
_AMOUNT = (
    r"(?:(?P<percent>\d{1,3}) (?:%|percent|procent)|(?P<share>\d{1,3}/[1-9]\d{0,2})"
    rf"|(?P<points>\d{{1,6}})|(?P<word>{'|'.join(_SHARES)})) (?!round|rund)"
    rf"(?:(?:of |its |our |the |full |max |swych |swoich )*{_HP} )?(?P<of>wroga |przeciwnika )?"
    r"(?:(?P<more>or more|(?:lub|albo) wiecej) |(?:or less|or fewer|(?:lub|albo) mniej) )?"
)
_STRENGTH = re.compile(_WHOSE + _COMPARISON + _AMOUNT)


def _rounds(*limits: tuple[Test, int]) -> Callable[[re.Match[str]], list[Trigger]]:
    def read(match: re.Match[str]) -> list[Trigger]:
        number = int(next(filter(None, match.groups()), 1))
        return [Trigger(test, number + shift) for test, shift in limits]

    return read


def _plain(test: Test) -> Callable[[re.Match[str]], list[Trigger]]:
    return lambda _match: [Trigger(test)]


def _strength(match: re.Match[str]) -> list[Trigger]:
    under = bool(match["under"] or match["most"]) and not match["more"]
    inclusive = bool(match["most"] or match["least"])
    if match["until"]:
        under, inclusive = not under, not inclusive
    if match["points"]:
        value, of = int(match["points"]) + inclusive * (1 if under else -1), 0
    elif match["percent"]:
        value, of = int(match["percent"]), 100
    elif match["share"]:
        value, of = map(int, match["share"].split("/"))
    else:
        value, of = next(s for words, s in _SHARES.items() if re.fullmatch(words, match["word"]))
    own: Test = "hp-under" if under else "hp-over"
    theirs: Test = "enemy-hp-under" if under else "enemy-hp-over"
    test = theirs if match["enemy"] or match["whose"] or match["of"] else own
    return [Trigger(test, value, of, or_equal=inclusive and of > 0)]


_TRIGGERS: list[tuple[re.Pattern[str], Callable[[re.Match[str]], list[Trigger]]]] = [
    (_STRENGTH, _strength),
    *(
        (re.compile(f"(?:{pattern}) "), read)
        for pattern, read in (
            (_UNTIL + _MELEE, _plain("ranged")),
            (rf"(?:during |podczas )?(?:the )?{_RANGED}", _plain("ranged")),
            (rf"(?:during |from |podczas |od )?(?:the )?{_MELEE}", _plain("melee")),
            (_UNTIL + _ROUND, _rounds(("until-round", 0))),
            (rf"(?:from|od) {_ROUND}(?: on| onwards?)?", _rounds(("from-round", 0))),
            (rf"(?:after|po) {_ROUND}", _rounds(("from-round", 1))),
            (r"(?:after|po) (\d{1,4}) rounds?", _rounds(("from-round", 1))),
            (r"(?:for|przez) (\d{1,4}) (?:rounds?|rund\w*)", _rounds(("until-round", 1))),
            (r"first round|pierwsz\w+ rund\w+", _rounds(("until-round", 1))),
            (_ROUND, _rounds(("from-round", 0), ("until-round", 1))),
            (rf"{_UNTIL}(?:{_WALLS} {_FALL}|{_FALL} {_WALLS})", _plain("walls-stand")),
            (
                rf"(?:dopoki |poki )?(?:{_WALLS} (?:stands?|stoja)|stoja {_WALLS})",
                _plain("walls-stand"),
            ),
            (rf"(?:after (?:the )?)?(?:{_WALLS} {_FALL}|{_FALL} {_WALLS})", _plain("walls-down")),
        )
    ),
]
_ACTIONS: list[tuple[re.Pattern[str], Order]] = [
    (re.compile(f"(?:{pattern}) "), order)
    for pattern, order in (
        (r"(?:healing )?potions?|heal|mikstur\w*(?: lecznicz\w+)?|lecz\w*", Order("potion")),
        (
            r"hold(?: your)? fire|hold|(?:do not|don't) (?:shoot|attack)|czekaj\w*"
            r"|wstrzyma\w+(?: ogien| ognia)?|nie (?:strzela|atak)\w+",
            Order("hold-fire"),
        ),
        (r"no tactics?|bez taktyki", Order("tactic", NO_TACTIC)),
        (r"fall back|flee|wycof\w+|uciek\w+", Order("tactic", WITHDRAW)),
    )
]
_TARGET = re.compile(r"(?:attack|target|on|against|atak\w*|zaatak\w+|cel) (?:: )?")
_USE = re.compile(r"(?:use|uzyj\w*) (?:ability |zdolnosci )?(?:: )?")
_LEARN = re.compile(r"(?:learn|nauka|naucz\w*|ucz\w*) (?:sie )?(?:: )?")


class _Token(NamedTuple):
    key: str
    start: int
    end: int


def parse_orders(world: World, text: str) -> StandingOrders:
    """Reads "cautious in the melee; potions under half HP; odwrót poniżej 5 HP"."""
    if len(text) > MAX_TEXT_LENGTH:
        raise Refusal.of("long-standing-orders", most=MAX_TEXT_LENGTH)
    if fold(text).strip(" .") in _NOTHING:
        return StandingOrders()
    choices: dict[str, Order] = {}
    strategies, tactics = world.rule(STRATEGIES), world.rule(TACTICS)
    tables: list[tuple[Action, Mapping[str, str]]] = [
        ("strategy", {id: id for id in strategies} | STRATEGIES.aliases(strategies)),
        ("tactic", {id: id for id in tactics} | TACTICS.aliases(tactics)),
    ]
    for action, names in tables:
        choices |= {_keys(_tokens(name)): Order(action, id) for name, id in names.items()}
    powers = {_keys(_tokens(name)): id for name, id in usable_words(world).items()}
    orders = _Reader(text, choices, powers).read()
    if len(orders) > MAX_ORDERS:
        raise Refusal.of("many-standing-orders", most=MAX_ORDERS)
    return StandingOrders(tuple(orders))


def _tokens(text: str) -> list[_Token]:
    return [_Token(fold(m[0]).replace(" ", "_") or m[0], *m.span()) for m in _TOKEN.finditer(text)]


def _keys(tokens: list[_Token]) -> str:
    return "".join(f"{token.key} " for token in tokens)


class _Reader:
    """Gathers actions and triggers into clauses, whichever of the two comes first."""

    def __init__(self, text: str, choices: dict[str, Order], powers: dict[str, str]) -> None:
        self._text = unicodedata.normalize("NFC", text)
        self._choices, self._powers = choices, powers
        self._left = _tokens(self._text)
        self._orders: list[Order] = []
        self._actions: list[Order] = []
        self._triggers: list[Trigger] = []
        self._triggers_trail = False

    def read(self) -> list[Order]:
        while self._left:
            key = self._left[0].key
            if key in _BREAKS:
                del self._left[0]
                # "If under half HP, potions" is one clause.
                if (self._actions or key == ";") and not (key == "," and self._only_triggers()):
                    self._close()
            elif not (self._trigger() or self._action()):
                if key not in _FILLER:
                    raise self._not_understood()
                del self._left[0]
        self._close()
        return self._orders

    def _only_triggers(self) -> bool:
        """Whether a comma only sets off a condition, as in "mikstury, gdy HP spadnie do połowy"."""
        ahead = _Reader("", {}, {})
        ahead._left = list(self._left)
        while ahead._left and ahead._left[0].key not in _BREAKS:
            if not ahead._trigger() and ahead._left.pop(0).key not in _FILLER:
                return False
        return bool(ahead._triggers) and not self._triggers

    def _close(self) -> None:
        if self._triggers and not self._actions:
            raise Refusal.of("no-deed", text=self._text)
        when = tuple(dict.fromkeys(self._triggers))
        self._orders += (Order(order.action, order.what, when) for order in self._actions)
        self._actions, self._triggers, self._triggers_trail = [], [], False

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(_keys(self._left[:24])):
            del self._left[: match[0].count(" ")]
        return match

    def _trigger(self) -> bool:
        for pattern, read in _TRIGGERS:
            if match := self._take(pattern):
                self._triggers += read(match)
                self._triggers_trail = bool(self._actions)
                return True
        return False

    def _action(self) -> bool:
        if power := self._power():
            order: Order | None = Order("use", power)
        elif self._take(_LEARN):
            tactic = self._choice()
            if tactic is None or tactic.action != "tactic":
                raise self._not_understood()
            order = Order("learn", tactic.what)
        elif self._take(_TARGET):
            order = self._choice() or Order("target", self._name())
        else:
            fixed = (order for pattern, order in _ACTIONS if self._take(pattern))
            order = self._choice() or next(fixed, None)
        if order is not None:
            if self._triggers_trail:
                self._close()
            self._actions.append(order)
        return order is not None

    def _power(self) -> str:
        """The first release refused these words, so no stored text is read anew."""
        ahead = _keys(self._left[:12])
        verb = match[0] if (match := _USE.match(ahead)) else ""
        if not verb and ahead.startswith(tuple(self._choices)):
            return ""
        names = (key for key in self._powers if ahead.startswith(key, len(verb)))
        if name := max(names, key=len, default=""):
            del self._left[: (verb + name).count(" ")]
        return self._powers.get(name, "")

    def _choice(self) -> Order | None:
        ahead = _keys(self._left[:8])
        name = max((key for key in self._choices if ahead.startswith(key)), key=len, default="")
        del self._left[: name.count(" ")]
        return self._choices.get(name) if name else None

    def _name(self) -> str:
        """An army's name: in brackets or quotes, or the words up to a trigger or a break."""
        length = 0
        for length in range(len(self._left) + 1):
            rest = self._left[length:]
            while rest and rest[0].key in _FILLER and not _STRENGTH.match(_keys(rest[:24])):
                rest = rest[1:]
            ahead = _keys(rest[:24])
            if not rest or rest[0].key in _BREAKS:
                break
            starts_more = any(pattern.match(ahead) for pattern, _meaning in (*_TRIGGERS, *_ACTIONS))
            if length and (starts_more or ahead.startswith(tuple(self._choices))):
                break
        words, self._left = self._left[:length], self._left[length:]
        name = self._text[words[0].start : words[-1].end].strip('[]"„“” ') if words else ""
        if not name.isprintable() or not name:
            raise Refusal.of("no-target", text=self._text)
        return " ".join(name.split())

    def _not_understood(self) -> Refusal:
        word = self._text[self._left[0].start : self._left[0].end] if self._left else self._text
        meant = {key.strip(): _lazy_choice(o.action, o.what) for key, o in self._choices.items()}
        meant |= {one: _lazy_word(pair[0]) for pair in _COMMON_WORDS.items() for one in pair}
        close = nearest(word, [name for name in meant if name[:1] == fold(word)[:1]])
        guess = did_you_mean(meant[close]) if close and close != word else ""
        return Refusal.of("standing-word", lazy_join(" ", guess, _example()), word=word)


@lazy_text("standing-choice")
def _lazy_choice(action: Action, what: str) -> str:
    return tell_order(Order(action, what))


@lazy_text("standing-common-word")
def _lazy_word(english: str) -> str:
    return _COMMON_WORDS[english] if current_language() == "pl" else english


@lazy_text("standing-orders-example")
def _example() -> str:
    return _("Write them like: cautious in the melee; potions under half HP; withdraw under 5 HP.")
