"""Records and tallies as documents, for the terminal, a report or a page."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from kronika.core.i18n import N_, _, listed, ngettext, pgettext
from kronika.rulesets.characters.ranges import as_ranges, by_number, count_named
from kronika.rulesets.characters.state import Status
from kronika.rulesets.characters.terms import tell_status
from kronika.rulesets.monastyr.traits.lookup import tell_action
from kronika.rulesets.realm.armies.state import STATUS_NAMES
from kronika.rulesets.realm.battles.rules import STRATEGIES, TACTICS
from kronika_projections.document import (
    Block,
    Facts,
    Heading,
    Line,
    OperationLink,
    Span,
    Table,
    ThingLink,
    Tone,
    counted,
    decimal,
    tabulate,
)
from kronika_projections.narration.realm.kingdoms import CAUSES
from kronika_projections.statistics import records
from kronika_projections.statistics.sparklines import bar, sparkline

_MOST_NAMED = 3
ONE_WAY = ("hardest-blow", "friendly-fire")  # done to somebody, and no contest with him


def show_overview(whole: records.Overview) -> Iterator[Block]:
    pairs = [
        (_("Turns ended"), whole.turns),
        (_("Dice thrown"), whole.dice),
        (_("Fights"), whole.fights),
        (_("Wounds"), whole.wounds),
        (_("Armies recruited"), whole.recruitments),
        (_("Battles"), whole.battles),
        (_("Hexes marched"), whole.hexes_marched),
        (_("BP spent"), whole.bp_spent),
    ]
    yield Facts([pair for pair in pairs if pair[1]] or pairs[:2])


def show_characters(characters: Sequence[records.CharacterRecord]) -> Iterator[Block]:
    def fates(one: records.CharacterRecord) -> str:
        befell = (Status.OUT, Status.DISARMED, Status.SURRENDERED, Status.FLED, Status.DEAD)
        return counted((tell_status(status), getattr(one, status)) for status in befell)

    yield tabulate(
        [
            (
                _("Character"),
                ThingLink.to("character", one.name, "strong" if one.player else "plain"),
            ),
            (_("Status"), tell_status(Status(one.status))),
            (_("Fights"), one.fights),
            (_("Won : lost"), f"{one.won}:{one.lost}"),
            (_("Wounds dealt : taken"), f"{one.wounds_dealt}:{one.wounds_taken}"),
            (_("Overcome"), one.overcame),
            (_("Fates"), fates(one)),
        ]
        for one in characters
    )


def show_armies(armies: Sequence[records.ArmyRecord]) -> Iterator[Block]:
    names: dict[Any, str] = STATUS_NAMES
    yield tabulate(
        [
            (_("Army"), ThingLink.to("army", one.name)),
            (_("Kingdom"), one.kingdom),
            (_("Status"), _(names[one.status])),
            (_("Battles"), one.battles),
            (_("Won : lost"), f"{one.won}:{one.lost}"),
            (_("Routs"), one.routs),
            (_("HP dealt : lost"), f"{one.hp_dealt}:{one.hp_lost}"),
            (_("Cost"), one.cost),
        ]
        for one in armies
    )


def show_kingdoms(kingdoms: Sequence[records.KingdomRecord]) -> Iterator[Block]:
    for one in kingdoms:
        armies = {
            pgettext("armies", "recruited"): one.recruited,
            pgettext("armies", "routed"): one.routed,
            pgettext("armies", "destroyed"): one.destroyed,
            pgettext("armies", "deserted"): one.deserted,
        }
        battles = _(
            "{count} (won {won}, lost {lost})", count=one.battles, won=one.won, lost=one.lost
        )
        yield Heading(one.name, 2)
        yield Facts(
            [
                (_("Treasury"), f"{one.treasury}  {sparkline(one.treasury_by_turn)}"),
                (_("Received"), one.income),
                (_("Spent"), one.spending),
                (_("Battles"), battles),
                (_("Armies"), ", ".join(f"{what}: {n}" for what, n in armies.items() if n) or "-"),
                (_("HP dealt : lost"), f"{one.hp_dealt}:{one.hp_lost}"),
            ]
        )


def show_damage(damage: Sequence[records.Damage]) -> Iterator[Block]:
    for unit, group in groupby(damage, lambda one: one.unit):
        found = list(group)
        most = max(max(one.dealt, one.taken) for one in found)
        armies = unit == "hp"
        yield Heading(_("HP of armies") if armies else _("Wounds"), 2)
        yield tabulate(
            [
                ("", ThingLink.to("army" if armies else "character", one.name)),
                (_("Dealt"), one.dealt),
                ("", Span(bar(one.dealt, most, 12), "good")),
                (_("Taken"), one.taken),
                ("", Span(bar(one.taken, most, 12), "bad")),
                *[(_("As rolled"), f"{one.rolled}:{one.rolled_against}")] * armies,
            ]
            for one in found
        )


def show_actions(actions: Sequence[records.ActionRecord]) -> Iterator[Block]:
    yield tabulate(
        [
            (_("Action"), tell_action(one.action)),
            (_("Rounds"), one.declared),
            (_("Wounds dealt : taken"), f"{one.wounds_dealt}:{one.wounds_taken}"),
            _balance((one.wounds_dealt - one.wounds_taken) / one.declared, "+.2f"),
            (_("Initiative afterwards"), f"{one.initiative / one.declared:.0%}"),
            ("", Span(bar(one.initiative, one.declared, 10), "accent")),
        ]
        for one in actions
    )


def show_tactics(tactics: Sequence[records.TacticRecord]) -> Iterator[Block]:
    for kind, group in groupby(tactics, lambda one: one.kind):
        title, table = (_("Tactic"), TACTICS) if kind == "tactic" else (_("Strategy"), STRATEGIES)
        yield tabulate(
            [
                (title, table.name(one.id) if one.id else "-"),
                (_("Rounds"), one.rounds),
                (_("Hits"), one.hits),
                (_("Damage : HP lost"), f"{one.damage}:{one.hp_lost}"),
                _balance((one.damage - one.hp_lost) / one.rounds, "+.1f"),
                (_("Routs"), one.routs),
            ]
            for one in group
        )
        yield Line()
    yield Line(_("Melee rounds only. A strong army makes any plan look good."), "muted")


def show_spending(flows: Sequence[records.MoneyFlow]) -> Iterator[Block]:
    causes: dict[Any, str] = CAUSES
    most = max(abs(flow.amount) for flow in flows)
    both_ways = Counter((flow.kingdom, flow.cause) for flow in flows)

    def row(flow: records.MoneyFlow) -> list[object]:
        what = _(causes[flow.cause])
        if both_ways[flow.kingdom, flow.cause] > 1:
            way = N_("{what}, received") if flow.amount > 0 else N_("{what}, paid")
            what = _(way, what=what)
        chart = Span(bar(abs(flow.amount), most, 24), "good" if flow.amount > 0 else "bad")
        return [what, flow.amount, chart]

    for kingdom, group in groupby(flows, lambda flow: flow.kingdom):
        yield Heading(kingdom, 2)
        yield Table(["", "", ""], [row(flow) for flow in group])


def show_marches(distances: Sequence[records.Distance]) -> Iterator[Block]:
    most = max(one.hexes for one in distances)
    rows = [
        [
            ThingLink.to("army", d.name),
            d.kingdom,
            d.marches,
            d.meetings,
            d.hexes,
            Span(bar(d.hexes, most), "accent"),
        ]
        for d in distances
    ]
    yield Table([_("Army"), _("Kingdom"), _("Marches"), _("Met the enemy"), _("Hexes"), ""], rows)


def show_superlatives(superlatives: Sequence[records.Superlative]) -> Iterator[Block]:
    for one in superlatives:
        title, amount = tell_superlative(one)
        where = f"({one.place}, {_('turn {turn}', turn=one.turn)}"
        spans = [Span(f"{title}: ", "strong"), Span(f"{tell_holders(one)}, {amount} ")]
        if one.operation is None:
            yield Line([*spans, Span(f"{where})", "muted")])
        else:
            link = OperationLink(
                _("operation {number}", number=one.operation), "muted", one.operation
            )
            yield Line([*spans, Span(f"{where}, ", "muted"), link, Span(")", "muted")])


def tell_holders(one: records.Superlative) -> str:
    first, second = _some(one.names), _some(one.against)
    if not second:
        return first
    if one.kind in ONE_WAY:
        return f"{first} → {second}"
    return _("{first} vs {second}", first=first, second=second)


def tell_superlative(one: records.Superlative) -> tuple[str, str]:
    """Its title, and its amount in words."""
    n = int(one.value)
    rounds = ngettext("{n} round", "{n} rounds", n)
    match one.kind:
        case "biggest-upset":
            odds = decimal(round(one.value, 1), "g")
            return _("Biggest upset"), _("won against {odds} times their ACR", odds=odds)
        case "bloodiest-battle":
            return _("Bloodiest battle"), _("{count} HP lost", count=n)
        case "longest-battle":
            return _("Longest battle"), rounds
        case "hardest-blow":
            return _("Hardest blow"), _("{count} damage rolled", count=n)
        case "longest-march":
            return _("Longest march in a turn"), ngettext("{n} hex", "{n} hexes", n)
        case "dearest-army":
            return _("Dearest recruitment"), _("{count} BP", count=n)
        case "longest-fight":
            return _("Longest fight"), rounds
        case "best-throw":
            return _("Best fencing throw"), ngettext("{n} success", "{n} successes", n)
        case "friendly-fire":
            return _("A stray shot that hit a friend"), _("such shots in all: {count}", count=n)


def _some(names: Sequence[str]) -> str:
    words = as_ranges(by_number(names))
    if len(words) <= _MOST_NAMED + 1:
        return listed(words)
    named = sum(count_named(word, names) for word in words[:_MOST_NAMED])
    return listed([*words[:_MOST_NAMED], ngettext("{n} other", "{n} others", len(names) - named)])


def _balance(value: float, form: str) -> tuple[str, Span]:
    tone: Tone = "good" if value > 0 else "bad" if value < 0 else "plain"
    return _("Balance a round"), Span(decimal(value, form), tone)
