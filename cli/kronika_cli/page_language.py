"""The command language as the page sees it: this module is its `CommandLanguage`."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import msgspec

from kronika.campaign import Campaign
from kronika.core import BadInput
from kronika.core.i18n import _, current_language, speaking
from kronika.core.names import pick_id
from kronika.core.words import join_words, split_names
from kronika_cli.commands.demo import play_script, samples
from kronika_cli.commands.help import summary
from kronika_cli.handlers import PANELS
from kronika_cli.parsing import log_line, router
from kronika_cli.parsing.options import Options, split_options
from kronika_cli.prompt import completer
from kronika_cli.session import Session
from kronika_projections.document import Block, Verbatim

_FOR_THE_TERMINAL = (
    *("backup", "completion", "demo", "handout", "play", "serve"),
    *("deadline", "invite", "notify", "players", "release"),
)

spell = log_line.spell


class Control(NamedTuple):
    control: str
    label: str
    help: str
    kind: str  # text, words, lines, switch or yes-no
    required: bool


def run(campaign: Campaign, words: Sequence[str]) -> list[Block]:
    options, reply = split_options(words)[0], Session(Options(), campaign).run_line(words, None)
    if options.json:
        return [Verbatim(msgspec.json.format(msgspec.json.encode(reply.result).decode()))]
    with speaking(options.lang or current_language()):
        return list(reply.blocks())


def play_sample(campaign: Campaign, name: str) -> None:
    play_script(Session(Options(), campaign), pick_id(name, samples(), None, "unknown-sample"))


def complete(campaign: Campaign, line: str) -> list[tuple[str, str]]:
    found = completer.complete(line, campaign.world, None)
    start = line[: len(line) - found.replaces]
    return [(start + join_words([word.text]), word.hint) for word in found.words]


def panels() -> dict[str, list[tuple[str, str]]]:
    return {_(panel): [(" ".join(p), summary(p)) for p in _offered(panel)] for panel in PANELS}


def describe(command: str) -> dict[str, object]:
    found = router.command_at(path := _path_of(command))
    return {
        "name": " ".join(path),
        "help": _(found.help or ""),
        "examples": (found.epilog or "").splitlines(),
        "parameters": [_described(one) for one in found.params if not _is_file(one)],
    }


def words_of(command: str, fields: Sequence[tuple[str, str]], names: Sequence[str]) -> list[str]:
    path, arguments, options = _path_of(command), list[str](), dict[str, object]()
    for parameter in router.command_at(path).params:
        one = _described(parameter)
        given = [value for name, value in fields if name == one.control and value.strip()]
        if one.kind == "words":
            arguments += (word for value in given for word in split_names(value, names))
        elif parameter.param_type_name != "option":
            arguments += log_line.line_words("", *map(str.strip, given))
        elif one.kind in ("text", "lines"):
            lines = (line for value in given for line in value.rstrip().splitlines())
            options[one.control] = tuple(lines if one.kind == "lines" else map(str.strip, given))
        elif given == ["off"]:
            options |= {flag.lstrip("-"): True for flag in parameter.secondary_opts[:1]}
        else:
            options[one.control] = bool(given)
    why = dict(fields).get("why", "").strip()
    return [*path, *arguments, *log_line.line_words("", **options, why=why)]


def _described(parameter: Any) -> Control:
    label, help = router.parameter_name(parameter), _(parameter.help)
    if parameter.param_type_name != "option":
        kind = "words" if parameter.nargs == -1 else "text"
        return Control(parameter.name, label, help, kind, parameter.required)
    kind = "lines" if parameter.multiple else "switch" if parameter.is_flag else "text"
    kind = "yes-no" if parameter.secondary_opts else kind
    return Control(label.lstrip("-"), label, help, kind, parameter.required)


def _path_of(command: str) -> tuple[str, ...]:
    path, rest = router.route(command.split() or ["help"])
    if rest or router.is_group(path):
        raise BadInput.of("unknown-command", name=command)
    return path


@cache
def _offered(panel: str) -> list[tuple[str, ...]]:
    return [
        path
        for path in router.every_command()
        if router.declaration_of(path[0]).panel == panel
        and path[0] not in _FOR_THE_TERMINAL
        and not any(one.required and _is_file(one) for one in router.command_at(path).params)
    ]


def _is_file(parameter: Any) -> bool:
    return "FILE" in (parameter.metavar or "") or parameter.name in ("file", "export", "output")
