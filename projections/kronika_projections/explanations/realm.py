"""Why a treasury, an upkeep, or a statistic of an army or a kingdom is what it is."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any

from kronika.core import AnyEvent, Refusal, Roll, World, total
from kronika.core.i18n import N_, _
from kronika.core.names import pick_id
from kronika.journal.records import Entry, Position
from kronika.journal.references import turn_not_played
from kronika.journal.replay import Replay, fold
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.armies.statistics import morale_bonus, statistics, upkeep_due
from kronika.rulesets.realm.kingdoms.attributes import STATISTICS, own_upkeep
from kronika.rulesets.realm.kingdoms.commands.land import own_town
from kronika.rulesets.realm.kingdoms.events import SettlementEvent, TreasuryChanged
from kronika.rulesets.realm.kingdoms.names import aliases, called, statistic_names
from kronika.rulesets.realm.kingdoms.rules import SETTLEMENT_STATISTICS
from kronika.rulesets.realm.kingdoms.settlements import settlement_trace
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.pacts.state import PACT_STATUSES, Pact
from kronika_projections.explanations.explainer import Explainer
from kronika_projections.explanations.explanation import Explanation, Sum

ARMY_STATISTICS = {
    "acr": N_("ACR"),
    "max-hp": N_("Full HP"),
    "hp": N_("HP"),
    "om": N_("OM"),
    "dv": N_("DV"),
    "upkeep": N_("Upkeep"),
    "morale": N_("Morale"),
    "tactic-slots": N_("Room for tactics"),
}
_ARMY_ALIASES = {
    "pw": "hp",
    "utrzymanie": "upkeep",
    "taktyki": "tactic-slots",
    "tactics": "tactic-slots",
}

# The parts of an aggregate whose changes bear on a statistic.
_DESIGN = (
    "effects",
    "troops",
    "overrides",
    "special",
    "officer",
    "disease",
    "reserve",
    "leaderless",
)
_ARMY_INPUTS = {"hp": ("hp",), "morale": ("officer", "morale", "commander")}
_KINGDOM_INPUTS = (
    "population economy loyalty stability militarism holidays promotion taxes armies losses hexes "
    "settlements overrides effects leaders unsettled alignment government fame infamy milestones"
)


def explain_treasury(explainer: Explainer, name: str, turn: int | None) -> Explanation:
    """One turn's ledger; by default, since the start of the last turn that ended."""
    timeline, kingdom = explainer.timeline, _own_kingdom(explainer, name)
    now = explainer.world.turn
    span = timeline.turn_span(now - 1 if turn is None else turn)
    if span is None and turn is not None:
        raise turn_not_played(turn)
    after = span[0] if span else (0, 0)
    then = timeline.replay(span[1]) if span and turn is not None else timeline.replay()
    ledger = _ledger(then, name, after)
    amounts = [line.amount for _entry, line in ledger]
    lines = ledger or _ledger(then, name, (0, 0))
    closing = lines[-1][1].balance if lines else 0
    opening = _("At the start of turn {turn}", turn=timeline.turn_at((after[0], after[1] + 1)))
    sums = [
        Sum(opening, closing - sum(amounts), ()),
        Sum(_("Received"), sum(amount for amount in amounts if amount > 0), ()),
        Sum(_("Paid"), -sum(amount for amount in amounts if amount < 0), ()),
    ]

    home = World(timeline.replay()).home

    def is_its_check(event: AnyEvent) -> bool:
        return isinstance(event, Roll) and home(event.stream()) == home(Kingdom.stream(name))

    entries = [entry for entry, _line in ledger]
    return explainer.explain(
        _("{name}: treasury {amount} BP", name=kingdom.name, amount=closing),
        explainer.around(entries, is_its_check),
        sums,
        _("--turn N explains another turn.") if after != (0, 0) else "",
    )


def _ledger(replay: Replay, kingdom: str, after: Position) -> list[tuple[Entry, TreasuryChanged]]:
    history = replay.history(Kingdom.stream(kingdom), after)
    return [(entry, entry.body) for entry in history if isinstance(entry.body, TreasuryChanged)]


def explain_upkeep(explainer: Explainer, name: str) -> Explanation:
    """What the end of this turn will ask of a kingdom, or for one army."""
    world = explainer.world
    if world.find(Kingdom, name) is None and world.find(Army, name) is not None:
        return explain_army(explainer, name, "upkeep")
    kingdom = _own_kingdom(explainer, name)
    armies = [
        army for troop in kingdom.armies if (army := world.get(Army, troop.army)).draws_upkeep
    ]
    bills = [(army.name, upkeep_due(world, army)) for army in armies]
    if own := own_upkeep(world, kingdom):
        bills.insert(0, (_("The kingdom itself"), own))
    due = sum(total(bill) for _who, bill in bills)
    entries = [e for army in armies for e in _changes(explainer, Army.stream(army.name), _DESIGN)]
    return explainer.explain(
        _("{name}: upkeep {amount} BP", name=kingdom.name, amount=due),
        explainer.around(sorted(entries, key=lambda entry: entry.position)),
        [explainer.sum(who, bill) for who, bill in bills],
        _("`why treasury` shows what was paid."),
    )


