"""Puts the whole bot together."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass

import pyarrow as pa

from sre_bot.app.wiring import open_data, redactor_for
from sre_bot.config.settings import Settings
from sre_bot.domain.base import Clock, utc_now
from sre_bot.intake.inbox import Inbox
from sre_bot.intake.topology import WarmTopology
from sre_bot.investigation.loop import Investigator
from sre_bot.runtime.dispatch import Dispatch
from sre_bot.runtime.handovers import ScheduledHandover
from sre_bot.runtime.queues import JobHandlers, Queues
from sre_bot.runtime.replicas import Replica, repeating, sole_bot_on
from sre_bot.runtime.storms import StormSummary
from sre_bot.runtime.worker import Worker
from sre_bot.slack.app import connect_slack
from sre_bot.store.archive import Archive
from sre_bot.store.store import Store, open_store
from sre_bot.watches.watcher import Watcher
from sre_bot.web.server import Probes, serve
from sre_bot.web.webhook import Webhook

DRAIN_SECONDS = 45
_TOPOLOGY_REFRESH_SECONDS = 600
_TOPOLOGY_WAIT_SECONDS = 3
_RELEASE_SECONDS = 5
_RELEASE_WAIT_SECONDS = 30

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Bot:
    store: Store
    inbox: Inbox
    port: int
    model: str | None
    queues: Queues


@asynccontextmanager
async def running_bot(
    settings: Settings, clock: Clock = utc_now, drain_seconds: float = DRAIN_SECONDS
) -> AsyncIterator[Bot]:
    """Leaving it stops intake and lets runs finish. After an exception they are left for the next start."""
    config, redactor = settings.config, redactor_for(settings)
    webhook, probes = Webhook(settings.webhook_token, redactor), Probes()
    async with AsyncExitStack() as stack:
        enter = stack.enter_async_context
        port = await enter(serve(settings, webhook, probes))
        store = await enter(open_store(settings))
        stack.enter_context(sole_bot_on(store.database.file))
        slack = await enter(connect_slack(settings, store, redactor, clock))
        data = await enter(open_data(settings, store=store))
        topology = WarmTopology(data.services)
        topology_read = await enter(repeating(lambda: topology.refresh(data), _TOPOLOGY_REFRESH_SECONDS))
        outside = None
        if config.mcp_servers:
            from sre_bot.mcp.upstream.servers import OutsideServers

            outside = await enter(OutsideServers(config.mcp_servers, data))
        investigator = await enter(
            Investigator(settings, data, store, clock, outside=outside, download=slack.surface.download)
        )
        await investigator.prepare()

        dispatch, archive = Dispatch(store.database, config.alerts, clock), Archive(store.database)
        home = await slack.surface.home_scope()
        scopes = {service: channel.scope for service, channel in slack.channels.of_services.items()}
        inbox = Inbox(
            store,
            dispatch,
            redactor,
            topology,
            config.alerts,
            home,
            clock,
            config.watch,
            scopes,
            investigator.translator,
        )
        handover_channel = slack.channels.handover or slack.channels.home
        messages = slack.message_listener(inbox, data.sources)
        watcher = Watcher(store, data, config.watch, dispatch, clock)
        worker = Worker(store, dispatch, investigator, watcher, slack.surface, topology, redactor, clock)
        handlers = JobHandlers(
            run=worker.carry_out,
            look=watcher.look,
            read=messages.read_stored,
            summarise=StormSummary(store.database, dispatch, slack.surface, home).update,
            drop_old_rows=lambda: archive.drop_rows(clock() - config.keep_rows),
            handover=ScheduledHandover(
                store, slack.surface, config.handover, handover_channel.id, handover_channel.scope
            ),
        )
        queues = Queues(store.database, dispatch, handlers)
        replica = Replica(store.database, queues, dispatch)
        await enter(replica.running(drain_seconds))

        with suppress(TimeoutError):
            await asyncio.wait_for(topology_read.wait(), _TOPOLOGY_WAIT_SECONDS)
        await enter(slack.listening(inbox, messages))
        stack.enter_context(webhook.delivering_to(inbox))
        probes.healthy["slack"] = slack.alive
        probes.ready.update(slack=slack.ready, database=replica.in_touch)
        yield Bot(store, inbox, port, investigator.model_name, queues)


async def run_until_signalled(settings: Settings) -> None:
    """The first SIGTERM or Ctrl-C drains. A second, or one during the start, stops at once."""
    started, stopping = asyncio.Event(), asyncio.Event()

    async def serve_until_stopped() -> None:
        async with running_bot(settings) as bot, repeating(lambda: _release_memory(bot), _RELEASE_SECONDS):
            tune_interpreter()
            started.set()
            log.info("started", extra={"port": bot.port, "model": bot.model or "none"})
            if bot.model is None:
                log.warning("no model is set, so answers come from the brief alone")
            await stopping.wait()
            log.info("draining")

    def on_signal() -> None:
        if stopping.is_set() or not started.is_set():
            serving.cancel()
        stopping.set()

    serving = asyncio.create_task(serve_until_stopped())
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, on_signal)
    with suppress(asyncio.CancelledError):
        await serving
    log.info("stopped")


def tune_interpreter() -> None:
    """Tunes memory and threading for the whole process. Call it once the bot has started."""
    # Arrow's own allocator keeps what each thread has freed, some 100 MB after a storm.
    pa.set_memory_pool(pa.system_memory_pool())
    # Objects made at start-up are never freed, and rescanning them would stall the event loop.
    gc.collect()
    gc.freeze()
    gc.set_threshold(100_000, 5, 5)
    # While the loop is busy, a database thread waits this long for the GIL after each statement.
    sys.setswitchinterval(0.0005)


async def _release_memory(bot: Bot) -> None:
    """Frees dead Arrow tables, whose size does not trigger the collector, and returns memory to the OS."""
    # Collecting stalls the event loop, longest in a storm.
    await bot.queues.lull(_RELEASE_WAIT_SECONDS)
    gc.collect()
    await asyncio.to_thread(pa.system_memory_pool().release_unused)
