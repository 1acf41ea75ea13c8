"""Times as vendors write and take them."""

from datetime import UTC, datetime, timedelta
from typing import Any, Literal

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECONDS = {"seconds": 1_000_000, "ms": 1000}


def timestamp(value: Any) -> datetime | None:
    """ISO 8601 text, in UTC unless it names a zone."""
    if not value:
        return None
    time = value if isinstance(value, datetime) else datetime.fromisoformat(value)
    return time if time.tzinfo else time.replace(tzinfo=UTC)


def from_epoch(value: Any, unit: Literal["seconds", "ms"]) -> datetime:
    return EPOCH + timedelta(microseconds=round(float(value) * _MICROSECONDS[unit]))


def iso(time: datetime) -> str:
    return time.astimezone(UTC).isoformat().replace("+00:00", "Z")


def milliseconds(time: datetime) -> int:
    return round(time.timestamp() * 1_000_000) // 1000


def nanoseconds(time: datetime) -> int:
    return (time - EPOCH) // timedelta.resolution * 1000
