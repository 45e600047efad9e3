"""A battle that is played by hand, from its start to its aftermath."""

import pytest

from tests.web.drawn_forms import DrawnForm, fill, plain, said

ARMIES = """
army add Levy --cr 9 --soldiers 100
army add Foot --cr 9 --soldiers 100 --tactic shield-wall
army add Wardens --cr 8 --soldiers 100
battle start Levy vs Foot
"""
BOARD = "battle-Levy-1"


@pytest.fixture
def fought(table):
    """Levy's 18 leaves Foot the weaker of its two enemies, where a 13 would not have."""
    table.game.play(ARMIES)
    fill(table, "fights", BOARD, {"Levy:dice": "18", "Foot:dice": "2"})
    table.first = table.head
    table.game.run("battle join Wardens --with Foot")
    return table


def test_a_target_that_the_board_showed_outlasts_a_corrected_die(fought):
    fill(fought, "fights", BOARD, {"Levy:dice": "9", "Foot:dice": "2", "Wardens:dice": "2"})
    answer = fill(fought, "fights", f"correct-{fought.first}", {"die=1": "13"})
    assert answer.status == 200
    assert "+ Round 2. HP: Foot 46." in said(answer)
    assert "Round 2. Levy → Foot: a miss" in fought.game.say("why battle Levy")


@pytest.mark.parametrize(
    "amendment",
    ["army orders Levy 'attack Wardens'", "battle override Foot --fate withdrawn --why gone"],
)
def test_a_shown_target_gives_way_to_an_order_or_leaves_with_its_army(fought, amendment):
    assert "Levy → Foot" in said(fill(fought, "fights", BOARD, {"Levy:dice": "10"}))
    told = fought.game.say(
        f"amend {fought.head} --before --apply -- " + amendment.replace("'", '"')
    )
    assert "Round 2, Levy: Foot → Wardens" in told


def test_a_correction_that_changes_a_later_outcome_waits_for_consent(fought):
    fought.game.run("battle round Levy: 9 Foot: 2 Wardens: 2")
    form, typed, head = f"correct-{fought.first}", {"die=1": "13"}, fought.head
    refused = fill(fought, "fights", form, typed)
    assert (refused.status, fought.head) == (422, head)
    assert "nothing is saved yet" in said(refused)
    later = said(fill(fought, "fights", form, typed | {"drop": "on"})).partition("otherwise too:")[
        2
    ]
    assert "- Round 2. Levy → Foot: a miss." in later
    assert "+ Round 2. Levy → Wardens: 0 damage." in later


def test_lists_keep_their_order_and_a_withdrawal_is_an_action(table):
    table.game.play(ARMIES)

    def tactics():
        return DrawnForm(table.request("fights").text, BOARD).offered["Foot:tactic"]

    assert tactics() == ["", "shield-wall", "withdraw"]
    fill(table, "fights", BOARD, {"Foot:tactic": "shield-wall"})
    assert tactics() == ["no-tactic", "", "withdraw"]
    typed = {"Foot:tactic": "no-tactic", "Foot:action": "withdraw", "Levy:dice": "2"}
    answer = fill(table, "fights", BOARD, typed | {"Foot:escape": "2", "Levy:pursuit": "20"})
    assert "the withdrawal comes to nothing" in said(answer)
    assert "Levy, pursuit 20 (typed)" in plain(answer.text)


def test_a_battle_is_given_its_place_and_ends_with_its_account(realm):
    realm.game.run("kingdom peace Aldor Brevia")
    typed = {"Spears:side": "1", "Ambushers:side": "2", "hex": "0102"}
    begun = said(fill(realm, "fights?start=battle+start", "start", typed))
    for words in ("Battle in hex 0102", "Ambushers (0902)", "Aldor and Brevia are not at war."):
        assert words in begun
    page = fill(realm, "fights", "battle-Spears-1", press="Fight it out by standing orders").text
    assert 'id="feedback"' in page.partition('class="leaf aftermath"')[2]
    assert "reports?as=Aldor&amp;turn=2" in page
    assert "The battle in hex 0102" in realm.request("reports?as=Aldor&turn=2").text


def test_a_target_that_an_order_gave_goes_with_the_order(fought):
    fought.game.run('army orders Levy "attack Wardens" --label order')
    assert "Levy → Wardens" in said(fill(fought, "fights", BOARD, {"Levy:dice": "10"}))
    assert "Round 2, Levy: Wardens → Foot" in fought.game.say("amend order --remove --apply")
