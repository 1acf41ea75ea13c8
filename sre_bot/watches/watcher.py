"""Runs one check of a watch, stores the result, and sets the timer for the next."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta

from sre_bot.config.watching import Watching
from sre_bot.domain.base import Clock
from sre_bot.domain.blame import Ruling
from sre_bot.domain.caller import Caller
from sre_bot.domain.deploy_health import DeployHealth
from sre_bot.domain.naming import names
from sre_bot.domain.run import Place, Run
from sre_bot.domain.standing import Standing
from sre_bot.domain.watch import Watch, WatchOutcome
from sre_bot.intake.corrections import Corrections, why_after_watch
from sre_bot.intake.ids import run_id_for
from sre_bot.intake.watch_requests import WatchRequests
from sre_bot.reports import watch as words
from sre_bot.reports.deploy_health import render_deploy_health
from sre_bot.sql.layer import DataLayer
from sre_bot.store.incidents import Incidents
from sre_bot.store.intake import Intake, WorkQueues, take_in
from sre_bot.store.store import Store
from sre_bot.text.figures import span
from sre_bot.watches.deploys import check_deploy, find_deploy, no_deploy
from sre_bot.watches.fixes import latest_fix
from sre_bot.watches.gauges import Gauges
from sre_bot.watches.judging import Calm, are_fresh, calm_of, is_unchanged
from sre_bot.watches.symptoms import SymptomReading, Symptoms

DEPLOY_WATCH = timedelta(minutes=30)

_RECORDED_LATE = {True: timedelta(minutes=2), False: timedelta(minutes=15)}
"""How late a fix may be recorded: in the data (True), or by a person's report (False)."""
_ENVIRONMENTS = ("staging", "development")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Step:
    watch: Watch
    says: str = ""


