"""Labels, languages and house rules."""

from kronika.core.i18n import LANGUAGES, _
from kronika.rulesets.common.house_rules import house_rules
from kronika_cli.prompt.vocabulary import Vocabulary, Word, fixed, keys

WORDS: dict[str, Vocabulary] = {
    "op": keys("label"),
    "language": fixed(*LANGUAGES),
    "rule": lambda _world: (Word(id, _(rule.title)) for id, rule in house_rules().items()),
}
