import datetime
import io

import openpyxl
import pytest

from kronika import FileProblem
from kronika.formats.tables import Columns, csv_text, read_sheet, whole_number

COLUMNS = Columns({"name": ["nazwa"], "soldiers": ["żołnierze"]}, [["name"]])
CLEAN = [{"name": "Łucznicy, druga rota", "soldiers": "100"}]


def cells(data):
    return [row.cells for row in read_sheet(data, "roster", COLUMNS).rows]


@pytest.mark.parametrize(
    "data",
    [
        'name,soldiers\n"Łucznicy, druga rota",100\n'.encode(),
        "Wojska; tura 3\r\n;;\r\nNAZWA;Żołnierze;\r\nŁucznicy, druga rota;100;\r\n;;\r\n".encode(
            "cp1250"
        ),
        "name\tsoldiers\nŁucznicy,\u00a0druga rota \t 100\nname\tsoldiers\n".encode("utf-16"),
        'sep=;\nsoldiers;name\n="100";Łucznicy, druga rota'.encode("utf-8-sig"),
    ],
)
def test_csv_as_people_save_it(data):
    assert cells(data) == CLEAN


def test_xlsx_with_a_cover_sheet_and_a_date():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Our campaign"])
    sheet = book.create_sheet()
    for row in (
        ["Roster"],
        [],
        ["Nazwa", "Soldiers"],
        ["A", 100.0],
        ["B", datetime.date(2026, 3, 1)],
    ):
        sheet.append(row)
    book.save(file)
    rows = read_sheet(file.getvalue(), "roster", COLUMNS).rows
    assert [(row.line, row.cells["soldiers"]) for row in rows] == [(4, "100"), (5, "2026-03-01")]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"soldiers\n100", "no header row with: name"),
        (b"", "no header row"),
        (b"PK\x03\x04 not really", "damaged"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not a text file"),
        (b"name,nazwa\nA,B", "line 2: Two columns"),
    ],
)
def test_unreadable_sheets_name_the_cause(data, message):
    with pytest.raises(FileProblem, match=message):
        cells(data)


def test_whole_numbers():
    texts = ["12", "12,0", "1 200", "−3", "1,200", "1.000.000", "1.5", "0,200", "1,20", "x"]
    assert [whole_number(text) for text in texts] == [12, 12, 1200, -3, 1200, 10**6, *[None] * 4]


def test_a_formula_stays_text_and_reads_back():
    text = csv_text(["name", "soldiers"], [["=1+1", -5]])
    assert text == "name,soldiers\n'=1+1,-5\n"
    assert cells(text.encode()) == [{"name": "=1+1", "soldiers": "-5"}]
