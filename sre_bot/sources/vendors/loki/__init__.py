"""Loki: LogQL for lines and for counts."""

from sre_bot.sources.manifest.api import Api
from sre_bot.sources.table import Source
from sre_bot.sources.vendors.loki.logs import logs_signal
from sre_bot.sources.vendors.loki.tables import labels_table, logs_table, metrics_table
from sre_bot.sources.vendors.prometheus.client import Backend


def build(api: Api) -> Source:
    # Loki has no web pages of its own to link to.
    backend = Backend(api.http, api.context, lambda *_: None, api.settings.get("LOKI_ENVIRONMENT"))
    tables = [logs_table(backend), metrics_table(backend), labels_table(backend)]
    return api.source(tables, [logs_signal(backend)])
