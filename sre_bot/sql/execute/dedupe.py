"""Drops a signal's duplicate rows from second-hand providers, such as pod logs that a log store also has."""

from collections.abc import Sequence
from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc

from sre_bot.domain.services import ServiceMap
from sre_bot.sources.signals import ALERTS, LOGS
from sre_bot.sql.execute.completeness import Completeness
from sre_bot.sql.execute.scans import ScanRequest
from sre_bot.sql.plan.bounds import Bounds
from sre_bot.sql.plan.model import Read


def may_have_duplicates(read: Read, bounds: Bounds) -> bool:
    """Whether several sources may give the same alert or log line, so the read needs deduplicating.

    False if a filter on `source` or `id` may match only the copy, which must then be kept.
    """
    signal, providers = read.relation.signal, read.relation.providers
    picked = "source" in bounds.residual or any("id" in box.values for box in bounds.boxes)
    has_copies = signal is LOGS or (signal is ALERTS and any(each.table.second_hand for each in providers))
    return has_copies and len({each.source.name for each in providers}) > 1 and not picked


def with_dedupe_columns(read: Read) -> Read:
    """Adds the columns that are compared to find duplicates."""
    own = {"environment", "title", "status"} if read.relation.signal is ALERTS else set()
    stores = {each.source.name for each in read.relation.providers if not each.table.second_hand}
    if read.relation.signal is LOGS and len(stores) > 1:
        own = {"message", "level"}
    counting = read.counting and replace(read.counting, columns=read.counting.columns | {"service"})
    return replace(read, columns=read.columns | own | {"service", "time"}, counting=counting)


def can_defer(request: ScanRequest) -> bool:
    """Whether to run a second-hand log scan last, and only for services that the log stores lack."""
    return (
        request.read.relation.signal is LOGS
        and request.provider.table.second_hand
        and "service" in request.scan.equals
    )


class FirstHandRows:
    """The first-hand providers' rows for one read. Second-hand rows of the same services are left out."""

    def __init__(self, rows: pa.Table, services: ServiceMap, completeness: Completeness) -> None:
        self._rows, self._services, self._completeness = rows, services, completeness

    def still_needed(self, requests: Sequence[ScanRequest]) -> list[ScanRequest]:
        needed = []
        for request in requests:
            asked, covered = request.scan.equals["service"], self._covered(request)
            rest = tuple(name for name in asked if self._services.canonical(name) not in covered)
            if rest != asked:
                self._note(request)
            if rest:
                equals = {**request.scan.equals, "service": rest}
                needed.append(replace(request, scan=replace(request.scan, equals=equals)))
        return needed

    def without_duplicates(
        self, pages: Sequence[tuple[ScanRequest, pa.Table]]
    ) -> list[tuple[ScanRequest, pa.Table]]:
        return [
            (request, self._uncovered(request, rows) if request.provider.table.second_hand else rows)
            for request, rows in pages
        ]

    def _uncovered(self, request: ScanRequest, rows: pa.Table) -> pa.Table:
        # A log store rewrites a line's text and time, so duplicates are dropped by service, not by line.
        duplicated = pc.is_in(rows["service"], pa.array(self._covered(request), pa.string()))
        if pc.any(duplicated).as_py():
            self._note(request)
        return rows.filter(pc.invert(duplicated))

    def _covered(self, request: ScanRequest) -> set[str]:
        rows = self._rows
        if environments := request.scan.equals.get("environment"):
            rows = rows.filter(pc.is_in(rows["environment"], pa.array(environments, pa.string())))
        return set(pc.unique(rows["service"]).drop_null().to_pylist())

    def _note(self, request: ScanRequest) -> None:
        note_left_out(request, "services", self._completeness)


def note_left_out(request: ScanRequest, what: str, completeness: Completeness) -> None:
    source = request.provider.source
    completeness.note(
        f"{request.read.relation.name}: {source.label} is left out for {what} that another source has; "
        f"source = '{source.name}' reads it"
    )
