"""`python -m tests.store.release` writes this version's dump and shapes, for later ones to open."""

import asyncio
import sqlite3
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from sre_bot.demo.scenario import load_scenario
from sre_bot.demo.vendors.datadog.monitors import alert_post
from sre_bot.investigation.agent.state import Progress
from sre_bot.store.tables import Json, metadata
from tests.app.bot_harness import open_office

FOLDER = Path(__file__).with_name("releases")


def shapes():
    """Every value that stored JSON may hold, as `path kind`, and every field that it must, as `path!`."""
    columns = [column for table in metadata.sorted_tables for column in table.c]
    models = {str(column): column.type.model for column in columns if isinstance(column.type, Json)}
    found, seen = set(), set()
    for name, model in {**models, "conversations.messages": Progress}.items():
        schema = model.model_json_schema()
        if model not in seen:
            found.update(_facts(schema, name, schema.get("$defs", {})))
        seen.add(model)
    return found


def _facts(schema, path, definitions):
    if "$ref" in schema:
        schema = definitions[schema["$ref"].rpartition("/")[2]]
    if "type" in schema:
        yield from (f"{path} {kind}" for kind in schema.get("enum", [schema["type"]]))
    yield from (f"{path}.{name}!" for name in schema.get("required", ()))
    parts = [(f".{name}", part) for name, part in schema.get("properties", {}).items()]
    parts += [("", part) for part in schema.get("anyOf", ())]
    parts += [
        ("[]", part)
        for part in (schema.get("items"), schema.get("additionalProperties"), *schema.get("prefixItems", ()))
    ]
    for step, part in parts:
        if isinstance(part, dict):
            yield from _facts(part, path + step, definitions)


async def dump():
    """One demo alert: answered, approved, confirmed and repeated."""
    scenario = load_scenario()
    async with open_office(scenario) as office, office.bot() as bot:
        slack, content = office.slack, alert_post(scenario.world, scenario.alerts[0])
        await slack.answered(post := slack.post(content))
        for label in ("Approve", "Right"):
            await slack.press(post, label)
            await slack.sockets.settled()
        await slack.answered(slack.post(content))
        await bot.queues.lull(10)
        with closing(sqlite3.connect(bot.store.database.file)) as live, closing(sqlite3.connect("")) as copy:
            live.backup(copy)
            tables = {name for [name] in copy.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
            # The large results would add nothing but size.
            copy.execute("DELETE FROM scans WHERE length(rows) > 2500")
            copy.execute("DELETE FROM evidence WHERE length(rows) > 5000")
            # DBOS migrates its own tables.
            for name in tables - {*metadata.tables, "alembic_version", "sqlite_sequence"}:
                copy.execute(f'DROP TABLE "{name}"')
            return "\n".join(line for line in copy.iterdump() if "sqlite_sequence" not in line)


if __name__ == "__main__":
    name = version("sre-bot")
    (FOLDER / f"{name}.sql").write_text(asyncio.run(dump()) + "\n", encoding="utf-8")
    (FOLDER / f"{name}.shapes").write_text("\n".join(sorted(shapes())) + "\n", encoding="utf-8")
