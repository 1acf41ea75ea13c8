"""What a manifest may say. docs/writing-a-source.md explains each field."""

import re
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from sre_bot.config.durations import Duration
from sre_bot.config.sources import SqlName
from sre_bot.domain.base import Section, as_list
from sre_bot.sources.http.exchange import PATH_VALUE
from sre_bot.sources.http.paging import Listing
from sre_bot.sources.http.quota import Quota
from sre_bot.sources.json_paths import JsonPath
from sre_bot.sources.manifest.columns import ColumnSpec
from sre_bot.sources.manifest.templates import FILTERS, placeholders
from sre_bot.sources.signals import SIGNALS


def _require_known(where: str, names: Iterable[str], known: Collection[str], kind: str) -> None:
    for name in names:
        if name not in known:
            nearest = get_close_matches(name, list(known), n=1)
            hint = f"did you mean '{nearest[0]}'?" if nearest else f"there are: {', '.join(known) or 'none'}"
            raise ValueError(f"{where}: '{name}' is not {kind}; {hint}")


def _valid_path(path: str) -> str:
    if not path.startswith("/") or re.search(r"[?#\s]", path):
        raise ValueError("write a path that starts with /, and put its query under params")
    return path.replace("${", "{")


_Path = Annotated[str, AfterValidator(_valid_path)]


class SettingSpec(Section):
    description: str = ""
    default: str | None = None
    optional: bool = False
    unless: tuple[str, ...] = ()
    """Settings that together take the place of this required one."""

    @model_validator(mode="before")
    @classmethod
    def _from_description(cls, data: Any) -> Any:
        return {"description": data} if isinstance(data, str) else data


class RequestSpec(Section):
    get: _Path | None = None
    post: _Path | None = None
    params: dict[str, Any] = {}
    body: dict[str, Any] = {}
    graphql: str | None = None
    """A fixed query document. `body` then holds its variables."""

    @model_validator(mode="after")
    def _is_one_read(self) -> Self:
        if (self.get is None) == (self.post is None):
            raise ValueError("give exactly one of get and post")
        if self.get and (self.body or self.graphql):
            raise ValueError("body and graphql need post")
        if self.graphql and re.search(
            r"(^|\})[\s,]*(mutation|subscription)\b", re.sub("#.*", "", self.graphql)
        ):
            raise ValueError("graphql must be a query; sources only read")
        return self

    @property
    def operation(self) -> str:
        return f"GET {self.get}" if self.get else f"POST {self.post}"

    @property
    def path_values(self) -> list[str]:
        return [name for name, _ in PATH_VALUE.findall(self.operation)]

    @property
    def names(self) -> list[str]:
        return [*self.path_values, *(name for name, _ in placeholders([self.params, self.body]))]


class ValueSpec(RequestSpec):
    """One value from one request."""

    path: JsonPath | None = None
    errors: JsonPath | None = None


class CheckSpec(ValueSpec):
    when_empty: bool = False
    """For an API that answers a dead token with no rows."""


class KeySpec(Section):
    required: bool = False
    batch: int = Field(default=1, gt=0)
    exact: bool = False
    """The API returns no extra rows. Off by default, because claiming it wrongly gives wrong results."""
    argument: bool = False
    example: str = ""


class TimeSpec(Section):
    column: str
    window: Duration | None = None
    newest_first: bool = False
    """The API has no time filter but sorts this way, so paging can stop at the first older row."""


class JoinSpec(Section):
    """Pairs each item with the rows of `table` whose `column` holds a value at the item's `path`."""

    table: str
    path: JsonPath
    column: str


class TableSpec(RequestSpec, Listing):
    description: str = ""
    columns: dict[SqlName, ColumnSpec] = Field(min_length=1)
    keys: dict[SqlName, KeySpec] = {}
    time: TimeSpec | None = None
    orders: dict[Annotated[str, Field(pattern=r"^\w+ (asc|desc)$")], str] = {}
    """Such as `time desc: -timestamp`: the value that `{order}` takes. The first is the default."""
    join: JoinSpec | None = None
    not_found: Literal["error", "empty"] = "error"

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        filters = (key for key, spec in self.keys.items() if not spec.argument)
        _require_known("keys", filters, self.columns, "a column, nor marked `argument: true`")
        _require_known("keys", self.keys, [*self.names, *self.joined_keys], "used in the request")
        _require_known("orders", (order.split()[0] for order in self.orders), self.columns, "a column")
        if self.orders:
            _require_known("orders", ["order"], self.names, "used in the request")
        if self.time:
            times = [name for name, column in self.columns.items() if column.type == "timestamp"]
            _require_known("time.column", [self.time.column], times, "a column of type timestamp")
        for name, column in self.columns.items():
            if column.format in ("seconds", "ms") and column.type != "timestamp":
                raise ValueError(f"columns.{name}: format {column.format} needs type: timestamp")
        for name, key in self.keys.items():
            if key.batch > 1 and (key.argument or name in self.path_values):
                raise ValueError(f"keys.{name}: an argument, or a key in the path, cannot have a batch")
        return self

    @property
    def variables(self) -> list[str]:
        times, order = ("start", "end") if self.time else (), ("order",) if self.orders else ()
        return [*self.keys, *times, *order, *((self.join.table,) if self.join else ())]

    @property
    def joined_keys(self) -> dict[str, str]:
        """The keys that are columns of the joined table, with their names there."""
        paths = {name: (column.path or "").partition(".") for name, column in self.columns.items()}
        return {
            name: rest
            for name, (table, _, rest) in paths.items()
            if self.join and table == self.join.table and name in self.keys and rest.isidentifier()
        }

    def needs(self, key: str) -> bool:
        return self.keys[key].required or key in self.path_values


