"""What a message was last sent, so that an unchanged screen or picture is not sent again."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

from bot.delivery.dispatcher import Prepare
from bot.delivery.priority import Priority
from bot.model.progress import Phase
from bot.model.views import Outline
from bot.ui.screen import Screen


@dataclass(slots=True)
class LastSent:
    screen_hash: int | None = None
    outline: Outline | None = None
    scene_hash: int | None = None  # None if the message has no picture

    def shows(self, screen: Screen) -> bool:
        return self.screen_hash == hash(screen)

    def has_picture_of(self, screen: Screen) -> bool:
        return screen.scene is not None and self.scene_hash == hash(screen.scene)

    def record(self, screen: Screen, outline: Outline) -> None:
        self.screen_hash, self.outline = hash(screen), outline

    def record_picture(self, screen: Screen, picture: bytes | None) -> None:
        self.scene_hash = hash(screen.scene) if picture else None

    def invalidate(self) -> None:
        """Force the next screen to be sent whole, even if it is unchanged."""
        self.screen_hash = self.scene_hash = None

    async def edit(
        self,
        screen: Screen,
        prepare: Prepare,
        edit_whole: Callable[[Screen, bytes | None], Awaitable[None]],
        reword: Callable[[Screen], Awaitable[bool]] | None,
    ) -> None:
        """Edit the message. With `reword`, try that first, which keeps its picture."""
        kept = self.scene_hash
        self.invalidate()  # in case the edit fails halfway
        if reword:
            await prepare(replace(screen, scene=None))
            if await reword(screen):
                self.scene_hash = kept
                return
        picture = await prepare(screen)
        await edit_whole(screen, picture)
        self.record_picture(screen, picture)

    def behind(self, now: Outline) -> bool:
        return self.outline is None or (self.outline.step, self.outline.phase) != (now.step, now.phase)

    def same_phase(self, now: Outline) -> bool:
        """Whether it shows this phase of this hand."""
        return self.outline is not None and (self.outline.phase, self.outline.hand) == (now.phase, now.hand)

    def overdue(self, now: Outline) -> bool:
        """Whether its reader is about to miss a whole trick.

        A picture shows two tricks. The last one plays itself, so no turn will bring another picture then.
        """
        if self.outline is None or now.phase is not Phase.PLAYING:
            return False
        ended = (_trick_began(now) - _trick_began(self.outline)) // now.players
        return ended >= (2 if now.ahead else 1)

    def priority(self, now: Outline, otherwise: Priority) -> Priority:
        if now.phase is Phase.OVER:  # no later move will make it overdue, so it could wait for ever
            return Priority.NEWS
        if self.overdue(now):
            return Priority.OVERDUE
        return otherwise if self.same_phase(now) else Priority.NEWS


def _trick_began(outline: Outline) -> int:
    return outline.turn - (outline.laid or 0)
