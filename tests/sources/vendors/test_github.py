import asyncio
import json
import time

import jwt
import pytest
from aiohttp import web
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, PublicFormat

from sre_bot.demo.stand_in import serve
from sre_bot.demo.vendors import github, gitlab
from sre_bot.demo.vendors.github.sign_in import APP_ID
from sre_bot.demo.world import Deploy, Repository, World
from sre_bot.domain.evidence import Outcome
from sre_bot.sources.code_hosts.host import may_read
from sre_bot.sources.code_hosts.locating import best_match
from sre_bot.sources.registry import bundled, missing_settings
from sre_bot.sources.table import Denied, Rejected
from tests.sources.querying import querying
from tests.sources.scanning import reading
from tests.sources.vendors.contract import Contract
from tests.sources.vendors.recordings import replay
from tests.sources.vendors.repositories import CONFIG, NOW, SECRET, ago, commit, company, sha


@pytest.fixture
async def sql():
    async with querying(github.build(company(), page_size=40), CONFIG, NOW) as sql:
        yield sql


async def test_in_a_busy_monorepo_only_the_services_own_changes_count(sql):
    where = "FROM sre.changes WHERE service = 'cart'"
    assert await sql(f"SELECT service, kind, ref, previous_ref {where} ORDER BY time") == [
        ("cart", "commit", sha("change cart"), None),
        ("cart", "deploy", sha("change cart"), sha("start")),
        ("cart", "commit", sha("not deployed"), None),
    ]
    assert len(sql.calls) == 2
    files = await sql(f"SELECT files {where} AND ref = '{sha('change cart')}'")
    assert (files, len(sql.calls)) == ([(["services/cart/src/app/views.py"],)] * 2, 2)


async def test_a_failed_deploy_says_so(sql):
    rows = await sql("SELECT version, failed, detail FROM sre.changes WHERE kind = 'deploy' ORDER BY time")
    assert rows == [("v7.0.0", True, "deployment state: failure"), ("v1.1.0", False, None)]


async def test_an_unseen_repository_is_a_gap_of_its_own_service(sql):
    report = await sql.report("FROM sre.changes WHERE service IN ('hello', 'payroll')")
    assert (report.row_count, report.complete, "access.repositories" in report.gaps[0].reason) == (
        1,
        False,
        True,
    )
    assert [gap.services for gap in report.gaps] == [("payroll",)]
    async with querying(github.build(company()), "services: {cart: {repository: typo}}", NOW) as other:
        for _ in ("cold", "warm"):
            (gap,) = (
                await other.report("FROM sre.changes WHERE service IN ('redis', 'db:5432', 'cart', 'hello')")
            ).gaps
            assert sorted(gap.services) == ["cart", "db:5432", "redis"]
        assert not any("redis" in call.path for call in other.calls)
        assert (await other.report("FROM sre.diffs WHERE service = 'redis' AND ref = 'v1'")).gaps[0].services


async def test_a_repository_on_another_host_is_no_gap():
    elsewhere = World(NOW, repositories=[Repository("quiet", [commit(9000, "long ago", {"a": "b"})])])
    async with (
        serve(gitlab.build(elsewhere)) as other,
        querying(github.build(company()), now=NOW, **other.variables) as sql,
    ):
        assert await sql("FROM sre.changes WHERE service = 'quiet'") == []


async def test_a_token_that_awaits_approval():
    async with querying(github.build(company(), only_public=["hello"]), now=NOW) as sql:
        assert "only public repositories" in await sql.data.sources[0].check()
        (gap,) = (await sql.report("FROM sre.changes WHERE service = 'payroll'")).gaps
        assert "approved" in gap.reason
    async with querying(github.build(company(), only_public=[])) as sql:
        with pytest.raises(Denied, match="approved"):
            await sql.data.sources[0].check()


def releases(*deploys):
    commits = [commit(500 - n, name, {f"{name}.py": "x\n"}) for n, name in enumerate("abcd")]
    return World(NOW, repositories=[Repository("web", commits)], deploys=list(deploys))


