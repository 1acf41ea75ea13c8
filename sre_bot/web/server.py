"""The HTTP server: probes, metrics and the webhook."""

import os
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from aiohttp import web
from aiohttp.typedefs import Handler
from prometheus_client.aiohttp import make_aiohttp_handler

from sre_bot.config.settings import Settings
from sre_bot.domain.base import UserError
from sre_bot.web.webhook import MAX_BODY_BYTES, Webhook

Checks = dict[str, Callable[[], Awaitable[bool]]]


async def _not_yet() -> bool:
    return False


@dataclass(frozen=True)
class Probes:
    """The checks behind /healthz and /readyz, which the bot adds as it starts."""

    healthy: Checks = field(default_factory=dict)
    """Liveness: only checks whose failure a restart would fix."""
    ready: Checks = field(default_factory=lambda: {"slack": _not_yet})


@asynccontextmanager
async def serve(settings: Settings, webhook: Webhook, probes: Probes) -> AsyncIterator[int]:
    """Serves HTTP while inside the block, and yields the port."""
    app = web.Application(client_max_size=MAX_BODY_BYTES)
    app.router.add_get("/healthz", _probe(probes.healthy))
    app.router.add_get("/readyz", _probe(probes.ready))
    app.router.add_get("/metrics", make_aiohttp_handler())
    app.router.add_post("/alerts", webhook.receive)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=2)
    await runner.setup()
    try:
        await _listen(runner, settings.http_host, settings.http_port)
        yield runner.addresses[0][1]
    finally:
        await runner.cleanup()


async def _listen(runner: web.AppRunner, host: str, port: int) -> None:
    try:
        await web.TCPSite(runner, host, port).start()
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise UserError(
            f"cannot listen on {host}:{port}: {reason}; set SRE_HTTP_HOST or SRE_HTTP_PORT"
        ) from None


def _probe(checks: Checks) -> Handler:
    async def answer(_: web.Request) -> web.Response:
        results = {name: await check() for name, check in list(checks.items())}
        return web.json_response(results, status=200 if all(results.values()) else 503)

    return answer
