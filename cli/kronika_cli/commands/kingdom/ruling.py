"""Edicts, checks, trade and diplomacy."""

from typing import Annotated

from typer import Argument, Option

from kronika.core.text import N_
from kronika.realm.statecraft.diplomacy import SetStance
from kronika.realm.statecraft.governing import CheckResult, IssueEdict, MakeKingdomCheck
from kronika.realm.statecraft.trade import SendBP, SetSupply
from kronika_cli.commands.kingdom import Name, Other, app
from kronika_cli.handlers import shows
from kronika_projections.document import Line
from kronika_projections.narration import tell


@app.command(
    "edict",
    help=N_("Set an edict's level, or the kingdom's militarism."),
    epilog="kingdom edict Aldor taxes 2\nkingdom edict Aldor militarism warlike",
)
def edict(
    name: Name,
    edict: Annotated[str, Argument(help=N_("holidays, promotion, taxes or militarism."))],
    level: Annotated[str, Argument(help=N_("0 to 4; for militarism, pacifist to warlike."))],
) -> IssueEdict:
    return IssueEdict(name, edict, level)


@app.command(
    "check",
    help=N_("Make a kingdom's check, as an event may call for."),
    epilog="kingdom check Aldor stability\nkingdom check Aldor loyalty 14",
)
def check(
    name: Name,
    attribute: Annotated[str, Argument(help=N_("economy, loyalty or stability."))],
    face: Annotated[int | None, Argument(help=N_("The d20, if you threw a real one."))] = None,
) -> MakeKingdomCheck:
    return MakeKingdomCheck(name, attribute, face)


@shows(CheckResult)
def _check(result: CheckResult) -> list[Line]:
    return [Line(tell(result.check).text, "good" if result.passed else "bad")]


@app.command("send", help=N_("Send BP to another kingdom."), epilog="kingdom send Aldor Brevia 10")
def send(
    name: Name, other: Other, amount: Annotated[int, Argument(help=N_("How many BP."))]
) -> SendBP:
    return SendBP(name, other, amount)


@app.command(
    "supply",
    help=N_("Give a kingdom a supply of resources by trade, or stop one."),
    epilog="kingdom supply Brevia armour weapons --from Aldor\nkingdom supply Brevia armour --stop",
)
def supply(
    name: Name,
    resources: Annotated[list[str], Argument(help=N_("Such as mounts, armour or potions."))],
    source: Annotated[
        str | None, Option("--from", metavar="KINGDOM", help=N_("The kingdom that sends them."))
    ] = None,
    stop: Annotated[bool, Option("--stop", help=N_("End the supply."))] = False,
) -> SetSupply:
    return SetSupply(name, tuple(resources), source, stop)


@app.command(
    "war",
    help=N_("Put two kingdoms at war: their armies fight when they meet."),
    epilog="kingdom war Aldor Brevia",
)
def war(name: Name, other: Other) -> SetStance:
    return SetStance(name, other, "war")


@app.command("peace", help=N_("End a war or an alliance."), epilog="kingdom peace Aldor Brevia")
def peace(name: Name, other: Other) -> SetStance:
    return SetStance(name, other, "peace")


@app.command(
    "ally",
    help=N_("Make two kingdoms allies: they share a side in battle, and their walls."),
    epilog="kingdom ally Aldor Brevia",
)
def ally(name: Name, other: Other) -> SetStance:
    return SetStance(name, other, "alliance")
