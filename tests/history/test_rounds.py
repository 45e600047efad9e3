import pytest

RUNS = {
    "battle": """
        army add Ann --cr 12 --soldiers 100
        army add Bob --cr 12 --soldiers 100
        battle start Ann vs Bob
    """,
    "fence": """
        character add Ann --fencing 16 --skill 3 --endurance 18
        character add Bob --fencing 16 --skill 3 --endurance 18
        fence start Ann vs Bob
    """,
    "clash": """
        character add Ann --combat 3 --stamina 5
        character add Bob --combat 3 --stamina 5
        clash start Ann vs Bob
    """,
}


@pytest.mark.parametrize("word", RUNS)
def test_undoing_a_round_of_a_run_keeps_the_rounds_before(new_game, word):
    game, short = new_game(), new_game()
    game.play(f"{RUNS[word]}\n{word} run")
    short.play(f"{RUNS[word]}\n{word} run --rounds 2")
    whole = game.digest()
    assert "--cascade" in game.refused("undo --fight Ann --round 3")
    game.run("undo --fight Ann --round 3 --cascade")
    assert game.digest() == short.digest()
    game.run("redo")
    assert game.digest() == whole
    game.play(f"undo --fight Ann --round 3 --cascade\n{word} run")
    assert game.digest() == whole


def test_one_engagements_round_is_undone_by_a_fighters_name(duel):
    duel.play(
        "fence round Ann: ks=1 Bob: ks=1\nfence round Ann: ks=2 Bob: ks=1 endurance fail\nroll 1d6"
    )
    assert "no round 3" in duel.refused("undo --fight Bob --round 3")
    assert "--cascade" in duel.refused("undo --fight Bob --round 1")
    assert [one["operation"] for one in duel.run("undo --fight Bob")["voided"]] == [5]
    assert duel.run("character show Bob")["wounds"] == []


def test_a_round_within_a_turns_end_goes_with_the_whole_turn(war):
    assert "turn end" in war.refused("undo --battle Spears --round 2")
    war.run("undo --battle Spears --round 2 --cascade")
    assert war.run("state")["turn"] == 2


@pytest.mark.parametrize("word", RUNS)
def test_the_audit_lists_the_rounds_cut_from_a_run_and_nothing_else(game, word):
    game.play(f"{RUNS[word]}\n{word} run\nundo --fight Ann --round 3 --cascade\n{word} run")
    [finding] = game.run("audit")["findings"]
    assert finding["kind"] == "voided-rolls"
    assert min(filter(None, (one["data"].get("round") for one in finding["recorded"]))) == 3


@pytest.mark.parametrize("word", RUNS)
def test_a_run_cut_short_reads_as_the_command_that_would_play_it(game, word):
    game.play(f"{RUNS[word]}\n{word} run --rounds 4\nundo --fight Ann --round 3 --cascade")
    game.run("undo --fight Ann --round 2")
    run, *undos = game.run("log --voided --limit 3")["operations"]
    assert run["line"] == f"{word} run {'Ann' if word == 'battle' else 'Ann-1'} --rounds 1"
    assert [undo["concerns"] for undo in undos] == [[4], [4]]


def test_a_refused_undo_names_what_each_dependent_used(war):
    war.play('orders submit --kingdom Aldor --text "Spears: march 0101" --label sent\nturn end')
    assert "(orders of Aldor, turn 4)" in war.refused("undo sent")
    chain = war.refused("undo 8")
    assert "9  turn end  (kingdom Cyrna)" in chain
    assert "/" not in chain
    assert "(królestwo Cyrna)" in war.refused("undo 8", language="pl")


def test_a_large_cascade_is_told_briefly(war):
    war.play("turn end\n" * 20)
    said = war.say("undo ford --cascade --dry-run")
    assert said.count("Undone") == 10
    assert "12 more operations" in said
    assert war.say("undo ford --cascade -v").count("Undone") == 22
