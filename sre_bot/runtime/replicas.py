"""Keeps this replica known to be alive, and picks up what dead ones left."""

import asyncio
import fcntl
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, nullcontext, suppress
from datetime import timedelta
from pathlib import Path

from sqlalchemy.exc import SQLAlchemyError

from sre_bot.domain.base import UserError
from sre_bot.runtime.dispatch import Dispatch
from sre_bot.runtime.queues import Queues
from sre_bot.store.database import Database
from sre_bot.store.heartbeats import Heartbeats
from sre_bot.store.intake import take_in
from sre_bot.store.schedule import Schedule

HEARTBEAT_SECONDS = 2
DEAD_AFTER = timedelta(seconds=15)

log = logging.getLogger(__name__)


class Replica:
    """DBOS hands a dead replica's jobs to the others when told to, but does not know who is dead."""

    def __init__(self, database: Database, queues: Queues, dispatch: Dispatch) -> None:
        self._database = database
        self._schedule = Schedule(database)
        self._heartbeats = Heartbeats(database)
        self._queues = queues
        self._dispatch = dispatch
        self._heard_at = time.monotonic()
        self._inode = _inode(database.file)

    async def in_touch(self) -> bool:
        """Whether the database has taken a heartbeat lately."""
        return self._has_its_file() and time.monotonic() - self._heard_at < DEAD_AFTER.total_seconds()

    def _has_its_file(self) -> bool:
        """SQLite goes on writing to a file that was deleted or replaced, and all of that is lost at exit."""
        return _inode(self._database.file) == self._inode

    @asynccontextmanager
    async def running(self, drain_seconds: float) -> AsyncIterator[None]:
        queues = self._queues
        await self._heartbeats.join(queues.replica)
        async with repeating(self._beat, HEARTBEAT_SECONDS):
            await queues.start()
            patience = 0.0
            try:
                await self._enqueue_missing()
                await self._pick_up()
                # On SQLite there is no other replica that could die.
                async with (
                    nullcontext() if self._database.file else repeating(self._pick_up, HEARTBEAT_SECONDS)
                ):
                    yield
                began = time.monotonic()
                await queues.handed_out(max(drain_seconds / 3, 2))
                patience = max(drain_seconds - (time.monotonic() - began), 0)
            finally:
                await queues.stop(patience)
        # Leaving spares the other replicas the wait for missed heartbeats.
        with suppress(SQLAlchemyError):
            await self._heartbeats.leave(queues.replica)

    async def _enqueue_missing(self) -> None:
        """An older release stored a run before it enqueued it, and may have died in between."""
        unfinished = await self._schedule.unfinished()
        held = await self._queues.held()
        missing = [run for run in unfinished if run.id not in held]
        await take_in(self._database, lambda intake: intake.work.extend(missing), self._dispatch)

    async def _beat(self) -> None:
        if not await self._heartbeats.beat(self._queues.replica):
            log.warning("this replica was silent for too long, and its runs go to the others")
            await self._queues.abandon()
            await self._heartbeats.join(self._queues.replica)
            await self._queues.take_over([self._queues.replica])
        self._heard_at = time.monotonic()

    async def _pick_up(self) -> None:
        # Read in this order, a replica that starts in between is not taken for dead.
        holders = await self._queues.holders()
        living = (
            {self._queues.replica} if self._database.file else await self._heartbeats.survivors(DEAD_AFTER)
        )
        if dead := holders - living:
            await self._queues.take_over(dead)


def _inode(file: Path | None) -> int | None:
    with suppress(OSError):
        return file.stat().st_ino if file else None
    return None


@asynccontextmanager
async def repeating(chore: Callable[[], Awaitable[object]], seconds: float) -> AsyncIterator[asyncio.Event]:
    """Does a chore now and then again and again. The event is set after its first try."""
    tried = asyncio.Event()

    async def repeat() -> None:
        while True:
            try:
                await chore()
            except Exception as error:
                log.warning("a background task failed and will be tried again", extra={"error": repr(error)})
            tried.set()
            await asyncio.sleep(seconds)

    task = asyncio.create_task(repeat())
    try:
        yield tried
    finally:
        task.cancel()
        await asyncio.wait([task])


@contextmanager
def sole_bot_on(file: Path | None) -> Iterator[None]:
    """Whoever holds this lock on a SQLite database knows that every earlier bot is dead."""
    if file is None:
        yield
        return
    lock = file.with_name(f"{file.name}.lock")
    lock.touch(mode=0o600)
    with lock.open() as held:
        try:
            fcntl.flock(held, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise UserError(
                f"another sre-bot is running on {file}; replicas need PostgreSQL in SRE_DATABASE_URL"
            ) from None
        yield
