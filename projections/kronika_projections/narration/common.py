"""Sentences for loose rolls, house rules, disputes and the calendar."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import msgspec

from kronika.core import RuleChanged
from kronika.core.aliases import AliasMade, NameFollowed
from kronika.core.calendar import TurnEnded, TurnSet
from kronika.core.corrections import Restated, ThrowBooked, kind_named
from kronika.core.dice import FacesCarried
from kronika.core.i18n import N_, _, on_page, pgettext
from kronika.core.open_bouts import Closed, Opened
from kronika.rulesets.common.dice import DiceRolled, NonceGiven
from kronika.rulesets.common.disputes import DisputeOpened, DisputeSettled, Verdict
from kronika.rulesets.common.house_rules import leaves, preset_behind
from kronika_projections.narration.sentences import says, sentence, summary, tell_faces

_FEW_COLUMNS = 2

says(TurnSet, N_("It is now turn {turn}."), tone="strong")
says(
    TurnEnded,
    N_("Turn {turn} has ended; turn {next} begins."),
    tone="strong",
    next=lambda e: e.turn + 1,
)
says(
    DisputeOpened,
    N_("Dispute {name} is opened: “{text}”"),
    tone="accent",
    name=lambda e: e.dispute,
    text=lambda e: e.complaint,
)
says(
    DisputeSettled,
    N_("Dispute {name}: {verdict}. “{text}”"),
    tone="accent",
    name=lambda e: e.dispute,
    verdict=lambda e: verdict_name(e.verdict),
    text=lambda e: e.reasons,
)
says(FacesCarried, "", detail=True)
says(
    ThrowBooked,
    "{roller}: {faces}",
    detail=True,
    roller=lambda e: e.throw.roller or f"d{e.throw.sides}",
    faces=lambda e: " ".join(map(str, e.throw.faces)),
)
says(AliasMade, "", detail=True)
says(NameFollowed, "", detail=True)
says(Opened, "", detail=True)
says(Closed, "", detail=True)


@sentence(Restated, detail=True)
def restated(event: Restated) -> str:
    kind = kind_named(event.kind)
    title = kind.title(event.name, lambda stream: stream.partition("/")[2])
    return _("Corrected: {thing}.", thing=title) if kind.noun else ""


@sentence(DiceRolled)
def dice_rolled(event: DiceRolled) -> str:
    throw = event.throw
    who = f"{throw.roller}, " if throw.roller else ""
    dice = _("{count}d{sides}", count=len(throw.faces), sides=throw.sides)
    if not event.last:
        return f"{who}{dice}: {tell_faces(throw)}"
    if throw.first:
        return f"{who}{dice}: {tell_faces(throw)}; {event.notation} = {event.total}"
    return f"{who}{event.notation}: {tell_faces(throw)} = {event.total}"


@sentence(NonceGiven, tone="accent")
def nonce_given(event: NonceGiven) -> str:
    text = _("Nonce for turn {turn}: “{text}”", turn=event.turn, text=event.text)
    return f"{text} ({event.by})" if event.by else text


def verdict_name(verdict: Verdict | None) -> str:
    return {
        None: pgettext("dispute", "open"),
        "rejected": pgettext("dispute", "complaint rejected"),
        "upheld": pgettext("dispute", "complaint upheld"),
        "compensated": pgettext("dispute", "compensation given"),
        "amended": pgettext("dispute", "history amended"),
    }[verdict]


def tell_value(value: object) -> str:
    """A house rule's value, as it would be typed."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return value if isinstance(value, str) else msgspec.json.encode(value).decode()


@sentence(RuleChanged, tone="accent")
def rule_changed(event: RuleChanged) -> str:
    if on_page():
        from kronika_projections.reports.rule_changes import tell_change  # it loads every game

        changes = tell_change(event)
    else:
        changes = ", ".join(_changes(event))
    if event.value is None:
        return _("Back to the default from now on: {changes}.", changes=changes)
    return _("House rule from now on: {changes}.", changes=changes)


def _changes(event: RuleChanged) -> Iterator[str]:
    """A whole row that comes or goes is told once, without the columns that hold nothing."""
    rows = event.value if isinstance(event.value, dict) else {}
    for row, run in groupby(event.changes.items(), lambda change: change[0].partition(".")[0]):
        changes, cells = dict(run), dict(leaves(rows.get(row), row))
        filled = {path for path, value in cells.items() if value is not None}
        if len(filled) > _FEW_COLUMNS and changes.keys() == filled:
            given = (f"{p.partition('.')[2]} = {tell_value(v)}" for p, v in changes.items() if v)
            yield f"{event.rule}.{row} ({', '.join(given)})"
        elif len(changes) > _FEW_COLUMNS and not filled:
            yield f"{event.rule}.{row} = {tell_value(None)}"
        else:
            for path, value in changes.items():
                yield f"{'.'.join(filter(None, (event.rule, path)))} = {tell_value(value)}"


@summary(RuleChanged, preset_behind)
def preset_taken(run: Sequence[RuleChanged]) -> str:
    rules = ", ".join(event.rule for event in run)
    text = N_("From now on, as the preset {preset} has them: {rules}.")
    return _(text, preset=preset_behind(run[0]), rules=rules)
