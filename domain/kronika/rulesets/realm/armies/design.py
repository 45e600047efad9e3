"""An army as a user describes it, part by part, checked against the rules."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from msgspec.structs import replace

from kronika.core import BadInput, Refusal, Trace, Value, World, check_range, total
from kronika.core.errors import at_fault
from kronika.core.i18n import _
from kronika.core.lazy_text import lazy_list, lazy_text
from kronika.core.names import new_name
from kronika.rulesets.realm.armies import rules
from kronika.rulesets.realm.armies.state import Army, Troops, UnitDesign, get_unit
from kronika.rulesets.realm.armies.statistics import price_of, statistics, statistics_of
from kronika.rulesets.realm.armies.talents import pick_special
from kronika.rulesets.realm.land.rules import pick_terrain
from kronika.rulesets.realm.structs import built_from

MAX_SOLDIERS = 10_000_000
MAX_NUMBER = 1000  # of speed, size steps, siege engines and bonuses
DEFAULT_HIT_DIE = 10

_SOLDIERS = lazy_text("soldiers")(lambda: _("The number of soldiers"))()


class ArmyDesign(Value, frozen=True):
    """What an army is made of. A `unit` type fills in whatever is left out."""

    soldiers: int
    cr: str | None = None
    unit: str | None = None
    hit_die: int | None = None
    size_steps: int | None = None
    mount_cr: str | None = None
    resources: tuple[tuple[str, int], ...] = ()  # (id, how many)
    speed: int | None = None
    special: tuple[str, ...] = ()
    move_costs: tuple[tuple[str, str], ...] = ()  # (terrain, points)


def draft_army(world: World, name: str, design: ArmyDesign) -> Army:
    """An army of this design at full strength, as yet of no kingdom and in no place."""
    with at_fault("unit"):
        unit, base = get_unit(world, design.unit) if design.unit else (None, None)
    soldier = checked_soldier(world, design, base)
    if design.size_steps is not None:
        with at_fault("size_steps"):
            check_range(_("The size steps"), design.size_steps, -MAX_NUMBER, MAX_NUMBER)
    troops = built_from(Troops, soldier, soldiers=design.soldiers, size_steps=design.size_steps)
    with at_fault("soldiers"):
        check_range(_SOLDIERS, design.soldiers, 1, MAX_SOLDIERS)
        check_on_ladder(world, name, troops, {})
    hp = statistics_of(world, troops, {}).max_hp
    elite = rules.rung_of(troops.cr) >= world.rule(rules.ELITE_CR)
    speed = world.rule(rules.SPEED) if soldier.speed is None else soldier.speed
    army = Army(name, troops, hp, unit=unit, elite=elite, speed=speed)
    return replace(army, special=soldier.special, move_costs=soldier.move_costs)


def checked_soldier(world: World, design: ArmyDesign, base: UnitDesign | None) -> UnitDesign:
    """All of a design but its size, laid over a unit type's."""
    if base is None:
        if design.cr is None:
            raise BadInput.of("no-cr")
        base = UnitDesign(design.cr, DEFAULT_HIT_DIE)
    speed = base.speed if design.speed is None else design.speed
    with at_fault("mount_cr"):
        mount_cr = rules.parse_rating(design.mount_cr) if design.mount_cr else base.mount_cr
    with at_fault("cr"):
        troops = Troops(rules.parse_rating(design.cr or base.cr), 1, resources=base.resources)
    for resource, count in checked_resources(world, design.resources).items():
        troops = troops.with_resource(resource, count - troops.count(resource))
    if mount_cr and not troops.count(rules.MOUNTS):
        troops = troops.with_resource(rules.pick_resource(world, rules.MOUNTS), 1)
    check_groups(world, troops)
    if speed is not None:
        with at_fault("speed"):
            check_range(_("Speed"), speed, 0, MAX_NUMBER)
    return replace(
        base,
        cr=troops.cr,
        hit_die=_hit_die(world, base.hit_die if design.hit_die is None else design.hit_die),
        speed=speed,
        mount_cr=mount_cr,
        resources=troops.resources,
        special=checked_special(world, (*base.special, *design.special)),
        move_costs=checked_move_costs(world, (*base.move_costs, *design.move_costs)),
    )


