"""A scripted model on loopback that speaks the real Anthropic and OpenAI wire formats.

    async with serve_model(thorough(turns=3), delay=1.0) as model:
        settings = settings_from({**other_variables, **model.variables})
        ...
        assert len(model.requests) == 4

A script is a function, plain or async, from a `Request` to a `Reply` or a `Refusal`.
"""

import asyncio
import inspect
import json
from collections.abc import Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from aiohttp import web

from sre_bot.demo.stand_in import StandIn, serve
from tests.models.script import Refusal, Request
from tests.models.wire import WIRES

KEY = "key-for-the-scripted-model"
MODELS = {
    "anthropic": "anthropic:claude-opus-5-6",
    "chat": "openai-chat:gpt-5.2",
    "responses": "openai:gpt-6.2-astra",
}


@dataclass
class ModelServer:
    script: Callable
    wire: str
    delay: float
    """Seconds before each reply begins."""
    requests: list[Request] = field(default_factory=list)
    finished: list[Request] = field(default_factory=list)
    """The requests whose reply was sent to the end."""
    url: str = ""

    @property
    def variables(self):
        return {
            "SRE_AGENT_MODEL": MODELS[self.wire],
            "ANTHROPIC_API_KEY": KEY,
            "ANTHROPIC_BASE_URL": self.url,
            "OPENAI_API_KEY": KEY,
            "OPENAI_BASE_URL": f"{self.url}/v1",
        }

    def app(self):
        app = web.Application(client_max_size=32 * 2**20)
        app.add_routes(web.post(path, self._handle) for path in WIRES)
        return app

    async def _handle(self, http):
        wire = WIRES[http.path]
        raw = await http.text()
        body = json.loads(raw)
        request = Request(wire.name, raw, body, *wire.read(body))
        self.requests.append(request)
        if KEY not in (http.headers.get("x-api-key"), http.headers.get("Authorization", "").split(" ")[-1]):
            reply = Refusal(401, "invalid API key", "authentication_error")
        elif unanswered := wire.unanswered(body):
            reply = Refusal(400, f"tool calls without a result: {sorted(unanswered)}")
        else:
            await asyncio.sleep(self.delay)
            reply = self.script(request)
            reply = await reply if inspect.isawaitable(reply) else reply
        if isinstance(reply, Refusal):
            return web.json_response(wire.error(reply), status=reply.status, headers={"retry-after-ms": "1"})
        if not body.get("stream"):
            self.finished.append(request)
            return web.json_response(wire.whole(request, reply))
        return await self._stream(http, wire.events(request, reply), request, reply)

    async def _stream(self, http, events, request, reply):
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        try:
            await response.prepare(http)
            for event in events:
                name = f"event: {event['type']}\n" if "type" in event else ""
                data = event if isinstance(event, str) else json.dumps(event)
                if reply.before_event:
                    await reply.before_event(data)
                await response.write(f"{name}data: {data}\n\n".encode())
            await response.write_eof()
        except ConnectionError:
            return response
        self.finished.append(request)
        return response


@asynccontextmanager
async def serve_model(script, wire="anthropic", delay=0.0):
    """Every wire format is served; `wire` only picks the model that `variables` names."""
    server = ModelServer(script, wire, delay)
    async with serve(StandIn(server.app(), lambda url: {})) as stand_in:
        server.url = stand_in.url
        yield server
