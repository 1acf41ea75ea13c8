"""A plain SELECT needs no worker, and gives what DuckDB would."""

import asyncio
from collections import Counter

import psutil
import pyarrow as pa
from hypothesis import given, settings
from hypothesis import strategies as st

from sre_bot.sql.execute.plain import answer_plain
from sre_bot.sql.layer import DataLayer
from sre_bot.sql.literals import sql_literal
from sre_bot.sql.plan.plain import read_plain
from tests.sql.shop import AT_NOW, NOW, Shop, log_rows, plain_duckdb, rows_of

TEXTS = ["api", "API", "o'brien", "", "é", "z\\", "7", "a' AND id = 1", "😀", "\uffee"]
ROWS = pa.Table.from_pylist(
    [
        {**row, "id": at % 9 or None, "message": TEXTS[at % 10], "time": row["time"] if at % 7 else None}
        for at, row in enumerate(log_rows(60))
    ]
)
DUCKDB = plain_duckdb({"a.logs": ROWS})
TIMES = ["2026-03-03T11:30:00+00:00", "2026-03-03 13:45:00+02", "2026-03-03T11:44:59.999999Z", "2026-03-03"]
TEXT = st.sampled_from(TEXTS).map(sql_literal)
VALUES = {
    "service": TEXT,
    "message": TEXT,
    "id": st.sampled_from(["0", "3", "07", "9" * 18]),
    "time": st.sampled_from(TIMES).map("TIMESTAMPTZ '{}'".format),
}
FORMS = [f"{{}} {operator} {{}}" for operator in ("=", "<", "<=", ">", ">=")]
FORMS += ["{} IN ({}, {})", "{} BETWEEN {} AND {}", "{} IS NULL", "{} IS NOT NULL"]
tests = st.one_of(
    st.builds(str.format, st.sampled_from(FORMS), st.just(name), value, value)
    for name, value in VALUES.items()
)


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from(list(VALUES)), min_size=1, unique=True),
    st.lists(tests | st.builds("({} OR {})".format, tests, tests), max_size=3),
    st.sampled_from(["DISTINCT", "ASC", "DESC", "DESC LIMIT 5", "ASC LIMIT 0", ""]),
)
def test_it_gives_the_rows_that_duckdb_does(columns, filters, manner):
    sql = f"SELECT {'DISTINCT ' * (manner == 'DISTINCT')}{', '.join(columns)} FROM a.logs"
    sql += f" WHERE {' AND '.join(filters)}" if filters else ""
    sql += f" ORDER BY {columns[0]} {manner}" if "SC" in manner else ""
    ours, theirs = answer_plain(read_plain(sql), ROWS), DUCKDB.sql(sql).to_arrow_table()
    assert ours.schema == theirs.schema
    if "SC" in manner:
        assert ours[0].to_pylist() == theirs[0].to_pylist()
    if "LIMIT" not in manner:
        assert Counter(rows_of(ours)) == Counter(rows_of(theirs))


async def test_a_worker_runs_only_while_other_sql_keeps_coming(monkeypatch):
    monkeypatch.setattr("sre_bot.sql.sandbox.workers._IDLE_SECONDS", 0.2)
    others = set(psutil.Process().children())

    def workers():
        return len(set(psutil.Process().children()) - others)

    async with DataLayer(Shop().sources()) as data:
        plain = await data.query(f"SELECT id FROM a.logs WHERE time <= {sql_literal(NOW)}", AT_NOW)
        assert (plain.report.row_count, workers()) == (60, 0)
        for _ in range(2):
            counted = await data.query("SELECT count(DISTINCT id) FROM a.logs", AT_NOW)
            assert (rows_of(counted.table), workers()) == ([(60,)], 1)
            while workers():  # noqa: ASYNC110
                await asyncio.sleep(0.05)
