"""The form that a player fills in for a turn. As it stands it orders nothing."""

from collections.abc import Iterator

from kronika.core import Query, Value, World
from kronika.core.i18n import _
from kronika.rulesets.realm.armies.state import STATUS_NAMES, Army, units_open_to
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.marches.rules import tell_duty
from kronika.rulesets.realm.orders.kinds import KINDS
from kronika.rulesets.realm.orders.name_resolver import readable_kingdom
from kronika.rulesets.realm.orders.state import repeats_of
from kronika.rulesets.realm.orders.wording import tell_order

_EVERYDAY = (
    *("march", "in-battle", "equip", "recruit", "explore", "claim", "conquer", "settle", "build"),
    *("taxes", "send", "war", "peace", "alliance", "letter"),
)


class OrdersTemplate(Value, frozen=True):
    kingdom: str
    turn: int
    text: str


class MakeOrdersTemplate(Query[OrdersTemplate], frozen=True):
    """A kingdom's form for the turn under way, in the current language."""

    kingdom: str

    def answer(self, world: World) -> OrdersTemplate:
        name = readable_kingdom(world, self.kingdom)
        return OrdersTemplate(name, world.turn, orders_template(world, name))


def orders_template(world: World, kingdom: str, *, brief: bool = False) -> str:
    """In the current language: wrap the call in `speaking` for another.

    A `brief` one lists only the everyday orders.
    """
    return "\n".join(_lines(world, world.get(Kingdom, kingdom), brief)) + "\n"


def _lines(world: World, kingdom: Kingdom, brief: bool) -> Iterator[str]:
    yield _("Kingdom: {name}", name=kingdom.name)
    yield _("Turn: {turn}", turn=world.turn)
    yield ""
    yield "# " + _("One order a line. A line that begins with # is ignored.")
    yield "# " + _("Treasury: {amount} BP.", amount=kingdom.treasury)
    if kingdom.settlements:
        towns = ", ".join(f"{town.name} ({town.hex})" for town in kingdom.settlements)
        yield "# " + _("Settlements: {names}.", names=towns)
    if units := [unit.name for unit in units_open_to(world, kingdom.name)]:
        yield "# " + _("Unit types: {names}.", names=", ".join(units))
    for enlisted in kingdom.armies:
        yield ""
        yield from _army(world.get(Army, enlisted.army))
    if repeats := repeats_of(world, kingdom.name):
        yield ""
        yield "# " + _("Repeated until you stop them:")
        yield from (f"# - {tell_order(repeat.order)}" for repeat in repeats)
    yield ""
    yield "# " + _("What you can order:")
    kinds = [KINDS[id] for id in _EVERYDAY] if brief else KINDS.values()
    yield from (f"#   {_(kind.usage)}" for kind in kinds if kind.usage)
    yield "#   " + _("message: anything for the game master")
    yield "# " + _("An order may end with “every turn” or “if there is BP enough”.")
    if brief:
        yield "# " + _("There are more orders: ask the game master for the full form.")


def _army(army: Army) -> Iterator[str]:
    facts = [army.hex or "", _(STATUS_NAMES[army.status]), _("{hp} HP", hp=army.hp)]
    if army.waypoints:
        facts.append(_("marching on to {hex}", hex=army.waypoints[-1]))
    if army.duty:
        facts.append(tell_duty(army.duty))
    if army.arrears:
        facts.append(_("arrears {amount} BP", amount=army.arrears))
    yield f"# {army.name} ({', '.join(filter(None, facts))})"
    if army.hex:
        goal = " ".join(army.waypoints) or army.hex
        yield "# " + _("{army}: march to {hex}", army=army.name, hex=goal)
