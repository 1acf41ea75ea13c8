"""Guesses the calls that are missing from the call graph, from the pattern of which services suffer."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

from sre_bot.domain.topology import OWN_CODE, STORES, Topology
from sre_bot.triage.findings import BrokenObject, Down, Finding, MetricShift, NewError
from sre_bot.triage.gather.failures import is_public

_LARGER_SHARE_FACTOR = 1.1
_SAME_RATE = 1.3


@dataclass(frozen=True)
class LikelyCalls:
    topology: Topology
    alerting: str | None
    trouble: Mapping[str, Finding]
    named_entities: set[str]
    telling: Callable[[str], Sequence[Finding]]
    """An entity's significant findings, strongest first."""
    is_traffic_steady: bool
    """Whether the alerting service's traffic is normal."""

    def added(self, suspects: Sequence[str]) -> Topology:
        """The topology, plus likely calls from each troubled service to each suspect."""
        callers = dict.fromkeys(filter(None, (*self.trouble, self.alerting)))
        return self.topology.extended(pair for pair in product(callers, suspects) if self._calls(*pair))

    def has_unseen_caller(self, entity: str) -> bool:
        """Whether to assume a caller: a store, DNS, a node or a dead service with no known caller still has
        one."""
        if self.topology.callers(entity) or entity == self.alerting:
            return False
        is_dead = isinstance(self.trouble.get(entity), Down | BrokenObject)
        return is_dead or self.topology.kind(entity) in (*STORES, "dns", "node")

    def possible_callers(self, entity: str) -> list[str]:
        """The services that could be calling an entity that is missing from the call graph."""
        others = () if self.topology.neighbours(entity) else sorted(self.named_entities)
        return [name for name in others if self._may_call(name, entity)]

    def senders_to(self, entity: str) -> list[str]:
        """The services that may be behind a surge in its requests. Empty if the surge may have come from
        outside."""
        is_behind = self.alerting != entity and self.alerting in self.trouble and self.is_traffic_steady
        return self.possible_callers(entity) if is_behind or self.topology.kind(entity) in STORES else []

    def stands_apart(self, caller: str, entity: str) -> bool:
        """Whether the caller's own error explains its trouble, so that `entity` has a separate fault.

        Never when `entity` is down, which can break callers in any way, or when both report the same fault.
        """
        errors = [one for one in self.telling(caller) if isinstance(one, NewError)]
        if not errors or isinstance(self.trouble.get(entity), Down | BrokenObject):
            return False
        error, playbook = errors[0], errors[0].failure.playbook
        theirs = (one for one in self.telling(entity) if isinstance(one, NewError))
        if playbook and any(one.failure.playbook is playbook for one in theirs):
            return False
        if error.peer:
            is_on_the_way = entity in error.peer or self.topology.kind(entity) in ("dns", "node", "proxy")
            return self._is_a_provider(error) and not is_on_the_way
        if error.failure.peer_kind or error.is_of_a_call:
            return False
        return not playbook.knock_on if playbook else bool(error.failure.type)

    def _is_a_provider(self, error: NewError) -> bool:
        peer = error.peer or ""
        if peer in self.named_entities:
            return self.topology.kind(peer) == "outside"
        return is_public(peer) and not error.failure.peer_kind

    def _may_call(self, caller: str, entity: str) -> bool:
        above = self.topology.upstream(caller)
        return self.topology.kind(caller) in OWN_CODE and entity not in (caller, *above)

    def _shifts(self, entity: str) -> list[MetricShift]:
        return [one for one in self.telling(entity) if isinstance(one, MetricShift)]

    def _calls(self, caller: str, entity: str) -> bool:
        topology = self.topology
        if not self._may_call(caller, entity) or self.stands_apart(caller, entity):
            return False
        if self.has_unseen_caller(entity):
            return True
        is_uncalled = self._is_behind_proxies_only(entity)
        if self._is_behind_proxies_only(caller):
            if self._is_hit_harder(caller, entity):
                return False
            is_dead_end = self.named_entities.isdisjoint(topology.callees(caller))
            if is_dead_end and caller == self.alerting:
                # A service directly behind the ingress is an entry point, so inner services do not call it.
                is_in_front = is_uncalled and topology.callers(entity) and not topology.callers(caller)
                return topology.kind(caller) == "service" and not is_in_front
            if (
                is_dead_end
                and self.alerting in topology.upstream(caller)
                and self._suffers_without_known_caller(entity)
            ):
                return True
        return is_uncalled and self._is_hit_harder(entity, caller)

    def _suffers_without_known_caller(self, entity: str) -> bool:
        """Whether the service has failing or slow requests but no known caller."""
        is_serving = any(map(_is_of_requests, self._shifts(entity)))
        return is_serving and self.topology.kind(entity) == "service" and not self.topology.callers(entity)

    def _is_behind_proxies_only(self, entity: str) -> bool:
        return all(self.topology.kind(name) == "proxy" for name in self.topology.callers(entity))

    def _is_hit_harder(self, entity: str, other: str) -> bool:
        """Whether `entity` fails a larger share of requests than `other`, or slowed by a larger factor.

        Trouble is diluted on its way up the call chain, so the harder-hit service is likelier the callee.
        """
        for mine, theirs in product(self._shifts(entity), self._shifts(other)):
            is_alike = (mine.family, mine.unit) == (theirs.family, theirs.unit)
            if is_alike and _is_of_requests(mine) and _is_of_requests(theirs):
                if mine.family == "latency":
                    return mine.before < theirs.before and mine.ratio > theirs.ratio
                return _fails_a_larger_share(mine, theirs)
        return False


def _fails_a_larger_share(one: MetricShift, other: MetricShift) -> bool:
    """Near-equal error rates are taken to be the same failures, so only the request counts are compared."""
    if not (one.share and other.share):
        return False
    is_same_count = other.after / _SAME_RATE < one.after < other.after * _SAME_RATE
    return one.share * (other.after / one.after if is_same_count else 1) > _LARGER_SHARE_FACTOR * other.share


def _is_of_requests(shift: MetricShift) -> bool:
    return shift.family in ("errors", "latency") and shift.rose and not shift.peer
