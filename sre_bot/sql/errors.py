"""Errors that teach the fix."""

from collections.abc import Iterable
from difflib import get_close_matches

from sre_bot.domain.evidence import Outcome


class QueryError(Exception):
    """The query is wrong. The message is one line that says how to fix it."""

    outcome = Outcome.INVALID


class OverLimit(QueryError):
    """The query may be right, but it did not fit in its time or memory."""

    outcome = Outcome.FAILED


def nearest(name: str, names: Iterable[str]) -> list[str]:
    """Up to three names that `name` may be a slip for: those spelt like it, then those that overlap it."""
    names = list(dict.fromkeys(names))
    name = name.lower()
    overlapping = [other for other in names if name in other or other in name]
    return list(dict.fromkeys(get_close_matches(name, names, cutoff=0.7) + overlapping))[:3]
