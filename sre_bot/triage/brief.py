"""The brief: what triage can tell from the signals alone, with no model."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial

from sre_bot.domain.alert import Alert
from sre_bot.domain.brief import Brief
from sre_bot.domain.evidence import Ask
from sre_bot.domain.services import ServiceMap
from sre_bot.text.figures import listed
from sre_bot.triage.advise.playbooks import Playbook
from sre_bot.triage.analysis import Analysis, analyse, analyse_if_plain
from sre_bot.triage.computing import MANY_FINDINGS, computed
from sre_bot.triage.gather import state
from sre_bot.triage.gather.found import Found
from sre_bot.triage.gather.logs import first_page
from sre_bot.triage.gather.reader import Providers, Reader
from sre_bot.triage.gather.snapshot import LOG_HISTORY, Snapshot, open_snapshot
from sre_bot.triage.gather.spans import read_spans
from sre_bot.triage.gather.subject import Subject
from sre_bot.triage.storm import TRIALS, Storm
from sre_bot.triage.write.brief import write_brief

_OTHERS_LEFT_OUT = (
    f"other services: left out in a storm, as they changed nothing for {TRIALS} alerts like this"
)


async def _first_lines(snapshot: Snapshot) -> Found:
    return await first_page(snapshot.reader, snapshot.scope, snapshot.window(LOG_HISTORY))


_AHEAD = (state.metrics, state.workloads, state.problems, _first_lines, read_spans)
"""The reads that do not depend on the alert's own metric. The reader keeps their rows for the detectors."""


async def make_brief(
    alert: Alert | None,
    ask: Ask,
    providers: Providers,
    services: ServiceMap,
    playbooks: Sequence[Playbook],
    now: datetime,
    *,
    later: Sequence[Alert] = (),
    question: str = "",
    history: bool = False,
    ruled_out: Collection[str] = (),
    storm: Storm | None = None,
    on_progress: Callable[[Brief], Awaitable[None]] | None = None,
) -> Brief:
    """With no alert, the brief is about the service that the question names, or else what is firing.

    `later` holds the incident's other alerts. `history` says that `history.investigations` exists.
    `ruled_out` holds the keys of suspects and changes that a person or a watch has cleared.
    `on_progress` gets an early brief, if there is a first suspect before the changes have been weighed.
    `storm` is given when other briefs wait. This one then reads no more than it takes to be sure.
    """

    async def show_early(analysis: Analysis) -> None:
        if on_progress and analysis.top:
            await on_progress(write_brief(analysis, is_early=True))

    subject = Subject.of(alert, services) if alert else Subject.of_question(question, now)
    also = [services.canonical(other.service) for other in later if other.service]
    opened = partial(open_snapshot, subject, also, Reader(ask, providers, history), services, playbooks, now)

    async def read_ahead() -> None:
        """Starts the main reads without waiting a round trip for the list of alerts."""
        early = await opened(reads_alerts=False)
        if (service := early.subject.service) and early.is_settled:
            await asyncio.gather(*(read(early) for read in _AHEAD))
            # Chat search takes three round trips, so start it now. The first suspect does not wait for it.
            await early.reader.discussions([service])

    if storm:
        snapshot = replace(await opened(is_crowded=True), storm_time=storm.time)
        if plain := await analyse_if_plain(snapshot, ruled_out):
            return _lacking(write_brief(plain), _left_out(providers))
        analysis = await analyse(snapshot, ruled_out, storm=storm)
        brief = await _written(analysis)
        return _lacking(brief, _OTHERS_LEFT_OUT) if analysis.left_others_out else brief
    ahead = asyncio.create_task(read_ahead())
    try:
        analysis = await analyse(await opened(), ruled_out, show_early if on_progress else None)
        await ahead
    finally:
        ahead.cancel()
    return await _written(analysis)


async def _written(analysis: Analysis) -> Brief:
    return await computed(partial(write_brief, analysis), len(analysis.situation.findings) > MANY_FINDINGS)


def _lacking(brief: Brief, gap: str) -> Brief:
    return brief.model_copy(update={"not_checked": (*brief.not_checked, gap)})


def _left_out(providers: Providers) -> str:
    """What `analyse_if_plain` did not read."""
    has_issues = providers("discussions").keys() & providers("diffs").keys()
    parts = [*(["traces"] if providers("spans") else []), *(["issues"] if has_issues else [])]
    return f"{listed([*parts, 'comparisons by instance and by day'])}: left out in a storm"
