"""The whole command language: a form for each command, and what the scripts of a page ask for."""

from starlette.responses import JSONResponse, RedirectResponse, Response

from kronika.core.i18n import worded_for
from kronika.core.words import split_line
from kronika.rulesets.characters.state import Character
from kronika.rulesets.realm.fog.known_state import kingdom_names
from kronika_web.campaign_pool import tell_news
from kronika_web.markup import document_html
from kronika_web.request_context import RequestContext

_MOST_COMPLETIONS = 40


def front(ctx: RequestContext) -> Response:
    without_kingdoms = "fights" if ctx.world.every(Character) else "setup"
    return RedirectResponse("realm" if kingdom_names(ctx.world) else without_kingdoms, 303)


@worded_for(page=False)
def commands(ctx: RequestContext) -> str:
    if "command" not in ctx.query:
        return ctx.render("commands", panels=ctx.language.panels())
    return ctx.render("command", **ctx.language.describe(ctx.query["command"]))


@worded_for(page=False)
def show(ctx: RequestContext) -> str:
    """Any line that only reads. No page leads here, but the first release's links do."""
    line, shared = ctx.text("line"), {"--as": ctx.viewer, "--at": ctx.at}
    words = split_line(line) + [f"{flag}={value}" for flag, value in shared.items() if value]
    document = document_html(ctx.language.run(ctx.campaign, words))
    return ctx.render("document", title=line, document=document, line=True)


def news(ctx: RequestContext) -> Response:
    newest = tell_news(ctx.campaign.log.operation(ctx.head)) if not ctx.viewer else ""
    return JSONResponse({"head": ctx.head, "text": newest})


@worded_for(page=False)
def completions(ctx: RequestContext) -> Response:
    found = ctx.language.complete(ctx.campaign, ctx.query.get("line", ""))
    return JSONResponse(found[:_MOST_COMPLETIONS])
