import random
import socket

import pytest
from hypothesis import HealthCheck, settings

from tests.game import Game

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def new_game(tmp_path):
    """Makes any number of campaigns, all closed after the test."""
    games = []

    def make(seed="tests"):
        games.append(Game(tmp_path / f"game{len(games) or ''}.kronika", seed))
        return games[-1]

    yield make
    for game in games:
        game.session.close()


@pytest.fixture
def game(new_game):
    return new_game()


@pytest.fixture(scope="module")
def founded(request, tmp_path_factory):
    """The test module's `SETUP`, played once. Tests change it only in a rehearsal."""
    game = Game(tmp_path_factory.mktemp("founded") / "game.kronika")
    game.play(request.module.SETUP)
    yield game
    game.session.close()


@pytest.fixture
def twins(tmp_path):
    """Two campaigns with one seed and one file name."""
    games = []
    for name in ("first", "second"):
        (tmp_path / name).mkdir()
        games.append(Game(tmp_path / name / "game.kronika"))
    yield games
    for game in games:
        game.session.close()


@pytest.fixture(autouse=True, scope="session")
def _only_loopback():
    """Every client of the network looks its server up first, even a bare address."""
    look_up = socket.getaddrinfo

    def guarded(host, *rest, **named):
        if host not in ("localhost", "127.0.0.1", "::1"):
            raise OSError(f"A test may not reach {host}.")
        return look_up(host, *rest, **named)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(socket, "getaddrinfo", guarded)
        yield


@pytest.fixture(autouse=True)
def _seeded_rehearsals(monkeypatch, request):
    """A rehearsal's throwaway dice would make any test that plays in one a matter of luck."""
    monkeypatch.setattr("kronika.campaign.urandom", random.Random(request.node.name).randbytes)
