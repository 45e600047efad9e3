"""Finding the army that a command names, in a state fit for it."""

from kronika.core.errors import Refusal
from kronika.core.text import _
from kronika.core.world import World
from kronika.realm.armies.army import STATUS_NAMES, Army
from kronika.realm.kingdoms.state import Troop


def serving(world: World, name: str) -> Army:
    army = world.get(Army, name)
    if army.gone:
        raise Refusal(
            _(
                "{army} no longer serves: {status}.",
                army=army.name,
                status=_(STATUS_NAMES[army.status]),
            ),
            _("`army override --status ready` brings an army back."),
        )
    return army


def check_out_of_battle(army: Army) -> Army:
    if army.battle:
        raise Refusal(
            _("{army} is in a battle.", army=army.name), _("Finish it first, with `battle run`.")
        )
    return army


def in_camp(world: World, name: str) -> Army:
    return check_out_of_battle(serving(world, name))


def as_troop(army: Army) -> Troop:
    return Troop(army.name, army.troops.soldiers, army.elite, army.mercenary)
