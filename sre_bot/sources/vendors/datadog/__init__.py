"""Datadog: the parts that need code rather than the manifest."""

import re

from yarl import URL

from sre_bot.sources.manifest.api import Api
from sre_bot.sources.table import Source
from sre_bot.sources.vendors.datadog.alerts import alerts_signal
from sre_bot.sources.vendors.datadog.catalog import ServiceCatalog
from sre_bot.sources.vendors.datadog.changes import changes_signal
from sre_bot.sources.vendors.datadog.logs import DatadogLogs
from sre_bot.sources.vendors.datadog.metrics import Metrics
from sre_bot.sources.vendors.datadog.search import searchable
from sre_bot.sources.vendors.datadog.service_metrics import ServiceMetrics
from sre_bot.sources.vendors.datadog.spans import apm_signal

_SITE = re.compile(r"(?:(?:us|ap|uk)\d+\.)?(?:datadoghq\.(?:com|eu)|ddog-gov\.com)$")


def build(api: Api) -> Source:
    api = _with_addresses(api)
    logs, measured = DatadogLogs(api), ServiceMetrics(api.http)
    catalog, metrics = ServiceCatalog(api, measured), Metrics(api, logs, measured)
    spans = searchable(api.table("spans"), service="service", environment="env", trace_id="trace_id")
    events = searchable(api.table("events"), service="service", environment="env")
    return api.source(
        tables=[logs.table, spans, events, metrics.table(), *catalog.tables()],
        signals=[
            alerts_signal(api.table("monitors")),
            logs.signal(),
            metrics.signal(),
            apm_signal(api),
            changes_signal(events),
            *catalog.signals(),
        ],
    )


def _with_addresses(api: Api) -> Api:
    """People paste the site from their browser, or set only the API's address."""
    settings = api.settings
    typed = settings["DD_SITE"]
    site = _site_in(typed.split("://")[-1].split("/")[0]) or typed
    api_url = settings["DD_API_URL"].replace(f"//api.{typed}", f"//api.{site}")
    site = _site_in(URL(api_url).host or "") or site
    app_url = f"https://app.{site}" if site.count(".") == 1 else f"https://{site}"
    addresses = {"DD_API_URL": api_url, "DD_APP_URL": settings.get("DD_APP_URL", app_url).rstrip("/")}
    return api.with_settings(addresses)


def _site_in(host: str) -> str | None:
    match = _SITE.search(host.lower())
    return match[0] if match else None
