"""Playing one round of one engagement."""

from typing import Self

from msgspec.structs import asdict, replace

from kronika.core import Command, Refusal, Value, World
from kronika.core.errors import at_fault
from kronika.rulesets.characters.events import BladeChanged, GunFired
from kronika.rulesets.characters.state import Blade, Status
from kronika.rulesets.monastyr import events, rules, state
from kronika.rulesets.monastyr.engine import declarations, pools
from kronika.rulesets.monastyr.engine.consequences import FollowUp, WoundDealt, note_unused
from kronika.rulesets.monastyr.engine.resolver import CountComparison, RoundOutcome, Thrust, resolve
from kronika.rulesets.monastyr.engine.scene import FightScene
from kronika.rulesets.monastyr.engine.shots import shots_fired, target_of, thrown_blades
from kronika.rulesets.monastyr.traits.records import Fencer, OtherAction


class RoundResult(Value, frozen=True):
    fight: str
    engagement: int
    round: int
    successes: dict[str, int]
    wounds: tuple[WoundDealt, ...]
    initiative: tuple[str, ...]
    penalty: dict[str, int]
    out: tuple[str, ...]
    pending: tuple[state.PendingView, ...]  # what this round leaves for `AnswerFence`
    ended: bool


class PlayFenceRound(Command[RoundResult], frozen=True):
    """Play a round of the engagement that the orders name. Those left out fence plainly."""

    topic = "fight.round.1"

    orders: tuple[declarations.FenceDeclaration, ...] = ()
    why: str = ""  # the reason for an overridden count

    def resolve(self, world: World) -> Self:
        return self if self.orders else replace(self, orders=declarations.default_orders(world))

    def decide(self, world: World) -> RoundResult:
        lineup = declarations.line_up(world, self.orders)
        for pending in lineup.scene.blocking():
            if not state.concerned(pending).isdisjoint(lineup.pools):
                raise Refusal.of("round-waits", name=pending.name)
        for order in self.orders:
            if order.count is not None and not self.why.strip():
                with at_fault(f"{order.name}:count"):
                    raise Refusal.of("override-reason")
        return FenceRound(lineup, table_waits(lineup.scene), self.why).play()


def table_waits(scene: FightScene) -> bool:
    return scene.fight.conditions.wait or scene.world.rule(rules.WAIT_FOR_PLAYERS)


