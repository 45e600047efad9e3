from collections.abc import Iterator
from typing import Annotated, cast, get_args

from typer import Argument, Context, Option

from kronika.core.errors import BadInput
from kronika.core.names import find_id, suggestion
from kronika.core.text import N_, _
from kronika.monastyr.answers import AnswerFence, AnswerResult
from kronika.monastyr.overrides import OverrideFence, Overruled
from kronika.monastyr.rounds import PlayFenceRound, RoundResult
from kronika.monastyr.running import RunFenceFight
from kronika_cli.commands.fence import WhichFight, app
from kronika_cli.commands.fence.parts import Parts, read_orders
from kronika_cli.commands.fence.showing import tell_pending
from kronika_cli.handlers import Call, shows
from kronika_projections.document import Block, Line

_OVERRULED = {
    "rana": "wound",
    "nowa rana": "new-wound",
    "pt": "penalty",
    "inicjatywa": "initiative",
    "stan": "status",
    "wynik": "count",
}


@app.command(
    "round",
    help=N_("Play a round of one engagement. Only exceptions are declared; the rest is rolled."),
    epilog="fence round Anna: full-attack on M4 3 7 15 18\n"
    "fence round Anna: ks=2 endurance fail M1-5: full-defence\n"
    "fence round Bruno: shoot on M7 4 9 17 shot 6 10 19\n"
    'fence round Anna: count=3 --why "A cocked die"',
)
def round_(ctx: Context, parts: Parts = None) -> PlayFenceRound:
    orders = read_orders(parts)
    overrides = any(order.count is not None for order in orders)
    return PlayFenceRound(orders, Call.of(ctx).options.why if overrides else "")


@app.command(
    "answer",
    help=N_("Give a roll or choice that waits. For a bare name, or none, the program decides."),
    epilog="fence answer Anna: endurance 3 9 14\nfence answer Anna: disarm\nfence answer",
)
def answer(
    parts: Annotated[
        list[str] | None,
        Argument(
            metavar="PART...",
            help=N_("NAME: [endurance FACES|pass|fail] [shot FACES] [stray FACE] [CHOICE]"),
        ),
    ] = None,
) -> AnswerFence:
    return AnswerFence(read_orders(parts, answering=True))


@app.command(
    "run",
    help=N_("Let the program play the rest of the fight, or some rounds of every engagement."),
    epilog="fence run\nfence run --rounds 1 --minors",
)
def run(
    fight: WhichFight = "",
    rounds: Annotated[
        int | None, Option(metavar="N", help=N_("Only this many; the reserve stays back."))
    ] = None,
    minors: Annotated[
        bool, Option("--minors", help=N_("Only engagements made up of minor characters."))
    ] = False,
) -> RunFenceFight:
    return RunFenceFight(fight, rounds, minors)


@app.command(
    "override",
    help=N_("Overrule a result, on the record. Needs --why."),
    epilog='fence override Anna wound scratch --why "The locket took it"\n'
    'fence override Anna initiative --why "The deck lurches"\n'
    'fence override M4 status dead --why "Overboard"',
)
def override(
    ctx: Context,
    name: Annotated[str, Argument(help=N_("The character."))],
    what: Annotated[
        str,
        Argument(help=N_("wound or penalty (his last), new-wound, initiative or status.")),
    ],
    value: Annotated[str, Argument(help=N_("A severity or none, a number, or a status."))] = "",
    endured: Annotated[
        bool | None, Option("--passed/--failed", help=N_("The wound's Endurance test."))
    ] = None,
) -> OverrideFence:
    choices = get_args(Overruled)
    chosen = find_id(what, (*choices, "count"), _OVERRULED)
    if chosen == "count":
        raise BadInput(
            _("A count is overruled in its round; `amend` reaches a past one."),
            _("Write {usage}.", usage=f"fence round {name}: count={value or 'N'} --why ..."),
        )
    if chosen is None:
        raise BadInput(_("“{text}” cannot be overruled.", text=what), suggestion(what, choices))
    return OverrideFence(name, cast("Overruled", chosen), value, Call.of(ctx).options.why, endured)


def _after_round(result: RoundResult | AnswerResult) -> Iterator[Block]:
    yield from (Line(tell_pending(pending), "muted") for pending in result.pending)


shows(RoundResult)(_after_round)
shows(AnswerResult)(_after_round)
