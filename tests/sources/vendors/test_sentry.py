from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest

from sre_bot.demo.vendors import sentry
from sre_bot.demo.world import Deploy, ErrorGroup, Frame, Occurrence, World, WorldService
from sre_bot.domain.base import utc_now
from sre_bot.sources.table import Denied
from tests.sources.querying import querying
from tests.sources.vendors.contract import Contract
from tests.sources.vendors.recordings import replay

NOW = utc_now().replace(microsecond=0)
FRAMES = [
    Frame("/app/main.py", 3, "main"),
    Frame("/app/cart/views.py", 12, "add"),
    Frame("/lib/x.py", 9, "get", False),
]
PRODUCTION = "(environment IN ('production', 'prod') OR environment IS NULL)"


def ago(minutes):
    return NOW - timedelta(minutes=minutes)


def company():
    def group(number, service, minutes, environment="prod", release="v2"):
        seen = [Occurrence(ago(minute), f"u{minute % 3}", release) for minute in minutes]
        return ErrorGroup(number, service, "KeyError", f"k{number}", "GET /", FRAMES, seen, environment)

    return World(
        NOW,
        services=[WorldService("cart", team="shop")],
        errors=[
            group(1, "cart", range(2880, 0, -10)),
            group(2, "cart", [30, 20], "staging", 'v* "x"'),
            group(3, "pay", [4000, 3000], release=None),
            *(group(number, "pay", [number]) for number in range(100, 112)),
        ],
        deploys=[
            Deploy(ago(5000), "cart", "v1", "cart", "a" * 40, "ada"),
            Deploy(ago(100), "cart", "v2", "cart", "b" * 40, "ada"),
            Deploy(ago(10), "cart", "v1", "cart", "a" * 40, "bo"),
        ],
    )


@pytest.fixture
async def sql():
    async with querying(sentry.build(company(), page_size=7), now=NOW) as sql:
        await sql("FROM sre.services")
        yield sql


async def test_errors_of_known_and_unknown_services_in_one_environment(sql):
    result = await sql.result(
        "SELECT id, environment, count, total, first_seen, file, line, revision FROM sre.errors"
        f" WHERE service IN ('cart', 'cart-db') AND {PRODUCTION}"
    )
    assert [gap.services for gap in result.report.gaps] == [("cart-db",)]
    rows = [tuple(row.values()) for row in result.records()]
    assert rows == [("1", "prod", 144, 288, ago(2880), "/app/cart/views.py", 12, "b" * 40)]
    assert len(sql.calls) == 2


async def test_frames_are_fetched_only_for_the_rows_that_need_them(sql):
    await sql("SELECT title FROM sre.errors")
    assert not any("latest" in call.path for call in sql.calls)
    assert await sql("SELECT line FROM sre.errors WHERE id IN ('1', '105')") == [(12,), (12,)]
    assert len(sql.calls) == 2


async def test_how_often_is_exact_in_one_call(sql):
    times = [one.time for one in company().errors[0].occurrences if ago(2000) < one.time < ago(10)]
    where = f"FROM sentry.events WHERE issue_id = '1' AND time > '{ago(2000)}' AND time < '{ago(10)}'"
    hourly = await sql(f"SELECT date_trunc('hour', time), count(*) {where} GROUP BY 1")
    assert (dict(hourly), len(sql.calls)) == (Counter(time.replace(minute=0, second=0) for time in times), 1)
    assert (await sql(f"SELECT count(*) {where}"), len(sql.calls)) == ([(len(times),)], 1)
    daily = await sql(f"SELECT date_trunc('day', time), user, count(*) {where} GROUP BY ALL")
    assert sum(row[2] for row in daily) == len(times)
    assert await sql(f"SELECT time {where} ORDER BY time") == [(time,) for time in times]


async def test_values_are_neither_wildcards_nor_syntax(sql):
    assert await sql("""SELECT count(*) FROM sentry.events WHERE release = 'v* "x"'""") == [(2,)]
    assert await sql("SELECT count(*) FROM sentry.events WHERE release = 'v*'") == [(0,)]
    assert await sql("SELECT count(*) FROM sentry.events WHERE release = 'v*' OR release IS NULL") == [(2,)]
    assert await sql("SELECT count(*) FROM sentry.events WHERE issue_id = '1 OR 2'") == [(0,)]


async def test_an_issue_keeps_its_totals_under_a_time_filter(sql):
    recent = "SELECT id, count FROM sentry.issues WHERE last_seen > now() - INTERVAL 1 HOUR ORDER BY id"
    assert await sql(recent) == [("1", 288), ("2", 2)]
    assert await sql("SELECT id FROM sentry.issues WHERE last_seen < now() - INTERVAL 1 DAY") == [("3",)]
    assert await sql("SELECT id FROM sentry.issues ORDER BY last_seen DESC LIMIT 2") == [("1",), ("2",)]
    assert len(sql.calls) == 1


