"""Whether an unlisted metric is about the requests that a service serves or the calls that it makes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from sre_bot.sources.label_sets import SERVICE_LABELS
from sre_bot.sources.vendors.prometheus.directory import TargetDirectory
from sre_bot.sources.vendors.prometheus.recipes import Naming
from sre_bot.sources.vendors.prometheus.survey import Sample
from sre_bot.summaries.metric_names import words_of
from sre_bot.summaries.metric_shapes import PEER_LABELS, Shape, dimension_of, plain_label, shape_of
from sre_bot.summaries.outcomes import is_lookup, names_outcome

_PORTS = ("server_port", "net_peer_port", "port")
_ONLY_PEERS = {
    "peer_service",
    "peer",
    "dependency",
    "dep",
    "upstream",
    "downstream",
    "callee",
    "target_service",
}
_NOT_CALLEES = {"client", "caller", "source", "src", "from", "origin", "consumer", "queue", "topic"}


@dataclass
class Parties:
    sample: Sample
    own: Mapping[str, set[str]]
    """The labels that the metric brings, with some of their values."""
    shape: Shape
    siblings: Sequence[Sample]
    directory: TargetDirectory

    def naming(self, side: str | None, is_span: bool) -> Naming | None:
        """None for outgoing calls whose callee cannot be told, and for a cache's lookups."""
        subject = self._subject(side == "serving" or is_span)
        if side == "serving":
            return Naming(subject)
        mentioned = self.directory.peers.mentioned(self.sample.metric, self._owner)
        is_store = mentioned is not None and self.directory.kind(mentioned) != "service"
        if peer := self._peer(subject, side == "calling" or is_store, is_store):
            ports = [self._plain[label] for label in _PORTS if label in self._plain]
            return Naming(subject, peer=tuple(dict.fromkeys((*peer, *ports))))
        if is_store or (mentioned and (side == "calling" or self._is_beside_own_requests())):
            return Naming(subject, fixed_peer=mentioned)
        if side == "calling" or self._is_about_a_cache():
            return None
        return Naming(self._subject(True))

    def _is_about_a_cache(self) -> bool:
        words = words_of(self.sample.metric)
        if self.shape.likeness == 2 or "cache" in words_of(self._owner or ""):
            return "cache" in words[-3:]
        return "cache" in words or any(is_lookup(self.own[one]) for one in self.own if names_outcome(one))

    @cached_property
    def _owner(self) -> str | None:
        return self.directory.owner(self.sample.series[0])

    @cached_property
    def _plain(self) -> dict[str, str]:
        return {plain_label(label): label for label in self.own}

    @cached_property
    def _has_routes(self) -> bool:
        return self.shape.likeness == 2 and "endpoint" in map(dimension_of, self.own)

    def _subject(self, is_served: bool) -> tuple[str, ...]:
        """The labels that name the service.

        `service` is skipped where it may be a callee or a gRPC interface.
        """
        is_relayed = is_served or not self.sample.job or self.directory.is_monitoring(self.sample.job)
        is_subject = is_relayed and not any("." in value for value in self.own.get("service", ()))
        return tuple(
            self._plain[label]
            for label in SERVICE_LABELS
            if label in self._plain and (label != "service" or is_subject)
        )

    def _peer(self, subject: Sequence[str], is_call: bool, is_store: bool) -> list[str]:
        own = self.own
        free = [label for label in own if label not in subject and not names_outcome(label)]
        by_name = [self._plain[label] for label in PEER_LABELS if self._plain.get(label) in free]
        by_name = [label for label in by_name if not self._names_itself(label)]
        by_value = [
            label for label in free if dimension_of(label) != "endpoint" and self._names_others(label)
        ]
        by_both = [label for label in by_name if label in by_value]
        if is_call:
            return [*by_both, *by_value, *([] if is_store else by_name)]
        # The metric's name does not say that it is of calls, so `client="web"` or `queue="payments"` is no
        # callee.
        certain = [label for label in by_name if plain_label(label) in _ONLY_PEERS]
        certain += [label for label in by_value if all("://" in value for value in own[label])]
        certain += [label for label in by_value if self._lists_callees(label)]
        return certain + [label for label in by_both if label != "client"]

    def _meant(self, label: str) -> list[tuple[str | None, str | None]]:
        """For each series: the entity that the label names, and the one that the series is of."""
        find, owner = self.directory.peers.find, self.directory.owner
        return [
            (None if one[label].startswith("/") else find(one[label]), owner(one))
            for one in self.sample.series
            if label in one
        ]

    def _names_itself(self, label: str) -> bool:
        return all(named == owner for named, owner in self._meant(label))

    def _names_others(self, label: str) -> bool:
        meant = self._meant(label)
        return sum(named not in (None, owner) for named, owner in meant) * 2 >= len(meant)

    def _lists_callees(self, label: str) -> bool:
        """Whether every value of the label names another entity, whatever the label is called."""
        meant = self._meant(label)
        is_of_others = all(named not in (None, owner) for named, owner in meant)
        return is_of_others and len(set(meant)) > 1 and _NOT_CALLEES.isdisjoint(words_of(label))

    def is_relayed(self, naming: Naming | None) -> bool:
        """Whether it is a gateway's metric, which counts each request with its route and its backend."""
        return bool(
            naming and naming.peer and not naming.subject and self._has_routes and not self.shape.side
        )

    def _is_beside_own_requests(self) -> bool:
        """Whether another metric counts the service's own requests, so this one may be about a callee."""
        first = words_of(self.sample.metric)[0]
        others = (shape_of(one.metric) for one in self.siblings if words_of(one.metric)[:1] != [first])
        is_served = any(shape and shape.likeness == 2 and shape.side != "calling" for shape in others)
        return is_served and not self._has_routes and (self.shape.likeness == 2 or self.shape.is_duration)
