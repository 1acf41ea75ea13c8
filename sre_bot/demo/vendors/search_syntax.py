"""The search syntax that Datadog and Sentry share: terms, `key:value`, OR, negation and brackets."""

import re
from collections.abc import Callable
from typing import Any

from sre_bot.demo.vendors.strict_api import Refusal

Test = Callable[[Any], bool]
Term = Callable[[str | None, str], Test]
"""Builds a term's test from its key (None for free text) and its value as written."""

_VALUE = r'"(?:[^"\\]|\\.)*"|\[[^\]]*\]|(?:[^\s()"\\]|\\.)+'
_TOKEN = re.compile(rf"\s*(?:(?P<sign>[()!-])|(?P<key>@?[\w.]+):(?=\S)|(?P<value>{_VALUE}))")


def parse(query: str, term: Term) -> Test:
    parser = _Parser(query, term)
    test = parser.either(None)
    if parser.tokens:
        raise Refusal(400, "invalid query: unbalanced brackets")
    return test


def unquoted(value: str) -> str:
    return re.sub(r"\\(.)", r"\1", value[1:-1] if value.startswith('"') else value)


def wildcard(value: str, flags: int = 0) -> re.Pattern[str]:
    """Each `*` that has no backslash matches anything."""
    pieces = re.findall(r"\\.|.", value[1:-1] if value.startswith('"') else value, re.DOTALL)
    return re.compile(
        "".join(".*" if piece == "*" else re.escape(piece[-1]) for piece in pieces), flags | re.DOTALL
    )


class _Parser:
    def __init__(self, query: str, term: Term) -> None:
        if _TOKEN.sub("", query).strip():
            raise Refusal(400, "invalid query: unbalanced quotes")
        self.tokens = [
            (str(match.lastgroup), match[str(match.lastgroup)]) for match in _TOKEN.finditer(query)
        ][::-1]
        self._term = term

    def either(self, key: str | None) -> Test:
        test = self._both(key)
        return _or(test, self.either(key)) if self._take("OR") else test

    def _both(self, key: str | None) -> Test:
        if self._at_end():
            return lambda item: True
        test = self._one(key)
        self._take("AND")
        return test if self._at_end() else _and(test, self._both(key))

    def _one(self, key: str | None) -> Test:
        if self._at_end():
            raise Refusal(400, "invalid query: a term is missing")
        kind, text = self.tokens.pop()
        if kind == "key":
            return self._one(text)
        if text == "(":
            test = self.either(key)
            if not self._take(")"):
                raise Refusal(400, "invalid query: unbalanced brackets")
            return test
        if kind == "sign" or text == "NOT":
            negated = self._one(key)
            return lambda item: not negated(item)
        return self._term(key, text)

    def _at_end(self) -> bool:
        return not self.tokens or self.tokens[-1][1] in (")", "OR")

    def _take(self, text: str) -> bool:
        return bool(self.tokens and self.tokens[-1][1] == text and self.tokens.pop())


def _or(first: Test, second: Test) -> Test:
    return lambda item: first(item) or second(item)


def _and(first: Test, second: Test) -> Test:
    return lambda item: first(item) and second(item)
