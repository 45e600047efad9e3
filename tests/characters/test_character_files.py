import codecs

import pytest

from kronika import FileProblem, speaking
from kronika.core.i18n import worded_for
from kronika.formats.characters import example_characters, read_characters
from kronika.rulesets.characters import terms
from kronika.rulesets.characters.state import Blade, Gun, Severity, Status, Weapon

CAST = """
character add "Żaneta d'Arc" --player --fencing 15 --skill 0 --endurance 13 --shooting 0 --cloak
character set "Żaneta d'Arc" --school matra --has disarm --has holding --weapon musket --dice 4
character wound "Żaneta d'Arc" light fail
character wound "Żaneta d'Arc" scratch pass
character scar "Żaneta d'Arc" "policzek; od ""Kruka"", głęboka"
character scar "Żaneta d'Arc"
character blade "Żaneta d'Arc" broken
character add Wiedźma --combat 3 --stamina 3 --regeneration 1
character add =Chochlik --count 2 --minion-of Wiedźma
character wound =Chochlik1
character add Giermek --player --combat 1 --stamina 1
character wound Giermek
clash fight-on Giermek
"""


@pytest.mark.parametrize("language", ["en", "pl"])
@pytest.mark.parametrize("file", ["cast.toml", "cast.csv"])
def test_a_round_trip_keeps_everything(new_game, file, language):
    first, second = new_game(), new_game()
    first.play(CAST)
    first.say(f"character export {file}", language)
    second.run(f"character import {file}")
    assert second.digest() == first.digest()


def test_polish_csv_is_what_polish_excel_expects(game):
    game.play(CAST)
    game.say("character export cast.csv", "pl")
    data = (game.folder / "cast.csv").read_bytes()
    assert data.startswith(codecs.BOM_UTF8 + "Imię;Gracz;Fechtunek;".encode())
    assert b"\n'=Chochlik1;" in data


def test_a_sheet_as_a_game_master_keeps_it(game):
    text = (
        "Załoga;;;\r\n"
        "Postać;Ile;Fechtunek;Rapier;Wytrwałość;Biegłości;Syndrom Rolanda;Rany;Uwagi\r\n"
        "Łucja;;14;3;12,0;Walka z lewakiem, Obrót;nie;lekka rana 3;ruda\r\n"
        "Majtek;2;9;1;9;-;TAK;ciężka (6);\r\n"
    )
    (game.folder / "crew.csv").write_bytes(text.encode("cp1250"))
    assert game.run("character import crew.csv")["notes"] == [
        "Lines above the header, left out: 1.",
        "Columns that were ignored: Uwagi.",
    ]
    lucja = game.run("character show lucja")
    assert (lucja["penalty"], lucja["monastyr"]["proficiencies"]) == (
        3,
        ["parrying-dagger", "spin"],
    )
    assert game.run("character show Majtek2")["status"] == "out"


def test_toml_tables_may_be_named_after_their_characters(game):
    (game.folder / "a.toml").write_text("[Syn]\nboss = 'Matka'\n[Matka]\nwalka = 3\nstamina = 2")
    assert game.run("character import a.toml")["names"] == ["Matka", "Syn"]


@pytest.mark.parametrize(
    ("file", "text", "causes"),
    [
        (
            "a.csv",
            "name,combat,stamina\nA,1,1\nB,x,1\n,1,1",
            ["line 3: Combat", "line 4: The character"],
        ),
        (
            "a.csv",
            "name,combat,stamina\nA,1,1\na,1,1\nC,1,",
            ["line 3: There is already", "line 4: C also"],
        ),
        ("a.csv", "name,fencing,wounds\nA,9,light", ["line 2", "needs its penalty"]),
        ("a.csv", "name,combat\n", ["no characters"]),
        (
            "a.toml",
            "[A]\ncombat = 1\nstamina = 1\n\n[B]\ncombta = 1",
            ["line 5", "Did you mean combat?"],
        ),
        ("a.toml", "character = [1]", ["[[character]]"]),
    ],
)
def test_every_mistake_is_named_and_nothing_is_imported(game, file, text, causes):
    (game.folder / file).write_text(text)
    message = game.refused(f"character import {file}", FileProblem)
    assert [cause for cause in [file, *causes] if cause not in message] == []


