"""Which events make the story, and how the routine of a turn is summed up."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from kronika.core import AnyEvent
from kronika.core.i18n import _, ngettext
from kronika.core.names import fold
from kronika.rulesets.characters.events import CharacterEdited, CharacterRenamed, EditKind
from kronika.rulesets.common.disputes import DisputeSettled
from kronika.rulesets.realm.armies import events as service
from kronika.rulesets.realm.armies.events import ArmyDeserted, ArmyDestroyed, ArmyMoved
from kronika.rulesets.realm.commanders.events import CommanderFreed
from kronika.rulesets.realm.council.events import LeaderLeft, LeaderNamed
from kronika.rulesets.realm.council.rules import RULER, role_name
from kronika.rulesets.realm.designs import events as designs
from kronika.rulesets.realm.edicts.events import CaravanArrived, TieChanged
from kronika.rulesets.realm.fog.events import ArmyNameLearnt, PassagesCharted, SettlementNameLearnt
from kronika.rulesets.realm.incidents.events import IncidentStruck
from kronika.rulesets.realm.kingdoms.events import (
    BuildingRaised,
    ChoiceMade,
    HexGained,
    HexLost,
    KingdomAdded,
    KingdomRenamed,
    LandWorked,
    MilestoneReached,
    SettlementFounded,
    SettlementRazed,
    SettlementRenamed,
    StanceChanged,
    TreasuryChanged,
    UnrestChanged,
)
from kronika.rulesets.realm.kingdoms.names import called, work_names
from kronika.rulesets.realm.kingdoms.town_events import BuildingDestroyed, BuildingUpgraded
from kronika.rulesets.realm.lasting.events import KingdomEffectGiven
from kronika.rulesets.realm.lasting.state import GIVEN
from kronika.rulesets.realm.marches.events import HexExplored
from kronika.rulesets.realm.pacts import events as pacts
from kronika.rulesets.realm.spies.events import SecretLearnt
from kronika_projections.document import Line, Span, counted
from kronika_projections.narration.sentences import tell

_TOLD_AS_THEY_ARE = (
    StanceChanged,
    SettlementRazed,
    BuildingDestroyed,
    MilestoneReached,
    ArmyDeserted,
    ArmyDestroyed,
    service.ArmyDisbanded,
    service.ArmyReorganised,
    CommanderFreed,
    DisputeSettled,
    service.ArmyRenamed,
    KingdomRenamed,
    SettlementRenamed,
    CharacterRenamed,
    ArmyNameLearnt,
    SettlementNameLearnt,
    designs.OwnUnitDesigned,
    PassagesCharted,
    pacts.PactMade,
    pacts.PactBroken,
    SecretLearnt,
    designs.DesignGiven,
    designs.DesignMet,
)


def headline(event: AnyEvent) -> Line | None:
    """The event's line in the story, if it deserves one."""
    if isinstance(event, KingdomAdded):
        return Line(_("A new kingdom: {kingdom}.", kingdom=event.kingdom), "strong")
    if isinstance(event, service.ArmyFormed):
        return Line(_formed(event))
    if isinstance(event, HexExplored) and event.place:
        place = f"{event.place} ({event.hex})"
        return Line(_("{kingdom}: scouts find {place}.", kingdom=event.kingdom, place=place))
    if isinstance(event, TreasuryChanged) and event.cause == "game-master" and event.reason:
        amount = _("{count} BP", count=f"{event.amount:+}")
        return Line(f"{event.kingdom}: {event.reason} ({amount}).")
    if isinstance(event, HexGained | HexLost) and event.cause == "conquest" and event.other:
        return Line(_conquest(event), "strong")
    if isinstance(event, SettlementFounded):
        return Line(tell(event).text)
    return tell(event) if _is_notable(event) else None


def _conquest(event: HexGained | HexLost) -> str:
    if isinstance(event, HexLost) and event.is_hearsay:
        return tell(event).plain()
    sides = event.kingdom, event.other
    victor, loser = sides if isinstance(event, HexGained) else reversed(sides)
    hex = _("hex {hex}", hex=event.hex)
    place = f"{event.settlement} ({event.hex})" if event.settlement else hex
    return _("{victor} takes {place} from {loser}.", victor=victor, loser=loser, place=place)


