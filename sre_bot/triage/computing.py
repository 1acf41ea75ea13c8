"""Runs long computations in a thread, so that they do not stall answers streaming on the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

MANY_ROWS = 5000
MANY_FINDINGS = 150
"""Smaller inputs take milliseconds, so they run inline: in a storm the wait for the thread is longer."""

# One thread: more would only compete for the GIL, with each other and with the event loop.
_THREAD = ThreadPoolExecutor(1, "triage")


async def computed(work: Callable[[], T], is_long: bool) -> T:
    return await asyncio.wrap_future(_THREAD.submit(work)) if is_long else work()
