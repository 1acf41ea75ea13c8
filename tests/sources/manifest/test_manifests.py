import asyncio
import json
import re
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

import jmespath
import pytest
from aiohttp import web
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner
from yarl import URL

from sre_bot.cli.main import app
from sre_bot.config.settings import settings_from
from sre_bot.demo.stand_in import StandIn, serve
from sre_bot.domain.base import UserError
from sre_bot.domain.evidence import Outcome
from sre_bot.sources.json_paths import pick
from sre_bot.sources.manifest.templates import fill
from sre_bot.sources.registry import load_sources
from sre_bot.sources.table import SourceError
from tests.sources.querying import querying

DOCS = Path(__file__).parents[3] / "docs"
TRACKER = re.findall(r"```yaml\n(.*?)```", (DOCS / "writing-a-source.md").read_text(), re.DOTALL)[1]
NOW = datetime(2027, 1, 2, 12, tzinfo=UTC)
BIG = 1234567890123456789


def api(answer):
    """`answer` takes the query and the body."""

    def respond(request):
        body = stand_in.calls[-1].body
        found = answer(request.query, json.loads(body) if body else None)
        return found if isinstance(found, web.Response) else web.json_response(found)

    stand_in = StandIn(
        web.Application(), lambda url: {"TRACKER_URL": url, "TRACKER_TOKEN": "t0"}, intercept=respond
    )
    return stand_in


@pytest.fixture
def with_manifest(tmp_path):
    @asynccontextmanager
    async def start(manifest, answer):
        text = manifest if manifest.startswith("url") else "url: ${TRACKER_URL}\n" + manifest
        (tmp_path / "m.yaml").write_text(text)
        async with querying(api(answer), f"sources: {{t: {{manifest: {tmp_path}/m.yaml}}}}", NOW) as sql:
            yield sql

    return start


def deploys(query, body):
    page = int(query.get("cursor", 0))
    item = {"id": BIG + page, "finished_at": "2027-01-02T12:30:00+01:00", "app": "cart", "user": None}
    return {"items": [item], "next_cursor": 1 if page == 0 else None}


@pytest.mark.parametrize(
    ("paging", "sign", "words"),
    [
        ("null", {"total": 285}, "more rows (total: 285)"),
        ("null", {"meta": {"has_more": True}}, "more rows (has_more)"),
        ("{style: link}", {"nextPageToken": "x"}, "more rows (nextPageToken)"),
        ("{style: cursor, param: c, next: next}", {"next_cursor": "x"}, "more rows (next_cursor)"),
        ("null", {"total": 1, "next": None, "has_more": False}, None),
        ("{style: cursor, param: c, next: next, more: more}", {"next": "x", "more": False}, None),
    ],
)
async def test_forgotten_or_wrong_paging_is_not_passed_off_as_complete(with_manifest, paging, sign, words):
    manifest = f"tables: {{a: {{get: /a, rows: items, paging: {paging}, columns: {{id: id}}}}}}"
    async with with_manifest(manifest, lambda *_: {"items": [{"id": 1}], **sign}) as sql:
        report = await sql.report("FROM t.a")
    assert (report.row_count, report.complete) == (1, not words)
    assert not words or words in report.notes[0]


async def test_the_documented_manifest_gives_a_table_and_a_signal(with_manifest):
    async with with_manifest(TRACKER, deploys) as sql:
        half_past = NOW - timedelta(minutes=30)
        assert await sql("SELECT id, time, author FROM t.deploys") == [
            (BIG, half_past, None),
            (BIG + 1, half_past, None),
        ]
        rows = await sql("SELECT service, kind, title, url FROM sre.changes WHERE service IN ('cart', 'pay')")
        assert rows[0] == ("cart", "deploy", f"Deploy {BIG}", f"{sql.stand_in.url}/deploys/{BIG}")
        asked = URL(sql.calls[0].path).query
        assert (sorted(asked.getall("app")), asked["since"]) == (["cart", "pay"], "2027-01-01T11:59:59Z")


