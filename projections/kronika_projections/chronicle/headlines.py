"""Which events make the story, and how the routine of a turn is summed up."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from kronika.core import AnyEvent
from kronika.core.i18n import _, ngettext
from kronika.core.names import fold
from kronika.rulesets.characters.events import CharacterEdited, EditKind
from kronika.rulesets.common.disputes import DisputeSettled
from kronika.rulesets.realm.armies import events as service
from kronika.rulesets.realm.armies.events import ArmyDeserted, ArmyDestroyed, ArmyMoved
from kronika.rulesets.realm.kingdoms.events import (
    BuildingRaised,
    HexGained,
    HexLost,
    KingdomAdded,
    LandWorked,
    SettlementFounded,
    SettlementRazed,
    StanceChanged,
    TreasuryChanged,
    UnrestChanged,
)
from kronika.rulesets.realm.kingdoms.rules import called, work_names
from kronika.rulesets.realm.marches.exploration import HexExplored
from kronika_projections.chronicle.parts import counted
from kronika_projections.document import Line, Span
from kronika_projections.narration.sentences import tell

_TOLD_AS_THEY_ARE = (
    StanceChanged,
    SettlementRazed,
    ArmyDeserted,
    ArmyDestroyed,
    service.ArmyDisbanded,
    DisputeSettled,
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
    sides = event.kingdom, event.other
    victor, loser = sides if isinstance(event, HexGained) else reversed(sides)
    hex = _("hex {hex}", hex=event.hex)
    place = f"{event.settlement} ({event.hex})" if event.settlement else hex
    return _("{victor} takes {place} from {loser}.", victor=victor, loser=loser, place=place)


def _is_notable(event: AnyEvent) -> bool:
    if isinstance(event, HexGained):
        return event.cause == "conquest"
    if isinstance(event, HexLost):
        return event.cause == "unrest" or bool(event.settlement)
    if isinstance(event, UnrestChanged):
        return event.anarchy and event.unrest > event.before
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


class Routine:
    """One kingdom's everyday business, over a turn or several."""

    def __init__(self) -> None:
        self.claimed = 0
        self.built: Counter[str] = Counter()
        self.marched: dict[str, str] = {}
        self.unpaid: dict[str, None] = {}

    def add(self, event: AnyEvent) -> None:
        if isinstance(event, HexGained):
            self.claimed += 1
        elif isinstance(event, BuildingRaised):
            self.built[called(work_names, event.building)] += 1
        elif isinstance(event, LandWorked) and event.built:
            self.built[called(work_names, event.improvement)] += 1
        elif isinstance(event, ArmyMoved):
            self.marched[event.army] = event.path[-1]
        elif isinstance(event, service.UpkeepMissed):
            self.unpaid[event.army] = None

    def phrases(self) -> Iterator[str]:
        if self.claimed:
            yield ngettext("{n} new hex", "{n} new hexes", self.claimed)
        if self.built:
            yield _("built: {works}", works=counted(self.built.items()))
        if self.marched:
            marches = ", ".join(f"{army} → {hex}" for army, hex in self.marched.items())
            yield _("on the march: {marches}", marches=marches)
        if self.unpaid:
            yield _("unpaid: {armies}", armies=", ".join(self.unpaid))


ROUTINE = (HexGained, BuildingRaised, LandWorked, ArmyMoved, service.UpkeepMissed)


def summed_up(events: Iterable[AnyEvent]) -> Iterator[Line]:
    """A line for each kingdom that was busy."""
    kingdoms: dict[str, Routine] = defaultdict(Routine)
    for event in events:
        kingdoms[getattr(event, "kingdom", None) or ""].add(event)
    for kingdom, routine in sorted(kingdoms.items(), key=lambda pair: (not pair[0], fold(pair[0]))):
        if told := "; ".join(routine.phrases()):
            who = kingdom or _("Others")
            yield Line([Span(f"{who} — {told}.", "muted")], indent=2)
