"""The game master's digest, which opens a turn."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, Unpack

from kronika.campaign import Campaign
from kronika.core import AnyEvent, Value, World, total
from kronika.core.actor import PUBLIC
from kronika.core.i18n import N_, _, listed
from kronika.core.words import join_words
from kronika.rulesets.common.disputes import Dispute
from kronika.rulesets.realm.armies.events import ArmyReadied, StandoffReached
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.armies.statistics import upkeep_due
from kronika.rulesets.realm.council.offices import lacks_bonus
from kronika.rulesets.realm.council.rules import role_name
from kronika.rulesets.realm.designs.state import DesignRequest, DesignRequests
from kronika.rulesets.realm.edicts.queries import ShowDealings
from kronika.rulesets.realm.edicts.state import TieOffer
from kronika.rulesets.realm.incidents.events import DrawRolled
from kronika.rulesets.realm.incidents.rules import DRAW_EVENTS
from kronika.rulesets.realm.kingdoms.events import EventRolled
from kronika.rulesets.realm.kingdoms.queries import ListNotes
from kronika.rulesets.realm.kingdoms.state import Kingdom, Leader, Note
from kronika.rulesets.realm.orders.events import MessageSent
from kronika.rulesets.realm.orders.queries import Inbox, ListOrders
from kronika.rulesets.realm.pacts.events import TributeMissed
from kronika.rulesets.realm.spies.state import Intelligence, Mission
from kronika.rulesets.realm.turns.queries import ShowTurn, TurnOutlook
from kronika_projections.corrections.disclosed import Disclosed
from kronika_projections.document import Block, Heading, Line
from kronika_projections.narration.realm.edicts import tell_terms
from kronika_projections.narration.realm.kingdoms import tell_note
from kronika_projections.narration.sentences import narrate
from kronika_projections.reports.incidents import OpenIncident, waiting_in, waiting_lines
from kronika_projections.reports.public import section
from kronika_projections.reports.record import PlayedTurn, last_played_turn
from kronika_projections.viewpoint import Viewpoint, check_game_master, timeline_at
from kronika_projections.views.presenters import shows
from kronika_projections.views.realm.orders import repeating_lines, verdict_lines
from kronika_projections.views.realm.turns import busy_armies, shortfalls, treasury_table


class Message(Value, frozen=True):
    kingdom: str
    turn: int
    text: str


class OpenBattle(Value, frozen=True):
    battle: str
    armies: tuple[str, ...]


class TurnDigest(Value, frozen=True):
    turn: int
    outlook: TurnOutlook
    unpaid: dict[str, tuple[str, ...]]  # by kingdom, where a fixed income makes it foreseeable
    mustered: tuple[str, ...]  # as the last turn ended
    orders: Inbox
    messages: tuple[Message, ...]  # the last turn's, and this one's
    events_due: tuple[str, ...]  # kingdoms
    battles: tuple[OpenBattle, ...]
    standoffs: dict[str, list[str]]  # by hex: the armies that the last turn left unsettled
    notes: tuple[Note, ...]
    unreported: tuple[str, ...]  # kingdoms that lack the last turn's report as it now reads
    design_requests: dict[str, tuple[DesignRequest, ...]]  # by kingdom
    missions: dict[str, tuple[Mission, ...]]  # by the kingdom whose spies they are
    missed_tributes: tuple[TributeMissed, ...]  # as the last turn ended
    unrated: dict[str, tuple[Leader, ...]]  # by kingdom: leaders whose bonus is yet to be entered
    uninformed: tuple[str, ...] = ()  # kingdoms that have yet to be told of a correction
    public_uninformed: bool = False
    drawn_events: tuple[OpenIncident, ...] = ()
    tie_offers: tuple[tuple[str, TieOffer], ...] = ()  # to kingdoms that no player has
    disputes: tuple[str, ...] = ()  # that have no verdict yet


def turn_digest(campaign: Campaign, **view: Unpack[Viewpoint]) -> TurnDigest:
    """What waits for the game master as a turn opens. No kingdom may ask."""
    check_game_master(campaign, view)
    timeline = timeline_at(campaign, view)
    world = campaign.world(**view)
    last, kingdoms = last_played_turn(timeline), world.every(Kingdom)
    events: list[AnyEvent] = []
    unreported: tuple[str, ...] = ()
    disclosed = Disclosed(timeline)
    owed = disclosed.owed([PUBLIC, *(kingdom.name for kingdom in kingdoms)])
    if last < world.turn:
        played = PlayedTurn(timeline, last)
        events = [event for happening in played.happenings for event in happening.events]
        told = disclosed.sent(played.kingdoms(), last)
        waiting = (name for name in played.players() if name not in told)
        unreported = tuple(world.present_name(Kingdom, name) for name in waiting)
    inbox = ListOrders().answer(world)
    drawn = {
        event.kingdom
        for event in events
        if isinstance(event, DrawRolled) and world.rule(DRAW_EVENTS)
    }
    return TurnDigest(
        turn=world.turn,
        outlook=ShowTurn().answer(world),
        unpaid={k.name: armies for k in kingdoms if (armies := _unpaid(world, k))},
        mustered=tuple(
            e.army for e in events if isinstance(e, ArmyReadied) and e.before == "mustering"
        ),
        orders=inbox,
        messages=(
            *(Message(e.kingdom, e.turn, e.text) for e in events if isinstance(e, MessageSent)),
            *(Message(v.kingdom, v.turn, m.text) for v in inbox.sent for m in v.messages),
        ),
        events_due=tuple(
            e.kingdom
            for e in events
            if isinstance(e, EventRolled) and e.due and e.kingdom not in drawn
        ),
        drawn_events=waiting_in(world, kingdoms),
        tie_offers=tuple(
            (k.name, offer)
            for k in kingdoms
            if k.mode != "player"
            for offer in ShowDealings(k.name).answer(world).offers
        ),
        unrated={k.name: leaders for k in kingdoms if (leaders := _unrated(world, k))},
        battles=_open_battles(world),
        standoffs=_standoffs(world, events),
        notes=ListNotes(world.turn).answer(world).notes,
        unreported=unreported,
        design_requests={
            k.name: asked for k in kingdoms if (asked := world.get(DesignRequests, k.name).requests)
        },
        missions={
            k.name: sent for k in kingdoms if (sent := world.get(Intelligence, k.name).missions)
        },
        missed_tributes=tuple(e for e in events if isinstance(e, TributeMissed)),
        uninformed=tuple(reader for reader in owed if reader != PUBLIC),
        public_uninformed=PUBLIC in owed,
        disputes=tuple(one.name for one in world.every(Dispute) if not one.verdict),
    )


def _unpaid(world: World, kingdom: Kingdom) -> tuple[str, ...]:
    if kingdom.income is None or kingdom.dormant:
        return ()
    left, unpaid = max(0, kingdom.treasury + kingdom.income), []
    for army in (world.get(Army, troop.army) for troop in kingdom.armies):
        due = total(upkeep_due(world, army)) if army.draws_upkeep else 0
        if due > left:
            unpaid.append(army.name)
        else:
            left -= due
    return tuple(unpaid)


def _unrated(world: World, kingdom: Kingdom) -> tuple[Leader, ...]:
    leaders = () if kingdom.simple or kingdom.dormant else kingdom.leaders
    return tuple(one for one in leaders if one.role and lacks_bonus(world, one))


def _open_battles(world: World) -> tuple[OpenBattle, ...]:
    fighting: dict[str, list[str]] = {}
    for army in world.in_play(Army):
        if army.battle:
            fighting.setdefault(army.battle, []).append(army.name)
    return tuple(OpenBattle(battle, tuple(armies)) for battle, armies in fighting.items())


def _standoffs(world: World, events: list[AnyEvent]) -> dict[str, list[str]]:
    waiting: dict[str, list[str]] = {}
    for event in events:
        if isinstance(event, StandoffReached):
            army = world.get(Army, event.army)
            if army.hex == event.hex and not (army.gone or army.fought):
                waiting.setdefault(event.hex, []).append(army.name)
    return {hex: armies for hex, armies in waiting.items() if len(armies) > 1}


class Chore(NamedTuple):
    """Something that waits for the game master."""

    line: Line
    place: Literal["reports", "events", "council", "dealings", "designs", "fights", "disputes"]
    kingdom: str = ""
    advice: str = ""  # the command that deals with it


@shows(TurnDigest)
def _digest(digest: TurnDigest) -> list[Block]:
    title = Heading(_("Turn {turn}: the game master's digest", turn=digest.turn))
    waiting = [
        line
        for chore in chores(digest)
        for line in (chore.line, Line(chore.advice, "muted", 1))
        if line.text
    ]
    return [
        title,
        *section(_("Waiting for you"), [*waiting, *waiting_lines(digest.drawn_events)]),
        *outlook_blocks(digest),
        *section(_("Orders"), _orders(digest.orders)),
        *message_blocks(digest),
    ]


def outlook_blocks(digest: TurnDigest) -> list[Block]:
    return [
        *section(_("Treasuries"), _treasuries(digest)),
        *section(_("Armies"), busy_armies(digest.outlook, mustered=digest.mustered)),
    ]


def message_blocks(digest: TurnDigest) -> list[Block]:
    notes = (Line(tell_note(n.audience, n.kingdom, n.text)) for n in digest.notes)
    return [
        *section(_("Messages from players"), map(_message, digest.messages)),
        *section(_("Notes"), notes),
    ]


def chores(digest: TurnDigest) -> Iterator[Chore]:
    """All but the drawn events."""
    if digest.unreported:
        text = N_("The report of turn {turn} has not gone out to: {names}.")
        if set(digest.unreported) <= set(digest.uninformed):
            text = N_("The report of turn {turn}, as corrected, has not gone out to: {names}.")
        told = _(text, turn=digest.turn - 1, names=listed(digest.unreported))
        yield Chore(Line(told), "reports")
    if names := [*digest.uninformed, *[_("the public")] * digest.public_uninformed]:
        told = _("Yet to be told of a correction: {names}.", names=listed(names))
        advice = _(
            "Their next reports tell them. To do so now, send `report {turn}`.", turn=digest.turn
        )
        yield Chore(Line(told, "warning"), "reports", advice=advice)
    if digest.events_due:
        told = _("A kingdom event is due: {names}.", names=listed(digest.events_due))
        line = join_words(["kingdom", "event", digest.events_due[0]])
        advice = _("`{line}` draws one, or plays the one that you name after it.", line=line)
        yield Chore(Line(told, "accent"), "events", advice=advice)
    yield from _requests(digest)
    if digest.disputes:
        told = _("Disputes that wait for a verdict: {names}.", names=listed(digest.disputes))
        advice = _(
            "`{line}` writes one up.", line=join_words(["dispute", "show", digest.disputes[0]])
        )
        yield Chore(Line(told, "accent"), "disputes", advice=advice)
    for missed in digest.missed_tributes:
        yield from (Chore(line, "dealings", missed.payer) for line in narrate([missed]))
    for hex, armies in digest.standoffs.items():
        told = _("In hex {hex}, {armies} do not make two sides.", hex=hex, armies=listed(armies))
        yield Chore(Line(told, "warning"), "fights", advice=_("Settle it with `battle start`."))
    for battle in digest.battles:
        values = {"battle": battle.battle, "armies": listed(battle.armies)}
        told = _("The battle {battle} is still open: {armies}.", **values)
        yield Chore(Line(told, "warning"), "fights")


def _requests(digest: TurnDigest) -> Iterator[Chore]:
    for kingdom, leaders in digest.unrated.items():
        who = ", ".join(f"{one.person} ({role_name(one.role)})" for one in leaders)
        told = _("{kingdom}: leaders with no bonus entered: {names}.", kingdom=kingdom, names=who)
        named = join_words([kingdom, leaders[0].role, leaders[0].person])
        advice = _("Enter each with `kingdom leader {named} --bonus N`, even a 0.", named=named)
        yield Chore(Line(told, "accent"), "council", kingdom, advice)
    for kingdom, offer in digest.tie_offers:
        tie = tell_terms(offer.level, offer.share, kingdom, offer.kingdom)
        parties = {"other": offer.kingdom, "kingdom": kingdom, "tie": tie}
        told = _("{other} → {kingdom}: an offer: {tie}.", **parties)
        yield Chore(Line(told, "accent"), "dealings", kingdom, _("`kingdom tie` accepts it."))
    for kingdom, requests in digest.design_requests.items():
        for request in requests:
            values = {"kingdom": kingdom, "unit": request.unit, "text": request.text}
            told = _("{kingdom} asks for a design: {unit}, “{text}”", **values)
            named = join_words([request.unit, "--kingdom", kingdom])
            advice = _("Answer with `unit add {named} --cr CR`, or `unit decline`.", named=named)
            yield Chore(Line(told, "accent"), "designs", kingdom, advice)
    for kingdom, missions in digest.missions.items():
        for mission in missions:
            told = _("{kingdom}: spies are sent to {other}.", kingdom=kingdom, other=mission.other)
            words = _("“{text}”", text=mission.text) if mission.text else ""
            named = join_words([kingdom, mission.other])
            advice = _("Answer with `spy show {named}` and what they find.", named=named)
            yield Chore(Line(f"{told} {words}".strip(), "accent"), "dealings", kingdom, advice)


def _treasuries(digest: TurnDigest) -> Iterator[Block]:
    if not digest.outlook.kingdoms:
        yield Line(_("There are no kingdoms yet. `kingdom add NAME` enters one."))
        return
    yield treasury_table(digest.outlook)
    yield from shortfalls(digest.outlook)
    for kingdom, armies in digest.unpaid.items():
        values = {"kingdom": kingdom, "armies": listed(armies)}
        yield Line(_("{kingdom}: as things stand, no pay for: {armies}.", **values), "warning")


def _orders(inbox: Inbox) -> Iterator[Block]:
    if inbox.missing:
        yield Line(_("No orders yet: {names}.", names=", ".join(inbox.missing)), "warning")
    for verdict in inbox.sent:
        yield from verdict_lines(verdict)
    yield from repeating_lines(inbox.repeating)


def _message(message: Message) -> Line:
    values = {"kingdom": message.kingdom, "turn": message.turn, "text": message.text}
    return Line(_("{kingdom}, turn {turn}: {text}", **values))
