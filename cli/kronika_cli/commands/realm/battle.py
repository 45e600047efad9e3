"""`battle`."""

import re
from typing import Annotated

from typer import Argument, Context, Option

from kronika.core import BadInput
from kronika.core.i18n import N_
from kronika.core.names import fold
from kronika.core.notation import is_number, named_number, split_parts, split_sides
from kronika.rulesets.realm.battles.commands.lineup import (
    BattleGround,
    JoinBattle,
    SetBattleGround,
    StartBattle,
)
from kronika.rulesets.realm.battles.commands.rounds import (
    EndBattle,
    OverrideBattle,
    PlayBattleRound,
    RunBattle,
)
from kronika.rulesets.realm.battles.notation import read_declaration
from kronika.rulesets.realm.battles.odds.query import FindBattleOdds
from kronika.rulesets.realm.battles.queries import ShowBattles
from kronika.rulesets.realm.battles.state import BattleModifier, Statistic
from kronika_cli.handlers import REALM, Call, first_word, handler

first_word("battle", REALM, N_("Battles between armies, round by round or by standing orders."))

Names = list[str] | None

Which = Annotated[
    str,
    Argument(
        metavar="[NAME]",
        help=N_("The battle, or one of its armies. Needed only if several are under way."),
    ),
]
Where = Annotated[
    str | None,
    Option("--hex", metavar="HEX", help=N_("Where it is fought, if not where they stand.")),
]
FenceConditions = Annotated[
    Names, Option(metavar="ID", help=N_("Weather or light, such as fog, rain or darkness."))
]
Forts = Annotated[
    Names, Option(metavar="NAME=N", help=N_("An army's fortification bonus, instead of the map's."))
]
Terrain = Annotated[
    Names, Option(metavar="NAME", help=N_("An army that holds favourable terrain: DV +2."))
]
Advantage = Annotated[
    Names, Option(metavar="NAME", help=N_("An army that has the advantage: OM +2 and DV +2."))
]
Ambush = Annotated[Names, Option(metavar="NAME", help=N_("An army that lies in ambush."))]
Modifiers = Annotated[
    Names,
    Option(
        metavar="TEXT",
        help=N_('Your own modifier to om, dv, damage or morale, such as "Orcs: om -2 deep mud".'),
    ),
]

_MODIFIER = re.compile(r"([^:]+):\s*([^\W\d]+)\s*=?\s*([+-]?[0-9]{1,9})(?![0-9])[\s:,]*(.*)", re.S)
_STATISTICS: dict[str, Statistic] = {
    "om": "om",
    "dv": "dv",
    "damage": "damage",
    "obrazenia": "damage",
    "morale": "morale",
}


def ground(
    conditions: Names,
    forts: Names,
    terrain: Names,
    advantage: Names,
    ambush: Names,
    modifiers: Names,
) -> BattleGround:
    return BattleGround(
        tuple(conditions or ()),
        tuple(named_number(fort) for fort in forts or ()),
        tuple(terrain or ()),
        tuple(advantage or ()),
        tuple(ambush or ()),
        tuple(map(_modifier, modifiers or ())),
    )


def _modifier(text: str) -> tuple[str, BattleModifier]:
    match = _MODIFIER.fullmatch(text.replace("\u2212", "-"))
    if match is None or fold(match[2]) not in _STATISTICS:
        raise BadInput.of("bad-modifier", text=text, usage='"NAME: om|dv|damage|morale +N REASON"')
    return match[1].strip(), BattleModifier(_STATISTICS[fold(match[2])], int(match[3]), match[4])


@handler(
    "battle round",
    help=N_("Fight one round. Dice that are not typed are rolled."),
    epilog="battle round Spears: 15  Orcs: 10\n"
    "battle round Spears: aggressive shield-wall on Orcs 12 order 17  Guard: potion\n"
    "battle round Siege: 15 siege 1 2 parting 9  Keep: 2 morale 14",
)
def round_(
    parts: Annotated[
        list[str] | None,
        Argument(
            metavar="[NAME: ...]...",
            help=N_(
                "For each army: potion, hold-fire or attack; a strategy; a tactic; on TARGET;"
                " the attack's d20; then other dice after order, siege, morale, parting, ambush,"
                " engine, escape or pursuit."
            ),
        ),
    ] = None,
) -> PlayBattleRound:
    words = parts or []
    if len(words) == 1 and ":" not in words[0] and not is_number(words[0]):
        return PlayBattleRound(army=words[0])
    return PlayBattleRound(tuple(read_declaration(*part) for part in split_parts(words)))


@handler(
    "battle run",
    help=N_("Fight the rest of a battle by standing orders."),
    epilog="battle run\nbattle run Spears --rounds 3",
)
def run(
    name: Which = "",
    rounds: Annotated[
        int | None, Option(metavar="N", help=N_("Stop after this many rounds."))
    ] = None,
) -> RunBattle:
    return RunBattle(name, rounds)


