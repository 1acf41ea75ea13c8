"""A plain SELECT is planned without the parser, to the same effect."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sre_bot.domain.services import ServiceMap
from sre_bot.sql.catalog.tables import Catalog
from sre_bot.sql.literals import sql_literal
from sre_bot.sql.plan.plain_plan import plan_of
from sre_bot.sql.plan.planner import make_plan
from tests.sql.shop import Shop

CATALOG = Catalog(Shop().sources(), ServiceMap(), ["*"])

texts = st.sampled_from(["api", "o'brien", "", "''", "\\", " FROM a.logs", "2026-03-03", "' OR x = '"]).map(
    sql_literal
)
times = st.sampled_from(["2026-03-03T11:00:00+00:00", "2000-01-01 00:00:01"]).map("TIMESTAMPTZ '{}'".format)
FORMS = [
    "{} = {}",
    "{} >= {}",
    "{} < {}",
    "{} IN ({}, {})",
    "{} BETWEEN {} AND {}",
    "{} IS NULL",
    "{} IS NOT NULL",
]
comparisons = st.one_of(
    st.builds(str.format, st.sampled_from(FORMS), st.just(name), value, value)
    for name, value in {"time": times, **dict.fromkeys(("service", "level", "message"), texts)}.items()
)
filters = comparisons | st.builds("({} OR {})".format, comparisons, comparisons)


@settings(max_examples=300)
@given(
    st.sampled_from(["a.logs", "b.events", "sre.logs"]),
    st.sampled_from(["message", "level, time"]),
    st.lists(filters, max_size=3),
    st.sampled_from(["", " ORDER BY time DESC", " ORDER BY time ASC", " ORDER BY service ASC"]),
    st.sampled_from(["", " AND source IN ('a')", " AND source = 'b'"]),
)
def test_it_is_the_plan_that_parsing_gives(table, columns, conditions, order, source):
    where = f" WHERE {' AND '.join(conditions)}{source * (table == 'sre.logs')}" if conditions else ""
    sql = f"SELECT {columns} FROM {table}{where}{order}"
    plan = plan_of(sql, CATALOG)
    assert plan.plain
    assert replace(plan, plain=None) == make_plan(sql, CATALOG)


@pytest.mark.parametrize(
    "rest",
    [
        *(f"id FROM a.logs WHERE {test}" for test in ("id = '3'", "message = 7", "time > '2026-03-03'")),
        *(f"{columns} FROM a.logs" for columns in ("ID", "id, id", "null", "nothing")),
        "id FROM a.logs WHERE time > TIMESTAMPTZ 'epoch'",
        "id FROM evidence.q1",
    ],
)
def test_what_needs_a_cast_or_names_a_column_loosely_is_left_to_duckdb(rest):
    assert plan_of(f"SELECT {rest}", CATALOG).plain is None
