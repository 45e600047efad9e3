"""Making characters, by hand or from a file, and the records that such a file holds."""

from typing import Literal

from msgspec.structs import replace

from kronika.core import BadInput, Command, KronikaError, Query, Refusal, Value, World, bad_lines
from kronika.core.i18n import _, on_page
from kronika.core.names import new_name
from kronika.core.renaming import check_unused
from kronika.rulesets.characters import state
from kronika.rulesets.characters.commands.advancement import SetCharacter
from kronika.rulesets.characters.commands.condition import MAX_PENALTY, tidy_scar
from kronika.rulesets.characters.commands.statistics import (
    CharacterStatistics,
    check_range,
    follow_change,
    statistics_from,
    with_statistics,
)
from kronika.rulesets.characters.events import CharacterAdded, PastCarriedOver, SheetChanged
from kronika.rulesets.characters.queries import everyone_or
from kronika.rulesets.characters.ranges import MAX_RANGE, in_brief
from kronika.rulesets.common.sheet_remarks import SheetRemark, on_sheet, tell_sheet_remark
from kronika.rulesets.monastyr.rules import disabled_by

MAX_IMPORTED = 10_000

Existing = Literal["refuse", "update", "skip"]  # a name that the campaign has already


class CharactersAdded(Value, frozen=True):
    names: tuple[str, ...]
    updated: tuple[str, ...] = ()  # by an import


class AddCharacter(Command[CharactersAdded], frozen=True):
    """Make a character or, with a count, NAME1 to NAMEn from one template."""

    topic = "character.add.1"

    name: str
    statistics: CharacterStatistics
    count: int | None = None

    def decide(self, world: World) -> CharactersAdded:
        names = _numbered(self.name, self.count)
        return CharactersAdded(tuple(_add(world, name, self.statistics) for name in names))


def _numbered(name: str, count: int | None) -> list[str]:
    name = new_name(name)
    if count is None:
        return [name]
    check_range(name, "count", count, 1, MAX_RANGE)
    return [f"{name}{number}" for number in range(1, count + 1)]


def _add(world: World, name: str, statistics: CharacterStatistics) -> str:
    name = new_name(name)
    if other := world.find(state.Character, name):
        check_unused(name, other.name, "character-exists")
    made = with_statistics(world, state.Character(name), statistics)
    if not made.monastyr and not made.wstega:
        raise BadInput.of("no-statistics", name=name)
    world.emit(CharacterAdded(name, made.player, made.minor, made.monastyr, made.wstega))
    follow_change(world, state.Character(name), made)
    return name


class CharacterRecord(Value, frozen=True, omit_defaults=True):
    name: str
    statistics: CharacterStatistics
    count: int | None = None
    status: state.Status | None = None  # by default, what his wounds and Stamina make it
    stamina_left: int | None = None
    wounds: tuple[state.Wound, ...] = ()
    scars: tuple[str, ...] = ()
    blade: state.Blade = state.Blade.READY
    empty_guns: tuple[state.Gun, ...] = ()
    line: int = 0  # where it stood in its file
    sheet: str = ""  # and on which sheet, if several were read


class ImportCharacters(Command[CharactersAdded], frozen=True):
    """Make all of these characters, or none.

    An update changes the statistics that a record gives, and leaves wounds and status alone.
    """

    topic = "character.import.3"
    formerly = (
        ("character.import.1", lambda old: old | {"remarks": []}),
        ("character.import.2", dict),
    )

    records: tuple[CharacterRecord, ...]
    source: str = ""  # what to call the file in a list of mistakes
    ignored_columns: tuple[str, ...] = ()
    remarks: tuple[SheetRemark, ...] = ()
    existing: Existing = "refuse"

    def decide(self, world: World) -> CharactersAdded:
        if not 0 < sum(max(record.count or 1, 1) for record in self.records) <= MAX_IMPORTED:
            raise Refusal.of("import-size", most=MAX_IMPORTED)
        # Whether each name is that of a new character.
        names: dict[str, bool] = {}
        mistakes = []
        # A boss must exist before her minions, wherever the file lists her.
        for record in sorted(self.records, key=lambda one: bool(one.statistics.minion_of)):
            try:
                for name in _numbered(record.name, record.count):
                    known = world.find(state.Character, name)
                    if known and known.name not in names:
                        self._meet_again(world, name, record)
                        names[known.name] = False
                    else:
                        names[name := _add(world, name, record.statistics)] = True
                        _carry_over(world, world.get(state.Character, name), record)
            except KronikaError as error:
                mistakes.append((record.line, on_sheet(record.sheet, error)))
        if mistakes:
            raise bad_lines(self.source, sorted(mistakes), self.ignored_columns)
        if not world.events:
            raise Refusal.of("no-change", "", names=in_brief(names))
        changed = {event.name for event in world.events if isinstance(event, SheetChanged)}
        if left := [name for name, new in names.items() if not new and name not in changed]:
            world.note(_("Already in the campaign, and left alone: {names}.", names=in_brief(left)))
        for remark in self.remarks:
            world.note(tell_sheet_remark(remark))
        if self.ignored_columns:
            columns = ", ".join(self.ignored_columns)
            world.note(_("Columns that were ignored: {columns}.", columns=columns))
        added = tuple(name for name, new in names.items() if new)
        return CharactersAdded(added, tuple(name for name in names if name in changed))

    def _meet_again(self, world: World, name: str, record: CharacterRecord) -> None:
        who = world.get(state.Character, name)
        if self.existing == "refuse":
            hint = _("Add --existing update or --existing skip, or choose another name.")
            if on_page():
                hint = _("Choose whether such characters are updated or skipped.")
            try:
                check_unused(name, who.name, "character-exists")
            except Refusal as error:
                raise error.advising(hint) from None
        if self.existing == "update":
            SetCharacter((who.name,), record.statistics).enter(world, who)


class ExportCharacters(Query[tuple[CharacterRecord, ...]], frozen=True):
    """Records that `ImportCharacters` makes the same characters from. By default, of everyone.

    They hold no `Sheet` of another game, so whoever has nothing else is left out.
    """

    names: tuple[str, ...] = ()

    def answer(self, world: World) -> tuple[CharacterRecord, ...]:
        return tuple(
            CharacterRecord(
                who.name,
                statistics_from(who),
                None,
                who.status,
                who.wstega.stamina if who.wstega else None,
                who.wounds,
                who.scars,
                who.blade,
                who.empty_guns,
            )
            for who in everyone_or(world, self.names)
            if who.monastyr or who.wstega
        )


def _carry_over(world: World, who: state.Character, record: CharacterRecord) -> None:
    stamina = record.stamina_left
    if stamina is not None:
        check_range(who.name, "stamina_left", stamina, 0, state.wstega_sheet(who).full_stamina)
    if record.wounds or record.empty_guns:
        state.monastyr_sheet(who)
    for wound in record.wounds:
        check_range(who.name, "penalty", wound.penalty, 0, MAX_PENALTY)
    past = PastCarriedOver(
        who.name,
        record.status or _implied_status(who, record),
        record.wounds,
        tuple(map(tidy_scar, record.scars)),
        record.blade,
        tuple(sorted(set(record.empty_guns))),
        stamina,
    )
    if past.evolve(who) != who:
        world.emit(past)


def _implied_status(who: state.Character, record: CharacterRecord) -> state.Status:
    if record.stamina_left == 0:
        return state.Status.OUT if who.player else state.Status.DEAD
    return (
        state.Status.OUT
        if disabled_by(replace(who, wounds=record.wounds))
        else state.Status.STANDING
    )
