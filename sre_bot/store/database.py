"""The connection to SQLite or PostgreSQL. Whatever may wait or take long runs off the event loop."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from functools import cache, wraps
from importlib import import_module
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

import sqlalchemy as sa

from sre_bot.config.settings import Settings, no_settings
from sre_bot.domain.base import UserError
from sre_bot.store.group_commit import GroupCommit

T = TypeVar("T")
P = ParamSpec("P")
AnyPart = TypeVar("AnyPart", bound="Part")

FILE_NAME = "sre-bot.db"
_LOCK_ID = 0x5AEB07


def database_url(settings: Settings) -> sa.URL:
    if not settings.found:
        raise UserError(no_settings())
    if not settings.database_url:
        return sa.URL.create("sqlite", database=str((settings.data_dir.expanduser() / FILE_NAME).absolute()))
    advice = "SRE_DATABASE_URL must look like postgresql://user:password@host:5432/database"
    try:
        url = sa.make_url(settings.database_url)
    except (sa.exc.ArgumentError, ValueError):
        raise UserError(advice) from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.drivername != "sqlite" or url.database in (None, "", ":memory:"):
        raise UserError(advice)
    return url


class Database:
    def __init__(self, url: sa.URL) -> None:
        self.url = url
        self.file = Path(str(url.database)) if url.drivername == "sqlite" else None
        self.engine = _sqlite_engine(url, self.file) if self.file else _postgres_engine(url)
        self._readers = ThreadPoolExecutor(2, "store-read")
        self._writer = GroupCommit(self.engine) if self.file else _ParallelWriter(self.engine)
        self._on_loop: sa.Connection | None = None

    def read(self, work: Callable[[sa.Connection], T]) -> Awaitable[T]:
        return asyncio.wrap_future(self._readers.submit(_transact, self.engine, work))

    async def look_up(self, work: Callable[[sa.Connection], T]) -> T:
        """A read of a few rows. In SQLite it waits for no writer, and takes less than a thread's handover."""
        if not self.file:
            return await self.read(work)
        # The driver begins no transaction for a SELECT, so each one sees the latest commit.
        self._on_loop = self._on_loop or self.engine.connect()
        return work(self._on_loop)

    def write(self, work: Callable[[sa.Connection], T]) -> Awaitable[T]:
        """All of it is committed, or none. It may be run twice, so it must change nothing outside."""
        return self._writer.write(work)

    async def close(self) -> None:
        await self._writer.close()
        await asyncio.to_thread(self._readers.shutdown)
        if self._on_loop:
            self._on_loop.close()
        await asyncio.to_thread(self.engine.dispose)


class _ParallelWriter:
    """For PostgreSQL, where writes wait for the network and not for each other."""

    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        self._threads = ThreadPoolExecutor(4, "store-write")

    def write(self, work: Callable[[sa.Connection], T]) -> Awaitable[T]:
        return asyncio.wrap_future(self._threads.submit(_transact, self._engine, work))

    async def close(self) -> None:
        await asyncio.to_thread(self._threads.shutdown)


def _transact(engine: sa.Engine, work: Callable[[sa.Connection], T]) -> T:
    with engine.begin() as connection:
        return work(connection)


def take_turns(connection: sa.Connection) -> None:
    """Takes a lock, shared by all replicas, until this transaction ends. SQLite has one writer anyway."""
    if connection.dialect.name == "postgresql":
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_LOCK_ID)))


def upsert(connection: sa.Connection, table: sa.Table, **row: Any) -> None:
    connection.execute(_upsert(connection.dialect.name, table), row)


@cache
def _upsert(dialect: str, table: sa.Table) -> sa.Executable:
    statement: Any = import_module(f"sqlalchemy.dialects.{dialect}").insert(table)
    changes = {column.name: statement.excluded[column.name] for column in table.c if not column.primary_key}
    return cast(
        sa.Executable, statement.on_conflict_do_update(index_elements=table.primary_key, set_=changes)
    )


def _sqlite_engine(url: sa.URL, file: Path) -> sa.Engine:
    try:
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # SQLite gives its journal files the mode of the database. Opening and closing a database
        # that this process already uses would drop its locks.
        if not file.exists():
            file.touch(mode=0o600)
    except OSError as error:
        raise UserError(f"cannot write to {file.parent}: {error.strerror}; set SRE_DATA_DIR") from None
    engine = sa.create_engine(
        url,
        hide_parameters=True,
        pool_size=8,
        max_overflow=-1,
        pool_use_lifo=True,
        connect_args={"timeout": 30, "isolation_level": "IMMEDIATE"},
    )

    @sa.event.listens_for(engine, "connect")
    def configure(connection: Any, _: Any) -> None:
        for pragma in ("journal_mode=WAL", "synchronous=NORMAL", "foreign_keys=ON", "secure_delete=ON"):
            connection.execute(f"PRAGMA {pragma}")

    return engine


def _postgres_engine(url: sa.URL) -> sa.Engine:
    return sa.create_engine(
        url, hide_parameters=True, pool_size=6, pool_pre_ping=True, connect_args={"connect_timeout": 5}
    )


class Part:
    """A group of queries. Its methods are written against a connection, and awaited without one."""

    def __init__(self, database: Database) -> None:
        self.database = database


Blocking = Callable[Concatenate[AnyPart, sa.Connection, P], T]
Awaited = Callable[Concatenate[AnyPart, P], Coroutine[Any, Any, T]]


def reads(method: Blocking[AnyPart, P, T]) -> Awaited[AnyPart, P, T]:
    @wraps(method)
    async def call(self: AnyPart, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await self.database.read(lambda connection: method(self, connection, *args, **kwargs))

    return call


def looks_up(method: Blocking[AnyPart, P, T]) -> Awaited[AnyPart, P, T]:
    @wraps(method)
    async def call(self: AnyPart, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await self.database.look_up(lambda connection: method(self, connection, *args, **kwargs))

    return call


def writes(method: Blocking[AnyPart, P, T]) -> Awaited[AnyPart, P, T]:
    @wraps(method)
    async def call(self: AnyPart, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await self.database.write(lambda connection: method(self, connection, *args, **kwargs))

    return call
