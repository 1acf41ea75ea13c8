"""A table as bytes, for the database, a worker's pipe or another sre-bot."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pyarrow as pa

_WORTH_COMPRESSING = 4096


def pack(table: pa.Table) -> bytes:
    """The table as bytes to store. A small one is not compressed, which would cost time and save nothing."""
    return bytes(arrow_stream(table, "zstd" if table.get_total_buffer_size() > _WORTH_COMPRESSING else None))


def arrow_stream(table: pa.Table, compression: str | None = None) -> memoryview:
    import pyarrow as pa

    sink = pa.BufferOutputStream()
    options = pa.ipc.IpcWriteOptions(compression=compression, use_threads=False)
    with pa.ipc.new_stream(sink, table.schema, options=options) as writer:
        writer.write_table(table)
    return memoryview(sink.getvalue()).cast("B")


def unpack(packed: bytes) -> pa.Table:
    import pyarrow as pa

    return pa.ipc.open_stream(packed).read_all()
