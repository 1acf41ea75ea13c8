"""A inbox on a real store and a clock that the test moves."""

import itertools
from datetime import UTC, datetime, timedelta

from sre_bot.alerts.parse.reading import read_alerts
from sre_bot.alerts.parse.status import Ignored
from sre_bot.config.alerting import Alerting
from sre_bot.config.durations import parse_duration
from sre_bot.domain.alert import Alert
from sre_bot.domain.caller import PUBLIC
from sre_bot.domain.run import Place
from sre_bot.domain.services import Service, ServiceMap
from sre_bot.intake.inbox import Inbox
from sre_bot.intake.topology import WarmTopology
from sre_bot.redact import Redactor
from tests.alerts.posting import event_for

SERVICES = {
    "gateway": Service(depends_on=("payments", "orders")),
    "payments": Service(depends_on=("db",), aliases=("payment-service",)),
    "orders": Service(depends_on=("db",)),
}


class Timeline:
    def __init__(self, store, home_scope=PUBLIC, services=SERVICES, **config):
        self.store = store
        self.now = datetime(2027, 3, 3, 3, tzinfo=UTC)
        self.runs = []
        self._numbers = itertools.count(1)
        topology = self.topology = WarmTopology(ServiceMap(services))
        redactor = Redactor(["s3cr3t-value"])
        self.inbox = Inbox(store, self, redactor, topology, Alerting(**config), home_scope, lambda: self.now)

    def put(self, db, work):
        self.runs += work

    async def wake(self):
        """Nothing carries the work out."""

    def wait(self, length):
        self.now += parse_duration(length) if isinstance(length, str) else timedelta(seconds=length)

    def place(self, thread=None, channel="C1", user=None):
        ts = f"{self.now.timestamp():.0f}.{next(self._numbers):06}"
        channel = thread.channel if thread else channel
        thread_ts = thread.thread_ts if thread else ts
        return Place(channel=channel, ts=ts, thread_ts=thread_ts, private=channel[0] != "C", user=user)

    async def post(self, title="High latency", service="payments", place=None, **fields):
        """Returns what the inbox took it for. `self.last` is the post."""
        self.last = place = place or self.place()
        alert = Alert(**{"title": title, "time": self.now, "service": service, **fields})
        return await self.inbox.accept_alert(alert, place, f"{place.channel}:{place.ts}")

    async def read(self, post):
        """Takes a post in its sender's layout, a minute on. Returns its leading alert's reason, and it."""
        self.wait("1m")
        self.last = place = self.place()
        alerts = read_alerts(event_for(post, place.ts), self.topology.named_in)
        if isinstance(alerts, Ignored):
            return "ignored", None
        leader = (await self.inbox.accept_post(alerts, place, place.ts))[0]
        return leader.reason, leader.alert

    async def hook(self, alert):
        return await self.inbox.accept_alert(alert, None, f"webhook:{next(self._numbers)}")

    async def say(self, text, thread=None, channel="C1"):
        """Returns the run that it started."""
        await self.inbox.accept_question(text, self.place(thread, channel, user="U1"))
        return self.runs[-1]

    def of_kind(self, kind):
        return [run for run in self.runs if run.kind == kind]

    def notes_in(self, place):
        notices = self.of_kind("notice")
        return [run.text for run in notices if run.place and run.place.thread_ts == place.thread_ts]

    @property
    def investigations(self):
        return len({run.investigation_id for run in self.runs})
