import asyncio
import stat
from datetime import UTC, datetime, timedelta

import pyarrow as pa
import pytest
import sqlalchemy as sa

from sre_bot.config.settings import settings_from
from sre_bot.domain.alert import Alert
from sre_bot.domain.base import UserError
from sre_bot.domain.caller import Caller
from sre_bot.domain.events import RunState
from sre_bot.domain.evidence import Outcome, Report, Result
from sre_bot.domain.run import Investigation, Post, Run, Spend
from sre_bot.store.store import open_store
from tests.store.schema import differences_after_migrating

NOW = datetime(2027, 3, 3, 3, tzinfo=UTC)
ALERT = Alert(title="High latency", time=NOW, service="checkout")
INVESTIGATION = Investigation(id="i1", title=ALERT.title, opened_at=NOW, alerts=(ALERT,))
RUN = Run(id="r1", investigation_id="i1", kind="alert", created_at=NOW, alert=ALERT)


@pytest.fixture
def settings(tmp_path):
    return settings_from({"SRE_DATA_DIR": str(tmp_path / "data ?100%")})


@pytest.fixture
async def store(settings):
    async with open_store(settings) as store:
        await store.open(INVESTIGATION, RUN)
        yield store


def result(value):
    return Result(pa.table({"value": [value]}), Report(outcome=Outcome.OK, row_count=1))


async def test_what_was_stored_is_there_after_a_restart(store, settings):
    await store.save_state("r1", RunState(title="first"))
    await store.save_state("r1", RunState(title="second"))
    await store.save_messages("r1", b"[]")
    await store.save_post("r1", "brief", Post(channel="C1", ts="1.2"))
    await store.save_mark("read:C1", "1.2")

    async with open_store(settings) as again:
        assert await again.investigation("i1") == INVESTIGATION
        assert await again.runs("i1") == [RUN]
        assert await again.state("r1") == RunState(title="second")
        assert await again.messages("r1") == b"[]"
        assert await again.posts("r1") == {"brief": Post(channel="C1", ts="1.2")}
        assert await again.mark("read:C1") == "1.2"


async def test_evidence_is_numbered_once_per_call(store):
    callers = [Caller(investigation_id="i1", call_id=f"call-{n % 10}") for n in range(20)]

    recorded = await asyncio.gather(
        *(store.ledger.record(caller, "SELECT 1", "", result(n)) for n, caller in enumerate(callers))
    )

    assert [item.number for item in recorded] == [*range(1, 11)] * 2
    assert (await store.ledger.replay(callers[13])).result.records() == [{"value": 3}]
    assert await store.ledger.replay(Caller(investigation_id="i1")) is None
    assert await store.ledger.get("another", 1) is None
    assert len(await store.ledger.all("i1")) == 10


async def test_a_model_call_recorded_twice_counts_once(store):
    used = Spend(input_tokens=100, output_tokens=10, cost=0.5)
    await store.add_spend(RUN, "1", "model", used, NOW - timedelta(days=1))
    await store.add_spend(RUN, "2", "model", used, NOW)
    await store.add_spend(RUN, "2", "model", used, NOW)

    accounts = await store.accounts("i1", midnight=NOW)
    assert accounts.investigation.cost == 1.0
    assert accounts.today == accounts.alerts_today == used
    assert (await store.accounts("another", midnight=NOW)).investigation == Spend()


def test_the_migrations_build_exactly_the_tables_of_a_new_database():
    with sa.create_engine("sqlite://").begin() as db:
        assert differences_after_migrating(db) == []


async def test_a_write_that_fails_is_undone_and_those_made_with_it_stand(store):
    def half_done(db):
        db.exec_driver_sql("INSERT INTO marks VALUES ('half', 'written')")
        raise ValueError("no good")

    marks = [store.save_mark(key, "kept") for key in "abcd"]
    writes = [*map(asyncio.ensure_future, marks)]
    await asyncio.sleep(0)
    writes += [store.database.write(half_done), store.save_mark("e", "kept")]
    outcomes = await asyncio.gather(*writes, return_exceptions=True)

    assert [str(outcome) for outcome in outcomes if outcome] == ["no good"]
    assert [await store.mark(key) for key in (*"abcde", "half")] == [*["kept"] * 5, None]


async def test_closing_commits_the_writes_that_wait(settings):
    async with open_store(settings) as store:
        writes = [asyncio.ensure_future(store.save_mark(key, "kept")) for key in "ab"]
        await asyncio.sleep(0)
        writes.append(
            store.database.write(lambda db: db.exec_driver_sql("INSERT INTO marks VALUES ('c', 'kept')"))
        )
    await asyncio.gather(*writes)

    with pytest.raises(RuntimeError, match="shutdown"):
        await store.save_mark("d", "late")
    async with open_store(settings) as again:
        assert [await again.mark(key) for key in "abcd"] == [*["kept"] * 3, None]


async def test_a_commit_that_fails_does_not_stop_the_next_write(store):
    def orphan(db):
        db.exec_driver_sql("PRAGMA defer_foreign_keys = ON")
        db.exec_driver_sql("INSERT INTO conversations VALUES ('no such run', x'00')")

    with pytest.raises(sa.exc.IntegrityError):
        await store.database.write(orphan)
    await store.save_mark("key", "kept")

    assert (await store.mark("key"), await store.messages("no such run")) == ("kept", None)


async def test_a_look_up_sees_what_another_process_has_written_since_the_last(store, settings):
    assert await store.mark("key") is None
    async with open_store(settings) as other:
        await other.save_mark("key", "new")

    assert await store.mark("key") == "new"


async def test_only_the_owner_can_read_the_files(store, settings):
    modes = {stat.S_IMODE(path.stat().st_mode) for path in settings.data_dir.iterdir()}

    assert modes == {0o600}
    assert stat.S_IMODE(settings.data_dir.stat().st_mode) == 0o700


async def test_a_database_of_a_newer_release_is_refused(store, settings):
    await store.database.write(
        lambda db: db.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    )

    with pytest.raises(UserError, match="newer sre-bot"):
        async with open_store(settings):
            pass


@pytest.mark.parametrize(
    "url", ["nonsense", "mysql://me:hunter2@127.0.0.1/db", "postgres://me:hunter2@127.0.0.1:x/db"]
)
async def test_a_wrong_database_url_names_the_fix_and_not_the_password(url):
    with pytest.raises(UserError, match="SRE_DATABASE_URL must look like") as error:
        async with open_store(settings_from({"SRE_DATABASE_URL": url})):
            pass

    assert "hunter2" not in str(error.value)
