"""An investigation that release 0.1.0 stored, carried on by today's agent."""

import re
import sqlite3
from contextlib import closing

from sre_bot.store.archive import Archive, Selection
from sre_bot.store.database import FILE_NAME
from tests.investigation.investigator_harness import open_rig
from tests.models.script import assess, assessment, say
from tests.store.release import FOLDER


def script(request):
    if "<question>" not in request.prompt:
        return assess(assessment(1))
    return say(re.search(r"(?m)^(F\d+) .*AttributeError", request.prompt)[1])


async def test_its_messages_are_resumed_and_its_thread_is_followed_up(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
        database.executescript((FOLDER / "0.1.0.sql").read_text(encoding="utf-8"))
    async with open_rig(tmp_path, script) as rig:
        [summary] = await Archive(rig.store.database).summaries(Selection())
        look, _ = await rig.store.runs(summary.id)
        stored, rig.now = await rig.store.state(look.id), look.created_at
        await rig.store.save_state(look.id, stored.model_copy(update={"finished": False, "answer": None}))
        resumed = await rig.play(look)
        asked = await rig.play(await rig.accept("question", "which error was it?", after=look))
    assert {bool(query.turn) for query in stored.queries} == {False, True}
    assert resumed.answer.body.summary.text == stored.answer.body.summary.text
    assert "AttributeError" in asked.answer.body.text and not asked.answer.body.unverified
    assert stored.answer.body.summary.text in rig.model.requests[-1].prompt
