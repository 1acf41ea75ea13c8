"""Triage of a recorded incident, with no store and no model."""

from sre_bot.config.file import Config
from sre_bot.domain.caller import Caller
from sre_bot.domain.services import ServiceMap
from sre_bot.evaluation.recording.incident import RecordedIncident
from sre_bot.redact import Redactor
from sre_bot.sql.layer import DataLayer
from sre_bot.triage.advise.playbooks import load_playbooks
from sre_bot.triage.analysis import Analysis, analyse
from sre_bot.triage.gather.reader import Reader, for_triage, providers_in
from sre_bot.triage.gather.snapshot import open_snapshot
from sre_bot.triage.gather.subject import Subject


async def analyse_recording(recording: RecordedIncident) -> Analysis:
    config, now, alerts = recording.config_over(Config()), recording.time, recording.alerts
    services, playbooks = ServiceMap(config.services), load_playbooks(config.playbooks)
    subject = Subject.of(alerts[0], services) if alerts else Subject.of_question(recording.question, now)
    also = [services.canonical(alert.service) for alert in alerts[1:] if alert.service]
    caller = Caller(anchor=subject.alert_time, now=now)
    if not recording.holds_every_row:
        # An export holds only the rows that the bot read, so query it with the same limits.
        caller = for_triage(caller)
    async with DataLayer(recording.sources, Redactor(), services, config.sql, config.access.tables) as data:
        history = any(source.name == "history" for source in data.sources)
        reader = Reader(
            lambda sql, purpose: data.ask(sql, caller, purpose), providers_in(data.catalog), history
        )
        snapshot = await open_snapshot(subject, also, reader, services, playbooks, now)
        return await analyse(snapshot.widened() if recording.holds_every_row else snapshot)
