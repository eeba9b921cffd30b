"""A community's settings, for its moderators."""

from dataclasses import replace

from bot.features.account.settings_pages import (
    HOUSE,
    MENU,
    SEASON,
    SETTINGS,
    SWITCH,
    ZONE,
    choices_page,
    house_page,
    menu_page,
    season_page,
    zone_page,
)
from bot.language.words import Refused
from bot.ledger.store import boards
from bot.routing.request import Request
from bot.routing.services import Services
from bot.screens.zones import chosen_zone
from bot.store import communities
from bot.ui.buttons import unknown_button
from bot.ui.reply import PageReply, Reply
from engine.rules import HouseRule


class CommunitySettings:
    def __init__(self, services: Services) -> None:
        self._db, self._clock = services.db, services.clock

    async def command(self, request: Request) -> Reply:
        request.require_moderator()
        return PageReply(menu_page(request.w, request.community))

    async def press(self, request: Request) -> Reply:
        """Show or change a setting. The arguments are the community, a setting or page, and any choice."""
        request.require_moderator()
        if request.number(0) != request.community.id:
            raise Refused("These settings belong to another place. Open them again here.")
        w, what, choosing = request.w, request.word(1), len(request.arguments) > 2
        if what == MENU:
            return PageReply(menu_page(w, request.community))
        if what == SEASON:
            return (
                await self._new_season(request) if choosing else PageReply(season_page(w, request.community))
            )
        if what == ZONE:
            return await self._set_zone(request, request.word(2) if choosing else "0")
        if what == HOUSE:
            return (
                await self._set_house_rule(request)
                if choosing
                else PageReply(house_page(w, request.community))
            )
        if what not in SETTINGS or (choosing and request.word(2) not in SETTINGS[what].choices):
            raise unknown_button()
        if not choosing:
            return PageReply(choices_page(w, request.community, what))
        value, _ = SETTINGS[what].choices[request.word(2)]
        async with self._db.transaction() as tx:
            # Read again, or two moderators at once would undo each other.
            community = replace(await communities.by_id(tx, request.community.id), **{what: value})
            await communities.save(tx, community)
        return PageReply(menu_page(w, community), toast=w("Saved."))

    async def _set_house_rule(self, request: Request) -> Reply:
        rule, switch = request.choice(2, HouseRule), request.word(3)
        if switch not in SWITCH:
            raise unknown_button()
        async with self._db.transaction() as tx:
            community = await communities.by_id(tx, request.community.id)
            house = community.house | {rule} if switch == "on" else community.house - {rule}
            community = replace(community, house=house)
            await communities.save(tx, community)
        return PageReply(house_page(request.w, community), toast=request.w("Saved."))

    async def _set_zone(self, request: Request, argument: str) -> Reply:
        if (zone := chosen_zone(argument)) is None:
            return PageReply(zone_page(request.w, request.community, self._clock.now(), argument))
        async with self._db.transaction() as tx:
            await communities.set_zone(tx, request.community.id, zone, overwrite=True)
        return PageReply(
            menu_page(request.w, replace(request.community, zone=zone)), toast=request.w("Saved.")
        )

    async def _new_season(self, request: Request) -> Reply:
        async with self._db.transaction() as tx:
            community = await communities.by_id(tx, request.community.id)
            if request.number(2) != community.season:
                raise Refused("Season {n} has already begun.", n=community.season)
            await boards.archive(tx, community.id, community.season, self._clock.now())
            community = replace(community, season=community.season + 1)
            await communities.save(tx, community)
        news = request.w("Season {n} has begun.", n=community.season)
        return PageReply(menu_page(request.w, community, news), toast=news)
