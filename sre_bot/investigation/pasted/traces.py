"""Finds trace ids in a question, and reads each trace and its log lines."""

import re
from collections.abc import Sequence
from datetime import timedelta

from sre_bot.investigation.pasted.address import Lookup, select
from sre_bot.sources.table import Row
from sre_bot.sql.literals import sql_literal

_TRACE_ID = re.compile(
    r"\btrace(?:[-_. ]?id)?s?(?: is)?[\W_]{1,4}([0-9a-f]{16,32}|\d{15,20})\b"
    r"|\b00-([0-9a-f]{32})-[0-9a-f]{16}-\d\d\b|(?<![\w/=.-])([0-9a-f]{32})(?![\w/-])",
    re.IGNORECASE,
)
_SLACK = timedelta(minutes=1)


def trace_ids_in(text: str) -> list[str]:
    """A short id counts only after the word "trace", as it could be anything."""
    return list(dict.fromkeys(next(filter(None, each)).lower() for each in _TRACE_ID.findall(text)))


def trace_lookup(trace_id: str) -> Lookup:
    def its_logs(spans: Sequence[Row]) -> list[Lookup]:
        services = sorted({row["service"] for row in spans if row["service"]})
        if not services:
            return []
        times = [row["time"] for row in spans]
        among = f"AND service IN ({', '.join(map(sql_literal, services))}) ORDER BY time"
        window = (min(times) - _SLACK, max(times) + _SLACK)
        return [select("sre.logs", "That trace's log lines", window, rest=among, trace_id=trace_id)]

    # `message` is renamed, or a long trace would be summarised as log lines and lose its operations.
    columns = "time, service, span_id, parent_id, operation, duration_ms, error, message AS status, peer, url"
    purpose = f"The trace {trace_id}"
    return select(
        "sre.spans", purpose, columns=columns, rest="ORDER BY time", then=its_logs, trace_id=trace_id
    )
