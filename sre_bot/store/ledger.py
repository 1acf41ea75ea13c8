"""Evidence, kept with its rows as Arrow."""

from typing import Any

import pyarrow as pa
import sqlalchemy as sa

from sre_bot.domain.base import utc_now
from sre_bot.domain.caller import Caller
from sre_bot.domain.evidence import Evidence, Outcome, Report, Result
from sre_bot.store.database import Part, reads, writes
from sre_bot.store.tables import evidence, investigations

_EXPIRED = Report(outcome=Outcome.FAILED, error="These rows are no longer kept; run the query again.")
_COMPRESSED = pa.ipc.IpcWriteOptions(compression="zstd", use_threads=False)

_ALL = sa.select(evidence).where(evidence.c.investigation_id == sa.bindparam("id"))
_BY_CALL = _ALL.where(evidence.c.call_id == sa.bindparam("call"))
_BY_NUMBER = _ALL.where(evidence.c.number == sa.bindparam("number"))
_LAST_NUMBER = _ALL.with_only_columns(sa.func.coalesce(sa.func.max(evidence.c.number), 0))
_LOCK = (
    sa.select(investigations.c.id)
    .where(investigations.c.id == sa.bindparam("id"))
    .with_for_update(key_share=True)
)


class StoredLedger(Part):
    @writes
    def record(self, db: sa.Connection, caller: Caller, query: str, purpose: str, result: Result) -> Evidence:
        investigation = {"id": caller.investigation_id}
        db.execute(_LOCK, investigation).one()
        if recorded := _replay(db, caller):
            return recorded
        number = db.execute(_LAST_NUMBER, investigation).scalar_one() + 1
        fields = {"number": number, "query": query, "purpose": purpose, "time": caller.now or utc_now()}
        keys = {"investigation_id": caller.investigation_id, "call_id": caller.call_id}
        db.execute(
            evidence.insert(), {**keys, **fields, "report": result.report, "rows": _pack(result.table)}
        )
        return Evidence(**fields, result=result)

    @reads
    def replay(self, db: sa.Connection, caller: Caller) -> Evidence | None:
        return _replay(db, caller)

    @reads
    def get(self, db: sa.Connection, investigation_id: str | None, number: int) -> Evidence | None:
        row = db.execute(_BY_NUMBER, {"id": investigation_id, "number": number}).first()
        return _unpack(row) if row else None

    @reads
    def all(self, db: sa.Connection, investigation_id: str | None) -> list[Evidence]:
        return [
            _unpack(row) for row in db.execute(_ALL.order_by(evidence.c.number), {"id": investigation_id})
        ]


def _replay(db: sa.Connection, caller: Caller) -> Evidence | None:
    row = db.execute(_BY_CALL, {"id": caller.investigation_id, "call": caller.call_id}).first()
    return _unpack(row) if row else None


def _pack(table: pa.Table) -> bytes:
    sink = pa.BufferOutputStream()
    with pa.ipc.new_stream(sink, table.schema, options=_COMPRESSED) as writer:
        writer.write_table(table)
    return bytes(sink.getvalue())


def _unpack(row: sa.Row[Any]) -> Evidence:
    result = (
        Result(pa.table({}), _EXPIRED)
        if row.rows is None
        else Result(pa.ipc.open_stream(row.rows).read_all(), row.report)
    )
    return Evidence(row.number, row.query, row.purpose, row.time, result)
