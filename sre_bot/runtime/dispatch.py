"""Decides which queue each piece of work goes on, and puts it there in the transaction that stores it.

An alert's run is handed from stage to stage, and any replica with room takes the next:

    start (first reply and brief) ─────────────────────────┬─ answer (the model)
    start (first reply alone, in a storm) ─ brief ─────────┘

A person's run is one workflow, since its answer is streamed from one process.
"""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

import sqlalchemy as sa
from dbos import DBOS, DBOSClient, EnqueueOptions, error

from sre_bot.config.alerting import Alerting
from sre_bot.domain.base import Clock
from sre_bot.domain.run import Run, UnreadMessage
from sre_bot.domain.watch import Watch
from sre_bot.store.database import Database
from sre_bot.store.intake import Work
from sre_bot.store.schedule import RunProgress, ScheduleRows

APPLICATION = "sre-bot"
# DBOS resumes a workflow only in the version that began it. Ours have no checkpoints to go stale,
# since all progress is in the store, so every release is the same version.
VERSION = "1"

BRIEFS_AT_ONCE = 12
SUMMARY_EVERY = timedelta(seconds=15)
_FIRST_SUMMARY = timedelta(seconds=2)

_MESSAGES, _PEOPLE, _NOTICES, _WATCHES = "messages", "people", "notices", "watches"
_REPLIES, _BRIEFS, _ANSWERS = "replies", "alerts", "answers"
QUEUES = (_MESSAGES, _PEOPLE, _NOTICES, _WATCHES, _REPLIES, _BRIEFS, _ANSWERS)


@dataclass(frozen=True)
class _QueueEntry:
    queue: str
    workflow: str
    id: str
    arguments: tuple[object, ...]
    priority: int = 1
    partition: str | None = None
    """Jobs of one partition run one at a time, in order."""
    delay: timedelta = timedelta(0)


