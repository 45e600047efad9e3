"""Sentences for players' orders."""

from kronika.core.i18n import N_
from kronika.rulesets.realm.orders import events
from kronika.rulesets.realm.orders.rulings import passes_on
from kronika.rulesets.realm.orders.wording import tell_meaning, tell_order
from kronika_projections.narration.sentences import says

says(events.OrdersWithdrawn, N_("{kingdom}: the orders for turn {turn} are withdrawn."))
says(
    events.OrdersOpened, N_("{kingdom}: the orders for turn {turn} are carried out."), tone="strong"
)
says(events.MessageSent, N_("{kingdom}, to the game master: {text}"), tone="accent")
says(
    events.OrdersSubmitted,
    lambda e: (
        N_("{kingdom}: orders for turn {turn} are in.")
        if e.version == 1
        else N_("{kingdom}: version {version} replaces the orders for turn {turn}.")
    ),
)
says(
    events.OrderFailed,
    N_("{kingdom}: the order in line {line}, “{text}”, fails. {problem}"),
    tone="warning",
    text=lambda e: tell_order(e.order) if e.order else e.text,
    problem=lambda e: e.refusal,
)
says(events.LetterDelivered, N_("A letter, {kingdom} → {to}: {text}"), tone="accent")
says(
    events.LineLeftUnclear,
    N_("{kingdom}: line {line}, “{text}”, is unclear, and nothing comes of the unclear words."),
    tone="warning",
)


def _interpretation(event: events.LineInterpreted) -> str:
    if event.meaning is None:
        return N_("{kingdom}: the game master takes back his reading of line {line}, “{text}”.")
    if event.meaning.orders:
        return N_("{kingdom}: the game master reads line {line}, “{text}”, as: {orders}.")
    if passes_on(event.meaning):
        return N_("{kingdom}: the game master takes line {line}, “{text}”, as a message.")
    return N_("{kingdom}: the game master finds no order in line {line}, “{text}”.")


says(
    events.LineInterpreted,
    _interpretation,
    orders=lambda e: tell_meaning(e.meaning.orders if e.meaning else ()),
)


def _order(event: events.OrderSkipped | events.OrderRepeated | events.RepeatEvent) -> str:
    return tell_order(event.order)


_ENDINGS = {
    "stopped": N_("{kingdom}: “{order}” is stopped."),
    "replaced": N_("{kingdom}: “{order}” gives way to a new order."),
    "army-gone": N_("{kingdom}: “{order}” lapses, since its army is gone."),
}
says(events.OrderSkipped, N_("{kingdom}: “{order}” is skipped for want of BP."), order=_order)
says(events.RepeatBegun, N_("{kingdom}: “{order}” stands until it is stopped."), order=_order)
says(events.RepeatEnded, lambda e: _ENDINGS[e.why], order=_order)
says(
    events.OrderRepeated,
    lambda e: (
        N_("{kingdom}: “{order}” fails this turn. {problem}")
        if e.refusal
        else N_("{kingdom}: “{order}” is repeated.")
    ),
    order=_order,
    problem=lambda e: e.refusal,
)
