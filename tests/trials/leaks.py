"""Checks that nothing on anyone's screen names a hidden card, or would differ if the hidden cards did."""

import functools
import re
from dataclasses import replace

from bot.features.teaching.verbs import TeachingVerb
from bot.language.words import LANGUAGES, Words
from bot.model.names import card_name, card_sign
from bot.model.progress import Phase
from bot.screens.phases import private_screen, public_screen
from bot.tables.viewing import table_view
from bot.ui.buttons import Verb, parse_button
from engine.cards import DECK
from tests.rigs.watching import who

_ABOUT_A_HAND = (Verb.HAND, Verb.PLAY, Verb.PLAY_ANYWAY, Verb.HINT)


def hidden_from(hand, seat):
    """A seat of None is the public."""
    shown = {hand.deal.turned, *(card for move in hand.moves for card in move.shown)}
    others = (cards for number, cards in enumerate(hand.held) if number != seat)
    return sorted({card for cards in (*others, hand.stock) for card in cards} - shown, key=str)


def redealt(table, seat):
    """The same table to this seat's eyes, with every card that it can't see in another place."""
    hand = table.match.hand
    hidden = hidden_from(hand, seat)
    swap = dict(zip(hidden, hidden[1:] + hidden[:1], strict=True))

    def moved(cards):
        return tuple(swap.get(card, card) for card in cards)

    other = replace(
        hand,
        deal=replace(hand.deal, hands=tuple(map(moved, hand.deal.hands)), stock=moved(hand.deal.stock)),
        held=tuple(map(moved, hand.held)),
        stock=moved(hand.stock),
        songs_lost=hand.songs_lost ^ (set(range(hand.players)) - {seat}),
    )
    return replace(table, match=table.match.with_hand(other))


@functools.cache
def _card_words():
    cards = {card_name(Words(language), card): card for card in DECK for language in LANGUAGES}
    cards |= {form: card for card in DECK for form in (card_sign(card), f":{card}\n")}
    after_no_digit = "|".join(re.escape(form) for form in cards if form[0] != ":")
    return cards, re.compile("|".join((rf"(?<!\d)(?:{after_no_digit})", *(f for f in cards if f[0] == ":"))))


@functools.lru_cache(maxsize=512)
def cards_named(*texts):
    cards, pattern = _card_words()
    return frozenset(cards[form] for form in pattern.findall("\n".join((*texts, ""))))


def _buttons(seen):
    return [parsed for button in seen.buttons if (parsed := parse_button(button.id))]


class Secrets:
    def __init__(self, stage, people):
        self._stage, self._people = stage, people
        self._read = set()
        self._hand_pictures = set()
        self._before = {}

    async def check(self, tables, notices):
        """`tables` are the live ones; `notices` are (person, pressed id, words) since the last check."""
        playing = {table.id: table for table in tables if table.phase is Phase.PLAYING}
        # What was sent just before a deal rightly names the cards of the hand before.
        same_deal = {n: t for n, t in playing.items() if t.hand_number == self._before.get(n, t).hand_number}
        same_deal = {n: t for n, t in same_deal.items() if n in self._before or t.hand_number == 1}
        private = [(who(self._stage, p), seen) for p in self._people for seen in p.sees() if seen.private]
        for reader, seen in (*private, *((None, seen) for seen in self._stage.ever_public())):
            if (reader, seen) not in self._read:
                self._read.add((reader, seen))
                self._check_message(seen, reader, same_deal)
        for person, pressed, words in notices:
            verb, arguments = parse_button(pressed) or (None, ())
            if verb in _ABOUT_A_HAND and (table := _table_of(arguments, same_deal)):
                hidden = set(hidden_from(table.match.hand, table.seat_of(who(self._stage, person))))
                assert not hidden & cards_named(words) - cards_named(pressed), f"a leak in: {words}"
        for number, table in playing.items():
            if table != self._before.get(number):
                await self._check_independence(table)
        self._before = playing

    def _check_message(self, seen, reader, tables):
        buttons = _buttons(seen)
        if any(verb == Verb.PLAY for verb, _ in buttons):
            assert reader is not None, f"a hand in public: {seen}"
            if seen.picture and seen.picture.startswith(b"\x89PNG"):
                self._hand_pictures.add(hash(seen.picture))
        assert reader or hash(seen.picture) not in self._hand_pictures, "a hand's picture in public"
        for verb, arguments in buttons:
            if not (table := _table_of(arguments, tables)):
                continue
            if verb == TeachingVerb.REVIEW_STEP:
                assert int(arguments[1]) < table.hand_number, f"a review of the hand in play: {seen}"
            elif verb in _ABOUT_A_HAND:
                seat = table.seat_of(reader) if reader else None
                assert verb != Verb.PLAY or int(arguments[1]) == seat, f"another's hand: {seen}"
                named = cards_named(seen.text, seen.alt, *(f"{b.label}\n{b.id}" for b in seen.buttons))
                assert not named & set(hidden_from(table.match.hand, seat)), f"a leak in: {seen}"
                return

    async def _check_independence(self, table):
        """A screen holds its scene, so this covers the picture too."""
        w = Words("en")
        for display in table.displays:
            screens = [public_screen(w, table_view(t, display.place)) for t in (table, redealt(table, None))]
            assert screens[0] == screens[1], "a public leak"
        for seat, sitting in enumerate(table.taken):
            if sitting.person:
                views = [table_view(t, sitting.person) for t in (table, redealt(table, seat))]
                assert private_screen(w, views[0]) == private_screen(w, views[1]), "a private leak"


def _table_of(arguments, tables):
    return tables.get(int(arguments[0])) if arguments and arguments[0].isdecimal() else None
