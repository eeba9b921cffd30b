"""How far a player has come in choosing a move. Their hand shows it, until the table moves on."""

from dataclasses import dataclass

from engine.cards import Card


@dataclass(frozen=True, slots=True)
class Choosing:
    doubted: Card | None = None  # tapped, and held back because it would lose a song
    bids_page: int = 0  # from 1, in place of the cards' buttons
    phrases: bool = False  # the phrases are open, in place of the row under the cards
