"""Reads a CSV or TSV file. DuckDB splits it into cells of text, and no row is left out without a note."""

import re
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from sre_bot.sources.files.file_types import from_text
from sre_bot.sources.table import SourceError

NOTE = b"note"
"""The metadata key of a note about title and total rows that were left out."""

_DIALECT = "header = false, comment = '', quote = '\"', escape = '\"', strict_mode = false"
_SNIFF = (
    f"SELECT Delimiter, len(Columns) FROM sniff_csv(?, {_DIALECT}, all_varchar = true, ignore_errors = true)"
)
# By default DuckDB skips the lines before the widest one. Spare, padded columns prevent that. With this
# `nullstr` only the padding is null, and an empty cell is ''.
_READ = f"""FROM read_csv(?, {_DIALECT}, auto_detect = false, delim = ?, columns = ?,
    null_padding = true, nullstr = chr(0), parallel = false)"""
_FIGURE = re.compile(r"[-+]?\d[\d.,:/ TZ+-]*")
_TOTAL = re.compile(r"(grand )?(totals?|sum):?", re.IGNORECASE)
_MOST_TITLE_ROWS = 20

_Cells = list[str | None]


def read_csv(path: Path) -> pa.Table:
    rows, has_gap = _filled_rows(path)
    head = [_cells(rows, index) for index in range(min(len(rows), _MOST_TITLE_ROWS))]
    if not head:
        raise SourceError(f"cannot read {path}: it is empty")
    titles = next(at for at in range(len(head)) if not _is_title(head[at], head[at + 1 :], has_gap))
    names = [name for name in head[titles] if name is not None]
    rows = rows[titles + 1 :]
    left_out = [f"the title {_shown(cells)}" for cells in head[:titles] if cells[0] != "sep="]
    if len(rows) > 1 and _is_total(last := _cells(rows, len(rows) - 1)):
        rows, left_out = rows[:-1], [*left_out, f"its last row, {_shown(last)}"]
    _require_width(rows, len(names), path)
    notes = [f"left out of {path.name}: {' and '.join(left_out)}"] if left_out else []
    if any(map(_is_figure, names)):
        notes.append(f"{_shown(head[titles])} in {path.name} is read as the header, not as a row")
    elif _filled(head[titles]) == 1 < len(names) and not any(map(_has_figures, head)):
        notes.append(f"{_shown(head[titles])} in {path.name} is read as the header, not as a title")
    note = {NOTE: "; ".join(notes)} if notes else None
    return pa.Table.from_arrays(list(map(from_text, rows.columns[: len(names)])), names, metadata=note)


def _filled_rows(path: Path) -> tuple[pa.Table, bool]:
    """The non-empty rows, and whether an empty row separates the first lines from the rest."""
    import duckdb

    try:
        with duckdb.connect(config={"threads": 1, "autoinstall_known_extensions": False}) as database:
            # DuckDB takes a path as a pattern.
            pattern = re.sub(r"[*?\[]", r"[\g<0>]", str(path))
            [(delimiter, width)] = database.execute(_SNIFF, [pattern]).fetchall()
            table = None
            # Cells beyond the last column would be dropped, so widen the table until that column is empty.
            while table is None or table.column(-1).null_count < len(table):
                width *= 2
                types = {f"c{index}": "VARCHAR" for index in range(width)}
                table = database.sql(_READ, params=[pattern, delimiter, types]).to_arrow_table()
    except duckdb.Error as error:
        # This raises the plainer error if the file is not UTF-8.
        path.read_text(encoding="utf-8")
        raise SourceError(f"cannot read {path}: {' '.join(str(error).splitlines()[:3])[:300]}") from None
    columns = [pc.utf8_trim(column, " \t\u00a0\x1a") for column in table.columns]
    is_filled = pc.not_equal(pc.binary_join_element_wise(*columns, "", null_handling="replace"), "")
    rows = pa.Table.from_arrays(columns, table.column_names)
    filled = rows.filter(is_filled)
    # Empty cells above a row of figures are a header with no names.
    if len(filled) and not _filled(first := _cells(rows, 0)):
        below = _cells(filled, 0)
        if _width(first) == _width(below) == sum(map(_is_figure, below)):
            return pa.concat_tables([rows[:1], filled]), False
    return filled, False in is_filled[1:3].to_pylist()


def _cells(rows: pa.Table, index: int) -> _Cells:
    return [column[index].as_py() for column in rows.columns]


def _is_title(cells: _Cells, below: list[_Cells], has_gap: bool) -> bool:
    """A header may have blank names too, so a row is a title only if a fuller row of names follows."""
    filled = _filled(cells)
    names = next((row for row in below if _filled(row) > filled), None)
    if names is None or (_has_figures(names) and _filled(names) == sum(map(_is_figure, names))):
        return False
    if _width(cells) < _width(names):
        return filled == 1 or not _has_figures(names)
    # Above rows of nothing but text, `host,,` is as likely a header.
    is_heading = has_gap or " ".join(filter(None, cells)).count(" ") > 1
    has_data = any(map(_has_figures, below))
    is_next = (filled == 1 and (has_data or is_heading)) or (names is below[0] and has_data)
    return is_next and not _has_figures(names)


def _is_total(cells: _Cells) -> bool:
    label, *figures = filter(None, cells)
    return bool(_TOTAL.fullmatch(label) and figures) and all(map(_is_figure, figures))


def _require_width(rows: pa.Table, width: int, path: Path) -> None:
    is_odd = pc.is_null(rows.column(width - 1))
    for extra in rows.columns[width:]:
        is_odd = pc.or_(is_odd, pc.not_equal(extra.fill_null(""), ""))
    if len(odd := rows.filter(is_odd)):
        cells = _cells(odd, 0)
        raise SourceError(f"{path} has {width} columns, but the row {_shown(cells)} has {_width(cells)}")


def _filled(cells: _Cells) -> int:
    return sum(map(bool, cells))


def _width(cells: _Cells) -> int:
    return len(cells) - cells.count(None)


def _is_figure(cell: str | None) -> bool:
    return bool(_FIGURE.fullmatch(cell or ""))


def _has_figures(cells: _Cells) -> bool:
    return any(map(_is_figure, cells))


def _shown(cells: _Cells) -> str:
    return repr(", ".join(filter(None, cells))[:60])