async def test_a_diff_is_of_the_whole_release_that_replaced_the_last_good_one():
    world = releases(
        Deploy(ago(400), "web", "v1", "web", sha("a"), "ada"),
        Deploy(ago(300), "web", "v2", "web", sha("b"), "ada", succeeded=False),
        Deploy(ago(200), "web", "v3", "web", sha("c"), "ada", "staging"),
        Deploy(ago(150), "web", "v4", "web", sha("d"), "ada", "staging"),
        Deploy(ago(100), "web", "v4", "web", sha("d"), "ada"),
    )
    async with querying(github.build(world), now=NOW) as sql:
        diff = "SELECT path, base FROM sre.diffs WHERE service = 'web' AND ref = '{}' ORDER BY path"
        for ref in (sha("d"), sha("d")[:8], "v4"):
            assert await sql(diff.format(ref)) == [(f"{name}.py", sha("a")) for name in "bcd"]
        assert await sql(diff.format(sha("a"))) == [("a.py", None)]
        where = "service = 'web' AND environment = 'prod' AND version = 'v4'"
        assert await sql(f"SELECT previous_ref, failed FROM sre.changes WHERE {where}") == [(sha("a"), False)]


async def test_the_changes_of_many_services_take_one_call_and_equal_those_read_one_by_one():
    world = company()
    world.deploys += [Deploy(ago(40 - n), "hello", f"v{n}", "hello", sha("oops"), "cy") for n in range(2)]
    changes = (
        "SELECT time, service, environment, kind, title, author, ref, previous_ref, version, failed, url"
        " FROM sre.changes WHERE service IN ('cart', 'cart-db', 'hello', 'payroll') ORDER BY ALL"
    )
    async with querying(github.build(world), CONFIG, NOW) as sql:
        at_once = (await sql.result(changes)).records()
        [asked] = [call for call in sql.calls if "/orgs/" not in call.path]
        assert (asked.path, b"payroll" in asked.body) == ("/graphql", False)
        await sql(f"FROM sre.diffs WHERE service = 'cart' AND ref = '{sha('change cart')}'")
        assert ["compare" in call.path for call in sql.calls] == [True]
    async with querying(github.build(world), CONFIG, NOW) as sql:
        sql.stand_in.intercept = lambda request: (
            web.Response(status=403) if request.method == "POST" else None
        )
        assert (await sql.result(changes)).records() == at_once
    assert len(at_once) == 7


async def test_vercels_environments():
    places = [(400, "a", "Production", "web"), (300, "b", "Production", "docs"), (200, "c", "Preview", "web")]
    world = releases(
        *(
            Deploy(
                ago(minutes), "site", sha(name), "web", sha(name), "vercel", f"{place} \N{EN DASH} {project}"
            )
            for minutes, name, place, project in [*places, (100, "d", "Production", "web")]
        )
    )
    async with querying(github.build(world), now=NOW) as sql:
        where = "service = 'web' AND kind = 'deploy' AND environment = 'production'"
        rows = await sql(f"SELECT ref, previous_ref FROM sre.changes WHERE {where} ORDER BY time")
    assert rows == [(sha("a"), None), (sha("d"), sha("a"))]


async def test_an_app_mints_read_only_tokens_as_they_run_out(tmp_path, monkeypatch):
    key = rsa.generate_private_key(65537, 2048)
    pem = key.private_bytes(Encoding.PEM, PrivateFormat.TraditionalOpenSSL, NoEncryption()).decode()
    public = key.public_key().public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo).decode()
    (tmp_path / "app.pem").write_text(pem.replace("\n", "\r\n"), "utf-8-sig")
    async with serve(github.build(company(), app_key=public)) as stand_in:
        settings = {name: value for name, value in stand_in.variables.items() if name != "GITHUB_TOKEN"}
        settings["GITHUB_APP_ID"] = APP_ID
        assert missing_settings(bundled()["github"], settings) == ["GITHUB_APP_PRIVATE_KEY"]
        for given in (pem, pem.replace("\n", "\\n"), str(tmp_path / "app.pem")):
            async with reading("github", settings | {"GITHUB_APP_PRIVATE_KEY": given}) as read:
                assert await read.source.check() == "connected: acme"
        stand_in.calls.clear()
        async with reading("github", settings | {"GITHUB_APP_PRIVATE_KEY": pem}, now=NOW) as read:
            await asyncio.gather(read("branches", repo="hello"), read("branches", repo="mono"))
            later = time.time() + 3700
            monkeypatch.setattr(time, "time", lambda: later)
            monkeypatch.setattr(jwt.PyJWT, "_validate_iat", lambda *_: None)
            assert await read("branches", repo="hello")
        minted = [json.loads(call.body) for call in stand_in.calls if call.method == "POST"]
        assert [set(body["permissions"].values()) for body in minted] == [{"read"}, {"read"}]
        for wrong in (public, "nowhere.pem", pem[:300]):
            async with reading("github", settings | {"GITHUB_APP_PRIVATE_KEY": wrong}) as read:
                with pytest.raises(Denied, match="GITHUB_APP_PRIVATE_KEY"):
                    await read.source.check()


