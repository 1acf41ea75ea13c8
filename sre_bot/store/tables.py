"""The tables. Each change here needs a migration in migrations/versions."""

from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa
from pydantic import BaseModel

from sre_bot.domain.alert import Alert
from sre_bot.domain.asking import Asking
from sre_bot.domain.blame import Ruling
from sre_bot.domain.episode import Episode
from sre_bot.domain.events import RunState
from sre_bot.domain.evidence import Report
from sre_bot.domain.fact import TeamFact
from sre_bot.domain.run import Decision, Place, Verdict
from sre_bot.domain.scans import Coverage
from sre_bot.domain.watch import Watch


class Time(sa.TypeDecorator[datetime]):
    """SQLite keeps no time zone, so both databases hold UTC without one."""

    impl = sa.DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class Text(sa.TypeDecorator[str]):
    """PostgreSQL refuses text that holds a NUL."""

    impl = sa.Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: sa.Dialect) -> str | None:
        return value and value.replace("\0", "\ufffd")


class Json(sa.TypeDecorator[Any]):
    impl = sa.Text
    cache_ok = True

    def __init__(self, model: type[BaseModel]) -> None:
        super().__init__()
        self.model = model

    def process_bind_param(self, value: BaseModel | None, dialect: sa.Dialect) -> str | None:
        return None if value is None else value.model_dump_json()

    def process_result_value(self, value: str | None, dialect: sa.Dialect) -> BaseModel | None:
        return None if value is None else self.model.model_validate_json(value)


metadata = sa.MetaData()


def _required(name: str, kind: Any = Text, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False, **options)


def _part_of(table: str, **options: Any) -> sa.Column[str]:
    return sa.Column(f"{table[:-1]}_id", Text, sa.ForeignKey(f"{table}.id", ondelete="CASCADE"), **options)


investigations = sa.Table(
    "investigations",
    metadata,
    sa.Column("id", Text, primary_key=True),
    _required("title"),
    _required("opened_at", Time, index=True),
    _required("scope"),
    sa.Column("service", Text),
    sa.Column("environment", Text),
    sa.Column("rule", Text),
    sa.Column("place", Json(Place)),
    sa.Column("url", Text),
    sa.Column("muted_until", Time),
    sa.Column("owner", Text),
)

threads = sa.Table(
    "threads",
    metadata,
    sa.Column("channel", Text, primary_key=True),
    sa.Column("ts", Text, primary_key=True),
    _part_of("investigations", nullable=False, index=True),
)

runs = sa.Table(
    "runs",
    metadata,
    sa.Column("position", sa.Integer, primary_key=True),
    _required("id", unique=True),
    _part_of("investigations", nullable=False, index=True),
    _required("kind"),
    _required("created_at", Time),
    sa.Column("place", Json(Place)),
    sa.Column("alert", Json(Alert)),
    _required("text"),
    _required("status", index=True),
    sa.Column("points_to", Text),
    _required("in_terminal", sa.Boolean),
    _required("briefed", sa.Boolean, default=False),
    _required("stage", server_default="start"),
    _required("attempts", sa.Integer, default=0),
    sa.Column("stopped_by", Text),
    sa.Column("finished_at", Time),
    sa.Column("cause", Text),
    sa.Column("decision", Json(Decision)),
    sa.Column("verdict", Json(Verdict)),
    sa.Column("asking", Json(Asking)),
)

# A run's state and conversation are large and rewritten often, so they are kept out of the rows of `runs`.
states = sa.Table("states", metadata, _part_of("runs", primary_key=True), _required("state", Json(RunState)))
conversations = sa.Table(
    "conversations", metadata, _part_of("runs", primary_key=True), _required("messages", sa.LargeBinary)
)

alerts = sa.Table(
    "alerts",
    metadata,
    sa.Column("position", sa.Integer, primary_key=True),
    _required("key", unique=True),
    _part_of("investigations", index=True),
    _required("received_at", Time, index=True),
    _required("reason"),
    sa.Column("alert", Json(Alert)),
    sa.Column("place", Json(Place)),
)

episodes = sa.Table(
    "episodes",
    metadata,
    sa.Column("id", Text, primary_key=True),
    _part_of("investigations", nullable=False, index=True),
    _required("scope"),
    _required("rule", index=True),
    sa.Column("service", Text, index=True),
    sa.Column("thread", Text, index=True),
    _required("seen_at", Time),
    _required("episode", Json(Episode)),
)

firings = sa.Table(
    "firings",
    metadata,
    sa.Column("position", sa.Integer, primary_key=True),
    _part_of("investigations", nullable=False, index=True),
    _required("episode_id", index=True),
    _required("time", Time, index=True),
    _required("rule"),
    sa.Column("service", Text),
    sa.Column("environment", Text),
    sa.Column("severity", Text),
    _required("heard_at", Time),
    sa.Column("resolved_at", Time),
    _required("flap", sa.Boolean),
)

evidence = sa.Table(
    "evidence",
    metadata,
    _part_of("investigations", primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("call_id", Text),
    _required("query"),
    _required("purpose"),
    _required("time", Time, index=True),
    _required("report", Json(Report)),
    sa.Column("rows", sa.LargeBinary),
    sa.UniqueConstraint("investigation_id", "call_id", name="evidence_call"),
)

scans = sa.Table(
    "scans",
    metadata,
    _part_of("investigations", primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("position", sa.Integer, primary_key=True),
    _required("time", Time, index=True),
    _required("coverage", Json(Coverage)),
    _required("rows", sa.LargeBinary),
)

# No foreign key: deleting an investigation must not give the day's budget back.
spend = sa.Table(
    "spend",
    metadata,
    sa.Column("run_id", Text, primary_key=True),
    sa.Column("call", Text, primary_key=True),
    _required("investigation_id", index=True),
    _required("time", Time, index=True),
    _required("model"),
    _required("for_people", sa.Boolean),
    _required("input_tokens", sa.Integer),
    _required("cached_tokens", sa.Integer),
    _required("output_tokens", sa.Integer),
    _required("cost", sa.Double),
)

posts = sa.Table(
    "posts",
    metadata,
    _part_of("runs", primary_key=True),
    sa.Column("slot", Text, primary_key=True),
    _required("channel"),
    _required("ts"),
    sa.Column("digest", Text),
)

cards = sa.Table(
    "cards",
    metadata,
    _part_of("investigations", primary_key=True),
    sa.Column("thread", Text, primary_key=True),
    _required("run_id"),
    _required("version", sa.Integer),
    sa.Column("due_at", Time, index=True),
)

watches = sa.Table(
    "watches",
    metadata,
    sa.Column("id", Text, primary_key=True),
    _part_of("investigations", nullable=False, index=True),
    _required("kind"),
    _required("started_at", Time),
    sa.Column("due_at", Time, index=True),
    _required("watch", Json(Watch)),
)

rulings = sa.Table(
    "rulings",
    metadata,
    sa.Column("position", sa.Integer, primary_key=True),
    _part_of("investigations", nullable=False, index=True),
    sa.Column("key", Text),
    _required("time", Time, index=True),
    _required("ruling", Json(Ruling)),
)

# People name a fact by its number, so a forgotten fact's number is never reused.
facts = sa.Table(
    "facts",
    metadata,
    sa.Column("number", sa.Integer, primary_key=True),
    _required("scope"),
    _required("fact", Json(TeamFact)),
    sqlite_autoincrement=True,
)

marks = sa.Table("marks", metadata, sa.Column("key", Text, primary_key=True), _required("value"))

replicas = sa.Table("replicas", metadata, sa.Column("id", Text, primary_key=True), _required("seen_at", Time))
