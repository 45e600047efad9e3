"""A fight's chances, from playing it out many times with dice that are not the campaign's."""

from collections import Counter

from kronika.core import Query, Value, World
from kronika.core.simulation import SimulatedDice, check_runs, margin_of_error
from kronika.rulesets.characters.state import Character, Status
from kronika.rulesets.wstega.commands.fights import lineup_of
from kronika.rulesets.wstega.commands.runs import RunClashFight
from kronika.rulesets.wstega.engine import only_fight, open_field
from kronika.rulesets.wstega.events import ClashSettled

DEFAULT_RUNS = 1000
# Unless told how many runs to make, a long fight stops short of them at about so many events.
_EVENTS_BY_DEFAULT = 60_000


class ClashOdds(Value, frozen=True):
    fight: str
    first: tuple[str, ...]
    second: tuple[str, ...]
    first_wins: float
    second_wins: float
    draw: float  # nobody left standing, or a stalemate
    falls: dict[str, float]
    rounds: float  # clashes, on average
    runs: int
    margin: float  # the widest of any chance here, 19 times in 20


class SimulateClashFight(Query[ClashOdds], frozen=True):
    """The chances if `RunClashFight` played the rest of a fight, named by itself or a fighter."""

    fight: str = ""
    runs: int | None = None
    seed: int = 0

    def answer(self, world: World) -> ClashOdds:
        wanted = check_runs(DEFAULT_RUNS if self.runs is None else self.runs)
        field = open_field(world, self.fight or only_fight(world))
        dice, command = SimulatedDice(self.seed), RunClashFight(fight=field.state.name)
        wins, falls = Counter[int | None](), Counter[str]()
        runs = clashes = events = 0
        while runs < wanted and (self.runs or events < _EVENTS_BY_DEFAULT):
            trial = World(world.source, dice)
            winners = command.decide(trial).winners
            wins[field.fighters[winners[0]].side if winners else None] += 1
            falls.update(
                n for n in field.standing if trial.get(Character, n).status is not Status.STANDING
            )
            clashes += sum(isinstance(event, ClashSettled) for event in trial.events)
            runs, events = runs + 1, events + len(trial.events)
        counts = [wins[0], wins[1], wins[None], *falls.values()]
        first, second = lineup_of(field).sides
        return ClashOdds(
            field.state.name,
            first,
            second,
            first_wins=wins[0] / runs,
            second_wins=wins[1] / runs,
            draw=wins[None] / runs,
            falls={name: falls[name] / runs for name in field.standing},
            rounds=clashes / runs,
            runs=runs,
            margin=max(margin_of_error(count / runs, runs) for count in counts),
        )