@pytest.mark.parametrize(
    ("ref", "text"),
    [("cart@1.0.0", "old"), ("v1.1.0", "new"), (f"cart@9+{sha('start')[:8]}", "old"), ("build-77", "newest")],
)
async def test_a_stack_trace_path_at_a_release(sql, ref, text):
    result = await sql.result(
        f"SELECT text FROM sre.code WHERE service = 'cart' AND path = '/src/app/views.py' AND ref = '{ref}'"
    )
    assert result.table["text"].to_pylist() == [text]
    assert ("default branch" in " ".join(result.report.notes)) == (ref == "build-77")


async def test_lines_are_numbered_as_git_does_in_one_call(sql):
    rows = await sql(
        "SELECT line, text, url FROM sre.code WHERE service = 'hello' AND path = '/app/hello/views.py'"
    )
    url = "https://github.com/acme/hello/blob/main/hello/views.py"
    assert (rows, len(sql.calls)) == ([(1, "a\x0cb", f"{url}#L1"), (2, "é", f"{url}#L2")], 1)


async def test_a_file_over_a_megabyte_is_read_whole():
    world = World(NOW, repositories=[Repository("r", [commit(1, "c", {"big": ("x" * 999 + "\n") * 1100})])])
    async with querying(github.build(world)) as sql:
        assert await sql("SELECT count(*) FROM github.contents WHERE repo = 'r' AND path = 'big'") == [
            (1100,)
        ]


def test_a_file_is_never_guessed_from_its_name_alone():
    assert best_match("/lib/site-packages/pool/db.py", ["payments/db.py"], ()) is None
    with pytest.raises(Rejected, match=r"a/app/x\.py or b/app/x\.py"):
        best_match("/app/x.py", ["a/app/x.py", "b/app/x.py"], ())


async def test_secret_files_cannot_be_read_in_any_way(sql):
    for path in (".env", "/.env/", "deploy/tls.key"):
        for table in ("github.contents WHERE repo", "sre.code WHERE service"):
            assert (await sql.report(f"FROM {table} = 'hello' AND path = '{path}'")).outcome is Outcome.DENIED
    for query in (
        f"FROM github.commit_files WHERE repo = 'hello' AND sha = '{sha('oops')}'",
        f"FROM sre.diffs WHERE service = 'hello' AND ref = 'main' AND base = '{sha('first')}'",
    ):
        shown = str(await sql(query))
        assert ".env" in shown and SECRET not in shown
    assert await sql("SELECT repo, path FROM github.code_search WHERE search = 'plain-words'") == [
        ("hello", "notes.md")
    ]
    link = {
        "type": "file",
        "path": ".env",
        "size": 1,
        "encoding": "base64",
        "content": "eA==",
        "html_url": "",
    }
    sql.stand_in.intercept = lambda request: web.json_response(link)
    assert (
        await sql.report("FROM github.contents WHERE repo = 'hello' AND path = 'link'")
    ).outcome is Outcome.DENIED


async def test_only_allowed_repositories_exist(sql):
    assert sorted(await sql("SELECT name FROM github.repositories")) == [("hello",), ("mono",)]
    assert sorted(await sql("SELECT service FROM sre.services WHERE source = 'github'")) == [
        ("cart",),
        ("cart-db",),
        ("hello",),
    ]
    assert await sql("SELECT text FROM sre.discussions WHERE search = 'times out'") == [("hello times out",)]
    assert await sql("""FROM github.code_search WHERE search = 'plain-words" repo:acme/payroll'""") == []
    for table in sql.data.sources[0].tables:
        others = [f" AND {key.column} = '1'" for key in table.keys if key.required and key.column != "repo"]
        for repo in ("payroll", "ACME/Payroll", "hello/../payroll") * any(
            key.column == "repo" for key in table.keys
        ):
            report = await sql.report(f"FROM github.{table.name} WHERE repo = '{repo}'{''.join(others)}")
            assert (report.outcome in (Outcome.DENIED, Outcome.INVALID), sql.calls) == (True, []), table.name


def test_a_bare_pattern_covers_only_our_own_repositories():
    assert [may_read(name, "acme", ["a*"]) for name in ("acme/api", "acme/web", "attic/api")] == [
        True,
        False,
        False,
    ]


