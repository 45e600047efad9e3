import re

import pytest

from kronika import speaking
from kronika.core.errors import BadInput, Refusal
from kronika_projections import write_chronicle
from kronika_projections.chronicle.atlas import MOST_MAPS
from tests.chronicle.pages import page, text
from tests.game import SAMPLES, Game

REALM = """
    map set 0101..0603 --terrain plains
    kingdom add Aldor --treasury 50 --income 10
    kingdom add Borea --treasury 40 --income 12
    kingdom claim Aldor 0101 --free
    kingdom claim Borea 0603 --free
"""
BATTLE = """
    army add Guard --kingdom Aldor --cr 6 --soldiers 100 --hex 0101
    army add Wolves --cr 2 --soldiers 100 --hex 0101
    battle start Guard vs Wolves
"""
DUEL = """
    character add Ann --player --fencing 18 --skill 4 --endurance 15 --dice 5
    character add M --count 3 --fencing 5 --skill 0 --endurance 5
    fence start Ann vs M1-3
"""


@pytest.fixture(scope="module")
def flagship(tmp_path_factory):
    game = Game(tmp_path_factory.mktemp("flagship") / "crowns.kronika", seed="four-crowns")
    game.run(f'play "{(SAMPLES / "four-crowns" / "campaign.play").as_posix()}"')
    with game.campaign:
        yield game


def test_the_flagship_has_every_part_and_stays_small(flagship):
    book = page(flagship)
    parts = "story maps kingdoms armies heroes mobs records fortunes luck"
    assert set(parts.split()) <= set(book.values("id"))
    totals = flagship.run("stats")["overview"]
    assert book.values("class").count("episode") == totals["battles"] + totals["fights"]
    assert book.values("class").count("plate") == 24
    assert book.text.count("0101: deep water") == 1
    assert len(book.html.encode()) < 800_000
    assert book.html == write_chronicle(flagship.campaign)


def test_a_record_leads_to_its_battle(flagship):
    html = write_chronicle(flagship.campaign)
    longest = next(
        one for one in flagship.run("stats")["superlatives"] if one["kind"] == "longest-battle"
    )
    anchor = re.search(r'Longest battle.*?href="#(.*?)"', html)[1]
    assert longest["place"] in re.search(f'id="{anchor}">(.*?)</header>', html)[1]


def test_a_kingdom_reads_its_own_part_of_the_flagship_in_polish(flagship):
    with speaking("pl"):
        book = page(flagship, as_kingdom="zarnow")
    assert "Rybacy z Solca" in book.text
    assert "Żarnów wystawia oddział Zagończycy (100 żołnierzy)." in book.text
    assert "Bitwa: Stonegate" in book.text
    assert "Zagończycy-1" in book.text
    counts = ("White Lances-", "Gull Company-", "Drużyna Jagny-")  # of foreign armies' battles
    for secret in ("The pass is open all year", "Fen Trolls", "Troll Mother", *counts):
        assert secret not in book.html


@pytest.mark.parametrize("reader", [{"as_kingdom": "Aldor"}, {"public": True}])
def test_what_a_reader_has_not_seen_changes_nothing(tmp_path, reader):
    secrets = f"""{DUEL}
        fence run
        kingdom bp Borea 77 "a hoard"
        kingdom settle Borea Hideout 0603 --free
        army add Ghosts --kingdom Borea --cr 5 --soldiers 100 --hex 0603
        army add Rats --cr 1 --soldiers 100 --hex 0603
        battle start Ghosts vs Rats
        battle run
        kingdom note "for Borea" --to Borea
        kingdom note "for nobody"
    """
    books = []
    for number, hidden in enumerate(["", secrets]):
        game = Game(tmp_path / f"{number}.kronika")
        with game.campaign:
            game.play(f"{REALM}\nrules set realm.public-battles false\n{hidden}\n{BATTLE}")
            game.play("battle run\nturn end 1\nturn end 2\n" + 'kingdom note "a plan"' * number)
            books.append(page(game, title="War", **reader).html)
    assert books[0] == books[1]
    assert ("Guard" in books[0]) == ("as_kingdom" in reader)


