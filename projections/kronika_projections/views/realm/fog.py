"""What a kingdom has seen of others, for people."""

from collections import Counter
from collections.abc import Iterable, Iterator

from kronika.core.i18n import _, listed, pgettext
from kronika.rulesets.realm.fog.commands import Revealed
from kronika.rulesets.realm.fog.queries import KnownWorld
from kronika.rulesets.realm.fog.state import KnownHex, Sighting
from kronika_projections.document import Block, Heading, Line, Table
from kronika_projections.views.presenters import shows


def tell_when_seen(sighting: Sighting) -> str:
    if sighting.hex is None:
        return _("seen in turn {turn}", turn=sighting.turn)
    return _("seen at {hex} in turn {turn}", hex=sighting.hex, turn=sighting.turn)


def tell_looks(sighting: Sighting) -> str:
    if sighting.destroyed:
        return pgettext("sighting", "destroyed")
    looks = [
        _("soldiers: {least}+", least=sighting.size),
        *[_("mounted")] * sighting.mounted,
        *[_("siege engines")] * sighting.engines,
    ]
    if sighting.fought is None:
        return ", ".join(looks)
    shown = _(
        "after the battle of turn {turn}: ACR {acr}, HP {hp}",
        turn=sighting.fought,
        acr=sighting.acr,
        hp=sighting.hp,
    )
    return f"{', '.join(looks)}; {shown}"


def sighting_table(sightings: Iterable[Sighting]) -> Table:
    return Table(
        [_("Army"), _("Kingdom"), _("Hex"), _("Seen in turn"), _("What was seen")],
        [[s.army, s.kingdom or "–", s.hex or "–", s.turn, tell_looks(s)] for s in sightings],
    )


def settlement_table(hexes: Iterable[KnownHex]) -> Table:
    return Table(
        [_("Settlement"), _("Kingdom"), _("Hex"), _("Seen in turn")],
        [[hex.settlement, hex.owner or "?", hex.hex, hex.turn] for hex in hexes],
    )


@shows(Revealed)
def _revealed(result: Revealed) -> Iterator[Block]:
    for lesson in result.lessons:
        news = [_("hexes: {count}", count=lesson.hexes)] * bool(lesson.hexes)
        news += [_("armies: {names}", names=listed(lesson.armies))] * bool(lesson.armies)
        if news:
            yield Line(
                _("{kingdom} learns of {news}.", kingdom=lesson.kingdom, news="; ".join(news))
            )
        else:
            yield Line(_("{kingdom} learns nothing new.", kingdom=lesson.kingdom), "muted")


@shows(KnownWorld)
def _known(known: KnownWorld) -> Iterator[Block]:
    yield Heading(
        _("{kingdom}: what is known in turn {turn}", kingdom=known.kingdom, turn=known.turn)
    )
    depths = Counter(hex.depth for hex in known.hexes)
    yield Line(
        _(
            "Hexes known in detail: {detail}; in passing: {passing}; by terrain alone: {terrain}.",
            detail=depths["detail"],
            passing=depths["passing"],
            terrain=depths["terrain"],
        )
    )
    if towns := known.foreign_settlements():
        yield Heading(_("Foreign settlements"), 2)
        yield settlement_table(towns)
    yield Heading(_("Foreign armies"), 2)
    yield sighting_table(known.sightings) if known.sightings else Line(_("None has been seen."))


@shows(Sighting)
def _sighting(seen: Sighting) -> Iterator[Block]:
    yield Heading(f"{seen.army} ({seen.kingdom})" if seen.kingdom else seen.army)
    yield Line(
        _("A foreign army, {when}: {looks}.", when=tell_when_seen(seen), looks=tell_looks(seen))
    )
