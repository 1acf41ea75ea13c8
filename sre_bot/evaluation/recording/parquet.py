"""An incident that another tool recorded: case.json and Parquet files, served as signals."""

from collections.abc import AsyncIterator, Callable, Sequence
from datetime import UTC, timedelta
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
import pyarrow.parquet
from pydantic import AwareDatetime, BaseModel, ValidationError

from sre_bot.config.access import Access
from sre_bot.config.limits import SqlLimits
from sre_bot.config.yaml_file import load_yaml
from sre_bot.domain.alert import Alert
from sre_bot.domain.base import UserError
from sre_bot.domain.expected import Expected
from sre_bot.evaluation.recording.incident import RecordedIncident
from sre_bot.sources.signals import DEPENDENCIES, LOGS, METRICS, SERVICES, SPANS
from sre_bot.sources.table import Fetch, Page, Scan, Source, Table
from sre_bot.sources.traces.signal import SAMPLE_KEYS
from sre_bot.summaries.groups import encode, group_rows
from sre_bot.summaries.log_events.levels import level_named
from sre_bot.summaries.metric_names import family_of, may_be_running_total, unit_of
from sre_bot.summaries.series import epoch_seconds

INPUTS_FILE = "case.json"
EXPECTED_FILE = "expected.yaml"
_LIMITS = SqlLimits(time=timedelta(minutes=10), memory_mb=8192)
"""Generous, since nobody waits in a thread, and ranking only part of a recording would be wrong."""
_TIME = pa.timestamp("us", "UTC")
_METRICS = pa.schema({"time": _TIME, "service": pa.string(), "metric": pa.string(), "value": pa.float64()})
_LOGS = pa.schema({"time": _TIME, "service": pa.string(), "level": pa.string(), "message": pa.string()})
_SPANS = pa.schema(
    {
        "time": _TIME,
        **dict.fromkeys(("service", "trace_id", "span_id", "parent_id", "operation"), pa.string()),
        "duration_ms": pa.float64(),
        "error": pa.bool_(),
        **dict.fromkeys(("kind", "peer", "message"), pa.string()),
    }
)
_SPANS_MAY_LACK = ("operation", "error", "kind", "peer", "message")
_EDGES = pa.schema({"caller": pa.string(), "callee": pa.string()})
_RISES_PER_RESET = 10
_SLOW_QUANTILE = 0.99


class _Inputs(BaseModel):
    """The only fields of case.json that are read, so its labels cannot reach the ranking."""

    alert_time: AwareDatetime
    alerting_service: str | None = None


def read_parquet_case(folder: Path) -> RecordedIncident:
    inputs, labels = _read_inputs(folder / INPUTS_FILE), folder / EXPECTED_FILE
    time = inputs.alert_time.astimezone(UTC)
    # A folder is often named after its cause, so its name must not become the alert's.
    alert = Alert(title="Recorded alert", time=time, service=inputs.alerting_service or None)
    return RecordedIncident(
        folder.resolve().name,
        time,
        [alert],
        [_source(folder)],
        load_yaml(labels, Expected) if labels.exists() else Expected(),
        own_config={"services": {}, "playbooks": (), "access": Access(), "sql": _LIMITS},
        holds_every_row=True,
    )


def _read_inputs(path: Path) -> _Inputs:
    try:
        return _Inputs.model_validate_json(path.read_text(encoding="utf-8-sig"))
    except (OSError, UnicodeDecodeError) as error:
        raise UserError(f"{path} cannot be read as UTF-8 text: {error}") from None
    except ValidationError as error:
        problem = error.errors()[0]
        cause = ": ".join([*map(str, problem["loc"]), problem["msg"]])
        raise UserError(f'{path}: {cause}; it needs {{"alert_time": "2026-01-31T03:00:00Z"}}') from None


def _source(folder: Path) -> Source:
    if not (path := folder / "metrics.parquet").is_file():
        raise UserError(f"{folder} has no {path.name}; a case needs it beside {INPUTS_FILE}")
    metrics = _with_rates(_read(path, _METRICS))
    metrics = metrics.append_column("family", _mapped(metrics["metric"], family_of))
    metrics = metrics.append_column("unit", _mapped(metrics["metric"], unit_of))
    tables = [(METRICS, metrics)]
    names = set(pc.unique(metrics["service"]).to_pylist())
    if (path := folder / "logs.parquet").exists():
        logs = _read(path, _LOGS, optional=("level",))
        levels = _mapped(logs["level"], lambda level: level_named(level) or level.lower() or None)
        tables.append((LOGS, logs.drop_columns("level").append_column("level", levels)))
        names.update(pc.unique(logs["service"]).to_pylist())
    if (path := folder / "edges.csv").exists() and path.stat().st_size:
        edges = _read(path, _EDGES)
        trimmed = {name: pc.utf8_trim_whitespace(edges[name]) for name in _EDGES.names}
        tables.append((DEPENDENCIES, pa.table(trimmed)))
    signals = []
    if (path := folder / "spans.parquet").exists():
        spans = _read(path, _SPANS, _SPANS_MAY_LACK, as_stored=("attributes",))
        kinds = _mapped(spans["kind"], lambda kind: kind.lower().removeprefix("span_kind_") or None)
        spans = spans.drop_columns("kind").append_column("kind", kinds)
        signals.append(_spans_signal(spans))
        tables.append((DEPENDENCIES, _calls(spans)))
        names.update(pc.unique(spans["service"]).to_pylist())
    tables.append((SERVICES, pa.table({"service": pa.array(sorted(names - {None}), pa.string())})))

    async def check() -> str:
        return f"{len(names)} services"

    signals += [signal.provider(_serve(rows)) for signal, rows in tables]
    return Source("incident", "Recording", check, signals=signals)


