"""One request: whose eyes, which moment, and how a page reads the campaign."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import TypeVar
from urllib.parse import quote, urlencode

from markupsafe import Markup
from starlette.responses import Response

from kronika.campaign import Campaign
from kronika.core import BadInput, FileProblem, Query, World
from kronika.core.i18n import current_language
from kronika.core.notation import number
from kronika.journal.replay import Moment
from kronika.journal.timeline import Timeline
from kronika.rulesets.characters.state import Character
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika_projections.viewpoint import Viewpoint
from kronika_web.cache import BoundedCache
from kronika_web.command_language import CommandLanguage
from kronika_web.forms.feedback import Feedback, FeedbackSlot, FormView
from kronika_web.hosting.overview import Overview, overview
from kronika_web.markup import render

T = TypeVar("T")
_LONGEST_SET_UP = 1000  # operations


class Shared:
    """What all the requests to one server have in common."""

    def __init__(
        self, language: CommandLanguage, address: str = "", start: str = "", by_link: bool = False
    ) -> None:
        self.language = language
        self.address = address  # of the server, with no token
        self.start = start  # the start page's address, if this reader may have it
        self.by_link = by_link  # he came by his lasting link
        self.markup = BoundedCache[str](60)
        self.timelines = BoundedCache[Timeline](2)


class RequestContext:
    def __init__(
        self,
        campaign: Campaign,
        shared: Shared,
        page: str,
        query: Mapping[str, str],
        theme: str = "",
        feedback: Feedback | None = None,
    ) -> None:
        self.campaign = campaign
        self.language = shared.language
        self.server_address, self.start, self.by_link = shared.address, shared.start, shared.by_link
        self.page = page
        self.query = {key: value for key, value in query.items() if value and key != "told"}
        self.theme = theme
        self.feedback_slot = FeedbackSlot(feedback)
        self._shared = shared
        # Read before any state, so that a form is never newer than the page around it.
        self.head = campaign.log.head()
        self.viewer = self.query.get("as")
        self.at = self.query.get("at")
        self.viewpoint = Viewpoint(at=self.at, as_kingdom=self.viewer)

    @property
    def playing(self) -> bool:
        """Only the game master's view of the present has forms."""
        return not self.viewer and not self.at

    @cached_property
    def world(self) -> World:
        return self.campaign.world(**self.viewpoint)

    @cached_property
    def timeline(self) -> Timeline:
        """Kept while the head stays, since it has read every revision and every turn's end."""
        log = self.campaign.log
        key = (log, log.hash(self.head))
        kept = self._shared.timelines.get(key)
        return kept or self._shared.timelines.put(key, Timeline(log, Moment(self.head)))

    @cached_property
    def present_turn(self) -> int:
        return self.campaign.world().turn

    @cached_property
    def ended_turns(self) -> range:
        first = self.present_turn
        while self.timeline.turn_span(first - 1):
            first -= 1
        return range(first, self.present_turn)

    @cached_property
    def setting_up(self) -> bool:
        """Until the first turn has ended or, with no kingdoms, the first fight has begun."""
        if self.head > _LONGEST_SET_UP:
            return False
        world = self.campaign.world()
        if world.every(Kingdom):
            return not self.ended_turns
        return not any(one.bouts for one in world.every(Character))

    @cached_property
    def hosted(self) -> Overview | FileProblem:
        """Links, the deadline and who is ready. Trouble with their file closes no other screen."""
        try:
            return overview(self.campaign)
        except FileProblem as problem:
            return problem

    def ask(self, query: Query[T]) -> T:
        return query.answer(self.world)

    def remembered(self, what: str, work: Callable[[], str]) -> Markup:
        """For markup that takes all of history to make. Any new operation makes it afresh."""
        key = (what, self.campaign.log.hash(self.head), self.viewer, self.at, current_language())
        return Markup(self._shared.markup.get(key) or self._shared.markup.put(key, work()))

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

    def view(self, kind: str, name: str, part: str = "") -> str:
        """The address of one of `routes.views.VIEWS`."""
        return self.url("view", of=kind, name=name, part=part)

    def form(self, id: str) -> FormView:
        return FormView(id, self.head, self.feedback_slot)

    def render(self, template: str, /, *helpers: Callable[..., object], **values: object) -> str:
        """The template can call each helper by its name."""
        return render(template, *helpers, ctx=self, **values)


def address(page: str, query: Mapping[str, object]) -> str:
    """Relative, since every page lies directly under the token."""
    given = urlencode({key: value for key, value in query.items() if value not in (None, "")})
    return f"{page}?{given}" if given else page


def download(content: str | bytes, name: str, media_type: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Response(content, 200, {"Content-Disposition": disposition}, media_type)
