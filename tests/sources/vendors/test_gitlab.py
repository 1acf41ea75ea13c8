from dataclasses import replace

import pytest
from aiohttp import web

from sre_bot.demo.scenario import load_scenario
from sre_bot.demo.vendors import github, gitlab
from sre_bot.demo.world import Deploy, Repository, World, Writing
from sre_bot.domain.base import utc_now
from sre_bot.domain.evidence import Outcome
from sre_bot.sources.table import Denied, SourceError
from tests.sources.querying import querying
from tests.sources.vendors.contract import Contract
from tests.sources.vendors.repositories import CONFIG, NOW, SECRET, ago, commit, company, sha
from tests.triage.brief_harness import monorepo, serving


@pytest.fixture
async def sql():
    async with querying(gitlab.build(company(), page_size=50), CONFIG, NOW) as sql:
        yield sql


def projects(*names, files=None):
    made = [Repository(name, [commit(9, name, files or {"a.md": f"{name}\n"})]) for name in names]
    return World(NOW, repositories=made)


@pytest.mark.parametrize("name", ["hello-service", "pool-exhaustion", "monorepo"])
async def test_the_brief_is_the_same_as_with_github(name):
    now = utc_now().replace(microsecond=0)
    scenario = monorepo(now) if name == "monorepo" else load_scenario(name, now)
    found = {}
    for host in ("github", "gitlab"):
        vendors = [host if vendor == "github" else vendor for vendor in scenario.vendors]
        async with serving(replace(scenario, vendors=vendors)) as bench:
            brief = await bench.brief()
        top = brief.top
        found[host] = (top.service, top.kind, top.confidence, top.change.ref, top.code.path, top.code.line)
        assert bench.stack.call_count <= 60
        assert not [gap for gap in brief.not_checked if "Git" in gap and "for payments-db;" not in gap]
    assert found["gitlab"] == found["github"]
    assert "/-/blob/" in brief.links.records[f"{top.code.path}:{top.code.line}"]


@pytest.mark.parametrize("host", [github, gitlab])
async def test_a_brief_reads_one_page_of_a_common_words_issues(host):
    world = replace(projects("hello"), notes=[Writing("ticket", ago(n), "cy", "hello") for n in range(250)])
    query = "SELECT title FROM sre.discussions WHERE search = 'hello'"
    async with querying(host.build(world), now=NOW) as sql:
        assert len(await sql(query)) == 250
        sql.caller = sql.caller.model_copy(update={"max_pages": 1})
        report = await sql.report(query)
        assert (report.outcome, report.row_count, len(sql.calls)) == (Outcome.PARTIAL, 100, 1)


async def test_signals_give_the_same_rows_as_github():
    queries = [
        "SELECT DISTINCT service, repository FROM sre.services",
        "SELECT time, service, environment, kind, author, ref, files FROM sre.changes"
        " WHERE service = 'cart' AND kind = 'commit'",
        "SELECT time, environment, ref, previous_ref, version FROM sre.changes"
        " WHERE service = 'cart' AND environment = 'prod'",
        "SELECT path, status, patch FROM sre.diffs"
        " WHERE service = 'cart' AND ref = 'v1.1.0' AND base = 'v1.0.0'",
        f"SELECT path, status, patch FROM sre.diffs WHERE service = 'hello' AND ref = '{sha('oops')}'",
        "SELECT line, text, repository_path FROM sre.code"
        " WHERE service = 'cart' AND path = '/srv/app/views.py' AND ref = 'cart@1.1.0'",
        "SELECT line, text FROM sre.code WHERE service = 'hello' AND path = '/app/hello/views.py'",
        "SELECT time, kind, author, title, text FROM sre.discussions WHERE search = 'times out'",
    ]
    rows = {}
    for host in (github, gitlab):
        async with querying(host.build(company()), CONFIG, NOW) as sql:
            rows[host] = [await sql(f"{query} ORDER BY ALL") for query in queries]
    assert rows[gitlab] == rows[github]
    assert all(rows[gitlab])


