"""Routine logs, commits, monitors and chat, among which a scenario's incident has to be found."""

from datetime import timedelta
from random import Random

from sre_bot.demo.script import CommitScript, LogScript, MonitorScript, NoteScript
from sre_bot.domain.services import Family

HISTORY = timedelta(hours=4)

USUAL: dict[Family, float] = {
    "traffic": 40,
    "errors": 0.02,
    "latency": 0.18,
    "cpu": 0.3,
    "memory": 420e6,
    "restarts": 0,
}
JITTER: dict[Family, float] = {"traffic": 0.06, "errors": 0.2, "latency": 0.07, "cpu": 0.04, "memory": 0.01}

_PEOPLE = ("dev-ada", "dev-bo", "dev-cy", "dev-di")
_LINES_AN_HOUR = (
    (140, "info", "{endpoint} 200 in {ms}ms request_id={id}"),
    (30, "info", "health check passed in {n}ms"),
    (24, "debug", "cache refreshed: {ms} keys, {n} evicted"),
    (8, "warn", "slow request: {endpoint} took 1{ms}ms request_id={id}"),
    (5, "warn", "client sent deprecated header X-Api-Version={n}"),
    (3, "error", "client closed the connection before the response was sent request_id={id}"),
)
_CHORES = (
    ("docs: describe the local set-up", "docs/development.md"),
    ("test: cover the health endpoint", "tests/test_health.py"),
    ("ci: cache the test dependencies", ".github/workflows/ci.yml"),
    ("docs: fix a typo in the README", "README.md"),
)
_CHATTER = (
    "Standup moves to 10:15 tomorrow.",
    "Could someone review my pull request for the CI cache?",
    "The staging database gets its monthly refresh on Friday.",
    "Reminder: the on-call handover notes are due today.",
    "The flaky end-to-end test is fixed; it was a time zone.",
)


def routine_logs(service: str) -> list[LogScript]:
    hours = HISTORY // timedelta(hours=1)
    return [
        LogScript(service=service, level=level, message=message, count=rate * hours, since=HISTORY)
        for rate, level, message in _LINES_AN_HOUR
    ]


def routine_commits(service: str, random: Random) -> list[CommitScript]:
    """Chores that are merged but not deployed, one of them suspiciously recent."""
    minutes = sorted([random.randint(20, 110), *random.sample(range(180, 7000), len(_CHORES) - 1)])
    return [
        CommitScript(
            ago=timedelta(minutes=ago),
            author=random.choice(_PEOPLE),
            message=message,
            files={path: f"# {service}\n# {message.partition(': ')[2]}\n"},
        )
        for ago, (message, path) in zip(minutes, random.sample(_CHORES, len(_CHORES)), strict=True)
    ]


def first_commit(service: str) -> CommitScript:
    return CommitScript(
        ago=timedelta(days=40),
        author=_PEOPLE[0],
        message=f"Start {service}",
        files={"README.md": f"# {service}\n"},
        version="v1.0.0",
        deployed=timedelta(days=39),
    )


def quiet_monitor(service: str, like: MonitorScript) -> MonitorScript:
    title = f"{service} memory is high" if like.sender == "datadog" else "ContainerMemoryHigh"
    return MonitorScript(
        service=service, title=title, family="memory", threshold=4e9, sender=like.sender, severity="warning"
    )


def chatter(random: Random) -> list[NoteScript]:
    return [
        NoteScript(
            kind="chat",
            ago=timedelta(minutes=random.randint(30, 6000)),
            author=random.choice(_PEOPLE),
            text=text,
        )
        for text in _CHATTER
    ]
