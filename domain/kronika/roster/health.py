"""Wounds and healing that the game master enters, in either game."""

from kronika.characters.character import Character, Severity, Status
from kronika.characters.entries import Entry, ScarsHealed, WoundsHealed, WoundTested
from kronika.characters.events import StatusChanged, Wounded
from kronika.characters.stamina import StaminaRegained, wstega_sheet
from kronika.characters.terms import pick_severity
from kronika.core.dice import Slot, check_faces
from kronika.core.errors import BadInput
from kronika.core.text import _
from kronika.core.world import World
from kronika.monastyr import switches
from kronika.monastyr.wounds import added_penalty, disabled_by
from kronika.roster.entries import EntryCommand, monastyr_sheet, record
from kronika.roster.statistics import LIMITS, check_range
from kronika.wstega.wounding import lose_stamina

MAX_PENALTY = 99


class WoundCharacter(EntryCommand, frozen=True):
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

    def check(self, world: World, who: Character) -> None:
        for_monastyr = self.faces or self.endured is not None or self.penalty is not None
        if (self.severity and self.stamina is not None) or (
            not self.severity and (for_monastyr or (not who.wstega and self.stamina is None))
        ):
            raise BadInput(
                _("{name}: which wound?", name=who.name),
                _("Give scratch, light, heavy or mortal for Monastyr, or --stamina N for Wstęga."),
            )
        if self.severity:
            monastyr_sheet(who)
            check_range(who.name, "penalty", self.penalty or 0, 0, MAX_PENALTY)
            count = world.rule(switches.TEST_DICE) if self.faces else None
            check_faces(who.name, self.faces, 20, count)

    def enter(self, world: World, who: Character) -> None:
        if who.status is Status.DEAD:
            return
        by = world.get(Character, self.by).name if self.by else ""
        if self.severity:
            self._wound(world, who, pick_severity(self.severity), by)
            return
        lost = 1 if self.stamina is None else self.stamina
        check_range(who.name, "stamina", lost, *LIMITS["stamina"])
        for _wound in range(min(lost, max(wstega_sheet(who).stamina, 1))):
            lose_stamina(world, who.name, by, "")
        record(world, who.name, Entry.STAMINA, str(lost), self.reason, by)

    def _wound(self, world: World, who: Character, severity: Severity, by: str) -> None:
        endured, penalty = None, self.penalty
        if penalty is None and severity is not Severity.MORTAL:
            endured = not who.minor and self._endures(world, who)
            penalty = added_penalty(who.penalty, severity, endured, world)
        total = who.penalty + (penalty or 0)
        world.emit(Wounded(who.name, by, severity, "", penalty or 0, total, endured))
        cause = disabled_by(world.get(Character, who.name))
        if cause and who.status is Status.STANDING:
            world.emit(StatusChanged(who.name, Status.OUT, who.status, cause.id, by))
        record(world, who.name, Entry.WOUND, severity.value, self.reason, by)

    def _endures(self, world: World, who: Character) -> bool:
        if self.endured is not None:
            return self.endured
        slot = Slot(Character.stream(who.name), 0, who.tests + 1, "entered-wound")
        throw = world.throw(who.name, slot, 20, world.rule(switches.TEST_DICE), self.faces or None)
        target, needed = monastyr_sheet(who).endurance, world.rule(switches.TEST_SUCCESSES)
        successes = sum(face <= target for face in throw.faces)
        world.emit(WoundTested(who.name, target, successes, needed, throw))
        return successes >= needed


class HealCharacter(EntryCommand, frozen=True):
    """Heal every wound and all Stamina; or only one wound, so much Stamina, or the scars.

    Whoever was out, and is now well enough, stands again. The dead are not healed.
    """

    topic = "character.heal.1"

    wound: str = ""
    stamina: int | None = None
    scars: bool = False
    reason: str = ""

    def enter(self, world: World, who: Character) -> None:
        if who.status is Status.DEAD:
            return
        before = len(world.events)
        everything = not (self.wound or self.stamina is not None or self.scars)
        if self.wound or everything:
            self._heal_wounds(world, who)
        if self.stamina is not None or (everything and who.wstega):
            self._restore_stamina(world, who)
        if self.scars and who.scars:
            world.emit(ScarsHealed(who.name))
        now = world.get(Character, who.name)
        fit = not disabled_by(now) and (not now.wstega or now.wstega.stamina)
        if fit and now.status is Status.OUT and (everything or len(world.events) > before):
            world.emit(StatusChanged(who.name, Status.STANDING, now.status, ""))
        if len(world.events) > before:
            record(world, who.name, Entry.HEALING, "", self.reason)

    def _heal_wounds(self, world: World, who: Character) -> None:
        healed, left = list(who.wounds), []
        if self.wound:
            severity, left = pick_severity(self.wound), list(who.wounds)
            alike = [wound for wound in who.wounds if wound.severity is severity]
            healed = sorted(alike, key=lambda wound: wound.penalty)[-1:]
            for wound in healed:
                left.remove(wound)
        if healed:
            world.emit(WoundsHealed(who.name, tuple(healed), tuple(left)))

    def _restore_stamina(self, world: World, who: Character) -> None:
        sheet = wstega_sheet(who)
        regained = sheet.full_stamina if self.stamina is None else self.stamina
        check_range(who.name, "stamina", regained, *LIMITS["stamina"])
        after = min(sheet.stamina + regained, sheet.full_stamina)
        if after > sheet.stamina:
            world.emit(StaminaRegained(who.name, sheet.stamina, after, ""))
