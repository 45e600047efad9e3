"""What a throw was for, in words."""

import re

from kronika.core.text import pgettext


def tell_purpose(purpose: str) -> str:
    """A slot's purpose, whose closing number only tells like throws apart."""
    names = {
        "agility": pgettext("throw", "Agility"),
        "ambush": pgettext("throw", "ambush"),
        "attack": pgettext("throw", "attack"),
        "check": pgettext("throw", "check"),
        "combat": pgettext("throw", "combat"),
        "contest": pgettext("throw", "extended test"),
        "endurance": pgettext("throw", "Endurance"),
        "entered-wound": pgettext("throw", "Endurance"),
        "event": pgettext("throw", "event"),
        "fencing": pgettext("throw", "fencing"),
        "morale": pgettext("throw", "Morale"),
        "order": pgettext("throw", "order"),
        "parting": pgettext("throw", "parting attack"),
        "pursuit": pgettext("throw", "pursuit"),
        "quick-test": pgettext("throw", "quick test"),
        "recovery": pgettext("throw", "recovery"),
        "roll": pgettext("throw", "roll"),
        "shot": pgettext("throw", "shot"),
        "siege": pgettext("throw", "siege"),
        "siegebreaker": pgettext("throw", "attack on engines"),
        "stability": pgettext("throw", "Stability"),
        "stray": pgettext("throw", "stray bullet"),
        "tactic": pgettext("throw", "new tactic"),
        "taxes": pgettext("throw", "taxes"),
        "unrest": pgettext("throw", "Unrest"),
        "which-tactic": pgettext("throw", "which tactic"),
        "withdraw": pgettext("throw", "withdrawal"),
    }
    return names.get(re.sub(r"-[0-9]+$", "", purpose), purpose)