async def test_offset_paging_with_fixed_filters_and_mapped_values(with_manifest):
    manifest = """
tables:
  incidents:
    get: /incidents
    params: {"statuses[]": "{status}"}
    keys: {status: {batch: 3}}
    rows: incidents
    paging: {style: offset, param: offset, size_param: limit, size: 2, more: more, most: 4}
    columns: {id: id, status: status}
signals:
  alerts:
    table: incidents
    where: {status: [triggered, acknowledged]}
    columns: {status: {map: {triggered: firing, acknowledged: firing}}}
"""

    def answer(query, body):
        statuses = query.getall("statuses[]", ["resolved"] * 9)
        first = int(query.get("offset", 0))
        found = [{"id": number, "status": status} for number, status in enumerate(statuses)]
        return {"incidents": found[first : first + 2], "more": first + 2 < len(found)}

    async with with_manifest(manifest, answer) as sql:
        assert await sql("SELECT id, status FROM sre.alerts") == [("0", "firing"), ("1", "firing")]
        assert len(sql.calls) == 1
        report = await sql.report("SELECT * FROM t.incidents")
        assert (report.row_count, report.complete) == (4, False)
        assert "only the first 4 rows" in " ".join(report.notes)


async def test_graphql_takes_values_as_variables_and_reports_errors_that_come_with_200(with_manifest):
    manifest = """
rate_limited: errors[?extensions.code == 'RATELIMITED']
tables:
  issues:
    post: /graphql
    graphql: "query($filter: F, $after: String) { issues(filter: $filter, after: $after) { nodes { id } } }"
    body: {filter: {state: {eq: "{state}"}}}
    keys: {state: {argument: true}}
    rows: data.issues.nodes
    errors: errors
    paging: {style: cursor, param: variables.after, next: data.issues.end, more: data.issues.more}
    columns: {id: id}
"""

    def answer(query, body):
        variables = body["variables"]
        issues = {"nodes": [{"id": json.dumps(variables)}], "end": "c1", "more": "after" not in variables}
        return {
            "part": {"data": {"issues": issues}, "errors": [{"message": "one team is hidden"}]},
            "none": {"data": None, "errors": [{"message": "bad filter"}]},
            "busy": web.json_response(
                {"errors": [{"extensions": {"code": "RATELIMITED"}}]},
                status=400,
                headers={"Retry-After": "60"},
            ),
        }.get(variables.get("filter", {}).get("state", {}).get("eq"), {"data": {"issues": issues}})

    async with with_manifest(manifest, answer) as sql:
        assert await sql("SELECT id FROM t.issues") == [("{}",), ('{"after": "c1"}',)]
        part = await sql.report("SELECT id FROM t.issues WHERE state = 'part'")
        assert (part.row_count, part.complete, "one team is hidden" in part.notes[0]) == (2, False, True)
        assert "bad filter" in (await sql.report("FROM t.issues WHERE state = 'none'")).error
        assert (await sql.report("FROM t.issues WHERE state = 'busy'")).outcome is Outcome.RATE_LIMITED


async def test_a_query_language_relative_links_and_html(with_manifest):
    manifest = """url: ${TRACKER_URL}/wiki
tables:
  pages:
    get: /rest/api/search
    params: {cql: "type=page AND text ~ {search|quoted}[[ AND space = {space|quoted}]]"}
    keys: {search: {argument: true, required: true}, space: {argument: true}}
    rows: results
    paging: {style: link, next: _links.next}
    columns:
      text: {path: body, format: html}
      url: {template: "https://wiki.test{_links.webui}"}
"""

    def answer(query, body):
        page = {"body": "<p>Run <b>a_b</b> &amp; wait</p><ul><li>then</li></ul>", "_links": {"webui": "/x"}}
        return (
            {"results": []}
            if "cursor" in query
            else {"results": [page], "_links": {"next": "/rest/api/search?cursor=2"}}
        )

    async with with_manifest(manifest, answer) as sql:
        rows = await sql("""SELECT text, url FROM t.pages WHERE search = 'a" OR {space} \\'""")
        assert rows == [("Run **a_b** & wait\n\n* then", "https://wiki.test/x")]
        assert URL(sql.calls[0].path).query["cql"] == 'type=page AND text ~ "a\\" OR {space} \\\\"'
        assert sql.calls[1].path == "/wiki/rest/api/search?cursor=2"


def test_an_optional_part_keeps_its_spaces():
    assert fill("a[[ AND b={b}]][[ AND c={c}]]", {"c": 1}.get) == "a AND c=1"


