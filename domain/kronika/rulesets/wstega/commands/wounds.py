"""Settling a clash, and the strike that wounds at once: who wounds whom, and what that does."""

from collections import Counter
from collections.abc import Iterator, Sequence

from kronika.core import Refusal, Value, World, total
from kronika.core.errors import at_fault
from kronika.rulesets.characters.events import StaminaLost, StaminaRegained, StatusChanged
from kronika.rulesets.characters.ranges import characters_named
from kronika.rulesets.characters.state import Character, Status, wstega_sheet
from kronika.rulesets.wstega import events, rules
from kronika.rulesets.wstega.commands.fights import end_if_decided
from kronika.rulesets.wstega.commands.throws import opening_owed
from kronika.rulesets.wstega.engine import ClashCommand, ClashField, Unit, check_standing
from kronika.rulesets.wstega.state import Contest, Push


class StrikeResult(Value, frozen=True):
    fight: str
    wounds: tuple[events.ClashWound, ...]
    stamina: dict[str, int]


class StrikeMinion(ClashCommand[StrikeResult], frozen=True):
    """Wound a minion right after its throw, with a score above that die. It uses up a wound."""

    topic = "clash.strike.1"
    fighter_field = "name"

    name: str
    minion: str

    def decide(self, world: World) -> StrikeResult:
        field = self.field(world)
        unit, minion = field.unit_of(self.name), field.standing_fighter(self.minion)
        index = field.exposed().get(minion)
        if index is None:
            raise Refusal.of("not-exposed", name=unit.name, minion=minion)
        _check_opponent(field, unit, field.unit_of(minion), minion)
        face, score = field.state.throws.dice[index].face, field.ranks(wounding=True)[unit.name][0]
        if score <= face:
            raise Refusal.of(
                "strike-fails",
                name=unit.name,
                score=score,
                minion=minion,
                face=face,
                needed=face + 1,
            )
        _check_wounds_left(field, unit, 1)
        blow = _deal(field, minion, unit.name, rules.STRIKE.id)
        field.emit(events.MinionStruck(*field.now, unit.name, score, minion, face, index, blow))
        field.muster()
        return StrikeResult(field.state.name, (blow,) if blow else (), field.stamina())


def _check_opponent(field: ClashField, unit: Unit, other: Unit, target: str) -> None:
    if unit.side == other.side:
        raise Refusal.of("same-side", name=unit.name, other=target)
    if field.pushed_back(unit, other):
        raise Refusal.of("pushed-back", name=unit.name, other=target)


def _check_wounds_left(field: ClashField, unit: Unit, wanted: int) -> None:
    if wanted > (left := total(field.wounds(unit))):
        raise Refusal.of("many-wounds", name=unit.name, left=left, wanted=wanted)


def _deal(field: ClashField, target: str, by: str, cause: str) -> events.ClashWound | None:
    """Wound a fighter, unless an ally's cover lets him escape it."""
    if target in field.state.covered and cause != rules.OVERRIDE.id:
        field.emit(events.WoundEscaped(*field.now, target, by))
        return None
    return lose_stamina(field.world, target, by, cause, *field.now)


def lose_stamina(
    world: World, target: str, by: str, cause: str, fight: str = "", round: int = 0
) -> events.ClashWound:
    character = world.get(Character, target)
    sheet, before = wstega_sheet(character), character.status
    after, status = max(sheet.stamina - 1, 0), before
    world.emit(StaminaLost(target, by, sheet.stamina, after, cause, fight, round))
    if not after and status is not Status.DEAD:
        # Whoever stands at Stamina 0 is fighting on, however he came to stand.
        fought_on = not sheet.stamina and status is Status.STANDING
        status = Status.OUT if character.player and not fought_on else Status.DEAD
        rule = rules.FIGHTING_ON if fought_on else rules.NO_STAMINA
        if status is not before:
            world.emit(StatusChanged(target, status, before, rule.id, by, fight, 0, round))
    return events.ClashWound(target, by, after, status)


class ClashChoice(Value, frozen=True):
    """Whom a fighter or group wounds, a name for each wound, or pushes back. Empty is nobody."""

    name: str
    targets: tuple[str, ...] = ()
    pushes: tuple[str, ...] = ()


class ClashResult(Value, frozen=True):
    fight: str
    wounds: tuple[events.ClashWound, ...]
    stamina: dict[str, int]
    ended: bool
    winners: tuple[str, ...]
    passed: bool | None = None  # set when what was settled is an extension's repeated clash
    stalemate: bool = False


