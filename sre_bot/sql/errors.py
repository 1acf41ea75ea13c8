"""Query errors, worded to say how to fix the query."""

import re
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches

from sre_bot.domain.evidence import Outcome

TIME_ADVICE = "Write times as now() - INTERVAL 1 HOUR or '2027-01-02 03:04:00Z'"
_NO_SUCH_COLUMN = re.compile(
    r'(?:Referenced column|have a column named|Column) "?([^" ]+)"?(?: not found| does not|$|\n)'
)
_ADVICE = {
    r"name (to_char|date_format) does": "Format a time with strftime(time, '%H:%M')",
    r"name (date|time|get|curr?|sys|to)\w* does|TIMESTAMP WITH TIME ZONE|timestamp field": TIME_ADVICE,
    r"VARCHAR\[\]": "Test a list with list_contains(tags, 'a') or array_to_string(tags, ' ') LIKE '%a%'",
}
"""Advice by error pattern, for other dialects' syntax, where DuckDB's own suggestions mislead."""


class QueryError(Exception):
    """The query is wrong. The message is one line that says how to fix it."""

    outcome = Outcome.INVALID


class OverLimit(QueryError):
    """The query may be right, but it did not fit in its time or memory."""

    outcome = Outcome.FAILED


def with_advice(message: str, tables: Mapping[str, Sequence[str]]) -> str:
    """DuckDB's message on one line, with the fix. `tables` has the columns of each table in the query."""
    message = message.partition("\n\nLINE ")[0]
    first = message.partition("\n")[0].rstrip("!.")
    if (missing := _NO_SUCH_COLUMN.search(message)) and tables:
        guesses = nearest(missing[1], (column for columns in tables.values() for column in columns))
        known = ". ".join(f"{name} has {', '.join(columns)}" for name, columns in tables.items())
        hint = f" Did you mean {' or '.join(guesses)}?" if guesses and missing[1] not in guesses else ""
        return f"{first}.{hint} {known}. Text takes 'single quotes'"
    if advice := next((advice for sign, advice in _ADVICE.items() if re.search(sign, first)), None):
        return f"{first}. {advice}"
    return " ".join(message.split())[:600]


def nearest(name: str, names: Iterable[str]) -> list[str]:
    """Up to three suggestions for a mistyped name: close spellings first, then substring matches."""
    names = list(dict.fromkeys(names))
    name = name.lower()
    overlapping = [other for other in names if name in other or other in name]
    return list(dict.fromkeys(get_close_matches(name, names, cutoff=0.7) + overlapping))[:3]
