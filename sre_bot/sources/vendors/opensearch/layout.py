"""Learns from the mappings which indices hold logs, and what their shippers call each field."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sre_bot.sources.files.log_paths import service_in_path
from sre_bot.sources.label_sets import environment_in
from sre_bot.summaries.log_events.keys import KEYS, value_of

Query = dict[str, Any]

FILE_FIELD = "log.file.path"
_TIME_FIELDS = ("@timestamp", "time", "timestamp", "ts", "observedTimestamp")
_MESSAGE_FIELDS = tuple(name for name in KEYS["message"] if name != "text")
_SERVICE_FIELDS = (
    *KEYS["service"],
    *("kubernetes.labels.app_kubernetes_io/name", "kubernetes.labels.app.kubernetes.io/name"),
    *("kubernetes.labels.app", "kubernetes.deployment.name", "resource.attributes.k8s.deployment.name"),
    *("kubernetes.container_name", "kubernetes.container.name", "container.name", "container_name"),
)
_NAMESPACE_FIELDS = (
    *("kubernetes.namespace_name", "kubernetes.namespace", "k8s.namespace.name"),
    *("resource.k8s.namespace.name", "resource.attributes.k8s.namespace.name"),
)
_KEYWORDS = {"keyword", "constant_keyword", "wildcard"}
_TEXTS = {"text", "match_only_text", "pattern_text"}
_NUMBERS = {"long", "integer", "short", "byte"}
_STRINGS, _DATES = _KEYWORDS | _TEXTS, {"date", "date_nanos"}
_INDEX_NAME = re.compile(r"(?:\.ds-)?(?:logs?[-_])?(.+?)(?:[-_]logs?)?(?:-default)?(?:[-_]\d[\d._-]*)?")


def fields_to_ask_for(service_field: str | None) -> list[str]:
    named = [
        *filter(None, [service_field]),
        *_SERVICE_FIELDS,
        *KEYS["level"],
        *KEYS["environment"],
        FILE_FIELD,
    ]
    return [*_TIME_FIELDS, *_MESSAGE_FIELDS, *named, *(f"{name}.keyword" for name in named)]


@dataclass(frozen=True)
class Layout:
    types: Mapping[str, set[str]]
    """Each field's types, which may differ from index to index."""
    time_fields: Mapping[str, str]
    """The time field of each log index."""
    others: Sequence[str]
    """The indices that have times and are not logs, such as metrics or orders."""
    services: Sequence[str]
    """The fields that name a service. A document's first one counts."""

    @classmethod
    def of(cls, capabilities: Any, service_field: str | None, all_are_logs: bool) -> "Layout":
        indices, fields = capabilities.get("indices", ()), capabilities["fields"]

        def having(names: Iterable[str], kinds: set[str]) -> set[str]:
            found = (each for name in names for kind, each in fields.get(name, {}).items() if kind in kinds)
            return {index for each in found for index in each.get("indices") or indices}

        wanted = dict.fromkeys(filter(None, (service_field, *_SERVICE_FIELDS)))
        services = [name for name in wanted if having([name], _STRINGS)]
        logs = having(_MESSAGE_FIELDS, _STRINGS)
        if not all_are_logs:
            logs &= having([*services, *KEYS["level"], FILE_FIELD], _STRINGS | _NUMBERS)
            logs = {index for index in logs if not index.startswith(".") or index.startswith(".ds-")}
        timed = {index: name for name in reversed(_TIME_FIELDS) for index in having([name], _DATES)}
        # An index whose `time` is text would fail a search that sorts by it.
        others = having(_TIME_FIELDS, {kind for each in fields.values() for kind in each} - {"unmapped"})
        time_fields = {index: name for index, name in timed.items() if index in logs}
        types = {name: set(kinds) - {"unmapped"} for name, kinds in fields.items()}
        return cls(types, time_fields, sorted(others - time_fields.keys()), services)

    def not_timed_by(self, time: str) -> list[str]:
        """The indices to exclude from a search by this time field.

        One created since discovery is searched.
        """
        return [*self.others, *(index for index, own in self.time_fields.items() if own != time)]

    def keyword(self, field: str) -> str | None:
        """The field or its `.keyword`, whichever is a keyword in every index that has it."""
        whole = (name for name in (field, f"{field}.keyword") if self.types.get(name))
        return next((name for name in whole if self.types[name] <= _KEYWORDS), None)

    def among(self, fields: Iterable[str], values: Sequence[str]) -> list[Query]:
        """Clauses to be ORed, matching any of the values in any of the fields.

        Analysed text may match more.
        """
        clauses: list[Query] = []
        for field in fields:
            kinds, exact = self.types.get(field, set()), f"{field}.keyword"
            clauses += [{"terms": {name: values}} for name in (field, exact) if self._is(name, _KEYWORDS)]
            if kinds & _TEXTS:
                phrases = any_of([{"match_phrase": {field: value}} for value in values])
                clauses.append({"bool": {"filter": [phrases], "must_not": self.present([exact])}})
            if kinds and kinds <= _NUMBERS and (numbers := [int(each) for each in values if each.isdigit()]):
                clauses.append({"terms": {field: numbers}})
        return clauses

    def present(self, fields: Iterable[str]) -> list[Query]:
        return [{"exists": {"field": field}} for field in fields if self._is(field, _STRINGS)]

    def message_key(self, fields: Mapping[str, str]) -> str | None:
        return next((name for name in _MESSAGE_FIELDS if name in fields), None)

    def service(self, fields: Mapping[str, str], index: str) -> str:
        if named := next(filter(None, map(fields.get, self.services)), None):
            return named
        if path := fields.get(FILE_FIELD):
            return service_in_path(Path(Path(path).name), Path(path).parent)
        return name[1] if (name := _INDEX_NAME.fullmatch(index)) else index

    def environment(self, fields: Mapping[str, str], default: str | None) -> str | None:
        namespace = next(filter(None, map(fields.get, _NAMESPACE_FIELDS)), "")
        return environment_in({"env": value_of(fields, "environment") or "", "namespace": namespace}, default)

    def _is(self, field: str, kinds: set[str]) -> bool:
        return not kinds.isdisjoint(self.types.get(field, ()))


def any_of(clauses: Sequence[Query]) -> Query:
    return {"bool": {"should": clauses, "minimum_should_match": 1}}


def none_of(clauses: Sequence[Query]) -> Query:
    return {"bool": {"must_not": clauses}}
