"""A manifest's table as a `Table`."""

from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from sre_bot.sources.http.client import Http
from sre_bot.sources.http.exchange import Request
from sre_bot.sources.http.failures import NotFound
from sre_bot.sources.http.paging import all_items, batches
from sre_bot.sources.json_paths import pick
from sre_bot.sources.manifest.columns import ColumnSpec, RowReader
from sre_bot.sources.manifest.joins import Join
from sre_bot.sources.manifest.spec import RequestSpec, TableSpec
from sre_bot.sources.manifest.templates import fill, placeholders
from sre_bot.sources.scans import widened
from sre_bot.sources.table import Column, Key, Order, Page, Row, Scan, Table, TimeKey


def request_from(spec: RequestSpec, variables: Mapping[str, Any]) -> Request:
    body = fill(spec.body, variables.get) or {}
    if spec.graphql:
        body = {"query": spec.graphql, "variables": body}
    values = {name: fill(f"{{{name}}}", variables.get) for name in spec.path_values}
    return Request(
        spec.operation, values, fill(spec.params, variables.get) or {}, body if spec.post else None
    )


class ManifestTable:
    def __init__(
        self,
        name: str,
        spec: TableSpec,
        http: Http,
        constants: Callable[[set[str]], Awaitable[dict[str, Any]]],
        whole_table: Callable[[str], Awaitable[Page]],
    ) -> None:
        """`constants` gives the settings, and those lookups that are among the names."""
        self._name = name
        self._spec = spec
        self._http = http
        self._constants = constants
        self._whole_table = whole_table
        templates = [column.template for column in spec.columns.values()]
        self._names = {*spec.names, *(name for name, _ in placeholders(templates))}
        self._orders: dict[Order | None, str] = {
            Order(order.split()[0], order.endswith(" desc")): value for order, value in spec.orders.items()
        }

    def table(self) -> Table:
        spec = self._spec
        columns = [
            Column(name, each.type, each.description, each.values) for name, each in spec.columns.items()
        ]
        inputs = [Column(name) for name in spec.keys if name not in spec.columns]
        keys = [
            Key(
                name,
                required=spec.needs(name),
                batch=key.batch,
                exact=key.exact or key.argument,
                argument=key.argument,
                example=key.example,
            )
            for name, key in spec.keys.items()
        ]
        time = TimeKey(spec.time.column, spec.time.window) if spec.time else None
        return Table(
            self._name,
            spec.description,
            [*inputs, *columns],
            self.fetch,
            keys,
            time,
            list(filter(None, self._orders)),
        )

    async def fetch(self, scan: Scan) -> AsyncIterator[Page]:
        variables = await self._constants(self._names) | self._variables(scan)
        join = await self._join(scan)
        if join and join.is_hopeless:
            yield Page([], join.cut, last=True)
            return
        request = request_from(self._spec, variables | (join.variables if join else {}))
        reader = RowReader(self._name, self._needed(scan))
        try:
            async for batch in batches(self._http, request, self._spec, scan.page_hint):
                if batch.unread and not batch.cut:
                    cut = f"the API has more rows ({batch.unread}); check paging in the manifest"
                    batch = replace(batch, cut=cut)
                if join:
                    batch = replace(batch, items=list(join.paired(batch.items)), cut=batch.cut or join.cut)
                if batch.items and not any(map(self._has_a_column, batch.items)):
                    batch = replace(batch, cut="no item has any of the columns; check rows in the manifest")
                page = batch.page(reader.rows(batch.items, variables | self._around(batch.answer)))
                if page.rows and self._has_passed_range(page.rows, scan):
                    yield replace(page, last=True)
                    return
                yield page
        except NotFound as error:
            if self._spec.not_found == "error":
                raise
            yield Page([], note=str(error), last=True)

    async def whole(self) -> Page:
        """Every row, for a join. Such lookup tables seldom change, so they are cached for a few minutes."""
        variables = await self._constants(self._names) | self._variables(Scan())
        request = replace(request_from(self._spec, variables), cached=True)
        found = await all_items(self._http, request, self._spec)
        return found.page(RowReader(self._name, self._spec.columns).rows(found.items, variables))

    async def _join(self, scan: Scan) -> Join | None:
        if not (join := self._spec.join):
            return None
        keys = self._spec.joined_keys
        wanted = {keys[name]: values for name, values in scan.equals.items() if name in keys}
        return Join(join, await self._whole_table(join.table), wanted)

    def _around(self, answer: Any) -> dict[str, Any]:
        """The values of the `{answer.…}` placeholders."""
        return {name: pick(name, {"answer": answer}) for name in self._names if name.startswith("answer.")}

    def _needed(self, scan: Scan) -> dict[str, ColumnSpec]:
        columns, time = self._spec.columns, self._spec.time
        templates = [column.template for name, column in columns.items() if scan.wants(name)]
        used = {*scan.equals, *(name for name, _ in placeholders(templates)), time and time.column}
        return {name: column for name, column in columns.items() if scan.wants(name) or name in used}

    def _variables(self, scan: Scan) -> dict[str, Any]:
        keys = {
            name: list(scan.equals[name]) if key.batch > 1 else scan.one(name)
            for name, key in self._spec.keys.items()
            if name in scan.equals
        }
        order = self._orders.get(scan.order) or next(iter(self._orders.values()), None)
        return {**widened(scan), "order": order, **keys}

    def _has_a_column(self, item: Any) -> bool:
        columns = self._spec.columns.items()
        paths = [column.path or name for name, column in columns if not (column.template or column.value)]
        return not paths or any(pick(path, item) is not None for path in paths)

    def _has_passed_range(self, rows: Sequence[Row], scan: Scan) -> bool:
        """Whether paging has gone past the range's start. False if the page turns out to be oldest first."""
        time = self._spec.time
        if not (time and time.newest_first and scan.start and (last := rows[-1][time.column])):
            return False
        is_newest_first = scan.order in (None, Order(time.column, descending=True))
        return is_newest_first and last < scan.start and last <= (rows[0][time.column] or last)
