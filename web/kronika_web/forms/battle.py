"""The forms of a battle."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from kronika.core import Command, World
from kronika.core.errors import at_fault
from kronika.core.i18n import _
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.battles.commands import lineup, rounds
from kronika.rulesets.realm.battles.engine.declarations import BattleDeclaration
from kronika.rulesets.realm.battles.engine.muster import field_of
from kronika.rulesets.realm.battles.engine.plans import plan_for
from kronika.rulesets.realm.battles.notation import read_declaration
from kronika.rulesets.realm.battles.odds.query import FindBattleOdds
from kronika.rulesets.realm.battles.rules import WITHDRAW
from kronika.rulesets.realm.battles.state import (
    ArmyOrders,
    Battle,
    BattleModifier,
    find_battle,
    open_battle,
)
from kronika.rulesets.realm.kingdoms.effects import hostile
from kronika.rulesets.realm.land.state import hex_at
from kronika_projections.document import Block, Line
from kronika_projections.views.presenters import present
from kronika_web.forms.command_form import FORMS, CommandForm, Submission
from kronika_web.forms.fights import plays, sides, ticked

_CHOICES = ("strategy", "tactic", "action", "use")
_OTHER_DICE = ("order", "morale", "siege", "ambush", "parting", "escape", "pursuit")
_QUICK_RUNS = 200  # where the odds cannot be exact, and are wanted at every click


def _ground(sent: Submission, armies: list[str]) -> lineup.BattleGround:
    def having(edge: str) -> tuple[str, ...]:
        return tuple(army for army in armies if sent.text(f"{army}:{edge}"))

    forts = ((army, sent.number(f"{army}:fort")) for army in armies)
    return lineup.BattleGround(
        tuple(sent.texts("conditions")),
        tuple((army, bonus) for army, bonus in forts if bonus is not None),
        having("terrain"),
        having("advantage"),
        having("ambush"),
    )


def _oddities(
    world: World, comers: Sequence[str], foes: Sequence[str], hex: str | None
) -> Iterator[Line]:
    """The game master may set any armies against any others, but should know that he does."""
    own, enemies = ([world.get(Army, name) for name in names] for names in (comers, foes))
    placed = [army for army in (*own, *enemies) if army.hex and army.hex != hex]
    if placed and (hex or len({army.hex for army in placed}) > 1):
        where = ", ".join(f"{army.name} ({army.hex})" for army in placed)
        text = _(
            "Not all stand on the battlefield, and nobody is moved there: {armies}. "
            "Their enemies will still report them as seen there.",
            armies=where,
        )
        yield Line(text, "warning")
    for first, second in dict.fromkeys((a.kingdom, b.kingdom) for a in own for b in enemies):
        if first != second and not hostile(world, first, second):
            text = _("{first} and {second} are not at war.", first=first, second=second)
            yield Line(text, "warning")


def _lineup(sent: Submission) -> lineup.StartBattle:
    first, second = sides(sent)
    hex = None
    if sent.text("hex"):
        with at_fault("hex"):
            hex = hex_at(sent.campaign.world(), sent.place("hex")).name
    return lineup.StartBattle(tuple(first), tuple(second), _ground(sent, first + second), hex)


def _chances(sent: Submission) -> Iterator[Block]:
    start = _lineup(sent)
    sent.campaign.preview(start)
    yield from _oddities(sent.campaign.world(), start.first, start.second, start.hex)
    runs = _QUICK_RUNS if len(start.first + start.second) > 2 else None
    odds = FindBattleOdds("", start.first, start.second, start.ground, start.hex, runs=runs)
    yield from sent.answer(odds)


@plays("battle start", _chances)
def _start(sent: Submission) -> Iterator[lineup.StartBattle | Line]:
    yield (start := _lineup(sent))
    yield from _oddities(sent.campaign.world(), start.first, start.second, start.hex)


def _part(sent: Submission, army: str, thrown: list[str]) -> BattleDeclaration:
    typed = read_declaration(army, thrown)
    dice = typed.dice
    for word in _OTHER_DICE:
        with at_fault(control := f"{army}:{word}"):
            # Each face follows its word, or a second one would be taken for the attack's.
            words = [one for face in sent.thrown(control) for one in (word, face)]
            dice += read_declaration(army, words).dice
    chosen = {kind: sent.text(f"{army}:{kind}") for kind in _CHOICES}
    if chosen["action"] == WITHDRAW:  # which the rules count as a tactic
        chosen["tactic"] = ""
    target = typed.target or sent.text(f"{army}:on") or None
    words = [*filter(None, chosen.values()), *typed.words]
    return replace(typed, words=tuple(words), target=target, dice=dice)


def _round(sent: Submission) -> rounds.PlayBattleRound:
    parts, world = sent.parts(partial(_part, sent)), sent.campaign.world()
    battle = open_battle(world, parts[0].army if parts else "")
    return rounds.PlayBattleRound(parts, shown=tuple(_targets_shown(world, battle)))


def _targets_shown(world: World, battle: Battle) -> Iterator[tuple[str, str]]:
    """Of the armies that have more than one enemy to choose from, and no order that names one."""
    field, standings = field_of(world, battle)
    for place, standing in enumerate(standings):
        if standing.fate == "fighting" and len(field.enemies(standings, place)) > 1:
            target = plan_for(field, battle.round + 1, standings, place).target
            orders = world.get(ArmyOrders, field.armies[place].name).orders
            if target is not None and not orders.name_a_target:
                yield field.armies[place].name, field.armies[target].name


@plays("battle round", lambda sent: present(sent.campaign.preview(_round(sent))))
def _play_round(sent: Submission) -> Iterator[Command[Any]]:
    """With `rest`, standing orders take over after any round that was typed."""
    round, name = _round(sent), sent.text("rest")
    if not name or any(part != BattleDeclaration(part.army) for part in round.parts):
        yield round
    if name and find_battle(sent.campaign.world(), name).ending is None:
        yield rounds.RunBattle(name)


@plays("battle set")
def _set_ground(sent: Submission) -> Iterator[lineup.SetBattleGround]:
    world = sent.campaign.world()
    battle = open_battle(world, sent.text("name"))
    present = [entry for entry in battle.entries if entry.fighting]
    modifiers = [
        (entry.army, modifier)
        for entry in present
        for index, modifier in enumerate(entry.modifiers)
        if str(index) in sent.texts(f"{entry.army}:keep")
    ]
    if value := sent.number("value"):
        statistic: Any = sent.text("statistic")
        modifiers.append((sent.text("army"), BattleModifier(statistic, value, sent.text("label"))))
    ground = _ground(sent, [entry.army for entry in present])
    walls = {(entry.army, entry.standing.fortification) for entry in present}
    forts = tuple(fort for fort in ground.forts if fort not in walls)
    ground = replace(ground, forts=forts, modifiers=tuple(modifiers))
    # An ambush is over after the first round, so the form no longer shows it.
    now = [replace(entry, ambusher=entry.ambusher and not battle.round) for entry in present]
    bare = (replace(e, terrain=False, advantage=False, ambusher=False, modifiers=()) for e in now)
    wanted = lineup.lay_ground(world, replace(battle, conditions=(), entries=tuple(bare)), ground)
    if (wanted.conditions, list(wanted.entries)) != (battle.conditions, now):
        yield lineup.SetBattleGround(ground, clear=True, army=battle.name)


@plays("battle join")
def _join(sent: Submission) -> Iterator[lineup.JoinBattle | Line]:
    yield (join := lineup.JoinBattle(ticked(sent, "armies"), sent.text("ally")))
    world = sent.campaign.world()
    battle = open_battle(world, join.armies[0])
    foes = [
        one.army for one in battle.entries if one.side != battle.entries[-1].side and one.fighting
    ]
    yield from _oddities(world, join.armies, foes, battle.hex)


FORMS["battle run"] = CommandForm(rounds.RunBattle, {"army": "name"})
FORMS["battle keep-range"] = CommandForm(lineup.KeepRange, {"army": "name"})
FORMS["battle override"] = CommandForm(rounds.OverrideBattle)
FORMS["battle end"] = CommandForm(rounds.EndBattle, {"army": "name"})
