import pytest

from tests.rigs import audit


@pytest.fixture(autouse=True)
def expected_faults(tmp_path):
    """The books must balance after every test that has a database."""
    expected = []
    yield expected
    if (tmp_path / "tute.db").exists():
        assert audit.faults_in(tmp_path / "tute.db") == expected
