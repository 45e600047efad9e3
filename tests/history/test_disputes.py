import pytest

from tests.game import kronika


@pytest.fixture
def disputed(war):
    war.run('dispute open ford "[b]Unfair" --about Spears --by Brevia --party aldor --party Brevia')
    return war


def test_a_dispute_is_no_part_of_the_state_and_blocks_no_undo(war):
    before = war.digest()
    war.run('dispute open late "Too soon." --operation turn:3')
    assert war.digest() == before
    war.run("undo turn:3")
    assert war.run("dispute list")["disputes"][0]["verdict"] is None


def test_the_write_up_keeps_the_original_record_and_shows_the_remedy(disputed):
    record = disputed.run("dispute show ford")["text"].partition("The record")[2]
    disputed.play("""
        amend ford --before --apply --label fix -- army orders Riders reckless
        dispute settle ford poprawka "It came in time." --remedy fix
    """)
    text = disputed.run("dispute show ford")["text"]
    assert record in text
    assert "Riders (reckless)" in text.partition("What changes")[2]
    assert "[b]Unfair" not in disputed.say("dispute show ford --format bbcode")


def test_a_write_up_shows_only_what_its_readers_know(disputed):
    disputed.run("kingdom bp Brevia 5 sorry --label paid")
    disputed.run('dispute settle ford compensated "Paid." --remedy paid')
    shared, own, whole, public = (
        disputed.say(f"dispute show ford {flags}")
        for flags in ("", "--as Brevia", "--everything", "--public")
    )
    assert ["Round 1" in text for text in (shared, own, whole, public)] == [True, True, True, False]
    assert ["Treasury" in text for text in (shared, own, whole, public)] == [
        False,
        True,
        True,
        False,
    ]
    assert ["operation" in text for text in (shared, own, whole)] == [False, False, True]
    assert "no dispute named ford" in disputed.refused("dispute show ford --as Cyrna")
    assert disputed.run("dispute list --as Cyrna") == {"disputes": []}


def test_a_verdict_that_promises_a_remedy_needs_one(disputed):
    assert "--remedy" in disputed.refused('dispute settle ford amended "Yes."')
    assert "already" in disputed.refused('dispute open FORD "Again." --about Spears')


def test_a_fights_write_up_keeps_the_realms_secrets(war, duel):
    war.play("""
        fence round Ann: ks=1 Bob: ks=1 --label tie
        dispute open duel "He cheated." --about Ann
        kingdom bp Aldor 5 hush-money --label paid
        amend tie --apply --label fix -- fence round Ann: ks=2 Bob: ks=1 endurance fail
        dispute settle duel amended "He did." --remedy paid --remedy fix
    """)
    for flags in ("", "--public", "--as Brevia"):
        text = war.say(f"dispute show duel {flags}")
        assert "Ann 1 v 1" in text
        assert "+ Ann 2 v 1" in text
        assert "hush-money" not in text
        assert "operation" not in text
    assert "hush-money" in war.say("dispute show duel --as Aldor")


@pytest.mark.parametrize("subject", ["--about Ann", "--operation tie"])
def test_a_fight_is_shown_to_the_disputes_parties_and_to_nobody_else(war, duel, subject):
    war.run("fence round Ann: ks=1 Bob: ks=1 --label tie")
    war.run(f'dispute open duel "He cheated." {subject} --party Aldor --party Brevia')
    texts = (war.say(f"dispute show duel {flags}") for flags in ("", "--as Aldor", "--public"))
    assert ["Ann 1 v 1" in text for text in texts] == [True, True, False]


def test_a_remedy_that_was_undone_is_not_shown_as_given(disputed):
    disputed.run("kingdom bp Brevia 5 sorry --label paid")
    disputed.play('dispute settle ford compensated "Paid." --remedy paid\nundo paid')
    text = disputed.say("dispute show ford --everything")
    assert "since been undone" in text
    assert "What changes" not in text


@pytest.mark.parametrize(
    "remedy",
    ["undo first --cascade", "amend first --apply --drop -- fence round Ann: ks=1 Bob: ks=1"],
)
def test_a_write_up_tells_of_no_other_fight_that_the_remedy_reached(war, duel, remedy):
    war.play("""
        fence round Ann: ks=2 Bob: ks=1 endurance fail --label first
        fence end
        character add Cyril --fencing 9 --skill 2 --endurance 12
        fence start Cyril vs Bob --name Tower
        fence run
        character scar Bob "from the tower"
        dispute open duel "He cheated." --about Ann-1 --party Aldor --party Brevia
    """)
    war.play(f'{remedy} --label fix\ndispute settle duel amended "He did." --remedy fix')
    for flags in ("", "--as Aldor"):
        changes = war.say(f"dispute show duel {flags}").partition("What changes")[2]
        assert "- Ann 2 v 1" in changes
        assert [word for word in ("Cyril", "Tower", "tower") if word in changes] == []
    assert "Cyril" in war.say("dispute show duel --everything")


