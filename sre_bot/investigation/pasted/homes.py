"""Finds the source that a link's host belongs to, so that a staging link never queries production."""

import re
from collections.abc import Iterator, Mapping
from urllib.parse import urlsplit

from sre_bot.config.settings import Settings

_VENDORS = {"DD": "datadog", **{name.upper(): name for name in ("prometheus", "grafana", "sentry", "github")}}
_HOSTED = {
    "datadog": re.compile(r"(?:.+\.)?(?:datadoghq\.(?:com|eu)|ddog-gov\.com)"),
    "sentry": re.compile(r"(?:.+\.)?sentry\.io"),
    "github": re.compile(r"(?:www\.)?github\.com"),
}


def home_of(host: str, settings: Settings) -> tuple[str, str] | None:
    """The vendor, and the schema of its source."""
    groups = [(name, entry.settings) for name, entry in settings.config.sources.items()]
    for schema, given in [*groups, (None, settings.environment)]:
        for vendor, known in _hosts(given):
            if host == known:
                return vendor, schema or vendor
    return next(((vendor, vendor) for vendor, hosted in _HOSTED.items() if hosted.fullmatch(host)), None)


def _hosts(given: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    for name, value in given.items():
        if name.endswith("_URL") and (vendor := _VENDORS.get(name.partition("_")[0])):
            yield vendor, urlsplit(value).netloc.rpartition("@")[2].lower()
