"""What the game master declares for one round, checked before any die is rolled."""

from collections.abc import Sequence
from typing import Literal

from kronika.core import Refusal, Value, World, check_faces
from kronika.core.errors import at_fault
from kronika.core.i18n import _
from kronika.core.lazy_text import lazy_list, lazy_text
from kronika.core.names import find_id, fold, pick_id
from kronika.rulesets.realm.armies.talents import lazy_talent, usable_words
from kronika.rulesets.realm.battles import rules
from kronika.rulesets.realm.battles.engine import talents
from kronika.rulesets.realm.battles.engine.field import Battlefield, Purpose, RoundPlan, Standings
from kronika.rulesets.realm.battles.engine.modifiers import DAMAGE_DIE
from kronika.rulesets.realm.battles.engine.plans import plan_for
from kronika.rulesets.realm.battles.engine.recorder import TypedDice
from kronika.rulesets.realm.battles.engine.resolver import SIEGE_DIE
from kronika.rulesets.realm.battles.rules import NO_TACTIC, STRATEGIES, TACTICS, WITHDRAW
from kronika.rulesets.realm.battles.state import Battle

_Kind = Literal["strategy", "tactic", "act", "use"]

POTION, HOLD_FIRE, ATTACK = "potion", "hold-fire", "attack"
_OWN_WORDS = {
    **dict.fromkeys(("potions", "mikstura", "mikstury"), POTION),
    **dict.fromkeys(("hold", "czekaj", "wstrzymaj", "wstrzymaj ogień"), HOLD_FIRE),
    **dict.fromkeys(("atak", "atakuj"), ATTACK),
    **dict.fromkeys(("none", "bez taktyki"), NO_TACTIC),
}
_SEVERAL: tuple[Purpose, ...] = (
    "parting",
    "siegebreaker",
    "withdraw",
    "pursuit",
    "resist",
    "ability",
)
_lazy_tactic = lazy_text("tactic")(TACTICS.name)


class BattleDeclaration(Value, frozen=True):
    """One army's part in a round. What it leaves out follows the army's standing orders."""

    army: str
    # A strategy, a tactic or `no-tactic`, and one of `potion`, `hold-fire` and `attack`.
    words: tuple[str, ...] = ()
    target: str | None = None
    dice: tuple[tuple[Purpose, tuple[int, ...]], ...] = ()


def read_declarations(
    world: World,
    battle: Battle,
    field: Battlefield,
    standings: Standings,
    parts: Sequence[BattleDeclaration],
) -> tuple[dict[int, RoundPlan], TypedDice]:
    plans: dict[int, RoundPlan] = {}
    typed: dict[tuple[int, Purpose], tuple[int, ...]] = {}
    ranged = field.is_ranged(battle.round + 1, standings)
    for army, part in _merged(world, battle, parts).items():
        with at_fault(f"{part.army}:words"):
            plans[army] = _plan(world, battle, field, army, part)
            if plans[army].potion:
                _check_potion(field, standings, army)
            _check_uses(field, battle.round + 1, standings, army, plans[army])
        with at_fault(f"{part.army}:tactic"):
            _check_tactic(field, standings, army, plans[army].tactic)
        if plans[army].strategy and ranged:
            world.note(
                _("{army}: a strategy counts only from the melee; name it then.", army=part.army)
            )
        for purpose, faces in part.dice:
            typed[army, purpose] = typed.get((army, purpose), ()) + faces
    for (army, purpose), faces in typed.items():
        name, engines = field.armies[army].name, standings[army].engines
        sides, count = 20, None if purpose in _SEVERAL else 1
        if purpose in ("ability", "bleed"):
            bleeding = (
                field.afflictions[id].die
                for id, _mark in talents.afflictions_of(field, standings[army].marks)
            )
            sides = DAMAGE_DIE if purpose == "ability" else max(bleeding, default=0) or sides
        if purpose == "siege":
            # Spare dice are ignored; too few matter only if there are walls to batter.
            target = plan_for(field, battle.round + 1, standings, army, plans[army]).target
            batters = not ranged and target is not None and field.walls_left(standings, target)
            sides, count = SIEGE_DIE, engines if batters and len(faces) < engines else None
        with at_fault(f"{name}:dice"):
            check_faces(name, faces, sides, count)
    return plans, typed


