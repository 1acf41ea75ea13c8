"""Runs triage's long computations beside the event loop, which a person's answer streams through."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

MANY_ROWS = 5000
MANY_FINDINGS = 150
"""Fewer take some milliseconds, which is less than they would wait for a thread in a storm."""

# More threads would only take the interpreter from each other, and from the loop.
_THREAD = ThreadPoolExecutor(1, "triage")


async def computed(work: Callable[[], T], is_long: bool) -> T:
    return await asyncio.wrap_future(_THREAD.submit(work)) if is_long else work()
