"""The audit trail: reads past investigations, and deletes them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal

import sqlalchemy as sa

from sre_bot.domain.alert import Alert
from sre_bot.domain.base import Frozen, UserError
from sre_bot.domain.caller import PUBLIC
from sre_bot.domain.evidence import Report
from sre_bot.domain.run import RunStatus, Spend, Verdict
from sre_bot.domain.watch import Watch, WatchOutcome
from sre_bot.store import rows
from sre_bot.store.database import Part, reads, take_turns, writes
from sre_bot.store.tables import alerts, conversations, evidence, investigations, runs, scans, spend, watches


@dataclass(frozen=True)
class Selection:
    scope: str | None = None
    """The private channel whose investigations are included. None includes all, for the operator."""
    equals: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    since: datetime | None = None
    until: datetime | None = None
    limit: int | None = None


class Summary(Frozen):
    id: str
    title: str
    service: str | None
    status: RunStatus
    opened_at: datetime
    environment: str | None
    rule: str | None
    url: str | None
    cause: str | None
    confirmed: bool
    verdict: Literal["right", "wrong"] | None
    """The latest verdict that a person gave."""
    outcome: WatchOutcome | None = None
    """What the latest watch on a fix saw."""
    first_guess: Literal["right", "wrong"] | None = None
    """Judged by people's verdicts and by the outcome of fixes. None when there is neither."""
    tokens: int
    cost: float


class Received(Frozen):
    time: datetime
    reason: str
    alert: Alert


class PastQuery(Frozen):
    number: int
    time: datetime
    query: str
    purpose: str
    report: Report
    rows_kept: bool


class Archive(Part):
    @reads
    def summaries(self, db: sa.Connection, selection: Selection) -> list[Summary]:
        """Newest first."""
        chosen = _select(selection)
        # Read before the runs, so that an investigation that opens in between is not listed as done.
        found = db.execute(chosen).all()
        ids = chosen.with_only_columns(investigations.c.id).scalar_subquery()
        said = sa.select(runs.c.id, runs.c.investigation_id, runs.c.status, runs.c.cause, runs.c.verdict)
        said = said.where(runs.c.investigation_id.in_(ids), runs.c.kind != "notice")
        runs_of = defaultdict(list)
        for run in db.execute(said.order_by(runs.c.position)):
            runs_of[run.investigation_id].append(run)
        sums = rows.SPENT.add_columns(spend.c.investigation_id).where(spend.c.investigation_id.in_(ids))
        spent = {
            row.investigation_id: Spend(**row._mapping)
            for row in db.execute(sums.group_by(spend.c.investigation_id))
        }
        watched = defaultdict(list)
        on_fixes = sa.select(watches.c.watch).where(
            watches.c.investigation_id.in_(ids), watches.c.kind == "fix"
        )
        for watch in db.scalars(on_fixes.order_by(watches.c.id)):
            watched[watch.investigation_id].append(watch)
        return [_summary(row, runs_of[row.id], watched[row.id], spent.get(row.id, Spend())) for row in found]

    @reads
    def count(self, db: sa.Connection) -> int:
        return db.execute(sa.select(sa.func.count()).select_from(investigations)).scalar_one()

    @reads
    def find(self, db: sa.Connection, typed: str) -> str:
        """The id that begins with what was typed."""
        prefix = typed.strip().lower()
        begins = investigations.c.id.startswith(prefix, autoescape=True)
        found = db.scalars(sa.select(investigations.c.id).where(begins).order_by("id").limit(2)).all()
        if not found or not prefix:
            raise UserError(f"there is no investigation {typed!r}; `sre-bot history` lists them")
        if len(found) > 1 and found[0] != prefix:
            raise UserError(f"more than one investigation begins with {typed!r}; give more of the id")
        return str(found[0])

    @reads
    def alerts(self, db: sa.Connection, investigation_id: str) -> list[Received]:
        query = sa.select(alerts.c.received_at.label("time"), alerts.c.reason, alerts.c.alert)
        query = query.where(alerts.c.investigation_id == investigation_id).order_by(alerts.c.position)
        return [Received(**row._mapping) for row in db.execute(query)]

    @reads
    def queries(self, db: sa.Connection, investigation_id: str) -> list[PastQuery]:
        columns = (evidence.c[name] for name in ("number", "time", "query", "purpose", "report"))
        query = sa.select(*columns, evidence.c.rows.is_not(None).label("rows_kept"))
        query = query.where(evidence.c.investigation_id == investigation_id).order_by(evidence.c.number)
        return [PastQuery(**row._mapping) for row in db.execute(query)]

    @reads
    def daily_spend(self, db: sa.Connection, since: datetime) -> list[tuple[str, datetime, Spend]]:
        """By investigation and day. Deleted investigations are here too: the money was spent."""
        query = rows.SPENT.add_columns(spend.c.investigation_id, sa.func.min(spend.c.time).label("time"))
        query = query.where(spend.c.time >= since).group_by(
            spend.c.investigation_id, sa.func.date(spend.c.time)
        )
        return [(row.investigation_id, row.time, Spend(**row._mapping)) for row in db.execute(query)]

    @writes
    def delete(self, db: sa.Connection, investigation_id: str) -> None:
        take_turns(db)
        if db.scalar(
            sa.select(runs.c.id).where(runs.c.investigation_id == investigation_id, rows.UNFINISHED)
        ):
            raise UserError(f"{investigation_id} is still running; say 'stop' in its thread, or wait for it")
        # The keys stay, or catching up on the channel would investigate the same posts again.
        mine = alerts.c.investigation_id == investigation_id
        db.execute(alerts.update().where(mine).values(investigation_id=None, alert=None, place=None))
        db.execute(investigations.delete().where(investigations.c.id == investigation_id))

    @writes
    def drop_rows(self, db: sa.Connection, before: datetime) -> None:
        """Drops old query rows, the model's messages that quote them, and alerts that started nothing."""
        # The time of evidence is the one it was read as of, which may be long before it was stored.
        aged = sa.select(investigations.c.id).where(investigations.c.opened_at < before)
        expired = (
            evidence.c.time < before,
            evidence.c.investigation_id.in_(aged),
            evidence.c.rows.is_not(None),
        )
        db.execute(evidence.update().where(*expired).values(rows=None))
        unused = (
            alerts.c.investigation_id.is_(None),
            alerts.c.alert.is_not(None),
            alerts.c.received_at < before,
        )
        db.execute(alerts.update().where(*unused).values(alert=None, place=None))
        db.execute(scans.delete().where(scans.c.time < before))
        old = sa.select(runs.c.id).where(runs.c.created_at < before, ~rows.UNFINISHED)
        db.execute(conversations.delete().where(conversations.c.run_id.in_(old)))


