"""The game's board in the browser, with a form for each joust."""

from kronika_joust.rules import Knight, RidePass, ShowJousts, StartJoust
from kronika_web.boards import STARTS, Boards
from kronika_web.forms.command_form import FORMS, CommandForm
from kronika_web.request_context import RequestContext

FORMS["joust pass"] = CommandForm(RidePass)
FORMS["joust start"] = CommandForm(StartJoust)
STARTS["joust start"] = lambda ctx: ctx.render(
    "kronika_joust:start", knights=[knight.name for knight in ctx.world.every(Knight)]
)


def boards(ctx: RequestContext) -> Boards:
    html = ctx.render("kronika_joust:board", jousts=ctx.ask(ShowJousts()).jousts)
    return Boards(html, (("joust start", "Start a joust"),))
