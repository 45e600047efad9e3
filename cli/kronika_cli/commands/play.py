"""`play`: the prompt, or a script of lines."""

import sys
from pathlib import Path

from kronika.core import BadInput
from kronika.core.i18n import _
from kronika.formats.text import decode_text, read_within_limit
from kronika_cli.handlers import CAMPAIGN, Call, Reply, task
from kronika_cli.parsing.declarations import option, optional
from kronika_cli.scripts import play_script
from kronika_cli.session import JsonLines


@task("play", "", "evening.play", panel=CAMPAIGN, takes=frozenset({"dry_run"}))
def play(
    call: Call,
    file: str | None = optional("The script; else the prompt, or what is piped in."),
    keep_going: bool = option("Report and skip refused lines."),
) -> Reply:
    """Play at the prompt, or play a script: one command a line, with # comments.

    If any line is refused, you are told which, and none of the script is saved.
    """
    if call.session.in_script or call.folder is None:
        raise BadInput.of("no-script-here")
    if file is None and sys.stdin.isatty():
        return _prompt(call, call.folder)
    if file is None or file == "-":
        name, folder = _("standard input"), call.folder
        text = decode_text(read_within_limit(sys.stdin.buffer, name), name)
    else:
        text, name, folder = call.read_text(file), file, call.path(file).parent
    dry_run = call.options.dry_run
    return play_script(call.session, text, name, folder, keep_going=keep_going, dry_run=dry_run)


def _prompt(call: Call, folder: Path) -> Reply:
    from kronika_cli.prompt.loop import Prompt

    if call.options.dry_run:
        raise BadInput.of("prompt-saves")
    Prompt(call.session, folder).run()
    return Reply(JsonLines(), tuple)
