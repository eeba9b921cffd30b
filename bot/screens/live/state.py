"""Picks what the page draws for a seat's screen."""

from bot.language.words import Words
from bot.model.progress import Phase
from bot.model.views import TableView
from bot.screens.live import messages
from bot.screens.live.play import play_state
from bot.screens.live.result import result_state
from bot.ui.screen import Screen
from render.scenes import SumScene


def table_state(w: Words, table: TableView, screen: Screen) -> messages.Play | messages.Result | None:
    """None for a screen that the page shows as a chat does: a lobby, a closed table, a seat that was left."""
    if table.seat is None or screen.scene is None:
        return None
    if isinstance(screen.scene, SumScene):
        return result_state(w, table, screen, screen.scene)
    return play_state(w, table, screen) if table.phase is Phase.PLAYING else None
