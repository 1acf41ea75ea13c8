"""A JSON API that refuses what its vendor does not declare."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import formatdate
from typing import Any, TypeVar

from aiohttp import web
from multidict import MultiMapping
from yarl import URL

Item = TypeVar("Item")


class Refusal(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


@dataclass(frozen=True)
class CheckedRequest:
    url: URL
    path: Mapping[str, str]
    query: MultiMapping[str]
    headers: Mapping[str, str]
    body: Any

    def required(self, name: str) -> str:
        if name not in self.query:
            raise Refusal(400, f"{name} is required")
        return self.query[name]

    def time(self, name: str) -> datetime | None:
        return datetime.fromisoformat(self.query[name]) if name in self.query else None


class StrictApi:
    def __init__(
        self, authenticate: Callable[[Mapping[str, str]], None], error_body: Callable[[str], Any]
    ) -> None:
        self.app = web.Application()
        self._authenticate = authenticate
        self._error_body = error_body

    def stop_clock(self, now: datetime) -> None:
        """Sends `now` as every answer's Date header, from which a client counts the vendor's retention."""

        async def date(request: web.Request, response: web.StreamResponse) -> None:
            response.headers["Date"] = formatdate(now.timestamp(), usegmt=True)

        self.app.on_response_prepare.append(date)

    def add(
        self, operation: str, handler: Callable[[CheckedRequest], Any], params: str = "", body: Any = None
    ) -> None:
        """`params` names the query's parameters; `body` nests the keys that a JSON body may have."""

        async def handle(request: web.Request) -> web.Response:
            try:
                self._authenticate(request.headers)
                _check_keys(dict.fromkeys(request.query), dict.fromkeys(params.split()))
                sent = json.loads(await request.read()) if body else None
                _check_keys(sent, body)
                answer = handler(
                    CheckedRequest(request.url, request.match_info, request.query, request.headers, sent)
                )
            except (Refusal, ValueError) as error:
                return web.json_response(self._error_body(str(error)), status=getattr(error, "status", 400))
            return answer if isinstance(answer, web.Response) else web.json_response(answer)

        method, _, path = operation.partition(" ")
        self.app.router.add_route(method, path, handle)


def keys(names: str = "", **nested: Any) -> dict[str, Any]:
    return dict.fromkeys(names.split()) | nested


def _check_keys(sent: Any, declared: Any) -> None:
    if declared is None:
        return
    for item in sent if isinstance(sent, list) else [sent]:
        for name, value in item.items():
            if name not in declared:
                raise Refusal(400, f"unknown parameter {name}")
            _check_keys(value, declared[name])


def bounded(value: Any, default: int, most: int) -> int:
    size = default if value is None else int(value)
    if not 0 < size <= most:
        raise Refusal(400, f"the page size must be between 1 and {most}")
    return size


def window(items: Sequence[Item], offset: int, size: int) -> Sequence[Item]:
    return items[offset : offset + size]


def stamp(time: datetime, precision: str = "seconds") -> str:
    return time.astimezone(UTC).isoformat(timespec=precision).replace("+00:00", "Z")
