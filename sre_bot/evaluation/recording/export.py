"""Exports an investigation as a case: the data it had when it last assessed its alerts."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import yaml

from sre_bot.config.settings import Settings
from sre_bot.domain.assessment import Assessment
from sre_bot.domain.base import UserError
from sre_bot.domain.brief import Brief
from sre_bot.domain.events import RunState
from sre_bot.domain.evidence import Evidence
from sre_bot.domain.expected import Expected
from sre_bot.domain.run import Run
from sre_bot.evaluation.recording.case_folder import VERSION, CaseFile, FrozenCase, write_case
from sre_bot.evaluation.recording.frozen import SourceShape
from sre_bot.evaluation.recording.labels import draft_label
from sre_bot.investigation.run.context import open_context
from sre_bot.redact import Redactor
from sre_bot.sources.history import history_source
from sre_bot.sources.registry import load_sources
from sre_bot.store.archive import Archive, Selection
from sre_bot.store.frozen import CaseTransfer
from sre_bot.store.store import Store
from sre_bot.triage.advise.playbooks import load_playbooks


@dataclass(frozen=True)
class Exported:
    case: FrozenCase
    expired: Sequence[int]
    """Numbers of the earlier runs' queries whose rows have expired."""


async def export(
    investigation_id: str, folder: Path, settings: Settings, store: Store, redactor: Redactor
) -> Exported:
    runs = [(run, await store.state(run.id)) for run in await store.runs(investigation_id)]
    position = _assessing(runs, investigation_id)
    run, state = runs[position]
    assert state.brief
    # What later runs read would give away how the incident ended.
    numbers = [query.number for _, own in runs[: position + 1] for query in own.queries if query.number]
    of_brief = {query.number for query in state.queries if not query.turn}
    expired = [
        one.number for one in await Archive(store.database).queries(investigation_id) if not one.rows_kept
    ]
    if of_brief.intersection(expired):
        raise UserError(
            f"the raw rows of {investigation_id} have expired, so it cannot be replayed; "
            "export sooner, or raise keep_rows in sre-bot.yaml"
        )
    results = [one for one in await store.ledger.all(investigation_id) if one.number in of_brief]
    opened, playbooks = await open_context(run, store, redactor), _playbooks(settings, redactor)
    services = settings.config.model_dump(mode="json", include={"services"})["services"]
    file = CaseFile(
        version=VERSION,
        expected=await _expected(runs, state.brief, store, settings),
        time=state.brief.time,
        question=opened.trouble,
        alerts=tuple(opened.alerts),
        services=redactor.value(services),
        playbooks=tuple(playbooks),
        tables=settings.config.access.tables,
    )
    scans = await CaseTransfer(store.database).scans(investigation_id, numbers)
    case = FrozenCase(file, await _shapes(settings, store, results), results, scans)
    write_case(folder, case, playbooks)
    return Exported(case, [number for number in expired if number in numbers])


def _assessing(runs: Sequence[tuple[Run, RunState]], investigation_id: str) -> int:
    """The index of the last alert's run, or else the first question's: later ones may hold hints."""
    briefed = [position for position, (_, state) in enumerate(runs) if state.brief]
    if not briefed:
        raise UserError(
            f"{investigation_id} has no brief, so there is no incident to replay; "
            "choose one that looked into an alert"
        )
    return next((position for position in reversed(briefed) if runs[position][0].alert), briefed[0])


async def _expected(
    runs: Sequence[tuple[Run, RunState]], brief: Brief, store: Store, settings: Settings
) -> Expected:
    [summary] = await Archive(store.database).summaries(
        Selection(equals={"id": [runs[0][0].investigation_id]})
    )
    if summary.confirmed and summary.cause:
        seen = [*(one.service for one in brief.suspects), *(name for edge in brief.edges for name in edge)]
        return draft_label(summary.cause, [*seen, *settings.config.services])
    for run, state in reversed(runs):
        if verdict := (await store.feedback(run.id)).verdict:
            body = state.answer and state.answer.body
            cause = body.likely_cause if isinstance(body, Assessment) else None
            return Expected(inconclusive=bool(verdict.right and cause and cause.inconclusive))
    return Expected()


def _playbooks(settings: Settings, redactor: Redactor) -> dict[Path, str]:
    paths = [settings.resolve(path) for path in settings.config.playbooks]
    load_playbooks(paths)
    return {
        Path("playbooks", f"{position}-{path.name}"): yaml.safe_dump(
            redactor.value(yaml.safe_load(path.read_bytes())), sort_keys=False, allow_unicode=True
        )
        for position, path in enumerate(paths, 1)
    }


async def _shapes(settings: Settings, store: Store, results: Sequence[Evidence]) -> list[SourceShape]:
    sources = [*load_sources(settings), history_source(store)]
    for source in sources:
        await source.close()
    known = {"config", *(source.name for source in sources)}
    for origin in (origin for one in results for origin in one.result.report.origins):
        if origin.name not in known:
            raise UserError(
                f"it read {origin.label}, which is not turned on here; export with the bot's own settings"
            )
    return list(map(SourceShape.of, sources))
