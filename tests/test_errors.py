"""Every failure has a code with its words, and is given the values that those words need."""

import ast
import tomllib
from pathlib import Path
from string import Formatter

import pytest

from kronika import Campaign, KronikaError, speaking
from kronika.commands import AddKingdom, ArmyDesign, RecruitArmy, SendBP

ROOT = Path(__file__).parent.parent
SOURCES = [ROOT / folder for folder in ("domain", "projections", "cli", "web")]
ROWS = [
    row
    for source in SOURCES
    for path in source.rglob("errors.toml")
    for row in tomllib.loads(path.read_text("utf-8")).items()
]
NODES = [
    (path, node)
    for source in SOURCES
    for path in source.rglob("*.py")
    for node in ast.walk(ast.parse(path.read_text("utf-8")))
]
KINDS = {"KronikaError", "Refusal", "BadInput", "FileProblem", "NotKnown", "DamagedLog"}
KINDS |= {"BrokenChain", "Stale", "Unreadable"}


def placeholders(*texts):
    return {name for text in texts for _, name, _, _ in Formatter().parse(text) if name}


def test_each_code_has_one_row_and_each_row_a_use():
    codes = [code for code, _row in ROWS]
    assert [code for code in codes if codes.count(code) > 1] == []
    quoted = {node.value for _path, node in NODES if isinstance(node, ast.Constant)}
    assert set(codes) - quoted == set()


def test_each_failure_is_made_from_a_code_with_the_values_that_it_needs():
    rows, faults, checked = dict(ROWS), [], 0
    for path, node in NODES:
        match node:
            case ast.Call(ast.Name(kind)) if kind in KINDS:
                faults.append(f"{path}:{node.lineno} has no code")
            case ast.Call(ast.Attribute(ast.Name(kind), "of"), [ast.Constant(code), *hint]):
                given = {keyword.arg for keyword in node.keywords}
                if kind not in KINDS or None in given:
                    continue
                row, checked = rows[code], checked + 1
                causes = [row["cause"]] if isinstance(row["cause"], str) else row["cause"]
                texts = [*causes, row.get("field", ""), "" if hint else row.get("hint", "")]
                texts += [row.get("page_cause", ""), "" if hint else row.get("page_hint", "")]
                faults += [f"{path}:{node.lineno} lacks {x}" for x in placeholders(*texts) - given]
    assert checked > 300
    assert faults == []


@pytest.mark.parametrize("language", ["en", "pl"])
@pytest.mark.parametrize(
    ("command", "code", "field", "values"),
    [
        (SendBP("Aldor", "Brevja", 1), "unknown-kingdom", "to", {"name": "Brevja"}),
        (SendBP("Aldor", "Brevia", 9), "short-of-bp", "", {"cost": 9, "treasury": 5}),
        (RecruitArmy("X", "Aldor", ArmyDesign(100, "much")), "bad-cr", "cr", {"text": "much"}),
    ],
)
def test_code_values_and_field_do_not_depend_on_the_language(
    tmp_path, language, command, code, field, values
):
    with Campaign.create(tmp_path / "x.kronika") as campaign, speaking(language):
        campaign.do(AddKingdom("Aldor", treasury=5))
        campaign.do(AddKingdom("Brevia"))
        with pytest.raises(KronikaError) as caught:
            campaign.do(command)
    assert (caught.value.code, caught.value.field) == (code, field)
    assert values.items() <= caught.value.values.items()
