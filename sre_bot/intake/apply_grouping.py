"""Files a post's alerts: carries out what grouping decided, inside the inbox's transaction."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sre_bot.alerts.grouping import Reason, Route, has_grown, newly_named, route
from sre_bot.alerts.wording import MAX_WORDINGS, wording_of
from sre_bot.config.alerting import Alerting
from sre_bot.domain.alert import Alert
from sre_bot.domain.episode import Arrival, Episode
from sre_bot.domain.run import Investigation, Place, Run, RunKind
from sre_bot.domain.subjects import place_of
from sre_bot.domain.topology import Topology
from sre_bot.intake import notices
from sre_bot.intake.ids import investigation_id_for, run_id_for
from sre_bot.store.intake import Intake
from sre_bot.text.figures import exact_span

MAX_POINTERS = 10
MAX_FLAP_NOTES = 3
MAX_COMPANIONS = 50
MAX_WAITING_NOTICES = 500
"""Slack takes a post a second, so past this a notice would come too late to help."""

_LOOKS = (Reason.NEW, Reason.WORSE, Reason.STILL_FIRING)
_NEWS = (*_LOOKS, Reason.RELATED, Reason.FLAP, Reason.RECOVERED, Reason.SIBLING, Reason.REPEAT)


@dataclass(frozen=True)
class Filed:
    reason: Reason
    alert: Alert
    episode: Episode | None = None


def file_post(
    intake: Intake, arrivals: Mapping[str, Arrival], graph: Topology, config: Alerting, now: datetime
) -> list[Filed]:
    """Files one post's alerts, by key. The most urgent is filed first and gets the post's thread."""
    filings = [AlertFiling(intake, key, arrival, graph, config, now) for key, arrival in arrivals.items()]
    if len(filings) > 1:
        filings.sort(key=AlertFiling.urgency)
    filed: list[Filed] = []
    for filing in filings:
        filing.leader = next(iter(filed), None)
        filed.append(filing.file())
    episodes = {each.episode.id for each in filed if each.episode}
    if len(episodes) > 1:
        for episode in intake.episodes_by_id(episodes):
            companions = sorted({*episode.companions, *episodes} - {episode.id})[:MAX_COMPANIONS]
            intake.save_episode(episode.model_copy(update={"companions": tuple(companions)}))
    return filed


@dataclass
class AlertFiling:
    intake: Intake
    key: str
    arrival: Arrival
    graph: Topology
    config: Alerting
    now: datetime
    leader: Filed | None = None
    """The alert of the same post that was filed first."""
    _episode: Episode | None = None

    def urgency(self) -> tuple[int, bool, int]:
        reason, alert = self._route().reason, self.arrival.alert
        news = _NEWS.index(reason) if reason in _NEWS else len(_NEWS)
        return news, place_of(alert)[0] not in (None, "production"), alert.priority

    def file(self) -> Filed:
        found = self._route()
        if self.intake.has_alert(self.key):
            # A post can be edited back to a status that it had before.
            self.key = f"{self.key}:{self.arrival.time.timestamp()}"
            turned = found.reason in (Reason.FLAP, Reason.RECOVERED)
            later = found.episode and self.arrival.time > found.episode.seen_at
            if not (turned and later) or self.intake.has_alert(self.key):
                return Filed(Reason.REDELIVERED, self.arrival.alert)
        self.intake.add_alert(self.key, self.arrival, found.reason, self._carry_out(found))
        return Filed(found.reason, self.arrival.alert, self._episode)

    @property
    def _look_beside(self) -> Episode | None:
        """The episode for which this post has already started an investigation."""
        return self.leader.episode if self.leader and self.leader.reason in _LOOKS else None

    def _route(self) -> Route:
        service, time, graph = self.arrival.alert.service, self.arrival.time, self.graph
        services = {service, *graph.neighbours(service)} if service else ()
        known = self.intake.episodes(self.arrival, services, since=time - self.config.related_within)
        found = route(self.arrival, known, graph, self.config)
        firing = found.reason not in (Reason.RECOVERED, Reason.NOTHING_FIRING)
        if firing and found.episode and self.intake.is_muted(found.episode.investigation_id, self.now):
            return Route(Reason.MUTED, found.episode)
        if found.reason is Reason.NEW and self._look_beside:
            # A thread holds one investigation, and the sender grouped these alerts as one incident.
            return Route(Reason.RELATED, self._look_beside)
        return found

    def _carry_out(self, found: Route) -> str | None:
        """Returns the investigation that the alert belongs to."""
        if found.reason is Reason.NEW:
            return self._open(found.companions)
        if found.episode is None:
            return None
        if self._thread and found.reason is not Reason.NOTHING_FIRING:
            self.intake.add_thread(self._thread, found.episode.investigation_id)
        match found.reason:
            case Reason.RELATED | Reason.SIBLING:
                self._join(found.episode, found.reason)
            case Reason.WORSE | Reason.STILL_FIRING:
                self._look_again(found.episode, found.reason)
            case Reason.REPEAT:
                self._repeat(found.episode)
            case Reason.FLAP:
                self._flap(found.episode)
            case Reason.RECOVERED:
                self._recover(found.episode)
            case Reason.MUTED if (
                found.episode.firing_since is None and found.episode.first.rule == self.arrival.rule
            ):
                # Nothing is posted, but the card must not go on saying that it has recovered.
                self._save(found.episode, firing_since=self.arrival.time)
        return found.episode.investigation_id

    def _open(self, companions: Sequence[Episode]) -> str:
        alert = self.arrival.alert
        investigation = Investigation(
            id=investigation_id_for(self.key),
            title=alert.title,
            opened_at=self.now,
            scope=self.arrival.scope,
            service=alert.service,
            environment=alert.environment,
            place=self._thread,
            alerts=(alert,),
        )
        self.intake.add_investigation(investigation)
        look = self._add_run("alert", investigation.id, place=self._thread, alert=alert)
        self._begin_episode(investigation.id, look, self.arrival.time, companions)
        return investigation.id

    def _join(self, incident: Episode, reason: Reason) -> None:
        self._begin_episode(incident.investigation_id, incident.look, incident.looked_at)
        if reason is Reason.RELATED:
            self._add_run(
                "update", incident.investigation_id, alert=self.arrival.alert, points_to=incident.look
            )
        if self._has_own_thread(incident):
            self._notice(incident, notices.related(incident.alert), self._thread)

    def _look_again(self, episode: Episode, reason: Reason) -> None:
        alert, time = self.arrival.alert, self.arrival.time
        why = f"It has gone from {episode.severity} to {alert.severity}."
        if names := newly_named(self.arrival, episode):
            why = f"It now also names: {', '.join(names[:5])}."
        if has_grown(alert, episode):
            why = f"Its group has grown from {episode.count} to {alert.count} alerts."
        if reason is Reason.STILL_FIRING:
            why = f"It is still firing {exact_span(time - episode.looked_at)} after the last look."
        # The latest data matters now, however long ago the alert began.
        fresh = alert.model_copy(update={"time": time})
        where: dict[str, Any] = {"place": self._thread, "points_to": episode.look}
        if (beside := self._look_beside) and beside.investigation_id == episode.investigation_id:
            look = beside.look
        else:
            look = self._add_run("alert", episode.investigation_id, alert=fresh, text=why, **where)
        seen = {
            "severity": alert.severity or episode.severity,
            "count": max(alert.count, episode.count),
            "wordings": tuple(dict.fromkeys([*episode.wordings, wording_of(alert)]))[-MAX_WORDINGS:],
        }
        since = episode.firing_since or time
        self._save(episode, look=look, looked_at=time, firing_since=since, repeats=0, flaps=0, **seen)

    def _repeat(self, episode: Episode) -> None:
        pointed = self._has_own_thread(episode) and episode.repeats < MAX_POINTERS
        if pointed:
            self._notice(episode, notices.repeat(episode.firing_since or episode.joined_at), self._thread)
        first = episode.first
        if self.arrival.post is None and first.alert.service is None:
            # A webhook has structured labels, so it can supply the service that the Slack post lacked.
            first = first.model_copy(update={"alert": _trimmed(self.arrival).alert})
        self._save(episode, first=first, repeats=episode.repeats + pointed)

    def _flap(self, episode: Episode) -> None:
        text = notices.flap(episode.alert, self.arrival.time - episode.seen_at)
        pointed = self._has_own_thread(episode) and episode.repeats < MAX_POINTERS
        if pointed:
            self._notice(episode, text, self._thread, suffix="pointer")
        # The original thread says "recovered", which is no longer true.
        if episode.flaps < MAX_FLAP_NOTES:
            last = episode.flaps + 1 == MAX_FLAP_NOTES
            self._notice(
                episode, f"{text} {notices.FLAPPING}" if last else text, self._original(episode), False
            )
        counts = {"flaps": episode.flaps + 1, "repeats": episode.repeats + pointed}
        self._save(episode, firing_since=self.arrival.time, **counts)

    def _recover(self, episode: Episode) -> None:
        """Ends the whole group when the alert says so, since its last post may omit earlier members."""
        others = self.intake.episodes_by_id(episode.companions) if self.arrival.alert.ends_group else []
        ended = [episode, *(other for other in others if other.firing_since)]
        told: set[str] = set()
        for each in ended:
            if each.flaps < MAX_FLAP_NOTES and each.investigation_id not in told:
                lasted = self.arrival.alert.time - (each.firing_since or each.joined_at)
                suffix = "notice" if each is episode else each.id
                self._notice(each, notices.recovered(each.alert, lasted), self._original(each), False, suffix)
                told.add(each.investigation_id)
            self._save(each, firing_since=None)

    @property
    def _thread(self) -> Place | None:
        """The thread in which to answer this alert. None in shadow mode, or if another alert has it."""
        return None if self.config.shadow_channel or self.leader else self.arrival.post

    def _original(self, episode: Episode) -> Place | None:
        return None if self.config.shadow_channel else episode.first.post

    def _has_own_thread(self, episode: Episode) -> bool:
        thread = self._thread
        return bool(
            thread and thread.ts == thread.thread_ts and not self.arrival.shares_thread(episode.first)
        )

    def _notice(
        self, episode: Episode, text: str, place: Place | None, linked: bool = True, suffix: str = "notice"
    ) -> None:
        points_to = episode.look if linked or place is None else None
        self._add_run("notice", episode.investigation_id, suffix, place=place, text=text, points_to=points_to)

    def _add_run(self, kind: RunKind, investigation_id: str, suffix: str = "", **fields: Any) -> str:
        run_id = run_id_for(f"{self.key}{suffix}")
        run = Run(id=run_id, investigation_id=investigation_id, kind=kind, created_at=self.now, **fields)
        if kind != "notice" or self.intake.waiting("notice") < MAX_WAITING_NOTICES:
            self.intake.add_run(run)
        return run_id

    def _begin_episode(
        self, investigation_id: str, look: str, looked_at: datetime, companions: Sequence[Episode] = ()
    ) -> None:
        episode = Episode(
            id=run_id_for(self.key),
            investigation_id=investigation_id,
            first=_trimmed(self.arrival),
            joined_at=self.arrival.time,
            seen_at=self.arrival.time,
            look=look,
            looked_at=looked_at,
            severity=self.arrival.alert.severity,
            count=self.arrival.alert.count,
            wordings=(wording_of(self.arrival.alert),),
            companions=tuple(each.id for each in companions[:MAX_COMPANIONS]),
            firing_since=self.arrival.alert.time,
        )
        self._episode = episode
        self.intake.save_episode(episode)

    def _save(self, episode: Episode, **changes: Any) -> None:
        seen_at = max(episode.seen_at, self.arrival.time)
        self._episode = episode.model_copy(update={"seen_at": seen_at, **changes})
        self.intake.save_episode(self._episode)


def _trimmed(arrival: Arrival) -> Arrival:
    """The alert without the fields that grouping never reads."""
    alert = arrival.alert.model_copy(update={"text": "", "labels": {}, "links": (), "query": None})
    return arrival.model_copy(update={"alert": alert})
