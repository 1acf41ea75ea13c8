"""A few DuckDB subprocesses: one while queries keep coming, and more only while slow queries hold the others.

Queries are piped to a worker in advance. Handing them over one by one would cost each several turns of
the event loop, and in a storm those turns are long.
"""

from __future__ import annotations

import asyncio
import json
import os
import re
import signal
import sys
import time
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sre_bot.config.limits import SqlLimits
from sre_bot.domain.packing import unpack
from sre_bot.sql.errors import OverLimit, QueryError
from sre_bot.sql.sandbox import worker

if TYPE_CHECKING:
    import pyarrow as pa

READS_CLOCK = re.compile(r"now|today|ago|\bage\b|current_|localtime|transaction_", re.IGNORECASE)
_MAX_RESULT_ROWS = 2_000_000
_MAX_WORKERS = 4
_QUERIES_AHEAD = 64
_BYTES_AHEAD = 2**21
_BLOATED_MB = 220
_IDLE_MB = 100
_IDLE_SECONDS = 600
_TICK_SECONDS = 0.1
_SLOW_TICKS = 4
"""A query is slow after this many ticks. By the clock, a stalled event loop would make all look slow."""


@dataclass(frozen=True)
class Output:
    table: pa.Table
    cut: bool
    """The result was too large, and this is its beginning."""


@dataclass(eq=False)
class _Query:
    message: list[bytes | memoryview]
    seconds: float
    outcome: asyncio.Future[Output]

    def settle(self, outcome: Output | QueryError) -> None:
        if self.outcome.done():
            return
        if isinstance(outcome, Output):
            self.outcome.set_result(outcome)
        else:
            self.outcome.set_exception(outcome)


@dataclass(eq=False)
class _Worker:
    process: asyncio.subprocess.Process | None = None
    spawned: asyncio.Event = field(default_factory=asyncio.Event)
    ready: bool = False
    is_retiring: bool = False
    """It takes no more queries, as it holds too much memory or its database has failed."""
    queries: deque[_Query] = field(default_factory=deque)
    since: float = 0
    ticks: int = 0
    """`since` is when its current query began, and `ticks` how long that has run."""

    @property
    def available(self) -> bool:
        return not self.is_retiring and self.ticks < _SLOW_TICKS

    def has_room(self) -> bool:
        assert self.process and self.process.stdin
        unsent = self.process.stdin.transport.get_write_buffer_size()
        return len(self.queries) < _QUERIES_AHEAD and unsent < _BYTES_AHEAD

    def send(self, query: _Query) -> None:
        assert self.process and self.process.stdin
        if not self.queries:
            self.since = time.monotonic()
        self.queries.append(query)
        self.process.stdin.write(b"".join(query.message))

    async def receive(self) -> tuple[dict[str, Any], list[pa.Table]]:
        assert self.process and self.process.stdout
        read = self.process.stdout.readexactly
        header = json.loads(await read(int.from_bytes(await read(4))))
        return header, [unpack(await read(size)) for size in header["sizes"]]

    @property
    def resident_mb(self) -> float:
        """0 where there is no /proc."""
        try:
            status = Path(f"/proc/{self.process.pid}/status").read_text() if self.process else ""
        except OSError:
            return 0
        return worker.sizes_mb(status).get("VmRSS", 0)

    def kill(self) -> None:
        # Process.kill() also reaps the child, behind the back of asyncio's watcher.
        if self.process and self.process.returncode is None:
            with suppress(ProcessLookupError):
                os.kill(self.process.pid, signal.SIGKILL)


