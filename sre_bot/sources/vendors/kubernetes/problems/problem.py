"""One thing that is wrong with one object."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from datetime import datetime
from typing import Literal

from sre_bot.sources.vendors.kubernetes.inventory import ClusterWorkload

Fault = Literal[
    "address",
    "admission",
    "autoscaler",
    "cluster_dns",
    "cordon",
    "crash",
    "eviction",
    "failed_job",
    "gitops",
    "image",
    "memory",
    "missing_config",
    "missing_service",
    "missing_workload",
    "mount",
    "namespace_quota",
    "network_policy",
    "no_primary",
    "node",
    "not_listening",
    "not_ready",
    "pod_network",
    "probe",
    "replaced",
    "route",
    "scaled_to_zero",
    "scheduler",
    "scheduling",
    "service_account",
    "service_routing",
    "stale_endpoints",
    "stalled_rollout",
    "start_command",
    "volume",
    "warning",
    "webhook",
    "wrong_callee",
]
"""Each is the kind of a playbook."""

CERTAIN = 0.95
"""Kubernetes says itself that this keeps the workload from running."""
LIKELY = 0.8
"""Objects contradict each other."""
SYMPTOM = 0.6
HINT = 0.4
MAYBE_MEANT = 0.2
"""Possibly intended, like a parked deployment. It counts only if failing calls confirm it."""


@dataclass(frozen=True)
class Problem:
    fault: Fault
    summary: str
    quote: str = ""
    strength: float = CERTAIN
    _: KW_ONLY
    decisive: bool = True
    since: datetime | None = None
    workload: ClusterWorkload | None = None
    """None for a node's problem, and for an object that leads to no workload."""
    object: str = ""
    """The object that is wrong, when that is not the workload."""
    namespace: str = ""
    """The namespace of `object`, if it is not the workload's."""
    affected: tuple[ClusterWorkload, ...] = ()
    facts: Mapping[str, str] = field(default_factory=dict)
    """Values for playbooks. For a problem with calls, `host` is the host that their errors would name."""
