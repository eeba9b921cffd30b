import pytest

from bot.runtime.thinking import MOVES, REVIEWS, Thinker


@pytest.fixture(autouse=True)
def patient_thinker(monkeypatch):
    """On a crowded machine a low-priority worker is slow, which is not what these tests are about."""
    patient = {"wait": 120, "search": 120}
    limits = {"moves": MOVES._replace(**patient), "reviews": REVIEWS._replace(**patient)}
    monkeypatch.setattr(Thinker.__init__, "__kwdefaults__", limits)