async def test_a_search_body_epoch_times_and_a_lookup(with_manifest):
    manifest = """
lookups:
  app: {get: /me, path: code}
tables:
  chats:
    post: /search
    body:
      all:
        - {field: created_at, operator: ">", value: "{start|seconds}"}
        - {field: state, operator: "=", value: "{state}"}
    keys: {state: {}}
    time: {column: time, window: 1h}
    rows: chats
    columns:
      time: {type: timestamp, path: created_at, format: seconds}
      state: state
      url: {template: "https://chat.test/{app}/{id|url}"}
"""
    seconds = int(NOW.timestamp())

    def answer(query, body):
        return {"chats": [{"id": "a/b", "created_at": seconds}]} if body else {"code": "xy"}

    async with with_manifest(manifest, answer) as sql:
        assert await sql("SELECT time, url FROM t.chats") == [(NOW, "https://chat.test/xy/a%2Fb")]
        assert json.loads(sql.calls[1].body) == {
            "all": [{"field": "created_at", "operator": ">", "value": seconds - 3601}]
        }


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ("rows: item, columns: {id: id}", "has no 'item', only items"),
        ("rows: items, columns: {app: {type: int}}", "app is declared int, but got 'cart'"),
        ("rows: items, columns: {id: {type: timestamp}}", "add format: seconds or ms"),
        ("rows: items, columns: {id: id}, paging: {style: page, param: p}", "same page twice"),
    ],
)
async def test_an_answer_that_does_not_fit_is_never_an_empty_result(with_manifest, table, words):
    async with with_manifest(f"tables: {{a: {{get: /a, {table}}}}}", deploys) as sql:
        report = await sql.report("FROM t.a")
        assert not report.complete
        assert words in f"{report.error} {report.notes}"


ITEMS = [{"id": n, "at": (NOW - timedelta(minutes=150 - n)).isoformat()} for n in range(150)]


def in_pages(first):
    def answer(query, body):
        start = 100 * max(int(query["p"]) - first, 0)
        return {"items": ITEMS[start : start + 100]}

    return answer


@pytest.mark.parametrize(
    ("table", "answer", "words"),
    [
        ("rows: items, paging: {style: page, param: p}", in_pages(0), "set first: 0"),
        (
            "rows: items, paging: {style: cursor, param: c, next: to}",
            {"items": ITEMS[:100], "after": 9},
            "with no to",
        ),
        ("rows: items", {"items": ITEMS, "meta": {"page": {"next_cursor": "x"}}}, "(next_cursor)"),
        ("rows: items", {"items": ITEMS, "truncated": True}, "(truncated)"),
        (
            "rows: '@'",
            lambda *_: web.json_response(ITEMS, headers={"X-Total-Count": "900"}),
            "total_count: 900",
        ),
        ("rows: data", {"data": {"items": ITEMS}}, "check rows"),
        ("rows: items", {"items": None, "error": "the index is rebuilding"}, "rebuilding"),
    ],
)
async def test_a_count_that_a_wrong_manifest_cuts_is_not_complete(with_manifest, table, answer, words):
    manifest = f"tables: {{a: {{get: /a, columns: {{id: id}}, {table}}}}}"
    async with with_manifest(manifest, answer if callable(answer) else lambda *_: answer) as sql:
        report = await sql.report("SELECT count(*) FROM t.a")
    assert not report.complete
    assert words in f"{report.error} {report.notes}"


async def test_pages_from_one_are_read_whole_even_if_newest_first_is_untrue(with_manifest):
    table = "get: /a, rows: items, paging: {style: page, param: p}, columns: {at: {type: timestamp}}"
    manifest = f"tables: {{a: {{{table}, time: {{column: at, window: 30m, newest_first: true}}}}}}"
    async with with_manifest(manifest, in_pages(1)) as sql:
        report = await sql.report('FROM t.a WHERE "at" >= now() - INTERVAL 30 MINUTE')
    assert (report.complete, report.row_count) == (True, 30)


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("paging:", "pagign:", "tables.deploys.pagign: unknown key; did you mean 'paging'?"),
        ("type: int", "type: integer", "tables.deploys.columns.id.type: Input should be"),
        ("{type: int}", "int", "tables.deploys.columns.id: a bare word is the field's path"),
        ("user.name", "user..name", "tables.deploys.columns.author.path: 'user..name' is not a JMESPath"),
        ("app: app", "app: string", "for a type write {type: text}"),
        ('"{app}"', '"{{ app }}"', "tables.deploys: write {{ app }} with single braces, as {app}"),
        ("{start}", "{strat}", "tables.deploys: 'strat' is not one of the table's keys"),
        ("{start}", "{start|secs}", "'secs' is not a filter; did you mean 'seconds'?"),
        ('app: "{app}", ', "", "tables.deploys: keys: 'app' is not used in the request"),
        (", next: next_cursor", "", "tables.deploys.paging: cursor paging needs next"),
        ("get: /api/deploys", "get: /api/deploys?a=b", "tables.deploys.get: write a path"),
        ("get:", "graphql: 'mutation { x }'\n    post:", "sources only read"),
        ("  changes:", "  change:", "signals: 'change' is not a signal; did you mean 'changes'?"),
        ("{value: deploy}", "deploy", "a constant is {value: ...}"),
    ],
)
def test_a_mistake_is_reported_with_its_file_and_field(tmp_path, right, wrong, message):
    (tmp_path / "m.yaml").write_text(TRACKER.replace(right, wrong))
    (tmp_path / "c.yaml").write_text("sources: {t: {manifest: m.yaml}}")
    with pytest.raises(UserError) as caught:
        load_sources(settings_from({"SRE_CONFIG": str(tmp_path / "c.yaml")}))
    assert str(caught.value).startswith(f"{tmp_path}/m.yaml: ")
    assert message in str(caught.value)


