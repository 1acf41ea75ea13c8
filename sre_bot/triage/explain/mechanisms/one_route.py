"""One path or upstream fails alone, so the fault is in how it is routed or in what serves it."""

from collections.abc import Iterator

from sre_bot.triage.explain.explanation import Explanation
from sre_bot.triage.explain.situation import Situation
from sre_bot.triage.findings import FailingRoute

_WEIGHT = 0.8
"""Between the weight of a bare symptom and that of an error that names its cause."""


def propose(situation: Situation) -> Iterator[Explanation]:
    for route in situation.every(FailingRoute):
        # The upstream's own findings explain this better.
        if route.peer in situation.trouble:
            continue
        # If the upstream reports no errors, the requests fail before they reach it.
        is_cleared = route.is_one_of_a_pool or situation.is_steady(route.peer, "errors")
        origin = route.entity if is_cleared else route.peer or route.entity
        playbook = situation.playbook("instance" if route.is_one_of_a_pool else "one_route", origin)
        facts = {
            "caller": route.entity,
            "dimension": "path" if route.path else "upstream",
            "value": route.path or route.upstream or "",
        }
        yield Explanation(origin, route.entity, playbook, route, _WEIGHT, facts=facts)
