"""Visits every claim in an answer."""

from collections.abc import Callable
from typing import Any, TypeVar

from pydantic import BaseModel

from sre_bot.domain.assessment import Claim

T = TypeVar("T")


def map_claims(value: T, change: Callable[[Any], Claim]) -> T:
    changed: Any = value
    if isinstance(value, Claim):
        changed = change(value)
    elif isinstance(value, BaseModel):
        changed = value.model_copy(update={name: map_claims(part, change) for name, part in value})
    elif isinstance(value, tuple):
        changed = tuple(map_claims(part, change) for part in value)
    result: T = changed
    return result


def claims_of(value: object) -> list[Claim]:
    """In reading order."""
    if isinstance(value, Claim):
        return [value]
    parts = (
        dict(value).values() if isinstance(value, BaseModel) else value if isinstance(value, tuple) else ()
    )
    return [claim for part in parts for claim in claims_of(part)]
