from typing import Annotated

from typer import Argument, Option

from kronika.core.errors import BadInput
from kronika.core.text import N_, _
from kronika.monastyr.fight import FenceConditions
from kronika.monastyr.regrouping import (
    EngageFighters,
    JoinFenceFight,
    LeaveFenceFight,
    MoveToReserve,
)
from kronika.monastyr.starting import EndFenceFight, SetFenceConditions, StartFenceFight
from kronika_cli.commands.fence import WhichFight, app
from kronika_cli.grammar import split_sides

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


@app.command(
    "start",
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


@app.command(
    "set",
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


@app.command(
    "engage",
    help=N_("Make exactly these fighters one engagement: one against one or more."),
    epilog="fence engage Anna vs M1-3 M17",
)
def engage(sides: Sides) -> EngageFighters:
    return EngageFighters(*split_sides(sides))


@app.command(
    "join",
    help=N_("Send fighters against an opponent, beside those who face him already."),
    epilog="fence join M17-18 vs Anna",
)
def join(sides: Sides) -> JoinFenceFight:
    joiners, opponents = split_sides(sides)
    if len(opponents) > 1:
        raise BadInput(_("They can join against one opponent."), _("For more, use `fence engage`."))
    return JoinFenceFight(joiners, opponents[0])


@app.command(
    "reserve",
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


@app.command("surrender", help=N_("Fighters give up."), epilog="fence surrender M1-20")
def surrender(names: Fighters) -> LeaveFenceFight:
    return LeaveFenceFight(tuple(names), "surrendered")


@app.command("flee", help=N_("Fighters run away, with no roll."), epilog="fence flee M17-20")
def flee(names: Fighters) -> LeaveFenceFight:
    return LeaveFenceFight(tuple(names), "fled")


@app.command("end", help=N_("End a fight as it stands."), epilog="fence end\nfence end Mutiny")
def end(fight: WhichFight = "") -> EndFenceFight:
    return EndFenceFight(fight)


def _all(names: Names) -> tuple[str, ...]:
    return tuple(names or ())
