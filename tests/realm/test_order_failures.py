"""A failed order stores a code and values, which are worded only when they are shown."""

import json
from pathlib import Path

import msgspec
import pytest

from kronika import KronikaError, speaking
from kronika.core.i18n import LANGUAGES
from kronika.core.lazy_text import LAZY_TEXTS
from kronika.rulesets.realm.orders.commands import SubmitOrders
from kronika.rulesets.realm.orders.events import OrderFailed
from kronika.rulesets.realm.orders.readings import Failure
from tests.realm.test_orders import SETUP

# What campaigns may hold. Add lines to it, and never change one.
RECORD = Path(__file__).parent.parent / "release" / "stored-failures.jsonl"
RECORDED = [json.loads(line) for line in RECORD.read_text("utf-8").splitlines()]

FULL = "kingdom set Aldor --full"
WAR = "kingdom war Aldor Brevia"
RAID = "army override Włócznicy --hex 0401 --why raid"
FOE = "army add Foe --kingdom Brevia --cr 3 --soldiers 100 --hex 0401"
RICH = "kingdom bp Aldor 900 gift"
BOOK = "rules preset ultimate-campaign\nkingdom bp Aldor 900 gift"
RULER = "kingdom leader Aldor ruler Ada"
ODD = "rules set realm.{} {}\nunit add Odd --cr 2 {}\nrules reset realm.{}"

