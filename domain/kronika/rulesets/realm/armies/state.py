"""Armies and unit types as they stand. `statistics` derives their ACR, OM, DV and upkeep."""

from typing import Literal, Self

from msgspec.structs import replace

from kronika.core import Aggregate, Part, Readers, Refusal, World, owned_by, shared_by, total
from kronika.core.i18n import N_
from kronika.rulesets.realm.lasting.state import Effect, effect_terms

Status = Literal["mustering", "ready", "routed", "destroyed", "deserted", "disbanded"]
GONE: tuple[Status, ...] = ("destroyed", "deserted", "disbanded")

STATUS_NAMES: dict[Status, str] = {
    "mustering": N_("mustering"),
    "ready": N_("ready"),
    "routed": N_("routed"),
    "destroyed": N_("destroyed"),
    "deserted": N_("deserted"),
    "disbanded": N_("disbanded"),
}

_TURN = (
    "battle",
    "battles",
    "marched",
    "fought",
    "potions_used",
    "rested",
    "foraging",
    "at_bay",
    "stripped",
)
_OWN = ("troops", "kingdom", "unit", "elite", "mercenary", "special", "move_costs", "speed")


class Troops(Part, frozen=True):
    """Who the soldiers are and what they carry."""

    cr: str
    soldiers: int
    hit_die: int = 10
    size_steps: int | None = None  # in place of the size table's
    mount_cr: str | None = None
    resources: tuple[tuple[str, int], ...] = ()  # (id, how many), by id

    def count(self, resource: str) -> int:
        return dict(self.resources).get(resource, 0)

    def with_resource(self, resource: str, change: int) -> Self:
        counts = dict(self.resources) | {resource: self.count(resource) + change}
        held = tuple(sorted((id, count) for id, count in counts.items() if count > 0))
        mount_cr = self.mount_cr if counts.get("mounts") else None
        return replace(self, resources=held, mount_cr=mount_cr)


class Duty(Part, frozen=True):
    """Where an army goes turn after turn, until it is told to march or halt."""

    task: Literal["patrol", "guard", "follow"]
    hexes: tuple[str, ...] = ()  # the post, or the round from the hex that comes next
    leader: str = ""  # the army that it follows, by the name that was given
    by_charts: bool = False

    def after(self, path: tuple[str, ...]) -> Self:
        hexes = self.hexes
        for hex in path:
            if hexes[:1] == (hex,):
                hexes = (*hexes[1:], hex)
        return replace(self, hexes=hexes)


Captivity = Literal["", "dead", "captured", "escaped", "ransomed"]


