"""Everything that a player's link leads to."""

from starlette.responses import PlainTextResponse, Response

from kronika.core.i18n import _
from kronika_web.hosting.visit import Visit


def respond(visit: Visit) -> Response:
    if visit.request.page:
        return PlainTextResponse(_("There is no such page."), 404)
    return PlainTextResponse(f"{visit.kingdom} · {_('Turn {turn}', turn=visit.status.turn)}")
