import re
from xml.etree import ElementTree

import pytest

from kronika import speaking
from kronika_projections import History
from kronika_projections.statistics.charts import (
    Fortune,
    fortune_charts,
    fortunes,
    luck_charts,
    map_colours,
)
from kronika_projections.statistics.luck import Luck

NASTY = "<script>[b]$x$ Żółć"


def found(svg, name):
    return list(ElementTree.fromstring(svg).iter(f"{{http://www.w3.org/2000/svg}}{name}"))


def saving(*balances, kingdom="Aldor"):
    return [Fortune(kingdom, turn, bp, 0, 0) for turn, bp in enumerate(balances, 1)]


def treasury_chart(figures, colours):
    [chart] = fortune_charts(figures, colours)
    return chart.svg


def test_a_chart_follows_the_campaign_in_the_colours_of_its_map(game):
    game.play("""
        kingdom add Aldor --treasury 50 --income 10
        rules set realm.colours.Aldor 12ab56
        army add Guard --kingdom Aldor --cr 3 --soldiers 100
        turn end 1
    """)
    with History(game.campaign) as history:
        figures = fortunes(history)
    state = game.run("kingdom show Aldor")
    assert (figures[-1].treasury, figures[-1].hp) == (
        state["treasury"],
        game.run("army show Guard")["hp"],
    )
    colours = map_colours(game.campaign.world())
    treasury, strength = fortune_charts(figures, colours)  # and none of land, since it has none
    assert (treasury.title, strength.title) == ("Treasuries, in BP", "Armies' strength, in HP")
    assert 'stroke="#12ab56"' in treasury.svg
    assert 'stroke="#12ab56"' in strength.svg


@pytest.mark.parametrize("balances", [(10, 30, 20), (-5, 15, 5), (0, 2 * 10**9, 10**9)])
def test_heights_are_in_proportion(balances):
    low, high, middle = (
        float(dot.get("cy")) for dot in found(treasury_chart(saving(*balances), {}), "circle")
    )
    assert high < low
    assert middle == pytest.approx((low + high) / 2, abs=0.2)


def test_names_stay_text_and_nothing_can_clash_with_a_page():
    with speaking("pl"):
        svg = treasury_chart(saving(1, 2, kingdom=NASTY), {})
    assert {NASTY, "Tura"} <= {text.text for text in found(svg, "text")}
    assert not re.search("<script|<style| id=| style=|href|<!--", svg)
    assert treasury_chart(saving(1, 2), {}) == treasury_chart(saving(1, 2), {})


def test_too_little_makes_no_chart():
    assert [*fortune_charts([], {}), *fortune_charts(saving(5), {}), *luck_charts([], {})] == []


def test_luck_runs_right_and_misfortune_left():
    lines = [
        Luck("battle", NASTY, "rolled", 20, 10, 140, 105, 0.025, "lucky"),
        Luck("battle", "Cursed", "rolled", 20, 10, 10, 105, 0.0, "unlucky"),
    ]
    [(_title, svg, _figures)] = luck_charts(lines, {NASTY: "#12ab56"})
    bars = {bar.get("fill"): bar for bar in found(svg, "rect")}
    marks = {text.text: float(text.get("x")) for text in found(svg, "text")}
    lucky, cursed = bars.pop("#12ab56"), *bars.values()
    assert float(lucky.get("x")) == pytest.approx(marks["as expected"], abs=0.2)
    assert float(lucky.get("x")) + float(lucky.get("width")) == pytest.approx(
        marks["good luck"], abs=0.3
    )
    assert float(cursed.get("x")) < marks["bad luck"]
    assert f"{NASTY}, 10d20" in marks
