"""A forum turn, from top to bottom: the digest, events, orders, its end, and the reports."""

from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from kronika.core import World
from kronika.core.calendar import Nonce
from kronika.core.i18n import _
from kronika.core.names import fold
from kronika.history.receipts import recorded_commitment
from kronika.rulesets.realm.incidents.commands import PlayKingdomEvent
from kronika.rulesets.realm.incidents.rules import EVENTS, incident_name, title_of
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.orders.line_readings import LineReading
from kronika.rulesets.realm.orders.queries import OrdersText, OrdersVerdict
from kronika_projections.explanations.incidents import effects_of
from kronika_projections.narration.realm.incidents import tell_course, tell_incident
from kronika_projections.reports.digest import chores, message_blocks, outlook_blocks, turn_digest
from kronika_projections.reports.incidents import ongoing_in
from kronika_projections.views.realm.orders import (
    line_outcomes,
    orders_as_sent,
    repeating_lines,
    told_once,
    verdict_summary,
)
from kronika_web.forms.turn import needs_confirming
from kronika_web.markup import document_html
from kronika_web.request_context import RequestContext
from kronika_web.routes.reports import format_names, outbox
from kronika_web.routes.uploads import filed_posts

_LONGEST_UNFOLDED = 5  # lines in a row that hold no order


class PostLine(NamedTuple):
    number: int
    words: str
    readings: list[LineReading]  # none for a header, or for the rest of a wrapped sentence

    @property
    def idle(self) -> bool:
        return all(one.status == "ignored" and not one.set_by_game_master for one in self.readings)


class Post(NamedTuple):
    verdict: OrdersVerdict
    sent: OrdersText
    runs: list[tuple[bool, list[PostLine]]]  # each with whether it is folded away


def turn(ctx: RequestContext) -> str:
    digest, kingdoms = turn_digest(ctx.campaign), ctx.world.every(Kingdom)
    commitment, last = (recorded_commitment(ctx.campaign.log, digest.turn - n) for n in (0, 1))
    return ctx.render(
        "turn",
        *(tell_incident, tell_course, document_html, verdict_summary, reading_html),
        digest=digest,
        chores=list(chores(digest)),
        outlook=document_html([*outlook_blocks(digest), *message_blocks(digest)]),
        kingdoms=[one.name for one in kingdoms if not one.dormant],
        ruled=[one.name for one in kingdoms if not (one.simple or one.dormant)],
        ongoing=ongoing_in(ctx.world, kingdoms),
        events=_event_choices(ctx.world),
        possible=cache(partial(_possible_events, ctx.world)),
        effects=partial(_effects, ctx.world),
        posts=[_post(ctx, verdict) for verdict in digest.orders.sent],
        repeating=list(repeating_lines(digest.orders.repeating)),
        filed_posts=filed_posts(ctx) if kingdoms else "",
        conditional=list(_conditions(digest.orders.sent)),
        commitment=commitment,
        uncommitted=bool(last and not commitment),
        nonces=ctx.world.get(Nonce, str(digest.turn)).text.splitlines(),
        confirming=needs_confirming(ctx.campaign),
        outbox=outbox(ctx, digest.unreported),
        formats=format_names(),
    )


def _conditions(verdicts: Iterable[OrdersVerdict]) -> Iterator[tuple[str, str]]:
    """The game master may want to carry these out himself."""
    for verdict in verdicts:
        for line in verdict.lines:
            asides = (one for one in line.asides if one.why == "condition")
            yield from ((verdict.kingdom, one.words or line.text) for one in asides)


def reading_html(line: LineReading) -> Markup:
    return document_html(line_outcomes(line))


def _event_choices(world: World) -> list[tuple[str, list[tuple[str, str]]]]:
    rows = world.rule(EVENTS)
    names = [(id, incident_name(title_of(id, row))) for id, row in rows.items()]
    names.sort(key=lambda pair: fold(pair[1]))
    kinds = {"beneficial": _("Beneficial events"), "dangerous": _("Dangerous events")}
    return [(kinds[kind], [one for one in names if rows[one[0]].kind == kind]) for kind in kinds]


def _possible_events(world: World, kingdom: str) -> set[str]:
    return {id for id in world.rule(EVENTS) if PlayKingdomEvent(kingdom, id).can_strike(world)}


def _effects(world: World, event: str) -> Markup:
    """Nothing, if a house rule has since taken the event away."""
    rows = world.rule(EVENTS)
    return document_html([effects_of(rows[event])] if event in rows else [])


def _post(ctx: RequestContext, verdict: OrdersVerdict) -> Post:
    sent = orders_as_sent(ctx.campaign, verdict.kingdom)
    runs = ((idle, list(run)) for idle, run in groupby(_lines(sent, verdict), lambda one: one.idle))
    return Post(verdict, sent, [(idle and len(run) > _LONGEST_UNFOLDED, run) for idle, run in runs])


def _lines(sent: OrdersText, verdict: OrdersVerdict) -> Iterator[PostLine]:
    readings: dict[int, list[LineReading]] = {}
    for reading in told_once(verdict.lines):
        readings.setdefault(reading.line, []).append(reading)
    written = dict(enumerate(sent.text.split("\n"), 1))
    for number in sorted(written.keys() | readings.keys()):
        if written.get(number, "").strip() or number in readings:
            yield PostLine(number, written.get(number, ""), readings.get(number, []))
