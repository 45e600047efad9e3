"""The statistics that a chronicle quotes, and its records and charts."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple, Self

from kronika.core.i18n import _
from kronika.rulesets.monastyr.engine.scene import in_brief
from kronika_projections import stats
from kronika_projections.chronicle.annals import Annals
from kronika_projections.chronicle.parts import Chart, Part, Section, tell_turns, turn_anchor
from kronika_projections.document import Heading, Line, Link, Span, Table
from kronika_projections.statistics import charts
from kronika_projections.statistics.charts import Fortune, luck_chart
from kronika_projections.statistics.display import tell_superlative
from kronika_projections.statistics.display_luck import show_luck
from kronika_projections.statistics.luck import Luck
from kronika_projections.statistics.queries import Turns
from kronika_projections.statistics.records import ArmyRecord, KingdomRecord, Overview, Superlative
from kronika_projections.warehouse.history import History

_ROLLERS = 12  # of each kind of dice
_TABLE_ROWS = 25


class Numbers(NamedTuple):
    overview: Overview | None = None
    kingdoms: Sequence[KingdomRecord] = ()
    armies: Sequence[ArmyRecord] = ()
    fortunes: Sequence[Fortune] = ()
    superlatives: Sequence[Superlative] = ()
    luck: Sequence[Luck] = ()

    @classmethod
    def of(cls, history: History, turns: Turns) -> Self:
        return cls(
            stats.overview(history, turns),
            stats.kingdoms(history, turns),
            stats.armies(history, turns),
            charts.fortunes(history, turns),
            stats.superlatives(history, turns),
            stats.luck(history, turns, limit=None),
        )


def record_table(numbers: Numbers, annals: Annals) -> Iterator[Table]:
    rows: list[list[object]] = []
    for record in numbers.superlatives:
        title, amount = tell_superlative(record)
        who = _briefly(record.names)
        if record.against:
            who = _("{first} against {second}", first=who, second=_briefly(record.against))
        date = Link(tell_turns(record.turn, record.turn), anchor=_anchor(record, annals))
        rows.append([Span(title, "strong"), who, amount, date])
    if rows:
        yield Table(["", "", "", ""], rows)


def _briefly(names: Sequence[str]) -> str:
    """M9 goes before M10, so that a mob makes a range."""
    return in_brief(sorted(names, key=lambda name: (name.rstrip("0123456789"), len(name), name)))


def _anchor(record: Superlative, annals: Annals) -> str:
    names = {*record.names, *record.against}
    found = [
        episode
        for episode in annals.episodes()
        if record.kind not in ("longest-march", "dearest-army")
        and episode.turn <= record.turn
        and names <= episode.names()
    ]
    named = [episode for episode in found if episode.name == record.place]
    if found:
        return (named or found)[-1].anchor
    return turn_anchor(annals.opening_turn(record.turn))


def fortune_charts(numbers: Numbers, colours: Mapping[str, str]) -> Iterator[Section]:
    def chart(title: str, svg: str, figure: Callable[[Fortune], int]) -> Iterator[Section]:
        if svg:
            yield Section("topic", title, [Chart(svg, [_by_turn(fortunes, figure)])])

    fortunes = numbers.fortunes
    treasuries = charts.treasury_chart(fortunes, colours)
    yield from chart(_("Treasuries, in BP"), treasuries, lambda one: one.treasury)
    strength = charts.strength_chart(fortunes, colours)
    yield from chart(_("Armies' strength, in HP"), strength, lambda one: one.hp)
    yield from chart(_("Land, in hexes"), charts.land_chart(fortunes, colours), lambda o: o.hexes)


def _by_turn(fortunes: Sequence[Fortune], figure: Callable[[Fortune], int]) -> Table:
    values = {(one.turn, one.kingdom): figure(one) for one in fortunes}
    kingdoms = list(dict.fromkeys(one.kingdom for one in fortunes))
    turns = spread(sorted({one.turn for one in fortunes}), _TABLE_ROWS)
    rows = [[turn, *(values.get((turn, kingdom)) for kingdom in kingdoms)] for turn in turns]
    return Table([_("Turn"), *kingdoms], rows)


def spread(turns: Sequence[int], most: int) -> list[int]:
    """At most so many, evenly spaced, with the first and the last."""
    if len(turns) <= most:
        return list(turns)
    return [turns[round(step * (len(turns) - 1) / (most - 1))] for step in range(most)]


def luck_charts(numbers: Numbers, annals: Annals, colours: Mapping[str, str]) -> Iterator[Part]:
    """Mobs are left out: theirs are the game master's dice, and there are many of them."""
    flags = {name: colours.get(army.kingdom or "") for name, army in annals.armies.items()}
    by_roller = {name: colour for name, colour in flags.items() if colour} | dict(colours)
    lines = [one for one in numbers.luck if one.kind != "loose" and one.roller not in annals.mobs]
    if lines:
        yield Line(
            _("Was anyone really cursed? Here are the dice, against what was to be expected.")
        )
    for _kind, group in groupby(lines, lambda one: one.kind):
        found = list(group)[:_ROLLERS]
        heading, *table = show_luck(found)
        title = heading.text if isinstance(heading, Heading) else ""
        blocks = [block for block in table if block != Line()]
        yield Section("topic", title, [Chart(luck_chart(found, by_roller), blocks)])