class Workers:
    def __init__(self, limits: SqlLimits) -> None:
        self._limits = limits
        self._workers: list[_Worker] = []
        self._queue: deque[_Query] = deque()
        self._parked: list[_Query] = []
        """Slow queries that were killed to free the last worker. They restart when another slow one ends."""
        self._tasks: set[asyncio.Task[None]] = set()
        self._timer: asyncio.TimerHandle | None = None
        self._idle_timer: asyncio.TimerHandle | None = None
        """Stops the workers once no query has come for a while. None while no worker is wanted."""
        self._closed = False

    async def start(self) -> None:
        """Returns once a process exists. It goes on loading while the caller does other work."""
        self._restart_idle_timer()
        if not self._workers and not self._closed:
            self._add(member := _Worker())
            await member.spawned.wait()

    async def close(self) -> None:
        self._closed = True
        if self._idle_timer:
            self._idle_timer.cancel()
        for member in list(self._workers):
            self._end(member)
        self._dispatch()
        await asyncio.gather(*self._tasks)

    async def run(self, sql: str, tables: Mapping[str, pa.Table], now: datetime, seconds: float) -> Output:
        """Runs a query. Its `seconds` count from when a worker starts it, not while it is queued."""
        header = {
            "sql": sql,
            "tables": list(tables),
            "now": now.isoformat() if READS_CLOCK.search(sql) else None,
            "max_rows": _MAX_RESULT_ROWS,
            "max_bytes": self._limits.memory_mb * 2**20 // 4,
        }
        query = _Query(worker.message(header, list(tables.values())), seconds, asyncio.Future())
        self._queue.append(query)
        self._restart_idle_timer()
        self._dispatch()
        return await query.outcome

    def _restart_idle_timer(self) -> None:
        if self._idle_timer:
            self._idle_timer.cancel()
        self._idle_timer = asyncio.get_running_loop().call_later(_IDLE_SECONDS, self._stop_if_idle)

    def _stop_if_idle(self) -> None:
        if self._queue or any(member.queries for member in self._workers):
            self._restart_idle_timer()
            return
        self._idle_timer = None
        for member in list(self._workers):
            self._end(member)

    def _dispatch(self) -> None:
        if sum(each.ticks >= _SLOW_TICKS for each in self._workers) < _MAX_WORKERS - 1:
            self._queue.extend(self._parked)
            self._parked.clear()
        if self._closed:
            self._fail_queue("sre-bot is shutting down")
            return
        # A queue of quick queries is no reason for a second worker: it would share the same cores.
        available = [member for member in self._workers if member.available]
        is_wanted = self._queue or (self._idle_timer and not self._workers)
        if not available and is_wanted and len(self._workers) < _MAX_WORKERS:
            self._add(_Worker())
        if member := next((each for each in available if each.ready), None):
            while self._queue and member.has_room():
                if not (query := self._queue.popleft()).outcome.done():
                    member.send(query)
            for spare in available:
                if spare is not member and not spare.queries:
                    self._end(spare)
        if not self._timer and any(each.queries for each in self._workers):
            self._timer = asyncio.get_running_loop().call_later(_TICK_SECONDS, self._tick)

    def _tick(self) -> None:
        self._timer = None
        self._share_memory()
        for member in [each for each in self._workers if each.queries]:
            running = member.queries[0]
            member.ticks += 1
            if member.ticks < _SLOW_TICKS:
                continue
            if time.monotonic() + _TICK_SECONDS - member.since > running.seconds:
                limit = f"{self._limits.time.total_seconds():g} s"
                running.settle(OverLimit(f"the query passed the time limit of {limit}; give it less to do"))
            if running.outcome.done():
                self._end(member)
            else:
                self._requeue(member, list(member.queries)[1:])
        slow = [each for each in self._workers if each.ticks >= _SLOW_TICKS]
        if self._queue and len(slow) == _MAX_WORKERS:
            latest = max(slow, key=lambda each: each.since)
            self._parked.append(latest.queries[0])
            self._end(latest)
        self._dispatch()

    def _share_memory(self) -> None:
        """Kills the largest worker when the busy ones together pass the memory limit."""
        if len(busy := [each for each in self._workers if each.queries]) < 2:
            return
        sizes = {each: each.resident_mb for each in busy}
        if sum(sizes.values()) > self._limits.memory_mb + _IDLE_MB * (len(busy) - 1):
            largest = max(busy, key=sizes.__getitem__)
            largest.queries[0].settle(self._exit_error(worker.OUT_OF_MEMORY))
            self._end(largest)

    def _requeue(self, member: _Worker, queries: list[_Query]) -> None:
        """Puts a worker's queries back in the queue. If two workers run one, the first answer counts."""
        others = [each for each in self._workers if each is not member and each.queries]
        elsewhere = {*self._queue, *self._parked, *(each.queries[0] for each in others)}
        elsewhere.update(query for each in others if each.ticks < _SLOW_TICKS for query in each.queries)
        self._queue.extendleft(
            query for query in reversed(queries) if query not in elsewhere and not query.outcome.done()
        )

    def _add(self, member: _Worker) -> None:
        self._workers.append(member)
        self._tasks.add(task := asyncio.create_task(self._serve(member)))
        task.add_done_callback(self._tasks.discard)

    def _end(self, member: _Worker) -> None:
        member.kill()
        if member in self._workers:
            self._workers.remove(member)
            self._requeue(member, list(member.queries))

    async def _serve(self, member: _Worker) -> None:
        with suppress(OSError, asyncio.IncompleteReadError):
            try:
                member.process = await self._spawn()
            finally:
                member.spawned.set()
            if member in self._workers:
                await member.receive()
                member.ready = True
            while member in self._workers:
                self._dispatch()
                self._deliver(member, *await member.receive())
        unexpected = member in self._workers
        if not unexpected:
            member.kill()
        member.is_retiring = True
        if member.process:
            await member.process.communicate()
            if unexpected and member.queries:
                member.queries[0].settle(self._exit_error(member.process.returncode))
        self._end(member)
        if unexpected and not member.ready:
            self._fail_queue("the SQL worker could not start; check that DuckDB imports, and sql.memory_mb")
        else:
            self._dispatch()

    def _deliver(self, member: _Worker, reply: dict[str, Any], tables: list[pa.Table]) -> None:
        error = reply.get("error")
        member.queries.popleft().settle(Output(tables[0], reply["cut"]) if tables else QueryError(error))
        member.since, member.ticks = time.monotonic(), 0
        broken = str(error).startswith(("FATAL", "INTERNAL"))
        member.is_retiring |= broken or reply["peak_mb"] > _BLOATED_MB
        if broken or (member.is_retiring and not member.queries):
            self._end(member)

    def _exit_error(self, status: int | None) -> OverLimit:
        limit = f"the memory limit of {self._limits.memory_mb:,} MB"
        if status == worker.OUT_OF_MEMORY:
            return OverLimit(f"the query passed {limit}; give it less to hold")
        return OverLimit(f"the SQL worker died with status {status}, perhaps at {limit}; try a simpler query")

    def _fail_queue(self, reason: str) -> None:
        while self._queue:
            self._queue.popleft().settle(OverLimit(reason))

    async def _spawn(self) -> asyncio.subprocess.Process:
        arguments = (worker.__file__, str(os.getpid()), str(self._limits.memory_mb), *sys.path)
        pipe, nowhere = asyncio.subprocess.PIPE, asyncio.subprocess.DEVNULL
        return await asyncio.create_subprocess_exec(
            sys.executable, "-I", *arguments, env={}, stdin=pipe, stdout=pipe, stderr=nowhere, limit=2**20
        )
