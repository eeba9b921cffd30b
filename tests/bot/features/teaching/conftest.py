import pytest

from bot.runtime.thinking import MOVES, REVIEWS, Thinker
from engine.players.teaching import Slip, SlipKind, Why


@pytest.fixture(autouse=True)
def patient_thinker(monkeypatch):
    """On a crowded machine a low-priority worker is slow, which is not what these tests are about."""
    patient = {"wait": 120, "search": 120}
    limits = {"moves": MOVES._replace(**patient), "reviews": REVIEWS._replace(**patient)}
    monkeypatch.setattr(Thinker.__init__, "__kwdefaults__", limits)


@pytest.fixture
def asked(monkeypatch):
    """Stands in for the search, and faults the second decision. Lists the decisions of each search."""
    searches = []

    async def costliest(self, decisions):
        searches.append(decisions)
        view, played = decisions[:2][-1]
        better = next(action for action in view.legal if action != played)
        return (
            Slip(len(view.moves), len(view.tricks), played, better, 0.25, 0.6, SlipKind.LEAD, Why.CHEAP_LEAD),
        )

    async def chances(self, views):
        return tuple(len(view.tricks) / 20 for view in views)

    monkeypatch.setattr(Thinker, "costliest", costliest)
    monkeypatch.setattr(Thinker, "chances", chances)
    return searches
