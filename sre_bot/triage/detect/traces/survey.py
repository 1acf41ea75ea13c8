"""Everything that one sample of traces shows."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sre_bot.domain.topology import STORES, Edge, Topology
from sre_bot.triage.detect.traces.call_counts import find_call_counts
from sre_bot.triage.detect.traces.failures import find_error_origins
from sre_bot.triage.detect.traces.forest import Forest
from sre_bot.triage.detect.traces.surges import Surge
from sre_bot.triage.detect.traces.time_added import find_time_added
from sre_bot.triage.findings import CallCount, ErrorOrigin, TimeAdded

TraceFinding = TimeAdded | ErrorOrigin | CallCount

_NEEDED = ("time", "service", "trace_id", "span_id")
_LEAST_TRACES = 5
_RECENT = 0.25
"""The newest share of the traces, which counts as recent."""


@dataclass(frozen=True)
class TraceSurvey:
    surges: Mapping[TraceFinding, Surge] = field(default_factory=dict)
    """Each finding with the spans behind it, strongest first."""
    calls: frozenset[Edge] = frozenset()
    covered: frozenset[str] = frozenset()
    """The services with enough traces, both earlier and lately, for a change to have shown."""
    forest: Forest | None = None

    @property
    def findings(self) -> list[TraceFinding]:
        return list(self.surges)


def survey_traces(spans: pa.Table | None, known: Topology | None = None) -> TraceSurvey:
    """`spans` has the columns of `sre.spans`. `known` has the calls that other sources have seen."""
    if spans is None or not spans.num_rows:
        return TraceSurvey()
    for name in _NEEDED:
        spans = spans.filter(spans[name].is_valid()) if spans[name].null_count else spans
    spans = spans.filter(pc.is_finite(spans["duration_ms"]))
    if not spans.num_rows:
        return TraceSurvey()
    forest = Forest(spans)
    found: list[tuple[TraceFinding, Surge]] = [
        *find_time_added(forest),
        *find_error_origins(forest),
        *find_call_counts(forest),
    ]
    opaque = _with_untraced_calls(forest, known or Topology())
    found = [(one, surge) for one, surge in found if one.strength and not _is_within(one, opaque)]
    found.sort(key=lambda each: -each[0].strength)
    return TraceSurvey(dict(found), frozenset(forest.calls), _covered(forest) - opaque, forest)


def _with_untraced_calls(forest: Forest, known: Topology) -> set[str]:
    """Services whose outgoing calls have no spans. Their callees' time and failures would look like their
    own."""
    callers = {caller for caller, callee in known.calls if known.kind(callee) not in STORES}
    traced = {forest.names[service] for service in np.unique(forest.service)}
    return (callers & traced) - {caller for caller, _ in forest.calls}


def _is_within(finding: TraceFinding, services: set[str]) -> bool:
    return finding.entity in services and not (isinstance(finding, TimeAdded) and finding.caller)


def _covered(forest: Forest) -> frozenset[str]:
    _, first = np.unique(forest.trace, return_index=True)
    lately = np.quantile(forest.time[first], 1 - _RECENT)
    _, visits = np.unique(forest.trace * len(forest.names) + forest.service, return_index=True)
    earlier, recent = (
        np.bincount(forest.service[visits[part]], minlength=len(forest.names))
        for part in (forest.time[visits] < lately, forest.time[visits] >= lately)
    )
    return frozenset(forest.names[at] for at in np.flatnonzero(np.minimum(earlier, recent) >= _LEAST_TRACES))
