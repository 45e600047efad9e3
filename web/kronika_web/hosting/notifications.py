"""Word of a new turn and of a near deadline. It names no kingdom, and holds no link."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path

from kronika.core.i18n import _, speaking
from kronika_projections.document import Line
from kronika_web.hosting.host_file import Destination, HostFile, Hosting
from kronika_web.hosting.schedule import now, time_zone

# After no failure, one, and two. The first keeps within Slack's one message a second.
_PAUSES = (timedelta(seconds=2), timedelta(minutes=1), timedelta(minutes=10))
_SECONDS_TO_SEND = 20
_LONGEST_NAME = 80


def owed(record: Hosting) -> Iterator[Destination]:
    """Those that lack news, and may be tried now."""
    for one in record.destinations:
        rested = not one.tried or one.tried + _PAUSES[one.attempts] <= now()
        if rested and _has_news(record, one):
            yield one


def send_owed(campaign: Path) -> None:
    """No lock is held while a service is waited for."""
    file = HostFile(campaign)
    record = file.read()
    for one in owed(record):
        with speaking(one.language):
            failure = _deliver(one, campaign, _news(record, one))
        with file.change() as latest:
            for same in _noted(latest, one, failure):
                same.attempts = (same.attempts + 1) % len(_PAUSES) if failure else 0
                if not same.attempts:  # it has gone, or is given up
                    same.opened, same.reminded = record.opened, _near_deadline(record)


def send_trial(campaign: Path) -> list[tuple[str, str]]:
    """Each destination's label, with the reason if it failed."""
    file, results = HostFile(campaign), []
    for one in file.read().destinations:
        with speaking(one.language):
            text = _("This is a trial. Word of new turns and near deadlines will come here.")
            results.append((one.label, failure := _deliver(one, campaign, text)))
        with file.change() as latest:
            _noted(latest, one, failure)
    return results


def trial_lines(results: list[tuple[str, str]]) -> list[Line]:
    lines = [
        Line(_("A notification to {where} failed: {reason}", where=where, reason=failure), "bad")
        if failure
        else Line(_("A trial has gone to {where}.", where=where), "good")
        for where, failure in results
    ]
    return lines or [Line(_("No notifications are sent."))]


def _noted(record: Hosting, sent: Destination, failure: str) -> list[Destination]:
    """The same destination in a newer record, unless it was removed meanwhile."""
    found = [one for one in record.destinations if one.settings == sent.settings]
    for one in found:
        one.tried, one.failure = now(), failure
    return found


def _near_deadline(record: Hosting) -> datetime | None:
    deadline, warning = record.deadline, timedelta(hours=record.choices.reminder)
    return deadline if deadline and deadline - warning <= now() < deadline else None


def _has_news(record: Hosting, one: Destination) -> bool:
    if record.held or record.paused:
        return False
    return one.opened != record.opened or _near_deadline(record) not in (None, one.reminded)


def _news(record: Hosting, one: Destination) -> str:
    if one.opened != record.opened:
        text = _("Turn {turn} has begun. Your report is on your page.", turn=record.turn)
    else:
        text = _("Turn {turn} is nearly over.", turn=record.turn)
    if record.deadline is None:
        return text
    if one.settings["schema"] == "discord":  # which shows it in each reader's zone
        when = f"<t:{record.deadline.timestamp():.0f}:F>"
    else:
        zone = time_zone(record.choices.zone)
        when = f"{record.deadline.astimezone(zone):%Y-%m-%d %H:%M} ({zone.key})"
    return f"{text} {_('Orders are due by: {when}.', when=when)}"


def _deliver(one: Destination, campaign: Path, text: str) -> str:
    """Why it failed, if it did."""
    from apprise import Apprise, AppriseAsset

    # The space has no width, and keeps a name from calling everyone in a channel.
    title = campaign.stem[:_LONGEST_NAME].replace("@", "@\u200b")
    sender = Apprise(dict(one.settings), asset=AppriseAsset(app_id="Kronika", app_desc="Kronika"))
    with sender.notify(text, title, body_format="text", timeout=_SECONDS_TO_SEND) as result:
        reasons = (entry.message for entry in result.logs())
        return "" if result else next(reasons, _("There was no answer."))
