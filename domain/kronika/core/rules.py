"""Rules as data: what a modifier cites, and what a campaign's house rules may change."""

from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum
from operator import attrgetter
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec

from kronika.core.i18n import N_
from kronika.core.model import Aggregate, Derived, Value
from kronika.core.visibility import EVERYONE

T = TypeVar("T")

RULES: dict[str, "Rule"] = {}


class Origin(StrEnum):
    PRINTED = "printed"  # in the article
    BASE_GAME = "base-game"
    RULING = "ruling"  # ours, where the article is silent
    GAME_MASTER = "game-master"


class Modifier(Value, frozen=True):
    """One term of a number's trace."""

    rule: str
    value: int
    detail: str = ""  # the id or name that the rule applied to; never prose


Trace = tuple[Modifier, ...]

_value_of = attrgetter("value")


def total(trace: Trace) -> int:
    return sum(map(_value_of, trace))


class Rule:
    """Something that an explanation can cite. Events store its id, so the id is permanent."""

    def __init__(self, id: str, origin: Origin, title: str) -> None:
        if RULES.setdefault(id, self) is not self:
            raise TypeError(f"{id} is defined twice")
        self.id = id
        self.origin = origin
        self.title = title  # an `N_` message
        # Turns a term's detail into its name for people, where "title (detail)" would not do.
        self.wording: Callable[[str], str] | None = None
        # Its term only brings a sum back to a floor or a ceiling, which its wording then states.
        self.is_bound = False

    def gives(self, value: int, detail: str = "") -> Modifier:
        return Modifier(self.id, value, detail)


class Row(msgspec.Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    """A row of a house rule's table."""


class Reference(NamedTuple):
    """A word by which one table's row names another's."""

    path: str  # of its cell
    word: str
    table: "HouseRule[Any] | None"  # that has such a row
    meanings: Mapping[str, str]  # if none has: the ids that could stand there, by all their names
    lenient: bool  # one that leads nowhere is only warned of


class HouseRule(Rule, Generic[T]):
    """A switch, number or table that a campaign can change. Read it with `World.rule`."""

    def __init__(
        self,
        id: str,
        origin: Origin,
        title: str,
        shape: Any,
        default: T,
        check: Callable[[T], None] | None = None,
    ) -> None:
        """`shape` is the msgspec type of the value; `check` refuses what a type cannot."""
        super().__init__(id, origin, title)
        self.shape = shape
        self.default = default
        self.check = check
        self.presets: dict[str, object] = {}  # its value under each preset that changes it
        # Given a world, it lists the references that a change of this rule may bear on.
        self.references: Callable[[Any], Iterable[Reference]] | None = None
        # Given a world in which it has changed, what the game master should be warned of.
        self.caution: Callable[[Any], str] | None = None

    def parse(self, plain: object) -> T:
        # Lax, because JSON turns a table's whole-number keys into text.
        value: T = msgspec.convert(plain, self.shape, strict=False, str_keys=True)
        return value


class GrownTable(HouseRule[dict[str, T]]):
    """A table that has gained rows or columns since a release, which stored its value whole.

    A campaign may have added a row of its own under what is now a `newer` row's id. Unless the
    switch `keeps_rows` is on, `rules set` still starts such a row afresh.
    """

    newer: frozenset[str] = frozenset()
    keeps_rows: HouseRule[bool] | None = None

    def parse(self, plain: object) -> dict[str, T]:
        if isinstance(plain, dict):
            default = msgspec.to_builtins(self.default)
            older = {id for id in default.keys() - self.newer if isinstance(plain.get(id), dict)}
            plain = default | plain | {id: default[id] | plain[id] for id in older}
        return super().parse(plain)


class Setting(Aggregate, frozen=True):
    """One house rule's value in this campaign. Each has a stream, so reads name the rule."""

    kind = "rule"
    noun = N_("house rule")
    known_to = EVERYONE
    always_exists = True
    planned = True

    value: Any = None  # None stands for the default


class RuleChanged(Derived[Setting], frozen=True):
    topic = "rule.changed.1"
    aggregate = Setting
    known_to = EVERYONE
    subject_field = "rule"

    rule: str
    value: Any  # the whole new value; None restores the default
    changes: dict[str, Any]  # only what differs from before, by its path below the rule

    def evolve(self, state: Setting, /) -> Setting:
        return Setting(state.name, self.value)
