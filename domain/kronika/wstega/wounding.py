"""What a wound does, and the strike that deals one at once."""

from kronika.characters.character import Character, Status
from kronika.characters.events import StatusChanged
from kronika.characters.stamina import StaminaLost, wstega_sheet
from kronika.core.errors import Refusal
from kronika.core.model import Value
from kronika.core.rules import total
from kronika.core.text import _
from kronika.core.world import World
from kronika.wstega import rules
from kronika.wstega.events import Blow, MinionStruck, WoundEscaped
from kronika.wstega.field import Field, Unit, check_standing
from kronika.wstega.finding import FightCommand


class StrikeResult(Value, frozen=True):
    fight: str
    wounds: tuple[Blow, ...]
    stamina: dict[str, int]


class StrikeMinion(FightCommand[StrikeResult], frozen=True):
    """Wound a minion right after its throw, with a score above that die. It uses up a wound."""

    topic = "clash.strike.1"

    name: str
    minion: str

    def named(self) -> str:
        return self.name

    def decide(self, world: World) -> StrikeResult:
        field = self.field(world)
        unit, minion = field.unit_of(self.name), field.fighter(self.minion)
        check_standing(minion)
        index = field.exposed().get(minion.name)
        if index is None:
            raise Refusal(
                _(
                    "{name} cannot strike: {minion} is not a minion who has just thrown.",
                    name=unit.name,
                    minion=minion.name,
                ),
                _("A strike comes right after the minion's die, before any other."),
            )
        check_opponent(field, unit, field.unit_of(minion.name), minion.name)
        face, score = field.state.throws.dice[index].face, field.ranks(wounding=True)[unit.name][0]
        if score <= face:
            raise Refusal(
                _(
                    "{name} has {score}, and {minion} threw {face}.",
                    name=unit.name,
                    score=score,
                    minion=minion.name,
                    face=face,
                ),
                _("A strike needs a score of at least {needed}.", needed=face + 1),
            )
        check_wounds_left(field, unit, 1)
        blow = deal(field, minion.name, unit.name, rules.STRIKE.id)
        field.emit(MinionStruck(*field.now, unit.name, score, minion.name, face, index, blow))
        field.muster()
        return StrikeResult(field.state.name, (blow,) if blow else (), field.stamina())


def check_opponent(field: Field, unit: Unit, other: Unit, target: str) -> None:
    if unit.side == other.side:
        raise Refusal(
            _("{name} and {other} are on the same side.", name=unit.name, other=target),
            _("Name an opponent."),
        )
    if field.pushed_back(unit, other):
        raise Refusal(
            _(
                "Pushed back (wstega.push-back), {name} cannot attack {other} in this clash.",
                name=unit.name,
                other=target,
            )
        )


def check_wounds_left(field: Field, unit: Unit, wanted: int) -> None:
    if wanted > (left := total(field.wounds(unit))):
        raise Refusal(
            _(
                "{name}: wounds left to deal in this clash: {left}; named: {wanted}.",
                name=unit.name,
                left=left,
                wanted=wanted,
            ),
            _("A fighter deals one and a group half its number; a strike uses one up."),
        )


def deal(field: Field, target: str, by: str, cause: str) -> Blow | None:
    """Wound a fighter, unless an ally's cover lets him escape it."""
    if target in field.state.covered and cause != rules.OVERRIDE.id:
        field.emit(WoundEscaped(*field.now, target, by))
        return None
    return lose_stamina(field.world, target, by, cause, *field.now)


def lose_stamina(
    world: World, target: str, by: str, cause: str, fight: str = "", round: int = 0
) -> Blow:
    character = world.get(Character, target)
    sheet, status = wstega_sheet(character), character.status
    after = max(sheet.stamina - 1, 0)
    world.emit(StaminaLost(target, by, sheet.stamina, after, cause, fight, round))
    if not after and status is not Status.DEAD:
        # Whoever stands at Stamina 0 is fighting on, however he came to stand.
        fought_on = not sheet.stamina and status is Status.STANDING
        status = Status.OUT if character.player and not fought_on else Status.DEAD
        rule = rules.FIGHTING_ON if fought_on else rules.NO_STAMINA
        if status is not character.status:
            world.emit(
                StatusChanged(target, status, character.status, rule.id, by, fight, 0, round)
            )
    return Blow(target, by, after, status)
