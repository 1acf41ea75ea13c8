import asyncio
import json
import logging
import signal
import sys
from contextlib import asynccontextmanager

from aiohttp import web

from sre_bot.alerts.parse.reading import read_text
from sre_bot.app.telemetry import JsonLines
from sre_bot.config.settings import settings_from
from sre_bot.demo.stand_in import StandIn, serve
from sre_bot.redact import Redactor
from sre_bot.store.store import open_store
from tests.app.bot_harness import firing, http, notification, open_office, opened_threads
from tests.app.kills import WATCH, Damage, kill_repeatedly
from tests.intake.timeline import Timeline
from tests.models.script import thorough


def held_at_second_turn(release):
    async def script(request):
        if request.turn == 1:
            await release.wait()
        return thorough(turns=1)(request)

    return script


async def test_seeded_kills_lose_nothing_and_double_nothing():
    async with open_office(delay=0.1, watch=WATCH) as office:
        damage = await kill_repeatedly(office, kills=3, seed=7, within=0.5)

    assert damage == Damage(accepted=max(damage.accepted, 12), lost=0, doubled=0)


async def test_a_killed_run_carries_on_in_the_same_messages_without_paying_twice():
    release = asyncio.Event()
    async with open_office(script=held_at_second_turn(release)) as office:
        slack, first = office.slack, await office.start()
        post = slack.alert(firing("checkout"))
        await slack.until(lambda: len(office.model.requests) == 2 and slack.replies(post))
        await first.end()
        before = [message["ts"] for message in slack.replies(post)]
        release.set()

        async with office.bot():
            await slack.answered(post)

        assert [message["ts"] for message in slack.replies(post)][: len(before)] == before
        assert not office.doubled(post)
        assert [request.turn for request in office.model.requests] == [0, 1, 1]


async def test_a_run_that_was_stored_but_never_enqueued_is_answered():
    async with open_office() as office:
        async with open_store(settings_from(office.variables)) as store:
            timeline = Timeline(store)
            await timeline.hook(read_text(firing("checkout"), timeline.now))

        async with office.bot():
            [thread] = await office.slack.until(lambda: opened_threads(office.slack))

            assert "Likely cause" in await office.slack.answered(thread)


@asynccontextmanager
async def trace_collector():
    """Gives its address, and the bytes of the spans that it has been sent."""
    spans = bytearray()

    async def collect(request):
        spans.extend(await request.read())
        return web.Response()

    app = web.Application()
    app.router.add_post("/v1/traces", collect)
    async with serve(StandIn(app, lambda url: {})) as collector:
        yield collector.url, spans


async def test_sigterm_stops_intake_finishes_what_is_running_and_sends_its_trace():
    release = asyncio.Event()
    async with open_office(script=held_at_second_turn(release)) as office, trace_collector() as (url, spans):
        slack, bot = office.slack, await office.start(OTEL_EXPORTER_OTLP_ENDPOINT=url)
        post = slack.alert(firing("checkout"))
        await slack.until(lambda: len(office.model.requests) == 2)

        ending = asyncio.create_task(bot.end(signal.SIGTERM))
        await slack.until(lambda: not slack.sockets.open)
        assert (await http(bot.port, "/readyz"))[0] == 503
        assert (await http(bot.port, "/alerts", json=notification("web")))[0] == 503
        release.set()

        assert await ending == 0
        assert office.answers(post) == 1
        ended = [line for line in map(json.loads, bot.lines) if line["message"] == "run ended"]
        assert [(line["kind"], line["status"]) for line in ended] == [("alert", "done")]
        assert b"brief" in spans
        assert ended[0]["run"].encode() in spans
        assert b"checkout" not in spans
        assert b"SELECT" not in spans


def test_logs_are_one_redacted_json_line_each():
    try:
        raise ValueError("two\nlines with s3cr3t-value")
    except ValueError:
        fields = {
            "msg": "got %s",
            "args": ("s3cr3t-value",),
            "exc_info": sys.exc_info(),
            "why": ["s3cr3t-value"],
        }

    line = JsonLines(Redactor(["s3cr3t-value"])).format(
        logging.makeLogRecord({"levelname": "INFO", **fields})
    )

    assert "\n" not in line
    assert "s3cr3t-value" not in line
    assert json.loads(line)["exception"].endswith("two\nlines with [redacted]")
