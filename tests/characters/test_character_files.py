import codecs

import pytest

from kronika import FileProblem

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
