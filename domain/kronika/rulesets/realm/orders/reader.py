"""From a post, in English or Polish, to its reading, and from a reading to its plan."""

from msgspec.structs import replace

from kronika.core import BadInput, World
from kronika.core.i18n import LANGUAGES
from kronika.rulesets.realm.orders.kinds import FIRST_KINDS
from kronika.rulesets.realm.orders.line_reader import LineReader, as_first_released, verbs_of
from kronika.rulesets.realm.orders.name_resolver import sender_of
from kronika.rulesets.realm.orders.plans import Contested, OrdersPlan
from kronika.rulesets.realm.orders.readings import (
    PostReading,
)
from kronika.rulesets.realm.orders.rules import EDICT_STEPS


def read_post(world: World, text: str, sender: str | None) -> PostReading:
    """Each line is read after those before it have been tried, so that it can name their work."""
    # Only a post that is being read pays for the vocabulary.
    from kronika.rulesets.realm.orders.prose.lines.headers import read_header
    from kronika.rulesets.realm.orders.prose.lines.layout import lines_of
    from kronika.rulesets.realm.orders.prose.lines.quotations import hide_quotations
    from kronika.rulesets.realm.orders.prose.walk import Walk

    if not text.strip():
        raise BadInput.of("empty-orders")
    hide_quotations(lines := lines_of(text))
    kingdom, turn = read_header(world, lines, sender)
    header = PostReading(kingdom=kingdom, turn=turn)
    plan = OrdersPlan(world, sender_of(world, header, sender), Contested())
    walk = Walk(plan, text, lines)
    return replace(header, lines=tuple(walk.read()), messages=tuple(walk.messages))


def load_reader() -> None:
    """Pay now for what the first post would wait for."""
    from kronika.rulesets.realm.orders.prose.words import inflection, vocabulary

    inflection.dictionary()
    for language in LANGUAGES:
        vocabulary.vocabulary(language)


def plan_post(world: World, kingdom: str, post: PostReading, contested: Contested) -> OrdersPlan:
    plan = OrdersPlan(world, kingdom, contested)
    if not post.unread and post.lines and world.rule(EDICT_STEPS):
        plan.add_in_steps(post.lines)
        return plan
    fixed = LineReader(plan.names, verbs_of(FIRST_KINDS))
    for line in post.lines:
        if post.unread:
            line = replace(
                line, meanings=(as_first_released(plan.names, fixed.meaning(line.text)),)
            )
        plan.add(line)
    return plan
