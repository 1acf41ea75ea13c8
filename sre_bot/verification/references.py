"""How a model points at evidence: `[F3]` or `[Q7.2]` cites it, and `{Q7.2.errors}` has code write it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from sre_bot.domain.assessment import Grid
from sre_bot.summaries.cells import cell
from sre_bot.text.figures import amount, clock, quoted
from sre_bot.verification.matching import Cell, is_named
from sre_bot.verification.rows import UNSHOWN, Row

_ROWS = r"(?:\.| rows? )(\d{1,9})(?:-(\d{1,9}))?"
_ONE = rf"\b([FQ]\d{{1,9}})(?:{_ROWS})?(?:\.([A-Za-z_][\w(*)]*(?:, ?(?![FQ]\d)\w+)*))?"
REFERENCE = re.compile(rf"\{{ ?{_ONE} ?\}}")
CITATION = re.compile(rf" ?[\[(] ?{_ONE}(?: ?(?:[,;–-]|and) ?(?:{_ONE}|\d+))* ?[\])]")
_LOOSE = re.compile(rf"`[^`]*`|{_ONE}")
_NUMBERED = re.compile(r"(?i)(?:^|_)(?:id|line|number|code|port|revision)$")
MOST_ROWS = 6
_MOST_COLUMNS = 5


@dataclass(frozen=True)
class Reference:
    name: str
    rows: range | None = None
    columns: tuple[str, ...] = ()

    @property
    def number(self) -> int:
        """That of a result; 0 for a finding."""
        return int(self.name[1:]) if self.name[0] == "Q" else 0

    @classmethod
    def of(cls, match: re.Match[str]) -> "Reference":
        name, first, last, columns = match.groups()
        rows = range(int(first) - 1, max(int(last or 0), int(first)))[:MOST_ROWS] if first else None
        return cls(name, rows, tuple(re.split(", ?", columns)) if columns else ())


def in_braces(text: str) -> str:
    """References that stand alone are to be written out, and one that opens a sentence is its citation."""
    text = re.sub(f"`({REFERENCE.pattern})`", r"\1", text)
    if not re.search(r"\w", re.sub(_ONE, "", text)) and re.search(_ONE, text):
        return "; ".join(f"{{{match[0]}}}" for match in re.finditer(_ONE, text))
    opening = re.match(rf"{_ONE}: ", text)
    return f"{text[opening.end() :]} [{opening[0][:-2]}]" if opening else text


def cited_in(text: str) -> list[Reference]:
    return [Reference.of(match) for match in _LOOSE.finditer(text) if match[1]]


def own_words(text: str) -> str:
    """What the model typed itself."""
    return _LOOSE.sub(lambda match: "§" if match[1] else match[0], REFERENCE.sub("§", CITATION.sub("", text)))


def written(row: Row, column: str, now: datetime) -> str:
    value, figure = row.cells[column], row.measure(column)
    if isinstance(value, datetime):
        return clock(value, now) + (f":{value:%S}" if value.second else "")
    is_amount = figure and not _NUMBERED.search(column)
    return amount(figure.value, figure.unit) if figure and is_amount else quoted(cell(value), 160)


def written_row(row: Row, columns: Sequence[str], now: datetime) -> str:
    title = " ".join(quoted(row.labels[name]) for name in _title(row))
    values = ", ".join(f"{_heading(name)} {written(row, name, now)}" for name in columns)
    return ": ".join(filter(None, (title, values)))


def grid_of(rows: Sequence[Row], columns: Sequence[str], now: datetime) -> Grid:
    shown = list(dict.fromkeys([*_title(rows[0]), *columns]))
    cells = tuple(tuple(written(row, name, now) for name in shown) for row in rows)
    return Grid(columns=tuple(map(_heading, shown)), rows=cells)


def filled_columns(rows: Sequence[Row]) -> list[str]:
    filled = [name for name in rows[0].cells if any(row.cells[name] is not None for row in rows)]
    return [name for name in filled if name not in (*_title(rows[0]), *UNSHOWN)][:_MOST_COLUMNS]


def gloss(cells: Sequence[Cell], text: str, now: datetime) -> Iterator[str]:
    """The rows that the values came from, with those cells and the others that the text names."""
    for row in dict.fromkeys(one.row for one in cells):
        used = {one.column for one in cells if one.row is row}
        columns = [name for name in row.cells if row.measure(name) and (name in used or is_named(name, text))]
        yield written_row(row, columns[:_MOST_COLUMNS], now)


def _title(row: Row) -> list[str]:
    return [name for name in row.labels if name != "environment"][:2]


def _heading(column: str) -> str:
    """A column's name is the query writer's own, so nothing but its words is shown."""
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"_(?:ms|s|bytes|pct)$", "", column)))[:30]
