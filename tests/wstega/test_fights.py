import random
from contextlib import suppress

import pytest

from kronika import Refusal
from kronika.core.model import Event
from kronika.rulesets.wstega.events import ClashSettled, DieThrown
from kronika_cli.output.terminal import render
from kronika_projections.narration.sentences import narrate
from tests.game import SAMPLES
from tests.players import wstega as player


def units(game, name=""):
    (fight,) = game.run(f"clash show {name}")["fights"]
    return {u["name"]: u["members"] + u["minions"] for u in fight["standing"]["units"]}


def test_joining_and_regrouping_happen_between_clashes(game):
    game.play(
        "clash duel Warrior vs Ogre\nclash join Orc1-3+ Hag with Ogre\nclash join Rogue vs Ogre"
    )
    game.run("clash regroup Rogue + Warrior Orc1 Ogre+Hag")
    assert units(game) == {
        "Rogue": ["Warrior", "Rogue"],
        "Ogre": ["Ogre", "Hag", "Imp1", "Imp2", "Imp3"],
        "Orc1": ["Orc1"],
        "Orc2": ["Orc2", "Orc3"],
    }
    assert "opponents" in game.refused("clash regroup Rogue+Orc1")
    game.run("clash throw")
    for line in ("join Orc4 with Ogre", "regroup Orc1+Orc2", "leave Orc1", "start Orc1 vs Orc4"):
        assert "between clashes" in game.refused(f"clash {line}")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("start Warrior vs Warrior", "named twice"),
        ("start Warior vs Ogre", "Did you mean Warrior?"),
        ("start + vs Warrior", "Nobody is named"),
        ("duel Warrior vs Orc1-2", "one against one"),
        ("throw Warrior: 3", "in no Wstęga fight"),
        ("settle", "No Wstęga fight"),
    ],
)
def test_refusals_outside_a_fight(game, line, cause):
    assert cause in game.refused(f"clash {line}")


def test_the_last_surrender_or_death_ends_the_fight(game):
    game.play("clash start Warrior vs Orc1-3 Ogre\ncharacter status Orc2 dead")
    assert not game.run("clash surrender Orc1-3")["ended"]
    assert game.run("character show Orc2")["status"] == "dead"
    assert "Victory: Warrior" in game.say("character wound Ogre --stamina 9")
    assert game.run("clash show")["fights"] == []
    assert game.run("character show Warrior")["clash"] is None


def test_starting_another_fight_takes_a_fighter_out_of_the_first(game):
    game.play("clash start Warrior Rogue vs Ogre\nclash start Rogue vs Orc1")
    assert list(units(game, "Warrior-1")) == ["Warrior", "Ogre"]
    assert list(units(game, "Rogue")) == ["Rogue", "Orc1"]


def test_open_fights_are_independent(game):
    game.play("clash start Warrior vs Ogre\nclash start Rogue vs Hag")
    assert "Warrior-1" in game.refused("clash throw")
    first = game.run("clash throw Warrior: 9 Ogre: 1")["operation"]
    game.play("clash throw Rogue: 9 Hag: 1\nclash settle --fight Hag")
    game.run(f"undo {first}")
    assert game.run("character show Hag")["stamina"] == 1
    assert game.run("clash show Ogre")["fights"][0]["phase"] == "opening"


def test_the_program_throws_for_the_lowest_first_until_nobody_can(game):
    game.play("clash start Warrior Rogue vs Orc1\nclash throw Warrior: 2 Rogue: 1 Orc1: 10")
    game.run("clash run --rounds 1")
    throwers = [event.fighter for event in game.events(DieThrown)]
    (settled,) = game.events(ClashSettled)
    assert throwers[0] == "Rogue"
    pools = {"Warrior": 4, "Rogue": 2, "Orc1": 1}
    beaten = settled.ranking[[score.name for score in settled.ranking].index("Orc1") :]
    assert all(len(score.faces) == pools[score.name] for score in beaten)


def test_running_non_players_waits_for_the_players(game):
    game.play("rules set wstega.die-sides 100\nclash start Warrior vs Hag")
    assert game.run("clash run --npc")["may_throw"] == ["Warrior"]
    game.run("clash throw Warrior: 100")
    assert game.run("clash run --npc")["exposed"] == ["Imp1"]
    assert [event.minion for event in game.events(DieThrown)] == ["Imp1"]


def test_undoing_a_run_and_repeating_it_gives_the_same_fight(game):
    game.run("clash start Warrior Rogue vs Hag Orc1-4+")
    told = game.say("clash run")
    game.run("undo")
    assert game.say("clash run") == told
    assert "is over" in told


def test_two_trolls_are_a_stalemate(game):
    game.play(
        "character add T --count 2 --combat 2 --stamina 2 --regeneration 1\nclash duel T1 vs T2"
    )
    result = game.run("clash run")
    assert (result["stalemate"], result["ended"]) == (True, False)


