"""`sre.logs` from Loki, whatever its streams call a service."""

import json
from collections.abc import AsyncIterator, Sequence

from sre_bot.domain.labels import ENVIRONMENT_LABELS
from sre_bot.sources.label_sets import any_of, environment_in, matcher
from sre_bot.sources.log_rows import ORDERS, PageJoiner, StoredLine, log_row, wants_only_problems, with_fields
from sre_bot.sources.retention import minding_retention
from sre_bot.sources.scans import bounds
from sre_bot.sources.signals import LOGS
from sre_bot.sources.table import Fetch, Key, Order, Page, Row, Scan, SourceError, Table
from sre_bot.sources.vendors.loki.client import LogEntry, batches, label_names
from sre_bot.sources.vendors.prometheus.client import Backend
from sre_bot.summaries.log_events.joining import WITHIN_TRACE
from sre_bot.summaries.log_events.keys import value_of
from sre_bot.summaries.log_events.levels import MAY_BE_PROBLEM, SPELLINGS

_SERVICE_LABELS = ("service_name", "service", "app", "container", "job")
_LEVEL_LABELS = ("level", "severity_text", "severity")
_GUESSED_LEVEL = "detected_level"
"""Loki guesses this from keywords, so it never overrides the line's own level."""
_ORIGIN_LABELS = ("container", "stream", "filename")
_KEYS = (
    Key("service", batch=50, exact=False),
    Key("environment", batch=20, exact=False, nulls=True),
    Key("level", batch=len(SPELLINGS), exact=False),
)


def _service_label(backend: Backend, known: Sequence[str]) -> str:
    chosen = backend.context.settings.get("LOKI_SERVICE_LABEL")
    usual = next((label for label in _SERVICE_LABELS if label in known), None)
    if known and not (chosen or usual):
        raise SourceError(
            f"no Loki label names a service; set LOKI_SERVICE_LABEL to one of {', '.join(known)}"
        )
    return chosen or usual or _SERVICE_LABELS[0]


def _selector(scan: Scan, service_label: str, known: Sequence[str]) -> str:
    services = any_of(scan.equals.get("service", ())) or ".+"
    matchers = [matcher(service_label, "=~", f"(.+/)?({services})" if service_label == "job" else services)]
    label = next((label for label in ENVIRONMENT_LABELS if label in known), None)
    if label and "environment" in scan.equals:
        # A stream without the label may still turn out to be in a wanted environment.
        matchers.append(matcher(label, "=~", any_of([*filter(None, scan.equals["environment"]), ""])))
    return f"{{{', '.join(matchers)}}}"


def _level_stages(scan: Scan) -> list[str]:
    """The LogQL filters for the levels.

    LogQL has no `or` between a label and the text, so there may be two.
    """
    levels = scan.equals.get("level", ())
    wanted = any_of(word for level in SPELLINGS if level in levels for word in SPELLINGS[level])
    others = any_of(word for level in SPELLINGS if level not in levels for word in SPELLINGS[level])
    if not (wanted and others):
        return [""]
    not_stated_otherwise = "".join(f' | {label}!~"(?i)({others})"' for label in _LEVEL_LABELS)
    if not wants_only_problems(scan):
        return [not_stated_otherwise]
    labelled = [f'{label}=~"(?i)({wanted})"' for label in (*_LEVEL_LABELS, _GUESSED_LEVEL)]
    by_label = " or ".join([*labelled, 'exception_type!=""'])
    by_text = json.dumps(f"{MAY_BE_PROBLEM}|{WITHIN_TRACE}")
    return [f" | {by_label}", f' |~ {by_text}{not_stated_otherwise} | {_GUESSED_LEVEL}!~"(?i)({wanted})"']


def _stored(entry: LogEntry, service_label: str) -> StoredLine:
    labels = entry.labels
    stream = labels[service_label], value_of(labels, "instance"), *map(labels.get, _ORIGIN_LABELS)
    return StoredLine((stream, environment_in(labels, None)), entry.time, entry.line, labels)


def every_line(backend: Backend) -> Fetch:
    async def fetch(scan: Scan) -> AsyncIterator[Page]:
        known = await label_names(backend)
        label = _service_label(backend, known)
        selector = _selector(scan, label, known)
        url = backend.link(selector, *bounds(scan))

        def row(line: StoredLine) -> Row:
            labels = line.fields
            metadata = {name: value for name, value in labels.items() if name not in known}
            return log_row(line.text, labels, labels.get(_GUESSED_LEVEL)) | {
                "message": with_fields(line.text, metadata),
                "time": line.time,
                "service": labels[label].rpartition("/")[2] if label == "job" else labels[label],
                "environment": environment_in(labels, backend.environment),
                "url": url,
            }

        joiner = PageJoiner(descending=scan.order != Order("time", descending=False))
        async for batch in batches(backend, [selector + stages for stages in _level_stages(scan)], scan):
            lines = [_stored(entry, label) for entry in batch.lines]
            yield Page(list(map(row, joiner.entries(lines, batch.last))), batch.cut, last=batch.last)

    return fetch


def logs_signal(backend: Backend) -> Table:
    return minding_retention(LOGS.provider(every_line(backend), _KEYS, ORDERS))
