"""Special edicts, as rulers issue them and as the game master rules on them."""

from typing import Literal

from msgspec.structs import replace

from kronika.core import Command, Refusal, World, check_range
from kronika.core.i18n import _
from kronika.core.names import did_you_mean, fold, nearest, pick_id
from kronika.rulesets.realm.edicts import events, rules, ties, trade
from kronika.rulesets.realm.edicts.exploration import fund_explorers
from kronika.rulesets.realm.edicts.limits import use_edict
from kronika.rulesets.realm.edicts.state import (
    LEVELS,
    OPPOSITE,
    Dealings,
    Due,
    Level,
    Share,
    Tie,
    TieOffer,
    TradeRoute,
)
from kronika.rulesets.realm.fog.known_state import kingdom_named
from kronika.rulesets.realm.fog.state import Knowledge
from kronika.rulesets.realm.kingdoms import effects
from kronika.rulesets.realm.kingdoms.columns import MOST
from kronika.rulesets.realm.kingdoms.commands.diplomacy import OfferStance, SetStance
from kronika.rulesets.realm.kingdoms.commands.land import own_town
from kronika.rulesets.realm.kingdoms.commands.works import pick_work
from kronika.rulesets.realm.kingdoms.names import aliases, lazy_work
from kronika.rulesets.realm.kingdoms.rules import BUILDINGS
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.land.labels import parse_label, read_position
from kronika.rulesets.realm.land.state import Hex, hex_at
from kronika.rulesets.realm.marches.commands import Explored, ExploreHex

_RESIDENCES = ("mansion", "noble-villa")
_TRADE_WORDS = {"żywnością": "food", "surowcami": "raw-materials", "towarami": "goods"}
_QUARTERS = 4


class SetTie(Command[None], frozen=True):
    """The game master's word: `embassy`, `treaty`, `alliance` or `none`, at no cost to either.

    `favours` names the kingdom that an unbalanced treaty or alliance serves better.
    """

    topic = "edict.set-tie.1"

    kingdom: str
    other: str
    tie: str
    favours: str | None = None

    def decide(self, world: World) -> None:
        one, other = _parties(world, self.kingdom, self.other)
        words = aliases(rules.tie_names) | {"brak": "none"}
        id = pick_id(self.tie, (*LEVELS, "none"), words, "unknown-tie")
        level = next((level for level in LEVELS if level == id), None)
        favoured = self.favours and kingdom_named(world, self.favours)
        if favoured and (favoured not in (one, other) or level in (None, "embassy")):
            raise Refusal.of("tie-favours", kingdom=one, other=other)
        share: Share = "balanced" if not favoured else "greater" if favoured == one else "lesser"
        stance = effects.stance_between(world, one, other)
        if level and stance == "war":
            raise Refusal.of("at-war", kingdom=one, other=other)
        if _holds(ties.tie_between(world, one, other), level, share):
            world.note(_("{kingdom}: it was so already.", kingdom=one))
        else:
            ties.set_tie(world, one, other, level, "game-master", share)
        if (level == "alliance") != (stance == "alliance"):
            SetStance(one, other, "alliance" if level == "alliance" else "peace").decide(world)


class OfferTie(Command[None], frozen=True):
    """A diplomatic edict. The tie is made when both have issued it, within two turns.

    `share` is what the kingdom asks for itself. It holds only if the other grants it.
    """

    topic = "edict.offer-tie.1"

    kingdom: str
    other: str
    tie: Literal["embassy", "treaty"]
    share: Share = "balanced"

    def decide(self, world: World) -> None:
        one, other = _parties(world, self.kingdom, self.other)
        held = ties.tie_between(world, one, other)
        if held and held.reaches(self.tie) and getattr(held, self.tie, "balanced") == self.share:
            raise Refusal.of("tie-holds", other=other, tie=rules.lazy_tie(self.tie))
        ties.send_envoys(world, one, other, self.tie)
        offers = world.get(Dealings, one).offers
        theirs = (o for o in offers if (o.kingdom, o.level) == (other, self.tie))
        if offer := next((offer for offer in theirs if offer.turn + 1 >= world.turn), None):
            share = self.share if offer.share == self.share else "balanced"
            ties.set_tie(world, one, other, self.tie, "agreed", share, keep=True)
        else:
            offer = TieOffer(one, self.tie, OPPOSITE[self.share], world.turn)
            world.emit(events.TieOffered(other, one, offer))


class SendEnvoys(Command[None], frozen=True):
    """The part of a diplomatic edict that the kingdom's later orders must reckon with."""

    kingdom: str
    other: str
    tie: Level

    def decide(self, world: World) -> None:
        ties.send_envoys(world, self.kingdom, self.other, self.tie)


class LeaveTie(Command[None], frozen=True):
    """Leave the closest tie with another kingdom. Its Loyalty check comes at the turn's end."""

    topic = "edict.leave-tie.1"

    kingdom: str
    other: str
    tie: Level | None = None  # it is refused if the closest is another

    def decide(self, world: World) -> None:
        one, other = _parties(world, self.kingdom, self.other)
        tie = _tie(world, one, other)
        if self.tie not in (None, tie.level):
            raise Refusal.of("other-tie", other=other, tie=rules.lazy_tie(tie.level))
        if tie.level == "alliance":
            OfferStance(one, other, "peace").decide(world)
            return
        if (due := Due("leaving", tie.level, other)) in world.get(Dealings, one).dues:
            raise Refusal.of("order-twice")
        world.emit(events.DueSet(one, due))
        if tie.level == "treaty":
            ties.set_tie(world, one, other, "embassy", "left")


