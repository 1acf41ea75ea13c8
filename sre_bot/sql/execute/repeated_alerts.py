"""Deduplicates alerts that both a monitor and its router or pager list."""

import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta

import pyarrow as pa

from sre_bot.domain.services import environment_spellings
from sre_bot.sources.table import Row
from sre_bot.sql.execute.completeness import Completeness
from sre_bot.sql.execute.dedupe import note_left_out
from sre_bot.sql.execute.scans import ScanRequest

_DELIVERY = timedelta(minutes=10)
"""The longest delay between a monitor's alert and the router's or pager's copy."""


def each_alert_once(
    pages: Sequence[tuple[ScanRequest, pa.Table]], completeness: Completeness
) -> list[pa.Table]:
    if not pages:
        return []
    kept = [
        row for request, page in pages if not request.provider.table.second_hand for row in page.to_pylist()
    ]
    copies: dict[str, tuple[ScanRequest, list[Row]]] = {}
    for request, page in pages:
        if request.provider.table.second_hand:
            copies.setdefault(request.provider.source.name, (request, []))[1].extend(page.to_pylist())
    for request, rows in copies.values():
        # Match one copy to each original: the rest may come from monitors that we do not read.
        unused: defaultdict[str | None, list[Row]] = defaultdict(list)
        for row in kept:
            unused[row["service"]].append(row)
        for row in rows:
            if (original := _take_original(row, unused)) is None:
                kept.append(row)
                continue
            note_left_out(request, "alerts", completeness)
            # Only the router knows which of a monitor's alerts are silenced or inhibited.
            if row["status"] == "silenced":
                original["status"] = "silenced"
    return [pa.Table.from_pylist(kept, pages[0][1].schema)]


def _take_original(copy: Row, unused: dict[str | None, list[Row]]) -> Row | None:
    candidates = unused[copy["service"]]
    matches = [index for index, original in enumerate(candidates) if _is_copy(copy, original)]
    if not matches:
        return None
    return candidates.pop(min(matches, key=lambda index: _distance(copy, candidates[index])))


def _distance(copy: Row, original: Row) -> tuple[bool, bool, timedelta]:
    return copy["title"] != original["title"], not original["environment"], _apart(copy, original)


def _apart(copy: Row, original: Row) -> timedelta:
    return abs(copy["time"] - original["time"]) if copy["time"] and original["time"] else timedelta.max


def _is_copy(copy: Row, original: Row) -> bool:
    is_resolved = copy["status"] == "resolved"
    if is_resolved != (original["status"] == "resolved"):
        return False
    # One side may not know the environment: Prometheus adds its own labels on the way out.
    own, theirs = copy["environment"], original["environment"]
    if own and theirs and theirs not in environment_spellings(own):
        return False
    if copy["title"] == original["title"] and not is_resolved:
        return True
    # A pager wraps the monitor's title, as in "[Triggered on {host:a}] High latency".
    if _apart(copy, original) > _DELIVERY or not (words := _words(original["title"])):
        return False
    return words <= _words(copy["title"])


def _words(title: str | None) -> set[str]:
    return set(re.findall(r"\w+", (title or "").lower())) - {"on"}
