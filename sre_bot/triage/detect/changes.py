"""Deploys, flag flips and configuration changes anywhere near, with the diffs of those that may matter."""

import asyncio
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from sre_bot.domain.topology import OWN_CODE, Topology
from sre_bot.triage.detect.leads import Leads
from sre_bot.triage.findings import Changed, Finding, NewError
from sre_bot.triage.gather import state
from sre_bot.triage.gather.found import Found
from sre_bot.triage.gather.reader import Reader
from sre_bot.triage.gather.releases import Release, releases_from
from sre_bot.triage.gather.snapshot import CHANGE_HISTORY, LOG_HISTORY, Snapshot

_RECENT = timedelta(minutes=45)
_RECORDED_LATE = timedelta(minutes=5)
_MOST_DIFFS = 4
_MOST_NEIGHBOURS = 8


async def detect(snapshot: Snapshot) -> Iterable[Finding]:
    """Code hosts cost API calls per service, so they are asked only about services near the alert."""
    reader, window = snapshot.reader, snapshot.window(CHANGE_HISTORY)
    reads = [reader.changes(snapshot.scope, window, code_hosts=False)]
    if snapshot.near.services:
        reads.append(reader.changes(snapshot.near, window, ["deploy"], code_hosts=True))
    releases = await _releases(snapshot, await asyncio.gather(*reads))
    recent = _nearest(releases, await state.likely_onset(snapshot), snapshot.anchor)
    await read_diffs([one for one in recent if one.service in snapshot.near.services], reader)
    return map(_finding, releases)


async def test(snapshot: Snapshot, leads: Leads) -> Iterable[Finding]:
    """Reads the top suspects' commits and their neighbours' deploys. Replaces the findings of `detect`."""
    reader, window = snapshot.reader, snapshot.window(CHANGE_HISTORY)
    coded = [name for name in leads.entities if leads.topology.kind(name) in OWN_CODE]
    around = _neighbourhood(leads.entities[:3], leads.topology)
    unread = [name for name in around if name not in snapshot.near.services][:_MOST_NEIGHBOURS]
    reads = []
    if unread:
        reads.append(reader.changes(snapshot.scope.only(unread), window, ["deploy"], code_hosts=True))
    if beyond := [name for name in around if snapshot.scope.services and name not in snapshot.scope.services]:
        reads.append(reader.changes(snapshot.scope.only(beyond), window, code_hosts=False))
    if coded:
        reads.append(reader.changes(snapshot.scope.only(coded[:2]), window, ["commit"], code_hosts=True))
    known = [one.release for one in leads.known if isinstance(one, Changed)]
    # The diffs of deploys that are known already need not wait for the commits.
    found, older, _ = await asyncio.gather(
        asyncio.gather(*reads),
        _changes_when_first_seen(snapshot, leads),
        read_diffs(_worth_reading(known, leads), reader),
    )
    releases = await _releases(snapshot, found, known)
    await read_diffs(_worth_reading(releases, leads), reader)
    return [*map(_finding, releases), *older]


async def changes_before(snapshot: Snapshot, service: str, moment: datetime | None) -> list[Changed]:
    """The changes before `moment`, for trouble that began earlier than the usual window of changes covers."""
    start = snapshot.window(CHANGE_HISTORY)[0]
    if moment is None or moment > start + LOG_HISTORY:
        return []
    window = (moment - CHANGE_HISTORY, min(moment + _RECORDED_LATE, start))
    found = await snapshot.reader.changes(snapshot.scope.only([service]), window, detail=False)
    releases = await _releases(snapshot, [found])
    await read_diffs([one for one in releases if one.is_deploy][-1:], snapshot.reader)
    return list(map(_finding, releases))


async def read_diffs(releases: Sequence[Release], reader: Reader, most: int = _MOST_DIFFS) -> None:
    async def read(release: Release, sha: str) -> None:
        release.diff = await reader.diff(release.service, sha, release.base)

    unread = [(one, one.sha) for one in releases if one.sha and one.sha != one.base and one.diff is None]
    await asyncio.gather(*(read(*pair) for pair in unread[:most]))


async def _changes_when_first_seen(snapshot: Snapshot, leads: Leads) -> list[Changed]:
    """The changes from when the lead exception was first seen, which may be long before the alert."""
    lead = leads.findings[0] if leads.findings else None
    if isinstance(lead, NewError) and lead.file and not lead.failure.playbook:
        return await changes_before(snapshot, lead.entity, lead.first_ever)
    return []


async def _releases(
    snapshot: Snapshot, parts: Sequence[Found], known: Sequence[Release] = ()
) -> list[Release]:
    assumed = await snapshot.shared(state.assumed_environment)
    rows = [row for part in parts for row in part.within(assumed).rows]
    return releases_from([*(row for release in known for row in release.rows), *rows], known)


def _neighbourhood(entities: Sequence[str], topology: Topology) -> list[str]:
    """The entities, what they call, who calls them, and whoever shares a store or a node with them."""
    callees = [callee for name in entities for callee in topology.callees(name)]
    callers = [caller for name in entities for caller in topology.callers(name)]
    sharing = [other for name in entities for other in topology.sharing_a_store(name)]
    sharing += [
        other for name in entities for node in topology.nodes(name) for other in topology.residents(node)
    ]
    names = dict.fromkeys((*entities, *callees, *callers, *sharing))
    return [name for name in names if topology.kind(name) in OWN_CODE]


def _nearest(releases: Iterable[Release], onset: datetime, latest: datetime) -> list[Release]:
    recent = (one for one in releases if one.is_deploy and onset - _RECENT <= one.time <= latest)
    return sorted(recent, key=lambda release: abs(release.time - onset))


def _worth_reading(releases: Sequence[Release], leads: Leads) -> list[Release]:
    """The diffs to read, in order: any deploy near the onset, suspects' older deploys, then their newest
    commit."""
    latest = leads.onset + _RECORDED_LATE
    deployed = {release.service for release in releases if release.is_deploy}
    own = [
        release
        for release in reversed(releases)
        if release.service in leads.entities[:3] and (release.is_deploy or release.service not in deployed)
        if release.time <= latest or (release.is_deploy and release.service == leads.entities[0])
    ]
    own.sort(key=lambda release: not release.is_deploy)
    commits = [release for release in own if not release.is_deploy and release.time > leads.onset - _RECENT]
    deploys = [release for release in own if release.is_deploy]
    return list(dict.fromkeys([*_nearest(releases, leads.onset, latest), *deploys, *commits[:1]]))


def _finding(release: Release) -> Changed:
    return Changed(entity=release.service, onset=release.time, cites=release.cites, release=release)
