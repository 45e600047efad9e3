"""The page on which files are brought in, and seen as they were read before they are kept."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from markupsafe import Markup

from kronika.core import KronikaError, World
from kronika.formats.maps.reader import BETWEEN_WORDS, MapWord, map_words
from kronika.rulesets.realm.fog.known_state import kingdom_names
from kronika.rulesets.realm.land.commands import MapImported
from kronika.rulesets.realm.land.features import IMPORT_FEATURES
from kronika.rulesets.realm.land.rules import TERRAIN
from kronika.rulesets.realm.land.state import Hex
from kronika_projections.document import Line
from kronika_projections.maps.pictures import draw_land
from kronika_projections.maps.scene import ShowMap
from kronika_projections.views.realm.orders import reading_lines, verdict_summary
from kronika_web.incoming import Upload
from kronika_web.markup import document_html, error_html
from kronika_web.request_context import RequestContext
from kronika_web.uploads import legend, posts
from kronika_web.uploads.kinds import KINDS, Choices, reads_features, sketch
from kronika_web.uploads.tray import Tray, mark_of

_MOST_WORDS = 200  # of a map's, in each of its two lists
_LARGEST_PICTURE = 5_000  # hexes


class Reading(NamedTuple):
    name: str
    mark: str
    sound: bool
    told: Markup
    picture: Markup = Markup()
    places: Mapping[str, list[str]] = {}  # the hexes of each word that has no meaning yet


def uploads(ctx: RequestContext) -> str:
    waiting = {kind: file for kind in KINDS for file in Tray(ctx.campaign.path, kind).files}
    words = _map_words(ctx, waiting["map"]) if "map" in waiting else []
    return ctx.render(
        "uploads/page",
        legend.tell_meaning,
        readings={kind: _reading(ctx, kind, file) for kind, file in waiting.items()},
        unknown=[word for word in words if word.needed][:_MOST_WORDS],
        known=[word for word in words if not word.needed][:_MOST_WORDS],
        terrains=legend.terrain_choices(ctx.world),
        ways=list(legend.additions().items()),
        always_features=ctx.world.rule(IMPORT_FEATURES),
        kingdoms=kingdom_names(ctx.world),
        filed_posts=filed_posts(ctx),
        posts_wait=bool(Tray(ctx.campaign.path, "orders").files),
    )


def filed_posts(ctx: RequestContext) -> Markup:
    """The files of orders that wait, as the turn's screen shows them too."""
    files = Tray(ctx.campaign.path, "orders").files
    return Markup(
        ctx.render(
            "uploads/posts",
            *(document_html, error_html, reading_lines, verdict_summary),
            posts=posts.read_posts(ctx.campaign, files, _choices(ctx, "orders")),
            mark=mark_of(*files),
            kingdoms=kingdom_names(ctx.world),
            left_out=posts.LEFT_OUT,
        )
    )


def _choices(ctx: RequestContext, kind: str) -> Choices:
    sent = ctx.feedback_slot.feedback
    return sent.typed if sent and sent.typed and sent.form == f"keep-{kind}" else {}


def _reading(ctx: RequestContext, kind: str, file: Upload) -> Reading:
    trial = ctx.world.scratch()
    try:
        command = KINDS[kind].read(ctx.campaign, file, _choices(ctx, kind))
        ctx.campaign.preview(command)  # which checks it as playing would
        result = command.decide(trial)
    except KronikaError as error:
        reading = Reading(file.name, mark_of(file), False, error_html(error))
        return _sketched(ctx, file, reading) if error.code == "legend-needed" else reading
    notes = (Line(note, "warning") for note in trial.notes)
    told = document_html([*KINDS[kind].show(result, trial), *notes])
    picture = _picture(result, trial) if kind == "map" else Markup()
    return Reading(file.name, mark_of(file), True, told, picture)


def _picture(result: MapImported, after: World) -> Markup:
    if result.hexes > _LARGEST_PICTURE:
        return Markup()
    return Markup(draw_land(ShowMap((f"{result.first}..{result.last}",)).answer(after)))


def _sketched(ctx: RequestContext, file: Upload, reading: Reading) -> Reading:
    """With where the unknown words lie, since a tile's number alone tells nothing."""
    trial, places = ctx.world.scratch(), defaultdict(list)
    try:
        result = sketch(ctx.campaign, file, _choices(ctx, "map")).decide(trial)
    except KronikaError:
        return reading  # that is told once the words are known
    for hex in trial.every(Hex):
        for word in hex.place.split(BETWEEN_WORDS):
            places[word].append(hex.name)
    return reading._replace(picture=_picture(result, trial), places=dict(places))


def _map_words(ctx: RequestContext, file: Upload) -> list[MapWord]:
    """A word stays among the unknown ones once he has chosen its meaning."""
    terrains = ctx.world.rule(TERRAIN)
    features = reads_features(ctx.world, _choices(ctx, "map"))
    try:
        filed = legend.filed_legend(ctx.campaign)
        return map_words(file.content, file.name, terrains, filed, features=features)
    except KronikaError:
        return []  # its reading tells why
