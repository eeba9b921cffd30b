"""`/health` and `/metrics`, for whoever watches the bot. They hold counts, and nothing about anyone."""

import logging
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Self

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from adapters.cli.problems import Problem
from adapters.cli.settings import Settings
from adapters.errors import CommandsState
from bot.club import Club, Figures
from bot.store.database import StoreUnavailable

log = logging.getLogger(__name__)


class Health:
    """The health server. It takes its port first, so that a clash is found before the database is opened."""

    def __init__(self, settings: Settings, commands: Mapping[str, CommandsState]) -> None:
        self._host, self._port = settings.health_host, settings.health_port
        self._platforms = tuple(kind.platform for kind in settings.tokens)
        self._club: Club | None = None
        self._commands = commands
        app = web.Application()
        app.add_routes([web.get("/health", self._health), web.get("/metrics", self._metrics)])
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.5)

    async def __aenter__(self) -> Self:
        await self._runner.setup()
        try:
            await web.TCPSite(self._runner, self._host, self._port).start()
        except (OSError, UnicodeError):
            await self._runner.cleanup()
            raise Problem(
                f"The health endpoint can't listen on {self._host}, port {self._port}."
                " Change TUTE_HEALTH_PORT or TUTE_HEALTH_HOST."
            ) from None
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._runner.cleanup()

    def watch(self, club: Club) -> None:
        self._club = club
        host, port = self._runner.addresses[0][:2]
        log.info("Health is at http://%s:%d/health", f"[{host}]" if ":" in host else host, port)

    async def _figures(self) -> Figures:
        status = "starting"
        if self._club:
            try:
                return await self._club.figures()
            except (StoreUnavailable, ValueError):  # the second is a connection that has been closed
                status = "database unavailable"
        raise web.HTTPServiceUnavailable(text=f'{{"status": "{status}"}}', content_type="application/json")

    async def _health(self, _: web.Request) -> web.Response:
        figures = await self._figures()
        if not figures.can_write:
            return web.json_response({"status": "moves can't be saved"}, status=503)
        connected = {platform: platform in figures.attached for platform in self._platforms}
        status = "ok" if all(connected.values()) else "degraded" if any(connected.values()) else "down"
        return web.json_response(
            {"status": status, "connected": connected, "commands": dict(self._commands)},
            status=200 if status == "ok" else 503,
        )

    async def _metrics(self, _: web.Request) -> web.Response:
        registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        registry.register(_Metrics(await self._figures(), self._platforms, self._commands))
        return web.Response(body=generate_latest(registry), headers={"Content-Type": CONTENT_TYPE_LATEST})


@dataclass(eq=False)
class _Metrics(Collector):
    figures: Figures
    platforms: tuple[str, ...]
    commands: Mapping[str, CommandsState]

    def collect(self) -> Iterator[Metric]:
        figures = self.figures
        connected = GaugeMetricFamily("tute_connected", "1 while connected", labels=["platform"])
        tables = GaugeMetricFamily("tute_live_tables", "Lobbies and matches in play", labels=["platform"])
        offered = GaugeMetricFamily(
            "tute_commands_current", "1 while the platform offers them", labels=["platform"]
        )
        for platform in self.platforms:
            offered.add_metric([platform], self.commands[platform] is CommandsState.CURRENT)
            connected.add_metric([platform], platform in figures.attached)
            tables.add_metric([platform], figures.live_tables.get(platform, 0))
        yield connected
        yield tables
        yield offered
        yield CounterMetricFamily("tute_commands", "Commands received", figures.commands)
        yield CounterMetricFamily("tute_presses", "Buttons pressed", figures.presses)
        yield CounterMetricFamily("tute_refusals", "Commands and presses turned down", figures.refusals)
        yield CounterMetricFamily("tute_moves", "Actions played", figures.moves)
        yield CounterMetricFamily("tute_faults", "Sends that had to be tried again", figures.faults)
        yield CounterMetricFamily("tute_failed_writes", "Writes that the disk refused", figures.failed_writes)
