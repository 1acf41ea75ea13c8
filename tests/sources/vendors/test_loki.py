from collections import Counter
from datetime import UTC, datetime, timedelta
from random import Random

import pytest
from aiohttp import web

from sre_bot.demo.stand_in import StandIn
from sre_bot.demo.vendors.loki import LokiLine, serving
from sre_bot.demo.world import LogLine, World
from sre_bot.sources.table import Denied, Order, Rejected, SourceError
from sre_bot.sources.times import nanoseconds
from sre_bot.sources.vendors.loki import client
from sre_bot.summaries.log_events import read_event
from tests.sources.querying import querying
from tests.sources.scanning import reading_world
from tests.summaries.test_log_events import TRACE, TRACES

NOW = datetime(2027, 3, 4, 12, 0, tzinfo=UTC)
EVERYTHING = '{service_name=~".+"}'


def world_of(*lines):
    return World(NOW, logs=sorted(lines, key=lambda line: line.time))


def line(seconds_ago, message="hello", service="api", level="info", environment="prod"):
    return LogLine(NOW - timedelta(seconds=seconds_ago), service, level, message, environment)


@pytest.mark.parametrize(
    "stage",
    ['line_format "{{.password}}"', "regexp `=(?P<x>.+)`", 'pattern "<_>=<x>"', 'logfmt x="password"'],
)
async def test_a_query_cannot_cut_a_secret_from_its_name(stage):
    async with reading_world("loki", world_of(line(5, "password=hunter2"))) as read:
        with pytest.raises(Rejected, match="redaction"):
            await read("logs", query=f"{EVERYTHING} | {stage}")
        with pytest.raises(Rejected, match="redaction"):
            await read("metrics", query=f"count_over_time({EVERYTHING} | {stage} [5m])")
        assert not await read("logs", query=f'{EVERYTHING} |= "| pattern"')


@pytest.mark.parametrize("descending", [True, False])
@pytest.mark.parametrize("seed", range(6))
async def test_paging_has_no_gaps_or_repeats(seed, descending, monkeypatch):
    monkeypatch.setattr(client, "_LARGEST_PAGE", 9)
    random = Random(seed)
    moments = [0, 3600, *random.sample(range(1, 3600), 25)]
    inside = [
        line(ago, random.choice("ab"), random.choice(["api", "db"]))
        for ago in moments
        for _ in range(random.randint(1, 8))
    ]
    async with reading_world("loki", world_of(*inside, line(-0.000001), line(3600.000001))) as read:
        rows = await read("sre.logs", order=Order("time", descending), hint=random.choice([None, 1, 4]))
    got = Counter((row["time"], row["service"], row["message"]) for row in rows)
    assert got == Counter((one.time, one.service, one.message) for one in inside)
    assert rows.column("time") == sorted(rows.column("time"), reverse=descending)
    assert rows.cut is None


@pytest.mark.parametrize("descending", [True, False])
async def test_more_lines_at_one_instant_than_a_page_holds_is_said_and_passed(descending):
    world = world_of(line(30, "before"), *[line(20)] * 5001, line(10, "after"))
    async with reading_world("loki", world) as read:
        rows = await read("logs", query=EVERYTHING, order=Order("time", descending))
    assert Counter(rows.column("line")) == {"before": 1, "hello": 5000, "after": 1}
    assert "only 5,000 of the lines" in rows.cut


async def test_services_environments_and_levels_are_filtered_by_loki():
    odd = 'a.b"}|.+'
    world = world_of(
        line(1, "wanted", odd, "error"),
        line(2, "ERROR no label says so", "api", "unknown"),
        line(3, "similar name", "axb", "error"),
        line(4, "staging", "api", "error", "staging"),
        line(5, "ERROR is only its text", "api", "info"),
    )
    async with reading_world("loki", world) as read:
        rows = await read("sre.logs", service=[odd, "api"], environment=["prod", None], level="error")
    assert rows.column("message") == ["wanted", "ERROR no label says so"]
    assert rows.column("level") == ["error", "error"]


async def test_counts_and_labels():
    async with reading_world("loki", world_of(line(10), line(20), line(700, service="db"))) as read:
        counts = await read("metrics", query=f"sum(count_over_time({EVERYTHING}[10m]))", step=600)
        assert counts.column("value") == [1, 2]
        assert (await read("labels", name="service_name")).column("value") == ["api", "db"]
        with pytest.raises(Rejected, match="numbers, not streams"):
            await read("metrics", query=EVERYTHING)
        with pytest.raises(Rejected, match="at least one matcher"):
            await read("logs", query='{service_name=~".*"}')


