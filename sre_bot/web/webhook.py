"""`POST /alerts`, in Alertmanager's and Grafana's format."""

import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from uuid import uuid4

from aiohttp import web
from sqlalchemy.exc import SQLAlchemyError

from sre_bot.alerts.parse.webhook import read_webhook
from sre_bot.config.bearer import presents_token
from sre_bot.domain.alert import Alert
from sre_bot.domain.base import UserError
from sre_bot.intake.inbox import Inbox
from sre_bot.redact import Redactor

MAX_BODY_BYTES = 4 * 1024 * 1024
MAX_GROUPS = 1000

log = logging.getLogger(__name__)


class _Refusal(Exception):
    def __init__(self, status: HTTPStatus, reason: str) -> None:
        super().__init__(reason)
        self.status = status


class Webhook:
    def __init__(self, token: str | None, redactor: Redactor) -> None:
        self._token = token
        self._redactor = redactor
        self._inbox: Inbox | None = None

    @contextmanager
    def delivering_to(self, inbox: Inbox) -> Iterator[None]:
        self._inbox = inbox
        try:
            yield
        finally:
            self._inbox = None

    async def receive(self, request: web.Request) -> web.Response:
        try:
            self._authorize(request)
            reasons = await self._store(await _read(request))
        except _Refusal as refusal:
            reason = self._redactor.text(str(refusal))[:500]
            log.warning("webhook refused", extra={"status": refusal.status, "reason": reason})
            headers = {"WWW-Authenticate": "Bearer"} if refusal.status is HTTPStatus.UNAUTHORIZED else None
            return web.json_response({"error": reason}, status=refusal.status, headers=headers)
        return web.json_response({"alerts": reasons})

    def _authorize(self, request: web.Request) -> None:
        if not self._token:
            raise _Refusal(HTTPStatus.NOT_FOUND, "the webhook is off; set SRE_WEBHOOK_TOKEN")
        if not presents_token(request.headers.get("Authorization", ""), self._token):
            raise _Refusal(HTTPStatus.UNAUTHORIZED, "send SRE_WEBHOOK_TOKEN as a bearer token")

    async def _store(self, alerts: list[Alert]) -> list[str]:
        """Files the alerts, or answers 503 so that the sender retries. A resent alert starts no new run."""
        inbox = self._inbox
        if inbox is None:
            raise _Refusal(HTTPStatus.SERVICE_UNAVAILABLE, "the bot is starting or stopping; try again")
        try:
            return [await inbox.accept_alert(alert, None, f"webhook:{uuid4().hex}") for alert in alerts]
        except SQLAlchemyError:
            log.exception("an alert could not be stored")
            raise _Refusal(
                HTTPStatus.SERVICE_UNAVAILABLE, "the alert could not be stored; try again"
            ) from None


async def _read(request: web.Request) -> list[Alert]:
    advice = "lower max_alerts in the sender"
    too_large = _Refusal(
        HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"the body is over {MAX_BODY_BYTES >> 20} MiB; {advice}"
    )
    if (request.content_length or 0) > MAX_BODY_BYTES:
        raise too_large
    try:
        alerts = read_webhook(json.loads(await request.read()))
    except web.HTTPRequestEntityTooLarge:
        raise too_large from None
    except (ValueError, RecursionError, web.RequestPayloadError) as error:
        raise _Refusal(HTTPStatus.BAD_REQUEST, f"the body is not JSON: {error}") from None
    except UserError as error:
        raise _Refusal(HTTPStatus.BAD_REQUEST, str(error)) from None
    if len(alerts) > MAX_GROUPS:
        raise _Refusal(
            HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"over {MAX_GROUPS} different alerts at once; {advice}"
        )
    return alerts
