"""What the order builder can write, each with its price and with what it uses up.

Every price comes from trying the real command on what the kingdom knows. The page's script only
counts, so an offer also says which earlier orders would put its price or its success in doubt.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache, partial
from itertools import product
from typing import Any, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from kronika.core import Command, KronikaError, NotKnown, Refusal, World, total
from kronika.core.i18n import N_, _
from kronika.rulesets.realm.armies.commands.equipment import EquipArmy
from kronika.rulesets.realm.armies.commands.recruitment import RecruitArmy
from kronika.rulesets.realm.armies.design import ArmyDesign
from kronika.rulesets.realm.armies.events import ArmyRecruited
from kronika.rulesets.realm.armies.quarters import check_not_besieged
from kronika.rulesets.realm.armies.rules import RESOURCES, SIZES, resource_name
from kronika.rulesets.realm.armies.state import units_open_to
from kronika.rulesets.realm.edicts.commands import SendExplorers
from kronika.rulesets.realm.edicts.exploration import is_paid_for
from kronika.rulesets.realm.fog.known_state import kingdom_names
from kronika.rulesets.realm.fog.state import Knowledge
from kronika.rulesets.realm.kingdoms import rules
from kronika.rulesets.realm.kingdoms.commands.land import ClaimHexes, ConquerHex
from kronika.rulesets.realm.kingdoms.commands.towns import RepairWorks, UpgradeWorks
from kronika.rulesets.realm.kingdoms.commands.works import BuildWorks, FoundSettlement
from kronika.rulesets.realm.kingdoms.effects import stance_between, turn_limit
from kronika.rulesets.realm.kingdoms.events import DeedCounted, LimitUsed
from kronika.rulesets.realm.kingdoms.names import (
    called,
    militarism_names,
    stance_names,
    statistic_names,
    work_names,
)
from kronika.rulesets.realm.kingdoms.settlements import lots_used
from kronika.rulesets.realm.kingdoms.state import Kingdom, Settlement
from kronika.rulesets.realm.kingdoms.town_events import DiscountUsed
from kronika.rulesets.realm.land.features import RUIN, feature_id
from kronika.rulesets.realm.land.labels import position
from kronika.rulesets.realm.land.passages import adjoining
from kronika.rulesets.realm.land.state import Hex
from kronika.rulesets.realm.marches.commands import ExploreHex
from kronika.rulesets.realm.orders.kinds import KINDS
from kronika.rulesets.realm.orders.plans import Contested, OrdersPlan
from kronika.rulesets.realm.orders.readings import Argument, LineMeaning, ParsedOrder, ReadLine
from kronika.rulesets.realm.orders.wording import tell_order
from kronika.rulesets.realm.pacts.state import pacts_of
from kronika_projections.narration.realm.pacts import tell_terms
from kronika_projections.reports.prices import UNUSED_NAME, Trials
from kronika_web.player.lines import HEX, NAME, TOWN, addressed, line_of

Menu = Literal["town", "land", "recruit", "equip", "edict", "abroad"]

_EFFECTS = ("economy", "loyalty", "stability", "unrest", "defence", "fame", "infamy", "upkeep")
_EVERYTHING = "*"
_PLENTY = 1000
_LEVELS = {
    "taxes": (
        *(N_("no taxes"), N_("light taxes"), N_("normal taxes")),
        *(N_("heavy taxes"), N_("overwhelming taxes")),
    ),
    "promotion": (
        *(N_("no promotion"), N_("token promotion"), N_("standard promotion")),
        *(N_("aggressive promotion"), N_("expansionist promotion")),
    ),
    "holidays": (
        *(N_("no holidays"), N_("one holiday a year"), N_("6 holidays a year")),
        *(N_("12 holidays a year"), N_("24 holidays a year")),
    ),
}


class Way(Struct, frozen=True):
    """One way to have it. Of an offer's ways, the first that the stock allows holds."""

    price: int | None  # None if only the turn's end will tell
    takes: tuple[tuple[str, int], ...] = ()  # less than nothing is a gift to the stock


