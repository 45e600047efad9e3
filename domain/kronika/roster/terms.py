"""The names of a character's statistics, which are also the headings of a roster."""

from kronika.core.text import pgettext


def statistic_names() -> dict[str, str]:
    return {
        "name": pgettext("sheet", "Name"),
        "count": pgettext("sheet", "Count"),
        "player": pgettext("sheet", "Player"),
        "minor": pgettext("sheet", "Minor"),
        "fencing": pgettext("sheet", "Fencing"),
        "skill": pgettext("sheet", "Skill"),
        "endurance": pgettext("sheet", "Endurance"),
        "dice": pgettext("sheet", "Dice"),
        "shooting": pgettext("sheet", "Shooting"),
        "gun_skill": pgettext("sheet", "Gun skill"),
        "weapon": pgettext("sheet", "Weapon"),
        "school": pgettext("sheet", "School"),
        "has": pgettext("sheet", "Proficiencies"),
        "cloak": pgettext("sheet", "Cloak"),
        "officer": pgettext("sheet", "Officer"),
        "build": pgettext("sheet", "Build"),
        "dexterity": pgettext("sheet", "Dexterity"),
        "wit": pgettext("sheet", "Wit"),
        "combat": pgettext("sheet", "Combat"),
        "stamina": pgettext("sheet", "Stamina"),
        "agility": pgettext("sheet", "Agility"),
        "regeneration": pgettext("sheet", "Regeneration"),
        "minion_of": pgettext("sheet", "Minion of"),
        "status": pgettext("sheet", "Status"),
        "stamina_left": pgettext("sheet", "Stamina left"),
        "wounds": pgettext("sheet", "Wounds"),
        "scars": pgettext("sheet", "Scars"),
        "blade": pgettext("sheet", "Blade"),
        "empty_guns": pgettext("sheet", "Empty guns"),
    }


def tell_statistic(key: str) -> str:
    return statistic_names().get(key, key)
