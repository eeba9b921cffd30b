"""The command and buttons of the profile, and the day's chips."""

from dataclasses import replace

from bot.features.boards import history_page, level_page, profile_page
from bot.features.boards.caller import caller_here
from bot.features.boards.profile_page import ProfilePage
from bot.language.words import Refused, Words
from bot.ledger import daily_chips, wording
from bot.ledger.profiles import ProfileQuery
from bot.ledger.store import chips, players
from bot.ledger.store.players import Player
from bot.model import terms
from bot.model.people import PersonId
from bot.model.table import OPEN_CLUB
from bot.routing.request import Request
from bot.routing.services import Services
from bot.ui.reply import Notice, PageReply, Reply


class Profiles:
    def __init__(self, services: Services) -> None:
        self._services, self._db, self._features = services, services.db, services.features

    async def command(self, request: Request) -> Reply:
        whose = PersonId(request.who.platform, str(request.options.get("player", request.who.id)))
        player = await players.find(self._db, request.community.id, whose)
        if player is None and whose != request.who:
            raise Refused("That person has played no match here yet.")
        return await self._front(request, await self._query(request, player))

    async def press(self, request: Request) -> Reply:
        """Show a profile. The arguments, if any, are a player here (0 for the presser) and a page."""
        number = request.number(0) if request.arguments else 0
        player = await players.by_id(self._db, request.community.id, number)
        if number and player is None:
            raise Refused("That profile is no longer here.")
        query, w = await self._query(request, player), request.public_w
        match request.choice(1, ProfilePage) if request.arguments[1:] else None:
            case ProfilePage.HISTORY:
                return await history_page.last_matches(self._services, request, query)
            case ProfilePage.WINS:
                return PageReply(await history_page.wins_by_game(self._db, w, query))
            case ProfilePage.LEVEL:
                return await self._level(request, query)
            case ProfilePage.CLAIM:
                claimed = await self._claim(request)
                return replace(await self._level(request, await self._query(request, None)), toast=claimed)
        return await self._front(request, query)

    async def claim_chips(self, request: Request) -> Reply:
        return Notice(await self._claim(request))

    async def _claim(self, request: Request) -> str:
        now = self._services.clock.now()
        async with self._db.transaction() as tx:
            await self._services.gate.require_play(tx, request.who, request.community.id)
            held = await daily_chips.claim(tx, request.community.id, request.caller.person, now)
        return _claimed(request.w, held)

    async def _query(self, request: Request, player: Player | None) -> ProfileQuery:
        """Ask about that player, or with None about the caller.

        The caller's own profile also covers the open club and, in their private chat, every community.
        """
        if player and (whose := (await players.people(self._db, [player.id]))[player.id]) != request.who:
            return ProfileQuery(whose, request.who, (player,))
        here = await caller_here(self._db, request)
        elsewhere = (
            other
            for other in await players.everywhere(self._db, request.who)
            if other.id != here.id and (request.place.private or other.community == OPEN_CLUB)
        )
        return ProfileQuery(request.who, request.who, (here, *elsewhere))

    async def _front(self, request: Request, query: ProfileQuery) -> Reply:
        db, w = self._db, request.public_w
        parts = await self._features.profile_parts(w, query)
        viewer = None if query.own else await caller_here(db, request)
        return PageReply(await profile_page.front(db, w, query, parts, viewer))

    async def _level(self, request: Request, query: ProfileQuery) -> PageReply:
        db, player, community = self._db, query.here, request.community
        staked = await chips.at_stake(db, player.id) + await self._features.chips_held(db, player.id)
        due = query.own and await daily_chips.are_due(db, community, request.who, self._services.clock.now())
        return PageReply(await level_page.level(db, request.public_w, community, query, staked, claim=due))


def _claimed(w: Words, held: int) -> str:
    return w(
        "🪙 +{chips}! You now have {held}.", chips=wording.chips(w, terms.DAILY_CHIPS), held=w.number(held)
    )
