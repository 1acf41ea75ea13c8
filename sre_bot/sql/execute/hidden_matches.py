"""Drops rows that match a vendor's search only in redacted text, so a search cannot guess a secret."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from sre_bot.redact import Redactor
from sre_bot.sources.signals import METRICS
from sre_bot.sql.plan.bounds import Bounds
from sre_bot.sql.plan.model import Read

_SEARCHES = ("query", "search", "pattern")
"""The names of the inputs that hold a vendor's search."""
_TERM = re.compile(r'"((?:\\.|[^"\\])*)"|`([^`]*)`|([^\s"`(){}]+)')
_FIELD_TEST = re.compile(r"\(*-?@?(?P<field>[\w.]+):(?P<value>[\w./-]+)\)*")
_FREE_TEXT = re.compile(r"message|msg|body|text|content|title|url|query|stack")
_OPERATORS = ("AND", "OR", "NOT")
_SHORTEST_TERM = 3
"""Shorter search terms occur in any long token by chance."""


def searches(inputs: Mapping[str, Any]) -> list[str]:
    return [inputs[name] for name in _SEARCHES if isinstance(inputs.get(name), str)]


def with_searched_text(read: Read, bounds: Bounds) -> Read:
    """Adds the text columns to a search's read, so that even `count(*)` can drop hidden matches."""
    relation = read.relation
    is_searched = any(
        name in box.values for name in _SEARCHES if name in relation.arguments for box in bounds.boxes
    )
    if not is_searched or relation.signal is METRICS:
        return read
    texts = {name for name, kind in relation.types.items() if kind in ("text", "json", "text[]")}
    return replace(read, columns=read.columns | texts)


def may_match_secrets(search: str, redactor: Redactor) -> bool:
    """False for a search of nothing but whole values of plain fields, such as `@http.status_code:500`."""
    tests = [_FIELD_TEST.fullmatch(word) for word in search.split() if word not in (*_OPERATORS, "*")]
    return not all(
        test
        and not _FREE_TEXT.search(test["field"])
        and redactor.value({test["field"]: test["value"]}) == {test["field"]: test["value"]}
        for test in tests
    )


def without_hidden_matches(original: pa.Table, redacted: pa.Table, searched: list[str]) -> pa.Table:
    if not searched or redacted is original:
        return redacted
    before, after = _texts(original), _texts(redacted)
    changed = pc.indices_nonzero(pc.not_equal(before, after))
    before, after, hidden = before.take(changed), after.take(changed), set()
    for term in {term for search in searched for term in _terms(search)}:
        for match in (pc.match_substring, pc.match_substring_regex):
            find = partial(match, pattern=term, ignore_case=True)
            # A term that is no valid pattern has been tried as plain text.
            with suppress(pa.ArrowInvalid):
                hidden.update(changed.filter(pc.and_not(find(before), find(after))).to_pylist())
    return redacted.filter(pa.array([row not in hidden for row in range(len(redacted))], pa.bool_()))


def _terms(search: str) -> Iterator[str]:
    """A search's words and phrases, as written and without escapes, `field:` prefixes or wildcards."""
    for match in _TERM.finditer(search):
        written = match[match.lastindex or 0]
        plain = re.sub(r"\\(.)", r"\1", written)
        for term in (written, plain, re.sub(r"^-?@?[\w.]+:", "", plain)):
            spellings = (term, *term.split("*"), term.strip("/%"))
            yield from (each for each in spellings if len(each) >= _SHORTEST_TERM and each not in _OPERATORS)


def _texts(table: pa.Table) -> pa.Array:
    """Each row's text and whole numbers as one string."""
    columns = [
        pc.binary_join(column, "\n") if pa.types.is_list(column.type) else column.cast(pa.string())
        for column in table.columns
        if column.type in (pa.string(), pa.int64(), pa.list_(pa.string()))
    ]
    return pc.binary_join_element_wise(*columns, "\n", null_handling="replace").combine_chunks()
