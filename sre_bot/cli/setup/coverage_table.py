"""What the bot can see of each service, as a table, and how to fix each missing signal."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sre_bot.cli.setup.checks import Check
from sre_bot.cli.setup.coverage import ServiceCoverage
from sre_bot.sql.layer import DataLayer
from sre_bot.text.figures import listed

_MOST_NAMED = 12
_OWN_QUERY = "or add a query under services.NAME.metrics"


@dataclass(frozen=True)
class _Need:
    field: str
    heading: str
    signal: str
    lack: str
    fix: str
    kinds: tuple[str, ...] = ("service", "job")
    """The kinds of entity that should have this signal. A database, for example, has no repository."""

    def applies(self, one: ServiceCoverage) -> bool:
        return one.kind in self.kinds or bool(getattr(one, self.field))


_SERVING = ("service", "proxy")
_NEEDS = (
    _Need(
        "traffic",
        "traffic",
        "metrics",
        "no request metrics",
        f"expose a counter of requests, {_OWN_QUERY}",
        _SERVING,
    ),
    _Need(
        "error_rate",
        "errors",
        "metrics",
        "no error rate",
        f"label requests with their status, {_OWN_QUERY}",
        _SERVING,
    ),
    _Need(
        "latency",
        "latency",
        "metrics",
        "no latency",
        f"expose a histogram of durations, {_OWN_QUERY}",
        _SERVING,
    ),
    _Need(
        "logs",
        "logs",
        "logs",
        "no logs in the last 24 h",
        "add the name that its logs use to services.NAME.aliases",
        (*_SERVING, "job"),
    ),
    _Need(
        "changes",
        "changes",
        "changes",
        "no deploys or commits",
        "expose a build_info metric with a version label, or set services.NAME.repository",
    ),
    _Need(
        "repository",
        "code",
        "code",
        "no repository",
        "set services.NAME.repository to one that the token can read",
    ),
    _Need(
        "errors",
        "exceptions",
        "errors",
        "no error tracking",
        "add its project's name to services.NAME.aliases",
    ),
)
_MARKS = {True: "✓", False: "✗", None: "?"}


def service_checks(services: Sequence[ServiceCoverage], data: DataLayer) -> Iterator[Check]:
    if not services:
        yield Check(name="Services", state="warning", detail="no source names any; list them in sre-bot.yaml")
        return
    yield Check(name="Services", state="ok", detail=listed((each.service for each in services), _MOST_NAMED))
    for need in _NEEDS:
        asked = [each for each in services if need.applies(each)]
        lacking, unknown = (
            listed((each.service for each in asked if getattr(each, need.field) is state), _MOST_NAMED)
            for state in (False, None)
        )
        if not data.catalog.providers(need.signal):
            detail = f"no source provides sre.{need.signal}; `sre-bot init` connects one"
            if need.signal == "logs":
                detail += ", or name log files under sources.NAME.logs"
        else:
            parts = (
                lacking and f"{need.lack} for {lacking}; {need.fix}",
                unknown and f"could not tell for {unknown}",
            )
            detail = "; ".join(filter(None, parts))
        name = f"Service {need.field.replace('_', ' ')}"
        yield Check(
            name=name, state="warning" if detail else "ok", detail=detail or "found for every service"
        )


def table_lines(services: Sequence[ServiceCoverage]) -> Iterator[str]:
    rows = [["service", *(need.heading for need in _NEEDS)]]
    for one in services:
        name = " ".join(one.service.split()) + ("" if one.kind == "service" else f" ({one.kind})")
        rows.append(
            [name, *(_MARKS[getattr(one, need.field)] if need.applies(one) else "–" for need in _NEEDS)]
        )
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    yield from ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
    yield "✗ not seen, and the fix is above   ? could not tell   – does not apply"
