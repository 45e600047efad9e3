"""Shots and throws: the target, the six circumstances, and who stands in the way."""

from collections.abc import Mapping

from kronika.rulesets.characters.ranges import characters_named
from kronika.rulesets.characters.state import Severity
from kronika.rulesets.monastyr import rules
from kronika.rulesets.monastyr.engine.declarations import Lineup, foes_of
from kronika.rulesets.monastyr.engine.pools import D20
from kronika.rulesets.monastyr.state import Blow, Shot
from kronika.rulesets.monastyr.traits.records import Fencer, OtherAction

CIRCUMSTANCE = 3
FACES_A_BYSTANDER = 2


def target_of(lineup: Lineup, me: Fencer) -> str:
    """Whom he named, or else the first named opponent."""
    return me.target or foes_of(lineup.scene, me, lineup.fencers)[0]


def thrown_blades(lineup: Lineup, doing: Mapping[str, OtherAction]) -> list[Blow]:
    return [
        Blow(target_of(lineup, me), me.name, Severity.LIGHT, action.rule.id)
        for me in lineup.fencers
        if (action := doing.get(me.name)) and action.throws_blade
    ]


def shots_fired(lineup: Lineup, doing: Mapping[str, OtherAction]) -> list[Shot]:
    return [
        _aim(lineup, me, action, doing)
        for me in lineup.fencers
        if (action := doing.get(me.name)) and action.aimed
    ]


def stray_die(shot: Shot) -> list[str]:
    """Whom each face hits. With over ten bystanders one is sure to be hit, so each has one face."""
    faces = [name for name in shot.bystanders for _face in range(FACES_A_BYSTANDER)]
    return list(shot.bystanders) if len(faces) > D20 else faces + [""] * (D20 - len(faces))


def _aim(lineup: Lineup, me: Fencer, action: OtherAction, doing: Mapping[str, OtherAction]) -> Shot:
    scene, target = lineup.scene, target_of(lineup, me)
    where = scene.fight.conditions
    circumstances = {
        rules.SHOOTER_ENGAGED: me.role != "free",
        rules.TARGET_HIGHER: target in where.above and me.name not in where.above,
        rules.COVER: target in where.cover,
        rules.BAD_WEATHER: where.bad_weather,
        rules.HALF_DARK: where.half_dark,
        rules.TARGET_MOVING: target in doing and doing[target].deed == "move",
    }
    aim = [rules.SHOOTING.gives(me.sheet.shooting or 0)]
    if me.penalty and me.rules.rule(rules.PENALTY_ON_SHOOTING):
        aim.append(rules.PENALTY_ON_SHOOTING.gives(-me.penalty))
    aim += [rule.gives(-CIRCUMSTANCE) for rule, applies in circumstances.items() if applies]
    return Shot(
        me.name,
        target,
        action.id,
        tuple(aim),
        me.sheet.gun_skill,
        me.rules.rule(rules.SHOT_WOUND),
        tuple(name for name in _near(lineup, me, target) if name not in (me.name, target)),
        scene.slot(me.name, "shot"),
    )


def _near(lineup: Lineup, me: Fencer, target: str) -> list[str]:
    scene, order = lineup.scene, lineup.orders.get(me.name)
    if order and order.near is not None:
        named = dict.fromkeys(one.name for one in characters_named(scene.world, order.near))
        return list(filter(scene.stands, named))
    engagement = scene.engagement_of(target)
    return list(engagement.fighters) if engagement else []
