"""The forms that take a file in, keep what was read from it, or clear it away."""

from collections.abc import Iterable, Iterator

from kronika.core import BadInput
from kronika.core.i18n import _
from kronika.core.words import join_words
from kronika.rulesets.common.house_rules import SetRules
from kronika_projections.document import Block, Line
from kronika_projections.views.presenters import present
from kronika_projections.views.realm.orders import verdict_summary
from kronika_web.forms.command_form import FORMS, Submission
from kronika_web.incoming import uploads
from kronika_web.uploads.kinds import KINDS
from kronika_web.uploads.legend import legend_in
from kronika_web.uploads.posts import read_posts
from kronika_web.uploads.tray import Tray


def _tray(sent: Submission) -> Tray:
    if (kind := sent.text("kind")) not in (*KINDS, "legend", "orders"):
        raise BadInput.of("bad-address", name="kind")
    return Tray(sent.campaign.path, kind)


def _take_in(sent: Submission) -> list[Block]:
    tray, kind, files = _tray(sent), sent.text("kind"), uploads(sent.fields, "file")
    if not files:
        raise BadInput.of("no-file-chosen")
    if kind == "map":
        Tray(sent.campaign.path, "legend").hold(())
    elif kind == "legend":
        legend_in(files[0], sent.campaign.world())  # a mistaken one is refused at once
    # A post joins those that wait. Players' files often share a name, so that replaces none.
    tray.hold(dict.fromkeys((*tray.files, *files)) if kind == "orders" else files[:1])
    return [Line(_("Nothing is kept yet. See below how it was read."))]


def _clear(sent: Submission) -> list[Block]:
    _tray(sent).hold(())
    return [Line(_("Cleared away. The campaign is as it was."))]


def _keep(sent: Submission) -> Iterable[Block]:
    """A preview is left to the page, which draws the reading with the choices that were sent."""
    if sent.previewing:
        return ()
    tray, kind = _tray(sent), KINDS.get(sent.text("kind"))
    if kind is None:
        return _keep_posts(sent, tray)
    [file] = tray.as_seen(sent.text("mark"))
    command = kind.read(sent.campaign, file, sent.fields)
    outcome = sent.campaign.do(command, line=join_words([*kind.verb.split(), file.name]))
    tray.hold(())
    if isinstance(command, SetRules):  # its result tells nothing
        told = list(present(outcome))
    else:
        told = [*present(outcome.result), *(Line(note, "warning") for note in outcome.notes)]
    return [Line(_("Kept: {name}.", name=file.name), "strong"), *told]


def _keep_posts(sent: Submission, tray: Tray) -> Iterator[Block]:
    """Each is an operation of its own, so that it can be amended alone."""
    campaign = sent.campaign
    posts = read_posts(campaign, tray.as_seen(sent.text("mark")), sent.fields)
    commands = [post.command for post in posts if post.command]
    unread = [post.file for post in posts if post.problem]
    if unread and not commands:
        raise BadInput.of("no-post-taken")
    with campaign.batch():
        outcomes = [campaign.do(one, line=sent.language.spell(one)) for one in commands]
    tray.hold(unread)
    for outcome in outcomes:
        yield verdict_summary(outcome.result)
        yield from (Line(note, "warning", 1) for note in outcome.notes)
    if unread:
        yield Line(_("Not kept: {files}.", files=", ".join(one.name for one in unread)), "warning")


FORMS["upload"] = _take_in
FORMS["upload clear"] = _clear
FORMS["upload keep"] = _keep
