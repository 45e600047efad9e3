"""The one validation of orders, which serves both the checker and the turn's end."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count, groupby
from operator import itemgetter
from typing import Any, NamedTuple

from msgspec.structs import replace

from kronika.core import Aggregate, Command, KronikaError, NotKnown, Refusal, World
from kronika.core.i18n import N_, _
from kronika.core.names import MAX_NAME_LENGTH, fold
from kronika.rulesets.realm.armies.state import Army, UnitType
from kronika.rulesets.realm.battles.rules import SIEGES
from kronika.rulesets.realm.kingdoms.effects import check_can_act, hostile
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.orders.kinds import KINDS, OrderKind, OrderPhase
from kronika.rulesets.realm.orders.name_resolver import NameResolver
from kronika.rulesets.realm.orders.readings import (
    EVERY_TURN,
    IF_AFFORDABLE,
    Argument,
    Doubt,
    Failure,
    LineMeaning,
    ParsedOrder,
    ReadLine,
)
from kronika.rulesets.realm.orders.repeats import BeginRepeating, EndRepeating
from kronika.rulesets.realm.orders.state import REPEATED, repeats_of
from kronika.rulesets.realm.orders.steps import in_steps
from kronika.rulesets.realm.orders.wording import as_understood, tell_order
from kronika.rulesets.realm.pacts.state import Pact

_UNAFFORDABLE = "short-of-bp"
_PAID_FIRST = N_("Line {line} belongs to an earlier step of the Edict phase, so it is paid first.")
_REPEATING = KINDS["stop-repeating"]


class Contested(NamedTuple):
    """What only the turn's end can know: hexes and army names that several kingdoms want."""

    hexes: frozenset[str] = frozenset()
    names: frozenset[str] = frozenset()  # folded


class PlannedOrder(NamedTuple):
    line: ReadLine
    kind: OrderKind
    command: Any

    @property
    def is_deed(self) -> bool:
        """Not just the record that an order begins or ceases to repeat."""
        return not isinstance(self.command, BeginRepeating | EndRepeating)


def tried(world: World, command: Command[Any]) -> World:
    """A scratch world on which the command has been played."""
    trial = world.scratch()
    command.resolve(trial).decide(trial)
    return trial


class PlannedLine(NamedTuple):
    """A line, and the meaning that held for it, with names as they were then understood."""

    line: ReadLine
    meaning: LineMeaning


