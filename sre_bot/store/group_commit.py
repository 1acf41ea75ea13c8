"""SQLite's one writer. Writes that arrive while it is busy share its next transaction."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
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
        """Resolves once it is committed. Work that raises is undone, and the rest of its group stands."""
        write = _Write(work, asyncio.get_running_loop().create_future())
        self._waiting.append(write)
        if not self._is_busy:
            self._start_group()
        return write.done

    def close(self) -> None:
        self._thread.shutdown()
        if self._connection:
            self._connection.close()

    def _start_group(self) -> None:
        group = [write for write in self._waiting if not write.done.cancelled()]
        self._waiting, self._is_busy = [], bool(group)
        if group:
            committing = asyncio.get_running_loop().run_in_executor(self._thread, self._commit, group)
            committing.add_done_callback(partial(self._finish_group, group))

    def _finish_group(self, group: Sequence[_Write], committing: asyncio.Future[None]) -> None:
        for write in group:
            if write.done.cancelled():
                continue
            if error := write.error or committing.exception():
                write.done.set_exception(error)
            else:
                write.done.set_result(write.result)
        self._start_group()

    def _commit(self, group: Sequence[_Write]) -> None:
        db = self._connection = self._connection or self._engine.connect()
        with db.begin():
            db.exec_driver_sql("BEGIN IMMEDIATE")
            for write in group:
                # Through SQLAlchemy, this would cost as much as a small write.
                db.connection.cursor().execute("SAVEPOINT write")
                try:
                    write.result = write.work(db)
                except Exception as error:
                    write.error = error
                    db.exec_driver_sql("ROLLBACK TO write")
