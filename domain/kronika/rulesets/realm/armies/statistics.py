"""What follows from an army's troops under the rules in force, each number with its trace."""

from collections.abc import Mapping
from fractions import Fraction
from math import ceil, floor

from kronika.core import Modifier, Trace, Value, World, total
from kronika.rulesets.realm.armies import rules
from kronika.rulesets.realm.armies.rules import rating_at, rung_of
from kronika.rulesets.realm.armies.state import Army, Troops
from kronika.rulesets.realm.armies.talents import forage_boon, talents_of
from kronika.rulesets.realm.kingdoms.attributes import NO_REFUND
from kronika.rulesets.realm.lasting.state import effect_terms


class Statistics(Value, frozen=True):
    acr: str
    rung: Trace  # adds up to the ACR's place on the ladder
    hp: Trace  # at full strength
    om: Trace
    dv: Trace
    upkeep: Trace  # without this turn's potions
    tactic_slots: Trace

    @property
    def acr_value(self) -> Fraction:
        return Fraction(self.acr)

    @property
    def max_hp(self) -> int:
        return total(self.hp)


def statistics(world: World, army: Army) -> Statistics:
    return statistics_of(world, army.troops, dict(army.overrides), army)


def statistics_of(
    world: World, troops: Troops, overrides: Mapping[str, int], army: Army | None = None
) -> Statistics:
    """With the `army`, also what its abilities, its commander and its health always give."""

    def overridden(statistic: str, *terms: Modifier) -> Trace:
        if lasting := effect_terms(army.effects if army else (), statistic):
            terms += lasting
            if statistic == "upkeep" and total(terms) < 0:
                terms += (NO_REFUND.gives(-total(terms)),)
        if statistic not in overrides:
            return terms
        return (*terms, rules.OVERRIDE.gives(overrides[statistic] - total(terms)))

    rung = overridden("acr", *_rung(world, troops))
    acr = rating_at(total(rung))
    value = Fraction(acr)
    # A resource whose row has left the table has no effect.
    rows = ((id, world.rule(rules.RESOURCES).get(id), count) for id, count in troops.resources)
    carried = [(id, row, count) for id, row, count in rows if row]
    om = (rules.RESOURCES.gives(row.om, id) for id, row, _n in carried if row.om)
    dv = (rules.RESOURCES.gives(row.dv, id) for id, row, _n in carried if row.dv)
    upkeep = (_upkeep_of(world, troops, id, row, n) for id, row, n in carried if row.upkeep)
    whole = rules.ACR.gives(floor(value))
    talents = [one for one in talents_of(world, army, whole.value) if one.constant] if army else []
    sick = (rules.DISEASE.gives(-army.disease),) if army and army.disease else ()

    def given(column: str) -> Trace:
        terms = (one.gives(one.amount(getattr(one.effect, column))) for one in talents)
        return tuple(term for term in terms if term.value)

    return Statistics(
        acr=acr,
        rung=rung,
        hp=overridden("max-hp", _hit_points(world, value, troops.hit_die)),
        om=overridden("om", whole, *om, *given("om"), *sick),
        dv=overridden(
            "dv", rules.BASE_DV.gives(world.rule(rules.BASE_DV)), whole, *dv, *given("dv"), *sick
        ),
        upkeep=overridden("upkeep", rules.ACR.gives(ceil(value)), *upkeep),
        tactic_slots=overridden(
            "tactic-slots", rules.TACTIC_ROOM.gives(floor(value / 2)), *given("tactics")
        ),
    )


def _upkeep_of(world: World, troops: Troops, id: str, row: rules.Resource, count: int) -> Modifier:
    if row.counted or not world.rule(rules.UPKEEP_BY_SIZE):
        return rules.RESOURCES.gives(row.upkeep * count, id)
    multiplier = Fraction(size_of(world, troops.soldiers)[1].price)
    return rules.RESOURCES.gives(ceil(row.upkeep * multiplier), id)


def size_of(world: World, soldiers: int) -> tuple[int, rules.Size]:
    """The size table's row, with the least number of soldiers that names it."""
    sizes = world.rule(rules.SIZES)
    least = max(least for least in sizes if least <= soldiers)
    return least, sizes[least]


def morale_bonus(army: Army) -> Trace:
    """What is added to the d20 of a Morale check."""
    commander = (rules.COMMANDER.gives(army.commander),) if army.commander else ()
    shamed = (rules.RANSOMED.gives(-1),) if army.officer.ransoms >= 2 else ()
    return (
        rules.MORALE.gives(army.morale),
        *commander,
        *shamed,
        *effect_terms(army.effects, "morale"),
    )


def has_room_for_tactic(world: World, army: Army) -> bool:
    return len(army.tactics) < total(statistics(world, army).tactic_slots)


def upkeep_due(world: World, army: Army) -> Trace:
    """This turn's bill, potions included."""
    upkeep = statistics(world, army).upkeep
    if army.leaderless == "paid-double":
        upkeep += (rules.DOUBLE_PAY.gives(total(upkeep)),)
    if army.reserve:
        upkeep += (rules.RESERVE.gives(ceil(total(upkeep) / 4) - total(upkeep)),)
    if army.foraging and (boon := forage_boon(world, army)):
        upkeep += (Modifier(boon.rule, -(total(upkeep) // 2), boon.id),)
    if not army.potions_used:
        return upkeep
    potions = army.potions_used * world.rule(rules.POTION_UPKEEP)
    return (*upkeep, rules.POTION_UPKEEP.gives(potions, str(army.potions_used)))


def price_of(world: World, troops: Troops, resource: str, count: int) -> Modifier:
    """What it costs to give these troops a resource."""
    row = world.rule(rules.RESOURCES)[resource]
    if row.counted:
        return rules.RESOURCES.gives(row.price * count, resource)
    price = row.price * (ceil(Fraction(troops.mount_cr or 1)) if resource == rules.MOUNTS else 1)
    multiplier = Fraction(size_of(world, troops.soldiers)[1].price)
    return rules.RESOURCES.gives(ceil(price * multiplier), resource)


def _rung(world: World, troops: Troops) -> Trace:
    base = rules.SOLDIER_CR.gives(rung_of(troops.cr), troops.cr)
    mount = troops.mount_cr or "1"
    if troops.count(rules.MOUNTS) and rung_of(mount) > base.value:
        base = rules.MOUNT_CR.gives(rung_of(mount), mount)
    if troops.size_steps is not None:
        return base, rules.OWN_STEPS.gives(troops.size_steps)
    least, size = size_of(world, troops.soldiers)
    return base, rules.SIZES.gives(size.steps, str(least))


def _hit_points(world: World, acr: Fraction, hit_die: int) -> Modifier:
    # A die whose row has left the table gives its average, as those in the table do.
    factor = world.rule(rules.HIT_DICE).get(hit_die, (hit_die + 1) / 2)
    return rules.HIT_DICE.gives(max(1, floor(acr * Fraction(str(factor)))), str(hit_die))
