"""Deploy, flag and configuration events as the `changes` signal."""

import re
from collections.abc import AsyncIterator, Iterable
from dataclasses import replace
from operator import itemgetter

from sre_bot.sources.json_paths import pick, tag
from sre_bot.sources.scans import collect
from sre_bot.sources.signals import CHANGES
from sre_bot.sources.table import Page, Row, Scan, Table
from sre_bot.summaries.log_events.fields import flattened

# These sources make up most of the stream, and report symptoms rather than changes.
_NOT_CHANGES = "-source:(alert OR watchdog OR error_tracking OR kubernetes OR containerd OR docker)"
_KINDS = {
    "flag": re.compile(r"\bflags?\b|launchdarkly|unleash|flagsmith|statsig"),
    "deploy": re.compile(r"\bdeploy|\breleased?\b|\broll(ed|ing)? ?(out|back)\b|argocd|spinnaker"),
    "config": re.compile(r"\bconfig|terraform|ansible|puppet"),
}
_WORKLOAD = re.compile(r"(Deployment|StatefulSet|DaemonSet|ReplicaSet|Rollout) \S+ ")
_SCALING = re.compile(r"(?i)replicas|^status\.|generation|resource_?version|managed_?fields")
_RESOURCE_KINDS = {"feature_flag": "flag", "configuration": "config"}


def changes_signal(events: Table) -> Table:
    async def fetch(scan: Scan) -> AsyncIterator[Page]:
        search = replace(scan, equals={**scan.equals, "query": (_NOT_CHANGES,)}, columns=None, page_hint=None)
        page = await collect(events.fetch(replace(search, order=None)))
        changes, unclear = _changes(sorted(page.rows, key=itemgetter("time")))
        note = (
            f"left out {unclear} update(s) of a workload that show no new version or setting, as scaling does"
        )
        yield replace(page, rows=changes[::-1], note=note if unclear else page.note)

    return CHANGES.provider(fetch, [key for key in events.keys if not key.argument])


def _changes(events: Iterable[Row]) -> tuple[list[Row], int]:
    """The changes, and how many workload updates were dropped because they showed no change to the pods."""
    changes, unclear = [], 0
    running: dict[tuple[str | None, str | None], str | None] = {}
    for event in events:
        if not (kind := _kind(event)):
            continue
        change, place = _change(event, kind), (event["service"], event["environment"])
        is_workload_update = event["source"] == "change_tracking" and _WORKLOAD.match(event["title"] or "")
        if not is_workload_update or _changed_the_pods(event, running.get(place)):
            changes.append(change)
        else:
            unclear += 1
        if kind == "deploy" and change["version"]:
            running[place] = change["version"]
    return changes, unclear


def _changed_the_pods(event: Row, running: str | None) -> bool:
    """Change tracking says "deployed" of any update to a workload, even one that only scaled it."""
    before, after = (pick(name, event["attributes"]) for name in ("prev_value", "new_value"))
    if isinstance(before, dict) and isinstance(after, dict):
        old, new = flattened(before), flattened(after)
        return any(
            old.get(key) != new.get(key) and not _SCALING.search(key) for key in old.keys() | new.keys()
        )
    version, previous = tag(event["tags"], "version"), tag(event["tags"], "previous_version") or running
    return bool(version and previous and version != previous)


def _kind(event: Row) -> str | None:
    if kind := _RESOURCE_KINDS.get(pick("changed_resource.type", event["attributes"])):
        return kind
    words = f"{event['source']} {event['title']}".lower().replace("_", " ")
    return next((kind for kind, pattern in _KINDS.items() if pattern.search(words)), None)


def _change(event: Row, kind: str) -> Row:
    tags, attributes = event["tags"], event["attributes"]
    version = tag(tags, "version")
    previous = tag(tags, "previous_version") if kind == "deploy" else None
    deployed = (tag(tags, "git.commit.sha") or version) if kind == "deploy" else None
    return {
        **{name: event[name] for name in ("time", "service", "environment", "title", "url")},
        "kind": kind,
        "author": pick("author.name", attributes) or tag(tags, "author") or tag(tags, "user"),
        "ref": deployed or pick("changed_resource.name", attributes),
        "previous_ref": previous,
        "previous_version": previous,
        "version": version if kind == "deploy" else None,
        "detail": event["message"] or None,
    }
