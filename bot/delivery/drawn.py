"""What one message was last given, and so how pressing its next screen is."""

from dataclasses import dataclass

from bot.delivery.dispatcher import Rank
from bot.model.progress import Phase
from bot.model.views import Outline
from bot.ui.screen import Screen


@dataclass(slots=True)
class Drawn:
    digest: int | None = None
    outline: Outline | None = None

    def same(self, screen: Screen) -> bool:
        return self.digest == hash(screen)

    def record(self, screen: Screen, outline: Outline) -> None:
        self.digest, self.outline = hash(screen), outline

    def behind(self, now: Outline) -> bool:
        return self.outline is None or (self.outline.step, self.outline.phase) != (now.step, now.phase)

    def overdue(self, now: Outline) -> bool:
        return self.outline is not None and now.turn - self.outline.turn >= now.players

    def rank(self, now: Outline, otherwise: Rank) -> Rank:
        if now.phase is Phase.OVER:  # no later move will make it overdue, so a lower rank could wait for ever
            return Rank.NEWS
        if self.overdue(now) and now.phase is Phase.PLAYING:
            return Rank.OVERDUE
        if self.outline is None or (self.outline.phase, self.outline.hand) != (now.phase, now.hand):
            return Rank.NEWS
        return otherwise
