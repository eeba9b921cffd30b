"""Looking behind the screens, to check them against the stored truth."""

import functools
import re

from bot.language.words import Words
from bot.model.names import card_name, card_sign
from bot.model.people import PersonId
from tests.rigs.play import cards_on

ENGLISH = Words("en")


async def stored(stage, number=1):
    return await stage.club._tables.find(number)


def who(stage, person):
    return PersonId(getattr(person, "platform", None) or stage.platform, person.id)


def names(card, seen):
    said = "\n".join((seen.text, seen.alt, *(f"{button.label}\n{button.id}" for button in seen.buttons)))
    forms, pattern = _forms(card)
    return any(form in said for form in forms) and pattern.search(said)  # the first is much the quicker


@functools.cache
def _forms(card):
    forms = (card_name(ENGLISH, card), card_sign(card), f":{card}")
    either, sign = "|".join(map(re.escape, forms)), re.escape(card_sign(card))
    return forms, re.compile(rf"(?<![\d])(?:{either})\b|:{card}$|(?<!\d){sign}", re.M)


class LeakWatch:
    """After each move: nobody but its holder is shown a hidden card, and the holder is shown theirs."""

    def __init__(self, stage, people):
        self.stage, self.people = stage, people
        self.checked = 0
        self._read = 0
        self._hand_number = 1
        self._hand_pictures = set()

    async def __call__(self):
        table = await stored(self.stage)
        hand, public = table.match.hand, self.stage.ever_public()
        fresh, self._read = public[self._read :], len(public)
        new_deal, self._hand_number = table.hand_number != self._hand_number, table.hand_number
        if hand.over or new_deal:  # older messages rightly name the cards of the hand before
            return
        shown = {hand.deal.turned, *(card for move in hand.moves for card in move.shown)}
        hidden = {card for cards in (*hand.held, hand.stock) for card in cards} - shown
        for seen in fresh:
            assert not [card for card in hidden if names(card, seen)], seen
        for person in self.people:
            own, screen = hand.held[table.seat_of(who(self.stage, person))], person.hand()
            assert screen.private
            assert sorted(button.label for button in cards_on(screen)) == sorted(map(card_sign, own))
            assert all(names(card, screen) for card in own)
            assert not [card for card in hidden - set(own) if names(card, screen)], screen
            self._hand_pictures.add(screen.picture)
        assert not self._hand_pictures & {seen.picture for seen in public}
        self.checked += 1
