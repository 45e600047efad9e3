"""The list of commanders, for people."""

from collections.abc import Iterator

from kronika.core.i18n import _
from kronika.rulesets.realm.armies.talents import boon_name
from kronika.rulesets.realm.commanders.queries import CommanderList, CommanderView
from kronika_projections.document import Block, Line, Table
from kronika_projections.narration.realm.commanders import tell_lot
from kronika_projections.views.presenters import shows


@shows(CommanderList)
def _commanders(found: CommanderList) -> Iterator[Block]:
    if not found.commanders:
        yield Line(_("There are no commanders. `army commander` enters one."))
        return
    columns = [_("Commander"), _("Army"), _("Kingdom"), _("Morale checks"), _("Leadership")]
    yield Table([*columns, _("Boons"), _("Fate")], [_row(one) for one in found.commanders])


def _row(one: CommanderView) -> list[object]:
    officer = one.officer
    boons = f"{', '.join(map(boon_name, officer.boons))} ({len(officer.boons)}/{one.most_boons})"
    lot = "" if one.serving else tell_lot(officer.fate or "escaped", officer.captor, officer.ransom)
    return [one.name, one.army, one.kingdom, f"{one.bonus:+}", one.leadership, boons.strip(), lot]
