from datetime import UTC, date, timedelta
from decimal import Decimal

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.shaping import ODD_POD, RARE_LINE, START, evidence_of, log_rows, outliers, series_rows
from sre_bot.domain.evidence import Evidence, Outcome, Report, Result
from sre_bot.sql.shaping import shape


def shaped(rows, **options):
    text = shape(evidence_of(rows), **options)
    assert len(text.encode()) <= 3200
    return text


def test_a_small_result_is_whole_with_common_values_said_once():
    rows = [
        {"time": START, "id": 1234567890123456789 + at, "rate": rate, "url": f"https://a.example/{at}"}
        for at, rate in enumerate([0.1 + 0.2, None, 12345678.0])
    ]
    assert shaped(rows).splitlines() == [
        "Q7 ok: 3 rows in evidence.q7, complete",
        "In every row: time=2026-03-01T02:00:00Z",
        "id\trate",
        "1234567890123456789\t0.3",
        "1234567890123456790\tnull",
        "1234567890123456791\t12345678",
    ]
    assert "https://a.example/2" in shaped(rows, links=True)


@pytest.mark.parametrize(
    ("report", "expected"),
    [
        (Report(outcome=Outcome.EMPTY), "Q3 empty: no rows match, complete"),
        (Report(outcome=Outcome.DENIED, error="No scope"), "Q3 denied: nothing was read\nError: No scope"),
        (
            Report(outcome=Outcome.PARTIAL, notes=("Loki timed out",)),
            "Q3 partial: 0 rows in evidence.q3, INCOMPLETE\nNote: Loki timed out",
        ),
    ],
)
def test_the_outcome_and_notes_come_first(report, expected):
    assert shape(Evidence(3, "", "", START, Result(pa.table({}), report))) == expected


def test_logs_become_patterns_that_keep_the_rare_line():
    text = shaped(log_rows(1))
    assert RARE_LINE in text
    assert "timed out waiting on a connection" in text


@pytest.mark.parametrize("seed", range(4))
def test_series_become_statistics_that_name_the_outlier(seed):
    assert outliers(shaped(series_rows(seed))) == [ODD_POD]


def test_links_give_way_to_a_summary():
    rows = [{**row, "url": f"https://a.example/{at}"} for at, row in enumerate(series_rows(0))]
    assert outliers(shaped(rows, links=True)) == [ODD_POD]


def test_one_long_series_keeps_its_course_and_sum():
    rows = [{"minute": START + timedelta(minutes=at), "errors": 40 * (at >= 200)} for at in range(240)]
    text = shaped(rows)
    assert "moved 0 to 40 from 2026-03-01T05:20:00Z" in text
    assert "sum 1600" in text


def test_other_tables_keep_their_first_and_odd_rows_with_whole_ids():
    rows = [
        {"sha": f"{at:040x}", "state": "lost" if at == 400 else "ok", "size": at % 9} for at in range(500)
    ]
    text = shaped(rows)
    assert "state: ok ×499, lost ×1" in text
    assert f"1\t{0:040x}\tok" in text
    assert f"401\t{400:040x}\tlost" in text


def test_source_keeps_its_indentation_and_says_where_it_stops():
    lines = shaped([{"line": at, "text": f"    total += prices[{at}]"} for at in range(1, 400)]).splitlines()
    assert lines[2] == "1\t    total += prices[1]"
    assert f"from line {int(lines[-2].split()[0]) + 1}." in lines[-1]


def test_a_long_patch_keeps_its_lines():
    patch = "@@ -1 +1 @@\n-pool = 50\n+pool = 5\n" + " context\n" * 2000
    assert "  -pool = 50\n  +pool = 5\n" in shaped([{"path": "db.py", "patch": patch}])


VALUES = [
    st.text(max_size=20).map(lambda text: text * 40),
    st.text(max_size=8),
    st.floats(),
    st.integers(-(2**63), 2**63 - 1),
    st.booleans(),
    st.datetimes(timezones=st.just(UTC)),
    st.sampled_from([date(2026, 1, day) for day in range(1, 20)]),
    st.sampled_from([Decimal("1.50"), Decimal("-3.25")]),
    st.just(timedelta(seconds=5)),
    st.lists(st.text(max_size=5), max_size=3),
    st.binary(max_size=5),
]


@given(st.data())
def test_any_table_fits_the_budget(data):
    names = data.draw(
        st.lists(st.sampled_from(["message", "level", "line", "text", "a"]), min_size=1, max_size=5)
    )
    copies = data.draw(st.sampled_from([1, 40]))
    values = [st.lists(st.none() | data.draw(st.sampled_from(VALUES)), min_size=8, max_size=8) for _ in names]
    table = pa.table([pa.array(data.draw(column) * copies) for column in values], names)
    text = shape(Evidence(1, "", "", START, Result(table, Report(outcome=Outcome.OK, row_count=len(table)))))
    assert len(text.splitlines()) > 1 and len(text.encode()) <= 3200