async def test_commits_page_and_stop_early(sql):
    assert await sql("SELECT count(*) FROM github.commits WHERE repo = 'mono'") == [(303,)]
    for query in ("true ORDER BY time DESC LIMIT 1", f"sha = '{sha('not deployed')}'"):
        assert await sql(f"SELECT message FROM github.commits WHERE repo = 'acme/mono' AND {query}") == [
            ("not deployed",)
        ]
        assert len(sql.calls) == 1


async def test_what_github_leaves_out_is_stated():
    files = {f"f{n}": "x" for n in range(301)}
    world = World(NOW, repositories=[Repository("r", [commit(2, "a", {}), commit(1, "b", files)])])
    async with querying(github.build(world)) as sql:
        assert await sql("SELECT count(*) FROM github.commit_files WHERE repo = 'r' AND sha = 'main'") == [
            (301,)
        ]
        assert not (
            await sql.report(f"FROM sre.diffs WHERE service = 'r' AND ref = 'main' AND base = '{sha('a')}'")
        ).complete
        timed_out = {"total_count": 0, "incomplete_results": True, "items": []}
        sql.stand_in.intercept = lambda request: web.json_response(timed_out)
        assert "timed out" in (await sql.report("FROM github.code_search WHERE search = 'x'")).error


async def test_every_page_of_repositories_is_read():
    world = World(NOW, repositories=[Repository(f"r{n}", [commit(n, "c", {})]) for n in range(250)])
    async with querying(github.build(world)) as sql:
        assert (await sql("SELECT count(DISTINCT name) FROM github.repositories"), len(sql.calls)) == (
            [(250,)],
            3,
        )


async def test_enterprise_links():
    stand_in = github.build(company())
    enterprise = web.Application()
    enterprise.add_subapp("/api/v3", stand_in.app)
    usual, stand_in.app = stand_in.settings, enterprise
    stand_in.settings = lambda url: usual(f"{url}/api/v3/") | {"GITHUB_WEB_URL": ""}
    async with querying(stand_in) as sql:
        assert await sql("SELECT url FROM github.branches WHERE repo = 'hello'") == [
            (f"{stand_in.url}/acme/hello/tree/main",)
        ]


async def test_the_check_notices_a_dead_token():
    async with querying(github.build(company()), GITHUB_TOKEN="revoked") as sql:
        with pytest.raises(Denied, match="GITHUB_TOKEN"):
            await sql.data.sources[0].check()


async def test_every_table_keeps_to_the_openapi_description(shared_data):
    # The stand-in sends only the fields that are read; their types are still checked.
    contract = Contract(shared_data / "reference/openapi/github.json", [".*/branches"], may_omit=".*")
    values = {
        "repo": "mono",
        "deployment_id": 9000,
        "sha": "main",
        "base": "v1.1.0",
        "head": "main",
        "path": "services/s1/x.py",
        "search": "e",
    }
    async with querying(contract.watch(github.build(company())), now=NOW) as sql:
        for table in sql.data.sources[0].tables:
            where = "".join(
                f" AND {key.column} = {values[key.column]!r}" for key in table.keys if key.required
            )
            result = await sql.result(f"FROM github.{table.name} WHERE true {where} LIMIT 3")
            assert len(result.table) and result.table["url"].null_count == 0, table.name
    assert (contract.problems, len(contract.checked)) == ([], 13)


async def test_recorded_responses(sql, shared_data):
    folder = shared_data / "reference/recorded/github"
    replay(sql.stand_in, folder / "contents.json", slice(1))
    assert (
        "is not a file"
        in (await sql.report("FROM github.contents WHERE repo = 'hello' AND path = '/'")).error
    )
    # An issue has the fields of a pull request, and this next link leads to another path.
    pages = replay(sql.stand_in, folder / "issues_first_and_last_page.json")
    rows = await sql("SELECT number, author, url FROM github.pull_requests WHERE repo = 'hello'")
    assert rows == [
        (item["number"], item["user"]["login"], item["html_url"]) for page in pages for item in page
    ]
    assert sql.calls[1].path == "/repositories/1000/issues?per_page=3&page=2"


async def test_a_pull_request_that_is_not_merged_has_no_merge_commit(sql):
    pulls = [{"number": 1, "merged_at": None, "merge_commit_sha": "trial", "updated_at": NOW.isoformat()}]
    sql.stand_in.intercept = lambda request: web.json_response(pulls)
    assert await sql("SELECT number, merge_sha FROM github.pull_requests WHERE repo = 'hello'") == [(1, None)]
