"""The characters, and each one's sheet."""

from kronika.rulesets.characters.queries import ShowCharacter
from kronika_web.markup import sheet_html
from kronika_web.request_context import RequestContext


def character(ctx: RequestContext) -> str:
    who = ctx.ask(ShowCharacter(ctx.text("name")))
    return ctx.render("character", who=who, sheet=sheet_html(who))
