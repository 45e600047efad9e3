"""From a campaign to its chronicle."""

from collections.abc import Iterable, Iterator

from kronika.campaign import Campaign
from kronika.core import BadInput
from kronika.core.actor import PUBLIC
from kronika.core.i18n import _
from kronika.journal.references import Reference, turn_not_played
from kronika.journal.replay import Progress
from kronika_projections.chronicle import biographies
from kronika_projections.chronicle.annals import Annals, Reading
from kronika_projections.chronicle.atlas import scenes_of
from kronika_projections.chronicle.numbers import (
    Numbers,
    chart_sections,
    luck_sections,
    record_table,
)
from kronika_projections.chronicle.page import as_page
from kronika_projections.chronicle.parts import Atlas, Book, Part, Section, as_blocks, tell_turns
from kronika_projections.chronicle.story import story
from kronika_projections.document import Facts, Line
from kronika_projections.rendering.formats import Format, check_format, render_as
from kronika_projections.statistics.charts import fortune_charts, map_colours
from kronika_projections.statistics.display import show_overview
from kronika_projections.statistics.queries import EVERY_TURN, Turns
from kronika_projections.warehouse.history import History


def write_chronicle(
    campaign: Campaign,
    format: Format = "html",
    *,
    title: str = "",
    turns: Turns = EVERY_TURN,
    at: Reference | None = None,
    as_recorded: bool = False,
    as_kingdom: str | None = None,
    public: bool = False,
    rounds: bool = False,
    progress: Progress | None = None,
) -> str:
    """The chronicle, in the current language. HTML is a whole page that needs no other file.

    It holds every secret, unless it is `public` or written `as_kingdom`. HTML always has the rounds
    of battles and fights, folded away; the other formats have them with `rounds`.
    """
    check_format(format)
    if public and as_kingdom is not None:
        raise BadInput.of("chronicle-readers")
    present = campaign.world(
        at, as_recorded=as_recorded, as_kingdom=PUBLIC if public else as_kingdom
    )
    reading = Reading(campaign.timeline(at, as_recorded=as_recorded), present.viewer)
    annals = Annals(reading, turns)
    if not annals.chapters and turns.first > present.turn:
        raise turn_not_played(turns.first)
    numbers = Numbers()
    if annals.chapters and reading.reader != PUBLIC:
        with History(
            campaign, at=at, as_recorded=as_recorded, as_kingdom=reading.reader, progress=progress
        ) as history:
            numbers = Numbers.of(history, Turns(turns.first, max(annals.chapters)))
    name = title.strip() or _("The chronicle of {campaign}", campaign=campaign.path.stem)
    book = _book(name, reading, annals, numbers, maps=format == "html")
    return as_page(book) if format == "html" else render_as(as_blocks(book, rounds=rounds), format)


def _book(title: str, reading: Reading, annals: Annals, numbers: Numbers, *, maps: bool) -> Book:
    turns = sorted(annals.chapters)
    if not turns:
        nothing = Section("part", _("The story"), [Line(_("Nothing has happened yet."))], "story")
        return Book(title, "", _edition(reading.reader), {}, [], [nothing])
    world = reading.world(turns[-1])
    former = {old: new for (kind, old), new in reading.names.items() if kind == "kingdom"}
    colours = {former.get(name, name): colour for name, colour in map_colours(world).items()}
    ever = colours | {old: colours[new] for old, new in former.items() if new in colours}
    scenes = scenes_of(reading, turns, ever) if maps else []
    fortunes = chart_sections(fortune_charts(numbers.fortunes, colours))
    parts = [
        *_part("story", _("The story"), story(annals)),
        *_part("maps", _("The map over time"), [Atlas(scenes)] if scenes else []),
        *_part("kingdoms", _("Kingdoms"), biographies.kingdom_lives(annals, numbers, colours)),
        *_part("armies", _("Armies"), biographies.army_lives(annals, numbers, world, colours)),
        *_part("heroes", _("Heroes and villains"), biographies.hero_lives(annals, world)),
        *_part("mobs", _("The rank and file"), biographies.mob_table(annals)),
        *_part("records", _("Records"), record_table(numbers, annals)),
        *_part("fortunes", _("The fortunes of the kingdoms"), fortunes),
        *_part("luck", _("Luck"), luck_sections(numbers, annals, colours)),
    ]
    overview = show_overview(numbers.overview) if numbers.overview else ()
    figures = [pair for facts in overview if isinstance(facts, Facts) for pair in facts.pairs]
    subtitle = tell_turns(turns[0], turns[-1])
    return Book(title, subtitle, _edition(reading.reader), colours, figures, parts)


def _part(anchor: str, title: str, body: Iterable[Part]) -> Iterator[Section]:
    if parts := list(body):
        yield Section("part", title, parts, anchor)


def _edition(reader: str | None) -> str:
    if reader is None:
        return _("The whole story, with every secret told.")
    if reader == PUBLIC:
        return _("As the whole world knows it.")
    return _("As it is known in one kingdom: {kingdom}.", kingdom=reader)
