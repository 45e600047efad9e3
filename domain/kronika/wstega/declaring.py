"""Declarations that bend a clash: using a trait, and extending a test."""

from kronika.characters.stamina import wstega_sheet
from kronika.core.errors import BadInput, Refusal
from kronika.core.model import Value
from kronika.core.names import find_id
from kronika.core.rules import total
from kronika.core.text import _
from kronika.core.world import World
from kronika.wstega import rules
from kronika.wstega.board import ClashStanding, standing_of
from kronika.wstega.events import ExtensionDeclared, ExtensionSettled, QuickTestThrown, TraitUsed
from kronika.wstega.field import Field, check_standing
from kronika.wstega.finding import FightCommand
from kronika.wstega.state import Effect, Extension

MAX_TEXT = 1000
POLISH_EFFECTS = {"krwawa łaźnia": "bloodbath", "łaźnia": "bloodbath", "osłona": "cover"}


class UseClashTrait(FightCommand[ClashStanding], frozen=True):
    """Use a trait (cecha) for one more die in this clash. `text` is what happens in the story."""

    topic = "clash.trait.1"

    name: str
    text: str = ""

    def named(self) -> str:
        return self.name

    def decide(self, world: World) -> ClashStanding:
        field = self.field(world)
        name, dice = _standing(field, self.name), world.rule(rules.TRAIT_DICE)
        field.emit(TraitUsed(*field.now, name, field.unit_of(name).name, _told(self.text), dice))
        return standing_of(field)


class ExtensionResult(Value, frozen=True):
    fight: str
    effect: Effect
    passed: bool | None  # None while the repeated clash is still to be thrown


class ExtendClashTest(FightCommand[ExtensionResult], frozen=True):
    """Extend a test for `bloodbath`, `cover` of an ally, or any effect in words.

    It is settled by a quick test against `difficulty`, or by a clash repeated `against` someone.
    """

    topic = "clash.extend.1"

    name: str
    effect: str
    ally: str = ""
    difficulty: int | None = None
    faces: tuple[int, ...] = ()
    against: str = ""

    def named(self) -> str:
        return self.name

    def decide(self, world: World) -> ExtensionResult:
        if (self.difficulty is None) == (not self.against) or (self.against and self.faces):
            raise BadInput(
                _("An extended test is settled in one of two ways."),
                _("Give --difficulty N, with any faces, or --against NAME and then throw."),
            )
        field = self.field(world)
        if field.state.contest:
            raise Refusal(
                _("Another extended test is being thrown."), _("Finish with `clash settle`.")
            )
        extension = self._extension(field)
        if self.difficulty is None:
            against = _standing(field, self.against)
            if field.fighters[against].side == field.fighters[extension.fighter].side:
                raise Refusal(
                    _(
                        "{name} and {other} are on the same side.",
                        name=extension.fighter,
                        other=against,
                    ),
                    _("Name an opponent."),
                )
            field.emit(ExtensionDeclared(*field.now, extension, None, against))
            return ExtensionResult(field.state.name, extension.effect, None)
        passed = _quick_test(field, extension, self.difficulty, self.faces)
        return ExtensionResult(field.state.name, extension.effect, passed)

    def _extension(self, field: Field) -> Extension:
        name = _standing(field, self.name)
        known = find_id(self.effect, (Effect.BLOODBATH, Effect.COVER), POLISH_EFFECTS)
        effect = Effect(known or Effect.OTHER)
        ally = _standing(field, self.ally) if self.ally else ""
        if effect is Effect.BLOODBATH and not field.characters[name].player:
            raise Refusal(_("{name}: only a player character can make a bloodbath.", name=name))
        if effect is Effect.BLOODBATH and name in field.state.bloodbaths:
            raise Refusal(_("{name} already has a bloodbath in this clash.", name=name))
        allies = [n for n in field.standing if field.fighters[n].side == field.fighters[name].side]
        if effect is Effect.COVER and (ally == name or ally not in allies):
            raise Refusal(
                _("{name} can only cover an ally.", name=name),
                _("Write {usage}.", usage="clash extend NAME cover on ALLY"),
            )
        return Extension(name, effect, ally, "" if known else _told(self.effect))


def _quick_test(
    field: Field, extension: Extension, difficulty: int, faces: tuple[int, ...]
) -> bool:
    world, name = field.world, extension.fighter
    sides = world.rule(rules.SIDES)
    if not 1 <= difficulty <= sides:
        raise Refusal(
            _("A difficulty runs from 1 to {sides}, not {value}.", sides=sides, value=difficulty)
        )
    field.emit(ExtensionDeclared(*field.now, extension, difficulty, ""))
    pool = (rules.COMBAT.gives(wstega_sheet(field.characters[name]).combat),)
    slot = field.slot(name, f"quick-test-{field.state.extensions}")
    throw = world.throw(name, slot, sides, total(pool), faces or None)
    field.emit(QuickTestThrown(*field.now, name, difficulty, pool, throw))
    best = max(throw.faces)
    field.emit(ExtensionSettled(*field.now, extension, best >= difficulty, best, difficulty))
    return best >= difficulty


def _standing(field: Field, name: str) -> str:
    character = field.fighter(name)
    check_standing(character)
    return character.name


def _told(text: str) -> str:
    if len(text) > MAX_TEXT:
        raise Refusal(_("A description can have at most {most} characters.", most=MAX_TEXT))
    return " ".join(text.split())
