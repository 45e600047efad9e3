"""What a turn in camp does to an army: disease, lost quarters, bare fields, and no commander."""

from kronika.core import Slot, World
from kronika.rulesets.realm.armies import events, rules
from kronika.rulesets.realm.armies.effects import change_morale
from kronika.rulesets.realm.armies.quarters import free_quarters
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.kingdoms.effects import make_check
from kronika.rulesets.realm.kingdoms.state import Kingdom


def keep_camp(world: World) -> None:
    for army in world.in_play(Army):
        if army.gone:
            continue
        if army.disease is not None:
            _sicken(world, army, army.disease + 1)
        if army.reserve and army.reserve not in free_quarters(world, army):
            world.emit(events.ReserveChanged(army.name, army.kingdom, "", army.hex))
        if army.foraging and army.hex and army.troops.soldiers >= world.rule(rules.STRIPS_A_HEX):
            bare = army.stripped == army.hex and not army.marched
            world.emit(events.HexStripped(army.name, army.kingdom, army.hex, bare))
        if army.leaderless == "unpaid":
            change_morale(world, army.name, rules.LEADERLESS.gives(-1))


def _sicken(world: World, army: Army, penalty: int) -> None:
    kingdom, cured = world.get(Kingdom, army.kingdom) if army.kingdom else None, False
    if kingdom and not kingdom.simple:
        slot = Slot(Army.stream(army.name), 0, world.turn, "disease")
        harder = (rules.DISEASE.gives(-penalty),)
        cured = make_check(world, kingdom, "stability", slot, about=army.name, extra=harder).passed
    world.emit(events.DiseaseChanged(army.name, army.kingdom, None if cured else penalty))