def test_a_write_up_leaves_out_the_other_battles_of_the_same_turn_and_later_ones(war):
    war.play("""
        army add Wolves --cr 2 --soldiers 100 --hex 0101
        army add Guard --kingdom Aldor --cr 3 --soldiers 100 --hex 0101
        army add Pikes --kingdom Aldor --cr 3 --soldiers 100 --hex 0909
        kingdom war Aldor Cyrna
        turn end --label two
        dispute open den "Unfair." --about Guard --party Aldor
        undo two --cascade --label fix
        dispute settle den amended "It was." --remedy fix
    """)
    changes = war.say("dispute show den").partition("What changes")[2]
    assert ["Wolves" in changes, "Lurkers" in changes, "Treasury" in changes] == [
        True,
        False,
        False,
    ]


def test_a_battle_keeps_its_place_in_a_write_up_when_an_earlier_one_takes_its_name(war):
    war.play("""
        dispute open ford "Unfair." --about Riders --party Brevia
        amend 8 --after --apply --label fix -- army add Vermin --cr 3 --soldiers 100 --hex 0501
        dispute settle ford amended "It was." --remedy fix
    """)
    changes = war.say("dispute show ford").partition("What changes")[2]
    assert "+ Battle in hex 0301 (Riders-2)" in changes
    assert "Vermin (ACR" not in changes


@pytest.fixture
def ordered(war):
    posts = {
        "aldor": "Kingdom: Aldor\nPikes: march to 0301\nPikes: cautious",
        "brevia": "Kingdom: Brevia\nLances: march to 0301\nLances: reckless\nScouts: march to 0401",
    }
    for name, text in posts.items():
        (war.folder / f"{name}.txt").write_text(text)
    war.play("""
        army disband Riders
        army add Pikes --kingdom Aldor --cr 5 --soldiers 100 --hex 0201
        army add Lances --kingdom Brevia --cr 5 --soldiers 100 --hex 0401
        army add Scouts --kingdom Brevia --cr 1 --soldiers 100 --hex 0501
        orders submit aldor.txt brevia.txt
        turn end --label bridge
        dispute open bridge "No." --about Lances --by brevia --party Aldor --party Brevia
    """)
    return war


def test_a_write_up_quotes_the_complainants_orders_for_that_battle_alone(ordered):
    def quoted(flags):
        return ordered.say(f"dispute show bridge {flags}").partition("The record")[0]

    assert "Brevia, turn 4: “Lances: reckless”" in quoted("")
    assert "Lances, standing orders: reckless" in quoted("")
    assert ["Pikes" in quoted(flags) for flags in ("", "--as Brevia")] == [False, False]
    assert "“Pikes: cautious”" in quoted("--as Aldor")
    assert "“Pikes: cautious”" in quoted("--everything")
    assert "Scouts" not in quoted("")
    assert "Lances" not in quoted("--public")


def test_a_write_up_quotes_the_order_that_the_remedy_entered(ordered):
    ordered.play("""
        amend bridge --before --apply --label fix -- army orders Lances "withdraw under 15 HP"
        dispute settle bridge amended "It came in time." --remedy fix
    """)
    for flags in ("", "--as Brevia"):
        assert ordered.say(f"dispute show bridge {flags}").count("+ Lances, standing orders") == 1


def test_the_sample_goes_as_far_as_the_notice_and_the_players_check(tmp_path):
    def run(*words):
        return kronika(*words, cwd=tmp_path).stdout

    assert "--output brevia.html" in run("demo", "--sample", "dispute")
    notice = run("report", "5", "--as", "Brevia").partition("Won and lost")[0]
    for told in ("order came in time", "Riders: no longer destroyed", "corrected by −8 BP"):
        assert told in notice
    run("receipt", "3", "--as", "Brevia", "--output", "brevia.html")
    assert "corrected by −8 BP" in (tmp_path / "brevia.html").read_text("utf-8")
    assert "could be checked holds" in run("verify", "--receipt", "brevia.html")


def test_a_party_that_is_renamed_keeps_its_write_up(ordered):
    before = ordered.say("dispute show bridge --as Brevia")
    ordered.run("kingdom rename Brevia Borowia")
    assert ordered.say("dispute show bridge --as Borowia") == before
