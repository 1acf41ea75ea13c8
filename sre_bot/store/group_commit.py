"""SQLite's one writer. Writes that arrive while it is busy share its next transaction."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeVar

import sqlalchemy as sa

T = TypeVar("T")


@dataclass
class _Write:
    work: Callable[[sa.Connection], Any]
    done: asyncio.Future[Any]
    result: Any = None
    error: Exception | None = None


class GroupCommit:
    """In a storm, committing each small write alone and waking a thread for it costs more than the write."""

    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        self._thread = ThreadPoolExecutor(1, "store-write")
        self._waiting: list[_Write] = []
        self._is_busy = False
        self._connection: sa.Connection | None = None
        """Its own, because SQLite drops a connection's cached pages whenever another has written."""

    def write(self, work: Callable[[sa.Connection], T]) -> asyncio.Future[T]:
        """Resolves once it is committed. If another write of its group fails, `work` is run again alone."""
        write = _Write(work, asyncio.get_running_loop().create_future())
        self._waiting.append(write)
        if not self._is_busy:
            self._start_group()
        return write.done

    async def close(self) -> None:
        """Commits what is waiting first."""
        while self._is_busy:
            await asyncio.wait([self.write(lambda db: None)])
        await asyncio.to_thread(self._thread.shutdown)
        self._disconnect()

    def _start_group(self) -> None:
        """Callbacks, since a task would add turns of a busy event loop to every write."""
        group, self._waiting = [write for write in self._waiting if not write.done.cancelled()], []
        if group:
            later = asyncio.get_running_loop().call_soon_threadsafe
            committing = self._thread.submit(self._commit, group)
            committing.add_done_callback(lambda _: later(self._finish_group, group))
            self._is_busy = True

    def _finish_group(self, group: Sequence[_Write]) -> None:
        for write in (write for write in group if not write.done.cancelled()):
            if write.error:
                write.done.set_exception(write.error)
            else:
                write.done.set_result(write.result)
        self._is_busy = False
        self._start_group()

    def _commit(self, group: Sequence[_Write]) -> None:
        """Savepoints would spare the second try, but SQLite copies each page they change to a temp file."""
        try:
            db = self._connection = self._connection or self._engine.connect()
            with db.begin():
                db.exec_driver_sql("BEGIN IMMEDIATE")
                for write in group:
                    write.result = write.work(db)
        except Exception as error:
            # A COMMIT that fails can leave its transaction open, with the write lock.
            self._disconnect()
            if len(group) == 1:
                group[0].error = error
                return
            for write in group:
                self._commit([write])

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.invalidate()
            self._connection = None