class FenceRound:
    def __init__(self, lineup: declarations.Lineup, wait: bool, why: str = "") -> None:
        self.lineup = lineup
        self.scene = scene = lineup.scene
        self.world = scene.world
        self.why = why
        engagement = lineup.engagement
        number = engagement.number if engagement else 0
        played = engagement.rounds if engagement else scene.fight.free_rounds
        self.at = (scene.name, number, played + 1)
        self.counts: dict[str, pools.Count] = {}
        self.after = FollowUp(scene, state.RoundPlace(*self.at), lineup.orders, wait)

    def play(self) -> RoundResult:
        fencers, after = self.lineup.fencers, self.after
        self.world.emit(events.RoundBegun(*self.at, tuple(me.name for me in fencers)))
        for me in sorted(fencers, key=lambda me: me.role):
            traits = tuple(trait.id for trait in me.using)
            self.world.emit(
                events.Declared(*self.at, me.name, me.role, _action(me), me.target, traits)
            )
        counts = self.counts = {me.name: self._roll(me) for me in fencers}
        outcome = resolve(fencers, counts)
        for tried in outcome.attempts:
            self.world.emit(events.ActionTried(*self.at, **asdict(tried)))
            beat = events.Beat("did" if tried.succeeded else "failed", tried.name, tried.action)
            after.beats.append(beat)
        self._deal_wounds(outcome)
        self._carry_out(outcome)
        self._check_footing()
        played = self._summary(outcome)
        self.world.emit(played)
        note_unused(self.scene, self.lineup.orders, after.used)
        penalties = {me.name: self.scene.character(me.name).penalty for me in fencers}
        pending = tuple(item for item in self.scene.fight.pending if item.place == after.place)
        ended = self.scene.tidy()
        return RoundResult(
            *self.at,
            {name: count.effective for name, count in counts.items()},
            tuple(after.wounds),
            played.initiative,
            penalties,
            tuple(after.out),
            () if ended else tuple(map(state.pending_view, pending)),
            ended,
        )

    def _roll(self, me: Fencer) -> pools.Count:
        pool, order = self.lineup.pools[me.name], self.after.order_of(me.name)
        throw, dice_successes, typed = None, order.successes, order.typed_faces
        if dice_successes is None:
            # A pair typed as one face is the better one, already chosen.
            dice = len(typed) if typed else pool.dice + pool.paired
            throw = self.world.throw(
                me.name, self.scene.slot(me.name, "fencing"), pools.D20, dice, typed
            )
            dice_successes = pools.pool_successes(pool, throw.faces)
        count = fair = pools.count_of(pool, dice_successes, self.scene.fight.conditions.ground)
        trace = [rules.SUCCESSES.gives(dice_successes), *pool.automatic]
        if count.effective != count.raw:
            trace.append(rules.HARD_GROUND.gives(count.effective - count.raw))
        if order.count is not None:
            count = pools.Count(order.count + fair.raw - fair.effective, order.count)
            trace.append(rules.OVERRIDE.gives(count.effective - fair.effective))
        self.world.emit(
            events.PoolRolled(
                *self.at,
                name=me.name,
                role=me.role,
                action=_action(me),
                throw=throw,
                dice=pool.dice,
                pool=pool.trace,
                paired=len(throw.faces) > pool.dice if throw else pool.paired,
                target=pool.target,
                penalty=pool.penalty,
                skill=pool.skill,
                successes=dice_successes,
                raw=count.raw,
                effective=count.effective,
                count=tuple(trace),
            )
        )
        if order.count is not None:
            change = (str(fair.effective), str(order.count), self.why)
            self.world.emit(events.Overridden(me.name, "count", *change, *self.at))
        return count

    def _deal_wounds(self, outcome: RoundOutcome) -> None:
        after, blows = self.after, outcome.blows
        shots = shots_fired(self.lineup, outcome.doing)
        if outcome.thrust and len(options := self._options(outcome, outcome.thrust)) > 1:
            lead = outcome.thrust.exchange.me.name
            after.put_off(state.PendingChoice(lead, after.place, "blow", options), "blow")
            blows = outcome.ripostes
        for blow in (*blows, *thrown_blades(self.lineup, outcome.doing)):
            after.strike(blow)
        for shot in shots:
            after.shoot(shot)
        after.drop_the_fallen()

    def _options(self, outcome: RoundOutcome, thrust: Thrust) -> tuple[state.Option, ...]:
        """The blows open to a lead who may still declare a trait, now that he has seen the dice."""
        lead = thrust.exchange.me
        if not self.after.waits_for(lead.name) or any(trait.after_roll for trait in lead.using):
            return ()
        comparison = CountComparison(self.lineup.fencers, self.counts, outcome.doing)
        options = [state.Option("wound" if thrust.blow else "none", thrust.blow)]
        for trait in lead.traits:
            if trait.after_roll and not pools.why_not_trait(lead, trait):
                other = comparison.thrust(replace(lead, using=(*lead.using, trait)))
                if other.blow != thrust.blow:
                    options.append(state.Option(trait.id, other.blow, other.spends))
        return tuple(options)

    def _carry_out(self, outcome: RoundOutcome) -> None:
        for me in self.lineup.fencers:
            if action := outcome.doing.get(me.name):
                self._do(me, action)
        if outcome.thrust is None:
            return
        lead = outcome.thrust.exchange.me.name
        if outcome.breaks:
            by, cause = outcome.breaks
            self.world.emit(BladeChanged(lead, Blade.BROKEN, cause, by, *self.at))
            self.after.beats.append(events.Beat("broken", lead, cause))
        if outcome.invites and self.scene.stands(lead):
            by, cause = outcome.invites
            self.after.offer_to_leave(lead, "surrender", cause, by)

    def _do(self, me: Fencer, action: OtherAction) -> None:
        name, cause = me.name, action.rule.id
        if action.gun:
            self.world.emit(GunFired(name, action.gun, *self.at))
        if action.throws_blade:
            self.world.emit(BladeChanged(name, Blade.LOST, cause, "", *self.at))
        if action.deed == "draw" and self.scene.character(name).blade is not Blade.READY:
            self.world.emit(BladeChanged(name, Blade.READY, cause, "", *self.at))
        if action.leaves:
            self.after.remove(name, Status.FLED, cause)
        if action.swaps:
            self._swap(name, target_of(self.lineup, me), cause)

    def _swap(self, one: str, other: str, cause: str) -> None:
        def swapped(names: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(sorted({one: other, other: one}.get(name, name) for name in names))

        before = self.scene.fight.conditions
        after = replace(before, above=swapped(before.above), cover=swapped(before.cover))
        if after != before:
            self.world.emit(events.ConditionsSet(self.scene.name, after, cause))

    def _check_footing(self) -> None:
        if not self.scene.fight.conditions.perilous:
            return
        for name, count in self.counts.items():
            if count.raw == 0 and self.scene.stands(name):
                minor = self.scene.character(name).minor
                fate = "out" if minor else self.world.rule(rules.HERO_ACCIDENT)
                if fate == "out":
                    self.after.remove(name, Status.OUT, rules.ACCIDENT.id)
                elif fate == "choice":
                    self.after.offer_to_leave(name, "accident", rules.ACCIDENT.id)

    def _summary(self, outcome: RoundOutcome) -> events.RoundPlayed:
        fencers, engagement, thrust = self.lineup.fencers, self.lineup.engagement, outcome.thrust
        attackers, defenders, free = (
            tuple(me.name for me in fencers if me.role == role)
            for role in ("attacker", "defender", "free")
        )

        def best(names: tuple[str, ...]) -> int:
            return max((self.counts[name].effective for name in names), default=0)

        side = engagement.initiative if engagement else 0
        stands = self.scene.stands
        return events.RoundPlayed(
            *self.at,
            attackers=attackers,
            defenders=defenders,
            free=free,
            lead=thrust.exchange.me.name if thrust else "",
            action=thrust.exchange.me.action.id if thrust else "",
            guard=thrust.guard.name if thrust else "",
            attack=thrust.exchange.count if thrust else best(attackers),
            defence=thrust.exchange.defence if thrust else best(defenders),
            hit=bool(thrust and thrust.struck),
            passes=outcome.passes,
            ruling=outcome.ruling,
            taker=outcome.taker,
            side=state.other_side(side) if outcome.passes else side,
            initiative=tuple(filter(stands, defenders if outcome.passes else attackers)),
            goes_on=any(map(stands, attackers)) and any(map(stands, defenders)),
            beats=tuple(self.after.beats),
            carried=tuple(_carried(me, outcome) for me in fencers),
        )


def _action(me: Fencer) -> str:
    return (me.other or me.action).id


def _carried(me: Fencer, outcome: RoundOutcome) -> events.Carried:
    thrust = outcome.thrust if outcome.thrust and outcome.thrust.exchange.me is me else None
    spends = [trait.id for trait in me.using if trait.once and not trait.after_roll]
    action = outcome.doing.get(me.name)
    return events.Carried(
        me.name,
        _action(me),
        bonus=tuple(die for name, die in outcome.bonus if name == me.name),
        tie_hits=outcome.tie_hits if thrust else "",
        spends=(*spends, thrust.spends) if thrust and thrust.spends else tuple(spends),
        drew=me.musket_in_hand and action is not None and action.deed == "draw",
    )
