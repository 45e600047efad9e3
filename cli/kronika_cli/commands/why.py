"""`why`: the words for each subject that can be explained."""

from kronika.core.i18n import N_
from kronika_cli.handlers import HISTORY, Call, Reply, Task, first_word, handler
from kronika_cli.output.destination import DESTINATION, Destination
from kronika_cli.parsing.declarations import argument, option, optional
from kronika_cli.parsing.options import PAST, READING
from kronika_cli.session import fields_of
from kronika_projections import why

first_word("why", HISTORY, "Explain any result, down to each die, modifier and rule.")

BOUT = argument("A fight or battle; or a character or army, for the latest of his.", "NAME")
ARMY = argument("The army.")
KINGDOM = argument("The kingdom.")


def _task(subject: why.Subject, destination: Destination) -> Task:
    def run(call: Call) -> Reply:
        found = why.explain(call.campaign, subject, **call.view)
        causes = [fields_of(cause) for cause in found.causes]
        return destination.deliver(call, call.reply(found, fields_of(found) | {"causes": causes}))

    return Task(run, PAST if isinstance(subject, why.Operation) else READING)


@handler("why", "12")
def operation(
    reference: str = argument("A number, a label, or turn:N for that turn's end.", "OP"),
    destination: Destination = DESTINATION,
) -> Task:
    """Explain one operation."""
    return _task(why.Operation(reference), destination)


@handler("why wound", "Bob")
def wound(
    name: str = argument("The character."),
    number: int | None = optional("Which of all his wounds; else the latest.", "N"),
    destination: Destination = DESTINATION,
) -> Task:
    """Explain a wound, with the round that dealt it."""
    return _task(why.Wound(name, number), destination)


@handler("why round", "Spears 2")
def round_(
    name: str = BOUT,
    number: int | None = optional("The round's number; else the latest.", "N"),
    destination: Destination = DESTINATION,
) -> Task:
    """Explain one round of a fight or battle."""
    return _task(why.Round(name, number), destination)


@handler("why fight", "Ann", help=N_("Explain a whole fight."))
@handler("why battle", "Spears --at turn:3")
def bout(name: str = BOUT, destination: Destination = DESTINATION) -> Task:
    """Explain a whole battle."""
    return _task(why.Bout(name), destination)


@handler("why treasury", "Aldor --turn 3")
def treasury(
    kingdom: str = KINGDOM,
    turn: int | None = option("Only this turn."),
    destination: Destination = DESTINATION,
) -> Task:
    """Explain a treasury, line by line."""
    return _task(why.Treasury(kingdom, turn), destination)


@handler("why upkeep", "Aldor")
def upkeep(
    name: str = argument("A kingdom or an army."), destination: Destination = DESTINATION
) -> Task:
    """Explain the upkeep that is due this turn."""
    return _task(why.Upkeep(name), destination)


@handler("why army", "Spears dv")
def army(
    army: str = ARMY,
    statistic: str | None = optional(
        "Only one: acr, hp, om, dv, upkeep, morale or tactic-slots.", completes=()
    ),
    destination: Destination = DESTINATION,
) -> Task:
    """Explain an army's statistics."""
    return _task(why.Army(army, statistic), destination)


@handler("why kingdom", "Aldor loyalty")
def kingdom(
    kingdom: str = KINGDOM,
    statistic: str | None = optional(
        "Only one, such as economy, loyalty, stability or unrest.", completes="kingdom-statistic"
    ),
    destination: Destination = DESTINATION,
) -> Task:
    """Explain a kingdom's statistics."""
    return _task(why.Kingdom(kingdom, statistic), destination)


@handler("why pact", "Aldor-Brevia-3")
def pact(name: str = argument("The pact.", "PACT"), destination: Destination = DESTINATION) -> Task:
    """Explain a pact: how it was made, what was paid under it, and how it ended."""
    return _task(why.Pact(name), destination)


@handler("why settlement", "Aldor Highkeep")
def settlement(
    kingdom: str = KINGDOM,
    settlement: str = argument("The settlement's name, or its hex.", "PLACE"),
    destination: Destination = DESTINATION,
) -> Task:
    """Explain a settlement's modifiers, and how it was built."""
    return _task(why.Settlement(kingdom, settlement), destination)
