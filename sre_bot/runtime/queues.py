"""Runs DBOS, which holds each job until it has ended, and hands it to one replica that has room."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Any
from uuid import uuid4

from dbos import DBOS, WorkflowStatus
from sqlalchemy.exc import SQLAlchemyError

from sre_bot.domain.base import utc_now
from sre_bot.domain.run import Stage
from sre_bot.intake import metrics
from sre_bot.runtime.dispatch import APPLICATION, QUEUES, VERSION, Dispatch, wake_queue
from sre_bot.runtime.handovers import ScheduledHandover
from sre_bot.runtime.retries import patiently
from sre_bot.store.database import Database

_SETTLING_SECONDS = 0.01
"""DBOS counts a workflow as running until a moment after it has returned."""

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class JobHandlers:
    """What the workflows do."""

    run: Callable[[str, Stage, bool], Awaitable[None]]
    look: Callable[[str, int], Awaitable[None]]
    read: Callable[[str], Awaitable[None]]
    summarise: Callable[[str, int], Awaitable[None]]
    drop_old_rows: Callable[[], Awaitable[None]]
    handover: ScheduledHandover | None = None


class Queues:
    """A process has one, because it has one DBOS."""

    current: "Queues"

    def __init__(self, database: Database, dispatch: Dispatch, handlers: JobHandlers) -> None:
        self.replica = uuid4().hex
        self.handlers = handlers
        self._database = database
        self._dispatch = dispatch
        self._active: dict[asyncio.Task[Any], bool] = {}
        """The jobs in hand, each with whether it may enqueue more work."""
        self._closed = False

    async def start(self) -> None:
        Queues.current = self
        # With a handler of its own it would write past our format and redaction.
        logging.getLogger("dbos").handlers = [logging.NullHandler()]
        url = self._database.url.render_as_string(hide_password=False)
        await asyncio.to_thread(DBOS.migrate, url)
        await asyncio.to_thread(self._dispatch.open)
        DBOS(
            config={
                "name": APPLICATION,
                "system_database_url": url,
                "system_database_engine": self._database.engine,
                "application_version": VERSION,
                "executor_id": self.replica,
                "log_level": "WARNING",
                "max_executor_threads": 16,
                # We send no messages between workflows, but stopping waits out one of these polls.
                "use_listen_notify": False,
                "notification_listener_polling_interval_sec": 0.2,
            }
        )
        # Launched on this thread, so that workflows run on this event loop.
        DBOS.launch()
        await DBOS.apply_schedules_async(
            [
                {"schedule_name": "forget", "workflow_fn": _forget, "schedule": "* * * * *"},
                {"schedule_name": "retention", "workflow_fn": _retention, "schedule": "0 * * * *"},
            ]
        )
        await self._schedule_handover()
        # A bot that never runs on the hour must still clear what is due.
        await DBOS.start_workflow_async(_retention, utc_now(), None)

    async def _schedule_handover(self) -> None:
        """A schedule stays in the database, so one that is no longer configured is taken out."""
        config = self.handlers.handover.config if self.handlers.handover else None
        if config is None or config.schedule is None:
            await DBOS.delete_schedule_async("handover")
            return
        zone = config.time_zone.key if config.time_zone else None
        await DBOS.apply_schedules_async(
            [
                {
                    "schedule_name": "handover",
                    "workflow_fn": _hand_over,
                    "schedule": config.schedule,
                    "cron_timezone": zone,
                }
            ]
        )

    async def stop(self, drain_seconds: float) -> None:
        """Takes no more jobs, and gives those in hand this long. The rest stay for the next replica."""
        loop = asyncio.get_running_loop()
        # DBOS stops reading the queues at once, and keeps its database until the runs have gone.
        grace = int(drain_seconds) + 5 if self._active else 0
        self._closed = not self._active
        with ThreadPoolExecutor(1) as thread:
            stopping = loop.run_in_executor(
                thread, lambda: DBOS.destroy(workflow_completion_timeout_sec=grace)
            )
            try:
                await asyncio.wait([stopping], timeout=drain_seconds)
            finally:
                self._closed = True
                await self.abandon()
                await stopping
                self._dispatch.close()
                # DBOS has made its own threads the loop's default, and has now shut them down.
                loop.set_default_executor(ThreadPoolExecutor())

    async def handed_out(self, seconds: float) -> None:
        """Waits, for this long at most, until every accepted run has reached its last stage."""
        # A bot is often stopped because its database has gone.
        with suppress(TimeoutError, SQLAlchemyError):
            async with asyncio.timeout(seconds):
                calm = 0
                while calm < 2:
                    is_calm = not any(self._active.values()) and not await _workflows("ENQUEUED")
                    calm = calm + 1 if is_calm else 0
                    await asyncio.sleep(0.05)

    async def lull(self, seconds: float) -> None:
        """Waits, for this long at most, until no job is in hand."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self._active:
                    await asyncio.wait(set(self._active))
                    await asyncio.sleep(0.1)

    async def abandon(self) -> None:
        tasks = list(self._active)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def held(self) -> set[str]:
        """The ids of the runs that have a workflow."""
        going = await _workflows("DELAYED", "ENQUEUED", "PENDING")
        return {workflow.workflow_id.partition(":")[0] for workflow in going}

    async def holders(self) -> set[str]:
        """The replicas, living or dead, that have jobs in hand."""
        held = await _workflows("PENDING")
        return {workflow.executor_id for workflow in held if workflow.executor_id}

    async def take_over(self, replicas: Collection[str]) -> None:
        recovered = await DBOS.recover_workflows_async(list(replicas))
        log.info("picked up unfinished runs", extra={"runs": len(recovered)})
        for name in QUEUES:
            wake_queue(name)

    async def do(self, queue: str | None, job: Callable[[], Awaitable[None]], hands_on: bool = False) -> None:
        """Runs a job that came from `queue`, or from a schedule. One that `hands_on` may enqueue more work.

        Raises nothing, because DBOS would store the exception, and its text is not redacted.
        """
        if self._closed:
            raise asyncio.CancelledError
        task = asyncio.current_task()
        assert task is not None
        self._active[task] = hands_on
        try:
            async for attempt in patiently():
                with attempt:
                    await job()
        except Exception:
            log.exception("a job was given up", extra={"job": DBOS.workflow_id})
        finally:
            del self._active[task]
            if queue:
                # The job's end makes room on its queue.
                later = task.get_loop().call_later
                task.add_done_callback(lambda _: later(_SETTLING_SECONDS, wake_queue, queue))


