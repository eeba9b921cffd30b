"""Picks what the page draws for a seat's screen."""

from bot.language.words import Words
from bot.model.progress import Phase, Presence
from bot.model.views import TableView
from bot.screens.live import messages
from bot.screens.live.play import play_state
from bot.screens.live.result import result_state
from bot.ui.screen import Screen
from render.scenes import SumScene


def table_state(
    w: Words, table: TableView, screen: Screen, gain: messages.GainData | None = None
) -> messages.Play | messages.ResultData | None:
    """The state for the page to draw. None for a lobby, a closed table or a seat that was left."""
    if table.seat is None:
        return None
    if isinstance(screen.scene, SumScene):
        return result_state(w, table, screen, screen.scene, gain)
    playing = table.phase is Phase.PLAYING and table.taken[table.seat].presence is not Presence.LEFT
    return play_state(w, table, screen) if playing else None
