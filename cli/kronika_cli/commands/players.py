"""Hosted play from the shell: links, deadlines, the release of reports, and notifications."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from kronika.core import BadInput, check_range
from kronika.core.i18n import _, pgettext
from kronika_cli.handlers import REALM, Call, Reply, argument, first_word, option, optional, task
from kronika_projections.document import Block, Line, Table, Verbatim

if TYPE_CHECKING:
    from kronika_web.hosting.overview import Overview
    from kronika_web.hosting.schedule import Schedule


def _schedule(call: Call) -> "Schedule":
    from kronika_web.hosting.schedule import Schedule

    # What lies outside the log cannot be taken back with a script, or previewed.
    if call.session.in_script or call.folder is None:
        raise BadInput.of("no-hosting-here")
    return Schedule(call.campaign)


def _standing(schedule: "Schedule", *, whole: bool = False) -> Reply:
    from kronika_web.hosting.overview import overview

    hosted = overview(schedule.campaign)
    return Reply(hosted, lambda: [*(_tables(hosted) if whole else ()), *_clock(hosted)])


def _clock(hosted: "Overview") -> Iterator[Block]:
    if hosted.deadline:
        when = f"{hosted.deadline:%Y-%m-%d %H:%M} ({hosted.deadline.tzinfo})"
        yield Line(f"{_('The deadline for turn {turn}:', turn=hosted.turn)} {when}")
    elif not hosted.held:
        yield Line(_("This turn has no deadline."))
    yield from hosted.remarks()


def _tables(hosted: "Overview") -> Iterator[Block]:
    rows = [
        [
            seat.kingdom,
            *(_("yes") if mark else "" for mark in (seat.invited, seat.sent, seat.ready)),
        ]
        for seat in hosted.seats
    ]
    yield Table([_("Kingdom"), _("Link"), _("Orders"), pgettext("player", "Ready")], rows)
    yield from _destinations(hosted)


def _destinations(hosted: "Overview") -> Iterator[Block]:
    for place, one in enumerate(hosted.notifications, 1):
        yield Line(_("Notifications {number}: {where}", number=place, where=one.label))


@task("players", "", panel=REALM)
def players(call: Call) -> Reply:
    """Show who has a link and who is ready, the deadline, and where notifications go."""
    return _standing(_schedule(call), whole=True)


@task("invite", "Aldor", "Aldor --revoke", "--game-master", panel=REALM)
def invite(
    call: Call,
    kingdom: str | None = optional("Whose page the link opens.", "KINGDOM"),
    game_master: bool = option("A link for you, which opens everything."),
    revoke: bool = option("Only make the present link void."),
    address: str = option("The server's address, if not the one where it last ran.", "URL"),
) -> Reply:
    """Make a private link to a player's own page, in place of any earlier one.

    It works whenever `serve` runs, and is shown only once. To replace a player, make a new one.
    """
    from kronika_web.hosting import links

    schedule = _schedule(call)
    if game_master == bool(kingdom):
        raise BadInput.of("invite-whom")
    if revoke:
        links.revoke(call.campaign, kingdom or None)
        return Reply.saying({"revoked": True}, _("The link no longer opens anything."), "good")
    known = links.server_address(address) if address else schedule.read().address
    link = f"{known or links.USUAL_ADDRESS}/{links.invite(call.campaign, kingdom or None)}/"
    reply = Reply({"link": link}, lambda: [Line(links.advice(kingdom or None)), Verbatim(link)])
    guessed = _("That address is this computer's own. If the server has another, give --address.")
    return reply.closing("" if known else guessed, "warning")


@task("release", "", panel=REALM)
def release(call: Call) -> Reply:
    """Let invited players read their reports, and give orders for the new turn."""
    turn = _schedule(call).release()
    told = _("Players can now read the reports of turn {turn}.", turn=turn)
    return Reply.saying({"released": turn}, told, "good")


first_word("deadline", REALM, "Set when invited players' orders are due, and what happens then.")


@task("deadline set", "+3d", '"2031-05-30 20:00" --zone Europe/Warsaw --every 7')
def set_(
    call: Call,
    when: str = argument("A day with an hour, or a time from now such as +48h or +7d.", "WHEN"),
    zone: str = option("The time zone, which is then remembered.", "ZONE"),
    every: int | None = option("Days from one deadline to the next; 0 to set each by hand."),
) -> Reply:
    """Set this turn's deadline. Each player sees it in his own time zone."""
    from kronika_web.hosting.schedule import read_deadline

    schedule = _schedule(call)
    zone = zone or schedule.read().choices.zone
    if not zone and not when.startswith("+"):
        raise BadInput.of("which-zone")
    schedule.set_deadline(read_deadline(when, zone), zone, every)
    return _standing(schedule)


