# ruff: noqa: E501
import datetime

import openpyxl
import pytest

from kronika import FileProblem

SETUP = """
kingdom add Łęczyca --treasury 10 --income 1
map set 0101..0203 --terrain plains
"""
CLEAN = """name,kingdom,cr,soldiers,hit-die,resources,hex,hp,morale,commander,commander-name,tactics,mercenary
Żubry,Łęczyca,4,1000,8,"armour, siege-engines=2",0101,30,-1,2,Orla,shield-wall,no
Chłopi,Łęczyca,1/3,500,,,0203,,,,,,yes
"""
POLISH = """Wojska królestwa, tura 37;;;
;;;
Oddział;Królestwo;CR;Liczebność;Kość;Zasoby;Heks;HP;Morale;Dowódca;Taktyki;Najemnicy
Żubry;Łęczyca;4;1 000;k8;"wzmocniony pancerz; 2 maszyny oblężnicze";101;30/45;-1;Orla (+2);mur tarcz;FAŁSZ
Chłopi;leczyca;0,33;500,00;;brak;203;;;-;;tak
Razem;;;1500;;;;;;;;
"""


def imported(game, content, name="roster.csv"):
    (game.folder / name).write_bytes(content)
    game.play(f"{SETUP}army import {name}")
    return game.digest()


def test_a_roster_saved_by_polish_excel_reads_like_a_clean_one(new_game):
    clean, polish = new_game(), new_game()
    assert imported(polish, POLISH.encode("cp1250")) == imported(clean, CLEAN.encode())
    army = polish.run("army show Zubry")
    assert [army[key] for key in ("acr", "hp", "hex", "commander")] == ["10", 30, "0101", 2]
    assert army["resources"] == {"armour": 1, "siege-engines": 2}


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])
def test_an_export_reads_back_and_holds_no_formula_or_bare_fraction(new_game, name):
    first, second = new_game(), new_game()
    imported(first, CLEAN.encode())
    first.run("army add =1*2 --cr 2 --soldiers 50 --mount-cr 1/2 --move-cost forest=1/2")
    first.run(f"army export {name}")
    assert imported(second, (first.folder / name).read_bytes(), name) == first.digest()
    text = first.run("army export")["csv"]
    assert "'=1*2" in text
    assert ",CR 1/3," in text


@pytest.mark.parametrize(
    "cell",
    [
        *("01.mar", "03.sty", "3-Jan", "1-Mar", "Jan-03", "1 marca", "46025", "46082", "01.03"),
        *("2026-01-03", "2026-03-01 00:00:00", "01.03.2026", "1/3/2026", "01/03/26"),
    ],
)
def test_a_cr_that_became_a_date_is_named_as_such(game, cell):
    (game.folder / "r.csv").write_text(f"name;cr;soldiers\nLevy;{cell};500\n")
    message = game.refused("army import r.csv", FileProblem)
    assert f"r.csv, line 2: cr: “{cell}” is a date" in message
    assert "CR 1/3" in message


def test_a_workbook_s_date_is_named_and_its_fraction_is_read(game):
    book = openpyxl.Workbook()
    for row in (["name", "cr", "soldiers"], ["Levy", datetime.date(2026, 4, 1), 500]):
        book.active.append(row)
    book.save(game.folder / "r.xlsx")
    assert "a fraction such as 1/4" in game.refused("army import r.xlsx")
    book.active["B2"] = 1 / 6
    book.active["B2"].number_format = "# ?/?"
    book.save(game.folder / "r.xlsx")
    game.run("army import r.xlsx")
    assert game.run("army show Levy")["cr"] == "1/6"


def test_every_mistake_is_listed_by_line_and_nothing_is_kept(game):
    rows = [
        "name,cr,soldiers,kingdom",
        "A,1,100,",
        "B,1,many,",
        "C,1,100,Nowhere",
        "a,2,100,",
        "D,,9,",
    ]
    (game.folder / "r.csv").write_text("\n".join(rows))
    lines = game.refused("army import r.csv", FileProblem).splitlines()
    expected = [(3, "many"), (4, "Nowhere"), (5, "already"), (6, "“cr”")]
    for line, (number, cause) in zip(lines, expected, strict=True):
        assert line.startswith(f"r.csv, line {number}:")
        assert cause in line
