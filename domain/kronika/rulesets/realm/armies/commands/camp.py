"""Keeping an army cheaply or well: the reserve, living off the land, and curing disease."""

from kronika.core import Command, Refusal, World
from kronika.core.lazy_text import lazy_join
from kronika.rulesets.realm.armies import events
from kronika.rulesets.realm.armies.abilities import BOONS
from kronika.rulesets.realm.armies.commands.recruitment import ArmyOutcome, outcome
from kronika.rulesets.realm.armies.effects import in_camp, serving
from kronika.rulesets.realm.armies.quarters import QUARTERS, fit_quarters, free_quarters
from kronika.rulesets.realm.armies.talents import forage_boon
from kronika.rulesets.realm.kingdoms.names import lazy_work


class ReserveArmy(Command[ArmyOutcome], frozen=True):
    """Quarter an army in the settlement where it stands, at a quarter of its upkeep.

    It stays in reserve until it leaves the hex, or is called out with `leave`.
    """

    topic = "army.reserve.1"

    name: str
    leave: bool = False

    def decide(self, world: World) -> ArmyOutcome:
        army = in_camp(world, self.name)
        if self.leave and not army.reserve:
            raise Refusal.of("not-in-reserve", army=army.name)
        if not self.leave and army.reserve:
            raise Refusal.of("in-reserve", army=army.name)
        building = ""
        if not self.leave:
            if not (fit := fit_quarters(world, army)):
                raise Refusal.of("too-large-for-quarters", army=army.name, rule=QUARTERS.id)
            if not (free := free_quarters(world, army)):
                buildings = lazy_join(", ", *map(lazy_work, fit))
                raise Refusal.of("no-quarters", army=army.name, buildings=buildings)
            building = free[0]
        world.emit(events.ReserveChanged(army.name, army.kingdom, building, army.hex))
        return outcome(world, army.name)


class Forage(Command[ArmyOutcome], frozen=True):
    """Have an army live off the land this turn, at half its upkeep and half its speed."""

    topic = "army.forage.1"

    name: str

    def decide(self, world: World) -> ArmyOutcome:
        army = serving(world, self.name)
        if not forage_boon(world, army):
            lacking = BOONS.lazy_name("live-off-the-land")
            raise Refusal.of("ability-lacking", army=army.name, ability=lacking)
        world.emit(events.ForageOrdered(army.name, army.kingdom))
        return outcome(world, army.name)


class CureArmy(Command[ArmyOutcome], frozen=True):
    """Rid an army of its disease."""

    topic = "army.cure.1"

    name: str

    def decide(self, world: World) -> ArmyOutcome:
        army = serving(world, self.name)
        if army.disease is None:
            raise Refusal.of("not-diseased", army=army.name)
        world.emit(events.DiseaseChanged(army.name, army.kingdom, None))
        return outcome(world, army.name)
