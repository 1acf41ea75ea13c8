"""Finds the spans in which new failures originate."""

from collections.abc import Iterator

import numpy as np

from sre_bot.triage.detect.traces.forest import NONE, Forest
from sre_bot.triage.detect.traces.surges import Surge, find_surge
from sre_bot.triage.findings import ErrorOrigin


def find_error_origins(forest: Forest) -> Iterator[tuple[ErrorOrigin, Surge]]:
    """Ignores failures that were as common before, so that they do not hide new ones in their ancestors."""
    surges = list(_surges(forest))
    if not surges:
        return
    surge_of = np.full(len(forest), NONE)
    for number, surge in sorted(enumerate(surges), key=lambda each: each[1].certainty):
        surge_of[surge.hits] = number
    new = np.flatnonzero(surge_of != NONE)
    origins = new[~forest.above(new)[new]]
    failing = len(np.unique(forest.trace[new]))
    for spans in forest.grouped(origins, forest.service, forest.callee):
        example = int(spans[len(spans) // 2])
        surge, service = surges[surge_of[example]], forest.names[forest.service[example]]
        is_call = forest.callee[example] != NONE
        share = len(np.unique(forest.trace[spans])) / failing
        # Discount an operation that mostly fails because a child span did.
        begun_here = float(np.isin(surge.hits, origins).mean())
        origin = ErrorOrigin(
            entity=forest.names[forest.callee[example]] if is_call else service,
            seen_by=service if is_call else None,
            onset=surge.onset,
            strength=surge.certainty * begun_here * share**0.25,
            share=share,
            operation=forest.value("operation", example),
            message=forest.value("message", example),
            trace_id=forest.value("trace_id", example),
            url=forest.value("url", example),
        )
        yield origin, surge


def _surges(forest: Forest) -> Iterator[Surge]:
    """Surges of failures per operation or, failing that, per service, as names may contain ids."""
    troubled = np.flatnonzero(np.isin(forest.service, forest.service[forest.failed]))
    for spans in forest.grouped(troubled, forest.service, forest.callee):
        operations = forest.grouped(spans, forest.operation)
        found = [surge for own in operations if (surge := find_surge(forest, own, forest.failed[own]))]
        if not found and (surge := find_surge(forest, spans, forest.failed[spans])):
            found = [surge]
        yield from found
