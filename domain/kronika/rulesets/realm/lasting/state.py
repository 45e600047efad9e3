"""A lasting effect, and what it adds to a statistic."""

from collections.abc import Iterable

from kronika.core import RULES, Modifier, Origin, Part, Rule, Trace
from kronika.core.i18n import N_
from kronika.core.names import fold
from kronika.core.ruleset import load_definitions

GIVEN = Rule("realm.lasting-effect", Origin.GAME_MASTER, N_("lasting effect"))
GIVEN.wording = str


class Effect(Part, frozen=True):
    name: str  # the game master's words, or an id that its rule words
    changes: tuple[tuple[str, int], ...]  # (statistic, amount), sorted
    until: int | None = None  # its last turn; None until it is lifted
    hex: str = ""  # of the settlement that it lies on
    rule: str = GIVEN.id  # what its terms cite
    early: bool = False  # it ends before its last turn's Event phase

    @property
    def key(self) -> tuple[str, str, str]:
        """A holder has one effect of each key."""
        return self.rule, fold(self.name), self.hex

    def title(self) -> str:
        """Its name for people."""
        if self.rule not in RULES:
            load_definitions()
        wording = RULES[self.rule].wording
        return wording(self.name) if wording else self.name


def without(effects: Iterable[Effect], effect: Effect) -> tuple[Effect, ...]:
    return tuple(one for one in effects if one.key != effect.key)


def with_effect(effects: Iterable[Effect], effect: Effect) -> tuple[Effect, ...]:
    return tuple(sorted((*without(effects, effect), effect), key=lambda one: one.key))


def effect_terms(effects: Iterable[Effect], statistic: str) -> Trace:
    return tuple(
        Modifier(effect.rule, amount, effect.name)
        for effect in effects
        for changed, amount in effect.changes
        if changed == statistic
    )