@given(st.text())
def test_a_quoted_value_comes_back_whole(value):
    filled = fill("a:{v|quoted} b", {"v": value}.get)
    inside = re.fullmatch(r'a:"((?:[^"\\]|\\.)*)" b', filled, re.DOTALL)[1]
    assert re.sub(r"\\(.)", r"\1", inside, flags=re.DOTALL) == value


def loaded(tmp_path, sources, **variables):
    (tmp_path / "c.yaml").write_text(f"sources: {sources}")
    return load_sources(settings_from({"SRE_CONFIG": str(tmp_path / "c.yaml"), **variables}))


def test_a_source_is_on_with_all_of_its_settings_and_names_a_missing_one(tmp_path, caplog):
    sources = loaded(tmp_path, "{}", GITHUB_TOKEN="t", GITHUB_ORG="o", DD_API_KEY="k")
    assert [source.name for source in sources] == ["github"]
    assert caplog.messages == ["Datadog is off: set DD_APPLICATION_KEY too"]


def test_a_second_instance_inherits_credentials_only_at_the_same_address(tmp_path):
    first = {"GITHUB_TOKEN": "t", "GITHUB_ORG": "o"}
    sources = loaded(tmp_path, "{labs: {type: github, settings: {GITHUB_ORG: labs}}}", **first)
    assert [source.name for source in sources] == ["github", "labs"]
    with pytest.raises(UserError, match="labs needs GITHUB_TOKEN"):
        loaded(
            tmp_path,
            "{labs: {type: github, settings: {GITHUB_ORG: o, GITHUB_API_URL: 'https://git.test'}}}",
            **first,
        )


@pytest.mark.parametrize(
    ("sources", "message"),
    [
        ("{a: {type: datadgo}}", "sources.a.type: 'datadgo' is none of"),
        ("{my-api: {type: datadog}}", "sources.my-api: SQL uses this name"),
        ("{a: {type: sentry, settings: {SENTRY_URL: x}}}", "sources.a.settings: SENTRY_URL is none of"),
        ("{a: {manifest: nowhere.yaml}}", "cannot read"),
    ],
)
def test_a_wrong_entry_is_named(tmp_path, sources, message):
    with pytest.raises(UserError, match=message):
        loaded(tmp_path, sources)


async def test_the_command_lists_describes_and_tests(tmp_path, monkeypatch):
    (tmp_path / "m.yaml").write_text(TRACKER)
    (tmp_path / "sre-bot.yaml").write_text("sources: {t: {manifest: m.yaml}}")
    monkeypatch.chdir(tmp_path)
    async with serve(api(deploys)) as stand_in:

        def run(arguments):
            return asyncio.to_thread(
                CliRunner().invoke, app, ["sources", *arguments.split()], env=stand_in.variables
            )

        listed = {one["name"]: one for one in json.loads((await run("--format json")).stdout)}
        assert listed["t"]["signals"] == ["changes"]
        assert re.search(r"time +timestamp +filter", (await run("t.deploys")).stdout)
        assert "read 1 rows; null in all of them: author" in (await run("t --test")).stdout
        stand_in.intercept = lambda request: web.Response(status=401)
        denied = await run("t --test")
        assert (denied.exit_code, "check TRACKER_TOKEN" in denied.stdout) == (1, True)


def shifting(change, style, ids=True):
    """250 rows, which `change` alters once the first page has been served."""
    rows = [{"id" if ids else "n": n} for n in range(250)]
    changes = [change]

    def answer(query, body):
        start = int(query.get("at", 0)) if style == "offset" else 100 * (int(query["at"]) - 1)
        page = {"items": rows[start : start + 100], "total": len(rows)}
        if changes:
            rows[:] = changes.pop()(rows)
        return page

    total = ", total: total" if style == "page" and not ids else ""
    paging = f"paging: {{style: {style}, param: at{total}}}"
    return (
        f"tables: {{a: {{get: /a, rows: items, {paging}, columns: {{n: {{type: int, path: id || n}}}}}}}}",
        answer,
    )


