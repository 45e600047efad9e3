"""The arguments and options that several commands about armies share."""

from collections.abc import Iterable
from typing import Annotated

from typer import Argument, Option

from kronika.core.errors import BadInput
from kronika.core.text import N_, _
from kronika_cli.grammar import named_number

ArmyName = Annotated[str, Argument(metavar="NAME", help=N_("The army's name."))]
Cr = Annotated[
    str | None,
    Option("--cr", metavar="CR", help=N_("A soldier's challenge rating, such as 3 or 1/3.")),
]
Soldiers = Annotated[int, Option(metavar="N", help=N_("How many soldiers."))]
Unit = Annotated[
    str | None, Option(metavar="TYPE", help=N_("A unit type, which fills in what is left out."))
]
HitDie = Annotated[
    int | None, Option(metavar="N", help=N_("The hit die: 6, 8, 10 or 12. By default, 10."))
]
SizeSteps = Annotated[
    int | None,
    Option(metavar="N", help=N_("Steps on the CR ladder, in place of the size table's.")),
]
MountCr = Annotated[
    str | None, Option(metavar="CR", help=N_("The mounts' challenge rating. By default, 1."))
]
With = Annotated[
    list[str] | None,
    Option(
        "--with", metavar="RESOURCE[=N]", help=N_("A resource, such as armour or siege-engines=2.")
    ),
]
Speed = Annotated[int | None, Option(metavar="N", help=N_("Movement points a turn."))]
Special = Annotated[
    list[str] | None,
    Option(metavar="RULE", help=N_("spellcaster, flying, aquatic, burrowing or darkvision.")),
]
MoveCost = Annotated[
    list[str] | None,
    Option(metavar="TERRAIN=N", help=N_("Its own cost of entering a terrain, such as forest=1.")),
]
Place = Annotated[str | None, Option("--hex", metavar="HEX", help=N_("Where it stands."))]
Mercenary = Annotated[
    bool, Option("--mercenary", help=N_("Outside the kingdom's limits, at a cost in Loyalty."))
]
OfKingdom = Annotated[str | None, Option(metavar="NAME", help=N_("Only this kingdom's armies."))]


def counted(words: Iterable[str] | None) -> tuple[tuple[str, int], ...]:
    return tuple(named_number(word, 1) for word in words or ())


def move_costs(words: Iterable[str] | None) -> tuple[tuple[str, str], ...]:
    costs = []
    for word in words or ():
        terrain, equals, points = word.partition("=")
        if not equals:
            raise BadInput(
                _("“{text}” needs a number.", text=word), _("Write {usage}.", usage=f"{word}=N")
            )
        costs.append((terrain, points))
    return tuple(costs)
