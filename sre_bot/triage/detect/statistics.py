"""Runs the statistical ranking once, for the detectors that read its change points."""

import asyncio
from datetime import timedelta
from functools import partial

from sre_bot.triage.computing import MANY_ROWS, computed
from sre_bot.triage.detect.ranking.results import Ranking
from sre_bot.triage.detect.ranking.services import rank
from sre_bot.triage.detect.traces.detector import survey
from sre_bot.triage.gather import state
from sre_bot.triage.gather.earlier_incidents import earlier_incidents
from sre_bot.triage.gather.snapshot import METRIC_HISTORY, Snapshot

_LONGEST_LEAD = timedelta(minutes=45)


async def ranking(snapshot: Snapshot) -> Ranking:
    metrics, logs, traces, began = await asyncio.gather(
        snapshot.shared(state.metrics),
        snapshot.shared(state.logs),
        snapshot.shared(survey),
        state.sudden_onset(snapshot),
    )
    # The ranking looks just before the alert, but a lax threshold can fire hours late. Use the real onset.
    moment = min(snapshot.anchor, began + _LONGEST_LEAD) if began else snapshot.anchor
    service = snapshot.subject.service
    earlier = await snapshot.shared(earlier_incidents)
    lines, coverage = earlier.cut_from_logs(
        logs, *(time.timestamp() for time in snapshot.scope_window(METRIC_HISTORY))
    )
    work = partial(
        rank,
        earlier.cut_from_metrics(metrics.without("family", ["restarts"]).table),
        lines,
        snapshot.topology,
        moment,
        service,
        traces,
        log_coverage=coverage,
        watched_since=await state.watched_since(snapshot),
    )
    return await computed(work, is_long=len(metrics.table) + len(lines or ()) > MANY_ROWS)
