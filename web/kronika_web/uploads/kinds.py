"""Each kind of file that makes one command, and how that command is shown before it is kept."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from msgspec.structs import replace

from kronika.campaign import Campaign
from kronika.core import Command, World
from kronika.core.errors import at_fault
from kronika.core.i18n import _
from kronika.core.notation import number
from kronika.formats.characters import read_characters
from kronika.formats.maps.reader import read_map, sketch_map
from kronika.formats.rosters import read_roster
from kronika.formats.text import decode_text, parse_toml
from kronika.rulesets.characters.commands.creation import CharactersAdded
from kronika.rulesets.characters.queries import ListCharacters
from kronika.rulesets.common.house_rules import SetRules
from kronika.rulesets.realm.armies.commands.recruitment import ImportedArmies
from kronika.rulesets.realm.armies.queries import ListArmies
from kronika.rulesets.realm.land.commands import ImportMap, MapImported
from kronika.rulesets.realm.land.features import IMPORT_FEATURES
from kronika.rulesets.realm.land.rules import TERRAIN
from kronika.rulesets.realm.land.state import Hex
from kronika_projections.document import Block, Line
from kronika_projections.narration.sentences import narrate
from kronika_projections.views.presenters import present
from kronika_projections.views.realm.armies import roster_table
from kronika_web.incoming import Upload
from kronika_web.uploads.legend import chosen_legend, filed_legend
from kronika_web.uploads.rule_files import by_ids

Choices = Mapping[str, str]  # the controls beside a file's reading


class Kind(NamedTuple):
    verb: str  # how the log names it
    read: Callable[[Campaign, Upload, Choices], Command[Any]]
    # From its result, and the world as it would leave it.
    show: Callable[[Any, World], Iterable[Block]]


def reads_features(world: World, choices: Choices) -> bool:
    return bool(choices.get("features")) or world.rule(IMPORT_FEATURES)


def _map(
    campaign: Campaign, file: Upload, choices: Choices, read: Callable[..., ImportMap] = read_map
) -> Command[Any]:
    world = campaign.world()
    legend = filed_legend(campaign) | chosen_legend(world, choices)
    features = reads_features(world, choices)
    command = read(file.content, file.name, world.rule(TERRAIN), legend, features=features)
    with at_fault("shift"):
        shift = number(choices.get("shift", "").strip() or "0")
    return replace(command, layer=choices.get("layer", "").strip() or None, shift=shift)


def sketch(campaign: Campaign, file: Upload, choices: Choices) -> Command[Any]:
    return _map(campaign, file, choices, sketch_map)


def _roster(_campaign: Campaign, file: Upload, choices: Choices) -> Command[Any]:
    return read_roster(file.content, file.name, choices.get("kingdom") or None)


def _characters(_campaign: Campaign, file: Upload, choices: Choices) -> Command[Any]:
    return read_characters(file.content, file.name, choices.get("existing", ""))


def _rules(_campaign: Campaign, file: Upload, _choices: Choices) -> Command[Any]:
    return SetRules.of_file(by_ids(parse_toml(decode_text(file.content, file.name), file.name)))


def _land(result: MapImported, after: World) -> Iterable[Block]:
    _imported, *rest = present(result)
    extent = {"count": result.hexes, "first": result.first, "last": result.last}
    yield Line(_("Hexes: {count}, from {first} to {last}.", **extent), "good")
    yield from rest
    if any(hex.place for hex in after.written.values() if isinstance(hex, Hex)):
        yield Line(_("A player reads a hex's name as soon as he knows the hex."), "muted")


def _armies(result: ImportedArmies, after: World) -> Iterable[Block]:
    every, entered = ListArmies(with_gone=True).answer(after).armies, set(result.armies)
    return [roster_table(army for army in every if army.name in entered)]


def _cast(result: CharactersAdded, after: World) -> Iterable[Block]:
    return present(ListCharacters(result.names + result.updated).answer(after))


KINDS = {
    "map": Kind("map import", _map, _land),
    "roster": Kind("army import", _roster, _armies),
    "characters": Kind("character import", _characters, _cast),
    "rules": Kind("rules load", _rules, lambda _result, after: narrate(after.events)),
}
