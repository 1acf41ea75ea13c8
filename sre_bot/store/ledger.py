"""Evidence, kept with its rows as Arrow."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import pyarrow as pa
import sqlalchemy as sa

from sre_bot.domain.base import utc_now
from sre_bot.domain.caller import Caller
from sre_bot.domain.evidence import Evidence, Outcome, Report, Result
from sre_bot.domain.packing import pack, unpack
from sre_bot.store.database import Part, reads, writes
from sre_bot.store.tables import evidence, investigations, scans

_EXPIRED = Report(outcome=Outcome.FAILED, error="These rows are no longer kept; run the query again.")
_MAX_SCAN_BYTES = 16 * 2**20

_ALL = sa.select(evidence).where(evidence.c.investigation_id == sa.bindparam("id"))
_BY_CALL = _ALL.where(evidence.c.call_id == sa.bindparam("call"))
_BY_NUMBER = _ALL.where(evidence.c.number == sa.bindparam("number"))
_NUMBERS = sa.select(
    _ALL.with_only_columns(sa.func.max(evidence.c.number)).scalar_subquery(),
    _BY_CALL.with_only_columns(evidence.c.number).scalar_subquery(),
)
"""The investigation's highest evidence number, and the number that this call already has."""
_ADD_EVIDENCE, _ADD_SCANS = evidence.insert(), scans.insert()
_LOCK = (
    sa.select(investigations.c.id)
    .where(investigations.c.id == sa.bindparam("id"))
    .with_for_update(key_share=True)
)


class StoredLedger(Part):
    @writes
    def record(self, db: sa.Connection, caller: Caller, query: str, purpose: str, result: Result) -> Evidence:
        investigation = {"id": caller.investigation_id}
        if not self.database.file:
            db.execute(_LOCK, investigation).one()
        last, own = db.execute(_NUMBERS, {**investigation, "call": caller.call_id}).one()
        if own is not None and (recorded := _replay(db, caller)):
            return recorded
        number = (last or 0) + 1
        time = caller.now or utc_now()
        fields = {"number": number, "query": query, "purpose": purpose, "time": time}
        keys = {"investigation_id": caller.investigation_id, "call_id": caller.call_id}
        db.execute(_ADD_EVIDENCE, {**keys, **fields, "report": result.report, "rows": pack(result.table)})
        whose = {"investigation_id": caller.investigation_id, "number": number, "time": time}
        if kept := [{**whose, **scan} for scan in _packed_scans(result)]:
            db.execute(_ADD_SCANS, kept)
        return Evidence(number, query, purpose, time, replace(result, scans=()))

    @reads
    def replay(self, db: sa.Connection, caller: Caller) -> Evidence | None:
        return _replay(db, caller)

    @reads
    def get(self, db: sa.Connection, investigation_id: str | None, number: int) -> Evidence | None:
        row = db.execute(_BY_NUMBER, {"id": investigation_id, "number": number}).first()
        return _evidence(row) if row else None

    @reads
    def all(self, db: sa.Connection, investigation_id: str | None) -> list[Evidence]:
        return [
            _evidence(row) for row in db.execute(_ALL.order_by(evidence.c.number), {"id": investigation_id})
        ]


def _replay(db: sa.Connection, caller: Caller) -> Evidence | None:
    row = db.execute(_BY_CALL, {"id": caller.investigation_id, "call": caller.call_id}).first()
    return _evidence(row) if row else None


def _packed_scans(result: Result) -> Iterator[dict[str, Any]]:
    """A scan that does not fit is left out, and an exported case then says that it lacks those rows."""
    room = _MAX_SCAN_BYTES
    for position, scan in enumerate(result.scans):
        if (size := scan.rows.nbytes) <= room:
            room -= size
            yield {"position": position, "coverage": scan.coverage, "rows": pack(scan.rows)}


def _evidence(row: sa.Row[Any]) -> Evidence:
    result = Result(pa.table({}), _EXPIRED) if row.rows is None else Result(unpack(row.rows), row.report)
    return Evidence(row.number, row.query, row.purpose, row.time, result)
