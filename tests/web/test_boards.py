"""What the boards' forms play, and that whatever they offer is legal."""

import random
import re
from html import unescape

import pytest

from kronika.core import KronikaError
from kronika.rulesets.wstega.commands.throws import ClashDie, ThrowClashDice
from kronika.rulesets.wstega.commands.wounds import ClashChoice, SettleClash, wound_options
from kronika.rulesets.wstega.engine import open_field
from tests.web.drawn_forms import fill
from tests.web.test_boards_browser import COVEN, DECK, lines
from tests.web.test_forms import marked, send

CREW = DECK.replace("fence start Anna Bruno Cyryl vs M1-6", "").replace("count 6", "count 10") + (
    'character add "Old Tom" --fencing 12 --skill 1 --endurance 10'
)
START = "fights?start=fence+start"
SIDES = {"Anna:side": "1", "Bruno:side": "1", "M1-10:side": "2", "Old Tom:side": "2"}
ARMIES = """
army add "Iron Guard" --cr 9 --soldiers 100 --with ranged-weapons --with siege-engines=2
army add Orcs --cr 9 --soldiers 100
army add "Late Comers" --cr 3 --soldiers 100
battle start "Iron Guard" vs Orcs --fort Orcs=6 --condition fog
"""


def fight(table):
    return table.game.run("fence show")["fights"][0]


def layout(table):
    groups = [*(one["fighters"] for one in fight(table)["engagements"]), fight(table)["reserve"]]
    return [" ".join(who["name"] for who in group) for group in groups]


def words(answer):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", answer.text)).split())


def test_a_fight_is_laid_out_by_ranges_and_names_without_quotes(table):
    table.game.play(CREW)
    typed = SIDES | {"Bruno:faces": "Old Tom, m1-2", "M1-10:count": "8", "M1-10:reserve": "2"}
    typed |= {"Anna:above": "on", "half_dark": "on", "ground": "1"}
    head = table.head
    preview = send(table, START, "start", typed | {"preview": "alone"})
    assert "1. Anna v M3-6 2. Bruno v M1, M2 and Old Tom In reserve: M7 and M8." in words(preview)
    assert table.head == head
    assert send(table, START, "start", typed).status == 200
    assert layout(table) == ["Anna M3 M4 M5 M6", "Bruno M1 M2 Old Tom", "M7 M8"]
    conditions = fight(table)["conditions"]
    assert (conditions["above"], conditions["ground"], conditions["half_dark"]) == (
        ["Anna"],
        1,
        True,
    )


def test_a_layout_that_cannot_be_is_refused_at_its_field_and_writes_nothing(table):
    table.game.play(CREW)
    head = table.head
    for typed in [
        *({"Anna:faces": text} for text in ("Bruno", "Cyryl", "M11", "M5-1")),
        {"Anna:faces": "M1-3", "Bruno:faces": "M3-4"},
        *({"M1-10:count": text} for text in ("0", "11", "x")),
        {"M1-10:count": "3", "M1-10:reserve": "4"},
    ]:
        answer = send(table, START, "start", SIDES | typed)
        assert (answer.status, marked(answer)) == (422, [*typed][-1:]), typed
    assert "A side is still empty" in send(table, START, "start", {"Anna:side": "1"}).text
    assert table.head == head


def test_a_start_is_one_operation_in_the_rows_order_with_only_the_real_reserve(table):
    table.game.play(CREW)
    head, typed = table.head, {"Bruno:faces": "od 8 do 10", "M1-10:reserve": "2"}
    told = words(send(table, START, "start", SIDES | typed))
    assert (table.head, re.findall(r"In reserve: (.*?)\.", told)[0]) == (head + 1, "M6 and M7")
    assert layout(table) == ["Anna M1 M2 M3 M4 M5 Old Tom", "Bruno M8 M9 M10", "M6 M7"]


def test_all_who_were_just_added_are_proposed_and_the_beaten_are_folded_away(table):
    table.game.play(CREW + "\ncharacter status M1-10 fled")
    for name in ("Kit", "Wolf --count 3"):
        table.game.run(f"character add {name} --minor --fencing 9 --skill 1")
    page = table.request(START).text
    assert re.findall(r'name="([^"]+):side" value="2"[^>]*checked', page) == ["Kit", "Wolf1-3"]
    assert page.index("Wolf1-3:side") < page.index("earlier fight: 10") < page.index("M1-10:side")


def test_the_whole_reserve_is_offered_first(table):
    table.game.play(CREW + "\nfence start Anna vs M1-10 --reserve M2-10\nfence join M3 vs Anna")
    assert fill(table, "fights", "reserve-Anna-1-1").status == 200
    assert lines(table) == ["fence join M2 M4-10 vs Anna"]


