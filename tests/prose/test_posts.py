"""Whole posts, against what they mean. All are model-written and model-labelled."""

import random
import re
import tomllib

import pytest

from kronika.rulesets.realm.orders import reader
from kronika.rulesets.realm.orders.prose.words import inflection
from tests.prose.deeds import POSTS, deeds_of_prose, deeds_of_strict

FILES = {file.stem: tomllib.loads(file.read_text("utf-8"))["post"] for file in POSTS.glob("*.toml")}


def share_done(world, posts):
    done = meant = 0
    for post in posts:
        wanted = deeds_of_strict(world, post["kingdom"], post["means"])
        got = deeds_of_prose(world, post["kingdom"], post["text"])
        assert not got - wanted, post["text"]
        done, meant = done + got.total(), meant + wanted.total()
    return done / meant


@pytest.mark.parametrize("name", sorted(FILES))
def test_what_is_meant_is_done_and_nothing_else(world, name):
    assert share_done(world, FILES[name]) >= (1 if name == "first" else 0.9)


def test_without_morfeusz_names_go_by_their_endings(world, monkeypatch):
    caches = [value for value in vars(inflection).values() if hasattr(value, "cache_clear")]
    monkeypatch.setattr(inflection, "find_spec", lambda _name: None)
    try:
        for cache in caches:
            cache.cache_clear()
        assert share_done(world, FILES["first"] + FILES["tuned-04"]) >= 0.95
        assert inflection.can_be("kuźnia", "subst") is None
    finally:
        for cache in caches:
            cache.cache_clear()


BLOCKS = [
    "[quote]\n{}\n[/quote]",
    '[quote="Aldor"]{}[/quote]',
    "[quote][quote]x[/quote]\n{}[/quote]",
    "[s]{}[/s]",
    "On Monday, the game master wrote:\n{}",
    "Jeśli Thornvale nas zaatakuje:\n{}",
    "Gdyby odmówili\n{}",
    "W razie wojny:\n\n{}",
    "If they cross the river:\n{}",
    "Should the talks fail:\n{}",
    "Tego nie robimy:\n{}",
    "We will NOT:\n{}",
    "Plan na przyszłą turę:\n{}",
    "Cześć!\n\n[b]Tura 9[/b]\n{}",
    "## Later\n{}",
    "Next month, all being well:\n{}",
    "Co lepsze:\n{}",
    "MG:\n{}",
    "{}\nTo wszystko dopiero w następnej turze.",
    "{}\nAll of the above only if they refuse.",
]
SENTENCES = [
    "> {}",
    "~~{}~~",
    "Jeśli nas zaatakują, {}",
    "If they refuse, {}",
    "{}, jeśli nas zaatakują",
    "{} if they refuse",
    "{}, but only if they refuse",
    "W przyszłej turze {}",
    "Next turn: {}",
    "{} (w następnej turze)",
    "{} next turn",
    "{}?",
    "Do not {}",
    "Nie {}",
    "We are never going to\n{}",
    "message: whatever their envoy may say, we are never going to\n{}",
    "Hetman powiedział: {}",
    'The envoy said "{}" and left.',
]
BULLETS = ["", "- ", "* ", "• ", "1. "]


def valid_orders(world):
    """Each strict line of the posts' meanings, and each one-sentence order among their prose."""
    for post in FILES["first"] + FILES["tuned-01"] + FILES["tuned-08"]:
        kingdom = post["kingdom"]
        read = reader.read_post(world, post["text"], kingdom).lines
        whole = (one.text for one in read if not one.meanings[-1].asides and one.text[0].isalpha())
        for line in (*post["means"], *(text.rstrip(".!") for text in whole)):
            now = re.search("(?i)tej turze|this |teraz|now|dziś|today|pewno|tymczasem|niniej", line)
            if not now and not set(line) & set('.;!?"„') and deeds_of_prose(world, kingdom, line):
                yield kingdom, line


def test_no_order_is_obeyed_in_a_quote_a_condition_a_negation_or_a_plan(world):
    rng, orders = random.Random(12), list(valid_orders(world))
    assert len(orders) > 400
    for wrapper in BLOCKS * 12:
        kingdom = rng.choice(orders)[0]
        own, bullet = [line for whose, line in orders if whose == kingdom], rng.choice(BULLETS)
        text = wrapper.format(
            "\n".join(bullet + line for line in rng.sample(own, rng.randint(1, 4)))
        )
        assert not deeds_of_prose(world, kingdom, text), text
    simple = [
        one
        for one in orders
        if not set(one[1]) & set(",(")
        and " i " not in one[1]
        and " and " not in one[1]
        and " then " not in one[1]
    ]
    for wrapper in SENTENCES * 25:
        kingdom, line = rng.choice(simple)
        assert not deeds_of_prose(world, kingdom, wrapper.format(line)), wrapper.format(line)


def test_no_jumble_of_words_crashes_the_reader(world):
    rng = random.Random(3)
    words = [
        word for posts in FILES.values() for post in posts[:10] for word in post["text"].split(" ")
    ]
    for _ in range(500):
        text = "taxes 2\n\n" + " ".join(rng.choices(words, k=rng.randint(1, 25)))
        lines = reader.read_post(
            world, re.sub("Thornvale|Złot|ZŁOT|Królestwo|Kingdom|Państwo", "Nowa", text), "Borowia"
        ).lines
        assert [line.line for line in lines] == sorted(line.line for line in lines)
        assert all(
            one.orders or one.asides or one.doubts or one.mistake
            for one in (line.meanings[-1] for line in lines)
        ), text


def test_a_heading_holds_for_a_whole_list_and_an_item_lends_nothing_to_the_next_heading(world):
    items = "[list]\n[*]przerywają marsz\n[*]dostają mikstury\n[/list]"
    both = deeds_of_strict(world, "Złota Marchia", ["Sokoły: halt", "Sokoły: equip with potions"])
    assert deeds_of_prose(world, "Złota Marchia", f"[b]Sokoły[/b]\n{items}") == both
    for following in ("[b]Sokoły[/b]", "Sokoły", "- Sokoły"):
        assert not deeds_of_prose(world, "Złota Marchia", f"- dostaje mikstury\n{following}")


@pytest.mark.parametrize(
    "text",
    [
        "Rozkazuję, żeby nie budować kuźni w Lipniku.",
        "I decree that we will not declare war on Złota Marchia.",
        "One more raid and the Kosynierzy march to 0306.",
    ],
)
def test_a_decree_can_forbid_and_a_last_warning_is_no_order(world, text):
    assert not deeds_of_prose(world, "Borowia", text)
