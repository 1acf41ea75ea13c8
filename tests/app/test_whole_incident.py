"""One incident over the socket, from its alert to the handover, with no model."""

import asyncio
import re
from contextlib import AsyncExitStack

from sre_bot.cli.handlers.demo_thread import is_working
from sre_bot.demo.slack.server import shown
from sre_bot.demo.story import BEATS, Story
from sre_bot.sources.slack_text import plain
from sre_bot.store.archive import Archive, Selection
from tests.app.bot_harness import open_office


async def test_alert_wrong_guess_correction_fix_restart_recovery_postmortem_and_handover():
    story, beats = Story(), iter(BEATS)
    async with open_office(story.scenario, clock=story.clock) as office, AsyncExitStack() as running:
        slack = office.slack

        async def start():
            return await running.enter_async_context(office.bot(SRE_AGENT_MODEL="none"))

        async def then(what):
            """Plays the next beat, and returns the card and the bot's latest words once it is at rest."""
            beat = next(beats)
            assert beat.what == what
            story.play(beat, slack)
            await slack.sockets.settled()
            while await is_working(bot.store, story.clock):  # noqa: ASYNC110
                await asyncio.sleep(0.05)
            card, *rest = [plain(shown(each)) for each in slack.replies(story.thread) if "files" not in each]
            assert len(card) <= 800
            return card.replace("*", ""), rest[-1]

        bot = await start()
        card, assessment = await then("alert")
        assert re.search(r"Top suspect: checkout.*v3\.8\.0", card)
        assert re.search(r"Impact: \d+% of requests fail", card)
        assert "Do now: Roll" in card
        assert ("KeyError" in assessment, re.findall(r"\bQ\d+", assessment)) == (True, [])

        card, assessment = await then("mention")
        assert "Ruled out: checkout deploy v3.8.0" in card
        assert re.search(r"Top suspect: checkout.*regional-tax", card)
        assert not re.search("Roll (checkout )?back", card + assessment)

        card, reply = await then("mention")
        assert ("Watching the fix" in card, "Do now" in card, "**Watching**" in reply) == (True, False, True)

        await running.aclose()
        bot = await start()
        card, _ = await then("restart")
        assert "the alert has not recovered yet" in card

        card, _ = await then("recovery")
        assert card.startswith("✅ Recovered")

        card, reply = await then("wait")
        assert "confirmed by the fix" in card
        assert reply.startswith("✅ **Recovered, and holding**")
        await slack.until(lambda: len([each for each in slack.replies(story.thread) if "files" in each]) == 2)

        _, reply = await then("mention")
        assert "as fact 1, for checkout" in reply

        _, postmortem = await then("mention")
        assert "Flag: regional-tax" not in postmortem
        assert "regional-tax" in postmortem.partition("## Cause")[2].partition("## Detection")[0]
        timeline = postmortem.partition("## Timeline")[2].partition("## Cause")[0]
        assert ("back to normal" in timeline, len(re.findall(r"Fix: .*regional-tax", timeline))) == (True, 1)

        _, handover = await then("mention")
        assert "1 incident, 1 firing, 0 open" in handover
        assert re.search(r"for 16 min\. Cause: checkout.*regional-tax.* Fix: ", handover)
        assert not re.search(r"v3\.8\.0|No postmortem|no fix on record", handover)

        assert next(beats, None) is None
        [summary] = await Archive(bot.store.database).summaries(Selection())
        assert (summary.outcome, summary.first_guess, summary.confirmed) == ("recovered", "wrong", True)
        assert slack.text(story.thread).count("Recovered, and holding**") == 1
        assert (office.model.requests, slack.api.refused) == ([], [])