class SignalSpec(Section):
    table: str
    columns: dict[str, ColumnSpec] = {}
    """Read from the table's rows. A column of the same name needs no entry."""
    where: dict[str, str | list[str]] = {}
    """Only the table's rows with these values."""
    second_hand: bool = False
    """Another source is likely to have the same rows, as a pager has a monitor's alerts."""

    def mapping(self, signal: str, table: TableSpec) -> dict[str, ColumnSpec]:
        """How each of the signal's columns is read, with the signal's own type."""
        own = {name: ColumnSpec(path=name) for name in (*table.columns, *table.keys)} | self.columns
        return {
            column.name: own[column.name].model_copy(update={"type": column.type})
            for column in SIGNALS[signal].columns
            if column.name in own and column.name != "source"
        }

    def copied(self, signal: str, table: TableSpec) -> dict[str, str]:
        """The signal's columns that are plain copies, so that a filter on them can be passed on."""
        return {
            name: column.path
            for name, column in self.mapping(signal, table).items()
            if column.path and not column.map and not column.format
        }


class BasicAuth(Section):
    user: str
    password: str


class Manifest(Section):
    label: str | None = None
    guide: str = ""
    settings: dict[str, SettingSpec] = {}
    permissions: str = ""
    tested: str = ""

    url: str | None = None
    headers: dict[str, str] = {}
    basic_auth: BasicAuth | None = None
    quotas: tuple[Quota, ...] = ()
    rate_limited: JsonPath | None = None
    """A path whose presence in a response means throttling, for an API that does not use 429."""
    check: CheckSpec | None = None
    lookups: dict[SqlName, ValueSpec] = {}
    operations: tuple[Annotated[str, Field(pattern=r"^(GET|POST) /\S*$")], ...] = ()
    """The reads that a bundled source's Python tables make."""
    tables: dict[SqlName, TableSpec] = {}
    signals: dict[str, Annotated[list[SignalSpec], BeforeValidator(as_list)]] = {}

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if self.requests and not self.url:
            raise ValueError("url is missing: give the API's base URL")
        for where, request in self.requests.items():
            known = [*request.variables, *self.lookups] if isinstance(request, TableSpec) else []
            names = (name for name in request.names if not name.isupper())
            _require_known(where, names, known, "one of the table's keys (start and end need `time`)")
        for _, filters in placeholders(self._templates):
            _require_known("a template", filters, FILTERS, "a filter")
        _require_known("signals", self.signals, SIGNALS, "a signal")
        for name, signals in self.signals.items():
            for signal in signals:
                _require_known(f"signals.{name}.table", [signal.table], self.tables, "a table")
                _check_signal(name, signal, self.tables[signal.table])
        for name, table in self.tables.items():
            _check_join(f"tables.{name}.join", table, self.tables)
        return self

    @property
    def requests(self) -> dict[str, RequestSpec]:
        return {
            **({"check": self.check} if self.check else {}),
            **{f"lookups.{name}": lookup for name, lookup in self.lookups.items()},
            **{f"tables.{name}": table for name, table in self.tables.items()},
        }

    @property
    def authentication(self) -> list[Any]:
        return [self.headers, self.basic_auth.model_dump() if self.basic_auth else None]

    @property
    def _templates(self) -> list[Any]:
        requests = [[each.operation, each.params, each.body] for each in self.requests.values()]
        columns = [column.template for table in self.tables.values() for column in table.columns.values()]
        return [self.url, self.authentication, requests, columns]

    @cached_property
    def required_settings(self) -> list[str]:
        """A setting that is used but not listed is required."""
        used = [name for name, _ in placeholders(self._templates) if name.isupper()]
        listed = {name: self.settings.get(name, SettingSpec()) for name in (*self.settings, *used)}
        return [name for name, spec in listed.items() if spec.default is None and not spec.optional]


def _check_join(where: str, table: TableSpec, tables: dict[str, TableSpec]) -> None:
    if not (join := table.join):
        return
    whole = [
        name for name, one in tables.items() if not (one.join or one.time or any(map(one.needs, one.keys)))
    ]
    _require_known(where, [join.table], whole, "a table without a time, a join or a required key")
    columns = [join.column, *table.joined_keys.values()]
    _require_known(where, columns, tables[join.table].columns, f"a column of {join.table}")


def _check_signal(name: str, signal: SignalSpec, table: TableSpec) -> None:
    where, offered = f"signals.{name}", [*table.columns, *table.keys]
    _require_known(f"{where}.columns", signal.columns, [c.name for c in SIGNALS[name].columns], "its column")
    paths = (column.path for column in signal.columns.values() if column.path and column.path.isidentifier())
    _require_known(f"{where}.columns", paths, offered, "a column of the table (a constant is {value: ...})")
    _require_known(f"{where}.where", signal.where, offered, "a column of the table")
    supplied = [*signal.copied(name, table).values(), *signal.where]
    _require_known(where, filter(table.needs, table.keys), supplied, "mapped, but the table requires it")
    if time := SIGNALS[name].time:
        _require_known(f"{where}.columns", [time.column], signal.mapping(name, table), "mapped")
