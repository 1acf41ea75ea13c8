"""The rows of the `analysis` tables, from triage's own reads and detectors."""

import asyncio
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Literal

import numpy as np

from sre_bot.domain.evidence import Evidence, Outcome
from sre_bot.domain.topology import Topology
from sre_bot.sources.table import Page, Rejected, Row, Scan, SourceError
from sre_bot.sql.layer import DataLayer
from sre_bot.summaries.cells import cell
from sre_bot.summaries.groups import group_rows
from sre_bot.summaries.patterns import find_patterns
from sre_bot.summaries.series import Series, epoch_seconds
from sre_bot.triage.advise.playbooks import load_playbooks
from sre_bot.triage.detect import gathered, log_fields, logs, metric_dimensions, metrics
from sre_bot.triage.detect.leads import Leads
from sre_bot.triage.detect.ranking.results import RankedService, Ranking
from sre_bot.triage.detect.ranking.services import rank
from sre_bot.triage.findings import Concentration, StuckItem
from sre_bot.triage.gather import state
from sre_bot.triage.gather.alert_metric import all_series
from sre_bot.triage.gather.reader import Reader, Scope, providers_in
from sre_bot.triage.gather.snapshot import LOG_HISTORY, METRIC_HISTORY, Snapshot
from sre_bot.triage.gather.subject import Subject

_JUST_BEFORE = timedelta(minutes=15)
_MOST_LOG_PAGES = 3
"""Beyond this many pages, logs are sampled around the onset so that the query finishes in time."""


@dataclass(frozen=True)
class Aim:
    snapshot: Snapshot
    service: str
    since: datetime | None
    view: Literal["dimensions", "other"] | None

    def split(self, onset: datetime | None) -> datetime:
        return self.since or onset or self.snapshot.anchor - state.USUAL_LEAD

    def own(self, ranking: Ranking) -> RankedService:
        ranked = (one for one in ranking.suspects if one.service == self.service)
        return next(ranked, RankedService(self.service, 0))


Compared = tuple[datetime, list[Row]]
"""The moment that separates "before" from "after", and the rows."""


async def shifts(aim: Aim) -> Compared:
    snapshot = aim.snapshot
    if aim.view in ("dimensions", "other"):
        read = await snapshot.reader.metric_view(snapshot.scope, snapshot.window(LOG_HISTORY), aim.view)
    elif aim.view:
        raise Rejected("view is 'dimensions' or 'other'; leave it out for the standard series")
    else:
        read = await snapshot.reader.metrics(snapshot.scope, snapshot.window(METRIC_HISTORY))
        read = read.within(snapshot.scope.environment or state.production_among(read))
    ranked = aim.own(await asyncio.to_thread(rank, read.table, None, None, snapshot.anchor))
    moves = {(move.metric, move.series, move.peer): move for move in ranked.moves}
    split, rows = aim.split(ranked.onset), []
    for key, series in all_series(read):
        move = moves.get((key.metric, key.series, key.peer))
        began = aim.split(move.onset) if move else split
        # With an explicit `since`, compare with the minutes just before it, not with hours of history.
        kept = series.times >= ((began - _JUST_BEFORE).timestamp() if aim.since else 0)
        before, after = metric_dimensions.levels(
            Series(series.key, series.times[kept], series.values[kept]), began
        )
        is_after = series.times[kept] >= began.timestamp()
        rows.append(
            {name: getattr(key, name) for name in ("metric", "series", "peer", "unit")}
            | {"before": None if is_after.all() else before, "after": after if is_after.any() else None}
            | {"moved_at": move.onset if move else None}
        )
    return split, sorted(rows, key=lambda row: row["moved_at"] is None)


