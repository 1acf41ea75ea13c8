import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from urllib.parse import quote

import pytest

from sre_bot.app.wiring import open_data
from sre_bot.config.settings import settings_from
from sre_bot.demo.company import serve_company
from sre_bot.demo.scenario import load_scenario
from sre_bot.demo.world import Span
from sre_bot.domain.asking import Asking, SharedFile
from sre_bot.domain.caller import Caller
from sre_bot.domain.events import RunState
from sre_bot.domain.run import Run
from sre_bot.investigation.pasted.address import Address
from sre_bot.investigation.pasted.digest import digest_of
from sre_bot.investigation.pasted.links import READERS
from sre_bot.investigation.pasted.reading import KEPT_OF_FILE, PasteReader
from sre_bot.investigation.pasted.traces import trace_ids_in
from sre_bot.investigation.run.journal import Journal

NOW = datetime(2027, 3, 3, 12, tzinfo=UTC)
TRACE = "4bf92f3577b34da6a3ce929d0e0e4736"
PANE = {"datasource": "loki-1", "range": {"from": "now-6h", "to": "now"}}
LOKI = {"expr": '{app="api"} |= "it\'s"', "datasource": {"type": "loki", "uid": "loki-1"}}


class Unseen:
    async def show(self, event, state):
        """Nobody is looking."""


async def pasted(settings, data, text="", files=None):
    shared = tuple(
        SharedFile(id=name, name=name, size=len(content)) for name, content in (files or {}).items()
    )
    asking = Asking(files=shared) if files else None
    run = Run(
        id=f"r{hash(text)}",
        investigation_id="i",
        kind="question",
        created_at=datetime.now(UTC),
        text=text,
        asking=asking,
    )

    async def download(file):
        return files[file.id]

    journal = Journal(run, RunState(), None, Unseen())
    return await PasteReader(settings, data, journal, Caller(investigation_id="i"), download, None).read(())


@pytest.mark.parametrize(
    ("vendor", "path", "parts"),
    [
        (
            "datadog",
            "/logs?query=service%3Aapi&from_ts=1804071600000&to_ts=1804073400000",
            ["'service:api'", "T11:00", "T11:30"],
        ),
        (
            "datadog",
            "/metric/explorer?exp_metric=cpu&exp_scope=env:prod&exp_agg=max",
            ["'max:cpu{env:prod}'"],
        ),
        ("datadog", f"/apm/trace/{TRACE}", ["sre.spans", TRACE]),
        (
            "prometheus",
            "/prom/graph?g0.expr=up&g0.range_input=2h&g0.end_input=2027-03-03%2009%3A00%3A00",
            ["'up'", "T07:00", "T09:00"],
        ),
        (
            "grafana",
            "/explore?panes=" + quote(json.dumps({"a": {**PANE, "queries": [LOKI]}})),
            [".logs", "it''s", "'loki-1'", "T06:00"],
        ),
        (
            "grafana",
            "/explore?left=" + quote(json.dumps({**PANE, "queries": [{"expr": "up"}]})),
            [".promql", "T06:00"],
        ),
        (
            "sentry",
            "/organizations/acme/issues/?query=is%3Aunresolved&statsPeriod=1h",
            ["'is:unresolved'", "T11:00"],
        ),
        ("github", "/acme/api/blob/main/src/a%20b.py#L40-L45", ["'src/a b.py'", "BETWEEN 20 AND 65"]),
        ("github", "/acme/api/compare/v1.0...v1.1", ["base = 'v1.0'", "head = 'v1.1'"]),
    ],
)
def test_a_link_keeps_its_query_and_time_range(vendor, path, parts):
    first, *_ = READERS[vendor](Address(f"https://vendor.example{path}", NOW), vendor)
    assert [part for part in parts if part not in first.sql] == [], first.sql


def test_a_dashboards_panel_gets_the_links_variables_and_none_is_guessed():
    url = "https://g.example/d/abc/api?from=now-1d/d&to=now-1d/d&var-env=prod"
    [board] = READERS["grafana"](Address(url, NOW), "grafana")
    queries = ['rate(x{env="${env}"}[$__rate_interval])', 'y{pod="$pod"}']
    [panel] = board.then([{"title": "X", "query": query, "url": "?viewPanel=1"} for query in queries])
    assert all(part in panel.sql for part in ('rate(x{env="prod"}[5m])', "03-02T00:00", "03-03T00:00"))


