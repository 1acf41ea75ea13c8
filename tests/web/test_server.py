import asyncio
import io
import socket

import pytest
from sqlalchemy.exc import OperationalError

from sre_bot.domain.base import UserError
from sre_bot.store.intake import Intake
from sre_bot.web.webhook import MAX_BODY_BYTES
from tests.app.bot_harness import eventually, http, notification, open_office, opened_threads


async def test_a_webhook_opens_one_thread_for_all_its_repeats_and_its_recovery():
    async with open_office() as office, office.bot() as bot:
        slack = office.slack
        sent = await asyncio.gather(*(http(bot.port, "/alerts", json=notification("web")) for _ in range(3)))
        await http(bot.port, "/alerts", json=notification("web", status="resolved"))
        [thread] = await slack.until(lambda: opened_threads(slack))
        await slack.until(lambda: "**Recovered** after 25 min" in slack.text(thread))
        await slack.until(lambda: office.answers(thread))
        await slack.answered(thread)

        assert [status for status, _ in sent] == [200] * 3
        assert opened_threads(slack) == [thread]
        assert office.answers(thread) == 1
        assert 'sre_bot_alerts_total{reason="repeat"}' in (await http(bot.port, "/metrics"))[1]


async def test_a_bad_webhook_is_refused_with_its_cause(monkeypatch):
    async def endless():
        for _ in range(MAX_BODY_BYTES // 2**16 + 1):
            yield b" " * 2**16

    def out_of_space(*_):
        raise OperationalError("INSERT", None, OSError("disk full"))

    cases = [
        ({"json": notification("web"), "token": "wrông"}, 401, "bearer token"),
        ({"data": b"{oops"}, 400, "not JSON"),
        ({"data": b"\xff\xfe\xfd"}, 400, "not JSON"),
        ({"data": b"[" * 100_000}, 400, "not JSON"),
        ({"json": {"alerts": [{"status": "firing"}]}}, 400, "alerts.0.labels"),
        ({"data": io.BytesIO(b" " * (MAX_BODY_BYTES + 1))}, 413, "over 4 MiB"),
        ({"data": endless()}, 413, "over 4 MiB"),
        ({"json": notification(*map(str, range(1001)))}, 413, "over 1000"),
        ({"json": notification("web")}, 503, "could not be stored"),
    ]
    monkeypatch.setattr(Intake, "add_alert", out_of_space)
    async with open_office() as office, office.bot() as bot:
        for request, expected, cause in cases:
            status, text = await http(bot.port, "/alerts", **request)
            assert (status, cause in text) == (expected, True), text

        assert opened_threads(office.slack) == []


async def test_probes_follow_the_socket_and_the_webhook_is_off_without_a_token():
    async with open_office() as office, office.bot(SRE_WEBHOOK_TOKEN="") as bot:
        assert (await http(bot.port, "/alerts", token="", json=notification("web")))[0] == 404
        assert (await http(bot.port, "/readyz"))[0] == 200
        with pytest.raises(UserError, match="another sre-bot is running"):
            async with office.bot():
                pass

        office.slack.sockets.ticket = lambda: "refused"
        await office.slack.sockets.drop()

        async def unready():
            return (await http(bot.port, "/readyz"))[0] == 503

        await eventually(unready)
        assert (await http(bot.port, "/healthz"))[0] == 200


async def test_a_busy_port_or_an_unreachable_database_is_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken, socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        database = f"postgres://bot:hunter2@127.0.0.1:{closed.getsockname()[1]}/bot"
        cases = [
            (
                {"SRE_HTTP_PORT": str(taken.getsockname()[1])},
                "already in use; set SRE_HTTP_HOST or SRE_HTTP_PORT",
            ),
            ({"SRE_DATABASE_URL": database}, "Connection refused; check SRE_DATABASE_URL"),
        ]
        async with open_office() as office:
            for variables, advice in cases:
                with pytest.raises(UserError, match=advice) as error:
                    async with office.bot(**variables):
                        pass
                assert "\n" not in str(error.value)
                assert "hunter2" not in str(error.value)
