"""The state of Grafana's own alert rules. The provisioning API has no state, and refuses a Viewer."""

from collections.abc import AsyncIterator
from typing import Any

from sre_bot.sources.label_sets import firing_alert, is_heartbeat, series_name
from sre_bot.sources.manifest.api import Api
from sre_bot.sources.signals import ALERTS
from sre_bot.sources.table import Column, Page, Row, Scan, Table
from sre_bot.sources.times import timestamp
from sre_bot.sources.vendors.prometheus.thresholds import split_outermost

_NOTIFYING = ("Alerting", "Recovering", "NoData", "Error")
"""A reason may follow, as in `Alerting (NoData)`. A recovering alert still fires."""


def _first_query(joined: str | None) -> str | None:
    """A rule's first query. Grafana joins them with ` | `, which also occurs inside LogQL and strings."""
    return None if joined is None else next(iter(split_outermost(joined, "|")), joined)


def _row(root: str, rule: dict[str, Any], alert: dict[str, Any]) -> Row:
    return {
        "name": rule["name"],
        "state": alert.get("state", "Normal"),
        "since": timestamp(alert.get("activeAt")),
        "labels": {"alertname": rule["name"], **(rule.get("labels") or {}), **(alert.get("labels") or {})},
        "annotations": alert.get("annotations"),
        "query": rule.get("query"),
        "url": f"{root}/alerting/grafana/{rule['uid']}/view" if rule.get("uid") else f"{root}/alerting/list",
    }


async def _rows(api: Api) -> list[Row]:
    body = (await api.http.get("/api/prometheus/grafana/api/v1/rules")).json
    return [
        _row(api.settings["GRAFANA_PUBLIC_URL"], rule, alert)
        for group in body["data"]["groups"] or ()
        for rule in group["rules"]
        if rule["type"] == "alerting"
        for alert in rule.get("alerts") or [{}]
    ]


def table(api: Api) -> Table:
    async def fetch(scan: Scan) -> AsyncIterator[Page]:
        yield Page(await _rows(api), last=True)

    columns = [
        Column("name"),
        Column("state", description="Normal, Pending, Alerting, Recovering, NoData or Error."),
        Column("since", "timestamp"),
        Column("labels", "json"),
        Column("annotations", "json"),
        Column("query"),
        Column("url"),
    ]
    return Table("alerts", "A row for each rule and label set.", columns, fetch)


def signal(api: Api) -> Table:
    async def fetch(scan: Scan) -> AsyncIterator[Page]:
        rows = [
            firing_alert(row["labels"], row["since"], api.settings.get("GRAFANA_ENVIRONMENT"))
            | {"id": series_name(row["labels"]), "query": _first_query(row["query"]), "url": row["url"]}
            for row in await _rows(api)
            if row["state"].startswith(_NOTIFYING) and not is_heartbeat(row["labels"])
        ]
        yield Page(rows, last=True)

    return ALERTS.provider(fetch)
