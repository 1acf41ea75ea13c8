"""A few DuckDB subprocesses: one kept warm, and more only while a slow query holds the others."""

from __future__ import annotations

import asyncio
import json
import os
import re
import sys
import time
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, Any

from sre_bot.config.limits import SqlLimits
from sre_bot.sql import worker
from sre_bot.sql.errors import OverLimit, QueryError

if TYPE_CHECKING:
    import pyarrow as pa

MAX_RESULT_ROWS = 2_000_000
_MAX_WORKERS = 4
_SLOW_SECONDS = 0.25
_BLOATED_MB = 220
READS_CLOCK = re.compile(r"now|today|ago|current_|localtime|transaction_", re.IGNORECASE)


@dataclass(frozen=True)
class Output:
    table: pa.Table
    cut: bool
    """The result was too large, and this is its beginning."""


class _Worker:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self.process = process
        self.busy_since: float | None = None

    async def receive(self) -> tuple[dict[str, Any], list[pa.Table]]:
        assert self.process.stdout
        read = self.process.stdout.readexactly
        header = json.loads(await read(int.from_bytes(await read(4))))
        return header, [worker.unpack(await read(size)) for size in header["sizes"]]

    async def send(self, parts: list[bytes | memoryview]) -> None:
        assert self.process.stdin
        for part in parts:
            # asyncio copies whatever the pipe does not take at once, so it is given a little at a time.
            for offset in range(0, len(part), 2**18):
                self.process.stdin.write(part[offset : offset + 2**18])
                await self.process.stdin.drain()

    async def end(self) -> None:
        with suppress(ProcessLookupError):
            self.process.kill()
        await self.process.communicate()


class Workers:
    def __init__(self, limits: SqlLimits) -> None:
        self._limits = limits
        self._all: set[_Worker] = set()
        self._idle: list[_Worker] = []
        self._waiting: deque[asyncio.Future[_Worker]] = deque()
        self._starting: asyncio.Task[None] | None = None
        self._ending: set[asyncio.Task[None]] = set()
        self._closed = False

    async def start(self) -> None:
        """Returns once the process exists. It goes on loading while the caller does other work."""
        self._starting = asyncio.create_task(self._enlist(await self._spawn()))

    async def close(self) -> None:
        self._closed = True
        if self._starting:
            self._starting.cancel()
            await asyncio.wait([self._starting])
        for member in list(self._all):
            self._retire(member)
        await asyncio.gather(*self._ending, return_exceptions=True)

    async def run(self, sql: str, tables: Mapping[str, pa.Table], now: datetime, seconds: float) -> Output:
        job = {
            "sql": sql,
            "tables": list(tables),
            "now": now.isoformat() if READS_CLOCK.search(sql) else None,
            "max_rows": MAX_RESULT_ROWS,
            "max_bytes": self._limits.memory_mb * 2**20 // 4,
        }
        member = await self._acquire()
        reusable = False
        try:
            async with asyncio.timeout(seconds):
                await member.send(worker.pack(job, list(tables.values())))
                reply, results = await member.receive()
            reusable = reply["peak_mb"] < _BLOATED_MB and not reply.get("error", "").startswith(
                ("FATAL", "INTERNAL")
            )
        except TimeoutError:
            limit = self._limits.time.total_seconds()
            raise OverLimit(f"the query passed the time limit of {limit:g} s; give it less to do") from None
        except (asyncio.IncompleteReadError, ConnectionError):
            raise await self._death(member) from None
        finally:
            self._release(member) if reusable else self._retire(member)
        if "error" in reply:
            raise QueryError(reply["error"])
        return Output(results[0], reply["cut"])

    async def _death(self, member: _Worker) -> OverLimit:
        status = await member.process.wait()
        limit = f"the memory limit of {self._limits.memory_mb:,} MB"
        if status == worker.OUT_OF_MEMORY:
            return OverLimit(f"the query passed {limit}; give it less to hold")
        return OverLimit(f"the SQL worker died with status {status}, perhaps at {limit}; try a simpler query")

    async def _acquire(self) -> _Worker:
        while self._idle:
            member = self._idle.pop()
            if member.process.returncode is None:
                member.busy_since = time.monotonic()
                return member
            self._retire(member)
        turn: asyncio.Future[_Worker] = asyncio.get_running_loop().create_future()
        self._waiting.append(turn)
        try:
            while not turn.done():
                self._grow()
                await asyncio.wait([turn], timeout=_SLOW_SECONDS)
        except asyncio.CancelledError:
            if not turn.cancel() and not turn.exception():
                self._release(turn.result())
            raise
        return turn.result()

    def _grow(self) -> None:
        """A queue of quick queries is no reason to grow: they would share the same cores."""
        if self._closed:
            raise OverLimit("sre-bot is shutting down")
        slow = time.monotonic() - _SLOW_SECONDS
        stuck = all(member.busy_since and member.busy_since < slow for member in self._all)
        if stuck and len(self._all) < _MAX_WORKERS and (not self._starting or self._starting.done()):
            self._starting = asyncio.create_task(self._enlist())

    def _release(self, member: _Worker) -> None:
        while self._waiting:
            if not (turn := self._waiting.popleft()).done():
                member.busy_since = time.monotonic()
                turn.set_result(member)
                return
        if self._idle:
            self._retire(member)
        else:
            member.busy_since = None
            self._idle.append(member)

    def _retire(self, member: _Worker, replace: bool = True) -> None:
        if member not in self._all:
            return
        self._all.remove(member)
        ending = asyncio.create_task(member.end())
        self._ending.add(ending)
        ending.add_done_callback(self._ending.discard)
        if replace and not self._all and not self._closed:
            self._grow()

    async def _spawn(self) -> _Worker:
        arguments = (worker.__file__, str(os.getpid()), str(self._limits.memory_mb), *sys.path)
        pipe, nowhere = asyncio.subprocess.PIPE, asyncio.subprocess.DEVNULL
        process = await asyncio.create_subprocess_exec(
            sys.executable, "-I", *arguments, env={}, stdin=pipe, stdout=pipe, stderr=nowhere, limit=2**20
        )
        self._all.add(member := _Worker(process))
        return member

    async def _enlist(self, member: _Worker | None = None) -> None:
        try:
            member = member or await self._spawn()
            await member.receive()
        except (OSError, asyncio.IncompleteReadError):
            if member:
                self._retire(member, replace=False)
            while self._waiting and not self._all:
                if not (turn := self._waiting.popleft()).done():
                    turn.set_exception(OverLimit("the SQL worker could not start; raise sql.memory_mb"))
        else:
            self._release(member)
