"""A fight: two sides, the engagements that they are split into, and what waits for an answer."""

from collections.abc import Iterable
from typing import Literal, Self

from msgspec.structs import replace

from kronika.core import Aggregate, Part, Slot, Trace, Value, total
from kronika.core.i18n import N_
from kronika.rulesets.characters.state import Severity

Side = Literal[0, 1]


Role = Literal["attacker", "defender", "free"]
Question = Literal["blow", "accident", "surrender"]


def other_side(side: Side) -> Side:
    return 0 if side else 1


class FenceConditions(Value, frozen=True):
    """The place, and who stands where in it. Names are sorted."""

    ground: int = 0
    perilous: bool = False
    bad_weather: bool = False
    half_dark: bool = False
    mounted: tuple[str, ...] = ()
    above: tuple[str, ...] = ()
    cover: tuple[str, ...] = ()
    wait: bool = False  # players' follow-up rolls and choices wait for them


class Member(Part, frozen=True):
    """What a fight remembers of one fighter. His wounds and status are the character's."""

    name: str
    side: Side
    bout: int
    rounds: int = 0
    tests: int = 0  # the wounds that he has taken since his last round began
    last_action: str = ""
    bonus: Trace = ()
    tie_hits: str = ""
    spent: tuple[str, ...] = ()
    drawn: bool = False  # he has put a musket aside for a blade


class Engagement(Part, frozen=True):
    number: int
    fighters: tuple[str, ...]  # in the order named
    initiative: Side
    rounds: int = 0


class RoundPlace(Value, frozen=True):
    """A round of a fight. Engagement 0 holds the rounds of free fighters."""

    fight: str
    engagement: int
    round: int


class Blow(Value, frozen=True):
    """A wound before its Endurance test, or a disarming."""

    to: str
    by: str
    severity: Severity | None  # None disarms
    cause: str  # a rule's id
    trace: Trace = ()  # of the severity, in levels, where more than the cause bears on it
    hit: bool = False  # the lead's
    scars: bool = False


class Shot(Value, frozen=True):
    """A Shooting test that is due, with all that was settled when the trigger was pulled."""

    shooter: str
    target: str
    action: str
    aim: Trace  # its total is each die's target
    skill: int
    severity: Severity
    bystanders: tuple[str, ...]
    slot: Slot


class Pending(Value, frozen=True):
    """A roll or choice that follows a round."""

    name: str  # who answers
    place: RoundPlace


class PendingEndurance(Pending, frozen=True, tag="endurance"):
    blow: Blow
    slot: Slot


class PendingShot(Pending, frozen=True, tag="shot"):
    shot: Shot


class Option(Value, frozen=True):
    id: str
    blow: Blow | None = None
    spends: str = ""


class PendingChoice(Pending, frozen=True, tag="choice"):
    question: Question
    options: tuple[Option, ...]  # the default first
    cause: str = ""
    by: str = ""
    blocks: bool = True  # otherwise it lapses when he next rolls


AnyPending = PendingEndurance | PendingShot | PendingChoice


def is_blocking(pending: AnyPending) -> bool:
    return not isinstance(pending, PendingChoice) or pending.blocks


class PendingView(Value, frozen=True):
    type: Literal["endurance", "shot", "choice"]
    name: str  # who answers
    targets: tuple[str, ...] = ()  # whom the shot or the choice may hurt
    target_number: int | None = None  # of a shot
    question: Question | None = None
    options: tuple[str, ...] = ()  # the default first


def pending_view(pending: AnyPending) -> PendingView:
    match pending:
        case PendingEndurance():
            return PendingView("endurance", pending.name)
        case PendingShot(shot=shot):
            return PendingView("shot", pending.name, (shot.target,), total(shot.aim))
        case PendingChoice(options=options):
            victims = dict.fromkeys(option.blow.to for option in options if option.blow)
            ids = tuple(option.id for option in options)
            return PendingView("choice", pending.name, tuple(victims), None, pending.question, ids)


def concerned(pending: AnyPending) -> set[str]:
    """Those whose next round may hang on the answer."""
    return {pending.name, *pending_view(pending).targets}


class Fight(Aggregate, frozen=True):
    kind = "fight"
    unknown = "unknown-fight"
    noun = N_("fight")
    holds_names = (
        ("character", "name fighters mounted above cover to by shooter target bystanders"),
    )

    members: tuple[Member, ...] = ()  # in the order named
    engagements: tuple[Engagement, ...] = ()
    conditions: FenceConditions = FenceConditions()
    pending: tuple[AnyPending, ...] = ()
    last_engagement: int = 0
    free_rounds: int = 0
    over: bool = False

    def is_empty(self) -> bool:
        return self.over

    def fit_for_play(self, published: Self) -> Self:
        same = self.by_name.keys() == published.by_name.keys()
        return replace(published, conditions=self.conditions) if same else published

    @property
    def by_name(self) -> dict[str, Member]:
        return {member.name: member for member in self.members}

    def member(self, name: str) -> Member | None:
        return next((member for member in self.members if member.name == name), None)

    def with_members(self, changed: Iterable[Member]) -> Self:
        by_name = {member.name: member for member in (*self.members, *changed)}
        return replace(self, members=tuple(by_name.values()))

    def with_engagement(self, changed: Engagement) -> Self:
        by_number = {known.number: known for known in (*self.engagements, changed)}
        return replace(
            self,
            engagements=tuple(by_number[number] for number in sorted(by_number)),
            last_engagement=max(self.last_engagement, changed.number),
        )

    def without_engaged(self, names: Iterable[str]) -> Self:
        """Free these fighters. An engagement with only one side left is over."""
        gone = set(names)
        sides = {member.name: member.side for member in self.members}
        left = (
            replace(known, fighters=tuple(name for name in known.fighters if name not in gone))
            for known in self.engagements
        )
        opposed = (known for known in left if len({sides[name] for name in known.fighters}) == 2)
        return replace(self, engagements=tuple(opposed))