async def test_projects_are_found_in_subgroups_under_a_self_managed_root():
    world = projects("shop/cart", "shop/deep/api", "billing/api", "web", "old/web")
    stand_in = gitlab.build(world, root="/git")
    config = "services: {invoices: {repository: billing/api}}"
    async with querying(stand_in, config, NOW) as sql:
        read = "SELECT text FROM sre.code WHERE path = 'a.md' AND service = '{}'".format
        assert await sql(read("cart")) == [("shop/cart",)]
        assert sql.calls[-1].path.startswith("/git/api/v4/projects/acme%2Fshop%2Fcart/")
        assert await sql(read("web")) == [("web",)]
        assert await sql(read("invoices")) == [("billing/api",)]
        assert "acme/billing/api or acme/shop/deep/api" in str(await sql.report(read("api")))
        services = await sql("SELECT DISTINCT service FROM sre.services ORDER BY 1")
        assert services == [("cart",), ("invoices",), ("old/web",), ("shop/deep/api",), ("web",)]


async def test_a_large_group_and_a_large_tree_are_searched_and_not_listed():
    files = {f"lib/m{n}/x.java": "x\n" for n in range(2000)} | {"src/main/java/com/acme/Cart.java": "found\n"}
    world = projects(*(f"p{n}" for n in range(1000)), "shop/cart", files=files)
    async with querying(gitlab.build(world), now=NOW) as sql:
        rows = await sql("SELECT text FROM sre.code WHERE service = 'cart' AND path = 'com/acme/Cart.java'")
        assert (rows, len(sql.calls)) == ([("found",)], 6)


async def test_only_deployments_that_ran_count_and_a_failed_one_is_nothing_to_roll_back_to():
    def deployment(ref, status, updated, started=None):
        job = {"started_at": started and ago(started).isoformat()}
        made = {"ref": ref, "sha": sha(ref), "status": status, "environment": {"name": "production"}}
        return made | {"updated_at": ago(updated).isoformat(), "deployable": job}

    listed = [
        deployment("v5", "blocked", 1),
        deployment("v4", "success", 2, started=9),
        deployment("v3", "failed", 20, started=21),
        deployment("v2", "skipped", 30),
        deployment("v1", "success", 40),
    ]
    stand_in = gitlab.build(projects("cart"))
    stand_in.intercept = lambda request: web.json_response(listed) if "deployments" in request.path else None
    async with querying(stand_in, now=NOW) as sql:
        assert await sql(
            "SELECT time, version, previous_ref, detail FROM sre.changes"
            " WHERE service = 'cart' AND kind = 'deploy' ORDER BY time DESC"
        ) == [
            (ago(9), "v4", sha("v1"), None),
            (ago(21), "v3", sha("v1"), "deployment state: failed"),
            (ago(40), "v1", None, None),
        ]


async def test_secret_files_cannot_be_read_in_any_way(sql):
    for path in (".env", "/.env/", "deploy/tls.key"):
        for table in ("gitlab.contents WHERE repo", "sre.code WHERE service"):
            result = await sql.result(f"SELECT text FROM {table} = 'hello' AND path = '{path}'")
            assert not result.report.complete
            assert SECRET not in str(result.table.to_pylist())
    for base in ("", f" AND base = '{sha('first')}'"):
        rows = await sql(f"SELECT * FROM gitlab.commit_files WHERE repo = 'hello' AND sha = 'main'{base}")
        assert len(rows) == 3
        assert SECRET not in str(rows)
    search = "FROM gitlab.code_search WHERE repo = 'hello' AND search = 'plain-words'"
    assert await sql(f"SELECT url {search}") == [("https://gitlab.com/acme/hello/-/blob/main/notes.md#L1",)]
    assert await sql(f"SELECT fragment {search}") == [("plain-words",)]


@pytest.mark.parametrize(
    "repo", ["payroll", "acme/payroll", "ACME/Payroll", "hello/../payroll", "other/hello"]
)
async def test_only_allowed_projects_are_requested(sql, repo):
    for table in ("commits", "files", "merge_requests", "deployments", "pipelines"):
        report = await sql.report(f"SELECT * FROM gitlab.{table} WHERE repo = '{repo}'")
        assert report.outcome is Outcome.DENIED
        assert not [call for call in sql.calls if "/v4/projects/" in call.path]


async def test_lists_hold_only_allowed_projects(sql):
    assert await sql("SELECT name FROM gitlab.projects ORDER BY 1") == [("hello",), ("mono",)]
    assert await sql("SELECT body FROM gitlab.issue_search WHERE search = 'times'") == [("hello times out",)]
    assert "confidential=false" in sql.calls[0].path
    report = await sql.report("SELECT * FROM sre.changes WHERE service IN ('payroll', 'nowhere')")
    assert (report.row_count, [gap.services for gap in report.gaps]) == (0, [("payroll", "nowhere")])


