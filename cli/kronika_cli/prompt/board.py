"""The status board below the prompt: every open engagement, clash and battle."""

from kronika.core.errors import KronikaError
from kronika.core.register import Register
from kronika.core.text import _
from kronika.core.world import World
from kronika_cli.session import Session
from kronika_cli.terminal import error_blocks, render
from kronika_projections.document import Block, Line

# The kind of thing that can be under way, and the command that shows all of them.
_SHOWN_BY = {"fight": "fence", "clash": "clash", "battle": "battle"}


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
        return [
            Line(
                _(
                    "Played elsewhere, operation {number}: {line}",
                    number=operation.number,
                    line=operation.line
                    or "".join(move.line for move in operation.moves[:1])
                    or operation.kind,
                ),
                "warning",
            )
            for operation in log.operations(max(self._seen + 1, head - 2), head)
        ]

    def catch_up(self) -> None:
        self._seen = self._session.campaign.log.head()

    def _blocks(self) -> list[Block]:
        world = World(self._session.campaign.replay())
        words = [word for kind, word in _SHOWN_BY.items() if world.get(Register, kind).open]
        return [b for word in words for b in self._session.run_line([word, "show"], None).blocks()]

    def _fitted(self, blocks: list[Block], width: int, height: int) -> str:
        lines = [
            line for line in render(blocks, colour=self._colour, width=width).split("\n") if line
        ]
        if len(lines) > height:
            lines[height - 1 :] = [
                _("… `fence show`, `clash show` and `battle show` have the rest.")
            ]
        return "\n".join(["─" * width, *lines]) if lines else ""
