"""Objects that their orchestrator says are wrong."""

import asyncio
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import timedelta

from sre_bot.domain.topology import STORES, Entity, Topology
from sre_bot.sources.table import Row
from sre_bot.text.figures import counted
from sre_bot.triage.advise.playbooks import Fact, fill, limits_in
from sre_bot.triage.detect import logs
from sre_bot.triage.findings import BrokenObject, Finding, NewError, Steady
from sre_bot.triage.gather import state
from sre_bot.triage.gather.failures import peer_of, recognise
from sre_bot.triage.gather.found import Found
from sre_bot.triage.gather.snapshot import Snapshot

_LEAST = 0.3
_SURE = 0.5
_CHRONIC = timedelta(days=1)
_JUST_NOW = timedelta(minutes=20)
_CHRONIC_DISCOUNT = 0.5
_NO_KNOWN_CALL = 0.5
_ALERTED_ON = 0.7
_CONFIRMED_BY_LOGS = 0.7
_MOST = 30
_SHOWS_AS = {"not_listening": "refused", "missing_service": "dns"}
"""For faults that can fail calls in only one way: the playbook that a caller's error must match."""


async def detect(snapshot: Snapshot) -> Iterable[Finding]:
    problems, workloads, assumed = await asyncio.gather(
        snapshot.shared(state.problems),
        snapshot.shared(state.workloads),
        snapshot.shared(state.assumed_environment),
    )
    examined = snapshot.reader.origins_of(problems)
    rows = [*problems.within(assumed).rows, *_problems_from_workloads(workloads, examined, snapshot)]
    clusters = {*workloads.values("cluster"), *problems.values("cluster")}
    running = set(workloads.values("service"))
    # Objects are read as they are now, so drop faults that began after the time being analysed.
    rows = [row for row in rows if (row["since"] or snapshot.now) <= snapshot.now]
    weighed = [(row, _strength(row, running, snapshot)) for row in rows]
    borne_out = await _confirmed_by_logs([row for row, strength in weighed if strength < _SURE], snapshot)
    weighed = [(row, _CONFIRMED_BY_LOGS if row in borne_out else strength) for row, strength in weighed]
    found = [_finding(row, strength, len(clusters) > 1, snapshot) for row, strength in weighed if strength]
    found.sort(key=lambda one: -one.strength)
    ill = {name for one in found for name in (one.entity, *one.affected)}
    ill.update(workloads.where("status", ["unhealthy"]).values("service"))
    well = (Steady(entity=name, aspect="workloads", cites=workloads.cites) for name in sorted(running - ill))
    return [*found[:_MOST], *well]


def _strength(row: Row, running: set[str], snapshot: Snapshot) -> float:
    """Discounts old or unrelated problems, since most clusters have something broken at any time."""
    service, topology, strength = snapshot.subject.service, snapshot.topology, float(row["strength"] or 0)
    if row["service"] == service and service not in running:
        # A service may be scaled to zero on purpose, but not the one that somebody was paged for.
        return max(strength, _ALERTED_ON)
    if row["since"] and snapshot.anchor - row["since"] > _CHRONIC:
        strength *= _CHRONIC_DISCOUNT
    # Do not discount a node that just failed: its pods may have moved, or be ones that we cannot list.
    is_node = row["kind"] == "node" and row["since"] and snapshot.anchor - row["since"] < _JUST_NOW
    if (
        service
        and topology.callees(service)
        and topology.kind(row["service"]) not in (*STORES, "dns")
        and not is_node
    ):
        in_line = {service, *topology.downstream(service), *topology.upstream(service)}
        if in_line.isdisjoint((row["service"], *(row["affected"] or ()))):
            strength *= _NO_KNOWN_CALL
    return strength if strength >= _LEAST else 0


