"""`serve` and `handout`: the two commands that the browser's package carries out."""

from contextlib import suppress
from pathlib import Path, PurePath

from kronika.campaign import Campaign
from kronika.core import BadInput, FileProblem, World
from kronika.core.i18n import _
from kronika_cli.handlers import CAMPAIGN, REALM, Call, Reply, task
from kronika_cli.output.destination import written
from kronika_cli.parsing.declarations import option, optional
from kronika_cli.session import JsonLines
from kronika_projections.document import Block, Line, Verbatim


@task("serve", "--open", "campaigns", "--host 0.0.0.0 --port 8000", panel=CAMPAIGN)
def serve(
    call: Call,
    folder: str | None = optional("Serve all the campaigns in it.", "FOLDER"),
    open_: bool = option("Also start the browser."),
    port: int | None = option("By default 8420, or any that is free."),
    host: str = option("Where to listen. By default only this computer can connect.", "ADDRESS"),
    address: str = option(
        "Where players reach it through a proxy. Only links from `invite` then open it.", "URL"
    ),
) -> Reply:
    """Open the campaign as a page in your browser.

    With no campaign at hand, a start page offers those in the folder, and makes new ones.
    Commands from the shell work meanwhile, and the page shows them. Ctrl+C stops it.
    """
    import sys
    import webbrowser

    from kronika_cli import page_language
    from kronika_cli.main import print_reply
    from kronika_web.server import Server

    if call.session.in_script or call.folder is None:
        raise BadInput.of("no-page-here")
    served, author = _served(call, folder), call.session.options.author
    server = Server(served, page_language, host, port, author, address)
    started = Reply(
        {"address": server.address, "port": server.port},
        lambda: _started(server.address, server.shared, bool(address)),
    )
    print_reply(started, as_json=call.options.json)
    sys.stdout.flush()
    if open_:
        webbrowser.open(server.address)
    with suppress(KeyboardInterrupt):
        server.run()
    return Reply(JsonLines(), tuple)


def _served(call: Call, folder: str | None) -> Path:
    if folder is None:
        return call.campaign.path if call.session.has_campaign() else call.path(".")
    if (path := call.path(folder)).is_file():
        Campaign.open(path).close()
    elif not path.is_dir():
        raise FileProblem.of("no-folder", path=folder)
    return path


def _started(address: str, shared: bool, proxied: bool) -> list[Block]:
    if proxied:
        return [Line(_("Serving at {address}. `kronika invite` gives the links.", address=address))]
    warning = _(
        "Other computers can connect, unencrypted. Whoever has this address is the game master."
    )
    return [
        Line(_("Open this address in a browser. Ctrl+C stops the page.")),
        Verbatim(address),
        *[Line(warning, "warning")] * shared,
    ]


@task(
    "handout",
    "--as Aldor --output aldor.html",
    "--all --output copies",
    panel=REALM,
    takes=frozenset({"at", "as_kingdom"}),
)
def handout(
    call: Call,
    output: str = option("The file to write; with --all, the folder.", "FILE", required=True),
    everyone: bool = option("One for each kingdom.", flag="--all"),
) -> Reply:
    """Write a player's copy: one HTML file of what the kingdom named by --as knows.

    It holds the map, the sheets, the latest reports and a form for orders.
    """
    world = call.world()
    if everyone == (world.viewer is not None):
        raise BadInput.of("handout-reader")
    if world.viewer is not None:
        call.write(output, _handout(call, world.viewer))
        return Reply({"kingdom": world.viewer, "file": output}, lambda: [written(output)])
    return _all_handouts(call, world, output)


def _all_handouts(call: Call, world: World, folder: str) -> Reply:
    from kronika.rulesets.realm.fog.known_state import kingdom_names
    from kronika_projections.reports.turn import file_stem

    files: dict[str, str] = {}
    taken: set[str] = set()
    for kingdom in kingdom_names(world):
        # The ending keeps it apart from a report in HTML, should both go into one folder.
        name = f"{file_stem(world.turn, kingdom, taken)}.handout.html"
        files[kingdom] = str(PurePath(folder) / name)
        call.write(files[kingdom], _handout(call, kingdom), new_folder=True)
    nobody = Line(_("There are no kingdoms yet. `kingdom add NAME` enters one."))
    handouts = [{"kingdom": kingdom, "file": path} for kingdom, path in files.items()]
    return Reply({"handouts": handouts}, lambda: list(map(written, files.values())) or [nobody])


def _handout(call: Call, kingdom: str) -> bytes:
    from kronika_cli import page_language
    from kronika_web.handout import handout_of
    from kronika_web.request_context import RequestContext, Shared

    view = {"as": kingdom, "at": call.options.at or ""}
    return handout_of(
        RequestContext(call.campaign, Shared(page_language), "handout", view)
    ).encode()
