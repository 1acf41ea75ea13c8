"""Turns the trace survey into findings, and looks for span attributes that the bad traces share."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np

from sre_bot.summaries.groups import Ids
from sre_bot.triage.computing import MANY_ROWS, computed
from sre_bot.triage.detect.concentration import Trouble, among_records
from sre_bot.triage.detect.traces.forest import NONE, Forest
from sre_bot.triage.detect.traces.surges import Surge
from sre_bot.triage.detect.traces.survey import TraceFinding, TraceSurvey, survey_traces
from sre_bot.triage.findings import Concentration, ErrorOrigin, Finding, Steady, TimeAdded
from sre_bot.triage.gather.snapshot import Snapshot
from sre_bot.triage.gather.spans import read_spans

_WORTH_REPORTING = 0.15
_MOST_DIVIDED = 3
_MOST_COMPARED = 120


async def survey(snapshot: Snapshot) -> TraceSurvey:
    spans = await snapshot.shared(read_spans)
    return await computed(
        partial(survey_traces, spans.table, snapshot.topology), len(spans.table) > MANY_ROWS
    )


async def detect(snapshot: Snapshot) -> Iterable[Finding]:
    spans, traces = await snapshot.shared(read_spans), await snapshot.shared(survey)
    if traces.forest is None:
        return []
    reported = [one for one in traces.findings if one.strength >= _WORTH_REPORTING]
    found: list[Finding] = [*reported]
    for one in [one for one in reported if isinstance(one, TimeAdded | ErrorOrigin)][:_MOST_DIVIDED]:
        found += _concentrations(traces.forest, one, traces.surges[one])
    if spans.complete:
        steady = sorted(traces.covered - {one.entity for one in traces.findings})
        found += [Steady(entity=name, aspect="traces") for name in steady]
    return [replace(one, cites=spans.cites) for one in found]


def _concentrations(forest: Forest, finding: TraceFinding, surge: Surge) -> Iterator[Concentration]:
    """Compares bad traces with ordinary ones from the same time, since a rollout renames every instance."""
    trouble: Trouble = "failures" if isinstance(finding, ErrorOrigin) else "slowness"
    ordinary = surge.after[~forest.has("sample", "failing", "slow")[surge.after]]
    bad, usual = (_attributes(forest, spans) for spans in (surge.hits, ordinary))
    yield from among_records(trouble, bad, usual, finding.entity, finding.onset, ())


def _attributes(forest: Forest, spans: Ids) -> list[dict[str, str]]:
    """One record per trace: the span's attributes plus those of its ancestors, such as the root's tenant."""
    _, first = np.unique(forest.trace[spans], return_index=True)
    records = []
    for span in spans[first][:: len(first) // _MOST_COMPARED + 1]:
        record: dict[str, str] = {}
        while span != NONE:
            # In a recorded incident this column may not be a JSON object.
            with suppress(TypeError, ValueError):
                own = dict(json.loads(forest.value("attributes", span) or "{}"))
                record = {name: str(value) for name, value in own.items()} | record
            span = forest.parent[span]
        records.append(record)
    return records
