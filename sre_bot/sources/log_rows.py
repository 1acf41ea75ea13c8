"""What the providers of `sre.logs` have in common."""

import json
import re
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from sre_bot.sources.table import Order, Row, Scan
from sre_bot.summaries.log_events import LogEvent, read_event
from sre_bot.summaries.log_events.joining import LONGEST_PAUSE, join_lines, may_continue
from sre_bot.summaries.log_events.keys import KEYS, Meaning, value_of
from sre_bot.summaries.log_events.levels import PROBLEM_LEVELS, level_named, severity
from sre_bot.summaries.log_events.reading import stated_level, trace_id_in

ORDERS = (Order("time", descending=True), Order("time", descending=False))
_NOTHING: Mapping[str, str] = {}
_MOST_FIELDS = 30
_LONGEST_VALUE = 100
_LONGEST_ERROR = 1000
_MEANINGS_OF_COLUMNS: tuple[Meaning, ...] = (
    "time",
    "level",
    "trace_id",
    "service",
    "environment",
    "instance",
)
_IN_COLUMNS = {name for meaning in _MEANINGS_OF_COLUMNS for name in KEYS[meaning]}
_ABOUT_THE_SHIPPER = re.compile(
    r"(?:dd|otel|telemetry|process|os|agent|ecs|input|data_stream|scope|instrumentationScope|docker|container"
    r"|k8s|kubernetes|resource|cloud|orchestrator|elastic_agent|log|event|span|host|observed|severity|detected)"
    r"[._]|_|@|(?:flags|spanId|severityNumber|observedTime(?:stamp)?|stream|logtag|schemaUrl)$"
)


def wants_only_problems(scan: Scan) -> bool:
    return "level" in scan.equals and set(scan.equals["level"]) <= set(PROBLEM_LEVELS)


def log_row(
    text: str, beside: Mapping[str, str] = _NOTHING, guess: str | None = None, event: LogEvent | None = None
) -> Row:
    """The columns of `sre.logs` that come from one entry.

    The level comes from the fields `beside` the text, then from the text, then from the store's `guess`.
    """
    event = event or read_event(text)
    has_exception = value_of(beside, "error_type")
    return {
        "level": stated_level(beside) or event.level or ("error" if has_exception else level_named(guess)),
        "message": text,
        "instance": value_of(beside, "instance"),
        "trace_id": trace_id_in(beside) or event.trace_id,
    }


def with_fields(message: str, fields: Mapping[str, str]) -> str:
    """Puts back what a store took out of an entry: its fields after the message, and its stack below it."""
    if not fields:
        return message
    stack = next((text for name in KEYS["stack"] if "\n" in (text := fields.get(name, ""))), "")
    telling = [
        (name, value[: _LONGEST_ERROR if name in KEYS["error"] else _LONGEST_VALUE])
        for name, value in fields.items()
        if name not in _IN_COLUMNS and not _ABOUT_THE_SHIPPER.match(name) and "\n" not in value
    ]
    first, _, rest = message.partition("\n")
    if telling and not first.startswith("{"):
        first = f"{first} {json.dumps(dict(telling[:_MOST_FIELDS]), ensure_ascii=False)}".lstrip()
    return "\n".join(filter(None, (first, rest, "" if stack in message else stack)))


@dataclass(frozen=True, slots=True)
class StoredLine:
    stream: Hashable
    """The same for the lines that one process wrote."""
    time: datetime
    text: str
    fields: Mapping[str, str]
    """What the store keeps beside the text."""


def whole_entries(lines: Sequence[StoredLine]) -> list[StoredLine]:
    """Joins each stack trace's lines into one entry. Input and output are oldest first."""
    entries = join_lines((line.stream, line.time.timestamp(), line.text) for line in lines)
    return [
        replace(lines[entry.index], text=entry.text) if len(entry.lines) > 1 else lines[entry.index]
        for entry in entries
    ]


class PageJoiner:
    """Joins stack traces across pages. An entry that may continue is held until the next page."""

    def __init__(self, descending: bool) -> None:
        self._descending = descending
        self._held: list[StoredLine] = []

    def entries(self, page: Sequence[StoredLine], last: bool) -> list[StoredLine]:
        lines = [*reversed(page), *self._held] if self._descending else [*self._held, *page]
        entries = whole_entries(lines)
        unfinished = [] if last or not lines else self._unfinished(entries, lines)
        if self._descending:
            split = max(unfinished, default=-1) + 1
            self._held, ready = entries[:split], entries[split:][::-1]
        else:
            split = min(unfinished, default=len(entries))
            ready, self._held = entries[:split], entries[split:]
        # An entry is held as its lines, so that it can be joined afresh.
        self._held = [replace(each, text=text) for each in self._held for text in each.text.split("\n")]
        return ready

    def _unfinished(self, entries: list[StoredLine], lines: list[StoredLine]) -> list[int]:
        edge = lines[0 if self._descending else -1].time
        near = [
            at for at, each in enumerate(entries) if abs(each.time - edge).total_seconds() <= LONGEST_PAUSE
        ]
        if len(near) == len(entries):
            return []
        if self._descending:
            return [at for at in near if may_continue(entries[at].text.partition("\n")[0])]
        return [at for at in near if "\n" in entries[at].text or severity(read_event(entries[at].text).level)]
