from collections.abc import Iterator
from pathlib import PurePath
from typing import Annotated

from typer import Argument, Option

from kronika.core.errors import BadInput, Refusal
from kronika.core.text import N_, _
from kronika_cli.commands.map import app
from kronika_cli.handlers import Call, Reply, Task, shows
from kronika_cli.options import READING
from kronika_projections.document import Block, Line
from kronika_projections.maps.scene import Scene, ShowMap

Area = Annotated[
    list[str] | None,
    Argument(metavar="[HEX...]", help=N_("Only these hexes or rectangles, such as 0101..1008.")),
]


@app.command(
    "show",
    help=N_("Show the map, a part of it, or one hex in detail."),
    epilog="map show\nmap show 0101..1008\nmap show 0203",
)
def show(area: Area = None) -> ShowMap:
    return ShowMap(tuple(area or ()))


@app.command(
    "draw",
    help=N_("Draw the map as an SVG or PNG picture."),
    epilog="map draw --output realm.png\nmap draw 0101..1008 --output north.svg --at turn:3",
)
def draw(
    output: Annotated[
        str, Option("--output", metavar="FILE", help=N_("A name that ends in .svg or .png."))
    ],
    area: Area = None,
    title: Annotated[
        str | None, Option(metavar="TEXT", help=N_("In place of the usual title."))
    ] = None,
) -> Task:
    kind = PurePath(output).suffix.lower()
    if kind not in (".svg", ".png"):
        raise BadInput(
            _("{path} does not say which kind of picture to draw.", path=output),
            _("End the name with .svg or .png."),
        )

    def run(call: Call) -> Reply:
        from kronika_projections.maps.png import draw_png
        from kronika_projections.maps.svg import draw_svg

        scene = call.ask(ShowMap(tuple(area or ())))
        if not scene.hexes:
            raise Refusal(
                _("There is no hex to show."), _("`map set` and `map import` put hexes on the map.")
            )
        call.write(
            output, draw_png(scene, title) if kind == ".png" else draw_svg(scene, title).encode()
        )
        told = _("The map is saved in {path}.", path=output)
        return Reply({"file": output, "hexes": len(scene.hexes)}, lambda: [Line(told)])

    return Task(run, READING)


@shows(Scene)
def _scene(scene: Scene) -> Iterator[Block]:
    from kronika_projections.maps.letters import draw_text

    return draw_text(scene)
