"""`sre.logs` from Loki, whatever its streams call a service."""

from collections.abc import AsyncIterator, Sequence

from sre_bot.sources.label_sets import ENVIRONMENT_LABELS, any_of, environment_in, matcher
from sre_bot.sources.log_levels import SPELLINGS, level_named, level_of
from sre_bot.sources.scans import bounds
from sre_bot.sources.signals import LOGS
from sre_bot.sources.table import Key, Page, Row, Scan, SourceError, Table
from sre_bot.sources.vendors.loki.client import ORDERS, Entry, label_names, pages
from sre_bot.sources.vendors.prometheus.client import Backend

_SERVICE_LABELS = ("service_name", "service", "app", "container", "job")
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


def _level_filters(levels: Sequence[str]) -> str:
    """Drops only the lines whose labels give another level. The text decides for the rest."""
    wanted = any_of(word for level in SPELLINGS if level in levels for word in SPELLINGS[level])
    others = any_of(word for level in SPELLINGS if level not in levels for word in SPELLINGS[level])
    if not (wanted and others):
        return ""
    return f' | level!~"(?i)({others})" | level=~"(?i)({wanted})" or detected_level!~"(?i)({others})"'


def logs_signal(backend: Backend) -> Table:
    async def fetch(scan: Scan) -> AsyncIterator[Page]:
        known = await label_names(backend)
        label = _service_label(backend, known)
        query = _selector(scan, label, known) + _level_filters(scan.equals.get("level", ()))
        url = backend.link(query, *bounds(scan))

        def row(entry: Entry) -> Row:
            labels = entry.labels
            level = level_named(labels.get("level")) or level_named(labels.get("detected_level"))
            return {
                "time": entry.time,
                "service": labels[label].rpartition("/")[2] if label == "job" else labels[label],
                "environment": environment_in(labels, backend.environment),
                "level": level or level_of(entry.line),
                "message": entry.line,
                "url": url,
            }

        async for page in pages(backend, query, scan, row):
            yield page

    return LOGS.provider(fetch, _KEYS, ORDERS)
