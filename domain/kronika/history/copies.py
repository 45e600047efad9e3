"""Copies of a campaign: backups, forks, and the log as JSON Lines."""

import codecs
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import msgspec

from kronika.campaign import Campaign
from kronika.core import FileProblem
from kronika.formats.output import new_file
from kronika.formats.text import MAX_FILE_BYTES, open_binary
from kronika.history.undo import plan_voiding
from kronika.journal.codec import Row
from kronika.journal.dice_source import campaign_secret
from kronika.journal.liveness import Liveness
from kronika.journal.log import Log
from kronika.journal.records import FORMAT_VERSION, Notice
from kronika.journal.references import Reference, find_moment
from kronika.journal.replay import Progress
from kronika.journal.timeline import Timeline
from kronika.journal.verification import BrokenChain, check_replay, checked_operations
from kronika.journal.writer import Remarks


class _Header(msgspec.Struct, forbid_unknown_fields=True):
    kronika: int  # the format's version
    operations: int  # the last one's number, which tells a file cut between two operations
    hash: str


class _Line(msgspec.Struct, forbid_unknown_fields=True):
    stream: str
    version: int
    topic: str
    state: msgspec.Raw


def backup(campaign: Campaign, path: Path) -> None:
    """A whole copy, secret included, that is safe to take while others write."""
    with new_file(path) as draft:
        campaign.log.copy_into(draft)


def export_log(campaign: Campaign, path: Path, progress: Progress | None = None) -> int:
    """Write the log, without the dice's secret. Returns how many operations it holds."""
    log = campaign.log
    head = log.head()
    encode = msgspec.json.Encoder().encode_lines
    with new_file(path) as draft, draft.open("wb") as file:
        file.write(encode([_Header(FORMAT_VERSION, head, log.hash(head))]))
        for operation, _hash, rows in checked_operations(log.rows(0, head)):
            file.write(encode(_Line(*row[:3], msgspec.Raw(row[3])) for row in rows))
            if progress:
                progress(operation.number, head)
    return head


def import_log(
    source: Path, path: Path, *, seed: str | None = None, progress: Progress | None = None
) -> int:
    """Make a campaign from an export, if all of it is sound. Returns how many operations."""
    with open_binary(source) as file:
        header = _read_header(source, file)

        def rows() -> Iterator[Row]:
            last, last_hash = -1, ""
            for operation, last_hash, checked in checked_operations(_read_rows(file)):  # noqa: B007
                last = operation.number
                yield from checked
                if progress:
                    progress(last, header.operations)
            if last < header.operations:
                raise BrokenChain.of("cut-short", number=last + 1)
            if (last, last_hash) != (header.operations, header.hash):
                raise BrokenChain.of("bad-hash", number=header.operations)

        with _filled(path, rows(), seed, None) as campaign:
            check_replay(campaign.log)
    return header.operations


def fork(
    campaign: Campaign,
    path: Path,
    *,
    at: Reference | None = None,
    as_recorded: bool = False,
    seed: str | None = None,
) -> None:
    """A new campaign with this one's past up to `at`, and dice of its own."""
    log = campaign.log
    moment = find_moment(log, at, as_recorded=as_recorded)
    timeline = Timeline(log, moment)
    # A later correction of the kept past comes along, with everything recorded before it.
    corrections = (
        operation.number
        for operation in timeline.liveness.operations.values()
        for _number, position in (
            *operation.voids,
            *operation.restores,
            *(m.id for m in operation.moves),
        )
        if position <= moment.position
    )
    last = max([min(moment.recorded, moment.position[0]), *corrections])
    turn = timeline.turn_at((moment.position[0], moment.position[1] + 1))
    with _filled(path, log.rows(0, last), seed, campaign.author) as copy, copy.batch():
        liveness = Liveness.since(copy.log, min(moment.position[0], last))
        if beyond := [move for move in liveness.live() if move.position > moment.position]:
            plan = plan_voiding(copy.log, liveness, beyond, cascade=True)
            copy.writer.append(
                "undo", Remarks(copy.author, "fork"), (), plan.voids, (), plan.concerns
            )
        copy.record(Notice("fork", turn), line="fork")


@contextmanager
def _filled(
    path: Path, rows: Iterable[Row], seed: str | None, author: str | None
) -> Iterator[Campaign]:
    with (
        new_file(path) as draft,
        Campaign(Log.create(draft, campaign_secret(seed), rows), author) as campaign,
    ):
        campaign.writer.snapshot_long_streams()
        yield campaign


def _read_header(source: Path, file: BinaryIO) -> _Header:
    try:
        line = file.readline(4096).removeprefix(codecs.BOM_UTF8)
        if msgspec.json.decode(line, type=dict[str, object]).get("kronika") in range(
            FORMAT_VERSION + 1, 1000
        ):
            raise FileProblem.of("newer-format", path=source)
        return msgspec.json.decode(line, type=_Header)
    except (ValueError, msgspec.MsgspecError, RecursionError) as error:
        raise FileProblem.of("not-export", path=source) from error


def _read_rows(file: BinaryIO) -> Iterator[Row]:
    decode = msgspec.json.Decoder(_Line).decode
    for number, text in enumerate(iter(lambda: file.readline(MAX_FILE_BYTES), b""), 2):
        if text.strip():
            try:
                line = decode(text)
            except (ValueError, msgspec.MsgspecError, RecursionError) as error:
                raise FileProblem.of("bad-export-line", line=number) from error
            yield line.stream, line.version, line.topic, bytes(line.state)
