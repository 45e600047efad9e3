"""A rule set's manifest, and finding the rule sets that are installed.

A manifest names its parts as text, and each is imported when it is first needed, because importing
is most of a command's time. Text in a campaign file never names code: it is only looked up here.
"""

import pkgutil
from collections.abc import Iterator, Mapping
from functools import cache
from graphlib import TopologicalSorter
from importlib import import_module
from importlib.util import find_spec

import msgspec

ENTRY_POINT = "kronika.rule_sets"
_OWN = "kronika.rulesets"


class RuleSet(msgspec.Struct, frozen=True, kw_only=True):
    """All that Kronika knows of a game. A text like `module:name` stands for that object."""

    name: str
    package: str  # its aggregates, events, commands, house rules and `errors.toml`
    needs: tuple[str, ...] = ("common",)  # rule sets whose SQL and turn phases come first
    # The first words of its topics, each with the module that has those events. A game from another
    # package uses its own name, so that a campaign can say which game it lacks.
    topics: Mapping[str, str] = {}
    commands: Mapping[str, str] = {}  # the shell's first words, each with its handlers' module
    vocabulary: str = ""  # a module whose `WORDS` are what Tab offers for its handlers' parameters
    # A module of sentences, and one of presenters. Either may be a package with a module for each
    # folder of `package`.
    narration: str = ""
    presenters: str = ""
    sql: tuple[str, ...] = ()  # files, as `package:path`, in the order to run them
    views: Mapping[str, str] = {}  # the public ones among them, each with an `N_` description
    # The columns of their tables that hold renamable things' names, as `column` or `table.column`,
    # each with the thing's kind as an SQL expression. The views then give the present names.
    name_columns: Mapping[str, str] = {}
    # The house rules whose rows a group names in both languages. Only for a built-in game.
    titled_tables: tuple[str, ...] = ()
    turn_phases: str = ""  # `module:name` of the functions that `turn end` calls with the world
    bout: str = ""  # the kind of aggregate that is one of its fights or battles
    fighter: str = ""  # the kind that takes part in one, so that its name finds its latest
    knowledge: str = ""  # `module:name` of the class that cuts state down to what kingdoms know
    keeper: str = ""  # `module:name` of its `Keeper`, which helps to make kept corrections
    board: str = ""  # `module:name` of the query that shows those under way
    board_page: str = ""  # `module:name` of a function that draws them with forms, in the browser
    sheet: str = ""  # `module:name` of the `Sheet` that it gives to characters
    after_status: str = ""  # `module:name` of what it does when a status is set outside its bouts
    translated: bool = False  # whether `package` has a `locale/LANGUAGE.mo` of its own


@cache
def installed() -> tuple[RuleSet, ...]:
    """Each one after those that it needs."""
    from importlib.metadata import entry_points

    found: dict[str, RuleSet] = {one.name: one.load() for one in entry_points(group=ENTRY_POINT)}
    order = TopologicalSorter({name: found[name].needs for name in sorted(found)})
    return tuple(found[name] for name in order.static_order() if name in found)


def own_first() -> Iterator[RuleSet]:
    """For a search that ends at its first find: entry points cost a seventh of a command's time."""
    yield from built_in()
    yield from (one for one in installed() if one not in built_in())


@cache
def built_in() -> tuple[RuleSet, ...]:
    folders = pkgutil.iter_modules(import_module(_OWN).__path__, f"{_OWN}.")
    return tuple(import_module(folder.name).RULE_SET for folder in folders)


def owner_of_module(module: str) -> RuleSet | None:
    candidates = built_in() if module.startswith("kronika.") else installed()
    return next((one for one in candidates if f"{module}.".startswith(f"{one.package}.")), None)


def owner_of_topic(topic: str) -> RuleSet | None:
    return next((one for one in own_first() if topic.partition(".")[0] in one.topics), None)


def load_definitions() -> None:
    """Import every module that defines an aggregate, an event, a command or a rule."""
    for rule_set in installed():
        import_all(rule_set.package)


@cache
def bout_kinds() -> list[str]:
    return [rule_set.bout for rule_set in installed() if rule_set.bout]


@cache
def import_all(name: str) -> None:
    """Import a module, or a package with everything in it."""
    for module in pkgutil.walk_packages(getattr(import_module(name), "__path__", []), f"{name}."):
        import_module(module.name)


@cache
def import_part(home: str, part: str) -> None:
    """Import the `narration` or the `presenters` for the classes of a rule set's module."""
    if (rule_set := owner_of_module(home)) and getattr(rule_set, part):
        module = import_module(getattr(rule_set, part))
        area = home.removeprefix(f"{rule_set.package}.").partition(".")[0]
        if hasattr(module, "__path__") and find_spec(name := f"{module.__name__}.{area}"):
            import_module(name)
