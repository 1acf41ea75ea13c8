"""A run's model calls. A restart, a fallback and a retry all resume from the saved messages."""

import asyncio
import json
import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any
from uuid import uuid4

from pydantic_ai import Agent, AgentRun, ModelRequestNode, UsageLimits, exceptions
from pydantic_ai.messages import (
    ModelMessage,
    ModelMessagesTypeAdapter,
    ModelRequest,
    ModelResponse,
    PartDeltaEvent,
    PartStartEvent,
    RetryPromptPart,
    TextPart,
    ThinkingPart,
    ToolCallPart,
    ToolCallPartDelta,
    UserPromptPart,
)
from pydantic_ai.settings import ModelSettings

from sre_bot.domain.run import Spend
from sre_bot.investigation.agent.answer_schema import SectionStream, unquoted
from sre_bot.investigation.agent.definition import ASSESS
from sre_bot.investigation.agent.prompt import condensed
from sre_bot.investigation.agent.providers import ModelRoute, by_any_route, explain
from sre_bot.investigation.agent.section_relay import SectionRelay
from sre_bot.investigation.agent.state import AgentState
from sre_bot.redact import Redactor
from sre_bot.store.store import Store
from sre_bot.text.safe import shorten

log = logging.getLogger(__name__)

_LAST_TURN = "Stop here: {reason}. Run no more queries. Answer from what you found, and say what is unknown."
_CONDENSED_BYTES = (12_000, 3_000)
"""The sizes that a conversation is cut to, in turn, when it overflows the model's context."""
_SILENT_SECONDS = 60


class _OutOfBudget(Exception):
    pass


class Conversation:
    def __init__(
        self, agent: Agent[AgentState, Any], state: AgentState, store: Store, first_message: str
    ) -> None:
        self._agent = agent
        self._state = state
        self._progress = state.progress
        self._store = store
        saved = ModelMessagesTypeAdapter.validate_python(self._progress.messages)
        self._history: list[ModelMessage] = saved or [ModelRequest.user_text_prompt(first_message)]
        self._condensed_sizes = list(_CONDENSED_BYTES)
        self._told_to_stop = bool(saved and self._progress.cut_short)
        self._tools_were_refused = False
        self._sections = SectionRelay(state.show)

    async def run_to_answer(self, models: Mapping[str, list[ModelRoute]]) -> None:
        """Tries each model in turn. Leaves the answer in `state.progress`, and errors in `state.failures`."""
        for position, (name, routes) in enumerate(models.items(), 1):
            try:
                await by_any_route(routes, partial(self._by_route, name, position == len(models)))
                return
            except _OutOfBudget:
                return
            except Exception as error:
                # Whatever went wrong, the thread must end with what was found and the reason.
                reason = shorten(self._state.redactor.text(explain(error)), 300)
                log.warning("model %s failed: %s: %s", name, type(error).__name__, reason)
                self._state.failures.append(f"{name} failed ({reason.rstrip('.')})")

    async def _by_route(self, name: str, is_last: bool, route: ModelRoute) -> None:
        resumed = False
        while True:
            try:
                return await self._run(name, route)
            except exceptions.ModelContextWindowExceededError:
                if not self._condensed_sizes:
                    raise
                self._condense(self._condensed_sizes.pop(0))
            except exceptions.ModelAPIError as error:
                # The provider's client retries a request, but not a reply that breaks off or never begins.
                broke_off = error.in_stream or getattr(error, "phase", None) == "read"
                hung = is_last and isinstance(error, exceptions.ModelRequestTimeout)
                if resumed or not (broke_off or hung):
                    raise
                resumed = True

    def _condense(self, room: int) -> None:
        state = self._state
        own = [query.number for query in state.journal.model_queries if query.number]
        found = [state.evidence[number] for number in own if number in state.evidence]
        text = condensed(state.context, state.brief, found, room)
        self._history = [ModelRequest.user_text_prompt(text)]
        self._progress.cut_short = "the conversation outgrew the model's context"
        self._told_to_stop = False

    async def _run(self, name: str, route: ModelRoute) -> None:
        running = self._agent.iter(
            message_history=self._history,
            model=route.model,
            deps=self._state,
            model_settings=route.settings | _timeouts(route, self._state.budget.seconds),
            usage_limits=UsageLimits(request_limit=None),
        )
        async with self._sections, running as run:
            asked = False
            async for node in run:
                if Agent.is_model_request_node(node):
                    await self._before_call(node)
                    asked = True
                    if route.streaming:
                        await self._stream(name, node, run)
                elif Agent.is_call_tools_node(node):
                    for call in node.model_response.tool_calls:
                        call.args = unquoted(call.args) if isinstance(call.args, str) else call.args
                    if asked:
                        await self._save(name, node.model_response, run.all_messages())
                    await self._sections.shown()
                    await self._after_call(node.model_response)

    async def _before_call(self, node: ModelRequestNode[AgentState, Any]) -> None:
        progress = self._progress
        await self._state.journal.save()
        limit = await self._state.limit()
        if limit and limit.spent:
            progress.cut_short = limit.reason
            raise _OutOfBudget
        progress.cut_short = progress.cut_short or (limit.reason if limit else None)
        if progress.cut_short and not self._told_to_stop:
            last_turn = UserPromptPart(_LAST_TURN.format(reason=progress.cut_short))
            node.request = replace(node.request, parts=[*node.request.parts, last_turn])

    async def _stream(
        self, name: str, node: ModelRequestNode[AgentState, Any], run: AgentRun[AgentState, Any]
    ) -> None:
        sections, index = SectionStream(), None
        async with node.stream(run.ctx) as stream:
            try:
                async for event in stream:
                    match event:
                        case PartStartEvent(part=ToolCallPart() as call) if call.tool_name == ASSESS:
                            sections, index, piece = SectionStream(), event.index, call.args
                        case PartDeltaEvent(delta=ToolCallPartDelta() as delta) if event.index == index:
                            piece = delta.args_delta
                        case _:
                            continue
                    if isinstance(piece, str) and (finished := sections.feed(piece)):
                        self._sections.offer(finished)
            except (asyncio.CancelledError, exceptions.AgentRunError):
                # A reply that is cut off is still paid for.
                await self._state.budget.record(f"cut-{uuid4().hex}", name, spend_of(stream.response))
                raise

    async def _save(self, name: str, response: ModelResponse, messages: Sequence[ModelMessage]) -> None:
        progress, used = self._progress, spend_of(response)
        self._history = list(messages)
        self._told_to_stop = progress.cut_short is not None
        progress.turns += 1
        progress.model = name
        progress.priced &= response.usage.cost is not None
        progress.dearest = Spend(
            input_tokens=max(progress.dearest.tokens, used.tokens), cost=max(progress.dearest.cost, used.cost)
        )
        redacted = [_redacted(message, self._state.redactor) for message in messages]
        progress.messages = ModelMessagesTypeAdapter.dump_python(redacted, mode="json")
        await self._store.save_messages(self._state.context.run.id, progress.model_dump_json().encode())

    async def _after_call(self, response: ModelResponse) -> None:
        progress = self._progress
        await self._state.budget.record(str(progress.turns), progress.model or "", spend_of(response))
        calls = {call.tool_name for call in response.tool_calls}
        if not calls or ASSESS in calls:
            progress.answer_turn = progress.turns
        elif progress.cut_short:
            # The model called tools after being told to stop. It gets one more turn to answer.
            if self._tools_were_refused:
                raise _OutOfBudget
            self._tools_were_refused = True


