"""What the other domain modules build on."""

from collections.abc import Callable
from datetime import UTC, datetime

from pydantic import BaseModel, ConfigDict

Clock = Callable[[], datetime]


def utc_now() -> datetime:
    return datetime.now(UTC)


class Frozen(BaseModel):
    """An immutable value that can be stored as JSON."""

    model_config = ConfigDict(frozen=True, defer_build=True)


class Section(Frozen):
    """Part of a file that a person wrote, where an unknown key is a mistake."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class UserError(Exception):
    """Something the operator can fix. The message is one line that names the fix."""
