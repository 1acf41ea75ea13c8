"""Starts the vendor stand-ins that a world is served from."""

from collections.abc import AsyncIterator, Iterable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from importlib import import_module

from sre_bot.demo.stand_in import StandIn, serve
from sre_bot.demo.world import World


@dataclass(frozen=True)
class Stack:
    stand_ins: dict[str, StandIn]

    @property
    def variables(self) -> dict[str, str]:
        return {name: value for one in self.stand_ins.values() for name, value in one.variables.items()}

    @property
    def call_count(self) -> int:
        return sum(len(one.calls) for one in self.stand_ins.values())


@asynccontextmanager
async def serve_vendors(world: World, vendors: Iterable[str], latency: float = 0.0) -> AsyncIterator[Stack]:
    async with AsyncExitStack() as running:
        stand_ins = {}
        for name in vendors:
            stand_in: StandIn = import_module(f"sre_bot.demo.vendors.{name}").build(world)
            stand_in.latency = latency
            stand_ins[name] = await running.enter_async_context(serve(stand_in))
        yield Stack(stand_ins)
