"""`fence`."""

from typing import Annotated, cast, get_args

from typer import Argument, Context, Option

from kronika.core import BadInput
from kronika.core.i18n import N_
from kronika.core.names import find_id, suggestion
from kronika.core.notation import split_sides
from kronika.rulesets.monastyr.commands.answers import AnswerFence
from kronika.rulesets.monastyr.commands.fights import (
    EndFenceFight,
    SetFenceConditions,
    StartFenceFight,
)
from kronika.rulesets.monastyr.commands.lineup import (
    EngageFighters,
    JoinFenceFight,
    LeaveFenceFight,
    MoveToReserve,
)
from kronika.rulesets.monastyr.commands.overrides import OverrideFence, Overruled
from kronika.rulesets.monastyr.commands.rounds import PlayFenceRound
from kronika.rulesets.monastyr.commands.runs import RunFenceFight
from kronika.rulesets.monastyr.notation import read_orders
from kronika.rulesets.monastyr.odds import CompareFenceActions, FindFenceOdds, SimulateFenceFight
from kronika.rulesets.monastyr.queries import ListFenceTraits, ShowFenceFights, ShowFencePools
from kronika.rulesets.monastyr.state import FenceConditions
from kronika_cli.handlers import FIGHTS, Call, Reply, Task, first_word, handler
from kronika_cli.parsing.options import READING
from kronika_projections.views.monastyr import board_blocks

first_word("fence", FIGHTS, N_("Monastyr: fencing, from a duel to a mutiny."))

WhichFight = Annotated[
    str, Argument(metavar="FIGHT", help=N_("The fight or any fighter in it, if several are open."))
]

_OVERRULED = {
    "rana": "wound",
    "nowa rana": "new-wound",
    "pt": "penalty",
    "inicjatywa": "initiative",
    "stan": "status",
    "wynik": "count",
}

Sides = Annotated[
    list[str],
    Argument(metavar="NAME... vs NAME...", help=N_("The two sides. Ranges such as M1-5 work.")),
]
Fighters = Annotated[
    list[str], Argument(metavar="NAME...", help=N_("Names, or ranges such as M1-5."))
]
Names = list[str] | None
Mounted = Annotated[Names, Option(metavar="NAME", help=N_("Who fights on horseback."))]
Above = Annotated[Names, Option(metavar="NAME", help=N_("Who stands higher, as on stairs."))]
Cover = Annotated[Names, Option(metavar="NAME", help=N_("Who has partial cover from shots."))]

_GROUND = N_("Hard ground takes this much off every count: 0, 1 or 2.")
_PERILOUS = N_("A count of 0 is an accident, as on a slippery deck.")
_WEATHER = N_("Rain or wind spoils the aim.")
_DARK = N_("Dusk spoils the aim.")
_WAIT = N_("Players' Endurance tests, shots and choices wait for `fence answer`.")

Parts = Annotated[
    list[str] | None,
    Argument(
        metavar="PART...",
        help=N_(
            "NAME: [ACTION] [on TARGET] [with TRAIT] [FACES | ks=N] [endurance FACES|pass|fail] "
            "[shot FACES] [stray FACE] [near NAME] [count=N]. NAME may be a range, like M1-5."
        ),
    ),
]


@handler(
    "fence odds",
    help=N_("Exact chances for a round, or simulated ones for the whole fight. Writes nothing."),
    epilog="fence odds Anna: finisher M1: full-defence\n"
    "fence odds --compare Anna\n"
    "fence odds --whole Mutiny --runs 400",
)
def odds(
    parts: Parts = None,
    compare: Annotated[
        str, Option(metavar="NAME", help=N_("Compare the actions open to this fighter."))
    ] = "",
    whole: Annotated[
        bool, Option("--whole", help=N_("Simulate the rest of the fight, fenced plainly."))
    ] = False,
    runs: Annotated[
        int | None, Option(metavar="N", help=N_("How many fights to simulate."))
    ] = None,
    seed: Annotated[int, Option(metavar="N", help=N_("Another seed gives other fights."))] = 0,
) -> FindFenceOdds | CompareFenceActions | SimulateFenceFight:
    if whole or runs is not None or seed:
        fight, *more = parts or [""]
        if more or compare:
            raise BadInput.of("simulated-parts")
        return SimulateFenceFight(fight.removesuffix(":"), runs, seed)
    orders = read_orders(parts)
    return CompareFenceActions(compare, orders) if compare else FindFenceOdds(orders)