def write(game, text):
    (game.folder / "crew.csv").write_text(text, "utf-8")


def test_every_mistake_of_a_row_is_told_at_once_in_the_pages_words(game):
    write(game, "Imię;Gracz;Fechtunek;Broń;Szkoła;Biegłości\nDorota;Kasia;120;kij;zła;lewak, x, y")
    with speaking("pl"), worded_for(page=True), pytest.raises(FileProblem) as caught:
        read_characters((game.folder / "crew.csv").read_bytes(), "crew.csv")
    told = [text for _line, text in caught.value.values["mistakes"]]
    for text, word in zip(told, ("Kasia", "Fechtunek", "kij", "zła", "„x”", "„y”"), strict=True):
        assert word in text
    assert "rapier, miecz, broń bitewna, muszkiet" in told[2]


@pytest.mark.parametrize("language", ["en", "pl"])
def test_whatever_a_list_shows_can_be_typed(language):
    with speaking(language):
        for kind, pick, tell in (
            (Status, terms.pick_status, terms.tell_status),
            (Severity, terms.pick_severity, terms.tell_severity),
            (Weapon, terms.pick_weapon, terms.tell_weapon),
            (Blade, terms.pick_blade, terms.tell_blade),
            (Gun, terms.pick_gun, terms.tell_gun),
        ):
            assert [pick(tell(one)) for one in kind] == list(kind)


def test_the_forms_own_words_are_read(game):
    write(
        game,
        "Imię;Ilu;Postać poboczna;Fechtunek;Umiejętność;Szkoła;Broń palna\nM;3;tak;9;1;agaryjska;2",
    )
    assert game.run("character import crew.csv")["names"] == ["M1", "M2", "M3"]
    sheet = game.run("character show M3")["monastyr"]
    assert (sheet["school"], sheet["gun_skill"], sheet["endurance"]) == ("agaria", 2, 10)
    assert "Agarian school" in game.say("character list")


@pytest.mark.parametrize("language", ["en", "pl"])
def test_the_example_is_read_whole(game, language):
    with speaking(language):
        command = read_characters(example_characters(), "example.csv")
    outcome = game.campaign.do(command)
    assert (len(outcome.result.names), outcome.notes) == (22, ())


@pytest.mark.parametrize(("way", "fencing"), [("update", 15), ("skip", 14)])
def test_a_sheet_brought_in_again_updates_or_skips_and_keeps_wounds(game, way, fencing):
    game.play(
        "character add Anna --fencing 14 --skill 3 --endurance 12\ncharacter wound Anna light fail"
    )
    write(game, "name,fencing,skill,endurance,wounds\nanna,15,,,heavy 6\nBo,11,2,10,")
    assert "--existing update" in game.refused("character import crew.csv")
    result = game.run(f"character import crew.csv --existing {way}")
    assert (result["names"], result["updated"]) == (["Bo"], ["Anna"] * (way == "update"))
    anna = game.run("character show Anna")
    assert (anna["monastyr"]["fencing"], anna["monastyr"]["skill"]) == (fencing, 3)
    assert anna["wounds"] == ["light"]
    assert "change nothing" in game.refused(f"character import crew.csv --existing {way}")
    write(game, "name,combat,stamina\nCy,1,1\nCy,2,2")
    assert "line 3" in game.refused(f"character import crew.csv --existing {way}")


@pytest.mark.parametrize(
    ("command", "text"),
    [
        ("character import", "name,skill,endurance,Szermierka\nAnna,3,11,12"),
        ("character import", "name,skill,Szermierka\nAnna,x,12"),
        ("army import", "name,cr,soldiers,Szermierka\nGuard,1,many,12"),
        ("map import", "hex,terrain,Szermierka\n0101,plains,12\nnowhere,hills,3"),
    ],
)
def test_a_refused_spreadsheet_names_the_columns_that_were_not_read(game, command, text):
    (game.folder / "a.csv").write_text(text)
    assert "Columns that were not read: Szermierka." in game.refused(f"{command} a.csv")
