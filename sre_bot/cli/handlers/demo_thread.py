"""Shows the demo's threads in the terminal, as the Slack stand-in received them."""

import asyncio
import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime

from sre_bot.cli.terminal import print_markdown, print_progress
from sre_bot.demo.slack.server import Posted, SlackStandIn, buttons
from sre_bot.demo.slack.workspace import Json
from sre_bot.domain.base import Clock, utc_now
from sre_bot.reports.sparkline import sparklines
from sre_bot.slack.outbound.tags import tag_of
from sre_bot.slack.render.queries import headline
from sre_bot.slack.render.splitting import markdown_blocks
from sre_bot.sources.slack_text import app_name, message_text, message_time, plain
from sre_bot.store.archive import Archive, Selection
from sre_bot.store.cards import Cards
from sre_bot.store.incidents import Incidents
from sre_bot.store.schedule import Schedule
from sre_bot.store.store import Store
from sre_bot.text.safe import fence, literal, printable

_POLL_SECONDS = 0.1
_BOLD = re.compile(r"\*([^*\n]+)\*")
_MENTION = re.compile(r"<@(\w+)>")
_BOLD_OR_EMOJI = re.compile(r"\*(\w[^*\n]*)\*|(?<!\S):[a-z_]+:")


async def is_working(store: Store, clock: Clock = utc_now) -> bool:
    """Whether the bot has work left: an unread message, a due watch, a run or an outdated card."""
    # Each kind of work can start the next, so checking in this order misses none.
    if await Schedule(store.database).has_unread():
        return True
    if any(
        watch.due_at and watch.due_at <= clock() for watch in await Incidents(store.database).going_watches()
    ):
        return True
    for investigation in await Archive(store.database).summaries(Selection()):
        if any(run.status in ("queued", "running") for run in await store.runs(investigation.id)):
            return True
    return not await Cards(store.database).are_fresh()


class ThreadPrinter:
    """Prints a thread. A terminal cannot edit, so an edited card is reprinted, and other edits appended."""

    def __init__(self, slack: SlackStandIn, store: Store, clock: Clock = utc_now) -> None:
        self.store = store
        """The running bot's store, replaced when the demo restarts it."""
        self._slack = slack
        self._clock = clock
        self._cards: dict[str, str] = {}
        self._printed: dict[str, set[str]] = defaultdict(set)
        self._queries: dict[str, set[str]] = defaultdict(set)
        self._last_ts = ""
        self._charted = False

    async def follow(self, posted: Posted) -> None:
        """Prints an alert and the replies to it as they come, until the bot has nothing left to do."""
        message = self._slack.workspace.channel(posted.channel).messages[posted.ts]
        if sender := app_name(message):
            text = _BOLD_OR_EMOJI.sub(r"\1", message_text(message))
            lines = "  \n".join(f"> {literal(line)}" for line in text.splitlines() if line)
            print_markdown(f"{byline(f'{sender} in #alerts', message_time(posted.ts))}\n\n{lines}")
        await self.catch_up(posted)

    async def catch_up(self, thread: Posted) -> None:
        """Prints what is new in a thread, until the bot has nothing left to do."""
        await self._slack.sockets.settled()
        while await is_working(self.store, self._clock):
            await self._print(self._slack.replies(thread), is_settled=False)
            await asyncio.sleep(_POLL_SECONDS)
        await self._print(self._slack.replies(thread), is_settled=True)

    async def print_queries(self) -> None:
        """Prints each query's SQL, as Slack's Queries button shows it."""
        for run_id in self._queries:
            for query in sorted((await self.store.state(run_id)).queries, key=lambda each: each.number or 0):
                print_markdown(f"{literal(headline(query))}\n{fence(query.sql, 'sql')}")

    async def _print(self, messages: list[Json], is_settled: bool) -> None:
        for message in [dict(each) for each in messages if "files" not in each]:
            printed = self._printed[message["ts"]]
            tag = tag_of(message)
            if tag and (printed or not _is_placeholder(message)):
                await self._print_progress(tag.key)
            if (card := self._card(message)) and message["ts"] not in self._cards:
                await self._print_card(message, card, "sre-bot")
            if new := [text for text in _markdown(message) if text not in printed]:
                head = (
                    [byline("sre-bot", message_time(message["ts"]))] if message["ts"] != self._last_ts else []
                )
                print_markdown("\n\n".join([*head, *new]))
                printed.update(new)
                self._last_ts = message["ts"]
                await self._print_chart(message)
            if tag and tag.parts and (not card or card == self._cards[message["ts"]]):
                closing = [line for line in _small_print(message, self._slack) if line not in printed]
                printed.update(closing)
                if closing:
                    print_progress("\n".join([*closing, ""]))
        for message in messages if is_settled else ():
            if (card := self._card(message)) and card != self._cards.get(message["ts"]):
                await self._print_card(message, card, "sre-bot, the card as edited")

    def _card(self, message: Json) -> str:
        """The status card as Markdown. Empty for a placeholder or any other message."""
        first: Json = next(iter(message.get("blocks", ())), {})
        if first.get("type") != "section" or _is_placeholder(message):
            return ""
        return (
            _BOLD.sub(r"**\1**", printable(_plain(first["text"]["text"], self._slack)))
            .replace("```", "`")
            .replace("\n", "  \n")
        )

    async def _print_card(self, message: Json, card: str, author: str) -> None:
        print_markdown(f"{byline(author, self._clock())}\n\n{card}")
        self._cards[message["ts"]], self._last_ts = card, message["ts"]
        closing = list(_small_print(message, self._slack))
        if closing and (tag := tag_of(message)) and tag.parts:
            self._printed[message["ts"]].update(closing)
            print_progress("\n".join([*closing, ""]))
        await self._print_chart(message)

    async def _print_progress(self, run_id: str) -> None:
        """Prints a line for each finished query, without the SQL, which a terminal cannot hide again."""
        shown = self._queries[run_id]
        for query in (await self.store.state(run_id)).queries:
            if query.report and query.call_id not in shown:
                print_progress(headline(query))
                shown.add(query.call_id)

    async def _print_chart(self, message: Json) -> None:
        tag = None if self._charted else tag_of(message)
        brief = (await self.store.state(tag.key)).brief if tag else None
        if brief and not _is_placeholder(message):
            self._charted = True
            if lines := sparklines(brief):
                print_markdown(fence(lines))


def _is_placeholder(message: Json) -> bool:
    tag = tag_of(message)
    return tag is not None and tag.is_placeholder


def byline(author: str, time: datetime) -> str:
    return f"---\n\n**{literal(author)}** · {time:%H:%M:%S} UTC"


def _markdown(message: Json) -> Iterator[str]:
    for block in message["blocks"]:
        if block["type"] == "markdown":
            yield from markdown_blocks(block["text"])


def _plain(markup: str, slack: SlackStandIn) -> str:
    return plain(_MENTION.sub(lambda match: f"@{slack.workspace.users[match[1]].name}", markup))


def _small_print(message: Json, slack: SlackStandIn) -> Iterator[str]:
    for block in message["blocks"]:
        if block["type"] == "context":
            yield " ".join(_plain(element["text"], slack) for element in block["elements"])
    if buttons(message):
        yield "  ".join(f"[{button['text']['text']}]" for button in buttons(message))
