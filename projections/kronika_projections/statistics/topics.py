"""Each statistic by its topic: what counts it, and what shows it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, islice
from typing import TYPE_CHECKING, Any, NamedTuple, Unpack

from kronika.campaign import Campaign
from kronika.core import BadInput, Value
from kronika.core.i18n import _
from kronika.core.names import suggestion
from kronika.journal.replay import Progress
from kronika_projections.document import Block, Line
from kronika_projections.statistics import display, display_luck, luck, records
from kronika_projections.statistics.queries import EVERY_TURN, Turns, only_named
from kronika_projections.viewpoint import Viewpoint
from kronika_projections.views.presenters import shows

if TYPE_CHECKING:
    from kronika_projections.warehouse.history import History

LISTED = 25


class Summary(Value, frozen=True):
    overview: records.Overview
    superlatives: tuple[records.Superlative, ...]


class Listing(Value, frozen=True):
    topic: str
    records: tuple[Any, ...]  # what the function of that name in `stats` returns
    truncated: bool = False  # the limit left some out


class _Topic(NamedTuple):
    tally: Callable[..., tuple[Any, ...]]
    show: Callable[[Sequence[Any]], Iterable[Block]]
    named: bool = False  # it can be narrowed to some names
    ranked: bool = False  # it lists only the first few


_LISTINGS = {
    "characters": _Topic(records.characters, display.show_characters, True, True),
    "armies": _Topic(records.armies, display.show_armies, True, True),
    "kingdoms": _Topic(records.kingdoms, display.show_kingdoms, True),
    "damage": _Topic(records.damage, display.show_damage, True, True),
    "actions": _Topic(records.actions, display.show_actions),
    "tactics": _Topic(records.tactics, display.show_tactics),
    "spending": _Topic(records.spending, display.show_spending),
    "marches": _Topic(records.marches, display.show_marches, True, True),
    "superlatives": _Topic(records.superlatives, display.show_superlatives),
    "luck": _Topic(luck.luck, display_luck.show_luck),
}
TOPICS = ("overview", *_LISTINGS, "fairness")
RANKED = frozenset(topic for topic, row in _LISTINGS.items() if row.ranked)


def statistic(
    campaign: Campaign,
    topic: str = "overview",
    *,
    turns: Turns = EVERY_TURN,
    names: Sequence[str] = (),
    limit: int | None = None,
    progress: Progress | None = None,
    **view: Unpack[Viewpoint],
) -> Summary | Listing | luck.Fairness:
    """A topic that ranks people or armies lists `names`, or else its first `limit`; 0 is all."""
    from kronika_projections.warehouse.history import History  # the shell's help needs no DuckDB

    if topic not in TOPICS:
        raise BadInput.of("unknown-stats-topic", suggestion(topic, TOPICS), name=topic)
    with History(campaign, progress=progress, **view) as history:
        return counted_in(history, topic, turns, names, limit)


def counted_in(
    history: "History",
    topic: str,
    turns: Turns,
    names: Sequence[str] = (),
    limit: int | None = None,
) -> Summary | Listing | luck.Fairness:
    if limit is None:
        limit = luck.ROLLERS if topic == "luck" else LISTED
    if topic == "overview":
        return Summary(records.overview(history, turns), records.superlatives(history, turns))
    if topic == "fairness":
        return luck.fairness(history, turns)
    if topic == "luck":
        lines = luck.luck(history, turns, rollers=names, limit=None)
        return (
            _most_dice(history, lines, limit) if limit > 0 and not names else Listing(topic, lines)
        )
    row = _LISTINGS[topic]
    if row.ranked and limit > 0 and not names:
        return _first(topic, row.tally(history, turns, limit + 1), limit)
    found = row.tally(history, turns)
    if names and row.named:
        known = [one.name for one in found]
        wanted = only_named(history.present_names(names, known), known)
        found = tuple(one for one in found if one.name in wanted)
    return Listing(topic, found)


def _first(topic: str, found: Sequence[Any], limit: int) -> Listing:
    # Wounds and HP are ranked apart.
    units = groupby(found, lambda one: getattr(one, "unit", ""))
    shown = tuple(one for _unit, group in units for one in islice(group, limit))
    return Listing(topic, shown, len(shown) < len(found))


def _most_dice(history: "History", lines: Sequence[luck.Luck], limit: int) -> Listing:
    """Players' characters come first."""
    dice = Counter[str]()
    for one in lines:
        dice[one.roller] += one.dice
    players = {name for (name,) in history.rows("SELECT character FROM characters WHERE player")}
    first = set(sorted(dice, key=lambda name: (name not in players, -dice[name], name))[:limit])
    return Listing("luck", tuple(one for one in lines if one.roller in first), len(dice) > limit)


@shows(Summary)
def _summary(summary: Summary) -> Iterator[Block]:
    yield from display.show_overview(summary.overview)
    yield Line()
    yield from display.show_superlatives(summary.superlatives)


@shows(Listing)
def _listing(listing: Listing) -> Iterable[Block]:
    return _LISTINGS[listing.topic].show(listing.records) if listing.records else _nothing()


@shows(luck.Fairness)
def _fairness(fairness: luck.Fairness) -> Iterable[Block]:
    return display_luck.show_fairness(fairness) if fairness.checks else _nothing()


def _nothing() -> list[Block]:
    return [Line(_("There is nothing to count."), "muted")]
