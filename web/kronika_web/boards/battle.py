"""The realm: the form that starts a battle, and a board for each."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from msgspec.structs import asdict, replace

from kronika.core import Trace, World, total
from kronika.core.i18n import N_, _
from kronika.core.names import pick_id
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.armies.talents import talent_name, tell_by_hand
from kronika.rulesets.realm.battles import rules
from kronika.rulesets.realm.battles.engine import marks, modifiers
from kronika.rulesets.realm.battles.engine.field import RoundPlan, Stance
from kronika.rulesets.realm.battles.engine.muster import field_of
from kronika.rulesets.realm.battles.engine.plans import plan_for
from kronika.rulesets.realm.battles.engine.resolver import bars_on, stance_of
from kronika.rulesets.realm.battles.odds.query import FindBattleOdds
from kronika.rulesets.realm.battles.queries import ShowBattles
from kronika.rulesets.realm.battles.standing_orders import tactic_name
from kronika.rulesets.realm.battles.state import open_battle
from kronika_projections.document import Block, Heading, Table
from kronika_projections.narration.realm.battles import tell_battle, tell_conditions, tell_fate
from kronika_projections.narration.sentences import tell_faces, tell_modifier, tell_trace
from kronika_projections.views.realm.battles import tell_marks
from kronika_web.boards import FIGURES, STARTS, Boards, Figure
from kronika_web.boards.recent import recent
from kronika_web.forms.command_form import Submission
from kronika_web.request_context import RequestContext
from kronika_web.routes.views import VIEWS, answering

_FIGURES = {"om": N_("OM"), "dv": N_("DV"), "check": N_("Morale checks")}
_DECLARED = ("strategy", "tactic", "action", "on")
# How a list tells what a tactic, a strategy or a condition does, by the fields of its row.
_EFFECTS = {
    "om": N_("OM {value}"),
    "dv": N_("DV {value}"),
    "damage": N_("damage {value}"),
    "morale": N_("Morale checks {value}"),
    "mounted_om": N_("OM {value} against foot"),
    "first_strike_om": N_("OM {value} in the first melee attack"),
    "feint": N_("no attack, then OM and DV {value}"),
    "spellcaster_dv": N_("DV {value} against spellcasters"),
    "melee_damage": N_("melee damage {value}"),
    "ranged_om": N_("ranged OM {value}"),
    "toll": N_("HP {value} a round"),
    "halves_damage": N_("half damage"),
    "breaks_engines": N_("breaks siege engines"),
}

Choices = list[tuple[str, str]]


class Orders(NamedTuple):
    """What an army may be told for the next round. What it would do untold has no value."""

    strategies: Choices
    tactics: Choices
    free_tactic: bool
    may_withdraw: bool


class NextRound:
    """A battle's armies as they would fight, by their standing orders or as declared."""

    def __init__(self, world: World, name: str) -> None:
        self.battle = open_battle(world, name)
        self.field, self.standings = field_of(world, self.battle)
        self.ranged = self.field.is_ranged(self.battle.round + 1, self.standings)
        self._world = world

    def stance(self, place: int, said: Mapping[str, str]) -> Stance:
        """Any Morale check for a change is taken as passed."""
        field, standing = self.field, self.standings[place]
        name = field.armies[place].name
        strategy, tactic, action, on = (said.get(f"{name}:{key}") for key in _DECLARED)
        tactic = action if action == rules.WITHDRAW else tactic
        target = self.battle.place_on_field(self._world, on) if on else None
        declared = RoundPlan("" if tactic == rules.NO_TACTIC else tactic or None, strategy, target)
        plan = plan_for(field, self.battle.round + 1, self.standings, place, declared)
        standing = replace(
            standing,
            tactic=standing.tactic if plan.tactic is None else plan.tactic,
            strategy="" if self.ranged else plan.strategy or standing.strategy or rules.STANDARD,
            marks=marks.passing_marks(field, place, standing, self.ranged),
        )
        return stance_of(field, place, standing, plan.target, self.ranged)

    def traces(self, army: str, said: Mapping[str, str]) -> dict[str, Trace]:
        own = self.stance(self.battle.place_on_field(self._world, army), said)
        theirs = self.stance(own.target, said)
        return {
            "om": modifiers.offence(self.field, own, theirs),
            "dv": modifiers.defence(self.field, theirs, own),
            "check": modifiers.nerve(self.field, own),
        }

    def orders(self, army: str) -> Orders:
        field, place = self.field, self.battle.place_of(army)
        now, usual = self.standings[place], self.stance(place, {})
        bars = set() if field.plain else bars_on(field, place, now)

        def strategy(id: str) -> str:
            far = (
                now.strategy
                and abs(field.strategy(id).step - field.strategy(now.strategy).step) > 1
            )
            check = field.strategy_check if far else 0
            return _with_effects(
                _name(rules.STRATEGIES, id, field.strategy(id)), field.strategy(id), check
            )

        def tactic(id: str) -> str:
            changes = now.engaged and id not in (now.tactic, rules.WITHDRAW)
            name = _name(rules.TACTICS, id, field.tactic(id)) if id else tactic_name(id)
            return _with_effects(name, field.tactic(id), field.tactic_check * changes)

        known = dict.fromkeys(["", *field.armies[place].tactics, rules.WITHDRAW])
        spent = {id for id in field.tactics if field.tactics[id].feint and now.feint_used}
        strategies = [id for id in field.strategies if not {id, "strategies"} & bars]
        tactics = [id for id in known if id not in spent and not {id, "tactics"} & bars]
        return Orders(
            [] if self.ranged else _choices(usual.strategy, strategies, strategy),
            _choices(usual.tactic, tactics, tactic),
            not now.engaged and bool(field.armies[place].tactics),
            rules.WITHDRAW in tactics,
        )


