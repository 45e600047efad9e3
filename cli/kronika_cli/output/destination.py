"""The options of a command whose answer is a document, which may be posted or kept."""

from pathlib import PurePath
from typing import NamedTuple

from kronika.core.i18n import _
from kronika_cli.handlers import Call, Reply
from kronika_cli.parsing.declarations import group, option
from kronika_projections.document import Line, Verbatim
from kronika_projections.rendering import formats

FORMAT = option(
    "The markup; by default what the file's name ends with: .txt, .md, .bbcode, .discord or .html.",
    "text|markdown|bbcode|discord|html",
)
OUTPUT = option("Write it to a file, replacing an older one.", "FILE")
SEMICOLONS = option("CSV for Polish Excel: semicolons, and decimal commas.")
TURNS = option("Only these turns: 7, 3-9, or 5- and on.", "N-M")


def written(path: str) -> Line:
    return Line(_("Written: {path}", path=path))


class Destination(NamedTuple):
    """Where a document goes. With neither a format nor a file, it is shown as any answer is."""

    format: formats.Format | None
    output: str

    @staticmethod
    def of(format: str = FORMAT, output: str = OUTPUT) -> "Destination":
        if not format:
            suffix = PurePath(output.lower().removesuffix(".txt")).suffix.removeprefix(".")
            return Destination((formats.format_named(suffix) or "text") if output else None, output)
        return Destination(formats.pick_format(format), output)

    def deliver(self, call: Call, reply: Reply) -> Reply:
        """Show the document or write it. --json prints the same in either case."""
        if self.format is None:
            return reply
        text = formats.render_whole(reply.blocks(), self.format)
        if not self.output:
            return Reply(reply.result, lambda: [Verbatim(text)])
        call.write(self.output, formats.text_file(text))
        return Reply(reply.result, lambda: [written(self.output)])


DESTINATION = group(Destination.of)
