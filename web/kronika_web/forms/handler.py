"""Carrying out a form. Every write of the page passes through here, as a line."""

import secrets
from threading import Lock

import msgspec
from markupsafe import Markup

from kronika.core import KronikaError
from kronika.core.i18n import current_language, speaking
from kronika.core.notation import number
from kronika.core.words import join_words
from kronika_cli.handlers import Reply
from kronika_cli.parsing.options import split_options
from kronika_projections.document import Block, Line, Verbatim
from kronika_web.forms.feedback import Feedback
from kronika_web.forms.lines import Fields, field_at_fault, line_of, previews_of
from kronika_web.markup import told, told_error
from kronika_web.session_pool import Desk, Recent, Stale

_REMEMBERED = 200


class Player:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._one_at_a_time = Lock()
        self._played = Recent[str](_REMEMBERED)
        self.outcomes = Recent[Feedback](_REMEMBERED)

    def play(self, fields: Fields) -> str:
        """The key of the outcome. A second click on the same form gets the first one's."""
        seen, words = number(fields.get("head", "")), line_of(fields)
        with self._one_at_a_time, self._desk.session(seen) as session:
            if earlier := self._played.get((seen, *words)):
                return earlier
            log, key = session.campaign.log, secrets.token_hex(6)
            before = log.head()
            reply = session.run_line(words, None)
            written = before + 1 if before == seen != log.head() else None
            if written:
                self._played.put((seen, *words), key)
            html, form = _shown(reply, words), fields.get("form", "")
            self.outcomes.put(
                key, Feedback("done", form, html, line=join_words(words), operation=written)
            )
            return key

    def preview(self, fields: Fields) -> Feedback:
        """What the form would do, as far as the first refusal."""
        html, path = Markup(), ()
        with self._desk.session() as session:
            try:
                for words in previews_of(fields):
                    reply = session.run_line(words, None)
                    html += told(_without_closing_note(list(reply.blocks()), words))
                    if isinstance(reply.result, dict):
                        path = tuple(reply.result.get("path", ()))
            except KronikaError as error:
                html += told_error(error)
        return Feedback("preview", fields.get("form", ""), html, fields, path=path)


def refusal(error: KronikaError, fields: Fields) -> Feedback:
    field = "" if isinstance(error, Stale) else field_at_fault(error, fields)
    return Feedback("refused", fields.get("form", ""), told_error(error), fields, field)


def _shown(reply: Reply, words: list[str]) -> Markup:
    options = split_options(words)[0]
    if options.json:
        return told([Verbatim(msgspec.json.format(msgspec.json.encode(reply.result).decode()))])
    with speaking(options.lang or current_language()):
        return told(reply.blocks())


def _without_closing_note(blocks: list[Block], words: list[str]) -> list[Block]:
    """A dry run ends by saying that it is one, which the page shows in its own way."""
    noted = "--dry-run" in words and blocks and isinstance(blocks[-1], Line)
    return blocks[:-1] if noted else blocks
