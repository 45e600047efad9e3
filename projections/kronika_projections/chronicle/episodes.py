"""A battle or a fight, gathered from its events."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, TypeVar

from msgspec import Struct, structs

from kronika.core import AnyEvent
from kronika.rulesets.characters.events import StatusChanged
from kronika.rulesets.characters.state import Severity, Status
from kronika.rulesets.monastyr import events as fencing
from kronika.rulesets.monastyr.events import RoundPlayed
from kronika.rulesets.realm.armies.events import ArmyDestroyed, ArmyRouted
from kronika.rulesets.realm.battles import events as battles
from kronika.rulesets.wstega import events as clashes
from kronika_projections.document import Line
from kronika_projections.narration.sentences import narrate

Game = Literal["monastyr", "wstega"]
Names = Mapping[tuple[str, str], str]  # by kind and former name
S = TypeVar("S", bound=Struct)


def under(names: Names, record: S, **kinds: str) -> S:
    """A record with new names in those of these fields that it has."""
    held = {field: (kind, getattr(record, field, "")) for field, kind in kinds.items()}
    return structs.replace(record, **{f: names[key] for f, key in held.items() if key in names})


@dataclass(eq=False)
class Episode:
    name: str
    turn: int = 0  # in which it is told; 0 while it lies outside the chronicle's turns
    anchor: str = ""
    rounds: int = 0
    lines: list[Line] = field(default_factory=list)


@dataclass(eq=False)
class BattleEpisode(Episode):
    hex: str | None = None
    place: str | None = None  # None until it is looked up
    conditions: tuple[str, ...] = ()
    musters: dict[str, battles.Muster] = field(default_factory=dict)  # none, in hearsay
    hp: dict[str, int] = field(default_factory=dict)
    hardest: battles.AttackRolled | None = None
    turning_points: list[tuple[int, AnyEvent]] = field(default_factory=list)  # with their rounds
    end: battles.BattleEnded | None = None

    def add(self, event: AnyEvent) -> None:
        self.rounds = max(self.rounds, getattr(event, "round", 0) or 0)
        if isinstance(event, battles.BattleStarted | battles.ArmiesArrived):
            self.musters |= {army.army: army for army in event.armies}
        if isinstance(event, battles.BattleStarted):
            self.hex, self.conditions = event.hex, event.conditions
        elif isinstance(event, battles.BattleEnded):
            self.hex, self.end = event.hex, event
            self.hp = {army.army: army.hp for army in event.armies}
        else:
            self.lines += narrate([event])
        if isinstance(event, battles.RoundFought):
            self.hp |= {deed.army: deed.hp for deed in event.deeds}
        elif isinstance(event, battles.AttackRolled):
            if event.hp_lost > (self.hardest.hp_lost if self.hardest else 0):
                self.hardest = event
        elif isinstance(event, ArmyRouted | ArmyDestroyed | battles.ArmiesArrived) or (
            isinstance(event, battles.WallsBattered) and event.before > 0 == event.after
        ):
            self.turning_points.append((self.rounds, event))

    def rename(self, names: Names) -> None:
        """For a change of name in its midst, or for a biography. Its lines stay as they were."""

        def army(record: S) -> S:
            return under(names, record, army="army", kingdom="kingdom")

        self.musters = {army(one).army: army(one) for one in self.musters.values()}
        self.hp = {names.get(("army", name), name): hp for name, hp in self.hp.items()}
        if self.end:
            winners = tuple(names.get(("army", name), name) for name in self.end.winners)
            armies = tuple(map(army, self.end.armies))
            self.end = structs.replace(self.end, winners=winners, armies=armies)

    def armies(self) -> list[battles.Muster | battles.Survivor]:
        found = self.end.armies if self.end else self.musters.values()
        armies: list[battles.Muster | battles.Survivor] = list(found)
        return sorted(armies, key=lambda army: army.side)

    def names(self) -> set[str]:
        return {army.army for army in self.armies()}


@dataclass(eq=False)
class Hurt:
    target: str
    by: str
    severity: Severity | None  # Wstęga's wounds have none
    round: int


@dataclass(eq=False)
class FightEpisode(Episode):
    game: Game = "monastyr"
    sides: dict[str, int] = field(default_factory=dict)  # 0 or 1, by fighter
    hurts: list[Hurt] = field(default_factory=list)
    falls: dict[str, StatusChanged] = field(default_factory=dict)
    over: bool = False
    winning_side: int | None = None

    def add(self, event: AnyEvent) -> None:
        if isinstance(event, fencing.FightStarted):
            self.sides |= dict.fromkeys(event.first, 0) | dict.fromkeys(event.second, 1)
        elif isinstance(event, fencing.FighterEntered):
            self.sides.setdefault(event.name, event.side)
        elif isinstance(event, clashes.ClashFightStarted | clashes.LineupEvent):
            self.sides |= {fighter.name: fighter.side for fighter in event.fighters}
            self.over = self.over and not isinstance(event, clashes.FightResumed)
        elif isinstance(event, fencing.FightEnded):
            self.over = True
            self.winning_side = self.sides[event.winners[0]] if event.winners else None
        elif isinstance(event, clashes.ClashFightEnded):
            self.over, self.winning_side = True, event.winning_side
        elif isinstance(event, RoundPlayed | clashes.ClashSettled):
            self.rounds = max(self.rounds, event.round)
        elif isinstance(event, StatusChanged):
            self.falls.pop(event.name, None)
            if event.status is not Status.STANDING:
                self.falls[event.name] = event
        self.lines += narrate([event])

    def rename(self, names: Names) -> None:
        def now(name: str) -> str:
            return names.get(("character", name), name)

        self.sides = {now(name): side for name, side in self.sides.items()}
        self.hurts = [replace(h, target=now(h.target), by=now(h.by)) for h in self.hurts]
        falls = (under(names, one, name="character", by="character") for one in self.falls.values())
        self.falls = {one.name: one for one in falls}

    def side(self, side: int) -> list[str]:
        return [name for name, own in self.sides.items() if own == side]

    def names(self) -> set[str]:
        return set(self.sides)
