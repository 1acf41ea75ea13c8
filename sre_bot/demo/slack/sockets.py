"""Socket Mode: each envelope goes to one open socket, and comes again until it is acknowledged."""

import asyncio
import itertools
import json
from contextlib import suppress
from uuid import uuid4

from aiohttp import WSMsgType, web

from sre_bot.demo.slack.workspace import APP_ID, BOT_USER, TEAM, Channel, Json

MAX_SOCKETS = 10


class Sockets:
    def __init__(self) -> None:
        self.open: list[web.WebSocketResponse] = []
        self.deaf = False
        """When true, sockets stay open and answer pings, but events are lost."""
        self.ack_timeout = 3.0
        self.retry_delays: tuple[float, ...] = (0, 60, 300)
        self.redeliveries = 0
        self._tickets: set[str] = set()
        self._acks: dict[str, asyncio.Future[Json]] = {}
        self._deliveries: set[asyncio.Task[None]] = set()
        self._turn = itertools.count()

    def ticket(self) -> str:
        self._tickets.add(ticket := uuid4().hex)
        return ticket

    async def handle(self, request: web.Request) -> web.StreamResponse:
        if request.query.get("ticket") not in self._tickets or len(self.open) >= MAX_SOCKETS:
            raise web.HTTPForbidden
        self._tickets.remove(request.query["ticket"])
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        self.open.append(socket)
        try:
            await socket.send_json({"type": "hello", "num_connections": len(self.open)})
            async for frame in socket:
                ack = json.loads(frame.data) if frame.type == WSMsgType.TEXT else {}
                if (waiting := self._acks.pop(ack.get("envelope_id", ""), None)) and not waiting.done():
                    waiting.set_result(ack)
        finally:
            self.open.remove(socket)
        return socket

    def emit(self, event: Json, channel: Channel) -> None:
        payload = {
            "type": "event_callback",
            "team_id": TEAM,
            "api_app_id": APP_ID,
            "event_id": f"Ev{uuid4().hex[:10].upper()}",
            "is_ext_shared_channel": channel.shared,
            "authorizations": [{"team_id": TEAM, "user_id": BOT_USER, "is_bot": True}],
            "event": event,
        }
        if not self.deaf:
            delivery = asyncio.create_task(self._deliver(payload))
            self._deliveries.add(delivery)
            delivery.add_done_callback(self._deliveries.discard)

    async def send(self, kind: str, payload: Json, attempt: int = 0) -> Json | None:
        """The acknowledgement, or None if none came in time."""
        if not self.open:
            return None
        envelope = {
            "type": kind,
            "envelope_id": (envelope_id := str(uuid4())),
            "payload": payload,
            "accepts_response_payload": kind == "interactive",
            "retry_attempt": attempt,
            "retry_reason": "timeout" if attempt else "",
        }
        ack = self._acks[envelope_id] = asyncio.Future[Json]()
        with suppress(TimeoutError, ConnectionError):
            await self.open[next(self._turn) % len(self.open)].send_json(envelope)
            return await asyncio.wait_for(ack, self.ack_timeout)
        return None

    async def settled(self) -> None:
        """Waits until every event has been acknowledged or given up on."""
        while self._deliveries:
            await asyncio.wait(self._deliveries)

    async def disconnect(self) -> None:
        for socket in list(self.open):
            await socket.send_json({"type": "disconnect", "reason": "refresh_requested"})

    async def drop(self) -> None:
        for socket in list(self.open):
            await socket.close()

    async def shut_down(self, _: web.Application) -> None:
        for delivery in self._deliveries:
            delivery.cancel()
        await self.drop()

    async def _deliver(self, payload: Json) -> None:
        for attempt, delay in enumerate((0, *self.retry_delays)):
            await asyncio.sleep(delay)
            self.redeliveries += attempt > 0
            if await self.send("events_api", payload, attempt):
                return