@task("deadline extend", "24")
def extend(call: Call, hours: int = argument("How many hours.", "HOURS")) -> Reply:
    """Give more time in this turn. Later deadlines keep their day and hour."""
    (schedule := _schedule(call)).extend(hours)
    return _standing(schedule)


@task("deadline pause")
def pause(call: Call) -> Reply:
    """Stop the clock, so that nothing ends by itself."""
    (schedule := _schedule(call)).pause()
    return _standing(schedule)


@task("deadline resume")
def resume(call: Call) -> Reply:
    """Start the clock again, with the time that was left."""
    (schedule := _schedule(call)).resume()
    return _standing(schedule)


@task("deadline clear")
def clear(call: Call) -> Reply:
    """Play without a deadline."""
    (schedule := _schedule(call)).set_deadline(None)
    return _standing(schedule)


@task("deadline options", "--at-deadline --when-ready", "--no-hold --reminder 12")
def options(
    call: Call,
    ends_at_deadline: bool | None = option(
        "It ends by itself at the deadline.", flag="--at-deadline/--no-at-deadline"
    ),
    ends_when_ready: bool | None = option(
        "It ends by itself when all are ready.", flag="--when-ready/--no-when-ready"
    ),
    waits_for_chores: bool | None = option(
        "It waits until you settle events and open battles.", flag="--wait/--no-wait"
    ),
    holds_reports: bool | None = option("Reports wait for `release`.", flag="--hold/--no-hold"),
    reminder: int | None = option("Hours before the deadline to notify of it; 0 for never."),
) -> Reply:
    """Choose how a turn ends while `serve` runs."""
    given = {
        "ends_at_deadline": ends_at_deadline,
        "ends_when_ready": ends_when_ready,
        "waits_for_chores": waits_for_chores,
        "holds_reports": holds_reports,
        "reminder": reminder,
    }
    schedule = _schedule(call)
    schedule.choose(**{name: value for name, value in given.items() if value is not None})
    return _standing(schedule)


first_word("notify", REALM, "Send word of new turns and near deadlines.")


@task("notify add", "WEBHOOK", "gm@example.org --to ann@example.org --server localhost:25")
def add(
    call: Call,
    address: str = argument("A Discord or Slack webhook, or the mailbox that sends.", "ADDRESS"),
    to: tuple[str, ...] = option("A player's e-mail address.", "ADDRESS"),
    server: str = option("The mailbox's server for outgoing mail, as NAME:PORT.", "SERVER"),
    password_file: str = option("A file that holds the mailbox's password.", "FILE"),
) -> Reply:
    """Add a place for notifications, which go in the language that you use now."""
    from kronika_web.hosting import destinations

    schedule = _schedule(call)
    if to or server or password_file or "@" in address:
        password = call.read_text(password_file).strip() if password_file else ""
        new = destinations.mail(address, password, server, " ".join(to))
    else:
        new = destinations.webhook(address)
    destinations.add(schedule, new)
    return Reply.saying({"added": new.label}, _("Added. `notify test` sends a trial."), "good")


@task("notify remove", "1")
def remove(call: Call, number: int = argument("Its number in `players`.", "N")) -> Reply:
    """Send no more notifications to one place."""
    from kronika_web.hosting import destinations

    schedule = _schedule(call)
    if not (known := schedule.read().destinations):
        raise BadInput.of("no-destinations")
    label = known[check_range(_("The number"), number, 1, len(known)) - 1].label
    destinations.remove(schedule, label)
    return Reply.saying({"removed": label}, _("Nothing more will be sent there."), "good")


@task("notify test")
def trial(call: Call) -> Reply:
    """Send a trial message to each place."""
    from kronika_web.hosting.notifications import send_trial, trial_lines

    results = send_trial(_schedule(call).campaign.path)
    failed = [label for label, failure in results if failure]
    found = {"sent": len(results) - len(failed), "failed": failed}
    return Reply(found, lambda: trial_lines(results), int(bool(failed)))
