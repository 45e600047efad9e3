"""A map's legend: from a file that came with it, and from the lists beside its words."""

from collections.abc import Mapping

from kronika.campaign import Campaign
from kronika.core import World
from kronika.core.i18n import _
from kronika.core.names import fold, fold_id
from kronika.formats.maps.legend import MARK_WORDS, Meaning, read_legend
from kronika.formats.text import decode_text
from kronika.rulesets.realm.land.features import feature_name
from kronika.rulesets.realm.land.rules import TERRAIN, pick_terrain, terrain_name
from kronika_projections.views.realm.land import tell_ground, way_names
from kronika_web.incoming import Upload
from kronika_web.uploads.tray import Tray

LEFT_OUT = "-"


def legend_in(file: Upload, world: World) -> dict[str, Meaning]:
    return read_legend(decode_text(file.content, file.name), file.name, world.rule(TERRAIN))


def filed_legend(campaign: Campaign) -> dict[str, Meaning]:
    files = Tray(campaign.path, "legend").files
    return legend_in(files[0], campaign.world()) if files else {}


def chosen_legend(world: World, choices: Mapping[str, str]) -> dict[str, Meaning]:
    """From the controls `terrain=WORD` and `with=WORD`."""
    legend, known = {}, additions()
    for control in choices:
        if control.startswith("terrain="):
            word = control.partition("=")[2]
            terrain, way = choices[control], choices.get(f"with={word}", "")
            if terrain or way:
                id = None if terrain in ("", LEFT_OUT) else pick_terrain(world, terrain)
                legend[fold_id(word)] = Meaning(id, frozenset({way} & known.keys()))
    return legend


def terrain_choices(world: World) -> list[tuple[str, str]]:
    names = sorted(((id, terrain_name(id)) for id in world.rule(TERRAIN)), key=lambda p: fold(p[1]))
    return [*names, (LEFT_OUT, _("no terrain: leave the word out"))]


def additions() -> dict[str, str]:
    """What a word can add to a hex's terrain."""
    return way_names() | {id: feature_name(id) for id in MARK_WORDS.values()}


def tell_meaning(meaning: Meaning) -> str:
    ids = filter(None, [meaning.terrain, *sorted(meaning.ways)])
    told = " + ".join(map(tell_ground, ids)) or _("left out")
    return _("{terrain}, if the hex has no other", terrain=told) if meaning.minor else told
