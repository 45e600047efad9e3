"""A kingdom's orders, and what the checker made of them, for people."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Unpack

from msgspec.structs import replace

from kronika.campaign import Campaign
from kronika.core import Refusal
from kronika.core.i18n import N_, _
from kronika.core.names import fold
from kronika.rulesets.realm.orders import queries
from kronika.rulesets.realm.orders.events import OrderFailed, OrderSkipped, OrdersSubmitted
from kronika.rulesets.realm.orders.interpretation import Interpreted
from kronika.rulesets.realm.orders.line_readings import LineReading, lines_as_read
from kronika.rulesets.realm.orders.reasons import MESSAGE
from kronika.rulesets.realm.orders.state import Orders, orders_name, orders_of
from kronika_projections.document import Block, Heading, Line, Span, Table, Tone, Verbatim
from kronika_projections.viewpoint import Viewpoint, timeline_at
from kronika_projections.views.presenters import shows

_MOST_QUOTED = 60  # characters of a line that needs no second look
_OUTLOOKS: dict[queries.RepeatOutlook, tuple[str, Tone]] = {
    "due": ("", "plain"),
    "skipped": (N_("skipped for want of BP"), "muted"),
    "fails": (N_("fails this turn"), "warning"),
    "ends": (N_("ends with this turn's orders"), "muted"),
}


def verdict_lines(verdict: queries.OrdersVerdict) -> Iterator[Line]:
    """The sum of it, then each mistake and unclear line."""
    yield verdict_summary(verdict)
    for point in verdict.open_points():
        yield Line(
            queries.tell_problem(point), "bad" if point in verdict.mistakes else "warning", 1
        )


def verdict_summary(verdict: queries.OrdersVerdict) -> Line:
    summary = _(
        "{kingdom}: good orders: {accepted}; mistakes: {mistakes}. Cost: {cost} BP; left: {left}.",
        kingdom=verdict.kingdom,
        accepted=verdict.accepted,
        mistakes=len(verdict.mistakes),
        cost=verdict.cost,
        left=verdict.treasury,
    )
    if verdict.unclear:
        summary += " " + _("Unclear lines: {count}.", count=verdict.unclear)
    return Line(summary, "good" if verdict.ok else "warning")


@shows(queries.OrdersVerdict)
def verdict_blocks(verdict: queries.OrdersVerdict) -> Iterator[Block]:
    yield verdict_summary(verdict)
    yield from reading_lines(verdict.lines, indent=1)
    yield from repeating_lines(verdict.repeating, indent=1)


@shows(Interpreted)
def _interpreted(found: Interpreted) -> Iterator[Block]:
    yield from verdict_lines(found.orders)
    yield from (Line(remark, "muted", 1) for remark in found.line.remarks)


def reading_lines(lines: Iterable[LineReading], indent: int = 0) -> Iterator[Line]:
    """What each line was taken for. A run of lines that are ignored for one reason is folded."""
    for reason, group in groupby(told_once(lines), _sole_reason):
        run = list(group)
        if reason and run[0].line < run[-1].line:
            where = _("Lines {first}–{last}:", first=run[0].line, last=run[-1].line)
            yield Line(f"{where} {_('ignored ({reason})', reason=reason)}", "muted", indent)
        else:
            yield from (told for line in run for told in one_reading(_shortened(line), indent))


def told_once(lines: Iterable[LineReading]) -> list[LineReading]:
    """A question is set aside and passed on, and only the second is worth telling."""
    every = list(lines)
    passed_on = {(line.line, line.text) for line in every if line.status == "message"}
    return [
        one for one in every if one.status != "ignored" or (one.line, one.text) not in passed_on
    ]


def _sole_reason(line: LineReading) -> str:
    reasons = {aside.reason for aside in line.asides}
    plain = line.status == "ignored" and not line.set_by_game_master
    return reasons.pop() if plain and len(reasons) == 1 else ""


def _shortened(line: LineReading) -> LineReading:
    if line.status != "ignored" or len(line.text) <= _MOST_QUOTED:
        return line
    return replace(line, text=line.text[: _MOST_QUOTED - 1].rstrip() + "…")


def one_reading(line: LineReading, indent: int = 0) -> Iterator[Line]:
    """One row if one thing is to be said of it, and otherwise a row for each below its words."""
    text, outcomes = " ".join(line.text.split()), list(line_outcomes(line))
    where = _("Line {line}, “{text}”:", line=line.line, text=text)
    if line.status == "order" and _says_just(line, line.orders):
        where = _("Line {line}:", line=line.line)
    if all(one.indent for one in outcomes[1:]):
        first = outcomes.pop(0)
        yield Line([Span(f"{where} ", "muted"), *first.spans()], indent=indent)
    else:
        yield Line(where, "muted", indent)
        indent += 1
    yield from (replace(one, indent=one.indent + indent) for one in outcomes)


def _says_just(line: LineReading, orders: Sequence[str]) -> bool:
    return [fold(order) for order in orders] == [fold(line.text).rstrip(".")]


def line_outcomes(line: LineReading) -> Iterator[Line]:
    """What a line was taken for, without its words."""
    if not line.mistakes:
        arrow = "" if _says_just(line, line.orders) else "→ "
        yield from (Line(arrow + order, "good") for order in line.orders)
    elif len(line.orders) > 1:  # some may have been carried out all the same
        failing = Counter(line.failing)
        for order, count in Counter(line.orders).items():
            yield from [Line(f"→ {order}")] * (count - failing[order])
            yield from [Line(f"→ {order} ({_('it fails')})", "bad")] * failing[order]
    for order in line.skipped:
        yield Line(f"→ {order} ({_('skipped for want of BP')})")
    yield from (Line(mistake, "bad") for mistake in line.mistakes)
    for doubt in line.doubts:
        yield Line(_about(doubt.words, _("Unclear. {reason}", reason=doubt.reason)), "warning")
        yield from (Line(f"{number}) {way}", indent=1) for number, way in doubt.likely.items())
    for aside in line.asides:
        if aside.why == MESSAGE:
            yield Line(_about(aside.words, aside.reason), "accent")
        elif line.status == "ignored" or aside.why != "story":  # talk around an order is no news
            yield Line(_about(aside.words, _("ignored ({reason})", reason=aside.reason)), "muted")
    yield from (Line(remark, "muted", 1) for remark in line.remarks)
    if line.set_by_game_master and line.status == "ignored":
        yield Line(_("ignored, as the game master has decided"), "accent")
    elif line.set_by_game_master:
        yield Line(_("This is the game master's own reading."), "accent", 1)


def _about(words: str, text: str) -> str:
    return _("“{words}”: {text}", words=words, text=text) if words else text


def repeating_lines(repeats: Iterable[queries.RepeatingOrder], indent: int = 0) -> Iterator[Line]:
    for one in repeats:
        outlook, tone = _OUTLOOKS[one.outlook]
        values = {"kingdom": one.kingdom, "turn": one.since, "order": one.order}
        told = _("{kingdom}, since turn {turn}: {order}", **values)
        told += f" ({_(outlook)})" if outlook else ""
        yield Line(f"{told}. {one.problem}" if one.problem else told, tone, indent)


@shows(queries.Inbox)
def _inbox(found: queries.Inbox) -> Iterator[Block]:
    yield Heading(_("Orders for turn {turn}", turn=found.turn))
    if found.sent:
        yield Table(
            [_("Kingdom"), _("Good orders"), _("Mistakes"), _("Unclear"), _("Messages"), _("Cost")],
            [
                [v.kingdom, v.accepted, len(v.mistakes), v.unclear, len(v.messages), v.cost]
                for v in found.sent
            ],
        )
    if found.missing:
        yield Line(_("No orders yet: {names}.", names=", ".join(found.missing)), "warning")
    elif not found.sent:
        yield Line(_("No orders are in."))
    yield from repeating_lines(found.repeating)
    if any(verdict.unclear for verdict in found.sent):
        advice = _("`orders check` shows the unclear lines, and `orders interpret` settles one.")
        yield Line(advice, "muted")


def orders_as_sent(
    campaign: Campaign,
    kingdom: str,
    turn: int | None = None,
    revision: int | None = None,
    **view: Unpack[Viewpoint],
) -> queries.OrdersText:
    """Only the game master is told when they came."""
    found = campaign.ask(queries.ShowOrders(kingdom, turn, revision), **view)
    if campaign.world(**view).viewer is not None:
        return found
    stream = Orders.stream(orders_name(found.kingdom, found.turn))
    history = timeline_at(campaign, view).replay().history(stream)
    sent = [entry for entry in history if isinstance(entry.body, OrdersSubmitted)]
    # A version beyond those that were sent came with a kept correction.
    entry = sent[found.revision - 1] if found.revision <= len(sent) else history[-1]
    time = campaign.log.operation(entry.position[1] or entry.position[0]).time
    return replace(found, received=time)


def orders_as_read(
    campaign: Campaign, kingdom: str, turn: int | None = None, **view: Unpack[Viewpoint]
) -> queries.OrdersText:
    """The last version, line by line: as it checks now or, once its turn has ended, as it fared."""
    found, world = orders_as_sent(campaign, kingdom, turn, **view), campaign.world(**view)
    orders = orders_of(world, found.kingdom, found.turn)
    if orders.text is None:
        raise Refusal.of("no-orders", kingdom=found.kingdom, turn=found.turn)
    if not orders.carried_out:
        return replace(found, lines=queries.verdict_on(world, found.kingdom, orders.post).lines)
    history = timeline_at(campaign, view).replay().history(Orders.stream(orders.name))
    fates = (entry.body for entry in history if isinstance(entry.body, OrderFailed | OrderSkipped))
    return replace(found, lines=lines_as_read(world, found.kingdom, orders.post, fates))


@shows(queries.OrdersText)
def _text(found: queries.OrdersText) -> Iterator[Block]:
    title = _(
        "{kingdom}, turn {turn}, version {version} of {versions}",
        kingdom=found.kingdom,
        turn=found.turn,
        version=found.revision,
        versions=found.revisions,
    )
    if found.received:
        title += ", " + _("received {time}", time=found.received[:16].replace("T", " "))
    yield Line([Span(title, "strong"), Span(f" ({_('withdrawn')})" * found.withdrawn, "warning")])
    if found.lines is None:
        yield Verbatim(found.text.rstrip("\n"))
    else:
        yield from reading_lines(found.lines, indent=1)
