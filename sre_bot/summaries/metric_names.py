"""What a metric measures, going by the words that monitoring tools commonly use."""

import re

_FAMILIES = {
    "restarts": "restart restarts oom oomkilled crashes",
    "errors": "error errors err fail failed failure failures fault faults 5xx exceptions timeouts"
    " success availability",
    "cpu": "cpu throttled throttling",
    "memory": "memory mem rss heap",
    "disk": "disk diskio fs filesystem volume iops blkio",
    "latency": "latency duration lat rt delay",
    "saturation": "saturation pool queue backlog lag connections sockets socket threads",
    "traffic": "requests request workload load throughput rps qps calls hits traffic invocations",
}
_UNITS = {
    "s": "s",
    "seconds": "s",
    "ms": "ms",
    "pct": "%",
    "percent": "%",
    "bytes": "bytes",
    "cores": "cores",
}
_HIGHER_IS_BETTER = {"success", "availability", "free", "available", "idle", "uptime", "apdex"}


def words_of(metric: str) -> list[str]:
    """Without what follows a colon, which names a peer or a label rather than the quantity."""
    return [word.lower() for word in re.findall(r"[A-Z]?[a-z0-9]+|[A-Z]+(?![a-z])", metric.partition(":")[0])]


def family_of(metric: str) -> str:
    words = words_of(metric)
    if "response time" in " ".join(words):
        return "latency"
    return next((family for family, known in _FAMILIES.items() if set(words) & set(known.split())), "other")


def unit_of(metric: str) -> str | None:
    words = words_of(metric)
    if words[-2:] in (["per", "s"], ["per", "second"]):
        return "/s"
    return _UNITS.get(words[-1]) if words else None


def higher_is_better(metric: str) -> bool:
    return not _HIGHER_IS_BETTER.isdisjoint(words_of(metric))
