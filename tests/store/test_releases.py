"""Each release leaves a dump in releases/: one demo alert, answered, approved, confirmed and repeated."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from sre_bot.config.settings import settings_from
from sre_bot.store.archive import Archive, Selection
from sre_bot.store.database import FILE_NAME
from sre_bot.store.store import open_store
from sre_bot.store.tables import metadata

DUMPS = sorted(Path(__file__).with_name("releases").glob("*.sql"))


@pytest.mark.parametrize("dump", DUMPS, ids=lambda path: path.stem)
async def test_what_an_earlier_release_stored_still_opens(dump, tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
        database.executescript(dump.read_text(encoding="utf-8"))

    async with open_store(settings_from({"SRE_DATA_DIR": str(tmp_path)})) as store:
        # Reading a row parses its JSON into today's types.
        await store.database.read(
            lambda db: [db.execute(table.select()).all() for table in metadata.sorted_tables]
        )
        [summary] = await Archive(store.database).summaries(Selection())
        look, _ = await store.runs(summary.id)
        state = await store.state(look.id)

        assert (summary.service, summary.status, summary.confirmed) == ("hello-service", "done", True)
        assert state.brief.top.service == "hello-service"
        assert state.answer.body.likely_cause.hypotheses[0].text == summary.cause
        assert (await store.feedback(look.id)).decision.approved
        assert (await store.ledger.get(summary.id, 1)).result.table.num_rows == 1
