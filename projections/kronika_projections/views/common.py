"""House rules and disputes, for people."""

from collections.abc import Iterator

from kronika.core.i18n import _, ngettext
from kronika.rulesets.common.disputes import DisputeList
from kronika.rulesets.common.house_rules import RulesView, RuleView, leaves
from kronika_projections.document import Block, Heading, Line, Span, Table
from kronika_projections.narration.common import tell_value, verdict_name
from kronika_projections.narration.sentences import tell_origin
from kronika_projections.views.presenters import shows

_MOST_COLUMNS = 14


@shows(RulesView)
def _rules(view: RulesView) -> Iterator[Block]:
    if not view.rules:
        yield Line(_("No house rule differs from its default."))
    elif len(view.rules) == 1 and isinstance(view.rules[0].value, dict):
        yield from _table_rule(view.rules[0])
    else:
        yield Table(
            [_("Rule"), _("Value"), _("What it is"), _("Source")],
            [[rule.id, _brief(rule), rule.title, _source(rule)] for rule in view.rules],
        )
        yield Line(_("`rules RULE` shows a table; `rules set RULE VALUE` changes a rule."), "muted")


def _source(rule: RuleView) -> Span:
    return Span(_("house rule"), "accent") if rule.changed else Span(tell_origin(rule.origin))


def _brief(rule: RuleView) -> str:
    if isinstance(rule.value, dict):
        return ngettext("table, {n} row", "table, {n} rows", len(rule.value))
    return tell_value(rule.value)


def _table_rule(rule: RuleView) -> Iterator[Block]:
    defaults = dict(leaves(rule.default))
    rows = {key: dict(leaves(row)) for key, row in rule.value.items()}
    columns = list(dict.fromkeys(column for row in rows.values() for column in row))

    def cell(key: str, column: str) -> Span:
        value = rows[key].get(column)
        changed = value != defaults.get(f"{key}.{column}" if column else key)
        text = ", ".join(map(tell_value, value)) if isinstance(value, list) else tell_value(value)
        return Span("" if value is None else text, "accent" if changed else "plain")

    yield Heading(f"{rule.id}: {rule.title} ({_source(rule).text})")
    if len(columns) <= _MOST_COLUMNS:
        yield Table(["", *columns], [[key, *(cell(key, c) for c in columns)] for key in rows])
        return
    for key, row in rows.items():  # too wide for a table, and mostly empty
        filled = ((c, cell(key, c)) for c in columns if row.get(c) or cell(key, c).tone == "accent")
        told = (Span(f" {column}={span.text};", span.tone) for column, span in filled)
        yield Line([Span(f"{key}:", "strong"), *told])


@shows(DisputeList)
def _disputes(found: DisputeList) -> Iterator[Block]:
    rows = [[one.name, one.by, verdict_name(one.verdict), one.complaint] for one in found.disputes]
    columns = [_("Dispute"), _("Who"), _("Verdict"), _("Complaint")]
    yield Table(columns, rows) if rows else Line(_("There are no disputes."))
