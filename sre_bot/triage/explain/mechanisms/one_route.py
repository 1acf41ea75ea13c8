"""One path or upstream fails alone, so the fault is in how it is routed or in what serves it."""

from collections.abc import Iterator

from sre_bot.triage.explain.explanation import Explanation
from sre_bot.triage.explain.situation import Situation
from sre_bot.triage.findings import FailingRoute

_WEIGHT = 0.8
"""More than a bare symptom's, and less than that of an error which says why."""


def propose(situation: Situation) -> Iterator[Explanation]:
    for route in situation.every(FailingRoute):
        # The findings of what serves it say more.
        if route.peer in situation.trouble:
            continue
        # A service that counts no errors is not getting these requests, or is not what fails them.
        is_cleared = route.is_one_of_a_pool or situation.is_steady(route.peer, "errors")
        origin = route.entity if is_cleared else route.peer or route.entity
        playbook = situation.playbook("instance" if route.is_one_of_a_pool else "one_route", origin)
        facts = {
            "caller": route.entity,
            "dimension": "path" if route.path else "upstream",
            "value": route.path or route.upstream or "",
        }
        yield Explanation(origin, route.entity, playbook, route, _WEIGHT, facts=facts)
