"""Outcomes, signals, evidence, redaction and the cache."""

import asyncio
from dataclasses import replace
from datetime import UTC, datetime, timedelta, timezone

import pyarrow as pa
import pytest

from sre_bot.config.limits import SqlLimits
from sre_bot.domain.base import utc_now
from sre_bot.domain.caller import Caller
from sre_bot.domain.evidence import Outcome
from sre_bot.domain.services import Service, ServiceMap
from sre_bot.redact import Redactor
from sre_bot.sources.signals import ALERTS, LOGS, METRICS
from sre_bot.sources.table import Column, Denied, Key, Page, RateLimited, SourceError, Table
from sre_bot.sql.layer import DataLayer
from tests.sql.shop import AT_NOW, NOW, Api, Shop, log_rows, rows_of, source

LINE = {"time": NOW, "service": "api", "message": "hello"}


def giving(*steps):
    """A fetch that yields pages, raises errors and waits for events, in turn."""

    async def fetch(scan):
        for step in steps:
            if isinstance(step, Exception):
                raise step
            if isinstance(step, asyncio.Event):
                await step.wait()
            else:
                yield step if isinstance(step, Page) else Page(step)

    return fetch


def logs_from(**fetches):
    return [source(name, signals=[LOGS.provider(fetch)]) for name, fetch in fetches.items()]


async def test_each_way_of_getting_nothing_has_its_own_outcome():
    sources = logs_from(
        empty=giving([]),
        denied=giving(Denied("the key lacks logs_read")),
        rate_limited=giving(RateLimited("try in 30 s")),
        failed=giving(KeyError("data")),
    )
    async with DataLayer(sources) as data:
        for each in sources:
            result = await data.query(f"SELECT message FROM sre.logs WHERE source = '{each.name}'", AT_NOW)
            assert result.report.outcome == each.name
        result = await data.query("SELECT count(*) FROM sre.logs WHERE source = 'denied'", AT_NOW)
    assert result.report.error == "Denied (sre.logs): the key lacks logs_read"
    assert result.table.num_columns == 0


async def test_whatever_a_provider_leaves_out_is_a_gap_beside_the_rows_that_came():
    never = asyncio.Event()
    sources = logs_from(
        fine=giving([LINE]),
        cut=giving(Page([LINE | {"service": "b"}], cut="the vendor timed out")),
        broken=giving([LINE | {"service": "c"}], SourceError("502")),
        stalled=giving([LINE | {"service": "d"}], never),
        silent=giving(never),
    )
    picky = source("picky", signals=[LOGS.provider(giving([LINE]), [Key("service", required=True)])])
    async with DataLayer([*sources, picky]) as data:
        await data.query("SELECT 1")
        result = await data.query(
            "SELECT source FROM sre.logs", Caller(now=NOW, patience=timedelta(seconds=0.5))
        )
    assert result.table["source"].to_pylist() == ["fine", "cut", "broken", "stalled"]
    assert [origin.name for origin in result.report.origins] == ["fine", "cut", "broken", "stalled"]
    assert {gap.source: gap.outcome for gap in result.report.gaps} == {
        "Picky": Outcome.INVALID,
        "Cut": Outcome.PARTIAL,
        "Broken": Outcome.FAILED,
        "Stalled": Outcome.PARTIAL,
        "Silent": Outcome.FAILED,
    }
    assert not result.report.complete


async def test_caps_say_how_to_narrow_the_query():
    async with DataLayer(Shop().sources(), limits=SqlLimits(rows=10)) as data:
        capped = await data.query("FROM a.logs", AT_NOW)
        sampled = await data.query("FROM a.logs ORDER BY time DESC", Caller(now=NOW, max_pages=1))
    assert capped.report.notes[-1] == (
        "A (a.logs) incomplete: stopped after 14 rows; shorten the range of time, "
        "or filter on service, level with = or IN, or use count(*) by level, service"
    )
    assert (sampled.report.outcome, sampled.report.api_calls) == (Outcome.PARTIAL, 1)


