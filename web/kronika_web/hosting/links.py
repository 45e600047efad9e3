"""Private links, which outlast the server. Only a digest of each is kept."""

import hashlib
import secrets
import unicodedata
from pathlib import Path
from urllib.parse import urlsplit

from kronika.campaign import Campaign
from kronika.core import BadInput, Refusal
from kronika.core.i18n import _
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika_web.hosting.host_file import Hosting, Link
from kronika_web.hosting.schedule import Schedule, now

PREFIX_LENGTH = 8
USUAL_PORT = 8420
USUAL_ADDRESS = f"http://127.0.0.1:{USUAL_PORT}"


def prefix_of(campaign: Path) -> str:
    """How its links begin, so that a server finds the file without opening the others."""
    return _digest(unicodedata.normalize("NFC", campaign.name))[:PREFIX_LENGTH]


def server_address(text: str) -> str:
    """A scheme and a host, with no path and no slash at the end."""
    try:
        parts = urlsplit(text.strip().lower().rstrip("/"))
        usual = parts.port == {"http": 80, "https": 443}[parts.scheme]
        host = parts.netloc.rpartition(":")[0] if usual else parts.netloc
        if parts.hostname and not any((parts.path, parts.query, parts.fragment, parts.username)):
            return f"{parts.scheme}://{host.encode('idna').decode()}"
    except (KeyError, ValueError):
        pass
    raise BadInput.of("bad-server-address", address=text)


def invite(campaign: Campaign, kingdom: str | None) -> str:
    """The token of a new link for a kingdom, or for the game master. Any earlier one is void."""
    name = kingdom and campaign.world().get(Kingdom, kingdom).name
    # Forums and chats leave a final dash or underscore out of a link.
    token = prefix_of(campaign.path) + secrets.token_hex(16)
    with Schedule(campaign).change() as record:
        _remove(campaign, record, name)
        record.links.append(Link(name, _digest(token), now()))
    return token


def advice(kingdom: str | None) -> str:
    if kingdom is None:
        return _("Keep this link to yourself: it opens everything. It is not shown again.")
    return _(
        "Send this link privately to the player of {kingdom}. It is not shown again.",
        kingdom=kingdom,
    )


def revoke(campaign: Campaign, kingdom: str | None) -> None:
    name = kingdom and campaign.world().get(Kingdom, kingdom).name
    with Schedule(campaign).change() as record:
        if not _remove(campaign, record, name):
            raise Refusal.of("no-link")


def link_of(record: Hosting, token: str) -> Link | None:
    digest = _digest(token)
    return next((one for one in record.links if secrets.compare_digest(one.digest, digest)), None)


def _remove(campaign: Campaign, record: Hosting, kingdom: str | None) -> bool:
    """The ready mark goes with the link, since it was the last player's word."""
    world = campaign.world()

    def is_his(name: str | None) -> bool:
        return world.is_same(Kingdom, name, kingdom) if name and kingdom else name == kingdom

    before = len(record.links)
    record.links = [link for link in record.links if not is_his(link.kingdom)]
    record.ready = [name for name in record.ready if not is_his(name)]
    return len(record.links) < before


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
