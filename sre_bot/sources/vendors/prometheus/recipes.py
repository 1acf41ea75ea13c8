"""How to read one measure of some entities from the series that a server has."""

from dataclasses import dataclass
from enum import IntEnum

from sre_bot.domain.base import Frozen
from sre_bot.domain.services import Family
from sre_bot.sources.vendors.prometheus.formulas import Formula


class Measure(Frozen):
    name: str
    family: Family
    unit: str | None = None
    adds_up: bool = True
    """If false, the largest of several series is used instead of their sum."""


REQUESTS = Measure(name="requests", family="traffic", unit="/s")
ERRORS = Measure(name="errors", family="errors", unit="/s")
UNCLEAR_OUTCOMES = Measure(name="unclear_outcomes", family="other", unit="/s")
"""One series for each outcome, such as `result=bounced`, that says neither success nor failure."""
LATENCY_P99 = Measure(name="latency_p99", family="latency", unit="s", adds_up=False)
LATENCY_AVG = Measure(name="latency_avg", family="latency", unit="s", adds_up=False)
UP = Measure(name="up", family="up")
STARTED = Measure(name="started", family="restarts")
"""A start time for each instance, from which restarts are counted."""
RESTARTS = Measure(name="restarts", family="restarts")
VERSION = Measure(name="version", family="other")
"""One series for each version that is running."""
CALLS = Measure(name="calls", family="other")
"""Shows only that one entity uses another."""


class Vantage(IntEnum):
    """Who measured it. Of two ways to read the same thing, the higher value is preferred."""

    GUESSED = 0
    IN_FRONT = 1
    """A proxy, a mesh or traces saw it."""
    OWN = 2
    PLATFORM = 3


@dataclass(frozen=True)
class Naming:
    """Which labels of a series name its service and its callee."""

    subject: tuple[str, ...] = ()
    """The first that has a value names the entity. Without one, it is whoever was scraped."""
    pattern: str | None = None
    """A pattern that extracts the name from the subject label, such as a workload's from a pod's."""
    peer: tuple[str, ...] = ()
    fixed_peer: str | None = None
    if_known: bool = False
    """Drop a series whose subject is no known entity, such as a database user."""

    @property
    def is_call(self) -> bool:
        return bool(self.peer or self.fixed_peer)


@dataclass(frozen=True)
class Recipe:
    measure: Measure
    formula: Formula
    jobs: frozenset[str]
    rank: tuple[float, ...]
    """Whether it sees errors, its `Vantage`, and then whatever breaks ties. The highest is used."""
    naming: Naming = Naming()
    by: tuple[str, ...] = ()
    """Labels that the answer must keep, beside those of `naming`."""
    where: tuple[str, ...] = ()
    outcomes: tuple[str, ...] = ()
    """For requests, the labels that tell failures from successes."""
    failures: Formula | None = None
    """For requests, a separate counter of failures."""
    series: tuple[str, ...] = ()
    """Labels whose values are kept apart, as the instances of `up` are."""
    dimensions: tuple[str, ...] = ()
    instances: tuple[str, Formula] | None = None
    """For a proxy that counts by backend server, the label that names the server, and that count."""
    reporters: tuple[str, tuple[str, ...]] | None = None
    """A label under which a mesh reports one request several times, and its values, best first."""
    vanishes: bool = False
    """For `up`, a series that ends means that its instance is gone."""
    is_last_resort: bool = False
    """It is used only for an entity whose requests nothing else counts."""

    @property
    def vantage(self) -> Vantage:
        return Vantage(int(self.rank[1]))

    @property
    def sees_errors(self) -> bool:
        return bool(self.outcomes or self.failures)
