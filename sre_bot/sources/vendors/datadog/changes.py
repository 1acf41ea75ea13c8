"""Deploy, flag and configuration events as the `changes` signal."""

import re
from collections.abc import AsyncIterator
from dataclasses import replace

from sre_bot.sources.json_paths import pick, tag
from sre_bot.sources.signals import CHANGES
from sre_bot.sources.table import Page, Row, Scan, Table

# These make up most of the stream, and report what happened to a service rather than what was done to it.
_NOT_CHANGES = "-source:(alert OR watchdog OR error_tracking OR kubernetes OR containerd OR docker)"
_KINDS = {
    "flag": re.compile(r"\bflags?\b|launchdarkly|unleash|flagsmith|statsig"),
    "deploy": re.compile(r"\bdeploy|\breleased?\b|\broll(ed|ing)? ?(out|back)\b|argocd|spinnaker"),
    "config": re.compile(r"\bconfig|terraform|ansible|puppet"),
}
_RESOURCE_KINDS = {"feature_flag": "flag", "configuration": "config"}


def changes_signal(events: Table) -> Table:
    async def fetch(scan: Scan) -> AsyncIterator[Page]:
        search = replace(scan, equals={**scan.equals, "query": (_NOT_CHANGES,)}, columns=None, page_hint=None)
        async for page in events.fetch(search):
            yield replace(page, rows=[_change(row, kind) for row in page.rows if (kind := _kind(row))])

    return CHANGES.provider(fetch, [key for key in events.keys if not key.argument], events.orders)


def _kind(event: Row) -> str | None:
    if kind := _RESOURCE_KINDS.get(pick("changed_resource.type", event["attributes"])):
        return kind
    words = f"{event['source']} {event['title']}".lower().replace("_", " ")
    return next((kind for kind, pattern in _KINDS.items() if pattern.search(words)), None)


def _change(event: Row, kind: str) -> Row:
    tags, attributes = event["tags"], event["attributes"]
    version = tag(tags, "version")
    deployed = (tag(tags, "git.commit.sha") or version) if kind == "deploy" else None
    return {
        **{name: event[name] for name in ("time", "service", "environment", "title", "url")},
        "kind": kind,
        "author": pick("author.name", attributes) or tag(tags, "author") or tag(tags, "user"),
        "ref": deployed or pick("changed_resource.name", attributes),
        "version": version if kind == "deploy" else None,
        "detail": event["message"] or None,
    }
