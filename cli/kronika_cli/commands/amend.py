"""`amend`: a past command corrected, inserted or removed, and the play after it decided again."""

from functools import partial
from typing import Any, Literal

from kronika.core import BadInput, Command
from kronika.core.i18n import _
from kronika.core.notation import is_number, number
from kronika.core.words import join_words
from kronika.history.amend.amendment import find_die
from kronika.history.amend.one_round import played_round
from kronika_cli.handlers import HISTORY, Call, Reply, task
from kronika_cli.output.terminal import progress_bar
from kronika_cli.parsing.declarations import Words, argument, option, optional
from kronika_cli.parsing.log_line import spell
from kronika_cli.parsing.options import WRITING
from kronika_cli.parsing.router import parse, repeats, route
from kronika_cli.session import fields_of
from kronika_projections.corrections.impact import Review, review
from kronika_projections.views.amendments import amendment_blocks


@task(
    "amend",
    "12 -- army recruit Spears --kingdom Aldor --cr 3 --soldiers 100 --with armour",
    '7 --keep --why "It was 14 BP" -- kingdom bp Aldor 14 "a wreck"',
    "31 --die Bob:18=13 --apply",
    "turn:4 --round 2 -- battle round Spears: defensive",
    "Spears-1 --round 2 --die Spears:7=17",
    "turn:3 --before -- orders submit aldor.txt",
    panel=HISTORY,
    context_settings={"ignore_unknown_options": True},
    takes=WRITING - {"reroll"},
)
def amend(
    call: Call,
    operation: str = argument("A number, a label, or turn:N for that turn's end.", "OP"),
    words: Words = optional("The command as it should have been.", "-- COMMAND"),
    die: Words = option(
        "Correct one die. Or give NUMBER=FACE, as `log OP` numbers the dice.",
        "NAME:OLD=NEW",
        keyed=True,
    ),
    round: int | None = option("Correct only this round. OP may then be a battle or an army too."),
    battle: str = option(
        "Which battle's round, if the operation fought several.", "NAME", completes="army"
    ),
    before: bool = option("Insert a forgotten command before it."),
    after: bool = option("Insert a forgotten command after it."),
    remove: bool = option("Take it out, and keep what can stand without it."),
    keep: bool = option("Let later play stand, and book the difference today."),
    keep_from: str | None = option(
        "Play again only up to this operation or turn:N, and keep the rest.", "MOMENT"
    ),
    apply: bool = option("Write the amendment."),
    drop: bool = option("Let go of later commands that no longer hold."),
) -> Reply:
    """Correct a past command, and play what depends on it again with the same dice.

    Without --apply this is a preview. Both versions stay in the log, and `undo` restores the
    original.
    """
    rest = [word for word in words if word not in ("--apply", "--drop", "--keep")]
    apply, drop = apply or "--apply" in words, drop or "--drop" in words
    if before and after:
        raise BadInput.of("before-and-after")
    insert: Literal["before", "after"] | None = "before" if before else "after" if after else None
    options = call.options
    command, line = _read_command(call, rest) if rest else (None, "")
    with progress_bar(_("Replaying")) as progress:
        edit = partial(
            call.campaign.amend,
            operation,
            command,
            insert=insert,
            remove=remove,
            dice=dict(_die(call, operation, text, round, battle) for text in die),
            round=round,
            battle=battle,
            spell=spell,
            keep=keep or "--keep" in words,
            keep_from=keep_from,
            apply=apply and not options.dry_run,
            drop=drop,
            why=options.why,
            label=options.label,
            line=line,
            progress=progress,
        )
        found = review(call.campaign.log, edit)
    amendment = found.amendment
    reply = Reply(
        _as_json(found),
        lambda: amendment_blocks(found, call.campaign.log, details=options.verbose),
        rolled=amendment.operation is not None,
    )
    if amendment.operation is not None:
        return reply
    flags = "--apply --drop" if amendment.dropped else "--apply"
    return reply.closing(_("This is a preview. Add {flags} to write it.", flags=flags))


def _read_command(call: Call, words: list[str]) -> tuple[Command[Any], str]:
    path, arguments = route(words)
    request = parse(path, arguments, call)
    call.repeats += repeats(path, arguments)
    if not isinstance(request, Command):
        raise BadInput.of("not-a-play", command=" ".join(path))
    return request, join_words([*path, *arguments])


def _die(call: Call, operation: str, text: str, round: int | None, battle: str) -> tuple[int, int]:
    which, _equals, face = text.rpartition("=")
    roller, colon, old = which.rpartition(":")
    if not is_number(old) or not is_number(face):
        raise BadInput.of("bad-die", text=text, usage="--die Bob:18=13 | --die 5=13")
    if not colon:
        return number(old), number(face)
    log = call.campaign.log
    if round is None:
        return find_die(log, operation, roller, number(old)), number(face)
    played = played_round(call.campaign.timeline(), operation, round, battle)
    return find_die(log, played.happening.number, roller, number(old), played.dice), number(face)


def _as_json(found: Review) -> dict[str, object]:
    amendment = found.amendment
    return {
        "operation": amendment.operation,
        "applied": amendment.operation is not None,
        "target": amendment.target,
        "revised": [fields_of(one) for one in amendment.revised],
        "dropped": [one.operation for one in amendment.dropped],
        "differences": amendment.differences,
        "told": amendment.told,
        "needs_dice": amendment.needs_dice,
        "kept": amendment.kept and fields_of(amendment.kept),
        "impact": found.impact,
        "with_keep": found.with_keep and _as_json(found.with_keep),
    }
