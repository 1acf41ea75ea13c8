"""Which of a repository's deployments are a service's, how they ended, and what each replaced."""

import re
from collections.abc import Sequence
from dataclasses import replace

from sre_bot.domain.revisions import may_be_sha
from sre_bot.domain.services import ServiceMap, environment_spellings
from sre_bot.sources.code_hosts.host import CodeHost
from sre_bot.sources.scans import extras, in_range, matches, merged
from sre_bot.sources.table import Page, Row, Scan

_STATES_A_SERVICE = 3
_WENT_THROUGH = ("success", "inactive")
_FAILED = ("failure", "failed", "error", "canceled")
_PRODUCTION = environment_spellings("production")


class Deploys:
    def __init__(self, host: CodeHost, services: ServiceMap) -> None:
        self._host = host
        self._services = services

    async def changes(self, service: str, scan: Scan) -> Page:
        history = await self._history(service, scan)
        wanted = [
            row
            for row in history.rows
            if in_range(row["time"], scan) and matches(row, scan, "ref", "environment")
        ]
        unknown = [row for row in wanted if not row["state"] and scan.wants("detail", "failed")]
        states = await extras(self._add_state(service, row) for row in unknown[:_STATES_A_SERVICE])
        _link(history.rows)
        unchecked = f"only the last {_STATES_A_SERVICE} deploys of a service show their outcome"
        rows = list(map(_change, wanted))
        note = unchecked if unknown[_STATES_A_SERVICE:] else None
        return merged([replace(history, rows=rows), states, Page([], note=note)])

    async def replaced_by(self, service: str, ref: str, scan: Scan) -> str | None:
        """The commit that was running when `ref` first went out, to production if it got there."""
        history = (await self._history(service, replace(scan, start=scan.now))).rows
        deploys = [row for row in reversed(history) if _is_of(row, ref)]
        if not deploys:
            return None
        first = next((row for row in deploys if row["environment"] in _PRODUCTION), deploys[0])
        earlier = [row for row in history[history.index(first) + 1 :] if row["place"] == first["place"]]
        for row in earlier[:_STATES_A_SERVICE]:
            if not row["state"]:
                await self._add_state(service, row)
            if row["state"] not in _FAILED:
                return str(row["ref"])
        return None

    async def _history(self, service: str, scan: Scan) -> Page:
        """The service's deployments, newest first, back to before the scan's start."""
        services = self._services
        page = await self._host.deployments(services.repository(service), scan)
        names = _names_beside(service, services)
        rows: list[Row] = []
        for deployment in page.rows:
            named = {services.canonical(name) for name in names.findall(deployment["labels"])}
            if (stated := deployment.get("service")) and services.get(service).paths:
                named = {services.canonical(stated)}
            # A deployment that names no service counts for the whole repository.
            if not named or service in named:
                environment = names.sub("", deployment["environment"]).strip(" -_/:()").lower() or None
                rows.append(_deploy(deployment, environment) | {"named": bool(named)})
        if any(row["named"] and row["deployment"].get("project") for row in rows):
            rows = [row for row in rows if row["named"] or not row["deployment"].get("project")]
        return replace(page, rows=rows)

    async def _add_state(self, service: str, row: Row) -> Page:
        repository = self._services.repository(service)
        row["state"] = await self._host.deployment_state(repository, row["deployment"]) or "none"
        return Page([])


def _names_beside(service: str, services: ServiceMap) -> re.Pattern[str]:
    """A pattern for the services in this one's repository, longest first so that `cart-db` is not `cart`."""
    repository = services.repository(service)
    residents = [service, *(name for name in services.listed if services.repository(name) == repository)]
    names = sorted(services.spellings(residents), key=len, reverse=True)
    return re.compile(rf"(?<![A-Za-z0-9])(?:{'|'.join(map(re.escape, names))})(?![A-Za-z0-9])")


def _deploy(deployment: Row, environment: str | None) -> Row:
    ref, sha = deployment["ref"], deployment["sha"]
    return {
        "time": deployment["time"],
        "environment": environment,
        "place": (environment, deployment.get("project")),
        "ref": sha,
        "version": ref if ref != sha and re.search(r"\d", ref) else None,
        "state": deployment.get("state"),
        "deployment": deployment,
    }


def _is_of(row: Row, ref: str) -> bool:
    return bool(row["version"] == ref or (may_be_sha(ref) and row["ref"].startswith(ref)))


def _link(history: Sequence[Row]) -> None:
    running: dict[object, Row] = {}
    for row in reversed(history):
        replaced = running.get(row["place"], {})
        row["previous_ref"], row["previous_version"] = replaced.get("ref"), replaced.get("version")
        if row["state"] not in _FAILED:
            running[row["place"]] = row


def _change(row: Row) -> Row:
    state = row["state"]
    return {
        **{
            name: row[name]
            for name in ("time", "environment", "ref", "previous_ref", "version", "previous_version")
        },
        **{name: row["deployment"][name] for name in ("author", "url")},
        "kind": "deploy",
        "title": f"Deploy {row['version'] or row['ref'][:7]}",
        "failed": True if state in _FAILED else False if state in _WENT_THROUGH else None,
        "detail": f"deployment state: {state}" if state and state not in _WENT_THROUGH else None,
    }
