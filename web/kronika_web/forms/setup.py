"""The forms that join a campaign under way."""

from collections.abc import Iterable

from kronika.core import Refusal
from kronika.rulesets.realm.fog.commands import RevealToKingdoms
from kronika.rulesets.realm.land.labels import label_at, position
from kronika.rulesets.realm.land.state import Hex
from kronika.rulesets.realm.turns.commands import SetTurn
from kronika_projections.document import Block
from kronika_web.forms.command_form import FORMS, CommandForm, Submission


def _set_turn(sent: Submission) -> Iterable[Block]:
    return () if sent.number("turn") == sent.campaign.world().turn else CommandForm(SetTurn)(sent)


def _area(sent: Submission) -> tuple[str, ...]:
    """The whole map, unless he names hexes."""
    if named := sent.text("area").replace(",", " ").split():
        return tuple(named)
    if not (places := [position(one.name) for one in sent.campaign.world().every(Hex)]):
        raise Refusal.of("no-hexes")
    columns, rows = zip(*places, strict=True)
    return (f"{label_at(min(columns), min(rows))}..{label_at(max(columns), max(rows))}",)


FORMS["turn set"] = _set_turn
FORMS["known land"] = CommandForm(RevealToKingdoms, {"kingdoms": "to"}, {"area": _area})
