"""Armies, quotes and unit types, for people."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from kronika.core import Modifier, Trace, Value
from kronika.core.i18n import _
from kronika.rulesets.realm.armies.commands.recruitment import ImportedArmies
from kronika.rulesets.realm.armies.queries import ArmyList, ArmyQuote, ArmyView, UnitList
from kronika.rulesets.realm.armies.rules import rating_at
from kronika.rulesets.realm.armies.state import STATUS_NAMES, UnitDesign
from kronika.rulesets.realm.armies.statistics import Statistics
from kronika.rulesets.realm.armies.talents import titled
from kronika.rulesets.realm.battles.rules import TACTICS
from kronika.rulesets.realm.kingdoms.names import lazy_work
from kronika.rulesets.realm.marches.rules import tell_duty
from kronika_projections.document import Block, Facts, Heading, Line, Span, Table, Tone, Verbatim
from kronika_projections.narration.realm.armies import tell_needs, tell_resources, tell_special
from kronika_projections.narration.realm.commanders import tell_commander, tell_lot
from kronika_projections.narration.realm.lasting import tell_effect
from kronika_projections.narration.sentences import tell_modifier, tell_term, tell_trace
from kronika_projections.views.presenters import shows


@shows(ArmyQuote)
def _quote(quote: ArmyQuote) -> Iterator[Block]:
    yield Facts(
        [
            (_("ACR"), _acr(quote.traces)),
            (_("HP"), _explained(quote.hp, quote.traces.hp)),
            *_numbers(quote),
            (_("Room for tactics"), quote.tactic_slots),
            (_("Price in BP"), _explained(quote.cost, quote.cost_trace)),
        ]
    )
    if quote.elite:
        yield Line(_("These soldiers are elite."))
    yield from (Line(warning, "warning") for warning in quote.warnings)


@shows(ArmyView)
def _army(army: ArmyView) -> Iterator[Block]:
    yield Heading(f"{army.name} ({army.kingdom})" if army.kingdom else army.name)
    kinds = [army.unit, army.elite and _("elite"), army.mercenary and _("mercenaries")]
    soldiers = [f"{army.soldiers} × CR {army.cr}", *(kind for kind in kinds if kind)]
    tactics = ", ".join(map(TACTICS.name, army.tactics))
    facts = [
        (_("Formerly"), ", ".join(army.former_names)),
        (_("Status"), _status(army)),
        (_("Soldiers"), ", ".join(soldiers)),
        (_("ACR"), _acr(army.traces)),
        (_("HP"), _explained(f"{army.hp}/{army.max_hp}", army.traces.hp)),
        *_numbers(army),
        (_("Morale"), army.morale),
        *army_particulars(army),
        (_("Resources"), tell_resources(army.resources.items(), army.mount_cr)),
        (_("Tactics"), f"{tactics} ({len(army.tactics)}/{army.tactic_slots})".strip()),
        (
            _("Special rules"),
            tell_special(titled(army.special, army.titles), army.move_costs.items()),
        ),
        (_("Speed"), army.speed),
        (_("Lasting effects"), ", ".join(tell_effect(one, of_army=True) for one in army.effects)),
        (_("Hex"), _place(army)),
        (_("Duty"), tell_duty(army.duty) if army.duty else ""),
        (_("Arrears"), _("{amount} BP", amount=army.arrears) if army.arrears else ""),
        (_("Most HP a rest gives"), "" if army.recovery_cap is None else army.recovery_cap),
    ]
    yield Facts([(label, value) for label, value in facts if value != ""])
    if army.upkeep_due and (army.reserve or army.foraging or army.leaderless == "paid-double"):
        yield Line(_("This turn's upkeep is {due} BP.", due=army.upkeep_due))
    elif army.upkeep_due > army.upkeep:
        yield Line(_("With the potions used, this turn's upkeep is {due} BP.", due=army.upkeep_due))


def army_particulars(army: ArmyView) -> list[tuple[str, str]]:
    """Its commander, its health and its quarters. An empty value has nothing to tell."""
    officer = replace(army.officer, boons=tuple(titled(army.officer.boons, army.titles)))
    commander = (
        tell_commander(army.commander_name, army.commander, officer),
        tell_lot(officer.fate, officer.captor, officer.ransom),
        _("none, and double pay") if army.leaderless == "paid-double" else "",
        _("none, and 1 Morale less each turn") if army.leaderless == "unpaid" else "",
    )
    sick = _("OM and DV -{penalty}, and worse each turn", penalty=army.disease)
    sick = sick if army.disease else _("newly caught")
    return [
        (_("Commander"), "; ".join(filter(None, commander))),
        (_("Disease"), "" if army.disease is None else sick),
        (_("In reserve"), str(lazy_work(army.reserve)) if army.reserve else ""),
        (_("This turn"), _("live off the land") if army.foraging else ""),
    ]


@shows(ArmyList)
def _all_armies(found: ArmyList) -> Iterator[Block]:
    if found.armies or found.viewer is None:
        yield from _armies(found)
    elif not found.sightings:
        yield Line(_("No such army is known."))
    if found.sightings:
        from kronika_projections.views.realm.fog import sighting_table  # with the fog's engine

        yield Heading(_("Foreign armies"), 2)
        yield sighting_table(found.sightings)


def _armies(found: ArmyList) -> Iterator[Block]:
    if not found.armies:
        yield Line(_("There are no armies. `army recruit` and `army add` make one."))
        return
    columns = [_("Army"), _("Kingdom"), _("Status"), _("ACR"), _("HP"), _("OM"), _("DV")]
    yield Table(
        [*columns, _("Morale"), _("Upkeep"), _("Hex")],
        [
            [
                *(army.name, army.kingdom, _status(army), army.acr, f"{army.hp}/{army.max_hp}"),
                *(army.om, army.dv, army.morale, army.upkeep, _place(army)),
            ]
            for army in found.armies
        ],
    )


def roster_table(armies: Iterable[ArmyView]) -> Table:
    """What a roster's cells said, rather than what follows from them."""
    columns = [_("Army"), _("Kingdom"), _("Soldiers"), _("Status"), _("HP"), _("Morale"), _("Hex")]

    def row(army: ArmyView) -> list[object]:
        has = (
            tell_resources(army.resources.items(), army.mount_cr),
            *map(TACTICS.name, army.tactics),
            tell_special(titled(army.special, army.titles), army.move_costs.items()),
        )
        return [
            *(army.name, army.kingdom, f"{army.soldiers} × CR {army.cr}", _status(army)),
            *(f"{army.hp}/{army.max_hp}", army.morale, _place(army)),
            *(dict(army_particulars(army)).get(_("Commander")), ", ".join(filter(None, has))),
        ]

    return Table([*columns, _("Commander"), _("What it has")], list(map(row, armies)))


