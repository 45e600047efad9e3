"""From the token that begins an address to the routes that it opens.

The token is in the path because a cookie would go to every port of this machine.
"""

import os
import re
import secrets
from collections.abc import Callable
from functools import partial
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from anyio import CapacityLimiter, to_thread
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route

from kronika.core import FileProblem, KronikaError
from kronika.core.i18n import LANGUAGES, Language, _, speaking, worded_for
from kronika_web.command_language import CommandLanguage
from kronika_web.hosting.folder import Folder
from kronika_web.hosting.limits import Allowance, TooOften
from kronika_web.hosting.links import PREFIX_LENGTH, prefix_of
from kronika_web.hosting.served_campaign import ServedCampaign
from kronika_web.incoming import Incoming, TooLarge, read_request
from kronika_web.markup import asset, asset_types
from kronika_web.request_context import address
from kronika_web.routes import start

_PREFERENCES = {"lang": LANGUAGES, "theme": ("light", "dark", "system")}
_YEAR = 365 * 24 * 3600
_PAGE = re.compile(r"[\w.-]*")
_LANGUAGE = re.compile(r"(?:^|,) *([a-z]+)")  # a browser lists its favourite first
_PLAYERS_AT_ONCE = 16


class _Routes(NamedTuple):
    respond: Callable[[Incoming], Response]
    allowance: Allowance | None = None  # only a player has one


class Gate:
    def __init__(
        self,
        folder: Folder,
        commands: CommandLanguage,
        language: Language,
        address: str,
        start_token: str = "",
    ) -> None:
        self._folder = folder
        self._address = address
        self._commands = commands
        self._language = language
        self._start_token = start_token
        self._served: dict[Path, tuple[int, ServedCampaign]] = {}
        self._by_prefix: dict[str, Path] = {}
        self._lock = Lock()
        # Threads of their own, so that the game master never waits behind players.
        self._players = CapacityLimiter(_PLAYERS_AT_ONCE)

    def app(self) -> Starlette:
        return Starlette(routes=[Route("/{path:path}", self._answer, methods=["GET", "POST"])])

    def served(self, path: Path) -> ServedCampaign:
        """Opened afresh if another file has taken its place."""
        try:
            file = os.stat(path).st_ino
        except OSError as error:
            raise FileProblem.of("no-campaign", path=path) from error
        with self._lock:
            known, served = self._served.get(path, (None, None))
            if served and known == file:
                return served
            if served:
                served.close()
            home = self._start_token and f"../{self._start_token}/"
            served = ServedCampaign(path, self._folder.author, self._commands, self._address, home)
            self._served[path] = file, served
            return served

    def close(self) -> None:
        for _file, served in self._served.values():
            served.close()

    async def _answer(self, request: Request) -> Response:
        token, slash, page = request.path_params["path"].partition("/")
        request.path_params["page"], routes = page, None
        with speaking(self._language_of(request, token)), worded_for(page=True):
            try:
                if (routes := await to_thread.run_sync(self._routes_of, token)) is None:
                    return PlainTextResponse(_closed(), 403)
                if not slash:
                    return RedirectResponse(f"{token}/", 307)
                return await self._pass_on(request, page, routes)
            except FileProblem as problem:
                hidden = _("The campaign cannot be reached just now. Try again later.")
                own = routes.allowance is None if routes else self._folder.opened_by(token)
                return PlainTextResponse(str(problem) if own else hidden, 503)
            except TooOften as error:
                wait = {"Retry-After": str(error.values["seconds"])}
                return PlainTextResponse(str(error), 429, wait)
            except KronikaError as error:
                return PlainTextResponse(str(error), 413 if isinstance(error, TooLarge) else 400)
            except ClientDisconnect:
                return Response(status_code=400)

    def _language_of(self, request: Request, token: str) -> Language:
        """Whoever comes by a link did not start the server, so his browser is asked."""
        wanted = [request.cookies.get("kronika-lang")]
        if not (self._starts(token) or self._folder.opened_by(token)):
            wanted += _LANGUAGE.findall(request.headers.get("accept-language", "").lower())
        return next((one for code in wanted for one in LANGUAGES if one == code), self._language)

    def _starts(self, token: str) -> bool:
        given = token.encode(errors="replace")
        return bool(token) and secrets.compare_digest(given, self._start_token.encode())

    def _routes_of(self, token: str) -> _Routes | None:
        if self._starts(token):
            return _Routes(partial(start.respond, self._folder, self._commands))
        if path := self._folder.opened_by(token):
            return _Routes(self.served(path).by_printed_address.respond)
        if (prefix := token[:PREFIX_LENGTH]) not in self._by_prefix:
            self._by_prefix = {prefix_of(path): path for path in self._folder.campaigns()}
        if not (path := self._by_prefix.get(prefix)) or not os.path.isfile(path):
            return None
        served = self.served(path)
        if (link := served.link(token)) is None:
            return None
        if link.kingdom is None:
            return _Routes(served.by_link.respond)
        return _Routes(partial(served.answer_player, link.kingdom), served.allowances[link.kingdom])

    async def _pass_on(self, request: Request, page: str, routes: _Routes) -> Response:
        if page.startswith("static/") and (name := page.removeprefix("static/")) in asset_types():
            kept = {"Cache-Control": "private, max-age=86400"}
            return Response(asset(name), 200, kept, asset_types()[name])
        if not _PAGE.fullmatch(page):
            return PlainTextResponse(_("There is no such page."), 404)
        if request.method != "POST" and request.query_params.keys() & _PREFERENCES:
            return _prefer(page, dict(request.query_params))
        if (allowance := routes.allowance) is None:
            incoming = await read_request(request, from_player=False)
            return await to_thread.run_sync(routes.respond, incoming)
        async with allowance.request():
            incoming = await read_request(request, from_player=True)
            return await allowance.run(partial(routes.respond, incoming), self._players)


def _closed() -> str:
    return _(
        "This address opens nothing. If you are a player, ask your game master for a new link. "
        "If you started Kronika, open the whole address that it printed, which is new every time."
    )


def _prefer(page: str, query: dict[str, str]) -> Response:
    chosen = {name: query.pop(name, "") for name in _PREFERENCES}
    response = RedirectResponse(address(page or "./", query), 303)
    for name, value in chosen.items():
        if value in _PREFERENCES[name]:
            response.set_cookie(f"kronika-{name}", value, _YEAR, httponly=True)
    return response