async def log_patterns(aim: Aim) -> Compared:
    sample = await aim.snapshot.shared(state.logs)
    if (table := sample.table) is None:
        return aim.split(None), []
    ranking, patterns = await asyncio.gather(
        asyncio.to_thread(rank, None, table, None, aim.snapshot.anchor, log_coverage=sample.coverage),
        asyncio.to_thread(find_patterns, table["message"]),
    )
    ranked, times = aim.own(ranking), epoch_seconds(table["time"])
    messages, split = table["message"].to_pylist(), aim.split(ranked.onset)
    trends = {
        patterns.ids[messages.index(one.example)]: one.kind
        for one in ranked.patterns
        if one.example in messages
    }
    rows = []
    for members in group_rows([patterns.ids], times):
        after = int(np.count_nonzero(times[members] >= split.timestamp()))
        first, last = (datetime.fromtimestamp(times[members[at]], UTC) for at in (0, -1))
        rows.append(
            {"level": table["level"][members[-1]].as_py(), "example": messages[members[-1]]}
            | {"trend": trends.get(patterns.ids[members[0]]), "before": len(members) - after, "after": after}
            | {"first_seen": first, "last_seen": last}
        )
    return split, sorted(rows, key=lambda row: (row["trend"] is None, -row["after"]))


async def concentration(aim: Aim) -> Compared:
    snapshot = aim.snapshot
    known = await gathered([metrics.detect(snapshot), logs.detect(snapshot)])
    strongest = max((one for one in known if one.onset), key=lambda one: one.strength, default=None)
    split = aim.split(strongest.onset if strongest else None)
    leads = Leads(split, snapshot.topology, [aim.service], [], known)
    rows: list[Row] = []
    for one in await gathered([metric_dimensions.test(snapshot, leads), log_fields.test(snapshot, leads)]):
        if isinstance(one, Concentration):
            before = None if one.share_before is None else 100 * one.share_before
            shares = {"share_pct": 100 * one.share, "usual_pct": before}
            rows.append({"trouble": one.of, "dimension": one.dimension, "value": one.value, **shares})
        elif isinstance(one, StuckItem):
            rows.append({"trouble": "stuck", "dimension": one.dimension, "value": one.value})
    return split, rows


async def compare(table: str, data: DataLayer, scan: Scan) -> Page:
    aim = _aim(data, scan)
    comparison = {"shifts": shifts, "log_patterns": log_patterns, "concentration": concentration}[table]
    return _page(aim, *await comparison(aim))


def _aim(data: DataLayer, scan: Scan) -> Aim:
    caller = scan.caller.model_copy(update={"max_pages": _MOST_LOG_PAGES})

    async def ask(sql: str, purpose: str) -> Evidence:
        return Evidence(0, sql, purpose, scan.now, await data.query(sql, caller))

    service, since = data.services.canonical(scan.one("service")), scan.one("since")
    if since and since >= scan.now:
        raise Rejected("since must be in the past")
    scope = Scope((service,), scan.one("environment"))
    anchor = since + state.USUAL_LEAD if since else scan.caller.anchor
    subject = Subject("", alert_time=anchor, service=service, environment=scope.environment)
    reader = Reader(ask, providers_in(data.catalog))
    snapshot = Snapshot(
        subject,
        scan.now,
        Topology([]),
        [],
        scope,
        scope,
        reader,
        data.services,
        load_playbooks(()),
        wants_all=False,
    )
    return Aim(snapshot, service, since, scan.one("view"))


def _page(aim: Aim, split: datetime, rows: list[Row]) -> Page:
    """The result is marked incomplete wherever the signals behind it were."""
    reports = [evidence.result.report for _, evidence in aim.snapshot.reader.evidence]
    reasons = [f"{gap.source}: {gap.reason}" for report in reports for gap in report.gaps]
    cut = "; ".join(dict.fromkeys([*reasons, *(report.error for report in reports if report.error)]))
    if not any(report.outcome is Outcome.OK or report.row_count for report in reports):
        raise SourceError(cut or f"no source has data on {aim.service} at that time; see sre.services")
    start, end = (cell(one.replace(microsecond=0)) for one in (split, aim.snapshot.window(LOG_HISTORY)[1]))
    return Page(rows, cut or None, f"{aim.service}: after is from {start} to {end}", last=True)
