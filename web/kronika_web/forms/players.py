"""The forms of hosted play. Only a release writes to the campaign's log."""

from collections.abc import Callable, Iterable
from datetime import datetime

from kronika.core import BadInput
from kronika.core.errors import at_fault
from kronika.core.i18n import _
from kronika.core.notation import number
from kronika_projections.document import Block, Line, Verbatim
from kronika_web.forms.command_form import FORMS, Submission
from kronika_web.hosting import destinations, links, notifications
from kronika_web.hosting.schedule import Schedule, read_deadline

_Action = Callable[[Submission, Schedule], str | Iterable[Block]]
_SWITCHES = ("ends_at_deadline", "ends_when_ready", "waits_for_chores", "holds_reports")


def _form(name: str) -> Callable[[_Action], _Action]:
    def register(action: _Action) -> _Action:
        def carry_out(sent: Submission) -> Iterable[Block]:
            if sent.previewing:
                raise BadInput.of("reads-only")
            told = action(sent, Schedule(sent.campaign))
            return [Line(told, "good")] if isinstance(told, str) else told

        FORMS[f"hosting {name}"] = carry_out
        return action

    return register


def _number(sent: Submission, control: str) -> int:
    with at_fault(control):
        return number(sent.text(control) or "0")


@_form("invite")
def _invite(sent: Submission, schedule: Schedule) -> list[Block]:
    kingdom, address = sent.text("kingdom") or None, links.server_address(sent.text("address"))
    token = links.invite(sent.campaign, kingdom)
    return [Line(links.advice(kingdom)), Verbatim(f"{address}/{token}/")]


@_form("revoke")
def _revoke(sent: Submission, schedule: Schedule) -> str:
    links.revoke(sent.campaign, sent.text("kingdom") or None)
    return _("The link no longer opens anything.")


@_form("deadline")
def _deadline(sent: Submission, schedule: Schedule) -> str:
    zone = sent.text("zone")
    schedule.set_deadline(read_deadline(sent.text("when"), zone), zone, _number(sent, "every"))
    return _("The deadline is set.")


@_form("clear")
def _clear(sent: Submission, schedule: Schedule) -> str:
    schedule.set_deadline(None)
    return _("There is no deadline now.")


@_form("extend")
def _extend(sent: Submission, schedule: Schedule) -> str:
    deadline = schedule.read().deadline
    # Or a double click would extend it twice.
    if deadline and sent.text("seen") != _stamp(deadline):
        raise BadInput.of("deadline-moved")
    schedule.extend(_number(sent, "hours"))
    return _("The deadline is extended.")


def _stamp(deadline: datetime) -> str:
    return str(int(deadline.timestamp()))


@_form("pause")
def _pause(sent: Submission, schedule: Schedule) -> str:
    schedule.pause()
    return _("Players now see that play is paused.")


@_form("resume")
def _resume(sent: Submission, schedule: Schedule) -> str:
    schedule.resume()
    return _("The clock runs again.")


@_form("choices")
def _choices(sent: Submission, schedule: Schedule) -> str:
    before = schedule.read().choices
    schedule.choose(**{name: bool(sent.text(name.replace("_", "-"))) for name in _SWITCHES})
    return _("Nothing was changed.") if schedule.read().choices == before else _("Saved.")


@_form("reminder")
def _reminder(sent: Submission, schedule: Schedule) -> str:
    schedule.choose(reminder=_number(sent, "reminder"))
    return _("Saved.")


@_form("release")
def _release(sent: Submission, schedule: Schedule) -> str:
    turn = schedule.release(_number(sent, "turn"))
    return _("Players can now read the reports of turn {turn}.", turn=turn)


@_form("webhook")
def _webhook(sent: Submission, schedule: Schedule) -> str:
    destinations.add(schedule, destinations.webhook(sent.text("webhook")))
    return _("Added. Send a trial to see that it works.")


@_form("mail")
def _mail(sent: Submission, schedule: Schedule) -> str:
    given = map(sent.text, ("sender", "password", "server", "to"))
    destinations.add(schedule, destinations.mail(*given))
    return _("Added. Send a trial to see that it works.")


@_form("remove")
def _remove(sent: Submission, schedule: Schedule) -> str:
    destinations.remove(schedule, sent.text("label"))
    return _("Nothing more will be sent there.")


@_form("trial")
def _trial(sent: Submission, schedule: Schedule) -> Iterable[Block]:
    return notifications.trial_lines(notifications.send_trial(sent.campaign.path))