async def test_signals_expand_aliases_and_say_when_nobody_can_answer():
    api = Api([LINE, {**LINE, "service": "api-v2"}, {**LINE, "service": "web"}], (Key("service"),))
    services = ServiceMap({"api": Service(aliases=("api-v2",), owner="core", depends_on=("db",))})
    sources = [
        source("a", signals=[LOGS.provider(api.fetch, api.keys), METRICS.provider(giving([LINE]))]),
        source("b", signals=[METRICS.provider(giving([LINE]), [Key("query", argument=True)])]),
    ]
    async with DataLayer(sources, services=services) as data:

        async def rows(sql):
            result = await data.query(sql, AT_NOW)
            return rows_of(result.table) if result.report.complete else result.report.gaps[0].reason

        assert await rows("SELECT service FROM sre.logs WHERE service = 'api'") == [("api",), ("api",)]
        assert (
            await rows("FROM sre.logs WHERE service = 'api-v2'")
            == "'api-v2' is an alias; filter on service = 'api'"
        )
        assert await rows("SELECT source, query FROM sre.metrics WHERE query = 'up'") == [("b", "up")]
        assert (
            await rows("FROM sre.logs WHERE source = 'loki'") == "none of its sources (a) takes that source"
        )
        assert await rows("FROM sre.oncall") == "no source that provides it is turned on"
        assert await rows("SELECT caller, callee FROM sre.dependencies") == [("api", "db")]
        assert await rows("SELECT service, owner FROM sre.services") == [("api", "core")]
        assert data.catalog.providers("metrics") == ["a", "b"]


async def test_values_survive_from_rows_and_from_arrow():
    noon = datetime(2026, 3, 3, 17, 30, 0, 1, timezone(timedelta(hours=5.5)))
    row = {"n": 2**63 - 1, "time": noon, "doc": {"a": [1]}, "tags": ["x"], "text": None}
    types = {"n": "int", "time": "timestamp", "doc": "json", "tags": "text[]", "text": "text"}
    columns = [Column(name, kind) for name, kind in types.items()]
    tables = [
        Table("both", "", columns, giving([row], pa.Table.from_pylist([row]))),
        Table("torn", "", columns, giving([{"text": "cut \ud83d"}])),
        Table("wrong", "", columns, giving([{"n": "many"}])),
    ]
    async with DataLayer([source("a", tables)]) as data:
        both = await data.query(
            "SELECT n, time, doc.a[0]::INT, tags, text, now() - time, n FROM a.both", AT_NOW
        )
        torn = await data.query("SELECT text FROM a.torn")
        wrong = await data.query("FROM a.wrong")
    time = datetime(2026, 3, 3, 12, 0, 0, 1, UTC)
    assert rows_of(both.table) == [(2**63 - 1, time, 1, ["x"], None, NOW - time, 2**63 - 1)] * 2
    assert both.table.column_names[-1] == "n_1"
    assert rows_of(torn.table) == [("cut ?",)]
    assert "column n holds a value that is not int" in wrong.report.error


async def test_secrets_are_gone_before_sql_or_a_report_sees_them():
    secret = "hunter2-hunter2"
    sources = logs_from(
        a=giving(Page([{**LINE, "message": f"with {secret}"}], note=secret)), b=giving(SourceError(secret))
    )
    async with DataLayer(sources, Redactor([secret])) as data:
        evidence = await data.ask(f"SELECT reverse(message), '{secret}' FROM sre.logs", AT_NOW, secret)
        mistake = await data.query(f"SELECT '{secret}'::INT")
    assert rows_of(evidence.result.table) == [("with [redacted]"[::-1], "[redacted]")]
    assert secret not in repr((evidence, evidence.result.table.column_names, mistake))


