"""Finds the cell that a typed value came from, or the cells that it was worked out from."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, combinations

from sre_bot.verification.mentions import CLOCK, UNITS, Figure
from sre_bot.verification.rows import Row, names

Wanted = str | Figure

_FEW_OPERANDS = 40
_DAY = 86_400


@dataclass(frozen=True)
class Cell:
    row: Row
    column: str = ""


def is_named(column: str, text: str) -> bool:
    words = [word for word in re.findall(r"[^\W_]+", column) if word not in UNITS]
    return all(re.search(rf"(?i)\b{re.escape(word.removesuffix('s'))}s?\b", text) for word in words)


@dataclass(frozen=True)
class Statement:
    """What a model typed in one claim."""

    words: str = ""
    values: Sequence[Wanted] = ()

    def without(self, wanted: Wanted) -> "Statement":
        words = self.words.replace(wanted if isinstance(wanted, str) else wanted.text, " ")
        return Statement(words, [one for one in self.values if one != wanted])

    def states(self, row: Row, column: str) -> bool:
        is_label = column in row.labels and names(self.words, row.labels[column])
        return is_label or any(column in row.columns_with(one) for one in self.values)

    def keys(self, row: Row) -> dict[Wanted, str]:
        """The labels, ids and times by which it points at this row, each with its column."""
        # A kind, such as `deploy`, is a word that a sentence about any change may have.
        labels = {one: name for name, one in row.labels.items() if name != "kind" and names(self.words, one)}
        pointers = (one for one in self.values if isinstance(one, str) or one.unit == CLOCK)
        return {one: name for one in pointers for name in row.columns_with(one) if name} | labels


def rivals(rows: Sequence[Row], said: Statement) -> dict[Row, list[Row]]:
    """For each row, those that the statement points at more fully, by a column in which the two differ."""
    keys = {row: said.keys(row) for row in rows}

    def outranks(other: Row, row: Row) -> bool:
        columns = (name for key, name in keys[other].items() if key not in keys[row])
        return keys[row].keys() < keys[other].keys() and any(
            row.labels.get(name) or row.cells.get(name) for name in columns
        )

    return {row: [other for other in rows if outranks(other, row)] for row in rows}


def named_rows(rows: Sequence[Row], said: Statement) -> list[Row]:
    return [row for row, better in rivals(rows, said).items() if not better]


def fit(row: Row, text: str) -> int:
    """How many words they share, going by their first letters so that endings do not matter."""
    own, said = ({word[:5] for word in re.findall(r"\w[\w.:-]+\w", one.lower())} for one in (row.text, text))
    return len(own & said)


def find(wanted: Wanted, rows: Sequence[Row], rest: Statement) -> Cell | None:
    """The best fit, unless the `rest` of the claim names another row and leaves out that row's value."""
    found = [Cell(row, column) for row in rows for column in _columns_meant(wanted, row, rest)]
    better = rivals(rows, rest) if found else {}
    placed = (
        one
        for one in found
        if not better[one.row]
        or (one.column and any(rest.states(row, one.column) for row in better[one.row]))
        or _is_extreme(one, named_rows(rows, Statement(rest.words)))
    )
    return max(
        placed, key=lambda one: (fit(one.row, rest.words), is_named(one.column, rest.words)), default=None
    )


def _columns_meant(wanted: Wanted, row: Row, rest: Statement) -> list[str]:
    """Figures such as "424 users" and "the disk is at 93%" are held to the column that they name."""
    if not (columns := row.columns_with(wanted)) or isinstance(wanted, str):
        return columns
    measures = {name: known for name in row.cells if (known := row.measure(name))}
    alike = [name for name, known in measures.items() if known.unit == wanted.unit != ""]
    meant = [name for name in measures if wanted.word in (name, name.partition("_")[0])]
    meant = meant or [name for name in alike if is_named(name, rest.words) and not rest.states(row, name)]
    # A cell with no unit may be in any, unless the row has a column for that one.
    columns = [name for name in columns if name in alike or not alike or name not in measures]
    return [
        name
        for name in columns
        if not meant or any(one in name for one in meant) or is_named(name, rest.words)
    ]


def _is_extreme(cell: Cell, rows: Sequence[Row]) -> bool:
    """The peak or the low of a series is often told with the time at which it began to move."""
    series = [one for row in rows if row.labels == cell.row.labels and (one := row.measure(cell.column))]
    values = sorted(one.face for one in series if one.unit != CLOCK)
    return len(values) > 2 and cell.row.cells.get(cell.column) in (values[0], values[-1])


def worked_out(
    wanted: Figure, groups: Sequence[Sequence[Row]], said: Statement, used: Collection[Row]
) -> list[Cell]:
    """A column's total, two cells of a row if the text names them, or a time since that of a `used` row."""
    text, named = said.words, [named_rows(rows, said) for rows in groups]
    for rows in (*named, *groups):
        for column in rows[0].cells if rows[1:] else ():
            parts = [figure for row in rows if (figure := row.measure(column)) and figure.unit != CLOCK]
            if parts and wanted.is_reading_of(Figure(sum(one.value for one in parts), parts[0].unit)):
                total = {"unit": rows[0].cells.get("unit"), f"total_{column}": sum(one.face for one in parts)}
                return [Cell(Row(total, rows[0].cites), f"total_{column}")]
    cells = [(Cell(row, name), a) for row in dict.fromkeys(chain(used, *named)) for name, a in row.values]
    for (one, a), (other, b) in combinations(cells if len(cells) <= _FEW_OPERANDS else (), 2):
        is_pair = one.row is other.row and (is_named(one.column, text) or is_named(other.column, text))
        if a.unit == CLOCK:
            are_named = all(said.keys(each.row) for each in (one, other))
            is_pair = one.row is other.row or one.row in used or other.row in used or are_named
        if a.unit == b.unit and is_pair and wanted.unit and follows(wanted, a, b):
            # "96% fail" and "96% succeed" follow from the same cells, so the share itself is shown.
            share = Row({"share_pct": 100 * min(a.value, b.value) / max(a.value, b.value, 1e-9)})
            return [one, other, *[Cell(share, "share_pct")] * (wanted.unit == "%")]
    return []


def follows(wanted: Figure, a: Figure, b: Figure) -> bool:
    return any(wanted.unit in ("", one.unit) and wanted.is_reading_of(one) for one in _results(a, b))


def _results(a: Figure, b: Figure) -> Iterator[Figure]:
    low, high = sorted((a.value, b.value) if a.unit == b.unit else (a.face, b.face))
    if a.unit == b.unit == CLOCK:
        length = a.value - b.value + _DAY * (a.day - b.day if a.day and b.day else 0)
        # Either may be the earlier, across midnight or the new year.
        yield from (Figure(one % (_DAY * 365 if a.day and b.day else _DAY), "s") for one in (length, -length))
    elif low > 0 and CLOCK not in (a.unit, b.unit):
        share = 100 * low / high
        yield from (Figure(share, "%"), Figure(100 - share, "%"), Figure(high / low, "x"))
        yield from (Figure(high // low, "x"), Figure(high - low, a.unit), Figure(high + low, a.unit))
