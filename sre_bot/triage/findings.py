"""Findings: the typed observations that detectors make and explanations are built from."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Literal

from sre_bot.domain.services import Family
from sre_bot.domain.topology import Entity
from sre_bot.summaries.series import Series
from sre_bot.triage.gather.failures import Failure
from sre_bot.triage.gather.releases import Release

Trend = Literal["new", "surging", "ongoing"]

_ROLES: dict[Literal["place", "version", "endpoint"], re.Pattern[str]] = {
    "version": re.compile(
        r"(?i)(?<!app.)(?<!client.)(?<!api.)version|release|revision|build|image|canary|track$"
    ),
    "place": re.compile(
        r"(?i)(^|[._-])(host|instance|pod|node|server|machine|container|replica|shard|zone|az|region|upstream|backend)"
        r"([._-]?(name|id|addr|ip))?$"
    ),
    "endpoint": re.compile(r"(?i)endpoint|route|path|handler|ur[il]$|resource|operation|view"),
}


@dataclass(frozen=True, kw_only=True, eq=False)
class Finding:
    entity: str
    """A name in the topology."""
    onset: datetime | None = None
    """None when unknown, for example when it began before the data does."""
    end: datetime | None = None
    """None while it lasts."""
    strength: float = 0.0
    """From 0 (could be chance) to 1 (certain and large)."""
    cites: tuple[int, ...] = ()
    url: str | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class MetricShift(Finding):
    metric: str
    family: Family
    before: float
    after: float
    unit: str | None = None
    series: str | None = None
    peer: str | None = None
    """The callee, when the metric is of the calls that the entity makes."""
    gradual: bool = False
    """A steady climb, as of a leak, rather than a step."""
    from_level: bool = False
    """The flat stretch before a gradual climb is in the data, so `onset` is the climb's real start."""
    share: float | None = None
    """For a rate of errors, its share of the requests."""
    repeats: int = 0
    """How many times the metric made a similar move, and recovered, in the hours before."""
    is_new_outcome: bool = False
    """Requests began to end with a new status label that means neither success nor failure."""
    is_alert: bool = False
    """Whether this is the series that the alert watches."""
    name: str | None = None
    """A display name, for when `metric` is only the alert's title."""
    samples: Series | None = None
    """None for a figure that was worked out from the times of log lines."""

    @property
    def rose(self) -> bool:
        return self.after > self.before

    @property
    def ratio(self) -> float:
        return self.after / self.before if self.before > 0 else float("inf")


@dataclass(frozen=True, kw_only=True, eq=False)
class BuildUp(Finding):
    """A series that rose or fell steadily for a long time, and began or ended as the trouble began."""

    metric: str
    unit: str | None
    before: float
    after: float
    ran_out: bool
    """The series levelled off, for example at a limit or at zero."""


@dataclass(frozen=True, kw_only=True, eq=False)
class NewError(Finding):
    """A log pattern or error-tracker group that reports a failure."""

    failure: Failure
    trend: Trend
    count: int
    is_sampled: bool = False
    """There may have been more than `count`."""
    peer: str | None = None
    """The other end of the call that failed: an entity or, failing that, an address."""
    example: str | None = None
    """One log line, as it was written. None for a tracked error."""
    first_ever: datetime | None = None
    total: int | None = None
    users: int | None = None
    endpoint: str | None = None
    file: str | None = None
    line: int | None = None
    revision: str | None = None
    source: str | None = None

    @property
    def quote(self) -> str:
        return self.failure.quote

    @property
    def is_of_a_call(self) -> bool:
        """Whether an outgoing call failed. An unrecognised error counts if it has a peer but no exception."""
        playbook = self.failure.playbook
        return (
            playbook.at in ("peer", "store", "cache")
            if playbook
            else bool(self.peer and not self.file and not self.failure.type)
        )


@dataclass(frozen=True, kw_only=True, eq=False)
class LogShift(Finding):
    """Non-error log lines that began, multiplied or stopped, or one rare line near the onset."""

    trend: Literal["new", "surging", "vanished", "rare"]
    quote: str
    count: int = 1
    is_sampled: bool = False
    is_warning: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class StandingWarning(Finding):
    """A warning that was already being logged when the window began. It may explain a long climb."""

    quote: str


@dataclass(frozen=True, kw_only=True, eq=False)
class StuckItem(Finding):
    """Every failure is about the same unit of work."""

    dimension: str
    value: str
    count: int
    within: tuple[tuple[str, str], ...] = ()
    """The topic, partition or queue that it is in."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Changed(Finding):
    release: Release


@dataclass(frozen=True, kw_only=True, eq=False)
class FailingLine(Finding):
    error: NewError
    path: str
    line: int
    text: str
    is_exact: bool
    """The text is from the revision that failed, not from the default branch."""
    source: str | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class Recurring(Finding):
    """A metric made the same move at the same time on an earlier day."""

    shift: MetricShift
    ago: timedelta
    level: float


@dataclass(frozen=True, kw_only=True, eq=False)
class Peak(Finding):
    """The entity's traffic is well above that of the hours before, even if it rose slowly."""

    usual: float
    now: float


