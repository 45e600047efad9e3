"""Every kind of file that Kronika reads, saved the ways that people save them."""

import json

import pytest

from kronika import BadInput, FileProblem, Refusal
from kronika.formats.text import decode_text, parse_toml
from tests.fuzz.fuzzer import PLAYERS
from tests.fuzz.samples import sample_files

SAVINGS = {
    "a byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "cp1250": lambda text: text.replace("\n", "\r\n").encode("cp1250"),
    "a forum": lambda text: text.replace(" ", "\u00a0").encode(),
}


def test_each_kind_reads_like_the_clean_file(game):
    for player in PLAYERS:
        game.play(player.SETUP)
    for name, clean, line in sample_files(game):
        if name.startswith("all.") or name.endswith((".wxx", ".jsonl")):
            continue
        with game.campaign.rehearsal():
            expected = game.say(line), game.digest()
        for way, save in SAVINGS.items():
            (game.folder / name).write_bytes(save(clean.decode()))
            with game.campaign.rehearsal():
                assert (game.say(line), game.digest()) == expected, f"{name} with {way}"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be", "cp1250", "iso8859-2"])
@pytest.mark.parametrize(
    "text",
    [
        "Żelazna Straż: marsz na 0304\n",
        "nazwa;żołnierze\nChorągiew Śląska;100\n",
        "pokój z Łęgowią",
        "name,player,fencing\nŻaneta,yes,15\nŚwiątek,no,12\n",
        "",
    ],
    ids=["orders", "roster", "one line", "names", "empty"],
)
def test_polish_letters_survive(text, encoding):
    assert decode_text(text.encode(encoding), "a") == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1250"])
def test_polish_letters_at_the_end_of_a_long_file_survive(encoding):
    text = "name;cr\n" + "Guard;1\n" * 50_000 + "Chorągiew Śląska;2\n"
    assert decode_text(text.encode(encoding), "a") == text


def test_text_that_begins_like_a_binary_file_is_text():
    assert decode_text("OTTO: stój".encode(), "a") == "OTTO: stój"


def test_a_script_copied_from_a_forum(game):
    script = "[code]\n$ kronika Kingdom Add „Żyzna Łąka” \u2013-Treasury 5 --WHY start[/code]\n"
    (game.folder / "a.play").write_text(script, encoding="utf-8")
    game.run("play a.play")
    assert game.run('kingdom show "Żyzna Łąka"')["treasury"] == 5


def test_toml_as_it_is_typed():
    text = (
        "```toml\n[góry.Wysokie Tatry]\nkoszt = 3,5 # x\nżużel = TRUE\na = „b, c”\nd = 'e „f”'\n```"
    )
    row = {"koszt": 3.5, "żużel": True, "a": "b, c", "d": "e „f”"}
    assert parse_toml(text, "a") == {"góry": {"Wysokie Tatry": row}}


def test_a_comma_that_may_divide_thousands_is_not_guessed_at():
    with pytest.raises(FileProblem, match="line 2: something extra follows the value"):
        parse_toml("a = 1\nb = 1,000", "a")


def test_a_query_from_a_word_processor(game):
    query = "```sql\nselect \u2018a\u2019 as “b c”, '„d”' as e\n```"
    (game.folder / "q.sql").write_text(query, encoding="utf-8")
    result = game.run("sql --file q.sql")
    assert (result["columns"], result["rows"]) == (["b c", "e"], [["a", "„d”"]])
    (game.folder / "q.sql").write_text("-- later")
    assert "is empty" in game.refused("sql --file q.sql", BadInput)


def test_a_receipt_that_a_mail_program_wrapped(game):
    text = json.dumps(game.play("roll 3d6\nturn end\nreceipt")).replace('"turn"', "“turn”")
    wrapped = "\r\n".join(text[at : at + 50] for at in range(0, len(text), 50))
    (game.folder / "r.json").write_bytes(wrapped.encode())
    assert game.reply("verify --receipt r.json").status == 0


@pytest.mark.parametrize(("last", "count"), [("Razem:,5,3", 2), ("Suma,1,3", 3)])
def test_a_row_of_totals_is_nobody(game, last, count):
    (game.folder / "a.csv").write_text(f"```\nname,combat,stamina\nA,2,1\nB,3,2\n{last}\n```")
    game.run("character import a.csv")
    assert len(game.run("character list")["characters"]) == count


def test_a_misspelt_row_of_a_house_rule_is_pointed_out(game):
    assert "new row: forrest. Did you mean forest?" in game.say(
        "rules set realm.terrain.forrest.cost 3"
    )
    assert "new row" not in game.say("rules set realm.terrain.forest.cost 3")


def test_a_librarys_complaint_is_in_polish(game):
    message = game.refused("rules set realm.terrain.forest.cost -4", Refusal, "pl")
    assert "cost: wartość musi wynosić co najmniej 0.5" in message


@pytest.mark.parametrize(
    ("command", "told"), [("play", "no command in empty"), ("rules load", "No house rule")]
)
def test_a_file_that_was_saved_empty_is_pointed_out(game, command, told):
    (game.folder / "empty").write_text("# later\n")
    assert told in game.say(f"{command} empty")


@pytest.mark.parametrize(
    ("change", "told"),
    [("terrain.forest.colour green", "a colour"), ("sizes.100.price half", "such as 1/2")],
)
def test_a_value_of_the_wrong_form_is_shown_a_right_one(game, change, told):
    assert told in game.refused(f"rules set realm.{change}")
