import pytest

from tests.game import Game


@pytest.fixture(scope="module")
def _campaign(tmp_path_factory):
    game = Game(tmp_path_factory.mktemp("fencing") / "fencing.kronika")
    yield game
    game.session.close()


@pytest.fixture
def table(_campaign):
    """Like `game`, but quicker: one real campaign, rolled back after each test."""
    with _campaign.campaign.writer.transaction(keep=False):
        yield _campaign
