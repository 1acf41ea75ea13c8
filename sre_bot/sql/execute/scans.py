"""Turns a read's bounds into the scans that each provider is asked for."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import islice, product
from math import ceil, prod
from typing import Any

from sre_bot.domain.caller import Caller
from sre_bot.domain.evidence import Outcome
from sre_bot.domain.services import ServiceMap
from sre_bot.redact import Redactor, is_redacted
from sre_bot.sources.table import Count, Key, Scan, Table
from sre_bot.sql.catalog.relation import SERVICE_COLUMNS, Provider, Relation
from sre_bot.sql.errors import QueryError
from sre_bot.sql.execute.completeness import Completeness
from sre_bot.sql.execute.hidden_matches import may_match_secrets, searches
from sre_bot.sql.execute.windows import span_to_read
from sre_bot.sql.plan.bounds import MAX_FED_ROWS, Bounds, Box, hull
from sre_bot.sql.plan.model import Limit, Read

_MAX_OPTIONAL_SCANS = 40
"""Past this, one scan without an optional key is likely to be cheaper."""

Equals = dict[str, tuple[Any, ...]]


@dataclass(frozen=True)
class ScanRequest:
    """One scan of one provider, with everything that determines its rows."""

    read: Read
    provider: Provider
    scan: Scan
    split: frozenset[str]
    """Keys whose values are split across scans. Rows are filtered on them, so that none comes twice."""
    limit: Limit | None
    count: Count | None


@dataclass(frozen=True)
class ScanMaker:
    services: ServiceMap
    redactor: Redactor
    caller: Caller
    now: datetime
    max_scans: int
    completeness: Completeness

    def requests(self, read: Read, bounds: Bounds) -> list[ScanRequest]:
        relation = read.relation
        _check_arguments(relation, bounds)
        for column in bounds.truncated_keys:
            self._gap(relation, f"only the first {MAX_FED_ROWS:,} values of {column} were used; narrow them")
        if not (boxes := bounds.boxes):
            return []
        self._check_choices(relation, hull(boxes))
        if relation.signal:
            self._check_aliases(relation, boxes)
        asked = {each: own for each in relation.providers if (own := _boxes_for(each, relation, boxes))}
        if not asked:
            self._gap(relation, _no_source_reason(relation, boxes))
        missing = {each: _missing_keys(each.table, own) for each, own in asked.items()}
        if missing and all(missing.values()):
            raise QueryError(_missing_input_message(relation, min(missing.values(), key=len)))
        requests = []
        for provider, own in asked.items():
            if keys := missing[provider]:
                reason = f"it needs a filter on {' and '.join(keys)} (= or IN)"
                self.completeness.gap(provider.source.label, relation.name, reason, Outcome.INVALID)
            else:
                requests += self._provider_requests(read, provider, own, bounds.residual)
        return requests

    def _provider_requests(
        self, read: Read, provider: Provider, boxes: list[Box], residual: set[str]
    ) -> list[ScanRequest]:
        relation, table = read.relation, provider.table
        if relation.signal:
            boxes = [Box(self._with_aliases(box.values), box.spans) for box in boxes]
        whole = hull(boxes)
        is_timeless = not (relation.signal or table).time
        caller = (
            _with_anchor_to_the_minute(self.caller)
            if is_timeless and not table.per_investigation
            else self.caller
        )
        start, end = span_to_read(read, provider, boxes, caller.anchor, self.now, self.completeness)
        keys = _usable_keys(table, boxes, whole)
        if any(_is_input(key) and any(map(_is_redacted_value, whole.values[key.column])) for key in keys):
            reason = "a redacted value cannot be looked up, so its rows are missing"
            self.completeness.gap(provider.source.label, relation.name, reason)
        wanted = list(islice(_split(keys, boxes), self.max_scans + 1))
        if len(wanted) > self.max_scans:
            names = " and ".join(key.column for key in keys if _is_input(key))
            reason = f"only the first {self.max_scans} values of {names} were looked up; ask for fewer"
            self.completeness.gap(provider.source.label, relation.name, reason)
        split = frozenset(key.column for key in keys if len({each.get(key.column) for each in wanted}) > 1)
        order = read.order if read.order in table.orders else None
        limit = read.limit if order or not read.order else None
        columns = None if len(read.columns) == len(relation.columns) else read.columns
        requests = []
        for equals in wanted[: self.max_scans]:
            unsent = self._unsent(read, table, equals, residual)
            scan = Scan(equals, start, end, order, _page_hint(limit, unsent, equals), columns, caller)
            # A vendor's count would include rows that match the search only in redacted text.
            asked = searches({column: values[0] for column, values in equals.items() if values})
            is_risky = any(may_match_secrets(search, self.redactor) for search in asked)
            count = None if is_risky else _count(read, table, scan, unsent)
            requests.append(ScanRequest(read, provider, scan, split, limit, count))
        return requests

    def _unsent(self, read: Read, table: Table, equals: Equals, residual: set[str]) -> frozenset[str]:
        """The columns with a filter that the vendor does not apply exactly as SQL would."""
        if not read.filters:
            return frozenset()
        sent = {table.time.column} if table.time else set()
        for key in table.keys:
            texts = [value for value in equals.get(key.column, ()) if isinstance(value, str)]
            same = key.exact and all(self.redactor.text(text) == text for text in texts)
            # A vendor may know `critical` as a level, but its rows then say `fatal`.
            listed = next((each.values for each in read.relation.columns if each.name == key.column), ())
            same = same and not (listed and set(texts) - set(listed))
            if key.column in equals and (key.argument or same):
                sent.add(key.column)
        return read.filters.columns - ((sent & read.filters.plain) - residual)

    def _check_choices(self, relation: Relation, box: Box) -> None:
        """Notes a value that a column never has: `level = 'ERROR'` would look like no errors."""
        for column in (each for each in relation.columns if each.name in box.values):
            listed = column.values
            if listed and (odd := [each for each in box.values[column.name] if each not in (*listed, None)]):
                self.completeness.note(
                    f"{relation.name}: {column.name} is one of {', '.join(listed)}, not {odd[0]!r:.40}"
                )

    def _check_aliases(self, relation: Relation, boxes: list[Box]) -> None:
        """A signal's rows carry only canonical names, so an alias alone would match nothing."""
        for box in boxes:
            for column in SERVICE_COLUMNS & box.values.keys():
                names = set(box.values[column])
                for alias in box.values[column]:
                    if alias and (name := self.services.canonical(alias)) not in names:
                        self._gap(relation, f"'{alias}' is an alias; filter on {column} = '{name}'")

    def _with_aliases(self, values: Mapping[str, tuple[Any, ...]]) -> Equals:
        spelt = dict(values)
        for column in SERVICE_COLUMNS & values.keys():
            names = [name for name in values[column] if name is not None]
            spelt[column] = self.services.spellings(names) + (None,) * (None in values[column])
        return spelt

    def _gap(self, relation: Relation, reason: str) -> None:
        source = "sre-bot" if relation.signal else relation.providers[0].source.label
        self.completeness.gap(source, relation.name, reason)


