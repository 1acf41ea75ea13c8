"""Generated queries give what plain DuckDB gives over all of the data, or say that they are incomplete."""

import asyncio
from collections import Counter
from contextlib import contextmanager

import duckdb
import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from sre_bot.config.limits import SqlLimits
from sre_bot.sql.layer import DataLayer
from tests.sql.queries import Queries
from tests.sql.shop import AT_NOW, Shop, rows_of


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
    [(SqlLimits(), 150, 0.8), (SqlLimits(rows=15, calls=12), 70, 0.15)],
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