class Watcher:
    def __init__(
        self,
        store: Store,
        data: DataLayer,
        config: Watching,
        queues: WorkQueues,
        clock: Clock,
    ) -> None:
        self._database = store.database
        self._incidents = Incidents(store.database)
        self._data = data
        self._config = config
        self._queues = queues
        self._clock = clock

    async def look_out(self, run: Run, place: Place) -> None:
        """Once an incident has its answer, a rollback or flag change in the data can start a watch."""
        if run.kind in ("alert", "second_look") and self._data.catalog.providers("changes"):
            now = self._clock()
            await self._take(
                lambda intake: WatchRequests(intake, run.investigation_id, self._config, now).look_out(place)
            )

    async def look(self, watch_id: str, turn: int) -> None:
        """A timer that fires twice, or after the watch has changed, does nothing."""
        watch = await self._incidents.watch(watch_id)
        if watch is None or watch.turn != turn or watch.due_at is None:
            return
        now, standing = self._clock(), await self._incidents.standing(watch.investigation_id)
        try:
            take_look = self._at_deploy if watch.kind == "deploy" else self._at_incident
            step = await take_look(watch, standing, now)
        except Exception:
            log.exception("a watch could not take its look", extra={"watch": watch_id})
            step = self._go_on_or_end(watch, now)
        await self._take(lambda intake: self._record(intake, step, turn, now))

    async def _at_incident(self, watch: Watch, standing: Standing, now: datetime) -> _Step:
        environment = standing.environment
        gauges = self._gauges(watch, environment, now)
        is_news = watch.fix is None or not watch.fix.tests_blame
        if is_news and (fix := await latest_fix(gauges, standing, watch, now)):
            seen = {"kind": "fix", "fix": fix, "blame": standing.blame, "until": now + self._config.limit}
            watch = watch.model_copy(update=seen | ({"started_at": now} if watch.kind == "lookout" else {}))
        if watch.kind == "lookout":
            is_over = standing.recovered_at is not None or now >= watch.until
            due_at = now + 2 * self._config.every
            return _Step(watch.ended("stopped", now) if is_over else watch.next_turn(due_at=due_at))
        gauges = self._gauges(watch, environment, now)
        reading = await Symptoms(gauges, standing, watch, now).read()
        return self._judge(watch, standing, reading, is_whole=not gauges.gaps, now=now)

    def _judge(
        self, watch: Watch, standing: Standing, reading: SymptomReading, is_whole: bool, now: datetime
    ) -> _Step:
        # A symptom may go silent because it is over, but not while a source is failing.
        can_see = is_whole or are_fresh(reading.symptoms, now)
        calm = _calm(reading, standing, now) if can_see else None
        seen = {"symptoms": reading.symptoms, "usual_traffic": reading.usual_traffic}
        watch, fix = watch.model_copy(update={**seen, "calm_since": calm and calm.since}), watch.fix
        if not reading.symptoms and not standing.episodes and is_whole:
            return _Step(watch.ended("unsettled", now), words.CANNOT_WATCH)
        if calm and calm.seen_until - calm.since >= self._config.hold:
            if fix and calm.since < fix.time - _RECORDED_LATE[fix.seen]:
                watch = watch.model_copy(update={"fix": fix.model_copy(update={"tests_blame": False})})
            return self._end(watch, "recovered", now)
        is_firing = standing.recovered_at is None
        if fix and is_firing and is_unchanged(reading.symptoms, fix, self._config.patience, now):
            return self._end(watch, "unchanged", now)
        return self._go_on_or_end(watch, now)

    def _go_on_or_end(self, watch: Watch, now: datetime) -> _Step:
        if now >= watch.until:
            is_silent = watch.kind == "lookout"
            return _Step(watch.ended("stopped", now)) if is_silent else self._end(watch, "unsettled", now)
        is_replying = watch.owes_reply and watch.kind == "fix"
        going = watch.next_turn(
            due_at=now + self._config.every, owes_reply=watch.owes_reply and not is_replying
        )
        return _Step(going, words.watching(watch, now) if is_replying else "")

    def _end(self, watch: Watch, outcome: WatchOutcome, now: datetime) -> _Step:
        ended = watch.ended(outcome, now)
        return _Step(ended, words.closing(ended, now))

    async def _at_deploy(self, watch: Watch, standing: Standing, now: datetime) -> _Step:
        health = await self._health(watch, standing, now)
        text = render_deploy_health(health)
        until = min(watch.until, watch.started_at + max(DEPLOY_WATCH, self._config.patience))
        is_open = health.verdict == "too early" or (health.verdict == "healthy" and watch.keeps_on)
        # A source that fails for a moment does not end a watch that has begun.
        if now < until and (is_open or (health.verdict == "unknown" and not watch.owes_reply)):
            going = watch.next_turn(due_at=now + self._config.every, owes_reply=False, service=health.service)
            ending = f"for {span(until - now)}" if watch.keeps_on else "until I can tell"
            promise = f"\n\nI will keep watching {ending}, and say here how it turns out."
            return _Step(going, text + promise if watch.owes_reply else "")
        outcomes: dict[str, WatchOutcome] = {"healthy": "healthy", "worse": "worse"}
        ended = watch.model_copy(update={"service": health.service}).ended(
            outcomes.get(health.verdict, "unsettled"), now
        )
        return _Step(ended, text if watch.owes_reply else f"{text}\n\nI have stopped watching.")

    async def _health(self, watch: Watch, standing: Standing, now: datetime) -> DeployHealth:
        """Checks the deploy of the service in the request, else the thread's, else the latest deployed."""
        asked, brief = watch.request, standing.brief
        named = next((name for name in _ENVIRONMENTS if names(asked, name)), None)
        environment, service = named or standing.environment, watch.service
        if watch.owes_reply:
            known = await self._gauges(watch, environment, now).services() | standing.services
            found = max((name for name in known if names(asked, name)), key=len, default=None)
            blame = standing.blame
            service = found or service or (blame.service if blame else brief.service if brief else None)
            service = service and self._data.services.canonical(service)
        gauges = self._gauges(watch, environment, now)
        if (deploy := await find_deploy(gauges, service, now, asked)) is None:
            return no_deploy(gauges, service, now)
        return await check_deploy(self._gauges(watch, environment, now), deploy, self._config.patience, now)

    def _record(self, intake: Intake, step: _Step, turn: int, now: datetime) -> None:
        watch, stored = step.watch, intake.incidents.watch(step.watch.id)
        if stored is None or stored.turn != turn:
            return
        key, incident = f"{watch.id}:{turn}", watch.investigation_id
        if step.says:
            whose = {"id": run_id_for(key), "investigation_id": incident}
            intake.add_run(Run(**whose, kind="notice", created_at=now, place=watch.place, text=step.says))
            watch = watch.model_copy(update={"closing_run": whose["id"]}) if watch.ended_at else watch
        intake.incidents.save_watch(watch)
        if watch.was_right is False and watch.blame:
            intake.incidents.add_ruling(incident, Ruling.against(watch.blame, now))
            Corrections(intake, incident, now).look_again(key, watch.place, why_after_watch(watch.blame))
        elif watch.outcome == "unchanged":
            WatchRequests(intake, incident, self._config, now).look_out(watch.place)

    async def _take(self, work: Callable[[Intake], None]) -> None:
        await take_in(self._database, work, self._queues)

    def _gauges(self, watch: Watch, environment: str | None, now: datetime) -> Gauges:
        return Gauges(self._data, Caller(scope=watch.place.scope, now=now), environment)


def _calm(reading: SymptomReading, standing: Standing, now: datetime) -> Calm | None:
    """The period of normal readings, if any. An alert's recovery counts as its series being normal."""
    recovered_at = standing.recovered_at if standing.episodes else None
    if not reading.is_serving:
        return None
    if recovered_at and all(each.gauge == "alert" for each in reading.symptoms):
        return calm_of(reading.symptoms, now) or Calm(recovered_at, now)
    return calm_of([each for each in reading.symptoms if not (recovered_at and each.gauge == "alert")], now)
