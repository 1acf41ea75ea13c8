"""An error is read for what it means, not for a word somewhere in it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as some

from sre_bot.domain.topology import Topology
from sre_bot.summaries.log_events import read_event
from sre_bot.triage.advise.playbooks import load_playbooks
from sre_bot.triage.gather.edits import Content, edits_in_description, edits_in_diff
from sre_bot.triage.gather.failures import peer_of, read_failure

SHOP = Topology([("web", "cart"), ("cart", "ledger"), ("cart", "cart-db"), ("cart", "sessions-redis")])


def read(line):
    failure = read_failure(read_event(line), line, "cart", load_playbooks())
    return failure.playbook and failure.playbook.kind, peer_of(
        failure, "cart", SHOP, {"10.0.0.7:80": "ledger"}
    )


@pytest.mark.parametrize(
    ("line", "kind", "peer"),
    [
        ("KeyError: 'webhook_url'", None, None),
        ("KeyError: 'upstream_id'", None, None),
        ("geocode failed http=429 remaining=0", "quota", None),
        ('duplicate key value violates unique constraint "carts_pkey"', None, None),
        ("IndexError: row 429 is past the end", None, None),
        ("Geo::LimitError: ledger: 429", "quota", "ledger"),
        (
            "OperationalError: gone (Background on this error at: https://sqlalche.me/e/20/e3q8)",
            None,
            "cart-db",
        ),
        ("ConnectionRefusedError: ledger", "refused", "ledger"),
        ("PoolException: timed out. Caused by: java.net.UnknownHostException: a.example", "dns", "a.example"),
        ("FileNotFoundError: [Errno 2] No such file or directory: 'a.json'", None, None),
        ("ERROR [pool-3-thread-2] Coupons - discount is over the limit for this account", None, None),
        ('10.1.1.1 - - "GET /ledger/7 HTTP/1.1" 401 12', None, None),
        ("FATAL: sorry, too many clients already (psycopg.OperationalError)", "connection_limit", "cart-db"),
        ("HikariPool-1 - Connection is not available, request timed out after 30000ms", "pool", "cart-db"),
        (
            "JDBCConnectionException: Could not obtain connection\n\tat a.B.c(B.java:1)\n"
            "Caused by: java.net.UnknownHostException: db.internal.example",
            "dns",
            "cart-db",
        ),
        (
            "HTTPError: 401 Client Error: Unauthorized for url: https://api.pay.example/v1",
            "credential",
            "api.pay.example",
        ),
        ('Failed to obtain JDBC Connection: FATAL: database "crat" does not exist', "no_database", "cart-db"),
        ("POST https://api.pay.example/v1/charges returned 429", "quota", "api.pay.example"),
        ("Client error '410 Gone' for url 'https://api.pay.example/v1'", "contract", "api.pay.example"),
        ("ledger responded with status 503", "upstream", "ledger"),
        ("dial tcp 10.0.0.7:80: connect: connection refused", "refused", "ledger"),
        ("Error: connect ECONNREFUSED 10.9.9.9:6379", "refused", "sessions-redis"),
        (
            'upstream timed out, upstream: "http://10.0.0.7:80/a", referrer: "https://blog.example.org/"',
            "timeout",
            "ledger",
        ),
        ("ClientAbortException: java.io.IOException: Broken pipe, for web", "abandoned", None),
    ],
)
def test_kind_and_peer(line, kind, peer):
    assert read(line) == (kind, peer)


CARRIERS = [
    "KeyError: '{}'",
    "ValueError: invalid literal for int() with base 10: '{}'",
    'java.lang.NumberFormatException: For input string: "{}"',
    'could not send to customer "{}"',
    'level=error msg="search failed" query="{}"',
    '{{"level": "error", "msg": "bad review", "title": "{}"}}',
    '{{"level": "error", "msg": "no such coupon \\"{}\\""}}',
    "cannot save: INSERT INTO notes (body) VALUES ('{}')",
    "bad grammar [select a from notes where b = {}]",
    "duplicate row: Key (title)=({}) already exists",
    '10.1.1.1 - - [1/Mar/2027:03:00:00 +0000] "GET /a HTTP/1.1" 500 12 "-" "{}"',
    "TypeError: undefined method `{}' for nil",
]


@pytest.mark.parametrize("carrier", CARRIERS)
@pytest.mark.parametrize(
    "words", ["connection refused", "deadlock", "out of memory", "ledger returned 503", "redis is down"]
)
def test_data_that_an_error_repeats_does_not_change_its_meaning(carrier, words):
    assert read(carrier.format(words)) == read(carrier.format("blue shoes"))


@pytest.mark.parametrize(
    "line",
    [
        "GET /help/deadlock 500",
        "cannot render /blog/OOMKilled?from=ledger",
        "checkout failed deadlock_retries=0 coupon=ENOSPC",
        "NullPointerException: cart\n\tat io.github.resilience4j.circuitbreaker.Retry.run(Retry.java:1)",
    ],
)
def test_nor_does_a_path_a_field_or_a_frame(line):
    assert read(line) == (None, None)


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ('level=error msg="save failed" err="dial tcp 10.0.0.7:80: connection refused"', "refused"),
        ('{"msg": "save failed", "lastError": "no space left on device"}', "disk"),
        ("OperationalError: (1040, 'Too many connections')", "connection_limit"),
        ("OperationalError: (2003, \"Can't connect to MySQL server on 'db' (111)\")", "refused"),
        ("ConnectionError: ('Aborted.', ConnectionResetError(104, 'Connection reset by peer'))", "refused"),
        ('rpc error: code = Unavailable desc = "transport: connection refused"', "refused"),
        ('token call failed: {"error": "invalid_grant"}', "credential"),
        ("worker stopped reason=OOMKilled", "memory"),
        ('E0104 controller.go:12] "Failed to sync: connection refused" pod="a"', "refused"),
        ("Command failed with error 18 (AuthenticationFailed): 'Authentication failed.' on db", "credential"),
        ("query SELECT id FROM orders timed out after 30000ms", "timeout"),
        ("UPDATE orders SET x=1 deadlock detected", "lock"),
        ('{:error, "connection refused"}', "refused"),
        ('save failed {"errors":["bad","too many open files"]}', "handles"),
        ("connection refused, in " + "a=" * 490 + "b", "refused"),
        ("SELECT a FROM b WHERE c = 'd' failed: deadlock detected", "lock"),
        ("SQL [update a set b = ?]; Lock wait timeout exceeded", "lock"),
        ("PermissionError: [Errno 13] Permission denied: '/data/a'", "file_access"),
        ('User "system:serviceaccount:shop:cart" cannot list resource "pods"', "cluster_rights"),
    ],
)
def test_an_error_that_is_quoted_as_one_keeps_its_meaning(line, kind):
    assert read(line)[0] == kind


def diff(path, patch):
    return Content(list(edits_in_diff([{"path": path, "patch": patch}])), whole=True)


@pytest.mark.parametrize(
    ("path", "patch", "is_cosmetic"),
    [
        ("docs/a.md", "-a\n+b", True),
        ("a.py", "-TITLE = 'Stock'\n+TITLE = 'Stock levels'", True),
        ("a.py", "+log.debug('got one')\n+# a comment", True),
        ("a.py", "-rate['vat_percent']\n+rate['tax_percent']", False),
        ("a.py", "-run('SELECT a FROM b WHERE c')\n+run('SELECT a FROM b')", False),
        ("a.yaml", "-url: 'https://a.example'\n+url: 'https://b.example'", False),
    ],
)
def test_wording_is_told_from_behaviour(path, patch, is_cosmetic):
    assert diff(path, patch).is_cosmetic is is_cosmetic


@pytest.mark.parametrize(
    ("description", "direction"),
    [
        ("maxmemory: 8gb to 800mb", -1),
        ("limits: cpu=3 memory=1Gi → cpu=400m memory=1Gi", -1),
        ("timeout: 900ms -> 2s", 1),
        ("cache ttl: 5m to 30s", -1),
        ("host: a1 to b2", 0),
    ],
)
def test_a_setting_is_raised_or_lowered_whatever_its_units(description, direction):
    assert [edit.direction for edit in edits_in_description(description)] == [direction]


@pytest.mark.parametrize(
    ("statement", "is_one_way"),
    [
        ("ALTER TABLE a DROP COLUMN b;", True),
        ("rename_column :a, :b, :c", True),
        ("ALTER TABLE a ADD b text;", False),
    ],
)
def test_a_migration_that_the_old_version_cannot_run_against(statement, is_one_way):
    assert bool(diff("db/migrate/7.rb", f"+{statement}").one_way) is is_one_way


@settings(derandomize=True, max_examples=150, deadline=None)
@given(some.text(), some.text("+-@ \n=:;→0123456789.abmk'\"`"))
def test_any_text_is_read_and_an_edit_only_quotes_its_diff(line, patch):
    assert read(line)[1] not in ("cart", "web")
    content = diff("a.py", patch)
    assert all(text in patch for edit in content.edits for text in (edit.old, edit.new) if text and patch)
    assert content.added.isdisjoint(content.removed)
    assert all(edit.direction in (-1, 0, 1) for edit in edits_in_description(patch))
