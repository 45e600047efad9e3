"""Giving an army, a kingdom or a settlement a new name."""

from kronika.core import Command, Refusal, World
from kronika.core.aliases import AliasMade
from kronika.core.errors import at_fault
from kronika.core.names import new_name
from kronika.core.renaming import Rename, Renamed, checked_name, every_holder, make_alias, rename
from kronika.rulesets.realm.armies.events import ArmyRenamed
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.battles.state import Battle
from kronika.rulesets.realm.kingdoms.commands.land import own_town
from kronika.rulesets.realm.kingdoms.commands.works import check_town_name
from kronika.rulesets.realm.kingdoms.events import KingdomRenamed, SettlementRenamed
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.land.events import HexSettlementRenamed
from kronika.rulesets.realm.land.state import Hex


class RenameArmy(Rename, frozen=True):
    """Call an army by a new name from now on. Other kingdoms learn it when they next see it."""

    topic = "army.rename.1"
    kind = Army.kind

    def decide(self, world: World) -> Renamed:
        army = world.get(Army, self.name)
        new = checked_name(world, army, self.new)
        holders = (
            world.find(Kingdom, army.kingdom) if army.kingdom else None,
            world.find(Battle, army.battle) if army.battle else None,
        )
        event = ArmyRenamed(army.name, army.kingdom, new, army.battle)
        return rename(world, army, new, event, holders)


class RenameKingdom(Rename, frozen=True):
    """Call a kingdom by a new name from now on. Everyone learns it at once."""

    topic = "kingdom.rename.1"
    kind = Kingdom.kind

    def decide(self, world: World) -> Renamed:
        kingdom = world.get(Kingdom, self.name)
        new = checked_name(world, kingdom, self.new)
        event = KingdomRenamed(kingdom.name, new)
        return rename(world, kingdom, new, event, every_holder(world, Kingdom.kind))


class RenameSettlement(Command[Renamed], frozen=True):
    """Rename a kingdom's settlement, given by its name or its hex. Others learn it by sight."""

    topic = "kingdom.rename-settlement.1"

    kingdom: str
    settlement: str
    new: str

    def decide(self, world: World) -> Renamed:
        kingdom = world.get(Kingdom, self.kingdom)
        town = own_town(world, kingdom, self.settlement)
        with at_fault("new"):
            if (new := new_name(self.new)) == town.name:
                raise Refusal.of("same-name", name=new)
            check_town_name(world, kingdom.without_settlement(town.hex), new)
        # Nothing is looked up by it: it only lists the hex among the things with former names.
        make_alias(world, AliasMade("settlement", town.name, town.hex, Hex.stream(town.hex)))
        world.emit(SettlementRenamed(kingdom.name, town.name, town.hex, new))
        world.emit(HexSettlementRenamed(town.hex, town.name, new))
        return Renamed("settlement", new, town.name)
