"""`fence`: Monastyr's fights, round by round or left to the program."""

from typing import cast, get_args

from msgspec.structs import asdict

from kronika.core import BadInput
from kronika.core.i18n import N_
from kronika.core.names import find_id, suggestion
from kronika.core.notation import split_sides
from kronika.rulesets.monastyr.commands import fights, lineup
from kronika.rulesets.monastyr.commands.answers import AnswerFence
from kronika.rulesets.monastyr.commands.overrides import OverrideFence, Overruled
from kronika.rulesets.monastyr.commands.rounds import PlayFenceRound
from kronika.rulesets.monastyr.commands.runs import RunFenceFight
from kronika.rulesets.monastyr.notation import read_facing, read_orders, write_orders
from kronika.rulesets.monastyr.odds import CompareFenceActions, FindFenceOdds, SimulateFenceFight
from kronika.rulesets.monastyr.queries import ListFenceTraits, ShowFenceFights, ShowFencePools
from kronika.rulesets.monastyr.state import FenceConditions
from kronika_cli.handlers import FIGHTS, Call, Reply, first_word, handler, task
from kronika_cli.parsing.declarations import Words, argument, option, optional
from kronika_cli.parsing.log_line import line_words, spells, spells_as
from kronika_cli.parsing.options import READING
from kronika_projections.views.monastyr import board_blocks

first_word(
    "fence", FIGHTS, "Monastyr: fencing, from a duel to a mutiny.", names="character", board=True
)

WHICH_FIGHT = optional("The fight or any fighter in it, if several are open.", "FIGHT")

_OVERRULED = {
    "rana": "wound",
    "nowa rana": "new-wound",
    "pt": "penalty",
    "inicjatywa": "initiative",
    "stan": "status",
    "wynik": "count",
}

SIDES = argument("The two sides. Ranges such as M1-5 work.", "NAME... vs NAME...")
FIGHTERS = argument("Names, or ranges such as M1-5.", "NAME...")

MOUNTED = option("Who fights on horseback.", "NAME")
ABOVE = option("Who stands higher, as on stairs.", "NAME")
COVER = option("Who has partial cover from shots.", "NAME")

_GROUND = N_("Hard ground takes this much off every count: 0, 1 or 2.")
_PERILOUS = N_("A count of 0 is an accident, as on a slippery deck.")
_WEATHER = N_("Rain or wind spoils the aim.")
_DARK = N_("Dusk spoils the aim.")
_WAIT = N_("Players' Endurance tests, shots and choices wait for `fence answer`.")

PARTS = optional(
    "NAME: [ACTION] [on TARGET] [with TRAIT] [FACES | ks=N] [endurance FACES|pass|fail] "
    "[shot FACES] [stray FACE] [near NAME] [count=N]. NAME may be a range, like M1-5.",
    "PART...",
    completes="fence-round",
)


@handler(
    "fence odds", "Anna: finisher M1: full-defence", "--compare Anna", "--whole Mutiny --runs 400"
)
def odds(
    parts: Words = PARTS,
    compare: str = option("Compare the actions open to this fighter.", "NAME"),
    whole: bool = option("Simulate the rest of the fight, fenced plainly."),
    runs: int | None = option("How many fights to simulate."),
    seed: int = option("Another seed gives other fights."),
) -> FindFenceOdds | CompareFenceActions | SimulateFenceFight:
    """Exact chances for a round, or simulated ones for the whole fight. Writes nothing."""
    if whole or runs is not None or seed:
        fight, *more = parts or ("",)
        if more or compare:
            raise BadInput.of("simulated-parts")
        return SimulateFenceFight(fight.removesuffix(":"), runs, seed)
    orders = read_orders(parts)
    return CompareFenceActions(compare, orders) if compare else FindFenceOdds(orders)


@handler(
    "fence round",
    "Anna: full-attack on M4 3 7 15 18",
    "Anna: ks=2 endurance fail M1-5: full-defence",
    "Bruno: shoot on M7 4 9 17 shot 6 10 19",
    'Anna: count=3 --why "A cocked die"',
)
def round_(call: Call, parts: Words = PARTS) -> PlayFenceRound:
    """Play a round of one engagement. Only exceptions are declared; the rest is rolled."""
    orders = read_orders(parts)
    overrides = any(order.count is not None for order in orders)
    return PlayFenceRound(orders, call.options.why if overrides else "")