def explain_army(explainer: Explainer, name: str, statistic: str | None) -> Explanation:
    world = explainer.world
    army = world.get(Army, name)
    found = statistics(world, army)
    sums: dict[str, Callable[[str], Sum]] = {
        "acr": lambda title: explainer.sum(title, found.rung, found.acr),
        "max-hp": lambda title: explainer.sum(title, found.hp),
        "hp": lambda title: Sum(title, f"{army.hp}/{found.max_hp}", ()),
        "om": lambda title: explainer.sum(title, found.om),
        "dv": lambda title: explainer.sum(title, found.dv),
        "upkeep": lambda title: explainer.sum(title, upkeep_due(world, army)),
        "morale": lambda title: explainer.sum(_("Morale checks"), morale_bonus(army)),
        "tactic-slots": lambda title: explainer.sum(title, found.tactic_slots),
    }
    wanted = _wanted(statistic, sums, _ARMY_ALIASES) or [*sums]
    inputs = _ARMY_INPUTS.get(wanted[0], _DESIGN)
    also = list(_as_shown(explainer, army, wanted[0])) if statistic else []
    if wanted == ["hp"] or wanted[0] in ("om", "dv", "max-hp", "tactic-slots"):
        wanted = ["acr", *(["max-hp"] if wanted == ["hp"] else []), *wanted]
    return explainer.explain(
        army.name,
        explainer.around(list(_changes(explainer, Army.stream(name), inputs))),
        [*also, *(sums[one](_(ARMY_STATISTICS[one])) for one in wanted)],
        "" if statistic else _("`why army NAME hp` and `why army NAME morale` show each change."),
    )


def _as_shown(explainer: Explainer, army: Army, statistic: str) -> Iterator[Sum]:
    """The number that a sheet shows, where the one that is explained has more in it."""
    world, title = explainer.world, _(ARMY_STATISTICS[statistic])
    if statistic == "morale" and army.morale != total(morale_bonus(army)):
        yield Sum(title, army.morale, ())
    if statistic == "upkeep" and (usual := statistics(world, army).upkeep) != upkeep_due(
        world, army
    ):
        yield explainer.sum(_("Usual upkeep"), usual)


def explain_kingdom(explainer: Explainer, name: str, statistic: str | None) -> Explanation:
    kingdom = _own_kingdom(explainer, name)
    stream = Kingdom.stream(name)
    known, words = [*STATISTICS, "unrest"], aliases(statistic_names) | {"niepokoje": "unrest"}
    wanted = _wanted(statistic, known, words) or [*STATISTICS]
    if wanted == ["unrest"]:
        happenings = explainer.around(list(_changes(explainer, stream, ("unrest",))))
        return explainer.explain(kingdom.name, happenings, [Sum(_("Unrest"), kingdom.unrest, ())])
    traces = {one: STATISTICS[one](explainer.world, kingdom) for one in wanted}
    entries = _changes(explainer, stream, _KINGDOM_INPUTS.split()) if statistic else ()
    return explainer.explain(
        kingdom.name,
        explainer.around(list(entries)),
        [explainer.sum(called(statistic_names, one), trace) for one, trace in traces.items()],
    )


def explain_pact(explainer: Explainer, name: str) -> Explanation:
    pact, replay = explainer.world.get(Pact, name), explainer.timeline.replay()
    payers = sorted({tribute.payer for tribute in pact.terms.tributes})
    books = [explainer.world.viewer] if explainer.world.viewer in pact.parties else payers
    paid = (
        entry
        for kingdom in filter(None, books)
        for entry in replay.history(Kingdom.stream(kingdom))
        if isinstance(entry.body, TreasuryChanged)
        if (entry.body.cause, entry.body.reason) == ("tribute", pact.name)
    )
    entries = sorted([*replay.history(Pact.stream(pact.name)), *paid], key=lambda e: e.position)
    return explainer.explain(
        f"{pact.name}: {_(PACT_STATUSES[pact.status])}", explainer.around(entries)
    )


def explain_settlement(explainer: Explainer, name: str, settlement: str) -> Explanation:
    world, kingdom = explainer.world, _own_kingdom(explainer, name)
    town = own_town(world, kingdom, settlement)
    history = explainer.timeline.replay().history(Kingdom.stream(name))
    entries = [e for e in history if isinstance(e.body, SettlementEvent) and e.body.hex == town.hex]
    traces = {id: settlement_trace(world, kingdom, town, id) for id in SETTLEMENT_STATISTICS}
    return explainer.explain(
        f"{town.name} ({town.hex})",
        explainer.around(entries),
        [explainer.sum(statistic_names()[id], trace) for id, trace in traces.items()],
    )


def _wanted(statistic: str | None, known: Collection[str], words: Mapping[str, str]) -> list[str]:
    return [pick_id(statistic, known, words, "unknown-army-statistic")] if statistic else []


def _own_kingdom(explainer: Explainer, name: str) -> Kingdom:
    kingdom, viewer = explainer.world.get(Kingdom, name), explainer.world.viewer
    if viewer not in (None, kingdom.name):
        raise Refusal.of("foreign-books", viewer=viewer, name=kingdom.name)
    return kingdom


def _changes(explainer: Explainer, stream: str, fields: Sequence[str]) -> Iterator[Entry]:
    """The events of a stream that changed any of these fields."""
    state: Any = None
    for entry in explainer.timeline.replay().history(stream):
        before, state = state, fold(state, [entry])
        if not (before and state) or any(getattr(before, f) != getattr(state, f) for f in fields):
            yield entry
