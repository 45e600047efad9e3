"""`battle`: its armies and ground, its rounds and its odds."""

import re

from kronika.core import BadInput
from kronika.core.names import fold
from kronika.core.notation import is_number, named_number, split_parts, split_sides
from kronika.rulesets.realm.battles.commands import lineup
from kronika.rulesets.realm.battles.commands.rounds import (
    EndBattle,
    OverrideBattle,
    PlayBattleRound,
    RunBattle,
)
from kronika.rulesets.realm.battles.notation import read_declaration, write_declarations
from kronika.rulesets.realm.battles.odds.query import FindBattleOdds
from kronika.rulesets.realm.battles.queries import ShowBattles
from kronika.rulesets.realm.battles.state import BattleModifier, Statistic
from kronika_cli.commands.realm.given_rounds import IN_ROUND, given_rounds, spelt_rounds
from kronika_cli.handlers import REALM, Call, first_word, handler
from kronika_cli.parsing.declarations import Words, argument, group, option, optional
from kronika_cli.parsing.log_line import line_words, spells, spells_as

first_word(
    "battle",
    REALM,
    "Battles between armies, round by round or by standing orders.",
    names="army",
    board=True,
)


WHICH = optional("The battle, or one of its armies. Needed only if several are under way.", "NAME")
WHERE = option("Where it is fought, if not where they stand.", "HEX")
FORTS = option("An army's fortification bonus, instead of the map's.", "NAME=N", keyed=True)
TERRAIN = option("An army that holds favourable terrain: DV +2.", "NAME", completes="army")
ADVANTAGE = option("An army that has the advantage: OM +2 and DV +2.", "NAME")
MODIFIERS = option(
    'Your own modifier to om, dv, damage or morale, such as "Orcs: om -2 deep mud".', "TEXT"
)

_MODIFIER = re.compile(r"([^:]+):\s*([^\W\d]+)\s*=?\s*([+-]?[0-9]{1,9})(?![0-9])[\s:,]*(.*)", re.S)
_STATISTICS: dict[str, Statistic] = {
    "om": "om",
    "dv": "dv",
    "damage": "damage",
    "obrazenia": "damage",
    "morale": "morale",
}


def _ground(
    condition: Words = option("Weather or light, such as fog, rain or darkness.", "ID"),
    fort: Words = FORTS,
    terrain: Words = TERRAIN,
    advantage: Words = ADVANTAGE,
    ambush: Words = option("An army that lies in ambush.", "NAME"),
    modifier: Words = MODIFIERS,
) -> lineup.BattleGround:
    forts, modifiers = tuple(map(named_number, fort)), tuple(map(_modifier, modifier))
    return lineup.BattleGround(condition, forts, terrain, advantage, ambush, modifiers)


GROUND = group(_ground)


def _modifier(text: str) -> tuple[str, BattleModifier]:
    match = _MODIFIER.fullmatch(text.replace("\u2212", "-"))
    if match is None or fold(match[2]) not in _STATISTICS:
        raise BadInput.of("bad-modifier", text=text, usage='"NAME: om|dv|damage|morale +N REASON"')
    return match[1].strip(), BattleModifier(_STATISTICS[fold(match[2])], int(match[3]), match[4])


@handler(
    "battle round",
    "Spears: 15  Orcs: 10",
    "Spears: aggressive shield-wall on Orcs 12 order 17  Guard: potion",
    "Siege: 15 siege 1 2 parting 9  Keep: 2 morale 14",
)
def round_(
    parts: Words = optional(
        "For each army: potion, hold-fire or attack; a strategy; a tactic; an ability to use;"
        " on TARGET; the attack's d20; then other dice after order, siege, morale, parting, ambush,"
        " engine, escape, pursuit, resist, rally, extra, bleed or last.",
        "NAME: WORDS...",
        completes="battle-round",
    ),
) -> PlayBattleRound:
    """Fight one round. Dice that are not typed are rolled."""
    if len(parts) == 1 and ":" not in parts[0] and not is_number(parts[0]):
        return PlayBattleRound(army=parts[0])
    return PlayBattleRound(tuple(read_declaration(*part) for part in split_parts(parts)))


@handler("battle run", "", "Spears --rounds 3")
def run(
    name: str = WHICH,
    rounds: int | None = option("Stop after this many rounds."),
    in_round: Words = IN_ROUND,
) -> RunBattle:
    """Fight the rest of a battle by standing orders."""
    return RunBattle(name, rounds, given_rounds(in_round))


@handler("battle end", "", '--winner Spears --why "the garrison yields"')
def end(
    call: Call,
    name: str = WHICH,
    winner: str | None = option("An army whose side wins; the other side withdraws.", "NAME"),
) -> EndBattle:
    """Call a battle off, or declare its winner."""
    return EndBattle(name, winner, call.options.why)