async def test_the_tenant_is_sent():
    async with reading_world("loki", world_of(), LOKI_ORG_ID="other|acme") as read:
        assert await read.source.check() == "connected: 0 labels"
    async with reading_world("loki", world_of(), LOKI_ORG_ID="other") as read:
        with pytest.raises(Denied, match="LOKI_ORG_ID"):
            await read.source.check()


async def test_streams_that_name_no_service_get_the_setting_named():
    async with reading_world("loki", world_of()) as read:
        read.stand_in.intercept = lambda request: web.json_response({"status": "success", "data": ["unit"]})
        with pytest.raises(SourceError, match="set LOKI_SERVICE_LABEL to one of unit"):
            await read("sre.logs")


def stored(seconds_ago, text, place=0, pod="api-1", **metadata):
    time = nanoseconds(NOW - timedelta(seconds=seconds_ago)) + place
    return LokiLine(time, {"service_name": "api", "pod": pod}, text, metadata)


def loki_of(lines, **limits):
    return querying(StandIn(serving(lines, **limits), lambda url: {"LOKI_URL": url}), now=NOW)


async def test_an_exception_in_structured_metadata_joins_its_message():
    exception = {"exception_type": "PoolTimeout", "exception_message": "no free connection"}
    lines = [stored(5, "Request failed", severity_text="ERROR", trace_id=TRACE, tenant="acme", **exception)]
    async with loki_of(lines) as sql:
        ((message, *origin),) = await sql("SELECT message, trace_id, instance FROM sre.logs")
    event = read_event(message)
    assert (event.quote, event.fields["tenant"]) == ("PoolTimeout: no free connection", "acme")
    assert origin == [TRACE, "api-1"]


async def test_lokis_guess_at_a_level_gives_way_to_the_line():
    lines = [
        stored(4, '{"level":50,"msg":"cannot load user info"}', detected_level="info"),
        stored(3, '{"level":30,"msg":"no error"}', detected_level="error"),
        stored(2, "an error of some kind", detected_level="error"),
        stored(1, "declined", level="error"),
    ]
    async with loki_of(lines) as sql:
        rows = await sql("SELECT message FROM sre.logs WHERE level = 'error' ORDER BY time")
    assert rows == [(lines[at].line,) for at in (0, 2, 3)]


async def test_errors_without_labels_are_found_in_one_round_among_many_lines():
    lines = [stored(3000, "ERROR the only one"), *(stored(ago, "INFO fine") for ago in range(1, 500))]
    async with loki_of(lines, most_entries=100) as sql:
        assert await sql("SELECT count(*) FROM sre.logs") == [(500,)]
        assert await sql("SELECT count(*) FROM sre.logs WHERE level = 'error'") == [(1,)]
        assert len(sql.calls) == 2


@pytest.mark.parametrize("query", ["ORDER BY time", "ORDER BY time DESC", "AND level IN ('error', 'fatal')"])
@pytest.mark.parametrize("language", ["java", "python", "go"])
async def test_traces_shipped_line_by_line_are_whole_across_pages_and_pods(language, query):
    trace = TRACES[language][0]
    lines = [
        stored(ago, text, place, pod)
        for ago in range(10, 100, 10)
        for pod in ("api-1", "api-2")
        for place, text in enumerate(trace.split("\n"))
    ]
    async with loki_of(lines, most_entries=71) as sql:
        rows = await sql(f"SELECT message FROM sre.logs WHERE service = 'api' {query}")
    assert [(each.exceptions, each.frame) for each in (read_event(text) for (text,) in rows)] == 18 * [
        (read_event(trace).exceptions, read_event(trace).frame)
    ]


@pytest.mark.parametrize(
    ("where", "complete"),
    [
        ("time > now() - INTERVAL 30 DAY", False),
        ("time BETWEEN now() - INTERVAL 20 DAY AND now() - INTERVAL 19 DAY", False),
        ("time > now() - INTERVAL 6 DAY", True),
        ("time > now() - INTERVAL 6 DAY AND service = 'quiet'", True),
    ],
)
async def test_a_range_past_retention_is_incomplete(where, complete):
    async with loki_of([stored(hours * 3600, "INFO fine") for hours in range(168)]) as sql:
        report = await sql.report(f"SELECT count(*) FROM sre.logs WHERE {where}")
    assert report.complete == complete
    assert complete or "past its retention" in report.gaps[0].reason
