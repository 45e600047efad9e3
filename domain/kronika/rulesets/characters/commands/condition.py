"""What the game master enters outside a fight: wounds, healing, scars, status and weapons."""

from pkgutil import resolve_name

from kronika.core import BadInput, Command, Refusal, Slot, Value, World, check_faces
from kronika.core.ruleset import installed
from kronika.rulesets.characters import events, state
from kronika.rulesets.characters.commands.statistics import LIMITS, check_range
from kronika.rulesets.characters.queries import CharacterView, view_of
from kronika.rulesets.characters.ranges import characters_named, nobody_named
from kronika.rulesets.characters.terms import pick_blade, pick_severity, pick_status
from kronika.rulesets.monastyr import rules
from kronika.rulesets.monastyr.rules import added_penalty, disabled_by
from kronika.rulesets.wstega.commands.wounds import lose_stamina

MAX_SCAR_LENGTH = 200

MAX_PENALTY = 99


class CharactersChanged(Value, frozen=True):
    characters: tuple[CharacterView, ...]


class EditCommand(Command[CharactersChanged], frozen=True):
    """One entry for each character that the names and ranges mean."""

    names: tuple[str, ...]

    def decide(self, world: World) -> CharactersChanged:
        names = list(dict.fromkeys(who.name for who in characters_named(world, self.names)))
        if not names:
            raise nobody_named()
        for name in names:
            self.check(world, world.get(state.Character, name))
        for name in names:
            self.enter(world, world.get(state.Character, name))
        if not world.events:
            raise Refusal.of("no-change", names=", ".join(self.names))
        for name in {e.name: e for e in world.events if isinstance(e, events.StatusChanged)}:
            # Last game first: saved campaigns hold the resulting events in this order.
            for game in reversed(installed()):
                if game.after_status:
                    resolve_name(game.after_status)(world, name)
        return CharactersChanged(tuple(view_of(world.get(state.Character, name)) for name in names))

    def check(self, world: World, who: state.Character) -> None:
        """Refuse what must be refused before anybody's dice are rolled."""

    def enter(self, world: World, who: state.Character) -> None:
        raise NotImplementedError


def record(
    world: World, name: str, entry: events.EditKind, value: str, reason: str, by: str = ""
) -> None:
    who = world.get(state.Character, name)
    penalty = who.penalty if who.monastyr else None
    stamina = who.wstega.stamina if who.wstega else None
    world.emit(events.CharacterEdited(name, entry, value, by, who.status, penalty, stamina, reason))


def tidy_scar(text: str) -> str:
    if len(text) > MAX_SCAR_LENGTH:
        raise Refusal.of("long-scar", most=MAX_SCAR_LENGTH)
    # A spreadsheet's cell lists scars with a bar between them.
    return " ".join(text.replace("|", "/").split()) or "?"


class ScarCharacter(EditCommand, frozen=True):
    """Give a lasting scar. `text` is who or what left it."""

    topic = "character.scar.1"

    text: str = ""
    reason: str = ""

    def enter(self, world: World, who: state.Character) -> None:
        world.emit(events.Scarred(who.name, tidy_scar(self.text)))
        record(
            world, who.name, events.EditKind.SCAR, self.text and tidy_scar(self.text), self.reason
        )


class SetCharacterStatus(EditCommand, frozen=True):
    """Record a death, or any other status. `standing` makes a character able to fight again."""

    topic = "character.set-status.1"

    status: str
    reason: str = ""

    def enter(self, world: World, who: state.Character) -> None:
        status = pick_status(self.status)
        if status is who.status:
            return
        world.emit(events.StatusChanged(who.name, status, who.status, ""))
        record(world, who.name, events.EditKind.STATUS, status.value, self.reason)
        if status is state.Status.STANDING and who.wstega and not who.wstega.stamina:
            world.emit(events.FoughtOn(who.name))


class SetBlade(EditCommand, frozen=True):
    """Record that a blade is `broken`, `lost` or `sheathed`, or `ready` again."""

    topic = "character.set-blade.1"

    blade: str
    reason: str = ""

    def enter(self, world: World, who: state.Character) -> None:
        state.monastyr_sheet(who)
        blade = pick_blade(self.blade)
        if blade is not who.blade:
            world.emit(events.BladeChanged(who.name, blade))
            record(world, who.name, events.EditKind.BLADE, blade.value, self.reason)


class ReloadGuns(EditCommand, frozen=True):
    """Load every empty gun of these characters."""

    topic = "character.reload.1"

    reason: str = ""

    def enter(self, world: World, who: state.Character) -> None:
        for gun in who.empty_guns:
            world.emit(events.GunLoaded(who.name, gun))
        if who.empty_guns:
            record(world, who.name, events.EditKind.RELOAD, "", self.reason)


