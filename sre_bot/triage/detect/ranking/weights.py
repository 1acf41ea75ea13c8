"""How much each kind of evidence counts. benchmarks/accuracy.py cross-validates these, system by system."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Weights:
    """Weights are relative to a latency or error metric, which counts 1."""

    starved: float = 1.3
    adding_time: float = 1.3
    failing_first: float = 0.7
    multiplying: float = 1.0
    cut_short: float = 0.5
    circumstantial: float = 0.3
    easing: float = 0.1
    last_called: float = 0.7
    """When requests end early, the share of the blame for the last callee that answered."""
    late_reader: float = 0.7
    """The share of apparent network delay that is blamed on a caller short of resources."""
    quietness: float = 0.3
    """Exponent that discounts a service by its share of the alerting service's traffic."""
    time_elsewhere: float = 0.5
    """Factor for a service's slowness when traces show the time being added in another."""
    unlike_alert: float = 0.6
    """Factor for failures when the alerting service is only slow, and the other way round."""
    out_of_step: float = 0.5
    """Lowest factor for a symptom that began far from the incident's onset."""
    explained: float = 0.85
    """The most of a caller's symptom that a callee can explain away."""
    aside: float = 0.5
    """Factor for a service that the alerting one does not call, directly or not."""

    def of(self, kind: str) -> float:
        return getattr(self, kind, 1.0)
