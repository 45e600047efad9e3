"""Players' posts, several files at once. One that cannot be taken does not hold up the others."""

import re
from collections.abc import Sequence
from pathlib import PurePath
from typing import NamedTuple

from kronika.campaign import Campaign
from kronika.core import KronikaError, Refusal
from kronika.core.names import fold
from kronika.formats.text import decode_text
from kronika.rulesets.realm.fog.known_state import kingdom_names
from kronika.rulesets.realm.orders.commands import SubmitOrders
from kronika.rulesets.realm.orders.queries import CheckOrders, OrdersVerdict
from kronika.rulesets.realm.orders.state import orders_of
from kronika_web.incoming import Upload
from kronika_web.uploads.kinds import Choices
from kronika_web.uploads.tray import mark_of

LEFT_OUT = ":"  # no kingdom can be called so


class FiledPost(NamedTuple):
    """Read, or with a problem, or else left out by the game master."""

    file: Upload
    control: str  # that names its sender
    command: SubmitOrders | None = None
    verdict: OrdersVerdict | None = None
    problem: KronikaError | None = None
    replaces: bool = False  # orders that were kept earlier


def read_posts(campaign: Campaign, files: Sequence[Upload], choices: Choices) -> list[FiledPost]:
    posts = [_read(campaign, file, choices) for file in files]
    senders = [post.verdict and post.verdict.kingdom for post in posts]
    return [
        # The order of two files' names must not choose between them.
        FiledPost(post.file, post.control, problem=Refusal.of("two-uploads", kingdom=sender))
        if sender and senders.count(sender) > 1
        else post
        for post, sender in zip(posts, senders, strict=True)
    ]


def _read(campaign: Campaign, file: Upload, choices: Choices) -> FiledPost:
    control, world = f"from-{mark_of(file)}", campaign.world()
    if (sender := choices.get(control)) == LEFT_OUT:
        return FiledPost(file, control)
    turn = world.turn if choices.get("this-turn") else None
    try:
        text = decode_text(file.content, file.name)
        sender = sender or _named_in(file.name, kingdom_names(world))
        verdict = campaign.ask(CheckOrders(text, sender, turn))
    except KronikaError as error:
        return FiledPost(file, control, problem=error)
    replaces = orders_of(world, verdict.kingdom).text is not None
    return FiledPost(file, control, SubmitOrders(text, sender, turn), verdict, None, replaces)


def _named_in(file: str, kingdoms: Sequence[str]) -> str | None:
    """The one kingdom that a file is named after. A header that names another is refused."""

    def spaced(name: str) -> str:
        return " {} ".format(" ".join(re.findall(r"[^\W\d_]+|\d+", fold(name))))

    named = [name for name in kingdoms if spaced(name) in spaced(PurePath(file).stem)]
    return named[0] if len(named) == 1 else None
