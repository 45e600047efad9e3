"""Standing orders in words, which `parse_orders` reads back in either language."""

from typing import assert_never

from kronika.core.text import _, pgettext
from kronika.realm.battles.orders import Order, StandingOrders, Trigger
from kronika.realm.battles.tables import NO_TACTIC, STRATEGIES, TACTICS


def tell_orders(orders: StandingOrders) -> str:
    return "; ".join(map(tell_order, orders.orders))


def tell_order(order: Order) -> str:
    return " ".join((_action(order), *map(_trigger, order.when)))


def tactic_name(id: str) -> str:
    return pgettext("order", "no tactic") if id in ("", NO_TACTIC) else TACTICS.name(id)


def _action(order: Order) -> str:
    match order.action:
        case "strategy":
            return STRATEGIES.name(order.what)
        case "tactic":
            return tactic_name(order.what)
        case "potion":
            return pgettext("order", "potions")
        case "hold-fire":
            return pgettext("order", "hold fire")
        case "target":
            return pgettext("order", "target [{army}]", army=order.what)
        case "learn":
            return pgettext("order", "learn {tactic}", tactic=TACTICS.name(order.what))
        case _:
            assert_never(order.action)


def _trigger(trigger: Trigger) -> str:
    match trigger.test:
        case "ranged":
            return pgettext("order", "until the melee")
        case "melee":
            return pgettext("order", "in the melee")
        case "hp-under" | "hp-over":
            return _strength(trigger)
        case "enemy-hp-under" | "enemy-hp-over":
            return _("when the enemy has {strength}", strength=_strength(trigger))
        case "from-round":
            return pgettext("order", "from round {round}", round=trigger.value)
        case "until-round":
            return pgettext("order", "before round {round}", round=trigger.value)
        case "walls-stand":
            return pgettext("order", "while the walls stand")
        case "walls-down":
            return pgettext("order", "once the walls fall")
        case _:
            assert_never(trigger.test)


def _strength(trigger: Trigger) -> str:
    amount = str(trigger.value) + {0: "", 100: "%"}.get(trigger.of, f"/{trigger.of}")
    if trigger.test.endswith("under"):
        if trigger.or_equal:
            return pgettext("order", "at most {amount} HP", amount=amount)
        return pgettext("order", "under {amount} HP", amount=amount)
    if trigger.or_equal:
        return pgettext("order", "at least {amount} HP", amount=amount)
    return pgettext("order", "over {amount} HP", amount=amount)