def _with_anchor_to_the_minute(caller: Caller) -> Caller:
    """Rounds the anchor down, so that a storm's investigations share one cached scan of a listing."""
    if not (anchor := caller.anchor):
        return caller
    return caller.model_copy(update={"anchor": anchor.replace(second=0, microsecond=0)})


def _check_arguments(relation: Relation, bounds: Bounds) -> None:
    """Refuses a filter on an argument that gives it no value. It would be null and match no row."""
    for column in relation.arguments:
        given = [column in box.values for box in bounds.boxes]
        if not all(given) and (any(given) or column in bounds.residual):
            raise QueryError(_missing_input_message(relation, [column]))


def _missing_input_message(relation: Relation, columns: Sequence[str]) -> str:
    return (
        f"{relation.name} needs {' and '.join(columns)} set with = or IN, to a value or from a join or "
        f"subquery. Example: {relation.example(columns)}"
    )


def _no_source_reason(relation: Relation, boxes: list[Box]) -> str:
    if not relation.providers:
        return "no source that provides it is turned on"
    names = ", ".join(dict.fromkeys(each.source.name for each in relation.providers))
    given = [column for column in ("source", *relation.arguments) if column in boxes[0].values]
    return f"none of its sources ({names}) takes that {' and '.join(given)}"


