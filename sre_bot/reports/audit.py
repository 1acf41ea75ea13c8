"""The audit trail as Markdown, and the sums behind `sre-bot usage`."""

import re
import shlex
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime, timedelta

from sre_bot.domain.assessment import Grid
from sre_bot.domain.base import Frozen
from sre_bot.domain.events import RunState
from sre_bot.domain.run import Feedback, Run, Spend
from sre_bot.domain.watch import Watch
from sre_bot.reports.brief import render_brief
from sre_bot.reports.markdown import render_answer, render_grid, report_outcome
from sre_bot.store.archive import PastQuery, Received, Summary
from sre_bot.text.figures import dated, iso_second
from sre_bot.text.safe import fence, link, literal, shorten


class RunRecord(Frozen):
    run: Run
    state: RunState
    feedback: Feedback


class Dossier(Frozen):
    """All that is stored about one investigation, except raw rows."""

    summary: Summary
    alerts: Sequence[Received]
    runs: Sequence[RunRecord]
    queries: Sequence[PastQuery]
    watches: Sequence[Watch] = ()
    """Watches on fixes, oldest first."""


class Tally(Frozen):
    investigations: int = 0
    tokens: int = 0
    cost: float = 0.0
    right: int = 0
    wrong: int = 0
    known: int = 0
    """Investigations whose first answer a person or a fix has judged."""
    right_first: int = 0
    recovered: int = 0
    """Investigations in which a watch saw the recovery."""

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(**{name: round(value + getattr(other, name), 6) for name, value in self})


class UsageReport(Frozen):
    since: datetime
    total: Tally
    by_week: dict[str, Tally]
    """Keyed by the date of each week's Monday, in UTC."""
    by_service: dict[str, Tally]
    by_rule: dict[str, Tally]


def usage_report(
    summaries: Sequence[Summary], spending: Iterable[tuple[str, datetime, Spend]], since: datetime
) -> UsageReport:
    """Money counts in the week it was spent; an investigation and its verdict in the week it was opened."""
    known = {summary.id: summary for summary in summaries}
    entries: list[tuple[Summary | None, datetime, Tally]] = [
        (s, s.opened_at, _tally(s)) for s in summaries if s.opened_at >= since
    ]
    entries += [
        (known.get(id), time, Tally(tokens=used.tokens, cost=used.cost)) for id, time, used in spending
    ]

    def by(name: Callable[[Summary | None, datetime], str]) -> dict[str, Tally]:
        sums: dict[str, Tally] = defaultdict(Tally)
        for summary, time, tally in entries:
            sums[name(summary, time)] += tally
        return dict(sorted(sums.items(), key=lambda item: (-item[1].cost, -item[1].investigations, item[0])))

    weeks = by(lambda _, time: (time.date() - timedelta(days=time.weekday())).isoformat())
    return UsageReport(
        since=since,
        total=sum(weeks.values(), Tally()),
        by_week=dict(sorted(weeks.items())),
        by_service=by(lambda summary, _: (summary.service or "(none)") if summary else "(deleted)"),
        by_rule=by(lambda summary, _: (summary.rule or "(questions)") if summary else "(deleted)"),
    )


def _tally(summary: Summary) -> Tally:
    return Tally(
        investigations=1,
        right=summary.verdict == "right",
        wrong=summary.verdict == "wrong",
        known=summary.first_guess is not None,
        right_first=summary.first_guess == "right",
        recovered=summary.outcome == "recovered",
    )


def render_usage(report: UsageReport) -> str:
    total = report.total
    parts = [
        f"Since {dated(report.since)}: {total.investigations:,} investigated, {total.tokens:,} tokens, "
        f"${total.cost:,.2f}; {total.right} marked right, {total.wrong} wrong."
    ]
    if total.known:
        parts.append(
            f"The first answer was right in {total.right_first} of the {total.known} that a person or a fix "
            f"has judged ({total.right_first / total.known:.0%}). A watch saw {total.recovered} recover."
        )
    for heading, sums in (
        ("Week of", report.by_week),
        ("Service", report.by_service),
        ("Rule", report.by_rule),
    ):
        rows = tuple(
            (
                shorten(name, 60),
                f"{t.investigations:,}",
                f"{t.tokens:,}",
                f"${t.cost:,.2f}",
                f"{t.right}",
                f"{t.wrong}",
                f"{t.right_first} of {t.known}" if t.known else "",
            )
            for name, t in sums.items()
        )
        if rows:
            columns = (heading, "Investigations", "Tokens", "Cost", "Right", "Wrong", "Right at first")
            parts.append(render_grid(Grid(columns=columns, rows=rows)))
    return "\n\n".join(parts)


