"""A plan that is reused for other values is the plan that those values would have had."""

from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from sre_bot.domain.services import ServiceMap
from sre_bot.sql.catalog.tables import Catalog
from sre_bot.sql.literals import sql_literal
from sre_bot.sql.plan.planner import make_plan
from sre_bot.sql.plan.shapes import Plans
from tests.sql.shop import Shop

CATALOG = Catalog(Shop().sources(), ServiceMap(), ["*"])
PLANS = Plans(CATALOG)

texts = st.sampled_from(["api", "o'brien", "", "''", "\\", "value 1", "a", "2026-03-03", "' OR x = '", "é\n"])
times = st.sampled_from(["2026-03-03T11:00:00+00:00", "2000-01-01 00:00:01", "2026-03-03 12:00+02", "epoch"])
values = st.one_of(texts.map(sql_literal), times.map("TIMESTAMPTZ '{}'".format), st.sampled_from(["7", "-2"]))
comparisons = st.builds(
    str.format,
    st.sampled_from(
        ["{} = {}", "{} >= {}", "{} < {}", "{} <> {}", "{} IN ({}, {})", "{} BETWEEN {} AND {}", "{} IS NULL"]
    ),
    st.sampled_from(["service", "level", "time", "source", "message"]),
    values,
    values,
)
filters = comparisons | st.builds("({} OR {})".format, comparisons, comparisons)


@given(
    st.sampled_from(["a.logs", "sre.logs"]),
    st.lists(filters, min_size=1, max_size=3),
    st.sampled_from(["", " ORDER BY time DESC"]),
)
def test_it_equals_a_fresh_plan(table, conditions, order):
    sql = f"SELECT time, message FROM {table} WHERE {' AND '.join(conditions)}{order}"
    assert replace(PLANS.of(sql), plain=None) == make_plan(sql, CATALOG)


def test_a_shape_is_parsed_once(monkeypatch):
    plans, sql = Plans(CATALOG), "SELECT message FROM sre.logs WHERE service = '{}'"
    expected = make_plan(sql.format("web"), CATALOG)
    plans.of(sql.format("api"))
    monkeypatch.delattr("sre_bot.sql.plan.planner.parse")
    assert replace(plans.of(sql.format("web")), plain=None) == expected
