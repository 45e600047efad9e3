"""What a lasting effect can change."""

from kronika.core.i18n import _, pgettext
from kronika.rulesets.realm.kingdoms.names import statistic_names
from kronika.rulesets.realm.kingdoms.rules import SETTLEMENT_STATISTICS

_OF_A_KINGDOM = ("economy", "loyalty", "stability", "control-dc", "upkeep", "population")


def kingdom_changes() -> dict[str, str]:
    """A settlement's statistic, given to the whole kingdom, changes in every settlement."""
    names = statistic_names()
    changed = (*_OF_A_KINGDOM, "fame", "infamy", *SETTLEMENT_STATISTICS)
    return {id: names[id] for id in changed} | {"income": pgettext("effect", "Income")}


def passing_changes() -> dict[str, str]:
    """What only the game's events change."""
    return {
        "economy-checks": _("Economy checks"),
        "loyalty-checks": _("Loyalty checks"),
        "stability-checks": _("Stability checks"),
        "event-checks": _("Checks against continuing events"),
        "upkeep-percent": _("Upkeep, in percent"),
    }


def army_changes() -> dict[str, str]:
    return {
        "om": _("OM"),
        "dv": _("DV"),
        "morale": _("Morale checks"),
        "upkeep": _("Upkeep"),
        "speed": _("Speed"),
    }
