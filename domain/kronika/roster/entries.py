"""The game master's entries: scars, status, blades and guns."""

from kronika.characters.character import Blade, Character, MonastyrSheet, Status
from kronika.characters.entries import Entry, EntryMade
from kronika.characters.events import BladeChanged, GunLoaded, Scarred, StatusChanged
from kronika.characters.ranges import characters_named
from kronika.characters.stamina import FoughtOn
from kronika.characters.terms import pick_status
from kronika.core.errors import Refusal
from kronika.core.model import Command, Value
from kronika.core.text import _
from kronika.core.world import World
from kronika.monastyr.scene import Scene
from kronika.roster.terms import pick_blade
from kronika.roster.views import CharacterView, view_of
from kronika.wstega.ending import nobody_named, review_fight_of

MAX_SCAR_LENGTH = 200


class CharactersChanged(Value, frozen=True):
    characters: tuple[CharacterView, ...]


class EntryCommand(Command[CharactersChanged], frozen=True):
    """One entry for each character that the names and ranges mean."""

    names: tuple[str, ...]

    def decide(self, world: World) -> CharactersChanged:
        names = list(dict.fromkeys(who.name for who in characters_named(world, self.names)))
        if not names:
            raise nobody_named()
        for name in names:
            self.check(world, world.get(Character, name))
        for name in names:
            self.enter(world, world.get(Character, name))
        if not world.events:
            raise Refusal(
                _("{names}: that would change nothing.", names=", ".join(self.names)),
                _("`character show NAME` tells how things stand."),
            )
        for name in {e.name: e for e in world.events if isinstance(e, StatusChanged)}:
            review_fight_of(world, name)
            if (who := world.get(Character, name)).fight:
                Scene.of(world, who).tidy()
        return CharactersChanged(tuple(view_of(world.get(Character, name)) for name in names))

    def check(self, world: World, who: Character) -> None:
        """Refuse what must be refused before anybody's dice are rolled."""

    def enter(self, world: World, who: Character) -> None:
        raise NotImplementedError


def record(world: World, name: str, entry: Entry, value: str, reason: str, by: str = "") -> None:
    who = world.get(Character, name)
    penalty = who.penalty if who.monastyr else None
    stamina = who.wstega.stamina if who.wstega else None
    world.emit(EntryMade(name, entry, value, by, who.status, penalty, stamina, reason))


def monastyr_sheet(who: Character) -> MonastyrSheet:
    if who.monastyr is None:
        raise Refusal(_("{name} has no Monastyr statistics.", name=who.name))
    return who.monastyr


def tidy_scar(text: str) -> str:
    if len(text) > MAX_SCAR_LENGTH:
        raise Refusal(_("A description can have at most {most} characters.", most=MAX_SCAR_LENGTH))
    # A spreadsheet's cell lists scars with a bar between them.
    return " ".join(text.replace("|", "/").split()) or "?"


class ScarCharacter(EntryCommand, frozen=True):
    """Give a lasting scar. `text` is who or what left it."""

    topic = "character.scar.1"

    text: str = ""
    reason: str = ""

    def enter(self, world: World, who: Character) -> None:
        world.emit(Scarred(who.name, tidy_scar(self.text)))
        record(world, who.name, Entry.SCAR, self.text and tidy_scar(self.text), self.reason)


class SetCharacterStatus(EntryCommand, frozen=True):
    """Record a death, or any other status. `standing` makes a character able to fight again."""

    topic = "character.set-status.1"

    status: str
    reason: str = ""

    def enter(self, world: World, who: Character) -> None:
        status = pick_status(self.status)
        if status is who.status:
            return
        world.emit(StatusChanged(who.name, status, who.status, ""))
        record(world, who.name, Entry.STATUS, status.value, self.reason)
        if status is Status.STANDING and who.wstega and not who.wstega.stamina:
            world.emit(FoughtOn(who.name))


class SetBlade(EntryCommand, frozen=True):
    """Record that a blade is `broken`, `lost` or `sheathed`, or `ready` again."""

    topic = "character.set-blade.1"

    blade: str
    reason: str = ""

    def enter(self, world: World, who: Character) -> None:
        monastyr_sheet(who)
        blade: Blade = pick_blade(self.blade)
        if blade is not who.blade:
            world.emit(BladeChanged(who.name, blade))
            record(world, who.name, Entry.BLADE, blade.value, self.reason)


class ReloadGuns(EntryCommand, frozen=True):
    """Load every empty gun of these characters."""

    topic = "character.reload.1"

    reason: str = ""

    def enter(self, world: World, who: Character) -> None:
        for gun in who.empty_guns:
            world.emit(GunLoaded(who.name, gun))
        if who.empty_guns:
            record(world, who.name, Entry.RELOAD, "", self.reason)
