"""What a kingdom does for its armies: the roster, the Recruitment Edict, supplies and walls."""

from collections.abc import Sequence

from msgspec.structs import replace

from kronika.core.errors import Refusal
from kronika.core.names import fold, fold_id
from kronika.core.rules import Trace, total
from kronika.core.text import _
from kronika.core.world import World
from kronika.realm.kingdoms.attributes import elite_limit, soldier_limit, under_arms
from kronika.realm.kingdoms.holdings import buildings_of, improvements_on
from kronika.realm.kingdoms.limits import use_limit
from kronika.realm.kingdoms.relations import friendly
from kronika.realm.kingdoms.state import Kingdom, KingdomEvent, Loss, Troop
from kronika.realm.kingdoms.tables import BUILDINGS, IMPROVEMENTS, MILITARISM
from kronika.realm.land.hexes import Hex


class ArmyEnlisted(KingdomEvent, frozen=True):
    """An army joins the roster, or its entry changes and keeps its place."""

    topic = "kingdom.enlisted.1"

    army: str
    soldiers: int
    elite: bool
    mercenary: bool

    def evolve(self, state: Kingdom, /) -> Kingdom:
        troop = Troop(self.army, self.soldiers, self.elite, self.mercenary)
        if (old := state.troop(self.army)) is None:
            return replace(state, armies=(*state.armies, troop))
        return replace(state, armies=tuple(troop if t is old else t for t in state.armies))


class ArmyDischarged(KingdomEvent, frozen=True):
    topic = "kingdom.discharged.1"

    army: str

    def evolve(self, state: Kingdom, /) -> Kingdom:
        left = tuple(troop for troop in state.armies if fold(troop.army) != fold(self.army))
        return replace(state, armies=left)


class LossSuffered(KingdomEvent, frozen=True):
    topic = "kingdom.loss-suffered.1"

    army: str
    economy: int
    loyalty: int
    stability: int

    def evolve(self, state: Kingdom, /) -> Kingdom:
        loss = Loss(self.army, self.economy, self.loyalty, self.stability)
        losses = sorted((*state.losses, loss), key=lambda entry: fold(entry.army))
        return replace(state, losses=tuple(losses))


def enlist(world: World, kingdom: str, troop: Troop) -> None:
    """Put an army on the roster, whatever the limits. For recruits, `admit_recruits` first."""
    name = world.get(Kingdom, kingdom).name
    world.emit(ArmyEnlisted(name, troop.army, troop.soldiers, troop.elite, troop.mercenary))


def discharge(world: World, kingdom: str, army: str) -> None:
    """Take a destroyed, deserted or disbanded army off the roster."""
    holder = world.get(Kingdom, kingdom)
    if troop := holder.troop(army):
        world.emit(ArmyDischarged(holder.name, troop.army))


def suffer_loss(world: World, kingdom: str, loss: Loss) -> None:
    """Take the size table's penalties for a destroyed army."""
    if loss != Loss(loss.army):
        name = world.get(Kingdom, kingdom).name
        world.emit(LossSuffered(name, loss.army, loss.economy, loss.loyalty, loss.stability))


def admit_recruits(world: World, kingdom: str, troop: Troop) -> None:
    """Hold a new army against the elite limit and the turn's, and warn of the soldier limit."""
    holder = world.get(Kingdom, kingdom)
    soldiers, elites = under_arms(holder)
    if not troop.mercenary:
        if troop.elite and elites + troop.soldiers > (most := total(elite_limit(world, holder))):
            raise Refusal(
                _(
                    "{kingdom}: the elite limit is {most} soldiers ({rule}); "
                    "{army} would make it {count}.",
                    kingdom=holder.name,
                    most=most,
                    rule=MILITARISM.id,
                    army=troop.army,
                    count=elites + troop.soldiers,
                ),
                _("Recruit fewer, hire mercenaries, or raise the kingdom's militarism."),
            )
        if soldiers + troop.soldiers > (most := total(soldier_limit(world, holder))):
            world.note(
                _(
                    "{kingdom}: soldiers under arms: {count}, over the limit of {most}. "
                    "Loyalty suffers while that lasts.",
                    kingdom=holder.name,
                    count=soldiers + troop.soldiers,
                    most=most,
                )
            )
    use_limit(world, holder.name, "foundings")


def can_supply(kingdom: Kingdom, resource: str, needs: Sequence[str]) -> bool:
    """Whether it has the resource by trade, or one of the buildings that make it."""
    if not needs or resource in dict(kingdom.supplies):
        return True
    return not set(map(fold_id, needs)).isdisjoint(map(fold_id, kingdom.buildings))


def count_buildings(kingdom: Kingdom, building: str) -> int:
    return sum(fold_id(built) == fold_id(building) for built in kingdom.buildings)


def tactics_taught(world: World, kingdom: Kingdom, hex: str | None) -> int:
    """How many tactics the settlement in this hex teaches its recruits."""
    town = kingdom.settlement_at(hex)
    rows = buildings_of(world, town.buildings if town else ())
    return max((row.tactics for _id, row, _count in rows), default=0)


def fortification_at(world: World, hex: str | None, kingdom: str | None) -> Trace:
    """The walls that shelter a kingdom's army in a hex: its own, or an ally's."""
    place = world.find(Hex, hex) if hex and kingdom else None
    if place is None or not friendly(world, place.owner, kingdom):
        return ()
    holder = world.find(Kingdom, place.owner) if place.owner and place.settlement else None
    town = holder.settlement_at(hex) if holder else None
    improvements = improvements_on(world, [place])
    walls = buildings_of(world, town.buildings if town else ())
    return (
        *(IMPROVEMENTS.gives(row.defence, id) for id, row, _n in improvements if row.defence),
        *(BUILDINGS.gives(row.defence * count, id) for id, row, count in walls if row.defence),
    )
