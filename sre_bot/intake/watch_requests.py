"""Starts and ends watches. What a watch then sees and says is in `sre_bot.watches`."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta

from sre_bot.config.watching import Watching
from sre_bot.domain.blame import changes_of
from sre_bot.domain.naming import names, names_change
from sre_bot.domain.run import Place
from sre_bot.domain.standing import Standing
from sre_bot.domain.watch import Fix, Watch, WatchKind
from sre_bot.intake.commands import DeployQuestion, FixReport
from sre_bot.store.intake import Intake
from sre_bot.text.safe import shorten

_SAME_FIX = timedelta(minutes=15)
_WHEN = re.compile(r"(?i)^at \d\S* | (?:at|around) \d\d?:\d\d(?: ?[ap]m| utc)?| \d+ ?[a-z]+ ago")
"""Matches a time in a fix report. It is removed, since the card shows the fix's time separately."""
_UNDOES = {"rollback": ("deploy", "rollout", "commit", "config"), "flag": ("flag",)}


@dataclass
class WatchRequests:
    intake: Intake
    investigation_id: str
    config: Watching
    now: datetime

    def look_out(self, place: Place) -> None:
        """Starts a silent watch that looks in the change data for a fix that nobody reports."""
        standing = self._standing()
        has_room = self.intake.incidents.lookouts() < self.config.lookouts
        if has_room and standing.watch is None and standing.brief and standing.recovered_at is None:
            self._save(self._new("lookout", standing, place, due_at=self.now + self.config.every))

    def watch_fix(
        self, place: Place, fix: Fix | None = None, owes_reply: bool = False, takes_over: bool = True
    ) -> None:
        """Watches a fix, or waits for one. With `takes_over`, the user owns an unowned incident."""
        standing = self._standing()
        watch = standing.watch or self._new("fix", standing, place)
        if watch.fix and (fix is None or _is_same(watch.fix, fix)):
            known = {}
        else:
            known = {"fix": fix, "blame": standing.blame, "user": place.user}
        started_at = self.now if watch.kind == "lookout" else watch.started_at
        times = {"started_at": started_at, "due_at": self.now, "until": self.now + self.config.limit}
        self._save(watch.next_turn(kind="fix", place=place, owes_reply=owes_reply, **times, **known))
        if takes_over and place.user and standing.owner is None:
            self.intake.incidents.set_owner(self.investigation_id, place.user)

    def check_deploy(self, place: Place, request: str, question: DeployQuestion) -> None:
        standing = self._standing()
        for earlier in standing.watches:
            if earlier.kind == "deploy" and earlier.due_at and earlier.request == request:
                self._save(earlier.ended("stopped", self.now))
        watch = self._new("deploy", standing, place)
        asked = {"request": shorten(request, 500), "service": question.service}
        self._save(watch.next_turn(**asked, keeps_on=question.keep_watching, owes_reply=True))

    def keep_watching_deploy(self, place: Place) -> bool:
        """Resumes the thread's last watch if it was on a deploy, and returns whether it did."""
        last = next((watch for watch in reversed(self._standing().watches) if watch.kind != "lookout"), None)
        if last is None or last.kind != "deploy":
            return False
        self.check_deploy(place, last.request, DeployQuestion(True, last.service))
        return True

    def stop(self) -> bool:
        """Stops every watch, and returns whether there was one other than a silent lookout."""
        going = [watch for watch in self._standing().watches if watch.due_at]
        for watch in going:
            self._save(watch.ended("stopped", self.now))
        return any(watch.kind != "lookout" for watch in going)

    def _new(
        self, kind: WatchKind, standing: Standing, place: Place, due_at: datetime | None = None
    ) -> Watch:
        return Watch(
            id=f"{self.investigation_id}-{len(standing.watches) + 1:03}",
            investigation_id=self.investigation_id,
            kind=kind,
            place=place,
            started_at=self.now,
            due_at=due_at or self.now,
            until=self.now + self.config.limit,
        )

    def _standing(self) -> Standing:
        return self.intake.incidents.standing(self.investigation_id)

    def _save(self, watch: Watch) -> None:
        self.intake.incidents.save_watch(watch)


def reported_fix(report: FixReport, time: datetime, standing: Standing, services: set[str]) -> Fix | None:
    """The reported fix, or None while it is under way. `services` are those that the report names."""
    text, tests = f"“{shorten(_WHEN.sub('', report.text, 1), 150)}”", _tests_blame(report, standing, services)
    return Fix(time=time, text=text, tests_blame=tests) if report.is_done else None


def _is_same(known: Fix, reported: Fix) -> bool:
    """Whether the report repeats a fix already seen in the data, whose time is more exact."""
    return known.seen and known.tests_blame == reported.tests_blame and reported.time - known.time < _SAME_FIX


def _tests_blame(report: FixReport, standing: Standing, services: set[str]) -> bool:
    """Whether the fix undoes the blamed change, so that its outcome confirms or refutes that cause."""
    blame, brief, look = standing.blame, standing.brief, standing.look
    if blame is None or look is None:
        return False
    if report.kind == "advised":
        return look.feedback.decision is not None and look.feedback.decision.approved
    if blame.change is None or blame.change.kind not in _UNDOES.get(report.kind, ()):
        return False
    if names_change(report.text, blame.change):
        return True
    other_change = any(names_change(report.text, change) for change in changes_of(brief))
    others = (standing.services | services) - {blame.service}
    return not other_change and not any(names(report.text, service) for service in others)
