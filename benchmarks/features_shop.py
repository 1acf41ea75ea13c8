"""A shop whose checkout has a bad deploy, and the things in it that can be made larger."""

import re
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import date, timedelta
from hashlib import sha256
from itertools import cycle, islice
from pathlib import Path

from sre_bot.config.settings import settings_from
from sre_bot.demo.builder import build_world
from sre_bot.demo.scenario import load_scenario
from sre_bot.demo.script import Script
from sre_bot.demo.slack.workspace import TEAM
from sre_bot.domain.base import utc_now
from sre_bot.domain.caller import PUBLIC
from sre_bot.domain.fact import TeamFact
from sre_bot.store.database import FILE_NAME
from sre_bot.store.facts import FactRows
from sre_bot.store.store import open_store

PAST_DAYS = 100
PAST_SERVICES = 20

_CHATTER = (
    "I see the same on the dashboard, about {n} failures a minute. Is anybody looking at the queue?",
    "Support has {n} tickets about this, mostly from the app. I told them that we are on the case.",
    "From pod {n}:\n```ERROR request_id=7f3a{n} POST /checkout failed: KeyError: 'total'```",
    "Restarted worker {n}, with no difference so far.",
    "Could it be the cache? Its hit rate fell to 9{n}% yesterday too.",
)
_SECTIONS = ("Symptoms", "Dashboards", "First steps", "Rolling back", "Scaling", "Escalation")
_PARAGRAPH = (
    "Open the dashboard of {name} and compare the last hour with the same hour of last week. If the queue "
    "is growing, add two workers and wait five minutes. Tell the owning team what you saw, and what you "
    "changed, before you go on to the next step.\n\n```sh\nkubectl -n shop get pods -l app={name}\n```\n\n"
)


