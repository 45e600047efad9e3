from contextlib import closing

import pytest

from tests.fuzz.fuzzer import Fuzzer


@pytest.mark.parametrize(
    ("kind", "steps"), [("lines", 250), ("scripts", 400), ("rules", 100), ("files", 300)]
)
def test_the_only_failure_is_a_message(tmp_path, kind, steps):
    with closing(Fuzzer(tmp_path, seed=0)) as fuzzer:
        getattr(fuzzer, kind)(steps)
        assert fuzzer.faults == {}
        assert min(fuzzer.outcomes["accepted"], fuzzer.outcomes["refused"]) > steps / 10
        assert fuzzer.game.campaign.verify().problem is None
