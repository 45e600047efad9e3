"""Sentences for players' orders."""

from kronika.core.i18n import N_, _
from kronika.rulesets.realm.orders.events import (
    MessageSent,
    OrderFailed,
    OrdersOpened,
    OrdersSubmitted,
    OrdersWithdrawn,
)
from kronika_projections.narration.sentences import says, sentence

says(OrdersWithdrawn, N_("{kingdom}: the orders for turn {turn} are withdrawn."))
says(OrdersOpened, N_("{kingdom}: the orders for turn {turn} are carried out."), tone="strong")
says(MessageSent, N_("{kingdom}, to the game master: {text}"), tone="accent")


@sentence(OrdersSubmitted)
def submitted(event: OrdersSubmitted) -> str:
    values = {"kingdom": event.kingdom, "turn": event.turn, "version": event.version}
    if event.version == 1:
        return _("{kingdom}: orders for turn {turn} are in.", **values)
    return _("{kingdom}: version {version} replaces the orders for turn {turn}.", **values)


@sentence(OrderFailed, tone="warning")
def failed(event: OrderFailed) -> str:
    return _(
        "{kingdom}: the order in line {line}, “{text}”, fails. {problem}",
        kingdom=event.kingdom,
        line=event.line,
        text=event.text,
        problem=str(event.refusal),
    )
