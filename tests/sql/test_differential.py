"""Generated queries give what plain DuckDB gives over all of the data, or say that they are incomplete."""

import asyncio
import random
from collections import Counter
from contextlib import asynccontextmanager, contextmanager
from datetime import timedelta

import duckdb
import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from sre_bot.config.limits import SqlLimits
from sre_bot.demo.stand_in import serve
from sre_bot.demo.vendors import datadog
from sre_bot.demo.world import LogLine, World
from sre_bot.sources.context import SourceContext
from sre_bot.sources.registry import build_bundled
from sre_bot.sql.layer import DataLayer
from tests.sql.queries import TABLES, Queries
from tests.sql.shop import AT_NOW, NOW, Shop, log_rows, plain_duckdb, rows_of


@contextmanager
def running(opening):
    """Hypothesis calls a plain function, so the event loop is driven by hand."""
    with asyncio.Runner() as runner:
        opened = runner.run(opening.__aenter__())
        try:
            yield opened, runner.run
        finally:
            runner.run(opening.__aexit__(None, None, None))


def agrees_with_duckdb(ask, oracle, make_query, examples):
    """Returns how many results were complete, and how many were not."""
    complete = Counter()

    @settings(max_examples=examples)
    @given(st.integers(0, 2**32))
    def check(seed):
        sql = make_query(seed)
        try:
            expected = oracle.sql(sql).to_arrow_table()
        except duckdb.BinderException:
            reject()
        for _ in ("cold", "cached"):
            result = ask(sql)
            assert result.report.error is None, sql
            complete[result.report.complete] += 1
            if result.report.complete:
                assert Counter(rows_of(result.table)) == Counter(rows_of(expected)), sql
            else:
                assert result.report.gaps and result.report.notes, sql

    check()
    return complete[True], complete[False]


@pytest.mark.parametrize(
    ("limits", "examples", "share_complete"),
    [(SqlLimits(), 150, 0.7), (SqlLimits(rows=15, calls=12), 70, 0.15)],
)
def test_generated_queries_agree_with_duckdb(limits, examples, share_complete):
    shop = Shop()
    with running(DataLayer(shop.sources(), limits=limits)) as (data, run):
        complete, incomplete = agrees_with_duckdb(
            lambda sql: run(data.query(sql, AT_NOW)),
            shop.oracle(),
            lambda seed: Queries(seed).query(),
            examples,
        )
    assert complete / (complete + incomplete) > share_complete
    assert incomplete and shop.logs.counts and any(scan.order for scan in shop.logs.scans)


async def test_within_the_limits_only_an_open_start_is_a_gap_and_older_rows_change_most_such_results():
    """About one generated query in five tests a time without a start, as `time < X` does."""
    shop, aged = Shop(), Shop()
    for rows, hours in ((aged.logs.rows, 1), (aged.logs.rows, 3), (aged.own, 2)):
        rows += [{**row, "time": row["time"] - timedelta(hours=hours)} for row in log_rows(75, hours)]
    async with DataLayer(shop.sources()) as data:
        queries = (Queries(seed).query() for seed in range(60))
        cut = {sql: one for sql in queries if not (one := await data.query(sql, AT_NOW)).report.complete}
    reasons = {gap.reason.partition(",")[0] for result in cut.values() for gap in result.report.gaps}
    assert reasons == {"the filter on time gives no start"}
    oracle = aged.oracle()
    whole = {sql: Counter(rows_of(oracle.sql(sql).to_arrow_table())) for sql in cut}
    assert sum(whole[sql] != Counter(rows_of(cut[sql].table)) for sql in cut) > len(cut) / 2


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT level, count(*) FROM sre.logs GROUP BY level",
        "SELECT time FROM sre.logs WHERE level IN ('warn', 'info')",
    ],
)
async def test_a_copy_pairs_with_its_original_and_not_with_a_like_line(sql):
    shop = Shop()
    async with DataLayer(shop.sources()) as data:
        result = await data.query(sql, AT_NOW)
    assert Counter(rows_of(result.table)) == Counter(rows_of(shop.oracle().sql(sql).to_arrow_table()))


def time_filter(seed):
    """It always says something of time, so no default window may stand in for the answer."""
    pick = random.Random(seed).choice

    def moment():
        return f"now() - INTERVAL {pick([20, 90, 180, 290])} MINUTE"

    def time():
        return pick(
            [
                *[f"time > {moment()}"] * 3,
                f"time < {moment()}",
                f"time BETWEEN {moment()} AND {moment()}",
                f"NOT time <= {moment()}",
                "hour(time) = 9",
            ]
        )

    def side():
        return pick([time(), time(), "level = 'error'", "message = 'm1'", f"({time()} AND service = 'api')"])

    where = f"{time()} {pick(['OR', 'OR', 'AND'])} {side()}"
    return f"SELECT {pick(['count(*)', 'time, message'])} FROM {pick(['a.logs', 'sre.logs'])} WHERE {where}"


