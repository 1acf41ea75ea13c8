"""One company's systems during an incident, in no vendor's format. Each stand-in serves its part."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal

from sre_bot.domain.alert import Severity
from sre_bot.domain.services import Family

PRODUCTION = "prod"

SpanKind = Literal["server", "client", "consumer", "producer", "internal"]


@dataclass
class WorldService:
    name: str
    calls: list[str] = field(default_factory=list)
    team: str = "platform"
    on_call: str | None = None
    endpoints: list[str] = field(default_factory=list)


@dataclass(slots=True)
class LogLine:
    time: datetime
    service: str
    level: str
    """debug, info, warn, error or fatal."""
    message: str
    environment: str = PRODUCTION
    attributes: dict[str, Any] = field(default_factory=dict)


@dataclass
class WorldSeries:
    """Units: traffic and errors per second, latency (p99) in seconds, cpu in cores, memory in bytes,
    restarts as a running total, saturation and disk as a fraction."""

    service: str
    family: Family
    at: Callable[[datetime], float]
    environment: str = PRODUCTION
    name: str | None = None
    """A team's own dotted metric name. None is the vendor's standard metric for the family."""
    labels: dict[str, str] = field(default_factory=dict)
    """Set only on a part of a series: its instance, endpoint, version, zone or any other label."""
    parts: list["WorldSeries"] = field(default_factory=list)
    """The series split by labels. It is their sum, or for a level such as latency their maximum."""

    @property
    def leaves(self) -> list["WorldSeries"]:
        """What a vendor stores: the parts, or the whole when it is not split."""
        return self.parts or [self]


@dataclass(slots=True)
class Span:
    time: datetime
    service: str
    resource: str
    seconds: float
    status_code: int
    trace_id: int
    span_id: int
    environment: str = PRODUCTION
    parent_id: int | None = None
    kind: SpanKind = "server"
    attributes: dict[str, Any] = field(default_factory=dict)
    """Under OpenTelemetry's dotted names, such as `peer.service`."""


@dataclass
class Frame:
    path: str
    line: int
    function: str
    in_app: bool = True


@dataclass(slots=True)
class Occurrence:
    time: datetime
    user: str
    release: str | None = None


@dataclass
class ErrorGroup:
    id: int
    service: str
    type: str
    message: str
    endpoint: str
    frames: list[Frame]
    """Outermost first."""
    occurrences: list[Occurrence]
    """Oldest first."""
    environment: str = PRODUCTION


@dataclass
class Commit:
    sha: str
    time: datetime
    author: str
    message: str
    files: dict[str, str | None]
    """The whole new text of each changed file; None deletes it."""
    pull_request: int | None = None


@dataclass
class Repository:
    name: str
    commits: list[Commit]
    """The default branch, `main`, oldest first."""

    def tree(self, sha: str | None = None) -> dict[str, str]:
        """Every file as it was after a commit, or at the head."""
        files: dict[str, str | None] = {}
        for commit in self.commits:
            files.update(commit.files)
            if commit.sha == sha:
                break
        return {path: text for path, text in files.items() if text is not None}


@dataclass
class Deploy:
    time: datetime
    service: str
    version: str
    repository: str
    sha: str
    author: str
    environment: str = PRODUCTION
    succeeded: bool = True


@dataclass
class WorldChange:
    """A change that is not code."""

    time: datetime
    service: str
    kind: Literal["flag", "config"]
    title: str
    author: str
    environment: str = PRODUCTION


@dataclass
class Monitor:
    id: int
    title: str
    service: str
    family: Family
    threshold: float
    """In the family's unit."""
    message: str = ""
    metric: str | None = None
    """The name of a team's own series, when the monitor watches one."""
    sender: Literal["datadog", "alertmanager"] = "datadog"
    severity: Severity = "critical"
    environment: str = PRODUCTION
    fired_at: datetime | None = None
    resolved_at: datetime | None = None
    silenced: bool = False


@dataclass
class Revision:
    time: datetime
    image: str
    limits: dict[str, str] = field(default_factory=dict)
    requests: dict[str, str] = field(default_factory=dict)
    command: list[str] = field(default_factory=list)
    env: dict[str, str] = field(default_factory=dict)


@dataclass
class Workload:
    """A Kubernetes deployment. Its fault, if any, affects the pods of its newest revision."""

    service: str
    namespace: str
    revisions: list[Revision]
    """Oldest first."""
    replicas: int = 2
    fault: Literal["OOMKilled", "ImagePullBackOff", "Error"] | None = None
    fault_since: datetime | None = None
    restarts: int = 0


@dataclass
class Writing:
    """Something a person wrote: in chat, a ticket, a runbook or a support conversation."""

    kind: Literal["chat", "ticket", "runbook", "conversation"]
    time: datetime
    author: str
    text: str
    title: str = ""
    channel: str = "engineering"


@dataclass
class World:
    now: datetime
    organization: str = "acme"
    services: list[WorldService] = field(default_factory=list)
    logs: list[LogLine] = field(default_factory=list)
    """Oldest first."""
    series: list[WorldSeries] = field(default_factory=list)
    spans: list[Span] = field(default_factory=list)
    errors: list[ErrorGroup] = field(default_factory=list)
    repositories: list[Repository] = field(default_factory=list)
    deploys: list[Deploy] = field(default_factory=list)
    """Oldest first."""
    changes: list[WorldChange] = field(default_factory=list)
    monitors: list[Monitor] = field(default_factory=list)
    workloads: list[Workload] = field(default_factory=list)
    notes: list[Writing] = field(default_factory=list)
