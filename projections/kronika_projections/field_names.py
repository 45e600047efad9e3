"""What people call the kinds of thing in a campaign, and the values that each has."""

from kronika.core.text import pgettext

# Counters that only the program cares about.
BOOKKEEPING = {
    *("bouts", "tests", "fell_in", "last_engagement", "free_rounds", "agility_ties"),
    *("came_from", "route", "trail", "trail_turn", "battles", "marched", "fought", "rested"),
    *("arrears_morale", "used", "checks", "quiet", "carried_out"),
}
# Parts that need no word of their own before their fields.
_CONTAINERS = ("monastyr", "wstega", "troops", "design", "conditions")


def field_names() -> dict[str, str]:
    return {
        "turn": pgettext("field", "turn"),
        "text": pgettext("field", "text"),
        "player": pgettext("field", "player character"),
        "minor": pgettext("field", "minor character"),
        "status": pgettext("field", "status"),
        "wounds": pgettext("field", "wounds"),
        "scars": pgettext("field", "scars"),
        "blade": pgettext("field", "blade"),
        "empty_guns": pgettext("field", "empty guns"),
        "fight": pgettext("field", "fight"),
        "clash": pgettext("field", "clash"),
        "fencing": pgettext("field", "Fencing"),
        "skill": pgettext("field", "skill"),
        "endurance": pgettext("field", "Endurance"),
        "dice": pgettext("field", "dice"),
        "shooting": pgettext("field", "Shooting"),
        "gun_skill": pgettext("field", "gun skill"),
        "weapon": pgettext("field", "weapon"),
        "school": pgettext("field", "school"),
        "proficiencies": pgettext("field", "proficiencies"),
        "cloak": pgettext("field", "cloak"),
        "officer": pgettext("field", "officer"),
        "combat": pgettext("field", "Combat"),
        "stamina": pgettext("field", "Stamina"),
        "full_stamina": pgettext("field", "full Stamina"),
        "agility": pgettext("field", "Agility"),
        "regeneration": pgettext("field", "regeneration"),
        "minion_of": pgettext("field", "minion of"),
        "fighting_on": pgettext("field", "fighting on"),
        "minions": pgettext("field", "minions"),
        "round": pgettext("field", "round"),
        "attacker": pgettext("field", "attacker"),
        "conditions": pgettext("field", "conditions"),
        "ground": pgettext("field", "ground penalty"),
        "perilous": pgettext("field", "perilous ground"),
        "bad_weather": pgettext("field", "bad weather"),
        "half_dark": pgettext("field", "half-dark"),
        "mounted": pgettext("field", "on horseback"),
        "above": pgettext("field", "on higher ground"),
        "cover": pgettext("field", "in cover"),
        "wait": pgettext("field", "waiting for players"),
        "hp": pgettext("field", "HP"),
        "kingdom": pgettext("field", "kingdom"),
        "unit": pgettext("field", "unit type"),
        "elite": pgettext("field", "elite"),
        "mercenary": pgettext("field", "mercenaries"),
        "morale": pgettext("field", "Morale"),
        "commander": pgettext("field", "commander's bonus"),
        "commander_name": pgettext("field", "commander"),
        "tactics": pgettext("field", "tactics"),
        "special": pgettext("field", "special rules"),
        "move_costs": pgettext("field", "movement costs"),
        "overrides": pgettext("field", "overrides"),
        "speed": pgettext("field", "speed"),
        "hex": pgettext("field", "hex"),
        "waypoints": pgettext("field", "marching to"),
        "battle": pgettext("field", "battle"),
        "potions_used": pgettext("field", "potions used"),
        "recovery_cap": pgettext("field", "cap on recovery"),
        "arrears": pgettext("field", "arrears"),
        "cr": pgettext("field", "CR"),
        "soldiers": pgettext("field", "soldiers"),
        "hit_die": pgettext("field", "hit die"),
        "size_steps": pgettext("field", "size steps"),
        "mount_cr": pgettext("field", "mount's CR"),
        "resources": pgettext("field", "resources"),
        "terrain": pgettext("field", "terrain"),
        "road": pgettext("field", "road"),
        "highway": pgettext("field", "highway"),
        "waterfront": pgettext("field", "waterfront"),
        "place": pgettext("field", "name"),
        "owner": pgettext("field", "owner"),
        "improvements": pgettext("field", "improvements"),
        "settlement": pgettext("field", "settlement"),
        "treasury": pgettext("field", "treasury"),
        "income": pgettext("field", "income"),
        "population": pgettext("field", "population"),
        "economy": pgettext("field", "Economy"),
        "loyalty": pgettext("field", "Loyalty"),
        "stability": pgettext("field", "Stability"),
        "unrest": pgettext("field", "Unrest"),
        "militarism": pgettext("field", "militarism"),
        "holidays": pgettext("field", "holidays"),
        "promotion": pgettext("field", "promotion"),
        "taxes": pgettext("field", "taxes"),
        "supplies": pgettext("field", "supplies"),
        "armies": pgettext("field", "armies"),
        "losses": pgettext("field", "armies lost"),
        "hexes": pgettext("field", "hexes"),
        "settlements": pgettext("field", "settlements"),
        "stance": pgettext("field", "relations"),
        "offer": pgettext("field", "offer"),
        "withdrawn": pgettext("field", "withdrawn"),
    }


def field_name(path: str, names: dict[str, str]) -> str | None:
    """None for a part too intricate to show as one value, such as a fight's line-up."""
    first, *rest = path.split(".")
    if first == "value":
        return ".".join(rest)
    if first == "hexes" and rest:
        return None  # a kingdom's chart, hex by hex
    return names.get(rest[0] if first in _CONTAINERS and rest else first)
