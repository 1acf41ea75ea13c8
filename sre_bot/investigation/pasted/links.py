"""Turns a link to a vendor's page into queries of our own tables. The link itself is never fetched."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from datetime import timedelta
from functools import partial

from sre_bot.config.durations import parse_duration
from sre_bot.investigation.pasted.address import Address, Lookup, Window, newest, select
from sre_bot.investigation.pasted.traces import trace_lookup
from sre_bot.sources.table import Row

_MOST_QUERIES = 4
_LINES_AROUND = 20
_VARIABLE = re.compile(r"\$\{(\w+)(?::\w+)?\}|\$([A-Za-z_]\w*)|\[\[(\w+)\]\]")
_INTERVALS = ("__rate_interval", "__interval", "__auto")
_LOG_QUERY = re.compile(r"\{[^}]*\}\s*(?:\||!=|!~)")


def _datadog(link: Address, schema: str) -> Iterator[Lookup]:
    window = link.window(link.get("from_ts", "start"), link.get("to_ts", "end"))
    query = link.get("query")
    if trace := link.at(r"/apm/trace/(\w+)"):
        yield trace_lookup(trace[1])
    elif monitor := link.at(r"/monitors/(\d+)(?:/status)?"):

        def its_metric(rows: Sequence[Row]) -> list[Lookup]:
            purpose = "The linked monitor's metric"
            return [select("sre.metrics", purpose, window, query=row["query"], source=schema) for row in rows]

        by_id = f"WHERE CAST(id AS TEXT) = '{monitor[1]}'"
        yield select(f"{schema}.monitors", "The linked monitor", rest=by_id, then=its_metric)
    elif link.at("/logs(?:/analytics|/livetail)?"):
        yield newest(select(f"{schema}.logs", "The linked log search", window, query=query))
    elif link.at("/apm/traces"):
        yield newest(select(f"{schema}.spans", "The linked span search", window, query=query))
    elif link.at("/event/(?:explorer|stream)"):
        yield newest(select(f"{schema}.events", "The linked events", window, query=query))
    elif link.at("/metric/explorer") and (metric := link.get("exp_metric")):
        query = f"{link.get('exp_agg') or 'avg'}:{metric}{{{link.get('exp_scope') or '*'}}}"
        query += f" by {{{group}}}" if (group := link.get("exp_group")) else ""
        yield select(f"{schema}.metrics", "The linked metric", window, query=query)
    elif service := link.at(r"/apm/(?:services?/|entity/service:)([\w.-]+)(?:/.*)?"):
        where = {"service": service[1], "environment": link.get("env")}
        yield select("sre.metrics", "The linked service's metrics", window, then=None, **where)
    elif board := link.at(r"/dashboard/(\w+-\w+-\w+)(?:/.*)?"):
        yield select(
            f"{schema}.dashboards", "The linked dashboard's name; its graphs cannot be read", id=board[1]
        )


def _prometheus(link: Address, schema: str) -> Iterator[Lookup]:
    for graph in (f"g{number}" for number in range(_MOST_QUERIES)):
        if query := link.get(f"{graph}.expr"):
            length = parse_duration(link.get(f"{graph}.range_input") or "1h")
            window = link.window("", link.get(f"{graph}.end_input", f"{graph}.moment_input"), length)
            yield select(f"{schema}.query_range", "The linked graph", window, query=query)


def _grafana(link: Address, schema: str) -> Iterator[Lookup]:
    if board := link.at(r"/d(?:-solo)?/([\w-]+)(?:/[^/]*)?"):
        window = link.window(link.get("from"), link.get("to"), timedelta(hours=6))
        panels = partial(_panel_queries, link, schema, window)
        yield select(f"{schema}.panels", "The linked dashboard's panels", dashboard=board[1], then=panels)
    elif link.at("/explore"):
        panes = json.loads(link.get("panes") or "{}").values() or [json.loads(link.get("left") or "{}")]
        for pane in panes:
            times = pane.get("range") or {}
            window = link.window(str(times.get("from", "")), str(times.get("to", "")))
            for each in pane.get("queries", ()):
                named = each.get("datasource") or pane.get("datasource")
                source = named if isinstance(named, dict) else {"uid": named}
                if query := each.get("expr"):
                    yield _through_grafana(schema, "The linked query", query, window, source)
                elif re.fullmatch("[0-9a-f]{16,32}", each.get("query", "")):
                    yield trace_lookup(each["query"])


def _panel_queries(link: Address, schema: str, window: Window, panels: Sequence[Row]) -> list[Lookup]:
    """The queries of a dashboard's panels, except those with a variable that the link does not set."""

    def value(match: re.Match[str]) -> str:
        name = next(filter(None, match.groups()))
        given = [
            ".*" if each in ("All", "$__all") else each for each in link.parameters.get(f"var-{name}", ())
        ]
        if name == "__range":
            return f"{(window[1] - window[0]).total_seconds():.0f}s"
        return "5m" if name in _INTERVALS else "|".join(given) or match[0]

    shown = link.get("viewPanel", "panelId", "editPanel").removeprefix("panel-")
    chosen = [row for row in panels if row["query"] and (not shown or row["url"].endswith(f"={shown}"))]
    queries = {_VARIABLE.sub(value, row["query"]): row["title"] for row in chosen}
    source = {"uid": link.get("var-datasource")}
    return [
        _through_grafana(schema, f"The panel {title}", query, window, source)
        for query, title in queries.items()
        if not _VARIABLE.search(query)
    ][:_MOST_QUERIES]


