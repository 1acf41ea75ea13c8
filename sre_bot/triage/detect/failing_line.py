"""The line of source at which a leading error is raised."""

import asyncio
from collections.abc import Iterable

from sre_bot.domain.revisions import is_sha
from sre_bot.triage.detect.leads import Leads
from sre_bot.triage.findings import FailingLine, Finding, NewError
from sre_bot.triage.gather.snapshot import Snapshot

_LINES_AROUND = 4
_MOST = 2


async def test(snapshot: Snapshot, leads: Leads) -> Iterable[Finding]:
    return await lines_of(snapshot, [one for one in leads.findings if isinstance(one, NewError)])


async def lines_of(snapshot: Snapshot, errors: Iterable[NewError]) -> list[FailingLine]:
    places = {(one.entity, one.file, one.line): one for one in errors if one.file and one.line}
    lines = await asyncio.gather(*(_line(snapshot, one) for one in list(places.values())[:_MOST]))
    return list(filter(None, lines))


async def _line(snapshot: Snapshot, error: NewError) -> FailingLine | None:
    """Reads the line at the failing revision or, if that release name is not a git ref, on the default
    branch."""
    assert error.file and error.line
    lines = (error.line - _LINES_AROUND, error.line + _LINES_AROUND)
    revision = error.revision and error.revision.rpartition("@")[2]
    found = await snapshot.reader.code(error.entity, error.file, revision, lines)
    is_exact = bool(revision and found.rows)
    if not found.rows and revision and not is_sha(revision):
        found = await snapshot.reader.code(error.entity, error.file, None, lines)
    row = next((row for row in found.rows if row["line"] == error.line and (row["text"] or "").strip()), None)
    if row is None:
        return None
    return FailingLine(
        entity=error.entity,
        cites=row["cites"],
        url=row["url"],
        error=error,
        path=row["repository_path"] or row["path"],
        line=row["line"],
        text=row["text"].strip(),
        is_exact=is_exact,
        source=row["source"],
    )
