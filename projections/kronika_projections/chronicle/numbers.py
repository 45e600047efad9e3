"""The statistics that a chronicle quotes, and its records and charts."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, Self

from kronika.core.i18n import _
from kronika.rulesets.characters.ranges import in_brief
from kronika_projections import stats
from kronika_projections.chronicle.annals import Annals
from kronika_projections.chronicle.parts import Part, Section, tell_turns, turn_anchor
from kronika_projections.document import Line, Link, Span, Table
from kronika_projections.statistics import charts
from kronika_projections.statistics.charts import Chart, Fortune
from kronika_projections.statistics.display import ONE_WAY, tell_superlative
from kronika_projections.statistics.luck import Luck
from kronika_projections.statistics.queries import Turns
from kronika_projections.statistics.records import ArmyRecord, KingdomRecord, Overview, Superlative
from kronika_projections.warehouse.history import History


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
        who, other = in_brief(record.names), in_brief(record.against)
        if record.kind in ONE_WAY:
            who = f"{who} → {other}"
        elif other:
            who = _("{first} against {second}", first=who, second=other)
        date = Link(tell_turns(record.turn, record.turn), anchor=_anchor(record, annals))
        rows.append([Span(title, "strong"), who, amount, date])
    if rows:
        yield Table(["", "", "", ""], rows)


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


def chart_sections(drawn: Iterable[Chart]) -> list[Part]:
    return [Section("topic", chart.title, [chart]) for chart in drawn]


def luck_sections(numbers: Numbers, annals: Annals, colours: Mapping[str, str]) -> list[Part]:
    """Mobs are left out: theirs are the game master's dice, and there are many of them."""
    flags = {name: colours.get(army.kingdom or "") for name, army in annals.armies.items()}
    by_roller = {name: colour for name, colour in flags.items() if colour} | dict(colours)
    lines = (one for one in numbers.luck if one.roller not in annals.mobs)
    sections = chart_sections(charts.luck_charts(lines, by_roller))
    question = _("Was anyone really cursed? Here are the dice, against what was to be expected.")
    return sections and [Line(question), *sections]
