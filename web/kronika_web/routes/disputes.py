"""Disputes: the complaint, the record as it stood, the alternatives, the verdict and the post."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import NamedTuple, get_args

from starlette.responses import RedirectResponse, Response

from kronika.core import AnyEvent, KronikaError, World
from kronika.core.i18n import _
from kronika.core.names import fold, numbered_names
from kronika.core.ruleset import bout_kinds
from kronika.history.rounds import is_play, place_of, whole_bout
from kronika.history.visibility import readers_of
from kronika.journal.liveness import number_of
from kronika.journal.references import find_operation
from kronika.journal.timeline import Happening, Timeline
from kronika.rulesets.common.disputes import (
    Dispute,
    DisputeOpened,
    DisputeSubject,
    DisputeView,
    ListDisputes,
    ShowDispute,
    Verdict,
)
from kronika.rulesets.realm.battles.events import ArmiesArrived, BattleStarted
from kronika.rulesets.realm.battles.state import Battle
from kronika.rulesets.realm.fog.known_state import kingdom_names
from kronika.rulesets.realm.kingdoms.events import TreasuryChanged
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.land.state import Hex
from kronika_projections.corrections.matter import Matter
from kronika_projections.explanations.explainer import Explainer
from kronika_projections.explanations.explanation import explanation_blocks
from kronika_projections.narration.common import verdict_name
from kronika_projections.narration.realm.battles import tell_battle
from kronika_projections.narration.sentences import narrate
from kronika_projections.rendering.formats import render_as
from kronika_projections.statistics.queries import turn_range
from kronika_projections.views.disputes import dispute_write_up, when_opened
from kronika_projections.views.entries import events_of, operation_title, title_of
from kronika_web.markup import document_html, error_html
from kronika_web.past.ways import Ways
from kronika_web.request_context import RequestContext, address
from kronika_web.routes.operation import orders_of_turn

_BOUTS_LISTED = 12
_REMEDIES_SOUGHT = 300  # operations after the complaint
_REVISIONS_OFFERED = 8
_PAYMENTS = ("kingdom.enter-bp.", "kingdom.send-bp.")


class Remedy(NamedTuple):
    operation: int
    title: str
    chosen: bool
    in_sight: bool  # or else it was there before the complaint, and is about something else


class Bout(NamedTuple):
    name: str
    turn: int
    title: str
    order: int  # in the list of all
    place: str  # the name of a battle's hex
    known_as: dict[str, str]  # what each kingdom's report calls a battle

    def answers(self, words: Sequence[str]) -> bool:
        told = fold(" ".join((self.name, self.title, self.place, *chain(*self.known_as.items()))))
        return all(fold(word) in told for word in words)


def disputes(ctx: RequestContext) -> str | Response:
    if "name" in ctx.query:
        return _dispute(ctx, ctx.ask(ShowDispute(ctx.query["name"])))
    if "about" in ctx.query or "operation" in ctx.query:
        return _just_opened(ctx) or _complaint(ctx)
    try:
        bouts, problem = list(islice(_bouts(ctx), _BOUTS_LISTED + 1)), None
    except KronikaError as error:
        bouts, problem = [], error_html(error)
    return ctx.render(
        "past/disputes",
        verdict_name,
        disputes=sorted(ctx.ask(ListDisputes()).disputes, key=lambda one: bool(one.verdict)),
        bouts=bouts[:_BOUTS_LISTED],
        older=bouts[-1].order + 1 if bouts[_BOUTS_LISTED:] else None,
        problem=problem,
    )


def _bouts(ctx: RequestContext) -> Iterator[Bout]:
    """Those that are asked for, newest first."""
    history, turns = ctx.timeline, turn_range(ctx.query.get("turns", ""))
    replay = history.replay()
    streams = [stream for kind in bout_kinds() for stream in replay.streams(kind)]
    firsts = [entry for stream in streams if (entry := history.log.first_entry(stream))]
    firsts.sort(key=lambda entry: (entry.position, entry.step))
    before, words = ctx.number("before"), ctx.query.get("q", "").strip('„”“" .').split()
    for place in reversed(range(len(firsts))[:before]):
        if entries := replay.history(firsts[place].stream):
            events = Happening(history.log.move(entries[0].move), entries).events
            if turns.first <= (turn := history.turn_at(entries[0].position)) <= turns.last:
                is_battle = events[0].aggregate is Battle
                title = title_of(events) if is_battle else _first_words(events)
                bout = Bout(events[0].subject(), turn, title, place, "", {})
                if is_battle:
                    bout = _as_battle(bout, World(replay))
                if bout.answers(words):
                    yield bout


def _as_battle(bout: Bout, world: World) -> Bout:
    battle = world.get(Battle, bout.name)
    hex = world.find(Hex, battle.hex) if battle.hex else None
    kingdoms = {world.present_name(Kingdom, one.kingdom) for one in battle.entries if one.kingdom}
    return bout._replace(
        place=(hex and (hex.settlement or hex.place)) or "",
        known_as={
            k: readers_of(world.source, [k]).battle_name(bout.name) for k in sorted(kingdoms)
        },
    )


def _first_words(events: Sequence[AnyEvent]) -> str:
    return next((line.plain() for line in narrate(events)), "")


def _just_opened(ctx: RequestContext) -> Response | None:
    done = ctx.feedback_slot.feedback
    if done and done.kind == "done" and done.operations:
        for event in events_of(ctx.timeline, ctx.campaign.log.operation(done.operations[0])):
            if isinstance(event, DisputeOpened):
                return RedirectResponse(address("disputes", {"name": event.dispute}), 303)
    return None


def _complaint(ctx: RequestContext) -> str:
    history, rounds = ctx.timeline, list[int]()
    if "about" in ctx.query:
        whole = whole_bout(history, ctx.query["about"])
        subject = DisputeSubject(None, whole.bout.kind, whole.bout.name)
        rounds = sorted({place_of(entry).round for entry in whole.entries if is_play(entry)})
    else:
        subject = DisputeSubject(find_operation(history.log, ctx.query["operation"]).number)
    happenings = Matter(history, subject).happenings
    events = [event for one in happenings for event in one.events]
    stem = subject.name or _("Operation {number}", number=subject.operation)
    if subject.kind == Battle.kind:
        # Every party reads this name, and the battle's own counts the battles of one side's army.
        hex, turn = ctx.world.get(Battle, subject.name).hex, happenings[0].move.turn
        battle = tell_battle("", hex) if hex else _("Battle")
        stem = f"{battle}, {_('turn {turn}', turn=turn)}"
    names = numbered_names(f"{stem} ", 2)
    taken = {fold(one.name) for one in ctx.ask(ListDisputes()).disputes}
    fought = {event.aggregate.kind for event in events} & set(bout_kinds())
    musters = (e.armies for e in events if isinstance(e, BattleStarted | ArmiesArrived))
    return ctx.render(
        "past/complaint",
        subject=subject,
        title=title_of(events),
        record=_record(history, happenings),
        rounds=rounds,
        name=stem if fold(stem) not in taken else next(n for n in names if fold(n) not in taken),
        kingdoms=kingdom_names(ctx.world),
        parties={army.kingdom for armies in musters for army in armies if subject.name},
        of_fight=bool(fought - {Battle.kind}),
        of_battle=Battle.kind in fought,
    )


def _record(then: Timeline, happenings: Sequence[Happening]) -> str:
    explained = Explainer(then, World(then.replay())).explain("", happenings)
    return document_html(explanation_blocks(explained), titled=False)


def _dispute(ctx: RequestContext, dispute: DisputeView) -> str:
    history, reader = ctx.timeline, ctx.query.get("for", "")
    then = when_opened(history, dispute.name)
    happenings = Matter(then, dispute.about).happenings
    entries = {number_of(one.move.position): title_of(one.events) for one in happenings}
    chosen = ctx.number("n") or next(iter(entries), None)
    tried = history.log.operation(chosen) if chosen is not None else None
    kingdom = reader[1:] if reader.startswith("=") else None
    public = bool(reader) and not kingdom
    write_up = partial(
        dispute_write_up, ctx.campaign, dispute.name, public=public, as_kingdom=kingdom
    )
    post, discreet = write_up().document, write_up(quoted=False).document
    quotes = post != discreet
    post = discreet if "unquoted" in ctx.query else post
    turns = dict.fromkeys(one.move.turn for one in happenings)
    format = ctx.query.get("format", "bbcode")
    return ctx.render(
        "past/dispute",
        verdict_name,
        dispute=dispute,
        verdicts=get_args(Verdict),
        record=_record(then, happenings),
        entries=entries,
        orders=[one for turn in turns for one in orders_of_turn(history, turn)],
        quotes=quotes,
        ways=Ways(ctx, tried, dispute.about) if tried and Ways.open_to(history, tried) else None,
        kingdoms=kingdom_names(ctx.world),
        remedies=list(_remedies(history, dispute, then.moment.recorded, set(entries))),
        write_up=document_html(post, titled=False),
        source=render_as(post, "markdown" if format == "markdown" else "bbcode"),
    )


def _remedies(
    history: Timeline, dispute: DisputeView, opened: int, disputed: set[int]
) -> Iterator[Remedy]:
    """Corrections and payments that stand. Only what plainly belongs here is chosen beforehand."""
    log = history.log
    revisions = [one for one in history.liveness.operations.values() if one.kind != "redo"]
    since = log.operations(opened, min(opened + _REMEDIES_SOUGHT, history.moment.recorded))
    recent = log.backwards(history.moment.recorded, max(history.moment.recorded - 50, 1))
    paid = (
        one for one in (*since, *recent) if any(m.topic.startswith(_PAYMENTS) for m in one.moves)
    )
    offered = {one.number: one for one in (*revisions[-_REVISIONS_OFFERED:], *paid)}
    offered |= {one.number: one for one in revisions if disputed & set(one.concerns)}
    offered |= {number: log.operation(number) for number in dispute.remedies}
    judged = history.replay().history(Dispute.stream(dispute.name))[-1].position[0]
    for number, one in sorted(offered.items(), reverse=True):
        if history.liveness.holds(one):
            reasons = [e.reason for e in events_of(history, one) if isinstance(e, TreasuryChanged)]
            named = any(reason.endswith(f": {dispute.name}") for reason in reasons)
            belongs = named or bool(disputed & set(one.concerns))
            chosen = number in dispute.remedies or (belongs and number > judged)
            in_sight = chosen or belongs or number > opened
            yield Remedy(number, operation_title(history, one), chosen, in_sight)
