"""Recognises a fix among the changes since an incident began."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta

from sre_bot.domain.blame import Blame, changes_of
from sre_bot.domain.naming import names_change
from sre_bot.domain.standing import Standing
from sre_bot.domain.watch import Fix, Watch
from sre_bot.sources.table import Row
from sre_bot.text.safe import shorten
from sre_bot.watches.gauges import Gauges

RELEASES = ("deploy", "rollout")

_SETTINGS = ("flag", "config")
_HISTORY = timedelta(hours=24)
_REVERTS = re.compile(r"\b(?:revert|roll(?:ed|ing)?[ -]?back)", re.IGNORECASE)
_MOST_SERVICES = 4


async def latest_fix(gauges: Gauges, standing: Standing, watch: Watch, now: datetime) -> Fix | None:
    """The latest new fix in the change data, preferring one that undoes the blamed change."""
    brief, blame = standing.brief, watch.blame if watch.fix else standing.blame
    if brief is None:
        return None
    began = standing.alerts[0].time if standing.alerts else brief.time
    changed = (change.service for change in changes_of(brief))
    named = dict.fromkeys(filter(None, (blame.service if blame else None, brief.service, *changed)))
    if not (services := list(named)[:_MOST_SERVICES]):
        return None
    blamed_at = blame.change.time if blame and blame.change else began
    rows = await gauges.changes(services, (*RELEASES, *_SETTINGS), (min(began - _HISTORY, blamed_at), now))
    known = max([began, blamed_at, *(each.fix.time for each in standing.watches if each.fix)])
    earlier = [row for row in rows if row["time"] <= began]
    fixes = (_as_fix(row, earlier, blame, standing, watch) for row in rows if row["time"] > known)
    return max(filter(None, fixes), key=lambda fix: (fix.tests_blame, fix.time), default=None)


def _as_fix(
    row: Row, earlier: Sequence[Row], blame: Blame | None, standing: Standing, watch: Watch
) -> Fix | None:
    service, title = row["service"], shorten(row["title"] or row["ref"] or "", 80)
    blamed = blame.change if blame and blame.change and blame.change.service == service else None
    is_suspect = blame is not None and blame.service == service
    if row["kind"] in RELEASES:
        version = row["version"] or (row["ref"] or "")[:12]
        if _is_rollback(row, earlier):
            tests = blamed is not None and blamed.kind not in _SETTINGS
            return Fix(
                time=row["time"], text=f"{service} rolled back to `{version}`", seen=True, tests_blame=tests
            )
        # Any release may be the fix, once a person has said that one is coming.
        is_awaited = watch.kind == "fix" and watch.fix is None and is_suspect
        return (
            Fix(time=row["time"], text=f"{service} deployed `{version}`", seen=True) if is_awaited else None
        )
    words = f"{row['ref'] or ''} {title}"
    undone = [
        each for each in changes_of(standing.brief) if each.kind in _SETTINGS and names_change(words, each)
    ]
    if undone or is_suspect:
        tests = blamed is not None and blamed.key in {each.key for each in undone}
        return Fix(time=row["time"], text=f"{service} {row['kind']} {title}", seen=True, tests_blame=tests)
    return None


def _is_rollback(row: Row, earlier: Sequence[Row]) -> bool:
    """Whether the release restores a version replaced before the incident, or is titled as a revert."""
    releases = [each for each in earlier if each["service"] == row["service"] and each["kind"] in RELEASES]
    running = {releases[-1][name] for name in ("ref", "version")} if releases else set()
    replaced = {each[name] for each in releases for name in ("ref", "version", "previous_ref")} - running
    brought = {row["ref"], row["version"]} - {None}
    is_older = bool(brought & replaced) and not brought & running
    return is_older or _REVERTS.search(row["title"] or "") is not None
