"""Runs one query, and prints its result as text, JSON or CSV."""

import io
import json
import math
import re
import sys
from contextlib import AsyncExitStack
from datetime import date, time, timedelta
from decimal import Decimal
from typing import Any

from sre_bot.app.wiring import open_data, settings_for, store_to_read
from sre_bot.cli.commands.sql import RowsFormat
from sre_bot.domain.base import UserError, utc_now
from sre_bot.domain.caller import Caller
from sre_bot.domain.evidence import Result
from sre_bot.text.safe import printable

_NAMES_HISTORY = re.compile(r'\bhistory"?\s*\.', re.IGNORECASE)
_WIDEST_PADDING = 60
_FORMULA = re.compile(r"(^|[;\t\n])(?=[\s\"]*[-=+@＝＋－＠])")
_SIGNED_NUMBER = re.compile(r"-\d+(\.\d+)?")
_NUMBER_OR_DATE = re.compile(r"[-+]?\.?\d[\d,]*(\.\d*)?([eE][-+]?\d+)?%?|\d\d?([-/:]\d{1,4}){1,2}")
_SHORT_INTEGER = re.compile(r"0|-?[1-9]\d{0,14}")
"""A spreadsheet keeps 15 digits."""


def read_standard_input() -> str:
    try:
        return io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8-sig").read()
    except UnicodeDecodeError:
        raise UserError("the query is not UTF-8 text; save it as UTF-8") from None


async def run_query(
    sql: str, at: str | None, investigation_id: str | None, demo: bool, scenario: str | None
) -> Result:
    caller, store = Caller(), None
    async with AsyncExitStack() as stack:
        settings = await stack.enter_async_context(settings_for(demo, scenario))
        if investigation_id or _NAMES_HISTORY.search(sql):
            store = await stack.enter_async_context(store_to_read(settings))
        if store and investigation_id:
            past = await store.investigation(investigation_id)
            anchor = past.alerts[0].time if past.alerts else None
            caller = Caller(scope=past.scope, investigation_id=past.id, anchor=anchor)
        if at:
            from sre_bot.config.times import parse_time

            caller = caller.model_copy(update={"now": parse_time(at, utc_now())})
        data = await stack.enter_async_context(open_data(settings, store=store, expects_sql=True))
        return await data.query(sql, caller)


def print_result(result: Result, output: RowsFormat) -> None:
    report, names = result.report, result.table.column_names
    if report.error:
        raise UserError(printable(" ".join(report.error.split())))
    columns = [[_plain(value) for value in column.to_pylist()] for column in result.table.columns]
    if output is RowsFormat.JSON:
        rows = list(zip(*columns, strict=True))
        print(
            json.dumps({"columns": names, "rows": rows, "complete": report.complete, "notes": report.notes})
        )
        return
    show = _print_csv if output is RowsFormat.CSV else _print_table
    show([[name, *column] for name, column in zip(names, columns, strict=True)])
    count = f"{report.row_count:,} row{'s' * (report.row_count != 1)}"
    summary = count if report.complete else f"{count}, INCOMPLETE"
    advice = _import_advice(names, columns) if output is RowsFormat.CSV else []
    print(printable("\n".join([summary, *report.notes, *advice])), file=sys.stderr)


def _print_table(columns: list[list[Any]]) -> None:
    texts = [list(map(_text, column)) for column in columns]
    widths = [min(max(map(len, column)), _WIDEST_PADDING) for column in texts]
    for row in zip(*texts, strict=True):
        print("  ".join(map(str.ljust, row, widths)).rstrip())


def _print_csv(columns: list[list[Any]]) -> None:
    for row in zip(*columns, strict=True):
        # Readers skip a blank line, which a lone NULL would be.
        print(",".join(map(_cell, row)) or '""')


def _cell(value: Any) -> str:
    """A CSV cell, with text quoted and numbers bare.

    Text that a spreadsheet would run as a formula gets an apostrophe, also after a `;` separator.
    """
    if value is None:
        return ""
    if isinstance(value, int | float):
        return _text(value)
    text = printable(value) if isinstance(value, str) else _text(value)
    text = text if _SIGNED_NUMBER.fullmatch(text) else _FORMULA.sub(r"\1'", text)
    return '"' + text.replace('"', '""') + '"'


def _import_advice(names: list[str], columns: list[list[Any]]) -> list[str]:
    """Warns of columns that Excel would convert. Escaping them would spoil them for other programs."""
    altered = [name for name, column in zip(names, columns, strict=True) if any(map(_is_altered, column))]
    advice = f"A spreadsheet may alter what looks like a number or date; import as text: {', '.join(altered)}"
    return [advice] if altered else []


def _is_altered(value: Any) -> bool:
    text = str(value).strip() if isinstance(value, str | int) else ""
    return bool(_NUMBER_OR_DATE.fullmatch(text)) and not _SHORT_INTEGER.fullmatch(text)


def _text(value: Any) -> str:
    text = (
        value
        if isinstance(value, str)
        else "NULL"
        if value is None
        else json.dumps(value, ensure_ascii=False)
    )
    return text if text.isprintable() else printable(text.replace("\n", "\\n").replace("\t", " "))


def _plain(value: Any) -> Any:
    """A value that JSON can hold without losing anything."""
    match value:
        case None | str() | int():
            return value
        case float():
            return value if math.isfinite(value) else str(value)
        case Decimal():
            if value == int(value):
                return int(value)
            return float(value) if Decimal(str(float(value))) == value else str(value)
        case date() | time():
            return value.isoformat().replace("+00:00", "Z")
        case timedelta():
            return f"-{-value}" if value < timedelta() else str(value)
        case dict():
            return {str(name): _plain(item) for name, item in value.items()}
        case list() | tuple():
            return [_plain(item) for item in value]
        case _:
            return str(value)