@pytest.mark.parametrize(
    ("form", "typed"),
    [
        ("fence-Anna-1-1", {"Anna:why": "Cocked"}),
        ("override-Anna-1", {"name": "M1", "ruling": "initiative", "why": "A", "penalty": "2"}),
        (
            "extend-clash-Iwo-1",
            {"name": "Iwo", "effect": "bloodbath", "difficulty": "6", "text": "Flee"},
        ),
        ("extend-clash-Iwo-1", {"name": "Iwo", "text": "Flee", "against": "Witch", "faces": "9 1"}),
    ],
)
def test_what_is_typed_in_vain_is_refused(table, form, typed):
    table.game.play(COVEN if "clash" in form else DECK)
    answer = send(table, "fights", form, typed)
    assert (answer.status, marked(answer)) == (422, [*typed][-1:])


def test_a_board_that_waits_for_anothers_shot_says_why(table):
    table.game.play(DECK + "fence set --wait")
    shot = {"Bruno:action": "shoot", "Bruno:on": "M5", "Bruno:successes": "3"}
    told = words(send(table, "fights", "run-Anna-1", shot))
    assert "Cyryl, M5 and M6: not played, since it waits for Bruno. Bruno may yet hit M5" in told
    assert "the stray shot hits: Cyryl (1-2) and M6 (3-4)" in told


def test_only_those_who_can_fight_are_offered(table):
    table.game.play(CREW + "\ncharacter status M4 dead\nfence start Cyryl vs M10")
    rows = re.findall(r'name="([^"]+):side" value="1"', table.request(START).text)
    assert rows == ["Anna", "Bruno", "M1-3", "M5-9", "Old Tom"]


@pytest.mark.parametrize(
    ("form", "typed", "line"),
    [
        ("side-Anna-1-1", {"how": "flee", "names": ["M1", "M2", "M3"]}, "fence flee M1-3"),
        (
            "side-Anna-1-1",
            {"how": "join", "names": "M1", "opponent": "Cyryl"},
            "fence join M1 vs Cyryl",
        ),
        (
            "set-Anna-1",
            {"above": ["Anna"], "perilous": "on"},
            "fence set Anna-1 --perilous --above Anna",
        ),
        (
            "fence-Anna-1-1",
            {"Anna:count": "1", "Anna:why": "Cocked"},
            "fence round Anna: count=1 --why Cocked",
        ),
        (
            "override-Anna-1",
            {"name": "M1", "ruling": "initiative", "why": "A wave"},
            'fence override M1 initiative --why "A wave"',
        ),
        ("end-Anna-1", {}, "fence end Anna-1"),
        (
            "side-clash-Iwo-1-0",
            {"how": "group", "names": ["Olga", "Piotr"]},
            "clash regroup Olga+Piotr",
        ),
        ("side-clash-Iwo-1-0", {"how": "surrendered", "names": "Iwo"}, "clash surrender Iwo"),
        ("trait-clash-Iwo-1", {"name": "Iwo", "text": "Sly"}, "clash trait Iwo Sly"),
        (
            "extend-clash-Iwo-1",
            {"name": "Iwo", "effect": "cover+Olga", "against": "Witch"},
            "clash extend Iwo cover on Olga --against Witch",
        ),
        (
            "override-clash-Iwo-1",
            {"name": "Olga", "targets": "Witch", "why": "Luck"},
            "clash override Olga: on Witch --why Luck",
        ),
        (
            "join-battle-Iron Guard-1",
            {"armies": "Late Comers", "ally": "Orcs"},
            'battle join "Late Comers" --with Orcs',
        ),
        ("range-battle-Iron Guard-1", {"rounds": "3"}, "battle range 3"),
        (
            "battle-Iron Guard-1",
            {"Iron Guard:dice": "20", "Orcs:morale": "3"},
            'battle round "Iron Guard:" 20 Orcs: morale 3',
        ),
        ("end-battle-Iron Guard-1", {"winner": "Orcs"}, "battle end --winner Orcs"),
    ],
)
def test_a_boards_form_does_what_the_command_does(table, new_game, form, typed, line):
    shell = new_game()
    for game in (table.game, shell):
        game.play(COVEN if "clash" in form else ARMIES if "battle" in form else DECK)
    before = shell.digest()
    assert send(table, "fights", form, typed).status == 200
    shell.run(line)
    assert before != shell.digest() == table.game.digest()
    shell.run("undo")
    shell.run(lines(table)[0])
    assert shell.digest() == table.game.digest()


def test_unchanged_conditions_and_faces_write_nothing(table):
    table.game.play(DECK + "fence set --above Anna\nfence round Anna: 1 2 3 4" + ARMIES)
    head = table.head
    for form, typed in {
        "set-Anna-1": {"above": "Anna", "ground": "0"},
        "set-battle-Iron Guard-1": {"conditions": "fog", "Orcs:fort": "6", "Iron Guard:fort": "0"},
        "correct-7": {"die=1": "1"},
    }.items():
        assert "Nothing was changed" in send(table, "fights", form, typed).text
    assert table.head == head


