"""The forms of a battle."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from kronika.core import Command
from kronika.core.errors import at_fault
from kronika.rulesets.realm.battles.commands import lineup, rounds
from kronika.rulesets.realm.battles.engine.declarations import BattleDeclaration
from kronika.rulesets.realm.battles.notation import read_declaration
from kronika.rulesets.realm.battles.odds.query import FindBattleOdds
from kronika.rulesets.realm.battles.state import BattleModifier, find_battle, open_battle
from kronika_projections.document import Block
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


def _chances(sent: Submission) -> Iterable[Block]:
    start = next(_start(sent))
    sent.campaign.preview(start)
    runs = _QUICK_RUNS if len(start.first + start.second) > 2 else None
    return sent.answer(FindBattleOdds("", start.first, start.second, start.ground, runs=runs))


@plays("battle start", _chances)
def _start(sent: Submission) -> Iterator[lineup.StartBattle]:
    first, second = sides(sent)
    yield lineup.StartBattle(tuple(first), tuple(second), _ground(sent, first + second))


def _part(sent: Submission, army: str, thrown: list[str]) -> BattleDeclaration:
    typed = read_declaration(army, thrown)
    dice = typed.dice
    for word in _OTHER_DICE:
        with at_fault(control := f"{army}:{word}"):
            # Each face follows its word, or a second one would be taken for the attack's.
            words = [one for face in sent.thrown(control) for one in (word, face)]
            dice += read_declaration(army, words).dice
    chosen = (sent.text(f"{army}:{kind}") for kind in _CHOICES)
    target = typed.target or sent.text(f"{army}:on") or None
    return replace(typed, words=(*filter(None, chosen), *typed.words), target=target, dice=dice)


def _round(sent: Submission) -> rounds.PlayBattleRound:
    return rounds.PlayBattleRound(sent.parts(partial(_part, sent)))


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
def _join(sent: Submission) -> Iterator[lineup.JoinBattle]:
    yield lineup.JoinBattle(ticked(sent, "armies"), sent.text("ally"))


FORMS["battle run"] = CommandForm(rounds.RunBattle, {"army": "name"})
FORMS["battle keep-range"] = CommandForm(lineup.KeepRange, {"army": "name"})
FORMS["battle override"] = CommandForm(rounds.OverrideBattle)
FORMS["battle end"] = CommandForm(rounds.EndBattle, {"army": "name"})
