"""Sentences for players' orders."""

from kronika.core.i18n import _
from kronika.rulesets.realm.orders.state import (
    MessageSent,
    OrderFailed,
    OrdersOpened,
    OrdersSubmitted,
    OrdersWithdrawn,
    in_this_language,
)
from kronika_projections.narration.sentences import sentence


@sentence(OrdersSubmitted)
def submitted(event: OrdersSubmitted) -> str:
    values = {"kingdom": event.kingdom, "turn": event.turn, "version": event.version}
    if event.version == 1:
        return _("{kingdom}: orders for turn {turn} are in.", **values)
    return _("{kingdom}: version {version} replaces the orders for turn {turn}.", **values)


@sentence(OrdersWithdrawn)
def withdrawn(event: OrdersWithdrawn) -> str:
    return _(
        "{kingdom}: the orders for turn {turn} are withdrawn.",
        kingdom=event.kingdom,
        turn=event.turn,
    )


@sentence(OrdersOpened, tone="strong")
def opened(event: OrdersOpened) -> str:
    return _(
        "{kingdom}: the orders for turn {turn} are carried out.",
        kingdom=event.kingdom,
        turn=event.turn,
    )


@sentence(OrderFailed, tone="warning")
def failed(event: OrderFailed) -> str:
    return _(
        "{kingdom}: the order in line {line}, “{text}”, fails. {problem}",
        kingdom=event.kingdom,
        line=event.line,
        text=event.text,
        problem=in_this_language(event.refusal),
    )


@sentence(MessageSent, tone="accent")
def message_sent(event: MessageSent) -> str:
    return _("{kingdom}, to the game master: {text}", kingdom=event.kingdom, text=event.text)
