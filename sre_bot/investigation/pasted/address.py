"""Parses a pasted link, and builds the SQL that reads what it points to."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from functools import cached_property
from urllib.parse import parse_qs, unquote, urlsplit

from sre_bot.config.durations import parse_duration
from sre_bot.sources.table import Row
from sre_bot.sql.literals import sql_literal

Window = tuple[datetime, datetime]

_MOST_ROWS = 1000
_RELATIVE = re.compile(r"now(?:-(\d+[smhdw]))?(?:/(\w))?")


@dataclass(frozen=True)
class Lookup:
    table: str
    sql: str
    purpose: str
    then: Callable[[Sequence[Row]], Sequence["Lookup"]] | None = None
    """Builds follow-up queries from the rows, such as one for each panel of a dashboard."""
    newest: int | None = None
    """The row limit, if only the newest rows are read."""


@dataclass(frozen=True)
class Address:
    url: str
    now: datetime

    @cached_property
    def host(self) -> str:
        return urlsplit(self.url).netloc.rpartition("@")[2].lower()

    @cached_property
    def parameters(self) -> dict[str, list[str]]:
        return parse_qs(urlsplit(self.url).query)

    @property
    def fragment(self) -> str:
        return urlsplit(self.url).fragment

    def at(self, pattern: str) -> re.Match[str] | None:
        """Matches the end of the path, since a server may live under any prefix."""
        return re.search(f"{pattern}/?$", unquote(urlsplit(self.url).path))

    def get(self, *names: str) -> str:
        return next((self.parameters[name][0] for name in names if name in self.parameters), "")

    def window(self, start: str, end: str, usual: timedelta = timedelta(hours=1)) -> Window:
        until = min(self._moment(end), self.now) if end else self.now
        return (self._moment(start, is_start=True) if start else until - usual), until

    def _moment(self, text: str, is_start: bool = False) -> datetime:
        """Parses a time in a link. An unknown form raises ValueError, since a guess would mislead."""
        if text.isdecimal():
            return datetime.fromtimestamp(int(text) / (1000 if len(text) > 10 else 1), UTC)
        if relative := _RELATIVE.fullmatch(text):
            moment = self.now - parse_duration(relative[1] or "0s")
            if relative[2] not in (None, "d"):
                raise ValueError(text)
            midnight = moment.astimezone(UTC).replace(hour=0, minute=0, second=0, microsecond=0)
            return midnight + timedelta(days=not is_start) if relative[2] else moment
        moment = datetime.fromisoformat(text)
        return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def newest(lookup: Lookup) -> Lookup:
    """Limits a lookup to its newest rows, since a search may match any number."""
    return replace(lookup, sql=f"{lookup.sql} ORDER BY time DESC LIMIT {_MOST_ROWS}", newest=_MOST_ROWS)


def select(
    table: str,
    purpose: str,
    window: Window | None = None,
    *,
    columns: str = "*",
    rest: str = "",
    time: str = "time",
    then: Callable[[Sequence[Row]], Sequence[Lookup]] | None = None,
    **equal: str | int | None,
) -> Lookup:
    """Builds a lookup. Empty values in `equal` are left out of the filter."""
    conditions = [f"{name} = {sql_literal(value)}" for name, value in equal.items() if value]
    if window:
        conditions += [f"{time} >= {sql_literal(window[0])}", f"{time} <= {sql_literal(window[1])}"]
    where = f" WHERE {' AND '.join(conditions)}" if conditions else ""
    return Lookup(table, f"SELECT {columns} FROM {table}{where} {rest}".strip(), purpose, then)
