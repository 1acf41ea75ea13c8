"""The world's spans as traces, as the Jaeger and Tempo stand-ins hold them."""

from collections import defaultdict
from typing import Any

from sre_bot.demo.world import Span, World


def traces_of(world: World) -> dict[int, list[Span]]:
    """Spans by trace id, the oldest trace first."""
    traces = defaultdict(list)
    for span in sorted(world.spans, key=lambda span: span.time):
        traces[span.trace_id].append(span)
    return dict(traces)


def has_failed(span: Span) -> bool:
    return span.status_code >= 500


def attributes_of(span: Span) -> dict[str, Any]:
    return {"http.response.status_code": span.status_code, **span.attributes}


def resource_of(span: Span) -> dict[str, Any]:
    return {"deployment.environment.name": span.environment} if span.environment else {}