def _through_grafana(schema: str, purpose: str, query: str, window: Window, source: Row) -> Lookup:
    is_loki = source["type"] == "loki" if source.get("type") else _LOG_QUERY.search(query) or query[0] == "{"
    table = "promql" if not is_loki else "logs" if query.lstrip().startswith("{") else "log_metrics"
    lookup = select(f"{schema}.{table}", purpose, window, query=query, datasource=source.get("uid"))
    return newest(lookup) if table == "logs" else lookup


def _sentry(link: Address, schema: str) -> Iterator[Lookup]:
    length = parse_duration(link.get("statsPeriod") or "14d")
    window, query = link.window(link.get("start"), link.get("end"), length), link.get("query")
    if issue := link.at(r"/issues/(\d+)(?:/events/([0-9a-f]{32}))?(?:/[\w/]*)?"):
        yield select(f"{schema}.issues", "The linked issue", id=issue[1])
        yield select(f"{schema}.frames", "Its stack trace", issue_id=issue[1], event_id=issue[2])
    elif trace := link.at(r"/trace/([0-9a-f]{32})"):
        yield trace_lookup(trace[1])
    elif link.at("/issues"):
        query = " ".join(
            [query, *(f"environment:{each}" for each in link.parameters.get("environment", [])[:1])]
        )
        purpose = "The linked issue search" + (", in every project" if link.get("project") else "")
        yield select(f"{schema}.issues", purpose, window, time="last_seen", query=query.strip())
    elif link.at("/discover/(?:results|homepage)"):
        yield newest(select(f"{schema}.events", "The linked events", window, query=query))


def _github(link: Address, schema: str) -> Iterator[Lookup]:
    if (
        page := link.at(r"^/([\w.-]+/[\w.-]+)/(commit|pull|compare|blob|actions/runs|releases/tag)/(.+?)")
    ) is None:
        return
    repo, kind, rest = page.groups()
    files = partial(select, f"{schema}.commit_files", "What it changed", repo=repo)
    if kind == "commit":
        yield select(f"{schema}.commits", "The linked commit", repo=repo, sha=rest)
        yield files(sha=rest)
    elif kind == "pull":

        def merged(rows: Sequence[Row]) -> list[Lookup]:
            return [files(sha=row["merge_sha"]) for row in rows if row["merge_sha"]]

        number = int(rest.partition("/")[0])
        yield select(
            f"{schema}.pull_requests", "The linked pull request", repo=repo, number=number, then=merged
        )
    elif kind == "compare" and (ends := re.fullmatch(r"(.+?)\.{2,3}(.+)", rest)):
        yield select(f"{schema}.compare", "The linked commits", repo=repo, base=ends[1], head=ends[2])
        yield files(base=ends[1], sha=ends[2])
    elif kind == "blob":
        ref, _, path = rest.partition("/")
        lines = [int(number) for number in re.findall(r"L(\d+)", link.fragment)]
        near = f"AND line BETWEEN {lines[0] - _LINES_AROUND} AND {lines[-1] + _LINES_AROUND}" if lines else ""
        yield select(f"{schema}.contents", "The linked file", rest=near, repo=repo, ref=ref, path=path)
    elif kind == "actions/runs":
        this = f"AND url LIKE '%/runs/{int(rest.partition('/')[0])}'"
        yield select(f"{schema}.workflow_runs", "The linked workflow run", rest=this, repo=repo)
    elif kind == "releases/tag":
        yield select(f"{schema}.releases", "The linked release", repo=repo, tag=rest)


READERS: dict[str, Callable[[Address, str], Iterator[Lookup]]] = {
    "datadog": _datadog,
    "prometheus": _prometheus,
    "grafana": _grafana,
    "sentry": _sentry,
    "github": _github,
}
"""Link readers by vendor. Each takes the link and the schema of the source to query."""
