"""What spies have found, for people."""

from collections import Counter
from collections.abc import Iterable, Iterator

from kronika.core.i18n import _
from kronika.rulesets.realm.kingdoms.names import (
    called,
    edict_names,
    militarism_names,
    statistic_names,
)
from kronika.rulesets.realm.spies.commands import SpyReports
from kronika.rulesets.realm.spies.queries import KnownSecrets
from kronika.rulesets.realm.spies.state import SpiedSheet, SpyReport
from kronika_projections.document import Block, Line
from kronika_projections.views.presenters import shows
from kronika_projections.views.realm.kingdoms import tell_works


def spy_lines(reports: Iterable[SpyReport]) -> Iterator[Line]:
    """Each under its kingdom and its date."""
    last = None
    for report in (one for one in reports if one.what != "nothing"):
        if last != (last := (report.other, report.turn)):
            title = _("{kingdom}, as it was in turn {turn}:", kingdom=last[0], turn=last[1])
            yield Line(title, "strong")
        if report.treasury is not None:
            yield Line(f"{_('Treasury')}: {report.treasury} BP", indent=1)
        if report.sheet:
            yield from (Line(text, indent=1) for text in _sheet(report.sheet))
        if report.orders_turn is not None:
            yield Line(_("Orders for turn {turn}", turn=report.orders_turn) + ":", indent=1)
            quoted = [_("“{text}”", text=text) for text in report.orders]
            yield from (Line(text, indent=2) for text in quoted or ["–"])


def _sheet(sheet: SpiedSheet) -> Iterator[str]:
    yield ", ".join(f"{statistic_names()[id]} {value}" for id, value in sheet.figures.items())
    levels = sheet.edicts | {"militarism": called(militarism_names, sheet.militarism)}
    yield f"{_('Edicts')}: " + ", ".join(f"{edict_names()[id]} {n}" for id, n in levels.items())
    yield f"{_('Hexes')}: {sheet.hexes}"
    for town in sheet.settlements:
        works = tell_works(Counter(town.buildings)) or _("no buildings yet")
        yield f"{town.name} ({town.hex}): {works}"
    if sheet.armies:
        yield f"{_('Armies')}: " + ", ".join(f"{army} ({count})" for army, count in sheet.armies)


@shows(SpyReports)
def _shown(found: SpyReports) -> Iterator[Block]:
    return spy_lines(found.reports)


@shows(KnownSecrets)
def _known(found: KnownSecrets) -> Iterator[Block]:
    yield from list(spy_lines(found.reports)) or [Line(_("No spy has reported anything."))]
    for one in found.missions:
        text = _(
            "Spies sent to {other} in turn {turn} are not back.", other=one.other, turn=one.turn
        )
        yield Line(text, "muted")
