"""Spoiling good input in the ways that slips, pastes and damaged files do."""

import re

# None of these leads out of the campaign's own folder when it is taken for a path.
ODD_WORDS = [
    *[
        "0",
        "-1",
        "1",
        "2",
        "7",
        "21",
        "99",
        "1000",
        "-1000",
        "999999999",
        "-999999999",
        "99999999999999999999",
        "1.5",
        "1,5",
        "1/3",
        "1/0",
        "0/0",
        "1e9",
        "nan",
        "inf",
        "+0",
        "-0",
        "007",
        "٣",
        "²",
        "½",
        "①",
        "1_0",
        "0x10",
        "%",
        "{0}",
        "{name}",
        "%s",
        "'",
        "*",
        "?",
        "=",
        "==",
        "a=",
        "=1",
        "a=b",
        "a=-1",
        "a=999999999",
        ":",
        "a:",
        ":a",
        "a:b",
        "+",
        "a+",
        "+a",
        "a+a",
        ",",
        "a,b",
        ";",
        ".",
        "1..0",
        "1..999999999",
        "a1..a0",
        "0101..9999",
        "0000",
        "9999",
        "999999",
        "--",
        "-",
        "---",
        "vs",
        "on",
        "with",
        "to",
        "all",
        "d0",
        "0d6",
        "d1",
        "1000d1000",
        "2d6+",
        "d%",
        "turn:0",
        "turn:-1",
        "turn:999999999",
        "turn:",
        "turn:²",
        "true",
        "[]",
        "[1]",
        "{}",
        "{a=1}",
        "[[",
        "żółć",
        "İ",
        "ß",
        "ﬁ",
        "𝕏",
        "🎲",
        "[b]",
        "<b>",
        "CON",
        "nul.txt",
        "a.csv",
        "a.xlsx",
        "a.svg",
        "a.md",
        "a.json",
    ],
    *[
        "",
        " ",
        "a b",
        "a\nb",
        "\t",
        "\0",
        "a\0b",
        "\x1b[2J",
        "\u202e",
        "\u0301",
        "\udcff",
        "a\udc80",
    ],
    *["x" * 300, "9" * 5000, "(" * 2000, "[" * 2000, "a " * 3000],
]
_NUMBER = re.compile(r"[0-9]+")
_NUMBERS = ["0", "1", "2", "20", "21", "100", "1000", "999999", "999999999", "9" * 5000, "²", "-1"]


def mangle_words(rng, words, known=()):
    """Drop, swap, repeat or replace a few words. `known` are words that mean something."""
    words = list(words)
    for _ in range(rng.choice([1, 1, 1, 2, 3])):
        if not words:
            words.append(rng.choice(ODD_WORDS))
        at, other = rng.randrange(len(words)), rng.randrange(len(words))
        new = rng.choice(known if known and rng.random() < 0.5 else ODD_WORDS)
        match rng.choice(["drop", "swap", "repeat", "insert", "cut", *["replace", "number"] * 3]):
            case "drop":
                del words[at]
            case "swap":
                words[at], words[other] = words[other], words[at]
            case "repeat":
                words[at:at] = words[at : at + rng.randint(1, 3)]
            case "insert":
                words.insert(at + rng.randint(0, 1), new)
            case "cut":
                del words[at:]
            case "replace":
                head, sign, _tail = words[at].partition(rng.choice("=:+ "))
                words[at] = head + sign + new if sign else new
            case "number":
                at = rng.choice([n for n, w in enumerate(words) if _NUMBER.search(w)] or [at])
                words[at] = _NUMBER.sub(rng.choice(_NUMBERS), words[at], count=1)
    return words


def mangle_text(rng, text):
    """The same for a file, whose punctuation counts as words."""
    lines = text.split("\n")
    for _ in range(rng.choice([1, 1, 2])):
        at = rng.randrange(len(lines))
        if rng.random() < 0.2:
            lines[at : at + 1] = rng.choice([[""], [lines[at]] * 2, [rng.choice(lines)]])
        else:
            known = [*re.findall(r"\w+", text)[:500], "null", '""', "[]", "{}", "false", "1.5"]
            pieces = re.findall(r"\w+|\W", lines[at])
            lines[at] = "".join(mangle_words(rng, pieces, known))
    return "\n".join(lines)


def mangle_bytes(rng, data):
    spoilt = bytearray(data)
    for _ in range(rng.choice([1, 1, 3, 20])):
        spoilt[rng.randrange(len(spoilt))] = rng.randrange(256)
    return bytes(spoilt[: rng.randrange(len(spoilt))] if rng.random() < 0.1 else spoilt)
