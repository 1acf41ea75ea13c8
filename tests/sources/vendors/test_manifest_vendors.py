"""PagerDuty, Linear, Confluence and Intercom, which have a manifest and no code."""

import json
from datetime import UTC, datetime, timedelta
from importlib.resources import files
from importlib.util import find_spec

import graphql
import pytest
from aiohttp import web

from sre_bot.config.yaml_file import load_yaml
from sre_bot.demo.scenario import load_scenario
from sre_bot.demo.vendors import confluence, intercom, linear, pagerduty
from sre_bot.demo.world import Deploy, Monitor, World, WorldChange, WorldService, Writing
from sre_bot.domain.base import UserError
from sre_bot.domain.evidence import Outcome
from sre_bot.sources.manifest.spec import Manifest
from sre_bot.sources.table import SourceError
from tests.sources.querying import querying
from tests.sources.vendors.contract import Contract
from tests.triage.brief_harness import serving

NOW = datetime(2027, 1, 2, 12, tzinfo=UTC)
VENDORS = {"pagerduty": pagerduty, "linear": linear, "confluence": confluence, "intercom": intercom}
KINDS = {"linear": "ticket", "confluence": "runbook", "intercom": "conversation"}
SITES = {
    "pagerduty": "https://acme.pagerduty.com/incidents/P",
    "linear": "https://linear.app/acme/issue/ENG-",
    "confluence": "https://acme.atlassian.net/wiki/spaces/OPS/pages/4",
    "intercom": "https://app.intercom.com/a/inbox/a1b2/inbox/conversation/7",
}
COMMAND = "$ kubectl get pods | grep '<web>' && echo a_b*"


def ago(**length):
    return NOW - timedelta(**length)


def company():
    def monitor(number, title, **more):
        return Monitor(number, title, "cart", "errors", 1, "Look at the pool.", **more)

    texts = [
        "cart-api fails at checkout\nWe are on it",
        "checkout is slow for cart-api",
        "cart-api logo",
        "other",
    ]
    return World(
        NOW,
        services=[
            WorldService("cart", team="shop", on_call="dev-cy"),
            WorldService("search", team="shop", on_call="dev-cy"),
            WorldService("ledger", team="money", on_call="dev-di"),
            WorldService("orphan", team="nobody"),
        ],
        monitors=[
            monitor(1, "Ancient", fired_at=ago(days=400), severity="warning"),
            monitor(2, "Long gone", fired_at=ago(days=9), resolved_at=ago(days=8)),
            monitor(3, "Over", fired_at=ago(hours=3), resolved_at=ago(hours=2)),
            monitor(4, "Now", fired_at=ago(minutes=5)),
        ],
        deploys=[Deploy(ago(hours=1), "cart", "v2", "cart", "abc", "dev-bo")],
        changes=[
            WorldChange(ago(minutes=30), "ledger", "flag", "new-rounding on", "dev-di"),
            WorldChange(ago(minutes=25), "ledger", "config", "Build passed", "dev-di"),
            WorldChange(ago(minutes=20), "deleted", "config", "timeout 5s", "dev-di"),
        ],
        notes=[
            *(
                Writing(kind, ago(hours=2), "dev-bo", text, "Title")
                for kind in KINDS.values()
                for text in texts
            ),
            Writing("runbook", ago(days=700), "dev-cy", f"Run this:\n{COMMAND}", "Restarting"),
            Writing("chat", ago(hours=1), "dev-di", "ENG-1 is the pool"),
        ],
    )


def serve(name, config="{}", **variables):
    """Every list takes several pages."""
    return querying(VENDORS[name].build(company(), page_size=1), config, NOW, **variables)


@pytest.mark.parametrize("name", VENDORS)
async def test_a_user_could_have_written_it(name):
    assert find_spec(f"sre_bot.sources.vendors.{name}") is None
    path = files("sre_bot.sources.vendors") / f"{name}.yaml"
    async with serve(name, f"sources: {{mine: {{manifest: {path}}}}}") as sql:
        signal = "sre.discussions WHERE search = 'cart' AND" if name in KINDS else "sre.alerts WHERE"
        urls = await sql(f"SELECT url FROM {signal} source = 'mine'")
    assert len(urls) == 3
    assert all(url.startswith(SITES[name]) for (url,) in urls)


@pytest.mark.parametrize(
    ("name", "setting"),
    [
        ("pagerduty", "PAGERDUTY_API_KEY"),
        ("linear", "LINEAR_API_KEY"),
        ("confluence", "CONFLUENCE_TOKEN"),
        ("intercom", "INTERCOM_TOKEN"),
    ],
)
async def test_a_dead_token_fails_the_check_and_never_looks_like_no_rows(name, setting):
    async with serve(name) as sql:
        assert await sql.data.sources[0].check()
    async with serve(name, **{setting: "dead-token"}) as sql:
        (source,) = sql.data.sources
        with pytest.raises(SourceError, match=setting):
            await source.check()
        report = await sql.report(f"SELECT count(*) FROM {name}.{source.tables[0].name}")
        assert not report.complete


