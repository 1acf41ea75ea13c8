"""Each scenario's alert goes through the socket to the whole bot, which reads the vendors over HTTP."""

import asyncio
import os
import pty
import re
import sys
from contextlib import suppress

import pytest

from sre_bot.demo.scenario import load_scenario, scenario_names
from tests.app.bot_harness import open_office
from tests.models.script import assess, assessment, in_turn, query

HEADINGS = ["Summary", "Evidence", "Likely cause", "Blast radius", "What changed", "Mitigation", "Sources"]
FOUND_IN_ROWS = {
    "hello-service": "greeting.upper()",
    "pool-exhaustion": "v2.14.0",
    "oom": "OOMKilled",
    "bad-image": "ImagePullBackOff",
}


def quote_the_alerts_page(request):
    """The address is in nothing but the rows that the model's own query fetched."""
    url = re.search(r"https?://[^\s\"|]+", request.last)[0]
    cite = request.numbers[-1]
    return assess(assessment(cite, evidence=[{"text": f"The alert's page is {url} [Q{cite}]."}]))


@pytest.mark.parametrize("with_model", [False, True])
@pytest.mark.parametrize("name", FOUND_IN_ROWS)
async def test_the_thread_ends_with_the_full_assessment(name, with_model):
    scenario = load_scenario(name)
    script = in_turn(query("SELECT url FROM sre.alerts WHERE url IS NOT NULL LIMIT 1"), quote_the_alerts_page)
    async with open_office(scenario, script) as office:
        async with office.bot(**({} if with_model else {"SRE_AGENT_MODEL": "none"})):
            posted = office.slack.fire(scenario.world, scenario.alerts[0])
            thread = await office.slack.answered(posted, timeout=60)
        assert (len(office.model.requests), office.slack.api.refused) == (2 * with_model, [])
    assert [heading for heading in re.findall("^## (.+)", thread, re.M) if heading in HEADINGS] == HEADINGS
    assert ("My first guess was" if with_model else FOUND_IN_ROWS[name]) in thread
    assert "Unverified" not in thread
    assert ("The alert's page is [" in thread, "no model" in thread) == (with_model, not with_model)


async def start_demo(folder, scenario, **streams):
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "sre_bot", "demo", scenario), cwd=folder, env={"TERM": "dumb"}, **streams
    )


async def test_an_unknown_scenario_lists_the_known_ones(tmp_path):
    process = await start_demo(tmp_path, "nope", stderr=asyncio.subprocess.PIPE)
    _, error = await process.communicate()
    assert process.returncode == 1
    assert all(name in error.decode() for name in scenario_names())


async def test_the_demo_takes_a_follow_up_on_a_terminal_and_leaves_the_users_things_alone(tmp_path, slack):
    mine = {**slack.variables, "SRE_DATA_DIR": "mine", "PROMETHEUS_URL": slack.stand_in.url}
    (tmp_path / ".env").write_text("".join(f"{name}={value}\n" for name, value in mine.items()))
    ours, theirs = pty.openpty()
    process = await start_demo(tmp_path, "oom", stdin=theirs, stdout=theirs, stderr=theirs)
    os.close(theirs)
    os.write(ours, b"what can you see?\nqueries\n\n")

    def read_all():
        output = b""
        with suppress(OSError), os.fdopen(ours, "rb", buffering=0) as terminal:
            while chunk := terminal.read(65536):
                output += chunk
        return output.decode()

    output = await asyncio.to_thread(read_all)
    assert await process.wait() == 0, output
    for expected in (
        "No model is set",
        "Top suspect",
        "▁",
        "Mitigation",
        "[Approve]",
        "I can read these sources",
    ):
        assert expected in output
    assert output.index("SELECT") > output.index("I can read these sources")
    assert (slack.stand_in.calls, [path.name for path in tmp_path.iterdir()]) == ([], [".env"])
