"""One request: whose eyes, which moment, and how a page reads the campaign."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import TypeVar
from urllib.parse import quote, urlencode

from markupsafe import Markup
from starlette.responses import Response

from kronika.core import BadInput, Query, World
from kronika.core.i18n import current_language
from kronika.core.notation import number
from kronika.core.words import join_words
from kronika.journal.replay import Moment
from kronika.journal.timeline import Timeline
from kronika_cli.handlers import Reply
from kronika_cli.session import Session
from kronika_web.forms.feedback import Feedback, Form, Noticeboard
from kronika_web.markup import render, told
from kronika_web.session_pool import Recent

T = TypeVar("T")


class Visit:
    def __init__(
        self,
        session: Session,
        page: str,
        query: Mapping[str, str],
        *,
        theme: str = "",
        feedback: Feedback | None = None,
        memory: Recent[str] | None = None,
        timelines: Recent[Timeline] | None = None,
    ) -> None:
        self.session = session
        self.campaign = session.campaign
        self.page = page
        self.query = {key: value for key, value in query.items() if value and key != "told"}
        self.theme = theme
        self.board = Noticeboard(feedback)
        self._memory = memory or Recent(0)
        self._timelines = timelines or Recent(0)
        # Read before any state, so that a form is never newer than the page around it.
        self.head = self.campaign.log.head()
        self.viewer = self.query.get("as")
        self.at = self.query.get("at")

    @property
    def playing(self) -> bool:
        """Only the game master's view of the present has forms."""
        return not self.viewer and not self.at

    @cached_property
    def world(self) -> World:
        return self.campaign.world(self.at, as_kingdom=self.viewer)

    @cached_property
    def timeline(self) -> Timeline:
        """Kept while the head stays, since it has read every revision and every turn's end."""
        log = self.campaign.log
        key = (log, log.hash(self.head))
        kept = self._timelines.get(key)
        return kept or self._timelines.put(key, Timeline(log, Moment(self.head)))

    @cached_property
    def present_turn(self) -> int:
        return self.campaign.world().turn

    @cached_property
    def ended_turns(self) -> range:
        first = self.present_turn
        while self.timeline.turn_span(first - 1):
            first -= 1
        return range(first, self.present_turn)

    def ask(self, query: Query[T]) -> T:
        return query.answer(self.world)

    def run(self, *words: str) -> Reply:
        """A reading line, with this visit's eyes and moment. It can reach no file."""
        shared = {"--as": self.viewer, "--at": self.at}
        options = [f"{flag}={value}" for flag, value in shared.items() if value]
        return self.session.run_line([*words, *options], None)

    def read(self, *words: str, titled: bool = True) -> Markup:
        return told(self.run(*words).blocks(), titled=titled)

    def remembered(self, what: str, work: Callable[[], str]) -> Markup:
        """For markup that takes all of history to make. Any new operation makes it afresh."""
        key = (what, self.campaign.log.hash(self.head), self.viewer, self.at, current_language())
        return Markup(self._memory.get(key) or self._memory.put(key, work()))

    def text(self, name: str) -> str:
        if name not in self.query:
            raise BadInput.of("bad-address", name=name)
        return self.query[name]

    def number(self, name: str) -> int | None:
        return number(self.query[name].strip()) if name in self.query else None

    def url(self, page: str, /, **query: object) -> str:
        """Another page, through the same eyes and at the same moment."""
        return address(page, {"as": self.viewer, "at": self.at} | query)

    def here(self, /, **changes: object) -> str:
        return address(self.page, self.query | changes)

    def why(self, *words: object) -> str:
        return self.url("show", line=join_words(["why", *map(str, words)]))

    def form(self, id: str) -> Form:
        return Form(id, self.head, self.board)

    def render(self, template: str, /, **values: object) -> str:
        return render(template, v=self, **values)


def address(page: str, query: Mapping[str, object]) -> str:
    """Relative, since every page lies directly under the token."""
    given = urlencode({key: value for key, value in query.items() if value not in (None, "")})
    return f"{page}?{given}" if given else page


def download(content: str | bytes, name: str, media_type: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Response(content, 200, {"Content-Disposition": disposition}, media_type)
