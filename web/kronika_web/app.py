"""From a request to a page. A GET only reads; a form is posted to the page that it is on."""

from pkgutil import resolve_name
from urllib.parse import parse_qsl

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import ImmutableMultiDict
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route

from kronika.core import BadInput, FileProblem, KronikaError
from kronika.core.i18n import LANGUAGES, Language, _, speaking
from kronika.core.ruleset import import_all, installed
from kronika_web.campaign_pool import CampaignPool, Stale
from kronika_web.command_language import CommandLanguage
from kronika_web.forms.command_form import Fields
from kronika_web.forms.feedback import Feedback
from kronika_web.forms.handler import FormHandler
from kronika_web.markup import asset, asset_types, error_html, render
from kronika_web.request_context import RequestContext, Shared, address
from kronika_web.routes.pages import FOR_ANY_EYES, PAGES

_PREFERENCES = {"lang": LANGUAGES, "theme": ("light", "dark", "system")}
_LARGEST_FORM = 1_000_000
_YEAR = 365 * 24 * 3600


class Site:
    def __init__(self, pool: CampaignPool, commands: CommandLanguage, language: Language) -> None:
        self._pool = pool
        self._language = language
        self._forms = FormHandler(pool, commands)
        self._shared = Shared(commands)
        # Each adds its forms and views as it is imported.
        import_all("kronika_web.forms")
        for game in installed():
            if game.board_page:
                resolve_name(game.board_page)

    def app(self) -> Starlette:
        routes = [
            Route("/{token}/static/{name}", _static),
            Route("/{token}/{page:path}", self._answer, methods=["GET", "POST"]),
        ]
        return Starlette(routes=routes)

    async def _answer(self, request: Request) -> Response:
        chosen = request.cookies.get("kronika-lang")
        with speaking(next((one for one in LANGUAGES if one == chosen), self._language)):
            body = b""
            async for chunk in request.stream():
                body += chunk
                if len(body) > _LARGEST_FORM:
                    return PlainTextResponse(_("The form holds more than a megabyte."), 413)
            try:
                return await run_in_threadpool(self._respond, request, body)
            except FileProblem as problem:
                return PlainTextResponse(str(problem), 503)

    def _respond(self, request: Request, body: bytes) -> Response:
        page, query = request.path_params["page"], dict(request.query_params)
        if page not in PAGES:
            return PlainTextResponse(_("There is no such page."), 404)
        if request.method == "POST":
            pairs = parse_qsl(body.decode(errors="replace"), keep_blank_values=True)
            return self._post(request, ImmutableMultiDict(pairs))
        if query.keys() & _PREFERENCES:
            return _prefer(page, query)
        return self._draw(request, self._forms.outcomes.get(query.get("told")))

    def _post(self, request: Request, fields: Fields) -> Response:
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
        page = request.path_params["page"] or "./"
        return RedirectResponse(address(page, {**request.query_params, "told": key}), 303)

    def _draw(self, request: Request, feedback: Feedback | None, status: int = 200) -> Response:
        page, theme = request.path_params["page"], request.cookies.get("kronika-theme", "")
        with self._pool.borrow() as campaign:
            ctx = RequestContext(
                campaign, self._shared, page, request.query_params, theme, feedback
            )
            try:
                if not ctx.playing and page not in FOR_ANY_EYES:
                    raise BadInput.of("masters-page")
                drawn = PAGES[page](ctx)
            except KronikaError as error:
                drawn = ctx.render("problem", problem=error_html(error))
                # An undo can take away the very thing that its page was about.
                status = status if feedback else 400
        return HTMLResponse(drawn, status) if isinstance(drawn, str) else drawn


def _static(request: Request) -> Response:
    if (name := request.path_params["name"]) not in asset_types():
        return Response(status_code=404)
    return Response(
        asset(name), 200, {"Cache-Control": "private, max-age=86400"}, asset_types()[name]
    )


def _prefer(page: str, query: dict[str, str]) -> Response:
    chosen = {name: query.pop(name, "") for name in _PREFERENCES}
    response = RedirectResponse(address(page or "./", query), 303)
    for name, value in chosen.items():
        if value in _PREFERENCES[name]:
            response.set_cookie(f"kronika-{name}", value, _YEAR, httponly=True)
    return response
