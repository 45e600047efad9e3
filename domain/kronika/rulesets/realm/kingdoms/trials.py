"""The throws that follow a turn's edicts. An order throws no dice, so it leaves a `Trial`."""

from kronika.core import World
from kronika.rulesets.realm.council.commands import has_died
from kronika.rulesets.realm.council.events import LeaderLeft, RolesUnsettled
from kronika.rulesets.realm.council.rules import CHANGES
from kronika.rulesets.realm.kingdoms import effects, events
from kronika.rulesets.realm.kingdoms.state import Kingdom, Trial
from kronika.rulesets.realm.land.features import FEATURES, RUIN

_RUIN_DIE = 4
# The Unrest if a Stability check is passed, and the die for it if not.
_UPHEAVALS: dict[events.UnrestCause, tuple[int, int]] = {"capital": (1, 6), "free-city": (0, 4)}


def hold_trials(world: World) -> None:
    for kingdom in world.every(Kingdom):
        name = kingdom.name
        for leader in kingdom.leaders:
            if has_died(world, leader):
                world.emit(LeaderLeft(name, leader.role, leader.person, "death"))
        if kingdom.unsettled:
            world.emit(RolesUnsettled(name, ()))
        for number, trial in enumerate(kingdom.trials, 1):
            _hold(world, world.get(Kingdom, name), trial, f"{trial.kind}-{number}")
        if kingdom.trials:
            world.emit(events.TrialsHeld(name))


def _hold(world: World, kingdom: Kingdom, trial: Trial, purpose: str) -> None:
    name, slot = kingdom.name, effects.turn_slot(world, kingdom, purpose)
    if trial.kind == "ruin":
        throw = world.throw(name, slot, _RUIN_DIE)
        world.emit(events.SalvageRolled(name, throw))
        saved, town = min(throw.total, trial.amount), kingdom.settlement_at(trial.about)
        terms = (FEATURES.gives(saved, RUIN),)
        effects.receive(world, name, saved, "building", town.name if town else "", terms)
    elif trial.kind == "office":
        bonus = (CHANGES.gives(trial.amount),)
        if not effects.make_check(world, kingdom, "loyalty", slot, "office", extra=bonus).passed:
            world.emit(RolesUnsettled(name, tuple(sorted({*kingdom.unsettled, trial.about}))))
    else:
        unrest, sides = _UPHEAVALS[trial.kind]
        apart = effects.distance_terms(world, kingdom, trial.about)
        check = effects.make_check(
            world, kingdom, "stability", slot, trial.kind, trial.about, extra=apart
        )
        if not check.passed:
            unrest = effects.roll_unrest(
                world, kingdom, f"unrest-{purpose.rpartition('-')[2]}", sides
            )
        effects.change_unrest(world, name, unrest, trial.kind)
