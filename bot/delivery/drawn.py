"""What one message was last given, and so how pressing its next screen is."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

from bot.delivery.dispatcher import Prepare, Rank
from bot.model.progress import Phase
from bot.model.views import Outline
from bot.ui.screen import Screen


@dataclass(slots=True)
class Drawn:
    digest: int | None = None
    outline: Outline | None = None
    picture: int | None = None  # the digest of the one that it holds

    def same(self, screen: Screen) -> bool:
        return self.digest == hash(screen)

    def record(self, screen: Screen, outline: Outline) -> None:
        self.digest, self.outline = hash(screen), outline

    def holds(self, screen: Screen, picture: bytes | None) -> None:
        self.picture = hash(screen.scene) if picture else None

    def has_picture_of(self, screen: Screen) -> bool:
        return screen.scene is not None and self.picture == hash(screen.scene)

    def doubt(self) -> None:
        self.digest = self.picture = None

    async def edit(
        self,
        screen: Screen,
        prepare: Prepare,
        whole: Callable[[Screen, bytes | None], Awaitable[None]],
        reword: Callable[[Screen], Awaitable[bool]] | None,
    ) -> None:
        """With `reword`, the picture that is there is neither drawn nor sent again."""
        kept = self.picture
        self.doubt()  # should the edit fail halfway
        if reword:
            await prepare(replace(screen, scene=None))
            if await reword(screen):
                self.picture = kept
                return
        picture = await prepare(screen)
        await whole(screen, picture)
        self.holds(screen, picture)

    def behind(self, now: Outline) -> bool:
        return self.outline is None or (self.outline.step, self.outline.phase) != (now.step, now.phase)

    def overdue(self, now: Outline) -> bool:
        """A picture shows two tricks. While the last one plays itself, no turn will bring another picture."""
        if self.outline is None or now.phase is not Phase.PLAYING:
            return False
        ended = (_trick_began(now) - _trick_began(self.outline)) // now.players
        return ended >= (2 if now.ahead else 1)

    def rank(self, now: Outline, otherwise: Rank) -> Rank:
        if now.phase is Phase.OVER:  # no later move will make it overdue, so a lower rank could wait for ever
            return Rank.NEWS
        if self.overdue(now):
            return Rank.OVERDUE
        if self.outline is None or (self.outline.phase, self.outline.hand) != (now.phase, now.hand):
            return Rank.NEWS
        return otherwise


def _trick_began(outline: Outline) -> int:
    return outline.turn - (outline.laid or 0)
