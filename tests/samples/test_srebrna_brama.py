import pytest

from kronika.rulesets.realm.armies.events import ArmyMoved
from kronika.rulesets.realm.battles.events import WallsBattered
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.orders.events import OrderFailed
from tests.game import SAMPLES, Game
from tests.samples.test_four_crowns import history
from tests.soundness import check_ledgers, check_sql_agrees

SCRIPT = SAMPLES / "srebrna-brama" / "campaign.play"


@pytest.fixture(scope="module")
def gate(tmp_path_factory):
    game = Game(tmp_path_factory.mktemp("gate") / "brama.kronika", "srebrna-brama")
    game.told = game.say(f'play "{SCRIPT}"')
    yield game
    game.campaign.close()


def test_every_post_is_understood_and_only_three_orders_fail(gate):
    assert "unclear" not in gate.told.lower()
    failed = [(order.turn, order.text) for order in history(gate, OrderFailed)]
    assert failed == [
        (1, "w Ujściu karczma i sklep"),
        (4, "W Olszynie budujemy zielarza, natychmiast. Znosimy podatki."),
        (10, "W Turni dobudowujemy mur miejski."),
    ]


def test_the_councils_are_named_in_posts(gate):
    council = {
        one.role: one.person for one in gate.campaign.world().get(Kingdom, "Wierzbno").leaders
    }
    assert (len(council), gate.run("digest")["unrated"]) == (10, {})
    assert (council["treasurer"], council["high-priest"]) == ("Bogumił", "Radosta")


def test_trade_brings_the_plague(gate):
    assert "surowce → Olszyn" in gate.say("report 4 --as Jantar --lang pl")
    assert "razem ze szczurami" in gate.say("report 4 --as Wierzbno --lang pl")
    assert "spalić barki" in gate.say("report 5 --as Wierzbno --lang pl")


def test_the_design_is_a_secret_until_it_fights(gate):
    known = [n for n in range(1, 11) if "Sztygarzy" in gate.say(f"report {n} --as Grań")]
    assert known[0] == 9
    assert all("Sztygarzy" not in gate.say(f"report {n} --as Jantar") for n in (5, 6, 9))


def test_they_come_under_the_mountains_and_break_the_wall(gate):
    paths = [move.path for move in history(gate, ArmyMoved) if move.army == "Krety"]
    assert [hex for path in paths for hex in path[1:]] == ["0402", "2101", "2201", "0803", "0804"]
    assert [walls.after for walls in history(gate, WallsBattered)] == [0]


def test_its_books_agree(gate):
    check_ledgers(gate.campaign)
    check_sql_agrees(gate.campaign)
