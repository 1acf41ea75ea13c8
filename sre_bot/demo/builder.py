"""Turns a scenario's script into a world, the same each time apart from when now is."""

import hashlib
import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from operator import attrgetter
from random import Random
from typing import Any, TypeVar

from sre_bot.demo import noise
from sre_bot.demo.script import (
    TIME_KEYS,
    Burst,
    CommitScript,
    ErrorScript,
    LogScript,
    Repeated,
    Script,
    SpanScript,
    TraceScript,
)
from sre_bot.demo.series import build_series
from sre_bot.demo.world import (
    PRODUCTION,
    Commit,
    Deploy,
    ErrorGroup,
    LogLine,
    Monitor,
    Occurrence,
    Repository,
    Revision,
    Span,
    Workload,
    World,
    WorldChange,
    WorldService,
    Writing,
)
from sre_bot.domain.base import Section

_Made = TypeVar("_Made")
_BY_TIME = attrgetter("time")
_SPANS_A_SERVICE = 240


def build_world(script: Script, now: datetime) -> World:
    return _Builder(script, now).build()


def _fill(template: str, values: dict[str, Any]) -> str:
    """Fills in `{name}`. A template that is no valid format string, such as JSON, keeps its other braces."""
    try:
        return template.format(**values)
    except (LookupError, ValueError, AttributeError, TypeError):
        return re.sub(r"\{(\w+)\}", lambda found: str(values.get(found[1], found[0])), template)


def _fill_each(attributes: dict[str, Any], values: dict[str, Any]) -> dict[str, Any]:
    return {key: _fill(one, values) if isinstance(one, str) else one for key, one in attributes.items()}


