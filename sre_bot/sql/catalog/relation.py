"""A table as SQL sees it, and the source tables that its rows come from."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from sre_bot.sources.signals import Signal
from sre_bot.sources.table import Column, ColumnType, Source, Table
from sre_bot.sql.literals import sql_literal

SIGNAL_SCHEMA = "sre"
SERVICE_COLUMNS = frozenset({"service", "caller", "callee"})
"""The columns of a signal that hold a service's name."""


def full_description(column: Column) -> str:
    """The column's values, if it lists them, and then its description."""
    listed = " or ".join(filter(None, (", ".join(column.values[:-1]), *column.values[-1:])))
    return f"{listed}. {column.description}".rstrip() if listed else column.description


@dataclass(frozen=True, eq=False)
class Provider:
    source: Source
    table: Table


@dataclass(frozen=True, eq=False)
class Relation:
    name: str
    """With its schema: `datadog.logs`."""
    description: str
    columns: Sequence[Column]
    providers: Sequence[Provider]
    """Exactly one, unless this is a signal."""
    signal: Signal | None = None

    @cached_property
    def types(self) -> dict[str, ColumnType]:
        return {column.name: column.type for column in self.columns}

    @property
    def first(self) -> str:
        """Read whatever the query names, since DuckDB cannot hold a table with no columns."""
        return self.columns[0].name

    @cached_property
    def spelling(self) -> dict[str, str]:
        """Each column under its lower-case name, since SQL ignores case."""
        return {column.name.lower(): column.name for column in self.columns}

    @cached_property
    def keys(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(key.column for each in self.providers for key in each.table.keys))

    @cached_property
    def required(self) -> tuple[str, ...]:
        """The keys that at least one provider cannot do without."""
        return tuple(
            dict.fromkeys(key.column for each in self.providers for key in each.table.keys if key.required)
        )

    @cached_property
    def arguments(self) -> tuple[str, ...]:
        if self.signal:
            return self.signal.arguments
        return tuple(key.column for key in self.providers[0].table.keys if key.argument)

    @cached_property
    def times(self) -> frozenset[str]:
        return frozenset(each.table.time.column for each in self.providers if each.table.time)

    @cached_property
    def windowed(self) -> frozenset[str]:
        """The time columns that get a default window."""
        times = (each.table.time for each in self.providers)
        return frozenset(time.column for time in times if time and time.default_window)

    def example(self, columns: Sequence[str] = ()) -> str:
        """A query that sets `columns` and every required key."""
        examples = {
            key.column: key.example for each in self.providers for key in each.table.keys if key.example
        }
        filters = [
            f"{column} = {self._sample(column, examples.get(column))}"
            for column in dict.fromkeys((*self.required, *columns))
        ]
        return f"SELECT * FROM {self.name}" + (f" WHERE {' AND '.join(filters)}" if filters else " LIMIT 10")

    def _sample(self, column: str, example: str | None) -> str:
        if self.types.get(column) == "int":
            return example or "1"
        return sql_literal(example or "...")
