"""Where notifications go. Apprise gets only what is read here: its own addresses can name files."""

import re
from urllib.parse import quote

from kronika.core import BadInput, Refusal
from kronika.core.i18n import current_language
from kronika_web.hosting.host_file import Destination
from kronika_web.hosting.schedule import Schedule

_DISCORD = re.compile(
    r"https://(?:\w+\.)?discord(?:app)?\.com/api/(?:v\d+/)?webhooks/(\d+)/([\w-]+)/?"
    r"(?:\?thread_id=(\d+))?",
    re.ASCII,
)
_SLACK = re.compile(r"https://hooks\.slack\.com/services/(\w+)/(\w+)/(\w+)/?", re.ASCII)
_MAILBOX = re.compile(r"[\w.+-]{1,64}@[\w-]+(\.[\w-]+)+", re.ASCII)
_MAIL_SERVER = re.compile(r"([\w.-]+)(?::([1-9]\d{0,4}))?", re.ASCII)
_MOST_DESTINATIONS = 5
_MOST_RECIPIENTS = 30


def webhook(address: str) -> Destination:
    if found := _DISCORD.fullmatch(address.strip()):
        id, token, thread = found.groups()
        settings = {"webhook_id": id, "webhook_token": token, "thread": thread, "avatar": False}
        return _destination("discord", f"Discord …{(thread or id)[-4:]}", settings)
    if found := _SLACK.fullmatch(address.strip()):
        tokens = dict(zip(("token_a", "token_b", "token_c"), found.groups(), strict=True))
        plain = {"include_image": False, "include_footer": False}
        return _destination("slack", f"Slack …{found[2][-4:]}", {**tokens, **plain})
    raise BadInput.of("bad-webhook")


def mail(sender: str, password: str, server: str, recipients: str) -> Destination:
    """Each recipient gets a letter of his own, and does not see the others."""
    targets = list(dict.fromkeys(re.findall(r"[^\s,;]+", recipients)))
    for field, address in [("sender", sender), *(("to", one) for one in targets or [""])]:
        if not _MAILBOX.fullmatch(address):
            raise BadInput.of("bad-mailbox", address=address, control=field)
    if len(targets) > _MOST_RECIPIENTS:
        raise BadInput.of("too-many-recipients", most=_MOST_RECIPIENTS)
    if not (found := _MAIL_SERVER.fullmatch(server)) or int(found[2] or 0) >= 2**16:
        raise BadInput.of("bad-mail-server")
    host, port = found[1], int(found[2] or 587)
    # A password crosses no network unencrypted.
    mode = "insecure" if host == "localhost" else "ssl" if port == 465 else "starttls"
    login = {"user": sender, "password": quote(password, safe="")} if password else {}
    settings = {"host": host, "smtp_host": host, "port": port, "secure_mode": mode, **login}
    settings |= {"from_addr": sender, "targets": targets, "format": "text"}
    return _destination("mailto", ", ".join(targets), settings)


def add(schedule: Schedule, new: Destination) -> None:
    """In place of one with the same label. It is not told of the turn that is open already."""
    with schedule.change() as record:
        others = [one for one in record.destinations if one.label != new.label]
        if len(others) >= _MOST_DESTINATIONS:
            raise Refusal.of("too-many-destinations", most=_MOST_DESTINATIONS)
        new.opened = record.opened
        record.destinations = [*others, new]


def remove(schedule: Schedule, label: str) -> None:
    with schedule.change() as record:
        record.destinations = [one for one in record.destinations if one.label != label]


def _destination(schema: str, label: str, settings: dict[str, object]) -> Destination:
    return Destination(label, {"schema": schema, **settings}, current_language())
