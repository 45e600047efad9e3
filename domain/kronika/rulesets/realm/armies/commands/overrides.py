"""The game master's word on an army, over the rules'."""

from typing import Literal

from kronika.core import BadInput, Command, Refusal, World, check_range, total
from kronika.core.i18n import _
from kronika.core.names import fold_id, pick_id
from kronika.rulesets.realm.armies import effects, rules
from kronika.rulesets.realm.armies.commands.recruitment import ArmyOutcome, outcome
from kronika.rulesets.realm.armies.design import MAX_NUMBER, checked_hp, checked_morale
from kronika.rulesets.realm.armies.events import (
    NumberOverridden,
    PlaceOverridden,
    StatisticOverridden,
    StatusOverridden,
)
from kronika.rulesets.realm.armies.rules import STATISTIC_NAMES, parse_rating, pick_status, rung_of
from kronika.rulesets.realm.armies.state import GONE, Army
from kronika.rulesets.realm.armies.statistics import statistics
from kronika.rulesets.realm.kingdoms.military import enlist
from kronika.rulesets.realm.land.state import hex_at

_MOST = 1_000_000
_RANGES = {
    "max-hp": (1, _MOST),
    "om": (-MAX_NUMBER, _MOST),
    "dv": (-MAX_NUMBER, _MOST),
    "upkeep": (0, _MOST),
    "tactic-slots": (0, MAX_NUMBER),
}
DERIVED = ("acr", *_RANGES)
_NOWHERE = ("none", "brak")


class OverrideArmy(Command[ArmyOutcome], frozen=True):
    """Set any of an army's numbers, its place or its status, for a reason that is recorded.

    A derived statistic keeps its value, whatever the army gains or loses, until it is in `clear`.
    """

    topic = "army.override.1"

    name: str
    reason: str
    acr: str | None = None
    max_hp: int | None = None
    om: int | None = None
    dv: int | None = None
    upkeep: int | None = None
    tactic_slots: int | None = None
    clear: tuple[str, ...] = ()
    hp: int | None = None
    morale: int | None = None
    speed: int | None = None
    hex: str | None = None  # "none" takes it off the map
    status: str | None = None

    def decide(self, world: World) -> ArmyOutcome:
        name = world.get(Army, self.name).name
        if self == OverrideArmy(self.name, self.reason):
            raise BadInput.of("no-override", command="army override")
        if not self.reason.strip():
            raise BadInput.of("army-override-reason")
        if self.status is not None:
            self._set_status(world, world.get(Army, name), self.status)
        if self != OverrideArmy(self.name, self.reason, status=self.status):
            self._set_statistics(world, effects.serving(world, name))
            self._set_numbers(world, world.get(Army, name))
        return outcome(world, name)

    def _set_status(self, world: World, army: Army, word: str) -> None:
        status = pick_status(word)
        effects.check_out_of_battle(army)
        world.emit(StatusOverridden(army.name, army.kingdom, army.status, status, self.reason))
        if status in GONE:
            effects.strike_off(world, army)
        elif army.gone:  # it comes back, and must be fit to serve
            if army.kingdom:
                enlist(world, army.kingdom, effects.enlistment_of(army))
            if not army.hp and self.hp is None:
                self._set_number(world, army, "hp", 1)
            if army.morale <= (desertion := world.rule(rules.DESERTION)) and self.morale is None:
                self._set_number(world, army, "morale", desertion + 1)

    def _set_statistics(self, world: World, army: Army) -> None:
        full = statistics(world, army).max_hp
        for word in self.clear:
            id = pick_id(word, DERIVED, {"hp": "max-hp"}, "unknown-army-statistic")
            if id not in dict(army.overrides):
                raise Refusal.of("not-overridden", army=army.name, statistic=id)
            self._set_statistic(world, army.name, id, None)
        if self.acr is not None:
            self._set_statistic(world, army.name, "acr", rung_of(parse_rating(self.acr)))
        for id, limits in _RANGES.items():
            if (value := getattr(self, id.replace("-", "_"))) is not None:
                check_range(_(STATISTIC_NAMES[id]), value, *limits)
                self._set_statistic(world, army.name, id, value)
        if statistics(world, world.get(Army, army.name)).max_hp != full:
            effects.follow_strength(world, army.name, full)

    def _set_statistic(self, world: World, name: str, id: str, value: int | None) -> None:
        army = world.get(Army, name)
        changed = StatisticOverridden(name, army.kingdom, id, value, "", "", "").evolve(army)
        before, after = _shown(world, army, id), _shown(world, changed, id)
        world.emit(StatisticOverridden(name, army.kingdom, id, value, before, after, self.reason))

    def _set_numbers(self, world: World, army: Army) -> None:
        if self.hp is not None:
            self._set_number(world, army, "hp", checked_hp(world, army, self.hp))
        if self.morale is not None:
            self._set_number(world, army, "morale", checked_morale(world, army, self.morale))
        if self.speed is not None:
            check_range(_("Speed"), self.speed, 0, MAX_NUMBER)
            self._set_number(world, army, "speed", self.speed)
        if self.hex is not None:
            effects.check_out_of_battle(army)
            place = None if fold_id(self.hex) in _NOWHERE else hex_at(world, self.hex).name
            world.emit(PlaceOverridden(army.name, army.kingdom, army.hex, place, self.reason))

    def _set_number(
        self, world: World, army: Army, id: Literal["hp", "morale", "speed"], value: int
    ) -> None:
        before = getattr(army, id)
        world.emit(NumberOverridden(army.name, army.kingdom, id, before, value, self.reason))


def _shown(world: World, army: Army, id: str) -> str:
    found = statistics(world, army)
    if id == "acr":
        return found.acr
    return str(total(getattr(found, id.removeprefix("max-").replace("-", "_"))))
