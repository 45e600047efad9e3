"""A summary of the whole state, and what differs between two states."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, Unpack

from kronika.campaign import Campaign
from kronika.core import World
from kronika.core.i18n import N_, _
from kronika.history.differences import Difference, differences, streams_between
from kronika.journal.log import Log
from kronika.journal.references import Reference
from kronika.journal.replay import Progress, digest, live_state
from kronika_projections.document import Block, Facts, Heading, Line
from kronika_projections.viewpoint import Viewpoint, timeline_at
from kronika_projections.views.differences import difference_blocks
from kronika_projections.views.presenters import shows

_LISTED = {
    "character": N_("Characters"),
    "fight": N_("Fights under way"),
    "clash": N_("Clashes under way"),
    "kingdom": N_("Kingdoms"),
    "army": N_("Armies"),
    "battle": N_("Battles under way"),
    "hex": N_("Hexes"),
    "rule": N_("House rules"),
}
_NAMED = ("character", "kingdom", "army", "rule")
_MOST_NAMES = 12


class StateSummary(NamedTuple):
    title: str
    turn: int
    names: dict[str, list[str]]  # by kind of aggregate
    digest: str | None  # a kingdom gets none: it would change with what others do in secret


class Comparison(NamedTuple):
    differences: list[Difference]
    log: Log  # for the names of things, as they were entered


def state_summary(
    campaign: Campaign, progress: Progress | None = None, **view: Unpack[Viewpoint]
) -> StateSummary:
    world, hashed = campaign.world(**view), None
    if world.viewer is None:
        state = live_state(campaign.log, timeline_at(campaign, view).moment, progress)
        things, hashed = [thing for _stream, thing in state], digest(state)
    else:
        known = map(world.source.load, _known_streams(world))
        things = [thing for thing in known if thing and thing.tracked and not thing.is_empty()]
    names: dict[str, list[str]] = {}
    for thing in things:
        names.setdefault(thing.kind, []).append(thing.name)
    return StateSummary(world.viewer or campaign.path.name, world.turn, names, hashed)


def compare(
    campaign: Campaign,
    first: Reference | None,
    second: Reference | None,
    other: Campaign,
    **view: Unpack[Viewpoint],
) -> Comparison:
    """`campaign` at the first moment against `other`, which may be the same, at the second."""
    views: list[Viewpoint] = [{**view, "at": first}, {**view, "at": second}]
    before, after = campaign.world(**views[0]), other.world(**views[1])
    if before.viewer is not None:
        streams = {*_known_streams(before), *_known_streams(after)}
    elif other is campaign:
        streams = streams_between(campaign.log, *(timeline_at(campaign, v).moment for v in views))
    else:
        streams = {*campaign.log.streams(), *other.log.streams()}
    return Comparison(
        differences(before.source, after.source, streams), timeline_at(campaign, views[0]).log
    )


def _known_streams(world: World) -> Iterable[str]:
    from kronika.rulesets.realm.fog.known_state import known_streams

    return known_streams(world)


@shows(StateSummary)
def _summary(state: StateSummary) -> Iterator[Block]:
    def describe(kind: str, names: list[str]) -> str:
        shown = names[:_MOST_NAMES] + ["…"] * (len(names) > _MOST_NAMES)
        return f"{len(names)}: {', '.join(shown)}" if kind in _NAMED else str(len(names))

    facts = [(_(t), describe(k, state.names[k])) for k, t in _LISTED.items() if k in state.names]
    yield Heading(_("{path}, turn {turn}", path=state.title, turn=state.turn))
    yield Facts([*facts, (_("Digest"), state.digest)] if state.digest else facts)


@shows(Comparison)
def _comparison(found: Comparison) -> Iterable[Block]:
    return difference_blocks(*found) if found.differences else [Line(_("Nothing differs."))]
