"""Kills the bot again and again while it works, then counts what became of its work."""

import asyncio
import random
import re
from contextlib import suppress
from dataclasses import dataclass

import aiohttp

from sre_bot.demo.slack.server import is_complete, shown
from tests.app.bot_harness import firing, http, notification, opened_threads

WATCH = {"every": "1s", "limit": "4s"}
"""The `watch` section for an office whose watches end within a few kills."""
_WATCH_ENDED = re.compile("I have stopped watching|Recovered, and holding|nothing improved")


@dataclass(frozen=True)
class Damage:
    accepted: int
    lost: int
    doubled: int


async def kill_repeatedly(office, kills, seed, within, on_kill=lambda: None):
    """Half of the kills come at a random time, and half between Slack taking a call and answering it.

    Before each kill a watch is asked for, which must say once how it ended.
    """
    chance, slack = random.Random(seed), office.slack
    posts, hooked, watched = [], [], []
    for number in range(kills):
        bot = await office.start()
        posts.append(slack.alert(firing(f"posted-{number}-1")))
        watched.append(posts[-1])
        await _ask_for_watch(slack, posts[-1])
        posts += [slack.alert(firing(f"posted-{number}-{n}")) for n in (2, 3)]
        sending = asyncio.create_task(_send(bot.port, f"hooked-{number}-x", hooked))
        if number % 2:
            await asyncio.sleep(chance.uniform(0, within))
        else:
            await _kill_at_call(slack, bot, chance.randint(1, 8))
        on_kill()
        await bot.end()
        await sending
    await office.start()

    def threads():
        return [*posts, *opened_threads(slack)]

    def announced(service):
        messages = slack.workspace.channel("alerts").messages
        return sum(service in str(messages[thread.ts]) for thread in opened_threads(slack))

    def endings(post):
        replies = [shown(reply) for reply in slack.replies(post)]
        return sum(bool(_WATCH_ENDED.search(reply)) for reply in replies[1:])

    def unanswered():
        open_ended = sum(
            not (office.answers(each) and is_complete(slack.replies(each))) for each in threads()
        )
        return (
            open_ended
            + sum(not announced(service) for service in hooked)
            + sum(not endings(post) for post in watched)
        )

    with suppress(TimeoutError):
        await slack.until(lambda: not unanswered(), timeout=60)
    await asyncio.sleep(within)
    doubled = sum(map(office.doubled, threads())) + sum(announced(service) > 1 for service in hooked)
    doubled += sum(endings(post) > 1 for post in watched)
    return Damage(len(posts) + len(hooked) + len(watched), unanswered(), doubled)


async def _ask_for_watch(slack, post):
    await slack.until(lambda: slack.replies(post))
    slack.mention("I rolled back, tell me when it recovers", thread=post)
    await slack.until(lambda: "I will say here" in slack.text(post))


async def _send(port, service, accepted):
    with suppress(aiohttp.ClientError):
        if (await http(port, "/alerts", json=notification(service)))[0] == 200:
            accepted.append(service)


async def _kill_at_call(slack, bot, calls):
    seen = []

    def count(method, _):
        seen.append(method)
        if len(seen) == calls:
            bot.process.kill()

    slack.api.after_call = count
    with suppress(TimeoutError):
        await slack.until(lambda: len(seen) >= calls, timeout=10)
    slack.api.after_call = None
