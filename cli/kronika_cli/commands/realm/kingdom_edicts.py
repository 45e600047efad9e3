"""`kingdom tie`, `embassy`, `trade` and `ties`: the special edicts."""

from kronika.rulesets.realm.edicts import commands
from kronika.rulesets.realm.edicts.queries import ShowDealings
from kronika_cli.handlers import handler
from kronika_cli.parsing.declarations import argument, option, optional
from kronika_cli.parsing.log_line import spells_as

NAME = argument("The kingdom.", "KINGDOM")
OTHER = argument("The other kingdom.", "OTHER")


@handler(
    "kingdom tie",
    "Aldor Brevia embassy",
    "Aldor Brevia treaty --favours Aldor",
    "Aldor Brevia none",
)
def tie(
    name: str = NAME,
    other: str = OTHER,
    tie: str = argument("embassy, treaty, alliance or none.", completes="tie"),
    favours: str | None = option("The terms are unbalanced, and serve this kingdom.", "KINGDOM"),
) -> commands.SetTie:
    """Set the tie between two kingdoms, at no cost. Players make one by both ordering it."""
    return commands.SetTie(name, other, tie, favours)


@handler("kingdom embassy", "Aldor Brevia", "Aldor Brevia noble-villa --free")
def embassy(
    name: str = NAME,
    other: str = OTHER,
    building: str | None = optional("mansion, the default, or noble-villa.", completes="building"),
    free: bool = option("The game master's grant, or opening state: no cost, no limit."),
) -> commands.BuildEmbassy:
    """Build a residence for the kingdom's embassy to another."""
    return commands.BuildEmbassy(name, other, building or "mansion", free)


@handler(
    "kingdom trade", "Aldor raw-materials Stonegate", "Aldor goods 0405 --bp 20 --from Highkeep"
)
def trade(
    name: str = NAME,
    kind: str = argument("food, raw-materials, goods or luxuries.", completes="trade-kind"),
    market: str = argument("A foreign settlement on the kingdom's map, or its hex.", "PLACE"),
    bp: int | None = option("How much is invested; by default 5.", "BP"),
    origin: str | None = option("Where it starts; by default the capital.", "PLACE", flag="--from"),
    free: bool = option("Pass the turn's limit, and the buildings that it needs."),
) -> commands.OpenTradeRoute:
    """Send goods out to open a trade route. Its checks are made when they arrive."""
    return commands.OpenTradeRoute(name, kind, market, bp, origin, free)


@handler("kingdom ties", "Aldor")
def ties(name: str = NAME) -> ShowDealings:
    """Show a kingdom's embassies, treaties, alliances and trade routes."""
    return ShowDealings(name)


spells_as(commands.SetTie, "kingdom tie KINGDOM OTHER TIE --favours")
spells_as(commands.BuildEmbassy, "kingdom embassy KINGDOM OTHER BUILDING --free")
spells_as(commands.OpenTradeRoute, "kingdom trade KINGDOM KIND MARKET --bp --from=origin --free")
