"""The chips that everyone can claim once a day."""

from bot.language.words import Refused
from bot.ledger.ledger import enrol
from bot.ledger.store import chips, players
from bot.ledger.store.chips import BANK, Cause, Transfer
from bot.model import terms
from bot.model.people import Person, PersonId
from bot.runtime.clock import DAY
from bot.store import communities
from bot.store.communities import Community
from bot.store.database import Reader, Transaction


async def are_due(db: Reader, community: Community, person: PersonId, now: float) -> bool:
    player = await players.find(db, community.id, person)
    return community.chips and (player is None or player.claimed_day < terms.day_of(now))


async def claim(tx: Transaction, community: int, person: Person, now: float) -> int:
    """Pay today's chips, or raise `Refused`. Returns how many the person then has."""
    if not (await communities.by_id(tx, community)).chips:
        raise Refused("Chips are switched off here.")
    player, today = await enrol(tx, community, person.id, person.name, now), terms.day_of(now)
    if player.claimed_day >= today:
        hours, minutes = divmod(-int((now - (player.claimed_day + 1) * DAY) // 60), 60)
        raise Refused(
            "You have had today's chips. The next come in {hours} h {minutes} min, at midnight UTC.",
            hours=hours,
            minutes=minutes,
        )
    await players.save(tx, [player._replace(claimed_day=today)])
    await players.rename(tx, player.id, person.name)
    await chips.transfer(tx, now, [Transfer(community, BANK, player.id, terms.DAILY_CHIPS, Cause.DAILY)])
    return player.chips + terms.DAILY_CHIPS
