"""The forms of kingdoms and armies."""

from collections.abc import Iterator

from kronika.core.notation import named_number
from kronika.rulesets.realm.armies.commands.recruitment import RecruitArmy
from kronika.rulesets.realm.armies.queries import QuoteArmy
from kronika.rulesets.realm.battles.commands.orders import GiveStandingOrders
from kronika.rulesets.realm.marches.commands import HaltArmy, OrderMarch
from kronika_projections.document import Block
from kronika_web.forms.command_form import FORMS, CommandForm, Submission


def _resources(sent: Submission) -> tuple[tuple[str, int], ...]:
    return (*sent.numbers("with"), *(named_number(id, 1) for id in sent.texts("with")))


def _quote(form: CommandForm, sent: Submission) -> Iterator[Block]:
    yield from sent.answer(form.bind(QuoteArmy, sent))
    if sent.text("name"):
        yield from form.rehearse(sent)


FORMS["army march"] = CommandForm(
    OrderMarch, {"army": "name"}, {"waypoints": lambda sent: sent.words("waypoints")}
)
FORMS["army halt"] = CommandForm(HaltArmy, {"army": "name"})
FORMS["army orders"] = CommandForm(GiveStandingOrders, {"text": "words"})
FORMS["army recruit"] = CommandForm(RecruitArmy, readers={"resources": _resources}, preview=_quote)
