"""A battle as a short account, from the side of the kingdom that reads it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeVar

from kronika.core import AnyEvent
from kronika.core.i18n import N_, _, listed, ngettext, pgettext
from kronika.rulesets.realm.armies import events as army_events
from kronika.rulesets.realm.armies.abilities import AFFLICTIONS
from kronika.rulesets.realm.armies.talents import boon_name, talent_name
from kronika.rulesets.realm.battles import events
from kronika.rulesets.realm.battles.rules import TACTICS, WITHDRAW
from kronika.rulesets.realm.battles.state import Fate, Participant
from kronika.rulesets.realm.commanders import events as commander_events
from kronika.rulesets.realm.land.state import Hex
from kronika_projections.document import Block, Heading, Line, Span, Tone
from kronika_projections.narration.realm.battles import tell_conditions, tell_ending, tell_ground
from kronika_projections.narration.realm.commanders import tell_lot
from kronika_projections.narration.sentences import filled, narrate, tell
from kronika_projections.reports.record import TurnRecord

E = TypeVar("E", bound=AnyEvent)

_EXITS: dict[Fate, str] = {
    "routed": N_("{when}, {army} broke and fled."),
    "withdrawn": N_("{when}, {army} withdrew."),
    "destroyed": N_("{when}, {army} fell to the last soldier."),
}
_CUT_DOWN = N_("{when}, {army} broke, and fell to the last soldier in the flight.")
_HELD = N_("{when}, {army} tried to withdraw, but did not get away.")
_BREACH = N_("{when}, the engines of {army} brought down the walls that sheltered {target}.")
_HARDEST_BLOW = N_("{when}, {army} struck the hardest blow of the day: {damage} to {target}.")
_TOLD_AS_THEY_ARE = (
    events.ResultOverridden,
    events.ArmyFoundAbsent,
    events.GroundSet,
    army_events.EngineLost,
)


class KnownBattle(NamedTuple):
    name: str
    story: list[AnyEvent]

    def of(self, kind: type[E]) -> list[E]:
        return [event for event in self.story if isinstance(event, kind)]

    @property
    def end(self) -> events.BattleEnded | None:
        return next(iter(self.of(events.BattleEnded)), None)

    @property
    def hex(self) -> str | None:
        return next((e.hex for e in (*self.of(events.BattleStarted), self.end) if e), None)

    @property
    def lineup(self) -> list[tuple[events.Muster, Participant]]:
        entrances: tuple[events.BattleStarted | events.ArmiesArrived, ...] = (
            *self.of(events.BattleStarted),
            *self.of(events.ArmiesArrived),
        )
        return [pair for e in entrances for pair in zip(e.armies, e.entries, strict=True)]

    def side_of(self, kingdom: str) -> int:
        armies = self.end.armies if self.end else [muster for muster, _entry in self.lineup]
        return next((army.side for army in armies if army.kingdom == kingdom), 0)


def battles_in(told: Iterable[AnyEvent]) -> list[KnownBattle]:
    """Battles that were fought by hand may interleave. A retreat goes with its army's last one."""
    battles: dict[str, list[AnyEvent]] = defaultdict(list)
    last_of: dict[str, str] = {}
    for event in told:
        army = getattr(event, "army", "")
        last_of[army] = getattr(event, "battle", None) or last_of.get(army, "")
        battles[last_of[army]].append(event)
    return [KnownBattle(*battle) for battle in battles.items()]


def army_of(army: str, kingdom: str | None) -> str:
    return f"{army} ({kingdom})" if kingdom and f"({kingdom}" not in army else army


def battle_title(label: str | None, record: TurnRecord) -> str:
    if label is None:
        return _("A battle")
    hex = record.world.find(Hex, label)
    if hex and hex.settlement:
        return _("The battle for {place}", place=record.place(label))
    if hex and hex.place:
        return _("The battle of {name} ({hex})", name=hex.place, hex=label)
    return _("The battle in hex {hex}", hex=label)


def verdict(battle: KnownBattle, reader: str) -> Span:
    if (end := battle.end) is None:
        return Span(pgettext("result", "not over yet"), "warning")
    if not end.winners:
        return Span(pgettext("result", "no winner"), "warning")
    side = battle.side_of(reader)
    if any(army.side == side and army.army in end.winners for army in end.armies):
        return Span(pgettext("result", "victory"), "good")
    return Span(pgettext("result", "defeat"), "bad")


def account(battle: KnownBattle, record: TurnRecord, *, details: bool) -> Iterator[Block]:
    """With `details`, every round and die follows."""
    if not battle.of(events.BattleStarted):  # it began in an earlier turn
        yield from narrate(battle.story, details=details)
        return
    yield Heading(battle_title(battle.hex, record), 3)
    yield Line([_outcome(battle, record.reader), *(Span(f" {text}") for text in _course(battle))])
    own = battle.side_of(record.reader)
    for title, side in ((_("On your side:"), own), (_("Against you:"), 1 - own)):
        yield Line(title)
        for muster, entry in battle.lineup:
            if muster.side == side:
                yield _army(battle, muster, entry, record)
    yield Line(_("If you ask about this battle, call it {name}.", name=battle.name), "muted")
    if details:
        yield Line()
        yield Line(_("Round by round"), "strong")
        yield from narrate(battle.story, details=True)