def _spans_signal(spans: pa.Table) -> Table:
    """Serves the recorded spans. The "any" sample is every trace, since reading them is free."""

    async def fetch(scan: Scan) -> AsyncIterator[Page]:
        rows = spans
        if through := scan.one("through"):
            rows = _traces_with(spans, pc.equal(spans["service"], through))
        wanted = scan.equals.get("sample", ("any",))
        samples = {"any": rows} if "any" in wanted else {name: _unusual(rows, name) for name in wanted}
        for name, sample in samples.items():
            yield Page(sample.append_column("sample", pa.repeat(name, len(sample))))

    return SPANS.provider(fetch, SAMPLE_KEYS)


def _unusual(spans: pa.Table, sample: str) -> pa.Table:
    if sample == "failing":
        return _traces_with(spans, spans["error"])
    if sample == "slow":
        least = pc.quantile(spans["duration_ms"], _SLOW_QUANTILE)[0]
        return _traces_with(spans, pc.greater(spans["duration_ms"], least))
    return spans.slice(0, 0)


def _traces_with(spans: pa.Table, marked: pa.ChunkedArray) -> pa.Table:
    return spans.filter(pc.is_in(spans["trace_id"], pc.unique(spans["trace_id"].filter(marked))))


def _calls(spans: pa.Table) -> pa.Table:
    own, parents = (
        pc.binary_join_element_wise(spans["trace_id"], spans[name], " ") for name in ("span_id", "parent_id")
    )
    callers = spans["service"].take(pc.index_in(parents, own.combine_chunks(), skip_nulls=True))
    calls = pa.table({"caller": callers, "callee": spans["service"]})
    return calls.filter(pc.not_equal(callers, spans["service"])).group_by(_EDGES.names).aggregate([])


def _with_rates(metrics: pa.Table) -> pa.Table:
    """Replaces cumulative counters with their rates, since a counter rises even when nothing is wrong."""
    metrics = metrics.filter(pc.is_finite(metrics["value"]))
    names, metric = encode(metrics["metric"])
    times, values = epoch_seconds(metrics["time"]), metrics["value"].to_numpy().copy()
    for index, name in enumerate(names.to_pylist()):
        if not may_be_running_total(name) or family_of(name) == "restarts":
            continue
        rows = np.flatnonzero(metric == index)
        fleet = [rows[own] for own in group_rows([encode(metrics["service"].take(rows))[1]], times[rows])]
        steps = np.concatenate([np.diff(values[own]) for own in fleet])
        # A metric named like a counter may already be a rate, which falls as often as it rises.
        if np.count_nonzero(steps > 0) > _RISES_PER_RESET * (np.count_nonzero(steps < 0) + 1):
            for own in fleet:
                rates = np.diff(values[own], prepend=np.nan) / np.maximum(np.diff(times[own], prepend=0), 1)
                values[own] = np.where(rates >= 0, rates, np.nan)
    return metrics.drop_columns("value").append_column("value", pa.array(values, from_pandas=True))


def _serve(rows: pa.Table) -> Fetch:
    async def fetch(scan: Scan) -> AsyncIterator[Page]:
        yield Page(rows, last=True)

    return fetch


def _read(
    path: Path, schema: pa.Schema, optional: Sequence[str] = (), as_stored: Sequence[str] = ()
) -> pa.Table:
    try:
        if path.suffix == ".csv":
            table = pyarrow.csv.read_csv(
                path, convert_options=pyarrow.csv.ConvertOptions(column_types=schema)
            )
        else:
            table = pyarrow.parquet.ParquetFile(path).read()
        for name in set(optional) - set(table.column_names):
            table = table.append_column(name, pa.nulls(table.num_rows))
        if missing := [name for name in schema.names if name not in table.column_names]:
            needed = ", ".join(name for name in schema.names if name not in optional)
            raise UserError(f"{path} has no column {missing[0]}; it needs {needed}")
        if "time" in schema.names and pa.types.is_integer(table["time"].type):
            raise UserError(f"{path} has numbers of an unknown unit in time; store them as timestamps")
        for name in (name for name in schema.names if name.endswith("_id")):
            table = table.drop_columns(name).append_column(name, _in_hex(table[name]))
        schema = pa.schema([*schema, *(field for field in table.schema if field.name in as_stored)])
        return table.select(schema.names).cast(schema, safe=False)
    except (OSError, UnicodeDecodeError, pa.ArrowException) as error:
        raise UserError(f"{path} cannot be read: {ascii(str(error))[1:-1]}") from None


def _in_hex(ids: pa.ChunkedArray) -> pa.ChunkedArray:
    """Converts binary ids, as OpenTelemetry's exporters store them, to hex."""
    kinds = (pa.types.is_binary, pa.types.is_large_binary, pa.types.is_fixed_size_binary)
    if not any(is_kind(ids.type) for is_kind in kinds):
        return ids
    return pa.chunked_array([[raw.hex() if raw else None for raw in ids.to_pylist()]], pa.string())


def _mapped(column: pa.ChunkedArray, function: Callable[[str], str | None]) -> pa.Array:
    distinct, ids = encode(column)
    return pa.array(map(function, distinct.to_pylist()), pa.string()).take(ids)
