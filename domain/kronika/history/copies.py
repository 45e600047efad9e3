"""Copies of a campaign: backups, forks, and the log as JSON Lines."""

import codecs
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import BinaryIO

import msgspec

from kronika.campaign import Campaign
from kronika.core.errors import FileProblem
from kronika.core.text import _
from kronika.files.output import new_file
from kronika.files.text import MAX_FILE_BYTES, open_binary
from kronika.journal.codec import Row
from kronika.journal.records import Notice
from kronika.journal.references import Reference, find_moment
from kronika.journal.reverting import plan_voiding
from kronika.journal.rolling import campaign_secret
from kronika.journal.standing import Standing
from kronika.journal.store import FORMAT_VERSION, Store
from kronika.journal.timeline import Timeline
from kronika.journal.verifying import BrokenChain, Progress, check_replay, checked_operations
from kronika.journal.writer import Remarks

_ROWS_PER_WRITE = 20_000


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
        campaign.log.store.copy_into(draft)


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
                raise BrokenChain(last + 1, _("it is cut short."))
            if (last, last_hash) != (header.operations, header.hash):
                raise BrokenChain(header.operations, _("its contents do not match its hash."))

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
        for operation in timeline.standing.operations.values()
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
        standing = Standing.since(copy.log, min(moment.position[0], last))
        if beyond := [move for move in standing.live() if move.position > moment.position]:
            plan = plan_voiding(copy.log, standing, beyond, cascade=True)
            copy.writer.append(
                "undo", Remarks(copy.author, "fork"), (), plan.voids, (), plan.concerns
            )
        copy.record(Notice("fork", turn), line="fork")


@contextmanager
def _filled(
    path: Path, rows: Iterable[Row], seed: str | None, author: str | None
) -> Iterator[Campaign]:
    with new_file(path) as draft, closing(Store.initialise(draft, campaign_secret(seed))) as store:
        remaining = iter(rows)
        while chunk := list(islice(remaining, _ROWS_PER_WRITE)):
            # Saved in pieces to bound memory; the file gets its name only once it is whole.
            with store.transaction():
                store.append(chunk)
        campaign = Campaign(store, author)
        campaign.writer.snapshot_long_streams()
        yield campaign


def _read_header(source: Path, file: BinaryIO) -> _Header:
    try:
        line = file.readline(4096).removeprefix(codecs.BOM_UTF8)
        if msgspec.json.decode(line, type=dict[str, object]).get("kronika") in range(
            FORMAT_VERSION + 1, 1000
        ):
            raise FileProblem(
                _("{path} was saved by a newer Kronika.", path=source),
                _("Upgrade Kronika, then open it again."),
            )
        return msgspec.json.decode(line, type=_Header)
    except (ValueError, msgspec.MsgspecError, RecursionError) as error:
        raise FileProblem(
            _("{path} is not a Kronika export.", path=source),
            _("`kronika export` writes one. A .kronika file needs no import: open it with -c."),
        ) from error


def _read_rows(file: BinaryIO) -> Iterator[Row]:
    decode = msgspec.json.Decoder(_Line).decode
    for number, text in enumerate(iter(lambda: file.readline(MAX_FILE_BYTES), b""), 2):
        if text.strip():
            try:
                line = decode(text)
            except (ValueError, msgspec.MsgspecError, RecursionError) as error:
                raise FileProblem(_("line {line} cannot be read.", line=number)) from error
            yield line.stream, line.version, line.topic, bytes(line.state)
