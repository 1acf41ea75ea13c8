"""Lists, describes and tests the sources."""

import asyncio
import json
import sys
from collections.abc import Awaitable, Iterator, Sequence
from dataclasses import asdict, replace
from difflib import get_close_matches
from typing import Any

from sre_bot.app.wiring import redactor_for, settings_for
from sre_bot.cli.commands.options import Format
from sre_bot.config.settings import Settings
from sre_bot.domain.base import UserError
from sre_bot.sources.registry import bundled, load_sources, missing_settings
from sre_bot.sources.sampling import can_sample, sample
from sre_bot.sources.table import Source, SourceError, Table
from sre_bot.text.safe import printable

Report = dict[str, Any]


async def show_sources(
    name: str | None, test: bool, output: Format, demo: bool, scenario: str | None
) -> bool:
    """Prints the sources, and returns False if a test failed."""
    async with settings_for(demo, scenario) as settings:
        loaded = load_sources(settings)
        try:
            chosen = [_named(name, loaded, settings)] if name else loaded
            reports = await asyncio.gather(*(_report(source, test, bool(name)) for source in chosen))
        finally:
            await asyncio.gather(*(source.close() for source in loaded))
        reports = redactor_for(settings).value(list(reports))
    if output is Format.JSON:
        print(json.dumps(reports))
    else:
        print(printable("\n".join(_described(reports[0]) if name else _listed(reports))))
    if not name and not test and (off := _off(loaded, settings)):
        print(
            "\nOff until set:",
            *(f"  {kind}: {needs}" for kind, needs in off.items()),
            sep="\n",
            file=sys.stderr,
        )
    return all(part.get("ok", True) for report in reports for part in (report, *report["tables"]))


def _off(loaded: Sequence[Source], settings: Settings) -> dict[str, str]:
    on = {source.name for source in loaded}
    return {
        kind: ", ".join(missing_settings(manifest, settings.environment))
        for kind, manifest in bundled().items()
        if kind not in on
    }


def _named(name: str, loaded: Sequence[Source], settings: Settings) -> Source:
    known = {source.name: source for source in loaded} | {
        f"{source.name}.{table.name}": replace(source, tables=[table])
        for source in loaded
        for table in source.tables
    }
    if name in known:
        return known[name]
    kind = name.partition(".")[0]
    if needs := _off(loaded, settings).get(kind):
        raise UserError(f"{kind} is off; set {needs}")
    nearest = get_close_matches(name, list(known), n=1)
    hint = f"did you mean {nearest[0]}?" if nearest else "`sre-bot sources` lists them, and --test tests them"
    raise UserError(f"there is no source or table {name}; {hint}")


async def _report(source: Source, test: bool, in_detail: bool) -> Report:
    report: Report = {
        "name": source.name,
        "label": source.label,
        "signals": [each.name for each in source.signals],
    }
    if test:
        report |= await _outcome(source.check())
    sampled = in_detail and report.get("ok", False)
    return report | {"tables": await asyncio.gather(*(_table(table, sampled) for table in source.tables))}


async def _table(table: Table, sampled: bool) -> Report:
    report = {
        "name": table.name,
        "description": table.description,
        "columns": list(map(asdict, table.columns)),
        "filters": [key.column for key in table.keys] + ([table.time.column] if table.time else []),
        "required": [key.column for key in table.keys if key.required],
    }
    return report | (await _outcome(_sampled(table)) if sampled else {})


async def _sampled(table: Table) -> str:
    if not can_sample(table):
        return f"not read: it needs {' and '.join(key.column for key in table.keys if key.required)}"
    rows = await sample(table)
    inputs = {key.column for key in table.keys if key.argument}
    names = (column.name for column in table.columns if column.name not in inputs)
    empty = [name for name in names if rows and all(row.get(name) is None for row in rows)]
    return f"read {len(rows)} rows" + (f"; null in all of them: {', '.join(empty)}" if empty else "")


async def _outcome(attempt: Awaitable[str]) -> Report:
    try:
        return {"ok": True, "result": await attempt}
    except SourceError as error:
        return {"ok": False, "result": str(error)}


def _verdict(report: Report) -> str:
    return f"{'ok' if report['ok'] else 'FAILED'}: {report['result']}"


def _listed(reports: list[Report]) -> Iterator[str]:
    if not reports:
        yield "No source is on."
    for report in reports:
        if "ok" in report:
            yield f"{report['name']:<14}{_verdict(report)}"
        else:
            yield f"{report['name']} ({report['label']})"
            yield f"  tables:  {', '.join(table['name'] for table in report['tables']) or 'none'}"
            yield f"  signals: {', '.join(report['signals']) or 'none'}"


def _described(report: Report) -> Iterator[str]:
    if "ok" in report:
        yield from _listed([report])
        yield from (f"  {table['name']:<22}{_verdict(table)}" for table in report["tables"] if "ok" in table)
        return
    for table in report["tables"]:
        yield f"{report['name']}.{table['name']}  {table['description']}".rstrip()
        for column in table["columns"]:
            name = column["name"]
            role = "required" if name in table["required"] else "filter" if name in table["filters"] else ""
            yield f"  {name:<21} {column['type']:<10}{role:<9}{column['description']}".rstrip()
