"""Questions about a fight as it stands: the status board, and the pools of a declared round."""

from kronika.characters.character import Gun, Severity, Status
from kronika.core.model import Query, Value
from kronika.core.rules import Trace
from kronika.core.world import World
from kronika.monastyr.awaited import Awaited, awaited
from kronika.monastyr.fight import FenceConditions, Fight, Side
from kronika.monastyr.orders import FenceDeclaration, line_up
from kronika.monastyr.pools import Pool, pool_of, why_not_action, why_not_trait
from kronika.monastyr.records import Fencer, Role
from kronika.monastyr.scene import Scene
from kronika.monastyr.sheets import ACTIONS


class FighterView(Value, frozen=True):
    name: str
    side: Side
    role: Role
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
    conditions: FenceConditions
    engagements: tuple[EngagementView, ...]
    reserve: tuple[FighterView, ...]
    fallen: dict[str, Status]
    pending: tuple[Awaited, ...]


class Board(Value, frozen=True):
    fights: tuple[FightView, ...]


class ShowFenceFights(Query[Board], frozen=True):
    """The status board of every fight under way, or of one, by its name or a fighter's."""

    fight: str = ""

    def answer(self, world: World) -> Board:
        names = [self.fight] if self.fight else [fight.name for fight in world.under_way(Fight)]
        return Board(tuple(_fight_view(Scene.named(world, name)) for name in names))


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


def _fight_view(scene: Scene) -> FightView:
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
        awaited(scene.fight.pending),
    )


def _fighter_view(scene: Scene, me: Fencer) -> FighterView:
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
        traits=tuple(t.id for t in me.traits if t.declared and not why_not_trait(me, t)),
    )
