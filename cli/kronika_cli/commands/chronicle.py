from collections.abc import Iterator
from pathlib import PurePath
from typing import Annotated

from typer import Option

from kronika.core import BadInput
from kronika.core.i18n import N_, _
from kronika.core.names import fold, suggestion
from kronika_cli.handlers import NUMBERS, Call, Reply, Task, first_word, handler
from kronika_cli.output.destination import format_named
from kronika_cli.output.terminal import progress_bar
from kronika_cli.parsing.options import READING
from kronika_cli.parsing.turn_ranges import TurnRange
from kronika_projections.document import Block, Line, Verbatim
from kronika_projections.rendering.formats import Format, text_file
from kronika_projections.statistics.queries import turn_range

first_word("chronicle", NUMBERS)


@handler(
    "chronicle",
    help=N_(
        "Write the campaign's chronicle: its story, maps, biographies, records and charts.\n"
        "It tells every secret, unless you add --public or --as KINGDOM.\n"
        "With -v, Markdown and BBCode also tell every round."
    ),
    epilog='chronicle --output chronicle.html --title "The Four Crowns"\n'
    "chronicle --output aldor.bbcode --as Aldor --turns 10-20 --lang pl\n"
    "chronicle --public --format markdown",
)
def chronicle(
    output: Annotated[
        str,
        Option("--output", metavar="FILE", help=N_("A name that ends in .html, .md or .bbcode.")),
    ] = "",
    format: Annotated[
        str,
        Option(
            metavar="html|markdown|bbcode|text",
            help=N_("The markup, if the file's name does not tell it."),
        ),
    ] = "",
    title: Annotated[str, Option(metavar="TEXT", help=N_("In place of the usual title."))] = "",
    turns: TurnRange = "",
    public: Annotated[bool, Option("--public", help=N_("Only what everyone knows."))] = False,
) -> Task:
    markup, span = _format(format, output), turn_range(turns)

    def run(call: Call) -> Reply:
        from kronika_projections.chronicle.book import write_chronicle

        options = call.options
        with progress_bar(_("Reading the log")) as progress:
            text = write_chronicle(
                call.campaign,
                markup,
                title=title,
                turns=span,
                at=options.at,
                as_recorded=options.as_recorded,
                as_kingdom=options.as_kingdom,
                public=public,
                rounds=options.verbose,
                progress=progress,
            )
        if not output:
            return Reply({"format": markup, "text": text}, lambda: [Verbatim(text)])
        call.write(output, text.encode() if markup == "html" else text_file(text))

        def blocks() -> Iterator[Block]:
            yield Line(_("Written: {path}", path=output))
            if not public and options.as_kingdom is None:
                warning = _("It tells every secret. For players, add --public or --as KINGDOM.")
                yield Line(warning, "warning")

        return Reply({"format": markup, "file": output}, blocks)

    return Task(run, READING)


def _format(format: str, output: str) -> Format:
    path = PurePath(output.lower())
    endings = [suffix.removeprefix(".") for suffix in path.suffixes[-2:]]
    words = [format] if format else endings if path.suffix == ".txt" else endings[-1:]
    for word in words if format or output else ["text"]:
        if known := "html" if fold(word) in ("html", "htm") else format_named(word):
            return known
    if format:
        choices = ("html", "markdown", "bbcode", "text")
        raise BadInput.of("unknown-format", suggestion(format, choices), name=format)
    raise BadInput.of("no-format", path=output)