@handler(
    "battle override",
    'Orcs --hp 5 --why "the bridge gives way"',
    'Orcs --fate routed --why "their chief is slain"',
)
def override(
    call: Call,
    army: str = argument("The army.", "NAME"),
    hp: int | None = option("Its HP from now on."),
    fate: str | None = option("It leaves the field: routed, withdrawn or destroyed.", "ID"),
) -> OverrideBattle:
    """Overrule the dice for an army in a battle. It needs --why."""
    return OverrideBattle(army, call.options.why, hp, fate)


@handler("battle odds", "", "Spears vs Orcs --condition fog", "--runs 10000")
def odds(
    names: Words = optional(
        "A battle under way, or the sides of one that might be fought.",
        "NAME | NAME... vs NAME...",
    ),
    ground: lineup.BattleGround = GROUND,
    hex: str | None = WHERE,
    runs: int | None = option("Simulate this many battles instead."),
    seed: int = option("The seed of the simulated battles."),
) -> FindBattleOdds:
    """The chances of a battle left to standing orders. Nothing is rolled or written."""
    if len(names) > 1:
        return FindBattleOdds("", *split_sides(names), ground, hex, runs, seed)
    return FindBattleOdds("".join(names), ground=ground, runs=runs, seed=seed)


@handler("battle show", "", "Spears-1")
def show(name: str = WHICH) -> ShowBattles:
    """Show how the battles stand."""
    return ShowBattles(name)


@handler("battle start", "Spears vs Orcs", "Siege Bows vs Keep --fort Keep=8 --condition fog")
def start(
    sides: Words = argument("The armies of each side.", "NAME... vs NAME..."),
    ground: lineup.BattleGround = GROUND,
    hex: str | None = WHERE,
) -> lineup.StartBattle:
    """Begin a battle between two sides."""
    return lineup.StartBattle(*split_sides(sides), ground, hex)


@handler("battle join", "Riders --with Spears")
def join(
    armies: Words = argument("The armies that arrive.", "NAME..."),
    ally: str = option("An army of the side that they join.", "NAME", flag="--with", required=True),
    fort: Words = FORTS,
    terrain: Words = TERRAIN,
    advantage: Words = ADVANTAGE,
    modifier: Words = MODIFIERS,
) -> lineup.JoinBattle:
    """Bring reinforcements into a battle under way."""
    return lineup.JoinBattle(armies, ally, _ground((), fort, terrain, advantage, (), modifier))


@handler("battle set", "--condition darkness", '--clear --modifier "Orcs: om -2 deep mud"')
def set_(
    name: str = WHICH,
    ground: lineup.BattleGround = GROUND,
    clear: bool = option("First remove all that was set, except the walls."),
) -> lineup.SetBattleGround:
    """Change a battle's conditions, walls or modifiers from the next round on."""
    return lineup.SetBattleGround(ground, clear, name)


@handler("battle range", "2", "2 Spears")
def range_(
    rounds: int = argument("How many of the next rounds are ranged."), name: str = WHICH
) -> lineup.KeepRange:
    """Lengthen the ranged phase, as when both sides keep their distance."""
    return lineup.KeepRange(rounds, name)


spells(
    PlayBattleRound, lambda c: line_words("battle round", *write_declarations(c.parts) or [c.army])
)
spells(
    RunBattle,
    lambda c: line_words("battle run", c.army, rounds=c.rounds, in_round=spelt_rounds(c.given)),
)


def _spelt_ground(ground: lineup.BattleGround) -> dict[str, tuple[str, ...]]:
    return {
        "condition": ground.conditions,
        "fort": tuple(f"{army}={bonus}" for army, bonus in ground.forts),
        "terrain": ground.terrain,
        "advantage": ground.advantage,
        "ambush": ground.ambush,
        "modifier": tuple(
            f"{army}: {one.statistic} {one.value:+} {one.label}".rstrip()
            for army, one in ground.modifiers
        ),
    }


spells(
    lineup.StartBattle,
    lambda c: line_words(
        "battle start", *c.first, "vs", *c.second, hex=c.hex, **_spelt_ground(c.ground)
    ),
)
spells(
    lineup.JoinBattle,
    lambda c: line_words("battle join", *c.armies, with_=c.ally, **_spelt_ground(c.ground)),
)
spells(
    lineup.SetBattleGround,
    lambda c: line_words("battle set", c.army, clear=c.clear, **_spelt_ground(c.ground)),
)
spells_as(lineup.KeepRange, "battle range ROUNDS ARMY")
spells_as(EndBattle, "battle end ARMY --winner --why")
spells_as(OverrideBattle, "battle override ARMY --hp --fate --why")
