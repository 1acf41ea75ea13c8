"""The first release works, is killed in the middle of a run, and this build takes over its database."""

import asyncio
import json
import os
import sys
from dataclasses import replace
from pathlib import Path

import pytest
import sqlalchemy as sa
import yaml

from sre_bot.config.settings import settings_from
from sre_bot.demo.scenario import load_scenario
from sre_bot.demo.vendors.datadog.monitors import alert_post
from sre_bot.store.database import database_url
from tests.app.bot_harness import firing, open_office
from tests.manual import blocks
from tests.models.script import thorough
from tests.releases import FIRST_RELEASE

OWN_PLAYBOOK = {
    "kind": "greeting",
    "title": "the greeting is missing",
    "text": "NoneType.* has no attribute 'upper'",
    "immediate": [{"text": "Ask the greetings desk about {service}."}],
}


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.real)])
def database(request):
    return {} if request.param == "sqlite" else {"SRE_DATABASE_URL": request.getfixturevalue("postgres")}


async def command(office, *arguments, python=sys.executable):
    process = await asyncio.create_subprocess_exec(
        *(python, "-m", "sre_bot", *arguments),
        env={"PATH": os.environ["PATH"], **office.variables},
        cwd=Path(office.variables["SRE_CONFIG"]).parent,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    output, errors = await process.communicate()
    assert process.returncode == 0, errors.decode()
    return output.decode()


def revision(office):
    engine = sa.create_engine(database_url(settings_from(office.variables)), poolclass=sa.NullPool)
    with engine.connect() as connection:
        return connection.scalar(sa.text("SELECT version_num FROM alembic_version"))


def lost(then, now, path=""):
    """Where `now` lacks or alters something of `then`. It may hold more keys."""
    if isinstance(then, dict) and isinstance(now, dict):
        return [at for key in then for at in lost(then[key], now.get(key, "absent"), f"{path}.{key}")]
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return [at for pair in zip(then, now, strict=True) for at in lost(*pair, f"{path}[]")]
    return [] if then == now else [f"{path}: {then!r} became {now!r}"]


async def test_this_build_carries_on_where_the_first_release_was_killed(release, database, tmp_path):
    holding, let_go = False, asyncio.Event()

    async def script(request):
        if holding and request.turn == 1:
            await let_go.wait()
        return thorough(turns=1)(request)

    playbooks = yaml.safe_load(blocks(release / "docs/brief.md", "yaml")[0])
    playbooks["playbooks"].append(OWN_PLAYBOOK)
    (tmp_path / "playbooks.yaml").write_text(yaml.safe_dump(playbooks))
    config = {"playbooks": [str(tmp_path / "playbooks.yaml")], "services": {"search": {"aliases": ["find"]}}}
    scenario = replace(load_scenario(), config=config)
    old, case = FIRST_RELEASE.python, tmp_path / "case"

    async with open_office(scenario, script) as office:
        office.variables |= database
        slack, asked = office.slack, office.model.requests
        # An event that the kill leaves unacknowledged would otherwise come again only a minute later.
        slack.sockets.retry_delays = (0, *[1] * 120)
        first = await (await office.spawn(old, "-m", "sre_bot", "run")).started()
        finished = slack.fire(scenario.world, scenario.alerts[0])
        await slack.answered(finished, timeout=90)
        await slack.press(finished, "Right")
        await slack.sockets.settled()
        holding, before = True, len(asked)
        killed = slack.alert(firing("search"))
        await slack.until(lambda: len(asked) == before + 2 and slack.replies(killed), timeout=90)
        await first.end()
        let_go.set()
        begun = [message["ts"] for message in slack.replies(killed)]

        history = json.loads(await command(office, "history", "--format", "json", python=old))
        ids = {one["service"]: one["id"] for one in history}
        show = ("show", ids["hello-service"], "--format", "json")
        shown, _ = await asyncio.gather(
            command(office, *show, python=old),
            command(office, "export", show[1], "--to", str(case), python=old),
        )
        assert revision(office) == "0001"

        assert lost(json.loads(shown), json.loads(await command(office, *show))) == []
        async with office.bot():
            assert "A fault in the service itself" in await slack.answered(killed, timeout=90)
            assert [message["ts"] for message in slack.replies(killed)][: len(begun)] == begun
            assert not office.doubled(killed)
            assert [request.turn for request in asked[before:]] == [0, 1, 1]

            await slack.press(finished, "Approve")
            await slack.until(lambda: "approved this fix" in slack.text(finished))
            repeat = slack.post(alert_post(scenario.world, scenario.alerts[0]))
            assert finished.ts.replace(".", "") in await slack.answered(repeat, timeout=90)

            before = len(asked)
            await slack.answered(slack.mention("which users does it affect?", thread=finished), timeout=90)
            assert "A fault in the service itself" in asked[before].raw
            await slack.press(killed, "Right")
            await slack.sockets.settled()

        history, replayed, postmortem, _ = await asyncio.gather(
            command(office, "history", "--format", "json"),
            command(office, "eval", str(case), "--model", "none", "--format", "json"),
            command(office, "postmortem", show[1]),
            command(office, "export", show[1], "--to", str(tmp_path / "again")),
        )
        outcomes = {one["id"]: (one["status"], one["confirmed"]) for one in json.loads(history)}
        assert outcomes == dict.fromkeys(ids.values(), ("done", True))
        assert "A fault in the service itself" in postmortem
        assert "the greeting is missing" in replayed
        assert "Ask the greetings desk about hello-service" in replayed
