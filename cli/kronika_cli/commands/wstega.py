"""`clash`."""

from typing import Annotated

from typer import Argument, Context, Option

from kronika.core import BadInput
from kronika.core.i18n import N_
from kronika.core.notation import is_number, number, split_parts, split_sides
from kronika.rulesets.wstega.commands.declarations import (
    ExtendClashTest,
    OverrideClash,
    UseClashTrait,
)
from kronika.rulesets.wstega.commands.fights import (
    EndClashFight,
    FightOn,
    JoinClashFight,
    LeaveClashFight,
    RegroupClashFight,
    StartClashFight,
    StartDuel,
)
from kronika.rulesets.wstega.commands.runs import RunClashFight, ThrowForNonPlayers
from kronika.rulesets.wstega.commands.throws import (
    ClashDie,
    DuelDice,
    ThrowClashDice,
    ThrowDuelInitiative,
)
from kronika.rulesets.wstega.commands.wounds import SettleClash, StrikeMinion
from kronika.rulesets.wstega.notation import face_words, read_choices
from kronika.rulesets.wstega.odds import SimulateClashFight
from kronika.rulesets.wstega.queries import ShowClashFights
from kronika_cli.handlers import FIGHTS, Call, first_word, handler

first_word("clash", FIGHTS, N_("Wstęga: clashes, duels, groups, bosses and minions."))

InFight = Annotated[
    str,
    Option(
        "--fight", metavar="NAME", help=N_("The fight or any fighter in it, if several are open.")
    ),
]

Names = Annotated[list[str], Argument(metavar="NAME...", help=N_("Names, or ranges such as M1-5."))]


Choices = Annotated[
    list[str] | None,
    Argument(
        metavar="NAME: on TARGET...",
        help=N_("A target for each wound; or NAME: none; or NAME: push TARGET."),
    ),
]


def _glued(words: list[str]) -> list[str]:
    """Read `A + B` as `A+B`."""
    groups: list[str] = []
    for index, word in enumerate(words):
        if groups and "+" in (pair := (word, words[index - 1])) and "vs" not in pair:
            groups[-1] += word
        else:
            groups.append(word)
    return groups


@handler(
    "clash start",
    help=N_("Start a fight. Minions come with their boss."),
    epilog="clash start Warrior Rogue vs Bandit\nclash start Gob1-5+ Troll vs Warrior+Rogue",
)
def start(
    words: Annotated[
        list[str],
        Argument(
            metavar="NAME... vs NAME...",
            help=N_("A+B+C and Gob1-5+ are groups, each known by its first member."),
        ),
    ],
) -> StartClashFight:
    return StartClashFight(*split_sides(_glued(words)))


@handler(
    "clash duel",
    help=N_("Start a fight of one against one, in which only the attacker wounds."),
    epilog="clash duel Warrior vs Rogue",
)
def duel(
    words: Annotated[list[str], Argument(metavar="NAME vs NAME", help=N_("The two duellists."))],
) -> StartDuel:
    first, second = split_sides(words)
    if len(words) != 3:
        raise BadInput.of("bad-duel")
    return StartDuel(first[0], second[0])


@handler(
    "clash join",
    help=N_("Bring fighters into a fight, between clashes."),
    epilog="clash join Squire with Warrior\nclash join Wolf1-3+ vs Warrior",
)
def join(
    words: Annotated[
        list[str],
        Argument(
            metavar="NAME... with|vs NAME",
            help=N_("The newcomers, then an ally or an opponent who is already fighting."),
        ),
    ],
) -> JoinClashFight:
    if len(words) < 3 or words[-2].lower() not in ("with", "vs"):
        raise BadInput.of("whose-side", usage="clash join NAME... with|vs NAME")
    return JoinClashFight(tuple(_glued(words[:-2])), words[-1], words[-2].lower() == "vs")


