"""How long ranking takes as the system and its logs and traces grow."""

import random
import time
import tracemalloc
import uuid
from datetime import UTC, datetime

import numpy as np
import pyarrow as pa

from benchmarks.figures import report
from sre_bot.summaries.patterns import find_patterns
from sre_bot.triage.detect.ranking.services import rank
from sre_bot.triage.detect.traces.survey import survey_traces

ALERT = datetime(2026, 3, 1, 3, tzinfo=UTC)
WINDOW = 7200
FAMILIES = ("traffic", "errors", "latency", "cpu", "memory")
VERBS = ("loaded", "saved", "checked", "queued", "priced", "sent", "merged", "closed")
NOUNS = ("order", "cart", "invoice", "profile", "parcel")


def times(seconds_before):
    return pa.array(((ALERT.timestamp() - seconds_before) * 1e6).astype("int64"), pa.timestamp("us", "UTC"))


def log_lines(services, count):
    """Every line is distinct, with an id and a name. The last service fails for the last ten minutes."""
    pick = random.Random(1)
    ages = np.random.default_rng(1).uniform(0, WINDOW, count)
    names = [pick.choice(services) for _ in range(count)]
    failing = [name == services[-1] and age < 600 for name, age in zip(names, ages, strict=True)]
    messages = [
        f"{'could not reach the database for' if failed else pick.choice(VERBS)} {pick.choice(NOUNS)}"
        f" {uuid.UUID(int=pick.getrandbits(128))} of user {''.join(pick.choices('abcdefghijklmnop', k=7))}"
        f" in {pick.randrange(900)} ms"
        for failed in failing
    ]
    levels = ["error" if failed else "info" for failed in failing]
    return pa.table({"time": times(ages), "service": names, "level": levels, "message": messages})


def metrics(services):
    ages = np.arange(WINDOW, 0, -60.0)
    keys = [(service, family) for service in services for family in FAMILIES for _ in ages]
    families = [family for _, family in keys]
    return pa.table(
        {
            "time": times(np.tile(ages, len(keys) // len(ages))),
            "service": [service for service, _ in keys],
            "metric": families,
            "family": families,
            "value": np.random.default_rng(2).lognormal(3, 0.1, len(keys)),
        }
    )


def spans(services, count):
    """Each trace is one path from the first service to a leaf. The last one's wire turns slow."""
    noise, parts = np.random.default_rng(3), []
    callee = noise.integers(len(services) // 3 + 1, len(services), count)
    ages = noise.uniform(0, 3600, count)
    callee[:: count // 100] = len(services) - 1
    lasts = np.where((callee == len(services) - 1) & (ages < 600), 400.0, 0.0)
    trace, served = np.arange(count), np.zeros(count)
    while len(trace):
        caller, depth = (callee - 1) // 3, len(parts)
        served = served + noise.lognormal(1, 0.3, len(trace))
        called = served + lasts + noise.lognormal(0, 0.3, len(trace))
        is_root = callee == 0
        for at, (service, kind, length) in enumerate(
            [(callee, "server", served), (caller, "client", called)]
        ):
            own = {
                "time": times(ages),
                "service": pa.array(services).take(np.maximum(service, 0)),
                "trace_id": pa.array(trace).cast(pa.string()),
                "span_id": pa.repeat(str(depth + at), len(trace)),
                "parent_id": pa.array(np.full(len(trace), str(depth + at + 1)), mask=is_root),
                "operation": pa.repeat("GET", len(trace)),
                "kind": pa.repeat(kind, len(trace)),
                "duration_ms": length,
            }
            parts.append(pa.table(own).filter(service >= 0))
        trace, callee, ages, served = (column[~is_root] for column in (trace, caller, ages, called))
        lasts = 0.0
    return pa.concat_tables(parts)


def measure_traces(service_count, span_count):
    """CPU seconds, and the megabytes that Python and NumPy hold at most."""
    services = [f"service-{number}" for number in range(service_count)]
    each = len(spans(services, 1000)) / 1000
    table = spans(services, round(span_count / each))
    started = time.process_time()
    ranking = rank(None, None, None, ALERT, services[0], survey_traces(table))
    seconds = time.process_time() - started
    assert ranking.suspects[0].service == services[-1]
    tracemalloc.start()
    survey_traces(table)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return seconds, peak / 1e6


def measure(service_count, line_count):
    services = [f"service-{number}" for number in range(service_count)]
    edges = [{"caller": services[(at - 1) // 3], "callee": services[at]} for at in range(1, service_count)]
    tables = metrics(services), log_lines(services, line_count), pa.Table.from_pylist(edges)
    started = time.process_time()
    ranking = rank(*tables, ALERT, services[0])
    seconds = time.process_time() - started
    assert ranking.suspects[0].service == services[-1]
    return seconds


def main():
    messages = log_lines(["only"], 100_000)["message"]
    started = time.process_time()
    find_patterns(messages)
    report("Patterns of 100,000 distinct log lines", time.process_time() - started, "s", at_most=1)
    small = measure(50, 100_000)
    report("Ranking 50 services with 100,000 log lines", small, "s", at_most=2)
    large = measure(500, 1_000_000)
    report("Ranking 500 services with 1,000,000 log lines", large, "s")
    report("Time for ten times the input (10 is linear)", large / small, "×", at_most=10)
    usual, tenfold = measure_traces(50, 70_000), measure_traces(500, 700_000)
    report("Ranking 50 services from 70,000 spans, CPU time", usual[0], "s", at_most=1)
    report("Ranking 500 services from 700,000 spans, CPU time", tenfold[0], "s")
    report("Time for ten times the spans (10 is linear)", tenfold[0] / usual[0], "×", at_most=10)
    report(f"Memory for ten times the spans ({tenfold[1]:.0f} MB)", tenfold[1] / usual[1], "×", at_most=10)


if __name__ == "__main__":
    main()
