"""The one validation of orders, which serves both the checker and the turn's end."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from kronika.core import Aggregate, Command, KronikaError, NotKnown, Refusal, World
from kronika.core.i18n import _
from kronika.core.names import fold
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.orders.kinds import KINDS, OrderKind
from kronika.rulesets.realm.orders.name_resolver import NameResolver
from kronika.rulesets.realm.orders.readings import Failure, LineMeaning, ReadLine


class Contested(NamedTuple):
    """What only the turn's end can know: hexes and army names that several kingdoms want."""

    hexes: frozenset[str] = frozenset()
    names: frozenset[str] = frozenset()  # folded


class PlannedOrder(NamedTuple):
    line: ReadLine
    kind: OrderKind
    command: Any


def tried(world: World, command: Command[Any]) -> World:
    """A scratch world on which the command has been played."""
    trial = world.scratch()
    command.resolve(trial).decide(trial)
    return trial


class OrdersPlan:
    """What one kingdom's lines would do, each in turn, on a world that lacks all other armies."""

    def __init__(self, world: World, kingdom: str, contested: Contested) -> None:
        def foreign(thing: Aggregate) -> bool:
            return isinstance(thing, Army) and fold(thing.kingdom or "") != fold(kingdom)

        self.kingdom = kingdom
        self.names = NameResolver(world.scratch(foreign), kingdom, contested.names)
        self.accepted: list[PlannedOrder] = []
        self.refused: list[tuple[ReadLine, Failure]] = []
        self.remarks: list[tuple[ReadLine, str]] = []
        self._contested = contested

    def add(self, line: ReadLine) -> None:
        holding = (one for one in line.meanings if all(map(self.names.exists, one.given)))
        meaning, remarks = next(holding, LineMeaning()), []
        if meaning.mistake:
            self.refused.append((line, meaning.mistake))
        for order in meaning.orders:
            if (kind := KINDS.get(order.kind)) is None:
                raise Refusal.of("unknown-order-kind", name=order.kind)
            self.names.remarks = []
            with self._attempt(line):
                commands = kind.commands_of(self.names, order)
                remarks += self.names.remarks
                for command in commands:
                    with self._attempt(line):
                        remarks += self._accept(PlannedOrder(line, kind, command))
        if remarks:
            self.remarks.append((line, " ".join(dict.fromkeys(remarks))))

    @contextmanager
    def _attempt(self, line: ReadLine) -> Iterator[None]:
        """Checked from a kingdom's own knowledge, an order that reaches past it is no mistake."""
        try:
            yield
        except NotKnown:
            remark = _(
                "This cannot be checked from what the kingdom knows. It is tried at the turn's end."
            )
            if (line, remark) not in self.remarks:
                self.remarks.append((line, remark))
        except KronikaError as error:
            self.refused.append((line, Failure.of(error)))

    def _accept(self, new: PlannedOrder) -> list[str]:
        """Refuse a command, or add it and return the remarks on it."""
        _line, kind, command = new
        earlier = [one for one in self.accepted if one.kind is kind]
        if kind.check:
            kind.check(self.names, command, [one.command for one in earlier])
        trial = tried(self.names.world, command)
        if kind.seeks_hex and (hex := kind.seeks_hex(command)) in self._contested.hexes:
            raise Refusal.of("hex-contested", hex=hex)
        self.accepted.append(new)
        if kind.seen_by_later_lines:
            self.names.world.adopt(trial)
        key = kind.one_for_each
        replaced = [one.line.line for one in earlier if key and key(one.command) == key(command)]
        return trial.notes + [
            _("This replaces the order in line {line}.", line=line) for line in replaced[-1:]
        ]
