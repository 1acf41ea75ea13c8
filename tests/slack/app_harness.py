"""The Slack app with a real store and inbox, but no worker: a test plays each run's events itself."""

from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import timedelta

from aiohttp import web

from sre_bot.config.file import Config
from sre_bot.config.settings import settings_from
from sre_bot.domain.assessment import Action, Answer, Assessment, Claim, EvidenceItem, Mitigation, Usage
from sre_bot.domain.base import utc_now
from sre_bot.domain.brief import Brief, Reason, Suspect
from sre_bot.domain.events import Briefed, Finished, Query, Started
from sre_bot.domain.evidence import Outcome, Report
from sre_bot.domain.run import UnreadMessage
from sre_bot.domain.services import ServiceMap
from sre_bot.intake.inbox import Inbox
from sre_bot.intake.topology import WarmTopology
from sre_bot.redact import Redactor
from sre_bot.slack.app import connect_slack
from sre_bot.sources.registry import load_sources
from sre_bot.store.store import open_store

FIRING = "[FIRING] Checkout error rate is high"


def brief(suspect="the morning deploy", **fields):
    top = Suspect(
        service="checkout",
        kind="deploy",
        title=suspect,
        score=1,
        confidence="medium",
        reasons=(Reason(text="Errors began after it", cites=(1,)),),
    )
    return Brief(title="Checkout error rate is high", time=utc_now(), suspects=(top,), **fields)


def answer(summary="The deploy broke checkout", findings=("Errors rose",), done=True, model=None):
    fix = Mitigation(immediate=(Action(text="Roll back checkout"),))
    evidence = tuple(EvidenceItem(text=text, cites=(1,)) for text in findings)
    body = Assessment(summary=Claim(text=summary), evidence=evidence, mitigation=fix if done else None)
    return Answer(body=body, usage=Usage(model=model, queries=1) if done else None)


def query(number=1, done=True, sql="SELECT count(*) FROM sre.logs", purpose="Count the errors"):
    outcome = {"number": number, "report": Report(outcome=Outcome.OK, row_count=3)} if done else {}
    return Query(call_id=f"call-{number}", sql=sql, purpose=purpose, **outcome)


class Clock:
    ahead = timedelta()

    def __call__(self):
        return utc_now() + self.ahead


@dataclass
class Player:
    store: object
    run: object
    view: object

    async def show(self, *events):
        for event in events:
            state = (await self.store.state(self.run.id)).after(event)
            await self.store.save_state(self.run.id, state)
            await self.view.show(event, state)

    async def finish(self, final=None):
        await self.show(Finished(answer=final or answer()))
        await self.store.finish(self.run.id, "done", utc_now())


@dataclass
class Rig:
    slack: object
    store: object
    app: object
    runs: list = field(default_factory=list)
    unread: list = field(default_factory=list)
    reader: object = None

    def put(self, db, work):
        for each in work:
            (self.unread if isinstance(each, UnreadMessage) else self.runs).append(each)

    async def wake(self):
        while self.unread:
            await self.reader.read_stored(self.unread.pop(0).key)

    async def accepted(self):
        await self.slack.sockets.settled()
        return self.runs

    def player(self, run):
        return Player(self.store, run, self.app.surface.view(run))

    async def begin(self, posted):
        (run,) = [run for run in await self.accepted() if run.place and run.place.ts == posted.ts]
        player = self.player(run)
        await player.show(Started(title=run.alert.title if run.alert else run.text))
        await self.slack.until(lambda: [m for m in self.slack.replies(posted) if m["ts"] > posted.ts])
        return player

    async def investigated(self, text=FIRING):
        posted = self.slack.alert(text)
        player = await self.begin(posted)
        await player.show(query(), Briefed(brief=brief()))
        await player.finish()
        return posted, player


def settings_for(slack, folder, config=None, **variables):
    settings = settings_from({**slack.variables, "SRE_DATA_DIR": str(folder), **variables})
    return settings.model_copy(update={"config": Config.model_validate(config or {})})


def lacking(slack, *methods, status=200):
    unknown = {"ok": False, "error": "unknown_method"} if status == 200 else {}
    slack.stand_in.intercept = lambda request: (
        web.json_response(unknown, status=status) if request.match_info.get("method") in methods else None
    )


def history_reads(slack):
    return sum(method == "conversations.history" for method, _ in slack.api.accepted)


@asynccontextmanager
async def running(slack, folder, config=None, clock=utc_now, catches_up=True, **variables):
    """Leaving it cuts off whatever is being written, as a crash would."""
    settings, redactor = settings_for(slack, folder, config, **variables), Redactor()
    async with open_store(settings) as store, connect_slack(settings, store, redactor, clock) as app:
        rig = Rig(slack, store, app)
        inbox = Inbox(store, rig, redactor, WarmTopology(ServiceMap()), settings.config.alerts, clock=clock)
        rig.reader = app.message_listener(inbox, load_sources(settings))
        before = history_reads(slack)
        async with app.listening(inbox, rig.reader):
            await slack.until(lambda: history_reads(slack) > before if catches_up else slack.sockets.open)
            yield rig
