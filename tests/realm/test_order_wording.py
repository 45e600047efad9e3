"""An order that has been told reads back as the same order."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kronika import speaking
from kronika.rulesets.realm.armies.rules import RESOURCES
from kronika.rulesets.realm.battles.rules import TACTICS
from kronika.rulesets.realm.battles.standing_orders import Order, StandingOrders, Trigger
from kronika.rulesets.realm.council.rules import role_names
from kronika.rulesets.realm.kingdoms.names import aliases, militarism_names, work_names
from kronika.rulesets.realm.orders import reader
from kronika.rulesets.realm.orders.kinds import KINDS
from kronika.rulesets.realm.orders.name_resolver import NameResolver
from kronika.rulesets.realm.orders.plans import Contested
from kronika.rulesets.realm.orders.readings import EVERY_TURN, IF_AFFORDABLE, Argument, ParsedOrder
from kronika.rulesets.realm.orders.wording import as_understood, tell_order
from tests.game import Game
from tests.realm.posts import SETUP, gift, order

AWKWARD = """
kingdom add "Królestwo Północy"
kingdom settle Aldor "Stratford on Avon" 0202 --free
kingdom leader Aldor ruler Ada --free
unit add "Jazda z Gór" --cr 2
pact add Aldor Brevia --name "Pokój z Lipnika" --non-aggression
orders submit --kingdom "Królestwo Północy" --text "pact with Aldor, non-aggression"
turn end
army add "1. Pułk" --kingdom Aldor --cr 3 --soldiers 100 --hex 0102
army add "Men in Black" --kingdom Aldor --cr 3 --soldiers 100 --hex 0102
rules set realm.commanders-fates true
rules set realm.fate-table.dead 0
rules set realm.fate-table.captured 100
army add "Lost Legion" --kingdom Aldor --cr 3 --soldiers 100 --commander-name Orla
army add Captors --cr 3 --soldiers 100
battle start Captors vs "Lost Legion"
battle override "Lost Legion" --hp 0 --why ambush
"""


def one(role, words, counts=(1,)):
    return st.builds(
        Argument, st.just(role), st.sampled_from(list(words)), st.sampled_from(counts)
    ).map(lambda argument: [argument])


def some(part, least=1):
    return st.lists(part, min_size=least, max_size=3).map(
        lambda parts: [a for part in parts for a in part]
    )


def maybe(part):
    return st.just([]) | part


ARMIES = ("Spears", "1. Pułk", "Men in Black")
PLACES = ("0102", "0303", "Lipnik", "Stratford on Avon")
army, place = one("army", ARMIES), one("place", PLACES)
kingdom = one("kingdom", ("Brevia", "Ziemia i Morze", "Królestwo Północy"))
resources = some(one("resource", RESOURCES.default, (1, 2)))
name = one("name", ("Nova", "Rycerze z Północy", "Hue and Cry", "St. Anne, the Bold"))
works = some(one("work", work_names(), (1, 3))), some(place, 0)
recruits = (
    one("unit", ("Pikemen", "Jazda z Gór"), (50, 100)),
    *map(maybe, (name, place, resources)),
    some(one("tactic", TACTICS.default), 0),
)
PARTS = {
    "march": (army, some(one("via", PLACES), 0), one("goal", PLACES)),
    **dict.fromkeys(("halt", "in-battle", "pay-arrears", "disband"), (army,)),
    **dict.fromkeys(("equip", "discard"), (army, resources)),
    "hand-over": (army | one("giver", ARMIES), resources, one("taker", ARMIES)),
    "recruit": (*recruits, maybe(one("mercenary", [""]))),
    "hire": recruits,
    "appoint": (army, name),
    **dict.fromkeys(("reserve", "leave-reserve", "forage", "reform", "sell-off"), (army,)),
    "seek-boon": (army, one("boon", ("triage", "live-off-the-land", "bonus-tactic=shield-wall"))),
    "ransom": (one("name", ("Orla", "Lost Legion")),),
    "merge": (army, one("taker", ARMIES)),
    "split": (army, maybe(name)),
    **dict.fromkeys(("explore", "claim", "conquer"), (some(place),)),
    "cede": (some(place), kingdom),
    "settle": (name, one("hex", PLACES[:2])),
    **dict.fromkeys(("build", "demolish"), works),
    **dict.fromkeys(("taxes", "holidays", "promotion"), (one("level", "024"),)),
    "militarism": (one("level", militarism_names()),),
    "send": (kingdom, one("bp", [""], (1, 25))),
    **dict.fromkeys(("supply", "stop-supply"), (kingdom, resources)),
    **dict.fromkeys(("war", "peace", "alliance"), (kingdom,)),
    "design": (name, one("text", ("Riders on wolves.", "CR 3: fast, and with bows"))),
    "give-design": (one("design", ("Pikemen", "Jazda z Gór")), kingdom),
    "upgrade": (one("old", work_names()), maybe(one("work", work_names())), some(place, 0)),
    "repair": works,
    **dict.fromkeys(("abandon", "forfeit"), (some(place),)),
    "leader": (one("role", role_names()), name),
    "dismiss-leader": (one("role", role_names()),),
    "focus": (one("role", ["ruler"]), some(one("choice", ("economy", "loyalty")))),
    "station": (one("role", ["ruler"]), place),
    "capital": (place,),
    "enforcer": (one("choice", ("on", "off")),),
    "renown": (one("choice", ("fame", "infamy")),),
    "patrol": (army, some(place)),
    "guard": (army, maybe(place)),
    "follow": (army, one("leader", ARMIES)),
    "pact": (
        some(kingdom),
        *(maybe(one(flag, [""])) for flag in ("secret", "non-aggression")),
        *(maybe(one(term, [""], (1, 12))) for term in ("until", "we-pay", "they-pay")),
        maybe(one("text", ("Hail.", "With you: and war, on nobody"))),
    ),
    "accept-pact": (
        one("pact", ["Aldor-Królestwo-Północy-1"]) | one("kingdom", ["Królestwo Północy"]),
    ),
    "break-pact": (one("pact", ["Pokój z Lipnika"]) | one("kingdom", ["Brevia"]),),
    "spy": (kingdom, maybe(one("text", ["Count their spears: all of them"]))),
    **dict.fromkeys(("embassy", "end-embassy", "end-treaty"), (kingdom,)),
    "treaty": (kingdom, maybe(one("greater", [""]) | one("lesser", [""]))),
    "build-embassy": (kingdom, maybe(one("work", ("mansion", "noble-villa")))),
    "trade-route": (
        one("wares", ("food", "raw-materials")),
        place,
        maybe(one("origin", PLACES)),
        maybe(one("bp", [""], (5, 20))),
    ),
    "accept-invitation": (),
    "suppress": (maybe(place),),
    "letter": (some(kingdom), one("text", ("Hail.", '"War": to you, and with you!', "- a → b"))),
}
PARTS["stop-repeating"] = (maybe(army), maybe(one("what", list(PARTS))), maybe(kingdom))
STANDING = (
    Order("strategy", "cautious"),
    Order("tactic", "withdraw", (Trigger("hp-under", 5),)),
    Order("target", "Iron Guard"),
    Order("use", "smite-evil", (Trigger("from-round", 2),)),
)


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    game = Game(tmp_path_factory.mktemp("wording") / "game.kronika")
    game.play(SETUP + AWKWARD)
    yield game.campaign.world()
    game.session.close()


def deeds(world, order):
    names = NameResolver(world, "Aldor", frozenset())
    return KINDS[order.kind].commands_of(names, as_understood(names, order))


def test_every_kind_is_tried():
    assert set(PARTS) == {kind.id for kind in KINDS.values() if kind.usage}


@pytest.mark.parametrize("language", ["en", "pl"])
@pytest.mark.parametrize("kind", PARTS)
@settings(max_examples=25)
@given(data=st.data())
def test_a_told_order_reads_back(world, language, kind, data):
    standing = data.draw(st.lists(st.sampled_from(STANDING), unique=True)) * (kind == "in-battle")
    arguments = [argument for part in PARTS[kind] for argument in data.draw(part)]
    written = ParsedOrder(kind, tuple(arguments), StandingOrders(tuple(standing)))
    with speaking(language):
        line = tell_order(written)
    plan = reader.plan_post(world, "Aldor", reader.read_post(world, line, "Aldor"), Contested())
    read = [order for planned in plan.lines for order in planned.meaning.orders]

    def meant(orders):
        found = [deed for order in orders for deed in deeds(world, order)]
        if kind != "militarism":
            return found
        return [aliases(militarism_names)[deed.level] for deed in found]

    assert meant(read) == meant([written]), line


@pytest.mark.parametrize(
    ("written", "english", "polish"),
    [
        (
            order("equip", heading="spears", resource=("siege-engines", 2)),
            "Spears: equip with 2× siege engines",
            "Spears: wyposażenie: 2× maszyny oblężnicze",
        ),
        (
            order("build", IF_AFFORDABLE, work="kuźnię", place="Lipniku"),
            "build smithy in Lipnik, if there is BP enough",
            "budowa: kuźnia w osadzie Lipnik, jeśli starczy BP",
        ),
        (
            gift(5, EVERY_TURN, to="Brevii"),
            "send 5 BP to Brevia, every turn",
            "wyślij 5 BP do królestwa Brevia, co turę",
        ),
        (order("militarism", level="warlike"), "militarism warlike", "militaryzm wojowniczy"),
        (
            order("stop-repeating", what="build"),
            "stop repeating build",
            "koniec powtarzania: budowa",
        ),
    ],
)
def test_an_order_is_told_with_names_as_entered_and_no_id(world, written, english, polish):
    understood = as_understood(NameResolver(world, "Aldor", frozenset()), written)
    assert tell_order(understood) == english
    with speaking("pl"):
        assert tell_order(understood) == polish