def test_a_battles_conditions_are_edited_as_they_stand(table):
    table.game.play(ARMIES)
    form, modifier = "set-battle-Iron Guard-1", {"army": "Orcs", "statistic": "om", "value": "+3"}

    def orcs_om():
        armies = table.game.run("battle show")["battles"][0]["armies"]
        return sum(term["value"] for term in armies[1]["fighting"]["om"])

    plain = orcs_om()
    send(table, "fights", form, modifier | {"conditions": "fog"})
    send(table, "fights", form, {"Orcs:keep": "0"})
    assert table.game.run("battle show")["battles"][0]["conditions"] == []
    assert orcs_om() == plain + 3
    send(table, "fights", form, {})
    assert orcs_om() == plain


def test_a_shooter_in_reserve_acts_with_his_targets_engagement(table):
    table.game.play(DECK + "fence reserve Bruno")
    assert "Nobody in reserve has an action" in send(table, "fights", "free-Anna-1", {}).text
    send(table, "fights", "run-Anna-1", {"Bruno:action": "shoot", "Bruno:on": "M5"})
    assert lines(table, 2) == ["fence round Anna:", "fence round Cyryl: Bruno: shoot on M5"]


def test_the_program_finishes_a_fight_after_the_dice_that_were_typed(table):
    table.game.play(DECK)
    send(table, "fights", "run-Anna-1", {"Bruno:dice": "1 2 3", "rest": "all"})
    assert lines(table, 2) == ["fence round Bruno: 1 2 3", "fence run Anna-1"]


def test_a_correction_that_would_lose_a_later_round_asks_first(table):
    table.game.play(DECK + "fence round Anna: 1 2 3 4 M1-2: ks=3\nfence round Anna: full-attack")
    form, head = f"correct-{table.head - 1}", table.head
    typed = {"die=1": "20", "die=2": "20", "die=3": "20"}
    assert "No longer possible" in send(table, "fights", form, typed | {"preview": "alone"}).text
    assert (send(table, "fights", form, typed).status, table.head) == (422, head)
    send(table, "fights", form, typed | {"drop": "on"})
    assert fight(table)["engagements"][0]["initiative"] == ["M1", "M2"]


def test_an_answer_that_a_corrected_die_makes_needless_goes_with_a_note(table):
    table.game.play("""
        character add Anna --player --fencing 12 --skill 2 --endurance 12
        character add Bob --fencing 12 --skill 2 --endurance 12
        fence start Anna vs Bob --wait --perilous
        fence round Anna: 18 19 17 Bob: 1 19 20
    """)
    form = f"correct-{table.head}"
    table.game.run("fence answer Anna: stay")
    answer = send(table, "fights", form, {"die=1": "9"})
    assert "That answer is no longer needed" in answer.text
    assert answer.status == 200


def test_a_heros_choice_to_fight_on_is_among_what_was_just_played(table):
    table.game.play("""
        character add H --count 2 --player --combat 1 --stamina 1
        character add Ogre --combat 3 --stamina 5
        clash start H1 H2 vs Ogre
        clash throw Ogre: 9 H1: 2 H2: 3
        clash settle Ogre: on H1
        clash fight-on H1
    """)
    assert "H1 fights on" in table.request("fights").text.partition('id="played"')[2]


def test_a_called_count_is_corrected_alone_or_with_a_die(table):
    table.game.play(DECK + "fence round anna: 1 2 3 20 M1-2: ks=1")
    form = f"correct-{table.head}"
    assert "Anna 4 v 3" in send(table, "fights", form, {"called=M2:": "3", "die=4": "4"}).text
    assert "Anna 4 v 2" in send(table, "fights", form, {"called=M2:": "2"}).text
    assert send(table, "fights", form, {"called=M1:": "9"}).status == 422


def test_the_wounds_on_offer_are_exactly_those_that_settling_takes(game):
    game.play(COVEN + "rules set wstega.push-back on")
    chance, tried = random.Random(5), 0

    def is_legal(choice):
        try:
            game.campaign.preview(SettleClash((choice,), fight="Iwo-1"))
        except KronikaError:
            return False
        return True

    for _clash in range(8):
        faces = chance.sample(range(1, 11), 4)
        with game.campaign.rehearsal():
            game.campaign.do(_opening(faces))
            field = open_field(game.campaign.world(), "Iwo-1")
            offers = {one.name: one for one in wound_options(field)}
            for unit in field.units:
                offer = offers.get(unit.name)
                legal = [n for n in field.standing if is_legal(ClashChoice(unit.name, (n,)))]
                assert legal == list(offer.targets if offer else ())
                for name in offer.pushes if offer else ():
                    assert is_legal(ClashChoice(unit.name, (), (name,)))
                tried += len(legal)
            usual = [(to, one.name) for one in offers.values() for to in one.usual if to]
            dealt = game.campaign.do(SettleClash(fight="Iwo-1")).result.wounds
            assert usual == [(wound.to, wound.by) for wound in dealt]
    assert tried > 16


def _opening(faces):
    names = ("Iwo", "Olga", "Piotr", "Witch")
    return ThrowClashDice(tuple(map(ClashDie, names, faces)))
