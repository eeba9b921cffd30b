import pytest

from tests.rigs.dealing import think_less


@pytest.fixture(autouse=True)
def quickly(request, monkeypatch):
    think_less(monkeypatch, real="rig" in request.fixturenames)
