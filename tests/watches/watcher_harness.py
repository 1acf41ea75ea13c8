"""An incident with a real inbox, store, SQL layer and watcher, whose minutes the test moves."""

import itertools
from datetime import timedelta

from sre_bot.config.watching import Watching
from sre_bot.domain.assessment import Action, Usage
from sre_bot.domain.brief import Brief, Change, Reason, Suspect
from sre_bot.domain.events import RunState
from sre_bot.domain.watch import Watch
from sre_bot.intake.obeying import Utterance
from sre_bot.investigation.run.outcome import assessment_without_model
from sre_bot.sources.signals import SIGNALS
from sre_bot.sources.table import Denied, Page, Source
from sre_bot.store.incidents import Incidents
from sre_bot.watches.watcher import Watcher
from tests.intake.timeline import Timeline

_DAYS = itertools.count()


def steps(levels):
    """A level for each minute, counted from the alert: that of the latest key before it."""
    return lambda minute: levels[max((key for key in levels if key <= minute), default=min(levels))]


class Systems:
    """What the one source shows. A test changes it as it goes."""

    def reset(self, start):
        self.start = start
        self.metrics = {"errors": steps({-99: 0.1, -5: 20}), "traffic": steps({0: 100})}
        self.logs = {}
        self.changes = [self.change(-7, "deploy", ref="v2", version="v2", previous_ref="v1")]
        self.denied = False

    def change(self, minute, kind, **fields):
        return {"time": self.start + timedelta(minutes=minute), "service": "payments", "kind": kind, **fields}

    def source(self):
        def provider(name, rows):
            async def fetch(scan):
                if self.denied:
                    raise Denied("the token was revoked")
                yield Page(list(rows()), last=True)

            return SIGNALS[name].provider(fetch)

        readers = {"metrics": self._metrics, "logs": self._logs, "changes": lambda: self.changes}
        return Source("acme", "Acme", check=None, signals=[provider(*each) for each in readers.items()])

    def _samples(self, levels):
        for (name, level), minute in itertools.product(levels.items(), range(-60, 140)):
            if (value := level(minute)) is not None:
                yield name, {"time": self.start + timedelta(minutes=minute), "service": "payments"}, value

    def _metrics(self):
        for family, row, value in self._samples(self.metrics):
            yield row | {"metric": family, "family": family, "value": value, "unit": "/s"}

    def _logs(self):
        for level, row, count in self._samples(self.logs):
            yield from (row | {"level": level, "message": f"line {n}"} for n in range(count))


def suspects(start):
    def blamed(minutes, kind, name, ref, step):
        time = start - timedelta(minutes=minutes)
        change = Change(time=time, service="payments", kind=kind, name=name, ref=ref, risk="high")
        return Suspect(
            service="payments",
            kind=kind,
            title=f"errors after {name}",
            score=1,
            confidence="medium",
            reasons=(Reason(text="It came just before"),),
            change=change,
            steps=(Action(text=step),),
        )

    return (
        blamed(7, "deploy", "deploy `v2`", "v2", "Roll back."),
        blamed(9, "flag", "flag `fast-pay`", "fast-pay", "Turn the flag off."),
    )


class Incident(Timeline):
    def __init__(self, store, data=None, systems=None):
        super().__init__(store)
        # The SQL layer is shared, and must not answer one test from another's cache.
        self.now = self.start = self.now + timedelta(days=next(_DAYS))
        self.systems = systems
        self.watcher = Watcher(store, data, Watching(), self, lambda: self.now)
        if systems:
            systems.reset(self.start)

    async def open(self, **brief):
        await self.post("Payments fail")
        self.thread, self.look = self.last, self.runs[-1]
        await self.answer(self.look, **brief)
        if self.systems:
            await self.watcher.look_out(self.look, self.thread)
        return self

    async def answer(self, run, **fields):
        found = suspects(self.start)
        about = {"title": "Payments fail", "service": "payments", "onset": self.start - timedelta(minutes=5)}
        changes = tuple(each.change for each in found)
        brief = Brief(**{**about, "time": self.now, "suspects": found, "changes": changes, **fields})
        answer = assessment_without_model(brief).model_copy(update={"usage": Usage()})
        await self.store.save_state(run.id, RunState(brief=brief, answer=answer, finished=True))
        await self.store.finish(run.id, "done", self.now)

    async def tell(self, text, addressed=True, time_zone="UTC"):
        accept = self.inbox.accept_message if addressed else self.inbox.accept_reply
        await accept(Utterance(text, self.place(self.thread, user="U1"), time_zone=time_zone))

    async def until(self, minute, step=1):
        """Fires each timer that is due, a minute at a time."""
        while True:
            for watch in await Incidents(self.store.database).going_watches():
                if watch.due_at <= self.now:
                    await self.watcher.look(watch.id, watch.turn)
            if self.now >= self.start + timedelta(minutes=minute):
                return
            self.wait(60 * step)

    async def standing(self):
        return await Incidents(self.store.database).standing(self.look.investigation_id)

    @property
    def said(self):
        return "\n".join(run.text for run in self.of_kind("notice"))

    @property
    def timers(self):
        return [each for each in self.runs if isinstance(each, Watch)]
