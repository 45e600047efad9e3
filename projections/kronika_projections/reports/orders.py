"""What became of a kingdom's orders, and the letters that it sent and got."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from kronika.core.i18n import _
from kronika.rulesets.realm.battles.events import BattleEnded
from kronika.rulesets.realm.orders import events
from kronika.rulesets.realm.orders.line_readings import LineReading, lines_as_read
from kronika.rulesets.realm.orders.state import Orders, orders_name, repeats_of
from kronika.rulesets.realm.orders.wording import tell_order
from kronika_projections.document import Line
from kronika_projections.narration.sentences import narrate
from kronika_projections.reports.record import TurnRecord


def _orders(record: TurnRecord) -> Orders:
    return record.world.get(Orders, orders_name(record.reader, record.turn))


def lines_of(record: TurnRecord) -> Sequence[LineReading]:
    """A turn that was played by hand has none."""
    if (orders := _orders(record)).text is None:
        return ()
    return lines_as_read(record.world, record.reader, orders.post, record.events)


def _quoted(text: str) -> str:
    return _("“{text}”", text=" ".join(text.split()))


def _with_reasons(text: str, reasons: Iterable[str], record: TurnRecord) -> Iterator[Line]:
    yield Line(_quoted(text), "bad")
    yield from (Line(line.text, indent=1) for line in record.addressed(map(Line, reasons)))


def failed_orders(record: TurnRecord, lines: Sequence[LineReading]) -> Iterator[Line]:
    """Each as the player wrote it, and why nothing came of it."""
    for line in lines:
        if line.mistakes and len(line.failing) == len(line.mistakes):
            for order, mistake in dict.fromkeys(zip(line.failing, line.mistakes, strict=True)):
                yield from _with_reasons(order, [mistake], record)
        elif line.mistakes:
            yield from _with_reasons(line.text, dict.fromkeys(line.mistakes), record)
            if len(line.orders) > len(line.mistakes):
                yield Line(_("The other orders in this line were accepted."), indent=1)
        for aside in line.asides:
            if aside.why == "condition":
                reason = _("An order that depends on what others do is not carried out.")
                yield from _with_reasons(aside.words or line.text, [reason], record)
    for repeated in record.of(events.OrderRepeated):
        if repeated.refusal:
            yield from _with_reasons(tell_order(repeated.order), [str(repeated.refusal)], record)
    for skipped in record.of(events.OrderSkipped):
        reason = _("Skipped, as you asked: there was not BP enough.")
        yield from _with_reasons(tell_order(skipped.order), [reason], record)


def unclear_lines(record: TurnRecord, lines: Sequence[LineReading]) -> Iterator[Line]:
    """No order is suggested for an army that has fallen since."""
    fallen = tuple(f"{name}:" for name in _fallen(record))
    for line in lines:
        for doubt in line.doubts:
            words = _quoted(doubt.words or line.text)
            text = _("{words} was unclear, so nothing was done.", words=words)
            yield Line(f"{text} {doubt.reason}", "warning")
            for way in (one for one in doubt.likely.values() if not one.startswith(fallen)):
                yield Line(_("If you meant this, order it: {order}", order=_quoted(way)), indent=1)


def _fallen(record: TurnRecord) -> Iterator[str]:
    ends = record.of(BattleEnded)
    return (army.army for end in ends for army in end.armies if army.fate == "destroyed")


def letters_received(record: TurnRecord) -> Iterator[Line]:
    """A letter is set in and quoted, so that it cannot pass for a part of the report."""
    for letter in record.of(events.LetterDelivered):
        if letter.to == record.reader:
            yield Line(_("A letter from {kingdom}:", kingdom=letter.kingdom), "strong")
            yield Line(_quoted(letter.text), indent=1)


def orders_taken(record: TurnRecord, lines: Sequence[LineReading]) -> Iterator[Line]:
    """As they were understood."""
    orders = _orders(record)
    settled = (line for line in lines if len(line.failing) == len(line.mistakes))
    taken = [
        order
        for line in settled
        for order in (Counter(line.orders) - Counter(line.failing)).elements()
    ]
    yield from _under(
        _("Accepted:") if orders.carried_out else _("Waiting for the turn's end:"), taken
    )
    repeated = (one.order for one in record.of(events.OrderRepeated) if not one.refusal)
    yield from _under(_("Repeated from earlier turns:"), list(map(tell_order, repeated)))
    yield from record.addressed(narrate(record.of(events.RepeatEnded)))
    standing = [tell_order(one.order) for one in repeats_of(record.world, record.reader)]
    yield from _under(_("These will be repeated until you stop them:"), standing)
    sent = (one.to for one in record.of(events.LetterDelivered) if one.kingdom == record.reader)
    if names := ", ".join(dict.fromkeys(sent)):
        yield Line(_("Your letters were delivered to: {names}.", names=names))
    for message in orders.post.messages if orders.text is not None else ():
        yield Line(_("To the game master: {text}", text=_quoted(message.text)), "muted")


def _under(title: str, items: Sequence[str]) -> Iterator[Line]:
    yield from [Line(title)] * bool(items)
    yield from (Line(item, indent=1) for item in items)
