"""Templates, and documents as HTML."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from pkgutil import get_data

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape
from msgspec.structs import replace

from kronika.core import KronikaError, total
from kronika.core.i18n import _, current_language, ngettext, pgettext
from kronika.core.words import join_words
from kronika.rulesets.characters.terms import tell_gun, tell_severity, tell_status
from kronika.rulesets.monastyr.engine.scene import in_brief
from kronika.rulesets.monastyr.traits.lookup import tell_action, tell_trait
from kronika.rulesets.realm.armies.rules import resource_name
from kronika.rulesets.realm.armies.state import STATUS_NAMES
from kronika.rulesets.realm.battles.rules import STRATEGIES
from kronika.rulesets.realm.battles.standing_orders import tactic_name
from kronika.rulesets.realm.kingdoms.rules import statistic_names
from kronika_projections.document import Block, Heading, Line, Table, Verbatim
from kronika_projections.narration.common import verdict_name
from kronika_projections.narration.monastyr import tell_question
from kronika_projections.narration.realm.battles import tell_fate
from kronika_projections.narration.sentences import tell_modifier, tell_purpose, tell_trace
from kronika_projections.rendering.html import as_html

_BARS = re.compile("[\u2581-\u258f]+")  # the charts that a terminal gets
_CODE = re.compile(r"`([^`<>]+)`")


def labelled(ids: Iterable[str], name: Callable[[str], str]) -> list[tuple[str, str]]:
    return [(id, name(id)) for id in ids]


def choice_name(id: str) -> str:
    """What a fencer may choose after a round: one of these, or a proficiency."""
    plain = {
        "wound": _("a wound"),
        "none": _("nothing"),
        "stay": _("fights on"),
        "out": _("leaves the fight"),
        "surrender": _("surrenders"),
    }
    return plain.get(id) or tell_trait(id)


_HELPERS = (
    *(_, ngettext, pgettext, current_language, in_brief, join_words, total),
    *(choice_name, labelled, resource_name, statistic_names, tactic_name, verdict_name),
    *(tell_action, tell_fate, tell_gun, tell_modifier, tell_purpose, tell_question),
    *(tell_severity, tell_status, tell_trace, tell_trait),
)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("kronika_web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals |= {helper.__name__: helper for helper in _HELPERS}
    environment.filters["coded"] = coded
    environment.globals |= {"army_statuses": STATUS_NAMES, "strategy_name": STRATEGIES.name}
    return environment


def compile_templates() -> None:
    for name in _environment().list_templates():
        _environment().get_template(name)


def render(template: str, /, **values: object) -> str:
    return _environment().get_template(f"{template}.html").render(values)


@cache
def asset(name: str) -> str:
    return (get_data("kronika_web", f"static/{name}") or b"").decode().replace("\r\n", "\n")


def told(blocks: Iterable[Block], *, titled: bool = True) -> Markup:
    """A document inside a page, below the page's own headings."""
    shown = list(blocks)
    if not titled and shown and isinstance(shown[0], Heading):
        del shown[0]
    return Markup(f'<div class="told">{"".join(map(_block, shown))}</div>')


def coded(text: str) -> Markup:
    """Help text, whose `commands` are set apart."""
    return Markup(_CODE.sub(r"<code>\1</code>", str(escape(text))))


def told_error(error: KronikaError) -> Markup:
    return told([Line(error.cause, "bad"), *([Line(error.hint)] if error.hint else [])])


def _block(block: Block) -> str:
    if isinstance(block, Heading):
        block = replace(block, level=block.level + 1)
    html = _BARS.sub(r'<span class="spark">\g<0></span>', as_html([block]))
    if isinstance(block, Table):
        return f'<div class="scroll">{html}</div>'
    return html if isinstance(block, Verbatim) else _CODE.sub(r"<code>\1</code>", html)
