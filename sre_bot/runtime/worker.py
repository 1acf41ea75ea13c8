"""Carries out one stage of a run. It can start from wherever a crash left that stage."""

import asyncio
import logging
from collections.abc import Collection
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass
from weakref import WeakValueDictionary

from opentelemetry import trace
from sqlalchemy.exc import SQLAlchemyError

from sre_bot.domain.assessment import Answer, Claim
from sre_bot.domain.base import Clock
from sre_bot.domain.events import Finished, Started, Surface, View
from sre_bot.domain.run import Place, Run, RunKind, RunStatus, Stage, Undeliverable
from sre_bot.intake import metrics, notices
from sre_bot.intake.topology import WarmTopology
from sre_bot.investigation.loop import Investigator
from sre_bot.investigation.run.earlier_talk import read_talk
from sre_bot.investigation.run.journal import Journal
from sre_bot.redact import Redactor
from sre_bot.runtime.dispatch import Dispatch, follows_earlier_brief
from sre_bot.runtime.pacing import Pacer
from sre_bot.runtime.retries import patiently
from sre_bot.store.incidents import Incidents
from sre_bot.store.intake import Intake, take_in
from sre_bot.store.schedule import Schedule, ScheduleRows
from sre_bot.store.store import Store
from sre_bot.text.safe import link, shorten
from sre_bot.watches.watcher import Watcher

MAX_ATTEMPTS = 20
"""A run is given up after this many restarts, in case it is what crashes the process."""

_FROM_ALERTS: tuple[RunKind, ...] = ("alert", "update")
_FROM_PEOPLE: tuple[RunKind, ...] = ("second_look", "question", "postmortem", "report")
_FEW = 3
"""This many briefs at once hardly hold each other up."""
_POLL_SECONDS = 0.5
_BRIEF_PATIENCE = 20
"""How long a question waits for its incident's brief, which may be far back in a storm."""

log = logging.getLogger(__name__)
tracer = trace.get_tracer("sre_bot")


@dataclass(frozen=True)
class _HandOn:
    stage: Stage


