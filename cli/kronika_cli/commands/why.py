"""`why`: the words for each subject that can be explained."""

from kronika.core.i18n import N_
from kronika_cli.handlers import (
    HISTORY,
    Call,
    Reply,
    Task,
    argument,
    first_word,
    handler,
    option,
    optional,
)
from kronika_cli.output.destination import FORMAT, OUTPUT, Destination
from kronika_cli.parsing.options import PAST, READING
from kronika_cli.replies import fields_of
from kronika_projections import why

first_word("why", HISTORY, N_("Explain any result, down to each die, modifier and rule."))

BOUT = argument(N_("A fight or battle; or a character or army, for the latest of his."), "NAME")
ARMY = argument(N_("The army."))
KINGDOM = argument(N_("The kingdom."))


def _task(subject: why.Subject, format: str, output: str) -> Task:
    destination = Destination.of(format, output)

    def run(call: Call) -> Reply:
        found = why.explain(call.campaign, subject, **call.view)
        causes = [fields_of(cause) for cause in found.causes]
        return destination.deliver(call, call.reply(found, fields_of(found) | {"causes": causes}))

    return Task(run, PAST if isinstance(subject, why.Operation) else READING)


@handler("why", N_("Explain one operation."), "12")
def operation(
    reference: str = argument(N_("A number, a label, or turn:N for that turn's end."), "OP"),
    format: str = FORMAT,
    output: str = OUTPUT,
) -> Task:
    return _task(why.Operation(reference), format, output)


@handler("why wound", N_("Explain a wound, with the round that dealt it."), "Bob")
def wound(
    name: str = argument(N_("The character.")),
    number: int | None = optional(N_("Which of all his wounds; else the latest."), "N"),
    format: str = FORMAT,
    output: str = OUTPUT,
) -> Task:
    return _task(why.Wound(name, number), format, output)


@handler("why round", N_("Explain one round of a fight or battle."), "Spears 2")
def round_(
    name: str = BOUT,
    number: int | None = optional(N_("The round's number; else the latest."), "N"),
    format: str = FORMAT,
    output: str = OUTPUT,
) -> Task:
    return _task(why.Round(name, number), format, output)


@handler("why fight", N_("Explain a whole fight."), "Ann")
@handler("why battle", N_("Explain a whole battle."), "Spears --at turn:3")
def bout(name: str = BOUT, format: str = FORMAT, output: str = OUTPUT) -> Task:
    return _task(why.Bout(name), format, output)


@handler("why treasury", N_("Explain a treasury, line by line."), "Aldor --turn 3")
def treasury(
    kingdom: str = KINGDOM,
    turn: int | None = option(N_("Only this turn.")),
    format: str = FORMAT,
    output: str = OUTPUT,
) -> Task:
    return _task(why.Treasury(kingdom, turn), format, output)


@handler("why upkeep", N_("Explain the upkeep that is due this turn."), "Aldor")
def upkeep(
    name: str = argument(N_("A kingdom or an army.")), format: str = FORMAT, output: str = OUTPUT
) -> Task:
    return _task(why.Upkeep(name), format, output)


@handler("why army", N_("Explain an army's statistics."), "Spears dv")
def army(
    army: str = ARMY,
    statistic: str | None = optional(
        N_("Only one: acr, hp, om, dv, upkeep, morale or tactic-slots."), completes=()
    ),
    format: str = FORMAT,
    output: str = OUTPUT,
) -> Task:
    return _task(why.Army(army, statistic), format, output)


@handler("why kingdom", N_("Explain a kingdom's statistics."), "Aldor loyalty")
def kingdom(
    kingdom: str = KINGDOM,
    statistic: str | None = optional(
        N_("Only one, such as economy, loyalty, stability or unrest."),
        completes="kingdom-statistic",
    ),
    format: str = FORMAT,
    output: str = OUTPUT,
) -> Task:
    return _task(why.Kingdom(kingdom, statistic), format, output)
