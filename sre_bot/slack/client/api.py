"""Slack's Web API, with the company's proxy and CA, and with each call waiting its turn."""

import itertools
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from http import HTTPStatus
from typing import Any

import aiohttp
from aiolimiter import AsyncLimiter
from slack_sdk.errors import SlackApiError, SlackRequestError
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse
from tenacity import retry, retry_if_exception_type, stop_after_attempt, wait_exponential
from yarl import URL

from sre_bot.config.settings import Settings
from sre_bot.domain.base import UserError
from sre_bot.domain.run import Undeliverable
from sre_bot.slack.client.rate_limits import Priority, RateLimitQueue
from sre_bot.sources.http.network import proxy_for, trusting
from sre_bot.sources.slack_text import Json
from sre_bot.sources.table import SourceError

_TRANSIENT_ERRORS = ("internal_error", "fatal_error", "service_unavailable", "request_timeout")
_NO_SUCH_METHOD = (HTTPStatus.NOT_FOUND, HTTPStatus.METHOD_NOT_ALLOWED, HTTPStatus.NOT_IMPLEMENTED)
# Slack always has these methods, so a 404 for one comes from a proxy and is worth retrying.
_CORE_METHODS = ("auth.test", "apps.connections.open", "chat.postMessage")
# Half of what Slack allows, so that progress cannot use up the calls that answers need.
_PROGRESS_PER_MINUTE = {"chat.update": 25, "chat.appendStream": 50}


class SlackError(Exception):
    pass


class Refused(SlackError, Undeliverable):
    """Slack rejected the call, and trying again will not help."""

    def __init__(self, error: str) -> None:
        super().__init__(error)
        self.error = error


class SlackUnavailable(SlackError):
    """No clear answer came, so the call may or may not have had its effect."""


class ProgressSkipped(SlackError):
    """A progress update was not sent, because the rate limit had no room for it."""


class SlackApi:
    def __init__(self, client: AsyncWebClient) -> None:
        self.client = client
        self._queues: dict[str, RateLimitQueue] = defaultdict(RateLimitQueue)
        self._numbers = itertools.count()
        self._progress = {method: AsyncLimiter(rate, 60) for method, rate in _PROGRESS_PER_MINUTE.items()}

    async def write(
        self, method: str, priority: Priority, channel: str, arguments: Callable[[], Json]
    ) -> Json:
        """The arguments are made when the call's turn comes, so a long wait sends nothing stale."""
        # Posting is limited per channel, and everything else per method.
        limit = channel if method == "chat.postMessage" else method
        response = await self.send(
            limit, priority, lambda: self.client.api_call(method, json={"channel": channel, **arguments()})
        )
        return _body(response)

    @retry(
        retry=retry_if_exception_type(SlackUnavailable),
        stop=stop_after_attempt(3),
        wait=wait_exponential(0.2),
        reraise=True,
    )
    async def read(self, method: str, priority: Priority = Priority.PERSON, **params: Any) -> Json:
        return _body(
            await self.send(
                method, priority, lambda: self.client.api_call(method, http_verb="GET", params=params)
            )
        )

    async def items(self, method: str, name: str, priority: Priority, **params: Any) -> AsyncIterator[Json]:
        while True:
            page = await self.read(method, priority, limit=999, **params)
            for item in page[name]:
                yield item
            params["cursor"] = (page.get("response_metadata") or {}).get("next_cursor")
            if not params["cursor"]:
                return

    async def thread(self, channel: str, thread_ts: str, priority: Priority) -> list[Json]:
        """Oldest first, with the parent."""
        found = self.items(
            "conversations.replies",
            "messages",
            priority,
            channel=channel,
            ts=thread_ts,
            include_all_metadata=True,
        )
        return list({message["ts"]: message async for message in found}.values())

    async def history(self, channel: str, oldest: float, priority: Priority) -> list[Json]:
        """Oldest first, without thread replies."""
        where = {"channel": channel, "oldest": f"{oldest:.6f}", "include_all_metadata": True}
        return [each async for each in self.items("conversations.history", "messages", priority, **where)][
            ::-1
        ]

    async def send(
        self, limit: str, priority: Priority, call: Callable[[], Awaitable[AsyncSlackResponse]]
    ) -> AsyncSlackResponse:
        queue, number = self._queues[limit], next(self._numbers)
        while True:
            if priority is Priority.PROGRESS:
                await self._admit_progress(limit)
            async with queue.turn(priority, number):
                try:
                    return await call()
                except SlackApiError as error:
                    queue.pause(_retry_after(error))
                except (aiohttp.ClientError, TimeoutError, SlackRequestError) as error:
                    raise SlackUnavailable(_cause(error)) from None

    async def _admit_progress(self, limit: str) -> None:
        budget = self._progress.get(limit)
        if not self._queues[limit].has_room or (budget and not budget.has_capacity()):
            raise ProgressSkipped
        if budget:
            await budget.acquire()


def _body(response: AsyncSlackResponse) -> Json:
    return response.data if isinstance(response.data, dict) else {}


def _retry_after(error: SlackApiError) -> float:
    """The seconds to wait after a rate limit. Raises our own error for any other failure."""
    response = error.response
    if not isinstance(response, AsyncSlackResponse):
        raise SlackUnavailable("its answer is not JSON") from None
    if response.status_code == HTTPStatus.TOO_MANY_REQUESTS:
        return float(response.headers.get("Retry-After", 1))
    name = _body(response).get("error")
    if response.status_code in _NO_SUCH_METHOD and not response.api_url.endswith(_CORE_METHODS):
        raise Refused(name or "unknown_method") from None
    if not name or name in _TRANSIENT_ERRORS or response.status_code >= HTTPStatus.INTERNAL_SERVER_ERROR:
        raise SlackUnavailable(name or f"HTTP {response.status_code}") from None
    raise Refused(name) from None


def _cause(error: Exception) -> str:
    """Why a connection failed. It avoids the error's own text, which can hold the proxy's password."""
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return "its certificate is not trusted; set SSL_CERT_FILE to your CA's PEM file"
    if isinstance(error, aiohttp.ClientHttpProxyError):
        return f"the proxy answered HTTP {error.status}"
    return getattr(error, "strerror", None) or type(error).__name__


@asynccontextmanager
async def open_api(settings: Settings) -> AsyncIterator[SlackApi]:
    ca_file = settings.environment.get("SSL_CERT_FILE")
    try:
        tls = trusting(ca_file) if ca_file else None
    except SourceError as error:
        raise UserError(str(error)) from None
    async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=30, sock_connect=10)) as session:
        # The SDK's own retry of a dropped connection can post twice.
        client = AsyncWebClient(
            settings.slack_bot_token, settings.slack_api_url, ssl=tls, session=session, retry_handlers=[]
        )
        # Set afterwards, because the SDK would fall back to HTTPS_PROXY without heeding NO_PROXY.
        client.proxy = proxy_for(URL(settings.slack_api_url), settings.environment)
        yield SlackApi(client)