async def test_evidence_is_queryable_without_calls_and_keeps_its_gaps():
    shop = Shop()
    one = Caller(now=NOW, investigation_id="one")
    async with DataLayer(shop.sources(), limits=SqlLimits(rows=10)) as data:
        first = await data.ask("FROM a.logs", one.model_copy(update={"call_id": "c"}))
        replayed = await data.ask("FROM a.logs", one.model_copy(update={"call_id": "c"}))
        counted = await data.ask("SELECT count(*) FROM evidence.q1", one)
        joined = await data.query("SELECT size FROM evidence.Q1 JOIN c.files USING (service)", one)
        stranger = await data.query("FROM evidence.q1", Caller(investigation_id="two"))
    assert (first.number, replayed.number, counted.number, shop.logs.calls) == (1, 1, 2, 2)
    assert rows_of(counted.result.table) == [(14,)]
    assert counted.result.report.notes == first.result.report.notes
    assert counted.result.report.outcome is Outcome.PARTIAL and len(joined.table) > 0
    assert stranger.report.error.startswith("there is no evidence.q1")


async def test_a_cached_scan_answers_only_the_same_request():
    shop = Shop()
    async with DataLayer(shop.sources()) as data:

        async def read(sql, **caller):
            result = await data.query(sql, Caller(now=NOW, **caller))
            return len(result.table), result.report.api_calls

        assert await read("FROM b.events LIMIT 2") == (2, 1)
        assert await read("FROM b.events") == (25, 7)
        assert await read("FROM b.events", investigation_id="another") == (25, 0)
        assert await read("FROM b.events", scope="C1") == (25, 7)
        shop.events.rows = shop.events.rows[:1]
        assert await read("FROM b.events", asked_at=utc_now()) == (1, 1)


async def test_a_table_can_keep_investigations_apart_and_failures_are_not_cached():
    api = Api(log_rows(3))
    table = Table("past", "", [Column("message")], api.fetch, per_investigation=True)
    tries = iter([giving(SourceError("502")), giving([LINE])])
    flaky = replace(table, name="flaky", fetch=lambda scan: next(tries)(scan))
    async with DataLayer([source("a", [table, flaky])]) as data:
        for name in ("one", "two", "one"):
            await data.query("FROM a.past", Caller(investigation_id=name))
        outcomes = [(await data.query("FROM a.flaky")).report.outcome for _ in range(2)]
    assert (api.calls, outcomes) == (2, [Outcome.FAILED, Outcome.OK])


async def test_a_scan_in_flight_is_shared_and_outlives_the_query_that_began_it():
    began, release, scans = asyncio.Event(), asyncio.Event(), []

    async def fetch(scan):
        scans.append(scan)
        began.set()
        await release.wait()
        yield Page([LINE])

    async with DataLayer(logs_from(a=fetch)) as data:
        first, second = (asyncio.create_task(data.query("FROM sre.logs", AT_NOW)) for _ in range(2))
        await began.wait()
        first.cancel()
        await asyncio.wait([first])
        release.set()
        assert ((await second).report.outcome, len(scans)) == (Outcome.OK, 1)


async def test_an_interval_with_months_reads_well_and_casts_back():
    async with DataLayer([]) as data:
        first = await data.ask("SELECT INTERVAL '1 month 9 days 2 hours' AS span", AT_NOW)
        again = await data.query(
            "SELECT span::INTERVAL = INTERVAL '1 month 218 hours' FROM evidence.q1", AT_NOW
        )
    assert (rows_of(first.result.table), rows_of(again.table)) == ([("1 months 9 days 2:00:00",)], [(True,)])


