"""The world's logs, spans and changes, as the records that Datadog searches."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cache
from operator import attrgetter
from typing import Any

from sre_bot.demo.vendors.search_syntax import Test, parse, unquoted, wildcard
from sre_bot.demo.vendors.strict_api import stamp
from sre_bot.demo.world import LogLine, Span, World
from sre_bot.sources.json_paths import pick, tag
from sre_bot.sources.times import milliseconds

_RANGE = re.compile(r"\[(\S+) TO (\S+)\]")
_COMPARISON = re.compile(r"([<>]=?)([\d.]+)")


@dataclass(frozen=True)
class Records:
    kind: str
    items: Sequence[Any]
    """Oldest first, each with a `time`."""
    facets: Mapping[str, Callable[[Any], Any]]
    text: Callable[[Any], str]
    custom: Callable[[Any], Any]
    attributes: Callable[[Any], dict[str, Any]]

    def facet(self, name: str) -> Callable[[Any], Any]:
        if name.startswith("@"):
            return lambda item: pick(name[1:], self.custom(item))
        return self.facets.get(name, lambda item: None)

    def matcher(self, query: str) -> Test:
        return parse(query, self._term)

    def _term(self, key: str | None, value: str) -> Test:
        if key is None:
            words = re.findall(r"[\w*]+", unquoted(value))
            phrase = r"\W+".join(word.replace("*", r"\w*") for word in words)
            pattern = re.compile(rf"\b{phrase}\b", re.IGNORECASE)
            return lambda item: value == "*" or bool(pattern.search(self.text(item)))
        read, test = self.facet(key), cache(_value_test(value, ignore_case=not key.startswith("@")))
        return lambda item: test(read(item))


def _value_test(value: str, ignore_case: bool) -> Test:
    if span := _RANGE.fullmatch(value):
        return lambda found: found is not None and float(span[1]) <= float(found) <= float(span[2])
    if compared := _COMPARISON.fullmatch(value):
        sign, bound = compared[1], float(compared[2])
        return lambda found: (
            found is not None
            and ("=" in sign if float(found) == bound else (float(found) > bound) == (">" in sign))
        )
    # Inside quotes, `*` is not a wildcard.
    flags = re.IGNORECASE if ignore_case else 0
    pattern = (
        re.compile(re.escape(unquoted(value)), flags) if value.startswith('"') else wildcard(value, flags)
    )
    return lambda found: found is not None and bool(pattern.fullmatch(str(found)))


def host_of(service: str) -> str:
    return f"{service}-1"


def _tags(service: str, environment: str) -> list[str]:
    return [f"service:{service}", *([f"env:{environment}"] if environment else [])]


_COMMON: dict[str, Callable[[Any], Any]] = {
    "service": attrgetter("service"),
    "env": lambda item: item.environment or None,
    "host": lambda item: host_of(item.service),
}


def logs(world: World) -> Records:
    def status(line: LogLine) -> str:
        return "critical" if line.level == "fatal" else line.level

    def attributes(line: LogLine) -> dict[str, Any]:
        return {
            "timestamp": stamp(line.time, "milliseconds"),
            "service": line.service,
            "status": status(line),
            "host": host_of(line.service),
            "message": line.message,
            "tags": _tags(line.service, line.environment),
            "attributes": line.attributes,
        }

    facets: dict[str, Callable[[Any], Any]] = {**_COMMON, "status": status}
    return Records(
        "log",
        world.logs,
        facets,
        attrgetter("message"),
        attrgetter("attributes"),
        attributes,
    )


def spans(world: World) -> Records:
    def custom(span: Span) -> dict[str, Any]:
        return {
            **span.attributes,
            "duration": round(span.seconds * 1e9),
            "http": {"status_code": str(span.status_code)},
            "span": {"kind": span.kind},
        }

    def attributes(span: Span) -> dict[str, Any]:
        return {
            "start_timestamp": stamp(span.time, "milliseconds"),
            "end_timestamp": stamp(span.time + timedelta(seconds=span.seconds), "milliseconds"),
            "service": span.service,
            "env": span.environment,
            "resource_name": span.resource,
            "trace_id": str(span.trace_id),
            "span_id": str(span.span_id),
            "parent_id": str(span.parent_id or 0),
            "custom": custom(span),
        }

    facets: dict[str, Callable[[Any], Any]] = {
        **_COMMON,
        "trace_id": attrgetter("trace_id"),
        "resource_name": attrgetter("resource"),
        "status": lambda span: "error" if span.status_code >= 500 else "ok",
    }
    return Records("spans", world.spans, facets, attrgetter("resource"), custom, attributes)


@dataclass(frozen=True)
class StreamEvent:
    time: datetime
    service: str
    environment: str
    title: str
    tags: Sequence[str]
    attributes: Mapping[str, Any] = field(default_factory=dict)


def events(world: World, others: Sequence[StreamEvent]) -> Records:
    sources = {"flag": "launchdarkly", "config": "terraform"}
    items = [
        *others,
        *(
            StreamEvent(
                one.time,
                one.service,
                one.environment,
                f"Deployed {one.service} {one.version}",
                [
                    "source:my_apps",
                    f"version:{one.version}",
                    f"git.commit.sha:{one.sha}",
                    f"author:{one.author}",
                ],
            )
            for one in world.deploys
            if one.succeeded
        ),
        *(
            StreamEvent(
                one.time,
                one.service,
                one.environment,
                one.title,
                [f"source:{sources[one.kind]}", f"author:{one.author}"],
            )
            for one in world.changes
        ),
        *(
            StreamEvent(
                one.fired_at, one.service, one.environment, f"[Triggered] {one.title}", ["source:alert"]
            )
            for one in world.monitors
            if one.fired_at and one.sender == "datadog"
        ),
    ]

    def attributes(event: StreamEvent) -> dict[str, Any]:
        number = str(8_700_000_000_000_000_000 + milliseconds(event.time))
        return {
            "timestamp": stamp(event.time, "milliseconds"),
            "message": "",
            "tags": [*_tags(event.service, event.environment), *event.tags],
            "attributes": {
                **event.attributes,
                "title": event.title,
                "service": event.service,
                "evt": {"id": number, "type": "api"},
            },
        }

    facets = _COMMON | {"source": lambda event: tag(event.tags, "source")}
    return Records(
        "event",
        sorted(items, key=attrgetter("time")),
        facets,
        attrgetter("title"),
        lambda event: {},
        attributes,
    )
