"""Monastyr: the form that starts a fight, and a board for each engagement with what waits in it."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from kronika.core import total
from kronika.core.i18n import N_, _, listed, ngettext, pgettext
from kronika.rulesets.characters.queries import everyone_or
from kronika.rulesets.characters.ranges import as_ranges, by_number, in_brief
from kronika.rulesets.characters.state import Character, Severity, Status
from kronika.rulesets.characters.terms import tell_gun, tell_severity, tell_statistic, tell_status
from kronika.rulesets.monastyr import rules, state
from kronika.rulesets.monastyr.commands.lineup import is_past_fighting
from kronika.rulesets.monastyr.engine.declarations import FenceDeclaration
from kronika.rulesets.monastyr.engine.pools import Pool
from kronika.rulesets.monastyr.engine.scene import FightScene, sheet_of
from kronika.rulesets.monastyr.engine.shots import stray_die
from kronika.rulesets.monastyr.odds import SimulateFenceFight
from kronika.rulesets.monastyr.queries import FightView, ShowFenceFights, ShowFencePools
from kronika.rulesets.monastyr.traits.lookup import ACTIONS, TRAITS, tell_effect, tell_trait
from kronika_projections.document import Block
from kronika_projections.narration.monastyr import tell_conditions, tell_question
from kronika_projections.narration.sentences import tell_trace
from kronika_projections.views.presenters import present
from kronika_web.boards import FIGURES, STARTS, Boards, Figure
from kronika_web.boards.candidates import Candidate, candidates, with_sides
from kronika_web.boards.recent import recent
from kronika_web.forms.command_form import Submission
from kronika_web.forms.fence import declared, tell_held_up
from kronika_web.request_context import RequestContext
from kronika_web.routes.views import VIEWS, answering

_CHOICES = {
    "wound": N_("a wound"),
    "none": N_("nothing"),
    "stay": N_("fights on"),
    "out": N_("leaves the fight"),
    "surrender": N_("surrenders"),
}


class Question(NamedTuple):
    """A roll or choice that waits, with all that the table must know to give it."""

    name: str
    id: str
    kind: str
    title: str
    about: str
    engagement: int  # 0 if its own is over, or it had none
    blocks: set[str]  # those whose next round waits for it
    options: list[tuple[str, str]]
    strays: bool
    round: str  # that it follows
    held_up: str  # why it stops another engagement


def boards(ctx: RequestContext) -> Boards:
    fights = ctx.ask(ShowFenceFights()).fights
    html = ctx.render(
        "boards/fence",
        *(as_ranges, in_brief, tell_conditions, tell_gun, tell_severity, tell_status, tell_trait),
        *(by_number, tell_effect),
        fights=fights,
        recent=recent(ctx),
        actions=ACTIONS,
        traits=TRAITS,
        severities=list(Severity),
        statuses=list(Status),
        pool_figure=lambda who: _figure(ctx, FenceDeclaration(who.name), who.pool),
        questions=lambda fight: list(_questions(FightScene(ctx.world, fight.name), fight)),
        hurt=lambda names: [name for name in names if ctx.world.get(Character, name).wounds],
        newcomers=_able(ctx) if fights else [],
    )
    return Boards(html, (("fence start", _("Start a Monastyr fight")),))


def _start(ctx: RequestContext) -> str:
    return ctx.render("boards/fence_start", rows=with_sides(ctx, _able(ctx)))


def _able(ctx: RequestContext) -> list[Candidate]:
    def about(who: Character) -> str:
        hurt = [tell_status(who.status)] * (who.status is not Status.STANDING)
        hurt += [tell_severity(wound.severity) for wound in who.wounds]
        minor = [tell_statistic("minor").lower()] * who.minor
        return ", ".join([f"{pgettext('field', 'Fencing')} {sheet_of(who).fencing}", *minor, *hurt])

    fencers = (who for who in everyone_or(ctx.world, ()) if who.monastyr)
    free = (who for who in fencers if not (who.fight and who.status is Status.STANDING))
    return candidates(ctx, (who for who in free if not is_past_fighting(who)), about)


def _questions(scene: FightScene, fight: FightView) -> Iterator[Question]:
    """One answer serves all of a fighter's Endurance tests, so they are one question."""
    numbers = {one.number for one in fight.engagements}
    alike: dict[tuple[str, str], list[state.AnyPending]] = {}
    for pending in scene.fight.pending:
        view = state.pending_view(pending)
        alike.setdefault((view.name, view.question or view.type), []).append(pending)
    for (name, question), (first, *others) in alike.items():
        options = first.options if isinstance(first, state.PendingChoice) else ()
        yield Question(
            name,
            question,
            state.pending_view(first).type,
            tell_question(question),
            " ".join(_about(scene, one) for one in (first, *others)).strip(),
            first.place.engagement if first.place.engagement in numbers else 0,
            state.concerned(first) if state.is_blocking(first) else set(),
            [(option.id, _option(option)) for option in options],
            isinstance(first, state.PendingShot) and bool(first.shot.bystanders),
            f"{first.place.engagement} {first.place.round}",
            tell_held_up(first),
        )


