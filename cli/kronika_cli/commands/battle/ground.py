"""The options that set a battlefield, which several commands share."""

import re
from typing import Annotated

from typer import Argument, Option

from kronika.core.errors import BadInput
from kronika.core.names import fold
from kronika.core.text import N_, _
from kronika.realm.battles.ground import BattleGround
from kronika.realm.battles.state import BattleModifier, Statistic
from kronika_cli.grammar import named_number

Names = list[str] | None

Which = Annotated[
    str,
    Argument(
        metavar="[NAME]",
        help=N_("The battle, or one of its armies. Needed only if several are under way."),
    ),
]
Where = Annotated[
    str | None,
    Option("--hex", metavar="HEX", help=N_("Where it is fought, if not where they stand.")),
]
FenceConditions = Annotated[
    Names, Option(metavar="ID", help=N_("Weather or light, such as fog, rain or darkness."))
]
Forts = Annotated[
    Names, Option(metavar="NAME=N", help=N_("An army's fortification bonus, instead of the map's."))
]
Terrain = Annotated[
    Names, Option(metavar="NAME", help=N_("An army that holds favourable terrain: DV +2."))
]
Advantage = Annotated[
    Names, Option(metavar="NAME", help=N_("An army that has the advantage: OM +2 and DV +2."))
]
Ambush = Annotated[Names, Option(metavar="NAME", help=N_("An army that lies in ambush."))]
Modifiers = Annotated[
    Names,
    Option(
        metavar="TEXT",
        help=N_('Your own modifier to om, dv, damage or morale, such as "Orcs: om -2 deep mud".'),
    ),
]

_MODIFIER = re.compile(r"([^:]+):\s*([^\W\d]+)\s*=?\s*([+-]?[0-9]{1,9})(?![0-9])[\s:,]*(.*)", re.S)
_STATISTICS: dict[str, Statistic] = {
    "om": "om",
    "dv": "dv",
    "damage": "damage",
    "obrazenia": "damage",
    "morale": "morale",
}


def ground(
    conditions: Names,
    forts: Names,
    terrain: Names,
    advantage: Names,
    ambush: Names,
    modifiers: Names,
) -> BattleGround:
    return BattleGround(
        tuple(conditions or ()),
        tuple(named_number(fort) for fort in forts or ()),
        tuple(terrain or ()),
        tuple(advantage or ()),
        tuple(ambush or ()),
        tuple(map(_modifier, modifiers or ())),
    )


def _modifier(text: str) -> tuple[str, BattleModifier]:
    match = _MODIFIER.fullmatch(text.replace("\u2212", "-"))
    if match is None or fold(match[2]) not in _STATISTICS:
        raise BadInput(
            _("“{text}” is not a modifier.", text=text),
            _("Write {usage}.", usage='"NAME: om|dv|damage|morale +N REASON"'),
        )
    return match[1].strip(), BattleModifier(_STATISTICS[fold(match[2])], int(match[3]), match[4])
