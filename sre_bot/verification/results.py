"""A query result as searchable rows. Columns that only echo the query's constants are not evidence."""

import re
from collections.abc import Iterator
from functools import cache, cached_property

import pyarrow as pa
import pyarrow.compute as pc
import sqlglot
from sqlglot import exp

from sre_bot.domain.evidence import Evidence, Outcome
from sre_bot.sql.plan.plain import read_plain
from sre_bot.sql.shaping import shape
from sre_bot.summaries.cells import cell
from sre_bot.verification.rows import PATHS, Row, pattern_of

UNSHOWN = ("url", "unit", "source")
_FEW_ROWS = 40
"""A longer result holds nearly every small number, so only the summary that the model saw counts."""
_LONGEST_LABEL = 60
_PICKS_ONE = (exp.IgnoreNulls, exp.Min, exp.Max, exp.AnyValue, exp.First, exp.Last, exp.ArgMax, exp.ArgMin)
_RENAMES = (exp.SetOperation, exp.Pivot, exp.Unnest, exp.Struct, exp.Columns, exp.Command)
"""These can rename any value to `url`. `Command` stands for a query that could not be parsed."""


class ResultIndex:
    def __init__(self, evidence: Evidence) -> None:
        self.evidence, self.report, self.cites = evidence, evidence.result.report, (evidence.number,)
        table = evidence.result.table
        self.columns = dict(zip(table.column_names, table.columns, strict=True))
        is_plain = read_plain(evidence.query) and "evidence." not in evidence.query
        for name in () if is_plain else self._invented_columns():
            self.columns.pop(name, None)
        self.size = len(table) if self.columns else 0
        if "line" in self.columns and (path := re.search(r"\bpath = '([^']+)'", evidence.query)):
            self.columns.setdefault("path", pa.repeat(path[1], self.size))
        self.row = cache(self._row)
        self.rows = [self.row(at) for at in range(self.size)] if self.size <= _FEW_ROWS else []
        is_zero = [value for row in self.rows for value in row.cells.values()] == [0]
        is_count = is_zero and self._query.find(exp.Count) is not None
        self.is_empty = self.report.complete and (not self.report.row_count or is_count)

    def _row(self, at: int) -> Row:
        cells = {name: column[at].as_py() for name, column in self.columns.items()}
        labels = {name: cells[name] for name in self._varying if 2 < len(cells[name] or "") <= _LONGEST_LABEL}
        return Row(cells, self.cites, labels)

    def holding(self, name: str) -> list[Row]:
        """The rows that hold the name.

        If there are too many to tell apart, one row with only the matching text.
        """
        if self.size <= _FEW_ROWS:
            return [row for row in self.rows if row.columns_with(name)]
        found = pc.indices_nonzero(pc.match_substring_regex(self._lines, pattern_of(name)))
        if len(found) <= _FEW_ROWS:
            return [self.row(at) for at in found.to_pylist()]
        first = self.row(found[0].as_py())
        texts = (cell(first.cells.get(column, name)) for column in first.columns_with(name))
        return [Row({"": next((text for text in texts if len(text) <= _LONGEST_LABEL), name)}, self.cites)]

    @cached_property
    def summary(self) -> list[Row]:
        """The number of rows, the notes, and the digest that the model was shown of a long result."""
        lines = shape(self.evidence).splitlines()[1:] if self.size > _FEW_ROWS else self.report.notes
        error = self.report.error if self.report.outcome is not Outcome.INVALID else None
        count = f"{self.report.row_count} rows" if self.size else None
        return [Row({"": line}, self.cites) for line in (count, *lines, error) if line]

    def conditions(self) -> Iterator[str]:
        """The WHERE conditions that every row must meet. For an empty result, all of the conditions."""
        for where in self._query.find_all(exp.Where):
            for part in where.this.flatten() if isinstance(where.this, exp.And) else [where.this]:
                if self.is_empty or not part.find(exp.Or, exp.Not, exp.NEQ, exp.In):
                    text = part.sql("duckdb")
                    yield re.sub(r"INTERVAL '(\d+)' (\w+)", lambda one: f"{one[1]} {one[2].lower()}", text)

    def _invented_columns(self) -> Iterator[str]:
        """The columns that the query itself made: constants, and URLs that it built.

        A log line could tell the model to build a malicious link.
        """
        sources = {table.db.lower() for table in self._query.find_all(exp.Table)}
        if isinstance(self._query, exp.Query) and not (self.report.origins or any(sources)):
            yield from self.evidence.result.table.column_names
        for alias in self._query.find_all(exp.Alias):
            value, parts = alias.this, alias.find_all(exp.Literal)
            is_built = alias.find(exp.DPipe, exp.Concat) and any(one.name.startswith("http") for one in parts)
            while isinstance(value, _PICKS_ONE):
                value = value.this
            is_own_url = isinstance(value, exp.Column) and value.name.lower() == "url"
            if alias.alias.lower() == "url" and not is_own_url:
                yield "url"
            elif alias.parent is self._query and (is_built or isinstance(value, exp.Literal)):
                yield alias.alias
        is_renamed = any(one.columns for one in self._query.find_all(exp.TableAlias))
        if is_renamed or "evidence" in sources or self._query.find(*_RENAMES):
            yield "url"

    @cached_property
    def _query(self) -> exp.Expr:
        try:
            return sqlglot.parse_one(self.evidence.query, dialect="duckdb")
        except sqlglot.errors.SqlglotError:
            return exp.Command()

    @cached_property
    def _varying(self) -> list[str]:
        texts = (name for name, column in self.columns.items() if str(column.type).endswith("string"))
        return [name for name in texts if name not in UNSHOWN and len(self.columns[name].unique()) > 1]

    @cached_property
    def _lines(self) -> pa.ChunkedArray:
        """Each row as one string that ends in `path:line`, for Arrow to search.

        Python is too slow for 100,000 rows.
        """
        names = sorted(self.columns, key=lambda name: (name == "line", name in PATHS))
        return pc.binary_join_element_wise(*(_as_text(self.columns[name]) for name in names), ":")


def _as_text(column: pa.ChunkedArray) -> pa.ChunkedArray:
    try:
        return column.cast(pa.string()).fill_null("")
    except pa.ArrowException:
        return pa.chunked_array([list(map(cell, column.to_pylist()))])
