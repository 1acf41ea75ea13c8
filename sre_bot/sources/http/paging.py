"""The four ways in which APIs page, and one loop for all of them."""

import re
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from http import HTTPStatus
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from sre_bot.domain.base import Section, as_list
from sre_bot.sources.http.client import Http
from sre_bot.sources.http.exchange import Request, Response
from sre_bot.sources.http.failures import reason
from sre_bot.sources.http.shifting import Seams
from sre_bot.sources.json_paths import JsonPath, missing_field, pick
from sre_bot.sources.table import Page, Row, SourceError

_OVERLAP_SHARE = 10
_TOTAL = re.compile(r"total(_?(count|results|items|entries|size))?", re.IGNORECASE)
_MORE = re.compile(
    r"next(_?(page|cursor|link|url|token|page_?token|marker))?|(has_?)?more|has_?next(_?page)?"
    r"|(is_?)?truncated|continuation(_?token)?",
    re.IGNORECASE,
)


class Paging(Section):
    style: Literal["link", "cursor", "offset", "page"]
    param: str | None = None
    """The parameter for the cursor, offset or page number. With a request body, a dotted path in it."""
    next: JsonPath | None = None
    """The next cursor or link. A link is in the Link header unless this is set."""
    more: JsonPath | None = None
    total: JsonPath | None = None
    first: int = 1
    size_param: str | None = None
    size: int = Field(default=100, gt=0)
    short_is_last: bool = False
    """Off by default: a server that quietly lowers the page size would lose us rows."""
    most: int | None = None
    """The vendor serves no more rows than this."""

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if self.style != "link" and not self.param:
            raise ValueError(f"{self.style} paging needs param, the name under which the API takes it")
        if self.style == "cursor" and not self.next:
            raise ValueError("cursor paging needs next, the path of the next cursor in the answer")
        return self


class Listing(Section):
    """Where a response keeps its rows, and how it says that some are missing."""

    rows: JsonPath = "@"
    paging: Paging | None = None
    errors: JsonPath | None = None
    """The field that holds errors despite HTTP 200. Beside rows, they mean that some rows are missing."""


@dataclass(frozen=True)
class Batch:
    items: list[Any]
    last: bool
    cut: str | None
    answer: Any = None
    unread: str | None = None
    """A sign, on the supposed last page, that more rows exist: the manifest's paging is then wrong."""

    def page(self, rows: list[Row]) -> Page:
        return Page(rows, cut=self.cut, last=self.last)


async def batches(
    http: Http, request: Request, listing: Listing, hint: int | None = None
) -> AsyncIterator[Batch]:
    paging = listing.paging
    if paging is None:
        response = await http.send(request)
        items, cut = _read(http.label, response, listing)
        yield Batch(items, True, cut, response.json, _unread(listing, response, len(items), len(items)))
        return
    size = min(hint or paging.size, paging.size)
    position: Any = paging.first if paging.style == "page" else None
    fetched, overlap, previous, seams = 0, 0, None, Seams()
    by_offset = paging.style == "offset" and not paging.next
    while True:
        asked = position - overlap if overlap else position
        response = await _fetch(http, request, paging, asked, size)
        items, cut = _read(http.label, response, listing)
        if overlap and items == previous and items[:overlap] != items[-overlap:]:
            # The API rounds an offset down to a whole page.
            by_offset, overlap = False, 0
            continue
        fetched += len(items) - overlap
        following = _following(paging, response, position, len(items), size, fetched)
        if overlap and len(items) <= overlap:
            following = None
        if (following is not None and following == position) or (items and items == previous):
            raise SourceError(f"{http.label} sent the same page twice; check the table's paging")
        if following is not None and paging.most and fetched + size > paging.most:
            following, cut = None, f"{http.label} serves only the first {fetched:,} rows; narrow the query"
        total = _total(paging, response)
        if following is None and total > fetched:
            cut = cut or f"{http.label} gave {fetched:,} of {total:,} rows; narrow the query"
        unread = _unread(listing, response, len(items), fetched) if following is None else None
        if previous is None and await _skips_page_zero(http, request, listing, size, items):
            cut = f"{http.label} counts its pages from 0, so the first was not read; set first: 0 in paging"
        is_only_page = previous is None and following is None
        total = total or _stated_total(response.json)
        new, moved = (
            (items, None) if paging.style == "cursor" or is_only_page else seams.join(items, overlap, total)
        )
        yield Batch(new, following is None, cut or moved, response.json, unread)
        if following is None:
            return
        position, previous = following, items
        # Asking for the last rows again shows whether the rows have moved meanwhile.
        overlap = len(items) // _OVERLAP_SHARE if by_offset else 0
        # The hint was too small. Page numbers depend on the size, so only the other styles can grow.
        size = size if paging.style in ("page", "link") else paging.size


async def all_items(http: Http, request: Request, listing: Listing) -> Batch:
    pages = [batch async for batch in batches(http, request, listing)]
    cut = next((batch.cut for batch in pages if batch.cut), None)
    return Batch([item for batch in pages for item in batch.items], True, cut)