def _about(scene: FightScene, pending: state.AnyPending) -> str:
    def test(target: int) -> str:
        dice, needed = scene.world.rule(rules.TEST_DICE), scene.world.rule(rules.TEST_SUCCESSES)
        text = N_("Dice: {dice}, target number {target}, successes needed: {needed}.")
        return _(text, dice=dice, target=target, needed=needed)

    match pending:
        case state.PendingEndurance(blow=blow):
            wound = tell_severity(blow.severity or Severity.SCRATCH)
            dealt = _("{wound}, dealt by {name}.", wound=wound.capitalize(), name=blow.by)
            return f"{dealt} {test(sheet_of(scene.character(pending.name)).endurance)}"
        case state.PendingShot(shot=shot):
            told = [f"{_('Target')}: {shot.target}.", test(total(shot.aim))]
            told.append(f"({tell_trace(shot.aim)}; {_('Skill').lower()} {shot.skill})")
            if shot.bystanders:
                told.append(_in_the_way(shot))
            return " ".join(told)
    return "" if pending.blocks else _("If play goes on, so does this fighter.")


def _in_the_way(shot: state.Shot) -> str:
    die = stray_die(shot)
    faces = ((name, die.index(name) + 1, die.count(name)) for name in shot.bystanders)
    hit = [
        f"{name} ({n})" if count == 1 else f"{name} ({n}-{n + count - 1})"
        for name, n, count in faces
    ]
    text = N_("After a miss, a d{sides} tells whom the stray shot hits: {names}.")
    return _(text, sides=len(die), names=listed(hit))


def _option(option: state.Option) -> str:
    name = _(_CHOICES[option.id]) if option.id in _CHOICES else tell_trait(option.id)
    if (blow := option.blow) is None:
        return name
    harm = tell_severity(blow.severity) if blow.severity else tell_status(Status.DISARMED)
    return f"{blow.to}: {harm}" if option.id == "wound" else f"{blow.to}: {harm} ({name})"


def _figure(ctx: RequestContext, order: FenceDeclaration, pool: Pool) -> Figure:
    text = ngettext("{n} die", "{n} dice", pool.dice)
    if pool.paired:
        text = _("{count} + a pair", count=pool.dice - 1)
    if pool.automatic:
        text = _("{dice}, {count} automatic", dice=text, count=total(pool.automatic))
    chosen = {"action": order.action, "with": "".join(order.traits[:1])}
    address = ctx.url("view", of="fence-pool", name=order.name, **chosen)
    return Figure(text, tell_trace(pool.trace), address)


def _figures(ctx: RequestContext, sent: Submission) -> Mapping[str, Figure]:
    orders = {name: declared(sent, name) for name in sent.fighters()}
    pools = ctx.ask(ShowFencePools(tuple(orders.values()))).pools if orders else {}
    return {
        f"{name}:pool": _figure(ctx, orders.get(name, FenceDeclaration(name)), pool)
        for name, pool in pools.items()
    }


def _pool(ctx: RequestContext, name: str) -> Iterator[Block]:
    traits = (ctx.query["with"],) if "with" in ctx.query else ()
    order = FenceDeclaration(name, ctx.query.get("action", ""), traits=traits)
    yield from present(ctx.ask(ShowFencePools((order,))))


STARTS["fence start"] = _start
FIGURES["fence round"] = _figures
VIEWS["fence-odds"] = answering(SimulateFenceFight)
VIEWS["fence-pool"] = _pool
