"""What the checker makes of one kingdom's orders."""

from kronika.core import Refusal, Value, World
from kronika.core.i18n import _
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.orders.name_resolver import sender_of
from kronika.rulesets.realm.orders.plans import Contested
from kronika.rulesets.realm.orders.reader import plan_post
from kronika.rulesets.realm.orders.readings import OrderLine, Reading


class Finding(Value, frozen=True):
    line: int
    text: str
    problem: str


class OrdersVerdict(Value, frozen=True):
    """It can be sent to the player."""

    kingdom: str
    turn: int
    ok: bool
    accepted: int
    mistakes: tuple[Finding, ...]
    warnings: tuple[Finding, ...]
    messages: tuple[OrderLine, ...]
    cost: int
    treasury: int  # after the orders, before income and upkeep


def tell_finding(finding: Finding) -> str:
    where = _("Line {line}, “{text}”:", line=finding.line, text=finding.text)
    return f"{where} {finding.problem}"


def check_header(world: World, post: Reading, sender: str | None, turn: int | None) -> str:
    """Whose orders these are, provided that they are for this turn."""
    kingdom = sender_of(world, post, sender)
    if (named := post.turn if turn is None else turn) not in (None, world.turn):
        raise Refusal.of("wrong-turn", named=named, turn=world.turn)
    return kingdom


def verdict_on(world: World, kingdom: str, post: Reading) -> OrdersVerdict:
    plan = plan_post(world, kingdom, post, Contested())
    left = plan.names.kingdom.treasury
    return OrdersVerdict(
        kingdom,
        world.turn,
        not plan.refused,
        len(plan.accepted),
        tuple(Finding(at.line, at.text, str(failure)) for at, failure in plan.refused),
        tuple(Finding(at.line, at.text, remark) for at, remark in plan.remarks),
        post.messages,
        world.get(Kingdom, kingdom).treasury - left,
        left,
    )