class SettleClash(ClashCommand[ClashResult], frozen=True):
    """Deal the clash's wounds. Whoever makes no choice wounds the weakest whom he outranks."""

    topic = "clash.settle.1"
    fighter_field = "choices"

    choices: tuple[ClashChoice, ...] = ()

    def decide(self, world: World) -> ClashResult:
        field = self.field(world)
        if not field.state.current.opened:
            raise Refusal.of("opening-open", opening_owed(field))
        if (contest := field.state.contest) is None:
            return result_of(field, settle(field, self.choices))
        if self.choices:
            raise Refusal.of("test-dice")
        return result_of(field, (), passed=settle_contest(field, contest))


def result_of(
    field: ClashField,
    blows: Sequence[events.ClashWound],
    *,
    passed: bool | None = None,
    stalemate: bool = False,
) -> ClashResult:
    ended = field.state.ended
    winners = tuple(field.standing) if ended else ()
    return ClashResult(
        field.state.name, tuple(blows), field.stamina(), ended, winners, passed, stalemate
    )


def settle_contest(field: ClashField, contest: Contest) -> bool:
    ranks = field.ranks()
    own, other = ranks[contest.extension.fighter], ranks[contest.against]
    field.emit(
        events.ExtensionSettled(*field.now, contest.extension, own > other, own[0], other[0])
    )
    return own > other


def settle(field: ClashField, choices: Sequence[ClashChoice] = ()) -> list[events.ClashWound]:
    picking = _Picking(field)
    chosen = _by_unit(field, choices)
    for unit in field.ranking():
        if unit in chosen:
            with at_fault(f"{unit.name}:targets"):
                picking.follow(unit, chosen[unit])
        else:
            picking.choose(unit)
    top, state = next((unit.name for unit in field.ranking()), ""), field.state
    defended = state.duel and top != state.attacker and not picking.pushes
    return conclude(field, picking.wounds, rules.WOUND.id, picking.pushes, top if defended else "")


def conclude(
    field: ClashField,
    wounds: Sequence[tuple[str, str]],
    cause: str,
    pushes: Sequence[Push] = (),
    favoured: str = "",
) -> list[events.ClashWound]:
    """Deal wounds, each a (target, by), all at once; then regenerate, and close the clash."""
    ranking = tuple(_scores(field))
    dealt = [(target, _deal(field, target, by, cause)) for target, by in wounds]
    blows = tuple(blow for _target, blow in dealt if blow)
    escaped = tuple(target for target, blow in dealt if not blow)
    field.muster()
    bonus = field.world.rule(rules.DEFENDER_BONUS) if favoured else 0
    field.emit(
        events.ClashSettled(
            *field.now,
            ranking,
            field.state.attacker,
            blows,
            escaped,
            tuple(_regenerate(field)),
            tuple(pushes),
            favoured if bonus else "",
            bonus,
        )
    )
    end_if_decided(field)
    return list(blows)


class WoundOptions(Value, frozen=True):
    """What a unit could do if the clash were settled now."""

    name: str
    targets: tuple[str, ...]
    pushes: tuple[str, ...]
    usual: tuple[str, ...]  # for each of its wounds; empty where it would wound nobody


def wound_options(field: ClashField) -> list[WoundOptions]:
    """Of those who have a choice, from the highest rank down."""
    if field.state.contest or not field.state.current.opened:
        return []
    picking, found = _Picking(field), []
    for unit in field.ranking():
        picking.choose(unit)
        usual = [target for target, by in picking.wounds if by == unit.name]
        usual += [""] * (total(field.wounds(unit)) - len(usual))
        targets = tuple(picking.within_reach(unit))
        pushed = picking.outranked_by(unit) if field.world.rule(rules.PUSH_BACK) else []
        if usual and (targets or pushed):
            pushes = tuple(other.name for other in pushed)
            found.append(WoundOptions(unit.name, targets, pushes, tuple(usual)))
    return found


