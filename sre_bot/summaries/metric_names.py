"""What a metric measures, going by the words that monitoring tools commonly use."""

import re

_WORD = re.compile(r"\dxx|\d+|[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_FAMILIES = {
    "restarts": "restart restarts oom oomkilled crashes",
    # Before errors, because a page fault is counted as a "memory failure".
    "memory": "memory mem rss heap",
    "errors": "error errors err fail failed failure failures fault faults 5xx exceptions timeouts"
    " success availability dropped drops loss retransmits",
    "cpu": "cpu throttled throttling",
    "disk": "disk diskio fs filesystem volume iops blkio",
    "latency": "latency duration lat rt rtt delay",
    "saturation": "saturation pool queue backlog lag connections sockets socket threads",
    "traffic": "requests request workload load throughput rps qps calls hits traffic invocations",
}
_UNITS = {
    "s": "s",
    "seconds": "s",
    "ms": "ms",
    "milliseconds": "ms",
    "pct": "%",
    "percent": "%",
    "bytes": "bytes",
    "cores": "cores",
}
_FAMILY_NAMES = {
    "traffic": "traffic",
    "errors": "error rate",
    "latency": "latency",
    "cpu": "CPU",
    "memory": "memory",
    "restarts": "restart count",
    "disk": "disk use",
}
_RUNNING_TOTALS = ("total", "sum", "count", "bucket")
_STATISTIC = re.compile(r"p|\d+|avg|mean|median|max")
_PERCENTILE = re.compile(r"\bp(\d\d)\b|histogram_quantile\(\s*0?\.(\d\d?)\b|quantile=\"0?\.(\d\d?)\"")
# Parts of a rule that do not say what it measures: label filters, windows, groupings and the threshold.
_QUALIFIERS = re.compile(
    r"\{[^{}]*\}|\[[^\]]*\]|\s*\b(?:by|without)\s*(?:\([^()]*\)|\{[^{}]*\})\s*|\.(?:as_\w+|rollup|fill)\([^()]*\)"
    r"|\s*[<>]=?\s*[\d.e+-]+\s*$|\b(?:sum|avg|min|max)(?:\(last_\w+\))?:"
)
_AGGREGATED = re.compile(r"(?:sum|avg|min|max)\s*\(([\w.:]+|\w+\([\w.:]+\))\)")
_OF_FAILURES = re.compile(r'(?<![!\w.])[\w.]*(?:status|code)\w*(?:=~?|:)"?5')
_LONGEST_RULE = 80
_HIGHER_IS_BETTER = {"success", "availability", "free", "available", "idle", "uptime", "apdex"}


def words_of(metric: str) -> list[str]:
    """The name's lower-case words, up to any colon. What follows one is a peer or label, not the quantity."""
    return [word.lower() for word in re.findall(_WORD, metric.partition(":")[0])]


def family_of(metric: str) -> str:
    words = words_of(metric)
    if "response time" in " ".join(words):
        words.append("latency")
    family = next((name for name, known in _FAMILIES.items() if set(words) & set(known.split())), "other")
    # A histogram of durations counts requests.
    return "traffic" if family == "latency" and words[-1] in ("count", "bucket") else family


def unit_of(metric: str) -> str | None:
    words = [word for word in words_of(metric) if not _STATISTIC.fullmatch(word)]
    if words[-2:] in (["per", "s"], ["per", "second"]):
        return "/s"
    return _UNITS.get(words[-1]) if words else None


def may_be_running_total(metric: str) -> bool:
    return any(word in _RUNNING_TOTALS for word in words_of(metric)[-1:])


def is_activity(metric: str) -> bool:
    """Whether the metric counts reads or writes. Such metrics often have no samples while idle."""
    return not {"diskio", "io", "iops", "blkio", "reads", "writes"}.isdisjoint(words_of(metric))


def higher_is_better(metric: str) -> bool:
    return not _HIGHER_IS_BETTER.isdisjoint(words_of(metric))


def measured_by(query: str, unit: str | None) -> str:
    """Words for what an alert's rule measures: latency, errors, or else the gist of its query."""
    gist = " ".join(_AGGREGATED.sub(r"\1", _QUALIFIERS.sub("", query)).split())
    families = {family_of(name.removesuffix("_bucket")) for name in re.findall(r"[\w.]+", gist)}
    percentile = _PERCENTILE.search(query)
    if percentile and ("latency" in families or (unit in ("s", "ms") and "traffic" in families)):
        return f"p{percentile[percentile.lastindex or 0].ljust(2, '0')} latency"
    if _OF_FAILURES.search(query):
        return "error ratio" if "/" in gist else "error rate"
    if len(gist) <= _LONGEST_RULE and "`" not in gist:
        return f"`{gist}`"
    named = (_FAMILY_NAMES.get(family) for family in _FAMILIES if family in families)
    return next(filter(None, named), "the alert's metric")


def metric_name(metric: str, family: str) -> str:
    """Words for a vendor's standard metric; any other keeps the name that its owner would search for."""
    if percentile := re.fullmatch(r"latency_(p\d+)(_m?s)?", metric):
        return f"{percentile[1]} latency"
    if metric == "latency_avg":
        return "mean latency"
    if (
        family in _FAMILY_NAMES
        and (metric in (family, "requests") or "." in metric)
        and not higher_is_better(metric)
    ):
        return _FAMILY_NAMES[family]
    return metric if " " in metric else f"`{metric}`"
