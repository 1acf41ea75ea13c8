"""The format of a scenario file. Every time in it is a length of time before now."""

from datetime import timedelta
from typing import Any, Literal

from sre_bot.config.durations import Duration
from sre_bot.demo.world import PRODUCTION, Frame
from sre_bot.domain.alert import Severity
from sre_bot.domain.base import Section
from sre_bot.domain.expected import Expected
from sre_bot.domain.services import Family


class _OfService(Section):
    service: str
    environment: str = PRODUCTION


class ServiceScript(Section):
    calls: list[str] = []
    team: str = "platform"
    on_call: str | None = None
    endpoints: list[str] = []
    usual: dict[Family, float] = {}
    """Levels on a quiet day, where they differ from the defaults."""
    quiet: bool = False
    """It has no routine logs, spans or repository, as with a database."""
    outside: bool = False
    """Another company runs it, so it has no metrics either."""


class SeriesScript(_OfService):
    family: Family
    name: str | None = None
    levels: dict[Duration, float]
    """Joined by straight lines, and level before the first and after the last."""


class Burst(Section):
    count: int
    since: Duration
    until: Duration = timedelta()


class LogScript(_OfService, Burst):
    level: str
    message: str
    """`{id}`, `{ms}`, `{n}` and `{endpoint}` are filled in afresh for each line."""


class ErrorScript(_OfService):
    type: str
    message: str
    endpoint: str
    frames: list[Frame]
    users: int
    bursts: list[Burst]


class CommitScript(Section):
    ago: Duration
    author: str
    message: str
    files: dict[str, str]
    pull_request: int | None = None
    version: str | None = None
    deployed: Duration | None = None
    """When this commit went to production, as `version`."""


class ChangeScript(_OfService):
    ago: Duration
    kind: Literal["flag", "config"]
    title: str
    author: str


class MonitorScript(_OfService):
    title: str
    family: Family
    threshold: float
    message: str = ""
    metric: str | None = None
    sender: Literal["datadog", "alertmanager"] = "datadog"
    severity: Severity = "critical"
    fired: Duration | None = None
    resolved: Duration | None = None


class RevisionScript(Section):
    ago: Duration
    image: str
    limits: dict[str, str] = {"cpu": "1", "memory": "1Gi"}
    requests: dict[str, str] = {"cpu": "250m", "memory": "512Mi"}
    command: list[str] = []
    env: dict[str, str] = {}


class WorkloadScript(Section):
    namespace: str
    revisions: list[RevisionScript]
    replicas: int = 2
    fault: Literal["OOMKilled", "ImagePullBackOff", "Error"] | None = None
    fault_since: Duration | None = None
    restarts: int = 0


class NoteScript(Section):
    kind: Literal["chat", "ticket", "runbook", "conversation"]
    ago: Duration
    author: str
    text: str
    title: str = ""


class EarlierScript(Section):
    """An investigation in the bot's history, with the cause that a person gave."""

    ago: Duration
    title: str
    service: str
    cause: str


class Script(Section):
    description: str
    follow_up: str
    vendors: list[str]
    config: dict[str, Any] = {}
    """The company's sre-bot.yaml."""
    services: dict[str, ServiceScript]
    series: list[SeriesScript] = []
    logs: list[LogScript] = []
    errors: list[ErrorScript] = []
    commits: dict[str, list[CommitScript]] = {}
    """By service, oldest first. Each service has a repository of the same name."""
    changes: list[ChangeScript] = []
    monitors: list[MonitorScript]
    workloads: dict[str, WorkloadScript] = {}
    notes: list[NoteScript] = []
    earlier: list[EarlierScript] = []
    expected: Expected = Expected()