class _Picking:
    """The choices of a clash, made from the highest rank down before any wound is dealt."""

    def __init__(self, field: ClashField) -> None:
        self.field = field
        self.wounds: list[tuple[str, str]] = []
        self.pushes: list[Push] = []
        self._ranks, self._wounding = field.ranks(), field.ranks(wounding=True)
        self._stamina, self._picked = field.stamina(), Counter[str]()
        self._covered = list(field.state.covered)
        self._order = {name: index for index, name in enumerate(field.fighters)}

    def outranked_by(self, unit: Unit) -> list[Unit]:
        return [
            other
            for other in self.field.units
            if other.side != unit.side
            and self._wounding[unit.name] > self._ranks[other.name]
            and not self.field.pushed_back(unit, other)
        ]

    def within_reach(self, unit: Unit) -> list[str]:
        if self.field.state.duel and unit.name != self.field.state.attacker:
            return []
        return [name for other in self.outranked_by(unit) for name in self._woundable(other)]

    def choose(self, unit: Unit) -> None:
        within_reach = self.within_reach(unit)
        for _wound in range(total(self.field.wounds(unit))):
            if target := self._weakest(within_reach):
                self._pick(target, unit)

    def follow(self, unit: Unit, choice: ClashChoice) -> None:
        field, state = self.field, self.field.state
        targets, pushed = (
            [who.name for who in characters_named(field.world, names)]
            for names in (choice.targets, choice.pushes)
        )
        if pushed and not field.world.rule(rules.PUSH_BACK):
            raise Refusal.of("no-push-back", name=unit.name)
        if targets and state.duel and unit.name != state.attacker:
            raise Refusal.of("defender-cannot-wound", name=unit.name)
        _check_wounds_left(field, unit, len(targets) + len(pushed))
        for target in targets:
            self._pick(self._member(self._outranked(unit, target), target), unit)
        self.pushes += [Push(unit.name, self._outranked(unit, name).name) for name in pushed]

    def _outranked(self, unit: Unit, target: str) -> Unit:
        other = self.field.unit_of(target)
        _check_opponent(self.field, unit, other, target)
        own, needed = self._wounding[unit.name], self._ranks[other.name]
        if own < needed:
            raise Refusal.of(
                "outranked", name=unit.name, score=own[0], other=target, needed=needed[0]
            )
        return other

    def _member(self, unit: Unit, target: str) -> str:
        woundable = self._woundable(unit)
        if target in woundable:
            return target
        if target in unit.minions:
            raise Refusal.of("shielded", name=target)
        if target != unit.name:
            check_standing(self.field.characters[target])
        return self._weakest(woundable) or woundable[0]

    def _woundable(self, unit: Unit) -> tuple[str, ...]:
        shielded = self.field.world.rule(rules.MINIONS_SHIELDED)
        return unit.members if shielded else unit.everyone

    def _weakest(self, names: Sequence[str]) -> str | None:
        stamina, picked = self._stamina, self._picked
        # One who fights on has no Stamina, and still takes a wound to fell.
        left = [name for name in names if picked[name] < max(stamina[name], 1)]
        return min(left, key=lambda n: (stamina[n] - picked[n], self._order[n]), default=None)

    def _pick(self, target: str, by: Unit) -> None:
        self.wounds.append((target, by.name))
        if target in self._covered:
            self._covered.remove(target)
        else:
            self._picked[target] += 1


def _by_unit(field: ClashField, choices: Sequence[ClashChoice]) -> dict[Unit, ClashChoice]:
    chosen: dict[Unit, ClashChoice] = {}
    for choice in choices:
        named = characters_named(field.world, [choice.name])
        # A range may take in the fallen, and several members of one group.
        names = [who.name for who in named if who.name in field.standing] or [named[0].name]
        for unit in dict.fromkeys(map(field.unit_of, names)):
            before = chosen.get(unit, ClashChoice(unit.name))
            chosen[unit] = ClashChoice(
                unit.name, before.targets + choice.targets, before.pushes + choice.pushes
            )
    return chosen


def _scores(field: ClashField) -> Iterator[events.Score]:
    for unit in field.ranking():
        if faces := tuple(die.face for die in field.dice_of(unit)):
            group = unit.members != (unit.name,)
            yield events.Score(unit.name, group, unit.side, max(faces), faces, field.wounds(unit))


def _regenerate(field: ClashField) -> Iterator[tuple[str, int]]:
    for name in field.standing:
        sheet = wstega_sheet(field.characters[name])
        after = min(sheet.stamina + sheet.regeneration, sheet.full_stamina)
        if after > sheet.stamina:
            cause = rules.REGENERATION.id
            field.world.emit(StaminaRegained(name, sheet.stamina, after, cause, *field.now))
            yield name, after
