"""The whole command language: a form for each command, and what the scripts of a page ask for."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from starlette.responses import JSONResponse, RedirectResponse, Response

from kronika.core.i18n import _
from kronika.core.words import join_words, split_line
from kronika.rulesets.characters.state import Character
from kronika.rulesets.realm.fog.known_state import kingdom_names
from kronika_cli.commands.help import summary
from kronika_cli.handlers import PANELS
from kronika_cli.parsing.router import command_at, declaration_of, every_command
from kronika_cli.prompt.completer import complete
from kronika_projections.document import Line
from kronika_web.forms.lines import field_name, path_of
from kronika_web.markup import told
from kronika_web.request_context import Visit
from kronika_web.session_pool import tell_news

_MOST_COMPLETIONS = 40
_FOR_THE_TERMINAL = ("backup", "completion", "demo", "handout", "play", "serve")


def front(visit: Visit) -> Response:
    only_fights = not kingdom_names(visit.world) and visit.world.every(Character)
    return RedirectResponse("fights" if only_fights else "realm", 303)


def commands(visit: Visit) -> str:
    if "command" not in visit.query:
        panels = {
            panel: [(" ".join(path), summary(path)) for path in _offered(panel)] for panel in PANELS
        }
        return visit.render("commands", panels=panels)
    path = path_of(visit.query["command"])
    command = command_at(path)
    return visit.render(
        "command",
        name=" ".join(path),
        command=command,
        about=told([Line(_(command.help or ""))]),
        parameters=[(field_name(one), one) for one in command.params if not _is_file(one)],
    )


def show(visit: Visit) -> str:
    """Any line that only reads, such as the `why` behind a number."""
    line = visit.text("line")
    return visit.render("document", title=line, document=visit.read(*split_line(line)), line=True)


def news(visit: Visit) -> Response:
    newest = tell_news(visit.campaign.log.operation(visit.head)) if not visit.viewer else ""
    return JSONResponse({"head": visit.head, "text": newest})


def completions(visit: Visit) -> Response:
    line = visit.query.get("line", "")
    found = complete(line, visit.campaign.world, None)
    start = line[: len(line) - found.replaces]
    words = found.words[:_MOST_COMPLETIONS]
    return JSONResponse([[start + join_words([word.text]), word.hint] for word in words])


@cache
def _offered(panel: str) -> list[tuple[str, ...]]:
    return [path for path in _without_files() if declaration_of(path[0]).panel == panel]


def _without_files() -> Iterator[tuple[str, ...]]:
    for path in every_command():
        needs_file = any(one.required and _is_file(one) for one in command_at(path).params)
        if not needs_file and path[0] not in _FOR_THE_TERMINAL:
            yield path


def _is_file(parameter: Any) -> bool:
    return "FILE" in (parameter.metavar or "") or parameter.name in ("file", "export", "output")
