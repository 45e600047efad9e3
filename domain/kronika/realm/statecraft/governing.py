"""Edicts, and checks that the game master calls for."""

from typing import Any, cast

from msgspec.structs import replace

from kronika.core.dice import Slot
from kronika.core.errors import Refusal
from kronika.core.model import Command, Value
from kronika.core.names import pick_id
from kronika.core.text import N_, _
from kronika.core.world import World
from kronika.realm.kingdoms.checks import BY_HAND, CheckMade, make_check
from kronika.realm.kingdoms.state import ATTRIBUTES, Attribute, Kingdom, KingdomEvent
from kronika.realm.kingdoms.tables import EDICT_TABLES
from kronika.realm.kingdoms.words import aliases, edict_names, statistic_names
from kronika.realm.statecraft.inputs import pick_militarism


class EdictIssued(KingdomEvent, frozen=True):
    topic = "kingdom.edict-issued.1"

    edict: str
    before: str
    level: str  # a number, or an id of militarism

    def evolve(self, state: Kingdom, /) -> Kingdom:
        level = self.level if self.edict == "militarism" else int(self.level)
        change: dict[str, Any] = {self.edict: level}
        return replace(state, **change)


class IssueEdict(Command[None], frozen=True):
    """Set the level of holidays, promotion or taxes, or the kingdom's militarism."""

    topic = "kingdom.issue-edict.1"

    kingdom: str
    edict: str
    level: str

    def decide(self, world: World) -> None:
        kingdom = world.get(Kingdom, self.kingdom)
        unknown = N_("There is no edict “{name}”.")
        edict = pick_id(self.edict, edict_names(), aliases(edict_names), unknown)
        if edict == "militarism":
            level = pick_militarism(world, self.level)
        else:
            levels = map(str, world.rule(EDICT_TABLES[edict]))
            level = pick_id(self.level, levels, None, N_("This edict has no level “{name}”."))
            if kingdom.simple:
                world.note(
                    _(
                        "{kingdom}: this edict has no effect on a fixed income.",
                        kingdom=kingdom.name,
                    )
                )
        if (before := str(getattr(kingdom, edict))) == level:
            world.note(_("{kingdom}: it was so already.", kingdom=kingdom.name))
        else:
            world.emit(EdictIssued(kingdom.name, edict, before, level))


class CheckResult(Value, frozen=True):
    total: int
    dc: int
    passed: bool
    check: CheckMade


class MakeKingdomCheck(Command[CheckResult], frozen=True):
    """An Economy, Loyalty or Stability check, as a kingdom event may call for."""

    topic = "kingdom.check.1"

    kingdom: str
    attribute: str
    face: int | None = None

    def decide(self, world: World) -> CheckResult:
        kingdom = world.get(Kingdom, self.kingdom)
        unknown = N_("A kingdom makes no check of “{name}”.")
        id = pick_id(self.attribute, ATTRIBUTES, aliases(statistic_names), unknown)
        if kingdom.simple:
            raise Refusal(
                _("{kingdom}: with a fixed income, no checks are made.", kingdom=kingdom.name),
                _("`kingdom set NAME --full` brings in the full rules."),
            )
        slot = Slot(Kingdom.stream(kingdom.name), 0, world.turn, f"check-{kingdom.checks + 1}")
        check = make_check(world, kingdom, cast("Attribute", id), slot, BY_HAND, face=self.face)
        return CheckResult(check.total, check.dc, check.passed, check)
