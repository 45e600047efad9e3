"""What is said for each fighter in a round, checked in full before any die is rolled."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict, replace

from kronika.core import RULES, Refusal, Trace, Value, World, check_faces
from kronika.core.errors import at_fault
from kronika.core.i18n import _, ngettext, on_page
from kronika.rulesets.characters.ranges import characters_named, in_brief
from kronika.rulesets.characters.state import Character, Status
from kronika.rulesets.characters.terms import tell_status
from kronika.rulesets.monastyr import rules
from kronika.rulesets.monastyr.engine.pools import D20, Pool, check_declaration, pool_of
from kronika.rulesets.monastyr.engine.scene import FightScene
from kronika.rulesets.monastyr.state import Engagement
from kronika.rulesets.monastyr.traits.lookup import (
    ACTIONS,
    PROFICIENCIES,
    pick_action,
    pick_proficiency,
)
from kronika.rulesets.monastyr.traits.records import Action, Fencer, OtherAction

MAX_COUNT = 100


class FenceDeclaration(Value, frozen=True, omit_defaults=True):
    """One fighter's part of a round. `name` may be a range. Dice left out are rolled."""

    name: str
    action: str = ""
    target: str = ""
    traits: tuple[str, ...] = ()  # declared `with`
    faces: tuple[int, ...] | None = None
    pair: tuple[int, int] | None = None  # an Agarian's two dice for the dagger
    successes: int | None = None  # what the dice gave, in place of their faces
    count: int | None = None  # the game master's override of the effective count
    endurance: tuple[int, ...] | Literal["pass", "fail"] | None = None
    shot: tuple[int, ...] | None = None
    stray: int | None = None
    near: tuple[str, ...] | None = None  # the bystanders of his shot
    choice: str = ""  # the answer to a choice that waits

    @property
    def typed_faces(self) -> tuple[int, ...] | None:
        if self.faces is None and self.pair is None:
            return None
        return (*(self.faces or ()), *(self.pair or ()))

    @property
    def follow_ups(self) -> dict[str, object]:
        """The dice that are typed for what may follow the round, by their field."""
        typed = {"endurance": self.endurance, "shot": self.shot, "stray": self.stray}
        return {field: dice for field, dice in typed.items() if dice is not None}


class Lineup(Struct, frozen=True):
    """A round as declared: an engagement, and any free fighters who act beside it."""

    scene: FightScene
    engagement: Engagement | None
    fencers: list[Fencer]
    pools: dict[str, Pool]
    orders: dict[str, FenceDeclaration]  # by character; one may be for a bystander


def fighters_named(world: World, words: Sequence[str]) -> list[Character]:
    """The characters that names and ranges mean. A range passes over those who have fallen."""
    found = []
    for word in words:
        named = characters_named(world, [word])
        found += [one for one in named if one.status is Status.STANDING] or named[:1]
    return found


def by_character(world: World, orders: Sequence[FenceDeclaration]) -> dict[str, FenceDeclaration]:
    """Expand ranges. A fighter's later part adds to his earlier one, and overrules a range."""
    found: dict[str, FenceDeclaration] = {}
    singly: dict[str, set[str]] = {}
    for order in orders:
        said = {key: value for key, value in asdict(order).items() if value not in (None, "", ())}
        said |= {} if order.near is None else {"near": order.near}
        for character in fighters_named(world, [order.name]):
            name = character.name
            if world.is_same(Character, name, order.name):
                if (said.keys() - {"name"}) & singly.setdefault(name, set()):
                    raise Refusal.of("named-twice", names=name)
                singly[name] |= said.keys()
            found[name] = replace(found.get(name, order), **said | {"name": name})
    return found


def default_orders(world: World) -> tuple[FenceDeclaration, ...]:
    """What a round with no parts means: the only engagement, with everyone's plain action."""
    engagements = FightScene.named(world, "").engagements()
    if len(engagements) != 1:
        raise Refusal.of("which-engagement")
    return (FenceDeclaration(engagements[0].fighters[0]),)


def line_up(world: World, parts: Sequence[FenceDeclaration]) -> Lineup:
    orders = by_character(world, parts or default_orders(world))
    # Someone named only for his Endurance dice may be a target outside the engagement.
    bare = {n: FenceDeclaration(n, endurance=order.endurance or ()) for n, order in orders.items()}
    acting = [name for name in orders if orders[name] != bare[name]] or list(orders)
    for name in acting:
        check_standing(world.get(Character, name))
    scene = FightScene.of(world, world.get(Character, acting[0]))
    for name in orders:
        scene.member(name)
    engaged = {name: found for name in acting if (found := scene.engagement_of(name))}
    if len({found.number for found in engaged.values()}) > 1:
        raise Refusal.of("two-engagements", names=in_brief(engaged))
    engagement = next(iter(engaged.values()), None)
    fencers = scene.fencers(engagement) if engagement else []
    fencers += [scene.fencer(name) for name in acting if name not in engaged]
    fencers = [_declare(scene, me, orders.get(me.name), fencers) for me in fencers]
    pools = {me.name: pool_of(me) for me in fencers}
    for order in orders.values():
        check_follow_ups(scene, order)
        if order.name in pools:
            with at_fault(f"{order.name}:faces"):
                _check_pool(order, pools[order.name])
    return Lineup(scene, engagement, fencers, pools, orders)


