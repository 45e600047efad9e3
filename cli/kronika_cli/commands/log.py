"""The commands that read history: `log`, `state`, `diff` and `audit`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from typing import Annotated

import msgspec
from typer import Argument, Option

from kronika.campaign import Campaign
from kronika.core import Aggregate, BadInput, World
from kronika.core.i18n import N_, _
from kronika.history.audit import Finding, FindingKind, audit
from kronika.history.differences import Difference, differences, streams_between
from kronika.history.log_lines import LogFilter, read_log
from kronika.history.rounds import entered_name
from kronika.journal.log import Log
from kronika.journal.references import turn_not_played
from kronika.journal.replay import END_OF_TIME, Replay, digest, live_state
from kronika_cli.handlers import (
    CAMPAIGN,
    HISTORY,
    Call,
    Reply,
    Task,
    fields_of,
    first_word,
    handler,
)
from kronika_cli.output.terminal import progress_bar
from kronika_cli.parsing.options import PAST, READING
from kronika_projections.document import Block, Facts, Heading, Line
from kronika_projections.narration.revisions import retold
from kronika_projections.narration.sentences import narrate
from kronika_projections.views.differences import difference_blocks
from kronika_projections.views.log import operation_account

first_word("log", HISTORY)

Name = str | None

first_word("state", CAMPAIGN)

_LISTED = {
    "character": N_("Characters"),
    "fight": N_("Fights under way"),
    "clash": N_("Clashes under way"),
    "kingdom": N_("Kingdoms"),
    "army": N_("Armies"),
    "battle": N_("Battles under way"),
    "hex": N_("Hexes"),
    "rule": N_("House rules"),
}
_NAMED = ("character", "kingdom", "army", "rule")
_MOST_NAMES = 12

first_word("diff", HISTORY)

first_word("audit", HISTORY)

_TITLES: dict[FindingKind, str] = {
    "newer-code": N_("This version of Kronika would decide otherwise"),
    "house-rule": N_("Today's house rules would decide otherwise"),
    "override": N_("The game master's overrides"),
    "reroll": N_("Fresh dice"),
    "corrected-die": N_("Corrected dice"),
    "amendment": N_("Amendments"),
    "voided-rolls": N_("Rolls that were undone"),
    "undone": N_("Other commands that were undone"),
    "changed-after-dice": N_("Played differently after the dice were seen"),
    "after-nonce": N_("Entered after the turn's nonce"),
}
_MOST_LISTED = 10
_MOST_LINES = 8


@handler(
    "log",
    help=N_(
        "List the operations, or show one in full, with every version of it.\n"
        "Here --author NAME keeps only what that person entered."
    ),
    epilog="log --kingdom Aldor --turn 3\nlog --voided\nlog 12",
)
def log(
    operation: Annotated[
        Name, Argument(metavar="OP", help=N_("A number or label, to show in full."))
    ] = None,
    turn: Annotated[int | None, Option(help=N_("Only this turn."))] = None,
    fight: Annotated[
        Name, Option("--fight", "--battle", metavar="NAME", help=N_("Only this fight or battle."))
    ] = None,
    character: Annotated[Name, Option(metavar="NAME", help=N_("Only this character."))] = None,
    kingdom: Annotated[Name, Option(metavar="NAME", help=N_("Only this kingdom."))] = None,
    army: Annotated[Name, Option(metavar="NAME", help=N_("Only this army."))] = None,
    kind: Annotated[
        str,
        Option(metavar="WORD", help=N_("Only such commands or events: undo, army, wounded…")),
    ] = "",
    voided: Annotated[
        bool, Option("--voided", help=N_("Also what was undone, by whom and why."))
    ] = False,
    limit: Annotated[int, Option(help=N_("At most this many, the newest; 0 for all."))] = 20,
    before: Annotated[int | None, Option(help=N_("Only operations older than this one."))] = None,
) -> Task:
    def run(call: Call) -> Reply:
        if (viewer := call.world().viewer) is not None:
            others = (operation, fight, character, kingdom, before, call.options.author)
            if voided or any(other is not None for other in others):
                raise BadInput.of("known-log")
            return _known(call, viewer, turn, army or "", kind)
        if operation is not None:
            account = operation_account(call.campaign, operation, **call.view)
            versions = [fields_of(one) for one in account.versions]
            return call.reply(account, fields_of(account.line) | {"versions": versions})
        subjects = {"fight": fight, "character": character, "kingdom": kingdom, "army": army}
        timeline = call.timeline()
        wanted = LogFilter(
            turn=turn,
            names=[entered_name(timeline, of, name) for of, name in subjects.items() if name],
            kind=kind,
            author=call.options.author or "",
            voided=voided,
            before=before,
        )
        page = read_log(timeline, wanted, limit if limit > 0 else timeline.moment.recorded)
        if not page.more:
            return call.reply(page)
        older = _("`log --before {number}` shows older ones.", number=page.operations[0].operation)
        return call.reply(page).closing(older)

    return Task(run, READING)


def _known(call: Call, kingdom: str, turn: int | None, army: str, kind: str) -> Reply:
    from kronika_projections.reports.known_log import known_log, known_log_blocks

    turns = known_log(call.timeline(), kingdom, turn, army=army, kind=kind)
    listed = [fields_of(one) for one in turns]
    return Reply({"turns": listed}, lambda: known_log_blocks(turns, details=call.options.verbose))


@handler(
    "state",
    help=N_("Sum up the campaign, with a hash for telling whether two states are the same."),
    epilog="state --at turn:1",
)
def state() -> Task:
    def run(call: Call) -> Reply:
        world = call.world()
        things, hashed = _all(call) if world.viewer is None else (_known_state(world), None)
        counts, turn = Counter(thing.kind for thing in things), world.turn

        def describe(kind: str) -> str:
            names = [thing.name for thing in things if thing.kind == kind and kind in _NAMED]
            shown = names[:_MOST_NAMES] + ["…"] * (len(names) > _MOST_NAMES)
            return f"{counts[kind]}: {', '.join(shown)}" if names else str(counts[kind])

        facts = [(_(title), describe(kind)) for kind, title in _LISTED.items() if counts[kind]]
        title = world.viewer or call.campaign.path.name
        return Reply(
            {"digest": hashed, "turn": turn, "counts": dict(counts)},
            lambda: [
                Heading(_("{path}, turn {turn}", path=title, turn=turn)),
                Facts([*facts, (_("Digest"), hashed)] if hashed else facts),
            ],
        )

    return Task(run, READING)


def _all(call: Call) -> tuple[list[Aggregate], str]:
    with progress_bar(_("Replaying")) as progress:
        state = live_state(call.campaign.log, call.replay().moment, progress)
    return [thing for _stream, thing in state], digest(state)


def _known_state(world: World) -> list[Aggregate]:
    """A kingdom gets no digest: it would change with what others do in secret."""
    from kronika.rulesets.realm.fog.known_state import known_streams

    things = map(world.source.load, known_streams(world))
    return [thing for thing in things if thing and thing.tracked and not thing.is_empty()]


@handler(
    "diff",
    help=N_("Show what differs between two moments, or between this campaign and a fork."),
    epilog="diff turn:2 turn:3\ndiff raised --as-recorded\ndiff --against what-if.kronika",
)
def diff(
    first: Annotated[
        str | None, Argument(metavar="FROM", help=N_("An operation, a label or turn:N."))
    ] = None,
    second: Annotated[
        str | None, Argument(metavar="TO", help=N_("Another; else the present."))
    ] = None,
    against: Annotated[
        str | None, Option(metavar="FILE", help=N_("Take TO from another campaign."))
    ] = None,
) -> Task:
    if first is None and against is None:
        raise BadInput.of("no-comparison")

    def run(call: Call) -> Reply:
        recorded = call.options.as_recorded
        with ExitStack() as stack:
            other = (
                stack.enter_context(Campaign.open(call.path(against))) if against else call.campaign
            )
            if (kingdom := call.options.as_kingdom) is None:
                found = _compare(
                    call.campaign.replay(first, as_recorded=recorded),
                    other.replay(second, as_recorded=recorded),
                    None if against else call.campaign.log,
                )
            else:
                found = _compare_known(
                    call.campaign.world(first, as_recorded=recorded, as_kingdom=kingdom),
                    other.world(second, as_recorded=recorded, as_kingdom=kingdom),
                )
        return Reply(
            {"differences": found},
            lambda: (
                difference_blocks(found, call.campaign.log)
                if found
                else [Line(_("Nothing differs."))]
            ),
        )

    return Task(run, frozenset({"as_kingdom", "as_recorded"}))


def _compare(before: Replay, after: Replay, shared_log: Log | None) -> list[Difference]:
    if shared_log is None:
        return differences(before, after, {*before.log.streams(), *after.log.streams()})
    return differences(before, after, streams_between(shared_log, before.moment, after.moment))


def _compare_known(before: World, after: World) -> list[Difference]:
    from kronika.rulesets.realm.fog.known_state import known_streams

    return differences(before.source, after.source, {*known_streams(before), *known_streams(after)})


@handler(
    "audit",
    help=N_(
        "Run today's rules over the recorded dice, and list every intervention.\n"
        "It changes nothing. `amend OP` with no command plays one operation again with this "
        "version of Kronika."
    ),
    epilog="audit\naudit --turn 3",
)
def audit_(turn: Annotated[int | None, Option(help=N_("Only this turn."))] = None) -> Task:
    def run(call: Call) -> Reply:
        timeline = call.timeline()
        span = ((0, 0), END_OF_TIME) if turn is None else timeline.turn_span(turn)
        if span is None:
            raise turn_not_played(turn or 0)
        with progress_bar(_("Auditing")) as progress:
            findings = audit(timeline, span, progress)
        as_json = [fields_of(one) for one in findings]
        return Reply({"findings": as_json}, lambda: _blocks(findings, call.options.verbose))

    return Task(run, PAST)


def _blocks(findings: Sequence[Finding], details: bool) -> Iterator[Block]:
    if not findings:
        yield Line(_("Today's rules agree with the record, and nobody intervened."), "good")
    for kind, title in _TITLES.items():
        if found := [finding for finding in findings if finding.kind == kind]:
            yield Heading(f"{_(title)} ({len(found)})")
            if not details and len(found) > _MOST_LISTED:
                yield Line(_("The newest follow; -v shows them all."), "muted")
            for finding in found if details else found[-_MOST_LISTED:]:
                yield from _finding(finding, details)


def _finding(finding: Finding, details: bool) -> Iterator[Block]:
    yield Line(f"{finding.operation}  {finding.line}", "strong")
    if finding.kind not in ("newer-code", "house-rule"):
        who = _(
            "Turn {turn}, operation {number}, by: {who}.",
            turn=finding.turn,
            number=finding.by,
            who=finding.author or "?",
        )
        yield Line(f"{who} {_('“{text}”', text=finding.why)}" if finding.why else who, "muted", 1)
    elif finding.detail:
        yield Line(_("It would be refused: {reason}", reason=finding.detail), "bad", 1)
    if finding.kind == "changed-after-dice":
        yield Line(_("First played as: {line}", line=finding.detail), indent=1)
    lines = _told(finding, details)
    yield from lines if details else lines[:_MOST_LINES]
    if not details and len(lines) > _MOST_LINES:
        yield Line(_("… -v shows the rest."), "muted", 1)


def _told(finding: Finding, details: bool) -> list[Line]:
    if finding.instead:
        return retold(finding.recorded, finding.instead, details=details)
    everything = details or finding.kind not in ("voided-rolls", "undone")
    lines = narrate(finding.recorded, details=everything)
    return [msgspec.structs.replace(line, indent=1) for line in lines]
