"""The game's commands in the shell, in scripts and at the prompt."""

from kronika.core.notation import number
from kronika_cli.handlers import FIGHTS, argument, first_word, handler, option, optional
from kronika_cli.parsing.declarations import Words
from kronika_cli.parsing.log_line import line_words, spells
from kronika_joust.rules import DubKnight, RidePass, ShowJousts, StartJoust

first_word("joust", FIGHTS, "Jousts between knights.")
JOUST = argument("The joust's name.")
KNIGHT = argument("A knight.", completes="character")
FACES = optional("The two dice, if they were thrown at the table.")


@handler("joust knight", "Ann --lance 3")
def knight(name: str = KNIGHT, lance: int = option("From 0 to 9.", default=1)) -> DubKnight:
    """Make a character a knight."""
    return DubKnight(name, lance)


@handler("joust start", "Final Ann Bob")
def start(name: str = JOUST, first: str = KNIGHT, second: str = KNIGHT) -> StartJoust:
    """Start a joust."""
    return StartJoust(name, first, second)


@handler("joust pass", "Final", "Final 5 2")
def ride(joust: str = JOUST, faces: Words = FACES) -> RidePass:
    """Ride one pass."""
    return RidePass(joust, tuple(map(number, faces)))


@handler("joust show", "")
def show() -> ShowJousts:
    """Show the jousts under way."""
    return ShowJousts()


# So that a pass from the page's form stands in the log as a line that can be typed.
spells(RidePass, lambda command: line_words("joust pass", command.joust, *command.faces))
