"""Lists, shows, sums and deletes past investigations."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Iterable
from typing import Any

import typer

from sre_bot.app.wiring import store_to_read
from sre_bot.cli.terminal import print_markdown, print_progress
from sre_bot.config.settings import Settings, load_settings
from sre_bot.config.times import parse_time
from sre_bot.domain.base import UserError, utc_now
from sre_bot.domain.services import ServiceMap
from sre_bot.investigation.run.postmortem import read_dossier
from sre_bot.reports import audit
from sre_bot.store.archive import Archive, Selection, Summary
from sre_bot.store.store import Store
from sre_bot.text.safe import printable

_TEXT_LIMIT = 50


class HistoryCommands:
    def __init__(self, settings: Settings, store: Store) -> None:
        self._services = ServiceMap(settings.config.services)
        self._store = store
        self._archive = Archive(store.database)

    async def history(self, service: str | None, since: str | None, limit: int | None, format: str) -> None:
        selection = Selection(
            equals={"service": self._services.spellings([service])} if service else {},
            since=parse_time(since, utc_now()) if since else None,
            limit=limit or (_TEXT_LIMIT if format == "text" else None),
        )
        found = await self._archive.summaries(selection)
        if format != "text":
            records = [summary.model_dump(mode="json") for summary in found]
            _print_json(records if format == "jsonl" else [records])
        elif not found:
            print_progress(f"No investigations found in {self._store.database.file or 'the database'}.")
        else:
            print_markdown(audit.render_history(found))
            if limit is None and len(found) == _TEXT_LIMIT:
                print_progress(f"These are the newest {_TEXT_LIMIT}; --limit shows more.")

    async def show(self, typed: str, format: str) -> None:
        dossier = await read_dossier(self._store, await self._archive.find(typed))
        if format == "text":
            print_markdown(audit.render_dossier(dossier))
            return
        head, parts = dossier.summary.model_dump(mode="json"), _parts(dossier)
        if format == "json":
            _print_json([{**head, **parts}])
            return
        kinds = {"alerts": "alert", "runs": "run", "queries": "query", "watches": "watch"}
        lines = [{"type": kinds[name], **record} for name, records in parts.items() for record in records]
        _print_json([{"type": "investigation", **head}, *lines])

    async def usage(self, since: str, format: str) -> None:
        start = parse_time(since, utc_now())
        summaries = await self._archive.summaries(Selection())
        report = audit.usage_report(summaries, await self._archive.daily_spend(start), start)
        if format == "json":
            _print_json([report.model_dump(mode="json")])
        else:
            print_markdown(audit.render_usage(report))

    async def delete(self, typed: str, confirmed: bool) -> None:
        summary = await self._summary(typed)
        if not confirmed and not typer.confirm(
            printable(f"Delete {summary.id}, “{summary.title}”?"), err=True
        ):
            raise UserError("nothing was deleted")
        await self._archive.delete(summary.id)
        print_progress(f"Deleted {summary.id}.")

    async def _summary(self, typed: str) -> Summary:
        [summary] = await self._archive.summaries(Selection(equals={"id": [await self._archive.find(typed)]}))
        return summary


def _parts(dossier: audit.Dossier) -> dict[str, list[dict[str, Any]]]:
    return {
        "alerts": [received.model_dump(mode="json") for received in dossier.alerts],
        "runs": [
            {
                **record.run.model_dump(mode="json"),
                **record.state.model_dump(mode="json", include={"brief", "answer", "document"}),
                **record.feedback.model_dump(mode="json"),
            }
            for record in dossier.runs
        ],
        "queries": [
            {**asked.model_dump(mode="json"), "rerun": audit.rerun_command(asked, dossier.summary.id)}
            for asked in dossier.queries
        ],
        "watches": [watch.model_dump(mode="json") for watch in dossier.watches],
    }


def _print_json(lines: Iterable[Any]) -> None:
    for line in lines:
        print(json.dumps(line))


def run(command: Callable[[HistoryCommands], Awaitable[None]]) -> None:
    async def with_store() -> None:
        settings = load_settings()
        async with store_to_read(settings) as store:
            await command(HistoryCommands(settings, store))

    asyncio.run(with_store())
