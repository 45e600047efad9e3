"""The effects of an extended test, and what follows `NAME:` in a clash."""

from kronika.rulesets.wstega.commands.declarations import POLISH_EFFECTS
from kronika_cli.prompt.vocabulary import Parts, Vocabulary, first_aliases, fixed, together
from kronika_cli.vocabularies.characters import fighters

WORDS: dict[str, Vocabulary | Parts] = {
    "effect": together(first_aliases(("bloodbath", "cover"), POLISH_EFFECTS), fixed("on")),
    "clash-throw": Parts(fighters),
    "clash-settle": Parts(
        fighters, together(fixed("on", "none", "push"), fighters), {"on na push": fighters}
    ),
}
