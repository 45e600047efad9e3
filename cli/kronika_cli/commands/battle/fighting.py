from typing import Annotated

from typer import Argument, Context, Option

from kronika.core.errors import BadInput
from kronika.core.names import fold
from kronika.core.text import N_, _
from kronika.realm.battles.declarations import BattleDeclaration
from kronika.realm.battles.fighting import PlayBattleRound, RunBattle
from kronika.realm.battles.overriding import EndBattle, OverrideBattle
from kronika.realm.battles.table import Purpose
from kronika_cli.commands.battle import app
from kronika_cli.commands.battle.ground import Which
from kronika_cli.grammar import is_number, split_parts
from kronika_cli.handlers import Call

_DICE_WORDS: dict[str, Purpose] = {
    **dict.fromkeys(("order", "rozkaz"), "order"),
    **dict.fromkeys(("siege", "machiny", "maszyny"), "siege"),
    **dict.fromkeys(("parting", "poscig"), "parting"),
    **dict.fromkeys(("ambush", "zasadzka"), "ambush"),
    **dict.fromkeys(("engine", "machina"), "siegebreaker"),
    **dict.fromkeys(("escape", "ucieczka"), "withdraw"),
    **dict.fromkeys(("pursuit", "pogon"), "pursuit"),
    "morale": "morale",
}
_ONE_FACE: tuple[Purpose, ...] = ("order", "morale", "ambush")


@app.command(
    "round",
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
    return PlayBattleRound(tuple(_declaration(*part) for part in split_parts(words)))


def _declaration(army: str, words: list[str]) -> BattleDeclaration:
    choices: list[str] = []
    dice: list[tuple[Purpose, tuple[int, ...]]] = []
    target, rest = None, list(words)
    while rest:
        word = rest.pop(0)
        if is_number(word):
            dice.append(("attack", (int(word),)))
        elif purpose := _DICE_WORDS.get(fold(word)):
            faces: list[int] = []
            while rest and is_number(rest[0]) and not (faces and purpose in _ONE_FACE):
                faces.append(int(rest.pop(0)))
            if not faces:
                raise _incomplete(army, word, "N")
            dice.append((purpose, tuple(faces)))
        elif fold(word) in ("on", "na"):
            if not rest:
                raise _incomplete(army, word, "NAME")
            target = rest.pop(0)
        else:
            choices.append(word)
    return BattleDeclaration(army, tuple(choices), target, tuple(dice))


def _incomplete(army: str, word: str, missing: str) -> BadInput:
    return BadInput(
        _("{army}: something is missing after “{word}”.", army=army, word=word),
        _("Write {usage}.", usage=f"{word} {missing}"),
    )


@app.command(
    "run",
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


@app.command(
    "end",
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


@app.command(
    "override",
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
