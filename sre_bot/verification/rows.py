"""What a claim may rest on, as rows: those of a result, the brief's findings, and lines of the alert."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from decimal import Decimal
from functools import cached_property
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import sqlglot
from sqlglot import exp

from sre_bot.domain.evidence import Evidence, Outcome
from sre_bot.domain.revisions import may_be_sha
from sre_bot.sql.plan.plain import read_plain
from sre_bot.sql.shaping import shape
from sre_bot.summaries.cells import cell
from sre_bot.verification.mentions import NO_UNIT, UNITS, Figure, read_mentions

FEW_ROWS = 40
"""A longer result holds nearly every small number and every minute, so only what was shown of it counts."""
UNSHOWN = ("url", "unit", "source")
_LONGEST_CELL = 4000
_LONGEST_LABEL = 60
_PATHS = ("file", "path", "repository_path")
_QUOTATION_MARK = r"\\?[\"'`“”‘’]"


@dataclass(frozen=True, eq=False)
class Row:
    cells: Mapping[str, Any]
    cites: tuple[int, ...] = ()
    labels: Mapping[str, str] = field(default_factory=dict)
    """The cells that could tell it from the other rows of its result."""

    @cached_property
    def text(self) -> str:
        """Also as `status=500` and `cart.py:42`, which is how two cells are often quoted."""
        pairs = [f"{name}={cell(value)}" for name, value in self.cells.items()]
        paths = [self.cells[name] for name in _PATHS if name in self.cells]
        return "\t".join([*pairs, *(f"{path}:{self.cells.get('line')}" for path in paths)])

    @cached_property
    def values(self) -> list[tuple[str, Figure]]:
        """Each with its column."""
        return [(name, value) for name in self.cells if name != "url" for value in self._values(name)]

    def columns_with(self, wanted: str | Figure) -> list[str]:
        """A name that spans cells, as `cart.py:42` does, is in the column with no name."""
        if isinstance(wanted, Figure):
            return [name for name, known in self.values if wanted.is_reading_of(known)]
        texts = ((name, text) for name, text in self.cells.items() if isinstance(text, str) and name != "url")
        return ([name for name, text in texts if holds(text, wanted)] or [""]) * holds(self.text, wanted)

    def measure(self, column: str) -> Figure | None:
        """The unit is the end of the column's name, as in `p99_ms`, or else the row's `unit`."""
        value = self.cells.get(column)
        if isinstance(value, datetime | timedelta):
            return Figure.at(value) if isinstance(value, datetime) else Figure(value.total_seconds(), "s")
        if not isinstance(value, int | float | Decimal) or isinstance(value, bool):
            return None
        *start, end = column.lower().split("_")
        # "per_minute", "value_min" and "errors_5m" name no unit.
        unit = end if start and start[-1] != "per" and end != "min" and end in UNITS else ""
        is_level = isinstance(value, float) and end not in ("ratio", "share") and not unit
        return Figure(float(value), *UNITS.get(str(self.cells.get("unit")) if is_level else unit, NO_UNIT))

    def _values(self, column: str) -> list[Figure]:
        if measure := self.measure(column):
            return [measure]
        # Go writes five minutes as 5m0s.
        text = re.sub(r"(?<=\d[hm])(?:0[ms])+\b", "", cell(self.cells[column])[:_LONGEST_CELL])
        return read_mentions(text, is_data=True).values


class EvidenceIndex:
    """One result. Its SQL is no evidence, except that returned rows bear out the conditions they all met."""

    def __init__(self, evidence: Evidence) -> None:
        self.evidence, self.report = evidence, evidence.result.report
        # A query that read no source, or a column that reads none, only returns what its writer put in it.
        query = None if read_plain(evidence.query) else self.query
        was_read = self.report.origins or not query or any(t.db for t in query.find_all(exp.Table))
        selected = query.selects if isinstance(query, exp.Select) else ()
        own = {one.alias for one in selected if _is_made_up(one.unalias())}
        table = evidence.result.table if was_read else pa.table({})
        self.table: pa.Table = table.select(
            [at for at, one in enumerate(table.schema) if one.name not in own]
        )
        self.columns = dict(zip(self.table.column_names, self.table.columns, strict=True))

    @cached_property
    def query(self) -> exp.Expr | None:
        try:
            return sqlglot.parse_one(self.evidence.query, dialect="duckdb")
        except sqlglot.errors.SqlglotError:
            return None

    def row(self, index: int) -> Row:
        cells = {name: column[index].as_py() for name, column in self.columns.items()}
        if "line" in cells and cells.keys().isdisjoint(_PATHS):
            cells |= re.findall(r"\b(path) = '([^']+)'", self.evidence.query)
        labels = {name: cells[name] for name in self._varying if 2 < len(cells[name] or "") <= _LONGEST_LABEL}
        return Row(cells, (self.evidence.number,), labels)

    @cached_property
    def rows(self) -> list[Row]:
        """Empty for a long result."""
        return [self.row(at) for at in range(self.table.num_rows)] if self.table.num_rows <= FEW_ROWS else []

    def holding(self, name: str) -> list[Row]:
        """Where very many rows hold it, it picks out none of them, and only its own text is given."""
        if self.table.num_rows <= FEW_ROWS:
            return [row for row in self.rows if holds(row.text, name)]
        found = pc.indices_nonzero(pc.match_substring_regex(self._lines, _pattern(name)))
        if len(found) > FEW_ROWS:
            cells = map(cell, self.row(found[0].as_py()).cells.values())
            short = [text for text in cells if len(text) <= _LONGEST_LABEL and holds(text, name)]
            return [Row({"": text}, (self.evidence.number,)) for text in short or [name]]
        return [self.row(at) for at in found.to_pylist()]

    @cached_property
    def summary(self) -> list[Row]:
        """The number of rows, the notes, and the digest that the model was shown of a long result."""
        is_digest = self.table.num_rows > FEW_ROWS
        lines = shape(self.evidence).splitlines()[1:] if is_digest else self.report.notes
        error = self.report.error if self.report.outcome is not Outcome.INVALID else None
        cites, services = (self.evidence.number,), self._varying.get("service", ())
        said = filter(None, (f"{self.report.row_count} rows" * bool(self.report.row_count), *lines, error))
        return [row for line in said for row in rows_about(line, cites, services)]

    @cached_property
    def is_empty(self) -> bool:
        """Also when it is one count of zero."""
        counts = [value for row in self.rows for value in row.cells.values()]
        return self.report.complete and (not self.report.row_count or counts == [0])

    def conditions(self) -> Iterator[str]:
        for where in self.query.find_all(exp.Where) if self.query else ():
            for part in where.this.flatten() if isinstance(where.this, exp.And) else [where.this]:
                if self.is_empty or not part.find(exp.Or, exp.Not, exp.NEQ, exp.In):
                    yield re.sub(r"INTERVAL '(\d+)' (\w+)", _in_words, part.sql("duckdb"))

    @cached_property
    def _varying(self) -> dict[str, list[str]]:
        texts = (name for name, column in self.columns.items() if str(column.type).endswith("string"))
        labels = {name: self.columns[name].unique().to_pylist() for name in texts if name not in UNSHOWN}
        return {name: distinct for name, distinct in labels.items() if len(distinct) > 1}

    @cached_property
    def _lines(self) -> pa.ChunkedArray:
        return pc.binary_join_element_wise(*map(_as_text, self.table.columns), ":")


def _is_made_up(value: exp.Expr) -> bool:
    """A constant, or an address that the query puts together."""
    parts = value.find_all(exp.Literal) if isinstance(value, exp.DPipe | exp.Concat) else ()
    return isinstance(value, exp.Literal) or any(one.name.startswith("http") for one in parts)


def rows_about(text: str, cites: tuple[int, ...], services: Iterable[str]) -> list[Row]:
    """A line of text, once for each service that it names."""
    about = [{"service": one} for one in services if one and names(text, one)]
    return [Row({"": text}, cites, labels) for labels in about or [{}]]


def names(text: str, label: str) -> bool:
    """It may have an ending, as in "warnings", but `orders-db` does not name `orders`."""
    return bool(re.search(rf"(?i)(?<![\w-]){re.escape(label)}[a-z]*(?![\w-])", text))


def holds(text: str, name: str) -> bool:
    return bool(re.search(_pattern(name), text))


def _pattern(name: str) -> str:
    """As whole words, however spaced or quoted. A SHA may be shortened, and an ellipsis skips a part."""
    name = name.strip().removesuffix("()")
    name, is_version = re.subn(r"^v?(?=\d+\.\d+[\d.]*$)", "", name)
    body = ""
    for piece in re.findall(rf"\.\.\.|…|{_QUOTATION_MARK}|\w+|\s+|.", name[:500]):
        if piece in ("...", "…"):
            body += ".*"
        elif piece.isspace():
            body += r"(?:\s|\\n)*"
        else:
            body += _QUOTATION_MARK if re.fullmatch(_QUOTATION_MARK, piece) else re.escape(piece)
    start = r"(?:^|[^a-z0-9.])v?" if is_version else r"(?:^|[^a-z0-9]|\\n)" if name[:1].isalnum() else ""
    end = r"(?:$|[^a-z0-9])" if name[-1:].isalnum() and not may_be_sha(name) else ""
    body = re.sub(r"^\\#(?=\d+$)", "(?:#|number=|id=)", body)
    return f"(?i){start}{body}{end}"


def _as_text(column: pa.ChunkedArray) -> pa.ChunkedArray:
    try:
        return column.cast(pa.string()).fill_null("")
    except pa.ArrowException:
        return pa.chunked_array([list(map(cell, column.to_pylist()))])


def _in_words(interval: re.Match[str]) -> str:
    return f"{interval[1]} {interval[2].lower()}"
