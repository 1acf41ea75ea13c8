"""Runs the model for a run, within its time limit. Importing this loads the model's libraries."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from contextlib import AsyncExitStack
from datetime import datetime
from typing import Self

from sre_bot.config.settings import Settings
from sre_bot.domain.assessment import Action, Answer, Claim, Usage
from sre_bot.domain.base import Clock
from sre_bot.domain.run import ThreadMessage
from sre_bot.investigation.agent.briefing import findings_of
from sre_bot.investigation.agent.budget import Budget
from sre_bot.investigation.agent.conversation import Conversation
from sre_bot.investigation.agent.definition import build_agent
from sre_bot.investigation.agent.prompt import alert_text, first_message, moment, service_notes
from sre_bot.investigation.agent.providers import routes_to
from sre_bot.investigation.agent.single_calls import SingleCalls
from sre_bot.investigation.agent.state import AgentState, Progress
from sre_bot.investigation.run.context import PriorFindings, RunContext
from sre_bot.investigation.run.journal import Journal
from sre_bot.investigation.run.outcome import STOPPED, RunOutcome
from sre_bot.mcp.upstream.servers import OutsideServers
from sre_bot.sql.layer import DataLayer
from sre_bot.store.store import Store
from sre_bot.verification.commands import danger
from sre_bot.verification.knowledge import Knowledge

_STOP_POLL = 0.5


class ModelStage:
    def __init__(
        self,
        settings: Settings,
        names: Mapping[str, str],
        prompt: str,
        data: DataLayer,
        store: Store,
        outside: OutsideServers | None,
    ) -> None:
        self._budgets = settings.config.budgets
        self._data = data
        self._store = store
        self._models = {
            name: routes_to(setting, name, settings.environment) for setting, name in names.items()
        }
        self._agent = build_agent(data.redactor.text(prompt), data, outside)
        self._service_notes = data.redactor.text(
            "\n".join(service_notes(data.services, data.services.listed))
        )
        self._catalog = data.catalog.compact()
        self._open = AsyncExitStack()

    async def __aenter__(self) -> Self:
        await self._open.enter_async_context(self._agent)
        for routes in self._models.values():
            for route in routes:
                await self._open.enter_async_context(route.model)
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._open.aclose()

    def single_calls(self, clock: Clock) -> SingleCalls:
        return SingleCalls(self._models, self._budgets, self._store, clock)

    async def investigate(
        self,
        context: RunContext,
        prior: PriorFindings,
        journal: Journal,
        transcript: Sequence[ThreadMessage],
        clock: Clock,
        now: Callable[[], datetime | None],
    ) -> RunOutcome:
        """`clock` is the real time, for budgets; `now` pins the time that the data is read up to."""
        state = await self._state(context, prior, journal, transcript, clock, now)
        progress = state.progress
        text = ""
        if not progress.messages:
            brief, services = journal.state.brief, self._data.services
            text = first_message(
                context, prior, brief, transcript, state.evidence, services, progress.opened_at
            )
        conversation = Conversation(self._agent, state, self._store, self._data.redactor.text(text))
        conversing = asyncio.create_task(conversation.run_to_answer(self._models))
        watching = asyncio.create_task(self._until_stopped(context.run.id))
        try:
            ended, _ = await asyncio.wait(
                (conversing, watching), timeout=state.budget.seconds, return_when=asyncio.FIRST_COMPLETED
            )
        finally:
            conversing.cancel()
            watching.cancel()
            await asyncio.wait((conversing, watching))
        for task in ended:
            task.result()
        if not ended:
            progress.cut_short = state.budget.out_of_time
            state.budget.was_reached = True
        return await self._outcome(state, stopped=ended == {watching})

    async def _state(
        self,
        context: RunContext,
        prior: PriorFindings,
        journal: Journal,
        transcript: Sequence[ThreadMessage],
        clock: Clock,
        now: Callable[[], datetime | None],
    ) -> AgentState:
        saved = await self._store.messages(context.run.id)
        progress = Progress.model_validate_json(saved) if saved else Progress(opened_at=now() or clock())
        evidence = {item.number: item for item in await self._data.ledger.all(context.run.investigation_id)}
        brief = journal.state.brief or prior.brief
        given_text = [*map(alert_text, context.alerts), context.text]
        given_text += [*prior.team_notes, *(ruling.label for ruling in prior.ruled_out)]
        vocabulary = [
            self._service_notes,
            self._catalog,
            *(url for alert in context.alerts for url in (alert.url, *alert.links) if url),
            *(suspect.service for suspect in (brief.suspects if brief else ())),
            *(f"{one.text} {one.command}" for one in (brief.top.steps if brief and brief.top else ())),
            *(name for edge in (brief.edges if brief else ()) for name in edge),
            *(f"{moment(message.time)} {message.text}" for message in transcript if not message.own),
        ]
        known = Knowledge(
            evidence, progress.opened_at, findings_of(brief) if brief else (), given_text, vocabulary
        )
        budget = Budget(self._budgets, context.run, self._store, clock)
        redactor = self._data.redactor
        return AgentState(
            context, brief, journal, progress, budget, known, evidence, redactor, self._service_notes, now
        )

    async def _until_stopped(self, run_id: str) -> None:
        """Polls the store, since another replica may receive the request to stop."""
        while True:
            await asyncio.sleep(_STOP_POLL)
            if await self._store.stop_requested(run_id):
                return

    async def _outcome(self, state: AgentState, stopped: bool) -> RunOutcome:
        progress = state.progress
        spent = await self._store.spent(run_id=state.context.run.id)
        usage = Usage(
            model=progress.model or (next(iter(self._models)) if spent.tokens else None),
            turns=progress.turns,
            **dict(spent) | {"cost": spent.cost if progress.priced and progress.turns else None},
        )
        caveats = [f"The model {failure}." for failure in state.failures]
        if stopped:
            caveats.append(STOPPED)
        elif progress.cut_short:
            caveats.append(f"Partial: {progress.cut_short}.")
        drafted = state.journal.state.answer
        body = progress.body or (drafted.body if drafted else None)
        if isinstance(body, Claim) and (harm := danger(Action(text=body.text), ())):
            caveats.append(f"This mentions a destructive step: {harm}.")
        answer = Answer(body=body, links=state.links(body)) if body else None
        can_go_on = state.budget.was_reached and not stopped and await state.budget.has_daily_budget()
        return RunOutcome(answer, tuple(caveats), usage, stopped, can_go_on)