class Officer(Part, frozen=True):
    """A commander's sheet. His name and his bonus to Morale checks are the army's fields."""

    charisma: int = 0
    level: int = 1
    ranks: int = 0  # in the soldier's profession
    feat: bool = False  # Leadership
    role: str = ""  # as one of the kingdom's leaders
    boons: tuple[str, ...] = ()  # such as `triage` or `bonus-tactic=taunt`
    sought: str = ""  # the boon that his next victory is to win
    ransoms: int = 0
    # Once his army is destroyed:
    fate: Captivity = ""
    captor: str | None = None  # a kingdom
    ransom: int = 0

    @property
    def leadership(self) -> int:
        return self.level + self.charisma + 3 * self.feat

    @property
    def experience(self) -> int:
        """It adds to his bonus, and to his room for boons."""
        return max(self.ranks // 5, self.level // 6, 1) if self.role else self.ranks // 5

    @property
    def most_boons(self) -> int:
        return 1 + self.experience


class Army(Aggregate, frozen=True):
    kind = "army"
    unknown = "unknown-army"
    noun = N_("army")
    known_to = owned_by("kingdom")
    planned = True
    renamable = True
    counters = ("battles",)
    passing = (*_TURN, "hp", "morale", "status", "came_from", "route", "trail", "trail_turn")
    holds_names = (("kingdom", "kingdom captor"),)

    troops: Troops
    hp: int
    kingdom: str | None = None
    status: Status = "ready"
    unit: str | None = None  # the unit type that it was raised as
    elite: bool = False
    mercenary: bool = False
    morale: int = 0
    commander: int = 0  # the bonus to Morale checks
    commander_name: str = ""
    tactics: tuple[str, ...] = ()  # besides `withdraw`, which all know
    special: tuple[str, ...] = ()  # such as spellcaster, flying or darkvision
    move_costs: tuple[tuple[str, str], ...] = ()  # (terrain, cost such as "1" or "1/2")
    overrides: tuple[tuple[str, int], ...] = ()  # (statistic, value); an ACR as its rung
    speed: int = 3
    hex: str | None = None
    came_from: str | None = None
    waypoints: tuple[str, ...] = ()  # what is left of its march
    route: tuple[tuple[str, int], ...] = ()  # (hex, half points); none if it goes by its charts
    duty: Duty | None = None
    trail: tuple[str, ...] = ()  # its latest march, with both ends
    trail_turn: int = 0
    battle: str | None = None
    battles: int = 0  # how many it has begun, the present one included
    marched: bool = False  # this turn
    fought: bool = False  # this turn
    potions_used: int = 0  # this turn
    rested: int = 0  # turns running, while wounded
    recovery_cap: int | None = None  # the most HP that a turn's rest may give; 0 blocks it
    arrears: int = 0  # BP
    arrears_morale: int = 0  # what paying them restores
    effects: tuple[Effect, ...] = ()

    @property
    def pace(self) -> int:
        """Its speed with lasting effects, and halved while it lives off the land."""
        speed = max(0, self.speed + total(effect_terms(self.effects, "speed")))
        return speed // 2 if self.foraging else speed

    former_names: tuple[str, ...] = ()
    officer: Officer = Officer()
    leaderless: Literal["", "unpaid", "paid-double"] = ""
    disease: int | None = None  # its penalty to OM and DV, which is 0 when newly caught
    reserve: str = ""  # the building that quarters it
    foraging: bool = False  # this turn
    stripped: str | None = (
        None  # the hex that it last lived off, if it is large enough to strip one
    )
    at_bay: bool = False  # it was routed, and is ready only for the battle that it is in

    @property
    def gone(self) -> bool:
        return self.status in GONE

    def is_spent(self) -> bool:
        waiting = self.battle or self.officer.fate == "captured"
        return self.gone and not waiting and self == self.with_turn_closed()

    @property
    def draws_upkeep(self) -> bool:
        return bool(self.kingdom) and not self.gone and self.status != "mustering"

    @property
    def boons(self) -> tuple[str, ...]:
        return self.officer.boons

    @property
    def leadership(self) -> int:
        return self.officer.leadership

    def in_bout(self) -> str:
        return self.battle or ""

    def count(self, resource: str) -> int:
        return self.troops.count(resource)

    def has(self, resource: str) -> bool:
        return self.troops.count(resource) > 0

    def halted(self) -> Self:
        return replace(self, waypoints=(), route=())

    def with_turn_closed(self, rested: int = 0) -> Self:
        return replace(
            self, marched=False, fought=False, potions_used=0, rested=rested, foraging=False
        )

    def out_of_service(self, status: Status) -> Self:
        """Only what tells its story is left. It leaves a battle by an event of its own."""
        still = replace(
            self.halted().with_turn_closed(), came_from=None, trail=(), trail_turn=0, duty=None
        )
        return replace(
            still,
            status=status,
            arrears=0,
            arrears_morale=0,
            reserve="",
            at_bay=False,
            disease=None,
        )

    def fit_for_play(self, published: Self) -> Self:
        if self.gone and not published.gone:
            return replace(published, **{field: getattr(self, field) for field in _OWN})
        return self

    def redacted(self, readers: Readers) -> Self:
        """The route that lies ahead was chosen with the whole map at hand."""
        return replace(self, route=(), battle=self.battle and readers.battle_name(self.battle))


class UnitDesign(Part, frozen=True):
    cr: str
    hit_die: int = 10
    speed: int | None = None
    mount_cr: str | None = None
    resources: tuple[tuple[str, int], ...] = ()
    special: tuple[str, ...] = ()
    move_costs: tuple[tuple[str, str], ...] = ()
    buildings: tuple[tuple[str, int], ...] = ()  # (id, how many) that the kingdom needs
    lore: int = 0


class UnitType(Aggregate, frozen=True):
    kind = "unit"
    unknown = "unknown-unit-type"
    noun = N_("unit type")
    known_to = shared_by("known_by", public="public")
    holds_names = (("kingdom", "holders met_by"),)

    design: UnitDesign | None = None  # None once it is withdrawn
    public: bool = True
    # Of a kingdom's own design: who may recruit it, and who has only met such an army.
    holders: tuple[str, ...] = ()
    met_by: tuple[str, ...] = ()

    @property
    def known_by(self) -> tuple[str, ...]:
        return (*self.holders, *self.met_by)

    def is_known_to(self, kingdom: str) -> bool:
        return self.public or kingdom in self.known_by

    def is_open_to(self, kingdom: str) -> bool:
        return self.public or kingdom in self.holders

    def redacted(self, readers: Readers) -> Self:
        """Who else has the design, or has met it, stays a secret."""
        holders, met_by = (
            tuple(name for name in names if name in readers.kingdoms)
            for names in (self.holders, self.met_by)
        )
        return replace(self, holders=holders, met_by=met_by)

    def is_empty(self) -> bool:
        return self.design is None


def get_unit(world: World, name: str) -> tuple[str, UnitDesign]:
    unit = world.get(UnitType, name)
    if unit.design is None:
        raise Refusal.of("unit-removed", name=unit.name)
    return unit.name, unit.design


def units_open_to(world: World, kingdom: str) -> list[UnitType]:
    return [unit for unit in world.every(UnitType) if unit.design and unit.is_open_to(kingdom)]