def _numbers(army: ArmyQuote | ArmyView) -> list[tuple[str, object]]:
    return [
        (_("OM"), _explained(f"{army.om:+}", army.traces.om)),
        (_("DV"), _explained(army.dv, army.traces.dv)),
        (_("Upkeep"), _explained(army.upkeep, army.traces.upkeep)),
    ]


def _explained(value: object, trace: Trace) -> str:
    return f"{value}  [{tell_trace(trace)}]"


def _acr(found: Statistics) -> str:
    base, *steps = found.rung
    start = tell_term(rating_at(base.value), tell_modifier(Modifier(base.rule, 0)))
    terms = (
        f"{'−' if step.value < 0 else '+'} {tell_term(str(abs(step.value)), tell_modifier(step))}"
        for step in steps
    )
    return f"{found.acr}  [{' '.join((start, *terms))}]"


def _status(army: ArmyView) -> Span:
    if army.battle:
        return Span(_("in battle"), "accent")
    tones: dict[str, Tone] = {"ready": "plain", "mustering": "muted", "routed": "warning"}
    return Span(_(STATUS_NAMES[army.status]), tones.get(army.status, "bad"))


def _place(army: ArmyView) -> str:
    return " → ".join(filter(None, (army.hex, *army.waypoints)))


@shows(UnitList)
def _units(found: UnitList) -> Iterator[Block]:
    if not found.units:
        yield Line(_("There are no unit types. `unit add` designs one."))
        return
    columns = [_("Unit type"), "CR", _("Hit die"), _("Speed"), _("Comes with"), _("Needs")]
    rows = [[unit.name, *_cells(unit.design)] for unit in found.units]
    if any(unit.secret for unit in found.units):
        columns.append(_("Who may recruit it"))
        for row, unit in zip(rows, found.units, strict=True):
            holders = ", ".join(unit.kingdoms) or _("others")
            row.append(holders if unit.secret else _("everyone"))
    yield Table(columns, rows)


def _cells(design: UnitDesign) -> list[object]:
    extras = (
        tell_resources(design.resources, design.mount_cr),
        tell_special(design.special, design.move_costs),
    )
    comes_with = ", ".join(filter(None, extras))
    return [design.cr, design.hit_die, design.speed, comes_with, tell_needs(design)]


@shows(ImportedArmies)
def _imported(result: ImportedArmies) -> Iterator[Block]:
    yield Line(_("Armies entered: {count}.", count=len(result.armies)), "strong")


class ExportedArmies(Value, frozen=True):
    armies: int
    file: str | None = None
    csv: str | None = None
    overridden: tuple[str, ...] = ()  # armies whose overrides a roster cannot hold


@shows(ExportedArmies)
def _exported(result: ExportedArmies) -> Iterator[Block]:
    if result.csv is None:
        yield Line(_("Armies written to {path}: {count}.", path=result.file, count=result.armies))
        if names := ", ".join(result.overridden):
            yield Line(
                _("A roster holds no overridden statistics: {names}.", names=names), "warning"
            )
    else:
        yield Verbatim(result.csv.rstrip("\n"))