class Offer(Struct, frozen=True, omit_defaults=True):
    """In any key, @ stands for the hex. The stock has one of each thing that it does not list."""

    menu: Menu
    title: str
    line: str
    ways: tuple[Way, ...]
    effect: str = ""
    choice: str = ""  # the army, the size or the edict under which it is listed
    slot: str = ""  # a later order for the same slot replaces it
    marks: tuple[str, ...] = ()
    rests: tuple[str, ...] = ()  # an earlier order with one of these marks puts it in doubt
    blind: bool = False  # it reaches past the kingdom's knowledge
    places: tuple[str, ...] = ("",)


class _Tried(NamedTuple):
    world: World
    price: int
    limits: tuple[tuple[str, int], ...]
    marks: tuple[str, ...]


def ordered_hexes(plan: OrdersPlan, kind: str) -> set[str]:
    """The hexes of such orders, also of those that reach past what the kingdom knows."""
    failed, hexes = [line for line, _failure in plan.refused], set[str]()
    for line, meaning in plan.lines:
        for order in (one for one in meaning.orders if one.kind == kind and line not in failed):
            with suppress(KronikaError):
                hexes.update(plan.names.places(*order.each("place")))
    return hexes


class Stall:
    def __init__(self, plan: OrdersPlan) -> None:
        self._plan = plan
        self._trials = Trials(plan.names.world, plan.kingdom)
        self._world, self._kingdom = self._trials.world, self._trials.kingdom
        self._name = self._kingdom.name
        self._buildings = self._world.rule(rules.BUILDINGS)
        self._limited = turn_limit(self._world, self._kingdom, "buildings") is not None
        self._line = cache(line_of)  # the same words come up for hex after hex
        self.musters = tuple(self._musters())

    def offers(self) -> Iterator[tuple[str, Offer]]:
        """Each with its hex, if it has one."""
        for town in self._kingdom.settlements:
            yield from ((town.hex, one) for one in (*self._in_town(town), *self._refits(town)))
        yield from self._on_land()
        yield from self._beyond()
        yield from (("", one) for one in (*self._recruits(), *self._equipment(), *self._edicts()))
        yield from (("", offer) for offer in self._diplomacy())

    def _try(self, command: Command[Any]) -> _Tried | None:
        with suppress(Refusal):
            trial = self._trials.tried(command)
            limits = [(f"limit:{e.limit}", 1) for e in trial.events if isinstance(e, LimitUsed)]
            # Several such orders together could bring on anarchy, which stops the lines below.
            unrest = trial.get(Kingdom, self._name).unrest
            rise = unrest - self._kingdom.unrest
            stirs = rise > 0 and unrest + 4 * rise >= self._world.rule(rules.ANARCHY)
            return _Tried(trial, self._trials.price(trial), tuple(limits), (_EVERYTHING,) * stirs)
        return None

    def _in_town(self, town: Settlement) -> Iterator[Offer]:
        for id in self._buildings:
            if tried := self._try(BuildWorks(self._name, id, (town.hex,))):
                line = self._line("build", Argument("work", id), TOWN)
                yield self._building(town, id, tried, called(work_names, id), line)
        if tried := self._try(BuildWorks(self._name, "district", (town.hex,))):
            room = ("lots:@", -self._world.rule(rules.DISTRICT_LOTS))
            ways = (Way(tried.price, (("district:@", 1), room)),)
            line = line_of("build", Argument("work", "district"), TOWN)
            yield Offer("town", called(work_names, "district"), line, ways, rests=("refit:@",))

    def _building(self, town: Settlement, id: str, tried: _Tried, title: str, line: str) -> Offer:
        row, after = self._buildings[id], tried.world.get(Kingdom, self._name)
        lots = lots_used(tried.world, after.settlement_at(town.hex) or town)
        lots -= lots_used(self._world, town)
        deeds = [event.deed for event in tried.world.events if isinstance(event, DeedCounted)]
        strict = self._world.rule(rules.BUILDING_NEEDS)
        takes = [("lots:@", lots)] * (lots > 0)
        takes += [(f"only:@:{id}", 1)] * (strict and row.one_per == "settlement")
        ways = [Way(tried.price, (*takes, *tried.limits))]
        if "dwelling" in deeds:
            limit = [("limit:buildings", 1)] * self._limited
            ways = [Way(tried.price, (*takes, *more)) for more in ([("dwelling", 1)], limit)]
        # What is there only once: a discount, rubble, a ruin, a shared lot, a place off the limit.
        favoured = (
            any(isinstance(event, DiscountUsed) for event in tried.world.events)
            or bool(town.rubble)
            or RUIN in map(feature_id, self._world.get(Hex, town.hex).features)
            or lots != row.lots
            or (bool(row.comes_with) and not tried.limits and self._limited)
        )
        shared = ["favour:@"] * favoured + ["neighbours:@"] * bool(strict and row.adjoins)
        givers = [other for other, one in self._buildings.items() if id in one.halves]
        givers *= self._world.rule(rules.DISCOUNTS) != "none"
        givers += [id] * (strict and row.one_per in ("district", "border"))
        return Offer(
            "town",
            title,
            line,
            tuple(ways),
            _effects(row),
            marks=(f"built:@:{id}", *shared, *tried.marks),
            rests=("refit:@", *shared, *(f"built:@:{one}" for one in givers)),
        )

    def _refits(self, town: Settlement) -> Iterator[Offer]:
        for old in dict.fromkeys(town.working):
            for new in self._buildings[old].upgrades_to if old in self._buildings else ():
                if tried := self._try(UpgradeWorks(self._name, old, new, (town.hex,))):
                    title = f"{called(work_names, old)} → {called(work_names, new)}"
                    line = line_of("upgrade", Argument("old", old), Argument("work", new), TOWN)
                    offer = self._building(town, new, tried, title, line)
                    once = (f"upgrade:@:{old}", 1)
                    yield replace(
                        offer,
                        ways=tuple(Way(way.price, (once, *way.takes)) for way in offer.ways),
                        marks=(*offer.marks, "refit:@", "refit"),
                        rests=(*offer.rests, "neighbours:@"),
                    )
        for id in dict.fromkeys(town.damaged):
            if tried := self._try(RepairWorks(self._name, id, (town.hex,))):
                title = _("repair: {building}", building=called(work_names, id))
                line = line_of("repair", Argument("work", id), TOWN)
                ways = (Way(tried.price, ((f"repair:@:{id}", 1),)),)
                yield Offer("town", title, line, ways, marks=(f"built:@:{id}",))

    def _on_land(self) -> Iterator[tuple[str, Offer]]:
        hexes, works = self._kingdom.hexes, self._world.rule(rules.IMPROVEMENTS)
        each = partial(self._trials.in_each, hexes)
        found = [each(partial(self._land_work, id)) for id in ("road", "highway", *works)]
        found.append(each(self._town))
        return ((hex, offer) for hex in hexes for offers in found if (offer := offers[hex]))

    def _land_work(self, id: str, hex: str) -> Offer | None:
        if (self._kingdom.settlement_at(hex) and id in self._buildings) or not (
            tried := self._try(BuildWorks(self._name, id, (hex,)))
        ):
            return None
        row = self._world.rule(rules.IMPROVEMENTS).get(id)
        rivals = [*row.excludes, *filter(None, [row.replaces])] if row else []
        return Offer(
            "land",
            called(work_names, id),
            self._line("build", Argument("work", id), HEX),
            (Way(tried.price, ((f"only:@:{id}", 1), *tried.limits)),),
            _effects(row),
            marks=(f"built:@:{id}", *tried.marks),
            rests=("settled:@", *(f"built:@:{one}" for one in rivals)),
        )

    def _town(self, hex: str) -> Offer | None:
        if self._kingdom.settlement_at(hex) or not (
            tried := self._try(FoundSettlement(self._name, UNUSED_NAME, hex))
        ):
            return None
        line = self._line("settle", NAME, replace(HEX, role="hex"))
        ways = (Way(tried.price, (("settlement:@", 1), *tried.limits)),)
        return Offer("land", _("a new settlement"), line, ways, marks=("settled:@",))

    def _beyond(self) -> Iterator[tuple[str, Offer]]:
        held, camps = set(self._kingdom.hexes), set(filter(None, self._plan.names.camps))
        near = {one for hex in held | camps for one in adjoining(self._world, hex)} | camps
        for hex in sorted(near - held, key=position):
            if tried := self._try(ClaimHexes(self._name, (hex,))):
                ways = (Way(tried.price, (("claim:@", 1), *tried.limits)),)
                yield hex, Offer("land", _("hex claim"), self._line("claim", HEX), ways)
            yield from ((hex, offer) for offer in self._exploration(hex))
        for hex in sorted(camps - held - ordered_hexes(self._plan, "conquer"), key=position):
            line, ways = self._line("conquer", HEX), (Way(0, (("conquest:@", 1),)),)
            conquest = Offer("land", _("conquest"), line, ways, blind=True)
            try:
                self._trials.tried(ConquerHex(self._name, hex))
            except NotKnown:
                yield hex, conquest
            except Refusal:
                continue

    def _exploration(self, hex: str) -> Iterator[Offer]:
        """Paid explorers are one expedition, so each hex's price depends on the others."""
        kind, names = KINDS["explore"], self._plan.names
        earlier = [one.command for one in self._plan.accepted if one.kind is kind]
        known = self._world.get(Knowledge, self._name).hexes.get(hex)
        ordered = ordered_hexes(self._plan, "explore")
        if (known and known.depth == "detail") or hex in ordered:
            return
        paid = is_paid_for(self._world, self._kingdom)
        command = (SendExplorers if paid else ExploreHex)(self._name, hex)
        try:
            assert kind.check is not None
            kind.check(names, command, earlier)
            price = self._trials.price(self._trials.tried(command))
            blind = paid and len(ordered) > len(earlier)
        except NotKnown:
            price, blind = 0, True
        except KronikaError:
            return
        takes = (("explore:@", 1), *[("explorations", 1)] * (not paid))
        shared = ("expedition",) * paid
        line, ways = self._line("explore", HEX), (Way(None if paid and blind else price, takes),)
        yield Offer("land", _("exploration"), line, ways, marks=shared, rests=shared, blind=blind)

    def _musters(self) -> Iterator[str]:
        towns = sorted(self._kingdom.settlements, key=lambda town: -len(town.buildings))
        for town in towns:
            with suppress(Refusal):
                check_not_besieged(self._world, self._kingdom, town.hex)
                yield town.hex
        yield from [""] * (not towns)

    def _recruits(self) -> Iterator[Offer]:
        sizes = [size for size in sorted(self._world.rule(SIZES)) if size > 1] or [1]
        units = [unit.name for unit in units_open_to(self._world, self._name) if unit.design]
        for where in self.musters[:1]:
            for unit, size, kind in product(units, sizes, ("recruit", "hire")):
                design, home = ArmyDesign(size, unit=unit), where or self._plan.names.home
                command = RecruitArmy(UNUSED_NAME, self._name, design, kind == "hire", home)
                if tried := self._try(command):
                    yield self._recruit(tried, kind, Argument("unit", unit, size), bool(where))

    def _recruit(self, tried: _Tried, kind: str, unit: Argument, in_town: bool) -> Offer:
        [army] = (event for event in tried.world.events if isinstance(event, ArmyRecruited))
        enlisted = tried.world.get(Kingdom, self._name).armies
        elite = kind == "recruit" and any(a.elite for a in enlisted if a.army == UNUSED_NAME)
        return Offer(
            "recruit",
            unit.words,
            line_of(kind, unit, NAME, *[TOWN] * in_town),
            (Way(tried.price, (*[("elites", unit.count)] * elite, *tried.limits)),),
            _("ACR {acr}, upkeep {upkeep} BP", acr=army.acr, upkeep=total(army.upkeep)),
            f"{kind} {unit.count}",
            rests=("refit", *["militarism"] * elite),
        )

    def _equipment(self) -> Iterator[Offer]:
        for army in (enlisted.army for enlisted in self._kingdom.armies):
            start = addressed(self._world, self._name, army)
            for id, row in self._world.rule(RESOURCES).items() if start else ():
                if not (tried := self._try(EquipArmy(army, ((id, 1),)))):
                    continue
                once = [(f"has:{army}:{id}", 1)] * (not row.counted)
                # An army takes one place in the turn's limit, however much it is given.
                mark = f"equipped:{army}"
                ways = [[(mark, 1)], [*tried.limits, (mark, -_PLENTY)]] if tried.limits else [[]]
                group = (f"group:{army}:{row.group}",) * bool(row.group)
                yield Offer(
                    "equip",
                    resource_name(id),
                    f"{start}{self._line('equip', Argument('resource', id))}",
                    tuple(Way(tried.price, (*once, *takes)) for takes in ways),
                    _signed({"OM": row.om, "DV": row.dv}),
                    army,
                    marks=group,
                    rests=("refit", *group),
                )

    def _diplomacy(self) -> Iterator[Offer]:
        """A change of stance, and the pacts that wait for his answer."""
        world, name = self._world, self._name
        for other in (one for one in kingdom_names(world) if one != name):
            now = stance_between(world, name, other)
            for stance, title in stance_names().items():
                order = ParsedOrder(stance, (Argument("kingdom", other),))
                if stance != now and (offer := self._planned(order, title, other)):
                    yield replace(offer, slot=f"stance {other}")
        for pact in pacts_of(world, name):
            if pact.awaits(name, world.turn):
                order = ParsedOrder("accept-pact", (Argument("pact", pact.name),))
                title = _("accept the pact {name}", name=pact.name)
                if offer := self._planned(order, title, pact.signed[0]):
                    once = (Way(offer.ways[0].price, ((f"pact:{pact.name}", 1),)),)
                    yield replace(offer, ways=once, effect=tell_terms(pact.terms))

    def _planned(self, order: ParsedOrder, title: str, kingdom: str) -> Offer | None:
        """Envoys cost BP and take the turn's special edict, which only a whole plan tells."""
        plan = OrdersPlan(self._world, self._name, Contested())
        plan.add(ReadLine(1, "", (LineMeaning((order,)),)))
        if plan.refused:
            return None
        price, blind = self._trials.price(plan.names.world), not plan.accepted
        shared = ("expedition",) * bool(price)
        way = Way(None if blind and order.kind == "alliance" else price)
        return Offer(
            "abroad", title, tell_order(order), (way,), "", kingdom, "", shared, shared, blind
        )

    def _edicts(self) -> Iterator[Offer]:
        tables = {} if self._kingdom.simple else rules.EDICT_TABLES
        levels: list[tuple[str, str, str, str]] = [
            (id, str(level), _level_name(id, level), _effects(row))
            for id, table in tables.items()
            for level, row in self._world.rule(table).items()
        ]
        for level, row in self._world.rule(rules.MILITARISM).items():
            shares = _("soldiers {all}%, elite {elite}%", all=row.soldiers, elite=row.elites)
            effect = ", ".join(filter(None, (shares, _effects(row))))
            levels.append(("militarism", level, called(militarism_names, level), effect))
        for id, level, title, effect in levels:
            line = edict_line(id, level)
            yield Offer("edict", title, line, (Way(0),), effect, id, slot=id, marks=(id,))


def _level_name(edict: str, level: int) -> str:
    named = _LEVELS[edict][level : level + 1]
    return f"{level}: {_(named[0])}" if named else str(level)


def edict_line(id: str, level: str) -> str:
    return line_of(id, Argument("level", level))


def _effects(row: object) -> str:
    names = statistic_names() | {"income": _("Income")}
    return _signed({names[id]: getattr(row, id, 0) for id in (*_EFFECTS, "income")})


def _signed(figures: Mapping[str, int]) -> str:
    return ", ".join(f"{name} {value:+}" for name, value in figures.items() if value)
