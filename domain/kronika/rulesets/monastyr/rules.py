"""Monastyr's house rules, the fixed rules that explanations cite, and what wounds come to."""

from typing import Annotated, Literal, Protocol, TypeVar

from msgspec import Meta

from kronika.core import HouseRule, Origin, Row, Rule
from kronika.core.i18n import N_, _
from kronika.rulesets.characters.state import Character, Severity

T = TypeVar("T")

PRINTED, RULING = Origin.PRINTED, Origin.RULING
Small = Annotated[int, Meta(ge=0, le=20)]
Positive = Annotated[int, Meta(ge=1, le=20)]
Accident = Literal["choice", "out", "none"]


class Rules(Protocol):
    """Where house rules are read. A `World` is one."""

    def rule(self, rule: HouseRule[T]) -> T: ...


class Penalty(Row, frozen=True):
    passed: Small
    failed: Small


class Penalties(Row, frozen=True):
    scratch: Penalty
    light: Penalty
    heavy: Penalty


def switch(id: str, origin: Origin, title: str, default: bool) -> HouseRule[bool]:
    return HouseRule(f"monastyr.{id}", origin, title, bool, default)


def _ruling(id: str, title: str, default: T, shape: object = bool) -> HouseRule[T]:
    """A house rule for what the article leaves open."""
    return HouseRule(f"monastyr.{id}", RULING, title, shape, default)


TEST_DICE = _ruling("test-dice", N_("dice in an Endurance or Shooting test"), 3, Positive)
TEST_SUCCESSES = _ruling(
    "test-successes", N_("successes that pass an Endurance or Shooting test"), 2, Positive
)


def _unpassable(rules: Rules) -> str:
    dice, needed = rules.rule(TEST_DICE), rules.rule(TEST_SUCCESSES)
    told = _(
        "A test now needs more successes ({needed}) than it has dice ({dice}).",
        needed=needed,
        dice=dice,
    )
    return told * (needed > dice)


TEST_DICE.caution = TEST_SUCCESSES.caution = _unpassable
CAUTIOUS_MINIMUM = _ruling(
    "cautious-minimum", N_("least count that hits on a tie after a Cautious Attack"), 1, Small
)
CYNAZJA_MINIMUM = _ruling("cynazja-minimum", N_("least count for the Cynazjan scratch"), 1, Small)
SHOT_WOUND = _ruling("shot-wound", N_("wound from a shot or a knife"), Severity.LIGHT, Severity)
HERO_ACCIDENT: HouseRule[Accident] = _ruling(
    "hero-accident",
    N_("accident of a character who is not minor: choice, out or none"),
    "choice",
    Accident,
)
CROWD = _ruling("crowd", N_("most opponents that the program sends at one man"), 5, Positive)
WOUND_PENALTIES = _ruling(
    "wound-penalties",
    N_("a wound's penalty, by its Endurance test"),
    Penalties(Penalty(0, 1), Penalty(1, 3), Penalty(3, 6)),
    Penalties,
)
PENALTIES_ADD_UP = _ruling(
    "penalties-add-up", N_("penalties add up; otherwise the worst counts"), True
)
PENALTY_ON_FENCING = _ruling("penalty-on-fencing", N_("wounds hinder fencing"), True)
PENALTY_ON_SHOOTING = _ruling("penalty-on-shooting", N_("wounds hinder shooting"), True)
ONE_COUNTER_WOUND = _ruling("one-counter-wound", N_("only the worst counter-wound is dealt"), True)
WORSE_ON_ZERO = switch(
    "worse-on-zero", PRINTED, N_("a defender with no successes is wounded worse"), False
)
REPEAT_CHARGE = _ruling("repeat-charge", N_("a charge may follow a charge"), False)
DRAW_AND_SHOOT_FORFEITS = _ruling(
    "draw-and-shoot-forfeits", N_("drawing and shooting forfeits the initiative"), True
)
BEST_DEFENDER_ONLY = _ruling(
    "best-defender-only", N_("only the deciding defender's traits trigger"), True
)
CLOAK_AS_DAGGER = _ruling(
    "cloak-as-dagger", N_("a cloak adds to a dagger, and can be an Agarian pair"), False
)
WAIT_FOR_PLAYERS = _ruling(
    "wait-for-players", N_("players' follow-up rolls and choices wait for them"), False
)

BASE_POOL = Rule("monastyr.base-pool", PRINTED, N_("base pool"))
LEAST_POOL = Rule("monastyr.least-pool", RULING, N_("at least one die"))
LEAST_POOL.is_bound = True
HIGHER_GROUND = Rule("monastyr.higher-ground", PRINTED, N_("higher ground"))
HARD_GROUND = Rule("monastyr.hard-ground", PRINTED, N_("hard ground"))
ACCIDENT = Rule("monastyr.accident", PRINTED, N_("accident"))
SHOOTING = Rule("monastyr.shooting", PRINTED, N_("Shooting"))
SUCCESSES = Rule("monastyr.successes", PRINTED, N_("from the dice"))
DIFFICULTY = Rule("monastyr.difficulty", PRINTED, N_("difficulty"))
MORTAL_WOUND = Rule("monastyr.mortal-wound", PRINTED, N_("a mortal wound"))
MINOR_OUT = Rule("monastyr.minor-out", PRINTED, N_("a minor character's wounds"))
PENALTY_OUT = Rule("monastyr.penalty-out", RULING, N_("the penalty has reached Fencing"))
STRAY = Rule("monastyr.stray", PRINTED, N_("stray shot"))
FIRST_NAMED = Rule("monastyr.first-named", RULING, N_("named first"))
OVERRIDE = Rule("monastyr.override", Origin.GAME_MASTER, N_("the game master's override"))

SHOOTER_ENGAGED = Rule("monastyr.shooter-engaged", PRINTED, N_("shooter engaged"))
TARGET_HIGHER = Rule("monastyr.target-higher", PRINTED, N_("target higher"))
COVER = Rule("monastyr.cover", PRINTED, N_("partial cover"))
BAD_WEATHER = Rule("monastyr.bad-weather", PRINTED, N_("bad weather"))
HALF_DARK = Rule("monastyr.half-dark", PRINTED, N_("half-dark"))
TARGET_MOVING = Rule("monastyr.target-moving", PRINTED, N_("target moving"))


def penalties_for(severity: Severity, rules: Rules) -> Penalty:
    """A mortal wound has no row, and no penalty."""
    return getattr(rules.rule(WOUND_PENALTIES), severity, Penalty(0, 0))


def added_penalty(present: int, severity: Severity, endured: bool, rules: Rules) -> int:
    """By how much a wound raises a character's penalty."""
    row = penalties_for(severity, rules)
    penalty = row.passed if endured else row.failed
    if present and not rules.rule(PENALTIES_ADD_UP):
        return max(0, penalty - present)
    return penalty


def disabled_by(character: Character) -> Rule | None:
    """The rule by which his wounds keep him out of any fight, if one does."""
    severities = [wound.severity for wound in character.wounds]
    if Severity.MORTAL in severities:
        return MORTAL_WOUND
    if character.minor and (Severity.HEAVY in severities or severities.count(Severity.LIGHT) > 1):
        return MINOR_OUT
    if severities and character.monastyr and character.penalty >= character.monastyr.fencing:
        return PENALTY_OUT
    return None
