import time
from datetime import timedelta

import pytest

from kronika_web.hosting import links
from kronika_web.hosting.schedule import Schedule, now
from tests.web.conftest import REALM


@pytest.fixture
def schedule(game):
    """Of a campaign in turn 2, with two invited players and no server."""
    game.play(REALM)
    for kingdom in ("Aldor", "Brevia"):
        links.invite(game.campaign, kingdom)
    return Schedule(game.campaign)


def let_deadline_pass(schedule):
    with schedule.change() as record:
        record.deadline = now() - timedelta(seconds=1)


def eventually(condition):
    for _ in range(1200):
        if condition():
            return
        time.sleep(0.05)
    pytest.fail("It never happened.")
