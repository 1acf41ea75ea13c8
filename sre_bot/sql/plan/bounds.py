"""A condition with its values filled in: the key values and the span of time that rows must have."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import reduce
from typing import Any

from sre_bot.sql.catalog.relation import Relation
from sre_bot.sql.plan.conditions import AllOf, AnyOf, Compare, Condition, Probe, Probed

MAX_FED_ROWS = 5000
EARLIEST = datetime.min.replace(tzinfo=UTC)
LATEST = datetime.max.replace(tzinfo=UTC)
_MAX_BOXES = 200
_TICK = timedelta(microseconds=1)
_PYTHON_TYPES = {"text": str, "int": int, "bool": bool, "timestamp": datetime}

Answers = Mapping[Probe, Sequence[Sequence[Any]] | None]
"""Each probe's rows, or None if it could not run."""


@dataclass(frozen=True)
class Box:
    """One OR branch of a condition: each column's allowed values or time span. Unlisted ones are free."""

    values: Mapping[str, tuple[Any, ...]] = field(default_factory=dict)
    spans: Mapping[str, tuple[datetime, datetime]] = field(default_factory=dict)

    def intersect(self, other: Box) -> Box | None:
        values, spans = {**self.values, **other.values}, {**self.spans, **other.spans}
        for column in self.values.keys() & other.values.keys():
            shorter, longer = sorted((self.values[column], other.values[column]), key=len)
            values[column] = tuple(filter(set(longer).__contains__, shorter))
        for column in self.spans.keys() & other.spans.keys():
            starts, ends = zip(self.spans[column], other.spans[column], strict=True)
            spans[column] = max(starts), min(ends)
        possible = all(values.values()) and all(start <= end for start, end in spans.values())
        return Box(values, spans) if possible else None


def hull(boxes: Sequence[Box]) -> Box:
    """The smallest box that contains all the boxes."""
    return Box(
        {
            column: tuple(dict.fromkeys(value for box in boxes for value in box.values[column]))
            for column in boxes[0].values
            if all(column in box.values for box in boxes)
        },
        {
            column: (min(box.spans[column][0] for box in boxes), max(box.spans[column][1] for box in boxes))
            for column in boxes[0].spans
            if all(column in box.spans for box in boxes)
        },
    )


class Bounds:
    def __init__(self, condition: Condition, relation: Relation, answers: Answers) -> None:
        self._relation, self._answers = relation, answers
        self.residual: set[str] = set()
        """The columns with a filter that the boxes leave out."""
        self.truncated_keys: set[str] = set()
        """Required keys with more values than the boxes hold."""
        self.boxes = self._evaluate(condition)

    def _evaluate(self, condition: Condition) -> list[Box]:
        if isinstance(condition, AnyOf):
            return [box for part in condition.parts for box in self._evaluate(part)]
        if isinstance(condition, AllOf):
            by_probe: dict[Probe, list[Compare]] = {}
            factors = []
            for part in condition.parts:
                if isinstance(part, Compare) and isinstance(part.values, Probed):
                    by_probe.setdefault(part.values.probe, []).append(part)
                else:
                    factors.append(self._evaluate(part))
            factors += [self._fed(probe, parts) for probe, parts in by_probe.items()]
            return reduce(_product, sorted(factors, key=len), [Box()])
        if not isinstance(condition, Compare):
            self.residual.add(condition.column)
            return [Box()]
        if isinstance(condition.values, tuple):
            return self._compare(condition, condition.values)
        return self._evaluate(AllOf((condition,)))

    def _fed(self, probe: Probe, parts: list[Compare]) -> list[Box]:
        rows = self._answers[probe]
        columns = {part.column for part in parts}
        inputs = columns & {*self._relation.required, *self._relation.arguments}
        if rows is None or (len(rows) > MAX_FED_ROWS and not inputs):
            self.residual |= columns
            return [Box()]
        if len(rows) > MAX_FED_ROWS:
            self.truncated_keys |= inputs

        def boxes(part: Compare, rows: Iterable[Sequence[Any]]) -> list[Box]:
            assert isinstance(part.values, Probed)
            values = (row[part.values.index] for row in rows)
            return self._compare(part, tuple(value for value in values if value is not None))

        groups = [rows] if len(parts) == 1 else [[row] for row in rows]
        return [box for group in groups for box in reduce(_product, (boxes(part, group) for part in parts))]

    def _compare(self, compare: Compare, values: tuple[Any, ...]) -> list[Box]:
        column = compare.column
        if not values:
            return []
        try:
            values = tuple(dict.fromkeys(self._typed(column, value) for value in values))
            if compare.operator == "=":
                return [Box({column: values})]
            strict = _TICK * (len(compare.operator) == 1)
            span = (
                (min(values) + strict, LATEST)
                if ">" in compare.operator
                else (EARLIEST, max(values) - strict)
            )
        except (ValueError, OverflowError):
            self.residual.add(column)
            return [Box()]
        return [Box(spans={column: span})]

    def _typed(self, column: str, value: Any) -> Any:
        """The one value of the column's type that equals `value`; ValueError if there may be others."""
        wanted = _PYTHON_TYPES.get(self._relation.types.get(column, "text"))
        naive = isinstance(value, datetime) and not value.tzinfo
        if value is None or (type(value) is wanted and not naive):
            return value.astimezone(UTC) if isinstance(value, datetime) else value
        if wanted is int and isinstance(value, str) and value.isascii():
            return int(value)
        # '07' = 7 in SQL, but a table that must be asked by id knows each id in one spelling.
        if (
            wanted is str
            and type(value) is int
            and column in (*self._relation.required, *self._relation.arguments)
        ):
            return str(value)
        raise ValueError(value)


def _product(left: list[Box], right: list[Box]) -> list[Box]:
    if min(len(left), len(right)) > 1 and len(left) * len(right) > _MAX_BOXES:
        left, right = (left, [hull(right)]) if len(left) > len(right) else ([hull(left)], right)
    return [box for one in left for other in right if (box := one.intersect(other))]