def render_history(summaries: Sequence[Summary]) -> str:
    rows = tuple(
        (
            s.id,
            f"{s.opened_at:%Y-%m-%d %H:%M}",
            s.status,
            s.verdict or "",
            s.service or "",
            shorten(s.title, 70),
        )
        for s in summaries
    )
    return render_grid(
        Grid(columns=("Id", "Opened (UTC)", "Status", "Verdict", "Service", "Title"), rows=rows)
    )


def render_dossier(dossier: Dossier) -> str:
    summary = dossier.summary
    facts = (summary.id, dated(summary.opened_at), summary.service, summary.environment, summary.status)
    spent = f"{summary.tokens:,} tokens · ${summary.cost:,.2f}"
    line = literal(" · ".join([*filter(None, facts), spent]))
    parts = [
        f"# {literal(summary.title)}",
        f"{line} · {link('thread', summary.url)}" if summary.url else line,
    ]
    if summary.cause:
        parts.append(
            f"**{'Confirmed' if summary.confirmed else 'Unconfirmed'} cause:** {literal(summary.cause)}"
        )
    for watch in dossier.watches:
        fix = f"{watch.fix.text} at {dated(watch.fix.time)}" if watch.fix else "none seen"
        parts.append(f"**Fix:** {literal(fix)}. **Outcome:** {watch.outcome or 'still watching'}.")
    if dossier.alerts:
        rows = tuple(
            (dated(each.time), each.alert.title, each.alert.service or "", each.reason.replace("_", " "))
            for each in dossier.alerts
        )
        parts += ["# Alerts", render_grid(Grid(columns=("Time", "Alert", "Service", "Taken as"), rows=rows))]
    for record in dossier.runs:
        parts += _run(record)
    if dossier.queries:
        parts += ["# Queries", *(part for asked in dossier.queries for part in _query(asked, summary.id))]
    return "\n\n".join(parts)


def rerun_command(asked: PastQuery, investigation_id: str) -> str | None:
    """The command that reruns a query. None for a call to another MCP server, which is not SQL."""
    if re.match(r"[\w-]+\.[\w.-]+\(", asked.query):
        return None
    at = iso_second(asked.time)
    quoted = shlex.quote(asked.query) if re.search(r'["$`\\!]', asked.query) else f'"{asked.query}"'
    return f"sre-bot sql --investigation {investigation_id} --at {at} -- {quoted}"


def _run(record: RunRecord) -> list[str]:
    run, state = record.run, record.state
    if run.kind == "notice":
        return [f"{dated(run.created_at)}: {run.text}"]
    parts = [f"# {run.kind.capitalize().replace('_', ' ')} at {dated(run.created_at)} ({run.status})"]
    if run.text:
        parts.append(f"> {literal(run.text)}")
    if state.brief:
        parts.append(render_brief(state.brief))
    if state.answer:
        parts.append(render_answer(state.answer))
    if state.document:
        parts.append(state.document)
    if decision := record.feedback.decision:
        word = "Approved" if decision.approved else "Rejected"
        parts.append(
            f"**{word}** by {literal(decision.user)} at {dated(decision.time)}. Nothing was executed."
        )
    if verdict := record.feedback.verdict:
        said = "".join(
            f" {name}: {literal(text)}"
            for name, text in (("Cause", verdict.cause), ("Hint", verdict.hint))
            if text
        )
        word = "right" if verdict.right else "wrong"
        parts.append(f"**Marked {word}** by {literal(verdict.user)} at {dated(verdict.time)}.{said}")
    return parts


def _query(asked: PastQuery, investigation_id: str) -> list[str]:
    outcome = report_outcome(asked.report)
    line = ": ".join(filter(None, (asked.purpose, outcome + ("" if asked.rows_kept else ", no longer kept"))))
    return [
        f"**Q{asked.number}** {literal(line)}",
        fence(rerun_command(asked, investigation_id) or asked.query, "sh"),
    ]
