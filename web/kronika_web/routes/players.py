"""The game master's screen for hosted play: links, the deadline and notifications."""

from functools import cache
from urllib.parse import urlsplit
from zoneinfo import available_timezones

from kronika.core import FileProblem
from kronika_web.request_context import RequestContext


def players(ctx: RequestContext) -> str:
    if isinstance(ctx.hosted, FileProblem):
        raise ctx.hosted
    local = urlsplit(ctx.server_address).hostname in ("127.0.0.1", "::1", "localhost")
    return ctx.render("hosting/players", zones=_zones(), local=local)


@cache
def _zones() -> list[str]:
    named = (one for one in available_timezones() if "/" in one and not one.startswith("Etc/"))
    return ["UTC", *sorted(named)]
