"""What a feature is asked, and answers, when a profile is shown."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.language.text import Text
from bot.ledger.store.players import Player
from bot.model.people import PersonId
from bot.ui.screen import Button

LISTED_GAMES = 6


@dataclass(frozen=True, slots=True)
class ProfileQuery:
    """Whose profile is asked for. Another's shows only this community, or it could expose their alias."""

    person: PersonId
    viewer: PersonId
    # Their standings that the profile covers. The first is this community's, with id 0 if nothing is stored.
    players: tuple[Player, ...]

    @property
    def own(self) -> bool:
        return self.person == self.viewer

    @property
    def here(self) -> Player:
        return self.players[0]


class PastGame(NamedTuple):
    ended_at: float
    line: str  # a sign for how it went, the game, and against whom
    review: str = ""  # the id of the button that opens its review, while there is one
    private: bool = False  # the line names someone of another community


@dataclass(frozen=True, slots=True, kw_only=True)
class ProfilePart:
    note: str = ""  # a few words, which share a line with the other features'
    line: str | Text = ""  # a line of its own
    figure: tuple[str, str] | None = None  # a label and a figure, for the picture
    button: Button | None = None
    games: tuple[PastGame, ...] = ()  # played outside the ledger; the newest are listed
    won_and_lost: tuple[int, int, int] = (0, 0, 0)  # the viewer's games against them: won, lost and in all
