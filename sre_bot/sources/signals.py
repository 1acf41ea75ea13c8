"""Signals: vendor-neutral tables, in the `sre` schema, that fan out to every provider.

The fan-out fills in `source`, asks each provider for a service under all of its aliases, maps the
names that come back to the canonical one, and leaves null any column that a provider omits.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import get_args

from sre_bot.domain.alert import Severity
from sre_bot.domain.services import Family
from sre_bot.sources.table import Column, Counter, Fetch, Key, Order, Table, TimeKey


@dataclass(frozen=True)
class Signal:
    name: str
    description: str
    own_columns: Sequence[Column]
    time: TimeKey | None = None
    arguments: tuple[str, ...] = ()
    """Inputs. When a query sets one, only the providers that have it as a key are asked."""

    @property
    def columns(self) -> tuple[Column, ...]:
        return (*self.own_columns, Column("source", description="The provider's schema name."), Column("url"))

    def provider(
        self,
        fetch: Fetch,
        keys: Sequence[Key] = (),
        orders: Sequence[Order] = (),
        counter: Counter | None = None,
    ) -> Table:
        return Table(self.name, self.description, self.columns, fetch, keys, self.time, orders, counter)


_TIME = Column("time", "timestamp")
_SERVICE = Column("service")
_ENVIRONMENT = Column("environment", description="Null where the provider does not know it.")

SERVICES = Signal(
    "services",
    "The services that each source knows.",
    [
        _SERVICE,
        Column(
            "kind",
            values=("service", "proxy", "datastore", "cache", "queue", "node", "job", "dns", "outside"),
        ),
        Column("repository"),
        Column("owner"),
    ],
)
ALERTS = Signal(
    "alerts",
    "Alerts that are firing, and resolved ones that the vendor still lists.",
    [
        Column("time", "timestamp", "When it began to fire."),
        _SERVICE,
        _ENVIRONMENT,
        Column("id"),
        Column("title"),
        Column("status", values=("firing", "silenced", "resolved")),
        Column("resolved_at", "timestamp"),
        Column("severity", values=get_args(Severity)),
        Column("query", description="The monitor's query or the rule's expression."),
    ],
)
LOGS = Signal(
    "logs",
    "Log lines.",
    [
        _TIME,
        _SERVICE,
        _ENVIRONMENT,
        Column("level", values=("debug", "info", "warn", "error", "fatal")),
        Column("message"),
        Column("instance", description="The pod, host or file."),
        Column("trace_id"),
    ],
    TimeKey("time", timedelta(hours=1)),
)
METRICS = Signal(
    "metrics",
    "A service's standard metrics, or the series of one vendor query.",
    [
        _TIME,
        _SERVICE,
        _ENVIRONMENT,
        Column("metric"),
        Column("family", values=get_args(Family)),
        Column("series", description="Tells apart the series of one metric and service."),
        Column("value", "float"),
        Column("unit", description="s, ms, %, bytes, cores or /s; null for a plain number."),
        Column("query", description="A monitor's query or a rule's expression; its threshold is ignored."),
        Column("peer", description="The callee, when the metric is of calls that the service makes."),
        Column(
            "view",
            description="'dimensions' splits by instance, endpoint…; 'other' gives the remaining series.",
        ),
        Column("dimension", description="With view = 'dimensions': the label, whose value is in series."),
    ],
    TimeKey("time", timedelta(hours=1)),
    arguments=("query", "view"),
)
SPANS = Signal(
    "spans",
    "Sampled trace spans; counts are not traffic.",
    [
        _TIME,
        _SERVICE,
        _ENVIRONMENT,
        Column("trace_id", description="Filter on it to read one whole trace, of any age."),
        Column("span_id"),
        Column("parent_id"),
        Column("operation"),
        Column("kind", values=("server", "client", "producer", "consumer", "internal")),
        Column("duration_ms", "float"),
        Column("error", "bool"),
        Column("message", description="Why it failed."),
        Column("peer", description="What a client or producer span calls."),
        Column("attributes", "json"),
        Column("sample", values=("any", "failing", "slow")),
        Column("through", description="Gives whole traces that pass through this service, as sample does."),
    ],
    TimeKey("time"),
    arguments=("through",),
)
ERRORS = Signal(
    "errors",
    "Groups of exceptions, with the innermost frame that is the service's own.",
    [
        Column("first_seen", "timestamp", "The first event ever."),
        Column("last_seen", "timestamp"),
        _SERVICE,
        _ENVIRONMENT,
        Column("id"),
        Column("title"),
        Column("endpoint"),
        Column("count", "int", "Events in the window."),
        Column("total", "int", "Events ever."),
        Column("users", "int"),
        Column("file", description="This, line, function and revision cost a call for each group."),
        Column("line", "int"),
        Column("function"),
        Column("revision", description="The commit, or else the release, of the latest event."),
    ],
    TimeKey("last_seen", timedelta(hours=24), totals=("count", "users")),
)
CHANGES = Signal(
    "changes",
    "Commits, deploys, rollouts, flag flips and configuration changes.",
    [
        _TIME,
        _SERVICE,
        _ENVIRONMENT,
        Column(
            "kind",
            description="A commit may be undeployed.",
            values=("commit", "deploy", "rollout", "flag", "config"),
        ),
        Column("title"),
        Column("author"),
        Column("ref", description="The commit where known, else the version, image tag or flag."),
        Column("previous_ref", description="What a deploy or rollout replaced."),
        Column("version"),
        Column("previous_version"),
        Column("detail", description="What differed, where the provider says."),
        Column("failed", "bool", "The deploy did not go through."),
        Column("revision", "int", "A rollout's number in its workload's history."),
        Column("previous_revision", "int"),
        Column("files", "text[]", "Costs a call for each change."),
    ],
    TimeKey("time", timedelta(hours=24)),
)
DIFFS = Signal(
    "diffs",
    "The service's files that a commit changed, or that changed from base to ref.",
    [_SERVICE, Column("ref"), Column("base"), Column("path"), Column("status"), Column("patch")],
    arguments=("ref", "base"),
)
CODE = Signal(
    "code",
    "The lines of a source file.",
    [
        _SERVICE,
        Column("path", description="As in the repository or in a stack trace."),
        Column("ref", description="The default branch unless given."),
        Column("line", "int"),
        Column("text"),
        Column("repository_path"),
    ],
    arguments=("path", "ref"),
)
WORKLOADS = Signal(
    "workloads",
    "Pods and the like, as they are now.",
    [
        _SERVICE,
        _ENVIRONMENT,
        Column("name"),
        Column("cluster"),
        Column("context", description="For kubectl --context, where it is known."),
        Column("namespace"),
        Column("node"),
        Column("ips", "text[]", "Its own, and those of its Services."),
        Column("owner", description="Such as deployment/checkout."),
        Column("status", values=("healthy", "unhealthy")),
        Column("reason", description="Such as OOMKilled or ImagePullBackOff."),
        Column("message"),
        Column("since", "timestamp"),
        Column("restarts", "int"),
        Column("limits", description="Such as cpu=500m memory=64Mi."),
        Column("image"),
        Column("command"),
    ],
)
PROBLEMS = Signal(
    "problems",
    "What is wrong with an orchestrator's objects now, the strongest first.",
    [
        _SERVICE,
        Column("kind", description="As in sre.services: a problem may be a node's."),
        _ENVIRONMENT,
        Column("cluster"),
        Column("context"),
        Column("namespace"),
        Column("object", description="The one that is wrong, such as service/checkout."),
        Column("fault", description="The kind of playbook, such as image."),
        Column("summary"),
        Column("quote", description="The orchestrator's own words."),
        Column("since", "timestamp"),
        Column("strength", "float", "From 0 to 1. Under 0.3 it may well be meant."),
        Column("decisive", "bool", "False for a symptom, whose cause the logs or a callee may tell."),
        Column("affected", "text[]", "Other services that it takes down."),
        Column("facts", "json", "The pod, container, image and so on."),
        Column("near", description="A service. Among many namespaces, only those around it are read."),
    ],
    arguments=("near",),
)
DEPENDENCIES = Signal(
    "dependencies",
    "Which service calls which.",
    [Column("caller"), Column("callee"), _ENVIRONMENT],
)
ONCALL = Signal(
    "oncall",
    "Who is on call now.",
    [_SERVICE, Column("person"), Column("level", "int")],
)
DISCUSSIONS = Signal(
    "discussions",
    "Chat, tickets, runbooks and customer conversations that match a search.",
    [
        _TIME,
        Column("kind", values=("chat", "ticket", "runbook", "conversation")),
        Column("author"),
        Column("title"),
        Column("text"),
        Column("search", description="Words to look for."),
    ],
    arguments=("search",),
)

SIGNALS = {
    signal.name: signal
    for signal in (
        SERVICES,
        ALERTS,
        LOGS,
        METRICS,
        SPANS,
        ERRORS,
        CHANGES,
        DIFFS,
        CODE,
        WORKLOADS,
        PROBLEMS,
        DEPENDENCIES,
        ONCALL,
        DISCUSSIONS,
    )
}