async def _skips_page_zero(
    http: Http, request: Request, listing: Listing, size: int, items: list[Any]
) -> bool:
    """An API that counts from 1 refuses page 0, or answers with nothing or with page 1."""
    paging = listing.paging
    earlier: list[Any] = []
    if paging and paging.style == "page" and "first" not in paging.model_fields_set:
        with suppress(SourceError):
            earlier, _ = _read(http.label, await _fetch(http, request, paging, 0, size), listing)
    return bool(earlier) and not any(item in items for item in earlier)


def _read(label: str, response: Response, listing: Listing) -> tuple[list[Any], str | None]:
    if response.status == HTTPStatus.OK and not response.content:
        raise SourceError(f"{label} answered {response.url.path} with an empty body; try again")
    found = pick(listing.rows, response.json)
    if listing.paging and listing.rows == "@" and found and isinstance(found, dict):
        raise SourceError(f"{label}'s answer is not a list; set rows to one of {', '.join(found)[:200]}")
    items = [] if found is None else as_list(found)
    # A null in place of the list, beside an error, is a failure whether or not `errors` is declared.
    if problem := pick(listing.errors or ("error || errors" if found is None else None), response.json):
        if not items:
            raise SourceError(f"{label} reported: {reason(problem)}")
        return items, f"{label} left rows out: {reason(problem)}"
    # A misspelt `rows` must not look like an empty result.
    if not items and (missing := missing_field(listing.rows, response.json)):
        problem = f"{label}'s answer has no '{listing.rows}', only {missing.present[:200]}"
        if not missing.in_list:
            raise SourceError(problem)
        return items, f"{problem}; check rows"
    return items, None


async def _fetch(http: Http, request: Request, paging: Paging, position: Any, size: int) -> Response:
    if paging.size_param:
        request = _with(request, paging.size_param, size)
    if paging.style == "link":
        return await http.send(request, position)
    return await http.send(request if position is None else _with(request, str(paging.param), position))


def _with(request: Request, name: str, value: Any) -> Request:
    if request.body is None:
        return replace(request, params={**request.params, name: value})
    return replace(request, body=_nested(request.body, name.split("."), value))


def _nested(body: Mapping[str, Any], path: list[str], value: Any) -> dict[str, Any]:
    name, *rest = path
    return {**body, name: _nested(body.get(name, {}), rest, value) if rest else value}


def _total(paging: Paging, response: Response) -> int:
    return int(pick(paging.total, response.json) or 0)


def _stated_total(answer: Any) -> int:
    """A total from a field that looks like one, although the manifest does not declare it."""
    totals = (value for name, value in _fields(answer) if _TOTAL.fullmatch(name) and type(value) is int)
    return next(totals, 0)


def _fields(answer: Any, depth: int = 2) -> Iterator[tuple[str, Any]]:
    """The fields of the response and of the objects in it, but not of its lists' items."""
    if depth and isinstance(answer, dict):
        yield from answer.items()
        for value in answer.values():
            yield from _fields(value, depth - 1)


def _following(paging: Paging, response: Response, position: Any, count: int, size: int, fetched: int) -> Any:
    """The position of the next page, or None after the last."""
    if pick(paging.more, response.json) is False or 0 < _total(paging, response) <= fetched:
        return None
    if paging.next:
        return pick(paging.next, response.json) or None
    if paging.style == "link":
        return _next_link(response)
    if not count or (paging.short_is_last and count < size):
        return None
    return fetched if paging.style == "offset" else position + 1


def _next_link(response: Response) -> str | None:
    link = response.links.get("next")
    return str(link["url"]) if link and link.get("results") != "false" else None


def _unread(listing: Listing, response: Response, count: int, fetched: int) -> str | None:
    paging, answer = listing.paging, response.json
    if paging and (pick(paging.more, answer) is False or pick(paging.total, answer) is not None):
        return None
    if count and _next_link(response):
        return "a Link header"
    if not isinstance(pick(listing.rows, answer), list):
        return None
    body = answer if all(map(str.isidentifier, listing.rows.split("."))) else None
    # Where paging is declared, fewer signs count: Datadog gives a next offset even on its last page.
    for name, value in _fields(body) if paging else (*_fields(body, depth=3), *_header_fields(response)):
        if _TOTAL.fullmatch(name) and type(value) is int and value > fetched:
            return f"{name}: {value}"
        if count and value and _MORE.fullmatch(name):
            return str(name)
    if paging and paging.style == "cursor" and count == fetched == paging.size:
        return missing_field(str(paging.next), answer) and f"a full page with no {paging.next}"
    return None


def _header_fields(response: Response) -> Iterator[tuple[str, Any]]:
    """`X-Total-Count: 9` as total_count and 9."""
    for name, value in response.headers.items():
        field = name.lower().removeprefix("x-").replace("-", "_")
        yield field, int(value) if value.isdecimal() else value.lower() not in ("", "false")