def _is_notable(event: AnyEvent) -> bool:
    if isinstance(event, HexGained):
        return event.cause == "conquest"
    if isinstance(event, HexLost):
        return event.cause in ("unrest", "cut-off") or bool(event.settlement)
    if isinstance(event, LeaderNamed):
        return event.new and event.leader.role == RULER
    if isinstance(event, LeaderLeft):
        return event.role == RULER or event.cause == "death"
    if isinstance(event, ChoiceMade):
        return event.choice in ("government", "capital", "fate")
    if isinstance(event, KingdomEffectGiven):
        return event.effect.rule == GIVEN.id
    if isinstance(event, TieChanged):
        return not event.echo and event.cause not in ("war", "building")
    if isinstance(event, CaravanArrived):
        return event.route.until is not None
    if isinstance(event, IncidentStruck):
        return not event.again or bool(event.text)
    if isinstance(event, UnrestChanged):
        return event.anarchy and event.unrest > event.before
    if isinstance(event, pacts.PactEnded):
        return event.how != "lapsed"
    if isinstance(event, CharacterEdited):
        return bool(event.reason) or event.entry in (EditKind.WOUND, EditKind.SCAR, EditKind.STATUS)
    return isinstance(event, _TOLD_AS_THEY_ARE)


def _formed(event: service.ArmyFormed) -> str:
    soldiers = ngettext("{n} soldier", "{n} soldiers", event.troops.soldiers)
    army = f"{event.army} ({soldiers})"
    if not event.kingdom:
        return _("A new force is abroad: {army}.", army=army)
    if isinstance(event, service.ArmyAdded):
        return _("{kingdom} has an army under arms: {army}.", kingdom=event.kingdom, army=army)
    if event.mercenary:
        return _("{kingdom} hires mercenaries: {army}.", kingdom=event.kingdom, army=army)
    return _("{kingdom} raises an army: {army}.", kingdom=event.kingdom, army=army)


ROUTINE = (
    HexGained,
    BuildingRaised,
    BuildingUpgraded,
    LeaderNamed,
    LandWorked,
    ArmyMoved,
    service.UpkeepMissed,
)


def summed_up(events: Iterable[AnyEvent]) -> Iterator[Line]:
    """A line for each kingdom that was busy."""
    kingdoms: dict[str, list[AnyEvent]] = defaultdict(list)
    for event in events:
        kingdoms[getattr(event, "kingdom", None) or ""].append(event)
    for kingdom in sorted(kingdoms, key=lambda name: (not name, fold(name))):
        if told := "; ".join(_routine(kingdoms[kingdom])):
            who = kingdom or _("Others")
            yield Line([Span(f"{who} — {told}.", "muted")], indent=2)


def _routine(events: Sequence[AnyEvent]) -> Iterator[str]:
    """One kingdom's everyday business, over a turn or several."""
    if claimed := sum(isinstance(event, HexGained) for event in events):
        yield ngettext("{n} new hex", "{n} new hexes", claimed)
    if built := Counter(
        called(work_names, e.improvement if isinstance(e, LandWorked) else e.building)
        for e in events
        if isinstance(e, BuildingRaised | BuildingUpgraded)
        or (isinstance(e, LandWorked) and e.built)
    ):
        yield _("built: {works}", works=counted(built.items()))
    named = [e.leader for e in events if isinstance(e, LeaderNamed) and e.new]
    if leaders := ", ".join(f"{one.person} ({role_name(one.role)})" for one in named):
        yield _("new in the council: {leaders}", leaders=leaders)
    if marched := {e.army: e.path[-1] for e in events if isinstance(e, ArmyMoved)}:
        marches = ", ".join(f"{army} → {hex}" for army, hex in marched.items())
        yield _("on the march: {marches}", marches=marches)
    if unpaid := dict.fromkeys(e.army for e in events if isinstance(e, service.UpkeepMissed)):
        yield _("unpaid: {armies}", armies=", ".join(unpaid))
