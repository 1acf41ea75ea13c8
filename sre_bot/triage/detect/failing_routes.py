"""An access log in which one path, or one upstream, fails while the others succeed."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sre_bot.domain.topology import Topology
from sre_bot.summaries.log_events import read_event
from sre_bot.summaries.log_events.keys import KEYS, value_of
from sre_bot.summaries.series import epoch_seconds
from sre_bot.triage.findings import FailingRoute, Finding
from sre_bot.triage.gather import state
from sre_bot.triage.gather.failures import Failure, peer_of
from sre_bot.triage.gather.identifiers import spelt
from sre_bot.triage.gather.snapshot import Snapshot

_FAILED = r"(?:5\d\d|40[45])"
_MAY_HAVE_FAILED = rf'(?:HTTP/[\d.]+" |/\+?\d+ |(?i:status|code)"?[=:] ?"?){_FAILED}\b'
_HUNG_UP = "499"
_ID = re.compile(r"(?!v\d+$).*\d.*")
_MOST_SERVICES = 4
_SAMPLE = 400
_LEAST = 8
_OUTWEIGHS = 4
"""One success cancels this many failures, so at least 80% of the requests in a failing period failed."""
_STRAY_FAILURES = 0.1
_STANDING = timedelta(minutes=30)
_STOPPED = timedelta(minutes=5)
_STRENGTH = 0.9


@dataclass(frozen=True)
class _Request:
    time: datetime
    status: str
    has_failed: bool
    path: tuple[str, ...]
    """The path's segments, with `*` in place of ids."""
    upstreams: tuple[str, ...]


async def detect(snapshot: Snapshot) -> Iterable[Finding]:
    logs, addresses = await snapshot.shared(state.logs), await snapshot.shared(state.addresses)
    if (table := logs.table) is None:
        return []
    failed = table.filter(pc.match_substring_regex(table["message"], _MAY_HAVE_FAILED))
    found = []
    for service, count in Counter(failed["service"].to_pylist()).most_common(_MOST_SERVICES):
        if not service or count < _LEAST:
            continue
        own = table.filter(pc.equal(table["service"], service))
        # Error lines are read further back than other lines. Compare only the time that has both.
        if coverage := logs.coverage.get(service):
            own = own.filter(coverage.ordinary.holds(epoch_seconds(own["time"])))
        if route := _worst(service, list(_requests(own))):
            found.append(
                replace(route, cites=logs.cites, peer=_served_by(route, snapshot.topology, addresses))
            )
    return found


def _served_by(route: FailingRoute, topology: Topology, addresses: Mapping[str, str]) -> str | None:
    """The service behind the upstream or, failing that, the one that the path is named after."""
    host, _, port = (route.upstream or "").partition(":")
    peer = peer_of(Failure("", "", host=host or None, port=port or None), route.entity, topology, addresses)
    if peer in topology.names:
        return peer
    parts = set(map(spelt, (route.path or "").split("/"))) - {"", "api", "service"}
    behind = topology.downstream(route.entity) or topology.names
    # A team's prefix, as in `shop-cart`, is seldom part of a path.
    named = [name for name in behind if parts & {spelt(name), spelt(name.partition("-")[2])}]
    return named[0] if len(named) == 1 and named[0] != route.entity else None


def _requests(table: pa.Table) -> Iterator[_Request]:
    """A sample of requests, oldest first, without client disconnects (499)."""
    chosen = np.random.default_rng(0).permutation(table.num_rows)[:_SAMPLE]
    for row in table.take(chosen).sort_by("time").select(["time", "message"]).to_pylist():
        fields = read_event(row["message"] or "").fields
        path, status = value_of(fields, "path") or "", value_of(fields, "status") or ""
        if path.startswith("/") and status.isdecimal() and status != _HUNG_UP:
            parts = ("*" if _ID.fullmatch(part) else part for part in path.partition("?")[0][1:].split("/"))
            # Istio names a cluster `outbound|80||host`.
            upstreams = (
                fields[key].rpartition("|")[2] for key in KEYS["upstream"] if fields.get(key, "-") != "-"
            )
            has_failed = bool(re.fullmatch(_FAILED, status))
            yield _Request(row["time"], status, has_failed, tuple(parts), tuple(dict.fromkeys(upstreams)))


def _worst(service: str, requests: Sequence[_Request]) -> FailingRoute | None:
    """The path or upstream with the most failures. On a tie, the most specific path."""
    groups: dict[tuple[str, ...] | str, list[_Request]] = defaultdict(list)
    for request in requests:
        for depth in range(len(request.path), 0, -1):
            groups[request.path[:depth]].append(request)
        for upstream in request.upstreams:
            groups[upstream].append(request)
    found = (_failing(service, key, own, requests) for key, own in groups.items() if len(own) >= _LEAST)
    return max(filter(None, found), key=lambda one: (one.failed, len(one.path or "")), default=None)


def _failing(
    service: str, key: tuple[str, ...] | str, own: Sequence[_Request], everyone: Sequence[_Request]
) -> FailingRoute | None:
    start = (
        len(own) - 1 - int(np.argmax(np.cumsum([1 if one.has_failed else -_OUTWEIGHS for one in own[::-1]])))
    )
    failures, members = [one for one in own[start:] if one.has_failed], set(own)
    if len(failures) < _LEAST or everyone[-1].time - failures[-1].time > _STOPPED:
        return None
    began = failures[0].time
    others = [one for one in everyone if one.time >= began and one not in members]
    well = [one for one in others if not one.has_failed]
    if len(well) < max(_LEAST, (1 - _STRAY_FAILURES) * len(others)):
        return None
    status = Counter(one.status for one in failures).most_common(1)[0][0]
    used_to_work = any(not one.has_failed for one in own[:start])
    # Ignore scanners: a 404 under a top-level path that never succeeds is background noise.
    is_stray = not status.startswith("5") and failures[0].path[0] not in {one.path[0] for one in well}
    if not used_to_work and (is_stray or everyone[-1].time - began > _STANDING):
        return None
    path, upstream = None, key if isinstance(key, str) else None
    if isinstance(key, tuple):
        path = "/" + "/".join(key) + "/…" * any(len(one.path) > len(key) for one in failures)
        upstream = next(
            (name for name in failures[0].upstreams if all(name in one.upstreams for one in failures)), None
        )
    return FailingRoute(
        entity=service,
        onset=began if used_to_work or began - everyone[0].time > _STOPPED else None,
        strength=_STRENGTH,
        path=path,
        upstream=upstream,
        is_one_of_a_pool=path is None
        and not {one.path for one in well}.isdisjoint(one.path for one in failures),
        status=int(status),
        failed=len(failures),
        total=len(own) - start,
        others_well=len(well) / len(others),
    )
