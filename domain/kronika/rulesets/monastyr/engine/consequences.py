"""What follows a round's comparison: shots, Endurance tests, choices, and who drops out."""

from collections.abc import Mapping

from msgspec.structs import replace

from kronika.core import Value, World, total
from kronika.core.i18n import _, on_page
from kronika.rulesets.characters.events import Scarred, StatusChanged, Wounded
from kronika.rulesets.characters.state import Character, Severity, Status
from kronika.rulesets.monastyr import events, rules, state
from kronika.rulesets.monastyr.engine.declarations import FenceDeclaration
from kronika.rulesets.monastyr.engine.pools import D20, successes
from kronika.rulesets.monastyr.engine.scene import FightScene, sheet_of
from kronika.rulesets.monastyr.engine.shots import stray_die
from kronika.rulesets.monastyr.rules import added_penalty, disabled_by
from kronika.rulesets.monastyr.traits.lookup import ACTIONS

STAY = "stay"
_LEAVING: dict[state.Question, tuple[str, Status]] = {
    "accident": ("out", Status.OUT),
    "surrender": ("surrender", Status.SURRENDERED),
}


class WoundDealt(Value, frozen=True):
    to: str
    by: str
    severity: Severity


class FollowUp:
    """Carries out one round's consequences, or leaves them waiting for a player."""

    def __init__(
        self,
        scene: FightScene,
        place: state.RoundPlace,
        orders: Mapping[str, FenceDeclaration],
        wait: bool,
    ) -> None:
        self.scene = scene
        self.world = scene.world
        self.at = (place.fight, place.engagement, place.round)
        self.place = place
        self.orders = orders
        self.wait = wait
        self.beats: list[events.Beat] = []
        self.wounds: list[WoundDealt] = []
        self.out: list[str] = []
        self.used: set[tuple[str, str]] = set()  # whose typed follow-up dice were needed
        self._disarmings: list[state.Blow] = []

    def waits_for(self, name: str) -> bool:
        return self.wait and self.scene.character(name).player

    def strike(self, blow: state.Blow) -> None:
        if blow.severity is None:
            self._disarmings.append(blow)
            return
        victim = self.scene.character(blow.to)
        self.wounds.append(WoundDealt(blow.to, blow.by, blow.severity))
        if blow.severity is Severity.MORTAL or victim.minor:
            self._wound(blow, None if blow.severity is Severity.MORTAL else False)
            return
        self.world.emit(events.TestCalled(*self.at, blow.to))
        slot = self.scene.slot(blow.to, f"endurance-{self.scene.member(blow.to).tests}")
        pending = state.PendingEndurance(blow.to, self.place, blow, slot)
        if self.order_of(blow.to).endurance is None and self.waits_for(blow.to):
            self.beats.append(events.Beat("wound", blow.to, blow.cause, blow.severity))
            self.put_off(pending, "endurance")
        else:
            self._endure(pending)

    def shoot(self, shot: state.Shot) -> None:
        if self.order_of(shot.shooter).shot is None and self.waits_for(shot.shooter):
            self.put_off(state.PendingShot(shot.shooter, self.place, shot), "shot")
        else:
            self._test_shot(shot)

    def put_off(self, pending: state.AnyPending, question: str) -> None:
        self.world.emit(events.Awaited(*self.at, pending))
        self.beats.append(events.Beat("awaits", pending.name, question))

    def offer_to_leave(self, name: str, question: state.Question, cause: str, by: str = "") -> None:
        """The game master's choice. Unless the table waits, playing on means that he stays."""
        options = (state.Option(STAY), state.Option(_LEAVING[question][0]))
        choice = state.PendingChoice(name, self.place, question, options, cause, by, self.wait)
        self.put_off(choice, question)

    def answer(self, pending: state.AnyPending, choice: state.Option | None = None) -> None:
        """Settle what waited. Without a choice, the default is taken."""
        if isinstance(pending, state.PendingChoice):
            self._choose(pending, choice or pending.options[0])
            return
        self.world.emit(events.Answered(*self.at, pending))
        if isinstance(pending, state.PendingShot):
            self._test_shot(pending.shot)
        else:
            self._endure(pending)

    def drop_the_fallen(self) -> None:
        """Wounds are simultaneous, so nobody falls until all are dealt."""
        wounded = {beat.name: i for i, beat in enumerate(self.beats) if beat.kind == "wound"}
        for name, last in wounded.items():
            character = self.scene.character(name)
            rule = disabled_by(character)
            if rule and character.status not in (Status.OUT, Status.DEAD):
                by = next((wound.by for wound in reversed(self.wounds) if wound.to == name), "")
                self._change_status(name, Status.OUT, rule.id, by)
                self.beats[last] = replace(self.beats[last], status=Status.OUT)
        for blow in self._disarmings:
            self.remove(blow.to, Status.DISARMED, blow.cause, blow.by)
        self._disarmings.clear()

    def remove(self, name: str, status: Status, cause: str, by: str = "") -> None:
        if self.scene.stands(name):
            self._change_status(name, status, cause, by)
            self.beats.append(events.Beat("status", name, cause, status=status))

    def _change_status(self, name: str, status: Status, cause: str, by: str) -> None:
        before = self.scene.character(name).status
        self.world.emit(StatusChanged(name, status, before, cause, by, *self.at))
        self.out.append(name)

    def order_of(self, name: str) -> FenceDeclaration:
        return self.orders.get(name) or FenceDeclaration(name)

    def _choose(self, pending: state.PendingChoice, option: state.Option) -> None:
        self.world.emit(events.Answered(*self.at, pending, option.id, option.spends))
        if option.blow:
            self.strike(option.blow)
        elif not self.scene.stands(pending.name):
            status = self.scene.character(pending.name).status
            self.beats.append(events.Beat("status", pending.name, status=status))
        elif pending.question in _LEAVING and option.id != STAY:
            self.remove(pending.name, _LEAVING[pending.question][1], pending.cause, pending.by)
        else:
            self.beats.append(events.Beat("chose", pending.name, option.id))

    def _endure(self, pending: state.PendingEndurance) -> None:
        name, typed = pending.name, self.order_of(pending.name).endurance
        self.used.add((name, "endurance"))
        target = sheet_of(self.scene.character(name)).endurance
        needed = self.world.rule(rules.TEST_SUCCESSES)
        if isinstance(typed, str):
            throw, count, passed = None, None, typed == "pass"
        else:
            dice = self.world.rule(rules.TEST_DICE)
            throw = self.world.throw(name, pending.slot, D20, dice, typed)
            count = successes(throw.faces, target, 0)
            passed = count >= needed
        self.world.emit(
            events.EnduranceTested(*self.at, name, throw, target, needed, count, passed)
        )
        self._wound(pending.blow, passed)

    def _wound(self, blow: state.Blow, endured: bool | None) -> None:
        penalty = deal_wound(self.world, blow, endured, self.at)
        if blow.scars:
            self.world.emit(Scarred(blow.to, blow.by, *self.at))
        nth = sum(wound.severity is blow.severity for wound in self.scene.character(blow.to).wounds)
        self.beats.append(events.Beat("wound", blow.to, blow.cause, blow.severity, nth, penalty))

    def _test_shot(self, shot: state.Shot) -> None:
        name, world = shot.shooter, self.world
        self.used.add((name, "shot"))
        dice, needed = world.rule(rules.TEST_DICE), world.rule(rules.TEST_SUCCESSES)
        throw = world.throw(name, shot.slot, D20, dice, self.order_of(name).shot)
        target = total(shot.aim)
        count = successes(throw.faces, target, shot.skill)
        world.emit(
            events.ShotTested(
                *self.at,
                name=name,
                at=shot.target,
                action=shot.action,
                throw=throw,
                target=target,
                aim=shot.aim,
                skill=shot.skill,
                needed=needed,
                successes=count,
                hit=count >= needed,
            )
        )
        if count >= needed:
            self.strike(state.Blow(shot.target, name, shot.severity, ACTIONS[shot.action].rule.id))
            return
        self.beats.append(events.Beat("missed", name))
        if shot.bystanders and (victim := self._stray(shot)):
            self.strike(state.Blow(victim, name, shot.severity, rules.STRAY.id))

    def _stray(self, shot: state.Shot) -> str:
        name, die, typed = shot.shooter, stray_die(shot), None
        if (face := self.order_of(name).stray) is not None and face <= len(die):
            typed = [face]
            self.used.add((name, "stray"))
        throw = self.world.throw(name, replace(shot.slot, purpose="stray"), len(die), 1, typed)
        victim = die[throw.total - 1]
        friendly = bool(victim) and self.scene.member(victim).side == self.scene.member(name).side
        self.world.emit(
            events.StrayRolled(*self.at, name, throw, shot.bystanders, victim, friendly)
        )
        return victim


def deal_wound(
    world: World, blow: state.Blow, endured: bool | None, at: tuple[str, int, int]
) -> int:
    """Return the victim's whole penalty afterwards."""
    severity, before = blow.severity or Severity.SCRATCH, world.get(Character, blow.to).penalty
    added = added_penalty(before, severity, bool(endured), world)
    now = before + added
    by, cause, trace = blow.by, blow.cause, blow.trace
    world.emit(Wounded(blow.to, by, severity, cause, added, now, endured, trace, *at))
    return now


def note_unused(
    scene: FightScene, orders: Mapping[str, FenceDeclaration], used: set[tuple[str, str]]
) -> None:
    labels = {"endurance": _("Endurance test"), "shot": _("Shooting test"), "stray": _("Stray die")}
    for name, order in orders.items():
        for field in order.follow_ups:
            if (name, field) not in used:
                word = labels[field] if on_page() else field
                scene.world.note(
                    _("{name}: “{word}” was not needed, and is ignored.", name=name, word=word)
                )
