"""What the quick commands list."""

from datetime import datetime

from sre_bot.domain.brief import Change, Moment
from sre_bot.sources.table import Row
from sre_bot.triage.analysis import Analysis
from sre_bot.triage.gather.reader import Reader, Scope, Window
from sre_bot.triage.gather.releases import DEPLOYS, Release, releases_from
from sre_bot.triage.gather.subject import alerts_at
from sre_bot.triage.write.changes import ChangeRisk, by_risk
from sre_bot.triage.write.surroundings import timeline


async def list_alerts(reader: Reader, scope: Scope, since: datetime | None, now: datetime) -> list[Row]:
    """Alerts that are firing and, given `since`, those that have recovered since; newest first."""
    known = (await reader.alerts(scope)).rows
    if since:
        # A source may list older alerts only when it is asked for their time.
        began = (await reader.alerts(scope, (since, now))).rows
        known = [row for row in known if not (row["resolved_at"] and row["time"] and row["time"] >= since)]
        known += [row for row in began if row["resolved_at"]]
    rows = [
        row
        for row in alerts_at(known, now)
        if row["status"] == "firing" or (since and (row["resolved_at"] or row["time"] or now) >= since)
    ]
    return sorted(rows, key=lambda row: (row["status"] == "firing", row["time"] or now), reverse=True)


async def list_deploys(reader: Reader, scope: Scope, window: Window) -> list[Release]:
    return releases_from((await reader.changes(scope, window, DEPLOYS)).rows)[::-1]


async def list_changes(reader: Reader, scope: Scope, window: Window, analysis: Analysis) -> list[Change]:
    """Changes in order of risk, given what is wrong now."""
    risks = {one.release: one for one in await _risks(reader, scope, window, analysis)}
    # A commit that went out is as risky as its deploy, and is listed under it.
    return [
        risks[release].change.model_copy(update={"risk": one.risk})
        for one in risks.values()
        if not one.release.shipped_in
        for release in (one.release, *one.release.commits)
    ]


async def list_moments(reader: Reader, scope: Scope, window: Window, analysis: Analysis) -> list[Moment]:
    """Commits are left out unless they are to blame; the deploys that shipped them are there."""
    risks = await _risks(reader, scope, window, analysis)
    releases = [one.release for one in risks if one.release.kind != "commit" or one.risk == "high"]
    return [moment for moment in timeline(analysis, releases, window[0]) if moment.time >= window[0]]


async def _risks(reader: Reader, scope: Scope, window: Window, analysis: Analysis) -> list[ChangeRisk]:
    return by_risk(analysis, releases_from((await reader.changes(scope, window)).rows))