def test_the_goblin_mother_sample(new_game):
    game = new_game()
    game.play((SAMPLES / "goblin-mother.play").read_text("utf-8"))
    cast = game.run("character list --at second-clash")["characters"]
    assert {who["name"]: who["stamina"] for who in cast} == {
        "Warrior": 2,
        "Rogue": 2,
        "Mother": 2,
        "Son": 0,
    }


@pytest.mark.parametrize("seed", range(8))
def test_random_fights_never_crash_and_always_end(new_game, seed):
    game, rng, played = new_game(f"fight {seed}"), random.Random(seed), 0
    game.play(player.SETUP)
    with game.campaign.batch():
        for _line in range(80):
            with suppress(Refusal):
                game.run(player.next_line(rng, game))
                played += 1
                render(narrate(game.events(Event), details=True))
    assert played > 15
    for fight in game.run("clash show")["fights"]:
        result = game.run(f"clash run {fight['name']}")
        assert result["ended"] != result["stalemate"]
    for who in game.run("character list")["characters"]:
        assert 0 <= who["stamina"] <= who["wstega"]["full_stamina"]
    assert game.run("verify")["ok"]


def test_one_die_is_corrected_after_the_clash_was_settled(game):
    game.run("clash start Warrior vs Ogre")
    throw = game.run("clash throw Warrior: 3 Ogre: 6")["operation"]
    assert game.run("clash settle")["stamina"] == {"Warrior": 2, "Ogre": 5}
    game.run(f"amend {throw} --die Warrior:3=8 --apply")
    assert [game.run(f"character show {name}")["stamina"] for name in ("Warrior", "Ogre")] == [3, 4]


def test_a_tie_is_told_and_its_second_try_has_fresh_dice(game):
    game.run("clash start Warrior vs Ogre")
    assert game.say("clash throw Warrior: 4 Ogre: 4") == "A tie in the opening: Warrior and Ogre.\n"
    assert "between clashes" in game.refused("clash leave Ogre")
    game.run("clash throw")
    assert [event.throw.first for event in game.events(DieThrown)] == [1, 1]


def test_the_board_tells_a_group_from_lone_fighters(game):
    game.play("clash start Orc1-4+ Orc5-6 vs Hag\ncharacter status Orc1 dead")
    assert game.say("clash show").splitlines()[1:] == [
        "  Orc1's group (Orc2-4 1/1), Orc5 1/1, Orc6 1/1; dead: Orc1",
        "  Hag 2/2 + Imp1-3 1/1",
    ]


def test_an_opening_that_cannot_stop_tying_is_a_stalemate(game):
    game.play("character add X --count 80 --combat 1 --stamina 1\nclash start X1-40 vs X41-80")
    assert game.run("clash run")["stalemate"]


def test_a_group_named_after_a_minion_throws_every_die_apart(game):
    game.play("clash start Imp1+Hag vs Warrior\nclash throw Hag: 1 Warrior: 10 Imp1: 2")
    assert len({(e.throw.slot, e.throw.first) for e in game.events(DieThrown)}) == 3


def test_a_range_of_fighters_is_not_taken_for_a_fights_name(game):
    game.play("""
        character add Rat --count 3 --combat 1 --stamina 1
        character add Cat --combat 2 --stamina 2
        clash start Rat1 vs Cat
        clash end
    """)
    assert game.run("clash start Rat1 vs Cat")["fight"] == "Rat1-2"
    game.play("clash end Rat1-2\nclash start Rat1-3 vs Cat")
    assert game.run("clash flee Rat1-2")["fight"] == "Rat1-3"
    statuses = [game.run(f"character show Rat{n}")["status"] for n in (1, 2, 3)]
    assert statuses == ["fled", "fled", "standing"]


def test_a_fight_takes_a_name_that_no_other_has(game):
    game.play(
        "character add Gob --count 2 --combat 1 --stamina 1 --fencing 9 --skill 1 --endurance 9"
    )
    assert game.run('clash start Warrior vs Ogre --name "Old Bridge"')["fight"] == "Old Bridge"
    assert "named Old Bridge" in game.refused('clash duel Rogue vs Gob1 --name "old bridge"')
    assert "has this name too" in game.say('fence start Gob1 vs Gob2 --name "Old Bridge"')


def test_a_score_is_kept_apart_from_a_numbered_name(game):
    game.play("character add Gob --count 2 --combat 1 --stamina 1\nclash start Warrior vs Gob1")
    assert "Warrior: 7, Gob1: 1." in game.say("clash throw Warrior: 7 Gob1: 1")
    assert "Clash 1: Warrior: 7, Gob1: 1." in game.say("clash settle")