class Dispatch:
    def __init__(self, database: Database, config: Alerting, clock: Clock) -> None:
        self._database = database
        self._config = config
        self._clock = clock
        self._client: DBOSClient | None = None
        self._filled: set[str] = set()
        self.storm_size = min(2 * config.model_slots, config.queue_limit)
        """More alerts than this waiting make a storm."""

    def open(self) -> None:
        """Before DBOS is launched: a queue that is registered after that is first read a second later."""
        self._client = DBOSClient(system_database_engine=self._database.engine, application_name=APPLICATION)
        register, slots = self._client.register_queue, self._config.model_slots
        register(_MESSAGES, partition_concurrency=1)
        register(_NOTICES, partition_concurrency=1, worker_concurrency=16)
        register(_PEOPLE, worker_concurrency=slots)
        register(_WATCHES, worker_concurrency=16)
        register(_REPLIES, worker_concurrency=8)
        register(_BRIEFS, worker_concurrency=BRIEFS_AT_ONCE)
        register(_ANSWERS, worker_concurrency=slots)

    def close(self) -> None:
        if self._client:
            self._client.destroy()

    def put(self, db: sa.Connection, work: Sequence[Work]) -> None:
        """Enqueues each piece of work. A job that is already enqueued is left as it is."""
        schedule = ScheduleRows(db)
        for each in work:
            if job := self._job(schedule, each):
                self._enqueue(db, job)
            if (
                isinstance(each, Run)
                and each.kind == "alert"
                and schedule.begins_storm(each, self.storm_size)
            ):
                self._enqueue(db, _summary(each.id, 0, _FIRST_SUMMARY))

    def put_summary(self, db: sa.Connection, storm: str, turn: int) -> None:
        self._enqueue(db, _summary(storm, turn, SUMMARY_EVERY))

    async def wake(self) -> None:
        """Spares this replica the wait for DBOS's next look at the queues that were given work."""
        while self._filled:
            wake_queue(self._filled.pop())

    def _job(self, schedule: ScheduleRows, work: Work) -> _QueueEntry | None:
        if isinstance(work, UnreadMessage):
            return _QueueEntry(
                _MESSAGES, "read", work.key, (work.key,), priority=_arrival(), partition=work.channel
            )
        if isinstance(work, Watch):
            delay = work.due_at - self._clock() if work.due_at else timedelta(0)
            return _QueueEntry(_WATCHES, "look", f"{work.id}:{work.turn}", (work.id, work.turn), delay=delay)
        if work.kind == "notice":
            return _QueueEntry(
                _NOTICES, "run", work.id, (work.id,), priority=_arrival(), partition=work.investigation_id
            )
        if work.by_person:
            return _QueueEntry(_PEOPLE, "run", work.id, (work.id,))
        return self._alert_job(schedule, schedule.progress(work.investigation_id), work)

    def _alert_job(
        self, schedule: ScheduleRows, incident: Sequence[RunProgress], run: Run
    ) -> _QueueEntry | None:
        """None while the run must wait for an earlier run of its incident, whose end enqueues it.

        Waiting on a queue instead would hold a place that the earlier run may need.
        """
        at = next((at for at, each in enumerate(incident) if each.run.id == run.id), None)
        if at is None:
            return None
        stage, earlier, priority = incident[at].stage, incident[:at], _priority(run)
        staged = f"{run.id}:{stage}"
        if stage == "stopped":
            return _QueueEntry(_PEOPLE, "run", staged, (run.id, stage))
        if stage == "answer":
            if any(each.is_answering or _priority(each.run) <= priority for each in earlier):
                return None
            is_scarce = schedule.waiting_alerts() > self._config.model_slots
            return _QueueEntry(_ANSWERS, "run", staged, (run.id, stage, is_scarce), priority)
        if stage == "brief":
            return _QueueEntry(_BRIEFS, "run", staged, (run.id, stage), priority)
        if follows_earlier_brief(run):
            is_held = any(not each.is_briefed for each in earlier)
            return None if is_held else _QueueEntry(_BRIEFS, "run", run.id, (run.id,), priority)
        is_crowded = schedule.waiting_alerts(unbriefed=True) > BRIEFS_AT_ONCE
        return _QueueEntry(
            _REPLIES if is_crowded else _BRIEFS, "run", run.id, (run.id, stage, is_crowded), priority
        )

    def _enqueue(self, db: sa.Connection, job: _QueueEntry) -> None:
        assert self._client is not None, "the queues are opened before anything is taken in"
        options = EnqueueOptions(
            workflow_name=job.workflow,
            workflow_id=job.id,
            queue_name=job.queue,
            app_version=VERSION,
            priority=job.priority,
        )
        if job.partition:
            options["queue_partition_key"] = job.partition
        if job.delay > timedelta(0):
            options["delay_seconds"] = job.delay.total_seconds()
        self._client.enqueue_in_transaction(db, options, *job.arguments, queue=job.queue)
        self._filled.add(job.queue)


def follows_earlier_brief(run: Run) -> bool:
    """True for an update to an incident's brief, and for a run that is shown in another run's thread."""
    return run.kind == "update" or (run.place is None and run.points_to is not None)


def wake_queue(name: str) -> None:
    """Makes DBOS poll the queue now. While it shuts down there is nothing to wake."""
    with suppress(error.DBOSException):
        DBOS.wake_queue(name)


def _arrival() -> int:
    """A priority that keeps a partition in order. Before SQLite 3.42, DBOS times a job only to the second."""
    return time.time_ns() // 10**6 % (2**31 - 1) + 1


def _priority(run: Run) -> int:
    return run.alert.priority if run.alert else 1


def _summary(storm: str, turn: int, delay: timedelta) -> _QueueEntry:
    key = f"storm:{storm}"
    return _QueueEntry(_NOTICES, "summarise", f"{key}:{turn}", (storm, turn), partition=key, delay=delay)
