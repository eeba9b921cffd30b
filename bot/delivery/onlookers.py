"""Which of a table's messages may skip a card, to save pictures. They catch up soon."""

from collections.abc import Iterator

from bot.delivery.table_messages import Message, TableMessages
from bot.model.progress import Phase
from bot.model.views import Outline

_PICTURES_A_CARD = 2  # a table with no more messages than this skips nothing
_CARDS_A_PUBLIC_PICTURE = 3  # at the least, so a game for two shows spectators every second trick


def onlookers(table: TableMessages, before: Outline) -> Iterator[Message]:
    """The messages that may skip this change. Every player sees how a trick ends."""
    now, hands = table.now, table.hands
    if not table.sending.onlookers_wait or now.slow or not _only_a_card(before, now):
        return
    if len(hands) > _PICTURES_A_CARD:
        for person, hand in hands.items():
            # Whoever plays second sees a trick's end with the next card, on their own turn.
            can_wait = now.laid or (now.awaited and now.ahead.get(person) == 1)
            if can_wait and person not in (before.awaited, now.awaited):
                yield hand
    if len(hands) >= _PICTURES_A_CARD:
        only_views = {now.seated.get(person) for person in now.attending if not table.has_own_screen(person)}
        for public in table.public.values():
            sent = public.sent.outline
            fresh = sent is not None and now.turn - sent.turn < _CARDS_A_PUBLIC_PICTURE
            if (now.laid or fresh) and public.place not in only_views:
                yield public


def _only_a_card(before: Outline, now: Outline) -> bool:
    def all_else(outline: Outline) -> object:
        return outline.phase, outline.paused, outline.displays, outline.attending

    one_card = now.laid is not None and now.step == before.step + 1
    return one_card and now.phase is Phase.PLAYING and all_else(now) == all_else(before)
