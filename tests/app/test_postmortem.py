import asyncio
import sys

from sre_bot.demo.scenario import load_scenario
from sre_bot.investigation.run.postmortem import NO_INCIDENT
from tests.app.bot_harness import firing, open_office


async def command(folder, variables, *arguments):
    pipes = dict.fromkeys(("stdout", "stderr"), asyncio.subprocess.PIPE)
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "sre_bot", "postmortem", *arguments, cwd=folder, env=variables, **pipes
    )
    return [stream.decode() for stream in await process.communicate()]


async def test_a_thread_is_written_up_in_slack_and_in_a_terminal(tmp_path):
    async with open_office() as office, office.bot():
        slack = office.slack
        alert = slack.alert(firing("payments"))
        await slack.answered(alert)
        await slack.press(alert, "Approve")
        slack.say("Rolled it back", thread=alert, user="sam")
        slack.say(
            "The root cause was a certificate that sam let expire. We should alert on expiry.", thread=alert
        )
        await slack.answered(
            slack.alert("[RESOLVED] High error rate\nservice: payments\nenv: prod", thread=alert)
        )
        calls = len(office.model.requests)
        in_slack = await slack.answered(slack.mention("draft a postmortem", thread=alert))
        assert NO_INCIDENT in await slack.answered(slack.dm("write a postmortem"))
        assert len(office.model.requests) == calls
        assert "Likely cause" in await slack.answered(slack.dm("why is search failing?", user="kim"))
        (in_terminal, _), (offline, why) = await asyncio.gather(
            command(tmp_path, office.variables), command(tmp_path, office.variables | {"SLACK_BOT_TOKEN": ""})
        )
    for text in (in_slack[in_slack.index("# Postmortem") :], in_terminal):
        assert "“The root cause was a certificate that someone let expire.”" in text
        assert all(
            part in text for part in ("Rolled it back", "was approved", "Recovered:", "alert on expiry")
        )
        assert not {"sam", "dana"} & set(text.split())
    assert "Gap: the Slack thread could not be read" in offline
    assert "SLACK_BOT_TOKEN" in why


async def test_the_demo_needs_no_model_and_credits_no_author(tmp_path):
    (text, _), (_, refusal) = await asyncio.gather(
        command(tmp_path, {}, "--demo"), command(tmp_path, {"SRE_DATA_DIR": str(tmp_path)})
    )
    headings = [line[3:] for line in text.splitlines() if line.startswith("## ")]
    assert headings == ["Summary", "Impact", "Timeline", "Cause", "Detection", "Actions", "Evidence"]
    assert "hello/main.py:21" in text.partition("## Impact")[0]
    authors = {commit.author for each in load_scenario().world.repositories for commit in each.commits}
    assert authors
    assert not [author for author in authors if author in text]
    assert "no incident has been investigated" in refusal
