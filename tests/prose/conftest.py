import pytest

from tests.game import Game
from tests.prose.deeds import POSTS

SETUP = (POSTS / "world.play").read_text("utf-8")


@pytest.fixture(scope="session")
def world(tmp_path_factory):
    game = Game(tmp_path_factory.mktemp("prose") / "posts.kronika")
    game.play(SETUP)
    yield game.campaign.world()
    game.campaign.close()


@pytest.fixture
def realm(game):
    game.play(SETUP)
    return game
