"""Slack, vendors and a model on loopback, and bots to run against them."""

import asyncio
import json
import os
import signal
import sys
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

import aiohttp

from sre_bot.app.bot import running_bot
from sre_bot.config.settings import settings_from
from sre_bot.demo.company import serve_company
from sre_bot.demo.scenario import load_scenario
from sre_bot.demo.slack.server import Posted, SlackStandIn
from sre_bot.domain.base import utc_now
from sre_bot.slack.outbound.tags import tag_of
from tests.models.script import thorough
from tests.models.server import ModelServer, serve_model

TOKEN = "token-for-the-webhook"


class BotProcess:
    """`sre-bot run`, as an operator starts it."""

    def __init__(self, process):
        self.process = process
        self.lines = []
        self.port = None
        self._started = asyncio.Event()
        self._reading = asyncio.create_task(self._read())

    async def _read(self):
        async for line in self.process.stderr:
            self.lines.append(line.decode())
            if b'"message": "started"' in line:
                self.port = json.loads(line)["port"]
                self._started.set()
        self._started.set()

    async def started(self):
        await self._started.wait()
        assert self.port, "".join(self.lines)
        return self

    async def end(self, how=signal.SIGKILL):
        """Returns the exit code."""
        if self.process.returncode is None:
            self.process.send_signal(how)
        await self._reading
        return await self.process.wait()


@dataclass
class Office:
    slack: SlackStandIn
    model: ModelServer
    variables: dict
    clock: object
    vendors: object
    processes: list = field(default_factory=list)

    def bot(self, drain_seconds=0, **variables):
        """A bot in this process."""
        return running_bot(settings_from(self.variables | variables), self.clock, drain_seconds)

    async def spawn(self, *command, **variables):
        process = await asyncio.create_subprocess_exec(
            *(command or (sys.executable, "-m", "sre_bot", "run")),
            env={"PATH": os.environ["PATH"], **self.variables, **variables},
            cwd=Path(self.variables["SRE_CONFIG"]).parent,
            stderr=asyncio.subprocess.PIPE,
            limit=2**20,
        )
        self.processes.append(BotProcess(process))
        return self.processes[-1]

    async def start(self, **variables):
        return await (await self.spawn(**variables)).started()

    def answers(self, posted):
        """How many assessments the thread holds."""
        return self.slack.text(posted).count("Likely cause")

    def doubled(self, posted):
        tags = [tag for tag in map(tag_of, self.slack.replies(posted)) if tag]
        return len({(tag.key, tag.part) for tag in tags}) < len(tags) or self.answers(posted) > 1


@asynccontextmanager
async def open_office(
    scenario=None, script=None, delay=0.0, alerts=None, clock=utc_now, latency=0.0, **config
):
    """By default with no vendors, which keeps briefs quick."""
    scenario = scenario or replace(load_scenario(), vendors=[], config={})
    scenario = replace(scenario, config={**scenario.config, "alerts": alerts or {}, **config})
    async with AsyncExitStack() as stack:
        company = await stack.enter_async_context(serve_company(scenario, clock=clock, latency=latency))
        model = await stack.enter_async_context(serve_model(script or thorough(turns=1), delay=delay))
        variables = {**company.variables, **model.variables, "SRE_WEBHOOK_TOKEN": TOKEN}
        office = Office(company.slack, model, variables, clock, company.vendors)
        try:
            yield office
        finally:
            await asyncio.gather(*(process.end() for process in office.processes))


async def eventually(condition, timeout=30):
    """For what can only be learnt by asking: `condition` is async."""
    async with asyncio.timeout(timeout):
        while not await condition():  # noqa: ASYNC110
            await asyncio.sleep(0.05)


def firing(service, title="High error rate", environment="prod"):
    return f"[FIRING] {title}\nservice: {service}\nenv: {environment}"


def notification(*services, status="firing", name="HighErrorRate"):
    times = {"startsAt": "2027-01-01T03:00:00Z", "endsAt": "2027-01-01T03:25:00Z"}
    return {
        "alerts": [
            {"status": status, "labels": {"alertname": name, "service": service}, **times}
            for service in services
        ]
    }


async def http(port, path, token=TOKEN, **body):
    """A GET, or with a body a POST. Returns the status and the text."""
    headers = {"Authorization": f"Bearer {token}"}
    url = f"http://127.0.0.1:{port}{path}"
    async with aiohttp.request("POST" if body else "GET", url, headers=headers, **body) as response:
        return response.status, await response.text()


def opened_threads(slack, channel="alerts"):
    """The bot's own top-level posts."""
    room = slack.workspace.channel(channel)
    tops = [m for m in room.messages.values() if tag_of(m) and m.get("thread_ts", m["ts"]) == m["ts"]]
    return [Posted(room.id, message["ts"], message["ts"]) for message in tops]
