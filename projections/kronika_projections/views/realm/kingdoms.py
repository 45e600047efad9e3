"""Kingdoms' sheets, checks and notes, for people."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from kronika.core import total
from kronika.core.i18n import N_, _, pgettext
from kronika.rulesets.realm.armies.rules import resource_name
from kronika.rulesets.realm.council.rules import role_name
from kronika.rulesets.realm.kingdoms import queries
from kronika.rulesets.realm.kingdoms.attributes import ENTERED
from kronika.rulesets.realm.kingdoms.commands.government import CheckResult
from kronika.rulesets.realm.kingdoms.commands.modes import mode_names
from kronika.rulesets.realm.kingdoms.names import (
    called,
    edict_names,
    limit_names,
    militarism_names,
    policy_names,
    size_names,
    statistic_names,
    work_names,
)
from kronika.rulesets.realm.kingdoms.state import ATTRIBUTES, Kingdom
from kronika.rulesets.realm.land.features import feature_name
from kronika_projections.document import Block, Facts, Heading, Line, Table, tabulate
from kronika_projections.narration.realm.council import tell_bonus
from kronika_projections.narration.realm.kingdoms import tell_choice, tell_note
from kronika_projections.narration.realm.lasting import tell_effect
from kronika_projections.narration.sentences import tell, tell_sum
from kronika_projections.views.presenters import shows


@shows(queries.KingdomSheet)
def kingdom_sheet(sheet: queries.KingdomSheet) -> Iterator[Block]:
    yield Heading(sheet.name)
    if sheet.anarchy:
        yield Line(_("Anarchy: nothing can be recruited, claimed or built."), "bad")
    if sheet.ended:
        yield Line(_("The kingdom has come to an end."), "bad")
    yield kingdom_facts(sheet)
    if sheet.leaders or sheet.vacancies:
        yield Heading(_("Council"), 2)
        yield council_facts(sheet)
    if sheet.settlements:
        yield Line()
        yield Table(
            [_("Settlement"), _("Hex"), _("Districts"), _("Free lots"), _("Walls"), _("Buildings")],
            [
                [t.name, t.hex, t.districts, t.free_lots, t.defence, tell_works(t.buildings)]
                for t in sheet.settlements
            ],
        )
        yield Line()
        yield Facts([(town.name, "; ".join(town_facts(town))) for town in sheet.settlements])


def council_facts(sheet: queries.KingdomSheet) -> Facts:
    def told(leader: queries.LeaderSheet) -> str:
        facts = [
            tell_bonus(leader.bonus, leader.attributes) if leader.serving else _("not serving")
        ]
        facts += [_("stands in for the ruler")] * leader.regent
        facts += [_("hex {hex}", hex=leader.hex)] * bool(leader.hex)
        return f"{leader.person} ({'; '.join(facts)})"

    rows = [(role_name(one.role).capitalize(), told(one)) for one in sheet.leaders]
    vacant = ", ".join(map(role_name, sheet.vacancies))
    return Facts([*rows, *[(_("Vacant"), vacant)] * bool(vacant)])


def town_facts(town: queries.SettlementSheet) -> Iterator[str]:
    """What a settlement is beyond its buildings, districts and walls."""
    yield called(size_names, town.size)
    if town.ready:
        yield _("takes buildings from turn {turn}", turn=town.ready)
    if town.base_value:
        yield _("base value {amount} gp", amount=town.base_value)
    if modifiers := [f"{statistic_names()[id]} {n:+}" for id, n in town.modifiers.items() if n]:
        yield ", ".join(modifiers)
    lists = {
        _("damaged"): Counter(town.damaged),
        _("rubble"): dict.fromkeys(town.rubble, 1),
        _("at half price"): dict.fromkeys(town.discounts, 1),
    }
    yield from (f"{title}: {tell_works(works)}" for title, works in lists.items() if works)


def kingdom_table(sheets: Iterable[queries.KingdomSheet]) -> Table:
    return tabulate(
        [
            (
                _("Kingdom"),
                sheet.name + f" ({mode_names()[sheet.mode]})" * (sheet.mode != "player"),
            ),
            (_("Treasury"), sheet.treasury),
            *((statistic_names()[id], getattr(sheet, id)) for id in (*ATTRIBUTES, "unrest")),
            (_("Hexes"), len(sheet.hexes)),
            (_("Armies"), len(sheet.armies)),
            (_("At war with"), ", ".join(sheet.enemies)),
        ]
        for sheet in sheets
    )


def diplomacy_table(kingdoms: Iterable[queries.ForeignKingdom]) -> Table:
    return Table(
        [_("Kingdom"), _("At war with"), _("Allies")],
        [[k.name, ", ".join(k.enemies) or "–", ", ".join(k.allies) or "–"] for k in kingdoms],
    )


def kingdom_facts(sheet: queries.KingdomSheet, *, explained: bool = True) -> Facts:
    """Unless `explained`, it has bare figures, and nothing that a report has a section for."""
    return Facts([(label, value) for label, value in _facts(sheet, explained) if value != ""])


def _facts(sheet: queries.KingdomSheet, explained: bool) -> Iterator[tuple[str, str]]:
    def figure(id: str) -> str:
        trace = sheet.traces[id]
        bare = not explained or all(term.rule == ENTERED.id for term in trace)
        return str(total(trace)) if bare else tell_sum(trace)

    names, full = statistic_names(), sheet.income is None
    yield _("Formerly"), ", ".join(sheet.former_names)
    yield _("Who plays"), "" if sheet.mode == "player" else mode_names()[sheet.mode]
    rule = [sheet.alignment or "", sheet.government * (sheet.government != "autocracy")]
    yield pgettext("kingdom", "Rule"), ", ".join(map(tell_choice, filter(None, rule)))
    yield _("Capital"), (sheet.capital or "") * (len(sheet.settlements) > 1)
    yield _("Treasury"), f"{sheet.treasury} BP"
    if full:
        yield _("Upkeep of the land"), figure("upkeep") + " BP" * (not explained)
    else:
        yield names["income"], f"{sheet.income} BP"
    for id in ("population", *ATTRIBUTES, *["control-dc"] * full, *["lore"] * bool(sheet.lore)):
        yield names[id], figure(id)
    for id in ("fame", "infamy") if full else ():
        yield names[id], figure(id) if getattr(sheet, id) else ""
    if full or sheet.unrest:
        yield names["unrest"], str(sheet.unrest)
    edicts = [f"{edict_names()[id]} {level}" for id, level in sheet.edicts.items() if full]
    militarism = f"{edict_names()['militarism']} {called(militarism_names, sheet.militarism)}"
    yield _("Edicts"), ", ".join([*edicts, militarism])
    text = N_("{soldiers} of {most}; elite {elites} of {most_elites}")
    limits = {"most": sheet.soldier_limit, "most_elites": sheet.elite_limit}
    yield _("Under arms"), _(text, soldiers=sheet.soldiers, elites=sheet.elites, **limits)
    towns = {town.hex: town.name for town in sheet.settlements}
    effects = (tell_effect(effect, towns.get(effect.hex, "")) for effect in sheet.effects)
    yield _("Lasting effects"), ", ".join(effects)
    yield _("Armies"), ", ".join(sheet.armies) * explained
    yield _("Supplies"), ", ".join(map(resource_name, sheet.supplies))
    yield _("Hexes"), f"{len(sheet.hexes)} ({', '.join(sheet.hexes)})" if sheet.hexes else ""
    yield _("Improvements"), tell_works(sheet.improvements)
    found = (feature_name(id) + f" ×{n}" * (n > 1) for id, n in sheet.features.items())
    yield _("Features"), ", ".join(found)
    yield _("In the granaries"), f"{sheet.stores} BP" * bool(sheet.stores)
    usual = Kingdom(sheet.name)
    chosen = {id: value for id, value in sheet.policies.items() if value != getattr(usual, id)}
    told = (f"{policy_names()[id]}: {tell_choice(value)}" for id, value in chosen.items())
    yield _("Standing choices"), "; ".join(told)
    yield _("Left this turn"), tell_limits(sheet) * explained
    yield _("At war with"), ", ".join(sheet.enemies)
    yield _("Allies"), ", ".join(sheet.allies)


def tell_limits(sheet: queries.KingdomSheet) -> str:
    return ", ".join(f"{limit_names()[id]} {count}" for id, count in sheet.left_this_turn.items())


def tell_works(works: Mapping[str, int]) -> str:
    return ", ".join(called(work_names, id) + f" ×{n}" * (n > 1) for id, n in works.items())


@shows(queries.KingdomList)
def _kingdoms(found: queries.KingdomList) -> Iterator[Block]:
    if found.kingdoms:
        yield kingdom_table(found.kingdoms)
    else:
        yield Line(_("There are no kingdoms yet. `kingdom add NAME` enters one."))
    if found.foreign:
        yield Line()
        yield diplomacy_table(found.foreign)


@shows(queries.NoteList)
def _notes(found: queries.NoteList) -> Iterator[Block]:
    if not found.notes:
        yield Line(_("There are no notes."))
    for entry in found.notes:
        told = tell_note(entry.audience, entry.kingdom, entry.text)
        yield Line(_("Turn {turn}. {note}", turn=entry.turn, note=told))


@shows(CheckResult)
def _check(result: CheckResult) -> list[Line]:
    return [Line(tell(result.check).text, "good" if result.passed else "bad")]
