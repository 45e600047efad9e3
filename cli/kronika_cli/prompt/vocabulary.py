"""The words that can stand in a place: the campaign's names, and ids in both languages."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from kronika.core import Aggregate, World
from kronika.core.i18n import LANGUAGES, _, current_language, speaking


class Word(NamedTuple):
    text: str
    hint: str = ""
    foreign: bool = False  # of the other language, so offered only once it is begun


Vocabulary = Callable[[World], Iterable[Word]]


def fixed(*words: str) -> Vocabulary:
    return lambda _world: map(Word, words)


def together(*vocabularies: Vocabulary) -> Vocabulary:
    return lambda world: (word for vocabulary in vocabularies for word in vocabulary(world))


def _bilingual(polish: Mapping[str, str]) -> Iterator[Word]:
    """Each id, and its Polish name as one word."""
    in_polish = current_language() == "pl"
    for id, name in polish.items():
        yield Word(id, name, foreign=in_polish and bool(name))
        if name:
            yield Word(name.lower().replace(" ", "-"), id, foreign=not in_polish)


def _told(ids: Iterable[Any], tell: Callable[[Any], str]) -> Iterator[Word]:
    with speaking("pl"):
        polish = {str(id): tell(id) for id in ids}
    return _bilingual(polish)


def _first_aliases(ids: Iterable[str], aliases: Mapping[str, str]) -> Iterator[Word]:
    names = {id: alias for alias, id in reversed(list(aliases.items()))}
    return _bilingual({str(id): names.get(id, "") for id in ids})


def _names(world: World, kind: type[Aggregate]) -> Iterator[Word]:
    return (Word(thing.name) for thing in world.every(kind) if not thing.is_empty())


def characters(world: World) -> Iterable[Word]:
    from kronika.rulesets.characters.queries import everyone_or
    from kronika.rulesets.characters.state import Status
    from kronika.rulesets.characters.terms import tell_status

    return (
        Word(who.name, "" if who.status is Status.STANDING else tell_status(who.status))
        for who in everyone_or(world, ())
    )


def fighters(world: World) -> Iterable[Word]:
    """Those who stand in some fight; if there are none, every character."""
    from kronika.rulesets.characters.queries import everyone_or
    from kronika.rulesets.characters.state import Status

    busy = [
        w for w in everyone_or(world, ()) if w.status is Status.STANDING and (w.fight or w.clash)
    ]
    return [Word(who.name) for who in busy] or characters(world)


def armies(world: World) -> Iterable[Word]:
    from kronika.rulesets.realm.armies.state import Army

    return _names(world, Army)


def kingdoms(world: World) -> Iterable[Word]:
    from kronika.rulesets.realm.kingdoms.state import Kingdom

    return _names(world, Kingdom)


def unit_types(world: World) -> Iterable[Word]:
    from kronika.rulesets.realm.armies.state import UnitType

    return _names(world, UnitType)


def hexes(world: World) -> Iterable[Word]:
    return (Word(stream.partition("/")[2]) for stream in world.source.streams("hex"))


def labels(world: World) -> Iterable[Word]:
    return (Word(stream.partition("/")[2]) for stream in world.source.streams("label"))


def languages(world: World) -> Iterable[Word]:
    return map(Word, LANGUAGES)


def house_rules(world: World) -> Iterable[Word]:
    from kronika.rulesets.common.house_rules import house_rules

    return (Word(id, _(rule.title)) for id, rule in house_rules().items())


def actions(world: World) -> Iterable[Word]:
    from kronika.rulesets.monastyr.traits.lookup import ACTIONS

    return _bilingual({id: action.polish for id, action in ACTIONS.items()})


def schools(world: World) -> Iterable[Word]:
    from kronika.rulesets.monastyr.traits.lookup import SCHOOLS

    return (Word(id, school.name) for id, school in SCHOOLS.items())


def proficiencies(world: World) -> Iterable[Word]:
    from kronika.rulesets.monastyr.traits.lookup import PROFICIENCIES

    return _bilingual({id: trait.polish for id, trait in PROFICIENCIES.items()})


def declared_traits(world: World) -> Iterable[Word]:
    from kronika.rulesets.monastyr.traits.lookup import PROFICIENCIES

    return _bilingual({id: trait.polish for id, trait in PROFICIENCIES.items() if trait.declared})


def choices(world: World) -> Iterable[Word]:
    """The options of every choice that waits in a fencing fight."""
    from kronika.rulesets.monastyr.commands.answers import POLISH_CHOICES
    from kronika.rulesets.monastyr.state import Fight, PendingChoice

    waiting = (pending for fight in world.under_way(Fight) for pending in fight.pending)
    ids = (o.id for one in waiting if isinstance(one, PendingChoice) for o in one.options)
    return _bilingual({id: POLISH_CHOICES.get(id, "") for id in ids})


def fencing_words(*ids: str) -> Vocabulary:
    """Keywords of a fencing round's parts."""

    def words(world: World) -> Iterable[Word]:
        from kronika.rulesets.monastyr.notation import POLISH_KEYWORDS, POLISH_VERDICTS

        return _bilingual({id: (POLISH_KEYWORDS | POLISH_VERDICTS)[id] for id in ids})

    return words


