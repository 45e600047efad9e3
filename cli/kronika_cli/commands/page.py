"""`serve` and `handout`: the two commands that the browser's package carries out."""

from contextlib import suppress
from typing import Annotated

from typer import Option

from kronika.core import BadInput
from kronika.core.i18n import N_, _
from kronika_cli.handlers import CAMPAIGN, REALM, Call, Reply, Task, first_word, handler
from kronika_cli.session import JsonLines
from kronika_projections.document import Block, Line, Verbatim

first_word("serve", CAMPAIGN)
first_word("handout", REALM)


@handler(
    "serve",
    help=N_(
        "Open the campaign as a page in your browser.\n"
        "Commands from the shell work meanwhile, and the page shows them. Ctrl+C stops it."
    ),
    epilog="serve --open\nserve --host 0.0.0.0 --port 8000",
)
def serve(
    open_: Annotated[bool, Option("--open", help=N_("Also start the browser."))] = False,
    port: Annotated[
        int | None, Option(metavar="N", help=N_("By default 8420, or any that is free."))
    ] = None,
    host: Annotated[
        str,
        Option(
            metavar="ADDRESS",
            help=N_("Where to listen. By default only this computer can connect."),
        ),
    ] = "",
) -> Task:
    def run(call: Call) -> Reply:
        import sys
        import webbrowser

        from kronika_cli import page_language
        from kronika_cli.main import print_reply
        from kronika_web.server import Server

        if call.session.in_script or call.folder is None:
            raise BadInput.of("no-page-here")
        campaign = call.campaign
        server = Server(campaign.path, page_language, host, port, campaign.author)
        started = Reply(
            {"address": server.address}, lambda: _started(server.address, server.shared)
        )
        print_reply(started, as_json=call.options.json)
        sys.stdout.flush()
        if open_:
            webbrowser.open(server.address)
        with suppress(KeyboardInterrupt):
            server.run()
        return Reply(JsonLines(), tuple)

    return Task(run)


def _started(address: str, shared: bool) -> list[Block]:
    warning = _(
        "Other computers can connect, unencrypted. Whoever has this address is the game master."
    )
    return [
        Line(_("Open this address in a browser. Ctrl+C stops the page.")),
        Verbatim(address),
        *[Line(warning, "warning")] * shared,
    ]


@handler(
    "handout",
    help=N_(
        "Write a player's copy: one HTML file of what the kingdom named by --as knows.\n"
        "It holds the map, the sheets, the latest reports and a form for orders."
    ),
    epilog="handout --as Aldor --output aldor.html",
)
def handout(
    output: Annotated[
        str, Option(metavar="FILE", help=N_("Write it to a file, replacing an older one."))
    ],
) -> Task:
    def run(call: Call) -> Reply:
        from kronika_cli import page_language
        from kronika_web.handout import handout_of
        from kronika_web.request_context import RequestContext, Shared

        if (kingdom := call.world().viewer) is None:
            raise BadInput.of("handout-reader")
        view = {"as": kingdom, "at": call.options.at or ""}
        ctx = RequestContext(call.campaign, Shared(page_language), "handout", view)
        call.write(output, handout_of(ctx).encode())
        written = Line(_("Written: {path}", path=output))
        return Reply({"kingdom": kingdom, "file": output}, lambda: [written])

    return Task(run, frozenset({"at", "as_kingdom"}))