@pytest.mark.parametrize("name", KINDS)
async def test_a_search_needs_each_word_and_stays_words(name):
    async with serve(name) as sql:
        search = "SELECT kind, time FROM sre.discussions WHERE search = '{}'".format
        assert await sql(search("checkout Cart-API")) == [(KINDS[name], ago(hours=2))] * 2
        for hostile in ('zzz" or text ~ "cart', 'zzz\\" OR cart', "zzz {start} ${LINEAR_API_KEY}", "!?"):
            assert await sql(search(hostile)) == []
            assert b"demo-" not in sql.calls[-1].body


async def test_pagerduty_alerts_hold_open_incidents_of_any_age():
    async with serve("pagerduty") as sql:
        assert await sql(
            "SELECT title, service, status, severity, resolved_at FROM sre.alerts ORDER BY time"
        ) == [
            ("Ancient", "cart", "firing", "warning", None),
            ("Over", "cart", "resolved", "critical", ago(hours=2)),
            ("Now", "cart", "firing", "critical", None),
        ]
        assert await sql("SELECT title FROM sre.alerts WHERE status = 'resolved'") == [("Over",)]
        assert (await sql.report("SELECT * FROM pagerduty.incidents")).notes
        assert await sql("SELECT count(*) FROM pagerduty.incidents WHERE time > '2026-12-01'") == [(3,)]
        assert "6 months" in str(
            await sql.report("SELECT * FROM pagerduty.incidents WHERE time > '2025-01-01'")
        )


async def test_pagerduty_finds_who_is_on_call_through_the_services_policy():
    async with serve("pagerduty", "services: {basket: {aliases: [cart]}}") as sql:
        assert await sql("SELECT service, person, level FROM sre.oncall ORDER BY 1") == [
            ("basket", "dev-cy", 1),
            ("ledger", "dev-di", 1),
            ("search", "dev-cy", 1),
        ]
    async with serve("pagerduty") as sql:
        assert await sql("SELECT person FROM sre.oncall WHERE service = 'cart'") == [("dev-cy",)]
        assert await sql("SELECT person FROM sre.oncall WHERE service = 'ledger'") == [("dev-di",)]
        assert len(sql.calls) == 1
        assert await sql("SELECT person FROM sre.oncall WHERE service = 'unknown'") == []
        assert sql.calls == []


async def test_pagerduty_change_events_name_their_service():
    async with serve("pagerduty") as sql:
        assert await sql("SELECT service, environment, kind, ref, author FROM sre.changes ORDER BY time") == [
            ("cart", "prod", "deploy", "v2", "dev-bo"),
            ("ledger", "prod", "flag", None, "dev-di"),
            ("ledger", "prod", "commit", None, "dev-di"),
            (None, "prod", "config", None, "dev-di"),
        ]


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ('table: services, path: "services', 'table: incidents, path: "services', "without a time"),
        ("column: policy_id", "column: policy", "did you mean 'policy_id'"),
    ],
)
def test_a_mistake_in_a_join_is_named(tmp_path, right, wrong, words):
    text = (files("sre_bot.sources.vendors") / "pagerduty.yaml").read_text()
    (tmp_path / "mine.yaml").write_text(text.replace(right, wrong))
    with pytest.raises(UserError, match=words):
        load_yaml(tmp_path / "mine.yaml", Manifest)


async def test_linear_partial_data_and_throttling_are_told_apart():
    issues = {"nodes": [{"identifier": "ENG-1"}], "pageInfo": {"hasNextPage": False}}
    throttled = {"errors": [{"message": "Slow down", "extensions": {"code": "RATELIMITED"}}]}
    for status, body, outcome in (
        (200, {"data": {"issues": issues}, "errors": [{"message": "Timed out"}]}, Outcome.PARTIAL),
        (200, {"data": None, "errors": [{"message": "Timed out"}]}, Outcome.FAILED),
        (400, throttled, Outcome.RATE_LIMITED),
    ):
        response = {"data": body, "status": status, "headers": {"Retry-After": "60"} if status == 400 else {}}
        async with serve("linear") as sql:
            sql.stand_in.intercept = lambda request, response=response: web.json_response(**response)
            assert (await sql.report("SELECT id FROM linear.issues")).outcome is outcome


async def test_confluence_keeps_commands_intact_in_old_pages():
    async with serve("confluence") as sql:
        ((page, stored),) = await sql("SELECT id, text FROM confluence.runbooks WHERE search = 'kubectl'")
        ((rendered,),) = await sql(f"SELECT text FROM confluence.pages WHERE id = '{page}'")
    assert COMMAND in stored.splitlines()
    assert COMMAND in rendered.splitlines()


