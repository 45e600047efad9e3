import pytest

from kronika import Campaign


@pytest.fixture
def folder(tmp_path):
    """A folder with one empty campaign, which `tests.faults.processes.head` checks."""
    Campaign.create(tmp_path / "gra.kronika", seed="faults").close()
    return tmp_path
