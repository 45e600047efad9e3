"""A scene as text: three characters a hex, for terrain, what is built, and armies."""

from collections import defaultdict
from collections.abc import Iterator

from kronika.core.i18n import _
from kronika.rulesets.realm.land.labels import Position, is_staggered, position
from kronika.rulesets.realm.land.passages import revised
from kronika.rulesets.realm.land.rules import terrain_name
from kronika.rulesets.realm.land.state import improvement_name
from kronika_projections.document import Block, Facts, Heading, Line, Span, Verbatim
from kronika_projections.maps.captions import tell_army, tell_hex, tell_passage, tell_path
from kronika_projections.maps.scene import Scene, SceneArmy, SceneHex
from kronika_projections.views.presenters import shows

_TERRAIN: dict[str, Span] = {
    "plains": Span("."),
    "hills": Span("n", "warning"),
    "sea": Span("~", "accent"),
    "deep": Span("w", "accent"),
    "desert": Span(":", "warning"),
    "forest": Span("f", "good"),
    "rocky-desert": Span(";", "warning"),
    "fungus-forest": Span("g", "good"),
    "marsh": Span('"', "good"),
    "jungle": Span("j", "good"),
    "mountains": Span("^", "strong"),
    "tunnels": Span("o", "muted"),
}
_BUILT = {"fort": "#", "waterfront": "&", "highway": "=", "road": "-", "river": "s"}
_SETTLEMENT, _PASSAGE, _OTHER, _SEVERAL = "@", ">", "+", "*"
_CELL = 4
_MOST_LINES = 120


@shows(Scene)
def draw_text(scene: Scene) -> Iterator[Block]:
    if not scene.hexes:
        yield Line(_("There is no hex to show."))
        yield Line(_("`map set` and `map import` put hexes on the map."), "muted")
        return
    if len(scene.hexes) == 1:
        yield Line(tell_hex(scene.hexes[0]), "strong")
        yield from (Line(tell_army(army), indent=1) for army in scene.armies)
        return
    yield Heading(scene.title())
    for layer in scene.layers():
        yield from [Heading(layer, 2)] * bool(layer)
        yield from _grid(scene, layer)
    yield Line(",  ".join(_key(scene)), "muted")
    yield from _lists(scene)


def _grid(scene: Scene, layer: str) -> Iterator[Block]:
    hexes = {position(hex.hex): hex for hex in scene.hexes if hex.layer == layer}
    columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(*hexes, strict=True))
    if max(len(columns), len(rows)) > _MOST_LINES:
        yield Line(_("Too large for a terminal: name a part, as in `map show 0101..2020`."))
        return
    armies: dict[Position, list[int]] = defaultdict(list)
    for number, army in enumerate(scene.armies, 1):
        armies[position(army.hex)].append(number)
    by_columns = scene.layout.endswith("columns")
    yield Verbatim(
        [Span(" " * _CELL + "".join(f"{c:02}".ljust(_CELL) for c in columns).rstrip(), "muted")]
    )
    for row in rows:
        # With flat tops a row takes two lines: the higher columns, then the lower.
        for lower in (False, True) if by_columns else (False,):
            indent = 0 if by_columns else is_staggered(row, scene.layout) * _CELL // 2
            spans = [Span(("" if lower else f"{row:02}").ljust(_CELL + indent), "muted")]
            for column in columns:
                here = not by_columns or is_staggered(column, scene.layout) == lower
                hex = hexes.get((column, row)) if here else None
                spans += _cell(hex, armies[column, row]) if hex else [Span(" " * _CELL)]
            yield Verbatim(spans)


def _terrain_letter(id: str) -> Span:
    return _TERRAIN.get(id) or Span(id[:1].upper()[:1] or "?")


def _built_letter(hex: SceneHex) -> str:
    if hex.settlement:
        return _SETTLEMENT
    if hex.passages:
        return _PASSAGE
    return next((_BUILT[id] for id in _BUILT if id in hex.features), _OTHER if hex.features else "")


def _cell(hex: SceneHex, armies: list[int]) -> list[Span]:
    ground, built = _terrain_letter(hex.terrain), _built_letter(hex)
    mark = _SEVERAL if len(armies) > 1 or sum(armies) > 99 else "".join(map(str, armies))
    return [ground, Span(built, "strong") if built else ground, Span(mark.ljust(2), "bad")]


def _key(scene: Scene) -> Iterator[str]:
    for id in scene.terrain:
        yield f"{_terrain_letter(id).text * 2} {terrain_name(id)}"
    names = {letter: improvement_name(id) for id, letter in _BUILT.items()}
    names |= {
        _SETTLEMENT: _("settlement"),
        _PASSAGE: _("passage"),
        _OTHER: _("other improvement or feature"),
    }
    used = set(map(_built_letter, scene.hexes))
    yield from (f"{letter} {name}" for letter, name in names.items() if letter in used)
    if len({army.hex for army in scene.armies}) < len(scene.armies):
        yield f"{_SEVERAL} {_('several armies')}"


def _lists(scene: Scene) -> Iterator[Block]:
    ahead: dict[str, tuple[str, ...]] = defaultdict(tuple)
    for march in scene.marches:
        ahead[march.army] += march.path if march.planned else ()
    if scene.armies:
        yield Heading(_("Armies"), 2)
        yield Facts([(str(n), _army_line(army, ahead)) for n, army in enumerate(scene.armies, 1)])
    lands: dict[str, list[str]] = defaultdict(list)
    for hex in scene.hexes:
        if hex.owner:
            lands[hex.owner].append(hex.hex)
    if lands:
        yield Heading(_("Kingdoms"), 2)
        yield Facts([(kingdom, " ".join(labels)) for kingdom, labels in sorted(lands.items())])
    if passages := revised(passage for hex in scene.hexes for passage in hex.passages):
        yield Heading(_("Passages"), 2)
        yield Line(", ".join(map(tell_passage, passages)), indent=1)
    if named := [hex for hex in scene.hexes if hex.settlement or hex.place]:
        yield Heading(_("Places"), 2)
        yield Line(", ".join(f"{hex.hex} {hex.settlement or hex.place}" for hex in named), indent=1)


def _army_line(army: SceneArmy, ahead: dict[str, tuple[str, ...]]) -> str:
    path = ahead.get(army.army, ())
    return tell_path([tell_army(army), *path[1:]]) if path[:1] == (army.hex,) else tell_army(army)
