"""Entering and changing a kingdom, its edicts and checks, and notes for its ruler."""

from typing import cast

from kronika.core import BadInput, Command, Refusal, Slot, Value, World, check_range, total
from kronika.core.i18n import _
from kronika.core.names import new_name, pick_id
from kronika.core.renaming import check_unused
from kronika.rulesets.realm.kingdoms import events
from kronika.rulesets.realm.kingdoms.attributes import STATISTICS
from kronika.rulesets.realm.kingdoms.columns import MOST
from kronika.rulesets.realm.kingdoms.commands.diplomacy import SetSupply
from kronika.rulesets.realm.kingdoms.commands.land import own_hex
from kronika.rulesets.realm.kingdoms.effects import change_unrest, check_can_act, choose, make_check
from kronika.rulesets.realm.kingdoms.names import (
    aliases,
    alignment_names,
    edict_names,
    government_names,
    lazy_militarism,
    lazy_statistic,
    lazy_switch,
    militarism_names,
    policy_names,
    statistic_names,
)
from kronika.rulesets.realm.kingdoms.rules import EDICT_TABLES, GOVERNMENTS, MILITARISM, POLICIES
from kronika.rulesets.realm.kingdoms.state import ATTRIBUTES, Attribute, Audience, Kingdom
from kronika.rulesets.realm.structs import built_from

_FIGURES: tuple[events.Figure, ...] = ("population", "income", *ATTRIBUTES)

_CONSTITUTION = ("alignment", "government", "fame", "infamy")
_RENOWN: tuple[events.Choice, ...] = ("fame", "infamy")
_NO_ALIGNMENT = "none"
_OTHER_ALIGNMENTS = {"true-neutral": "neutral", "neutral-neutral": "neutral", "brak": _NO_ALIGNMENT}
_SWITCH = {"on": "on yes true tak", "off": "off no false nie"}

MAX_NOTE_LENGTH = 100_000


class NewKingdom(Value, frozen=True):
    name: str
    treasury: int


class AddKingdom(Command[NewKingdom], frozen=True):
    """Enter a kingdom with its opening balance. With an `income`, it is simple."""

    topic = "kingdom.add.2"
    formerly = (("kingdom.add.1", lambda old: old | {"alignment": None, "government": None}),)

    name: str
    treasury: int = 0
    population: int = 0
    militarism: str = "normal"
    income: int | None = None
    supplies: tuple[str, ...] = ()
    economy: int = 0
    loyalty: int = 0
    stability: int = 0
    unrest: int = 0
    alignment: str | None = None
    government: str | None = None

    def decide(self, world: World) -> NewKingdom:
        name = new_name(self.name)
        if existing := world.find(Kingdom, name):
            check_unused(self.name, existing.name, "kingdom-exists")
        check_range(_("Treasury"), self.treasury, -MOST, MOST)
        _check_figures(self)
        militarism = _pick_militarism(world, self.militarism)
        world.emit(built_from(events.KingdomAdded, self, kingdom=name, militarism=militarism))
        world.emit(events.TreasuryChanged(name, self.treasury, self.treasury, "opening"))
        _constitute(world, world.get(Kingdom, name), self)
        if self.supplies:
            SetSupply(name, self.supplies).decide(world)
        return NewKingdom(name, self.treasury)


class SetKingdom(Command[None], frozen=True):
    """Change what the game master entered. `full` ends a kingdom's being simple."""

    topic = "kingdom.set.2"
    formerly = (("kingdom.set.1", lambda old: old | dict.fromkeys(_CONSTITUTION)),)

    kingdom: str
    population: int | None = None
    income: int | None = None
    economy: int | None = None
    loyalty: int | None = None
    stability: int | None = None
    unrest: int | None = None
    full: bool = False
    alignment: str | None = None  # `none` takes it away
    government: str | None = None
    fame: int | None = None  # these two are its start
    infamy: int | None = None

    def decide(self, world: World) -> None:
        kingdom = world.get(Kingdom, self.kingdom)
        _check_figures(self)
        if self.full and self.income is not None:
            raise BadInput.of("simple-kingdom")
        if self == SetKingdom(self.kingdom):
            raise BadInput.of("nothing-given")
        for figure in _FIGURES:
            before, value = getattr(kingdom, figure), getattr(self, figure)
            if value != before and (value is not None or (figure == "income" and self.full)):
                world.emit(events.KingdomAdjusted(kingdom.name, figure, before, value))
        _constitute(world, kingdom, self)
        if self.unrest is not None:
            change_unrest(world, kingdom.name, self.unrest - kingdom.unrest, "game-master")
        if world.get(Kingdom, kingdom.name) == kingdom:
            world.note(_("{kingdom}: it was so already.", kingdom=kingdom.name))


class OverrideKingdom(Command[None], frozen=True):
    """Fix a derived statistic, whatever the rules give. No value returns it to the rules."""

    topic = "kingdom.override.1"

    kingdom: str
    statistic: str
    value: int | None = None
    reason: str = ""

    def decide(self, world: World) -> None:
        kingdom = world.get(Kingdom, self.kingdom)
        words = aliases(statistic_names)
        id = pick_id(self.statistic, STATISTICS, words, "unknown-kingdom-statistic")
        if self.value is not None:
            check_range(statistic_names()[id], self.value, -MOST if id in ATTRIBUTES else 0, MOST)
        if dict(kingdom.overrides).get(id) == self.value:
            world.note(_("{kingdom}: it was so already.", kingdom=kingdom.name))
            return
        before = total(STATISTICS[id](world, kingdom))
        world.emit(events.KingdomOverridden(kingdom.name, id, before, self.value, self.reason))


