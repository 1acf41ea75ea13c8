"""The input to the follow-up tests: what the leading explanations need checked."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sre_bot.domain.topology import Topology
from sre_bot.triage.findings import Finding


@dataclass(frozen=True)
class Leads:
    onset: datetime
    topology: Topology
    entities: Sequence[str]
    """The leading explanations' origins and the entities where they show, likeliest first."""
    findings: Sequence[Finding]
    """The leading explanations' main findings, likeliest first."""
    known: Sequence[Finding]
    """All findings so far."""
    is_open: bool = False
    """The top explanation says where the trouble is, but not why it began now."""
    in_the_flow: Sequence[str] = ()
    """For a backlog or stale data: the entities in that pipeline, nearest first."""
