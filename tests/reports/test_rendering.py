import re
from html import unescape
from typing import get_args

import bbcode
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from kronika.core.errors import BadInput
from kronika.core.names import fold
from kronika_cli.output.destination import Destination
from kronika_projections.document import Facts, Heading, Line, Span, Table, Tone, Verbatim
from kronika_projections.rendering.discord import discord_messages
from kronika_projections.rendering.formats import render_as, text_file

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
PIECES = [
    *("<script>", "[b]", "[/code]", "[dice]1d6[/dice]", "[x](y)", "&amp;", "```", "1.", "---"),
    *"*_|#>-+=`~\\![] aŁ",
]
TEXTS = st.lists(st.sampled_from(PIECES), min_size=1, max_size=5).map("".join).filter(str.strip)
SAMPLE = [
    Heading("Turn 3"),
    Facts([("Treasury", 12), ("Unrest", Span("4", "bad"))]),
    Line("First"),
    Line([Span("Łotr", "strong"), Span(" falls")]),
    Line("a detail", "muted", 1),
    Table(["Army", "HP"], [["Łucznicy", 5], ["Orcs", 120]]),
]


def everywhere(text):
    return [
        Heading(text),
        Line(text),
        Line([Span(text[:1], "bad"), Span(text[1:], "strong")]),
        Line(text, "strong"),
        Line(text, indent=2),
        Facts([(text, text)]),
        Table([text], [[text]]),
        Verbatim(text),
    ]


def tags_and_words(html):
    html = re.sub("</?(strong|span)[^>]*>", "", html)
    return re.findall("<[^>]*>", html), "".join(unescape(re.sub("<[^>]*>", "", html)).split())


@pytest.mark.parametrize("format", ["markdown", "html"])
@given(TEXTS)
def test_users_text_adds_no_tag_and_loses_no_character(format, text):
    def read(words):
        rendered = render_as(everywhere(words), format)
        return tags_and_words(MARKDOWN.render(rendered) if format == "markdown" else rendered)

    tags, words = read("@")
    assert read(text) == (tags, words.replace("@", "".join(text.split())))


@given(TEXTS)
def test_users_text_adds_no_bbcode(text):
    def tags(words):
        return re.findall(r"\[[^\]]*\]?", render_as(everywhere(words + "."), "bbcode"))

    assert tags(text) == tags("plain")


def forum(*tags):
    """A real parser that knows only these tags, and shows any other as it was typed."""
    parser = bbcode.Parser(install_defaults=False, replace_links=False, replace_cosmetic=False)
    for tag in tags:
        parser.add_simple_formatter(tag, f"<{tag}>%(value)s</{tag}>", render_embedded=tag != "code")
    parser.REPLACE_COSMETIC = ()
    return parser


@given(TEXTS)
def test_a_forum_with_four_tags_shows_the_text_and_no_markup(text):
    tones = [Line("x", tone) for tone in get_args(Tone)]

    def read(words):
        post = render_as([*everywhere(words + "."), *tones], "bbcode")
        return tags_and_words(forum("b", "i", "u", "code").format(post))

    (tags, words), (usual_tags, usual_words) = read(text), read("@")
    assert tags == usual_tags
    assert not {"[", "]"} & set(words)
    typed = "".join(text.split())
    expected = usual_words.replace("@", typed)
    assert fold(words).replace("-", "") == fold(expected).replace("-", "")  # a table's rule


LIVE = ["@everyone", "<@123>", "<#1>", "#general", ":smile:", "https://a.pl", "||", "__", "s/a/b"]
CHAT = st.lists(
    st.sampled_from([*PIECES, *LIVE, "\n", "-# ", "😀" * 400, "*" * 700, "word " * 200])
)