@handler("fence answer", "Anna: endurance 3 9 14", "Anna: disarm", "")
def answer(
    parts: Words = optional(
        "NAME: [endurance FACES|pass|fail] [shot FACES] [stray FACE] [CHOICE]",
        "PART...",
        completes="fence-answer",
    ),
) -> AnswerFence:
    """Give a roll or choice that waits. For a bare name, or none, the program decides."""
    return AnswerFence(read_orders(parts, answering=True))


@handler("fence run", "", "--rounds 1 --minors")
def run(
    fight: str = WHICH_FIGHT,
    rounds: int | None = option("Only this many; the reserve stays back."),
    minors: bool = option("Only engagements made up of minor characters."),
) -> RunFenceFight:
    """Let the program play the rest of the fight, or some rounds of every engagement."""
    return RunFenceFight(fight, rounds, minors)


@handler(
    "fence override",
    'Anna wound scratch --why "The locket took it"',
    'Anna initiative --why "The deck lurches"',
    'M4 status dead --why "Overboard"',
)
def override(
    call: Call,
    name: str = argument("The character."),
    what: str = argument(
        "wound or penalty (his last), new-wound, initiative or status.",
        completes=("wound", "penalty", "new-wound", "initiative", "status"),
    ),
    value: str = optional(
        "A severity or none, a number, or a status.", completes="severity status"
    ),
    endured: bool | None = option("The wound's Endurance test.", flag="--passed/--failed"),
) -> OverrideFence:
    """Overrule a result, on the record. Needs --why."""
    choices = get_args(Overruled)
    chosen = find_id(what, (*choices, "count"), _OVERRULED)
    if chosen == "count":
        raise BadInput.of("past-count", usage=f"fence round {name}: count={value or 'N'} --why ...")
    if chosen is None:
        raise BadInput.of("not-overridable", suggestion(what, choices), text=what)
    return OverrideFence(name, cast("Overruled", chosen), value, call.options.why, endured)


@handler(
    "fence start",
    "Anna vs Bruno",
    "Anna Bruno vs M1-12 --reserve M9-12 --above Anna --half-dark --name Mutiny",
    "Anna Bruno vs M1-12 --facing Anna:M1-3 --facing Anna:M7",
)
def start(
    sides: Words = SIDES,
    ground: int = option(_GROUND),
    perilous: bool = option(_PERILOUS),
    mounted: Words = MOUNTED,
    above: Words = ABOVE,
    cover: Words = COVER,
    bad_weather: bool = option(_WEATHER),
    half_dark: bool = option(_DARK),
    wait: bool = option(_WAIT),
    reserve: Words = option("Who starts unengaged.", "NAME"),
    facing: Words = option("Whom a fighter faces, in place of the dealing out.", "NAME:NAME"),
    name: str = option("What to call the fight.", "TEXT"),
) -> fights.StartFenceFight:
    """Start a fight. With several on each side, the larger is dealt out among the smaller."""
    conditions = FenceConditions(
        ground, perilous, bad_weather, half_dark, mounted, above, cover, wait
    )
    first, second = split_sides(sides)
    return fights.StartFenceFight(first, second, conditions, reserve, name, read_facing(facing))


@handler("fence set", "--above Anna --half-dark", "--ground 0 --below Anna")
def set_(
    fight: str = WHICH_FIGHT,
    ground: int | None = option(_GROUND),
    perilous: bool | None = option(_PERILOUS, flag="--perilous/--safe"),
    bad_weather: bool | None = option(_WEATHER, flag="--bad-weather/--fair"),
    half_dark: bool | None = option(_DARK, flag="--half-dark/--light"),
    wait: bool | None = option(_WAIT, flag="--wait/--no-wait"),
    mounted: Words = MOUNTED,
    on_foot: Words = option("Who dismounts.", "NAME"),
    above: Words = ABOVE,
    below: Words = option("Who no longer stands higher.", "NAME"),
    cover: Words = COVER,
    no_cover: Words = option("Who leaves cover.", "NAME"),
) -> fights.SetFenceConditions:
    """Change a fight's conditions from now on."""
    places = (mounted, on_foot, above, below, cover, no_cover)
    return fights.SetFenceConditions(fight, ground, perilous, bad_weather, half_dark, wait, *places)


