import pytest

from kronika.core.names import nearest

ANNA = "character add Anna --player --fencing 7 --skill 3 --endurance 12 --shooting 10"


def state(game, name="Anna"):
    who = game.run(f"character show {name}")
    return who["status"], who["penalty"], who["wounds"]


def test_a_template_makes_numbered_characters_that_share_a_row(game):
    assert "M1-12" in game.say(
        "character add M --count 12 --minor --fencing 9 --skill 1 --endurance 9"
    )
    game.run("character wound M10 light")
    names = [line.split(" (")[0] for line in game.say("character list").splitlines()[2:]]
    assert names == ["M1-9, M11, M12", "M10"]


@pytest.mark.parametrize(
    ("options", "fencing"),
    [("--build 18", 14), ("--build 18 --has cynazjan-fencer", 12), ("--has cynazjan-fencer", 12)],
)
def test_fencing_is_derived_from_the_attributes(game, options, fencing):
    game.run(f"character add A --dexterity 13 --wit 12 --skill 1 --endurance 9 {options}")
    assert game.run("character show A")["monastyr"]["fencing"] == fencing


def test_kord_with_sweeping_cut_is_warned_of_however_it_comes_about(game):
    assert "notes" not in game.run(f"{ANNA} --school kord")
    assert "mortal" in game.run("character learn Anna Zamaszyste cięcie")["notes"][0]
    made = game.run(
        "character add B --fencing 9 --skill 1 --endurance 9 --school kord --has sweeping-cut"
    )
    assert "mortal" in made["notes"][0]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("add ANNA --combat 1 --stamina 1", "already a character named Anna"),
        ("add vs --combat 1 --stamina 1", "word of the command language"),
        ("add B", "needs statistics"),
        ("add B --fencing 9", "skill, endurance"),
        ("add B --combat 0 --stamina 1", "from 1 to 50"),
        ("add B --combat 1 --stamina 1 --count 100000", "1000"),
        ("add B --minion-of Anna", "no Wstęga statistics"),
        ("learn Anna disram", "Did you mean disarm?"),
        ("wound Anna", "which wound"),
        ("wound Anna light 3 4", "3 dice"),
        ("advance Anna combat", "no combat yet"),
        ("advance Anna fencing -7", "from 1 to 99"),
        ("heal Anna", "change nothing"),
        ("reload Anna", "change nothing"),
    ],
)
def test_bad_input(game, line, cause):
    game.run(ANNA)
    assert cause in game.refused(f"character {line}")


def test_an_entered_wound_follows_the_rules_and_healing_undoes_it(game):
    game.play(f"{ANNA}\ncharacter wound Anna lekka 12 13 12\ncharacter wound Anna light 12 13 13")
    assert state(game) == ("standing", 4, ["light", "light"])
    assert game.say('character wound Anna heavy pass --why "a fall"') == (
        "Anna: heavy wound; penalty 7; out (a fall).\n"
    )
    game.run("character heal Anna --wound light")
    assert state(game) == ("standing", 4, ["light", "heavy"])
    game.play("character scar Anna the cheek\ncharacter heal Anna")
    assert state(game) == ("standing", 0, [])
    assert game.run("character show Anna")["scars"] == ["the cheek"]


def test_each_entered_wound_rolls_its_own_dice(game):
    game.run(ANNA)
    first, second = (game.say("character wound Anna scratch").splitlines()[0] for _ in range(2))
    assert first != second


def test_the_dead_are_not_healed(game):
    game.play(f"{ANNA}\ncharacter wound Anna mortal\ncharacter status Anna martwy")
    game.refused("character heal Anna")
    assert state(game) == ("dead", 0, ["mortal"])


def test_advancement_keeps_wounds_and_says_what_changed(game):
    game.play("character add W --combat 2 --stamina 3\ncharacter wound W")
    assert game.say("character advance W wytrzymałość 2 --why trening", "pl") == (
        "W: Wytrzymałość 3 → 5 (trening).\n"
    )
    assert game.run("character show W")["stamina"] == 4


def test_a_blade_breaks_and_is_replaced(game):
    game.play(f"{ANNA}\ncharacter blade Anna złamana")
    assert "blade broken" in game.say("character show Anna")
    assert game.run("character blade Anna ready")["characters"][0]["blade"] == "ready"


def test_a_minion_changes_bosses(game):
    game.play("""
        character add Boss --count 2 --combat 3 --stamina 3
        character add Imp --minion-of Boss1
        character set Imp --minion-of Boss2
    """)
    assert game.run("clash start Boss1 vs Boss2")["sides"] == [["Boss1"], ["Boss2", "Imp"]]
    assert "both a boss and a minion" in game.refused("character set Boss2 --minion-of Boss1")


def test_an_entry_that_fells_the_last_opponent_ends_a_fencing_fight(game):
    game.play(f"{ANNA}\ncharacter add M --count 2 --minor --fencing 9 --skill 1 --endurance 9")
    game.play("fence start Anna vs M1-2\ncharacter status M1 dead")
    assert game.run("character show Anna")["fight"]
    game.run("character wound M2 heavy")
    assert game.run("fence show")["fights"] == []


def test_a_sheet_gives_a_penalty_only_if_there_is_one(game):
    game.run("character add M --count 2 --minor --fencing 9 --skill 1 --endurance 9")
    game.play("character wound M1 mortal\ncharacter wound M2 light")
    assert "penalty" not in game.say("character show M1")
    assert "light wound; penalty 3" in game.say("character show M2")


def test_a_status_ends_the_clash_and_then_the_fight_as_saved_campaigns_hold_it(game):
    game.play("""
        character add Duelist --count 2 --fencing 10 --skill 2 --endurance 10 --combat 2 --stamina 2
        fence start Duelist1 vs Duelist2
        clash start Duelist1 vs Duelist2
    """)
    game.run("character status Duelist2 dead")
    endings = [event.topic for event in game.events() if ".ended." in event.topic]
    assert endings == ["clash.ended.1", "fight.ended.1"]


def test_a_hint_lists_numbered_names_as_they_are_counted(game):
    game.run("character add M --count 12 --combat 1 --stamina 1")
    assert "Choose from: M1, M2, M3," in game.refused("character show Nobody")


def test_one_word_of_a_long_name_is_only_a_hint(game):
    game.run('character add "Jan z Wielkiej Puszczy" --combat 1 --stamina 1')
    assert "Did you mean Jan z Wielkiej Puszczy?" in game.refused("character show Jan")
    assert nearest("Jan", ["Jan z Wielkiej Puszczy"]) is None  # released orders are read by it