def _boxes_for(provider: Provider, relation: Relation, boxes: list[Box]) -> list[Box]:
    if not relation.signal:
        return boxes
    untaken = set(relation.arguments) - {key.column for key in provider.table.keys}
    return [
        box
        for box in boxes
        if provider.source.name in box.values.get("source", (provider.source.name,))
        and all(None in box.values.get(column, (None,)) for column in untaken)
    ]


def _missing_keys(table: Table, boxes: list[Box]) -> list[str]:
    return [
        key.column
        for key in table.keys
        if key.required and any(key.column not in box.values for box in boxes)
    ]


def _is_input(key: Key) -> bool:
    return key.required or key.argument


def _is_redacted_value(value: Any) -> bool:
    return isinstance(value, str) and is_redacted(value)


def _usable_keys(table: Table, boxes: list[Box], whole: Box) -> list[Key]:
    def can_send(key: Key) -> bool:
        values = whole.values[key.column]
        # To many APIs an empty value means no filter, or is an error.
        return (
            "" not in values
            and (key.nulls or None not in values)
            and not any(map(_is_redacted_value, values))
        )

    def scans(key: Key) -> int:
        return ceil(len(whole.values[key.column]) / _batch(key))

    keys = [key for key in table.keys if key.column in whole.values and (_is_input(key) or can_send(key))]
    while optional := [key for key in keys if not _is_input(key) and scans(key) > 1]:
        if prod(map(scans, keys)) <= _MAX_OPTIONAL_SCANS:
            break
        if len(list(islice(_split(keys, boxes), _MAX_OPTIONAL_SCANS + 1))) <= _MAX_OPTIONAL_SCANS:
            break
        keys.remove(max(optional, key=scans))
    return keys


def _batch(key: Key) -> int:
    return 1 if key.argument else key.batch


def _split(keys: list[Key], boxes: list[Box]) -> Iterator[Equals]:
    """Scans that cover every box and never overlap."""
    single = [key for key in keys if _batch(key) == 1]
    batched = [key for key in keys if _batch(key) > 1]
    groups: dict[tuple[Any, ...], list[Box]] = {}
    for box in boxes:
        for combination in islice(product(*(_sendable(key, box) for key in single)), MAX_FED_ROWS):
            groups.setdefault(combination, []).append(box)
        if len(groups) >= MAX_FED_ROWS:
            break
    for combination, members in groups.items():
        fixed = {
            key.column: (value,)
            for key, value in zip(single, combination, strict=True)
            if value is not None or not key.argument
        }
        whole = hull(members) if batched else Box()
        for chunks in product(*(_chunks(_sendable(key, whole), key.batch) for key in batched)):
            yield fixed | {key.column: chunk for key, chunk in zip(batched, chunks, strict=True)}


def _sendable(key: Key, box: Box) -> tuple[Any, ...]:
    takes_null = key.nulls or not key.required
    return tuple(
        each
        for each in box.values[key.column]
        if (takes_null or each is not None) and not _is_redacted_value(each)
    )


def _chunks(values: tuple[Any, ...], size: int) -> list[tuple[Any, ...]]:
    return [values[index : index + size] for index in range(0, len(values), size)]


def _page_hint(limit: Limit | None, unsent: frozenset[str], equals: Equals) -> int | None:
    """The page size for a LIMIT. None if a filter that the vendor lacks may discard most of a page."""
    if not limit or not unsent - {"source"} <= equals.keys():
        return None
    return max(2 * limit.rows, 100) if unsent or limit.ties else max(limit.rows, 1)


def _count(read: Read, table: Table, scan: Scan, unsent: frozenset[str]) -> Count | None:
    """The count to ask of the vendor, if it can. It also groups by `unsent`, for DuckDB to filter on."""
    if not read.counting or not table.counter or (read.counting.bucket and not table.time):
        return None
    if read.filters and read.filters.fed & unsent:
        return None
    constant = {key.column for key in table.keys if key.argument and key.column in scan.equals}
    groups = (read.counting.columns | unsent) - constant - ({"source"} if read.relation.signal else set())
    return (
        Count(scan, tuple(sorted(groups)), read.counting.bucket) if groups <= table.counter.groups else None
    )