class WoundCharacter(EditCommand, frozen=True):
    """A Monastyr wound of a severity or, without one, the loss of Wstęga's Stamina.

    The penalty is `penalty` if given; else it follows `endured`, `faces`, or the program's roll.
    """

    topic = "character.wound.1"

    severity: str = ""
    endured: bool | None = None
    faces: tuple[int, ...] = ()
    penalty: int | None = None
    stamina: int | None = None
    by: str = ""
    reason: str = ""

    def check(self, world: World, who: state.Character) -> None:
        for_monastyr = self.faces or self.endured is not None or self.penalty is not None
        if (self.severity and self.stamina is not None) or (
            not self.severity and (for_monastyr or (not who.wstega and self.stamina is None))
        ):
            raise BadInput.of("which-wound", name=who.name)
        if self.severity:
            state.monastyr_sheet(who)
            check_range(who.name, "penalty", self.penalty or 0, 0, MAX_PENALTY)
            count = world.rule(rules.TEST_DICE) if self.faces else None
            check_faces(who.name, self.faces, 20, count)

    def enter(self, world: World, who: state.Character) -> None:
        if who.status is state.Status.DEAD:
            return
        by = world.get(state.Character, self.by).name if self.by else ""
        if self.severity:
            self._wound(world, who, pick_severity(self.severity), by)
            return
        lost = 1 if self.stamina is None else self.stamina
        check_range(who.name, "stamina", lost, *LIMITS["stamina"])
        for _wound in range(min(lost, max(state.wstega_sheet(who).stamina, 1))):
            lose_stamina(world, who.name, by, "")
        record(world, who.name, events.EditKind.STAMINA, str(lost), self.reason, by)

    def _wound(self, world: World, who: state.Character, severity: state.Severity, by: str) -> None:
        endured, penalty = None, self.penalty
        if penalty is None and severity is not state.Severity.MORTAL:
            endured = not who.minor and self._endures(world, who)
            penalty = added_penalty(who.penalty, severity, endured, world)
        total = who.penalty + (penalty or 0)
        world.emit(events.Wounded(who.name, by, severity, "", penalty or 0, total, endured))
        cause = disabled_by(world.get(state.Character, who.name))
        if cause and who.status is state.Status.STANDING:
            world.emit(events.StatusChanged(who.name, state.Status.OUT, who.status, cause.id, by))
        record(world, who.name, events.EditKind.WOUND, severity.value, self.reason, by)

    def _endures(self, world: World, who: state.Character) -> bool:
        if self.endured is not None:
            return self.endured
        slot = Slot(state.Character.stream(who.name), 0, who.tests + 1, "entered-wound")
        throw = world.throw(who.name, slot, 20, world.rule(rules.TEST_DICE), self.faces or None)
        target, needed = state.monastyr_sheet(who).endurance, world.rule(rules.TEST_SUCCESSES)
        successes = sum(face <= target for face in throw.faces)
        world.emit(events.WoundTested(who.name, target, successes, needed, throw))
        return successes >= needed


class HealCharacter(EditCommand, frozen=True):
    """Heal every wound and all Stamina; or only one wound, so much Stamina, or the scars.

    Whoever was out, and is now well enough, stands again. The dead are not healed.
    """

    topic = "character.heal.1"

    wound: str = ""
    stamina: int | None = None
    scars: bool = False
    reason: str = ""

    def enter(self, world: World, who: state.Character) -> None:
        if who.status is state.Status.DEAD:
            return
        before = len(world.events)
        everything = not (self.wound or self.stamina is not None or self.scars)
        if self.wound or everything:
            self._heal_wounds(world, who)
        if self.stamina is not None or (everything and who.wstega):
            self._restore_stamina(world, who)
        if self.scars and who.scars:
            world.emit(events.ScarsHealed(who.name))
        now = world.get(state.Character, who.name)
        fit = not disabled_by(now) and (not now.wstega or now.wstega.stamina)
        if fit and now.status is state.Status.OUT and (everything or len(world.events) > before):
            world.emit(events.StatusChanged(who.name, state.Status.STANDING, now.status, ""))
        if len(world.events) > before:
            record(world, who.name, events.EditKind.HEALING, "", self.reason)

    def _heal_wounds(self, world: World, who: state.Character) -> None:
        healed, left = list(who.wounds), list(who.wounds)
        if self.wound:
            severity = pick_severity(self.wound)
            alike = [wound for wound in who.wounds if wound.severity is severity]
            healed = sorted(alike, key=lambda wound: wound.penalty)[-1:]
        for wound in healed:
            left.remove(wound)
        if healed:
            world.emit(events.WoundsHealed(who.name, tuple(healed), tuple(left)))

    def _restore_stamina(self, world: World, who: state.Character) -> None:
        sheet = state.wstega_sheet(who)
        regained = sheet.full_stamina if self.stamina is None else self.stamina
        check_range(who.name, "stamina", regained, *LIMITS["stamina"])
        after = min(sheet.stamina + regained, sheet.full_stamina)
        if after > sheet.stamina:
            world.emit(events.StaminaRegained(who.name, sheet.stamina, after, ""))
