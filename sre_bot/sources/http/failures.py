"""Tells denied, rate-limited, rejected and failed requests apart, and says what to do about each."""

from http import HTTPStatus
from typing import Any

from sre_bot.sources.http.exchange import Response
from sre_bot.sources.table import Denied, Rejected, SourceError

_LONGEST_REASON = 300
_REASON_FIELDS = ("errors", "error", "detail", "message", "title", "root_cause", "reason")


class NotFound(Rejected):
    """There is no such thing, or the credentials may not see it."""


class Unauthenticated(Denied):
    """The credentials were not accepted, as when they have expired."""


class Forbidden(Denied):
    """The credentials were accepted, and may not read this."""


class Unavailable(SourceError):
    """A passing fault, which is worth one retry."""


def reason(value: Any) -> str:
    """The words in a vendor's error, whatever its shape."""
    if isinstance(value, dict):
        value = [value[name] for name in _REASON_FIELDS if value.get(name)] or str(value)
    if isinstance(value, list):
        value = "; ".join(dict.fromkeys(reason(item) for item in value))
    return " ".join(str(value).split())[:_LONGEST_REASON]


def failure(label: str, response: Response, credentials: str) -> SourceError:
    status, path = response.status, response.url.path
    said = f"HTTP {status}: {words}" if (words := _words(response)) else f"HTTP {status}"
    if status == HTTPStatus.UNAUTHORIZED:
        return Unauthenticated(f"{label} did not accept the credentials ({said}); check {credentials}")
    if status == HTTPStatus.FORBIDDEN:
        return Forbidden(f"{label} denied {path} ({said}); check {credentials} and what it may read")
    if status == HTTPStatus.NOT_FOUND:
        return NotFound(f"{label} has no {path}, or hides it from {credentials} ({said})")
    if status < HTTPStatus.INTERNAL_SERVER_ERROR:
        return Rejected(f"{label} rejected the request ({said})")
    return Unavailable(f"{label} failed ({said}); try again later")


def _words(response: Response) -> str:
    if "html" in response.headers.get("Content-Type", ""):
        return ""
    try:
        return reason(response.json or "")
    except SourceError:
        return reason(response.text)
