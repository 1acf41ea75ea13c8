"""An alert, whoever sent it."""

from datetime import datetime
from typing import Literal

from sre_bot.domain.base import Frozen
from sre_bot.domain.topology import Entity, EntityKind

Severity = Literal["info", "warning", "critical"]


class Alert(Frozen):
    title: str
    """The bare name of the rule, without its status prefix."""
    time: datetime
    status: Literal["firing", "recovered"] = "firing"
    may_be_recovery: bool = False
    """It looks like a recovery but reports trouble. Only earlier posts can settle which it is."""
    sender: str = "other"
    severity: Severity | None = None
    service: str | None = None
    """The name of the entity that it is about, which may be a database, a queue, a node or a job."""
    kind: EntityKind = "service"
    environment: str | None = None
    cluster: str | None = None
    namespace: str | None = None
    labels: dict[str, str] = {}
    text: str = ""
    """All that the sender wrote, as plain text."""
    url: str | None = None
    links: tuple[str, ...] = ()
    runbook: str | None = None
    dashboard: str | None = None
    query: str | None = None
    """The monitor's query or the rule's expression, as the vendor wrote it."""
    rule: str = ""
    """Identifies the rule across its groups and states."""
    group: str = ""
    """Identifies the label set within the rule."""
    count: int = 1
    """How many firing alerts it stands for, when its sender counted more than it named."""
    ends_group: bool = False
    """For a recovery: every alert that the sender grouped with this one has recovered too."""

    @property
    def priority(self) -> int:
        """1 is the most urgent. An alert with no severity may be a page, so it ranks above a warning."""
        return ("critical", None, "warning", "info").index(self.severity) + 1

    @property
    def subject(self) -> Entity | None:
        where = {"environment": self.environment, "cluster": self.cluster, "namespace": self.namespace}
        return Entity(name=self.service, kind=self.kind, **where) if self.service else None
