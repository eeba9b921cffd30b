"""Entry stakes, the pot and the trophy. What is owed to nobody goes to the bank."""

from collections import Counter

from bot.features.tournaments import trophies
from bot.features.tournaments.model import Entrant, Tournament
from bot.features.tournaments.trophies import Trophy
from bot.language.words import Refused
from bot.ledger import winnings
from bot.ledger.ledger import enrol
from bot.ledger.store import chips, players
from bot.ledger.store.chips import BANK, POTS, Cause, Transfer
from bot.model.table import Seat
from bot.store.database import Transaction


async def paying_entrant(tx: Transaction, t: Tournament, seat: Seat, now: float) -> Entrant:
    """A new entrant, if they can pay the stake. `settle` takes it."""
    if not t.stake:
        return Entrant(0, seat, here_at=now)
    assert seat.person is not None
    player = await enrol(tx, t.community, seat.person, seat.name, now)
    if player.chips < t.stake:
        raise Refused(
            "The entry is {stake} chips, and you have {n}.",
            stake=lambda w: w.number(t.stake),
            n=lambda w: w.number(player.chips),
        )
    return Entrant(0, seat, player.id, t.stake, here_at=now)


async def settle(tx: Transaction, before: Tournament, after: Tournament, now: float) -> None:
    """Move the chips, and give or take the trophies, that a change calls for."""
    if before.champion and not after.champion:
        await _uncrown(tx, before, now)
        return
    laid, lying = ({e.id: e for e in t.entrants if e.stake} for t in (before, after))
    moves = [
        Transfer(after.community, entrant.player or BANK, POTS, entrant.stake, Cause.STAKE)
        for number, entrant in lying.items()
        if number not in laid
    ]
    forfeited = {}
    for entrant in (entrant for number, entrant in laid.items() if number not in lying):
        payee = (after.entrant_numbered(entrant.id) or entrant).player
        moves.append(Transfer(after.community, POTS, payee or BANK, entrant.stake, Cause.REFUND))
        if entrant.player and not payee:
            forfeited[entrant.player] = -entrant.stake
    await chips.transfer(tx, now, moves)
    await winnings.record(tx, after.community, forfeited, now)
    if after.champion and not before.champion:
        await _crown(tx, after, now)


async def _crown(tx: Transaction, t: Tournament, now: float) -> None:
    for entrant, prize in _shares(t):
        await chips.transfer(
            tx, now, [Transfer(t.community, POTS, entrant.player or BANK, prize, Cause.PRIZE)]
        )
        seat = entrant.seat
        if seat.person and seat.community:  # in the champion's own community, where their profile is
            player = await enrol(tx, seat.community, seat.person, seat.name, now)
            await trophies.award(tx, player.id, Trophy(t.id, t.options.mode, t.format, len(t.teams), now))
    await winnings.record(tx, t.community, _winnings(t), now)


async def _uncrown(tx: Transaction, before: Tournament, now: float) -> None:
    """Take back what the champions still have of their winnings, and share it among the others."""
    moves, recovered = [], 0
    for entrant, prize in _shares(before):
        player = await players.by_id(tx, before.community, entrant.player) if entrant.player else None
        won = max(0, prize - entrant.stake)
        taken = min(won, player.chips) if player else won  # the bank has the chips of anyone forgotten
        moves.append(Transfer(before.community, entrant.player or BANK, POTS, taken, Cause.VOID))
        recovered += taken
    losers = [entrant for entrant in before.entrants if entrant.stake and entrant.team != before.champion]
    undone = {player: -amount for player, amount in _winnings(before).items()}
    for left, entrant in zip(range(len(losers), 0, -1), losers, strict=True):
        share = recovered // left
        moves.append(Transfer(before.community, POTS, entrant.player or BANK, share, Cause.VOID))
        recovered -= share
    await chips.transfer(tx, now, moves)
    await winnings.record(tx, before.community, undone, before.ended_at or now)
    await trophies.take_back(tx, before.id)


def _shares(t: Tournament) -> list[tuple[Entrant, int]]:
    champions = t.teams[t.champion]
    share, odd = divmod(t.pot, len(champions))
    return [(entrant, share + (order < odd)) for order, entrant in enumerate(champions)]


def _winnings(t: Tournament) -> dict[int, int]:
    """Each player's prize less their stake."""
    prizes = Counter({entrant.id: prize for entrant, prize in _shares(t)})
    return {e.player: prizes[e.id] - e.stake for e in t.entrants if e.player and e.stake}