class Worker:
    def __init__(
        self,
        store: Store,
        dispatch: Dispatch,
        investigator: Investigator,
        watcher: Watcher,
        surface: Surface,
        topology: WarmTopology,
        redactor: Redactor,
        clock: Clock,
    ) -> None:
        self._store = store
        self._schedule = Schedule(store.database)
        self._dispatch = dispatch
        self._investigator = investigator
        self._watcher = watcher
        self._surface = surface
        self._topology = topology
        self._redactor = redactor
        self._clock = clock
        self._pacer = Pacer()
        self._progress: WeakValueDictionary[str, asyncio.Event] = WeakValueDictionary()

    async def carry_out(self, run_id: str, stage: Stage, is_crowded: bool) -> None:
        """`is_crowded` says that others were waiting for the same thing when this stage was enqueued."""
        attempt: int | None = await patiently(forever=True)(self._schedule.begin, run_id, stage)
        if attempt is None:
            return
        if attempt > 1:
            metrics.RECOVERED.inc()
        run: Run | None = await patiently(forever=True)(self._store.run, run_id)
        assert run is not None, "a run that is going cannot be deleted"
        about = {"run": run_id, "kind": run.kind, "investigation": run.investigation_id}
        with tracer.start_as_current_span("run", attributes={**about, "stage": stage, "attempt": attempt}):
            try:
                outcome: RunStatus | _HandOn = await patiently()(
                    self._perform, run, stage, is_crowded, attempt
                )
            except Undeliverable as refusal:
                log.error("Slack refused an answer", extra={**about, "error": str(refusal)})
                outcome = "undelivered"
            except Exception:
                log.exception("an answer could not be delivered", extra=about)
                outcome = "failed"
            await patiently(forever=True)(self._record, run, outcome)

    async def _perform(self, run: Run, stage: Stage, is_crowded: bool, attempt: int) -> RunStatus | _HandOn:
        if await self._is_superseded(run):
            return "done"
        place = run.place or await self._find_thread(run)
        run = run.model_copy(update={"place": place})
        if run.kind == "notice":
            await self._say(run, place)
            return "done"
        view = self._surface.view(run)
        if attempt > MAX_ATTEMPTS:
            return await self._fail(run, view, f"the bot was restarted {MAX_ATTEMPTS} times while it ran")
        try:
            outcome = await self._investigate(run, place, view, stage, is_crowded)
        except (SQLAlchemyError, Undeliverable):
            raise
        except Exception as error:
            if (await self._store.state(run.id)).finished:
                raise
            log.exception("a run failed", extra={"run": run.id, "investigation": run.investigation_id})
            return await self._fail(run, view, f"{type(error).__name__}: {error}")
        if not isinstance(outcome, _HandOn):
            await self._keep_link(run, place)
            await self._watcher.look_out(run, place)
        elif await self._must_settle():
            await self._surface.settle(run)
        return outcome

    async def _investigate(
        self, run: Run, place: Place, view: View, stage: Stage, is_crowded: bool
    ) -> RunStatus | _HandOn:
        if stage == "start":
            await self._start(run, view)
            if is_crowded:
                return _HandOn("brief")
        if stage in ("start", "brief"):
            async with nullcontext() if run.by_person else self._pacer.room_for_brief():
                unbriefed = await self._waiting_alerts(unbriefed=True)
                with _span("brief"):
                    await self._investigator.brief(run, view, is_crowded=unbriefed > _FEW)
            await self._briefed(run)
            if not run.by_person and await self._investigator.needs_model(run):
                return _HandOn("answer")
        if run.by_person:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._after(run, _FROM_ALERTS, unbriefed=True), _BRIEF_PATIENCE)
            await self._after(run, await self._kinds_ahead_of(run))
        transcript = await read_talk(run, place, self._store, self._surface) if _needs_talk(run) else ()
        is_shed = is_crowded and await self._has_recovered(run)
        with _span("answer"), self._pacer.person_waiting() if run.by_person else nullcontext():
            return await self._investigator.answer(run, view, transcript, is_shed)

    async def _kinds_ahead_of(self, run: Run) -> Collection[RunKind]:
        """Once an incident has been looked into, a report need not wait minutes for a question's answer."""
        if run.kind == "report" and (await Incidents(self._store.database).standing(run.incident_id)).look:
            return [kind for kind in _FROM_PEOPLE if kind != "question"]
        return _FROM_PEOPLE

    async def _has_recovered(self, run: Run) -> bool:
        standing = await Incidents(self._store.database).standing(run.investigation_id)
        return standing.recovered_at is not None

    async def _must_settle(self) -> bool:
        """Whether a run's messages must be up to date before its next stage is enqueued.

        Another replica would post them again. And in a storm, it is what keeps the order of severity
        from being lost in the line for Slack.
        """
        if self._store.database.file is None:
            return True
        return await self._waiting_alerts() > self._dispatch.storm_size

    async def _waiting_alerts(self, unbriefed: bool = False) -> int:
        return await self._store.database.look_up(lambda db: ScheduleRows(db).waiting_alerts(unbriefed))

    async def _start(self, run: Run, view: View) -> None:
        """Posts the first reply, before anything is read."""
        journal = Journal(run, await self._store.state(run.id), self._store, view)
        if not journal.state.finished:
            title = run.alert.title if run.alert else shorten(run.text, 150)
            await journal.emit(Started(title=journal.state.title or title))

    async def _briefed(self, run: Run) -> None:
        if brief := (await self._store.state(run.id)).brief:
            self._topology.learn(brief.edges)
            metrics.BRIEF_SECONDS.observe((self._clock() - run.created_at).total_seconds())

    async def _after(self, run: Run, kinds: Collection[RunKind], unbriefed: bool = False) -> None:
        """Waits for the investigation's earlier runs, which may be on other replicas."""
        while earlier := await self._schedule.ahead_of(run, kinds, unbriefed):
            await self._progress_of(earlier)

    async def _progress_of(self, run_id: str) -> None:
        event = self._progress.setdefault(run_id, asyncio.Event())
        with suppress(TimeoutError):
            await asyncio.wait_for(event.wait(), _POLL_SECONDS)

    def _announce(self, run_id: str) -> None:
        if event := self._progress.pop(run_id, None):
            event.set()

    async def _is_superseded(self, run: Run) -> bool:
        """A burst of related alerts gets one update, the last, which covers them all."""
        if run.kind != "update" or (await self._store.state(run.id)).title:
            return False
        return await self._schedule.has_later_update(run)

    async def _find_thread(self, run: Run) -> Place:
        place = await self._thread_of(run.points_to) if run.points_to else None
        if place is None:
            alert = run.alert or (await self._store.investigation(run.investigation_id)).alerts[0]
            place = await self._surface.open_thread(alert, run.points_to or run.id)
        await self._schedule.set_place(run, place)
        self._announce(run.id)
        return place

    async def _thread_of(self, run_id: str) -> Place | None:
        """A webhook's alert has no thread until its run has opened one."""
        while (
            (run := await self._store.run(run_id)) and not run.place and run.status in ("queued", "running")
        ):
            await self._progress_of(run_id)
        return run.place if run else None

    async def _say(self, run: Run, place: Place) -> None:
        target = await self._thread_of(run.points_to) if run.points_to else None
        is_elsewhere = target and (target.channel, target.thread_ts) != (place.channel, place.thread_ts)
        if target and is_elsewhere and (url := await self._link_to(target)):
            run = run.model_copy(update={"text": f"{run.text} {link(notices.LINK, url)}"})
        state = await self._store.state(run.id)
        await self._surface.view(run).show(Finished(), state.after(Finished()))

    async def _fail(self, run: Run, view: View, reason: str) -> RunStatus:
        journal = Journal(run, await self._store.state(run.id), self._store, view)
        caveat = f"I could not finish: {shorten(self._redactor.text(reason), 300)}. Mention me to try again."
        found = journal.state.answer
        answer = (
            found.model_copy(update={"caveats": (*found.caveats, caveat)})
            if found
            else Answer(body=Claim(text=caveat))
        )
        await journal.emit(Finished(answer=answer))
        return "failed"

    async def _keep_link(self, run: Run, place: Place) -> None:
        is_first = (await self._store.runs(run.investigation_id))[0].id == run.id
        if is_first and (url := await self._link_to(place)):
            await self._schedule.set_url(run.investigation_id, url)

    async def _link_to(self, place: Place) -> str | None:
        """The message may have been deleted, which must not hold up anything else."""
        try:
            return await self._surface.permalink(place)
        except Exception as error:
            log.warning("no link to a thread", extra={"channel": place.channel, "error": repr(error)})
            return None

    async def _record(self, run: Run, outcome: RunStatus | _HandOn) -> None:
        """Stores the stage's outcome and, in the same transaction, enqueues the runs that waited for it."""

        def record(intake: Intake) -> None:
            if isinstance(outcome, _HandOn):
                intake.schedule.hand_on(run.id, outcome.stage)
            else:
                intake.schedule.finish(run.id, outcome, self._clock())
            for each in intake.schedule.progress(run.investigation_id) if run.kind in _FROM_ALERTS else ():
                if not each.has_begun and (each.stage != "start" or follows_earlier_brief(each.run)):
                    intake.work.append(each.run)

        await take_in(self._store.database, record, self._dispatch)
        self._announce(run.id)
        if not isinstance(outcome, _HandOn):
            seconds = (self._clock() - run.created_at).total_seconds()
            ended = run.model_copy(update={"status": outcome})
            metrics.count_run(ended, await self._store.state(run.id), seconds)
            facts = {
                "run": run.id,
                "investigation": run.investigation_id,
                "kind": run.kind,
                "status": outcome,
            }
            log.info("run ended", extra={**facts, "seconds": round(seconds, 2)})


def _needs_talk(run: Run) -> bool:
    """A catch-up is the only report that quotes people, and Slack may be slow to give a thread."""
    return run.by_person and (run.asking is None or run.asking.report in (None, "catch_up"))


def _span(name: str) -> AbstractContextManager[object]:
    """An exception's text is not redacted, so it stays out of the trace."""
    return tracer.start_as_current_span(name, record_exception=False, set_status_on_exception=False)
