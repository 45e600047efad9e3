"""What bends a clash: a trait, an extended test, or the game master's word."""

from kronika.core import BadInput, Refusal, Value, World, total
from kronika.core.i18n import _
from kronika.core.names import find_id
from kronika.rulesets.characters.ranges import characters_named
from kronika.rulesets.characters.state import wstega_sheet
from kronika.rulesets.wstega import rules
from kronika.rulesets.wstega.commands.throws import check_duel
from kronika.rulesets.wstega.commands.wounds import ClashChoice, ClashResult, conclude, result_of
from kronika.rulesets.wstega.engine import ClashCommand, ClashField
from kronika.rulesets.wstega.events import (
    ClashOverridden,
    ExtensionDeclared,
    ExtensionSettled,
    QuickTestThrown,
    TraitUsed,
)
from kronika.rulesets.wstega.queries import ClashRanking, ranking_of
from kronika.rulesets.wstega.state import Extension, ExtensionEffect, Push

MAX_TEXT = 1000
POLISH_EFFECTS = {"krwawa łaźnia": "bloodbath", "łaźnia": "bloodbath", "osłona": "cover"}


class UseClashTrait(ClashCommand[ClashRanking], frozen=True):
    """Use a trait (cecha) for one more die in this clash. `text` is what happens in the story."""

    topic = "clash.trait.1"
    fighter_field = "name"

    name: str
    text: str = ""

    def decide(self, world: World) -> ClashRanking:
        field = self.field(world)
        name, dice = field.standing_fighter(self.name), world.rule(rules.TRAIT_DICE)
        field.emit(TraitUsed(*field.now, name, field.unit_of(name).name, _told(self.text), dice))
        return ranking_of(field)


class ExtensionResult(Value, frozen=True):
    fight: str
    effect: ExtensionEffect
    passed: bool | None  # None while the repeated clash is still to be thrown


class ExtendClashTest(ClashCommand[ExtensionResult], frozen=True):
    """Extend a test for `bloodbath`, `cover` of an ally, or any effect in words.

    It is settled by a quick test against `difficulty`, or by a clash repeated `against` someone.
    """

    topic = "clash.extend.1"
    fighter_field = "name"

    name: str
    effect: str
    ally: str = ""
    difficulty: int | None = None
    faces: tuple[int, ...] = ()
    against: str = ""

    def decide(self, world: World) -> ExtensionResult:
        if (self.difficulty is None) == (not self.against) or (self.against and self.faces):
            raise BadInput.of("test-method")
        field = self.field(world)
        if field.state.contest:
            raise Refusal.of("other-test")
        extension = self._extension(field)
        if self.difficulty is None:
            against = field.standing_fighter(self.against)
            if field.fighters[against].side == field.fighters[extension.fighter].side:
                raise Refusal.of("same-side", name=extension.fighter, other=against)
            field.emit(ExtensionDeclared(*field.now, extension, None, against))
            return ExtensionResult(field.state.name, extension.effect, None)
        passed = self._quick_test(field, extension, self.difficulty)
        return ExtensionResult(field.state.name, extension.effect, passed)

    def _extension(self, field: ClashField) -> Extension:
        name = field.standing_fighter(self.name)
        known = find_id(self.effect, POLISH_EFFECTS.values(), POLISH_EFFECTS)
        effect = ExtensionEffect(known or ExtensionEffect.OTHER)
        ally = field.standing_fighter(self.ally) if self.ally else ""
        if effect is ExtensionEffect.BLOODBATH and not field.characters[name].player:
            raise Refusal.of("bloodbath-npc", name=name)
        if effect is ExtensionEffect.BLOODBATH and name in field.state.bloodbaths:
            raise Refusal.of("bloodbath-twice", name=name)
        allies = [n for n in field.standing if field.fighters[n].side == field.fighters[name].side]
        if effect is ExtensionEffect.COVER and (ally == name or ally not in allies):
            raise Refusal.of("cover-enemy", name=name, usage="clash extend NAME cover on ALLY")
        return Extension(name, effect, ally, "" if known else _told(self.effect))

    def _quick_test(self, field: ClashField, extension: Extension, difficulty: int) -> bool:
        world, name = field.world, extension.fighter
        sides = world.rule(rules.SIDES)
        if not 1 <= difficulty <= sides:
            raise Refusal.of("bad-difficulty", sides=sides, value=difficulty)
        field.emit(ExtensionDeclared(*field.now, extension, difficulty, ""))
        pool = (rules.COMBAT.gives(wstega_sheet(field.characters[name]).combat),)
        slot = field.slot(name, f"quick-test-{field.state.extensions}")
        throw = world.throw(name, slot, sides, total(pool), self.faces or None)
        field.emit(QuickTestThrown(*field.now, name, difficulty, pool, throw))
        best = max(throw.faces)
        field.emit(ExtensionSettled(*field.now, extension, best >= difficulty, best, difficulty))
        return best >= difficulty


def _told(text: str) -> str:
    if len(text) > MAX_TEXT:
        raise Refusal.of("long-scar", most=MAX_TEXT)
    return " ".join(text.split())


class OverrideClash(ClashCommand[ClashResult], frozen=True):
    """Name a duel's attacker; or settle the clash with just these wounds, whatever the dice say."""

    topic = "clash.override.1"

    reason: str
    choices: tuple[ClashChoice, ...] = ()
    attacker: str = ""

    def named(self) -> str:
        return self.attacker or (self.choices[0].name if self.choices else "")

    def decide(self, world: World) -> ClashResult:
        if not self.reason.strip():
            raise BadInput.of("override-reason", _('Add --why "the reason".'))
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
                wounds.append((field.standing_fighter(target.name), by))
            pushes += [Push(by, field.fighter(name).name) for name in choice.pushes]
        return result_of(field, conclude(field, wounds, rules.OVERRIDE.id, pushes))
