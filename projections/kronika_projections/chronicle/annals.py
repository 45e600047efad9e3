"""One pass over history as one reader knows it, which sorts it into turns, episodes and lives."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial
from itertools import groupby
from typing import NamedTuple

from kronika.core import AnyEvent, RuleChanged, World
from kronika.core.actor import PUBLIC
from kronika.core.calendar import TurnEnded
from kronika.core.ruleset import owner_of_topic
from kronika.history.names import present_names
from kronika.history.visibility import known_events, known_world, readers_of
from kronika.journal.replay import END_OF_TIME, Shelf
from kronika.journal.timeline import Timeline
from kronika.rulesets.characters.events import (
    CharacterAdded,
    CharacterEdited,
    CharacterRenamed,
    Scarred,
    SheetChanged,
    StaminaLost,
    StatusChanged,
    Wounded,
    WoundReplaced,
)
from kronika.rulesets.monastyr import events as fencing
from kronika.rulesets.realm.armies.events import (
    ArmyCaptured,
    ArmyFormed,
    ArmyRenamed,
    CommanderAppointed,
    TacticLearnt,
)
from kronika.rulesets.realm.battles.events import BattleEnded, BattleEvent
from kronika.rulesets.realm.commanders import events as commanders
from kronika.rulesets.realm.kingdoms.events import HexGained, KingdomRenamed
from kronika.rulesets.realm.kingdoms.queries import ListNotes
from kronika.rulesets.realm.kingdoms.state import Kingdom, Note
from kronika.rulesets.realm.land.state import Hex
from kronika.rulesets.wstega import events as clashes
from kronika_projections.chronicle.episodes import (
    BattleEpisode,
    Episode,
    FightEpisode,
    Game,
    Hurt,
    Names,
    under,
)
from kronika_projections.chronicle.headlines import ROUTINE, headline
from kronika_projections.document import Line
from kronika_projections.narration.sentences import tell
from kronika_projections.reports.joining import is_joining, stood_already
from kronika_projections.statistics.queries import Turns

_MOB = 3  # so many numbered namesakes are a mob, even if nobody called them minor
_IN_BIOGRAPHIES = (
    *(TacticLearnt, CommanderAppointed, ArmyCaptured),
    *(commanders.CommandTaken, commanders.BoonGained, commanders.CommanderFell),
)


class Reading:
    """`reader` is a kingdom's name as it was entered, `PUBLIC`, or None for the game master."""

    def __init__(self, timeline: Timeline, reader: str | None) -> None:
        self.reader = reader
        self._timeline = timeline
        self._shelf: Shelf = {} if timeline.shelf is None else timeline.shelf
        self.names = present_names(timeline.replay(), reader)
        self._whole = lru_cache(maxsize=2)(self._whole_world)

    def events(self) -> Iterator[tuple[int, AnyEvent, str]]:
        """Live play, each event with its turn and its command's topic."""
        joining = cache(partial(is_joining, self._timeline.replay()))
        for happening in self._timeline.happenings():
            turn = self._timeline.turn_at(happening.move.position)
            if stood_already(happening) and joining(turn):
                continue
            events = happening.events
            if self.reader is not None:
                events = known_events(events, readers_of(self._whole(turn).source, [self.reader]))
            yield from ((turn, event, happening.move.topic) for event in events)

    def world(self, turn: int | None = None) -> World:
        """What the reader knew as that turn ended, or knows now."""
        whole = self._whole(turn)
        if self.reader is None:
            return whole
        founded = self.reader != PUBLIC and whole.find(Kingdom, self.reader) is not None
        return known_world(whole.source, self.reader if founded else PUBLIC)

    def notes(self) -> tuple[Note, ...]:
        # A note may be added to a turn long after it has ended.
        return ListNotes().answer(self.world()).notes

    def place_name(self, turn: int, label: str | None) -> str:
        hex = self.world(turn).find(Hex, label) if label else None
        return (hex.settlement or hex.place) if hex else ""

    def _whole_world(self, turn: int | None) -> World:
        span = None if turn is None else self._timeline.turn_span(turn)
        past = self._timeline.replay(span[1] if span else END_OF_TIME)
        past.shelf = self._shelf
        return World(past)


class Appearance(NamedTuple):
    turn: int
    event: AnyEvent
    line: Line


Item = Appearance | BattleEpisode | FightEpisode


@dataclass
class Chapter:
    notes: list[Note] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)
    routine: list[AnyEvent] = field(default_factory=list)


