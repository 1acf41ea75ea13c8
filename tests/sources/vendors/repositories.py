"""A company's repositories, for the tests of both code hosts."""

import hashlib
from datetime import UTC, datetime, timedelta

from sre_bot.demo.world import Commit, Deploy, Repository, World, Writing

NOW = datetime(2027, 1, 2, 12, tzinfo=UTC)
SECRET = "plain-words-that-no-pattern-knows"
CONFIG = """
services:
  cart: {repository: mono, paths: [services/cart], aliases: [basket]}
  cart-db: {repository: mono, paths: [./services/cart-db/**]}
access: {repositories: [mono, hello]}
"""


def ago(minutes):
    return NOW - timedelta(minutes=minutes)


def sha(message):
    return hashlib.sha1(message.encode()).hexdigest()


def commit(minutes, message, files, pull=None):
    return Commit(sha(message), ago(minutes), "ada", message, files, pull)


def company():
    busy = [
        commit(1400 - 4 * n, f"other {n}", {f"services/s{n % 200}/app/views.py": f"{n}\n"})
        for n in range(300)
    ]
    views = "services/cart/src/app/views.py"
    mono = [
        commit(9000, "start", {views: "old\n", "services/cart-db/app/views.py": "db\n"}),
        *busy,
        commit(90, "change cart", {views: "new\n", "services/s1/x.py": "x\n"}, pull=7),
        commit(5, "not deployed", {views: "newest\n"}),
    ]
    hello = [
        commit(9000, "first", {"hello/views.py": "a\x0cb\r\né\r\n"}),
        commit(60, "oops", {".env": f"A={SECRET}\n", "deploy/tls.key": SECRET, "notes.md": "plain-words\n"}),
    ]
    return World(
        NOW,
        repositories=[
            Repository("mono", mono),
            Repository("hello", hello),
            Repository("payroll", [commit(9, "pay", {"a.md": "plain-words\n"})]),
        ],
        deploys=[
            Deploy(ago(8000), "cart", "v1.0.0", "mono", sha("start"), "ada"),
            Deploy(ago(70), "cart-db", "v7.0.0", "mono", sha("other 299"), "bo", succeeded=False),
            Deploy(ago(60), "cart", "v1.1.0", "mono", sha("change cart"), "ada"),
            Deploy(ago(50), "unlisted", "v3.0.0", "mono", sha("other 299"), "bo", "Production"),
        ],
        notes=[
            Writing("ticket", ago(500), "cy", f"{name} times out", "Timeouts")
            for name in ("hello", "payroll")
        ],
    )
