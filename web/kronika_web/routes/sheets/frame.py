"""What every sheet's template can call."""

from collections.abc import Callable

from markupsafe import Markup

from kronika.rulesets.realm.armies.state import STATUS_NAMES
from kronika.rulesets.realm.kingdoms.names import statistic_names
from kronika_projections.views.presenters import present
from kronika_web.markup import document_html, sheet_html
from kronika_web.request_context import RequestContext
from kronika_web.routes.sheets.choices import common_bar, in_bp
from kronika_web.routes.sheets.wording import capital, tell_value


def document(result: object) -> Markup:
    return document_html(present(result))


def draw(
    ctx: RequestContext, sheet: str, /, *helpers: Callable[..., object], **values: object
) -> str:
    shared = capital, common_bar, document, in_bp, sheet_html, statistic_names, tell_value
    return ctx.render(f"sheets/{sheet}", *shared, *helpers, army_statuses=STATUS_NAMES, **values)
