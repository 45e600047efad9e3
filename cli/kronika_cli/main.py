"""The `kronika` program."""

import errno
import locale
import os
import re
import sys
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import NoReturn

import msgspec

from kronika.core import FileProblem, KronikaError
from kronika.core.i18n import Language, speaking
from kronika.core.reasons import system_reason
from kronika.version import __version__
from kronika_cli.output.terminal import degrade_gracefully, error_blocks, interrupted, show
from kronika_cli.parsing.options import split_options
from kronika_cli.session import JsonLines, Reply, Session, after_saving, error_json, exit_status
from kronika_projections.document import Line, Verbatim

_INTERRUPTED = 130
_PIPE_CLOSED = 141
_READER_GONE = (errno.EPIPE, errno.EINVAL)  # Windows gives the second


def run() -> NoReturn:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # closed by the caller
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115
    degrade_gracefully(sys.stdout)
    degrade_gracefully(sys.stderr)
    try:
        status = main(sys.argv[1:])
        sys.stdout.flush()
    except OSError as error:
        if error.errno not in _READER_GONE:
            raise
        _abandon_output()
        status = _PIPE_CLOSED
    sys.exit(status)


def main(arguments: Sequence[str]) -> int:
    wants_json = "--json" in arguments
    language = system_language()
    try:
        with speaking(language):
            options, words = split_options(arguments)
        language = options.lang or language
        with speaking(language), closing(Session(options)) as session:
            if options.version:
                reply = Reply.saying({"version": __version__}, f"Kronika {__version__}")
            else:
                reply = session.run(options, words, Path())
            try:
                print_reply(reply, as_json=options.json)
            except OSError as error:
                if error.errno in _READER_GONE:
                    raise
                _abandon_output()
                wants_json = False
                problem = FileProblem.of("unprintable", reason=system_reason(error))
                raise after_saving(problem) if session.saves else problem from error
            return reply.status
    except Exception as failure:
        with speaking(language):
            told = _for_people(failure)
        if wants_json:
            print_json({"ok": False, **error_json(told)})
        else:
            show(error_blocks(told), sys.stderr)
        return exit_status(told)
    except KeyboardInterrupt:
        with speaking(language):
            show(interrupted(), sys.stderr)
        return _INTERRUPTED


def _for_people(failure: Exception) -> KronikaError:
    """A damaged index can hand over the wrong rows, and those fail in ways that nobody foresaw."""
    if isinstance(failure, KronikaError):
        return failure
    if isinstance(failure, OSError) or os.environ.get("KRONIKA_TRACEBACK"):
        raise failure
    return FileProblem.of("unexpected", detail=f"{type(failure).__name__}: {failure}")


def _abandon_output() -> None:
    """Or Python would complain again while flushing at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def print_reply(reply: Reply, *, as_json: bool) -> None:
    aside = False  # notes must not get into what another program reads
    if not as_json:
        blocks = list(reply.blocks())
        aside = bool(reply.notes) and any(isinstance(block, Verbatim) for block in blocks)
        show(blocks[: -len(reply.notes)] if aside else blocks)
    elif isinstance(reply.result, JsonLines):
        aside = True
        print_json(*reply.result)
    else:
        print_json(reply.result)
    if aside and reply.notes:
        show([Line(note, "warning") for note in reply.notes], sys.stderr)


def print_json(*values: object) -> None:
    """Always UTF-8, whatever the console's code page."""
    lines = msgspec.json.Encoder().encode_lines(values)
    if sys.platform == "win32":  # PowerShell decodes it by that page, so only escapes get through
        import json

        lines = re.sub(
            r"[^\0-\x7f]+", lambda run: json.dumps(run[0])[1:-1], lines.decode()
        ).encode()
    sys.stdout.flush()
    sys.stdout.buffer.write(lines)
    sys.stdout.buffer.flush()


def system_language() -> Language:
    keys = ("KRONIKA_LANG", "LC_ALL", "LC_MESSAGES", "LANG")
    name = next(filter(None, map(os.environ.get, keys)), "")
    if not name and sys.platform == "win32":
        name = locale.getlocale()[0] or ""
    return "pl" if name.lower().startswith(("pl", "polish")) else "en"
