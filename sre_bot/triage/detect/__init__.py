"""Detectors: signals in, findings out. A new kind of evidence is a file here, and a line in a list below."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable

from sre_bot.triage.detect import (
    broken_objects,
    changes,
    climbs,
    down,
    failing_line,
    failing_routes,
    log_fields,
    logs,
    metric_dimensions,
    metrics,
    other_series,
    peaks,
    recurrence,
    remarks,
    restarts,
    standing_warnings,
    tracked_errors,
)
from sre_bot.triage.detect.leads import Leads
from sre_bot.triage.detect.traces import detector as traces
from sre_bot.triage.findings import Finding
from sre_bot.triage.gather.snapshot import Snapshot

Detector = Callable[[Snapshot], Awaitable[Iterable[Finding]]]
Test = Callable[[Snapshot, Leads], Awaitable[Iterable[Finding]]]

DETECTORS: tuple[Detector, ...] = (
    metrics.detect,
    climbs.detect,
    peaks.detect,
    down.detect,
    restarts.detect,
    logs.detect,
    failing_routes.detect,
    broken_objects.detect,
    traces.detect,
)
SLOW_DETECTORS: tuple[Detector, ...] = (tracked_errors.detect, changes.detect)
"""These take several round trips, so a first suspect does not wait for them."""
TESTS: tuple[Test, ...] = (
    tracked_errors.test,
    changes.test,
    climbs.test,
    other_series.test,
    metric_dimensions.test,
    recurrence.test,
    failing_line.test,
    remarks.test,
    log_fields.test,
    standing_warnings.test,
)
"""Follow-up queries that could refute the leading explanations, or tell them apart."""
COSTLY_TESTS: tuple[Test, ...] = (metric_dimensions.test, recurrence.test, log_fields.test)
"""Skipped in a storm: they read thousands of rows, and seldom change a confident explanation."""


async def gathered(searches: Iterable[Awaitable[Iterable[Finding]]]) -> list[Finding]:
    return [finding for found in await asyncio.gather(*searches) for finding in found]
