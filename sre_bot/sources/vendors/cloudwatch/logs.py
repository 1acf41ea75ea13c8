"""Log groups and their events, through the API that is not billed by the gigabyte."""

import asyncio
import re
from collections.abc import AsyncIterator, Sequence
from dataclasses import replace
from datetime import timedelta
from urllib.parse import quote

from sre_bot.domain.base import utc_now
from sre_bot.sources.log_rows import StoredLine, log_row, whole_entries
from sre_bot.sources.scans import bounds, merged, one_page, together
from sre_bot.sources.signals import LOGS
from sre_bot.sources.table import Column, Key, Page, Row, Scan, Table, Unseen
from sre_bot.sources.times import from_epoch, milliseconds
from sre_bot.sources.vendors.cloudwatch.client import Aws, Item

_MOST_GROUPS = 10
_MOST_PAGES = 2
_MOST_CALLS = 10
"""For one group. A page may be empty and still not be the last."""
_MOST_LISTING_PAGES = 4
_SHORTEST_RETENTION = timedelta(days=1)
_GROUP_NAME = re.compile(r"[\w./#-]+", re.ASCII)
_ALIAS = "add the name of its log group to its `aliases` in sre-bot.yaml"


def _group_page(aws: Aws, group: str) -> str:
    return aws.console(f"logsV2:log-groups/log-group/{quote(group, safe='').replace('%', '$25')}")


async def _listed(aws: Aws, pages: int, **filters: str) -> tuple[list[Item], bool]:
    return await aws.warm.get(
        ("log groups", *filters.items()),
        lambda: aws.listing("describe_log_groups", "logGroups", pages, **filters),
    )


async def _groups(aws: Aws, names: Sequence[str]) -> tuple[list[str], bool]:
    """Log groups that include these services', and whether the list is complete. A call lists only 50."""
    listings = [await _listed(aws, 1)]
    if names and not listings[0][1]:
        searches = (
            _listed(aws, _MOST_LISTING_PAGES, logGroupNamePattern=name)
            for name in names
            if _GROUP_NAME.fullmatch(name)
        )
        listings = await asyncio.gather(*searches)
    groups = dict.fromkeys(group["logGroupName"] for found, _ in listings for group in found)
    return list(groups), all(is_whole for _, is_whole in listings)


async def _past_retention(aws: Aws, group: str, scan: Scan) -> str | None:
    age = utc_now() - bounds(scan)[0]
    if age <= _SHORTEST_RETENTION:
        return None
    # A search by pattern leaves out the retention.
    found, _ = await _listed(aws, 1, logGroupNamePrefix=group)
    days = next((one.get("retentionInDays") for one in found if one["logGroupName"] == group), None)
    return (
        f"{group} keeps lines for {days} day(s), and the range starts before that"
        if days and age > timedelta(days)
        else None
    )


async def _events(aws: Aws, group: str, scan: Scan) -> AsyncIterator[Page]:
    url = _group_page(aws, group)
    start, end = map(milliseconds, bounds(scan))
    window = {"startTime": start, "endTime": end + 1}
    filters = {"logGroupName": group, "filterPattern": scan.one("pattern"), "startFromHead": False}
    async for answer, last in aws.pages("filter_log_events", **window, **filters):
        rows = [
            {
                "time": from_epoch(event["timestamp"], "ms"),
                "stream": event.get("logStreamName"),
                "message": event["message"].rstrip("\r\n"),
                "url": url,
            }
            for event in answer["events"]
        ]
        yield Page(rows, await _past_retention(aws, group, scan) if last else None, last=last)


def groups_table(aws: Aws) -> Table:
    async def fetch(scan: Scan) -> AsyncIterator[Page]:
        async for answer, last in aws.pages("describe_log_groups"):
            names = [group["logGroupName"] for group in answer["logGroups"]]
            yield Page([{"name": name, "url": _group_page(aws, name)} for name in names], last=last)

    return Table("log_groups", "", [Column("name"), Column("url")], fetch)


def table(aws: Aws) -> Table:
    columns = [
        Column("log_group"),
        Column("pattern", description="A CloudWatch filter pattern."),
        Column("time", "timestamp"),
        *map(Column, ("stream", "message", "url")),
    ]
    keys = [Key("log_group", required=True, argument=True), Key("pattern", argument=True)]
    return Table("logs", "", columns, lambda scan: _events(aws, scan.one("log_group"), scan), keys, LOGS.time)


def _service(group: str, asked: tuple[str, ...]) -> str:
    """A log group's service: the last part of its name, or the whole name if that is an alias."""
    return group if group in asked else group.rpartition("/")[2]


async def _newest(aws: Aws, group: str, service: str, scan: Scan) -> Page:
    rows: list[Row] = []
    pages, filled = _events(aws, group, scan), 0
    for _ in range(_MOST_CALLS):
        page = await anext(pages)
        rows += page.rows
        if page.last:
            return Page(_entries(aws, service, rows), page.cut)
        if (filled := filled + bool(page.rows)) == _MOST_PAGES:
            break
    read = (
        f"read only the newest {len(rows):,} lines of {group}"
        if rows
        else f"did not finish searching {group}"
    )
    return Page(_entries(aws, service, rows), cut=f"{read}; ask for less time")


def _entries(aws: Aws, service: str, events: list[Row]) -> list[Row]:
    """The events come newest first, or oldest first from an API that does not know `startFromHead`."""
    newest_first = bool(events) and events[0]["time"] > events[-1]["time"]
    ordered = sorted(reversed(events) if newest_first else events, key=lambda event: event["time"])
    return [
        log_row(entry.text)
        | {"time": entry.time, "instance": entry.fields["stream"], "url": entry.fields["url"]}
        | {"service": service, "environment": aws.environment}
        for entry in whole_entries([StoredLine(e["stream"], e["time"], e["message"], e) for e in ordered])
    ]


def signal(aws: Aws) -> Table:
    async def read(scan: Scan) -> Page:
        asked = scan.equals.get("service", ())
        listed, is_whole = await _groups(aws, asked)
        groups = {
            group: _service(group, asked) for group in listed if not asked or _service(group, asked) in asked
        }
        pages = [await together(_newest(aws, *group, scan) for group in list(groups.items())[:_MOST_GROUPS])]
        if len(groups) > _MOST_GROUPS:
            known = f"{len(groups)}{'' if is_whole else ' or more'}"
            pages.append(Page([], f"read {_MOST_GROUPS} of {known} log groups; ask for fewer services"))
        elif not is_whole:
            pages.append(Page([], "too many log groups have such a name to list them all"))
        unseen = [Unseen(name, "no log group", _ALIAS) for name in asked if name not in groups.values()]
        return replace(merged(pages), unseen=unseen, seen=list(groups.values()))

    return LOGS.provider(one_page(read), [Key("service", batch=1000, exact=False)])
