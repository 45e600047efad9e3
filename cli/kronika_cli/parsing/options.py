"""The options that may stand anywhere on any line."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import msgspec

from kronika.core import ERROR_TABLES, BadInput
from kronika.core.i18n import LANGUAGES, N_, Language, _
from kronika.core.words import check_words, join_words

# Here, since the package itself must import nothing before `start` has tuned the collector.
ERROR_TABLES.append("kronika_cli")


class Repeat(NamedTuple):
    """An option that takes one value was given another after it."""

    left_out: str
    kept: str

    def note(self) -> str:
        return _(
            "An option is repeated, so the last one counts: {kept}. Left out: {left_out}.",
            kept=self.kept,
            left_out=self.left_out,
        )


def repeats_in(given: Iterable[Sequence[str]]) -> tuple[Repeat, ...]:
    """From what was given for each option, in the line's order. The same again is no loss."""
    return tuple(
        Repeat(", ".join(lost), ways[-1])
        for ways in given
        if (lost := [way for way in dict.fromkeys(ways) if way != ways[-1]])
    )


class Options(msgspec.Struct, frozen=True):
    campaign: str | None = None
    json: bool = False
    lang: Language | None = None
    verbose: bool = False
    help: bool = False
    version: bool = False
    author: str | None = None
    label: str = ""
    why: str = ""
    reroll: bool = False
    dry_run: bool = False
    at: str | None = None
    as_recorded: bool = False
    as_kingdom: str | None = None
    repeats: tuple[Repeat, ...] = ()


class SharedOption(NamedTuple):
    field: str
    flags: tuple[str, ...]
    metavar: str  # empty for a switch
    help: str


SHARED_OPTIONS = (
    SharedOption(
        "campaign",
        ("-c", "--campaign"),
        "FILE",
        N_("The campaign. By default KRONIKA_CAMPAIGN, or this folder's one *.kronika file."),
    ),
    SharedOption("json", ("--json",), "", N_("Answer in JSON.")),
    SharedOption("lang", ("--lang",), "en|pl", N_("The language; by default the system's.")),
    SharedOption("verbose", ("-v", "--verbose"), "", N_("Show every die and modifier.")),
    SharedOption("label", ("--label",), "NAME", N_("Writing: bookmark this operation.")),
    SharedOption("why", ("--why",), "TEXT", N_("Writing: record the reason.")),
    SharedOption("author", ("--author",), "NAME", N_("Writing: who is recorded as doing it.")),
    SharedOption("reroll", ("--reroll",), "", N_("Writing: roll fresh dice. Needs --why.")),
    SharedOption("dry_run", ("--dry-run",), "", N_("Writing: only say what would happen.")),
    SharedOption("at", ("--at",), "OP", N_("Reading: after that operation, label or turn:N.")),
    SharedOption(
        "as_recorded",
        ("--as-recorded",),
        "",
        N_("Reading, with --at: as it stood then, before later undos and amendments."),
    ),
    SharedOption("as_kingdom", ("--as",), "KINGDOM", N_("Reading: only what that kingdom knows.")),
    SharedOption("help", ("-h", "--help"), "", N_("Explain a command.")),
    SharedOption("version", ("--version",), "", N_("Show Kronika's version.")),
)
_BY_FLAG = {flag: option for option in SHARED_OPTIONS for flag in option.flags}

WRITING = frozenset({"label", "why", "reroll", "dry_run"})
PAST = frozenset({"at", "as_recorded"})
READING = PAST | {"as_kingdom"}


def split_options(words: Sequence[str]) -> tuple[Options, list[str]]:
    """Take the shared options out of a line."""
    check_words(words)
    values: dict[str, Any] = {}
    ways: dict[str, list[str]] = {}
    rest = []
    remaining = iter(words)
    for word in remaining:
        flag, equals, value = word.partition("=")
        option = _BY_FLAG.get(flag.lower() if flag.startswith("--") else flag)
        if option is None or (equals and not option.metavar):
            rest.append(word)
        elif not option.metavar:
            values[option.field] = True
        elif given := (value if equals else next(remaining, "")).strip():
            values[option.field] = given
            ways.setdefault(option.field, []).append(join_words([option.flags[-1], given]))
        else:
            raise BadInput.of("option-value", option=flag, usage=f"{flag} {option.metavar}")
    if "lang" in values:
        values["lang"] = values["lang"].lower()
        if values["lang"] not in LANGUAGES:
            raise BadInput.of(
                "unknown-language", language=values["lang"], choices=", ".join(LANGUAGES)
            )
    return Options(**values, repeats=repeats_in(ways.values())), rest


def check_options(options: Options, accepted: frozenset[str], command: str) -> None:
    """Refuse an option that a command would ignore: an ignored --as would give secrets away."""
    for option in SHARED_OPTIONS:
        if option.field in (WRITING | READING) - accepted and getattr(options, option.field):
            raise BadInput.of("option-refused", command=command, option=option.flags[-1])
    if options.as_recorded and options.at is None and "at" in accepted:
        raise BadInput.of("no-moment")
