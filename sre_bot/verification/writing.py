"""Writes out what a claim refers to, and the cells that its typed figures came from."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime

from sre_bot.domain.assessment import Grid
from sre_bot.summaries.cells import cell
from sre_bot.text.figures import amount, clock, quoted
from sre_bot.text.safe import ADDRESS
from sre_bot.verification.knowledge import Knowledge
from sre_bot.verification.references import CITATION, REFERENCE, Reference, own_words
from sre_bot.verification.results import UNSHOWN
from sre_bot.verification.rows import Cell, Row, names_column, names_label

_NUMBERED = re.compile(r"(?i)(?:^|_)(?:id|line|number|code|port|revision)$")
_MOST_COLUMNS = 5
_SHORT_TITLE = 30


class Writer:
    """Shows the cells behind a claim's figures, so that the reader can judge the words that code cannot."""

    def __init__(self, raw: str, known: Knowledge, typed: list[Cell], has_room_for_table: bool) -> None:
        self._known, self._words, self._typed = known, own_words(raw), typed
        self._has_room = has_room_for_table
        self._written: list[Cell] = []
        self.table: Grid | None = None
        self._text = REFERENCE.sub(self._referred, CITATION.sub("", raw)).strip()

    def text(self, remark: str = "") -> str:
        note = "; ".join(dict.fromkeys(filter(None, (*self._source_rows(), remark))))
        stop = "." if self._text.endswith(".") else ""
        return f"{self._text.removesuffix('.')} ({note}){stop}".strip() if note else self._text

    def _referred(self, match: re.Match[str]) -> str:
        reference = Reference.of(match)
        if self._known.fault_in(reference):
            return "…"
        rows = self._known.picked(reference)
        if not reference.number:
            return str(rows[0].cells[""])
        [result] = self._known.results([reference.number])
        if result.is_empty and not reference.columns:
            searched = re.split(r"(?i)\bfrom\s", result.evidence.query, maxsplit=1)[-1]
            return f"Nothing found in {quoted(defused(searched), 200)}"
        if len(rows) == len(reference.columns) == 1 and re.search(r"\w", self._words):
            self._written.append(Cell(rows[0], reference.columns[0]))
            return self._value(*self._written[-1])
        columns = reference.columns or _filled_columns(rows)
        left = 0 if reference.rows else result.size - len(rows)
        if len(rows) > 1 and self._has_room and not self.table:
            shown = list(dict.fromkeys([*_title(rows[0]), *columns]))
            cells = tuple(tuple(self._value(row, name) for name in shown) for row in rows)
            self.table = Grid(columns=tuple(map(_heading, shown)), rows=cells)
            return f"{len(rows)} of {result.size:,} rows:" if left or self._words == "§" else ""
        more = [f"{left:,} more rows"] if left else []
        return "; ".join([*(self._row(row, columns) for row in rows), *more]) or "Nothing was read"

    def _is_plain(self, row: Row, column: str) -> bool:
        """Whether the text already says which row and column a value that code wrote is from."""
        is_column_plain = names_column(self._words, column) or not row.measures.keys() > {column}
        return is_column_plain and (not row.labels or self._names(row))

    def _names(self, row: Row) -> bool:
        return any(names_label(self._text, label) for label in row.labels.values())

    def _source_rows(self) -> Iterator[str]:
        """The source row of each figure, with the cells that the claim uses or names."""
        cells = [*self._typed, *(one for one in self._written if not self._is_plain(*one))]
        for row in dict.fromkeys(one.row for one in cells):
            columns = [one for one in row.measures if (row, one) in cells or names_column(self._words, one)]
            # A finding has no columns, so it is shown only if the claim names another finding's service
            # instead.
            if columns or (any(map(self._names, self._known.findings.values())) and not self._names(row)):
                yield self._row(row, columns[:_MOST_COLUMNS])

    def _row(self, row: Row, columns: Sequence[str]) -> str:
        title = " ".join(quoted(row.labels[name]) for name in _title(row))
        values = ", ".join(f"{_heading(name)} {self._value(row, name)}" for name in columns)
        return ": ".join(filter(None, (title, values)))

    def _value(self, row: Row, column: str) -> str:
        value, figure = row.cells[column], row.measures.get(column)
        if isinstance(value, datetime):
            return clock(value, self._known.now) + (f":{value:%S}" if value.second else "")
        is_amount = figure and not _NUMBERED.search(column)
        return amount(figure.value, figure.unit) if figure and is_amount else quoted(cell(value), 160)


def defused(text: str) -> str:
    """Defangs the URLs in a text, so that they can be read but not opened."""
    return ADDRESS.sub(lambda match: match[0].split("://")[-1].replace(".", "[.]"), text)


def _filled_columns(rows: Sequence[Row]) -> list[str]:
    filled = (name for row in rows for name, value in row.cells.items() if value is not None)
    return [name for name in dict.fromkeys(filled) if name not in (*_title(rows[0]), *UNSHOWN)][
        :_MOST_COLUMNS
    ]


def _title(row: Row) -> list[str]:
    names = [name for name in row.labels if name != "environment"]
    return names[: 1 if names and len(row.labels[names[0]]) > _SHORT_TITLE else 2]


def _heading(column: str) -> str:
    """The words of a column's name. The model chose that name, so any markup in it is dropped."""
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"_(?:ms|s|bytes|pct)$", "", column)))[:30]
