"""Takes one run through the loop that the bot uses, with no queue and no Slack."""

import json
from contextlib import AsyncExitStack
from datetime import datetime
from uuid import uuid4

from sre_bot.alerts.parse.reading import read_text
from sre_bot.app.wiring import open_data, settings_for
from sre_bot.cli.commands.options import Format
from sre_bot.cli.terminal import TerminalView, print_progress
from sre_bot.config.settings import Settings
from sre_bot.config.times import parse_time
from sre_bot.domain.base import utc_now
from sre_bot.domain.events import View
from sre_bot.domain.run import Investigation, Run, RunStatus
from sre_bot.intake.ids import investigation_id_for, run_id_for
from sre_bot.investigation.loop import Investigator
from sre_bot.sql.layer import DataLayer
from sre_bot.store.store import Store, open_store
from sre_bot.text.safe import shorten

_WHAT_IS_FIRING = "Investigate what is firing"


async def investigate_once(
    text: str, at: str | None, output: Format, demo: bool, scenario: str | None
) -> None:
    moment = parse_time(at, utc_now()) if at is not None else None
    async with (
        settings_for(demo, scenario) as settings,
        open_store(settings) as store,
        open_data(settings, store=store) as data,
    ):
        investigation, run = _opened(data.redactor.text(text.strip()) or _WHAT_IS_FIRING, moment)
        briefer = Investigator(settings, data, store, at=moment)
        view = TerminalView(progress_only=output is Format.JSON)
        await store.open(investigation, run)
        status: RunStatus = "failed"
        try:
            await briefer.brief(run, view)
            status = await _answer(run, view, settings, data, store, moment)
        finally:
            await store.finish(run.id, status, utc_now())
        if output is Format.JSON:
            state = await store.state(run.id)
            result = state.model_dump(mode="json", include={"title", "queries", "brief", "answer"})
            print(json.dumps({"id": investigation.id, "status": status, **result}))
        elif not (demo or scenario):
            print_progress(f"Kept in the history: sre-bot show {investigation.id}")


def _opened(text: str, moment: datetime | None) -> tuple[Investigation, Run]:
    key, now = uuid4().hex, utc_now()
    read = read_text(text, moment or now)
    # A pasted alert brings its own labels or query. For plain words, the brief finds the monitor itself.
    alert = read if read.labels or read.query else None
    title = read.title if alert else shorten(text, 150)
    investigation = Investigation(
        id=investigation_id_for(key),
        title=title,
        opened_at=now,
        service=read.service,
        environment=read.environment,
    )
    run = Run(
        id=run_id_for(key),
        investigation_id=investigation.id,
        kind="question",
        created_at=now,
        alert=alert,
        text=text,
        status="running",
    )
    return investigation, run


async def _answer(
    run: Run, view: View, settings: Settings, data: DataLayer, store: Store, moment: datetime | None
) -> RunStatus:
    """Answers the run. Outside MCP servers start only now, so that the brief does not wait for them."""
    async with AsyncExitStack() as stack:
        outside = None
        if settings.config.mcp_servers:
            from sre_bot.mcp.upstream.servers import OutsideServers

            outside = await stack.enter_async_context(OutsideServers(settings.config.mcp_servers, data))
        investigator = Investigator(settings, data, store, outside=outside, at=moment)
        return await (await stack.enter_async_context(investigator)).answer(run, view)
