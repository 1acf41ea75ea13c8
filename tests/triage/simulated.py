"""A made-up system sampled every second, with one fault in one service, as a case folder holds it."""

from datetime import UTC, datetime

import numpy as np
import pyarrow as pa

ALERT = datetime(2026, 3, 1, 3, tzinfo=UTC)
CALLS = {"a": "bcdef", "b": "cdg", "c": "h", "d": "i", "e": "j", "f": "k", "g": "l"}
EDGES = pa.Table.from_pylist([{"caller": one, "callee": other} for one in CALLS for other in CALLS[one]])
SERVICES = "abcdefghijkl"
FAULTS = ("cpu", "mem", "disk", "socket", "delay", "loss")
RAW_NAMES = {
    "cpu": "container_cpu_usage_seconds_total",
    "mem": "container_memory_working_set_bytes",
    "diskio": "container_fs_writes_bytes_total",
    "socket": "container_sockets",
    "workload": "istio_requests_total",
    "error": "istio_errors_total",
    "latency-50": "istio_request_duration_milliseconds_p50",
    "latency-90": "istio_request_duration_milliseconds_p90",
}


def simulate(fault, culprit, seed=0, raw=False, seconds=720):
    """With `raw`, the names are Prometheus's and its counters are running totals."""
    random = np.random.default_rng(seed)
    active = np.arange(seconds) >= seconds - random.integers(60, 300)
    series = {service: _quiet(random, seconds) for service in SERVICES}
    _inject(series, fault, culprit, active)
    times = pa.array((ALERT.timestamp() - np.arange(seconds)[::-1]) * 1e6).cast("int64")
    tables = []
    for service, metrics in series.items():
        for metric, values in metrics.items():
            name = RAW_NAMES[metric] if raw else metric
            total = np.cumsum(values) + 1000 * values.mean()
            table = pa.table(
                {
                    "time": times.cast(pa.timestamp("us", "UTC")),
                    "service": [service] * seconds,
                    "metric": [name] * seconds,
                    "value": total if name.endswith("_total") else values * (1000 if "milli" in name else 1),
                }
            )
            tables.append(table.filter(values > 0) if metric in ("diskio", "error") else table)
    return pa.concat_tables(tables)


def _quiet(random, seconds):
    def wander(level, spread):
        """Each sample covers a window, so neighbours are alike; now and then there is a spike."""
        slow = np.convolve(random.normal(0, 1, seconds + 29), np.ones(30) / 30**0.5, "valid")
        spikes = np.convolve(random.random(seconds + 3) < 0.002, np.ones(4), "valid")
        return level * np.exp(spread * slow) * (1 + 60 * spread * spikes)

    latency = random.lognormal(-4.5, 0.8)
    return {
        "cpu": wander(random.lognormal(0, 1), 0.2),
        "mem": wander(random.lognormal(18.4, 0.7), 0.005),
        "diskio": wander(3e5, 0.6) * (random.random() < 0.3),
        "socket": wander(random.integers(3, 20), 0.03).round(),
        "workload": wander(random.lognormal(2.5, 0.6), 0.08),
        "error": 0.07 * np.convolve(random.random(seconds + 29) < 0.0005, np.ones(30), "valid"),
        "latency-50": wander(latency, 0.1),
        "latency-90": wander(2.5 * latency, 0.25),
    }


def _inject(series, fault, culprit, active):
    own = series[culprit]
    added = {
        "cpu": {"cpu": 18},
        "mem": {"mem": 2.5e8, "cpu": 2},
        "disk": {"diskio": 5e8, "cpu": 1},
        "socket": {"socket": 25, "cpu": 2},
    }
    for metric, amount in added.get(fault, {}).items():
        own[metric] += amount * active
    delay = {"delay": 0.2, "loss": 0.8, "cpu": 0.04}.get(fault, 0.01)
    for service, metrics in series.items():
        if service == culprit or _reaches(service, culprit):
            # A caller makes several calls for each request, and is the one that reports the failure.
            calls = 1 if service == culprit else 2
            usual = 0 if service == culprit else 0.03
            metrics["latency-50"] += usual + delay * active * (1 if service == culprit else 0.5)
            metrics["latency-90"] += 2 * usual + delay * active * calls
            metrics["error"] += 0.5 * active * (fault == "loss" and service != culprit)


def _reaches(caller, callee):
    return any(name == callee or _reaches(name, callee) for name in CALLS.get(caller, ""))
