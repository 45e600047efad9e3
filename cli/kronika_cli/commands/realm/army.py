"""`army`, to raise or disband one. The rest is kept apart, so that recruiting starts quickly."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from kronika.core import BadInput
from kronika.core.notation import named_number
from kronika.rulesets.realm.armies.commands.recruitment import AddArmy, DisbandArmy, RecruitArmy
from kronika.rulesets.realm.armies.design import ArmyDesign
from kronika.rulesets.realm.armies.queries import QuoteArmy
from kronika_cli.handlers import REALM, first_word, handler
from kronika_cli.parsing.declarations import Words, argument, group, option
from kronika_cli.parsing.log_line import line_words, spells, spells_as

first_word(
    "army",
    REALM,
    "Raise, equip, move and inspect armies.",
    modules=(
        f"{__name__}_care",
        f"{__name__}_command",
        __name__,
        f"{__name__}_papers",
        f"{__package__}.effects",
    ),
)

ARMY_NAME = argument("The army's name.", "NAME")
NEW_NAME = ARMY_NAME._replace(completes=())
CR = option("A soldier's challenge rating, such as 3 or 1/3.", "CR")
HIT_DIE = option("The hit die: 6, 8, 10 or 12. By default, 10.")
MOUNT_CR = option("The mounts' challenge rating. By default, 1.", "CR")
WITH = option("A resource, such as armour or siege-engines=2.", "RESOURCE[=N]", flag="--with")
SPEED = option("Movement points a turn.")
SPECIAL = option(
    "A special ability, such as flying or spellcasting=3.", "RULE", completes="special-rule"
)
MOVE_COST = option("Its own cost of entering a terrain, such as forest=1.", "TERRAIN=N", keyed=True)
PLACE = option("Where it stands.", "HEX")
MERCENARY = option("Outside the kingdom's limits, at a cost in Loyalty.")


def counted(words: Words) -> tuple[tuple[str, int], ...]:
    return tuple(named_number(word, 1) for word in words)


def move_costs(words: Words) -> tuple[tuple[str, str], ...]:
    costs = []
    for word in words:
        terrain, equals, points = word.partition("=")
        if not equals:
            raise BadInput.of("needs-number", text=word, usage=f"{word}=N")
        costs.append((terrain, points))
    return tuple(costs)


@group
def _troops(
    soldiers: int = option("How many soldiers.", required=True),
    cr: str | None = CR,
    unit: str | None = option("A unit type, which fills in what is left out.", "TYPE"),
    hit_die: int | None = HIT_DIE,
    size_steps: int | None = option("Steps on the CR ladder, in place of the size table's."),
    mount_cr: str | None = MOUNT_CR,
    resources: Words = WITH,
) -> ArmyDesign:
    return ArmyDesign(soldiers, cr, unit, hit_die, size_steps, mount_cr, counted(resources))


@group
def _movement(
    speed: int | None = SPEED, special: Words = SPECIAL, move_cost: Words = MOVE_COST
) -> dict[str, Any]:
    return {"speed": speed, "special": special, "move_costs": move_costs(move_cost)}


@handler("army quote", "--cr 3 --soldiers 100 --with weapons --with ranged")
def quote(troops: ArmyDesign = _troops) -> QuoteArmy:
    """Work out an army's statistics and price, without raising it."""
    return QuoteArmy(troops)


@handler(
    "army recruit",
    "Spears --kingdom Aldor --cr 3 --soldiers 100 --with weapons --hex 0101",
    "Wings --kingdom Aldor --unit Griffins --soldiers 25",
)
def recruit(
    name: str = NEW_NAME,
    kingdom: str = option("The kingdom that pays for it.", "NAME", required=True),
    troops: ArmyDesign = _troops,
    mercenary: bool = MERCENARY,
    hex: str | None = PLACE,
    movement: dict[str, Any] = _movement,
    tactic: Words = option("The tactic that a military academy in its hex teaches.", "ID"),
) -> RecruitArmy:
    """Raise an army at a kingdom's cost. It serves from the next turn."""
    design = replace(troops, **movement)
    return RecruitArmy(name, kingdom, design, mercenary, hex, tactic)


@handler(
    "army add",
    "Ogres --cr 3 --soldiers 100 --hex 0105",
    "Guard --kingdom Aldor --cr 4 --soldiers 100 --hp 10 --tactic shield-wall",
)
def add(
    name: str = NEW_NAME,
    troops: ArmyDesign = _troops,
    kingdom: str | None = option("Its kingdom. With none, it is hostile to all.", "NAME"),
    mercenary: bool = MERCENARY,
    hex: str | None = PLACE,
    movement: dict[str, Any] = _movement,
    hp: int | None = option("Its present HP."),
    morale: int = option("Its present Morale."),
    commander: int = option("The commander's bonus to Morale checks."),
    commander_name: str = option("The commander's name.", "NAME", completes="character"),
    tactic: Words = option("A tactic that it knows.", "ID"),
) -> AddArmy:
    """Record an army that is in the field already: ready at once, free of charge and of limits."""
    design = replace(troops, **movement)
    return AddArmy(
        name, design, kingdom, hex, hp, morale, commander, commander_name, tactic, mercenary
    )


@handler("army disband", "Levy")
def disband(name: str = ARMY_NAME) -> DisbandArmy:
    """Send an army home. Its upkeep ends, and nothing is refunded."""
    return DisbandArmy(name)


def _spelt_recruit(c: RecruitArmy) -> Iterable[str]:
    design = c.design
    return line_words(
        "army recruit",
        c.name,
        kingdom=c.kingdom,
        soldiers=design.soldiers,
        cr=design.cr,
        unit=design.unit,
        hit_die=design.hit_die,
        size_steps=design.size_steps,
        mount_cr=design.mount_cr,
        with_=tuple(id if count == 1 else f"{id}={count}" for id, count in design.resources),
        mercenary=c.mercenary,
        hex=c.hex,
        speed=design.speed,
        special=design.special,
        move_cost=tuple(map("=".join, design.move_costs)),
        tactic=c.tactics,
    )


spells(RecruitArmy, _spelt_recruit)


spells_as(
    AddArmy,
    "army add NAME --kingdom --soldiers --cr --unit --hit-die --size-steps --mount-cr "
    "--with=resources --mercenary --hex --speed --special --move-cost=move_costs --hp "
    "--morale --commander --commander-name --tactic=tactics",
)
spells_as(DisbandArmy, "army disband NAME")
