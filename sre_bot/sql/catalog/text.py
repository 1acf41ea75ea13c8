"""The catalog as text: terse for the prompt, in full for one table."""

from collections.abc import Iterable
from datetime import timedelta
from itertools import groupby

from sre_bot.sources.table import Column
from sre_bot.sql.catalog.built_in import CATALOG_SCHEMA
from sre_bot.sql.catalog.relation import Relation, full_description

_LEGEND = (
    "table(columns). col! needs = or IN, from a literal, join or subquery; col? is an optional input; "
    "col[] list; col{} JSON; col@1h default window."
)
_FOOTER = "Also: evidence.q7 (an earlier result), catalog.tables, catalog.columns."


def compact(relations: Iterable[Relation]) -> str:
    lines = [_LEGEND]
    readable = (relation for relation in relations if relation.providers)
    for schema, group in groupby(readable, lambda relation: relation.name.partition(".")[0]):
        members = list(group)
        if members[0].signal:
            lines.append(f"{schema}.* read every source at once; each also has source, url:")
            lines.extend(_signal_line(relation) for relation in members)
        elif schema != CATALOG_SCHEMA:
            lines.append(f"{schema}.* {' '.join(members[0].providers[0].source.guide.split())}".rstrip())
            lines.extend(_signature(relation, relation.columns) for relation in members)
    return "\n".join([*lines, _FOOTER])


def _signal_line(relation: Relation) -> str:
    assert relation.signal
    sources = ",".join(dict.fromkeys(provider.source.name for provider in relation.providers))
    return f"{_signature(relation, relation.signal.own_columns)} from {sources}"


def _signature(relation: Relation, columns: Iterable[Column]) -> str:
    marked = ",".join(column.name + _marks(relation, column) + _values(column) for column in columns)
    return f" {relation.name.partition('.')[2]}({marked})"


def _marks(relation: Relation, column: Column) -> str:
    marks = {"text[]": "[]", "json": "{}"}.get(column.type, "")
    if column.name in relation.required:
        return f"{marks}!"
    if column.name in relation.arguments:
        return f"{marks}?"
    window = _window(relation, column)
    return f"{marks}@{window}" if window else marks


def _values(column: Column) -> str:
    """A guessed value gives an empty result and not an error, so even the terse form lists them."""
    return "=" + "|".join(column.values) if column.values else ""


def _window(relation: Relation, column: Column) -> str | None:
    times = (provider.table.time for provider in relation.providers)
    windows = [time.default_window for time in times if time and time.column == column.name]
    if not windows or not windows[0]:
        return None
    units = (("d", timedelta(days=1)), ("h", timedelta(hours=1)), ("m", timedelta(minutes=1)))
    name, unit = next(((name, unit) for name, unit in units if not windows[0] % unit), units[-1])
    return f"{windows[0] / unit:g}{name}"


def describe(relation: Relation) -> str:
    lines = [f"{relation.name}: {relation.description}"]
    lines.extend(_column_line(relation, column) for column in relation.columns)
    tables = [provider.table for provider in relation.providers]
    if orders := dict.fromkeys(order for table in tables for order in table.orders):
        sorts = ", ".join(order.column + " DESC" * order.descending for order in orders)
        lines.append(f"Cheap with LIMIT: ORDER BY {sorts}")
    if counters := [table.counter for table in tables if table.counter]:
        groups = sorted({column for counter in counters for column in counter.groups})
        lines.append(f"The vendor does count(*), by: {', '.join([*groups, 'date_trunc or time_bucket'])}")
    if relation.signal:
        sources = ", ".join(dict.fromkeys(provider.source.name for provider in relation.providers))
        lines.append(f"Sources: {sources or 'none that is on'}")
    elif guide := relation.providers[0].source.guide:
        lines.append(guide.strip())
    return "\n".join([*lines, f"Example: {relation.example()}"])


def _column_line(relation: Relation, column: Column) -> str:
    facts: list[str] = [column.type]
    if column.name in relation.required:
        facts.append("required: = or IN")
    elif column.name in relation.arguments:
        facts.append("input: = or IN")
    elif column.name in relation.keys:
        facts.append("API filter: = or IN")
    if column.name in relation.times:
        window = _window(relation, column)
        facts.append("API filter: range" + (f", {window} by default" if window else ""))
    return f"  {column.name} ({', '.join(facts)}) {full_description(column)}".rstrip()
