"""Questions about fencing: the board, a declared round's pools, and the traits in brief."""

from typing import Literal

from kronika.core import Query, Refusal, Trace, Value, World
from kronika.core.i18n import _
from kronika.core.names import fold_id, suggestion
from kronika.rulesets.characters.state import Gun, Severity, Status
from kronika.rulesets.monastyr import state
from kronika.rulesets.monastyr.engine.declarations import FenceDeclaration, line_up
from kronika.rulesets.monastyr.engine.pools import (
    Pool,
    declarable_traits,
    pool_of,
    why_not_action,
)
from kronika.rulesets.monastyr.engine.scene import FightScene
from kronika.rulesets.monastyr.traits.lookup import ACTIONS, SCHOOLS, TRAITS
from kronika.rulesets.monastyr.traits.records import Action, Fencer, OtherAction, Trait

Kind = Literal["action", "other-action", "school", "proficiency"]


class FighterView(Value, frozen=True):
    name: str
    side: state.Side
    role: state.Role
    player: bool
    minor: bool
    pool: Pool  # for the plain action
    penalty: int
    wounds: tuple[Severity, ...]
    bonus: Trace  # dice due this round; they are in the pool
    tie_hits: bool
    spent: tuple[str, ...]
    loaded: tuple[Gun, ...]
    empty: tuple[Gun, ...]
    armed: bool
    actions: tuple[str, ...]  # that he may declare now
    traits: tuple[str, ...]  # that he may declare `with`


class EngagementView(Value, frozen=True):
    number: int
    round: int  # the next to be played
    initiative: tuple[str, ...]
    fighters: tuple[FighterView, ...]


class FightView(Value, frozen=True):
    name: str
    conditions: state.FenceConditions
    engagements: tuple[EngagementView, ...]
    reserve: tuple[FighterView, ...]
    fallen: dict[str, Status]
    pending: tuple[state.PendingView, ...]


class FenceBoard(Value, frozen=True):
    fights: tuple[FightView, ...]


class ShowFenceFights(Query[FenceBoard], frozen=True):
    """The status board of every fight under way, or of one, by its name or a fighter's."""

    fight: str = ""

    def answer(self, world: World) -> FenceBoard:
        names = (
            [self.fight] if self.fight else [fight.name for fight in world.under_way(state.Fight)]
        )
        return FenceBoard(tuple(_fight_view(FightScene.named(world, name)) for name in names))


class PoolsView(Value, frozen=True):
    dice: dict[str, int]
    pools: dict[str, Pool]


class ShowFencePools(Query[PoolsView], frozen=True):
    """The dice that these declarations would throw."""

    orders: tuple[FenceDeclaration, ...] = ()

    def answer(self, world: World) -> PoolsView:
        pools = line_up(world, self.orders).pools
        return PoolsView({name: pool.dice for name, pool in pools.items()}, pools)


def legal_actions(me: Fencer) -> tuple[str, ...]:
    return tuple(id for id, action in ACTIONS.items() if not why_not_action(me, action))


def _fight_view(scene: FightScene) -> FightView:
    engagements = []
    for known in scene.engagements():
        fighters = tuple(_fighter_view(scene, me) for me in scene.fencers(known))
        initiative = tuple(view.name for view in fighters if view.role == "attacker")
        engagements.append(EngagementView(known.number, known.rounds + 1, initiative, fighters))
    characters = (scene.character(member.name) for member in scene.fight.members)
    return FightView(
        scene.name,
        scene.fight.conditions,
        tuple(engagements),
        tuple(_fighter_view(scene, scene.fencer(name)) for name in scene.free()),
        {one.name: one.status for one in characters if one.status is not Status.STANDING},
        tuple(map(state.pending_view, scene.fight.pending)),
    )


def _fighter_view(scene: FightScene, me: Fencer) -> FighterView:
    character = scene.character(me.name)
    return FighterView(
        name=me.name,
        side=scene.member(me.name).side,
        role=me.role,
        player=character.player,
        minor=character.minor,
        pool=pool_of(me),
        penalty=me.penalty,
        wounds=tuple(wound.severity for wound in character.wounds),
        bonus=me.bonus,
        tie_hits=bool(me.tie_hits),
        spent=me.spent,
        loaded=me.loaded,
        empty=tuple(gun for gun in me.sheet.guns if gun not in me.loaded),
        armed=me.armed,
        actions=legal_actions(me),
        traits=declarable_traits(me),
    )


class ReferenceEntry(Value, frozen=True):
    kind: Kind
    id: str
    name: str
    text: str
    allowed: bool
    free: int | None = None  # an other action's difficulties
    engaged: int | None = None


class TraitReference(Value, frozen=True):
    entries: tuple[ReferenceEntry, ...]


class ListFenceTraits(Query[TraitReference], frozen=True):
    """The actions, schools and proficiencies whose id or name holds `word`."""

    word: str = ""

    def answer(self, world: World) -> TraitReference:
        key = fold_id(self.word)
        records: list[Action | OtherAction | Trait] = [*ACTIONS.values(), *TRAITS.values()]
        found = [r for r in records if key in fold_id(f"{r.id} {r.title} {r.polish}")]
        if not found:
            hint = suggestion(self.word, (record.id for record in records))
            raise Refusal.of("unknown-trait", hint, name=self.word)
        return TraitReference(tuple(_entry(world, record) for record in found))


def _entry(world: World, record: Action | OtherAction | Trait) -> ReferenceEntry:
    trait = record if isinstance(record, Trait) else TRAITS.get(record.trait)
    allowed = trait is None or trait.switch is None or world.rule(trait.switch)
    facts = (record.id, record.name, _(record.text), allowed)
    if isinstance(record, OtherAction):
        return ReferenceEntry("other-action", *facts, record.free, record.engaged)
    if isinstance(record, Action):
        return ReferenceEntry("action", *facts)
    return ReferenceEntry("school" if record.id in SCHOOLS else "proficiency", *facts)
