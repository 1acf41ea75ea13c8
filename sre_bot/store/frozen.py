"""Takes evidence out of the store for a case, and puts it into the store of a replay."""

from collections.abc import Mapping, Sequence

import sqlalchemy as sa

from sre_bot.domain.evidence import Evidence
from sre_bot.domain.packing import pack, unpack
from sre_bot.domain.scans import KeptScan
from sre_bot.store.database import Part, reads, writes
from sre_bot.store.tables import evidence, scans


class CaseTransfer(Part):
    @reads
    def scans(self, db: sa.Connection, investigation_id: str, numbers: Sequence[int]) -> list[KeptScan]:
        """The scans behind the given results, newest first."""
        query = sa.select(scans).where(
            scans.c.investigation_id == investigation_id, scans.c.number.in_(numbers)
        )
        found = db.execute(query.order_by(scans.c.number.desc(), scans.c.position))
        return [KeptScan(row.coverage, unpack(row.rows)) for row in found]

    @writes
    def restore(self, db: sa.Connection, investigation_id: str, by_call: Mapping[str, Evidence]) -> None:
        """Stores a case's results under their original numbers."""
        for call_id, one in by_call.items():
            fields = {"number": one.number, "query": one.query, "purpose": one.purpose, "time": one.time}
            result = {"report": one.result.report, "rows": pack(one.result.table)}
            db.execute(
                evidence.insert(),
                {"investigation_id": investigation_id, "call_id": call_id, **fields, **result},
            )
