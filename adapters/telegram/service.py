"""Runs the bot on Telegram, by long polling."""

import logging
from functools import partial
from typing import cast

from telegram.error import Conflict, InvalidToken, RetryAfter, TelegramError

from adapters.errors import CommandsReport, Identity, PlatformError
from adapters.telegram import LOCALES, checkup, menu, wording
from adapters.telegram.api import Api, call_raw
from adapters.telegram.connection import REJECTED, add_to_group_link, close, logged_in, new_bot
from adapters.telegram.faults import fault_of
from adapters.telegram.hand_routes import HandRoutes
from adapters.telegram.lanes import PLATFORM
from adapters.telegram.links import link_to_press
from adapters.telegram.outbox import Outbox
from adapters.telegram.transport import Transport
from adapters.telegram.trimming import Json
from adapters.telegram.updates import BATCH, WANTED, Updates
from bot.club import Club, StoreUnavailable
from bot.delivery.surface import Flooded
from bot.runtime.backoff import backoff
from bot.runtime.tasks import Tasks

log = logging.getLogger(__name__)

_POLL_SECONDS = 25
_LASTING_REFUSAL = 300  # seconds, after which a token that once worked is taken to be revoked
_IN_STEP = 5  # seconds between two clocks that the way of an answer can explain
_SECOND_POLLER = "another program is using this token, and takes some of the players' presses. Stop it"


async def serve(
    club: Club,
    token: str,
    *,
    api_url: str | None,
    ephemeral: bool,
    report: CommandsReport = lambda state: None,
) -> None:
    """Run the bot until cancelled. Raises `PlatformError` if the token is rejected."""
    await Service(club, token, api_url=api_url, ephemeral=ephemeral, report=report).run()


async def identify(
    token: str, *, api_url: str | None, thorough: bool = False, listen: bool = False
) -> Identity:
    """Find out whose token this is. To `listen` for another poller would disturb a bot that is running."""
    async with logged_in(token, api_url) as bot:
        findings = await checkup.examine(bot, listen=listen) if thorough else ()
        return Identity(f"@{bot.username}", add_to_group_link(bot), findings)


class Service:
    def __init__(
        self,
        club: Club,
        token: str,
        *,
        api_url: str | None,
        ephemeral: bool,
        report: CommandsReport = lambda state: None,
    ) -> None:
        club.languages.include(LOCALES)
        self._club, self._ephemeral, self._report = club, ephemeral, report
        self._bot = new_bot(token, api_url)
        self._api, self.tasks = Api(self._bot), Tasks()
        routes = HandRoutes(club, PLATFORM, in_groups=ephemeral)
        self._outbox = Outbox(club, self._api, routes, self.tasks)
        self._updates = Updates(self._outbox)
        self._offset = 0
        self._logged_in = self._attached = self._webhook_in_the_way = False
        self._refused_since: float | None = None

    async def run(self) -> None:
        try:
            await self._poll()
        finally:
            await self.tasks.stop()
            await self._club.detach(PLATFORM)
            await close(self._bot)

    async def _poll(self) -> None:
        failures, backlog = 0, True
        while True:
            try:
                await self._log_in()
                # Until a poll has come back, the tables' clocks stand still: don't wait for news.
                waited = self._attached
                updates = await self._next_updates(_POLL_SECONDS if waited else 0)
                await self._attach()
            except (TelegramError, StoreUnavailable) as error:
                if isinstance(error, InvalidToken) and self._refusal_lasts():
                    raise PlatformError(REJECTED) from None
                failures, backlog = failures + 1, True
                await self._back_off(error, failures)
                continue
            self._refused_since = None
            # A second poller lets a quick poll through, and cuts the long one that follows.
            if waited:
                failures = 0
            for update in updates:
                self._offset = update["update_id"] + 1
                self.tasks.spawn(self._updates.handle(update, backlog=backlog), "a Telegram update")
            # A poll that repeats an offset may get only one update, and none gets more than a batch.
            backlog = backlog and len(updates) in (1, BATCH)

    def _refusal_lasts(self) -> bool:
        now = self._club.clock.monotonic()
        if self._refused_since is None:
            self._refused_since = now
        return not self._logged_in or now - self._refused_since >= _LASTING_REFUSAL

    async def _log_in(self) -> None:
        if self._webhook_in_the_way:
            await self._bot.delete_webhook()
            self._webhook_in_the_way = False
        if self._logged_in:
            return
        await self._bot.initialize()
        await self._outbox.load()
        self._logged_in = True
        # Not sooner: these need the bot's username.
        self._club.directions[PLATFORM] = partial(wording.directions, self._bot)
        self._club.links[PLATFORM] = partial(link_to_press, self._bot)
        log.info(
            "On Telegram as @%s. Add it to a group: %s", self._bot.username, add_to_group_link(self._bot)
        )
        keeping = menu.keep_current(self._club, self._bot, ephemeral=self._ephemeral, report=self._report)
        self.tasks.spawn(keeping, "the Telegram menu")
        try:
            await self._bot.delete_webhook()
        except TelegramError as error:  # if there is one, the poll says so
            log.info("Telegram did not say whether a webhook is set: %s", fault_of(error))

    async def _attach(self) -> None:
        if not self._attached:
            await self._club.attach(self._updates.surface)
            self._attached = True

    async def _next_updates(self, seconds: int) -> list[Json]:
        wanted = {"offset": self._offset, "timeout": seconds, "allowed_updates": WANTED}
        updates: list[Json] = await call_raw(self._bot, "getUpdates", seconds=seconds + 10, **wanted)
        if (theirs := cast(Transport, self._bot.request).server_time) is not None:
            skew = round(theirs - self._club.clock.now())
            if abs(skew - self._api.skew) > _IN_STEP:
                self._api.skew = skew if abs(skew) > _IN_STEP else 0
                log.info("Telegram's clock is %+d s from this computer's.", skew)
        return updates

    async def _back_off(self, error: Exception, failures: int) -> None:
        fault = fault_of(error) if isinstance(error, TelegramError) else error
        if failures == 1 and self._attached and not isinstance(error, Conflict | RetryAfter):
            return  # long polls get cut now and then
        seconds = fault.seconds if isinstance(fault, Flooded) else backoff(failures, longest=30)
        reason = _SECOND_POLLER if isinstance(error, Conflict) else fault
        log.warning("No updates from Telegram: %s. Trying again in %g s.", reason, seconds)
        if isinstance(error, Conflict) and "webhook" in error.message.lower():
            self._webhook_in_the_way = True
        self._attached = False
        await self._club.detach(PLATFORM)
        await self._club.clock.sleep(seconds)