async def test_what_gitlab_leaves_out_is_stated():
    commits = [
        commit(9, "start", {"a": "a\n"}),
        commit(8, "huge", {"a": "line\n" * 50_000}),
        commit(7, "wide", {f"f{n}": "x\n" for n in range(1001)}),
    ]
    async with querying(gitlab.build(World(NOW, repositories=[Repository("big", commits)])), now=NOW) as sql:
        for wanted, words in (
            (f"ref = '{sha('huge')}'", "left out the patch"),
            (f"ref = '{sha('wide')}'", "only part"),
            (f"ref = '{sha('wide')}' AND base = '{sha('huge')}'", "only part"),
        ):
            report = await sql.report(f"SELECT path FROM sre.diffs WHERE service = 'big' AND {wanted}")
            assert report.outcome is Outcome.PARTIAL
            assert words in report.gaps[0].reason


async def test_commits_page_and_stop_early(sql):
    assert await sql("SELECT count(*) FROM gitlab.commits WHERE repo = 'acme/mono'") == [(303,)]
    newest = await sql("SELECT sha FROM gitlab.commits WHERE repo = 'acme/hello' ORDER BY time DESC LIMIT 1")
    assert (newest, len(sql.calls)) == ([(sha("oops"),)], 1)


@pytest.mark.parametrize(
    ("variables", "error", "words"),
    [
        ({"GITLAB_TOKEN": "dead"}, Denied, "GITLAB_TOKEN"),
        ({"GITLAB_GROUP": "acne"}, SourceError, "GITLAB_GROUP"),
    ],
)
async def test_the_check_names_the_wrong_setting(variables, error, words):
    async with querying(gitlab.build(company()), **variables) as sql:
        with pytest.raises(error, match=words):
            await sql.data.sources[0].check()
        assert words in str(await sql.report("SELECT * FROM sre.changes WHERE service = 'hello'"))


async def test_addresses_as_people_paste_them():
    stand_in = gitlab.build(projects("cart"))
    stand_in.settings = lambda url: {"GITLAB_TOKEN": "demo-gitlab-token", "GITLAB_URL": f"{url}/api/v4/"}
    async with querying(stand_in, GITLAB_GROUP="/acme/") as sql:
        assert await sql("SELECT url FROM gitlab.contents WHERE repo = 'cart' AND path = 'a.md'") == [
            (f"{stand_in.url}/acme/cart/-/blob/{sha('cart')}/a.md#L1",)
        ]


async def test_every_table_keeps_to_the_openapi_description(shared_data):
    world = company()
    world.deploys.append(Deploy(ago(3), "hello", "v1", "hello", sha("oops"), "ada"))
    contract = Contract(shared_data / "reference/openapi/gitlab.json", undocumented=[".*/groups/acme/issues"])
    wanted = {
        "projects": "true",
        "commits": "repo = 'mono' AND ref = 'main' AND path = 'services/cart' AND time > '2027-01-01'",
        "compare": "repo = 'mono' AND base = 'v1.1.0' AND head = 'main'",
        "commit_files": "repo = 'hello' AND sha = 'main'",
        "contents": "repo = 'hello' AND path = 'notes.md'",
        "files": "repo = 'hello' AND ref = 'main' AND folder = 'deploy'",
        "code_search": "repo = 'hello' AND search = 'plain' AND ref = 'main'",
        "merge_requests": "repo = 'mono' AND updated_at > '2027-01-01'",
        "deployments": "repo = 'hello' AND environment = 'prod' AND updated_at > '2027-01-01'",
        "pipelines": f"repo = 'hello' AND ref = 'main' AND sha = '{sha('oops')}'",
        "issue_search": "search = 'times'",
    }
    async with querying(contract.watch(gitlab.build(world)), CONFIG, NOW) as sql:
        assert {table.name for table in sql.data.sources[0].tables} == set(wanted)
        for table, conditions in wanted.items():
            assert await sql(f"SELECT * FROM gitlab.{table} WHERE {conditions}"), table
    assert contract.problems == []
    assert len(contract.checked) == 10
