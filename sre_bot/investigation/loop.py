"""The investigation loop: a brief, then an answer. After a crash, each step resumes from the store."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from contextlib import AsyncExitStack
from dataclasses import replace
from datetime import datetime
from typing import TYPE_CHECKING, Literal, Self

from sre_bot.config.settings import Settings
from sre_bot.domain.assessment import Answer
from sre_bot.domain.base import Clock, utc_now
from sre_bot.domain.brief import Brief
from sre_bot.domain.caller import Caller
from sre_bot.domain.events import Briefed, Finished, Glimpsed, Started, View
from sre_bot.domain.evidence import Evidence
from sre_bot.domain.run import Run, ThreadMessage
from sre_bot.intake.language import Translator
from sre_bot.investigation.models import model_names, read_prompt
from sre_bot.investigation.pasted.digest import digest_of
from sre_bot.investigation.pasted.reading import Download, Pasted, PasteReader
from sre_bot.investigation.run.context import (
    PriorFindings,
    RunContext,
    describe_new_top_suspect,
    open_context,
    read_prior_findings,
    ruled_out,
)
from sre_bot.investigation.run.journal import Journal
from sre_bot.investigation.run.look_ups import is_look_up, look_up
from sre_bot.investigation.run.outcome import (
    NO_MODEL,
    RECOVERED_MEANWHILE,
    STOPPED,
    RunOutcome,
    assessment_without_model,
    completed_from_brief,
    flag_dangers,
    reply_without_model,
)
from sre_bot.investigation.run.postmortem import draft_postmortem, read_dossier
from sre_bot.investigation.run.promises import without_promises
from sre_bot.investigation.run.reports import read_outline, write_report
from sre_bot.memory.team import TeamMemory
from sre_bot.store.store import Store
from sre_bot.text.safe import shorten
from sre_bot.triage.advise.playbooks import load_playbooks
from sre_bot.triage.brief import make_brief
from sre_bot.triage.gather.reader import Reader, for_triage, providers_in
from sre_bot.triage.storm import Storms
from sre_bot.verification.gaps import not_checked

if TYPE_CHECKING:
    from sre_bot.investigation.agent.stage import ModelStage
    from sre_bot.mcp.upstream.servers import OutsideServers
    from sre_bot.sql.layer import DataLayer


class Investigator:
    def __init__(
        self,
        settings: Settings,
        data: DataLayer,
        store: Store,
        clock: Clock = utc_now,
        outside: OutsideServers | None = None,
        at: datetime | None = None,
        download: Download | None = None,
    ) -> None:
        """With `at`, the data is read as of that time instead of the present."""
        self._settings = settings
        self._data = data
        self._store = store
        self._clock = clock
        self._outside = outside
        self._at = at
        self._download = download
        self._model_names = model_names(settings)
        self.model_name = next(iter(self._model_names.values()), None)
        self._prompt = read_prompt(settings) if self._model_names else ""
        self._playbooks = load_playbooks(settings.resolve(path) for path in settings.config.playbooks)
        self._model_stage: ModelStage | None = None
        self._storms = Storms(clock)
        self._loading = asyncio.Lock()
        self._open = AsyncExitStack()
        self._memory = TeamMemory(settings, data, store)
        self._open.push_async_callback(self._memory.runbooks.close)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._open.aclose()

    async def prepare(self) -> None:
        """Loads the model's libraries, off the event loop. Raises UserError for a bad model setting."""
        self._memory.runbooks.refresh()
        async with self._loading:
            if self._model_names and self._model_stage is None:
                self._model_stage = await self._open.enter_async_context(await asyncio.to_thread(self._load))

    @property
    def translator(self) -> Translator | None:
        """Translates a message into English. None without a model, or before `prepare` has run."""
        return self._model_stage.single_calls(self._clock).translate if self._model_stage else None

    async def brief(self, run: Run, view: View, is_crowded: bool = False) -> None:
        """Shows what is being looked into and, where it helps, the brief. It never waits for a model."""
        journal = await self._journal(run, view)
        if run.kind == "notice" or journal.state.finished:
            return
        context = await open_context(run, self._store, self._data.redactor)
        title = context.alerts[-1].title if run.alert else shorten(context.text, 150)
        await journal.emit(Started(title=journal.state.title or title))
        if journal.state.brief:
            await journal.emit(Briefed(brief=journal.state.brief))
        elif context.wants_assessment and not self._is_look_up(run):
            await self._make_brief(context, journal, is_crowded)

    async def needs_model(self, run: Run) -> bool:
        """Whether `answer` will call a model. Only valid once `brief` has run."""
        if not self.model_name or run.kind in ("notice", "postmortem", "report"):
            return False
        if run.kind != "update":
            return True
        context = await open_context(run, self._store, self._data.redactor)
        brief = (await self._store.state(run.id)).brief
        return describe_new_top_suspect(brief, await read_prior_findings(context, self._store)) is not None

    async def answer(
        self, run: Run, view: View, transcript: Sequence[ThreadMessage] = (), is_shed: bool = False
    ) -> Literal["done", "stopped"]:
        """Finishes the run. `is_shed` skips the model, for an alert that recovered while it was queued."""
        journal = await self._journal(run, view)
        answer, document = journal.state.answer, journal.state.document
        if not journal.state.finished and run.kind == "postmortem":
            dossier = await read_dossier(self._store, run.incident_id)
            document = await draft_postmortem(self._store, dossier, transcript)
        elif not journal.state.finished and run.kind == "report":
            document = await write_report(run, self._store, self._settings, transcript, self._clock())
        elif not journal.state.finished and run.kind != "notice":
            pasted = await self._read_pasted(run, journal, transcript)
            if not (document := await self._short_answer(run, journal, pasted)):
                answer = await self._conclude(run, journal, transcript, is_shed, pasted)
        await journal.emit(Finished(answer=answer, document=document))
        return "stopped" if await self._store.stop_requested(run.id) else "done"

    def _is_look_up(self, run: Run) -> bool:
        return (
            not self.model_name and run.kind == "question" and run.place is not None and is_look_up(run.text)
        )

    def _asker(self, run: Run) -> Caller:
        return Caller(
            scope=run.scope,
            investigation_id=run.investigation_id,
            now=self._pinned_now(),
            asked_at=run.created_at,
        )

    async def _read_pasted(self, run: Run, journal: Journal, transcript: Sequence[ThreadMessage]) -> Pasted:
        if run.kind != "question":
            return Pasted()
        transcribe = self._model_stage.single_calls(self._clock).transcribe if self._model_stage else None
        reader = PasteReader(
            self._settings, self._data, journal, self._asker(run), self._download, transcribe
        )
        return await reader.read(transcript)

    async def _short_answer(self, run: Run, journal: Journal, pasted: Pasted) -> str:
        """Without a model, answers a simple look-up or sums up what was pasted. Otherwise empty."""
        if self.model_name or run.place is None or journal.state.brief:
            return ""
        if not self._is_look_up(run):
            return digest_of(pasted)
        data, caller = self._data, self._asker(run)

        async def ask(sql: str, purpose: str) -> Evidence:
            return await journal.query(caller, sql, purpose, lambda own: data.ask(sql, own, purpose))

        about = sorted((await read_outline(self._store, run.incident_id)).standing.services)
        return await look_up(
            run.text, Reader(ask, providers_in(data.catalog)), data.services, about, run.created_at
        )

    async def _conclude(
        self, run: Run, journal: Journal, transcript: Sequence[ThreadMessage], is_shed: bool, pasted: Pasted
    ) -> Answer | None:
        context = await open_context(run, self._store, self._data.redactor)
        prior = replace(
            await read_prior_findings(context, self._store),
            pasted=tuple(pasted.evidence),
            unread=tuple(pasted.unread),
        )
        revision = describe_new_top_suspect(journal.state.brief, prior) if run.kind == "update" else None
        if run.kind == "update" and revision is None:
            return None
        shed = RunOutcome(caveats=(RECOVERED_MEANWHILE,))
        outcome = shed if is_shed else await self._ask_model(context, prior, journal, transcript)
        by_model = outcome.answer and without_promises(outcome.answer)
        answer = by_model or await self._without_model(context, journal, outcome.stopped)
        brief, queries = journal.state.brief, journal.state.queries
        answer = completed_from_brief(answer, brief, for_alert=run.assesses_alert)
        gaps = [*(brief.not_checked if brief else ())]
        gaps += not_checked(journal.model_queries)
        if self._outside and outcome.usage.model:
            gaps += [
                f"{server.name}: {server.problem}" for server in self._outside.health() if server.problem
            ]
        elapsed = max((self._clock() - run.created_at).total_seconds(), 0)
        counted = {"queries": sum(query.report is not None for query in queries), "seconds": elapsed}
        revised = [f"Revised. {revision}"] if revision else []
        caveats = (*outcome.caveats, *answer.caveats, *pasted.unread)
        if pasted.evidence and not by_model:
            caveats += ("What you pasted played no part in this.",)
        closing = {
            "not_checked": tuple(dict.fromkeys(gaps)),
            "caveats": (*revised, *(caveats if self.model_name else [" ".join(reversed(caveats))])),
            "usage": outcome.usage.model_copy(update=counted),
            "can_go_on": outcome.can_go_on,
        }
        return answer.model_copy(update=closing)

    async def _ask_model(
        self, context: RunContext, prior: PriorFindings, journal: Journal, transcript: Sequence[ThreadMessage]
    ) -> RunOutcome:
        if not self.model_name:
            return RunOutcome(caveats=(NO_MODEL,))
        if await self._store.stop_requested(context.run.id):
            return RunOutcome(caveats=(STOPPED,), stopped=True)
        await self._data.warm_up()
        await self.prepare()
        assert self._model_stage is not None
        redact = self._data.redactor.text
        thread = [
            message.model_copy(update={"author": redact(message.author), "text": redact(message.text)})
            for message in transcript
        ]
        team = await self._memory.recall(journal.state.brief or prior.brief, context.text, context.scope)
        prior = replace(prior, team_notes=team.for_model)
        return await self._model_stage.investigate(
            context, prior, journal, thread, self._clock, self._pinned_now
        )

    async def _without_model(self, context: RunContext, journal: Journal, stopped: bool) -> Answer:
        if journal.state.brief is None and not stopped:
            await self._make_brief(context, journal)
        brief = journal.state.brief
        if brief and context.wants_assessment:
            return assessment_without_model(brief)
        return reply_without_model(brief)

    async def _make_brief(self, context: RunContext, journal: Journal, is_crowded: bool = False) -> None:
        # Use the run's creation time, so that a restart writes the same SQL and reuses its evidence.
        now = self._at or context.run.created_at
        caller, data = for_triage(context.caller(self._pinned_now())), self._data
        evidence: list[Evidence] = []
        fetch = data.ask if await self._store.has_evidence(context.run) else data.ask_afresh

        async def ask(sql: str, purpose: str) -> Evidence:
            found = await journal.query(caller, sql, purpose, lambda own: fetch(sql, own, purpose))
            evidence.append(found)
            return found

        async def glimpse(early: Brief) -> None:
            await journal.emit(Glimpsed(brief=early))

        brief = await make_brief(
            context.alerts[0] if context.alerts else None,
            ask,
            providers_in(data.catalog),
            data.services,
            self._playbooks,
            now,
            later=tuple(context.alerts[1:]),
            question=context.trouble,
            history=any(source.name == "history" for source in data.sources),
            ruled_out={ruling.key for ruling in await ruled_out(context, self._store) if ruling.key},
            storm=self._storms.covering(now) if is_crowded else None,
            on_progress=glimpse if context.run.kind == "alert" and context.run.place else None,
        )
        brief = await self._memory.add_to(brief, context.scope)
        await journal.emit(Briefed(brief=flag_dangers(brief, evidence)))

    async def _journal(self, run: Run, view: View) -> Journal:
        return Journal(run, await self._store.state(run.id), self._store, view)

    def _pinned_now(self) -> datetime | None:
        """The value of `now()` in SQL. None means the real time, which lets runs share cached scans."""
        return self._at or (None if self._clock is utc_now else self._clock())

    def _load(self) -> ModelStage:
        from sre_bot.investigation.agent.stage import ModelStage

        return ModelStage(
            self._settings, self._model_names, self._prompt, self._data, self._store, self._outside
        )
