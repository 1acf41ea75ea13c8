"""An HTTPS proxy on loopback."""

import asyncio
from contextlib import asynccontextmanager


@asynccontextmanager
async def tunnel(seen):
    async def pipe(reader, writer):
        while data := await reader.read(65536):
            writer.write(data)
        writer.close()

    async def connect(reader, writer):
        seen.append((await reader.readuntil(b"\r\n\r\n")).split()[1].decode())
        upstream = await asyncio.open_connection(*seen[-1].split(":"))
        writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
        await asyncio.gather(pipe(reader, upstream[1]), pipe(upstream[0], writer), return_exceptions=True)

    async with await asyncio.start_server(connect, "127.0.0.1", 0) as proxy:
        yield f"127.0.0.1:{proxy.sockets[0].getsockname()[1]}"