def test_a_short_trace_id_needs_the_word_trace():
    text = f"trace_id={TRACE[:16]} and 00-{TRACE}-00f067aa0ba902b7-01, not {TRACE[16:]} or {TRACE}12345678"
    assert trace_ids_in(text) == [TRACE[:16], TRACE]


async def test_the_links_that_the_sources_give_out_are_read_back_through_them():
    vendors = ["datadog", "sentry", "github", "prometheus", "grafana", "jaeger"]
    async with serve_company(replace(load_scenario("pool-exhaustion"), vendors=vendors)) as company:
        settings = settings_from(company.variables)
        async with open_data(settings) as data:
            for table in (
                "datadog.monitors",
                "sentry.issues",
                "github.commits WHERE repo = 'payment-service'",
                "github.pull_requests WHERE repo = 'payment-service'",
                "prometheus.query_range WHERE query = 'up'",
                "grafana.promql WHERE query = 'up'",
                "grafana.dashboards",
            ):
                [row] = (await data.query(f"SELECT url FROM {table} LIMIT 1")).records()
                found = await pasted(settings, data, f"what about {row['url']}?")
                outcomes = [
                    (each.query, each.result.report.outcome, each.result.report.error)
                    for each in found.evidence
                ]
                assert (found.unread, {each[1] for each in outcomes} - {"empty"}) == ([], {"ok"}), (
                    row,
                    outcomes,
                )

            [span] = (
                await data.query("SELECT trace_id FROM sre.spans WHERE through = 'payment-service' LIMIT 1")
            ).records()
            spans, *_ = (await pasted(settings, data, f"look at trace {span['trace_id']}")).evidence
            assert spans.result.report.outcome == "ok"

            grafana = settings.environment["GRAFANA_URL"]
            odd = await pasted(
                settings, data, f"{grafana}/explore?left=[1] {grafana}/d/a?from=soon {grafana}/goto/x"
            )
            assert (odd.evidence, len(odd.unread)) == ([], 3)


async def test_a_search_that_is_cut_says_so_and_a_long_trace_keeps_its_failing_span():
    scenario = load_scenario("pool-exhaustion")
    world, start = scenario.world, scenario.world.now - timedelta(minutes=1)
    world.spans += [Span(start, "api-gateway", "GET /price", 0.01, 200, 10**17, n) for n in range(1, 300)]
    world.spans.insert(-99, Span(start, "api-gateway", "POST /bulk", 0.01, 500, 10**17, 300))
    world.spans.sort(key=lambda span: span.time)
    async with serve_company(replace(scenario, vendors=["datadog"])) as company:
        settings = settings_from(company.variables)
        async with open_data(settings) as data:
            search = "https://app.datadoghq.com/logs?query="
            everything = await pasted(settings, data, f"{search}*")
            few = await pasted(settings, data, f"{search}service:user-service")
            trace = digest_of(await pasted(settings, data, f"trace {10**17}"))
    assert ("only the newest 1,000 rows" in digest_of(everything), few.unread) == (True, [])
    assert ("300 rows" in trace, "GET /price ×299" in trace, "POST /bulk" in trace) == (True, True, True)


async def test_a_file_is_redacted_and_capped_and_what_is_not_text_is_named():
    key = (
        b"-----BEGIN RSA PRIVATE KEY-----\n"
        + b"MIIEowIBAAKCAQEAq7BFUpkGp3+LQmlQ\n" * 9
        + b"-----END RSA PRIVATE KEY-----\n"
    )
    long = b"INFO fine " * 200 + b"\n"
    files = {
        "big.log": long * (KEPT_OF_FILE // len(long) + 40) + key + b"ERROR the end\n",
        "notepad.txt": "ERROR".encode("utf-16"),
        ".env": b"A=1",
    }
    async with open_data(settings := settings_from({})) as data:
        found = await pasted(settings, data, files=files)

    [log] = found.evidence
    lines = log.result.table["message"].to_pylist()
    assert (lines[-1], "MIIE" in "".join(lines), log.result.report.complete) == (
        "ERROR the end",
        False,
        False,
    )
    assert len("".join(lines)) <= KEPT_OF_FILE
    assert all(words in " ".join(found.unread) for words in ("last 1 MiB", "not UTF-8 text", "holds secrets"))
