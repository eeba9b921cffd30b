"""The ways to play Tute, and how each differs."""

from enum import StrEnum

from engine.cards import DECK, Card


class Mode(StrEnum):
    HABANERO = "habanero"
    CLASSIC = "classic"
    CABRON = "cabron"
    CABRERO = "cabrero"

    @property
    def player_counts(self) -> tuple[int, ...]:
        """The default comes first."""
        return {Mode.HABANERO: (2,), Mode.CLASSIC: (4,)}.get(self, (3, 4))

    @property
    def in_pairs(self) -> bool:
        return self is Mode.CLASSIC

    @property
    def has_stock(self) -> bool:
        return self is Mode.HABANERO

    @property
    def middle_loses(self) -> bool:
        return self is Mode.CABRERO

    def side(self, seat: int) -> int:
        return seat % 2 if self.in_pairs else seat

    def sides(self, players: int) -> int:
        return 2 if self.in_pairs else players

    def hand_size(self, players: int) -> int:
        return 8 if self.has_stock else len(pack(players)) // players


_WITHOUT_TWOS = tuple(card for card in DECK if card.rank != 2)


def pack(players: int) -> tuple[Card, ...]:
    """The cards in play: three players leave out the twos."""
    return _WITHOUT_TWOS if players == 3 else DECK