class OrdersPlan:
    """What one kingdom's lines would do, each in turn, on a world that lacks all other armies.

    Only those that besiege its settlements are left. Nor does it hold others' pacts,
    or the designs that the kingdom has not heard of.
    """

    def __init__(self, world: World, kingdom: str, contested: Contested) -> None:
        def foreign(thing: Aggregate) -> bool:
            if isinstance(thing, Pact):
                return kingdom not in thing.parties
            if isinstance(thing, UnitType):
                return not thing.is_known_to(kingdom)
            if not isinstance(thing, Army) or fold(thing.kingdom or "") == fold(kingdom):
                return False
            return thing.gone or thing.hex not in towns or not is_besieging(thing)

        def is_besieging(army: Army) -> bool:
            return world.rule(SIEGES) and hostile(world, kingdom, army.kingdom)

        towns = {town.hex for town in world.get(Kingdom, kingdom).settlements}
        self.kingdom = kingdom
        self.names = NameResolver(world.scratch(foreign), kingdom, contested.names)
        self.accepted: list[PlannedOrder] = []
        self.refused: list[tuple[ReadLine, Failure]] = []
        self.failing: list[tuple[ReadLine, ParsedOrder]] = []  # the orders that were refused
        self._causes: list[tuple[Failure, ParsedOrder]] = []
        self.skipped: list[tuple[ReadLine, ParsedOrder]] = []  # for want of BP
        self.lines: list[PlannedLine] = []
        self.repeated: dict[ParsedOrder, ReadLine] = {}  # the line that stands for each
        self._contested = contested
        self._guesses: set[str] = set()  # remarks on how a name was taken
        self._each_remark: list[tuple[ReadLine, str]] = []
        self._given: set[str] = set()  # the gists of this turn's own orders
        self._lasting: set[str] = set()  # and of those given for every turn

    @property
    def remarks(self) -> list[tuple[ReadLine, str]]:
        by_line = groupby(self._each_remark, itemgetter(0))
        return [(line, " ".join(remark for _line, remark in run)) for line, run in by_line]

    def meaning_of(self, line: ReadLine) -> LineMeaning:
        holding = (one for one in line.meanings if all(map(self.names.exists, one.given)))
        return line.ruled or next(holding, LineMeaning())

    def add(self, line: ReadLine) -> None:
        self.lines.append(self._add_part(line, self.meaning_of(line)))

    def add_in_steps(self, lines: Sequence[ReadLine]) -> None:
        """Step by step of the Edict phase, and within a step as they were written."""
        place = {id(line): at for at, line in enumerate(lines)}
        done: list[list[tuple[int, LineMeaning]]] = [[] for _line in lines]
        last = 0  # the lowest line so far that has spent BP
        for _step, line, number, part in in_steps(self.names.world, lines):
            refused, treasury = len(self.refused), self.names.kingdom.treasury
            meaning = self._add_part(line, part or self.meaning_of(line)).meaning
            done[place[id(line)]].append((number, meaning))
            if last > line.line and _UNAFFORDABLE in (f.code for _at, f in self.refused[refused:]):
                self._each_remark.append((line, _(_PAID_FIRST, line=last)))
            last = max(last, line.line * (self.names.kingdom.treasury < treasury))
        for line, parts in zip(lines, done, strict=True):
            meanings = [meaning for _number, meaning in sorted(parts, key=itemgetter(0))]
            orders = tuple(order for meaning in meanings for order in meaning.orders)
            self.lines.append(PlannedLine(line, replace(meanings[0], orders=orders)))
        for found in (self.refused, self.skipped, self._each_remark):
            found.sort(key=lambda one: place[id(one[0])])

    def _add_part(self, line: ReadLine, meaning: LineMeaning) -> PlannedLine:
        remarks, orders = [], []
        if meaning.mistake:
            self.refused.append((line, meaning.mistake))
        for order in meaning.orders:
            if (kind := KINDS.get(order.kind)) is None:
                raise Refusal.of("unknown-order-kind", name=order.kind)
            orders.append(understood := as_understood(self.names, order))
            before = len(self.refused)
            remarks += self._add_order(line, kind, order, understood)
            self.failing += [(line, understood)] * (len(self.refused) > before)
            self._causes += ((failure, understood) for _line, failure in self.refused[before:])
            # Want of BP may pass, but any other mistake would only come back every turn.
            sound = all(failure.code == _UNAFFORDABLE for _line, failure in self.refused[before:])
            if sound and line.line != REPEATED and kind is not _REPEATING:
                with self._attempt(line):
                    remarks += self._revise_repeats(line, understood)
        doubts = tuple(map(self._understood_doubt, meaning.doubts))
        self._each_remark += ((line, remark) for remark in dict.fromkeys(remarks))
        return PlannedLine(line, replace(meaning, orders=tuple(orders), doubts=doubts))

    def order_behind(self, line: ReadLine, failure: Failure) -> ParsedOrder | None:
        """The one that was refused, unless it is all that its line holds."""
        several = any(at is line and meaning.orders[1:] for at, meaning in self.lines)
        return next((order for cause, order in self._causes if cause is failure and several), None)

    def advice_on(self, line: ReadLine) -> list[str]:
        """Its remarks, but for those on names, which the wording of its orders shows anyway."""
        return [
            remark for at, remark in self._each_remark if at is line and remark not in self._guesses
        ]

    def add_repeats(self) -> None:
        """After the turn's own lines: each repeating order that they did not give once more."""
        for repeat in repeats_of(self.names.world, self.kingdom):
            order = repeat.order
            line = ReadLine(REPEATED, "", (LineMeaning((self._with_free_name(order),)),))
            armies = (Argument("army", one.words) for one in order.each("army", "giver", "taker"))
            if not all(map(self.names.exists, armies)):
                self._keep_books(line, EndRepeating(self.kingdom, order, "army-gone"))
            elif repeat.since != self.names.world.turn and self._gist(order) not in self._given:
                self.repeated[order] = line
                self.add(line)

    def _add_order(
        self, line: ReadLine, kind: OrderKind, order: ParsedOrder, understood: ParsedOrder
    ) -> list[str]:
        self.names.remarks, self.names.world.notes, remarks = [], [], []
        with self._attempt(line):
            if order.each(EVERY_TURN) and self._gist(understood) in self._lasting:
                raise Refusal.of("order-twice")
            commands = kind.commands_of(self.names, order)
            if order.each(IF_AFFORDABLE) and not self._affords(commands):
                self.skipped.append((line, understood))
                return []
            remarks += self.names.remarks + self.names.world.notes
            self._guesses.update(self.names.remarks)
            for command in commands:
                with self._attempt(line):
                    remarks += self._accept(PlannedOrder(line, kind, command))
        return remarks

    def _affords(self, commands: list[Command[Any]]) -> bool:
        """An order that hangs on the treasury is paid for whole, or not at all."""
        world = self.names.world.scratch()
        for command in commands:
            try:
                world.adopt(tried(world, command))
            except KronikaError as error:
                if error.code == _UNAFFORDABLE:
                    return False
        return True

    def _revise_repeats(self, line: ReadLine, order: ParsedOrder) -> list[str]:
        """A new order may begin to repeat, stand in for one that does, or put an end to it."""
        repeats, lasting = repeats_of(self.names.world, self.kingdom), order.each(EVERY_TURN)
        if not repeats and not lasting:
            return []
        gist, remarks = self._gist(order), []
        self._given.add(gist)
        self._lasting |= {gist} if lasting else set()
        for old in (repeat.order for repeat in repeats):
            same = self._gist(old) == gist
            if same and (
                not lasting or bool(old.each(IF_AFFORDABLE)) == bool(order.each(IF_AFFORDABLE))
            ):
                return [_("This order is being repeated already, and is carried out only once.")]
            if same or (_matter(order) and _matter(old) == _matter(order)):
                self._keep_books(line, EndRepeating(self.kingdom, old, "replaced"))
                remarks.append(_("This ends the repeating order: {order}.", order=tell_order(old)))
        if lasting:
            self._keep_books(line, BeginRepeating(self.kingdom, order))
        return remarks

    def _keep_books(self, line: ReadLine, command: Command[None]) -> None:
        self._accept(PlannedOrder(line, _REPEATING, command))

    def _gist(self, order: ParsedOrder) -> str:
        """The same for the same deed, however it was worded and whatever its conditions."""
        deed = tuple(one for one in order.arguments if one.role not in (EVERY_TURN, IF_AFFORDABLE))
        return tell_order(as_understood(self.names, replace(order, arguments=deed), hexes=True))

    def _with_free_name(self, order: ParsedOrder) -> ParsedOrder:
        """Those who are recruited every turn as Guard become Guard 2, Guard 3 and so on."""
        name = order.words("name")
        if not (name and order.each("unit") and self.names.exists(Argument("army", name))):
            return order
        numbered = (f"{name[: MAX_NAME_LENGTH - 5]} {number}" for number in count(2))
        free = next(one for one in numbered if not self.names.exists(Argument("army", one)))
        renamed = (Argument("name", free) if a.role == "name" else a for a in order.arguments)
        return replace(order, arguments=tuple(renamed))

    def _understood_doubt(self, doubt: Doubt) -> Doubt:
        likely = (tuple(as_understood(self.names, order) for order in way) for way in doubt.likely)
        return replace(doubt, likely=tuple(likely))

    @contextmanager
    def _attempt(self, line: ReadLine) -> Iterator[None]:
        """Checked from a kingdom's own knowledge, an order that reaches past it is no mistake."""
        try:
            yield
        except NotKnown:
            remark = _(
                "This cannot be checked from what the kingdom knows. It is tried at the turn's end."
            )
            if (line, remark) not in self._each_remark:
                self._each_remark.append((line, remark))
        except KronikaError as error:
            self.refused.append((line, Failure.of(error)))

    def _accept(self, new: PlannedOrder) -> list[str]:
        """Refuse a command, or add it and return the remarks on it."""
        _line, kind, command = new
        earlier = [one for one in self.accepted if one.kind is kind]
        if kind.phase is not OrderPhase.LETTERS and kind is not _REPEATING:
            check_can_act(self.names.world, self.names.kingdom)
        if kind.check:
            kind.check(self.names, command, [one.command for one in earlier])
        trial = tried(self.names.world, command)
        if kind.seeks_hex and (hex := kind.seeks_hex(command)) in self._contested.hexes:
            raise Refusal.of("hex-contested", hex=hex)
        self.accepted.append(new)
        if kind.seen_by_later_lines:
            self.names.world.adopt(trial)
        elif part := kind.foreseen and kind.foreseen(self.names.world, command):
            self.names.world.adopt(tried(self.names.world, part))
        key = kind.one_for_each
        replaced = [one.line.line for one in earlier if key and key(one.command) == key(command)]
        return trial.notes + [
            _("This replaces the order in line {line}.", line=line) for line in replaced[-1:]
        ]


def _matter(order: ParsedOrder) -> tuple[str, str, str] | None:
    settles = KINDS[order.kind].settles
    return (settles, order.words("army"), order.words("kingdom")) if settles else None
