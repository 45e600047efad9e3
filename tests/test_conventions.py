"""What every event and every command must bring with it."""

import re
from graphlib import TopologicalSorter

import grimp
import pytest
from msgspec.inspect import type_info

from kronika import commands, queries
from kronika.core.dice import Roll
from kronika.core.model import AGGREGATES, TOPICS, Event
from kronika.core.requests import Command, Query
from kronika.core.ruleset import import_all, load_definitions, owner_of_topic
from kronika.core.words import split_line
from kronika_cli.parsing.options import SHARED_OPTIONS, split_options
from kronika_cli.parsing.router import command_at, every_command, route
from kronika_projections.narration.sentences import sentence_for
from kronika_projections.views.presenters import _present

load_definitions()
EVENTS = [kind for kind in TOPICS.values() if issubclass(kind, Event)]


def test_topics_are_versioned_names():
    assert [t for t in TOPICS if not re.fullmatch(r"[a-z]+\.[a-z-]+\.[1-9]\d*", t)] == []


@pytest.mark.parametrize("kind", EVENTS, ids=lambda kind: kind.topic)
def test_an_event_has_a_sentence_and_shows_its_dice(kind):
    assert sentence_for(kind)
    assert issubclass(kind, Roll) == ("throw" in kind.__struct_fields__)


@pytest.mark.parametrize("path", list(every_command()), ids=" ".join)
def test_a_command_has_help_and_an_example(game, path):
    command = command_at(path)
    assert command.help
    assert [parameter.name for parameter in command.params if not parameter.help] == []
    shared = {flag for option in SHARED_OPTIONS for flag in option.flags}
    assert not shared & {flag for parameter in command.params for flag in parameter.opts}
    example = split_options(split_line(command.epilog.splitlines()[0]))[1]
    assert route(example)[0] == path
    assert " ".join(path) in game.say(f"help {' '.join(path)}", "pl")


def subclasses(kind):
    for subclass in kind.__subclasses__():
        yield subclass
        yield from subclasses(subclass)


def test_the_library_exports_every_command_and_query():
    stored = {kind.__name__ for kind in TOPICS.values() if issubclass(kind, Command)}
    asked = {kind.__name__ for kind in subclasses(Query) if kind.__module__.startswith("kronika.")}
    assert stored - set(commands.__all__) == set()
    assert {name for name in asked - set(queries.__all__) if name[0] != "_"} == set()


def test_a_presenter_is_where_the_manifest_leads():
    """Anywhere else it would print nothing, unless its module happened to be loaded."""
    for package in ("kronika_cli", "kronika_projections"):
        import_all(package)
    strays = []
    for kind, presenter in _present.registry.items():
        if kind.__module__.startswith("kronika.rulesets."):
            rule_set, area = [*kind.__module__.split(".")[2:], ""][:2]
            home = f"kronika_projections.views.{rule_set}"
            strays += [kind] * (presenter.__module__ not in (home, f"{home}.{area}"))
    assert len(_present.registry) > 20
    assert strays == []


def test_every_topic_has_a_rule_set():
    assert [t for t in TOPICS if not owner_of_topic(t) and not t.startswith("journal.")] == []


def test_no_module_is_in_an_import_cycle():
    """Imports inside functions, and those only for types, count too."""
    packages = ("kronika", "kronika_projections", "kronika_cli", "kronika_web")
    graph = grimp.build_graph(*packages, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) > 200


def field_names(shape):
    """Of a type and of all its parts."""
    for field in getattr(shape, "fields", ()):
        yield from (field.name, *field_names(field.type))
    parts = (getattr(shape, name, None) for name in ("item_type", "value_type"))
    for part in (*filter(None, parts), *getattr(shape, "types", ())):
        yield from field_names(part)


def test_an_aggregate_that_holds_a_kingdom_or_an_army_follows_its_new_name():
    # Sightings keep the name that was seen, and a note's reader is looked up.
    apart = {("knowledge", "army"), ("encounter", "army"), ("notes", "kingdom")}
    missing = {
        (id, kind)
        for id, aggregate in AGGREGATES.items()
        for kind in {"kingdom", "army"}.intersection(field_names(type_info(aggregate)))
        if kind not in dict(aggregate.holds_names).get(kind, "").split()
    }
    assert missing - apart - {("orders", "kingdom")} == set()  # a post's heading is a quotation
