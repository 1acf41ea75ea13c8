"""Finds health, versions, pools and queues in a job's metrics by their shape."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from sre_bot.sources.label_sets import Labels
from sre_bot.sources.vendors.prometheus.directory import TargetDirectory
from sre_bot.sources.vendors.prometheus.formulas import Formula, Term
from sre_bot.sources.vendors.prometheus.products import known
from sre_bot.sources.vendors.prometheus.recipes import (
    CALLS,
    STARTED,
    UP,
    VERSION,
    Measure,
    Naming,
    Recipe,
    Vantage,
)
from sre_bot.sources.vendors.prometheus.survey import Sample, Survey
from sre_bot.summaries.metric_names import words_of
from sre_bot.summaries.metric_shapes import PEER_LABELS, plain_label

VERSION_LABELS = (
    "version",
    "service_version",
    "app_version",
    "app_kubernetes_io_version",
    "release",
    "tag",
    "build",
)
COMMIT_LABELS = ("commit", "git_commit", "git_sha", "sha", "commit_sha", "revision", "vcs_ref_head_revision")
EXPORTER_UP = Measure(name="exporter_up", family="other")

_RUNTIME_INFO = re.compile(
    r"(python|go|nodejs|jvm|ruby|dotnet|erlang|php|flask|node|kubernetes)_.*|.*exporter.*"
    r"|.*_(python|go|nodejs|jvm|ruby|dotnet)_(version_|runtime_)?info"
)
_POOLS = {"pool", "connections", "conns", "workers", "threads", "slots"}
_IN_USE = {
    "use",
    "inuse",
    "used",
    "active",
    "busy",
    "checked",
    "checkedout",
    "acquired",
    "borrowed",
    "leased",
}
_LIMITS = ("max", "limit", "capacity", "size")
_WAITING = {"waiting", "waiters", "pending", "queued"}
_QUEUES = {"queue", "backlog", "outbox"}
_NOT_IN_USE = {
    "max",
    "limit",
    "capacity",
    "virtual",
    "total",
    "free",
    "available",
    "external",
    "space",
    "peak",
}
_DEPTHS = {"depth", "length", "len", "size", "backlog", "pending", "waiting", "messages", "jobs", "items"}


@dataclass(frozen=True)
class Build:
    version: str | None
    commit: str | None

    @classmethod
    def of(cls, labels: Labels) -> "Build":
        plain = {plain_label(label): value for label, value in labels.items() if value != "unknown"}
        return cls(
            *(next(filter(None, map(plain.get, names)), None) for names in (VERSION_LABELS, COMMIT_LABELS))
        )


def may_matter(metric: str) -> bool:
    words = words_of(metric)
    return bool(words) and (
        _is_info(words)
        or words[-1] in ("up", "healthy")
        or bool({*words} & {*_POOLS, *_QUEUES, "lag", "uptime", "start"})
        or _is_cpu_time(words)
        or _is_memory_in_use(words)
    )


def _is_cpu_time(words: Sequence[str]) -> bool:
    is_part = not {"user", "system", "throttled", "gc"}.isdisjoint(words[1:])
    return "cpu" in words and not is_part and not {"seconds", "secs"}.isdisjoint(words)


def _is_memory_in_use(words: Sequence[str]) -> bool:
    is_memory = not {"rss", "resident", "memory", "mem", "heap"}.isdisjoint(words)
    return is_memory and words[-1] == "bytes" and _NOT_IN_USE.isdisjoint(words)


def _is_info(words: Sequence[str]) -> bool:
    return words[-1] in ("info", "version", "build", "release")


def target_recipes(survey: Survey, directory: TargetDirectory) -> Iterator[Recipe]:
    versioned = {one.get("job", ""): _versions(one) for one in survey.targets}
    for job, labels in versioned.items():
        recipe = Recipe(
            UP, Formula.of(Term("up", "min")), frozenset([job]), (0, Vantage.OWN), series=("instance",)
        )
        products = [product for (its, _), (_, product) in directory.products.items() if its == job]
        if not products or not all(one.exporter and one.kind != "node" for one in products):
            yield replace(recipe, vanishes=True)
        elif products[0].kind:
            yield replace(recipe, measure=EXPORTER_UP)
        if labels:
            yield Recipe(
                VERSION, Formula.of(Term("up", "count")), recipe.jobs, (0, Vantage.GUESSED), series=labels
            )


def _versions(labels: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(label for label in labels if plain_label(label) in (*VERSION_LABELS, *COMMIT_LABELS)))


def gauge_recipes(samples: Sequence[Sample], survey: Survey, directory: TargetDirectory) -> Iterator[Recipe]:
    """`samples` are one job's."""
    gauges = [one for one in samples if not survey.is_counter(one.metric) and words_of(one.metric)]
    for sample in samples:
        yield from _version(sample, survey)
        yield from _hit_ratio(sample, samples, survey)
        yield from _resources(sample, survey)
    for sample in gauges:
        yield from _gauge(sample, gauges, directory)


def _version(sample: Sample, survey: Survey) -> Iterator[Recipe]:
    labels, words = _versions(sample.values), words_of(sample.metric)
    is_info = bool(words) and _is_info(words)
    if (
        labels
        and not _RUNTIME_INFO.fullmatch(sample.metric)
        and (is_info or survey.is_counter(sample.metric))
    ):
        # On requests, `version` may as well be the API's or the protocol's.
        if (
            not is_info
            and labels == ("version",)
            and not all(re.search(r"\d\.\d+\.\d|[0-9a-f]{7}", one) for one in sample.values["version"])
        ):
            return
        subject = tuple(
            one for one in ("service_name", "service.name", "exported_job") if one in sample.values
        )
        rank = (0, Vantage.OWN if is_info else Vantage.GUESSED, "build" in words)
        formula = Formula.of(Term(sample.metric, "count"))
        if is_info:
            formula = Formula("{0} > 0", (Term(sample.metric, "max"),))
        yield Recipe(VERSION, formula, frozenset([sample.job]), rank, Naming(subject), series=labels)


