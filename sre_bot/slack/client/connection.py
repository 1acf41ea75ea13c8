"""The Socket Mode connection, and whether it is up."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager

from slack_sdk.socket_mode.aiohttp import SocketModeClient
from slack_sdk.socket_mode.async_client import AsyncBaseSocketModeClient
from slack_sdk.socket_mode.request import SocketModeRequest
from slack_sdk.socket_mode.response import SocketModeResponse
from slack_sdk.web.async_client import AsyncWebClient
from yarl import URL

from sre_bot.domain.base import UserError
from sre_bot.slack.client.background import BackgroundTasks
from sre_bot.sources.http.network import proxy_for
from sre_bot.sources.slack_text import Json

_PING_SECONDS = 5
_CONNECT_SECONDS = 20
GAP_SECONDS = 60
RESTART_AFTER_SECONDS = 300

_logger = logging.getLogger("slack_sdk.socket_mode")
_logger.setLevel(logging.ERROR)


class SocketConnection:
    def __init__(
        self,
        handle: Callable[[Json], Awaitable[None]],
        web: AsyncWebClient,
        token: str,
        url: str,
        environment: Mapping[str, str],
    ) -> None:
        """A payload is acknowledged once `handle` returns. If it raises, Slack sends an event again."""

        async def receive(client: AsyncBaseSocketModeClient, request: SocketModeRequest) -> None:
            await handle(request.payload)
            await client.send_socket_mode_response(SocketModeResponse(request.envelope_id))

        self._client = SocketModeClient(token, _logger, web, ping_interval=_PING_SECONDS)
        self._client.socket_mode_request_listeners.append(receive)
        self._client.wss_uri = url
        address = URL(url)
        self._host = address.host
        # The socket has a host of its own, which NO_PROXY may treat differently from the API's.
        self._client.proxy = proxy_for(address.with_scheme(address.scheme.replace("ws", "http")), environment)
        self._last_up = time.monotonic()
        self.gaps = 0
        """How often the socket has come back after more than a routine reconnection."""

    async def is_up(self) -> bool:
        if up := await self._client.is_connected():
            now = time.monotonic()
            self.gaps += now - self._last_up > GAP_SECONDS
            self._last_up = now
        return up

    @property
    def is_stuck(self) -> bool:
        """The client has failed to reconnect for so long that a restart is the better bet."""
        return time.monotonic() - self._last_up > RESTART_AFTER_SECONDS

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        watching = BackgroundTasks()
        watching.start(self._watch())
        try:
            await self._connect()
            yield
        finally:
            await watching.cancel()
            await self._client.close()  # type: ignore[no-untyped-call]

    async def _connect(self) -> None:
        try:
            await asyncio.wait_for(self._client.connect(), _CONNECT_SECONDS)  # type: ignore[no-untyped-call]
        except TimeoutError:
            raise UserError(
                f"cannot open a WebSocket to {self._host}; allow it in the firewall, or check HTTPS_PROXY"
            ) from None

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(1)
            if not await self.is_up():
                # A socket URL works once, and the SDK would retry the used one for ever.
                self._client.wss_uri = None
