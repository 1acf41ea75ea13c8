"""The real Alertmanager, sending to the bot's webhook and to Slack."""

from datetime import timedelta

import aiohttp
import pytest

from sre_bot.demo.slack.server import Posted
from sre_bot.domain.base import utc_now
from sre_bot.store.archive import Archive, Selection
from tests.app.bot_harness import TOKEN, open_office, opened_threads
from tests.real.servers import start_alertmanager

pytestmark = pytest.mark.real

LABELS = {"alertname": "HighErrorRate", "service": "checkout", "env": "prod", "severity": "critical"}


def configuration(ways, port, slack):
    webhook = {
        "url": f"http://127.0.0.1:{port}/alerts",
        "http_config": {"authorization": {"credentials": TOKEN}},
    }
    receivers = {
        "webhook_configs": [webhook],
        "slack_configs": [{"api_url": slack.webhook_url(), "send_resolved": True}],
    }
    return {
        "route": {"receiver": "bot", "group_by": ["alertname"], "group_wait": "0s", "group_interval": "1s"},
        "receivers": [{"name": "bot", **{f"{way}_configs": receivers[f"{way}_configs"] for way in ways}}],
    }


async def raise_alerts(url, **times):
    stamps = {name: time.isoformat() for name, time in times.items()}
    alerts = [{"labels": {**LABELS, "pod": pod}, **stamps} for pod in ("checkout-a", "checkout-b")]
    async with aiohttp.request("POST", f"{url}/api/v2/alerts", json=alerts, raise_for_status=True):
        pass


@pytest.mark.parametrize("ways", [["webhook"], ["slack"], ["webhook", "slack"]], ids="+".join)
async def test_an_alert_gets_one_answer_and_one_recovery(ways, tmp_path):
    async with open_office() as office, office.bot() as bot:
        slack, room = office.slack, office.slack.workspace.channel("alerts")

        def everything():
            tops = [ts for ts, message in room.messages.items() if message.get("thread_ts", ts) == ts]
            return "\n".join(slack.text(Posted(room.id, ts, ts)) for ts in tops)

        with start_alertmanager(tmp_path, configuration(ways, bot.port, slack)) as url:
            began = utc_now() - timedelta(minutes=10)
            await raise_alerts(url, startsAt=began)
            await slack.until(lambda: "Likely cause" in everything())
            await raise_alerts(url, startsAt=began, endsAt=utc_now())
            await slack.until(lambda: "**Recovered** after" in everything())
            await slack.sockets.settled()

        archive = Archive(bot.store.database)
        [investigation] = await archive.summaries(Selection())
        reasons = [received.reason for received in await archive.alerts(investigation.id)]

    assert investigation.title == "HighErrorRate"
    assert reasons[: len(ways) + 1] == [*["new", "repeat"][: len(ways)], "recovered"]
    assert everything().count("Likely cause") == everything().count("**Recovered**") == 1
    assert len(opened_threads(slack)) <= ("webhook" in ways)