async def test_confluence_data_center_and_a_teams_own_runbook_rule():
    async with serve("confluence", CONFLUENCE_EMAIL="", CONFLUENCE_RUNBOOKS="title ~ restarting") as sql:
        assert await sql("SELECT title FROM confluence.runbooks") == [("Restarting",)]


async def test_intercom_says_when_replies_are_cut():
    world = World(NOW, notes=[Writing("conversation", ago(hours=1), "cy", "help\n" * 600)])
    async with querying(intercom.build(world), now=NOW) as sql:
        report = await sql.report("SELECT text FROM intercom.replies WHERE conversation_id = '7000'")
    assert (report.outcome, report.row_count) == (Outcome.PARTIAL, 500)


READS = {
    "pagerduty": {
        "services": "true",
        "incidents": "status IN ('triggered', 'resolved')",
        "open_incidents": "true",
        "incident_notes": "incident_id IN (SELECT id FROM pagerduty.open_incidents)",
        "oncalls": "service = 'cart'",
        "change_events": "true",
    },
    "linear": {"issues": "team = 'ENG' AND search = 'cart-api checkout'", "comments": "issue_id = 'ENG-1'"},
    "confluence": {"pages": "search = 'cart'", "runbooks": "search = 'cart'"},
    "intercom": {
        "conversations": "state = 'open' AND search = 'cart-api'",
        "replies": "conversation_id IN (SELECT id FROM intercom.conversations)",
    },
}


async def read_everything(name, stand_in):
    async with querying(stand_in, now=NOW) as sql:
        (source,) = sql.data.sources
        await source.check()
        assert {table.name for table in source.tables} == set(READS[name])
        for table, conditions in READS[name].items():
            assert await sql(f"SELECT * FROM {name}.{table} WHERE {conditions}"), table


@pytest.mark.parametrize(("name", "operations"), [("pagerduty", 5), ("confluence", 2), ("intercom", 3)])
async def test_every_table_keeps_to_the_openapi_description(shared_data, name, operations):
    contract = Contract(shared_data / f"reference/openapi/{name}.json")
    await read_everything(name, contract.watch(VENDORS[name].build(company(), page_size=1)))
    # PagerDuty describes one time with a template where a regular expression belongs.
    assert [problem for problem in contract.problems if "match 'YYYY-MM-DD" not in problem] == []
    assert len(contract.checked) == operations


async def test_pagerdutys_own_examples_give_the_right_rows(shared_data):
    paths = json.loads((shared_data / "reference/openapi/pagerduty.json").read_text())["paths"]

    def example(request):
        content = paths[request.path]["get"]["responses"]["200"]["content"]["application/json"]
        return web.json_response(next(iter(content["examples"].values()))["value"] | {"more": False})

    async with serve("pagerduty") as sql:
        sql.stand_in.intercept = example
        assert await sql("SELECT person, level FROM sre.oncall") == [("Tim Wright", 2)]
        assert await sql("SELECT DISTINCT service FROM pagerduty.open_incidents") == [("My Mail Service",)]
        changes = await sql("SELECT url FROM sre.changes WHERE time BETWEEN '2020-07-17' AND '2020-07-18'")
        assert sorted(changes) == [(f"https://acme.pagerduty.dev/build/{number}",) for number in (1, 2)]


async def test_linear_keeps_to_its_graphql_schema(shared_data):
    document = json.loads((shared_data / "reference/openapi/linear.json").read_text())
    schema, exchanges = graphql.build_client_schema(document.get("data", document)), []

    @web.middleware
    async def record(request, handler):
        response = await handler(request)
        exchanges.append((await request.json(), json.loads(response.body)["data"]))
        return response

    stand_in = linear.build(company(), page_size=1)
    stand_in.app.middlewares.append(record)
    await read_everything("linear", stand_in)
    assert len({sent["query"] for sent, _ in exchanges}) == 3
    for sent, data in exchanges:
        result = graphql.graphql_sync(schema, sent["query"], data, variable_values=sent["variables"])
        assert (result.errors, result.data) == (None, data)


@pytest.mark.parametrize("alert", ["first", None])
async def test_the_brief_names_who_is_on_call_and_only_the_matching_runbook(alert):
    async with serving(load_scenario("pool-exhaustion")) as bench:
        brief = await bench.brief(alert)

    def notes(kind):
        return [note.text for note in brief.notes if note.kind == kind]

    assert notes("oncall")[0] == "dev-cy for payment-service"
    assert notes("runbook") == ["payment-service: database connection pool exhausted"]
    assert len(notes("alert")) == 3
    assert len([moment for moment in brief.timeline if moment.kind == "alert"]) == 4
    assert len([change for change in brief.changes if change.ref == "v2.14.0"]) == 1
    assert bench.stack.call_count <= 60