def four_more(rows):
    return [dict.fromkeys(rows[0], -n) for n in range(1, 5)] + rows


@pytest.mark.parametrize(
    ("style", "ids", "change", "complete"),
    [
        ("offset", True, four_more, True),
        ("offset", False, four_more, True),
        ("offset", True, lambda rows: rows[4:], True),
        ("offset", True, lambda rows: rows[40:], False),
        ("page", True, four_more, True),
        ("page", False, four_more, False),
        ("page", True, lambda rows: rows[4:], False),
    ],
)
async def test_rows_that_move_between_pages_come_once_or_the_result_says_so(
    with_manifest, style, ids, change, complete
):
    async with with_manifest(*shifting(change, style, ids)) as sql:
        result = await sql.result("SELECT n FROM t.a")
    assert result.report.complete is complete
    assert (result.table["n"].to_pylist() == list(range(250))) is complete


@pytest.mark.parametrize("rows", ["data.itemz", "data.items[].nodez", "data.count.items"])
async def test_a_rows_path_that_matches_nothing_is_no_empty_result(with_manifest, rows):
    manifest = "tables:\n a: {get: /a, columns: {data: data}}\n"
    manifest += f" b: {{get: /b, rows: '{rows}', columns: {{id: id}}}}"
    answer = {"data": {"count": 1, "items": [{"node": {"id": 1}}]}}
    async with with_manifest(manifest, lambda query, body: answer) as sql:
        assert not (await sql.report("FROM t.b")).complete
        with pytest.raises(SourceError, match="answer has no"):
            await sql.data.sources[0].check()


@pytest.mark.parametrize("takes", [slice(1), slice(-1, None), slice(None)])
async def test_a_batch_that_the_api_lacks_loses_no_rows_and_fails_the_test(with_manifest, takes):
    manifest = "tables: {a: {get: /a, params: {app: '{app}'}, keys: {app: {batch: 9}}, columns: {app: app}}}"

    def answer(query, body):
        return [
            {"app": app} for app in query.getall("app", "xy")[takes if query else slice(None)] for _ in "12"
        ]

    async with with_manifest(manifest, answer) as sql:
        assert await sql("SELECT count(*) FROM t.a WHERE app IN ('x', 'y')") == [(4,)]
        assert len(sql.calls) == (1 if takes == slice(None) else 2)
    async with with_manifest(manifest, answer) as sql:
        if takes == slice(None):
            assert await sql.data.sources[0].check() == "read a"
        else:
            with pytest.raises(SourceError, match="takes one app at a time"):
                await sql.data.sources[0].check()


@pytest.mark.parametrize("takes", [slice(2), slice(3), slice(-2, None)])
async def test_a_batch_that_the_api_caps_loses_no_rows_and_fails_the_test(with_manifest, takes):
    manifest = "tables: {a: {get: /a, params: {app: '{app}'}, keys: {app: {batch: 9}}, columns: {app: app}}}"

    def answer(query, body):
        return [{"app": app} for app in query.getall("app", [])[takes] or "mnopq" if app in "mnopq"]

    async with with_manifest(manifest, answer) as sql:
        for asked, count in [("mn", 2), ("mnopq", 5), ("abcmxyz", 1), ("abcd", 0)]:
            assert await sql(f"SELECT count(*) FROM t.a WHERE app IN {tuple(asked)}") == [(count,)]
    async with with_manifest(manifest, answer) as sql:
        with pytest.raises(SourceError, match=r"took only [23] values of app at a time"):
            await sql.data.sources[0].check()


def test_tags_that_are_no_list_are_named_as_the_fault():
    with pytest.raises(SourceError, match="does not fit the answer"):
        pick("a[0] || tag(t, 'env')", {"t": 5})


_VALUES = st.recursive(
    st.sampled_from([None, False, True, 0, 0.0, "", "x"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["a", "b", "x-y"]), inner),
)
_STEPS = st.lists(st.sampled_from([".a", ".b", '."x-y"', "[0]", "[1]", "[-1]", "[]", "[:1]"]), max_size=3)
_PATHS = st.lists(_STEPS.map(lambda steps: "a" + "".join(steps)), min_size=1, max_size=3).map(" || ".join)


@given(_PATHS, _VALUES)
def test_a_path_is_read_as_jmespath_reads_it(path, value):
    assert repr(pick(path, {"a": value})) == repr(jmespath.search(path, {"a": value}))
