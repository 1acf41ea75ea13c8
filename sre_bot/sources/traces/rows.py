"""A span, described by OpenTelemetry's or OpenTracing's attributes, as a row of `sre.spans`."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from sre_bot.domain.topology import Edge
from sre_bot.sources.table import Row

TRACE_ID = re.compile(r"[0-9a-fA-F]{1,32}")

_KINDS = ("server", "client", "producer", "consumer", "internal")
_ENVIRONMENT = ("deployment.environment.name", "deployment.environment", "env", "environment")
_MESSAGE = ("otel.status_description", "error.message", "exception.message", "error.type", "exception.type")
_STATUS = ("http.response.status_code", "http.status_code")
_HOST = (
    "server.address",
    "net.peer.name",
    "peer.hostname",
    "out.host",
    "net.peer.ip",
    "network.peer.address",
)
_PORT = ("server.port", "net.peer.port", "peer.port", "out.port", "network.peer.port")
_PRODUCT = ("db.system.name", "db.system", "db.type", "messaging.system")
_BOOKKEEPING = ("otel.", "telemetry.", "internal.", "process.", "os.", "span.kind", "sampler.", "_dd.")
_STACKS = ("exception.stacktrace", "error.stack")
_NAMELESS_HOST = re.compile(r"(localhost|[\d.]+|[\da-f]*:[\da-f:]*:[\da-f]*)(:\d+)?")
_IN_CLUSTER = re.compile(r"\.[\w-]+\.svc(\..*)?$")


def described(attributes: Mapping[str, Any], kind: str | None, failed: bool, environment: str | None) -> Row:
    """The columns that come from a span's attributes and its resource's."""
    kind = kind if kind in _KINDS else None
    status = _first(attributes, _STATUS)
    # Older libraries record a 5xx status without marking the span as failed.
    failed = failed or (status or "").startswith("5")
    return {
        "environment": _first(attributes, _ENVIRONMENT) or environment,
        "kind": kind,
        "error": failed,
        "message": (_first(attributes, _MESSAGE) or (status and f"HTTP {status}")) if failed else None,
        "peer": _peer(attributes) if kind in ("client", "producer") else None,
        "attributes": {
            name: value
            for name, value in attributes.items()
            if not name.startswith(_BOOKKEEPING) and name not in _STACKS
        },
    }


def calls_in(trace: Sequence[Row]) -> set[Edge]:
    """The calls between a trace's services, and to named peers with no spans, such as databases."""
    by_id = {span["span_id"]: span for span in trace}
    parents = {span["parent_id"] for span in trace}
    calls = {
        (by_id[span["parent_id"]]["service"], span["service"]) for span in trace if span["parent_id"] in by_id
    }
    calls |= {
        (span["service"], span["peer"])
        for span in trace
        if span["peer"] and span["span_id"] not in parents and not _NAMELESS_HOST.fullmatch(span["peer"])
    }
    return {(caller, callee) for caller, callee in calls if caller != callee}


def _peer(attributes: Mapping[str, Any]) -> str | None:
    if named := attributes.get("peer.service"):
        return str(named)
    host, port = _first(attributes, _HOST), _first(attributes, _PORT)
    if not host:
        with suppress(ValueError):
            url = urlsplit(_first(attributes, ("url.full", "http.url")) or "")
            host, port = url.hostname, str(url.port or "")
    if host and not _NAMELESS_HOST.fullmatch(host):
        return _IN_CLUSTER.sub("", host)
    return _first(attributes, _PRODUCT) or (f"{host}:{port}" if host and port else host)


def _first(attributes: Mapping[str, Any], names: Iterable[str]) -> str | None:
    return next((str(attributes[name]) for name in names if attributes.get(name) not in (None, "")), None)
