"""Serves a stand-in on loopback, records its calls, and can make it slow or broken."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from aiohttp import web
from aiohttp.typedefs import Handler


@dataclass(frozen=True)
class ReceivedCall:
    method: str
    path: str
    """With the query string, as sent."""
    body: bytes


@dataclass
class StandIn:
    app: web.Application
    settings: Callable[[str], dict[str, str]]
    """Takes the stand-in's URL, and returns the variables that point a source at it."""
    latency: float = 0.0
    intercept: Callable[[web.Request], web.StreamResponse | None] | None = None
    """Answers in the vendor's place whenever it returns a response."""
    calls: list[ReceivedCall] = field(default_factory=list)
    url: str = ""

    @property
    def variables(self) -> dict[str, str]:
        return self.settings(self.url)


@asynccontextmanager
async def serve(stand_in: StandIn, port: int = 0) -> AsyncIterator[StandIn]:
    @web.middleware
    async def observe(request: web.Request, handler: Handler) -> web.StreamResponse:
        stand_in.calls.append(ReceivedCall(request.method, request.raw_path, await request.read()))
        await asyncio.sleep(stand_in.latency)
        response = stand_in.intercept(request) if stand_in.intercept else None
        return await handler(request) if response is None else response

    stand_in.app.middlewares.insert(0, observe)
    runner = web.AppRunner(stand_in.app, access_log=None, shutdown_timeout=0.2)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", port).start()
        stand_in.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
        yield stand_in
    finally:
        await runner.cleanup()