# The code, a post whose last line fails with it, and what must be played first.
CASES = [
    ("tie-needs", "treaty with Brevia", ""),
    ("no-tie", "leave treaty with Brevia", ""),
    ("unknown-trade", "trade route: godos to 0401", FULL),
    ("no-event-offer", "accept invitation", ""),
    ("no-event-demand", "suppress demand", ""),
    (
        "hex-stricken",
        "build house",
        f"{FULL}\nrules set realm.events.plague.continues two-passes\n"
        "kingdom event Aldor plague --in 0101",
    ),
    ("role-vacant", "claim 0301", "kingdom leader Aldor general Ada"),
    ("role-vacant", "explore 0301", RULER),
    ("role-empty", "dismiss leader ruler", ""),
    ("unknown-role", "leader qqq: Ada", ""),
    ("unknown-choice", "enforcement qqq", ""),
    ("unknown-attribute", "focus ruler: qqq", RULER),
    ("fixed-attribute", "focus general: Loyalty", "kingdom leader Aldor general Ada"),
    ("hex-unexplored", "claim 0301", BOOK),
    (
        "site-not-ready",
        "settle Nova at 0202\nbuild house in 0202",
        f"{BOOK}\nmap set 0202 --terrain hills",
    ),
    ("district-not-full", "build district", BOOK),
    ("needs-building", "build watergate", ""),
    ("needs-dwelling", "build market", BOOK),
    ("needs-water", "build mill", BOOK),
    ("one-a-settlement", "build castle\nbuild castle", BOOK),
    ("districts-limit", "build 5 city walls", BOOK),
    ("wrong-site", "build fishery 0202", ""),
    ("rival-work", "build fort 0202\nbuild watchtower 0202", ""),
    ("nothing-near", "build farm 0202", BOOK),
    ("no-spring", "build aqueduct 0202", ""),
    ("no-upgrade", "build park\nupgrade park", ""),
    ("which-upgrade", "build shop\nupgrade shop", ""),
    ("not-damaged", "repair park", ""),
    ("acr-too-low", "recruit 1 Pikinierzy", ""),
    ("already-built", "build road 0101\nbuild road 0101", ""),
    ("anarchy", "claim 0301", "kingdom set Aldor --full --unrest 30"),
    ("army-gone", "Włócznicy: disband\ndisband", ""),
    ("at-war", "supply armour to Brevia", WAR),
    ("bad-hex", "claim 12345", ""),
    ("bad-hex", "recruit 100 Pikinierzy as Men in 12345", ""),
    ("bad-muster", "recruit 100 Pikinierzy in 0401", ""),
    ("bad-terrain", "build farm 0202", "map set 0202 --terrain forest"),
    ("cannot-march", "recruit 100 Pikinierzy as Levy\nLevy: march to 0102", ""),
    ("cannot-march", "Włócznicy: disband\nmarch to 0102", ""),
    ("elite-limit", "recruit 500 Giants", "unit add Giants --cr 5"),
    ("explore-limit", "explore 0301 0302 0103 0203", ""),
    ("foreign-hex", "claim 0301", "kingdom claim Brevia 0301 --free"),
    ("has-resource", "Włócznicy: equip ranged", ""),
    ("hex-apart", "claim 0606", ""),
    ("hex-contested", "claim 0301", 'orders submit --kingdom Brevia --text "claim 0301"'),
    ("hex-defended", "conquer 0401", f"{WAR}\n{RAID}\n{FOE}"),
    ("hex-held", "claim 0101", ""),
    ("hex-not-held", "build road 0606", ""),
    ("hex-settled", "settle Nova at 0101", ""),
    ("highway-size", "build road 0101\nbuild highway 0101", ""),
    ("incomplete", "recruit Pikinierzy", ""),
    ("long-name", f"settle {'x' * 61} at 0202", ""),
    ("long-order", "x" * 1001, ""),
    ("many-standing-orders", "Włócznicy: in battle: " + "potions; " * 51, ""),
    ("many-waypoints", "Włócznicy: march " + "102 101 " * 110, ""),
    ("name-controls", "settle No\u200bva at 0202", ""),
    ("name-missing", "march to 0102", ""),
    ("name-signs", "settle A+B at 0202", ""),
    ("name-used", "recruit 100 Pikinierzy as Włócznicy", ""),
    ("no-army-there", "conquer 0401", ""),
    ("no-arrears", "Włócznicy: pay arrears", ""),
    ("no-deed", "Włócznicy: in battle: under 5 HP", ""),
    ("no-lots", "build 10 stockyards", RICH),
    ("no-own-source", "supply mounts to Brevia", ""),
    ("no-place", "build house", "kingdom settle Aldor Nova 0202 --free"),
    ("no-road", "build highway 0101", ""),
    ("no-route", "Włócznicy: march to 0909", "map set 0909 --terrain plains"),
    ("no-settlement", "build house in 0202", ""),
    ("no-source", "Włócznicy: equip siege engines", ""),
    ("no-supply", "stop supplying armour to Brevia", ""),
    ("no-target", "Włócznicy: in battle: target", ""),
    ("no-waterfront", "build waterfront", ""),
    ("not-an-order", "marhc 0102", ""),
    ("not-an-order", "qqq", ""),
    ("not-counted", "Włócznicy: equip 2 armour", ""),
    ("not-enemy-hex", "conquer 0101", ""),
    ("not-understood", "Włócznicy: halt now", ""),
    ("not-your-army", "Włucznicy: halt", ""),
    ("off-map", "Lost: march to 0102", "army add Lost --kingdom Aldor --cr 3 --soldiers 100"),
    ("order-twice", "war with Brevia\nwar with Brevia", ""),
    ("out-of-range", "recruit 0 Pikinierzy", ""),
    ("out-of-range", "build 0 houses", ""),
    ("out-of-range", "send 0 BP to Brevia", ""),
    ("out-of-range", "Włócznicy: equip 0 siege engines", ""),
    ("place-exists", "settle Stary Gród at 0202", ""),
    ("recruit-tactics", "recruit 100 Pikinierzy tactic shield wall", ""),
    ("reserved-name", "settle vs at 0202", ""),
    ("resource-clash", "Włócznicy: equip armour, magic armour", ""),
    ("same-army", "Włócznicy: hand over bows to Włócznicy", ""),
    ("short-of-bp", "send 900 BP to Brevia", ""),
    ("stance-holds", "peace with Brevia", ""),
    ("standing-word", "Włócznicy: in battle: dance", ""),
    ("tactic-unknown", "Włócznicy: in battle: shield wall", ""),
    ("taker-larger", "recruit 500 Pikinierzy as Host\nWłócznicy: give bows to Host", ""),
    ("takes-no-orders", "Włócznicy: disband\nin battle: cautious", ""),
    ("too-far", "explore 0606", ""),
    ("too-little", "Włócznicy: discard siege engines", ""),
    ("turn-limit", "claim 0301 0302", FULL),
    ("unit-needs", "recruit 100 Sages", "unit add Sages --cr 2 --needs library --lore 2"),
    ("unknown-hex", "Włócznicy: march to 0909", ""),
    ("unknown-level", "taxes 9", ""),
    ("unknown-militarism", "militarism qqq", ""),
    ("unknown-other-kingdom", "war with Qqq", ""),
    ("unknown-place", "recruit 100 Pikinierzy as Men in Black", ""),
    ("unknown-resource", "Włócznicy: equip qqq", ""),
    ("unknown-tactic", "recruit 100 Pikinierzy tactic qqq", ""),
    ("unknown-unit", "recruit 100 Qqq", ""),
    ("unknown-work", "build qqq", ""),
    (
        "bad-hit-die",
        "recruit 100 Odd",
        ODD.format("hit-dice.4", 2.5, "--hit-die 4", "hit-dice"),
    ),
    (
        "unknown-terrain",
        "recruit 100 Odd",
        ODD.format("terrain.ice.cost", 2, "--move-cost ice=1", "terrain"),
    ),
    (
        "terrain-removed",
        "build road 0202",
        "rules set realm.terrain.ice.cost 2\nmap set 0202 --terrain ice\nrules reset realm.terrain",
    ),
]