def weapons(world: World) -> Iterable[Word]:
    from kronika.rulesets.characters import state, terms

    return _first_aliases(state.Weapon, terms.POLISH_WEAPONS)


def severities(world: World) -> Iterable[Word]:
    from kronika.rulesets.characters import state, terms

    return _first_aliases(state.Severity, terms.POLISH_SEVERITIES)


def statuses(world: World) -> Iterable[Word]:
    from kronika.rulesets.characters import state, terms

    return _first_aliases(state.Status, terms.POLISH_STATUSES)


def blades(world: World) -> Iterable[Word]:
    from kronika.rulesets.characters.state import Blade
    from kronika.rulesets.characters.terms import POLISH_BLADES

    return _first_aliases(Blade, POLISH_BLADES)


def statistics(world: World) -> Iterable[Word]:
    from kronika.rulesets.characters.commands.advancement import ADVANCING
    from kronika.rulesets.characters.terms import tell_statistic

    return _told(ADVANCING, tell_statistic)


def effects(world: World) -> Iterable[Word]:
    from kronika.rulesets.wstega.commands.declarations import POLISH_EFFECTS

    return _first_aliases(("bloodbath", "cover"), POLISH_EFFECTS)


def _battle_table(name: str) -> Vocabulary:
    def rows(world: World) -> Iterable[Word]:
        from kronika.rulesets.realm.battles import rules as tables

        return _bilingual({id: row.polish for id, row in world.rule(getattr(tables, name)).items()})

    return rows


tactics = _battle_table("TACTICS")
strategies = _battle_table("STRATEGIES")
conditions = _battle_table("CONDITIONS")


def terrain(world: World) -> Iterable[Word]:
    from kronika.rulesets.realm.land.rules import TERRAIN, terrain_name

    return _told(world.rule(TERRAIN), terrain_name)


def resources(world: World) -> Iterable[Word]:
    from kronika.rulesets.realm.armies.rules import RESOURCES, resource_name

    return _told(world.rule(RESOURCES), resource_name)


def special_rules(world: World) -> Iterable[Word]:
    from kronika.rulesets.realm.armies.rules import SPECIAL_RULES, special_name

    return _told(world.rule(SPECIAL_RULES), special_name)


def _kingdom_words(name: str) -> Vocabulary:
    def ids(world: World) -> Iterable[Word]:
        from kronika.rulesets.realm.kingdoms import rules as words

        with speaking("pl"):
            polish = getattr(words, name)()
        return _bilingual(polish)

    return ids


militarism = _kingdom_words("militarism_names")
works = _kingdom_words("work_names")
edicts = _kingdom_words("edict_names")
kingdom_statistics = _kingdom_words("statistic_names")