@handler(
    "fence round",
    help=N_("Play a round of one engagement. Only exceptions are declared; the rest is rolled."),
    epilog="fence round Anna: full-attack on M4 3 7 15 18\n"
    "fence round Anna: ks=2 endurance fail M1-5: full-defence\n"
    "fence round Bruno: shoot on M7 4 9 17 shot 6 10 19\n"
    'fence round Anna: count=3 --why "A cocked die"',
)
def round_(ctx: Context, parts: Parts = None) -> PlayFenceRound:
    orders = read_orders(parts)
    overrides = any(order.count is not None for order in orders)
    return PlayFenceRound(orders, Call.of(ctx).options.why if overrides else "")


@handler(
    "fence answer",
    help=N_("Give a roll or choice that waits. For a bare name, or none, the program decides."),
    epilog="fence answer Anna: endurance 3 9 14\nfence answer Anna: disarm\nfence answer",
)
def answer(
    parts: Annotated[
        list[str] | None,
        Argument(
            metavar="PART...",
            help=N_("NAME: [endurance FACES|pass|fail] [shot FACES] [stray FACE] [CHOICE]"),
        ),
    ] = None,
) -> AnswerFence:
    return AnswerFence(read_orders(parts, answering=True))


@handler(
    "fence run",
    help=N_("Let the program play the rest of the fight, or some rounds of every engagement."),
    epilog="fence run\nfence run --rounds 1 --minors",
)
def run(
    fight: WhichFight = "",
    rounds: Annotated[
        int | None, Option(metavar="N", help=N_("Only this many; the reserve stays back."))
    ] = None,
    minors: Annotated[
        bool, Option("--minors", help=N_("Only engagements made up of minor characters."))
    ] = False,
) -> RunFenceFight:
    return RunFenceFight(fight, rounds, minors)


@handler(
    "fence override",
    help=N_("Overrule a result, on the record. Needs --why."),
    epilog='fence override Anna wound scratch --why "The locket took it"\n'
    'fence override Anna initiative --why "The deck lurches"\n'
    'fence override M4 status dead --why "Overboard"',
)
def override(
    ctx: Context,
    name: Annotated[str, Argument(help=N_("The character."))],
    what: Annotated[
        str,
        Argument(help=N_("wound or penalty (his last), new-wound, initiative or status.")),
    ],
    value: Annotated[str, Argument(help=N_("A severity or none, a number, or a status."))] = "",
    endured: Annotated[
        bool | None, Option("--passed/--failed", help=N_("The wound's Endurance test."))
    ] = None,
) -> OverrideFence:
    choices = get_args(Overruled)
    chosen = find_id(what, (*choices, "count"), _OVERRULED)
    if chosen == "count":
        raise BadInput.of("past-count", usage=f"fence round {name}: count={value or 'N'} --why ...")
    if chosen is None:
        raise BadInput.of("not-overridable", suggestion(what, choices), text=what)
    return OverrideFence(name, cast("Overruled", chosen), value, Call.of(ctx).options.why, endured)


@handler(
    "fence start",
    help=N_("Start a fight. With several on each side, the larger is dealt out among the smaller."),
    epilog="fence start Anna vs Bruno\n"
    "fence start Anna Bruno vs M1-12 --reserve M9-12 --above Anna --half-dark --name Mutiny",
)
def start(
    sides: Sides,
    ground: Annotated[int, Option(metavar="N", help=_GROUND)] = 0,
    perilous: Annotated[bool, Option("--perilous", help=_PERILOUS)] = False,
    mounted: Mounted = None,
    above: Above = None,
    cover: Cover = None,
    bad_weather: Annotated[bool, Option("--bad-weather", help=_WEATHER)] = False,
    half_dark: Annotated[bool, Option("--half-dark", help=_DARK)] = False,
    wait: Annotated[bool, Option("--wait", help=_WAIT)] = False,
    reserve: Annotated[Names, Option(metavar="NAME", help=N_("Who starts unengaged."))] = None,
    name: Annotated[str, Option(metavar="TEXT", help=N_("What to call the fight."))] = "",
) -> StartFenceFight:
    conditions = FenceConditions(
        ground, perilous, bad_weather, half_dark, _all(mounted), _all(above), _all(cover), wait
    )
    first, second = split_sides(sides)
    return StartFenceFight(first, second, conditions, _all(reserve), name)