@handler("fence engage", "Anna vs M1-3 M17")
def engage(sides: Words = SIDES) -> lineup.EngageFighters:
    """Make exactly these fighters one engagement: one against one or more."""
    return lineup.EngageFighters(*split_sides(sides))


@handler("fence join", "M17-18 vs Anna")
def join(sides: Words = SIDES) -> lineup.JoinFenceFight:
    """Send fighters against an opponent, beside those who face him already."""
    joiners, opponents = split_sides(sides)
    if len(opponents) > 1:
        raise BadInput.of("one-opponent")
    return lineup.JoinFenceFight(joiners, opponents[0])


@handler("fence reserve", "M4-5", "Cook --with Anna")
def reserve_(
    names: Words = FIGHTERS,
    ally: str = option("For newcomers: anyone on their side.", "NAME", flag="--with"),
) -> lineup.MoveToReserve:
    """Take fighters out of their engagements, or add newcomers to a side's reserve."""
    return lineup.MoveToReserve(names, ally)


@handler("fence surrender", "M1-20")
def surrender(names: Words = FIGHTERS) -> lineup.LeaveFenceFight:
    """Fighters give up."""
    return lineup.LeaveFenceFight(names, "surrendered")


@handler("fence flee", "M17-20")
def flee(names: Words = FIGHTERS) -> lineup.LeaveFenceFight:
    """Fighters run away, with no roll."""
    return lineup.LeaveFenceFight(names, "fled")


@handler("fence end", "", "Mutiny")
def end(fight: str = WHICH_FIGHT) -> fights.EndFenceFight:
    """End a fight as it stands."""
    return fights.EndFenceFight(fight)


@task("fence show", "", "Mutiny --actions", takes=READING)
def show(
    call: Call,
    fight: str = WHICH_FIGHT,
    actions: bool = option("Also list what each fighter may declare."),
) -> Reply:
    """Show who faces whom, everyone's dice and target, and what waits."""
    board = call.ask(ShowFenceFights(fight))
    return Reply(board, lambda: board_blocks(board, actions=actions))


@handler("fence pools", "Anna: full-attack M1-5: full-defence")
def pools(parts: Words = PARTS) -> ShowFencePools:
    """Show the dice that these declarations would throw."""
    return ShowFencePools(read_orders(parts))


@handler("fence traits", "", "feint")
def traits(word: str = optional("Only those whose id or name holds this.")) -> ListFenceTraits:
    """List the actions, schools and proficiencies."""
    return ListFenceTraits(word)


spells(PlayFenceRound, lambda c: line_words("fence round", *write_orders(c.orders), why=c.why))
spells(AnswerFence, lambda c: line_words("fence answer", *write_orders(c.orders)))
spells(RunFenceFight, lambda c: line_words("fence run", c.fight, rounds=c.rounds, minors=c.minors))
spells(
    fights.StartFenceFight,
    lambda c: line_words(
        "fence start",
        *(*c.first, "vs", *c.second),
        facing=tuple(f"{one.name}:{one.opponent}" for one in c.facing),
        reserve=c.reserve,
        **asdict(c.conditions) | {"ground": c.conditions.ground or None},
        name=c.name,
    ),
)
spells_as(
    fights.SetFenceConditions,
    "fence set FIGHT --ground --perilous/--safe --bad-weather/--fair --half-dark/--light "
    "--wait/--no-wait --mounted --on-foot --above --below --cover --no-cover",
)
spells_as(fights.EndFenceFight, "fence end FIGHT")
spells_as(lineup.EngageFighters, "fence engage FIRST vs SECOND")
spells_as(lineup.JoinFenceFight, "fence join JOINERS vs OPPONENT")
spells_as(lineup.MoveToReserve, "fence reserve NAMES --with=ally")
spells_as(OverrideFence, "fence override NAME WHAT VALUE --passed/--failed=endured --why")
spells(
    lineup.LeaveFenceFight,
    lambda c: line_words("fence flee" if c.how == "fled" else "fence surrender", *c.names),
)
