"""`chronicle`: the campaign's story as a page, Markdown or BBCode."""

from pathlib import PurePath

from kronika.core import BadInput
from kronika.core.i18n import _
from kronika_cli.handlers import NUMBERS, Call, Reply, task
from kronika_cli.output.destination import TURNS, written
from kronika_cli.output.terminal import progress_bar
from kronika_cli.parsing.declarations import option
from kronika_cli.parsing.options import READING
from kronika_projections.document import Verbatim
from kronika_projections.rendering.formats import Format, format_named, pick_format, text_file
from kronika_projections.statistics.queries import turn_range


@task(
    "chronicle",
    '--output chronicle.html --title "The Four Crowns"',
    "--output aldor.bbcode --as Aldor --turns 10-20 --lang pl",
    "--public --format markdown",
    panel=NUMBERS,
    takes=READING,
)
def chronicle(
    call: Call,
    output: str = option("A name that ends in .html, .md or .bbcode.", "FILE"),
    format: str = option(
        "The markup, if the file's name does not tell it.", "html|markdown|bbcode|discord|text"
    ),
    title: str = option("In place of the usual title.", "TEXT"),
    turns: str = TURNS,
    public: bool = option("Only what everyone knows."),
) -> Reply:
    """Write the campaign's chronicle: its story, maps, biographies, records and charts.

    It tells every secret, unless you add --public or --as KINGDOM.

    With -v, Markdown and BBCode also tell every round.
    """
    from kronika_projections.chronicle.book import write_chronicle

    markup, span = _format(format, output), turn_range(turns)
    with progress_bar(_("Reading the log")) as progress:
        text = write_chronicle(
            call.campaign,
            markup,
            title=title,
            turns=span,
            public=public,
            rounds=call.options.verbose,
            progress=progress,
            **call.view,
        )
    if not output:
        return Reply({"format": markup, "text": text}, lambda: [Verbatim(text)])
    call.write(output, text.encode() if markup == "html" else text_file(text))
    reply = Reply({"format": markup, "file": output}, lambda: [written(output)])
    secrets = _("It tells every secret. For players, add --public or --as KINGDOM.")
    return reply if public or call.options.as_kingdom else reply.closing(secrets, "warning")


def _format(format: str, output: str) -> Format:
    path = PurePath(output.lower())
    endings = [suffix.removeprefix(".") for suffix in path.suffixes[-2:]]
    words = [format] if format else endings if path.suffix == ".txt" else endings[-1:]
    for word in words if format or output else ["text"]:
        if known := format_named(word):
            return known
    if format:
        return pick_format(format)
    raise BadInput.of("no-format", path=output)
