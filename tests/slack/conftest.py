import pytest

from sre_bot.demo.slack.server import serve_slack
from sre_bot.slack.inbound import catch_up
from sre_bot.slack.outbound import writer
from tests.slack.app_harness import running


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr(writer, "PROGRESS_SECONDS", 0.01)


@pytest.fixture
def eager_catch_up(monkeypatch):
    monkeypatch.setattr(catch_up, "INTERVAL_SECONDS", 0.05)


@pytest.fixture
async def slack():
    async with serve_slack() as stand_in:
        yield stand_in


@pytest.fixture
async def rig(slack, tmp_path):
    async with running(slack, tmp_path) as started:
        yield started
