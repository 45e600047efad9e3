"""Dealings with others: BP, supplies, war, peace and alliance."""

from msgspec.structs import replace

from kronika.core import BadInput, Command, Refusal, Value, World, check_range
from kronika.core.i18n import _
from kronika.core.lazy_text import lazy_text
from kronika.rulesets.realm.armies.rules import RESOURCES, lazy_resource, pick_resource
from kronika.rulesets.realm.edicts import ties
from kronika.rulesets.realm.edicts.events import DueSet
from kronika.rulesets.realm.edicts.rules import FORMAL_ALLIANCE
from kronika.rulesets.realm.edicts.state import Due
from kronika.rulesets.realm.kingdoms import effects
from kronika.rulesets.realm.kingdoms.columns import MOST
from kronika.rulesets.realm.kingdoms.events import StanceChanged, StanceOffered, SupplyChanged
from kronika.rulesets.realm.kingdoms.military import can_supply
from kronika.rulesets.realm.kingdoms.names import lazy_stance
from kronika.rulesets.realm.kingdoms.state import Kingdom, Offer, Relation, Stance, pair
from kronika.rulesets.realm.pacts.engine import break_by_war

AMOUNT = lazy_text("amount")(lambda: _("The amount"))()


class Balance(Value, frozen=True):
    kingdom: str
    treasury: int


class EnterBP(Command[Balance], frozen=True):
    """The game master's entry in a treasury, of either sign. It may leave a debt."""

    topic = "kingdom.enter-bp.1"

    kingdom: str
    amount: int
    reason: str

    def decide(self, world: World) -> Balance:
        kingdom = world.get(Kingdom, self.kingdom)
        check_range(AMOUNT, self.amount, -MOST, MOST)
        if not (reason := " ".join(self.reason.split())):
            raise BadInput.of("ledger-reason")
        if not self.amount:
            world.note(_("{kingdom}: it was so already.", kingdom=kingdom.name))
        effects.receive(world, kingdom.name, self.amount, "game-master", reason=reason)
        return Balance(kingdom.name, kingdom.treasury + self.amount)


class SendBP(Command[Balance], frozen=True):
    """Move BP from one kingdom's treasury to another's."""

    topic = "kingdom.send-bp.1"

    kingdom: str
    to: str
    amount: int

    def decide(self, world: World) -> Balance:
        giver, taker = effects.two_kingdoms(world, self.kingdom, self.to)
        check_range(AMOUNT, self.amount, 1, MOST)
        effects.pay(world, giver.name, self.amount, "trade", taker.name)
        effects.receive(world, taker.name, self.amount, "trade", giver.name)
        return Balance(giver.name, giver.treasury - self.amount)


class SetSupply(Command[None], frozen=True):
    """Begin or stop a supply of resources by trade, from the kingdom `source` or from abroad."""

    topic = "kingdom.supply.1"

    kingdom: str
    resources: tuple[str, ...]
    source: str | None = None
    stop: bool = False

    def decide(self, world: World) -> None:
        taker = world.get(Kingdom, self.kingdom)
        giver = effects.two_kingdoms(world, self.source, self.kingdom)[0] if self.source else None
        for resource in dict.fromkeys(pick_resource(world, word) for word in self.resources):
            sources = [other for id, other in taker.supplies if id == resource]
            if self.stop:
                _stop(world, taker, resource, [s for s in sources if not giver or s == giver.name])
                continue
            if giver:
                _check_export(world, giver, taker, resource)
            if (source := giver.name if giver else "") in sources:
                world.note(_("{kingdom}: it was so already.", kingdom=taker.name))
            else:
                world.emit(SupplyChanged(taker.name, resource, source, True))


class SetStance(Command[None], frozen=True):
    """Put two kingdoms at war, at peace or in alliance. War stops the supplies between them.

    It also breaks their pacts of non-aggression, and `kingdom` is the one that broke them.
    """

    topic = "kingdom.set-stance.1"

    kingdom: str
    other: str
    stance: Stance

    def decide(self, world: World) -> None:
        one, other = effects.two_kingdoms(world, self.kingdom, self.other)
        if (before := effects.stance_between(world, one.name, other.name)) == self.stance:
            world.note(_so_already(one.name, other.name, before).cause)
            return
        world.emit(StanceChanged(one.name, other.name, self.stance, before))
        ties.follow_stance(world, one.name, other.name, before, self.stance)
        if self.stance == "war":
            break_by_war(world, one.name, other.name)
            for taker, giver in ((one, other), (other, one)):
                for resource, source in taker.supplies:
                    if source == giver.name:
                        world.emit(SupplyChanged(taker.name, resource, source, False))


class OfferStance(Command[None], frozen=True):
    """One ruler's word. War and leaving an alliance need no other; the rest needs both."""

    topic = "kingdom.offer-stance.1"

    kingdom: str
    other: str
    stance: Stance

    def decide(self, world: World) -> None:
        one, other = (
            kingdom.name for kingdom in effects.two_kingdoms(world, self.kingdom, self.other)
        )
        relation = world.get(Relation, pair(one, other))
        if relation.stance == self.stance:
            raise _so_already(one, other, self.stance)
        if self.stance == "alliance" and world.rule(FORMAL_ALLIANCE):
            ties.send_envoys(world, one, other, "alliance")
        elif (relation.stance, self.stance) == ("alliance", "peace"):
            tie = ties.tie_between(world, one, other)
            if tie and tie.level == "alliance":
                world.emit(DueSet(one, Due("leaving", "alliance", other)))
        # An offer can be taken up in its own turn or the next.
        agreed = relation.offer in [Offer(other, self.stance, world.turn - age) for age in (0, 1)]
        if agreed or self.stance == "war" or relation.stance == "alliance":
            SetStance(one, other, self.stance).decide(world)
        else:
            world.emit(StanceOffered(one, other, self.stance, world.turn))


def _stop(world: World, taker: Kingdom, resource: str, sources: list[str]) -> None:
    if not sources:
        raise Refusal.of("no-supply", kingdom=taker.name, resource=lazy_resource(resource))
    for source in sources:
        world.emit(SupplyChanged(taker.name, resource, source, False))


def _check_export(world: World, giver: Kingdom, taker: Kingdom, resource: str) -> None:
    if effects.hostile(world, giver.name, taker.name):
        raise Refusal.of("at-war", kingdom=giver.name, other=taker.name)
    # What another kingdom sends cannot be passed on, or two could supply each other for ever.
    own = replace(giver, supplies=tuple(entry for entry in giver.supplies if not entry[1]))
    if not can_supply(own, resource, world.rule(RESOURCES)[resource].needs):
        raise Refusal.of(
            "no-own-source", kingdom=giver.name, resource=lazy_resource(resource), rule=RESOURCES.id
        )


def _so_already(one: str, other: str, stance: Stance) -> Refusal:
    return Refusal.of("stance-holds", kingdom=one, other=other, stance=lazy_stance(stance))
