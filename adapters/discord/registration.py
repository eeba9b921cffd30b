"""Keeps `/tute` registered: reads what Discord has, and writes that one command when it differs."""

import asyncio
import functools
import logging
import math
from collections.abc import Mapping
from typing import Any

import discord
from discord.http import Route

from adapters.discord.faults import as_faults
from adapters.discord.slash import ROOT, declaration
from adapters.errors import CommandsReport, CommandsState
from bot.club import Club
from bot.delivery.surface import Fault, Flooded
from bot.runtime.backoff import backoff
from bot.runtime.clock import Timer

log = logging.getLogger(__name__)

CHECK_EVERY = 3600.0  # another program with the same token can change them at any time
_FIRST_WAIT = 5.0
_SLASH = 1
# What players notice of a command. Discord adds fields of its own, and leaves out those that are empty.
_COMPARED = (
    *("type", "name", "description", "value", "required", "autocomplete", "nsfw"),
    *("min_value", "max_value", "min_length", "max_length", "default_member_permissions"),
)

Command = Mapping[str, Any]


async def registered_commands(client: discord.Client) -> list[Command]:
    route = Route("GET", "/applications/{application}/commands", application=client.application_id)
    async with as_faults("reading the commands"):
        commands: list[Command] = await client.http.request(route, params={"with_localizations": "true"})
    return commands


def tute_command(commands: list[Command]) -> Command | None:
    return next((c for c in commands if c.get("name") == ROOT and c.get("type", _SLASH) == _SLASH), None)


def comparable(node: Command) -> dict[str, Any]:
    """The parts of a command that players notice, in a form that can be compared."""
    found = {field: node.get(field) for field in _COMPARED}
    for field in ("name", "description"):
        local = node.get(f"{field}_localizations") or {}
        found[f"{field}s"] = {locale: words for locale, words in local.items() if words != node.get(field)}
    for field in ("contexts", "integration_types", "channel_types"):
        found[field] = sorted(node.get(field) or ())
    for field in ("options", "choices"):
        found[field] = [comparable(child) for child in node.get(field) or ()]
    return {field: value for field, value in found.items() if value}


class Registration:
    """Checks the command hourly. It outlives a connection, so that a new one honours any wait in force."""

    def __init__(self, club: Club, report: CommandsReport = lambda state: None) -> None:
        self._club, self._report = club, report
        self._client: discord.Client | None = None
        self._timer: Timer | None = None
        self._not_before, self._failures = -math.inf, 0
        self._as_stored: dict[str, Any] | None = None  # ours, the way Discord gave it back
        self.tried = asyncio.Event()

    @functools.cached_property
    def _declared(self) -> dict[str, Any]:
        return declaration(self._club.languages)

    def start(self, client: discord.Client) -> None:
        self._client = client
        if (left := self._not_before - self._club.clock.monotonic()) > 0:
            self._check_in(left)
        else:
            self._check()

    def stop(self) -> None:
        self._client = None
        if self._timer:
            self._timer.cancel()

    def _check(self) -> None:
        if self._client:
            self._club.tasks.spawn(self._try(self._client), "checking the slash commands")

    def _check_in(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        if self._client:
            self._timer = self._club.clock.call_later(seconds, self._check)

    async def _try(self, client: discord.Client) -> None:
        wait = CHECK_EVERY
        try:
            await self._update(client)
        except Fault as fault:
            if client is not self._client:
                return
            self._failures += 1
            wait = backoff(self._failures, first=_FIRST_WAIT, longest=CHECK_EVERY)
            if isinstance(fault, Flooded):
                wait = max(fault.seconds, 1)
            self._not_before = self._club.clock.monotonic() + wait
            log.warning("Could not update the slash commands: %s. Trying again in %.0f s.", fault, wait)
            self._report(CommandsState.FAILING)
        else:
            self._failures = 0
            self._report(CommandsState.CURRENT)
        self.tried.set()
        self._check_in(wait)

    async def _update(self, client: discord.Client) -> None:
        registered = tute_command(await registered_commands(client))
        if registered and comparable(registered) in (comparable(self._declared), self._as_stored):
            return
        assert client.application_id is not None
        # Unlike a bulk write, this leaves the application's other commands alone.
        async with as_faults("writing the commands"):
            stored = await client.http.upsert_global_command(client.application_id, self._declared)  # type: ignore[arg-type]
        self._as_stored = comparable(stored)
        log.info(
            "Discord has the new slash commands."
            if registered
            else f"Discord had no /{ROOT}, and has it now."
        )