def _select(selection: Selection) -> sa.Select[Any]:
    table = investigations
    query = sa.select(table).where(*(table.c[name].in_(values) for name, values in selection.equals.items()))
    if selection.scope is not None:
        query = query.where(table.c.scope.in_([PUBLIC, selection.scope]))
    if selection.since:
        query = query.where(table.c.opened_at >= selection.since)
    if selection.until:
        query = query.where(table.c.opened_at <= selection.until)
    return query.order_by(table.c.opened_at.desc(), table.c.id).limit(selection.limit)


def _summary(row: sa.Row[Any], its_runs: Sequence[Any], watched: Sequence[Watch], spent: Spend) -> Summary:
    going = [run.status for run in its_runs if run.status in ("queued", "running")]
    verdicts: list[Verdict] = sorted((run.verdict for run in its_runs if run.verdict), key=lambda v: v.time)
    cause, confirmed = _cause(its_runs, watched)
    tests = [*(verdict.right for verdict in verdicts), *(watch.was_right for watch in watched)]
    return Summary(
        **row._mapping,
        status=going[0] if going else its_runs[-1].status if its_runs else "done",
        cause=cause,
        confirmed=confirmed,
        verdict=("right" if verdicts[-1].right else "wrong") if verdicts else None,
        outcome=next(
            (each.outcome for each in reversed(watched) if each.outcome not in (None, "stopped")), None
        ),
        first_guess="wrong" if False in tests else "right" if True in tests else None,
        tokens=spent.tokens,
        cost=round(spent.cost, 6),
    )


def _cause(its_runs: Sequence[Any], watched: Sequence[Watch]) -> tuple[str | None, bool]:
    """The cause, and whether a person or a fix confirmed it. Otherwise the latest standing guess."""
    judged = sorted((run for run in its_runs if run.verdict), key=lambda run: run.verdict.time, reverse=True)
    wrong = {run.cause for run in judged if not run.verdict.right}
    for run in judged:
        if cause := run.verdict.cause or (run.verdict.right and run.cause not in wrong and run.cause):
            return cause, True
    for watch in reversed(watched):
        if watch.was_right and watch.blame:
            return watch.blame.cause.text, True
    refuted = {watch.blame.run_id for watch in watched if watch.blame and watch.was_right is False}
    wrong |= {run.cause for run in its_runs if run.id in refuted}
    return next(
        (run.cause for run in reversed(its_runs) if run.cause and run.cause not in wrong), None
    ), False
