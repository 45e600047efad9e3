"""The game master's word in place of the dice. It is always recorded with its reason."""

from kronika.characters.ranges import characters_named
from kronika.core.errors import BadInput
from kronika.core.text import _
from kronika.core.world import World
from kronika.wstega import rules
from kronika.wstega.duels import check_duel
from kronika.wstega.events import ClashOverridden
from kronika.wstega.field import check_standing
from kronika.wstega.finding import FightCommand
from kronika.wstega.settling import ClashChoice, ClashResult, conclude, result_of
from kronika.wstega.state import Push


class OverrideClash(FightCommand[ClashResult], frozen=True):
    """Name a duel's attacker; or settle the clash with just these wounds, whatever the dice say."""

    topic = "clash.override.1"

    reason: str
    choices: tuple[ClashChoice, ...] = ()
    attacker: str = ""

    def named(self) -> str:
        return self.attacker or (self.choices[0].name if self.choices else "")

    def decide(self, world: World) -> ClashResult:
        if not self.reason.strip():
            raise BadInput(_("An override needs a reason."), _('Add --why "the reason".'))
        field = self.field(world)
        if self.attacker:
            check_duel(field)
            field.emit(ClashOverridden(*field.now, self.reason, field.fighter(self.attacker).name))
            if not self.choices:
                return result_of(field, ())
        field.emit(ClashOverridden(*field.now, self.reason))
        wounds, pushes = [], []
        for choice in self.choices:
            by = field.fighter(choice.name).name
            for target in characters_named(world, choice.targets):
                check_standing(field.fighter(target.name))
                wounds.append((target.name, by))
            pushes += [Push(by, field.fighter(name).name) for name in choice.pushes]
        return result_of(field, conclude(field, wounds, rules.OVERRIDE.id, pushes))
