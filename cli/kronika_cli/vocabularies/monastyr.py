"""Schools, proficiencies, and what follows `NAME:` in a round of fencing."""

from collections.abc import Iterable, Mapping
from typing import Any

from kronika.core import World
from kronika.rulesets.monastyr.commands.answers import POLISH_CHOICES
from kronika.rulesets.monastyr.notation import POLISH_KEYWORDS, POLISH_VERDICTS
from kronika.rulesets.monastyr.state import Fight, PendingChoice
from kronika.rulesets.monastyr.traits.lookup import ACTIONS, PROFICIENCIES, SCHOOLS
from kronika_cli.prompt.vocabulary import Parts, Vocabulary, Word, bilingual, fixed, together
from kronika_cli.vocabularies.characters import fighters


def _traits(rows: Mapping[str, Any]) -> Vocabulary:
    return lambda _world: bilingual({id: row.polish for id, row in rows.items()})


def _keywords(*ids: str) -> Vocabulary:
    return lambda _world: bilingual({id: (POLISH_KEYWORDS | POLISH_VERDICTS)[id] for id in ids})


def _schools(world: World) -> Iterable[Word]:
    return (Word(id, school.name) for id, school in SCHOOLS.items())


def _choices(world: World) -> Iterable[Word]:
    """The options of every choice that waits."""
    waiting = (pending for fight in world.under_way(Fight) for pending in fight.pending)
    ids = (o.id for one in waiting if isinstance(one, PendingChoice) for o in one.options)
    return bilingual({id: POLISH_CHOICES.get(id, "") for id in ids})


_FOLLOW_UPS = _keywords("endurance", "shot", "stray")
_ROUND = together(_traits(ACTIONS), _keywords("on", "with", "near"), _FOLLOW_UPS, fixed("ks="))
_AFTER = {
    "on na near obok": fighters,
    "with z": _traits({id: trait for id, trait in PROFICIENCIES.items() if trait.declared}),
    "endurance wytrwalosc": _keywords("pass", "fail"),
}

WORDS: dict[str, Vocabulary | Parts] = {
    "school": _schools,
    "proficiency": _traits(PROFICIENCIES),
    "trait": together(_traits(PROFICIENCIES), _schools),
    "fence-round": Parts(fighters, _ROUND, _AFTER),
    "fence-answer": Parts(fighters, together(_FOLLOW_UPS, _choices), _AFTER),
}
