"""The subprocess that runs SQL in DuckDB. It is started as a script and loads no settings.

A message is a 4-byte length, a JSON header, and the Arrow streams whose sizes the header lists.
"""

from __future__ import annotations

import json
import os
import re
import resource
import signal
import sys
import threading
import time
from contextlib import suppress
from typing import TYPE_CHECKING, Any, BinaryIO

if TYPE_CHECKING:
    import duckdb
    import pyarrow as pa

OUT_OF_MEMORY = 3
"""The exit status when the memory limit is passed."""

_NOT_IN_ARROW = re.compile(r"\b(?:UHUGEINT|BIGNUM|BIT|TIME WITH TIME ZONE)(?=[\[,)]|$)")
_NOW = "getvariable('now')"
_CLOCKS = {
    **dict.fromkeys(("now", "get_current_timestamp", "transaction_timestamp"), _NOW),
    **dict.fromkeys(("today", "current_date"), f"{_NOW}::DATE"),
    "current_localtimestamp": f"{_NOW}::TIMESTAMP",
    "current_localtime": f"{_NOW}::TIMESTAMP::TIME",
    "get_current_time": f"{_NOW}::TIMETZ",
}


def message(header: dict[str, Any], tables: list[pa.Table]) -> list[bytes | memoryview]:
    from sre_bot.domain.packing import arrow_stream

    streams = list(map(arrow_stream, tables))
    head = json.dumps({**header, "sizes": [len(stream) for stream in streams]}).encode()
    return [len(head).to_bytes(4) + head, *streams]


def sizes_mb(status: str) -> dict[str, float]:
    """The sizes in a /proc/PID/status, such as VmRSS."""
    fields = (line.split() for line in status.splitlines() if line.startswith("Vm"))
    return {name.rstrip(":"): int(size) / 1024 for name, size, *_ in fields}


def _peak_mb() -> float:
    if sys.platform == "darwin":
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    # Linux's ru_maxrss starts from the parent's size, so it would blame us for the parent's memory.
    with open("/proc/self/status") as status:  # noqa: PTH123
        sizes = sizes_mb(status.read())
    # gVisor keeps no peak.
    return sizes.get("VmHWM") or sizes.get("VmRSS", 0)


def _watch(parent: int, memory_mb: int) -> None:
    """Exits when the parent is gone, or past the memory limit, which no rlimit enforces on macOS."""
    while os.getppid() == parent:
        if _peak_mb() > memory_mb:
            os._exit(OUT_OF_MEMORY)
        time.sleep(0.1)
    os._exit(0)


def _open_database(memory_mb: int) -> duckdb.DuckDBPyConnection:
    import duckdb

    database = duckdb.connect(
        config={
            "threads": 1,
            "memory_limit": f"{memory_mb * 3 // 4}MiB",
            "temp_directory": "",
            "autoinstall_known_extensions": False,
            "autoload_known_extensions": False,
            "python_enable_replacements": False,
        }
    )
    database.execute("SET GLOBAL TimeZone = 'UTC'")
    for name, body in _CLOCKS.items():
        database.execute(f'CREATE MACRO "{name}"() AS {body}')
    database.execute(
        f"CREATE MACRO age(a) AS system.main.age({_NOW}::DATE::TIMESTAMP, a), (a, b) AS system.main.age(a, b)"
    )
    database.execute("SET enable_external_access = false; SET lock_configuration = true")
    return database


def _lossless(result: duckdb.DuckDBPyRelation) -> duckdb.DuckDBPyRelation:
    """Casts to text what Arrow has no type for: it would give -1 for the largest UHUGEINT."""
    kinds = list(map(str, result.types))
    if not any(map(_NOT_IN_ARROW.search, kinds)):
        return result
    casts = (
        f"#{number}::{_NOT_IN_ARROW.sub('VARCHAR', kind)}" if _NOT_IN_ARROW.search(kind) else f"#{number}"
        for number, kind in enumerate(kinds, 1)
    )
    names = (name.replace('"', '""') for name in result.columns)
    return result.project(", ".join(f'{cast} AS "{name}"' for cast, name in zip(casts, names, strict=True)))


def _run(
    connection: duckdb.DuckDBPyConnection, request: dict[str, Any], tables: list[pa.Table]
) -> tuple[pa.Table, bool]:
    import duckdb
    import pyarrow as pa

    statements = connection.extract_statements(request["sql"])
    if [statement.type for statement in statements] != [duckdb.StatementType.SELECT]:
        raise duckdb.InvalidInputException("only one SELECT can run here")
    if request["now"]:
        connection.execute(f"SET VARIABLE now = TIMESTAMPTZ '{request['now']}'")
    for name, table in zip(request["tables"], tables, strict=True):
        connection.register(name, table)
    reader = _lossless(connection.sql(statements[0])).to_arrow_reader(16_384)
    batches, rows, size = [], 0, 0
    for batch in reader:
        room = min(
            request["max_rows"] - rows, len(batch) * (request["max_bytes"] - size) // max(batch.nbytes, 1)
        )
        batches.append(batch.slice(0, max(room, 0)))
        if room < len(batch):
            return pa.Table.from_batches(batches, reader.schema), True
        rows, size = rows + len(batch), size + batch.nbytes
    return pa.Table.from_batches(batches, reader.schema), False


def _answer(database: duckdb.DuckDBPyConnection, requests: BinaryIO, size: int) -> list[bytes | memoryview]:
    from sre_bot.domain.packing import unpack

    request = json.loads(requests.read(size))
    tables = [unpack(requests.read(size)) for size in request["sizes"]]
    try:
        # Tables and variables belong to the connection, so nothing is left for the next query to read.
        with database.cursor() as connection:
            table, cut = _run(connection, request, tables)
        return message({"cut": cut, "peak_mb": _peak_mb()}, [table])
    except Exception as error:
        text = str(error)
        if isinstance(error, MemoryError) or any(
            sign in text for sign in ("Out of Memory", "bad_alloc", "llocation failure")
        ):
            os._exit(OUT_OF_MEMORY)
        return message({"error": text[:2000], "peak_mb": _peak_mb()}, [])


def main() -> None:
    parent, memory_mb = int(sys.argv[1]), int(sys.argv[2])
    sys.path[:] = sys.argv[3:]
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_watch, args=(parent, memory_mb), daemon=True).start()
    # Arrow loads these whenever it can, and we need neither their memory nor their start-up time.
    sys.modules.update(numpy=None, pandas=None)  # type: ignore[call-overload]
    import pyarrow as pa

    pa.set_memory_pool(pa.system_memory_pool())
    pa.set_cpu_count(1)
    database = _open_database(memory_mb)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if sys.platform == "linux":
        with suppress(ValueError):  # The host's own limit is lower still.
            resource.setrlimit(resource.RLIMIT_DATA, (memory_mb * 2**20,) * 2)
    requests, replies = sys.stdin.buffer, sys.stdout.buffer
    reply = message({}, [])
    while True:
        replies.writelines(reply)
        replies.flush()
        if not (prefix := requests.read(4)):
            os._exit(0)
        del reply
        try:
            reply = _answer(database, requests, int.from_bytes(prefix))
        except MemoryError:
            os._exit(OUT_OF_MEMORY)


if __name__ == "__main__":
    main()
