"""One round of a battle as it was fought, and the orders that would have fought it otherwise."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from kronika.core import AnyEvent, Command, World
from kronika.core.i18n import _
from kronika.core.names import find_id, fold
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.armies.talents import tactics_of
from kronika.rulesets.realm.battles import events as battle
from kronika.rulesets.realm.battles.commands.rounds import PlayBattleRound
from kronika.rulesets.realm.battles.engine.declarations import (
    ATTACK,
    HOLD_FIRE,
    POTION,
    BattleDeclaration,
)
from kronika.rulesets.realm.battles.rules import NO_TACTIC, STRATEGIES, TACTICS, WITHDRAW
from kronika.rulesets.realm.battles.standing_orders import tactic_name
from kronika.rulesets.realm.battles.state import Battle
from kronika_web.forms.command_form import Submission


class Choice(NamedTuple):
    what: str
    label: str
    made: str
    options: list[tuple[str, str]]


class ArmyRound(NamedTuple):
    army: str
    choices: list[Choice]
    face: int | None  # of its attack


def rounds_fought(events: Sequence[AnyEvent]) -> dict[tuple[str, int], battle.RoundFought]:
    return {(e.battle, e.round): e for e in events if isinstance(e, battle.RoundFought)}


def army_rounds(
    events: Sequence[AnyEvent], fought: battle.RoundFought, before: World, after: World
) -> Iterator[ArmyRound]:
    """`before` and `after` are the states on either side of the command that fought it."""
    sides = {entry.army: entry.side for entry in after.get(Battle, fought.battle).entries}
    faces = {
        e.army: e.throw.faces[0]
        for e in events
        if isinstance(e, battle.AttackRolled)
        and (e.battle, e.round, e.purpose) == (fought.battle, fought.round, ATTACK)
    }
    acts = [
        (ATTACK, _("attacks")),
        (POTION, _("drinks a potion")),
        (HOLD_FIRE, _("holds its fire")),
    ]
    for deed in fought.deeds:
        army = before.find(Army, deed.army) or after.get(Army, deed.army)
        known = dict.fromkeys([NO_TACTIC, *tactics_of(before, army), deed.tactic, WITHDRAW])
        enemies = [one.army for one in fought.deeds if sides[one.army] != sides[deed.army]]
        strategies = [(id, STRATEGIES.name(id)) for id in before.rule(STRATEGIES)]
        tactics = [(id, tactic_name(id)) for id in known if id]
        act = {"potion": POTION, "hold": HOLD_FIRE}.get(deed.act, ATTACK)
        choices = [
            *[Choice("strategy", _("Strategy"), deed.strategy, strategies)] * bool(deed.strategy),
            Choice("tactic", _("Tactic"), deed.tactic or NO_TACTIC, tactics),
            Choice("action", _("Action"), act, acts),
            *[Choice("on", _("Target"), deed.target, [(one, one) for one in enemies])]
            * (len(enemies) > 1 and deed.target in enemies),
        ]
        yield ArmyRound(deed.army, choices, faces.get(deed.army))


def corrected_round(
    played: Command[Any],
    fought: battle.RoundFought,
    armies: Sequence[ArmyRound],
    before: World,
    sent: Submission,
) -> PlayBattleRound | None:
    """What the round was told before, with the changes. None if there are none."""
    # Faces that are not typed again stay as they are on record, where they may have been corrected.
    parts = {fold(part.army): replace(part, dice=()) for part in _told_before(played, fought)}
    changed = False
    for one in armies:
        part = parts.get(fold(one.army), BattleDeclaration(one.army))
        words, target = list(part.words), part.target
        for choice in one.choices:
            if (picked := sent.text(f"{one.army}:{choice.what}") or choice.made) == choice.made:
                continue
            if choice.what == "on":
                target = picked
            else:
                words = [w for w in words if _kind_of(before, w) != choice.what] + [picked]
        new = BattleDeclaration(part.army, tuple(words), target)
        if (face := sent.number(f"{one.army}:dice")) is not None and face != one.face:
            new = replace(new, dice=(("attack", (face,)),))
        if new != part:
            parts[fold(one.army)], changed = new, True
    shown = played.shown if isinstance(played, PlayBattleRound) else ()
    return PlayBattleRound(tuple(parts.values()), fought.battle, shown) if changed else None


def _told_before(played: Command[Any], fought: battle.RoundFought) -> Sequence[BattleDeclaration]:
    if isinstance(played, PlayBattleRound):
        return played.parts
    names = {fold(fought.battle), *(fold(deed.army) for deed in fought.deeds)}
    given = (one for one in getattr(played, "given", ()) if one.round == fought.round)
    return next((one.parts for one in given if fold(one.battle) in names), ())


def _kind_of(world: World, word: str) -> str:
    """A word may have been typed in either language."""
    tables: dict[str, Any] = {"strategy": STRATEGIES, "tactic": TACTICS}
    for kind, table in tables.items():
        rows = world.rule(table)
        if find_id(word, rows, table.aliases(rows)):
            return kind
    if word in (NO_TACTIC, WITHDRAW):
        return "tactic"
    return "action" if word in (ATTACK, POTION, HOLD_FIRE) else ""
