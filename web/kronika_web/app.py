"""The game master's pages of one campaign. A GET only reads; a form is posted to its own page."""

from pkgutil import resolve_name

from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response

from kronika.core import BadInput, KronikaError
from kronika.core.i18n import _
from kronika.core.ruleset import import_all, installed
from kronika_web.campaign_pool import CampaignPool, Stale
from kronika_web.forms.feedback import Feedback
from kronika_web.forms.handler import FormHandler
from kronika_web.incoming import Incoming
from kronika_web.markup import error_html, render
from kronika_web.request_context import RequestContext, Shared, address
from kronika_web.routes.pages import FOR_ANY_EYES, PAGES


def import_forms() -> None:
    """Each adds its forms and views as it is imported."""
    import_all("kronika_web.forms")
    for game in installed():
        if game.board_page:
            resolve_name(game.board_page)


class Site:
    def __init__(self, pool: CampaignPool, shared: Shared) -> None:
        self._pool = pool
        self._forms = FormHandler(pool, shared.language)
        self._shared = shared

    def respond(self, request: Incoming) -> Response:
        if request.page not in PAGES:
            if "/" not in request.page and not request.posted:  # or its links would lead astray
                return self._draw(request, None, 404)
            return PlainTextResponse(_("There is no such page."), 404)
        if request.posted:
            return self._post(request)
        return self._draw(request, self._forms.outcomes.get(request.query.get("told")))

    def _post(self, request: Incoming) -> Response:
        fields = request.fields
        if "preview" in fields:
            feedback = self._forms.preview(fields)
            if fields["preview"] == "alone":
                return HTMLResponse(render("preview", feedback=feedback))
            return self._draw(request, feedback)
        try:
            key = self._forms.play(fields)
        except KronikaError as error:
            status = 409 if isinstance(error, Stale) else 422
            form, html = fields.get("form", ""), error_html(error)
            return self._draw(request, Feedback("refused", form, html, fields, error.field), status)
        page = request.page or "./"
        return RedirectResponse(address(page, {**request.query, "told": key}), 303)

    def _draw(self, request: Incoming, feedback: Feedback | None, status: int = 200) -> Response:
        page, theme = request.page, request.theme
        with self._pool.borrow() as campaign:
            ctx = RequestContext(campaign, self._shared, page, request.query, theme, feedback)
            try:
                if page not in PAGES:
                    raise BadInput.of("no-such-page")
                if not ctx.playing and page not in FOR_ANY_EYES:
                    raise BadInput.of("masters-page")
                drawn = PAGES[page](ctx)
            except KronikaError as error:
                drawn = ctx.render("problem", problem=error_html(error))
                # An undo can take away the very thing that its page was about.
                status = status if feedback or status == 404 else 400
        return HTMLResponse(drawn, status) if isinstance(drawn, str) else drawn
