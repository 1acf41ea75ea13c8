"""A made-up shop's traces: web calls cart and pay, cart queries a database, and pay calls fraud."""

import json
import random
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

import pyarrow as pa

from sre_bot.demo.vendors.traces import attributes_of, has_failed
from sre_bot.demo.world import Span
from sre_bot.sources.traces.rows import described

NOW = datetime(2026, 3, 1, 3, tzinfo=UTC)
IDS = ("trace_id", "span_id", "parent_id")
CALLS = {"web": ("cart", "pay"), "cart": ("orders-db",), "pay": ("fraud",), "fraud": ()}


@dataclass
class Fault:
    """What is wrong in the last `seconds`, in `share` of the requests, or in all of one tenant's."""

    seconds: float = 120
    share: float = 1.0
    tenant: str | None = None
    work: dict = field(default_factory=dict)
    wire: dict = field(default_factory=dict)
    """Seconds added to a service's own work, and to every link of a service."""
    failing: tuple = ()
    down: tuple = ()
    repeats: dict = field(default_factory=dict)
    """How many times a callee is called."""


def shop_spans(*faults, now=NOW, seconds=600, every=2.0, seed=1):
    pick, spans = random.Random(seed), []

    def add(start, service, resource, parent, kind, attributes):
        trace_id, parent_id = (parent.trace_id, parent.span_id) if parent else (pick.getrandbits(63), None)
        span = Span(start, service, resource, 0, 200, trace_id, pick.getrandbits(63), parent_id=parent_id)
        span.kind, span.attributes = kind, attributes
        spans.append(span)
        return span

    def call(caller, callee, start, fault):
        address = {"server.address": f"{callee}.shop.svc.cluster.local"}
        span = add(
            start, caller.service, "SELECT" if callee not in CALLS else "GET", caller, "client", address
        )
        span.seconds = 0.002 * pick.lognormvariate(0, 0.3) + fault.wire.get(callee, 0)
        span.seconds += fault.wire.get(caller.service, 0)
        if callee in fault.down:
            span.status_code = 503
        elif callee in CALLS:
            answer = serve(callee, start + timedelta(seconds=span.seconds / 2), span, fault, {})
            span.seconds, span.status_code = span.seconds + answer.seconds, answer.status_code
        return span

    def serve(service, start, parent, fault, attributes):
        span = add(start, service, f"GET /{service}", parent, "server", attributes)
        span.seconds = 0.005 * pick.lognormvariate(0, 0.3) + fault.work.get(service, 0)
        for callee in CALLS[service]:
            for _ in range(fault.repeats.get(callee, 1) if span.status_code == 200 else 0):
                made = call(span, callee, start + timedelta(seconds=span.seconds), fault)
                span.seconds, span.status_code = span.seconds + made.seconds, made.status_code
        span.status_code = 500 if service in fault.failing else span.status_code
        return span

    for number in range(int(seconds / every)):
        age, tenant = seconds - number * every, pick.choice(("acme", "globex", "initech", "umbrella"))
        active = (
            one
            for one in faults
            if age <= one.seconds and one.tenant in (None, tenant) and pick.random() < one.share
        )
        attributes = {"tenant": tenant, "request.id": f"r{number}"}
        serve("web", now - timedelta(seconds=age), None, next(active, Fault()), attributes)
    return sorted(spans, key=lambda span: span.time)


def as_table(spans):
    """As `sre.spans` gives them."""
    rows = []
    for span in spans:
        row = described(attributes_of(span), span.kind, has_failed(span), None)
        ids = {name: getattr(span, name) and str(getattr(span, name)) for name in IDS}
        own = {"time": span.time, "service": span.service, "operation": span.resource, **ids}
        rows.append(
            {**row, **own, "duration_ms": span.seconds * 1000, "attributes": json.dumps(row["attributes"])}
        )
    return pa.Table.from_pylist(rows)
