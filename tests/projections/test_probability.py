import random
from collections import Counter
from itertools import product

import pytest

from kronika_projections.statistics import probability
from kronika_projections.statistics.luck import FALSE_ALARM_RATE, judge
from kronika_projections.statistics.probability import (
    binomial_at_least,
    chi_square_tail,
    dice_tails,
    sum_tails,
)
from kronika_projections.statistics.sparklines import bar, sparkline


def test_small_sums_match_brute_force():
    sums = [sum(faces) for faces in product(range(1, 7), repeat=4)]
    for total in range(4, 25):
        below, above = sum(s <= total for s in sums), sum(s >= total for s in sums)
        expected = pytest.approx((14, below / len(sums), above / len(sums)))
        assert dice_tails(4, 6, total) == expected
        assert sum_tails([((0, *[1 / 6] * 6), 3), ((0, *[1 / 6] * 6), 1)], total) == expected


def test_large_sums_are_close_to_the_exact_tails(monkeypatch):
    trials = [((0.9, 0.1), 150), ((0.05, 0.15, 0.3, 0.5), 6)]
    rough = [(sum_tails(trials, n), dice_tails(41, 20, 12 * n + 90)) for n in range(15, 45)]
    monkeypatch.setattr(probability, "_EXACT_UP_TO_VARIANCE", 1e9)
    monkeypatch.setattr(probability, "_EXACT_UP_TO_DICE", 99)
    for n, (count, dice) in enumerate(rough, 15):
        assert count == pytest.approx(sum_tails(trials, n), abs=1.5e-3)
        assert dice == pytest.approx(dice_tails(41, 20, 12 * n + 90), abs=1.5e-3)
        assert count != sum_tails(trials, n)


def test_tails_match_published_tables():
    for statistic, freedom, tail in [(3.841, 1, 0.05), (36.191, 19, 0.01), (18.467, 4, 0.001)]:
        assert chi_square_tail(statistic, freedom) == pytest.approx(tail, rel=1e-3)
    assert binomial_at_least(8, 10, 0.5) == pytest.approx(56 / 1024)


def thrown(rng, dice, weights):
    counts = Counter(rng.choices(range(len(weights)), weights, k=dice))
    return [counts[face] for face in range(len(weights))]


def alarm(samples):
    return any(check.verdict == "suspect" for check in judge(samples).checks)


@pytest.mark.parametrize(
    "sizes", [[(20, 20)], [(160, 20)], [(60, 6), (25, 10), (200, 20)]], ids=str
)
def test_fair_dice_raise_false_alarms_no_more_often_than_stated(sizes):
    rng, reports = random.Random(6), 2000
    alarms = sum(
        alarm({(None, "typed", sides): thrown(rng, dice, [1] * sides) for dice, sides in sizes})
        for _ in range(reports)
    )
    assert 0 < alarms <= FALSE_ALARM_RATE * reports


@pytest.mark.parametrize(
    "weights", [[1] * 19 + [4], [2] * 10 + [1] * 10, [1, 3] * 10], ids=["face", "low", "even"]
)
def test_a_loaded_die_is_flagged(weights):
    rng = random.Random(6)
    assert sum(alarm({(None, "typed", 20): thrown(rng, 400, weights)}) for _ in range(50)) >= 47


def test_charts():
    assert [bar(value, 100, 4) for value in (0, 1, 55, 100)] == ["", "▏", "██▎", "████"]
    assert sparkline([0, 7, 14]) == "▁▅█"
    assert sparkline([-7, -7, 0, 0], width=2) == "▁█"
    assert sparkline([]) == ""