def _outcome(battle: KnownBattle, reader: str) -> Span:
    word = verdict(battle, reader).text.capitalize()
    if (end := battle.end) is None or not end.round:
        return Span(f"{word}.", "strong")
    text = ngettext("{what} after {n} round.", "{what} after {n} rounds.", end.round, what=word)
    return Span(text, "strong")


def _course(battle: KnownBattle) -> Iterator[str]:
    """The turning points, in their order."""
    blows = [blow for blow in battle.of(events.AttackRolled) if blow.purpose != "parting"]
    hardest = max(blows, key=lambda blow: blow.hp_lost, default=None)
    rounds: list[int] = []
    held: set[str] = set()  # armies whose failure to withdraw has been told

    def when(event: events.BattleEvent) -> str:
        rounds.append(round := max(1, event.round))
        if (count := rounds.count(round)) == 1:
            return _("In round {round}", round=round)
        return _("At the same time") if count % 2 else _("In the same round")

    for event in battle.story:
        match event:
            case events.BattleStarted() if event.conditions:
                yield _("Conditions: {conditions}.", conditions=tell_conditions(event.conditions))
            case events.ArmiesArrived():
                values = {"round": event.round + 1, "armies": listed(a.army for a in event.armies)}
                yield _("Before round {round}, {armies} joined.", **values)
            case events.WallsBattered() if event.before and not event.after:
                yield filled(_BREACH, event, when=when(event))
            case events.AttackRolled() if event is hardest and event.hp_lost:
                damage = ngettext("{n} damage", "{n} damage", event.hp_lost)
                yield filled(_HARDEST_BLOW, event, when=when(event), damage=damage)
            case events.RoundFought():
                for deed in event.deeds:
                    if deed.tactic == WITHDRAW and deed.fate != "withdrawn":
                        if deed.army not in held:
                            yield _(_HELD, when=when(event), army=deed.army)
                        held.add(deed.army)
                for deed in (deed for deed in event.deeds if deed.fate != "fighting"):
                    caught = deed.routed and deed.fate == "destroyed"
                    text = _CUT_DOWN if caught else _EXITS[deed.fate]
                    yield _(text, when=when(event), army=deed.army)
            case events.BattleEnded() if not event.winners:
                yield tell_ending(event.ending, ())
            case _ if isinstance(event, _TOLD_AS_THEY_ARE):
                yield tell(event).plain()


def _army(
    battle: KnownBattle, muster: events.Muster, entry: Participant, record: TurnRecord
) -> Line:
    deeds = (deed for fought in battle.of(events.RoundFought) for deed in fought.deeds)
    states: list[events.Deed | events.Survivor] = [
        *deeds,
        *(battle.end.armies if battle.end else ()),
    ]
    hp, fate = next(
        ((one.hp, one.fate) for one in reversed(states) if one.army == muster.army),
        (muster.hp, "fighting"),
    )
    figures = [f"ACR {muster.acr}", *tell_ground(entry)]
    figures.append(f"HP {muster.hp}" + f" → {hp}" * (hp != muster.hp))
    fates: dict[str, tuple[str, Tone]] = {
        "routed": (pgettext("fate", "routed"), "warning"),
        "withdrawn": (pgettext("account", "withdrew"), "warning"),
        "destroyed": (pgettext("sighting", "destroyed"), "bad"),
    }
    word, tone = fates.get(fate, ("", "plain"))
    name = army_of(muster.army, None if muster.kingdom == record.reader else muster.kingdom)
    after = "".join(f"; {text}" for text in _aftermath(battle, muster.army, record))
    spans = [Span(f"{name}: {', '.join(figures)}" + "; " * bool(word)), Span(word, tone)]
    return Line([*spans, Span(f"{after}.")], indent=1)


def _aftermath(battle: KnownBattle, army: str, record: TurnRecord) -> Iterator[str]:
    if potions := sum(e.army == army for e in battle.of(army_events.ArmyHealed)):
        yield _("potions used: {count}", count=potions)
    deeds = [d for fought in battle.of(events.RoundFought) for d in fought.deeds if d.army == army]
    if used := dict.fromkeys(title for deed in deeds for title in deed.used):
        yield _("used: {abilities}", abilities=", ".join(map(talent_name, used)))
    if felt := dict.fromkeys(title for deed in deeds for title in deed.suffered):
        yield _("suffered: {afflictions}", afflictions=", ".join(map(AFFLICTIONS.name, felt)))
    if mended := sum(
        e.after - e.before for e in battle.of(army_events.ArmyMended) if e.army == army
    ):
        yield _("HP regained: {hp}", hp=mended)
    for event in battle.story:
        match event:
            case army_events.ArmyCaptured() if event.army == army:
                yield _("taken captive")
            case commander_events.BoonGained() if event.army == army:
                yield _("a new boon: {boon}", boon=boon_name(event.boon))
            case commander_events.CommanderFell() if event.army == army:
                lot = tell_lot(event.fate, event.captor, event.ransom)
                yield f"{_('commander {name}', name=event.commander).strip()}: {lot}"
            case army_events.MoraleChanged() if event.army == army and event.before != event.after:
                yield f"{_('Morale')} {event.before} → {event.after}"
            case army_events.TacticLearnt() if event.army == army:
                yield _("a new tactic: {tactic}", tactic=TACTICS.name(event.tactic))
            case army_events.ArmyMoved() if event.army == army:
                yield _("fell back to {place}", place=record.where(event.path[-1]))
