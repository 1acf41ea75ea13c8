"""The format of a scenario file. Every time in it is a length of time before now."""

# mypy cannot follow a base class that a call makes.
# mypy: disable-error-code="misc"

from dataclasses import fields
from datetime import datetime, timedelta
from typing import Annotated, Any, Self

from pydantic import Field, FiniteFloat, create_model, model_validator

from sre_bot.config.durations import Duration
from sre_bot.demo import world
from sre_bot.domain.base import Section
from sre_bot.domain.expected import Expected
from sre_bot.domain.services import Family

MAX_RECORDS = 1_000_000

Levels = Annotated[dict[Duration, FiniteFloat], Field(min_length=1)]
"""A metric's values by time before now. It is interpolated between them, and flat outside them."""


TIME_KEYS = {"time": "ago", "fired_at": "fired", "resolved_at": "resolved"}
"""The world's times that have another name in a scenario file."""


def _fields_of(kind: type, without: tuple[str, ...] = ()) -> Any:
    """A section with the fields of one of the world's dataclasses, and a duration in place of each time."""
    durations: dict[Any, Any] = {datetime: Duration, datetime | None: Duration | None}
    keys: dict[str, Any] = {
        TIME_KEYS.get(field.name, field.name): (durations.get(field.type, field.type), field)
        for field in fields(kind)
        if field.name not in without
    }
    return create_model(kind.__name__, __base__=Section, **keys)


class _OfService(Section):
    service: str
    environment: str = world.PRODUCTION


class PartScript(Section):
    """An instance, endpoint, version or other slice of a service's metrics."""

    labels: Annotated[dict[str, str], Field(min_length=1)]
    weight: Annotated[FiniteFloat, Field(gt=0)] = 1
    """Relative to the other parts, its share of the service's traffic, errors, CPU, memory and restarts."""
    levels: dict[Family, Levels] = {}
    """The metrics in which this part differs from the rest of the service."""


class ServiceScript(_fields_of(world.WorldService, without=("name",))):
    usual: dict[Family, float] = {}
    """Levels on a quiet day, where they differ from the defaults."""
    quiet: bool = False
    """It has no routine logs, spans or repository, as with a database."""
    outside: bool = False
    """Another company runs it: it is quiet, and also has no metrics."""
    parts: list[PartScript] = []


class SeriesScript(_OfService):
    family: Family
    name: str | None = None
    levels: Levels


class Burst(Section):
    count: int
    since: Duration
    until: Duration = timedelta()


class Repeated(_OfService, Burst):
    """Records in whose texts `{id}`, `{ms}`, `{n}` and `{endpoint}` are filled in afresh each time."""

    values: dict[str, Annotated[list[str], Field(min_length=1)]] = {}
    """More placeholders, each with the values to pick from."""


class LogScript(Repeated):
    level: str
    message: str
    attributes: dict[str, str | int | float | bool] = {}


class SpanScript(Section):
    service: str | None = None
    """By default, the parent span's service."""
    resource: str
    seconds: Annotated[FiniteFloat, Field(ge=0)]
    status_code: int = 200
    kind: world.SpanKind = "server"
    attributes: dict[str, str | int | float | bool] = {}
    repeat: Annotated[int, Field(ge=1)] = 1
    children: list["SpanScript"] = []
    """Child spans run one after another."""

    @property
    def size(self) -> int:
        return self.repeat * (1 + sum(child.size for child in self.children))


class TraceScript(Repeated, SpanScript):
    """A root span, and how often it happens."""


class ErrorScript(_fields_of(world.ErrorGroup, without=("id", "occurrences"))):
    users: Annotated[int, Field(ge=1)]
    bursts: list[Burst]


class CommitScript(_fields_of(world.Commit, without=("sha",))):
    version: str | None = None
    deployed: Duration | None = None
    """When this commit went to production, as `version`."""


class ChangeScript(_fields_of(world.WorldChange)): ...


class MonitorScript(_fields_of(world.Monitor, without=("id", "silenced"))): ...


class NoteScript(_fields_of(world.Writing, without=("channel",))): ...


class RevisionScript(_fields_of(world.Revision)):
    limits: dict[str, str] = {"cpu": "1", "memory": "1Gi"}
    requests: dict[str, str] = {"cpu": "250m", "memory": "512Mi"}


class WorkloadScript(_fields_of(world.Workload, without=("service",))):
    revisions: Annotated[list[RevisionScript], Field(min_length=1)]


class EarlierScript(Section):
    """An investigation in the bot's history, with the cause that a person gave."""

    ago: Duration
    title: str
    service: str
    cause: str


class Script(Section):
    description: str
    follow_up: str = "what should I do?"
    vendors: list[str]
    config: dict[str, Any] = {}
    """The company's sre-bot.yaml."""
    services: dict[str, ServiceScript]
    series: list[SeriesScript] = []
    logs: list[LogScript] = []
    errors: list[ErrorScript] = []
    spans: list[TraceScript] = []
    commits: dict[str, list[CommitScript]] = {}
    """By service, oldest first. Each service has a repository of the same name."""
    changes: list[ChangeScript] = []
    monitors: Annotated[list[MonitorScript], Field(min_length=1)]
    workloads: dict[str, WorkloadScript] = {}
    notes: list[NoteScript] = []
    earlier: list[EarlierScript] = []
    expected: Expected = Expected()

    @model_validator(mode="after")
    def _names_its_own_services(self) -> Self:
        for key in ("logs", "errors", "spans"):
            for position, entry in enumerate(getattr(self, key)):
                where = f"{key}.{position}.service is '{entry.service}'"
                if entry.service not in self.services:
                    raise ValueError(f"{where}, which is not one of services: {', '.join(self.services)}")
                if key == "errors" and self.services[entry.service].outside:
                    raise ValueError(f"{where}, which is outside; give the error to its caller")
        return self

    @model_validator(mode="after")
    def _fits_in_memory(self) -> Self:
        counts = [
            *(lines.count for lines in self.logs),
            *(burst.count for error in self.errors for burst in error.bursts),
            *(trace.count * trace.size for trace in self.spans),
        ]
        if (total := sum(count for count in counts if count > 0)) > MAX_RECORDS:
            raise ValueError(f"the counts come to {total:,} records, over the limit of {MAX_RECORDS:,}")
        return self