class Annals:
    """Play before the first turn is read too, for who is who and for fights still under way."""

    def __init__(self, reading: Reading, turns: Turns) -> None:
        self.reader = reading.reader
        self.chapters: dict[int, Chapter] = defaultdict(Chapter)
        self.items: list[Item] = []  # the story's, and what only a biography tells
        self.armies: dict[str, ArmyFormed] = {}
        self.characters: dict[str, CharacterAdded | SheetChanged] = {}
        self._hurts: dict[str, list[tuple[Hurt, FightEpisode | None]]] = defaultdict(list)
        self._reading, self._turns = reading, turns
        self._battles: dict[str, BattleEpisode] = {}
        self._fights: dict[tuple[Game, str], FightEpisode] = {}
        self._episodes = 0
        self._under_way = False
        for turn, event, command in reading.events():
            if turn <= turns.last:
                self._read(turn, event, command)
        for note in reading.notes():
            if turns.first <= note.turn <= turns.last:
                self.chapters[note.turn].notes.append(note)
        self.mobs: dict[str, str] = {}
        self._to_present_names(reading.names)
        for chapter in self.chapters.values():
            chapter.items = [item for item in chapter.items if not self._is_minor(item)]
        self._openings = {turn: span[0] for span in self.spans() for turn in span}

    def _read(self, turn: int, event: AnyEvent, command: str) -> None:
        within = turn >= self._turns.first
        self._follow_name(event)
        # Another game's bout may bear the name of a fight or battle that is told here.
        ours = _is_built_in(event.topic) and _is_built_in(command)
        episode = (self._battle_of(event) or self._fight_of(event)) if ours else None
        if episode is not None and within and isinstance(event, ArmyRenamed):
            self._tell(turn, event)
        self._note_people(event, episode if isinstance(episode, FightEpisode) else None)
        if episode is not None:
            episode.add(event)
            # An army's own event may name a battle that is long over.
            if within and (isinstance(episode, FightEpisode) or isinstance(event, BattleEvent)):
                self._place(turn, episode)
        elif within:
            self._tell(turn, event)
        scarred = episode is not None and isinstance(event, Scarred)
        if within and (scarred or isinstance(event, _IN_BIOGRAPHIES)):
            # Only a biography tells of these.
            self.chapters.setdefault(turn, Chapter())
            self.items.append(Appearance(turn, event, tell(event)))
        self._under_way |= episode is not None or isinstance(event, TurnEnded)

    def _follow_name(self, event: AnyEvent) -> None:
        """A battle or a fight under way goes on under the new name."""
        if isinstance(event, ArmyRenamed | KingdomRenamed):
            for battle in (one for one in self._battles.values() if one.end is None):
                battle.rename({(event.aggregate.kind, event.subject()): event.new})
        elif isinstance(event, CharacterRenamed):
            self._hurts[event.new] = self._hurts.pop(event.name, [])
            for fight in (one for one in self._fights.values() if not one.over):
                hurts = fight.hurts
                fight.rename({("character", event.name): event.new})
                for hurt, renamed in zip(hurts, fight.hurts, strict=True):
                    hurt.target, hurt.by = renamed.target, renamed.by
                fight.hurts = hurts  # an override may yet change these very ones

    def _to_present_names(self, names: Names) -> None:
        """A biography follows the thing. The chapters keep the names of their time."""

        def followed(item: Item) -> Item:
            if isinstance(item, Appearance):
                kinds = {"army": "army", "name": "character"}
                kinds |= dict.fromkeys(("kingdom", "other"), "kingdom")
                return item._replace(event=under(names, item.event, **kinds))
            (episode := copy(item)).rename(names)
            return episode

        self.items = list(map(followed, self.items))
        armies = (under(names, one, army="army", kingdom="kingdom") for one in self.armies.values())
        self.armies = {one.army: one for one in armies}
        heroes = (under(names, one, name="character") for one in self.characters.values())
        self.characters = {one.name: one for one in heroes}
        former = {old: new for (kind, old), new in names.items() if kind == "character"}
        self.mobs = {n: kind for n, kind in self._mobs().items() if n not in former}
        self.mobs |= {old: self.mobs[new] for old, new in former.items() if new in self.mobs}

    def _tell(self, turn: int, event: AnyEvent) -> None:
        # The house rules that a campaign starts with are no news.
        amended = self._under_way and isinstance(event, RuleChanged)
        if line := tell(event) if amended else headline(event):
            items = self.chapters[turn].items
            # A conquest is an event of each kingdom, and one line of the story.
            if not (isinstance(event, HexGained) and any(_says(one, line) for one in items[-3:])):
                items.append(Appearance(turn, event, line))
                self.items.append(items[-1])
        elif isinstance(event, ROUTINE):
            self.chapters[turn].routine.append(event)
        elif isinstance(event, TurnEnded):
            self.chapters.setdefault(turn, Chapter())

    def _place(self, turn: int, episode: BattleEpisode | FightEpisode) -> None:
        if not episode.turn:
            self._episodes += 1
            episode.turn, episode.anchor = turn, f"episode-{self._episodes}"
            self.items.append(episode)
            self.chapters[turn].items.append(episode)
        self.chapters.setdefault(turn, Chapter())
        if isinstance(episode, BattleEpisode) and episode.hex and episode.place is None:
            episode.place = self._reading.place_name(episode.turn, episode.hex)

    def _battle_of(self, event: AnyEvent) -> BattleEpisode | None:
        if not (name := getattr(event, "battle", None)):
            return None
        known = self._battles.get(name)
        # Of a battle known by hearsay there is only the end, under a name that may repeat.
        if known is None or (known.end is not None and isinstance(event, BattleEnded)):
            if not isinstance(event, BattleEvent):
                return None
            self._battles[name] = BattleEpisode(name)
        return self._battles[name]

    def _fight_of(self, event: AnyEvent) -> FightEpisode | None:
        if not (name := getattr(event, "fight", None)):
            return None
        if isinstance(event, fencing.FightStarted | clashes.ClashFightStarted):
            game: Game = "wstega" if isinstance(event, clashes.ClashFightStarted) else "monastyr"
            self._fights[game, name] = FightEpisode(name, game=game)
        duel, clash = self._fights.get(("monastyr", name)), self._fights.get(("wstega", name))
        if isinstance(event, clashes.ClashEvent | StaminaLost):
            return clash
        if isinstance(event, StatusChanged) and clash and event.name in clash.sides:
            return duel if duel and not duel.over and event.name in duel.sides else clash
        return duel or clash

    def _note_people(self, event: AnyEvent, fight: FightEpisode | None) -> None:
        if isinstance(event, ArmyFormed):
            self.armies[event.army] = event
        elif isinstance(event, CharacterAdded | SheetChanged):
            self.characters[event.name] = event
        elif isinstance(event, Wounded | StaminaLost):
            severity = event.severity if isinstance(event, Wounded) else None
            hurt = Hurt(event.target, event.by, severity, event.round)
            self._hurts[event.target].append((hurt, fight))
            if fight:
                fight.hurts.append(hurt)
        elif isinstance(event, WoundReplaced):
            self._replace_wound(event)

    def _replace_wound(self, event: WoundReplaced) -> None:
        record = self._hurts[event.name]
        # A wound from before the campaign is in no record.
        for hurt, fight in [one for one in record if one[0].severity is event.before.severity][-1:]:
            if event.after is not None:
                hurt.severity = event.after.severity
                return
            record.remove((hurt, fight))
            if fight is not None:
                fight.hurts.remove(hurt)

    def _mobs(self) -> dict[str, str]:
        """The minor characters, each with the name of his kind."""
        stems = {name: name.rstrip("0123456789").strip() or name for name in self.characters}
        namesakes = Counter(stem for name, stem in stems.items() if stem != name)
        return {
            name: stems[name]
            for name, sheet in self.characters.items()
            if not sheet.player
            and (
                sheet.minor
                or (sheet.wstega is not None and sheet.wstega.minion_of)
                or (stems[name] != name and namesakes[stems[name]] >= _MOB)
            )
        }

    def _is_minor(self, item: Item) -> bool:
        event = item.event if isinstance(item, Appearance) else None
        return isinstance(event, CharacterEdited) and event.name in self.mobs

    def spans(self) -> list[list[int]]:
        """The turns in order. Quiet ones that follow one another go together."""

        def eventful(turn: int) -> int:
            return turn if self.chapters[turn].notes or self.chapters[turn].items else 0

        return [list(run) for _turn, run in groupby(sorted(self.chapters), eventful)]

    def opening_turn(self, turn: int) -> int:
        """The first of the turns that are told together with this one."""
        return self._openings.get(turn, turn)

    def episodes(self) -> list[BattleEpisode | FightEpisode]:
        return [item for item in self.items if isinstance(item, Episode)]


@cache
def _is_built_in(topic: str) -> bool:
    owner = owner_of_topic(topic)
    return owner is None or owner.package.startswith("kronika.")


def _says(item: Item, line: Line) -> bool:
    return isinstance(item, Appearance) and item.line == line