def _merged(
    world: World, battle: Battle, parts: Sequence[BattleDeclaration]
) -> dict[int, BattleDeclaration]:
    merged: dict[int, BattleDeclaration] = {}
    for part in parts:
        place = battle.place_on_field(world, part.army)
        earlier = merged.get(place, BattleDeclaration(battle.entries[place].army))
        merged[place] = BattleDeclaration(
            earlier.army,
            earlier.words + part.words,
            part.target or earlier.target,
            earlier.dice + part.dice,
        )
    return merged


def _plan(
    world: World, battle: Battle, field: Battlefield, army: int, part: BattleDeclaration
) -> RoundPlan:
    chosen: dict[_Kind, str] = {}
    meanings = _meanings(world, field, part.words)
    for kind, id in meanings:
        if kind != "use" and chosen.setdefault(kind, id) != id:
            raise Refusal.of("two-choices", army=part.army, one=chosen[kind], other=id)
    with at_fault(f"{part.army}:target"):
        target = None if part.target is None else battle.place_on_field(world, part.target)
    if target is not None and field.armies[target].side == field.armies[army].side:
        raise Refusal.of("allied-target", army=part.army, other=part.target)
    tactic, act = chosen.get("tactic"), chosen.get("act")
    return RoundPlan(
        "" if tactic == NO_TACTIC else tactic,
        chosen.get("strategy"),
        target,
        None if act is None else act == POTION,
        None if act is None else act == HOLD_FIRE,
        tuple(id for kind, id in meanings if kind == "use"),
    )


def _meanings(world: World, field: Battlefield, words: Sequence[str]) -> list[tuple[_Kind, str]]:
    powers = {} if field.plain else usable_words(world)
    kinds: dict[str, _Kind] = {
        **dict.fromkeys(powers.values(), "use"),
        **dict.fromkeys(field.strategies, "strategy"),
        **dict.fromkeys((*field.tactics, NO_TACTIC), "tactic"),
        **dict.fromkeys((POTION, HOLD_FIRE, ATTACK), "act"),
    }
    aliases = _OWN_WORDS | STRATEGIES.aliases(field.strategies) | TACTICS.aliases(field.tactics)
    aliases = powers | aliases
    meanings, rest = [], [word for word in words if not powers or fold(word) not in ("use", "uzyj")]
    while rest:
        # A name of two words, such as `mur tarcz`, needs no hyphen.
        pair = find_id(" ".join(rest[:2]), kinds, aliases)
        id = pair or pick_id(rest[0], kinds, aliases, "unknown-declaration")
        meanings.append((kinds[id], id))
        del rest[: 2 if pair else 1]
    return meanings


def check_known(army: str, tactic: str, known: Sequence[str]) -> None:
    if tactic not in (*known, WITHDRAW, NO_TACTIC):
        tactics = lazy_list(*map(_lazy_tactic, (*known, WITHDRAW)))
        raise Refusal.of("tactic-unknown", army=army, tactic=_lazy_tactic(tactic), tactics=tactics)


def _check_tactic(field: Battlefield, standings: Standings, army: int, tactic: str | None) -> None:
    if not tactic:
        return
    name, standing = field.armies[army].name, standings[army]
    check_known(name, tactic, field.armies[army].tactics)
    if field.tactic(tactic).feint and standing.feint_used and standing.tactic != tactic:
        raise Refusal.of("tactic-spent", army=name, tactic=tactic)


def _check_uses(
    field: Battlefield, round: int, standings: Standings, army: int, plan: RoundPlan
) -> None:
    name, rows = field.armies[army].name, talents.powers(field, army)
    for id in plan.uses:
        if id not in rows:
            raise Refusal.of("ability-lacking", army=name, ability=lazy_talent(id))
    for id in plan.uses:
        if talents.is_spent(standings[army].marks, id, rows[id]):
            raise Refusal.of("ability-spent", army=name, ability=lazy_talent(id))
        if id not in plan_for(field, round, standings, army, plan).uses:
            raise Refusal.of("ability-untimely", army=name, ability=lazy_talent(id))


def _check_potion(field: Battlefield, standings: Standings, army: int) -> None:
    name = field.armies[army].name
    if not field.armies[army].potion_hp:
        raise Refusal.of("no-potions", army=name)
    if standings[army].potions_drunk >= field.potions:
        raise Refusal.of("potion-limit", army=name, most=field.potions, rule=rules.POTIONS.id)
