"""A result as compact text for a model. One that does not fit is summarised, not truncated."""

from collections import Counter
from collections.abc import Callable
from functools import partial

import pyarrow as pa
import pyarrow.compute as pc

from sre_bot.domain.evidence import Evidence, Outcome
from sre_bot.summaries.cells import cell, clip, one_line, size, take
from sre_bot.summaries.log_digest import digest_logs
from sre_bot.summaries.row_digest import digest_code, digest_rows, is_code, whole_rows
from sre_bot.summaries.series_digest import digest_series

BYTES_PER_TOKEN = 4
_LONGEST_CONSTANT = 120


def shape(evidence: Evidence, budget_tokens: int = 800, links: bool = False, numbered: bool = False) -> str:
    """The evidence as text of about `budget_tokens`.

    `links` keeps the `url` column if every row fits. `numbered` adds row numbers, for a model to cite.
    """
    room = budget_tokens * BYTES_PER_TOKEN
    lines = _status(evidence, room // 2)
    table = evidence.result.table
    if table.num_rows and table.num_columns:
        table = _with_distinct_names(table)
        room -= size(lines)
        linked = _rendered(table, room, whole_rows) if links else None
        lines += linked or _rendered(_without_links(table), room, partial(_body, numbered=numbered)) or []
    return "\n".join(lines)


def _status(evidence: Evidence, room: int) -> list[str]:
    report = evidence.result.report
    rows = f"{report.row_count} row{'' if report.row_count == 1 else 's'}"
    if report.outcome in (Outcome.OK, Outcome.PARTIAL):
        state = f"{rows} in evidence.q{evidence.number}, {'complete' if report.complete else 'INCOMPLETE'}"
    else:
        state = "no rows match, complete" if report.complete else "nothing was read"
    remarks = [f"Error: {clip(report.error, room // 2)}"] if report.error else []
    remarks += [f"Note: {clip(one_line(note), room // 4)}" for note in report.notes]
    shown = take(remarks, room)
    more = [f"({len(remarks) - len(shown)} more notes)"] if len(shown) < len(remarks) else []
    purpose = f" ({clip(one_line(evidence.purpose), 80)})" if evidence.purpose else ""
    return [f"Q{evidence.number} {report.outcome}: {state}{purpose}", *shown, *more]


def _rendered(
    table: pa.Table, room: int, render: Callable[[pa.Table, int], list[str] | None]
) -> list[str] | None:
    table, constants = _without_constants(table, room // 5)
    body = render(table, room - size(constants))
    return body and [*constants, *body]


def _body(table: pa.Table, room: int, numbered: bool) -> list[str]:
    is_numbered = numbered and 1 < table.num_rows <= room and "row" not in table.column_names
    shown = table.add_column(0, "row", pa.array(range(1, table.num_rows + 1))) if is_numbered else table
    return (
        whole_rows(shown, room)
        or digest_code(table, room)
        or digest_logs(table, room)
        or digest_series(table, room)
        or digest_rows(table, room)
    )


def _with_distinct_names(table: pa.Table) -> pa.Table:
    seen: Counter[str] = Counter()
    names = []
    for name in table.column_names:
        names.append(one_line(name) + (f":{seen[name]}" if seen[name] else ""))
        seen[name] += 1
    return table.rename_columns(names)


def _without_links(table: pa.Table) -> pa.Table:
    others = [name for name in table.column_names if name != "url"]
    return table.select(others) if others else table


def _without_constants(table: pa.Table, room: int) -> tuple[pa.Table, list[str]]:
    """Moves the columns that are the same in every row into one line above the table."""
    if table.num_rows < 3:
        return table, []
    content = {"line", "text"} if is_code(table) else {"message", "value"}
    constants = {
        field.name: f"{field.name}={text}"
        for field, column in zip(table.schema, table.columns, strict=True)
        if field.name not in content
        and not pa.types.is_nested(field.type)
        and len(text := one_line(cell(column[0].as_py()))) <= _LONGEST_CONSTANT
        and len(pc.unique(column)) == 1
    }
    said = take(constants.values(), room)[: table.num_columns - 1]
    rest = table.drop_columns(list(constants)[: len(said)])
    return rest, [f"In every row: {', '.join(said)}"] if said else []
