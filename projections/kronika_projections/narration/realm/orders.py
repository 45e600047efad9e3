"""Sentences for players' orders."""

from kronika.core.i18n import N_
from kronika.rulesets.realm.orders import events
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
    problem=lambda e: e.refusal,
)
