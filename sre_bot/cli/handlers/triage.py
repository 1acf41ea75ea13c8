"""Runs the triage commands and prints what they find."""

from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, nullcontext
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from pydantic_core import to_json

from sre_bot.app.wiring import existing_store, open_data, settings_for
from sre_bot.cli.commands.options import Format
from sre_bot.cli.terminal import print_markdown, print_progress
from sre_bot.config.times import parse_time
from sre_bot.domain.assessment import Grid
from sre_bot.domain.base import UserError, utc_now
from sre_bot.domain.brief import Brief
from sre_bot.domain.caller import PUBLIC, Caller
from sre_bot.domain.evidence import Ask
from sre_bot.evaluation.recording.analysis import analyse_recording
from sre_bot.evaluation.recording.reader import read_recording
from sre_bot.memory.team import TeamMemory
from sre_bot.reports.brief import render_brief
from sre_bot.reports.chart import render_chart
from sre_bot.reports.markdown import render_grid
from sre_bot.reports.sparkline import sparklines
from sre_bot.sources.table import Row
from sre_bot.sql.layer import DataLayer
from sre_bot.sql.ledger import MemoryLedger
from sre_bot.text.figures import clock
from sre_bot.triage import listings
from sre_bot.triage.advise.playbooks import Playbook, load_playbooks
from sre_bot.triage.analysis import Analysis, analyse
from sre_bot.triage.gather.reader import Reader, Scope, Window, for_triage, providers_in
from sre_bot.triage.gather.snapshot import CHANGE_HISTORY, open_snapshot
from sre_bot.triage.gather.subject import Subject
from sre_bot.triage.write.brief import write_brief


@dataclass(frozen=True)
class QuickOptions:
    service: str | None
    environment: str | None
    at: str | None
    since: str | None
    output: Format | None
    demo: bool
    scenario: str | None


@dataclass(frozen=True)
class _Session:
    data: DataLayer
    playbooks: Sequence[Playbook]
    scope: Scope
    window: Window
    reader: Reader
    """The listings' reader, which waits longer for a source than triage's does."""
    output: Format | None
    memory: TeamMemory

    async def analyse(self) -> Analysis:
        now, data = self.window[1], self.data
        history = any(source.name == "history" for source in data.sources)
        reader = Reader(_ask(data, for_triage(Caller(now=now))), providers_in(data.catalog), history)
        subject = Subject(
            "", service=next(iter(self.scope.services), None), environment=self.scope.environment
        )
        return await analyse(await open_snapshot(subject, (), reader, data.services, self.playbooks, now))

    def print(self, records: Sequence[Row], columns: Sequence[str], nothing: str) -> None:
        gaps = self.reader.gaps()
        if gaps and not self.reader.checked:
            raise UserError("; ".join(gaps))
        if self.output is Format.JSON:
            print(to_json([_without_cites(record) for record in records]).decode())
        elif records:
            rows = tuple(tuple(self._cell(record[column]) for column in columns) for record in records)
            print_markdown(render_grid(Grid(columns=("time (UTC)", *columns[1:]), rows=rows)))
        else:
            print(f"{nothing}{' in what could be read' if gaps else ''}.")
        for gap in gaps:
            print_progress(f"Not checked: {gap}")

    def _cell(self, value: Any) -> str:
        if isinstance(value, datetime):
            return clock(value, self.window[1])
        return "; ".join(value) if isinstance(value, tuple) else value or ""


async def brief(request: QuickOptions, chart: Path | None) -> None:
    async with _session(request, history=True) as session, AsyncExitStack() as stack:
        stack.push_async_callback(session.memory.runbooks.close)
        session.memory.runbooks.refresh()
        analysis = await session.analyse()
        made = await session.memory.add_to(write_brief(analysis), PUBLIC)
    _print_brief(made, request.output)
    if chart:
        _save_chart(made, chart)
    if not analysis.snapshot.reader.checked:
        raise UserError("no source could be read; `sre-bot status` says why")


async def cases(folders: Sequence[Path], output: Format) -> None:
    """Prints a brief for each recorded case, and reports the unreadable ones at the end."""
    problems = []
    for folder in folders:
        try:
            recording = read_recording(folder)
            made = write_brief(await analyse_recording(recording))
        except UserError as error:
            problems.append(str(error))
        else:
            _print_brief(made.model_copy(update={"title": recording.name}), output, case=recording.name)
    if problems:
        raise UserError("; ".join(problems))