class IssueEdict(Command[None], frozen=True):
    """Set the level of holidays, promotion or taxes, or the kingdom's militarism."""

    topic = "kingdom.issue-edict.1"

    kingdom: str
    edict: str
    level: str

    def decide(self, world: World) -> None:
        kingdom = world.get(Kingdom, self.kingdom)
        name = kingdom.name
        check_can_act(world, kingdom)
        edict = pick_id(self.edict, edict_names(), aliases(edict_names), "unknown-edict")
        if edict == "militarism":
            level = _pick_militarism(world, self.level)
        else:
            levels = map(str, world.rule(EDICT_TABLES[edict]))
            level = pick_id(self.level, levels, None, "unknown-level")
            if kingdom.simple:
                world.note(
                    _("{kingdom}: this edict has no effect on a fixed income.", kingdom=name)
                )
        if (before := str(getattr(kingdom, edict))) == level:
            world.note(_("{kingdom}: it was so already.", kingdom=name))
        else:
            world.emit(events.EdictIssued(name, edict, before, level))


class SetPolicy(Command[None], frozen=True):
    """A standing choice for the Upkeep phase.

    `enforcer` is on or off, `renown` is fame or infamy, and `forfeit` lists the hexes that
    Unrest is to take first.
    """

    topic = "kingdom.policy.1"

    kingdom: str
    policy: str
    words: tuple[str, ...] = ()

    def decide(self, world: World) -> None:
        kingdom, word = world.get(Kingdom, self.kingdom), " ".join(self.words)
        policy = pick_id(self.policy, POLICIES, aliases(policy_names), "unknown-policy")
        if policy == "forfeit":
            value = " ".join(own_hex(world, kingdom, place).name for place in self.words)
        elif policy == "renown":
            names = aliases(statistic_names)
            value = pick_id(word, ("fame", "infamy"), names, "unknown-choice", lazy_statistic)
        else:
            words = {one: id for id, many in _SWITCH.items() for one in many.split()}
            value = pick_id(word, _SWITCH, words, "unknown-choice", lazy_switch)
        if not choose(world, kingdom, cast("events.Choice", policy), value):
            world.note(_("{kingdom}: it was so already.", kingdom=kingdom.name))


class CheckResult(Value, frozen=True):
    total: int
    dc: int
    passed: bool
    check: events.CheckMade


class MakeKingdomCheck(Command[CheckResult], frozen=True):
    """An Economy, Loyalty or Stability check, as a kingdom event may call for."""

    topic = "kingdom.check.1"

    kingdom: str
    attribute: str
    face: int | None = None

    def decide(self, world: World) -> CheckResult:
        kingdom = world.get(Kingdom, self.kingdom)
        id = pick_id(self.attribute, ATTRIBUTES, aliases(statistic_names), "unknown-check")
        if kingdom.simple:
            raise Refusal.of("no-checks", kingdom=kingdom.name)
        slot = Slot(Kingdom.stream(kingdom.name), 0, world.turn, f"check-{kingdom.checks + 1}")
        check = make_check(
            world, kingdom, cast("Attribute", id), slot, events.BY_HAND, face=self.face
        )
        return CheckResult(check.total, check.dc, check.passed, check)


class WriteNote(Command[None], frozen=True):
    """A note for this turn: for everyone, for some kingdoms, or else for the game master alone.

    With `turn`, it goes into the report of a turn that has ended.
    """

    topic = "kingdom.note.2"
    formerly = (("kingdom.note.1", lambda old: old | {"others": []}),)

    text: str
    kingdom: str | None = None
    public: bool = False
    turn: int | None = None
    others: tuple[str, ...] = ()  # more kingdoms, none of which learns who else got it

    def decide(self, world: World) -> None:
        if not 0 < len(text := self.text.strip()) <= MAX_NOTE_LENGTH:
            raise BadInput.of("note-length", most=MAX_NOTE_LENGTH)
        named = [word for word in (self.kingdom, *self.others) if word is not None]
        if self.public and named:
            raise BadInput.of("note-audience")
        names = dict.fromkeys(world.get(Kingdom, word).name for word in named)
        audience: Audience = "public" if self.public else "kingdom" if names else "game-master"
        turn = world.turn if self.turn is None else self.turn
        check_range(_("The turn"), turn, 1, world.turn)
        for name in names or [None]:
            world.emit(events.NoteWritten(turn, audience, name, text))


def _constitute(world: World, kingdom: Kingdom, command: AddKingdom | SetKingdom) -> None:
    if command.alignment is not None:
        ids, words = (*alignment_names(), _NO_ALIGNMENT), aliases(alignment_names)
        initials = {"".join(half[0] for half in id.split("-")): id for id in alignment_names()}
        id = pick_id(
            command.alignment, ids, words | initials | _OTHER_ALIGNMENTS, "unknown-alignment"
        )
        choose(world, kingdom, "alignment", "" if id == _NO_ALIGNMENT else id)
    if command.government is not None:
        rows, words = world.rule(GOVERNMENTS), aliases(government_names)
        id = pick_id(command.government, rows, words, "unknown-government")
        choose(world, kingdom, "government", id)
    for renown in _RENOWN:
        if (start := getattr(command, renown, None)) is not None:
            choose(world, kingdom, renown, check_range(statistic_names()[renown], start, 0, MOST))


def _check_figures(command: AddKingdom | SetKingdom) -> None:
    for figure in (*_FIGURES, "unrest"):
        if (value := getattr(command, figure)) is not None:
            least = 0 if figure in ("population", "unrest") else -MOST
            check_range(statistic_names()[figure], value, least, MOST)


def _pick_militarism(world: World, word: str) -> str:
    words = aliases(militarism_names)
    return pick_id(word, world.rule(MILITARISM), words, "unknown-militarism", lazy_militarism)
