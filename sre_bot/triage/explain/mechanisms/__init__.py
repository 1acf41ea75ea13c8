"""Mechanisms: each proposes every explanation of one shape that the findings allow. The scorer chooses."""

from collections.abc import Callable, Iterable

from sre_bot.triage.explain.explanation import Explanation
from sre_bot.triage.explain.mechanisms import (
    broken_object,
    complaints,
    down,
    errors,
    failing_calls,
    load,
    neighbours,
    node_path,
    one_route,
    shared_causes,
    symptoms,
    traces,
)
from sre_bot.triage.explain.situation import Situation

Mechanism = Callable[[Situation], Iterable[Explanation]]
Refinement = Callable[[Explanation, Situation], Iterable[Explanation]]

MECHANISMS: tuple[Mechanism, ...] = (
    broken_object.propose,
    down.propose,
    errors.propose,
    failing_calls.propose,
    complaints.propose,
    shared_causes.propose,
    node_path.propose,
    one_route.propose,
    load.propose,
    traces.propose,
    symptoms.propose,
)
REFINEMENTS: tuple[Refinement, ...] = (neighbours.refine, neighbours.restarted)
"""Each takes a fault and proposes another service that may have caused it."""
