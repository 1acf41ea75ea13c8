"""Classifies a single finding, without regard to the others."""

from sre_bot.summaries.metric_names import higher_is_better
from sre_bot.triage.findings import BrokenObject, Down, ErrorOrigin, Finding, MetricShift, NewError, TimeAdded

TELLING = 0.3
"""The strength from which a finding counts as trouble."""
_MARKED = 1.5


def is_slight(finding: Finding) -> bool:
    """Whether the alert fired on a rise in errors or latency too small to be a fault."""
    if not isinstance(finding, MetricShift) or not finding.is_alert or finding.gradual:
        return False
    is_of_requests = finding.family in ("errors", "latency") and not higher_is_better(finding.metric)
    return is_of_requests and finding.ratio < _MARKED


def is_harm(finding: Finding) -> bool:
    """Whether the finding shows work failing or waiting, now or soon. High CPU or traffic alone does not."""
    if not isinstance(finding, MetricShift):
        return isinstance(finding, NewError | Down | BrokenObject | TimeAdded | ErrorOrigin)
    if finding.family == "traffic":
        return finding.is_alert and not finding.rose
    if finding.family == "other" and (finding.is_alert or finding.is_new_outcome):
        return True
    is_worse = finding.rose != higher_is_better(finding.metric)
    return is_worse and (finding.family in ("errors", "latency", "restarts", "saturation") or finding.gradual)


def is_trouble(finding: Finding) -> bool:
    if isinstance(finding, MetricShift):
        if finding.peer or (finding.gradual and not finding.from_level and not finding.is_alert):
            return finding.family == "disk" and finding.strength > 2 * TELLING
        return is_harm(finding) or (finding.rose and finding.family in ("cpu", "memory", "disk"))
    return is_harm(finding) and not (isinstance(finding, NewError) and finding.trend == "ongoing")


def is_a_hang_up(finding: Finding) -> bool:
    playbook = finding.failure.playbook if isinstance(finding, NewError) else None
    return playbook is not None and playbook.at == "caller"
