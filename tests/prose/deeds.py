"""What a post would do, in a form that does not depend on how it was worded."""

from collections import Counter
from pathlib import Path

from msgspec.structs import replace

from kronika.core.names import find_id
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.kingdoms.commands.works import pick_work
from kronika.rulesets.realm.kingdoms.names import aliases, militarism_names
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.orders import reader
from kronika.rulesets.realm.orders.plans import Contested
from kronika.rulesets.realm.orders.post import split_post

POSTS = Path(__file__).with_name("posts")


def deeds(world, kingdom, post):
    plan = reader.plan_post(world, kingdom, post, Contested())
    done, last = [], {}
    for _line, kind, command in (one for one in plan.accepted if one.is_deed):
        if kind.id == "build":
            work = pick_work(world, command.what)
            done += [(work, place) for place in command.places or [None]] * command.count
        elif kind.id == "in-battle":
            last[kind.id, command.army] = [(command.army, one) for one in command.reading.orders]
        elif kind.id in ("march", "halt"):
            army = world.find(Army, command.army)
            last[command.army] = [command] if kind.id == "march" or army.waypoints else []
        elif kind.id in ("taxes", "holidays", "promotion", "militarism"):
            level = find_id(command.level, militarism_names(), aliases(militarism_names))
            level, now = level or command.level, getattr(world.get(Kingdom, kingdom), kind.id)
            last[kind.id] = [] if str(now) == level else [(kind.id, level)]
        elif hasattr(command, "resources"):
            done += (replace(command, resources=(one,)) for one in command.resources)
        elif kind.id in ("recruit", "hire"):
            design = replace(command.design, resources=tuple(sorted(command.design.resources)))
            done.append(replace(command, design=design, name=command.name.rstrip("0123456789 ")))
        elif kind.id != "letter":
            done.append(command)
    return Counter(map(repr, [*done, *(one for many in last.values() for one in many)]))


def deeds_of_prose(world, kingdom, text):
    return deeds(world, kingdom, reader.read_post(world, text, kingdom))


def deeds_of_strict(world, kingdom, lines):
    """By the first release's reader, which the prose reader has no part in."""
    return deeds(world, kingdom, split_post("\n".join(lines)))
