"""Plays a scenario: the real bot, a real socket, and stand-ins for Slack and the vendors."""

import asyncio
import html
import sys
from contextlib import AsyncExitStack

from sre_bot.app.bot import running_bot
from sre_bot.cli.handlers.demo_thread import ThreadPrinter, byline
from sre_bot.cli.terminal import print_markdown, print_progress
from sre_bot.config.settings import read_environment, settings_from
from sre_bot.demo.company import serve_company
from sre_bot.demo.history import remember
from sre_bot.demo.scenario import Scenario
from sre_bot.demo.slack.server import PERSON, Posted, SlackStandIn
from sre_bot.demo.story import BEATS, NAME, Story
from sre_bot.text.safe import literal

_NO_MODEL = "No model is set: add ANTHROPIC_API_KEY or OPENAI_API_KEY to see one take over from the brief."


async def play(scenario: Scenario) -> None:
    print_progress(f"Starting the bot against stand-ins for {', '.join(['slack', *scenario.vendors])}…")
    async with (
        serve_company(scenario, read_environment()) as company,
        running_bot(settings_from(company.variables), drain_seconds=0) as bot,
    ):
        print_progress(f"Model: {bot.model}" if bot.model else _NO_MODEL)
        await remember(scenario, bot.store)
        slack, (first, *later) = company.slack, scenario.alerts
        printer = ThreadPrinter(slack, bot.store)
        thread = slack.fire(scenario.world, first)
        await printer.follow(thread)
        for posted in [slack.fire(scenario.world, monitor) for monitor in later]:
            await printer.follow(posted)
        await printer.catch_up(thread)
        print_progress(f"`sre-bot demo {NAME}` plays an incident on, through a correction and a fix.")
        if sys.stdin.isatty() and sys.stdout.isatty():
            await _take_follow_ups(slack, printer, thread, scenario.follow_up)


async def play_story() -> None:
    story = Story()
    print_progress(f"Starting the bot against stand-ins for {', '.join(['slack', *story.scenario.vendors])}…")
    async with (
        serve_company(story.scenario, read_environment(), story.clock) as company,
        AsyncExitStack() as running,
    ):
        slack, settings = company.slack, settings_from(company.variables)
        bot = await running.enter_async_context(running_bot(settings, story.clock, drain_seconds=0))
        print_progress(f"Model: {bot.model}" if bot.model else _NO_MODEL)
        printer = ThreadPrinter(slack, bot.store, story.clock)
        for beat in BEATS:
            posted = story.play(beat, slack)
            if beat.what == "mention":
                print_markdown(f"{byline(PERSON, story.clock())}\n\n@sre-bot {literal(beat.text)}")
            elif beat.text:
                print_markdown(f"---\n\n_{beat.text}_")
            if beat.what == "restart":
                await running.aclose()
                bot = await running.enter_async_context(running_bot(settings, story.clock, drain_seconds=0))
                printer.store = bot.store
            if posted:
                await printer.follow(posted)
            if story.thread:
                await printer.catch_up(story.thread)
        if story.thread and sys.stdin.isatty() and sys.stdout.isatty():
            await _take_follow_ups(slack, printer, story.thread, story.scenario.follow_up)


async def _take_follow_ups(slack: SlackStandIn, printer: ThreadPrinter, thread: Posted, example: str) -> None:
    print_progress(f'Ask a follow-up, such as "{example}"')
    print_progress('Type "queries" to see the SQL. An empty line ends the demo.')
    while question := await _read_line("> "):
        if question.strip('"').lower() == "queries":
            await printer.print_queries()
        else:
            await printer.follow(slack.mention(html.escape(question, quote=False), thread=thread))


async def _read_line(prompt: str) -> str:
    """Reads a line without `input`, whose blocked thread would keep Ctrl-C from ending the process."""
    print(prompt, end="", flush=True)
    loop, typed = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(sys.stdin, typed.set)
    try:
        await typed.wait()
    finally:
        loop.remove_reader(sys.stdin)
    return sys.stdin.readline().strip()
