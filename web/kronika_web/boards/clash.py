"""Wstęga: the form that starts a fight, and a board for each."""

from collections.abc import Iterator

from kronika.core import total
from kronika.core.i18n import _, pgettext
from kronika.rulesets.characters.queries import everyone_or
from kronika.rulesets.characters.ranges import in_brief
from kronika.rulesets.characters.state import Character, Status, wstega_sheet
from kronika.rulesets.characters.terms import tell_status
from kronika.rulesets.wstega import rules
from kronika.rulesets.wstega.commands.throws import agility_pool
from kronika.rulesets.wstega.commands.wounds import WoundOptions, wound_options
from kronika.rulesets.wstega.engine import ClashField, open_field
from kronika.rulesets.wstega.odds import SimulateClashFight
from kronika.rulesets.wstega.queries import ClashRanking, ClashUnit, ShowClashFights, strikers
from kronika.rulesets.wstega.state import Clash
from kronika_projections.views.wstega import tell_state, tell_unit, unit_names
from kronika_web.boards import STARTS, Boards
from kronika_web.boards.candidates import Candidate, candidates, with_sides
from kronika_web.boards.recent import recent
from kronika_web.forms.clash import PUSH, SPARE, wound_control
from kronika_web.request_context import RequestContext
from kronika_web.routes.views import VIEWS, answering


def boards(ctx: RequestContext) -> Boards:
    fights = ctx.ask(ShowClashFights()).fights
    html = ctx.render(
        "boards/clash",
        *(in_brief, tell_state, tell_status, agility_pool, strikers, total),
        *(wound_control, wound_options, wound_choices),
        *(tell_unit, unit_names, led_by, next_die),
        fights=fights,
        players=lambda field: [name for name, who in field.characters.items() if who.player],
        others_may_throw=lambda field: not all(map(field.is_player, field.may_throw())),
        field_of=lambda fight: open_field(ctx.world, fight.name),
        sides=ctx.world.rule(rules.SIDES),
        spare=SPARE,
        fallen=list(_may_fight_on(ctx)),
        newcomers=_able(ctx) if fights else [],
    )
    return Boards(html, (("clash start", _("Start a Wstęga fight")),))


def wound_choices(options: WoundOptions) -> list[tuple[str, str]]:
    return [
        *((name, _("wounds {name}", name=name)) for name in options.targets),
        *((PUSH + name, _("pushes back {name}", name=name)) for name in options.pushes),
        (SPARE, _("spares them")),
    ]


def led_by(standing: ClashRanking, name: str) -> ClashUnit | None:
    """The unit whose dice are shown in his row: his own, or that of a leader who has fallen."""
    leaders = {u.name if u.name in u.members else u.members[0]: u for u in standing.units}
    return leaders.get(name)


def next_die(field: ClashField, thrower: str) -> str:
    """Which die his field is for, so that a face typed for one never turns up for another."""
    state = field.state
    thrown = sum((die.minion or die.unit) == thrower for die in state.current.dice)
    return f"{state.round} {state.extensions if state.contest else 0} {thrown}"


def _may_fight_on(ctx: RequestContext) -> Iterator[tuple[str, str]]:
    """Each fallen hero with his fight, if that is still on or has only just ended."""
    lately = {event.place_in_bout().bout for one in recent(ctx).played for event in one.events}
    for who in ctx.world.every(Character):
        if who.player and who.status is Status.OUT and who.wstega and not who.wstega.stamina:
            fight = ctx.world.find(Clash, who.clash or who.wstega.fell_in)
            if fight and (not fight.ended or fight.name in lately):
                yield who.name, "" if fight.ended else fight.name


def _start(ctx: RequestContext) -> str:
    rows = with_sides(ctx, _able(ctx))
    bosses = [row.word for row in rows if row.size == 1]
    return ctx.render("boards/clash_start", rows=rows, bosses=bosses)


def _able(ctx: RequestContext) -> list[Candidate]:
    """A minion has no row while his boss has one, since he comes with her."""
    standing = (who for who in everyone_or(ctx.world, ()) if who.status is Status.STANDING)
    free = {who.name: who for who in standing if who.wstega and not who.clash}

    def about(who: Character) -> str:
        sheet = wstega_sheet(who)
        stamina = f"{_('Stamina')} {sheet.stamina}/{sheet.full_stamina}"
        told = f"{pgettext('field', 'Combat')} {sheet.combat}, {stamina}"
        minions = in_brief(name for name in sheet.minions if name in free)
        return f"{told}, + {minions}" if minions else told

    leaders = (who for who in free.values() if wstega_sheet(who).minion_of not in free)
    return candidates(ctx, leaders, about)


STARTS["clash start"] = _start
VIEWS["clash-odds"] = answering(SimulateClashFight)