def _timeouts(route: ModelRoute, limit: float) -> ModelSettings:
    """Gives up on a model that is silent for about a minute, scaled to the run's time limit."""
    silence = max(min(_SILENT_SECONDS, limit / 2), limit / 5)
    if route.streaming:
        return ModelSettings(first_event_timeout=silence, timeout=silence)
    return ModelSettings(request_timeout=2 * silence)


def spend_of(response: ModelResponse) -> Spend:
    usage = response.usage
    return Spend(
        input_tokens=usage.input_tokens,
        cached_tokens=usage.cache_read_tokens,
        output_tokens=usage.output_tokens,
        cost=float(usage.cost or 0),
    )


def _redacted(message: ModelMessage, redactor: Redactor) -> ModelMessage:
    """Redacts what the model wrote, for the store. Prompts and tool results are redacted already.

    Thinking is signed and cannot be edited, so a part that holds a secret is dropped.
    """
    parts: list[Any] = []
    for part in message.parts:
        match part:
            case TextPart():
                parts.append(replace(part, content=redactor.text(part.content)))
            case ToolCallPart():
                parts.append(replace(part, args=redactor.value(part.args_as_dict())))
            case RetryPromptPart() if not isinstance(part.content, str):
                parts.append(replace(part, content=redactor.text(json.dumps(part.content, default=str))))
            case ThinkingPart() if redactor.text(part.content) != part.content:
                pass
            case _:
                parts.append(part)
    if isinstance(message, ModelRequest):
        # The instructions are the same in every request, and are sent afresh after a restart.
        return replace(message, parts=parts, instructions=None)
    return replace(message, parts=parts)