def shop(services=3, log_lines=500, spans=10, pages=None, **config):
    """`spans` is the size of one failed trace, and `pages` are files in the repository `ops`."""
    others = [f"service-{number}" for number in range(services - 1)]
    frames = [{"path": "/app/app.py", "line": 2, "function": "handle"}]
    fault = {"type": "KeyError", "message": "'total'", "endpoint": "POST /checkout", "frames": frames}
    failing = {"service": "checkout", "since": "18m"}
    call = {"service": others[0], "resource": "GET /price", "seconds": 0.002, "repeat": spans - 1}
    script = {
        "description": "A shop",
        "vendors": ["datadog", "sentry", "github", "pagerduty"],
        "services": {
            "checkout": {"endpoints": ["POST /checkout"], "calls": others[:2], "on_call": "dev-ada"},
            **{name: {"team": f"team-{at % 10}"} for at, name in enumerate(others)},
            **({"ops": {}} if pages else {}),
        },
        "series": [{"service": "checkout", "family": "errors", "levels": {"19m": 0.02, "17m": 9}}],
        "logs": [
            {**failing, "level": "error", "count": log_lines // 5, "message": "no total in cart {id}"}
            | {"attributes": {"tenant": "acme"}},
            {**failing, "level": "info", "count": log_lines - log_lines // 5, "since": "60m"}
            | {"message": "priced cart {id} in {ms}ms", "attributes": {"tenant": "tenant-{n}"}},
        ],
        "errors": [{"service": "checkout", **fault, "users": 40, "bursts": [{"count": 100, "since": "18m"}]}],
        "spans": [
            {**failing, "count": 1, "since": "10m", "until": "5m", "resource": "POST /bulk", "seconds": 2}
            | {"status_code": 500, "children": [call]}
        ],
        "commits": {
            "checkout": [
                _release("v1.0.0", "9d", {"app.py": "def handle(cart):\n    return 0\n"}),
                _release("v2.0.0", "20m", {"app.py": "def handle(cart):\n    return cart['total']\n"})
                | {"ago": "40m"},
            ],
            **{name: [_release("v1.1.0", f"{70 + at}m", {"a.py": ""})] for at, name in enumerate(others)},
            **({"ops": [_release("v1.0.0", "9d", pages)]} if pages else {}),
        },
        "monitors": [
            {"title": "checkout error rate is high", "service": "checkout", "family": "errors"}
            | {"threshold": 1, "fired": "1m"}
        ],
    }
    world = build_world(Script.model_validate(script), utc_now().replace(microsecond=0))
    return replace(load_scenario(), world=world, vendors=script["vendors"], config=config)


def _release(version, ago, files):
    about = {"author": "dev-bo", "message": f"Release {version}", "version": version}
    return {**about, "ago": ago, "deployed": ago, "files": files}


def chatter(count):
    return [text.format(n=number) for number, text in enumerate(islice(cycle(_CHATTER), count))]


def fact_texts(count):
    return [
        f"Report {number} is late when its nightly job runs long, which is harmless"
        for number in range(count)
    ]


def add_talk(slack, thread, texts, people):
    """As if the bot had heard it all already."""
    workspace = slack.workspace
    for number, text in enumerate(texts):
        said = {"user": workspace.user(f"person{number % people}").id, "team": TEAM, "text": text}
        workspace.add(workspace.channel(thread.channel), {**said, "thread_ts": thread.thread_ts}, quiet=True)


def runbook_pages(count):
    """Of about 5 kB each. The last is the one for checkout."""
    names = [*(f"app-{number}" for number in range(count - 1)), "checkout"]
    return {
        f"runbooks/{name}.md": f"# {name}\n\n"
        + "".join(f"## {heading}\n\n{_PARAGRAPH.format(name=name) * 3}" for heading in _SECTIONS)
        for name in names
    }


def log_file(size):
    """Its last line is the only one of its kind."""
    line = "2027-01-01T03:00:00Z INFO priced cart {0:012x} for user{0}@example.com in 1{1}ms status=200\n"
    lines = (line.format(number, number % 97) for number in range(size // len(line.format(10**4, 10))))
    return "".join([*lines, "2027-01-01T03:00:01Z FATAL the ledger is read-only\n"]).encode()


async def add_facts(variables, texts):
    """Each is given with the services that it is about."""

    def add(db):
        for text, services in texts:
            told = {"user": "U1", "author": "dana", "time": utc_now(), "scope": PUBLIC}
            FactRows(db).add(TeamFact(text=text, services=services, **told))

    async with open_store(settings_from(variables)) as store:
        await store.database.write(add)


def copy_into_the_past(variables, count):
    """Copies the one stored incident to earlier days and services, without its evidence."""
    with closing(sqlite3.connect(Path(variables["SRE_DATA_DIR"], FILE_NAME))) as db, db:
        db.row_factory = sqlite3.Row
        ids = [row[0] for table in ("investigations", "runs", "episodes") for row in _column(db, table)]
        varying = re.compile(
            "|".join([*map(re.escape, ids), r"\b\d{4}-\d\d-\d\d", r"\d{10}\.\d{6}", "checkout"])
        )
        for table in ("investigations", "runs", "states", "alerts", "episodes", "firings"):
            rows = [dict(row) for row in db.execute(f"SELECT * FROM {table}")]
            names = [name for name in rows[0] if name != "position"]
            copies = (
                [_copied(row[name], varying, number) for name in names]
                for number in range(count)
                for row in rows
            )
            db.executemany(
                f"INSERT INTO {table} ({', '.join(names)}) VALUES ({', '.join('?' * len(names))})", copies
            )


def _column(db, table):
    return db.execute(f"SELECT id FROM {table}").fetchall()


def _copied(value, varying, number):
    def vary(found):
        text = found[0]
        if text == "checkout":
            return f"service-{other}" if (other := number // PAST_DAYS % PAST_SERVICES) else text
        if re.fullmatch(r"\d{4}-\d\d-\d\d", text):
            return str(date.fromisoformat(text) - timedelta(days=1 + number % PAST_DAYS))
        if re.fullmatch(r"\d+\.\d+", text):
            return f"{int(text[:10]) - 1 - number}{text[10:]}"
        return sha256(f"{text} {number}".encode()).hexdigest()[: len(text)]

    return varying.sub(vary, value) if isinstance(value, str) else value
