"""Comparing what one kingdom is told in two campaigns."""

from tests.fog.test_secrecy import EVERY_VIEW, answers, assert_alike

USUAL = ["report -v", "report 1 -v", "log -v", "state", "diff turn:1", "chronicle --format text"]


def assert_same_to(kingdom, first, second, *questions, sql=True):
    assert first.digest() != second.digest()
    lines = [*USUAL, *questions, *[EVERY_VIEW] * sql]
    told, retold = (answers(game, lines, f"--as {kingdom}") for game in (first, second))
    assert [line for line in USUAL if not isinstance(told[line][0], str)] == []
    assert_alike(told, retold)


def order(game, kingdom, *lines):
    """Submits the lines, and gives their mistakes."""
    texts = " ".join(f'--text "{line}"' for line in lines)
    verdict = game.run(f"orders submit --kingdom {kingdom} {texts}")
    return [mistake["problem"] for mistake in verdict["mistakes"]]
