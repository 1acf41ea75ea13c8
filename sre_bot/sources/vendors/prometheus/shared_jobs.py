"""One scrape job often holds many services, which a label of the team's own choosing tells apart."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from sre_bot.domain.labels import ENVIRONMENT_LABELS, POD_SUFFIX
from sre_bot.sources.label_sets import SERVICE_LABELS, Labels
from sre_bot.sources.vendors.prometheus.addresses import PeerAddress
from sre_bot.summaries.metric_names import words_of
from sre_bot.summaries.metric_shapes import PROBE_ENDPOINTS, dimension_of

CATCH_ALL_JOB = re.compile(
    r"(?:.*[-_])?(?:(?:micro)?services|apps|applications|exporters|backends|targets|docker|all|pods|containers)"
)
"""Matches a job name that stands for many services, such as `apps`."""
_NAMING_WORDS = {"service", "svc", "microservice", "app", "component", "container", "workload", "name", "pod"}
_NOT_NAMING_WORDS = {
    *("job", "instance", "id", "ip", "host", "hostname", "node", "port", "endpoint", "namespace", "cluster"),
    *("zone", "az", "region", "dc", "datacenter", "site", "rack", "shard", "replica", "color", "colour"),
    *("team", "owner", "squad", "tier", "group", "lang", "language", "runtime", "tenant", "customer"),
    *("version", "revision", "hash", "commit", "sha", "image", "track", *ENVIRONMENT_LABELS),
}
_SEVERAL = 3
_FEW_TARGETS = 60


def naming_labels(targets: Iterable[Labels]) -> dict[str, str]:
    """For each shared job, the custom label that names its services."""
    return {job: label for job, found in _by_job(targets).items() if (label := _naming_label(job, found))}


def labels_to_sample_by(targets: Sequence[Labels]) -> list[str]:
    """Extra labels to sample by, so that no service of a shared job is missed."""
    if len(targets) <= _FEW_TARGETS and any(
        _has_several_hosts(job, found) for job, found in _by_job(targets).items()
    ):
        return ["instance"]
    # A pod's name changes too often to sample by.
    return sorted({*naming_labels(targets).values()} - {"pod"})


def jobs_named_by_host(targets: Sequence[Labels], series: Iterable[tuple[str, Labels]]) -> set[str]:
    """Jobs whose services differ only by host, such as `cart:8080` and `orders:8080`.

    Hosts could also be replicas, so their ports or their metrics must differ too.
    """
    jobs = {job: found for job, found in _by_job(targets).items() if _has_several_hosts(job, found)}
    plain = {
        job
        for job, found in jobs.items()
        if CATCH_ALL_JOB.fullmatch(job) or len({_address(one).port for one in found}) > 1
    }
    shown: dict[str, dict[str | None, list[tuple[str, Labels]]]] = {
        job: defaultdict(list) for job in jobs.keys() - plain
    }
    for metric, labels in series if shown and len(targets) <= _FEW_TARGETS else ():
        if (job := labels.get("job", "")) in shown:
            shown[job][_address(labels).stem].append((metric, labels))
    return plain | {job for job, hosts in shown.items() if _do_different_work(hosts.values())}


def _do_different_work(hosts: Iterable[Sequence[tuple[str, Labels]]]) -> bool:
    """Whether two hosts each have a metric that the other lacks, or have no endpoint in common."""
    seen = [({metric for metric, _ in series}, set(_endpoints(series))) for series in hosts]
    return any(
        (metrics - theirs and theirs - metrics) or (routes and others and routes.isdisjoint(others))
        for (metrics, routes), (theirs, others) in combinations(seen, 2)
    )


def _endpoints(series: Iterable[tuple[str, Labels]]) -> Iterator[str]:
    for _, labels in series:
        for label, value in labels.items():
            if dimension_of(label) == "endpoint" and not re.fullmatch(PROBE_ENDPOINTS, value):
                yield value


def _has_several_hosts(job: str, targets: Sequence[Labels]) -> bool:
    stems = {_address(one).stem for one in targets}
    return len(stems) > 1 and all(stem and job not in stem for stem in stems)


def _address(labels: Labels) -> PeerAddress:
    return PeerAddress.parse(labels.get("instance", ""))


def _by_job(targets: Iterable[Labels]) -> dict[str, list[Labels]]:
    found = defaultdict(list)
    for labels in targets:
        found[labels.get("job", "")].append(labels)
    return found


def name_in(value: str) -> str:
    """`cart` of `cart-2`, or of the name of one of its pods."""
    return re.sub(f"(?<=.)(?:{POD_SUFFIX}|_\\d+)$", "", value.rpartition("/")[2])


def _naming_label(job: str, targets: Sequence[Labels]) -> str | None:
    shared = set.intersection(*map(set, targets))
    if not shared.isdisjoint(SERVICE_LABELS):
        return None
    is_of_many = bool(CATCH_ALL_JOB.fullmatch(job))
    ranks = {}
    for label in sorted(shared):
        words, names = set(words_of(label)), {name_in(one[label]) for one in targets}
        if words & _NOT_NAMING_WORDS or any(job in name or not name[:1].isalpha() for name in names):
            continue
        is_telling = bool(words & _NAMING_WORDS)
        hints = [is_of_many, is_telling, len(names) >= _SEVERAL]
        if len(names) > 1 and hints.count(True) >= 2:
            ranks[label] = len(names), is_telling, "pod" not in words
    return max(ranks, key=ranks.__getitem__, default=None)
