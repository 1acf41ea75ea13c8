"""An Investigator over a small shop whose checkout broke after a deploy."""

from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from uuid import uuid4

from sre_bot.config.file import Config
from sre_bot.config.settings import settings_from
from sre_bot.domain.alert import Alert
from sre_bot.domain.events import Finished
from sre_bot.domain.run import Investigation, Place, Run
from sre_bot.domain.services import ServiceMap
from sre_bot.investigation.loop import Investigator
from sre_bot.redact import Redactor
from sre_bot.reports.markdown import render_answer
from sre_bot.sources import signals
from sre_bot.sources.table import Denied, Page, Source
from sre_bot.sql.layer import DataLayer
from sre_bot.store.intake import take_in
from sre_bot.store.rows import add_investigation, add_run
from sre_bot.store.store import open_store
from tests.models.server import serve_model

NOW = datetime(2026, 3, 3, 14, 30, tzinfo=UTC)
SHA = "9f3c2ab41d7e5f60718293a4b5c6d7e8f9012345"
PLACE = Place(channel="C1", ts="1.0", thread_ts="1.0")
ALERT = Alert(
    title="checkout error rate",
    time=NOW,
    sender="datadog",
    service="checkout",
    text="9 errors in 5 minutes",
    url="https://app.datadoghq.eu/monitors/7",
)
ERRORS = "SELECT id, title, count, users, file, line, url FROM sre.errors"


def ago(minutes):
    return NOW - timedelta(minutes=minutes)


def shop_rows():
    error = {
        "service": "checkout",
        "id": "SHOP-4F",
        "title": "KeyError: 'currency'",
        "count": 539,
        "total": 539,
    }
    error |= {"users": 41, "file": "shop/cart.py", "line": 42, "first_seen": ago(20), "last_seen": ago(1)}
    deploy = {"time": ago(24), "service": "checkout", "kind": "deploy", "title": "Add currencies", "ref": SHA}
    deploy |= {"version": "v2.14.0", "files": ["shop/cart.py"]}
    return {
        "alerts": [{"time": NOW, "service": "checkout", "title": ALERT.title, "status": "firing"}],
        "errors": [error | {"url": "https://errors.example/issues/4"}],
        "changes": [deploy | {"url": "https://code.example/deploys/1"}],
        "logs": [{"time": ago(3), "service": "checkout", "level": "error", "message": "no currency in cart"}],
    }


@dataclass
class Recorder:
    events: list = field(default_factory=list)
    state: object = None
    on_event: object = None

    async def show(self, event, state):
        self.events.append(event)
        self.state = state
        if self.on_event:
            self.on_event(event)

    def of(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def answer(self):
        return self.of(Finished)[-1].answer

    @property
    def text(self):
        return render_answer(self.answer)


@dataclass
class Rig:
    rows: dict = field(default_factory=shop_rows)
    scans: list = field(default_factory=list)
    denied: set = field(default_factory=set)
    now: datetime = NOW
    settings: object = None
    store: object = None
    data: object = None
    model: object = None
    investigator: object = None

    def source(self):
        def provider(name):
            async def fetch(scan):
                self.scans.append(scan)
                if name in self.denied:
                    raise Denied("the token was revoked")
                yield Page(self.rows[name], last=True)

            return signals.SIGNALS[name].provider(fetch)

        return Source("acme", "Acme", check=None, signals=[provider(name) for name in self.rows])

    def restarted(self, **options):
        return Investigator(self.settings, self.data, self.store, lambda: self.now, **options)

    async def accept(self, kind="alert", text="", after=None, alert=None, place=PLACE):
        """Stores a run: the first of a new investigation, or the next after the given run."""
        alert = alert or (ALERT if kind in ("alert", "update") else None)
        owner = after.investigation_id if after else uuid4().hex[:10]
        run = Run(
            id=uuid4().hex,
            investigation_id=owner,
            kind=kind,
            created_at=self.now,
            place=place,
            alert=alert,
            text=text,
        )
        if not after:
            opened = Investigation(id=owner, title="t", opened_at=self.now, scope=place.scope, place=place)
            await self.store.database.write(lambda db: add_investigation(db, opened))
        await self.store.database.write(lambda db: add_run(db, run))
        return run

    async def stop(self, run):
        await take_in(self.store.database, lambda intake: intake.stop(run.id, "U1"))

    async def play(self, run=None, transcript=(), view=None, investigator=None):
        run, view = run or await self.accept(), view or Recorder()
        investigator = investigator or self.investigator
        await investigator.brief(run, view)
        view.status = await investigator.answer(run, view, transcript)
        return view


@asynccontextmanager
async def open_rig(folder, script=None, wire="anthropic", variables=None, rig=None, **config):
    rig = rig or Rig()
    async with AsyncExitStack() as stack:
        enter = stack.enter_async_context
        own = {"SRE_DATA_DIR": str(folder)}
        if script:
            rig.model = await enter(serve_model(script, wire))
            own |= rig.model.variables
        settings = settings_from(own | (variables or {}))
        rig.settings = settings.model_copy(update={"config": Config.model_validate(config)})
        rig.store = await enter(open_store(rig.settings))
        services = ServiceMap(rig.settings.config.services)
        redactor = Redactor(settings.secrets())
        rig.data = await enter(DataLayer([rig.source()], redactor, services, ledger=rig.store.ledger))
        rig.investigator = await enter(rig.restarted())
        yield rig