@handler(
    "fence set",
    help=N_("Change a fight's conditions from now on."),
    epilog="fence set --above Anna --half-dark\nfence set --ground 0 --below Anna",
)
def set_(
    fight: WhichFight = "",
    ground: Annotated[int | None, Option(metavar="N", help=_GROUND)] = None,
    perilous: Annotated[bool | None, Option("--perilous/--safe", help=_PERILOUS)] = None,
    bad_weather: Annotated[bool | None, Option("--bad-weather/--fair", help=_WEATHER)] = None,
    half_dark: Annotated[bool | None, Option("--half-dark/--light", help=_DARK)] = None,
    wait: Annotated[bool | None, Option("--wait/--no-wait", help=_WAIT)] = None,
    mounted: Mounted = None,
    on_foot: Annotated[Names, Option(metavar="NAME", help=N_("Who dismounts."))] = None,
    above: Above = None,
    below: Annotated[Names, Option(metavar="NAME", help=N_("Who no longer stands higher."))] = None,
    cover: Cover = None,
    no_cover: Annotated[Names, Option(metavar="NAME", help=N_("Who leaves cover."))] = None,
) -> SetFenceConditions:
    return SetFenceConditions(
        fight,
        ground,
        perilous,
        bad_weather,
        half_dark,
        wait,
        *map(_all, (mounted, on_foot, above, below, cover, no_cover)),
    )


@handler(
    "fence engage",
    help=N_("Make exactly these fighters one engagement: one against one or more."),
    epilog="fence engage Anna vs M1-3 M17",
)
def engage(sides: Sides) -> EngageFighters:
    return EngageFighters(*split_sides(sides))


@handler(
    "fence join",
    help=N_("Send fighters against an opponent, beside those who face him already."),
    epilog="fence join M17-18 vs Anna",
)
def join(sides: Sides) -> JoinFenceFight:
    joiners, opponents = split_sides(sides)
    if len(opponents) > 1:
        raise BadInput.of("one-opponent")
    return JoinFenceFight(joiners, opponents[0])


@handler(
    "fence reserve",
    help=N_("Take fighters out of their engagements, or add newcomers to a side's reserve."),
    epilog="fence reserve M4-5\nfence reserve Cook --with Anna",
)
def reserve_(
    names: Fighters,
    ally: Annotated[
        str, Option("--with", metavar="NAME", help=N_("For newcomers: anyone on their side."))
    ] = "",
) -> MoveToReserve:
    return MoveToReserve(tuple(names), ally)


@handler("fence surrender", help=N_("Fighters give up."), epilog="fence surrender M1-20")
def surrender(names: Fighters) -> LeaveFenceFight:
    return LeaveFenceFight(tuple(names), "surrendered")


@handler("fence flee", help=N_("Fighters run away, with no roll."), epilog="fence flee M17-20")
def flee(names: Fighters) -> LeaveFenceFight:
    return LeaveFenceFight(tuple(names), "fled")


@handler("fence end", help=N_("End a fight as it stands."), epilog="fence end\nfence end Mutiny")
def end(fight: WhichFight = "") -> EndFenceFight:
    return EndFenceFight(fight)


def _all(names: Names) -> tuple[str, ...]:
    return tuple(names or ())


@handler(
    "fence show",
    help=N_("Show who faces whom, everyone's dice and target, and what waits."),
    epilog="fence show\nfence show Mutiny --actions",
)
def show(
    fight: WhichFight = "",
    actions: Annotated[
        bool, Option("--actions", help=N_("Also list what each fighter may declare."))
    ] = False,
) -> Task:
    def ask(call: Call) -> Reply:
        board = call.ask(ShowFenceFights(fight))
        return Reply(board, lambda: board_blocks(board, actions=actions))

    return Task(ask, READING)


@handler(
    "fence pools",
    help=N_("Show the dice that these declarations would throw."),
    epilog="fence pools Anna: full-attack M1-5: full-defence",
)
def pools(parts: Parts = None) -> ShowFencePools:
    return ShowFencePools(read_orders(parts))


@handler(
    "fence traits",
    help=N_("List the actions, schools and proficiencies."),
    epilog="fence traits\nfence traits feint",
)
def traits(
    word: Annotated[str, Argument(help=N_("Only those whose id or name holds this."))] = "",
) -> ListFenceTraits:
    return ListFenceTraits(word)