# Today these are read as prose, so only orders that the first release stored can fail so.
AS_TEXT = ("long-order", "many-standing-orders", "name-controls", "not-an-order", "not-understood")


def outline(value):
    """A stored failure's code, the names of its values, and its lazy texts."""
    if not isinstance(value, dict):
        return set()
    if "code" in value:
        return {(value["code"], *sorted(value["values"]))}.union(
            *map(outline, value["values"].values())
        )
    return {value["id"]}.union(*map(outline, value["parts"]))


@pytest.mark.parametrize(("code", "post", "setup"), CASES, ids=[case[0] for case in CASES])
def test_it_is_stored_alike_and_told_in_each_language(game, monkeypatch, code, post, setup):
    game.play(f"{SETUP}\n{setup}")
    raised, stored, store = {language: set() for language in LANGUAGES}, [], Failure.of

    def remember(error: KronikaError):
        # All but what only the game master can use: a command to type, and a house rule's id.
        text, rule = error.cause if "`" in error.hint else str(error), error.values.get("rule")
        raised[language].add(text.replace(f" ({rule})", "").replace(f"; {rule}", ""))
        return store(error)

    monkeypatch.setattr(Failure, "of", remember)
    for language in LANGUAGES:
        with speaking(language), game.campaign.rehearsal():
            game.campaign.do(
                SubmitOrders(post, "Aldor", reading="text-only" * (code in AS_TEXT) or None)
            )
            submitted = game.events()
            game.run("turn end")
            [event] = [one for one in game.events(OrderFailed) if one.kingdom == "Aldor"]
            stored.append(msgspec.json.encode([submitted, event]))
    assert (event.refusal.code, stored[0]) == (code, stored[1])
    assert raised["en"].isdisjoint(raised["pl"])
    for language in LANGUAGES:
        with speaking(language):
            assert str(event.refusal) in raised[language]

    plain = msgspec.to_builtins(event.refusal)
    known = set().union(*map(outline, RECORDED))
    assert outline(plain) <= known, f"Add to {RECORD.name}: {json.dumps(plain, ensure_ascii=False)}"


@pytest.mark.parametrize("language", LANGUAGES)
def test_whatever_was_stored_can_still_be_told(language):
    assert len(RECORDED) > 70
    with speaking(language):
        unknown = str(Failure("?", {})).partition("?")[0]
        told = [str(msgspec.convert(plain, Failure)) for plain in RECORDED]
    assert [text for text in told if text.startswith(unknown)] == []


def test_every_lazy_text_is_on_record():
    assert LAZY_TEXTS.keys() - set().union(*map(outline, RECORDED)) == set()


def test_a_code_from_a_later_release_asks_for_an_upgrade():
    assert "upgrade" in str(Failure("no-such-code", {}))


def test_prose_that_named_ids_equals_the_code_that_now_names_things():
    prose = "Aldor has no source of siege-engines (realm.resources). It needs a supply by trade."
    [stored] = (plain for plain in RECORDED if plain["code"] == "no-source")
    old, new = Failure("prose", {"en": prose}), msgspec.convert(stored, Failure)
    assert old == new
    assert old != Failure("prose", {"en": prose.replace("siege-engines", "mounts")})
