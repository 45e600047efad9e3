"""Carrying out a form. Every write of the page passes through here."""

import secrets
from threading import Lock

from markupsafe import Markup

from kronika.core import KronikaError
from kronika.core.i18n import _, worded_for
from kronika.core.notation import number
from kronika.core.words import check_words, join_words, split_line
from kronika_projections.document import Block, Line
from kronika_web.cache import BoundedCache
from kronika_web.campaign_pool import CampaignPool
from kronika_web.command_language import CommandLanguage
from kronika_web.forms.command_form import FORMS, Fields, Submission
from kronika_web.forms.feedback import Feedback
from kronika_web.forms.way_back import way_back
from kronika_web.markup import document_html, error_html

_REMEMBERED = 200


class FormHandler:
    def __init__(self, pool: CampaignPool, language: CommandLanguage) -> None:
        self._pool = pool
        self._language = language
        self._one_at_a_time = Lock()
        self._played = BoundedCache[str](_REMEMBERED)
        self.outcomes = BoundedCache[Feedback](_REMEMBERED)

    def play(self, fields: Fields) -> str:
        """The key of the outcome. A second click on the same form gets the first one's."""
        seen, said = number(fields.get("head", "")), tuple(fields.multi_items())
        with self._one_at_a_time, self._pool.borrow(seen) as campaign:
            if earlier := self._played.get(said):
                return earlier
            log, key, blocks = campaign.log, secrets.token_hex(6), list[Block]()
            before = log.head()
            line = _carry_out(Submission(fields, campaign, self._language), blocks)
            written = range(before + 1, log.head() + 1) if before == seen else range(0)
            if written:
                self._played.put(said, key)
            if not blocks and not line:
                blocks.append(Line(_("That is done.") if written else _("Nothing was changed.")))
            form, html = fields.get("form", ""), document_html(blocks)
            self.outcomes.put(
                key,
                Feedback(
                    "done",
                    form,
                    html,
                    line=line,
                    operations=written,
                    way_back=way_back(log, written),
                ),
            )
            return key

    def preview(self, fields: Fields) -> Feedback:
        """What the form would do, as far as the first refusal."""
        blocks, refusal = list[Block](), Markup()
        with self._pool.borrow() as campaign:
            sent = Submission(fields, campaign, self._language, previewing=True)
            try:
                _carry_out(sent, blocks)
            except KronikaError as error:
                refusal = error_html(error)
        html = document_html(blocks) + refusal
        return Feedback("preview", sent.text("form"), html, fields, path=sent.path)


def _carry_out(sent: Submission, blocks: list[Block]) -> str:
    """Adds to the blocks as they come. Returns the line, if it was the command language's."""
    check_words(list(sent.fields.values()))
    command = sent.text("command")
    # The Commands page has a form of its own for a command that another page has one for.
    if command in FORMS and sent.text("form") != "command":
        blocks += FORMS[command](sent)
        return ""
    if "command" in sent.fields:
        words = sent.language.words_of(command, sent.fields.multi_items(), sent.names())
    else:
        words = split_line(sent.fields.get("line", ""))
    try:
        with worded_for(page=False):
            blocks += sent.language.run(sent.campaign, words + ["--dry-run"] * sent.previewing)
    except KronikaError as error:
        error.field = _parameter_at_fault(error, sent)
        raise
    return join_words(words)


def _parameter_at_fault(error: KronikaError, sent: Submission) -> str:
    """A parameter may be named unlike the field that it fills, and is then known by its value."""
    quoted = set(map(str, error.values.values())) - {""}
    controls = sent.fields.keys() - {"form", "head", "command"}
    found = controls & {error.field, error.field.replace("_", "-")}
    found = found or {name for name in controls if quoted & {sent.text(name), f"--{name}"}}
    return found.pop() if len(found) == 1 else ""
