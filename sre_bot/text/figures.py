"""Formats figures, times and quotations for quick reading."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import Protocol

_BYTES = (("GiB", 2**30), ("MiB", 2**20), ("KiB", 2**10))


def amount(value: float, unit: str | None = None) -> str:
    if unit == "bytes":
        name, size = next((pair for pair in _BYTES if abs(value) >= pair[1]), ("bytes", 1))
        return f"{_number(value / size)} {name}"
    if unit == "s" and 0 < abs(value) < 1:
        return f"{_number(value * 1000)} ms"
    if unit == "cores" and _number(value) == "1":
        return "1 core"
    return _number(value) + ("" if not unit else unit if unit in ("%", "/s") else f" {unit}")


def _number(value: float) -> str:
    if abs(value) >= 100:
        return f"{value:,.0f}"
    return f"{value:.3g}" if abs(value) >= 1 else f"{value:.2g}"


def clock(time: datetime, now: datetime) -> str:
    """In UTC, with the date only when it could be mistaken."""
    time = time.astimezone(UTC)
    return f"{time:%H:%M}" if abs(now - time) < timedelta(hours=12) else f"{time.day} {time:%b %H:%M}"


def dated(time: datetime) -> str:
    return f"{time.astimezone(UTC):%Y-%m-%d %H:%M} UTC"


def iso_second(time: datetime) -> str:
    """The time in a form that can be pasted into a query."""
    return f"{time.astimezone(UTC):%Y-%m-%dT%H:%M:%S}Z"


def span(length: timedelta) -> str:
    minutes = round(abs(length).total_seconds() / 60)
    if minutes < 100:
        return f"{minutes} min" if minutes else "under a minute"
    return f"{round(minutes / 60)} h" if minutes < 36 * 60 else f"{round(minutes / 1440)} days"


def exact_span(length: timedelta) -> str:
    """To the minute, where `span` rounds to one unit."""
    seconds = max(round(length.total_seconds()), 0)
    if seconds < 60:
        return f"{seconds} s"
    hours, minutes = divmod(round(seconds / 60), 60)
    days, hours = divmod(hours, 24)
    parts = ((days, "d"), (hours, "h"), (0 if days else minutes, "min"))
    return " ".join(f"{amount} {unit}" for amount, unit in parts if amount)


def listed(names: Iterable[str], limit: int = 4) -> str:
    items = list(dict.fromkeys(names))
    if len(items) > limit:
        items = [*items[: limit - 1], f"{len(items) - limit + 1} more"]
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def percent(share: float) -> str:
    return "under 1%" if 0 < share < 0.005 else f"{share:.0%}"


def quoted(text: str, limit: int = 110) -> str:
    """The start of someone else's text as code."""
    part = inside_quotes(text, limit)
    return f"`{part}`" + ("" if part == inside_quotes(text, len(text)) else "…")


def inside_quotes(text: str, limit: int) -> str:
    """On one line, cut at a word, and without backticks, which would end the code around it."""
    line = " ".join(text.replace("`", "'").split())
    return line[:limit].rsplit(" ", 1)[0] if len(line) > limit else line


class _Citing(Protocol):
    @property
    def cites(self) -> tuple[int, ...]: ...


def cites_of(items: Iterable[_Citing | None]) -> tuple[int, ...]:
    return tuple(sorted({number for item in items if item for number in item.cites}))


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