@DBOS.workflow(name="run", max_recovery_attempts=None)
async def _run(
    run_id: str, stage: Stage = "start", is_crowded: bool = False, queue: str | None = None
) -> None:
    job = partial(Queues.current.handlers.run, run_id, stage, is_crowded)
    with metrics.ACTIVE.track_inprogress():
        await Queues.current.do(queue, job, hands_on=stage != "answer")


@DBOS.workflow(name="look", max_recovery_attempts=None)
async def _look(watch_id: str, turn: int, queue: str | None = None) -> None:
    await Queues.current.do(queue, partial(Queues.current.handlers.look, watch_id, turn))


@DBOS.workflow(name="read", max_recovery_attempts=None)
async def _read(key: str, queue: str | None = None) -> None:
    await Queues.current.do(queue, partial(Queues.current.handlers.read, key), hands_on=True)


@DBOS.workflow(name="summarise", max_recovery_attempts=None)
async def _summarise(storm: str, turn: int, queue: str | None = None) -> None:
    await Queues.current.do(queue, partial(Queues.current.handlers.summarise, storm, turn))


@DBOS.workflow(name="retention")
async def _retention(_time: datetime, _context: Any) -> None:
    await Queues.current.do(None, Queues.current.handlers.drop_old_rows)


@DBOS.workflow(name="handover")
async def _hand_over(time: datetime, _context: Any) -> None:
    if handover := Queues.current.handlers.handover:
        await Queues.current.do(None, partial(handover.post, time))


@DBOS.workflow(name="forget")
async def _forget(_time: datetime, _context: Any) -> None:
    await _delete_finished()


@DBOS.step()
async def _delete_finished() -> None:
    await DBOS.delete_workflows_async([workflow.workflow_id for workflow in await _workflows("SUCCESS")])


async def _workflows(*statuses: str) -> list[WorkflowStatus]:
    return await DBOS.list_workflows_async(
        status=list(statuses), limit=10_000, load_input=False, load_output=False
    )
