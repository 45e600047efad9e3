"""The forms of house rules. A control is named by the path of the value that it holds."""

from collections.abc import Iterable

from kronika.core import Refusal
from kronika.core.errors import at_fault
from kronika.core.names import find_id
from kronika.rulesets.common.house_rules import ResetRules, SetRules, ShowRules
from kronika_projections.document import Block
from kronika_web.forms.command_form import FORMS, CommandForm, Submission
from kronika_web.forms.sheets.edits import changed, each_change, giving, needed, unchanged
from kronika_web.rule_cells import read_cell


def _cell(sent: Submission, path: str) -> object:
    with at_fault(path):
        return read_cell(path, sent.texts(path))


def _row(sent: Submission) -> SetRules:
    """Its cells go together, since one may be wrong without another."""
    row = sent.text("row")
    cells = {path.removeprefix(f"{row}."): _cell(sent, path) for path in changed(sent)}
    return SetRules({row: cells})


def _changed_row(sent: Submission) -> Iterable[Block]:
    return giving(_row)(sent) if changed(sent) else unchanged()


def _new_row(sent: Submission) -> SetRules:
    """It begins as a copy of another row."""
    (table,) = sent.campaign.ask(ShowRules(needed(sent, "rule"))).rules
    name = needed(sent, "name")
    if "." in name or find_id(name, table.value):
        raise Refusal.of("bad-row-name", name=name)
    if (like := find_id(needed(sent, "like"), table.value)) is None:
        raise Refusal.of("unknown-rule", name=sent.text("like"))
    cells = table.value[like]
    if isinstance(cells, dict):
        cells = cells | {column: name for column in ("name", "polish") if column in cells}
    return SetRules({f"{table.id}.{name}": cells})


FORMS["house rules"] = each_change(lambda sent, path: SetRules({path: _cell(sent, path)}))
FORMS["house rule row"] = _changed_row
FORMS["new house rule row"] = giving(_new_row)
FORMS["usual rule"] = CommandForm(ResetRules)
FORMS["take preset"] = giving(lambda sent: SetRules.of_preset(sent.text("preset")))
