"""A native stream with task cards, for the person who asked.

A stream can only grow, and not for long. Once it cannot show the run's state, the writer stops it and
carries on by editing the same message.
"""

import time

from sre_bot.domain.events import Query, RunState
from sre_bot.domain.run import Place, Post, Run
from sre_bot.reports.brief import render_brief
from sre_bot.reports.markdown import query_outcome, render_answer
from sre_bot.slack.client.api import ProgressSkipped, Refused
from sre_bot.slack.client.rate_limits import Priority
from sre_bot.slack.outbound.messenger import Messenger
from sre_bot.slack.render.blocks import Button, actions, button, inert
from sre_bot.slack.render.layout import opening_line
from sre_bot.slack.render.queries import query_title
from sre_bot.sources.slack_text import Json
from sre_bot.text.safe import shorten

# Slack ends a stream after about five minutes, and has refused one of 11,000 bytes.
_MAX_SECONDS = 240
_MAX_BYTES = 10_000
_MAX_TASKS = 50
_FIELD_CHARACTERS = 256


class Stream:
    def __init__(self, messenger: Messenger, post: Post) -> None:
        self.post = post
        self._messenger = messenger
        self._started = time.monotonic()
        self._text = ""
        self._tasks: dict[str, Json] = {}

    @classmethod
    async def start(cls, messenger: Messenger, run: Run, place: Place, state: RunState) -> "Stream | None":
        """Starts a stream. None if Slack refuses, or its rate limit has no room now."""
        chunks = [
            {"type": "markdown_text", "text": opening_line(run, state)},
            {"type": "blocks", "blocks": [actions(button(Button.STOP, run.id))]},
        ]
        recipient = {
            "recipient_user_id": place.user,
            "recipient_team_id": place.team or messenger.identity.team,
        }
        arguments = {"thread_ts": place.thread_ts, "chunks": chunks, "task_display_mode": "plan", **recipient}
        try:
            started = await messenger.api.write(
                "chat.startStream", Priority.PROGRESS, place.channel, lambda: arguments
            )
        except (Refused, ProgressSkipped):
            return None
        return cls(messenger, Post(channel=place.channel, ts=started["ts"]))

    async def extend(self, state: RunState, priority: Priority) -> bool:
        """Appends what is new in `state`. False if the stream cannot show it."""
        if (chunks := self._missing(state)) is None:
            return False
        arguments = {"ts": self.post.ts, "chunks": chunks}
        try:
            if chunks:
                await self._messenger.api.write(
                    "chat.appendStream", priority, self.post.channel, lambda: arguments
                )
        except Refused:
            return False
        self._text, self._tasks = _text(state), _tasks(state)
        return True

    async def stop(self, state: RunState) -> None:
        await self._messenger.stop_stream(self.post, self._missing(state) or [])

    def _missing(self, state: RunState) -> list[Json] | None:
        text, tasks = _text(state), _tasks(state)
        size = len("".join([text, *(field for task in tasks.values() for field in task.values())]).encode())
        too_old = time.monotonic() - self._started > _MAX_SECONDS
        if too_old or size > _MAX_BYTES or len(tasks) > _MAX_TASKS or not text.startswith(self._text):
            return None
        chunks = [
            _task_update(task, sent) for key, task in tasks.items() if task != (sent := self._tasks.get(key))
        ]
        if len(tasks) != len(self._tasks):
            chunks.insert(0, {"type": "plan_update", "title": f"Queries ({len(tasks)})"})
        if added := text.removeprefix(self._text):
            chunks.append({"type": "markdown_text", "text": added})
        return chunks


def _text(state: RunState) -> str:
    brief, answer = state.brief, state.answer
    parts = [brief and render_brief(brief, numbered=False), answer and render_answer(answer, numbered=False)]
    return "".join(f"\n\n{part}" for part in parts if part)


def _task_update(task: Json, sent: Json | None) -> Json:
    """Slack may append a card's details to those that it has, so they are sent once."""
    return {name: value for name, value in task.items() if not (sent and name == "details")}


def _tasks(state: RunState) -> dict[str, Json]:
    return {query.call_id: _task(str(place), query) for place, query in enumerate(state.queries, 1)}


def _task(task_id: str, query: Query) -> Json:
    fields = {"title": query_title(query), "details": shorten(query.sql, 180)}
    status = "in_progress"
    if query.report:
        fields["output"] = query_outcome(query)
        status = "complete" if query.report.complete or query.report.row_count else "error"
    # Cards may read Markdown, where a bracket and a parenthesis make a link.
    shown = {name: inert(text).replace("](", "]\u200b(")[:_FIELD_CHARACTERS] for name, text in fields.items()}
    return {"type": "task_update", "id": task_id, "status": status, **shown}
