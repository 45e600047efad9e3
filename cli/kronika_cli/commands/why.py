from collections.abc import Callable
from typing import Annotated

import msgspec
from typer import Argument, Option

from kronika.core.i18n import N_
from kronika_cli.handlers import HISTORY, Call, Reply, Task, first_word, handler
from kronika_cli.history_views import event_json
from kronika_cli.output.destination import Destination, FormatOption, OutputOption
from kronika_cli.parsing.options import PAST, READING
from kronika_projections.explanations import fights, realm
from kronika_projections.explanations.explainer import Explainer
from kronika_projections.explanations.explanation import Explanation, explanation_blocks

first_word("why", HISTORY, N_("Explain any result, down to each die, modifier and rule."))

Bout = Annotated[
    str,
    Argument(
        metavar="NAME", help=N_("A fight or battle; or a character or army, for the latest of his.")
    ),
]
Army = Annotated[str, Argument(help=N_("The army."))]
Kingdom = Annotated[str, Argument(help=N_("The kingdom."))]


def explanation_json(explanation: Explanation) -> dict[str, object]:
    causes = [
        msgspec.structs.asdict(cause) | {"events": [event_json(event) for event in cause.events]}
        for cause in explanation.causes
    ]
    return msgspec.structs.asdict(explanation) | {"causes": causes}


def _task(
    explain: Callable[[Explainer], Explanation],
    format: str,
    output: str,
    takes: frozenset[str] = READING,
) -> Task:
    destination = Destination.of(format, output)

    def run(call: Call) -> Reply:
        found = explain(Explainer(call.timeline(), call.world()))
        return destination.reply(call, explanation_json(found), lambda: explanation_blocks(found))

    return Task(run, takes)


@handler("why", help=N_("Explain one operation."), epilog="why 12")
def operation(
    reference: Annotated[
        str, Argument(metavar="OP", help=N_("A number, a label, or turn:N for that turn's end."))
    ],
    format: FormatOption = "",
    output: OutputOption = "",
) -> Task:
    return _task(lambda one: fights.explain_operation(one, reference), format, output, PAST)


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
    return _task(lambda one: fights.explain_wound(one, name, number), format, output)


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
    return _task(lambda one: fights.explain_round(one, name, number), format, output)


@handler("why fight", help=N_("Explain a whole fight."), epilog="why fight Ann")
@handler("why battle", help=N_("Explain a whole battle."), epilog="why battle Spears --at turn:3")
def bout(name: Bout, format: FormatOption = "", output: OutputOption = "") -> Task:
    return _task(lambda one: fights.explain_bout(one, name), format, output)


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
    return _task(lambda one: realm.explain_treasury(one, kingdom, turn), format, output)


@handler(
    "why upkeep", help=N_("Explain the upkeep that is due this turn."), epilog="why upkeep Aldor"
)
def upkeep(
    name: Annotated[str, Argument(help=N_("A kingdom or an army."))],
    format: FormatOption = "",
    output: OutputOption = "",
) -> Task:
    return _task(lambda one: realm.explain_upkeep(one, name), format, output)


@handler("why army", help=N_("Explain an army's statistics."), epilog="why army Spears dv")
def army(
    army: Army,
    statistic: Annotated[
        str | None, Argument(help=N_("Only one: acr, hp, om, dv, upkeep, morale or tactic-slots."))
    ] = None,
    format: FormatOption = "",
    output: OutputOption = "",
) -> Task:
    return _task(lambda one: realm.explain_army(one, army, statistic), format, output)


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
    return _task(lambda one: realm.explain_kingdom(one, kingdom, statistic), format, output)
