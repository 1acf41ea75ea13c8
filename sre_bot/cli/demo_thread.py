"""Shows the demo's threads in the terminal, as the Slack stand-in received them."""

import asyncio
import re
from collections import defaultdict
from collections.abc import Iterator

from sre_bot.cli.terminal import print_markdown, print_progress
from sre_bot.demo.slack.server import Posted, SlackStandIn, buttons
from sre_bot.demo.slack.workspace import Json
from sre_bot.reports.sparkline import sparklines
from sre_bot.reports.text import fence, literal
from sre_bot.slack.queries import RUNNING
from sre_bot.slack.splitting import markdown_blocks
from sre_bot.slack.tags import tag_of
from sre_bot.sources.slack_text import app_name, message_text, message_time
from sre_bot.store.archive import Archive, Selection
from sre_bot.store.store import Store

_POLL_SECONDS = 0.1
_BOLD_OR_EMOJI = re.compile(r"\*(\w[^*\n]*)\*|(?<!\S):[a-z_]+:")


async def is_working(store: Store) -> bool:
    for investigation in await Archive(store.database).summaries(Selection()):
        if any(run.status in ("queued", "running") for run in await store.runs(investigation.id)):
            return True
    return False


class ThreadPrinter:
    """A terminal cannot edit, so of an edited message only the new parts are printed."""

    def __init__(self, slack: SlackStandIn, store: Store) -> None:
        self._slack = slack
        self._store = store
        self._printed: dict[str, set[str]] = defaultdict(set)
        self._last_ts = ""
        self._charted = False

    async def follow(self, posted: Posted) -> None:
        """Prints an alert and the replies to it as they come, until the bot has nothing left to do."""
        message = self._slack.workspace.channel(posted.channel).messages[posted.ts]
        if sender := app_name(message):
            text = _BOLD_OR_EMOJI.sub(r"\1", message_text(message))
            lines = "  \n".join(f"> {literal(line)}" for line in text.splitlines() if line)
            print_markdown(f"{_byline(f'{sender} in #alerts', message)}\n\n{lines}")
        await self._slack.sockets.settled()
        while await is_working(self._store):
            await self._print(self._replies_after(posted))
            await asyncio.sleep(_POLL_SECONDS)
        await self._print(self._replies_after(posted))

    async def catch_up(self, thread: Posted) -> None:
        """Prints what later alerts have added to a thread."""
        await self._print([each for each in self._slack.replies(thread) if each["ts"] not in self._printed])

    def _replies_after(self, posted: Posted) -> list[Json]:
        return [message for message in self._slack.replies(posted) if message["ts"] > posted.ts]

    async def _print(self, messages: list[Json]) -> None:
        for message in [dict(each) for each in messages if "files" not in each]:
            printed = self._printed[message["ts"]]
            finished = (tag := tag_of(message)) is not None and tag.parts > 0
            if new := [text for text in _markdown(message) if text not in printed]:
                byline = [_byline("sre-bot", message)] if message["ts"] != self._last_ts else []
                print_markdown("\n\n".join([*byline, *new]))
                printed.update(new)
                self._last_ts = message["ts"]
                await self._print_chart(message)
            for line in _small_print(message, finished):
                if line not in printed and not line.startswith(RUNNING):
                    print_progress(line)
                    printed.add(line)

    async def _print_chart(self, message: Json) -> None:
        tag = None if self._charted else tag_of(message)
        brief = (await self._store.state(tag.key)).brief if tag else None
        if brief and not message["text"].startswith("🔎"):
            self._charted = True
            if lines := sparklines(brief):
                print_markdown(fence(lines))


def _byline(author: str, message: Json) -> str:
    return f"---\n\n**{literal(author)}** · {message_time(message['ts']):%H:%M:%S} UTC"


def _markdown(message: Json) -> Iterator[str]:
    for block in message["blocks"]:
        if block["type"] == "markdown":
            yield from markdown_blocks(block["text"])


def _small_print(message: Json, finished: bool) -> Iterator[str]:
    for block in message["blocks"]:
        if block["type"] == "context":
            yield " ".join(element["text"] for element in block["elements"])
        for task in block.get("tasks", ()):
            if "output" in task:
                yield f"{task['title']} · {task['output']}\n{task['details']}"
    if finished and buttons(message):
        yield "  ".join(f"[{button['text']['text']}]" for button in buttons(message))
