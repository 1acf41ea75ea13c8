from collections import Counter
from datetime import UTC, datetime, timedelta
from random import Random

import pytest
from aiohttp import web

from sre_bot.demo.world import LogLine, World
from sre_bot.sources.log_levels import level_of
from sre_bot.sources.table import Denied, Order, Rejected, SourceError
from sre_bot.sources.vendors.loki import client
from tests.sources.scanning import reading_world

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
        assert await read.source.check() == "connected: 2 labels"
    async with reading_world("loki", world_of(), LOKI_ORG_ID="other") as read:
        with pytest.raises(Denied, match="LOKI_ORG_ID"):
            await read.source.check()


async def test_streams_that_name_no_service_get_the_setting_named():
    async with reading_world("loki", world_of()) as read:
        read.stand_in.intercept = lambda request: web.json_response({"status": "success", "data": ["unit"]})
        with pytest.raises(SourceError, match="set LOKI_SERVICE_LABEL to one of unit"):
            await read("sre.logs")


@pytest.mark.parametrize(
    ("text", "level"),
    [
        ('{"msg": "no ERROR here", "level": "info"}', "info"),
        ('{"level":50,"msg":"x"}', "error"),
        ("ts=1 level=warning msg=x", "warn"),
        ("2027-03-04 12:00:00,123 CRITICAL app: x", "fatal"),
        ("2027/03/04 12:00:00 [error] 7#7: x", "error"),
        ("E0304 12:00:00.000 1 x.go:1] x", "error"),
        ("panic: runtime error: index out of range", "fatal"),
        ("stress: info: [1] dispatching hogs", "info"),
        ("GET /errors 200 with no error at all", None),
    ],
)
def test_levels_in_text(text, level):
    assert level_of(text) == level
