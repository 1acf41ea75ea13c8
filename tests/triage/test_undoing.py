"""Going back is advised only when it is safe, and counts as an experiment once it has been done."""

import json

import pytest

from sre_bot.reports.brief import render_background
from sre_bot.triage.gather.edits import Content, edits_in_diff
from tests.triage.brief_harness import brief_of, serving, shop

FAILING = "series: [{service: cart, family: errors, levels: {16m: 0.02, 15m: 9}}]\n"
BAD_DEPLOY = """
vendors: [datadog, github, linear]
config: {services: {cart: {notes: Call the DBA.}}}
logs: [{service: cart, level: error, count: 200, since: 15m, message: "KeyError: 'net_total'"}]
commits:
  cart:
    - {ago: 9d, author: a, message: A, version: v1.0.0, deployed: 8d, files: {a.py: "c['sum']"}}
    - {ago: 1h, author: b, message: B, version: v1.1.0, deployed: 16m, files: {a.py: "c['net_total']"}}
"""
FLIPPED = """
changes:
  - {service: cart, ago: 16m, kind: flag, title: new-tax turned on, author: a}
  - {service: cart, ago: 7m, kind: flag, title: new-tax turned off, author: a}
"""


@pytest.mark.parametrize(
    ("path", "text", "is_one_way"),
    [
        ("migrations/1.sql", "ALTER TABLE carts DROP note;", True),
        ("migrations/1.sql", "ALTER TABLE carts\n  DROP IF EXISTS note;", True),
        ("migrations/1.sql", "ALTER TABLE carts DROP CONSTRAINT carts_note;", False),
        ("migrations/1.sql", "ALTER TABLE carts ALTER note DROP NOT NULL;", False),
        ("migrations/1.sql", "DROP INDEX carts_note;", False),
        ("migrations/1.sql", "-- +goose Up\nCREATE TABLE a (b int);\n-- +goose Down\nDROP TABLE a;", False),
        ("migrations/1.sql", "-- migrate:up\nDROP TABLE a;\n-- migrate:down\nCREATE TABLE a (b int);", True),
        ("migrations/1_note.down.sql", "DROP TABLE a;", False),
        ("db/changelog/1.xml", '<dropColumn tableName="carts" columnName="note"/>', True),
        ("db/changelog/1.xml", "<rollback>\n<dropTable/>\n</rollback>\n<changeSet>\n<addColumn/>", False),
        ("db/changelog/1.xml", "<rollback>\n<addColumn/>\n</rollback>\n<changeSet>\n<dropTable/>", True),
        ("alembic/1.py", "def upgrade():\n  op.add_column(a)\ndef downgrade():\n  op.drop_column(a)", False),
        ("alembic/1.py", "def downgrade():\n  op.add_column(a)\ndef upgrade():\n  op.drop_column(a)", True),
        ("db/migrate/1.rb", "def up\n  add_column :a, :b\nend\ndef down\n  remove_column :a, :b\nend", False),
        ("migrations/1.js", "up: (q) => q.addColumn(a),\ndown: (q) => q.removeColumn(a),", False),
        ("Migrations/1.cs", "void Up(M m) {\nm.AddColumn(a);\nvoid Down(M m) {\nm.DropColumn(a);", False),
    ],
)
def test_only_what_a_migration_ran_can_bar_the_way_back(path, text, is_one_way):
    patch = "\n".join(f"+{line}" for line in text.splitlines())
    assert bool(Content(list(edits_in_diff([{"path": path, "patch": patch}]))).one_way) == is_one_way


@pytest.mark.parametrize(
    ("text", "ago", "opening"),
    [
        ("Do NOT roll cart back, it re-encrypted the tokens.", "14m", "Ask bo before any rollback"),
        ("cart v1.1.0 has an irreversible backfill.", "2m", "Ask bo before any rollback"),
        ("Never revert cart while the import runs.", "5d", "Roll cart back"),
        ("I will roll cart back if this goes on.", "2m", "Roll cart back"),
    ],
)
async def test_a_warning_against_going_back_comes_before_the_rollback(text, ago, opening):
    note = {"kind": "ticket", "ago": ago, "author": "bo", "title": "cart", "text": text}
    brief = await brief_of(shop(f"{FAILING}{BAD_DEPLOY}notes: [{json.dumps(note)}]"))
    assert brief.top.steps[0].text.startswith(opening)
    assert "**Mind, for cart:** Call the DBA." in render_background(brief)


async def test_a_rollback_that_did_not_help_leaves_only_a_check():
    story = """
vendors: [datadog, github, kubernetes]
series: [{service: cart, family: errors, levels: {41m: 0.02, 40m: 9}}]
monitors: [{title: Failing, service: cart, family: errors, threshold: 2, fired: 35m}]
errors:
  - {service: cart, type: KeyError, message: "'net_total'", endpoint: POST /cart, users: 40,
     frames: [{path: a.py, line: 1, function: total}], bursts: [{count: 300, since: 40m}]}
commits:
  cart:
    - {ago: 9d, author: a, message: A, version: v1.0.0, deployed: 8d, files: {a.py: "c['sum']"}}
    - {ago: 2h, author: b, message: B, version: v1.1.0, deployed: 41m, files: {a.py: "c['net_total']"}}
workloads:
  cart:
    namespace: shop
    revisions: [{ago: 8d, image: "c:v1.0.0"}, {ago: 41m, image: "c:v1.1.0"}, {ago: 25m, image: "c:v1.0.0"}]
"""
    top = (await brief_of(shop(story))).top
    assert (top.confidence, top.steps[0].text.endswith("that has not helped.")) == ("low", True)


async def test_turning_a_flag_off_clears_it_or_proves_it():
    assert (await brief_of(shop(FAILING + FLIPPED))).top.change is None
    recovered = FAILING.replace("15m: 9", "15m: 9, 7m: 9, 6m: 0.02")
    alert = "monitors: [{title: Failing, service: cart, family: errors, threshold: 2, fired: 12m}]"
    top = (await brief_of(shop(recovered + FLIPPED + alert))).top
    assert "the trouble ended when it was undone" in top.change.reasons
    assert top.steps[0].text.startswith("It was set back at")


@pytest.mark.parametrize(
    ("committed", "succeeded"),
    [("1h", True), ("16m", True), ("950s", True), ("17m", False)],
    ids=["earlier", "same time", "clock is ahead", "deploy failed"],
)
async def test_a_deploy_that_is_ruled_out_takes_its_commit_with_it(committed, succeeded):
    story = """
vendors: [datadog, github, sentry]
errors:
  - {service: cart, type: KeyError, message: "'net_total'", endpoint: POST /cart, users: 40,
     frames: [{path: a.py, line: 1, function: total}], bursts: [{count: 300, since: 15m}]}
commits:
  cart:
    - {ago: 9d, author: a, message: A, version: v1.0.0, deployed: 8d, files: {a.py: "c['sum']"}}
    - {ago: WHEN, author: b, message: B, version: v1.1.0, deployed: 16m, files: {a.py: "c['net_total']"}}
"""
    scenario = shop(FAILING + story.replace("WHEN", committed))
    scenario.world.deploys[-1].succeeded = succeeded
    async with serving(scenario) as bench:
        first = await bench.brief()
        second = await bench.brief(ruled_out=[first.top.key])
    assert first.top.change.name == "deploy `v1.1.0`"
    assert (second.top.service, second.top.change) == ("cart", None)
