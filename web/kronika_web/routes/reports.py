"""What goes out to the players: reports, their maps, receipts and the players' copies."""

from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager
from typing import NamedTuple

from starlette.responses import Response

from kronika.core import Refusal
from kronika.core.actor import PUBLIC
from kronika.core.i18n import LANGUAGES, _, current_language, speaking
from kronika.core.notation import number
from kronika.history.receipts import is_issued, issued_receipts
from kronika.rulesets.realm.fog.known_state import kingdom_names
from kronika.rulesets.realm.fog.rules import OPEN_MAP
from kronika_projections.corrections.disclosed import Disclosed
from kronika_projections.receipts import as_page, audience_of
from kronika_projections.rendering.discord import discord_messages
from kronika_projections.rendering.formats import Format, pick_format, render_whole
from kronika_projections.reports.record import PlayedTurn
from kronika_projections.reports.turn import (
    TurnReport,
    file_stem,
    map_of,
    report_files,
    turn_report,
)
from kronika_web.forms.turn import readers_of
from kronika_web.handout import handout_of, handouts
from kronika_web.markup import document_html
from kronika_web.request_context import RequestContext, download
from kronika_web.routes.downloads import zipped


class Addressee(NamedTuple):
    kingdom: str  # empty for the public
    sent: bool
    issued: bool  # his receipt


class Outbox(NamedTuple):
    turn: int
    addressees: list[Addressee]
    open_map: bool  # the public has one too


def format_names() -> dict[Format, str]:
    return {
        "bbcode": _("BBCode, for a forum"),
        "discord": _("Discord messages"),
        "markdown": "Markdown",
        "text": _("Plain text"),
        "html": "HTML",
    }


def outbox(ctx: RequestContext, unreported: Collection[str]) -> Outbox | None:
    """The last turn that ended. The digest has worked out which kingdoms lack its report."""
    if not ctx.ended_turns:
        return None
    turn, timeline = ctx.ended_turns[-1], ctx.timeline
    waiting = {*unreported, PUBLIC} - {*Disclosed(timeline).sent([PUBLIC], turn)}
    return Outbox(
        turn,
        [
            Addressee(reader, reader not in waiting, is_issued(timeline, turn, audience_of(reader)))
            for reader in readers_of(ctx.world, PlayedTurn(timeline, turn))
        ],
        ctx.world.rule(OPEN_MAP),
    )


def reports(ctx: RequestContext) -> str:
    """The public report, or that of the kingdom whose eyes the request has."""
    turns = ctx.ended_turns
    shown = ctx.number("turn") or (turns[-1] if turns else None)
    format, reader = _format(ctx), ctx.world.viewer or PUBLIC
    with _readers_language(ctx):
        blocks = _report(ctx, shown).document if shown else ()
        parts = discord_messages(blocks) if format == "discord" else [render_whole(blocks, format)]
    return ctx.render(
        "reports",
        turn=shown,
        formats=format_names(),
        sent=shown and Disclosed(ctx.timeline).sent([reader], shown),
        issued=shown and is_issued(ctx.timeline, shown, audience_of(reader)),
        kingdoms=kingdom_names(ctx.campaign.world()),
        report=document_html(blocks),
        sources=parts,
    )


def report_file(ctx: RequestContext) -> Response:
    with _readers_language(ctx):
        found = _report(ctx, ctx.number("turn"))
        page = render_whole(found.document, "html")
    name = file_stem(found.turn, found.kingdom or PUBLIC, set())
    return download(page, f"{name}.html", "text/html")


def report_map(ctx: RequestContext) -> Response:
    played = PlayedTurn(ctx.campaign.timeline(ctx.at), ctx.number("turn"))
    reader = ctx.world.viewer or PUBLIC
    with _readers_language(ctx):
        picture = map_of(played.seen_by(reader))
    if picture is None:
        raise Refusal.of("no-report-map", turn=played.turn)
    return download(picture, f"{file_stem(played.turn, reader, set())}.png", "image/png")


def receipt_file(ctx: RequestContext) -> Response:
    """Revealing a turn's secret takes a form. An address alone only fetches what was issued."""
    turn, reader = number(ctx.text("turn")), ctx.world.viewer or PUBLIC
    with _readers_language(ctx):
        page = _receipt(ctx, turn, reader)
    return download(page, f"{file_stem(turn, reader, set())}.receipt.html", "text/html")


def handout(ctx: RequestContext) -> Response:
    with _readers_language(ctx):
        page = handout_of(ctx)
    return download(page, f"{ctx.world.viewer}-{ctx.world.turn}.html", "text/html")


def every_report(ctx: RequestContext) -> Response:
    played = PlayedTurn(ctx.timeline, ctx.number("turn"))
    with _readers_language(ctx):
        return zipped(_turn_files(ctx, played), f"{ctx.campaign.path.stem}-{played.turn:03}.zip")


def _turn_files(ctx: RequestContext, played: PlayedTurn) -> Iterator[tuple[str, bytes]]:
    for file in report_files(played, _format(ctx), details=_wants_details(ctx)):
        yield file.name, file.content
    taken: set[str] = set()
    readers = readers_of(ctx.world, played)
    copies = handouts(ctx.campaign, (reader for reader in readers if reader != PUBLIC))
    for reader in readers:
        stem = file_stem(played.turn, reader, taken)
        if is_issued(ctx.timeline, played.turn, audience_of(reader)):
            yield f"{stem}.receipt.html", _receipt(ctx, played.turn, reader).encode()
        if reader != PUBLIC:
            yield f"{stem}.handout.html", next(copies).encode()


def _receipt(ctx: RequestContext, turn: int, reader: str) -> str:
    [issued] = issued_receipts(ctx.timeline, turn, [audience_of(reader)])
    return as_page(ctx.campaign, issued, reader)


def _report(ctx: RequestContext, turn: int | None) -> TurnReport:
    return turn_report(ctx.campaign, turn, details=_wants_details(ctx), **ctx.viewpoint)


def _readers_language(ctx: RequestContext) -> AbstractContextManager[None]:
    """The players need not read the language that the game master does."""
    asked = ctx.query.get("language")
    return speaking(next((one for one in LANGUAGES if one == asked), current_language()))


def _format(ctx: RequestContext) -> Format:
    return pick_format(ctx.query.get("format", "bbcode"))


def _wants_details(ctx: RequestContext) -> bool:
    return bool(ctx.query.get("details"))
