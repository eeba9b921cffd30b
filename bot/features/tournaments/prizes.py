"""Entry stakes, the pot and the trophy."""

from typing import Protocol

from bot.features.tournaments import trophies
from bot.features.tournaments.model import Entrant, Tournament
from bot.features.tournaments.trophies import Trophy
from bot.language.words import Refused, Words
from bot.ledger.store import chips
from bot.ledger.store.chips import BANK, POTS, Cause, Transfer
from bot.ledger.store.players import Player
from bot.model.people import PersonId
from bot.model.table import Seat
from bot.store.database import Reader, Transaction


class Enrol(Protocol):
    async def __call__(
        self, tx: Transaction, community: int, person: PersonId, name: str, now: float
    ) -> Player:
        """A person's standing in a community, begun if need be."""


class Prizes:
    def __init__(self, enrol: Enrol) -> None:
        self._enrol = enrol

    async def entry(self, tx: Transaction, t: Tournament, seat: Seat, now: float) -> Entrant:
        """An entrant who can pay the stake. `settle` takes it."""
        if not t.stake:
            return Entrant(0, seat)
        assert seat.person is not None
        player = await self._enrol(tx, t.community, seat.person, seat.name, now)
        if player.chips < t.stake:
            raise Refused(
                "The entry is {stake} chips, and you have {n}.",
                stake=lambda w: w.number(t.stake),
                n=lambda w: w.number(player.chips),
            )
        return Entrant(0, seat, player.id, t.stake)

    async def settle(self, tx: Transaction, before: Tournament, after: Tournament, now: float) -> None:
        """Move the chips that the change calls for. What is owed to someone forgotten goes to the bank."""
        laid, lying = ({e.id: e for e in t.entrants if e.stake} for t in (before, after))
        moves = [
            Transfer(after.community, entrant.player or BANK, POTS, entrant.stake, Cause.STAKE)
            for number, entrant in lying.items()
            if number not in laid
        ]
        moves += (
            Transfer(after.community, POTS, entrant.player or BANK, entrant.stake, Cause.REFUND)
            for number, entrant in laid.items()
            if number not in lying
        )
        if after.champion != before.champion:
            champions = after.teams[after.champion]
            share, odd = divmod(after.pot, len(champions))
            for order, entrant in enumerate(champions):
                prize = share + (order < odd)
                moves.append(Transfer(after.community, POTS, entrant.player or BANK, prize, Cause.PRIZE))
                await self._award(tx, after, entrant.seat, now)
        await chips.transfer(tx, now, moves)

    async def _award(self, tx: Transaction, t: Tournament, seat: Seat, now: float) -> None:
        """In the champion's own community, where their profile is."""
        if seat.person is None or not seat.community:
            return
        player = await self._enrol(tx, seat.community, seat.person, seat.name, now)
        await trophies.award(tx, player.id, Trophy(t.id, t.options.mode, t.format, len(t.teams), now))


async def trophies_won(db: Reader, w: Words, player: Player) -> str:
    """For the profile."""
    won = await trophies.of(db, player.id)
    return w.plural("🏆 {n} tournament won", "🏆 {n} tournaments won", len(won)) if won else ""
