"""What a kingdom can build and recruit. Each price is found by trying the real command on what
the kingdom knows, so it follows every rule and house rule, and tells no secret."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, cached_property
from typing import Any, TypeVar

from msgspec.structs import replace

from kronika.core import Aggregate, Command, Refusal, RuleChanged, Source, World, total
from kronika.core.i18n import _
from kronika.core.names import fold
from kronika.rulesets.realm.armies.commands.recruitment import RecruitArmy, check_supply
from kronika.rulesets.realm.armies.design import ArmyDesign
from kronika.rulesets.realm.armies.events import ArmyRecruited
from kronika.rulesets.realm.armies.quarters import check_not_besieged
from kronika.rulesets.realm.armies.rules import RESOURCES, resource_name
from kronika.rulesets.realm.armies.state import Troops, UnitDesign, units_open_to
from kronika.rulesets.realm.armies.statistics import price_of
from kronika.rulesets.realm.battles.rules import SIEGES
from kronika.rulesets.realm.incidents.state import blocking
from kronika.rulesets.realm.kingdoms.columns import MOST
from kronika.rulesets.realm.kingdoms.commands.land import ClaimHexes
from kronika.rulesets.realm.kingdoms.commands.towns import RepairWorks, UpgradeWorks
from kronika.rulesets.realm.kingdoms.commands.works import BuildWorks, FoundSettlement
from kronika.rulesets.realm.kingdoms.events import TreasuryChanged
from kronika.rulesets.realm.kingdoms.names import called, work_names
from kronika.rulesets.realm.kingdoms.queries import KingdomSheet
from kronika.rulesets.realm.kingdoms.rules import BUILDINGS, IMPROVEMENTS
from kronika.rulesets.realm.kingdoms.sites import hexes_of
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.land.labels import position
from kronika.rulesets.realm.land.passages import adjoining
from kronika.rulesets.realm.land.state import Hex
from kronika_projections.document import Line, Span
from kronika_projections.narration.realm.armies import tell_needs, tell_resources
from kronika_projections.views.realm.kingdoms import tell_limits

_USUAL_SIZE = 100
_SIZES = (50, _USUAL_SIZE, 200)
_MOST_PLACES_LISTED = 12
UNUSED_NAME = "\u2042"  # for the army or settlement of a trial

T = TypeVar("T")
Places = Mapping[int, Sequence[str]]  # by price


class _Unchanging:
    """A thousand trials look at the same hexes, which need be cut down to his knowledge once."""

    def __init__(self, source: Source) -> None:
        self._load, self._streams = cache(source.load), cache(source.streams)

    def load(self, stream: str) -> Aggregate | None:
        return self._load(stream)

    def streams(self, kind: str, *, in_play: bool = False) -> Sequence[str]:
        return self._streams(kind, in_play=in_play)


class Trials:
    """The kingdom is lent all the BP it could need, so that what is too dear has a price too."""

    def __init__(self, world: World, kingdom: str) -> None:
        self.world = World(_Unchanging(world.scratch().source), viewer=world.viewer)
        self.treasury = max(0, world.get(Kingdom, kingdom).treasury)
        self.world.emit(TreasuryChanged(kingdom, MOST, MOST, "game-master"))
        self.kingdom = self.world.get(Kingdom, kingdom)
        with suppress(Refusal):  # looking for besiegers once spares it in each of many trials
            for town in self.kingdom.settlements:
                check_not_besieged(world, self.kingdom, town.hex)
            self.world.emit(RuleChanged(SIEGES.id, False, {}))

    def tried(self, command: Command[Any]) -> World:
        command.decide(trial := self.world.scratch())
        return trial

    def price(self, trial: World) -> int:
        return MOST - trial.get(Kingdom, self.kingdom.name).treasury

    def places(self, commands: Mapping[str, Command[Any]]) -> Places:
        found: dict[int, list[str]] = defaultdict(list)
        for place, command in commands.items():
            with suppress(Refusal):
                price = self.price(self.tried(command))
                found[price].append(place)
        return dict(sorted(found.items()))

    def hexes(self, commands: Mapping[str, Command[Any]]) -> Places:
        """As `places`, for a command in each of some hexes."""

        def price_in(label: str) -> int | None:
            return next(iter(self.places({label: commands[label]})), None)

        found: dict[int, list[str]] = defaultdict(list)
        for label, price in self.in_each(commands, price_in).items():
            if price is not None:
                found[price].append(label)
        return dict(sorted(found.items()))

    def in_each(self, labels: Iterable[str], trial: Callable[[str], T]) -> dict[str, T]:
        """A trial that looks at no other hex stands for all hexes that are alike."""
        found: dict[str, T] = {}
        results: dict[object, T] = {}
        for label in labels:
            if (like := self._likeness.get(label, label)) not in results:
                self.world.reads.clear()
                result = trial(label)
                seen = {stream for stream in self.world.reads if stream.startswith(f"{Hex.kind}/")}
                results[like := like if seen <= {Hex.stream(label)} else label] = result
            found[label] = results[like]
        return found

    @cached_property
    def _likeness(self) -> dict[str, Hex]:
        """An event can bar one hex of many alike."""
        hexes = hexes_of(self.world, self.kingdom)
        ordinary = (hex for hex in hexes if not blocking(self.world, hex.name, "hex"))
        return {hex.name: replace(hex, name="") for hex in ordinary}


def building_prices(world: World, sheet: KingdomSheet) -> Iterator[Line]:
    trials = Trials(world, sheet.name)
    lines = [
        *_in_towns(trials),
        *_list(_("Upgrades and repairs"), _refits(trials)),
        *_on_land(trials),
    ]
    if lines and sheet.left_this_turn:
        yield Line(_("At most in one turn: {limits}.", limits=tell_limits(sheet)))
    yield from lines


def _in_towns(trials: Trials) -> Iterator[Line]:
    """Cheapest first. Buildings that cost the same share their price."""
    name, towns = trials.kingdom.name, trials.kingdom.settlements
    by_price: dict[int, list[str]] = defaultdict(list)
    prices = {
        id: trials.places({town.name: BuildWorks(name, id, (town.hex,)) for town in towns})
        for id in trials.world.rule(BUILDINGS)
    }
    somewhere = {place for found in prices.values() for some in found.values() for place in some}
    for id, found in prices.items():
        for price, places in found.items():
            only = f" ({_few(places)})" * (len(places) < len(somewhere))
            by_price[price].append(called(work_names, id) + only)
    # A siege may leave nothing to build in some.
    where = f" ({_few(sorted(somewhere, key=fold))})" * (len(somewhere) < len(towns))
    for title, within in ((_("In settlements") + where, True), (_("Too dear for now"), False)):
        offers = (
            f"{', '.join(sorted(names, key=fold))} {price} BP"
            if len(names) == 1
            else _("{names} {price} BP each", names=", ".join(sorted(names, key=fold)), price=price)
            for price, names in sorted(by_price.items())
            if (price <= trials.treasury) is within
        )
        yield from _list(title, offers)


def _refits(trials: Trials) -> Iterator[str]:
    name, rows = trials.kingdom.name, trials.world.rule(BUILDINGS)
    tries: dict[str, dict[str, Command[Any]]] = defaultdict(dict)
    for town in trials.kingdom.settlements:
        for old in dict.fromkeys(town.working):
            for new in rows[old].upgrades_to:
                what = f"{called(work_names, old)} → {called(work_names, new)}"
                tries[what][town.name] = UpgradeWorks(name, old, new, (town.hex,))
        for id in town.damaged:
            tries[called(work_names, id)][town.name] = RepairWorks(name, id, (town.hex,))
    for what, commands in tries.items():
        for price, places in trials.places(commands).items():
            where = f" ({_few(places)})" * (len(trials.kingdom.settlements) > 1)
            yield f"{what}{where} {_tell_price(price, trials)}"


def _on_land(trials: Trials) -> Iterator[Line]:
    name, hexes = trials.kingdom.name, trials.kingdom.hexes
    works: dict[str, dict[str, Command[Any]]] = {
        called(work_names, id): {hex: BuildWorks(name, id, (hex,)) for hex in hexes}
        for id in ("road", "highway", *trials.world.rule(IMPROVEMENTS))
    }
    works[_("a new settlement")] = {hex: FoundSettlement(name, UNUSED_NAME, hex) for hex in hexes}
    works[called(work_names, "district")] = {
        town.name: BuildWorks(name, "district", (town.hex,)) for town in trials.kingdom.settlements
    }
    offers = {what: found for what, tries in works.items() if (found := trials.hexes(tries))}
    if offers:
        yield Line(_("On the land:"), "strong")
    for what, found in offers.items():
        yield Line(f"{what}: {_offer(found, works[what], trials)}", indent=1)
    border = sorted({near for hex in hexes for near in adjoining(trials.world, hex)}, key=position)
    if found := trials.places({hex: ClaimHexes(name, (hex,)) for hex in border}):
        yield Line(f"{_('hex claim')}: {_by_price(found, trials)}", indent=1)


def _offer(found: Places, tried: Collection[str], trials: Trials) -> str:
    """With one price, the shorter of two lists: where it can be had, or where it cannot."""
    price, places = next(iter(found.items()))
    others = [place for place in tried if place not in places]
    if not others:
        return _tell_price(price, trials)
    if len(found) == 1 and len(others) < len(places):
        told = _tell_price(price, trials)
        return _("{price} except in {places}", price=told, places=_few(others))
    return _by_price(found, trials)


def _by_price(found: Places, trials: Trials) -> str:
    return "; ".join(
        _("{price} in {places}", price=_tell_price(price, trials), places=_few(places))
        for price, places in found.items()
    )


def recruiting_prices(world: World, kingdom: str) -> Iterator[Line]:
    """Unit types that come to the same share a line."""
    trials = Trials(world, kingdom)
    offers: dict[tuple[str, str], list[str]] = defaultdict(list)
    closed = []
    for unit in units_open_to(world, kingdom):
        if (design := unit.design) is None:
            continue
        try:
            sizes = ", ".join(_sizes(trials, unit.name))
        except Refusal as refusal:
            closed.append(f"{unit.name} ({_obstacle(refusal, design)})")
        else:
            offers[tell_resources(design.resources, design.mount_cr), sizes].append(unit.name)
    for (carried, sizes), names in offers.items():
        told = f" ({carried})" * bool(carried) + f" – {sizes}."
        yield Line([Span(", ".join(names), "strong"), Span(told)])
    yield from _list(_("Not now"), closed)
    if offers or trials.kingdom.armies:
        yield from _list(_("Equipment for {count} soldiers", count=_USUAL_SIZE), _equipment(trials))


def _sizes(trials: Trials, unit: str) -> list[str]:
    """Each size that the rules allow. If there is none, it raises the usual size's refusal."""
    found, refusals = [], {}
    for size in _SIZES:
        command = RecruitArmy(UNUSED_NAME, trials.kingdom.name, ArmyDesign(size, unit=unit))
        try:
            trial = trials.tried(command)
        except Refusal as refusal:
            refusals[size] = refusal
            continue
        [army] = (event for event in trial.events if isinstance(event, ArmyRecruited))
        price = _tell_price(trials.price(trial), trials)
        figures = {"count": size, "price": price, "acr": army.acr, "upkeep": total(army.upkeep)}
        found.append(_("{count} for {price} (ACR {acr}, upkeep {upkeep})", **figures))
    if not found:
        raise refusals[_USUAL_SIZE]
    return found


