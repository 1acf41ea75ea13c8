"""Finds the cell that a typed value came from, or the cells that it was worked out from."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, combinations

from sre_bot.verification.mentions import CLOCK, UNITS, Figure
from sre_bot.verification.rows import Row, holds, names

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


def named_rows(rows: Sequence[Row], text: str, ignoring: Collection[str] = ()) -> list[Row]:
    """Without those that differ, in a label that the text names, from a row that it names more fully."""
    # A kind, such as `deploy`, is a word that a sentence about any change may have.
    ignoring = {"kind", *ignoring}
    said = [
        {(name, label) for name, label in row.labels.items() if name not in ignoring and names(text, label)}
        for row in rows
    ]
    return [
        row
        for row, own in zip(rows, said, strict=True)
        if not any(own < other and dict(other - own).keys() & row.labels.keys() for other in said)
    ]


def fit(row: Row, text: str) -> int:
    """How many words they share, going by their first letters so that endings do not matter."""
    own, said = ({word[:5] for word in re.findall(r"\w[\w.:-]+\w", one.lower())} for one in (row.text, text))
    return len(own & said)


def find(wanted: Wanted, rows: Sequence[Row], text: str) -> Cell | None:
    """The best fit among the rows that `text`, the rest of the sentence, names."""
    if isinstance(wanted, str):
        own = {name for row in rows for name, label in row.labels.items() if holds(label, wanted)}
        found = [Cell(row) for row in named_rows(rows, text, own) if holds(row.text, wanted)]
    else:
        found = [
            Cell(row, column)
            for row in named_rows(rows, text)
            for column, known in row.values
            # "424 users" is not to be taken from `errors`, in a row that has `users` too.
            if wanted.is_reading_of(known) and (wanted.word in column or not row.measure(wanted.word))
        ]
    return max(found, key=lambda one: (fit(one.row, text), is_named(one.column, text)), default=None)


def worked_out(
    wanted: Figure, groups: Sequence[Sequence[Row]], text: str, used: Collection[Row]
) -> list[Cell]:
    """A column's total, two cells of a row if the text names them, or a time since that of a `used` row."""
    named = [named_rows(rows, text) for rows in groups]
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
            is_pair = one.row is other.row or one.row in used or other.row in used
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
