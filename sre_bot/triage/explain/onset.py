"""When the incident began, and which findings belong to it."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from sre_bot.triage.detect.ranking.results import STANDS_OUT
from sre_bot.triage.explain.signs import TELLING, is_a_hang_up, is_trouble
from sre_bot.triage.findings import (
    Attribution,
    Changed,
    Down,
    Finding,
    MetricShift,
)

SAME_MOMENT = timedelta(minutes=5)
KNOCK_ON = timedelta(minutes=5)


def is_of_a_rollout(finding: Finding, everything: Sequence[Finding]) -> bool:
    """Whether the finding is only the restart that a deploy causes."""
    if not (
        isinstance(finding, MetricShift) and finding.family == "restarts" and finding.end and finding.onset
    ):
        return False
    deploys = (one for one in everything if isinstance(one, Changed) and one.entity == finding.entity)
    return any(abs(one.release.time - finding.onset) <= KNOCK_ON / 2 for one in deploys)


def latest_of_each(findings: Iterable[Finding]) -> list[Finding]:
    """Keeps the last report of each change or climb, since the follow-up tests report them again in more
    detail."""
    latest: dict[object, Finding] = {}
    for one in findings:
        if isinstance(one, Changed):
            latest |= {(one.entity, id(row)): one for row in one.release.rows}
        elif isinstance(one, MetricShift) and one.gradual:
            latest[one.entity, one.metric, one.series] = one
        else:
            latest[one] = one
    return list(dict.fromkeys(latest.values()))


def leader_of(findings: Sequence[Finding]) -> str | None:
    ranked = [one for one in findings if isinstance(one, Attribution) and one.score >= STANDS_OUT]
    return max(ranked, key=lambda one: one.score).entity if ranked else None


def onset_of(
    findings: Sequence[Finding], service: str | None, leader: str | None, anchor: datetime
) -> datetime | None:
    """When the alert's metric moved or, failing that, the clearest trouble nearest the alert began."""
    signs = [
        (one, one.onset)
        for one in findings
        if one.onset and one.strength >= TELLING and (is_trouble(one) or getattr(one, "is_alert", False))
        if not is_a_hang_up(one)
    ]

    # Trouble that ended before a still ongoing outage began is not why the alert fired.
    outages = [began for one, began in signs if isinstance(one, Down) and not one.end and began <= anchor]

    def claim(pair: tuple[Finding, datetime]) -> tuple[bool, bool, bool, bool, float]:
        one, began = pair
        lasts = one.end is None or one.end >= max([anchor - SAME_MOMENT, *outages])
        nearness = one.strength / (1 + abs(anchor - began) / SAME_MOMENT / 6)
        is_alert = isinstance(one, MetricShift) and one.is_alert
        return is_alert, lasts, one.entity == service, one.entity == leader, nearness

    if not signs:
        return None
    first, began = max(signs, key=claim)
    # A rate is averaged over minutes, so the service's errors often show a little earlier.
    own = [time for one, time in signs if one.entity == first.entity and one.end is None]
    return min(
        (time for time in own if began - min(KNOCK_ON, anchor - began) <= time <= began), default=began
    )
