"""Who may speak to the server, and what a browser may do with its answers."""

import ipaddress
from collections.abc import Collection
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kronika.core.i18n import Language, _, speaking

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    # The address holds the token. With "no-referrer", a form would not tell its origin.
    "Referrer-Policy": "strict-origin",
    "X-Robots-Tag": "noindex",
    "X-Content-Type-Options": "nosniff",
}


def is_own_host(header: str, names: Collection[str], *, shared: bool) -> bool:
    """Another site can point a name of its own at this machine, but never a bare address."""
    try:
        host = urlsplit(f"//{header}").hostname or ""
        return host in names or ipaddress.ip_address(host).is_loopback or shared
    except ValueError:
        return False


class Guard:
    """`address` is the server's own, or that of the proxy in front of it."""

    def __init__(
        self, app: ASGIApp, address: str, names: Collection[str], shared: bool, language: Language
    ) -> None:
        self._app = app
        self._address = address
        self._names = {"localhost", urlsplit(address).hostname or "", *map(str.lower, names)}
        self._shared = shared
        self._language = language

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        with speaking(self._language):
            objection = self._objection(scope)
        app = PlainTextResponse(objection, 403) if objection else self._app
        await app(scope, receive, send_guarded)

    def _objection(self, scope: Scope) -> str:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        own = f"http://{host}"
        if not is_own_host(host, self._names, shared=self._shared):
            return _("Kronika does not answer to this host name. Use the address that it printed.")
        if headers.get("origin", own) not in (own, self._address):
            return _("Kronika takes no requests from other sites.")
        return ""
