import pytest
from hypothesis import given
from hypothesis import strategies as st

from kronika import BadInput
from kronika.core.words import join_words, split_line
from kronika_cli.output.terminal import render
from kronika_projections.document import Facts, Heading, Line, Span, Table, Verbatim


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (r"map import maps\realm.txt", ["map", "import", r"maps\realm.txt"]),
        ("add d'Artagnan # a comment", ["add", "d'Artagnan"]),
        ("add „Czarna Rota” “Old Guard”", ["add", "Czarna Rota", "Old Guard"]),
        ('"Old Guard": 3 "" a#b', ["Old Guard:", "3", "", "a#b"]),
        ('sql "select 1 as ""a # b"""', ["sql", 'select 1 as "a # b"']),
        ("roll\u00a01d6 —label x –why y", ["roll", "1d6", "--label", "x", "--why", "y"]),
        ("#1 is a comment", []),
    ],
)
def test_words(line, words):
    assert split_line(line) == words


@pytest.mark.parametrize("line", ['say "open', "undo #12", "say „open"])
def test_lines_that_would_be_misread(line):
    with pytest.raises(BadInput):
        split_line(line)


@given(st.lists(st.text("ab \"#„”\\' -–")))
def test_joined_words_split_back(words):
    assert split_line(join_words(words)) == words


def play(game, script, flags="", encoding="utf-8"):
    (game.folder / "sub").mkdir(exist_ok=True)
    (game.folder / "sub" / "s.play").write_bytes(script.encode(encoding))
    return game.reply(f"play sub/s.play {flags}")


def test_a_failed_script_keeps_nothing_and_shows_no_die(game):
    script = (
        'roll 1d6 4\nroll 9d20\n\nsql "select face from rolls" --output dice.csv\nredo\nroll 1d6'
    )
    reply = play(game, script)
    assert [(one["line"], one["ok"]) for one in reply.result] == [(1, 1), (2, 1), (4, 1), (5, 0)]
    assert [one["result"] for one in reply.result[1:3]] == [{"withheld": True}] * 2
    assert render(reply.blocks()).startswith("sub/s.play, line 5: redo\nThere is nothing to redo.")
    assert (reply.status, game.campaign.log.head()) == (1, 0)
    assert not (game.folder / "sub" / "dice.csv").exists()


def test_keep_going_skips_refusals_and_wrong_calls(game):
    reply = play(
        game, 'redo\nroll\nroll "1d6\nroll 1d6\nnew x\nplay s.play\nroll d6 -c x', "--keep-going"
    )
    assert [one["ok"] for one in reply.result] == [False, False, False, True, False, False, False]
    assert (reply.status, game.campaign.log.head()) == (2, 1)


def test_a_dry_run_of_a_script(game):
    reply = play(game, "kingdom add Ur --treasury 5\nkingdom show Ur\nroll 9d20", "--dry-run")
    assert reply.result[1]["result"].treasury == 5
    assert reply.result[2]["result"] == {"withheld": True}
    assert game.campaign.log.head() == 0


def test_paths_are_relative_to_the_script(game):
    (game.folder / "house.toml").write_text("realm.terrain.forest.cost = 5")
    assert play(game, r"rules load ..\house.toml").status == 0
    assert game.run("rules realm.terrain")["rules"][0]["value"]["forest"]["cost"] == 5


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1250", "iso8859-2"])
def test_scripts_as_windows_saves_them(game, encoding):
    play(game, "# Śląsk\r\nKingdom ADD\u00a0Żmudź\r\n", encoding=encoding)
    assert game.run("kingdom show zmudz")["name"] == "Żmudź"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("roll 1d6 --at 1", "does not take --at"),
        ("state --label x", "does not take --label"),
        ("verify --as Aldor", "does not take --as"),
        ("undo --cascde", "Did you mean --cascade?"),
        ("roll 1d6 --label", "--label needs a value"),
        ("army", "second word"),
        ("army shwo X", "Did you mean show?"),
        ("kingdom add Old Guard", "double quotes"),
        ("kingdom add A --treasury 99999999999999999999", "nine digits"),
    ],
)
def test_wrong_calls(game, line, message):
    assert message in game.refused(line, BadInput)


@pytest.mark.parametrize("name", ["vs", "ON", "a:b", "a+b", '""', "a\x1b[2Jb", "x" * 61, "ŁOTR"])
def test_names_that_are_refused(game, name):
    game.run("kingdom add lotr")
    assert game.refused(f"kingdom add {name}")


def test_users_text_cannot_drive_the_terminal():
    text = "[red]\x1b]0;title\x07\x9b2J"
    blocks = [
        Heading(text),
        Line(text),
        Facts([(text, text)]),
        Table([text], [[text]]),
        Verbatim(text),
    ]
    shown = render(blocks)
    assert shown.count("[red]") == 7
    assert not set(shown) & set("\x1b\x07\x9b")


def test_long_lines_wrap_between_words():
    assert render([Line("one two three four")], width=11) == "one two\n  three\n  four\n"
    toned = Line([Span("one "), Span("two three", "bad"), Span("!\nfour")], indent=1)
    assert render([toned], colour=True, width=11).splitlines() == [
        "  one \x1b[31mtwo\x1b[0m",
        "    \x1b[31mthree\x1b[0m!",
        "  four",
    ]