@handler(
    "battle end",
    help=N_("Call a battle off, or declare its winner."),
    epilog='battle end\nbattle end --winner Spears --why "the garrison yields"',
)
def end(
    ctx: Context,
    name: Which = "",
    winner: Annotated[
        str | None,
        Option(metavar="NAME", help=N_("An army whose side wins; the other side withdraws.")),
    ] = None,
) -> EndBattle:
    return EndBattle(name, winner, Call.of(ctx).options.why or "")


@handler(
    "battle override",
    help=N_("Overrule the dice for an army in a battle. It needs --why."),
    epilog='battle override Orcs --hp 5 --why "the bridge gives way"\n'
    'battle override Orcs --fate routed --why "their chief is slain"',
)
def override(
    ctx: Context,
    army: Annotated[str, Argument(metavar="NAME", help=N_("The army."))],
    hp: Annotated[int | None, Option(metavar="N", help=N_("Its HP from now on."))] = None,
    fate: Annotated[
        str | None,
        Option(metavar="ID", help=N_("It leaves the field: routed, withdrawn or destroyed.")),
    ] = None,
) -> OverrideBattle:
    return OverrideBattle(army, Call.of(ctx).options.why or "", hp, fate)


@handler(
    "battle odds",
    help=N_("The chances of a battle left to standing orders. Nothing is rolled or written."),
    epilog="battle odds\nbattle odds Spears vs Orcs --condition fog\nbattle odds --runs 10000",
)
def odds(
    names: Annotated[
        list[str] | None,
        Argument(
            metavar="[NAME | NAME... vs NAME...]",
            help=N_("A battle under way, or the sides of one that might be fought."),
        ),
    ] = None,
    condition: FenceConditions = None,
    fort: Forts = None,
    terrain: Terrain = None,
    advantage: Advantage = None,
    ambush: Ambush = None,
    modifier: Modifiers = None,
    hex: Where = None,
    runs: Annotated[
        int | None, Option(metavar="N", help=N_("Simulate this many battles instead."))
    ] = None,
    seed: Annotated[int, Option(metavar="N", help=N_("The seed of the simulated battles."))] = 0,
) -> FindBattleOdds:
    words, laid = names or [], ground(condition, fort, terrain, advantage, ambush, modifier)
    if len(words) > 1:
        return FindBattleOdds("", *split_sides(words), laid, hex, runs, seed)
    return FindBattleOdds("".join(words), ground=laid, runs=runs, seed=seed)


@handler(
    "battle show",
    help=N_("Show how the battles stand."),
    epilog="battle show\nbattle show Spears-1",
)
def show(name: Which = "") -> ShowBattles:
    return ShowBattles(name)


@handler(
    "battle start",
    help=N_("Begin a battle between two sides."),
    epilog="battle start Spears vs Orcs\n"
    "battle start Siege Bows vs Keep --fort Keep=8 --condition fog",
)
def start(
    sides: Annotated[
        list[str], Argument(metavar="NAME... vs NAME...", help=N_("The armies of each side."))
    ],
    condition: FenceConditions = None,
    fort: Forts = None,
    terrain: Terrain = None,
    advantage: Advantage = None,
    ambush: Ambush = None,
    modifier: Modifiers = None,
    hex: Where = None,
) -> StartBattle:
    laid = ground(condition, fort, terrain, advantage, ambush, modifier)
    return StartBattle(*split_sides(sides), laid, hex)


@handler(
    "battle join",
    help=N_("Bring reinforcements into a battle under way."),
    epilog="battle join Riders --with Spears",
)
def join(
    armies: Annotated[list[str], Argument(metavar="NAME...", help=N_("The armies that arrive."))],
    ally: Annotated[
        str, Option("--with", metavar="NAME", help=N_("An army of the side that they join."))
    ],
    fort: Forts = None,
    terrain: Terrain = None,
    advantage: Advantage = None,
    modifier: Modifiers = None,
) -> JoinBattle:
    return JoinBattle(tuple(armies), ally, ground(None, fort, terrain, advantage, None, modifier))


@handler(
    "battle set",
    help=N_("Change a battle's conditions, walls or modifiers from the next round on."),
    epilog='battle set --condition darkness\nbattle set --clear --modifier "Orcs: om -2 deep mud"',
)
def set_(
    name: Which = "",
    condition: FenceConditions = None,
    fort: Forts = None,
    terrain: Terrain = None,
    advantage: Advantage = None,
    ambush: Ambush = None,
    modifier: Modifiers = None,
    clear: Annotated[
        bool, Option("--clear", help=N_("First remove all that was set, except the walls."))
    ] = False,
) -> SetBattleGround:
    return SetBattleGround(
        ground(condition, fort, terrain, advantage, ambush, modifier), clear, name
    )