def test_hearsay_tells_who_won_and_no_more(game):
    game.play(f"{REALM}\nrules set realm.public-battles true\n{BATTLE}\nbattle run")
    told = text(game, as_kingdom="Borea", rounds=True)
    assert "Victory: Guard." in told
    assert not re.search("Soldiers|→|Guard-1", told)


def test_a_kingdom_founded_late_knows_the_public_past(game):
    game.play(f"{REALM}\nturn end 1\nturn end 2\nkingdom add Late --treasury 1 --income 1")
    assert "A new kingdom: Late." in page(game, as_kingdom="Late").text


def test_undone_play_never_appears(game):
    game.play(REALM + BATTLE)
    before = page(game).html
    game.run("battle run")
    assert "Victory: Guard." in page(game).text
    game.run("undo")
    assert page(game).html == before
    assert "It is not over yet." in before


def test_quiet_turns_go_together_and_maps_are_bounded(game):
    game.play(REALM + "army add Scouts --kingdom Aldor --cr 1 --soldiers 100 --hex 0101")
    for turn in range(1, 41):
        game.play(f"army march Scouts 0{2 - turn % 2 + 1}01\nturn end {turn}")
    game.run('kingdom note "Snow." --public --turn 20')
    book = page(game)
    assert {"Turns 2–19", "Turn 20", "Turns 21–40"} <= set(book.words)
    assert 2 < book.values("class").count("plate") <= MOST_MAPS


def test_a_range_and_a_moment(game):
    game.play(f'{REALM}\n{BATTLE}\nkingdom note "First."\nturn end 1')
    game.play('kingdom note "Second."\nturn end 2\nkingdom note "Third."')
    notes = re.compile(r"First\.|Second\.|Third\.")
    assert notes.findall(game.say("chronicle --turns 2")) == ["Second."]
    assert notes.findall(game.say("chronicle --at turn:2")) == ["First.", "Second."]
    assert "9" in game.refused("chronicle --turns 9-", Refusal)


def test_a_mob_is_summed_up_and_a_hero_agrees_with_the_statistics(game):
    game.play(DUEL + "fence run")
    record = game.run("stats characters Ann")["characters"][0]
    told = text(game)
    assert re.search(rf"2 +M1-3 +{record['wounds_taken']} +{record['wounds_dealt']} +\w+ ×3", told)
    assert "Ann against M1-3 — victory; overcomes M1-3" in told
    assert "M2" not in told
    assert "M2" in text(game, rounds=True)
    assert not {"kingdoms", "maps", "fortunes"} & set(page(game).values("id"))


def test_an_empty_campaign(game):
    assert "Nothing has happened yet." in page(game).text
    assert "Jeszcze nic" in game.say("chronicle --public", "pl")


def test_users_text_stays_text(game):
    name = "<script>[b]$x$"
    game.play(f"""
        map set 0101 --terrain plains
        kingdom add "{name}" --treasury 5 --income 1
        kingdom claim "{name}" 0101 --free
        kingdom settle "{name}" "{name}" 0101 --free
        army add "{name}" --kingdom "{name}" --cr 3 --soldiers 100 --hex 0101
        army add Wolves --cr 3 --soldiers 100 --hex 0101
        battle start "{name}" vs Wolves
        battle run
        kingdom note "{name}" --public
        turn end 1
        turn end 2
    """)
    book = page(game, title=name)
    assert book.words.count(name) > 5
    assert "chart" in book.values("class")
    bbcode = write_chronicle(game.campaign, "bbcode", title=name, rounds=True)
    assert "[b]$" not in bbcode
    assert "\uff3bb\uff3d$x$" in bbcode
    markdown = write_chronicle(game.campaign, "markdown", title=name, rounds=True)
    assert not re.search(r"(?<!\\)[<$\[]", markdown)


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.HTML", "<!doctype html>"), ("a.md", "# War"), ("a.bbcode.txt", "[b][u]War")],
)
def test_the_name_of_the_file_tells_the_format(game, name, start):
    assert "every secret" in game.say(f"chronicle --output {name} --title War")
    assert (game.folder / name).read_text("utf-8-sig").startswith(start)


@pytest.mark.parametrize(
    "options", ["-o a.pdf", "--format pdf", "--turns 5-2", "--public --as Aldor", "--public --at 1"]
)
def test_bad_input_is_refused(game, options):
    game.play(REALM)
    assert game.refused(f"chronicle {options}", BadInput)
