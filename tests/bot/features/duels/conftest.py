import pytest

from tests.rigs.dealing import think_less


@pytest.fixture(autouse=True)
def quickly(monkeypatch):
    think_less(monkeypatch)