class _Builder:
    def __init__(self, script: Script, now: datetime) -> None:
        self.script = script
        self.random = Random(script.description)
        self.world = World(now)
        self.ours = [name for name, one in script.services.items() if not (one.quiet or one.outside)]

    def build(self) -> World:
        script, world = self.script, self.world
        world.services = [self._made(WorldService, one, name=name) for name, one in script.services.items()]
        world.series = build_series(script, world.now)
        for name in self.ours:
            self._add_repository(name)
            self._add_spans(name)
        world.deploys.sort(key=_BY_TIME)
        for lines in [*script.logs, *(lines for name in self.ours for lines in noise.routine_logs(name))]:
            world.logs.extend(self._lines(lines))
        for error in script.errors:
            self._add_error(error)
        world.logs.sort(key=_BY_TIME)
        quiet = [noise.quiet_monitor(name, script.monitors[0]) for name in self.ours]
        for monitor in [*script.monitors, *quiet]:
            number = self.random.randint(40_000_000, 49_999_999)
            world.monitors.append(self._made(Monitor, monitor, id=number))
        for name, workload in script.workloads.items():
            revisions = [self._made(Revision, one) for one in workload.revisions]
            world.workloads.append(self._made(Workload, workload, service=name, revisions=revisions))
        world.changes = [self._made(WorldChange, one) for one in script.changes]
        notes = [*script.notes, *noise.chatter(self.random)]
        world.notes = sorted((self._made(Writing, one) for one in notes), key=_BY_TIME)
        for trace in script.spans:
            for time in self._times(trace):
                self._add_trace(trace, time)
        world.spans.sort(key=_BY_TIME)
        return world

    def _made(self, kind: type[_Made], section: Section, **given: Any) -> _Made:
        """One of the world's dataclasses from its section of the script, with durations turned into times."""
        written = {
            name: self.world.now - value if isinstance(value, timedelta) else value for name, value in section
        }
        keys = {name: TIME_KEYS.get(name, name) for name in kind.__annotations__}
        return kind(**{name: written[key] for name, key in keys.items() if key in written} | given)

    def _times(self, burst: Burst) -> list[datetime]:
        start, length = self.world.now - burst.since, burst.since - burst.until
        return sorted(
            start + timedelta(milliseconds=int(length.total_seconds() * 1000 * self.random.random()))
            for _ in range(burst.count)
        )

    def _endpoint(self, service: str) -> str:
        return self.random.choice(self.script.services[service].endpoints or ["GET /"])

    def _placeholders(self, records: Repeated) -> dict[str, Any]:
        return {
            "id": f"{self.random.getrandbits(48):012x}",
            "ms": self.random.randint(100, 240),
            "n": self.random.randint(1, 9),
            "endpoint": self._endpoint(records.service),
        } | {name: self.random.choice(values) for name, values in records.values.items()}

    def _lines(self, lines: LogScript) -> Iterator[LogLine]:
        for time in self._times(lines):
            values = self._placeholders(lines)
            message, attributes = _fill(lines.message, values), _fill_each(lines.attributes, values)
            yield LogLine(time, lines.service, lines.level, message, lines.environment, attributes)

    def _add_trace(self, trace: TraceScript, time: datetime) -> None:
        values, trace_id = self._placeholders(trace), self.random.getrandbits(63)
        pace = self.random.uniform(0.85, 1.15)

        def add(script: SpanScript, start: datetime, parent: Span | None) -> datetime:
            for _ in range(script.repeat):
                span = Span(
                    time=start,
                    service=script.service or (parent or trace).service,
                    resource=_fill(script.resource, values),
                    seconds=script.seconds * pace,
                    status_code=script.status_code,
                    trace_id=trace_id,
                    span_id=self.random.getrandbits(63),
                    environment=trace.environment,
                    parent_id=parent.span_id if parent else None,
                    kind=script.kind,
                    attributes=_fill_each(script.attributes, values),
                )
                self.world.spans.append(span)
                for child in script.children:
                    start = add(child, start, span)
                start = span.time + timedelta(seconds=span.seconds)
            return start

        add(trace, time, None)

    def _add_span(self, time: datetime, service: str, resource: str, status: int) -> None:
        seconds = self._level(service, "latency", time) * self.random.uniform(0.2, 1)
        trace, span = self.random.getrandbits(63), self.random.getrandbits(63)
        self.world.spans.append(Span(time, service, resource, seconds, status, trace, span))

    def _add_spans(self, service: str) -> None:
        for time in self._times(Burst(count=_SPANS_A_SERVICE, since=noise.HISTORY)):
            failing = self._level(service, "errors", time) / max(self._level(service, "traffic", time), 1e-9)
            self._add_span(
                time, service, self._endpoint(service), 503 if self.random.random() < failing else 200
            )

    def _level(self, service: str, family: str, time: datetime) -> float:
        wanted = (service, family, PRODUCTION, None)
        return next(
            one.at(time)
            for one in self.world.series
            if (one.service, one.family, one.environment, one.name) == wanted
        )

    def _add_error(self, error: ErrorScript) -> None:
        deploys = [deploy for deploy in self.world.deploys if deploy.service == error.service]
        occurrences = []
        for index, time in enumerate(sorted(time for burst in error.bursts for time in self._times(burst))):
            release = next((deploy.version for deploy in reversed(deploys) if deploy.time <= time), None)
            occurrences.append(Occurrence(time, f"user-{1000 + index % error.users}", release))
            message = f"{error.endpoint} failed: {error.type}: {error.message}"
            self.world.logs.append(LogLine(time, error.service, "error", message, error.environment))
            self._add_span(time, error.service, error.endpoint, 500)
        number = self.random.randint(6_000_000_000, 6_999_999_999)
        self.world.errors.append(self._made(ErrorGroup, error, id=number, occurrences=occurrences))

    def _add_repository(self, service: str) -> None:
        scripts = [
            *(self.script.commits.get(service) or [noise.first_commit(service)]),
            *noise.routine_commits(service, self.random),
        ]
        commits = [self._commit(service, one) for one in sorted(scripts, key=attrgetter("ago"), reverse=True)]
        self.world.repositories.append(Repository(service, commits))

    def _commit(self, service: str, one: CommitScript) -> Commit:
        sha = hashlib.sha1(f"{service} {one.message}".encode(), usedforsecurity=False).hexdigest()
        if one.deployed is not None and one.version:
            deploy = Deploy(self.world.now - one.deployed, service, one.version, service, sha, one.author)
            self.world.deploys.append(deploy)
        return self._made(Commit, one, sha=sha)