@handler(
    "clash regroup",
    help=N_("Form or break up groups, between clashes."),
    epilog="clash regroup Warrior+Rogue\nclash regroup Gob1+Gob2 Gob3",
)
def regroup(
    groups: Annotated[
        list[str],
        Argument(metavar="NAME...", help=N_("A+B is a group; a name alone leaves its group.")),
    ],
) -> RegroupClashFight:
    return RegroupClashFight(tuple(_glued(groups)))


@handler("clash leave", help=N_("Take fighters out of a fight."), epilog="clash leave Rogue")
def leave(names: Names) -> LeaveClashFight:
    return LeaveClashFight(tuple(names), "standing")


@handler("clash flee", help=N_("Fighters run away, with no roll."), epilog="clash flee Gob1-5")
def flee(names: Names) -> LeaveClashFight:
    return LeaveClashFight(tuple(names), "fled")


@handler("clash surrender", help=N_("Let fighters surrender."), epilog="clash surrender Gob1-5")
def surrender(names: Names) -> LeaveClashFight:
    return LeaveClashFight(tuple(names), "surrendered")


@handler(
    "clash fight-on",
    help=N_("A player character at Stamina 0 fights on. The next wound kills."),
    epilog="clash fight-on Rogue",
)
def fight_on(name: Annotated[str, Argument(help=N_("The character."))]) -> FightOn:
    return FightOn(name)


@handler("clash end", help=N_("Stop a fight with no winner."), epilog="clash end")
def end(
    name: Annotated[
        str, Argument(help=N_("The fight or any fighter in it, if several are open."))
    ] = "",
) -> EndClashFight:
    return EndClashFight(fight=name)


@handler(
    "clash odds",
    help=N_("Simulate the rest of a fight, as `clash run` would play it. Writes nothing."),
    epilog="clash odds\nclash odds Warrior --runs 5000",
)
def odds(
    name: Annotated[
        str, Argument(help=N_("The fight or any fighter in it, if several are open."))
    ] = "",
    runs: Annotated[int | None, Option(help=N_("How many fights to simulate."))] = None,
    seed: Annotated[int, Option(help=N_("Another seed gives other fights."))] = 0,
) -> SimulateClashFight:
    return SimulateClashFight(name, runs, seed)


@handler(
    "clash initiative",
    help=N_("Throw a duel's Agility test. The winner attacks."),
    epilog="clash initiative Warrior: 9 1  Rogue: 8 7 2\nclash initiative",
)
def initiative(
    words: Annotated[
        list[str] | None,
        Argument(metavar="NAME: FACES", help=N_("The program rolls for whoever is left out.")),
    ] = None,
    fight: InFight = "",
) -> ThrowDuelInitiative:
    parts = split_parts(words or [])
    dice = (DuelDice(name, tuple(map(number, face_words(faces)))) for name, faces in parts)
    return ThrowDuelInitiative(tuple(dice), fight=fight)


@handler(
    "clash throw",
    help=N_(
        "Throw dice, in the order in which they fell.\n"
        "A clash's first throw is its opening, in which the program rolls for whoever is left out."
    ),
    epilog="clash throw Warrior: 6  Rogue: 4  Bandit: 3\nclash throw Bandit: 4 7\nclash throw Son:",
)
def throw(
    words: Annotated[
        list[str] | None,
        Argument(
            metavar="NAME: FACES...",
            help=N_("Name a minion to add its die to the boss's. No face, or ?, rolls one."),
        ),
    ] = None,
    fight: InFight = "",
) -> ThrowClashDice:
    dice = (
        ClashDie(name, None if face == "?" else number(face))
        for name, faces in split_parts(words or [])
        for face in face_words(faces) or ["?"]
    )
    return ThrowClashDice(tuple(dice), fight=fight)


@handler(
    "clash strike",
    help=N_("Wound a minion right after its throw. It uses up a wound."),
    epilog="clash strike Rogue on Son",
)
def strike(
    words: Annotated[
        list[str], Argument(metavar="NAME on MINION", help=N_("Who strikes, and at whom."))
    ],
) -> StrikeMinion:
    if len(words) != 3 or words[1].lower() != "on":
        raise BadInput.of("bad-strike", usage="clash strike NAME on MINION")
    return StrikeMinion(words[0].removesuffix(":"), words[2])


