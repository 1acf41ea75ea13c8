"""Takes one case through the real investigation, in a store that is thrown away afterwards."""

from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from sre_bot.config.settings import Settings
from sre_bot.domain.alert import Alert
from sre_bot.domain.base import utc_now
from sre_bot.domain.events import RunState, View
from sre_bot.domain.expected import Expected
from sre_bot.domain.run import Investigation, Run
from sre_bot.domain.services import ServiceMap
from sre_bot.evaluation.recording.incident import RecordedIncident
from sre_bot.evaluation.recording.reader import read_recording
from sre_bot.investigation.loop import Investigator
from sre_bot.investigation.run.journal import call_id_of
from sre_bot.redact import Redactor
from sre_bot.sql.layer import DataLayer
from sre_bot.store.frozen import CaseTransfer
from sre_bot.store.store import Store, open_store
from sre_bot.triage.tables import analysis_source


@dataclass(frozen=True)
class ReplayCase:
    name: str
    expected: Expected
    stage: Callable[[Store], AbstractAsyncContextManager[RecordedIncident]]


def recorded_case(folder: Path) -> ReplayCase:
    """Reads the case now, to find a broken one before any model call, and again when it is replayed."""
    incident = read_recording(folder)
    return ReplayCase(incident.name, incident.expected, lambda _: nullcontext(read_recording(folder)))


async def replay(case: ReplayCase, settings: Settings, redactor: Redactor, view: View) -> RunState:
    """Replays a case with the model, prompt and limits of `settings`, but not its sources or database."""
    with TemporaryDirectory(prefix="sre-bot-eval-") as folder:
        apart = settings.model_copy(update={"data_dir": Path(folder), "database_url": None, "found": True})
        async with open_store(apart) as store, case.stage(store) as incident:
            config = incident.config_over(apart.config)
            apart = apart.model_copy(update={"config": config})
            services, tables = ServiceMap(config.services), config.access.tables
            async with (
                DataLayer(
                    incident.sources, redactor, services, config.sql, tables, store.ledger, analysis_source
                ) as data,
                Investigator(apart, data, store, at=incident.time) as investigator,
            ):
                await investigator.prepare()
                run = await _open_run(incident, store)
                await investigator.brief(run, view)
                await investigator.answer(run, view)
            return await store.state(run.id)


async def _open_run(incident: RecordedIncident, store: Store) -> Run:
    """Stores a run for each alert and returns the last, which assesses the incident."""
    now = utc_now()
    alerts: Sequence[Alert | None] = incident.alerts or [None]
    runs = [
        Run(
            id=f"replay-{position}",
            investigation_id="replay",
            kind="alert" if alert else "question",
            created_at=now,
            alert=alert,
            text=incident.question,
        )
        for position, alert in enumerate(alerts)
    ]
    await store.open(Investigation(id="replay", title="Replay", opened_at=now), runs[0])
    for run in runs[1:]:
        await store.add_run(run)
    answered = {call_id_of(runs[-1], one.query): one for one in incident.results}
    await CaseTransfer(store.database).restore("replay", answered)
    return runs[-1]
