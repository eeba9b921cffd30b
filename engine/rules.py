"""How a game is played. A mode is a preset of these rules."""

from dataclasses import dataclass

from engine.cards import DECK, Card

_WITHOUT_TWOS = tuple(card for card in DECK if card.rank != 2)


def pack(players: int) -> tuple[Card, ...]:
    """The cards in play: three players leave out the twos."""
    return _WITHOUT_TWOS if players == 3 else DECK


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """The defaults are plain Tute, with the whole pack dealt and everyone playing alone."""

    players: int
    dealt: int | None = None  # cards each, if that leaves a stock
    partners: bool = False  # four play in pairs
    tute: bool = True
    middle_loses: bool = False

    @property
    def pack(self) -> tuple[Card, ...]:
        return pack(self.players)

    @property
    def hand_size(self) -> int:
        return self.dealt or len(self.pack) // self.players

    @property
    def has_stock(self) -> bool:
        return self.dealt is not None

    @property
    def in_pairs(self) -> bool:
        return self.partners and self.players == 4

    @property
    def sides(self) -> int:
        return 2 if self.in_pairs else self.players

    def side(self, seat: int) -> int:
        return seat % 2 if self.in_pairs else seat
