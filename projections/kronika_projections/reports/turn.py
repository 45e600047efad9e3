"""A turn's report for one reader, and everyone's with their maps as files ready to post."""

import re
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple, Unpack

import msgspec

from kronika.campaign import Campaign
from kronika.core.actor import PUBLIC
from kronika.core.i18n import _
from kronika.core.names import fold
from kronika.core.words import join_words
from kronika.journal.records import Notice
from kronika_projections.corrections.disclosed import Disclosed
from kronika_projections.document import Block, Document, Line, Table
from kronika_projections.maps.scene import ShowMap
from kronika_projections.rendering.formats import Format, render_whole, text_file
from kronika_projections.reports.corrections import as_corrected, notice_blocks
from kronika_projections.reports.private import private_report
from kronika_projections.reports.public import public_report, section
from kronika_projections.reports.record import PlayedTurn, TurnRecord
from kronika_projections.viewpoint import Viewpoint, timeline_at
from kronika_projections.views.presenters import shows

# Windows opens a .txt with a double click, and knows no .bbcode.
_SUFFIXES: dict[Format, str] = {
    "text": ".txt",
    "markdown": ".md",
    "bbcode": ".bbcode.txt",
    "discord": ".discord.txt",
    "html": ".html",
}


class ReportFile(NamedTuple):
    reader: str  # a kingdom, or `PUBLIC`
    name: str
    content: bytes


class TurnReport(msgspec.Struct, frozen=True):
    turn: int
    kingdom: str | None  # None for the public
    document: Document


shows(TurnReport)(lambda report: report.document)


class WrittenReports(NamedTuple):
    turn: int
    files: dict[str, list[str]]  # by reader


@shows(WrittenReports)
def _written(reports: WrittenReports) -> Iterator[Block]:
    yield Line(_("The reports of turn {turn} are written.", turn=reports.turn), "good")
    rows = [[reader or _("everyone"), ", ".join(files)] for reader, files in reports.files.items()]
    yield Table([_("For whom"), _("Files")], rows)


def turn_report(
    campaign: Campaign, turn: int | None = None, *, details: bool = False, **view: Unpack[Viewpoint]
) -> TurnReport:
    """A kingdom's private report, or else the public one; by default, of the last turn that ended.

    With `details`, each round and die of a battle is told too, and the terms of each figure.
    """
    reader = campaign.world(**view).viewer or PUBLIC
    played = PlayedTurn(timeline_at(campaign, view), turn)
    blocks = report_blocks(played, played.seen_by(reader), details=details)
    return TurnReport(played.turn, reader or None, Document(blocks))


def record_sent(campaign: Campaign, report: TurnReport) -> None:
    """Note that a report went out, so that an undo or an amendment can say who has been told."""
    record_readers(campaign, report.turn, [report.kingdom or PUBLIC])


def record_readers(campaign: Campaign, turn: int, readers: Sequence[str]) -> None:
    kingdoms = tuple(reader for reader in readers if reader != PUBLIC)
    audiences: list[tuple[str, ...]] = [()] * (PUBLIC in readers) + [kingdoms] * bool(kingdoms)
    with campaign.batch():
        for audience in audiences:
            words = ["report", str(turn), *(w for name in audience for w in ("--as", name))]
            campaign.record(Notice("report", turn, audience), line=join_words(words))


def report_blocks(
    played: PlayedTurn, record: TurnRecord, *, details: bool = False, offers: bool = True
) -> list[Block]:
    corrections = Disclosed(played.timeline).in_report(record.reader, record.turn)
    record, stands = as_corrected(record, corrections)
    notice = [*notice_blocks(corrections, played.timeline.log, details=details), *stands]
    public = record.reader == PUBLIC
    title, *body = (
        public_report(record) if public else private_report(record, details=details, offers=offers)
    )
    return [title, *section(_("Corrections"), notice), *body]


def map_of(record: TurnRecord) -> bytes | None:
    """A PNG of what the reader knows as the turn leaves it; None if that is no hex at all."""
    from kronika_projections.maps.pictures import draw_png

    scene = ShowMap().answer(record.world)
    title = _("The map in turn {turn}", turn=scene.turn) if record.reader == PUBLIC else None
    return draw_png(scene, title) if scene.hexes else None


def report_files(
    played: PlayedTurn, format: Format, *, details: bool = False
) -> Iterator[ReportFile]:
    taken: set[str] = set()
    for reader in (PUBLIC, *played.players()):
        record, stem = played.seen_by(reader), file_stem(played.turn, reader, taken)
        text = render_whole(report_blocks(played, record, details=details), format)
        yield ReportFile(reader, stem + _SUFFIXES[format], text_file(text))
        if picture := map_of(record):
            yield ReportFile(reader, f"{stem}.png", picture)


def file_stem(turn: int, reader: str, taken: set[str]) -> str:
    """Only letters, digits and dashes, so that no name leaves the folder or troubles Windows."""
    words = "-".join(re.findall(r"[^\W_]+", fold(reader)))[:40]
    stem = f"turn-{turn:03}-" + ("public" if reader == PUBLIC else words or "kingdom")
    names = (stem + f"-{number}" * (number > 1) for number in count(1))
    taken.add(name := next(name for name in names if name not in taken))
    return name
