import json

import pytest

from tests.game import kronika


@pytest.fixture
def posted(war):
    """Turn 4 is played with a commitment and a nonce; turns 3 and 4 have receipts."""
    war.run("receipt --output 3.json")
    commitment = war.run("dice commit")["commitment"]
    war.play('dice nonce "seven  geese"\nroll 2d6 1 2\nturn end')
    war.run("receipt --output 4.json")
    return commitment


def problems(game, flags):
    return " ".join(game.run(f"verify {flags}")["problems"])


def tamper(game, name, change):
    receipt = json.loads((game.folder / name).read_text())
    change(receipt)
    (game.folder / name).write_text(json.dumps(receipt))


def test_a_player_verifies_with_no_campaign_file(war, posted, tmp_path_factory):
    receipts = [word for n in (3, 4) for word in ("--receipt", war.folder / f"{n}.json")]
    call = ["verify", *receipts, "--commitment", posted, "--nonce", "seven geese", "--json"]
    done = kronika(*call, cwd=tmp_path_factory.mktemp("player"))
    found = json.loads(done.stdout)
    assert (done.returncode, found["ok"], found["campaign_checked"]) == (0, True, False)
    last = found["receipts"][1]
    assert (last["checked"] > 0, last["without_nonce"], last["unchecked"]) == (True, 0, 2)


def test_a_changed_face_secret_or_nonce_is_caught(war, posted):
    assert "not the one" in problems(war, f"--receipt 3.json --commitment {posted}")
    assert "nonce" in problems(war, "--receipt 4.json --nonce ducks")

    def change_a_face(receipt):
        faces = receipt["throws"][-1]["throw"]["faces"]
        faces[0] = faces[0] % 20 + 1

    tamper(war, "4.json", change_a_face)
    assert "do not follow" in problems(war, "--receipt 4.json")


def test_a_receipt_that_does_not_continue_the_last_is_caught(war, posted):
    tamper(war, "4.json", lambda receipt: receipt.update(first_hash="0" * 64))
    assert "rewritten" in problems(war, "--receipt 3.json --receipt 4.json")


def test_the_nonce_changes_the_dice_and_only_this_turns(new_game):
    plain, mixed = new_game(), new_game()
    mixed.run("dice nonce geese")
    assert plain.run("roll 20d20")["faces"] != mixed.run("roll 20d20")["faces"]
    assert (
        plain.play("turn end\nroll 20d20")["faces"] == mixed.play("turn end\nroll 20d20")["faces"]
    )


def test_only_an_ended_turns_secret_is_revealed(war):
    assert "Turn 4 has not ended" in war.refused("receipt 4")
    assert war.campaign.secret.hex() not in json.dumps(war.run("receipt 2"))


def test_a_kingdoms_receipt_lists_only_dice_that_it_knows_of(war):
    def rollers(flags):
        return {one["throw"]["roller"] for one in war.run(f"receipt 2 {flags}")["throws"]}

    assert rollers("") == {"Spears", "Riders", "Cyrna"}
    assert rollers("--as Aldor") == {"Spears", "Riders"}
    assert rollers("--public") == set()
    war.run("receipt 2 --as Aldor --output aldor.json")
    assert war.run("verify --receipt aldor.json")["ok"]


def test_changing_a_turn_that_players_were_told_of_warns(war):
    assert war.run("undo --dry-run")["told"] == []
    war.run("receipt 3 --as Aldor")
    assert "turn 3 has already gone out, to: Aldor" in war.say(
        "amend turn:3 --before -- roll 1d6 1"
    )
    assert war.run("undo")["told"] == [{"what": "receipt", "turn": 3, "audience": ["Aldor"]}]


def test_an_unreadable_receipt(war):
    (war.folder / "cut.json").write_text(war.say("receipt")[:-200])
    assert "not a whole receipt" in war.refused("verify --receipt cut.json")


def test_dice_passed_off_as_carried_over_are_pointed_out(war, posted):
    assert "rest on" not in war.say("verify --receipt 3.json")

    def carry(receipt):
        receipt["throws"][-1]["carried"] = True

    tamper(war, "3.json", carry)
    assert "rest on the game master's word: 1." in war.say("verify --receipt 3.json")
