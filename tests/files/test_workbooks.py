"""Workbooks as game masters keep them. Each import says what it read and what it left out."""

import openpyxl
import pytest

HEADER = ["Name", "Kingdom", "CR", "Soldiers"]


@pytest.fixture
def realm(game):
    game.play("kingdom add Aldor --income 10\nkingdom add Brevia --income 10")
    return game


@pytest.fixture
def saved(tmp_path):
    def save(sheets, change=lambda book: None):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
        change(book)
        book.save(path := tmp_path / "book.xlsx")
        return f'"{path}"'

    return save


def armies(game):
    return {
        one["name"]: (one["kingdom"], one["soldiers"]) for one in game.run("army list")["armies"]
    }


def test_every_visible_sheet_with_the_header_is_read(realm, saved):
    def hide(book):
        book["Old"].sheet_state = "hidden"
        book.active = 1

    sheets = {
        "Old": [[*HEADER, "HP"], ["Spears", "Aldor", 1, 50, 1]],
        "West": [HEADER, ["Spears", "Aldor", 3, 100]],
        "Notes": [["Buy more dice"]],
        "East": [["Tura 7"], HEADER, ["Riders", "Brevia", 2, 200]],
        "Empty": [],
    }
    told = realm.say(f"army import {saved(sheets, hide)}")
    assert armies(realm) == {"Spears": ("Aldor", 100), "Riders": ("Brevia", 200)}
    assert "Sheets read: West, East." in told
    assert "Hidden sheets, left out: Old." in told
    assert "Sheets without such a header, left out: Notes." in told
    assert "Lines above the header, left out: East!1." in told


def test_a_sheet_that_is_named_after_a_kingdom_holds_its_armies(realm, saved):
    header = ["Name", "CR", "Soldiers"]
    sheets = {"Brevia": [header, ["Riders", 2, 100]], "Others": [header, ["Bows", 2, 100]]}
    realm.say(f"army import {saved(sheets)} --kingdom Aldor")
    assert armies(realm) == {"Riders": ("Brevia", 100), "Bows": ("Aldor", 100)}


def test_a_mistake_names_its_sheet(realm, saved):
    sheets = {"A": [HEADER, ["Bows", "Aldor", 2, 100]], "B": [HEADER, ["Axes", "Nowhere", 2, 100]]}
    assert "line 2: Sheet “B”: " in realm.refused(f"army import {saved(sheets)}")
    assert armies(realm) == {}


def test_a_merged_cell_holds_for_each_row_that_has_something_of_its_own(realm, saved):
    def merge(book):
        for cells in ("A1:D1", "B3:B6", "A5:A6", "D3:D4"):
            book.active.merge_cells(cells)
        book.active.row_dimensions[4].hidden = True

    rows = [
        ["Roster"],
        HEADER,
        ["Spears", "Aldor", 3, 100],
        ["Bows", None, 2],
        ["Axes", None, 2, 50],
    ]
    told = realm.say(f"army import {saved({'Sheet': rows}, merge)}")
    assert armies(realm) == {
        "Spears": ("Aldor", 100),
        "Bows": ("Aldor", 100),
        "Axes": ("Aldor", 50),
    }
    assert "B3:B6" in told
    assert "Hidden rows were read like the others: 4." in told


def test_a_formula_with_no_result_is_not_an_empty_cell(realm, saved):
    rows = [[*HEADER, "Morale", "Notes"], ["Spears", "Aldor", 3, 100, "=1+1", "=2"]]
    told = realm.refused(f"army import {saved({'Sheet': rows})}")
    assert "line 2: morale: the cell holds a formula whose result was not saved" in told
    rows = [[*HEADER, "Notes"], ["Spears", "Aldor", 3, 100, "=2"], ["Total", None, None, "=D2"]]
    assert "Rows of totals, left out: 3." in realm.say(f"army import {saved({'Sheet': rows})}")


def test_characters_and_maps_come_from_several_sheets_too(game, saved):
    header = ["name", "combat", "agility", "stamina"]
    sheets = {"Heroes": [header, ["Ann", 4, 2, 3]], "Foes": [header, ["Orc", 2, 1, 2]]}
    assert game.run(f"character import {saved(sheets)}")["names"] == ["Ann", "Orc"]
    header = ["hex", "terrain"]
    sheets = {
        "North": [header, ["0101", "forest"]],
        "South": [header, ["0102", "hills"]],
        "Draft": [header, ["0101", "sea"], ["0103", "sea"]],
    }
    told = game.say(f"map import {saved(sheets)}")
    assert [hex["terrain"] for hex in game.run("map show")["hexes"]] == ["forest", "hills"]
    assert "Sheets read: North, South." in told
    assert "Sheets that give the same hexes again, left out: Draft." in told


@pytest.mark.parametrize(
    ("size", "soldiers"),
    [("Large", 200), ("colossal army", 2000), ("Mała", 50), ("Medium (120)", 120), ("1,000", 1000)],
)
def test_sizes_in_the_books_words(realm, saved, size, soldiers):
    rows = [
        ["Name", "Size", "CR", "Resources"],
        ["Axes", size, 4, "Improved armor; improved weapons"],
    ]
    realm.say(f"army import {saved({'Sheet': rows})}")
    army = realm.run("army show Axes")
    assert (army["soldiers"], army["resources"]) == (soldiers, {"armour": 1, "weapons": 1})


def test_a_fraction_is_not_taken_for_thousands(realm, saved):
    rows = [HEADER, ["Axes", "Aldor", 4, 1.125]]
    assert "not a whole number" in realm.refused(f"army import {saved({'Sheet': rows})}")


@pytest.mark.parametrize(
    ("command", "header"), [("army", ["Name", "Soldiers", "Might"]), ("map", ["Spot", "Terrain"])]
)
def test_a_header_that_is_not_understood_is_one_message(realm, saved, command, header):
    told = realm.refused(f"{command} import {saved({'Sheet': [header, *[['a', 1, 2]] * 5]})}")
    assert "line" not in told.replace("command line", "")
    assert f"not understood: {'Might' if command == 'army' else 'Spot'}." in told


def test_any_name_can_be_written_and_read_back(realm, tmp_path):
    realm.say('army add "Odd\uffffOnes" --kingdom Aldor --cr 2 --soldiers 100')
    realm.say(f'army export "{tmp_path / "out.xlsx"}"')
    realm.say(f'army import "{tmp_path / "out.xlsx"}"')
    assert "Odd\ufffdOnes" in armies(realm)


def test_csv_for_polish_excel_is_asked_for(realm):
    query = "sql \"select 1.5 as a, 2.25::double as b, 'x' || chr(27) || '[2J' as c\""
    assert realm.say(f"{query} --csv").split() == ["a,b,c", "1.5,2.25,x\ufffd[2J"]
    assert realm.say(f"{query} --semicolons").split() == ["a;b;c", "1,5;2,25;x\ufffd[2J"]
    realm.play("map set 0101 --terrain plains\narmy add Axes --cr 2 --soldiers 100")
    assert realm.run("map export --semicolons")["csv"].startswith("hex;terrain;")
    assert realm.run("army export --semicolons")["csv"].startswith("name;kingdom;")
