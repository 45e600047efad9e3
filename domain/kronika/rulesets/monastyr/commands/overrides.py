"""The game master overrules a result, in plain sight and with a reason."""

from typing import Literal

from kronika.core import Command, Refusal, Value, World
from kronika.core.i18n import _
from kronika.core.names import find_id
from kronika.rulesets.characters.events import WoundReplaced
from kronika.rulesets.characters.state import Character, Severity, Status, Wound
from kronika.rulesets.characters.terms import pick_severity, pick_status
from kronika.rulesets.monastyr import rules
from kronika.rulesets.monastyr.engine.consequences import deal_wound
from kronika.rulesets.monastyr.engine.scene import (
    FightScene,
    place_of,
    review_fight_of,
    set_status,
    sheet_of,
)
from kronika.rulesets.monastyr.events import Engaged, Overridden
from kronika.rulesets.monastyr.rules import added_penalty, disabled_by, penalties_for
from kronika.rulesets.monastyr.state import Blow, other_side

MAX_PENALTY = 40
NO_WOUND = "none"

Overruled = Literal["wound", "new-wound", "penalty", "initiative", "status"]


class FenceOverridden(Value, frozen=True):
    name: str
    status: Status
    penalty: int
    wounds: tuple[Severity, ...]


class OverrideFence(Command[FenceOverridden], frozen=True):
    """Overrule a result. A count is overruled in its round, with `Order.count`.

    wound       his last wound becomes `value`: a severity, or "none"
    new-wound   he takes a wound of that severity
    penalty     his last wound's penalty becomes `value`
    initiative  his side takes it
    status      it becomes `value`
    """

    topic = "fight.override.1"

    name: str
    what: Overruled
    value: str
    why: str
    endured: bool | None = None  # by default a changed wound keeps its test, and a new one fails

    def decide(self, world: World) -> FenceOverridden:
        if not self.why.strip():
            raise Refusal.of("override-reason")
        character = world.get(Character, self.name)
        sheet_of(character)
        {
            "wound": self._change_wound,
            "new-wound": self._add_wound,
            "penalty": self._change_penalty,
            "initiative": self._give_initiative,
            "status": self._change_status,
        }[self.what](world, character)
        if self.what not in ("status", "initiative"):
            _weigh_wounds(world, character)
        review_fight_of(world, character.name)
        now = world.get(Character, self.name)
        severities = tuple(wound.severity for wound in now.wounds)
        return FenceOverridden(now.name, now.status, now.penalty, severities)

    def _announce(self, world: World, character: Character, before: object, after: object) -> None:
        if before == after:
            raise Refusal.of("same-conditions", _("`fence show` gives the present state."))
        change = (str(before), str(after), self.why)
        world.emit(Overridden(character.name, self.what, *change, *place_of(world, character)))

    def _change_wound(self, world: World, character: Character) -> None:
        old, new = _last_wound(character), None
        if not find_id(self.value, [NO_WOUND], {"brak": NO_WOUND}):
            severity, endured = pick_severity(self.value), self.endured
            if endured is None:
                tested = not character.minor and old.severity is not Severity.MORTAL
                endured = tested and old.penalty <= penalties_for(old.severity, world).passed
            others = character.penalty - old.penalty
            new = Wound(severity, added_penalty(others, severity, endured, world))
        if new and new != old and new.severity is old.severity:
            change = (str(old.penalty), str(new.penalty), self.why)
            world.emit(Overridden(character.name, "penalty", *change, *place_of(world, character)))
        else:
            self._announce(world, character, old.severity, new.severity if new else NO_WOUND)
        world.emit(WoundReplaced(character.name, old, new))

    def _add_wound(self, world: World, character: Character) -> None:
        severity = pick_severity(self.value)
        self._announce(world, character, NO_WOUND, severity)
        blow = Blow(character.name, "", severity, rules.OVERRIDE.id)
        endured = None if severity is Severity.MORTAL else bool(self.endured)
        deal_wound(world, blow, endured, place_of(world, character))

    def _change_penalty(self, world: World, character: Character) -> None:
        old = _last_wound(character)
        if self.value not in map(str, range(MAX_PENALTY + 1)):
            raise Refusal.of("bad-penalty", text=self.value, most=MAX_PENALTY)
        self._announce(world, character, old.penalty, int(self.value))
        world.emit(WoundReplaced(character.name, old, Wound(old.severity, int(self.value))))

    def _give_initiative(self, world: World, character: Character) -> None:
        scene = FightScene.of(world, character)
        known = scene.engagement_of(character.name)
        if known is None:
            raise Refusal.of("not-engaged", name=character.name)
        attackers, defenders = scene.sides_of(known)
        takers = attackers if character.name in attackers else defenders
        self._announce(world, character, ", ".join(attackers), ", ".join(takers))
        side, cause = other_side(known.initiative), rules.OVERRIDE.id
        world.emit(Engaged(scene.name, known.number, takers, attackers, side, known.rounds, cause))

    def _change_status(self, world: World, character: Character) -> None:
        status = pick_status(self.value)
        self._announce(world, character, character.status, status)
        set_status(world, character, status, rules.OVERRIDE.id)


def _last_wound(character: Character) -> Wound:
    if not character.wounds:
        usage = f"fence override {character.name} new-wound light"
        raise Refusal.of("no-wound", name=character.name, usage=usage)
    return character.wounds[-1]


def _weigh_wounds(world: World, before: Character) -> None:
    """He falls, or gets up, if that is what his wounds now mean."""
    now = world.get(Character, before.name)
    rule = disabled_by(now)
    if rule and now.status not in (Status.OUT, Status.DEAD):
        set_status(world, now, Status.OUT, rule.id)
    elif not rule and now.status is Status.OUT and disabled_by(before):
        set_status(world, now, Status.STANDING, rules.OVERRIDE.id)