def _choices(usual: str, ids: list[str], label: Callable[[str], str]) -> Choices:
    """In the same order in every round."""
    offered = dict.fromkeys([*ids, usual])
    return [("" if id == usual else id or rules.NO_TACTIC, label(id)) for id in offered]


def _name(table: rules.NamedTable[Any], id: str, row: rules.NamedRow) -> str:
    return table.name(table.title_of(id, row))


def _with_effects(name: str, row: rules.NamedRow, check: int = 0) -> str:
    values = asdict(row)
    if isinstance(row, rules.Condition):
        values["toll"] = -values.pop("damage")
    told = [_(text, value=f"{values[key]:+}") for key, text in _EFFECTS.items() if values.get(key)]
    told += [_("after a Morale check of {needed}", needed=check)] * bool(check)
    return f"{name} ({', '.join(told)})" if told else name


def boards(ctx: RequestContext) -> Boards:
    battles = ctx.ask(ShowBattles()).battles
    html = ctx.render(
        "boards/battle",
        *(
            tell_battle,
            tell_conditions,
            tell_faces,
            tell_fate,
            talent_name,
            tell_by_hand,
            tell_marks,
        ),
        battles=battles,
        recent=recent(ctx),
        next_round=lambda board: NextRound(ctx.world, board.battle),
        figures=lambda coming, army: _figures_of(ctx, coming, army, {}),
        morale=lambda army: ctx.world.get(Army, army).morale,
        conditions=_conditions(ctx.world),
        idle=_idle(ctx.world, "ready") if battles else [],
    )
    return Boards(html, (("battle start", _("Start a battle")),))


def _start(ctx: RequestContext) -> str:
    at_bay = ["routed"] * ctx.world.rule(rules.ROUTED_AT_BAY)
    return ctx.render(
        "boards/battle_start",
        armies=_idle(ctx.world, "ready", *at_bay),
        conditions=_conditions(ctx.world),
    )


def _idle(world: World, *statuses: str) -> list[Army]:
    """Those in one hex come together."""
    free = (army for army in world.every(Army) if army.status in statuses and not army.battle)
    return sorted(free, key=lambda army: (army.hex or "", army.kingdom or "", army.name))


def _conditions(world: World) -> Choices:
    rows = world.rule(rules.CONDITIONS).items()
    return [(id, _with_effects(_name(rules.CONDITIONS, id, row), row)) for id, row in rows]


def _figures_of(
    ctx: RequestContext, coming: NextRound, army: str, said: Mapping[str, str]
) -> dict[str, Figure]:
    return {
        f"{army}:{part}": Figure(
            f"{total(trace)}" if part == "dv" else f"{total(trace):+}",
            tell_trace(trace),
            ctx.url("view", of="battle-figure", name=army, part=part, **said),
        )
        for part, trace in coming.traces(army, said).items()
    }


def _figures(ctx: RequestContext, sent: Submission) -> dict[str, Figure]:
    said = {key: sent.text(key) for key in sent.fields if key.rpartition(":")[2] in _DECLARED}
    coming = NextRound(ctx.world, next(iter(sent.fighters()), ""))
    fighting = (entry.army for entry in coming.battle.entries if entry.fighting)
    return {
        key: figure
        for army in fighting
        for key, figure in _figures_of(ctx, coming, army, said).items()
    }


def _figure(ctx: RequestContext, army: str) -> Iterator[Block]:
    """The number that the board shows, term by term."""
    part = pick_id(ctx.text("part"), _FIGURES, None, "unknown-view")
    trace = NextRound(ctx.world, army).traces(army, ctx.query)[part]
    title = _("{army}, in the next round", army=army)
    yield Heading(f"{title}. {_(_FIGURES[part])}: {total(trace)}")
    yield Table([_("Modifier"), ""], [[tell_modifier(term), f"{term.value:+}"] for term in trace])


STARTS["battle start"] = _start
FIGURES["battle round"] = _figures
VIEWS["battle-odds"] = answering(FindBattleOdds)
VIEWS["battle-figure"] = _figure