async def test_errors_teach_the_fix_before_any_call_is_spent():
    shop = Shop()
    lessons = {
        "SELECT mesage FROM a.logs": "Did you mean message? a.logs has id, time, service, level, message",
        "SELECT e.size FROM b.events e, c.files": "b.events has id, time",
        "FROM c.files WHERE servce = 'x'": "Did you mean service?",
        "FROM c.files": "Example: SELECT * FROM c.files WHERE service = 'api'",
        "FROM a.logs WHERE time > now() - 1h": "now() - INTERVAL 1 HOUR",
        "FROM a.logs WHERE time > now() - '1h'": "now() - INTERVAL 1 HOUR",
        "FROM a.logs WHERE time > dateadd(hour, -1, now())": "now() - INTERVAL 1 HOUR",
        "PIVOT a.logs ON level": "FROM t PIVOT (",
        "FROM a.log": "Did you mean a.logs?",
        "FROM events": "Did you mean b.events?",
        'FROM "a.logs"': "without quotes",
        "SELECT lenght(message) FROM a.logs": 'Did you mean "length"?',
        "SELECT * FROM a.logs WHERE": "syntax error at line 1",
        "SELECT 'open": "never closed",
        "SHOW TABLES": "catalog.tables",
        "SELECT 'infinity'::TIMESTAMPTZ AS t": "cast it to VARCHAR",
        "SELECT ['infinity'::TIMESTAMPTZ] AS t": "cast it to VARCHAR",
    }
    async with DataLayer(shop.sources()) as data:
        for sql, lesson in lessons.items():
            report = (await data.query(sql)).report
            assert (report.outcome, report.api_calls) == (Outcome.INVALID, 0), sql
            assert lesson in report.error and "\n" not in report.error and "_sre_" not in report.error


@pytest.mark.parametrize(("patterns", "providers"), [(["a.*"], ["a"]), (["a.logs", "sre.*"], ["a", "b"])])
async def test_tables_that_access_leaves_out_do_not_exist(patterns, providers):
    async with DataLayer(Shop().sources(), tables=patterns) as data:
        listed = await data.query(
            "SELECT DISTINCT table_name FROM catalog.columns WHERE column_name = 'size'"
        )
        refused = await data.query("FROM b.events")
    assert (len(listed.table), refused.report.outcome) == (0, Outcome.INVALID)
    assert "events" not in data.catalog.compact() and data.catalog.providers("logs") == providers


def test_the_catalog_shows_columns_and_required_filters():
    catalog = DataLayer(Shop().sources()).catalog
    assert " files(service!,message,size)" in catalog.compact().splitlines()
    assert "level=debug|info|warn|error|fatal," in catalog.compact()
    assert "oncall" not in catalog.compact()
    assert "  service (text, required: = or IN)" in catalog.describe("C.files").splitlines()
    assert catalog.describe("b") == "b.events: Events."
    assert "Did you mean c.files?" in catalog.describe("c.file")


@pytest.mark.parametrize(
    ("column", "words", "notes"),
    [
        (Column("state", values=("on", "off", "5xx")), "on, off or 5xx.", ["on, off, 5xx"]),
        (Column("state", description="So far.", values=("on",)), "on. So far.", ["on"]),
        (Column("state", description="name or id."), "name or id.", []),
    ],
)
async def test_only_the_values_that_a_column_declares_limit_it(column, words, notes):
    table = Table("lamps", "Lamps.", [column], giving(Page([])), [Key("state")])
    async with DataLayer([source("a", tables=[table])]) as data:
        listed = await data.query("SELECT description FROM catalog.columns WHERE table_name = 'a.lamps'")
        guessed = await data.query("FROM a.lamps WHERE state = 'ON'")
    assert listed.table.to_pylist() == [{"description": words}]
    assert f"  state (text, API filter: = or IN) {words}" in data.catalog.describe("a.lamps").splitlines()
    assert list(guessed.report.notes) == [f"a.lamps: state is one of {each}, not 'ON'" for each in notes]


async def test_the_alerts_of_one_minute_share_a_listing():
    listing = Api([{"time": NOW, "service": "api", "title": "Errors"}])
    async with DataLayer([source("a", signals=[ALERTS.provider(listing.fetch)])]) as data:
        for second in (1, 20, 59):
            caller = Caller(now=NOW + timedelta(minutes=5), anchor=NOW + timedelta(seconds=second))
            assert (await data.query("SELECT title FROM sre.alerts", caller)).report.row_count == 1
    assert listing.calls == 1
