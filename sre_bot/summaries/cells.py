"""Formats values as short text, to save the model's tokens."""

import json
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

_LONGEST_ID = 130


def size(lines: Iterable[str]) -> int:
    """In bytes, which track tokens across scripts better than characters do."""
    return sum(len(line.encode()) + 1 for line in lines)


def take(lines: Iterable[str], room: int) -> list[str]:
    """The leading lines that fit."""
    taken = []
    for line in lines:
        room -= size([line])
        if room < 0:
            break
        taken.append(line)
    return taken


def cell(value: Any) -> str:
    match value:
        case str():
            return value
        case float():
            return number(value, 6)
        case datetime():
            moment = value.astimezone(UTC).replace(tzinfo=None) if value.tzinfo else value
            return moment.isoformat(timespec="milliseconds" if moment.microsecond else "seconds") + "Z"
        case None | bool() | list() | dict():
            return json.dumps(value, default=cell, ensure_ascii=False, separators=(",", ":"))
        case _:
            return str(value)


def number(value: float, digits: int = 3) -> str:
    return f"{value:.0f}" if 10 ** (digits - 1) <= abs(value) < 1e19 else f"{value:.{digits}g}"


def moment(seconds: float) -> str:
    return cell(datetime.fromtimestamp(seconds // 1, UTC))


def one_line(text: str) -> str:
    return " ".join(text.split())


def clip(text: str, limit: int) -> str:
    """Cuts between words, so that an id is either whole or absent."""
    encoded = text.encode()
    if len(encoded) <= limit:
        return text
    end = len(encoded[:limit].decode(errors="ignore"))
    for cut in range(end, max(end - _LONGEST_ID, 0), -1):
        if text[cut].isspace() or text[cut] in ',;"':
            return text[:cut].rstrip() + "…"
    first_word = text.split(maxsplit=1)[0] if text.strip() else ""
    if end <= len(first_word) and len(first_word.encode()) <= _LONGEST_ID:
        return first_word + ("…" if first_word != text else "")
    return text[:end] + "…"
