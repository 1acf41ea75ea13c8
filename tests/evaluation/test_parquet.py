import json
from datetime import UTC, datetime

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from sre_bot.domain.base import UserError
from sre_bot.domain.caller import Caller
from sre_bot.evaluation.recording.reader import read_recording
from sre_bot.sql.layer import DataLayer

TIME = datetime(2024, 5, 1, 12, tzinfo=UTC)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "case.json").write_text(json.dumps({"alert_time": "2024-05-01T14:05:00+02:00"}), "utf-8-sig")
    row = {"time": [TIME], "service": ["007"]}
    pq.write_table(pa.table({**row, "metric": ["cpu_pct"], "value": [3]}), tmp_path / "metrics.parquet")
    pq.write_table(pa.table({**row, "level": ["WARNING"], "message": ["hi"]}), tmp_path / "logs.parquet")
    (tmp_path / "edges.csv").write_bytes(b"\xef\xbb\xbfcaller,callee\r\nweb, 007\r\n\r\n")
    return tmp_path


async def test_a_folder_without_labels_is_served_as_signals(folder):
    case = read_recording(folder)
    assert (case.time, case.alerts[0].service) == (TIME.replace(minute=5), None)
    async with DataLayer(read_recording(folder).sources) as data:
        result = await data.query(
            "SELECT caller, family, unit, value, level FROM sre.metrics JOIN sre.logs USING (service)"
            " JOIN sre.dependencies ON callee = service",
            Caller(now=case.time),
        )
    assert result.records() == [
        {"caller": "web", "family": "cpu", "unit": "%", "value": 3.0, "level": "warn"}
    ]


async def test_spans_are_served_with_the_calls_between_their_services(folder):
    spans = {
        "time": [TIME] * 3,
        "service": ["web", "db", "batch"],
        "trace_id": [1, 1, 2],
        "span_id": [1, 2, 1],
        "parent_id": [None, 1, None],
        "duration_ms": [5, 3, 9],
        "attributes": [{"tenant": "acme"}, None, None],
    }
    pq.write_table(pa.table(spans), folder / "spans.parquet")
    async with DataLayer(read_recording(folder).sources) as data:
        through = "SELECT service, attributes->>'tenant' AS tenant FROM sre.spans WHERE through = 'db'"
        found = await data.query(through, Caller(now=TIME))
        calls = await data.query("SELECT caller, callee FROM sre.dependencies ORDER BY 2", Caller(now=TIME))
    assert found.records() == [{"service": "web", "tenant": "acme"}, {"service": "db", "tenant": None}]
    assert calls.records() == [{"caller": "web", "callee": "007"}, {"caller": "web", "callee": "db"}]


async def test_spans_as_opentelemetry_stores_them_give_every_sample(folder):
    spans = {
        "time": [TIME] * 3,
        "service": ["web", "db", "batch"],
        "trace_id": [b"\xff\x01", b"\xff\x01", b"\xff\x02"],
        "span_id": [b"\x81", b"\x82", b"\x83"],
        "parent_id": [b"", b"\x81", b""],
        "kind": ["SPAN_KIND_SERVER", "Client", None],
        "duration_ms": [5, 3, 900],
        "error": [False, True, None],
    }
    pq.write_table(pa.table(spans), folder / "spans.parquet")
    async with DataLayer(read_recording(folder).sources) as data:
        found = await data.query(
            "SELECT sample, trace_id, parent_id, kind FROM sre.spans"
            " WHERE sample IN ('failing', 'slow') ORDER BY span_id",
            Caller(now=TIME),
        )
    assert found.report.complete
    assert [tuple(row.values()) for row in found.records()] == [
        ("failing", "ff01", None, "server"),
        ("failing", "ff01", "81", "client"),
        ("slow", "ff02", None, None),
    ]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("case.json", None, "has no case.json"),
        ("case.json", b"{", "case.json: Invalid JSON"),
        ("case.json", b"{}", "alert_time: Field required"),
        ("case.json", b'{"alert_time": "2024-05-01 12:00"}', "timezone"),
        ("metrics.parquet", None, "has no metrics.parquet"),
        ("logs.parquet", b"text", "logs.parquet cannot be read"),
        ("spans.parquet", b"text", "spans.parquet cannot be read"),
        ("expected.yaml", b"mention: [pool]", "mention"),
        ("edges.csv", b"from,to\na,b\n", "edges.csv has no column caller"),
    ],
)
def test_a_bad_folder_is_refused_with_the_cause(folder, name, content, message):
    (folder / name).unlink(missing_ok=True)
    if content:
        (folder / name).write_bytes(content)
    with pytest.raises(UserError, match=message):
        read_recording(folder)
