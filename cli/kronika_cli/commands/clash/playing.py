from typing import Annotated

from typer import Argument, Context, Option

from kronika.core.errors import BadInput
from kronika.core.names import fold
from kronika.core.text import N_, _
from kronika.wstega.declaring import ExtendClashTest, UseClashTrait
from kronika.wstega.duels import DuelDice, ThrowDuelInitiative
from kronika.wstega.overriding import OverrideClash
from kronika.wstega.running import RunClashFight, ThrowForNonPlayers
from kronika.wstega.settling import ClashChoice, SettleClash
from kronika.wstega.throwing import ClashDie, ThrowClashDice
from kronika.wstega.wounding import StrikeMinion
from kronika_cli.commands.clash import InFight, app
from kronika_cli.grammar import is_number, number, split_parts
from kronika_cli.handlers import Call

_WOUND, _PUSH, _NONE = ("on",), ("push", "odepchniecie"), ("none", "nikt", "nic")


def _faces(words: list[str]) -> list[str]:
    return [face for word in words for face in word.split(",") if face]


@app.command(
    "initiative",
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
    dice = (DuelDice(name, tuple(map(number, _faces(faces)))) for name, faces in parts)
    return ThrowDuelInitiative(tuple(dice), fight=fight)


@app.command(
    "throw",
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
        for face in _faces(faces) or ["?"]
    )
    return ThrowClashDice(tuple(dice), fight=fight)


@app.command(
    "strike",
    help=N_("Wound a minion right after its throw. It uses up a wound."),
    epilog="clash strike Rogue on Son",
)
def strike(
    words: Annotated[
        list[str], Argument(metavar="NAME on MINION", help=N_("Who strikes, and at whom."))
    ],
) -> StrikeMinion:
    if len(words) != 3 or words[1].lower() != "on":
        raise BadInput(
            _("A strike needs a fighter and a minion."),
            _("Write {usage}.", usage="clash strike NAME on MINION"),
        )
    return StrikeMinion(words[0].removesuffix(":"), words[2])


Choices = Annotated[
    list[str] | None,
    Argument(
        metavar="NAME: on TARGET...",
        help=N_("A target for each wound; or NAME: none; or NAME: push TARGET."),
    ),
]


@app.command(
    "settle",
    help=N_("Deal the clash's wounds. By default each wounds the weakest whom he outranks."),
    epilog="clash settle\nclash settle Gob1: on Rogue Rogue  Warrior: none",
)
def settle(words: Choices = None, fight: InFight = "") -> SettleClash:
    return SettleClash(_choices(words), fight=fight)


@app.command(
    "override",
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
    return OverrideClash(Call.of(ctx).options.why, _choices(words), attacker, fight=fight)


@app.command(
    "trait",
    help=N_("Use a trait (cecha) for one more die in this clash."),
    epilog='clash trait Rogue "slips under the blade"',
)
def trait(
    name: Annotated[str, Argument(help=N_("The character."))],
    text: Annotated[list[str] | None, Argument(help=N_("What happens in the story."))] = None,
) -> UseClashTrait:
    return UseClashTrait(name.removesuffix(":"), " ".join(text or []))


@app.command(
    "extend",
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


@app.command(
    "run",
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
        raise BadInput(_("--npc plays within one clash."), _("Leave it out."))
    return ThrowForNonPlayers(fight=name) if npc else RunClashFight(rounds, fight=name)


def _choices(words: list[str] | None) -> tuple[ClashChoice, ...]:
    return tuple(_choice(name, rest) for name, rest in split_parts(words or []))


def _choice(name: str, words: list[str]) -> ClashChoice:
    if len(words) == 1 and fold(words[0]) in _NONE:
        return ClashChoice(name)
    targets: list[str] = []
    pushes: list[str] = []
    current = targets
    for word in words:
        if fold(word) in _WOUND + _PUSH:
            # In `push on Orc`, `on` belongs to the push.
            current = (
                pushes if fold(word) in _PUSH or (current is pushes and not pushes) else targets
            )
        else:
            current.append(word)
    if not targets and not pushes:
        raise BadInput(
            _("{name}: whom to wound?", name=name),
            _("Write {usage}.", usage=f"{name}: on TARGET | {name}: none"),
        )
    return ClashChoice(name, tuple(targets), tuple(pushes))
