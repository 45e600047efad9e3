"""Playing a script: all or nothing, saved once."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from kronika.core import BadInput, KronikaError
from kronika.core.i18n import _, ngettext
from kronika.core.words import split_line
from kronika.formats.text import unfenced
from kronika_cli.output.terminal import error_blocks
from kronika_cli.session import JsonLines, Reply, Session, dry_run_note, error_json, exit_status
from kronika_projections.document import Block, Line
from kronika_projections.views.presenters import unrolled_dice

MAX_SCRIPT_LINES = 500_000


class ScriptLine(msgspec.Struct, frozen=True):
    number: int
    text: str
    outcome: Reply | KronikaError

    @property
    def status(self) -> int:
        outcome = self.outcome
        return outcome.status if isinstance(outcome, Reply) else exit_status(outcome)


class _Stopped(Exception):
    pass


def play_lines(
    session: Session,
    text: str,
    folder: Path | None,
    *,
    keep_going: bool = False,
    dry_run: bool = False,
) -> list[ScriptLine]:
    """Each command's outcome. Unless `keep_going`, a failure ends it and nothing is kept."""
    if text.count("\n") > MAX_SCRIPT_LINES:
        raise BadInput.of("long-script", most=MAX_SCRIPT_LINES)
    lines: list[ScriptLine] = []
    try:
        with session.script(dry_run=dry_run):
            for number, line in enumerate(unfenced(text).split("\n"), 1):
                outcome: Reply | KronikaError
                try:
                    if not (words := split_line(line)):
                        continue
                    outcome = session.run_line(words, folder)
                except KronikaError as error:
                    # After a storage failure the lines before it are gone too.
                    if not session.campaign.log.writing:
                        raise
                    outcome = error
                lines.append(ScriptLine(number, line.strip(), outcome))
                if lines[-1].status and not keep_going:
                    raise _Stopped
    except _Stopped:
        pass
    return lines


def play_script(
    session: Session, text: str, name: str, folder: Path | None, *, keep_going: bool, dry_run: bool
) -> Reply:
    lines = play_lines(session, text, folder, keep_going=keep_going, dry_run=dry_run)
    failed = [line for line in lines if line.status]
    stopped = bool(failed) and not keep_going
    kept = not (stopped or dry_run)
    # Showing rolls that were not saved would be a way to preview dice.
    rolls = (n for n, line in enumerate(lines) if getattr(line.outcome, "rolled", False))
    shown = len(lines) if kept else next(rolls, len(lines))

    def as_json(index: int, line: ScriptLine) -> dict[str, Any]:
        if isinstance(line.outcome, KronikaError):
            return {"line": line.number, "ok": False, **error_json(line.outcome)}
        result = line.outcome.result if index < shown else {"withheld": True}
        return {"line": line.number, "ok": True, "result": result} | (
            {} if kept else {"kept": False}
        )

    def blocks() -> Iterator[Block]:
        for index, line in enumerate(lines):
            if line.status:
                where = _(
                    "{path}, line {line}: {text}", path=name, line=line.number, text=line.text
                )
                yield Line(where, "strong")
            if isinstance(line.outcome, KronikaError):
                yield from error_blocks(line.outcome)
            elif index < shown and (line.status or not stopped):
                yield from line.outcome.blocks()
        if not lines:
            yield Line(_("There is no command in {path}.", path=name), "warning")
        elif stopped:
            yield Line(_("Nothing of the script was kept."), "warning")
        elif failed:
            skipped = ngettext("{n} line was skipped.", "{n} lines were skipped.", len(failed))
            yield Line(skipped, "warning")
        if dry_run and not stopped:
            if shown < len(lines):
                yield unrolled_dice()
            yield Line(dry_run_note(), "muted")

    result = JsonLines(as_json(index, line) for index, line in enumerate(lines))
    return Reply(result, blocks, max((line.status for line in failed), default=0))
