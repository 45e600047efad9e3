"""Who plays a kingdom."""

from typing import cast

from kronika.core import Command, World
from kronika.core.i18n import _, pgettext
from kronika.core.names import pick_id
from kronika.rulesets.realm.kingdoms.events import ModeChanged
from kronika.rulesets.realm.kingdoms.names import aliases
from kronika.rulesets.realm.kingdoms.state import Kingdom, Mode

_OTHER_WORDS = {"gm": "game-master", "mg": "game-master", "npc": "game-master"}


def mode_names() -> dict[str, str]:
    return {
        "player": pgettext("mode", "player"),
        "game-master": pgettext("mode", "game master"),
        "dormant": pgettext("mode", "dormant"),
    }


class SetKingdomMode(Command[None], frozen=True):
    """Make a kingdom a `player`'s, the `game-master`'s own, or `dormant`.

    Only a player's is asked for orders and gets reports.
    """

    topic = "kingdom.mode.1"

    kingdom: str
    mode: str

    def decide(self, world: World) -> None:
        kingdom = world.get(Kingdom, self.kingdom)
        mode = pick_id(self.mode, mode_names(), aliases(mode_names) | _OTHER_WORDS, "unknown-mode")
        if mode == kingdom.mode:
            world.note(_("{kingdom}: it was so already.", kingdom=kingdom.name))
        else:
            world.emit(ModeChanged(kingdom.name, cast("Mode", mode)))
