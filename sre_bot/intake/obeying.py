"""Carries out the commands in one message, inside the inbox's transaction."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import assert_never

from sre_bot.config.times import time_named_in
from sre_bot.config.watching import Watching
from sre_bot.domain.alert import Alert
from sre_bot.domain.asking import Asking
from sre_bot.domain.blame import changes_of
from sre_bot.domain.fact import TeamFact
from sre_bot.domain.naming import names
from sre_bot.domain.run import Place
from sre_bot.domain.standing import Standing
from sre_bot.intake import notices
from sre_bot.intake.commands import Command, Correction, DeployQuestion, FixReport, Memo, Mute, ThreadOrder
from sre_bot.intake.corrections import Corrections, why_after_words
from sre_bot.intake.memos import Memos
from sre_bot.intake.topology import WarmTopology
from sre_bot.intake.watch_requests import WatchRequests, reported_fix
from sre_bot.intake.whereabouts import Surroundings
from sre_bot.store.intake import Intake

_ABOUT_THIS = re.compile(r"^it\b|\bthis (?:alert|service|incident|error|one)\b", re.IGNORECASE)
_SAME_TIME = timedelta(minutes=5)


@dataclass(frozen=True)
class Utterance:
    text: str
    place: Place
    addressed: bool = True
    """False for a reply that people may have meant for each other, which changes only the card."""
    author: str = ""
    time_zone: str = "UTC"
    """The author's time zone."""
    under: Alert | None = None
    """The alert that heads the thread, if it was never filed."""
    asking: Asking = field(default_factory=Asking)
    around: Surroundings = field(default_factory=Surroundings)

    @property
    def english(self) -> str:
        return self.asking.english or self.text

    @property
    def key(self) -> str:
        return f"{self.place.channel}:{self.place.ts}"