def test_rows_older_than_the_default_window_are_read_or_said_to_be_missing():
    shop = Shop()
    shop.logs.rows += [
        {**row, "time": row["time"] - timedelta(hours=1 + index % 5)}
        for index, row in enumerate(log_rows(40, 5))
    ]
    with running(DataLayer(shop.sources())) as (data, run):
        complete, incomplete = agrees_with_duckdb(
            lambda sql: run(data.query(sql, AT_NOW)), shop.oracle(), time_filter, 60
        )
    assert complete > 20 and incomplete > 20


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT count(*) FILTER (WHERE time > now() - INTERVAL 3 HOUR) FROM sre.logs {}",
        "SELECT count_if(time > now() - INTERVAL 3 HOUR) FROM sre.logs {}",
        "SELECT sum(CASE WHEN time > now() - INTERVAL 3 HOUR THEN 1 END) FROM sre.logs {}",
        "SELECT count(*) FROM sre.logs {} GROUP BY service HAVING min(time) < now() - INTERVAL 90 MINUTE",
        "SELECT n FROM (SELECT count(*) n, min(time) t FROM sre.logs {} HAVING t < now() - INTERVAL 1 HOUR)",
        "SELECT n FROM (SELECT count(*) n, min(time) t FROM sre.logs {}) WHERE t < now() - INTERVAL 1 HOUR",
        "SELECT count(*) OVER () FROM sre.logs {} QUALIFY lag(time) OVER (ORDER BY time) < now()",
    ],
)
async def test_a_time_that_an_aggregate_asks_for_is_read_or_said_to_be_missing(sql):
    lines = [LogLine(NOW - timedelta(minutes=age), "api", "error", "x") for age in (100, 10)]
    async with over_datadog(lines) as (data, _):
        cut = await data.query(sql.format(""), AT_NOW)
        whole = await data.query(sql.format("WHERE time > now() - INTERVAL 4 HOUR"), AT_NOW)
    assert (cut.report.complete, whole.report.complete, rows_of(whole.table)) == (False, True, [(2,)])


async def test_a_count_by_a_level_that_rows_never_have_agrees_with_the_rows():
    lines = [LogLine(NOW - timedelta(minutes=1), "api", "critical", "x")] * 7
    async with over_datadog(lines) as (data, _):
        for level, expected in (("critical", 0), ("fatal", 7)):
            rows = await data.query(f"SELECT message FROM sre.logs WHERE level = '{level}'", AT_NOW)
            count = await data.query(f"SELECT count(*) FROM sre.logs WHERE level = '{level}'", AT_NOW)
            assert (len(rows.table), rows_of(count.table)) == (expected, [(expected,)])


async def test_types_that_arrow_lacks_keep_their_values():
    largest = str(2**128 - 1)
    sql = f"SELECT '{largest}'::UHUGEINT a, ['{largest}'::UHUGEINT] a, '{largest}0'::BIGNUM, '101'::BIT, 1"
    async with DataLayer([]) as data:
        assert rows_of((await data.query(sql)).table) == [(largest, [largest], f"{largest}0", "101", 1)]


@asynccontextmanager
async def over_datadog(lines, page_size=None):
    async with serve(datadog.build(World(NOW, logs=lines), page_size)) as stand_in:
        context = SourceContext("datadog", stand_in.variables, quota_share=1000)
        async with DataLayer([build_bundled("datadog", context)]) as data:
            yield data, stand_in


def test_generated_queries_agree_with_duckdb_over_http():
    rows = [
        {**row, "time": row["time"].replace(microsecond=row["time"].microsecond // 1000 * 1000)}
        for row in log_rows(70)
        if row["service"] and row["level"]
    ]
    rows.sort(key=lambda row: row["time"])
    lines = [LogLine(row["time"], row["service"], row["level"], row["message"]) for row in rows]
    oracle = plain_duckdb(
        {"sre.logs": rows, "datadog.logs": [{**row, "status": row["level"]} for row in rows]}
    )
    vendor = "(SELECT time, service, status AS level, message FROM datadog.logs)"
    tables = dict.fromkeys(("sre.logs", vendor), TABLES["sre.logs"])
    with running(over_datadog(lines, page_size=9)) as ((data, stand_in), run):
        complete, incomplete = agrees_with_duckdb(
            lambda sql: run(data.query(sql, AT_NOW)),
            oracle,
            lambda seed: Queries(seed, tables, None).query(),
            70,
        )
    assert complete > 1.5 * incomplete
    assert any("aggregate" in call.path for call in stand_in.calls)


async def test_how_often_by_hour_over_a_million_lines_is_exact_and_takes_one_call():
    times = [NOW - timedelta(seconds=80 * age) for age in range(1000, 0, -1)]
    levels = ["error", "info", "error", "error"]
    lines = [line for time in times for line in [LogLine(time, "api", level, "x") for level in levels] * 250]
    async with over_datadog(lines) as (data, stand_in):
        result = await data.query(
            "SELECT date_trunc('hour', time) AS hour, count(*) FROM sre.logs "
            "WHERE service = 'api' AND level = 'error' AND time > now() - INTERVAL 1 DAY GROUP BY hour",
            AT_NOW,
        )
    expected = Counter(line.time.replace(minute=0, second=0) for line in lines if line.level == "error")
    assert (len(lines), len(stand_in.calls), result.report.complete) == (1_000_000, 1, True)
    assert dict(rows_of(result.table)) == expected
