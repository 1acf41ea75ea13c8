"""Kubernetes: workloads, events, rollouts and logs in the allowed namespaces."""

import asyncio

from sre_bot.domain.base import UserError, utc_now
from sre_bot.sources.manifest.api import Api
from sre_bot.sources.table import Source
from sre_bot.sources.vendors.kubernetes.cluster import Cluster
from sre_bot.sources.vendors.kubernetes.logs import logs_signal, logs_table
from sre_bot.sources.vendors.kubernetes.signals import signals
from sre_bot.sources.vendors.kubernetes.tables import tables


def build(api: Api) -> Source:
    cluster = Cluster(api)
    if not cluster.namespaces or any("*" in name for name in cluster.namespaces):
        raise UserError("SRE_KUBERNETES_NAMESPACES must name each namespace, as in shop,payments")
    allowed = ", ".join(cluster.namespaces)

    async def check() -> str:
        found = await asyncio.gather(*(cluster.items("pods", name, utc_now()) for name in cluster.namespaces))
        return f"connected: {sum(map(len, found))} pods in {allowed}"

    return Source(
        api.context.name,
        api.label,
        check,
        [*tables(cluster), logs_table(cluster)],
        [*signals(cluster), logs_signal(cluster)],
        f"Namespaces: {allowed}. pods has a row for each container.",
        cluster.close,
    )
