"""`why`: the words for each subject that can be explained."""

from typing import Annotated

from typer import Argument, Option

from kronika.core.i18n import N_
from kronika_cli.handlers import HISTORY, Call, Reply, Task, fields_of, first_word, handler
from kronika_cli.output.destination import Destination, FormatOption, OutputOption
from kronika_cli.parsing.options import PAST, READING
from kronika_projections import why

first_word("why", HISTORY, N_("Explain any result, down to each die, modifier and rule."))

Bout = Annotated[
    str,
    Argument(
        metavar="NAME", help=N_("A fight or battle; or a character or army, for the latest of his.")
    ),
]
Army = Annotated[str, Argument(help=N_("The army."))]
Kingdom = Annotated[str, Argument(help=N_("The kingdom."))]


def _task(subject: why.Subject, format: str, output: str) -> Task:
    destination = Destination.of(format, output)

    def run(call: Call) -> Reply:
        found = why.explain(call.campaign, subject, **call.view)
        causes = [fields_of(cause) for cause in found.causes]
        return destination.deliver(call, call.reply(found, fields_of(found) | {"causes": causes}))

    return Task(run, PAST if isinstance(subject, why.Operation) else READING)


@handler("why", help=N_("Explain one operation."), epilog="why 12")
def operation(
    reference: Annotated[
        str, Argument(metavar="OP", help=N_("A number, a label, or turn:N for that turn's end."))
    ],
    format: FormatOption = "",
    output: OutputOption = "",
) -> Task:
    return _task(why.Operation(reference), format, output)


@handler(
    "why wound", help=N_("Explain a wound, with the round that dealt it."), epilog="why wound Bob"
)
def wound(
    name: Annotated[str, Argument(help=N_("The character."))],
    number: Annotated[
        int | None, Argument(metavar="N", help=N_("Which of all his wounds; else the latest."))
    ] = None,
    format: FormatOption = "",
    output: OutputOption = "",
) -> Task:
    return _task(why.Wound(name, number), format, output)


@handler(
    "why round", help=N_("Explain one round of a fight or battle."), epilog="why round Spears 2"
)
def round_(
    name: Bout,
    number: Annotated[
        int | None, Argument(metavar="N", help=N_("The round's number; else the latest."))
    ] = None,
    format: FormatOption = "",
    output: OutputOption = "",
) -> Task:
    return _task(why.Round(name, number), format, output)


@handler("why fight", help=N_("Explain a whole fight."), epilog="why fight Ann")
@handler("why battle", help=N_("Explain a whole battle."), epilog="why battle Spears --at turn:3")
def bout(name: Bout, format: FormatOption = "", output: OutputOption = "") -> Task:
    return _task(why.Bout(name), format, output)


@handler(
    "why treasury",
    help=N_("Explain a treasury, line by line."),
    epilog="why treasury Aldor --turn 3",
)
def treasury(
    kingdom: Kingdom,
    turn: Annotated[int | None, Option(help=N_("Only this turn."))] = None,
    format: FormatOption = "",
    output: OutputOption = "",
) -> Task:
    return _task(why.Treasury(kingdom, turn), format, output)


@handler(
    "why upkeep", help=N_("Explain the upkeep that is due this turn."), epilog="why upkeep Aldor"
)
def upkeep(
    name: Annotated[str, Argument(help=N_("A kingdom or an army."))],
    format: FormatOption = "",
    output: OutputOption = "",
) -> Task:
    return _task(why.Upkeep(name), format, output)


@handler("why army", help=N_("Explain an army's statistics."), epilog="why army Spears dv")
def army(
    army: Army,
    statistic: Annotated[
        str | None, Argument(help=N_("Only one: acr, hp, om, dv, upkeep, morale or tactic-slots."))
    ] = None,
    format: FormatOption = "",
    output: OutputOption = "",
) -> Task:
    return _task(why.Army(army, statistic), format, output)


@handler(
    "why kingdom", help=N_("Explain a kingdom's statistics."), epilog="why kingdom Aldor loyalty"
)
def kingdom(
    kingdom: Kingdom,
    statistic: Annotated[
        str | None, Argument(help=N_("Only one, such as economy, loyalty, stability or unrest."))
    ] = None,
    format: FormatOption = "",
    output: OutputOption = "",
) -> Task:
    return _task(why.Kingdom(kingdom, statistic), format, output)
