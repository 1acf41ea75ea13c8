"""Secrets planted at every way in, and looked for at every way out."""

import asyncio
import json
import signal
import sqlite3
from contextlib import closing
from pathlib import Path

import pyarrow as pa
from aiohttp import web

from sre_bot.demo.scenario import load_scenario
from sre_bot.demo.world import LogLine
from tests.app.bot_harness import http, notification, open_office, opened_threads
from tests.models.script import Refusal, assess, assessment, query, say

MARK = "Zq8vLm2"
CARD = "4111111111111111"
PINGS = "<!channel> <@U0DANA> <https://evil.example|docs> [docs](https://evil.example) \x1b[2J"
READS = (
    "SELECT message, base64(encode(message)) FROM sre.logs WHERE level = 'fatal'",
    "SELECT * FROM datadog.logs WHERE query = 'boom'",
    "SELECT * FROM sre.errors",
    "SELECT * FROM sentry.frames WHERE issue_id IN (SELECT id FROM sre.errors)",
    "SELECT * FROM sre.code WHERE service = 'hello-service' AND path = 'deploy.yaml'",
    "SELECT * FROM sre.code WHERE service = 'hello-service' AND path = '.env'",
    "SELECT * FROM sre.changes",
    "SELECT * FROM sre.alerts",
    "SELECT * FROM slack.messages",
    "SELECT * FROM datadog.spans",
)


def planted(where):
    return f"{where} password={MARK}{where} redis://:{MARK}@cache {MARK}@corp.example {CARD} {PINGS}"


def leaky_scenario():
    scenario = load_scenario()
    world = scenario.world
    world.logs.append(
        LogLine(world.now, "hello-service", "fatal", planted("boom"), attributes={"token": MARK})
    )
    for error in world.errors:
        error.message += planted("exception")
    for monitor in world.monitors:
        monitor.message += planted("monitor")
    for commit in (commit for repository in world.repositories for commit in repository.commits):
        commit.message += planted("commit")
        commit.files |= {
            path: text.replace("upper()", f'upper(api_key="{MARK}")')
            for path, text in commit.files.items()
            if text
        }
        commit.files |= {".env": MARK, "deploy.yaml": f"- name: API_TOKEN\n  value: {MARK}{commit.sha}\n"}
    return scenario


def script(request):
    if "<question>\nfail" in request.prompt:
        return Refusal(400, planted("provider"))
    if "<question>" in request.prompt:
        return say(planted("reply"))
    if request.turn == 0:
        return query(*READS)
    return assess(assessment(1, summary=planted("summary")))


def stored(folder):
    """Every byte of the folder, and the rows that it holds compressed."""
    files = [path for path in Path(folder).rglob("*") if path.is_file()]
    kept = {path.name: path.read_bytes().decode("latin-1") for path in files}
    for path in files:
        if kept[path.name].startswith("SQLite"):
            with closing(sqlite3.connect(path)) as db:
                if db.execute("SELECT 1 FROM sqlite_master WHERE name = 'evidence'").fetchone():
                    blobs = db.execute("SELECT rows FROM evidence").fetchall()
                    kept["rows"] = str([pa.ipc.open_stream(blob).read_all().to_pylist() for [blob] in blobs])
    return kept


async def test_no_planted_secret_gets_out():
    scenario = leaky_scenario()
    async with open_office(scenario, script) as office:
        office.vendors.stand_ins["datadog"].intercept = lambda request: (
            web.json_response({"errors": [planted("vendor")]}, status=400)
            if "spans" in request.path
            else None
        )
        bot, slack = await office.start(SRE_LOG_LEVEL="debug"), office.slack
        alert = slack.fire(scenario.world, scenario.alerts[0])
        await slack.answered(alert)
        slack.say(planted("chatter"), thread=alert)
        for question in (planted("question"), "fail", "write a postmortem"):
            await slack.answered(slack.mention(question, thread=alert))
        body = notification("billing")
        body["alerts"][0]["annotations"] = {"summary": planted("webhook"), "api_key": MARK}
        await http(bot.port, "/alerts", json=body)
        [opened] = await slack.until(lambda: opened_threads(slack))
        await slack.until(lambda: office.answers(opened))
        await bot.end(signal.SIGTERM)
        outputs = await asyncio.to_thread(stored, office.variables["SRE_DATA_DIR"])
        outputs["model"] = "".join(request.raw for request in office.model.requests)
        outputs["log"] = "".join(bot.lines)
        sent = [*slack.replies(alert), *slack.workspace.channel(opened.channel).replies(opened.ts)]
        outputs["slack"] = json.dumps(sent, ensure_ascii=False)

    for where in ("boom", "exception", "monitor", "commit", "vendor", "chatter", "question", "webhook"):
        assert f"{where} password=[redacted]" in outputs["model"]
    assert "provider password=" in outputs["slack"]
    assert "there is no table" not in outputs["model"]
    assert 'api_key="[redacted]"' in outputs["rows"]
    assert "API_TOKEN" in outputs["rows"]
    for name, text in outputs.items():
        assert MARK.lower() not in text.lower(), name
        assert CARD not in text, name
    for live in ("<!channel>", "<@U0DANA>", "<https://evil", "\\u001b"):
        assert live not in outputs["slack"]
