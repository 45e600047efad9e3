"""Entering a kingdom, and changing what the game master entered."""

from typing import Any, Literal

from msgspec.structs import replace

from kronika.core.errors import BadInput, Refusal
from kronika.core.model import Command, Value
from kronika.core.names import new_name, pick_id
from kronika.core.rules import total
from kronika.core.text import N_, _
from kronika.core.world import World
from kronika.realm.kingdoms.attributes import STATISTICS
from kronika.realm.kingdoms.checks import change_unrest
from kronika.realm.kingdoms.state import ATTRIBUTES, Kingdom, KingdomEvent
from kronika.realm.kingdoms.tables import MOST
from kronika.realm.kingdoms.treasury import TreasuryChanged
from kronika.realm.kingdoms.words import aliases, statistic_names
from kronika.realm.statecraft.inputs import check_entry, pick_militarism
from kronika.realm.statecraft.trade import SetSupply

Figure = Literal["population", "income", "economy", "loyalty", "stability"]
_FIGURES: tuple[Figure, ...] = ("population", "income", *ATTRIBUTES)


class KingdomAdded(KingdomEvent, frozen=True):
    topic = "kingdom.added.1"

    population: int
    militarism: str
    income: int | None
    economy: int
    loyalty: int
    stability: int
    unrest: int

    def begin(self) -> Kingdom:
        return Kingdom(
            self.kingdom,
            income=self.income,
            population=self.population,
            economy=self.economy,
            loyalty=self.loyalty,
            stability=self.stability,
            unrest=self.unrest,
            militarism=self.militarism,
        )


class KingdomAdjusted(KingdomEvent, frozen=True):
    topic = "kingdom.adjusted.1"

    figure: Figure
    before: int | None
    value: int | None  # an income of None ends a kingdom's being simple

    def evolve(self, state: Kingdom, /) -> Kingdom:
        change: dict[str, Any] = {self.figure: self.value}
        return replace(state, **change)


class KingdomOverridden(KingdomEvent, frozen=True):
    topic = "kingdom.overridden.1"

    statistic: str
    before: int
    value: int | None  # None returns it to the rules
    reason: str = ""

    def evolve(self, state: Kingdom, /) -> Kingdom:
        kept = [entry for entry in state.overrides if entry[0] != self.statistic]
        added = [] if self.value is None else [(self.statistic, self.value)]
        return replace(state, overrides=tuple(sorted(kept + added)))


class NewKingdom(Value, frozen=True):
    name: str
    treasury: int


class AddKingdom(Command[NewKingdom], frozen=True):
    """Enter a kingdom with its opening balance. With an `income`, it is simple."""

    topic = "kingdom.add.1"

    name: str
    treasury: int = 0
    population: int = 0
    militarism: str = "normal"
    income: int | None = None
    supplies: tuple[str, ...] = ()
    economy: int = 0
    loyalty: int = 0
    stability: int = 0
    unrest: int = 0

    def decide(self, world: World) -> NewKingdom:
        name = new_name(self.name)
        if existing := world.find(Kingdom, name):
            raise Refusal(
                _("There is already a kingdom named {name}.", name=existing.name),
                _("Choose another name."),
            )
        check_entry(_("Treasury"), self.treasury)
        _check_figures(self)
        militarism = pick_militarism(world, self.militarism)
        start = (self.economy, self.loyalty, self.stability, self.unrest)
        world.emit(KingdomAdded(name, self.population, militarism, self.income, *start))
        world.emit(TreasuryChanged(name, self.treasury, self.treasury, "opening"))
        if self.supplies:
            SetSupply(name, self.supplies).decide(world)
        return NewKingdom(name, self.treasury)


class SetKingdom(Command[None], frozen=True):
    """Change what the game master entered. `full` ends a kingdom's being simple."""

    topic = "kingdom.set.1"

    kingdom: str
    population: int | None = None
    income: int | None = None
    economy: int | None = None
    loyalty: int | None = None
    stability: int | None = None
    unrest: int | None = None
    full: bool = False

    def decide(self, world: World) -> None:
        kingdom = world.get(Kingdom, self.kingdom)
        _check_figures(self)
        if self.full and self.income is not None:
            raise BadInput(_("A fixed income makes a kingdom simple."), _("Leave out --full."))
        if self == SetKingdom(self.kingdom):
            raise BadInput(_("Nothing was given to change."), _("Try --population or --unrest."))
        for figure in _FIGURES:
            before, value = getattr(kingdom, figure), getattr(self, figure)
            if value != before and (value is not None or (figure == "income" and self.full)):
                world.emit(KingdomAdjusted(kingdom.name, figure, before, value))
        if self.unrest is not None:
            change_unrest(world, kingdom.name, self.unrest - kingdom.unrest, "game-master")
        if world.get(Kingdom, kingdom.name) == kingdom:
            world.note(_("{kingdom}: it was so already.", kingdom=kingdom.name))


class OverrideKingdom(Command[None], frozen=True):
    """Fix a derived statistic, whatever the rules give. No value returns it to the rules."""

    topic = "kingdom.override.1"

    kingdom: str
    statistic: str
    value: int | None = None
    reason: str = ""

    def decide(self, world: World) -> None:
        kingdom = world.get(Kingdom, self.kingdom)
        unknown = N_("A kingdom has no derived statistic “{name}”.")
        id = pick_id(self.statistic, STATISTICS, aliases(statistic_names), unknown)
        check_entry(statistic_names()[id], self.value, -MOST if id in ATTRIBUTES else 0)
        if dict(kingdom.overrides).get(id) == self.value:
            world.note(_("{kingdom}: it was so already.", kingdom=kingdom.name))
            return
        before = total(STATISTICS[id](world, kingdom))
        world.emit(KingdomOverridden(kingdom.name, id, before, self.value, self.reason))


def _check_figures(command: AddKingdom | SetKingdom) -> None:
    for figure in (*_FIGURES, "unrest"):
        least = 0 if figure in ("population", "unrest") else -MOST
        check_entry(statistic_names()[figure], getattr(command, figure), least)
