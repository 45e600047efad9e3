"""The start page: a folder's campaigns, and a new one."""

from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response

from kronika.core.i18n import _
from kronika_web.hosting.folder import Folder
from kronika_web.incoming import Incoming
from kronika_web.markup import render


def respond(folder: Folder, request: Incoming) -> Response:
    if request.page:
        return PlainTextResponse(_("There is no such page."), 404)
    if request.posted:
        return RedirectResponse(folder.address(folder.create(request.fields.get("name", ""))), 303)
    return HTMLResponse(render("start", folder=folder))
