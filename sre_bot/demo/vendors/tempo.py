"""Tempo's query frontend, with the part of TraceQL that finds traces by service, status and duration."""

import json
import re
from base64 import b64encode
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from aiohttp import web

from sre_bot.demo.stand_in import StandIn
from sre_bot.demo.vendors.strict_api import CheckedRequest, Refusal, StrictApi
from sre_bot.demo.vendors.traces import attributes_of, has_failed, resource_of, traces_of
from sre_bot.demo.world import Span, World
from sre_bot.sources.times import nanoseconds

_LONGEST_RANGE = 168 * 3600
_SERVICE = r'resource\.service\.name = ("(?:[^"\\]|\\.)*")'
_TERM = rf"\((?:{_SERVICE})(?: \|\| {_SERVICE})*\)|status = error|traceDuration > \d+ms"
_VALUES = {bool: "boolValue", int: "intValue", float: "doubleValue"}

_Test = Callable[[Span, Sequence[Span]], bool]


def build(world: World) -> StandIn:
    return StandIn(application(world), lambda url: {"TEMPO_URL": url})


def application(world: World) -> web.Application:
    traces = traces_of(world)

    def search(asked: CheckedRequest) -> Any:
        start, end = int(asked.required("start")), int(asked.required("end"))
        if end <= start:
            raise Refusal(400, "http parameter start must be before end")
        if end - start > _LONGEST_RANGE:
            raise Refusal(400, "range specified by start and end exceeds 168h0m0s")
        tests = _parse(asked.required("q"))
        # Tempo stops at the first matches that it meets, which need not be the newest.
        found = [
            spans
            for _, spans in sorted(traces.items())
            if start <= spans[0].time.timestamp() <= end
            and any(all(test(span, spans) for test in tests) for span in spans)
        ]
        summaries = [_summary(spans) for spans in found[: int(asked.query.get("limit", 20))]]
        return {
            **({"traces": summaries} if summaries else {}),
            "metrics": {"completedJobs": 1, "totalJobs": 1},
        }

    def trace(asked: CheckedRequest) -> Any:
        spans = traces.get(int(asked.path["id"], 16))
        if not spans:
            return web.Response(status=404)
        return {"batches": as_otlp(spans, lambda raw: b64encode(raw).decode())}

    api = StrictApi(lambda headers: None, str)
    api.add("GET /api/search", search, "q start end limit")
    api.add(
        "GET /api/search/tag/service.name/values",
        lambda asked: {"tagValues": sorted({span.service for span in world.spans})},
    )
    api.add("GET /api/traces/{id}", trace)
    return api.app


def as_otlp(spans: Sequence[Span], spelt: Callable[[bytes], str]) -> list[dict[str, Any]]:
    """`spelt` encodes an id: Tempo answers in base64, and collectors take hexadecimal."""
    return [
        {
            "resource": {"attributes": _typed({"service.name": span.service, **resource_of(span)})},
            "scopeSpans": [
                {
                    "spans": [
                        {
                            "traceId": spelt(span.trace_id.to_bytes(16)),
                            "spanId": spelt(span.span_id.to_bytes(8)),
                            **({"parentSpanId": spelt(span.parent_id.to_bytes(8))} if span.parent_id else {}),
                            "name": span.resource,
                            "kind": f"SPAN_KIND_{span.kind.upper()}",
                            "startTimeUnixNano": str(nanoseconds(span.time)),
                            "endTimeUnixNano": str(nanoseconds(span.time) + round(span.seconds * 1e6) * 1000),
                            "attributes": _typed(attributes_of(span)),
                            "status": {"code": "STATUS_CODE_ERROR"} if has_failed(span) else {},
                        }
                    ]
                }
            ],
        }
        for span in spans
    ]


def _parse(query: str) -> list[_Test]:
    if not re.fullmatch(rf"\{{\}}|\{{ (?:{_TERM})(?: && (?:{_TERM}))* \}}", query):
        raise Refusal(400, "invalid TraceQL query: parse error")
    return [_test(term[0]) for term in re.finditer(_TERM, query)]


def _test(term: str) -> _Test:
    if term == "status = error":
        return lambda span, trace: has_failed(span)
    if duration := re.fullmatch(r"traceDuration > (\d+)ms", term):
        return lambda span, trace: _milliseconds(trace) > int(duration[1])
    names = [json.loads(name) for name in re.findall(_SERVICE, term)]
    return lambda span, trace: span.service in names


def _milliseconds(trace: Sequence[Span]) -> int:
    return int(1000 * max((span.time - trace[0].time).total_seconds() + span.seconds for span in trace))


def _summary(trace: Sequence[Span]) -> dict[str, Any]:
    return {
        "traceID": f"{trace[0].trace_id:x}",
        "rootServiceName": trace[0].service,
        "rootTraceName": trace[0].resource,
        "startTimeUnixNano": str(nanoseconds(trace[0].time)),
        **({"durationMs": _milliseconds(trace)} if _milliseconds(trace) else {}),
        "serviceStats": {
            name: {"spanCount": n} for name, n in Counter(span.service for span in trace).items()
        },
    }


def _typed(attributes: dict[str, Any]) -> list[dict[str, Any]]:
    return [
        {
            "key": key,
            "value": {_VALUES.get(type(value), "stringValue"): str(value) if type(value) is int else value},
        }
        for key, value in attributes.items()
    ]