class BuildEmbassy(Command[None], frozen=True):
    """Build a mansion or a noble villa for an embassy. `free` enters one that stands already."""

    topic = "edict.build-embassy.1"

    kingdom: str
    other: str
    building: str = "mansion"
    free: bool = False

    def decide(self, world: World) -> None:
        one, other = _parties(world, self.kingdom, self.other)
        tie, what = _tie(world, one, other), pick_work(world, self.building)
        if what not in _RESIDENCES:
            raise Refusal.of("embassy-building")
        if tie.building in (what, _RESIDENCES[-1]):
            raise Refusal.of("embassy-stands", other=other, what=lazy_work(tie.building))
        world.emit(events.TieChanged(one, other, replace(tie, building=what), "building", False))
        if not self.free:
            rows = world.rule(BUILDINGS)
            cost = max(0, rows[what].cost - (rows[tie.building].cost if tie.building else 0))
            effects.use_limit(world, one, "buildings")
            effects.pay(world, one, cost, "diplomacy", other, (BUILDINGS.gives(cost, what),))
        ties.renew_benefits(world, one, shares=False)


class OpenTradeRoute(Command[None], frozen=True):
    """Send goods from a settlement, by default the capital, to a foreign one that is charted.

    `free` passes the edict's limit and the buildings that the kind of route needs.
    """

    topic = "edict.trade.1"

    kingdom: str
    kind: str
    market: str
    bp: int | None = None  # by default, one stake
    origin: str | None = None
    free: bool = False

    def decide(self, world: World) -> None:
        kingdom, kind = world.get(Kingdom, self.kingdom), pick_trade(world, self.kind)
        name, stake = kingdom.name, world.rule(rules.TRADE_STAKE)
        bp = check_range("BP", stake if self.bp is None else self.bp, stake, MOST)
        if kingdom.simple:
            raise Refusal.of("simple-trade", kingdom=name)
        if (town := own_town(world, kingdom, self.origin) if self.origin else kingdom.seat) is None:
            raise Refusal.of("trade-origin", kingdom=name)
        market = _market(world, kingdom, self.market)
        partner = world.present_name(Kingdom, market.owner) if market.owner else ""
        if partner and effects.hostile(world, name, partner):
            raise Refusal.of("at-war", kingdom=name, other=partner)
        if any(route.kind == kind for route in world.get(Dealings, name).routes):
            raise Refusal.of("route-open", kingdom=name, kind=rules.lazy_trade(kind))
        if (way := trade.shortest_way(world, kingdom, town, market.name)) is None:
            raise Refusal.of("no-trade-way", place=town.name, goal=market.settlement)
        if not self.free:
            trade.check_can_trade(world, kingdom, town, kind)
            use_edict(world, kingdom, "trade")
        arrives = world.turn + way.quarter_days // (_QUARTERS * rules.MONTH)
        goal = market.name, market.settlement or "", partner
        route = TradeRoute(kind, town.hex, *goal, way.half_hexes, bp, arrives)
        world.emit(events.CaravanSent(name, route, way.path))
        price = rules.TRADE_KINDS.gives(bp, kind)
        effects.pay(world, name, bp, "trade-route", route.market, (price,))


class FundExplorers(Command[None], frozen=True):
    """The part of `SendExplorers` that tells nothing of what they will find."""

    kingdom: str
    hex: str

    def decide(self, world: World) -> None:
        fund_explorers(world, world.get(Kingdom, self.kingdom), hex_at(world, self.hex).name)


class SendExplorers(ExploreHex, frozen=True):
    """Explore a hex at the kingdom's own cost, as its special edict of the turn."""

    topic = "edict.explore.1"

    def decide(self, world: World) -> Explored:
        FundExplorers(self.kingdom, self.hex).decide(world)
        return ExploreHex(self.kingdom, self.hex).decide(world)


def pick_trade(world: World, word: str) -> str:
    words = aliases(rules.trade_names) | _TRADE_WORDS
    return pick_id(word, world.rule(rules.TRADE_KINDS), words, "unknown-trade", rules.lazy_trade)


def _parties(world: World, kingdom: str, other: str) -> tuple[str, str]:
    one, partner = world.get(Kingdom, kingdom).name, kingdom_named(world, other)
    if one == partner:
        raise Refusal.of("same-kingdom", kingdom=one)
    return one, partner


def _tie(world: World, kingdom: str, other: str) -> Tie:
    if (tie := ties.tie_between(world, kingdom, other)) is None:
        raise Refusal.of("no-tie", other=other)
    return tie


def _holds(tie: Tie | None, level: Level | None, share: Share) -> bool:
    if tie is None or level is None:
        return tie is None and level is None
    return tie.level == level and getattr(tie, level, share) == share


def _market(world: World, kingdom: Kingdom, place: str) -> Hex:
    label = parse_label(place) if read_position(place) else None
    charted = world.get(Knowledge, kingdom.name).hexes.values()
    markets = [(one.settlement, one) for one in charted if one.hex not in kingdom.hexes]
    for name, known in markets:
        if name and (known.hex == label or fold(name) == fold(place)):
            return known.as_hex()
    close = nearest(place, [name for name, _known in markets if name])
    raise Refusal.of(
        "unknown-market", did_you_mean(close) if close else None, kingdom=kingdom.name, name=place
    )