async def _confirmed_by_logs(doubts: list[Row], snapshot: Snapshot) -> list[Row]:
    """The doubtful problems that logs confirm: zero replicas may be deliberate, but not if calls fail."""
    logged = await snapshot.shared(logs.detect) if doubts else ()
    errors = [one for one in logged if isinstance(one, NewError) and not one.end]
    # Failing calls to several peers point to a shared cause instead.
    if len({one.peer for one in errors if one.peer and one.failure.is_unanswered}) > 1:
        return []
    return [row for row in doubts if any(_is_about(one, row, snapshot) for one in errors)]


def _is_about(error: NewError, row: Row, snapshot: Snapshot) -> bool:
    service, failure = row["service"], error.failure
    kind = failure.playbook and failure.playbook.kind
    if row["fault"] == "wrong_callee":
        callers = snapshot.topology.downstream(error.entity) if failure.is_second_hand else [error.entity]
        return service in callers and kind == "contract"
    # A missing workload is not in the topology, so match the error against its name directly.
    is_gone = row["fault"] == "missing_workload" and not error.peer
    if is_gone and peer_of(failure, error.entity, Topology([(error.entity, service)]), {}) == service:
        return True
    if not failure.is_unanswered or kind != _SHOWS_AS.get(row["fault"], kind):
        return False
    if host := json.loads(row["facts"] or "{}").get("host"):
        is_its_call = error.entity == service or failure.is_passed_on
        return is_its_call and host in (error.peer, failure.host)
    if error.peer:
        return bool(error.peer == service)
    # Database errors often omit the address, so fall back on matching the kind of peer.
    is_unreachable = row["fault"] in ("scaled_to_zero", "service_routing", "missing_workload")
    return is_unreachable and failure.peer_kind == snapshot.topology.kind(service)


def _finding(row: Row, strength: float, has_several_clusters: bool, snapshot: Snapshot) -> BrokenObject:
    service, cluster = row["service"], row["cluster"]
    is_known = any(one.kind == row["fault"] and one.covers(service) for one in snapshot.playbooks)
    place = {name: row[name] for name in ("cluster", "context", "namespace") if row[name]}
    return BrokenObject(
        entity=service,
        onset=row["since"],
        strength=strength,
        cites=row["cites"],
        url=row["url"],
        fault=row["fault"] if is_known else "crash",
        object=row["object"] or service,
        place=Entity(
            name=service,
            kind="node" if row["kind"] == "node" else "service",
            environment=row["environment"],
            cluster=cluster,
            namespace=row["namespace"],
        ),
        summary=f"{row['summary']}, in cluster `{cluster}`"
        if has_several_clusters and cluster
        else row["summary"],
        quote=row["quote"] or "",
        decisive=bool(row["decisive"]) and strength >= _SURE,
        affected=tuple(row["affected"] or ()),
        facts=json.loads(row["facts"] or "{}") | place,
    )


def _problems_from_workloads(workloads: Found, examined: set[str], snapshot: Snapshot) -> Iterator[Row]:
    """Builds `sre.problems` rows from unhealthy workloads, for sources that do not report problems
    themselves."""
    fleets: dict[str, list[Row]] = defaultdict(list)
    for row in workloads.where("source", set(workloads.values("source")) - examined).rows:
        fleets[row["service"]].append(row)
    for service, pods in fleets.items():
        if not service or not (sick := [row for row in pods if row["status"] == "unhealthy"]):
            continue
        row = max(sick, key=lambda row: (row["restarts"] or 0, row["name"] or ""))
        words = ": ".join(filter(None, (row["reason"], row["message"])))
        playbook, captured = recognise([words], [one for one in snapshot.playbooks if one.covers(service)])
        captured = {**limits_in(row["limits"]), **captured}
        title = playbook and fill(playbook.title, {name: Fact(value) for name, value in captured.items()})
        yield row | {
            "kind": None,
            "object": row["owner"] or row["name"],
            "fault": playbook.kind if playbook else "crash",
            "summary": title.value if title else f"{len(sick)} of {counted(len(pods), 'pod')} unhealthy",
            "quote": words,
            "since": min((one["since"] for one in sick if one["since"]), default=None),
            "strength": 1.0,
            "decisive": playbook is not None,
            "affected": None,
            "facts": json.dumps(captured),
        }
