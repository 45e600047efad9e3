"""The Agility test that begins each exchange of a duel."""

from collections.abc import Mapping, Sequence

from kronika.characters.stamina import wstega_sheet
from kronika.core.dice import check_faces
from kronika.core.errors import Refusal
from kronika.core.model import Value
from kronika.core.rules import Trace, total
from kronika.core.text import _
from kronika.core.world import World
from kronika.wstega import rules
from kronika.wstega.events import AgilityThrown, InitiativeSettled
from kronika.wstega.field import Field
from kronika.wstega.finding import FightCommand
from kronika.wstega.starting import named_twice


class DuelDice(Value, frozen=True):
    name: str
    faces: tuple[int, ...] = ()  # none, for the program to roll


class DuelInitiative(Value, frozen=True):
    fight: str
    attacker: str | None


class ThrowDuelInitiative(FightCommand[DuelInitiative], frozen=True):
    """Both duellists throw their Agility. After a tie nobody attacks, and it is thrown again."""

    topic = "clash.initiative.1"

    dice: tuple[DuelDice, ...] = ()

    def named(self) -> str:
        return self.dice[0].name if self.dice else ""

    def decide(self, world: World) -> DuelInitiative:
        field = self.field(world)
        check_duel(field)
        if field.state.attacker:
            raise Refusal(
                _("This exchange already has its attacker: {name}.", name=field.state.attacker),
                _("Go on with `clash throw`."),
            )
        typed: dict[str, Sequence[int]] = {}
        for part in self.dice:
            name = field.fighter(part.name).name
            if name in typed:
                raise named_twice(name)
            typed[name] = part.faces
            _check_typed(field, name, part.faces)
        throw_agility(field, typed)
        return DuelInitiative(field.state.name, field.state.attacker or None)


def check_duel(field: Field) -> None:
    if not field.state.duel:
        raise Refusal(
            _("{fight} is no duel, so it has no initiative.", fight=field.state.name),
            _("Go on with `clash throw`."),
        )


def check_initiative(field: Field) -> None:
    if field.state.duel and not field.state.attacker and not field.state.contest:
        raise Refusal(
            _("An exchange of a duel begins with the Agility test."),
            _("Throw it with `clash initiative`."),
        )


def agility_pool(field: Field, name: str) -> Trace:
    own = rules.AGILITY.gives(wstega_sheet(field.characters[name]).agility)
    if name != field.state.favoured:
        return (own,)
    return own, rules.DEFENDER_BONUS.gives(field.state.bonus)


def throw_agility(field: Field, typed: Mapping[str, Sequence[int]]) -> None:
    world, best = field.world, {}
    first, second = field.fighters
    for name, opponent in ((first, second), (second, first)):
        pool = agility_pool(field, name)
        slot = field.slot(name, f"agility-{field.state.agility_ties + 1}")
        faces = typed.get(name) or None
        throw = world.throw(name, slot, world.rule(rules.SIDES), total(pool), faces)
        field.emit(AgilityThrown(*field.now, name, opponent, pool, throw))
        best[name] = max(throw.faces)
    attacker = None if best[first] == best[second] else max(best, key=best.__getitem__)
    field.emit(InitiativeSettled(*field.now, attacker, tuple(best.items())))


def _check_typed(field: Field, name: str, faces: Sequence[int]) -> None:
    pool = agility_pool(field, name)
    if faces and len(pool) > 1 and len(faces) != total(pool):
        raise Refusal(
            _(
                "{name} throws {dice} dice: Agility {own} + {bonus} for the last exchange"
                " (wstega.defender-bonus); typed: {typed}.",
                name=name,
                dice=total(pool),
                own=pool[0].value,
                bonus=pool[1].value,
                typed=len(faces),
            ),
            _("Type every face, or none to let the program roll."),
        )
    check_faces(name, faces, field.world.rule(rules.SIDES), total(pool) if faces else None)
