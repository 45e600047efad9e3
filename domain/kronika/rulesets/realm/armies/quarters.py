"""Where an army in reserve is quartered, and which settlements are under siege."""

from kronika.core import HouseRule, Origin, Refusal, Row, World
from kronika.core.i18n import N_
from kronika.rulesets.realm.armies.rules import Positive
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.armies.statistics import size_of
from kronika.rulesets.realm.armies.talents import held_by
from kronika.rulesets.realm.battles.rules import SIEGES
from kronika.rulesets.realm.fog.state import sightings
from kronika.rulesets.realm.kingdoms.effects import hostile
from kronika.rulesets.realm.kingdoms.state import Kingdom


class Quarters(Row, frozen=True):
    soldiers: Positive  # the largest size class that it holds
    only_for: str = ""  # a special ability


QUARTERS: HouseRule[dict[str, Quarters]] = HouseRule(
    "realm.quarters",
    Origin.BASE_GAME,
    N_("the buildings that quarter an army in reserve"),
    dict[str, Quarters],
    {
        "watchtower": Quarters(50),
        "barracks": Quarters(100),
        "castle": Quarters(200),
        "garrison": Quarters(500),
        "temple": Quarters(50, "devout"),
        "cathedral": Quarters(100, "devout"),
    },
)


def fit_quarters(world: World, army: Army) -> list[str]:
    """The kinds of building that could hold it, the humblest first."""
    size = size_of(world, army.troops.soldiers)[0]
    abilities = {"", *(held.id for held in held_by(world, army))}
    rows = world.rule(QUARTERS)
    fit = (id for id, row in rows.items() if size <= row.soldiers and row.only_for in abilities)
    return sorted(fit, key=lambda id: (rows[id].soldiers, not rows[id].only_for))


def free_quarters(world: World, army: Army) -> list[str]:
    """Those of them that stand in its kingdom's settlement there, with no older army in them."""
    kingdom = world.get(Kingdom, army.kingdom) if army.kingdom else None
    if kingdom is None or (town := kingdom.settlement_at(army.hex)) is None:
        return []
    names = [enlisted.army for enlisted in kingdom.armies]
    rivals = names[: names.index(army.name)] if army.reserve else names
    others = (world.get(Army, name) for name in rivals)
    taken = [other.reserve for other in others if other.hex == army.hex]
    return [id for id in fit_quarters(world, army) if town.working.count(id) > taken.count(id)]


def besiegers(world: World, kingdom: Kingdom, hex: str | None) -> list[str]:
    """The armies that besiege its settlement in this hex."""
    if not world.rule(SIEGES) or kingdom.settlement_at(hex) is None:
        return []
    if world.viewer is not None:  # a player has them only as they were seen when the turn began
        seen = (s for s in sightings(world) if s.hex == hex and s.turn + 1 >= world.turn)
        return [s.army for s in seen if not s.destroyed and hostile(world, kingdom.name, s.kingdom)]
    present = (army for army in world.in_play(Army) if army.hex == hex and not army.gone)
    return [army.name for army in present if hostile(world, kingdom.name, army.kingdom)]


def check_not_besieged(world: World, kingdom: Kingdom, hex: str | None) -> None:
    if besiegers(world, kingdom, hex) and (town := kingdom.settlement_at(hex)):
        raise Refusal.of("besieged", settlement=town.name, rule=SIEGES.id)