@at_fault("resources")
def checked_resources(world: World, named: Iterable[tuple[str, int]]) -> dict[str, int]:
    counts: dict[str, int] = {}
    for word, count in named:
        id = rules.pick_resource(world, word)
        if world.rule(rules.RESOURCES)[id].counted:
            what = rules.lazy_resource(id)
            check_range(what, count, 1, MAX_NUMBER)
            counts[id] = check_range(what, counts.get(id, 0) + count, 1, MAX_NUMBER)
        elif count == 1:
            counts[id] = 1
        else:
            raise Refusal.of("not-counted", resource=rules.lazy_resource(id), count=count)
    return counts


def rivals_of(world: World, troops: Troops, resource: str) -> list[str]:
    """What these troops carry that cannot be carried together with a resource."""
    table = world.rule(rules.RESOURCES)
    group = table[resource].group if resource in table else ""
    others = (id for id, _count in troops.resources if id != resource and id in table)
    return [id for id in others if group and table[id].group == group]


def check_groups(world: World, troops: Troops) -> None:
    for resource, _count in troops.resources:
        if rivals := rivals_of(world, troops, resource):
            names = map(rules.lazy_resource, (resource, *rivals))
            raise Refusal.of("resource-clash", resources=lazy_list(*names))


def check_on_ladder(world: World, name: str, troops: Troops, overrides: Mapping[str, int]) -> None:
    found = statistics_of(world, troops, overrides)
    if total(found.rung) < rules.LOWEST_RUNG:
        raise Refusal.of("acr-too-low", name=name, cr=troops.cr, soldiers=troops.soldiers)
    if found.acr_value < 1:
        world.note(
            _("{name}: an ACR of {acr} is of little use in battle.", name=name, acr=found.acr)
        )


@at_fault("special")
def checked_special(world: World, words: Iterable[str]) -> tuple[str, ...]:
    entries = [pick_special(world, word) for word in words]
    # Of two numbers for one ability, the later counts.
    latest = {entry.rstrip("0123456789") if "=" in entry else entry: entry for entry in entries}
    return tuple(sorted(latest.values()))


@at_fault("move_costs")
def checked_move_costs(
    world: World, costs: Iterable[tuple[str, str]]
) -> tuple[tuple[str, str], ...]:
    return tuple(sorted({pick_terrain(world, word): _points(cost) for word, cost in costs}.items()))


def checked_hp(world: World, army: Army, hp: int) -> int:
    return check_range(f"{army.name}: {_('HP')}", hp, 1, statistics(world, army).max_hp)


def checked_morale(world: World, army: Army, morale: int) -> int:
    least, most = world.rule(rules.DESERTION) + 1, world.rule(rules.MORALE_CAP)
    return check_range(f"{army.name}: {_('Morale')}", morale, least, most)


def checked_commander(bonus: int) -> int:
    return check_range(_("The commander's bonus"), bonus, -MAX_NUMBER, MAX_NUMBER)


def commander_name(name: str) -> str:
    return new_name(name) if name.strip() else ""


def recruiting_cost(world: World, troops: Troops) -> Trace:
    upkeep = rules.FIRST_UPKEEP.gives(total(statistics_of(world, troops, {}).upkeep))
    return (upkeep, *(price_of(world, troops, id, count) for id, count in troops.resources))


def _hit_die(world: World, sides: int) -> int:
    if sides not in (dice := world.rule(rules.HIT_DICE)):
        raise Refusal.of("bad-hit-die", sides=sides, choices=", ".join(map(str, dice)))
    return sides


def _points(text: str) -> str:
    allowed = {Fraction(halves, 2) for halves in range(1, 41)}
    spellings = {form: str(cost) for cost in allowed for form in (str(cost), f"{float(cost):g}")}
    if (points := spellings.get(text.strip().replace(",", "."))) is None:
        raise Refusal.of("bad-move-cost", text=text)
    return points