def check_standing(character: Character) -> None:
    if character.status is not Status.STANDING:
        raise Refusal.of("out-of-fight", name=character.name, status=tell_status(character.status))


def check_follow_ups(scene: FightScene, order: FenceDeclaration) -> None:
    for field, faces in (("endurance", order.endurance), ("shot", order.shot)):
        if isinstance(faces, tuple):
            with at_fault(f"{order.name}:{field}"):
                check_faces(order.name, faces, D20, scene.world.rule(rules.TEST_DICE))
    if order.stray is not None:
        with at_fault(f"{order.name}:stray"):
            check_faces(order.name, [order.stray], max(D20, len(scene.fight.members) - 2))
    with at_fault(f"{order.name}:near"):
        for bystander in characters_named(scene.world, order.near or ()):
            scene.member(bystander.name)


def _declare(
    scene: FightScene, me: Fencer, order: FenceDeclaration | None, fencers: Sequence[Fencer]
) -> Fencer:
    if order is None:
        return me
    if order.choice:
        raise Refusal.of("early-choice")
    with at_fault(f"{me.name}:traits"):
        traits = [PROFICIENCIES[pick_proficiency(word)] for word in order.traits]
    taught = (action for action in ACTIONS.values() if any(t.id == action.trait for t in traits))
    with at_fault(f"{me.name}:action"):
        action = pick_action(order.action) if order.action else next(taught, me.action)
    if me.role == "free" and not order.action and action is me.action:
        hint = _("Name an action, such as shoot or step. `fence join` enters an engagement.")
        raise Refusal.of("not-engaged", hint, name=me.name)
    me = replace(
        me,
        action=action if isinstance(action, Action) else me.action,
        other=action if isinstance(action, OtherAction) else None,
        using=tuple(trait for trait in me.traits if trait.declared and trait in traits),
    )
    check_declaration(me, action, traits)
    with at_fault(f"{me.name}:target"):
        return replace(me, target=_target(scene, me, order.target, fencers))


def foes_of(scene: FightScene, me: Fencer, fencers: Sequence[Fencer]) -> list[str]:
    if me.role == "free":
        return scene.opponents_of(me.name)
    return [foe.name for foe in fencers if foe.role not in (me.role, "free")]


def _target(scene: FightScene, me: Fencer, word: str, fencers: Sequence[Fencer]) -> str:
    foes = foes_of(scene, me, fencers)
    ranged = me.other is not None and (me.other.aimed or me.other.throws_blade)
    if not word:
        if ranged and not foes:
            raise Refusal.of("no-opponent", name=me.name)
        return ""
    target = scene.character(word)
    scene.member(target.name)
    check_standing(target)
    if target.name == me.name or not (ranged or target.name in foes):
        raise Refusal.of("not-facing", name=me.name, target=target.name, choices=in_brief(foes))
    return target.name


def _check_pool(order: FenceDeclaration, pool: Pool) -> None:
    name, faces = order.name, order.typed_faces
    throws = ngettext("{name} throws {n} die", "{name} throws {n} dice", pool.dice, name=name)
    if len(pool.trace) > 1:
        throws += f": {_spelled_out(pool.trace)}"
    if faces is not None and order.successes is not None:
        raise Refusal.of("faces-and-count", name=name)
    if order.successes is not None and not 0 <= order.successes <= pool.dice:
        raise Refusal.of("count-too-high", throws=throws, count=order.successes)
    if order.count is not None and not 0 <= order.count <= MAX_COUNT:
        raise Refusal.of("count-range", name=name, most=MAX_COUNT)
    if faces is None:
        return
    typed = len(faces) - (order.pair is not None)
    if typed != pool.dice:
        hint = _("Type every face, or none to let the program roll.")
        if pool.paired and not order.pair:
            hint = _("Type the dagger's two dice as one, like 10/13.")
        if typed == 1 and faces[0] <= pool.dice:
            hint = _called_instead(faces[0])
        raise Refusal.of("pool-size", hint, throws=throws, typed=typed)
    if order.pair and not pool.paired:
        raise Refusal.of("no-pair", throws=throws)
    check_faces(name, faces, D20)


def _called_instead(count: int) -> str:
    if on_page():
        return _("If {count} is the number of successes, type it in the next field.", count=count)
    return _("If {count} is the number of successes, write ks={count}.", count=count)


def _spelled_out(trace: Trace) -> str:
    words = []
    for term in trace:
        title = _(RULES[term.rule].title) if term.rule in RULES else term.rule
        words += ["-" if term.value < 0 else "+", f"{abs(term.value)} ({title})"]
    return " ".join(words[1:])
