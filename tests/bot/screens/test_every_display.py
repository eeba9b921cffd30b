"""At a table across chats, nothing that a chat or a player gets depends on what they may not know."""

from dataclasses import replace
from random import Random

from bot.language.words import LANGUAGES
from bot.model.people import Place
from bot.model.progress import Phase
from bot.model.table import OPEN_CLUB
from bot.model.views import Display
from bot.screens.phases import private_screen, public_screen
from bot.screens.public import nudge_screen
from bot.tables.viewing import outline_of, table_view
from tests.bot.screens.test_screens import WORDS, every_game, moments, redealt

CHATS = (Place("discord", "1", "1"), Place("telegram", "1", "1", "7"), Place("discord", "2", "2"))
PLACES = (*CHATS[:2], Place("telegram", "9", "9", private=True), CHATS[2])


def across_chats(table):
    seats = tuple(replace(seat, place=place) for seat, place in zip(table.taken, PLACES, strict=False))
    displays = tuple(Display(seat.place, "en") for seat in seats if not seat.place.private)
    return replace(table, seats=seats, displays=displays, community=OPEN_CLUB)


def with_other_secrets(table, viewer, rng):
    """Other cards, cards chosen ahead, forced cards left to the bot, and names behind the aliases."""
    own = table.seat_of(viewer)
    hand = redealt(table.match.hand, own, rng)
    seats = [
        seat
        if number == own
        else replace(
            seat,
            name=seat.name if seat.place == viewer else "Nobody",
            next_card=next(iter(hand.held[number]), None),
            choices=replace(seat.choices, plays_forced=True),
        )
        for number, seat in enumerate(table.taken)
    ]
    return replace(table, match=table.match.with_hand(hand), seats=tuple(seats))


def shown(w, table, viewer):
    view = table_view(table, viewer)
    if not isinstance(viewer, Place):
        return private_screen(w, view)
    nudge = nudge_screen(w, view, "1") if table.phase is Phase.PLAYING else None
    return public_screen(w, view), nudge, outline_of(table)  # the outline decides what is sent, and when


@every_game
def test_no_display_nudge_or_hand_tells_a_secret(mode, players):
    rng = Random(2)
    for table in map(across_chats, moments(mode, players, 0.02)):
        for viewer in (*(display.place for display in table.displays), *table.attending):
            w = WORDS[rng.choice(list(LANGUAGES))]
            assert shown(w, with_other_secrets(table, viewer, rng), viewer) == shown(w, table, viewer)
