"""The list of commanders: in the field, in captivity, free, or dead."""

from kronika.core import Query, Value, World
from kronika.rulesets.realm.armies.state import Army, Officer
from kronika.rulesets.realm.commanders.rules import is_somebody
from kronika.rulesets.realm.fog.known_state import kingdom_named


class CommanderView(Value, frozen=True):
    name: str
    army: str
    kingdom: str | None
    serving: bool  # his army still is
    bonus: int
    leadership: int
    most_boons: int
    officer: Officer


class CommanderList(Value, frozen=True):
    commanders: tuple[CommanderView, ...]


class ListCommanders(Query[CommanderList], frozen=True):
    """Every commander with a name or a sheet, whether or not his army still stands."""

    kingdom: str | None = None

    def answer(self, world: World) -> CommanderList:
        only = kingdom_named(world, self.kingdom) if self.kingdom else None
        armies = (army for army in world.every(Army) if only in (None, army.kingdom))
        return CommanderList(tuple(_view(army) for army in armies if is_somebody(army)))


def _view(army: Army) -> CommanderView:
    who, officer = (army.commander_name, army.name, army.kingdom), army.officer
    numbers = army.commander, officer.leadership, officer.most_boons
    return CommanderView(*who, not army.gone, *numbers, officer)
