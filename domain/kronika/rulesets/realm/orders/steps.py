"""The steps of the book's Edict phase, and in which of them each order is carried out."""

from collections.abc import Iterable, Iterator
from enum import IntEnum, auto
from typing import NamedTuple

from msgspec.structs import replace

from kronika.core import KronikaError, World
from kronika.rulesets.realm.kingdoms.commands.works import pick_work
from kronika.rulesets.realm.kingdoms.rules import BUILDINGS
from kronika.rulesets.realm.orders.kinds import KINDS
from kronika.rulesets.realm.orders.readings import LineMeaning, ParsedOrder, ReadLine


class EdictStep(IntEnum):
    LEADERS = auto()
    CLAIMS = auto()
    LAND = auto()
    SETTLEMENTS = auto()
    ARMIES = auto()
    EDICTS = auto()
    SPECIAL_EDICT = auto()  # the end of the book's sixth step
    OTHERS = auto()  # gifts, pacts and letters are no part of the book's phase


_KINDS = {
    # What stops a repeating order must come before one that begins it anew.
    EdictStep.LEADERS: "stop-repeating leader dismiss-leader focus station",
    EdictStep.CLAIMS: "claim abandon",
    EdictStep.LAND: "settle",
    EdictStep.SETTLEMENTS: "build demolish upgrade repair build-embassy",
    EdictStep.ARMIES: "recruit hire ransom",
    EdictStep.EDICTS: "taxes holidays promotion militarism capital",
    EdictStep.SPECIAL_EDICT: "explore embassy treaty alliance trade-route",
}
STEP_OF_KIND = {kind: step for step, kinds in _KINDS.items() for kind in kinds.split()}


class Part(NamedTuple):
    step: EdictStep
    line: ReadLine
    number: int = 0  # among its line's
    meaning: LineMeaning | None = None  # of one of the line's orders, if they are taken apart


def in_steps(world: World, lines: Iterable[ReadLine]) -> list[Part]:
    parts = (part for line in lines for part in _parts(world, line))
    return sorted(parts, key=lambda part: part.step)


def _parts(world: World, line: ReadLine) -> Iterator[Part]:
    """A line whose meaning hangs on what exists by then is taken whole, at its last step."""
    meanings = (line.ruled,) if line.ruled else line.meanings
    steps = [_step_of(world, order) for meaning in meanings for order in meaning.orders]
    if len(set(steps)) < 2 or len(meanings) > 1 or meanings[0].given:
        yield Part(max(steps, default=EdictStep.OTHERS), line)
        return
    for number, (step, order) in enumerate(zip(steps, meanings[0].orders, strict=True)):
        whole = LineMeaning() if number else meanings[0]
        yield Part(step, line, number, replace(whole, orders=(order,)))


def _step_of(world: World, order: ParsedOrder) -> EdictStep:
    step, works = STEP_OF_KIND.get(order.kind), order.each("work")
    if step is EdictStep.SETTLEMENTS and works and all(_is_land(world, w.words) for w in works):
        return EdictStep.LAND
    for_an_army = order.kind in KINDS and KINDS[order.kind].army != "none"
    return step or (EdictStep.ARMIES if for_an_army else EdictStep.OTHERS)


def _is_land(world: World, words: str) -> bool:
    try:
        return pick_work(world, words) not in (*world.rule(BUILDINGS), "district")
    except KronikaError:  # it is refused in its own step
        return False