@handler(
    "clash settle",
    help=N_("Deal the clash's wounds. By default each wounds the weakest whom he outranks."),
    epilog="clash settle\nclash settle Gob1: on Rogue Rogue  Warrior: none",
)
def settle(words: Choices = None, fight: InFight = "") -> SettleClash:
    return SettleClash(read_choices(words), fight=fight)


@handler(
    "clash override",
    help=N_(
        "Set the dice aside, with --why.\n"
        "It settles the clash with just the wounds named, or gives a duel its attacker."
    ),
    epilog='clash override Rogue: on Troll --why "the ceiling falls"\n'
    'clash override --attacker Rogue --why "an ambush"',
)
def override(
    ctx: Context,
    words: Choices = None,
    attacker: Annotated[
        str, Option(metavar="NAME", help=N_("Who attacks in this exchange of a duel."))
    ] = "",
    fight: InFight = "",
) -> OverrideClash:
    return OverrideClash(Call.of(ctx).options.why, read_choices(words), attacker, fight=fight)


@handler(
    "clash trait",
    help=N_("Use a trait (cecha) for one more die in this clash."),
    epilog='clash trait Rogue "slips under the blade"',
)
def trait(
    name: Annotated[str, Argument(help=N_("The character."))],
    text: Annotated[list[str] | None, Argument(help=N_("What happens in the story."))] = None,
) -> UseClashTrait:
    return UseClashTrait(name.removesuffix(":"), " ".join(text or []))


@handler(
    "clash extend",
    help=N_("Extend a test for an extra effect, by a quick test or by a repeated clash."),
    epilog="clash extend Warrior bloodbath --difficulty 8\n"
    "clash extend Warrior cover on Rogue 3 9 1 5 --difficulty 7\n"
    'clash extend Rogue "cuts the purse" --against Bandit',
)
def extend(
    name: Annotated[str, Argument(help=N_("The character."))],
    words: Annotated[
        list[str],
        Argument(
            metavar="EFFECT [on ALLY] [FACES]",
            help=N_("bloodbath, cover or your own words; then a quick test's faces, if thrown."),
        ),
    ],
    difficulty: Annotated[
        int | None, Option(help=N_("A quick test: any Combat die must reach this."))
    ] = None,
    against: Annotated[
        str,
        Option(metavar="NAME", help=N_("A clash between the two: throw and settle it as usual.")),
    ] = "",
) -> ExtendClashTest:
    faces: list[int] = []
    while len(words) > 1 and is_number(words[-1]):
        faces.insert(0, int(words.pop()))
    words, ally = (words[:-2], words[-1]) if words[1:][-2:-1] == ["on"] else (words, "")
    effect = " ".join(words)
    return ExtendClashTest(name.removesuffix(":"), effect, ally, difficulty, tuple(faces), against)


@handler(
    "clash run",
    help=N_("Let the program throw and settle: the rest of the fight, or some clashes."),
    epilog="clash run\nclash run --rounds 1\nclash run --npc",
)
def run(
    name: Annotated[
        str, Argument(help=N_("The fight or any fighter in it, if several are open."))
    ] = "",
    rounds: Annotated[int | None, Option(help=N_("Stop after so many clashes."))] = None,
    npc: Annotated[
        bool,
        Option("--npc", help=N_("Throw for non-players only, and stop where a player has a say.")),
    ] = False,
) -> RunClashFight | ThrowForNonPlayers:
    if npc and rounds not in (None, 1):
        raise BadInput.of("npc-run")
    return ThrowForNonPlayers(fight=name) if npc else RunClashFight(rounds, fight=name)


@handler(
    "clash show",
    help=N_("Show how the open fights stand."),
    epilog="clash show\nclash show Warrior",
)
def show(
    name: Annotated[str, Argument(help=N_("A fight, or any fighter in it."))] = "",
) -> ShowClashFights:
    return ShowClashFights(name)