async def test_a_rollback_is_a_deploy_of_an_old_release(sql):
    rows = await sql("SELECT time, ref, previous_ref FROM sre.changes WHERE service = 'cart' ORDER BY time")
    assert rows == [(ago(100), "b" * 40, "a" * 40), (ago(10), "a" * 40, "b" * 40)]
    first, second = await sql(
        "SELECT version, previous_version FROM sre.changes WHERE service = 'cart' ORDER BY time"
    )
    assert first == second[::-1] != second


async def test_self_hosted_links():
    async with querying(sentry.build(company()), now=NOW, SENTRY_WEB_URL="") as sql:
        [(url,)] = await sql("SELECT DISTINCT url FROM sentry.frames WHERE issue_id = '2'")
        assert url == f"{sql.stand_in.url}/organizations/acme/issues/2/events/{2:016x}{1:016x}/"


async def test_the_check_notices_a_dead_token():
    async with querying(sentry.build(company()), SENTRY_TOKEN="revoked") as sql:
        with pytest.raises(Denied, match="SENTRY_TOKEN"):
            await sql.data.sources[0].check()


async def test_every_table_keeps_to_the_openapi_description(shared_data):
    # The description requires fields that Sentry sends only when asked to expand them.
    expanded = (
        "derivedData|stats|filtered|sessionCount|inbox|owners|\\w+Issues|latestEventHas\\w+|matchingEvent\\w+"
    )
    contract = Contract(shared_data / "reference/openapi/sentry.json", may_omit=expanded)
    needs = {
        "tags": "issue_id = '1' AND key = 'user'",
        "deploys": "version = 'cart@v1'",
        "frames": "issue_id = '1'",
    }
    async with querying(contract.watch(sentry.build(company())), now=NOW) as sql:
        for table in sql.data.sources[0].tables:
            result = await sql.result(f"FROM sentry.{table.name} WHERE {needs.get(table.name, 'true')}")
            assert result.report.complete and len(result.table) and result.table["url"].null_count == 0, (
                table.name
            )
        await sql("FROM sre.errors")
        await sql("FROM sentry.issues WHERE id = '1'")
        await sql("SELECT date_trunc('hour', time), count(*) FROM sentry.events GROUP BY 1")
        await sql("SELECT release, count(*) FROM sentry.events GROUP BY 1")
    assert (contract.problems, len(contract.checked)) == ([], 9)


async def test_recorded_responses(sql, shared_data):
    folder = shared_data / "reference/recorded/sentry"
    replay(sql.stand_in, folder / "issue.json")
    assert await sql(
        "SELECT short_id, count, users, last_seen FROM sentry.issues WHERE id = '6507376925'"
    ) == [("CLOUDFLARE-MCP-41", 25, 1, datetime(2025, 4, 12, 11, 34, 11, tzinfo=UTC))]
    replay(sql.stand_in, folder / "latest_event.json")
    lines = await sql("SELECT line FROM sentry.frames WHERE issue_id = '6507376925' ORDER BY depth")
    assert lines == [(19631,), (8029,), (7809,)]
    replay(sql.stand_in, folder / "discover_errors.json")
    assert await sql("SELECT issue_id, project, count(*) FROM sentry.events GROUP BY ALL") == [
        ("6114575469", "test-suite", 2)
    ]


async def test_a_performance_issue_is_no_error():
    world = company()
    world.errors.append(ErrorGroup(9, "cart", "N+1 Query", "SELECT", "GET /", [], [Occurrence(ago(1), "u")]))
    async with querying(sentry.build(world), now=NOW) as sql:
        for table in ("sre.errors", "sentry.issues"):
            assert await sql(f"SELECT count(*) > 0, count(*) FILTER (title LIKE 'N+1%') FROM {table}") == [
                (True, 0)
            ]
        assert await sql("SELECT id FROM sentry.issues WHERE query = 'issue.category:db_query'") == [("9",)]


@pytest.mark.parametrize(
    "read",
    [
        "* FROM sre.errors WHERE last_seen",
        "* FROM sentry.events WHERE time",
        "count(*) FROM sentry.events WHERE time",
    ],
)
async def test_a_range_past_retention_is_a_gap(sql, read):
    report = await sql.report(f"SELECT {read} BETWEEN now() - INTERVAL 200 DAY AND now() - INTERVAL 199 DAY")
    assert "90 days" in report.gaps[0].reason
