"""Log groups and their events, through the API that is not billed by the gigabyte."""

from collections.abc import AsyncIterator
from urllib.parse import quote

from sre_bot.sources.log_levels import level_of
from sre_bot.sources.scans import bounds, merged, together
from sre_bot.sources.signals import LOGS
from sre_bot.sources.table import Column, Key, Page, Row, Scan, Table
from sre_bot.sources.times import from_epoch, milliseconds
from sre_bot.sources.vendors.cloudwatch.client import Aws

_MOST_GROUPS = 10
_MOST_PAGES = 2


def _group_page(aws: Aws, group: str) -> str:
    return aws.console(f"logsV2:log-groups/log-group/{quote(group, safe='').replace('%', '$25')}")


async def _groups(aws: Aws) -> list[str]:
    return [group["logGroupName"] for group in await aws.listing("describe_log_groups", "logGroups")]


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
        yield Page(rows, last=last)


def groups_table(aws: Aws) -> Table:
    async def fetch(scan: Scan) -> AsyncIterator[Page]:
        yield Page([{"name": name, "url": _group_page(aws, name)} for name in await _groups(aws)], last=True)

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
    """A group goes by the last part of its name, or by all of it where that is an alias."""
    return group if group in asked else group.rpartition("/")[2]


async def _newest(aws: Aws, group: str, service: str, scan: Scan) -> Page:
    rows: list[Row] = []
    pages = _events(aws, group, scan)
    for _ in range(_MOST_PAGES):
        page = await anext(pages)
        rows += [
            {name: row[name] for name in ("time", "message", "url")}
            | {"service": service, "environment": aws.environment, "level": level_of(row["message"])}
            for row in page.rows
        ]
        if page.last:
            return Page(rows)
    return Page(rows, cut=f"read only the newest {len(rows):,} lines of {group}; ask for less time")


def signal(aws: Aws) -> Table:
    async def fetch(scan: Scan) -> AsyncIterator[Page]:
        asked = scan.equals.get("service", ())
        groups = [group for group in await _groups(aws) if not asked or _service(group, asked) in asked]
        reads = (_newest(aws, group, _service(group, asked), scan) for group in groups[:_MOST_GROUPS])
        pages = [await together(reads)]
        if len(groups) > _MOST_GROUPS:
            pages.append(Page([], f"read {_MOST_GROUPS} of {len(groups)} log groups; ask for fewer services"))
        yield merged(pages)

    return LOGS.provider(fetch, [Key("service", batch=1000, exact=False)])
