"""Everything that a player's link leads to.

A route reads only the fields that it names, and has only the campaign that was opened as his
kingdom. So nothing that is added to an address or a form can reach further.
"""

from collections.abc import Callable, Hashable
from functools import cached_property, partial
from typing import TypeVar, cast

import msgspec
from starlette.responses import HTMLResponse, PlainTextResponse, Response

from kronika.core import BadInput, FileProblem, KronikaError, PlayerCommand, Refusal
from kronika.core.i18n import _, current_language
from kronika.core.notation import number
from kronika.rulesets.common.dice import GiveNonce
from kronika.rulesets.realm.kingdoms.commands.complaints import LodgeComplaint
from kronika.rulesets.realm.orders.commands import SubmitOrders, WithdrawOrders
from kronika.rulesets.realm.orders.state import orders_of
from kronika_projections.document import Line
from kronika_projections.views.realm.orders import verdict_lines
from kronika_web.hosting.visit import Visit
from kronika_web.markup import document_html, error_html, render
from kronika_web.player import page
from kronika_web.player.catalogue import catalogue_after
from kronika_web.player.desk import Desk, last_battles
from kronika_web.player.draft import Draft, sum_of
from kronika_web.player.parts import PARTS
from kronika_web.player.view import PlayerView

T = TypeVar("T")
Answer = dict[str, object]

# A page's orders are a few dozen lines. Reading the longest post that a file may hold takes long.
LONGEST_ORDERS = 15_000
_MOST_NONCES = 3  # of one kingdom in one turn
# The receipt's own policy narrows this to the hashes of its one script and style.
_RECEIPT_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


class Call:
    """One request, with the campaign as far as its player may see it."""

    def __init__(self, visit: Visit) -> None:
        self.visit = visit
        self.status = visit.status
        self.kingdom = visit.kingdom

    @cached_property
    def view(self) -> PlayerView:
        if self.status.held:
            return PlayerView.before_the_end(self.visit.campaign, self.kingdom, self.status.turn)
        return PlayerView.at(self.visit.campaign, self.kingdom)

    def field(self, name: str) -> str:
        request = self.visit.request
        return (request.fields if request.posted else request.query).get(name, "")

    def number(self, name: str) -> int:
        if not self.field(name):
            raise BadInput.of("bad-address", name=name)
        return number(self.field(name))

    def open_turn(self) -> int:
        """The turn that the form was drawn in, provided that it still takes orders."""
        if (turn := self.number("turn")) != self.status.turn or self.status.held:
            raise Refusal.of("turn-closed", turn=turn)
        return turn

    def do(self, command: PlayerCommand[T]) -> T:
        turn, campaign = self.open_turn(), self.visit.campaign
        with campaign.batch():  # so that the turn cannot end in between
            if campaign.world().turn != turn:
                raise Refusal.of("turn-closed", turn=turn)
            return campaign.do(command).result

    def orders(self) -> str:
        if len(text := self.field("text").replace("\r\n", "\n")) > LONGEST_ORDERS:
            raise BadInput.of("long-player-orders", most=LONGEST_ORDERS)
        return text

    def remembered(self, what: Hashable, work: Callable[[], T]) -> T:
        timeline, cache = self.view.timeline, self.visit.cache
        key = what, timeline.moment, timeline.log.hash(timeline.moment.recorded), current_language()
        return cast("T", cache.get(key) or cache.put(key, work()))


def respond(visit: Visit) -> Response:
    name, call = visit.request.page, Call(visit)
    if name not in (FORMS if visit.request.posted else PAGES):
        return PlainTextResponse(_("There is no such page."), 404)
    try:
        return _json(FORMS[name](call)) if visit.request.posted else PAGES[name](call)
    except FileProblem:
        raise
    except KronikaError as error:
        if visit.request.posted:
            return _json({"said": error_html(error)}, 422)
        return HTMLResponse(error_html(error), 400)


def _json(answer: Answer, status: int = 200) -> Response:
    return Response(msgspec.json.encode(answer, enc_hook=str), status, None, "application/json")


def _front(call: Call) -> Response:
    view = call.view

    def values() -> dict[str, object]:
        found = page.page_values(view, offline=False) | page.online_turns(view)
        return found | {"battles": last_battles(view)}

    markup = render(
        "player/page",
        **call.remembered("page", values),
        desk=Desk(view, call.status),
        theme=call.visit.request.theme,
        styles=page.STYLES,
        scripts=("times.js", *page.SCRIPTS),
    )
    return HTMLResponse(markup)


def _part(name: str, call: Call) -> Response:
    turn = call.number("turn")
    return HTMLResponse(call.remembered((name, turn), lambda: PARTS[name](call.view, turn)))


def _news(call: Call) -> Response:
    """What the page asks now and then, and after each form."""
    desk = Desk(call.view, call.status)
    swaps = {id: render(f"player/{id}", desk=desk) for id in ("schedule", "nonces", "disputes")}
    sent = orders_of(call.view.world, call.view.kingdom).text or ""
    return _json({"stage": desk.stage, "sent": sent, "swaps": swaps})


def _receipt(call: Call) -> Response:
    markup = Desk(call.view, call.status).receipt(call.number("turn"))
    return HTMLResponse(markup, headers={"Content-Security-Policy": _RECEIPT_POLICY})


def _write_up(call: Call) -> Response:
    return HTMLResponse(Desk(call.view, call.status).write_up(call.number("n")))


def _check(call: Call) -> Answer:
    """How the draft reads, and what can still be ordered after it. Nothing is kept."""
    call.open_turn()
    draft = Draft(call.view.world, call.view.kingdom, call.orders())
    catalogue = call.remembered(draft.deeds(), lambda: catalogue_after(draft.plan))
    return {"said": draft.summary(), "lines": draft.lines(), "catalogue": catalogue}


def _send(call: Call) -> Answer:
    verdict = call.do(SubmitOrders(call.orders()))
    kept = Line(_("Your orders are sent. You can replace them until the turn ends."), "good")
    _summary, *open_points = verdict_lines(verdict)
    return {"said": document_html([kept, sum_of(verdict), *open_points])}


def _withdraw(call: Call) -> Answer:
    call.do(WithdrawOrders(call.kingdom))
    return _done(_("Your orders are withdrawn. The text stays here as a draft."))


def _ready(call: Call) -> Answer:
    call.visit.set_ready(call.open_turn(), ready := call.field("ready") == "yes")
    return _done(_("You are marked as ready.")) if ready else {"said": ""}


def _nonce(call: Call) -> Answer:
    call.open_turn()
    given = [one for one in Desk(call.view, call.status).nonces() if one.by == call.view.kingdom]
    if len(given) >= _MOST_NONCES:
        raise Refusal.of("many-nonces", most=_MOST_NONCES)
    call.do(GiveNonce(call.field("text")))
    return _done(_("Your words are mixed into this turn's dice."))


def _dispute(call: Call) -> Answer:
    call.do(LodgeComplaint(call.kingdom, call.field("text"), call.field("battle")))
    return _done(_("The game master has your complaint."))


def _done(words: str) -> Answer:
    return {"said": document_html([Line(words, "good")])}


PAGES: dict[str, Callable[[Call], Response]] = {
    "": _front,
    **{name: partial(_part, name) for name in PARTS},
    "news": _news,
    "receipt": _receipt,
    "dispute": _write_up,
}
FORMS: dict[str, Callable[[Call], Answer]] = {
    "check": _check,
    "orders": _send,
    "withdraw": _withdraw,
    "ready": _ready,
    "nonce": _nonce,
    "dispute": _dispute,
}
