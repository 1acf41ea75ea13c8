"""A source from a user's own manifest, which may describe its API wrongly."""

from collections.abc import Sequence
from dataclasses import replace

from sre_bot.sources.manifest.api import Api
from sre_bot.sources.manifest.batch_guard import BatchGuard
from sre_bot.sources.sampling import can_sample, sample
from sre_bot.sources.table import Source, SourceError, Table


def unproven_source(api: Api) -> Source:
    """Verifies `batch` keys as they are used, and reads every table in the health check."""
    guarded = [_guarded(api.table(name)) for name in api.manifest.tables]
    source = api.source([table for table, _ in guarded])

    async def check() -> str:
        found = await source.check()
        for table, guards in guarded:
            if can_sample(table):
                await _test(table, guards)
        return found

    return replace(source, check=check)


def _guarded(table: Table) -> tuple[Table, list[BatchGuard]]:
    guards = []
    for key in (key for key in table.keys if key.batch > 1):
        guards.append(BatchGuard(table.fetch, key.column))
        table = replace(table, fetch=guards[-1].fetch)
    return table, guards


async def _test(table: Table, guards: Sequence[BatchGuard]) -> None:
    rows = await sample(table)
    if rows and all(value is None for row in rows for value in row.values()):
        raise SourceError(f"{table.name}: every column is null; check rows and the columns' paths")
    for guard in guards:
        batch = next(key.batch for key in table.keys if key.column == guard.key)
        values = tuple(dict.fromkeys(row[guard.key] for row in rows if row.get(guard.key) is not None))
        if len(values) > 1:
            await sample(table, {guard.key: values[:batch]})
        if guard.drops_values and guard.proven == 1:
            raise SourceError(f"{table.name}: the API takes one {guard.key} at a time; remove its batch")
        if guard.drops_values:
            took = f"the API took only {guard.proven} values of {guard.key} at a time"
            raise SourceError(f"{table.name}: {took}; lower its batch")
