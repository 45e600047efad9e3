"""The game master overrules a result, in plain sight and with a reason."""

from typing import Literal, assert_never

from kronika.core import Command, Refusal, Value, World
from kronika.core.i18n import _
from kronika.core.names import find_id
from kronika.rulesets.characters.events import StatusChanged, Wounded, WoundReplaced
from kronika.rulesets.characters.state import Character, Severity, Status, Wound
from kronika.rulesets.characters.terms import pick_severity, pick_status
from kronika.rulesets.monastyr import rules
from kronika.rulesets.monastyr.commands.lineup import sides_of
from kronika.rulesets.monastyr.engine.scene import Scene, sheet_of
from kronika.rulesets.monastyr.events import Engaged, Overridden
from kronika.rulesets.monastyr.rules import added_penalty, disabled_by, penalties_for
from kronika.rulesets.monastyr.state import other_side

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
        match self.what:
            case "wound":
                self._change_wound(world, character)
            case "new-wound":
                self._add_wound(world, character)
            case "penalty":
                self._change_penalty(world, character)
            case "initiative":
                self._give_initiative(world, character)
            case "status":
                status = pick_status(self.value)
                self._announce(world, character, character.status, status)
                _set_status(world, character, status, rules.OVERRIDE.id)
            case _:
                assert_never(self.what)
        if self.what not in ("status", "initiative"):
            _weigh_wounds(world, character)
        if character.fight:
            Scene.of(world, character).tidy()
        now = world.get(Character, self.name)
        severities = tuple(wound.severity for wound in now.wounds)
        return FenceOverridden(now.name, now.status, now.penalty, severities)

    def _announce(self, world: World, character: Character, before: object, after: object) -> None:
        if before == after:
            raise Refusal.of("same-conditions", _("`fence show` gives the present state."))
        change = (str(before), str(after), self.why)
        world.emit(Overridden(character.name, self.what, *change, *_place(world, character)))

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
            world.emit(Overridden(character.name, "penalty", *change, *_place(world, character)))
        else:
            self._announce(world, character, old.severity, new.severity if new else NO_WOUND)
        world.emit(WoundReplaced(character.name, old, new))

    def _add_wound(self, world: World, character: Character) -> None:
        severity, endured = pick_severity(self.value), bool(self.endured)
        penalty = added_penalty(character.penalty, severity, endured, world)
        self._announce(world, character, NO_WOUND, severity)
        world.emit(
            Wounded(
                character.name,
                "",
                severity,
                rules.OVERRIDE.id,
                penalty,
                character.penalty + penalty,
                None if severity is Severity.MORTAL else endured,
                (),
                *_place(world, character),
            )
        )

    def _change_penalty(self, world: World, character: Character) -> None:
        old = _last_wound(character)
        if self.value not in map(str, range(MAX_PENALTY + 1)):
            raise Refusal.of("bad-penalty", text=self.value, most=MAX_PENALTY)
        self._announce(world, character, old.penalty, int(self.value))
        world.emit(WoundReplaced(character.name, old, Wound(old.severity, int(self.value))))

    def _give_initiative(self, world: World, character: Character) -> None:
        scene = Scene.of(world, character)
        known = scene.engagement_of(character.name)
        if known is None:
            raise Refusal.of("not-engaged", name=character.name)
        attackers, defenders = sides_of(scene, known)
        takers = attackers if character.name in attackers else defenders
        self._announce(world, character, ", ".join(attackers), ", ".join(takers))
        side, cause = other_side(known.initiative), rules.OVERRIDE.id
        world.emit(Engaged(scene.name, known.number, takers, attackers, side, known.rounds, cause))


def _last_wound(character: Character) -> Wound:
    if not character.wounds:
        raise Refusal.of(
            "no-wound",
            name=character.name,
            usage=f"fence override {character.name} new-wound light",
        )
    return character.wounds[-1]


def _place(world: World, character: Character) -> tuple[str, int, int]:
    known = Scene.of(world, character).engagement_of(character.name) if character.fight else None
    return character.fight, known.number if known else 0, known.rounds if known else 0


def _set_status(world: World, character: Character, status: Status, cause: str) -> None:
    at = _place(world, character)
    world.emit(StatusChanged(character.name, status, character.status, cause, "", *at))


def _weigh_wounds(world: World, before: Character) -> None:
    """He falls, or gets up, if that is what his wounds now mean."""
    now = world.get(Character, before.name)
    rule = disabled_by(now)
    if rule and now.status not in (Status.OUT, Status.DEAD):
        _set_status(world, now, Status.OUT, rule.id)
    elif not rule and now.status is Status.OUT and disabled_by(before):
        _set_status(world, now, Status.STANDING, rules.OVERRIDE.id)
