"""What a metric says about requests, going by the words of its name and of its labels, for any vendor."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from sre_bot.summaries.metric_names import words_of


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_REQUESTS = _set(
    "request requests req reqs rq response responses resp http https rpc rpcs grpc api call calls hits"
    " handled handling handler served endpoint route graphql web invocations"
)
_WORK = _set(
    "job jobs task tasks message messages msg msgs event events consumed processed processing consumer"
    " worker work operation operations op ops transaction transactions txn query queries command commands"
)
_SERVING = _set("server inbound incoming served handled handler handling ingress")
_CALLING = _set(
    "client outbound outgoing upstream downstream dependency dependencies dep deps external egress remote"
    " peer backend out"
)
_DURATION = _set("duration durations latency latencies time timer timing elapsed took rt rtt lat")
_FAILURES = _set(
    "error errors err errs fail fails failed failure failures fault faults exceptions 5xx ko nok"
)
_SUCCESSES = _set("success successes successful succeeded ok completed")
_SECONDS = {
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), 1.0),
    **dict.fromkeys(("ms", "msec", "millis", "millisecond", "milliseconds"), 1e-3),
    **dict.fromkeys(("us", "usec", "micros", "microsecond", "microseconds"), 1e-6),
    **dict.fromkeys(("ns", "nanos", "nanosecond", "nanoseconds"), 1e-9),
}
_ROUTES = _set("path route endpoint handler uri http_route")
_HTTP_LABELS = _set("method status status_code code http_status")
_BESIDE_REQUESTS = _set(
    "bytes size length gc cpu heap memory active inflight flight progress pending concurrent connections"
    " connection connect logback log4j scrape promhttp retries retry uptime timestamp age lag"
    " eventloop loop wait waiting idle startup compilation dns tls pool reload reloads"
    " breaker circuitbreaker health healthcheck probe exporter migrations"
)
# Words for background work in most services, but for the main work of a few, such as a session store.
_SIDELINES = _set("log logs thread threads session sessions limit limiter")
_MISLEADING = _BESIDE_REQUESTS | _SIDELINES | _CALLING | _FAILURES | _DURATION

_DIMENSIONS = {
    "instance": "instance pod pod_name host hostname kubernetes_pod_name k8s_pod_name service_instance_id"
    " exported_instance replica",
    "endpoint": "endpoint exported_endpoint route http_route handler uri path view url_rule resource_name"
    " span_name grpc_method rpc_method operation op action controller http_target target_path url rule"
    " resource",
    "version": "version service_version app_version app_kubernetes_io_version release revision build",
    "zone": "zone az availability_zone topology_kubernetes_io_zone cloud_availability_zone",
}
USUAL_DIMENSIONS = frozenset(_DIMENSIONS)
_PEERS = (
    "peer_service peer dependency dep upstream downstream callee target_service destination_service"
    " remote_service backend destination dest target to client_name clientname remote server_address"
    " net_peer_name http_host host hostname authority server addr address url base_url db_system"
    " db_system_name messaging_system exported_service service svc grpc_service rpc_service"
    " system component store client"
)
PEER_LABELS = tuple(_PEERS.split())
"""Labels that may name the callee on a metric of outgoing calls, most reliable first."""

PROBE_ENDPOINTS = (
    r"(?i)(?:[A-Z]+ )?(?:(?:/(?:api|v[0-9]+|internal|admin|management|q|-|_))*/|[a-z.]*[.:_-]|django-)?_*"
    r"(?:health(?:z|y|[_-]?check)?|metrics|live(?:z|ness)?|readyz?|readiness|ping|prometheus)_*"
    r"(?:/(?:live|ready|liveness|readiness|check|status))?/?"
    r"|/actuator(?:/.*)?|prometheus-django-metrics|/?grpc\.health\..*"
)
"""Health checks and scrapes, which are not a service's work. Valid in RE2 too; match the whole value."""


@dataclass(frozen=True)
class Shape:
    counts: Literal["all", "failures", "successes"]
    is_duration: bool
    seconds: float | None
    """Seconds per unit of a duration, if the name gives a unit."""
    side: Literal["serving", "calling"] | None
    likeness: int
    """2 if it is named after requests, 1 after other units of work such as jobs, else 0."""


def shape_of(
    metric: str, labels: Iterable[str] = (), service: str | None = None, sidelines: bool = False
) -> Shape | None:
    """None for a metric that cannot be a count or duration of requests, such as their size.

    `sidelines` also accepts unlikely names (see `_SIDELINES`), for callers that have other evidence.
    """
    listed, own = words_of(metric), words_of(service or "")
    if own and listed[: len(own)] == own and set(own) & _MISLEADING and len(listed) > len(own) + 1:
        listed = ["own", *listed[len(own) :]]
    words = set(listed)
    unwanted = _BESIDE_REQUESTS if sidelines else _BESIDE_REQUESTS | _SIDELINES
    if sidelines and words & _FAILURES:
        # A connection that could not be made is a call that failed.
        unwanted -= {"connect", "connection", "connections"}
    # A service's own name often comes first, and may be any word.
    if set(listed[1:] if len(listed) > 2 and words & _REQUESTS else listed) & unwanted:
        return None
    seconds = next((_SECONDS[word] for word in reversed(listed[1:]) if word in _SECONDS), None)
    calling = bool(words & _CALLING) and "server" not in words
    plain = set(map(plain_label, labels))
    is_routed = bool(plain & _ROUTES and plain & _HTTP_LABELS)
    return Shape(
        "failures" if words & _FAILURES else "successes" if words & _SUCCESSES else "all",
        seconds is not None or bool(words & _DURATION),
        seconds,
        "calling" if calling else "serving" if words & _SERVING else None,
        2 if words & _REQUESTS or is_routed else 1 if words & _WORK else 0,
    )


def topic_of(metric: str) -> set[str]:
    """What is counted or timed: the same for `order_checks_total` and `order_check_duration_ms`."""
    manner = {*_SECONDS, *_DURATION, *_FAILURES, *_SUCCESSES, "total", "count", "counter", "bucket"}
    return {re.sub("(?:ie|e)?s$|[ey]$", "", word) for word in words_of(metric) if word not in manner}


def is_measured_twice(metric: str, others: Iterable[str]) -> bool:
    """Whether the metric's topic has at least two of a count, a duration and a failure count.

    A service's main work usually does, and background work seldom.
    """
    topic = topic_of(metric)
    shapes = (shape_of(name) for name in (metric, *others) if topic and topic_of(name) == topic)
    return len({(shape.is_duration, shape.counts == "failures") for shape in shapes if shape}) > 1


def plain_label(label: str) -> str:
    """`service.name` as `service_name`."""
    return re.sub(r"\W", "_", label).lower()


def dimension_of(label: str) -> str:
    """`instance`, `endpoint`, `version` or `zone` for a label with that meaning, else its own name."""
    plain = plain_label(label)
    return next((name for name, labels in _DIMENSIONS.items() if plain in labels.split()), label)
