"""Luck and fairness as documents."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from kronika.core.i18n import N_, _
from kronika_projections.document import Block, Heading, Line, Span, Table, decimal, tabulate
from kronika_projections.statistics.luck import (
    UNUSUAL,
    DiceCheck,
    Fairness,
    FairnessVerdict,
    Kind,
    Luck,
)
from kronika_projections.statistics.sparklines import sparkline

_KINDS: dict[Kind, str] = {
    "fencing": N_("Monastyr, fencing: successes"),
    "endurance": N_("Monastyr, Endurance: tests passed"),
    "shooting": N_("Monastyr, Shooting: tests passed"),
    "wstega": N_("Wstęga: sum of the faces"),
    "battle": N_("Battles: sum of the faces"),
    "kingdom": N_("Kingdoms' checks: sum of the faces"),
    "loose": N_("Loose rolls: sum of the faces"),
}
_SOURCES = {
    "called": N_("(only the successes were called out)"),
    "rolled": N_("by the program"),
    "typed": N_("by hand"),
    "corrected": N_("amended"),
}


def tell_dice(one: Luck) -> str:
    return f"{one.dice}{_('d{sides}', sides=one.sides)}"


def tell_throws(one: Luck) -> str:
    return f"{tell_dice(one)} {_(_SOURCES[one.source])}"


def show_luck(luck: Sequence[Luck]) -> Iterator[Block]:
    for kind, group in groupby(luck, lambda one: one.kind):
        found = list(group)
        worth = any(one.hp is not None or one.bp is not None for one in found)
        yield Heading(_(_KINDS[kind]), 2)
        yield tabulate(
            [
                ("", one.roller or "-"),
                (_("Dice"), tell_throws(one)),
                (_("Actual"), one.actual),
                (_("Expected"), decimal(one.expected)),
                (_("Chance"), _percent(one.chance)),
                *[(_("Worth"), _worth(one))] * worth,
                ("", _judged(one)),
            ]
            for one in found
        )
    yield Line()
    yield Line(
        _(
            "Chance: of a result at least this far out on its side. One line in {count} is marked "
            "by chance alone.",
            count=round(1 / (2 * UNUSUAL)),
        ),
        "muted",
    )


def left_out(kind: Kind, shown: int, every: int) -> list[Line]:
    text = N_("{shown} of {all} are shown: players' characters, then those with the most dice.")
    if kind in ("battle", "kingdom"):
        text = N_("{shown} of {all} are shown: those with the most dice.")
    return [Line(_(text, shown=shown, all=every), "muted")] * (shown < every)


def show_fairness(fairness: Fairness) -> Iterator[Block]:
    verdicts: dict[FairnessVerdict, Span] = {
        "fair": Span(_("look fair"), "good"),
        "suspect": Span(_("suspect"), "bad"),
        "too-few": Span(_("too few"), "muted"),
    }

    def row(check: DiceCheck) -> list[object]:
        return [
            _("everyone") if check.roller is None else check.roller,
            f"{check.dice}{_('d{sides}', sides=check.sides)}",
            decimal(check.mean, ".2f"),
            Span(sparkline(check.counts, 20), "accent"),
            "" if check.verdict == "too-few" else _percent(check.chance),
            verdicts[check.verdict],
        ]

    for source, group in groupby(fairness.checks, lambda check: check.source):
        yield Heading(_("Typed dice") if source == "typed" else _("The program's dice"), 2)
        columns = ["", _("Dice"), _("Mean face"), _("Faces, from 1"), _("Chance"), ""]
        yield Table(columns, [row(check) for check in group])
    yield Line()
    yield Line(
        _(
            "Chance: that fair dice look this uneven. On fair dice, at most one such report in "
            "{count} calls any suspect.",
            count=round(1 / fairness.false_alarm_rate),
        ),
        "muted",
    )


def _percent(chance: float) -> str:
    if chance < 0.0001:
        return f"<{decimal(0.01, '.2f')}%"
    return decimal(100 * chance, ".0f" if chance >= 0.1 else ".2g") + "%"


def _worth(one: Luck) -> str:
    if one.hp is not None:
        return _("{count} HP", count=decimal(one.hp, "+.1f"))
    return "" if one.bp is None else _("{count} BP", count=decimal(one.bp, "+.1f"))


def _judged(one: Luck) -> Span:
    return {
        "ordinary": Span(""),
        "lucky": Span(_("good luck"), "good"),
        "unlucky": Span(_("bad luck"), "bad"),
        "high": Span(_("runs high"), "accent"),
        "low": Span(_("runs low"), "accent"),
    }[one.verdict]