@dataclass
class Obedience:
    intake: Intake
    said: Utterance
    investigation_id: str
    topology: WarmTopology
    watching: Watching
    now: datetime
    replies: list[str] = field(default_factory=list)
    is_answered: bool = False
    """True once a reply is given or queued, so that the message is not also run as a question."""

    def obey(self, commands: Sequence[Command]) -> None:
        for command in commands:
            match command:
                case ThreadOrder():
                    self._order(command)
                case Mute():
                    self._mute(command)
                case FixReport():
                    self._fix(command, is_watch_asked=ThreadOrder("watch") in commands)
                case DeployQuestion():
                    self._deploy(command)
                case Correction():
                    self._correct(command, is_fixed=any(isinstance(each, FixReport) for each in commands))
                case Memo():
                    self._memo(command)
                case _:
                    assert_never(command)

    @property
    def _standing(self) -> Standing:
        return self.intake.incidents.standing(self.investigation_id)

    @property
    def _has_incident(self) -> bool:
        standing = self._standing
        return bool(standing.episodes) or standing.look is not None

    @property
    def _watches(self) -> WatchRequests:
        return WatchRequests(self.intake, self.investigation_id, self.watching, self.now)

    def _reply(self, text: str) -> None:
        self.replies.append(text)
        self.is_answered = True

    def _order(self, order: ThreadOrder) -> None:
        place = self.said.place
        match order.what:
            case "stop":
                self._stop()
            case "unmute":
                self._mute(None)
            case "stop watching":
                self._reply(notices.WATCH_STOPPED if self._watches.stop() else notices.NO_WATCH)
            case "watch" if self._watches.keep_watching_deploy(place):
                self.is_answered = True
            case "watch" if self._has_incident:
                self._watches.watch_fix(place, owes_reply=True)
                self.is_answered = True
            case "watch" if self.said.addressed:
                self._reply(notices.NOTHING_TO_WATCH)
            case "take" if place.user and self._has_incident:
                self.intake.incidents.set_owner(self.investigation_id, place.user)
                if self.said.addressed:
                    self._reply(notices.TAKEN)

    def _stop(self) -> None:
        place = self.said.place
        # People carry on a DM at its top level, outside the thread of the question.
        targets = self.intake.own_runs_in(place) if place.ts == place.thread_ts else [self.investigation_id]
        if sum(self.intake.stop(target, place.user or "") for target in targets):
            self._reply(notices.STOPPING)
        else:
            self._reply(notices.WATCH_STOPPED if self._watches.stop() else notices.NOTHING_TO_STOP)

    def _mute(self, mute: Mute | None) -> None:
        if not self.intake.has_episodes(self.investigation_id):
            self._reply(notices.NOTHING_TO_MUTE)
        elif mute and mute.length is None:
            self._reply(notices.NOT_A_DURATION)
        else:
            until = self.now + mute.length if mute and mute.length else None
            self.intake.mute(self.investigation_id, until)
            self._reply(notices.muted(until) if until else notices.UNMUTED)

    def _fix(self, report: FixReport, is_watch_asked: bool) -> None:
        """Starts watching a reported fix. A question in the same message is still answered separately."""
        here = (self._standing.environment or "production").lower()
        if report.environments and not set(re.split("[-_]", here)) & set(report.environments):
            return
        if (time := self._time_of(report)) is None:
            return
        if self._has_incident and (is_watch_asked or self._standing.recovered_at is None):
            owes_reply = self.said.addressed and "?" not in self.said.english
            fix = reported_fix(report, time, self._standing, self.topology.named_in(report.deed))
            self._watches.watch_fix(self.said.place, fix, owes_reply, takes_over=report.is_own)
            self.is_answered |= owes_reply

    def _time_of(self, report: FixReport) -> datetime | None:
        """When the fix was made. None if before the onset, since it may then be the cause."""
        # The card has times in the reader's zone and the assessment in UTC, so either may be meant.
        readings = (time_named_in(report.deed, self.now, zone) for zone in ("UTC", self.said.time_zone))
        time, brief = max(filter(None, readings), default=self.now), self._standing.brief
        if brief is None or brief.onset is None or time >= brief.onset:
            return time
        # In "I reverted the deploy at 18:50", the time may be the deploy's.
        is_of_change = any(abs(change.time - time) < _SAME_TIME for change in changes_of(brief))
        return self.now if is_of_change and report.kind == "rollback" else None

    def _deploy(self, question: DeployQuestion) -> None:
        if self.said.addressed:
            self._watches.check_deploy(self.said.place, self.said.english, question)
            self.is_answered = True

    def _correct(self, correction: Correction, is_fixed: bool) -> None:
        said, corrections = self.said, Corrections(self.intake, self.investigation_id, self.now)
        corrected = corrections.apply(correction, said.place.user) if said.place.user else None
        if corrected is None or not said.addressed or is_fixed:
            return
        if correction.wrong or corrected.reopens or (corrected.ruled_out and correction.cleared):
            corrections.look_again(said.key, said.place, why_after_words(corrected.ruled_out, said.text))
            self.is_answered = True
        elif "?" not in said.english:
            self._reply(notices.CAUSE_NOTED)

    def _memo(self, memo: Memo) -> None:
        if not self.said.addressed:
            return
        memos = Memos(self.intake.facts, self.said.place.scope)
        match memo.what:
            case "remember":
                self._reply(memos.remember(self._fact(memo.text)))
            case "remind":
                self._reply(notices.NO_REMINDERS)
            case "list":
                self._reply(memos.list(memo.text))
            case "forget":
                self._reply(memos.forget(memo.text))

    def _fact(self, text: str) -> TeamFact:
        place, standing = self.said.place, self._standing
        services = self.topology.named_in(text) | {name for name in standing.services if names(text, name)}
        if not services and _ABOUT_THIS.search(text):
            services = {alert.service for alert in standing.alerts[:1] if alert.service}
        return TeamFact(
            text=text,
            user=place.user or "",
            author=self.said.author or place.user or "a workflow",
            time=self.now,
            scope=place.scope,
            services=tuple(sorted(services)),
        )
