"""The status board below the prompt: every open engagement, clash and battle."""

from kronika.core import KronikaError, World
from kronika.core.i18n import _, listed
from kronika.core.ruleset import installed
from kronika.journal.records import Operation
from kronika_cli.handlers import PANELS
from kronika_cli.output.terminal import error_blocks, render
from kronika_cli.parsing.router import declaration_of
from kronika_cli.session import Session
from kronika_projections.document import Block, Line
from kronika_projections.views.presenters import board_of


class Board:
    """It is drawn again only when the log or the window has changed."""

    def __init__(self, session: Session, *, colour: bool) -> None:
        self._session = session
        self._colour = colour
        self._seen = session.campaign.log.head()
        self._drawn: tuple[tuple[int, ...], str] = ((), "")

    def text(self, width: int, height: int) -> str:
        try:
            key = (self._session.campaign.log.head(), self._seen, width, height)
            if key != self._drawn[0]:
                self._drawn = key, self._fitted([*self.news(), *self._blocks()], width, height)
            return self._drawn[1]
        except KronikaError as error:
            return self._fitted(error_blocks(error), width, height)

    def news(self) -> list[Block]:
        """What another program has played since the prompt's last line."""
        log = self._session.campaign.log
        head = log.head()
        return list(map(_elsewhere, log.operations(max(self._seen + 1, head - 2), head)))

    def catch_up(self) -> None:
        self._seen = self._session.campaign.log.head()

    def _blocks(self) -> list[Block]:
        world = World(self._session.campaign.replay())
        return [block for rule_set in installed() for block in board_of(rule_set, world)]

    def _fitted(self, blocks: list[Block], width: int, height: int) -> str:
        lines = [
            line for line in render(blocks, colour=self._colour, width=width).split("\n") if line
        ]
        if len(lines) > height:
            lines[height - 1 :] = [_("… {commands} have the rest.", commands=listed(_fuller()))]
        return "\n".join(["─" * width, *lines]) if lines else ""


def _elsewhere(played: Operation) -> Line:
    line = played.line or "".join(move.line for move in played.moves[:1]) or played.kind
    text = _("Played elsewhere, operation {number}: {line}", number=played.number, line=line)
    return Line(text, "warning")


def _fuller() -> list[str]:
    """The commands that show the whole of what is on the board, in the order of `help`."""
    words = {w: declaration_of(w) for one in installed() if one.board for w in one.commands}
    return [
        f"`{w} show`" for p in PANELS for w, its in words.items() if its.board and its.panel == p
    ]
