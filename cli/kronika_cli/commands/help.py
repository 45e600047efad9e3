"""`help`, drawn from the handlers and shown in the user's language."""

from collections.abc import Iterator
from typing import Any

from kronika.core.i18n import _
from kronika_cli.handlers import CAMPAIGN, PANELS, Call, Reply, task
from kronika_cli.output.terminal import render
from kronika_cli.parsing.declarations import Words, optional
from kronika_cli.parsing.options import SHARED_OPTIONS
from kronika_cli.parsing.router import (
    command_at,
    commands_of,
    declaration_of,
    first_words,
    is_group,
    parameter_name,
    route,
)
from kronika_projections.document import Block, Facts, Heading, Line, Verbatim


def summary(path: tuple[str, ...]) -> str:
    """The first paragraph of a command's help, or of its group's."""
    group_help = declaration_of(path[0]).help if len(path) == 1 else ""
    return _(group_help or command_at(path).help or "").partition("\n")[0]


def overview() -> Iterator[Block]:
    yield Line(_("Kronika keeps a tabletop campaign as a log that can be replayed and undone."))
    yield Line(_("New here? `kronika demo` shows it; `kronika help COMMAND` explains a command."))
    for panel in PANELS:
        words = [word for word in first_words() if declaration_of(word).panel == panel]
        if words:
            yield Heading(_(panel))
            yield Facts([(word, summary((word,))) for word in words])
    yield from shared_options()


def shared_options() -> Iterator[Block]:
    yield Heading(_("Options for any command, before it or after"))
    yield Facts([(f"{', '.join(o.flags)} {o.metavar}".strip(), _(o.help)) for o in SHARED_OPTIONS])


def group_help(word: str) -> Iterator[Block]:
    seconds = [second for second in commands_of(word) if second]
    if seconds:
        yield Heading(summary((word,)))
        yield Facts([(f"{word} {second}", summary((word, second))) for second in seconds])


def command_help(path: tuple[str, ...]) -> Iterator[Block]:
    command = command_at(path)
    arguments = [p for p in command.params if p.param_type_name == "argument"]
    options = [p for p in command.params if p.param_type_name == "option"]
    usage = [
        *path,
        *(parameter_name(p) if p.required else f"[{parameter_name(p)}]" for p in arguments),
        *(_option_usage(p) for p in options if p.required),
    ]
    yield Heading(" ".join(["kronika", *usage]))
    yield from map(Line, _(command.help or "").split("\n"))
    described = [(parameter_name(p), _parameter_help(p)) for p in arguments]
    described += [(_option_usage(p), _parameter_help(p)) for p in options]
    if described:
        yield from (Line(), Facts(described))
    if command.epilog:
        examples = "\n".join(f"  kronika {line}" for line in command.epilog.splitlines())
        yield from (Line(), Line(_("For example:"), "muted"), Verbatim(examples))


def _option_usage(option: Any) -> str:
    flags = ", ".join([*option.opts, *option.secondary_opts])
    if option.is_flag:
        return flags
    metavar = option.metavar or ("N" if option.type.name.startswith("int") else "TEXT")
    return f"{flags} {metavar}{'...' * option.multiple}"


def _parameter_help(parameter: Any) -> str:
    text = _(parameter.help or "")
    if parameter.default and parameter.default is not True:
        return _("{help} Default: {value}.", help=text, value=parameter.default)
    return text


@task("help", "fence round", panel=CAMPAIGN, context_settings={"ignore_unknown_options": True})
def help_(call: Call, words: Words = optional("A command.", "COMMAND")) -> Reply:
    """List the commands, or explain one."""
    if not words:
        blocks = list(overview())
    else:
        path, _arguments = route([word for word in words if word[:1] != "-"] or ["help"])
        blocks = [] if is_group(path) else list(command_help(path))
        blocks += group_help(path[0]) if len(path) == 1 else []
    return Reply({"help": render(blocks)}, lambda: blocks)
