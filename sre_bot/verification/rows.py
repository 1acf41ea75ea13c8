"""The unit of evidence: a row of a result. A finding or an alert's line is a row with one cell."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from decimal import Decimal
from functools import cached_property
from typing import Any, NamedTuple

from sre_bot.domain.revisions import may_be_sha
from sre_bot.summaries.cells import cell
from sre_bot.verification.mentions import UNITS, Figure, Mention, read_mentions

PATHS = ("file", "path", "repository_path")
_LONGEST_CELL = 4000
_QUOTATION_MARK = r"\\?[\"'`“”‘’]"


@dataclass(frozen=True, eq=False)
class Row:
    cells: Mapping[str, Any]
    cites: tuple[int, ...] = ()
    labels: Mapping[str, str] = field(default_factory=dict)
    """The cells that could tell it from the other rows of its result."""

    @cached_property
    def text(self) -> str:
        """The row as text, with forms such as `status=500` and `cart.py:42` in which claims quote it."""
        places = [f"{self.cells[name]}:{self.cells.get('line')}" for name in PATHS if name in self.cells]
        return "\t".join([*(f"{name}={cell(value)}" for name, value in self.cells.items()), *places])

    @cached_property
    def measures(self) -> dict[str, Figure]:
        """The cells that are numbers or times."""
        return {name: figure for name in self.cells if (figure := self._measure(name))}

    @cached_property
    def figures(self) -> list[tuple[str, Figure]]:
        """The `measures` and the figures inside text cells, each with its column."""
        found = list(self.measures.items())
        for name in (name for name in self.cells if name not in self.measures and name != "url"):
            # Go writes five minutes as 5m0s.
            text = re.sub(r"(?<=\d[hm])(?:0[ms])+\b", "", cell(self.cells[name])[:_LONGEST_CELL])
            found += [(name, figure) for figure in read_mentions(text, is_data=True)[1]]
        return found

    def columns_with(self, wanted: Mention) -> list[str]:
        """The columns that hold the value.

        One that spans cells, such as `cart.py:42`, gives the column "".
        """
        if isinstance(wanted, Figure):
            return [name for name, known in self.figures if wanted.is_reading_of(known)]
        if not re.search(pattern := pattern_of(wanted), self.text):
            return []
        texts = ((name, text) for name, text in self.cells.items() if isinstance(text, str) and name != "url")
        return [name for name, text in texts if re.search(pattern, text)] or [""]

    def _measure(self, column: str) -> Figure | None:
        """The unit is the end of the column's name, as in `p99_ms`, or else the row's `unit`."""
        value = self.cells[column]
        if isinstance(value, datetime | timedelta):
            return Figure.at(value) if isinstance(value, datetime) else Figure(value.total_seconds(), "s")
        if not isinstance(value, int | float | Decimal) or isinstance(value, bool):
            return None
        *start, end = column.lower().split("_")
        # "per_minute", "value_min" and "errors_5m" name no unit.
        unit = end if start and start[-1] != "per" and end != "min" and end in UNITS else ""
        is_level = isinstance(value, float) and end not in ("ratio", "share") and not unit
        return Figure(float(value), *UNITS.get(str(self.cells.get("unit")) if is_level else unit, ("", 1)))


class Cell(NamedTuple):
    row: Row
    column: str = ""


def names_label(text: str, label: str) -> bool:
    """Whether the text names the label.

    "Warnings" names `warning`, but `orders-db` does not name `orders`.
    """
    return bool(re.search(rf"(?i)(?<![\w-]){re.escape(label)}[a-z]*(?![\w-])", text))


def names_column(text: str, column: str) -> bool:
    words = [word for word in re.findall(r"[^\W_]+", column) if word not in UNITS]
    return all(re.search(rf"(?i)\b{re.escape(word.removesuffix('s'))}s?\b", text) for word in words)


def pattern_of(name: str) -> str:
    """A pattern for the name as whole words, however spaced or quoted.

    A SHA may be shortened, and an ellipsis matches anything.
    """
    name, is_version = re.subn(r"^v?(?=\d+\.\d+[\d.]*$)", "", name.strip().removesuffix("()"))
    body = ""
    for gap, space, mark, other in re.findall(rf"(\.\.\.|…)|(\s+)|({_QUOTATION_MARK})|(.)", name[:500]):
        body += ".*" if gap else r"(?:\s|\\n)*" if space else _QUOTATION_MARK if mark else re.escape(other)
    start = r"(?:^|[^a-z0-9.])v?" if is_version else r"(?:^|[^a-z0-9]|\\n)" if name[:1].isalnum() else ""
    end = r"(?:$|[^a-z0-9])" if name[-1:].isalnum() and not may_be_sha(name) else ""
    body = re.sub(r"^\\#(?=\d+$)", "(?:#|number=|id=)", body)
    return f"(?i){start}{body}{end}"