@given(CHAT.map("".join))
def test_discord_accepts_each_message_and_nothing_in_it_is_live(text):
    messages = discord_messages([Heading(text), *everywhere("." + text)])
    for message in messages:
        assert 0 < len(message.encode("utf-16-le")) <= 2 * 2000
        assert message.count("```") % 2 == 0
        assert not re.search(r"@\w", message)
        outside_code = re.sub(r"(?s)```\n.*?\n```", "", message)
        unescaped = re.sub(r"\\.|\*\*|(?m:^(#{1,3}|-#?) )", " ", outside_code)
        assert not re.search(r"[*_~|`<>#\[\]]|:\w+:|://|(?m:^[-+/]|^s/)", unescaped)


@given(CHAT.map("".join))
def test_no_word_is_lost_between_discord_messages(text):
    parts = [re.sub(r"\n-# .*\Z", "", one) for one in discord_messages([Line(text)])]
    shown = re.sub(r"\\([\W_])|\u200b", lambda found: found[1] or "", "\n".join(parts))
    assert "".join(shown.split()) == "".join(text.split())


def test_discord_gets_a_line_for_each_row_of_a_table():
    assert discord_messages(SAMPLE)[0].splitlines() == [
        *("# Turn 3", "**Treasury:** 12", "**Unrest:** 4", "First", "**Łotr** falls"),
        *("- a detail", "- **Łucznicy** – HP: 5", "- **Orcs** – HP: 120"),
    ]


def test_a_name_copied_from_a_post_still_matches():
    assert fold(render_as([Line("Guard [old]")], "bbcode")) == fold("Guard [old]")


def test_plain_text():
    assert render_as(SAMPLE, "text").splitlines() == [
        *("Turn 3", "======", "Treasury  12", "Unrest    4", "First", "Łotr falls", "  a detail"),
        *("Army       HP", "--------  ---", "Łucznicy    5", "Orcs      120"),
    ]


def test_a_table_is_aligned_by_cells_and_never_wrapped_or_marked_up(monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("COLUMNS", "10")
    table = Table(["Army", "HP", ""], [["武士", 5, ""], ["[b]:smile: and more", 120, None]])
    assert render_as([table], "text").splitlines() == [
        "Army                  HP",
        "-------------------  ---",
        "武士                   5",
        "[b]:smile: and more  120",
    ]


def test_markdown():
    assert render_as(SAMPLE, "markdown").split("\n\n") == [
        "# Turn 3",
        "- **Treasury**: 12\n- **Unrest**: 4",
        "First  \n**Łotr** falls",
        "- a detail",
        "| Army | HP |\n|---|--:|\n| Łucznicy | 5 |\n| Orcs | 120 |\n",
    ]


def test_a_forum_gets_tables_as_code_and_a_page_gets_tones_as_classes():
    assert "[code]\nArmy       HP\n" in render_as(SAMPLE, "bbcode")
    assert '<dd><span class="tone-bad">4</span></dd>' in render_as(SAMPLE, "html")


@pytest.mark.parametrize("format", ["text", "markdown", "bbcode", "discord", "html"])
def test_control_characters_are_replaced(format):
    assert not {"\x1b", "\u202e", "\r"} & set(render_as(everywhere("a\x1b[2J\u202e\rb"), format))


def test_a_file_suits_notepad():
    assert text_file("ż\n") == b"\xef\xbb\xbf\xc5\xbc\r\n"


@pytest.mark.parametrize(
    ("format", "output", "expected"),
    [
        ("", "", None),
        ("", "a.MD", "markdown"),
        ("", "a.bbcode", "bbcode"),
        ("", "a.htm", "html"),
        ("", "a.discord.txt", "discord"),
        ("", "report", "text"),
        ("BBCode", "a.txt", "bbcode"),
    ],
)
def test_the_format_comes_from_the_option_or_the_suffix(format, output, expected):
    assert Destination.of(format, output).format == expected


def test_an_unknown_format_gets_a_suggestion():
    with pytest.raises(BadInput, match="Did you mean bbcode"):
        Destination.of("bbcod", "")
