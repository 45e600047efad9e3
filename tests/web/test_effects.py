"""Abilities, boons and afflictions are told in sentences, from their rows."""

import pytest
from msgspec.structs import fields, replace

from kronika import speaking
from kronika.rulesets.realm.armies.abilities import ABILITIES, AFFLICTIONS, BOONS
from kronika.rulesets.realm.armies.ability_rows import Ability
from kronika_web.routes.sheets.effects import tell_effects

ROWS = [row for table in (ABILITIES, BOONS, AFFLICTIONS) for row in table.default.values()]
# Names, and what the sheet shows by other means.
UNTOLD = ("name", "polish", "given_with", "group", "optional", "roles")


@pytest.mark.parametrize(
    ("row", "language", "told"),
    [
        (ABILITIES.default["healing-channel"], "en", "OM -½ ACR; HP +ACR. It waits for an order."),
        (
            ABILITIES.default["significant-defence"],
            "pl",
            "DV +10, ale nie przeciw wrogowi z cechą „magia”.",
        ),
        (ABILITIES.default["cannibalise"], "en", "Its upkeep is lower in a turn with a victory."),
        (
            Ability(dv=3, when=("at-range|not-in-ambush",), against=("mounted",)),
            "en",
            "At range or not in an ambush, against a foe on mounts: DV +3.",
        ),
    ],
)
def test_a_row_reads_as_sentences(row, language, told):
    with speaking(language):
        assert tell_effects(row) == told


def test_no_cell_of_any_row_goes_untold():
    for row in ROWS:
        for column in (one.name for one in fields(row) if one.name not in UNTOLD):
            without = replace(row, **{column: getattr(type(row)(), column)})
            assert without == row or tell_effects(without) != tell_effects(row), (row, column)
