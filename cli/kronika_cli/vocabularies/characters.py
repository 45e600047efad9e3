"""Characters' names, and the words of their sheets."""

from collections.abc import Iterable

from kronika.core import World
from kronika.rulesets.characters import terms
from kronika.rulesets.characters.commands.advancement import ADVANCING
from kronika.rulesets.characters.queries import everyone_or
from kronika.rulesets.characters.state import Blade, Severity, Status, Weapon
from kronika_cli.prompt.vocabulary import Vocabulary, Word, first_aliases, told


def characters(world: World) -> Iterable[Word]:
    return (
        Word(who.name, "" if who.status is Status.STANDING else terms.tell_status(who.status))
        for who in everyone_or(world, ())
    )


def fighters(world: World) -> Iterable[Word]:
    """Those who stand in some fight; if there are none, every character."""
    standing = (who for who in everyone_or(world, ()) if who.status is Status.STANDING)
    return [Word(who.name) for who in standing if who.fight or who.clash] or characters(world)


WORDS: dict[str, Vocabulary] = {
    "character": characters,
    "weapon": first_aliases(Weapon, terms.POLISH_WEAPONS),
    "severity": first_aliases(Severity, terms.POLISH_SEVERITIES),
    "status": first_aliases(Status, terms.POLISH_STATUSES),
    "blade": first_aliases(Blade, terms.POLISH_BLADES),
    "statistic": lambda _world: told(ADVANCING, terms.tell_statistic),
}
