"""A CSV, JSON Lines or Parquet file, or a folder of them, as a source with a table for each file."""

import asyncio
import json
import re
from collections import Counter
from collections.abc import AsyncIterator, Callable
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet

from sre_bot.domain.base import UserError
from sre_bot.sources.files.csv_file import NOTE, read_csv
from sre_bot.sources.files.file_types import column_type, from_json, from_parquet, json_number, odd_value
from sre_bot.sources.table import Column, Page, Scan, Source, SourceError, Table

MAX_FILE_BYTES = 200_000_000


def file_source(name: str, path: Path) -> Source:
    paths = (
        sorted(each for each in path.iterdir() if each.suffix.lower() in _READERS)
        if path.is_dir()
        else [path]
    )
    if not paths:
        raise UserError(f"sources.{name}.file: {path} holds no {', '.join(_READERS)} file")
    files = [_File(each) for each in paths]
    try:
        _require_distinct([file.name for file in files], f"{path} has two files")
        tables = [file.table() for file in files]
    except SourceError as error:
        raise UserError(f"sources.{name}.file: {error}") from None

    async def check() -> str:
        return f"{sum([len(await asyncio.to_thread(file.rows)) for file in files]):,} rows"

    return Source(name, path.name, check, tables)


class _File:
    """A file that is reloaded when it changes. Its columns are fixed at start."""

    def __init__(self, path: Path) -> None:
        self.name = _sql_name(path.stem) or "rows"
        self._path = path
        self._read: tuple[tuple[int, int], pa.Table] | None = None

    def table(self) -> Table:
        columns = [Column(field.name, column_type(field.type)) for field in self.rows().schema]
        return Table(self.name, f"The file {self._path.name}.", columns, self._fetch)

    async def _fetch(self, scan: Scan) -> AsyncIterator[Page]:
        yield await asyncio.to_thread(self._page, scan)

    def _page(self, scan: Scan) -> Page:
        rows = self.rows()
        notes = [
            f"{name} in {self._path.name} holds {value[:40]!r}, so it is text and sorts as text"
            for name in filter(scan.wants, rows.column_names)
            if (value := odd_value(rows[name]))
        ]
        if note := (rows.schema.metadata or {}).get(NOTE):
            notes.append(note.decode())
        return Page(rows, note="; ".join(notes) or None, last=True)

    def rows(self) -> pa.Table:
        path = self._path
        if not (reader := _READERS.get(path.suffix.lower())):
            raise SourceError(f"{path} is not a {', '.join(_READERS)} file")
        try:
            status = path.stat()
            if status.st_size > MAX_FILE_BYTES:
                raise SourceError(f"{path} is over the limit of {MAX_FILE_BYTES // 10**6} MB")
            if not self._read or self._read[0] != (status.st_mtime_ns, status.st_size):
                self._read = (status.st_mtime_ns, status.st_size), _named(reader(path), path)
        except UnicodeDecodeError:
            raise SourceError(f"{path} is not UTF-8 text; save it as UTF-8") from None
        except (OSError, pa.ArrowException) as error:
            cause = getattr(error, "strerror", None) or str(error).partition("\n")[0]
            raise SourceError(f"cannot read {path}: {cause}") from None
        return self._read[1]


def _sql_name(text: str) -> str:
    name = re.sub(r"\W+", "_", text.strip().lower()).strip("_")
    return f"_{name}" if name[:1].isdigit() else name


def _named(table: pa.Table, path: Path) -> pa.Table:
    """A spreadsheet's empty, nameless columns are dropped."""
    names = list(map(_sql_name, table.column_names))
    kept = [index for index, name in enumerate(names) if name or table[index].null_count < len(table)]
    names = [names[index] or f"column_{index + 1}" for index in kept]
    if not names:
        raise SourceError(f"{path} has no columns")
    _require_distinct(names, f"{path} has two columns")
    return table.select(kept).rename_columns(names).replace_schema_metadata(table.schema.metadata)


def _require_distinct(names: list[str], what: str) -> None:
    if twice := [name for name, count in Counter(names).items() if count > 1]:
        raise SourceError(f"{what} named {twice[0]}; rename one")


def _json_lines(path: Path) -> pa.Table:
    rows, decode = [], json.JSONDecoder(parse_float=json_number).decode
    with path.open(encoding="utf-8-sig") as file:
        for number, line in enumerate(file, 1):
            try:
                rows += [dict(**decode(line))] if line.strip() else []
            except (ValueError, TypeError, RecursionError):
                raise SourceError(f"{path}, line {number}: not one JSON object") from None
    names = dict.fromkeys(name for row in rows for name in row)
    return pa.table({name: from_json([row.get(name) for row in rows]) for name in names})


def _parquet(path: Path) -> pa.Table:
    table = pyarrow.parquet.ParquetFile(path).read()
    return pa.Table.from_arrays(list(map(from_parquet, table.columns)), table.column_names)


_READERS: dict[str, Callable[[Path], pa.Table]] = {
    ".csv": read_csv,
    ".tsv": read_csv,
    ".jsonl": _json_lines,
    ".ndjson": _json_lines,
    ".parquet": _parquet,
}