def _obstacle(refusal: Refusal, design: UnitDesign) -> str:
    values = refusal.values
    match refusal.code:
        case "unit-needs":
            return _("needs: {needs}", needs=tell_needs(design))
        case "no-source":
            return _("no source of: {resource}", resource=values["resource"])
        case "elite-limit":
            return _("over the elite limit")
        case "anarchy":
            return _("anarchy")
        case "besieged":
            return _("under siege")
        case "turn-limit":
            return _("over this turn's limit")
    return _("the rules do not allow it")


def _equipment(trials: Trials) -> Iterator[str]:
    for id, row in trials.world.rule(RESOURCES).items():
        with suppress(Refusal):
            check_supply(trials.world, trials.kingdom, id)
            price = _tell_price(
                price_of(trials.world, Troops("1", _USUAL_SIZE), id, 1).value, trials
            )
            told = _("{price} apiece", price=price) if row.counted else price
            yield f"{resource_name(id)} {told}"


def _tell_price(price: int, trials: Trials) -> str:
    return f"{price} BP" if price <= trials.treasury else _("{price} BP (too dear)", price=price)


def _few(places: Sequence[str]) -> str:
    if len(places) <= _MOST_PLACES_LISTED:
        return ", ".join(places)
    first = places[: _MOST_PLACES_LISTED // 2]
    return _("{items} and {count} more", items=", ".join(first), count=len(places) - len(first))


def _list(title: str, items: Iterable[str]) -> Iterator[Line]:
    if text := "; ".join(items):
        yield Line([Span(f"{title}:", "strong"), Span(f" {text}.")])