async def alerts(request: QuickOptions) -> None:
    async with _session(request, "alerts") as session:
        start, now = session.window
        rows = await listings.list_alerts(
            session.reader, session.scope, start if request.since else None, now
        )
    columns = ("time", "status", "severity", "service", "environment", "title")
    session.print(rows, columns, "No alerts are firing")


async def deploys(request: QuickOptions) -> None:
    async with _session(request, "changes") as session:
        releases = await listings.list_deploys(session.reader, session.scope, session.window)
    records = [
        {
            "time": release.time,
            "service": release.service,
            "version": release.version,
            "previous": release.previous,
            **{column: release.get(column) for column in ("environment", "ref", "author", "title", "url")},
            "sources": sorted(set(release.every("source"))),
        }
        for release in releases
    ]
    columns = ("time", "service", "environment", "version", "previous", "author")
    session.print(records, columns, f"No deploys since {clock(*session.window)} UTC")


async def changes(request: QuickOptions) -> None:
    async with _session(request, "changes") as session:
        analysis = await session.analyse()
        found = await listings.list_changes(session.reader, session.scope, session.window, analysis)
    columns = ("time", "risk", "service", "name", "title", "reasons")
    session.print(
        [dict(change) for change in found], columns, f"No changes since {clock(*session.window)} UTC"
    )


async def timeline(request: QuickOptions) -> None:
    async with _session(request) as session:
        analysis = await session.analyse()
        scope = analysis.snapshot.near if request.service else session.scope
        found = await listings.list_moments(session.reader, scope, session.window, analysis)
    session.reader.evidence += analysis.snapshot.reader.evidence
    records = [moment.model_dump(include={"time", "service", "kind", "text"}) for moment in found]
    session.print(records, ("time", "service", "text"), f"Nothing since {clock(*session.window)} UTC")


@asynccontextmanager
async def _session(
    request: QuickOptions, needs: str | None = None, history: bool = False
) -> AsyncIterator[_Session]:
    async with settings_for(request.demo, request.scenario) as settings:
        window = _window(request)
        playbooks = load_playbooks(map(settings.resolve, settings.config.playbooks))
        async with (
            existing_store(settings) if history else nullcontext() as store,
            open_data(settings, MemoryLedger(), store) as data,
        ):
            if not data.sources or (needs and not data.catalog.providers(needs)):
                lack = f"no source provides {needs}" if needs else "no source is connected"
                raise UserError(f"{lack}; `sre-bot sources` lists the settings, or try --demo")
            services = (data.services.canonical(request.service),) if request.service else ()
            reader = Reader(_ask(data, Caller(now=window[1])), providers_in(data.catalog))
            scope, memory = Scope(services, request.environment), TeamMemory(settings, data, store)
            yield _Session(data, playbooks, scope, window, reader, request.output, memory)


def _window(request: QuickOptions) -> Window:
    now = utc_now()
    end = parse_time(request.at, now) if request.at else now
    return (parse_time(request.since, end) if request.since else end - CHANGE_HISTORY), end


def _ask(data: DataLayer, caller: Caller) -> Ask:
    return lambda sql, purpose: data.ask(sql, caller, purpose)


def _without_cites(record: Row) -> Row:
    """Drops citations, since a listing stores no evidence for a number such as Q3 to refer to."""
    return {name: value for name, value in record.items() if name != "cites"}


def _print_brief(made: Brief, output: Format | None, **extra: str) -> None:
    if output is Format.JSON:
        print(to_json({**extra, **made.model_dump(exclude={"curves"})}).decode(), flush=True)
        return
    print_markdown(render_brief(made))
    if lines := sparklines(made):
        print(lines, end="\n\n")


def _save_chart(made: Brief, path: Path) -> None:
    image = render_chart(made)
    if image is None:
        raise UserError("there is no metric to draw, so no chart was saved")
    try:
        path.write_bytes(image)
    except OSError as error:
        raise UserError(f"cannot write {path}: {error.strerror}") from None
