"""Turns the items of a response into typed rows."""

import json
from collections.abc import Callable, Iterable, Mapping
from datetime import datetime
from typing import Any, Literal, Self

from pydantic import model_validator

from sre_bot.domain.base import Section, as_list
from sre_bot.sources.json_paths import JsonPath, pick, picker
from sre_bot.sources.manifest.templates import fill_text
from sre_bot.sources.table import ColumnType, Row, SourceError
from sre_bot.sources.times import from_epoch, timestamp

_BOOLEANS = {"true": True, "false": False, "1": True, "0": False}

_TYPE_WORDS = {
    **dict.fromkeys(("string", "str", "varchar"), "text"),
    **dict.fromkeys(("int", "integer"), "int"),
    **dict.fromkeys(("bool", "boolean"), "bool"),
    "float": "float",
}


class ColumnSpec(Section):
    path: JsonPath | None = None
    """The column's own name unless given."""
    template: str | None = None
    value: str | None = None
    type: ColumnType = "text"
    format: Literal["seconds", "ms", "html"] | None = None
    map: dict[str, str] = {}
    description: str = ""
    values: tuple[str, ...] = ()

    @model_validator(mode="before")
    @classmethod
    def _from_path(cls, data: Any) -> Any:
        if isinstance(data, str) and (kind := _TYPE_WORDS.get(data)):
            raise ValueError(f"a bare word is the field's path; for a type write {{type: {kind}}}")
        return {"path": data} if isinstance(data, str) else data

    @model_validator(mode="after")
    def _has_one_origin(self) -> Self:
        if sum(origin is not None for origin in (self.path, self.template, self.value)) > 1:
            raise ValueError("give only one of path, template and value")
        return self


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value
    return value.isoformat() if isinstance(value, datetime) else json.dumps(value, ensure_ascii=False)


def _whole_number(value: Any) -> int:
    if isinstance(value, float) and not value.is_integer():
        raise ValueError
    return int(value)


def _from_html(value: Any) -> str:
    from markdownify import markdownify

    return markdownify(value, escape_asterisks=False, escape_underscores=False, strip=["img"]).strip()


_CONVERTERS: dict[ColumnType, Callable[[Any], Any]] = {
    "text": _text,
    "int": _whole_number,
    "float": float,
    "bool": lambda value: _BOOLEANS[str(value).lower()],
    "timestamp": timestamp,
    "json": lambda value: value,
    "text[]": lambda value: [_text(item) for item in as_list(value)],
}


def _converter(spec: ColumnSpec) -> Callable[[Any], Any]:
    if spec.format == "html":
        return _from_html
    if unit := spec.format:
        return lambda value: from_epoch(value, unit)
    return _CONVERTERS[spec.type]


class RowReader:
    def __init__(self, table: str, columns: Mapping[str, ColumnSpec]) -> None:
        self._table = table
        # Templates come last, because they may use the other columns.
        self._columns = [
            (name, spec, picker(spec.path or name), _converter(spec))
            for name, spec in sorted(columns.items(), key=lambda column: column[1].template is not None)
        ]

    def rows(self, items: Iterable[Any], variables: Mapping[str, Any]) -> list[Row]:
        return [self._row(item, variables) for item in items]

    def _row(self, item: Any, variables: Mapping[str, Any]) -> Row:
        row: Row = {}

        def lookup(name: str) -> Any:
            return row[name] if name in row else variables[name] if name in variables else pick(name, item)

        for name, spec, from_item, convert in self._columns:
            value = fill_text(spec.template, lookup) if spec.template else spec.value or from_item(item)
            if spec.map and value is not None:
                value = spec.map.get(_text(value), value)
            try:
                row[name] = None if value is None or (value == "" and spec.type != "text") else convert(value)
            except (ValueError, TypeError, KeyError, OverflowError):
                hint = "; for epoch times add format: seconds or ms" if spec.type == "timestamp" else ""
                raise SourceError(
                    f"{self._table}.{name} is declared {spec.type}, but got {_text(value)[:60]!r}{hint}"
                ) from None
        return row