def _resources(sample: Sample, survey: Survey) -> Iterator[Recipe]:
    """CPU and memory under a name of the team's own, or a library's with a prefix."""
    words, jobs, named = words_of(sample.metric), frozenset([sample.job]), known().named
    if survey.is_counter(sample.metric):
        if _is_cpu_time(words) and "mode" not in sample.values:
            formula = Formula.of(Term(sample.metric, over_time="rate"))
            yield Recipe(named["cpu"], formula, jobs, (0, Vantage.GUESSED))
    elif _is_memory_in_use(words):
        rank = (0, Vantage.GUESSED, not {"rss", "resident"}.isdisjoint(words))
        yield Recipe(named["memory"], Formula.of(Term(sample.metric, "max")), jobs, rank)


def _hit_ratio(sample: Sample, siblings: Sequence[Sample], survey: Survey) -> Iterator[Recipe]:
    """From `lookups_total{result="hit"}`, or from `hits_total` beside `misses_total`."""
    hits, misses = Term(sample.metric, over_time="rate"), re.sub(r"hit(s?)(?=_|$)", r"miss\1", sample.metric)
    misses = misses.replace("misss", "misses")
    label = next((name for name, values in sample.values.items() if {"hit", "miss"} & values), "")
    if label.isidentifier():
        terms = (replace(hits, where=f'{label}="hit"'), replace(hits, where=f'{label}=~"hit|miss"'))
        formula = Formula("100 * ({0} or 0 * {1}) / {1}", terms)
    elif misses != sample.metric and any(one.metric == misses for one in siblings):
        formula = Formula("100 * {0} / ({0} + {1})", (hits, replace(hits, metric=misses)))
    else:
        return
    if survey.is_counter(sample.metric):
        yield Recipe(known().named["cache_hit_ratio"], formula, frozenset([sample.job]), (0, Vantage.GUESSED))


def _gauge(sample: Sample, gauges: Sequence[Sample], directory: TargetDirectory) -> Iterator[Recipe]:
    metric, words, named = sample.metric, set(words_of(sample.metric)), known().named
    last = words_of(metric)[-1]

    def recipe(measure: Measure, fold: str = "sum") -> Recipe:
        return Recipe(measure, Formula.of(Term(metric, fold)), frozenset([sample.job]), (0, Vantage.GUESSED))

    callee = directory.peers.mentioned(metric, directory.owner(sample.series[0]))
    if last in ("up", "healthy"):
        scraped = directory.scrape_labels.get(sample.job, ())
        own = [label for label in sample.values if label not in scraped and label not in ("job", "instance")]
        peer = tuple(
            one for one in own if one in PEER_LABELS or any(map(directory.peers.find, sample.values[one]))
        )
        naming = Naming(peer=peer, fixed_peer=None if peer else callee)
        # An exporter that products.yaml lacks: its `*_up` metric says more than the target's `up`.
        rank = (0, Vantage.GUESSED if naming.is_call else Vantage.PLATFORM)
        is_exporter = "exporter" in sample.job
        if naming.is_call or is_exporter:
            yield replace(
                recipe(UP, "min"), naming=Naming() if is_exporter else naming, series=("instance",), rank=rank
            )
    elif words >= {"start", "time"} and words & {"process", "app", "service", "application", "server"}:
        yield replace(recipe(STARTED, "max"), series=("instance",))
    elif "uptime" in words and last in ("seconds", "uptime"):
        yield replace(
            recipe(STARTED), formula=Formula("time() - {0}", (Term(metric, "max"),)), series=("instance",)
        )
    elif words & _POOLS:
        if callee and directory.kind(callee) != "service":
            yield replace(recipe(CALLS), naming=Naming(fixed_peer=callee))
        if words & _WAITING:
            yield recipe(named["pool_waiting"])
        elif used := _pool_used(sample, gauges):
            yield replace(recipe(named["pool_used"]), formula=used, by=("instance", "pool"))
    elif "lag" in words and words & {"consumer", "records", "group"}:
        yield recipe(named["consumer_lag"])
    elif words & _QUEUES and words & _DEPTHS and not words & {"max", "limit", "capacity", "seconds", "bytes"}:
        yield recipe(named["queue_depth"])


def _pool_used(sample: Sample, gauges: Sequence[Sample]) -> Formula | None:
    """`db_pool_in_use` or `db_pool{state="used"}`, over the like-named `db_pool_max`."""
    words = set(words_of(sample.metric))
    states = [
        f'state="{value}"'
        for value in sorted(sample.values.get("state", ()))
        if _IN_USE & {*words_of(value)} and value.isidentifier()
    ]
    if not (words & _IN_USE or states) or words & {*_LIMITS[:3]}:
        return None
    listed = words_of(sample.metric)
    stem = listed[: next(index for index, word in enumerate(listed) if word in _POOLS) + 1]
    for limit in _LIMITS:
        for other in gauges:
            theirs = words_of(other.metric)
            if other is not sample and limit in theirs and theirs[: len(stem)] == stem:
                return Formula(
                    "100 * {0} / {1}", (Term(sample.metric, where="".join(states[:1])), Term(other.metric))
                )
    return None
