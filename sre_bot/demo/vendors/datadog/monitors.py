"""Monitors, and what Datadog's Slack app posts about them."""

from html import escape
from typing import Any

from sre_bot.demo.vendors.datadog.stored import metric_for
from sre_bot.demo.vendors.strict_api import CheckedRequest, StrictApi, bounded, stamp, window
from sre_bot.demo.world import Monitor, World
from sre_bot.sources.times import milliseconds

_WINDOW_SECONDS = 300
_COLOURS = {"Triggered": "a30200", "Warn": "daa038", "Recovered": "2eb886"}


def add_routes(api: StrictApi, world: World) -> None:
    def monitors(asked: CheckedRequest) -> Any:
        found = [
            _monitor(one, "group_states" in asked.query) for one in world.monitors if one.sender == "datadog"
        ]
        if "page" not in asked.query:
            return found
        size = bounded(asked.query.get("page_size"), 100, 1000)
        return window(found, int(asked.query["page"]) * size, size)

    api.add("GET /api/v1/monitor", monitors, "group_states with_downtimes page page_size")


def alert_post(world: World, monitor: Monitor) -> dict[str, Any]:
    """The fields of the Slack message, without its channel and time."""
    time = monitor.resolved_at or monitor.fired_at or world.now
    state = "Recovered" if monitor.resolved_at else "Triggered" if monitor.severity == "critical" else "Warn"
    wanted = (monitor.service, monitor.environment, monitor.family, monitor.metric)
    series = [one for one in world.series if (one.service, one.environment, one.family, one.name) == wanted]
    value = "".join(f"\n\nMetric value: {_scaled(monitor, one.at(time))}" for one in series)
    # If the monitor's message gives a figure, leave out the measured value, which would differ.
    value = "" if any(map(str.isdigit, monitor.message)) else value
    link = (
        f"https://app.datadoghq.com/monitors/{monitor.id}?from_ts={milliseconds(time) - 900_000}"
        f"&to_ts={milliseconds(time) + 300_000}&link_source=monitor_notif&link_monitor_id={monitor.id}"
        f"&link_event_ts={int(time.timestamp())}"
    )
    attachment = {
        "id": 1,
        "fallback": f"{state}: {monitor.title}",
        "color": _COLOURS[state],
        "title": f"{state}: {monitor.title}",
        "title_link": link,
        "text": escape(f"{monitor.message}\n@slack-alerts\n\n`{_query(monitor)}`{value}", quote=False),
        "mrkdwn_in": ["fields", "text"],
        "fields": [
            {"title": "Tags", "value": ", ".join(_tags(monitor)), "short": True},
            {"title": "Notified", "value": "@slack-alerts", "short": True},
        ],
    }
    return {
        "type": "message",
        "user": "U0DATADOG00",
        "bot_id": "B0DATADOG00",
        "app_id": "A0DATADOG00",
        "bot_profile": {"id": "B0DATADOG00", "app_id": "A0DATADOG00", "name": "Datadog"},
        "text": "",
        "attachments": [attachment],
    }


def _tags(monitor: Monitor) -> list[str]:
    return [f"env:{monitor.environment}", f"service:{monitor.service}"]


def _scaled(monitor: Monitor, value: float) -> float:
    metric = metric_for(monitor.family, monitor.metric)
    return round(value * _WINDOW_SECONDS) if metric.is_count else round(value * metric.scale, 3)


def _query(monitor: Monitor) -> str:
    metric = metric_for(monitor.family, monitor.metric)
    measured = f"{metric.aggregator}:{metric.name}{{{','.join(_tags(monitor))}}}"
    evaluated = f"sum(last_5m):{measured}.as_count()" if metric.is_count else f"avg(last_5m):{measured}"
    return f"{evaluated} > {_scaled(monitor, monitor.threshold)}"


def _monitor(monitor: Monitor, with_groups: bool) -> dict[str, Any]:
    firing = monitor.fired_at and not monitor.resolved_at
    status = "OK" if not firing else "Alert" if monitor.severity == "critical" else "Warn"
    times = {"last_triggered_ts": monitor.fired_at, "last_resolved_ts": monitor.resolved_at}
    group = {"name": "*", "status": status} | {
        name: int(time.timestamp()) for name, time in times.items() if time
    }
    changed = monitor.resolved_at or monitor.fired_at
    return {
        "id": monitor.id,
        "type": "query alert",
        "name": monitor.title,
        "message": monitor.message,
        "query": _query(monitor),
        "tags": _tags(monitor),
        "overall_state": status,
        "overall_state_modified": changed and stamp(changed),
        "matching_downtimes": [],
        **({"state": {"groups": {"*": group}}} if with_groups else {}),
    }
