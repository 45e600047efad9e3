"""Standing orders: what a ruler tells an army to do in its battles, and their wording."""

from collections.abc import Collection
from functools import lru_cache
from typing import Literal

from kronika.core import Part
from kronika.core.i18n import _, pgettext
from kronika.core.names import fold
from kronika.rulesets.realm.armies.talents import talent_name
from kronika.rulesets.realm.battles.rules import NO_TACTIC, STRATEGIES, TACTICS

Action = Literal["strategy", "tactic", "potion", "hold-fire", "target", "learn", "use"]
Test = Literal[
    "ranged",
    "melee",
    "hp-under",
    "hp-over",
    "enemy-hp-under",
    "enemy-hp-over",
    "from-round",
    "until-round",
    "walls-stand",
    "walls-down",
    "facing",
]
# In a stored command, in place of a reading: the first release kept only the words.
TextOnly = Literal["text-only"]


class Trigger(Part, frozen=True):
    """Something that is true or false at the start of a round."""

    test: Test
    value: int = 0
    of: int = 0  # unless 0, `value` / `of` is a share of full HP
    or_equal: bool = False
    whom: str = ""  # for `facing`: an army, or a kingdom for any of its armies; empty for anyone

    def means(self, army: str, kingdom: str | None) -> bool:
        """A name is not looked up, since a refusal would tell a player which armies exist."""
        untagged = army.rpartition(f" ({kingdom}")[0]
        wanted = {fold(self.whom), fold(self.whom).removeprefix("the ")}
        return not self.whom or not wanted.isdisjoint(map(fold, (army, untagged, kingdom or "")))


class Order(Part, frozen=True):
    action: Action
    what: str = ""  # a strategy's or tactic's id, or an army's name
    when: tuple[Trigger, ...] = ()  # all must hold

    def targets(self) -> tuple[str, str]:
        """The keys of the names that a target order may mean."""
        return fold(self.what), fold(self.what).removeprefix("the ")

    def target_among(self, keys: Collection[str]) -> str | None:
        """The one named, or else the only one that holds its words: "Hordę", Dzika Horda."""
        exact = [key for key in self.targets() if key in keys]
        alike = exact[:1] or [key for key in keys if _holds_words(key, self.targets()[1])]
        return alike[0] if len(alike) == 1 else None


@lru_cache(maxsize=1 << 12)
def _holds_words(name: str, words: str) -> bool:
    from kronika.rulesets.realm.orders.prose.words.inflection import stem_of

    return set(map(stem_of, words.split())) <= set(map(stem_of, name.split()))


class StandingOrders(Part, frozen=True):
    orders: tuple[Order, ...] = ()

    @property
    def name_a_target(self) -> bool:
        return any(order.action == "target" for order in self.orders)


def tell_orders(orders: StandingOrders) -> str:
    return "; ".join(map(tell_order, orders.orders))


def tell_order(order: Order) -> str:
    action, when = _action(order), " ".join(map(_trigger, order.when))
    if when and order.when[0].test.startswith(("walls", "enemy", "facing")):
        # Polish sets a clause off with a comma.
        return pgettext("order", "{action} {clause}", action=action, clause=when)
    return f"{action} {when}".rstrip()


def tactic_name(id: str) -> str:
    return pgettext("order", "no tactic") if id in ("", NO_TACTIC) else TACTICS.name(id)


def _manner(strategy: str) -> str:
    """In Polish an order is an adverb: the strategy's own name would seem to describe the army."""
    return {
        "defensive": pgettext("order", "defensive"),
        "cautious": pgettext("order", "cautious"),
        "standard": pgettext("order", "standard"),
        "aggressive": pgettext("order", "aggressive"),
        "reckless": pgettext("order", "reckless"),
    }.get(strategy) or STRATEGIES.name(strategy)


def _action(order: Order) -> str:
    return {
        "strategy": _manner(order.what),
        "tactic": tactic_name(order.what),
        "potion": pgettext("order", "potions"),
        "hold-fire": pgettext("order", "hold fire"),
        "target": pgettext("order", "target [{army}]", army=order.what),
        "use": pgettext("order", "use {ability}", ability=talent_name(order.what)),
        "learn": pgettext("order", "learn {tactic}", tactic=TACTICS.name(order.what)),
    }[order.action]


def _trigger(trigger: Trigger) -> str:
    if trigger.test == "facing":
        if not trigger.whom:
            return pgettext("order", "when facing anyone")
        return pgettext("order", "when facing [{whom}]", whom=trigger.whom)
    if trigger.test.startswith("hp"):
        return _strength(trigger)
    if trigger.test.startswith("enemy-hp"):
        return _("when the enemy has {strength}", strength=_strength(trigger))
    return {
        "ranged": pgettext("order", "until the melee"),
        "melee": pgettext("order", "in the melee"),
        "from-round": pgettext("order", "from round {round}", round=trigger.value),
        "until-round": pgettext("order", "before round {round}", round=trigger.value),
        "walls-stand": pgettext("order", "while the walls stand"),
        "walls-down": pgettext("order", "once the walls fall"),
    }[trigger.test]


def _strength(trigger: Trigger) -> str:
    amount = str(trigger.value) + {0: "", 100: "%"}.get(trigger.of, f"/{trigger.of}")
    if trigger.test.endswith("under"):
        if trigger.or_equal:
            return pgettext("order", "at most {amount} HP", amount=amount)
        return pgettext("order", "under {amount} HP", amount=amount)
    if trigger.or_equal:
        return pgettext("order", "at least {amount} HP", amount=amount)
    return pgettext("order", "over {amount} HP", amount=amount)