@dataclass(frozen=True, kw_only=True, eq=False)
class Remark(Finding):
    """Something that a person wrote shortly before the trouble, about a name in the findings."""

    author: str | None
    text: str
    announces_work: bool
    """The remark says that work is being done on a live system, and is not a question, plan or chat."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Caution(Finding):
    """Someone wrote that the entity cannot, or must not, go back to an earlier version."""

    author: str | None
    text: str


@dataclass(frozen=True, kw_only=True, eq=False)
class Precedent(Finding):
    """A cause that a person confirmed for an earlier firing of this alert, and that names the entity."""

    cause: str
    time: datetime


@dataclass(frozen=True, kw_only=True, eq=False)
class Down(Finding):
    instances: tuple[str, ...] = ()
    """The instances that are down."""
    total: int = 1


@dataclass(frozen=True, kw_only=True, eq=False)
class Concentration(Finding):
    """One value of a dimension, such as one pod, has far more than its usual share of the trouble."""

    of: Literal["failures", "slowness", "load"]
    dimension: str
    """As the data names it, such as `pod` or `customer_id`."""
    value: str
    share: float
    share_before: float | None = None
    """The value's share of normal traffic. None when only the failures carry the dimension."""

    @property
    def role(self) -> Literal["place", "version", "endpoint", "other"]:
        """ "place" is an instance, node, shard or zone. A tenant or client is "other"."""
        return next((role for role, names in _ROLES.items() if names.search(self.dimension)), "other")


@dataclass(frozen=True, kw_only=True, eq=False)
class FailingRoute(Finding):
    """In the entity's access log, one path or one upstream fails while the others succeed."""

    path: str | None
    upstream: str | None
    """As the log names it."""
    peer: str | None = None
    """The service that should answer these requests."""
    is_one_of_a_pool: bool
    """Other upstreams serve the same paths, and succeed."""
    status: int
    failed: int
    total: int
    """`failed` and `total` count sampled requests only."""
    others_well: float
    """The share of all other requests that succeed."""


@dataclass(frozen=True, kw_only=True, eq=False)
class TimeAdded(Finding):
    """Traces show where requests now spend longer: in the entity's own work, or on the wire to it."""

    before: float
    after: float
    """`before` and `after` are in seconds per call."""
    caller: str | None = None
    """Set when the time is lost between this caller and the entity."""
    callee: str | None = None
    """Set when the time is lost on the entity's call to this callee, and on its other links too."""
    seen_by: str | None = None
    """The caller that timed the entity, when that has no spans of its own (a database, for example)."""
    operation: str | None = None
    trace_id: str | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class ErrorOrigin(Finding):
    """In failing traces, the entity's span is the deepest that failed."""

    share: float
    """The share of failing traces in which it is."""
    seen_by: str | None = None
    """The caller, when its client span failed but no span inside the entity did."""
    operation: str | None = None
    message: str | None = None
    trace_id: str | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class CallCount(Finding):
    """The entity's calls to a callee multiplied, or stopped, within one request."""

    callee: str
    """The entity itself, when the span is an internal step."""
    before: float
    after: float
    operation: str | None = None
    ended_after: str | None = None
    """For calls that stopped: the last callee that requests still reach."""
    trace_id: str | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class BrokenObject(Finding):
    """An orchestrator's object is wrong. `entity` is the service, or the node, that it belongs to."""

    fault: str
    """The kind of playbook that fixes it, such as `image` or `scheduling`."""
    object: str
    """Such as `service/checkout`."""
    place: Entity
    summary: str
    """The source's short description of the fault. For display only: never match on it."""
    quote: str = ""
    """The orchestrator's own message, in full."""
    decisive: bool = True
    """False for a bare symptom, such as a crash loop, whose cause the logs or a callee may tell."""
    affected: tuple[str, ...] = ()
    """Other services that it takes down, such as those on a failed node."""
    facts: Mapping[str, str] = field(default_factory=dict)
    """Values for playbooks' placeholders: `context`, `namespace`, `workload`, `pod`, `image` and so on."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Attribution(Finding):
    """The entity's score in the statistical ranking, after discounting what its callees explain."""

    score: float
    explained_by: str | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class Steady(Finding):
    """An aspect of the entity was measured and is normal. Only this, never missing data, clears a suspect."""

    aspect: str
    """A metric family, `logs`, `workloads`, `traces`, or `alert` for the series that the alert watches."""


@dataclass(frozen=True, kw_only=True, eq=False)
class BlindSpot(Finding):
    aspect: str
    """What could not be seen: a metric family, or a signal such as `changes`."""
    reason: str = ""
    last_seen: datetime | None = None
    """The last sample's time, for a metric that has stopped reporting."""


def words_of(finding: Finding) -> str:
    """What a program or a person wrote, for a finding that quotes one."""
    if isinstance(finding, NewError | LogShift | StandingWarning | BrokenObject):
        return finding.quote
    return finding.text if isinstance(finding, Remark) else ""


def repeats(finding: Finding, earlier: Finding) -> bool:
    """Whether `finding` duplicates `earlier`. A tracked error is often logged too, with a prefix."""
    is_its_line = isinstance(earlier, NewError) and isinstance(finding, NewError | LogShift)
    return finding is earlier or (
        is_its_line and finding.entity == earlier.entity and words_of(earlier) in words_of(finding)
    )


def is_rare_line(finding: Finding) -> bool:
    return isinstance(finding, LogShift) and finding.trend == "rare"
