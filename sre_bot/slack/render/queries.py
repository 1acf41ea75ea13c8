"""A run's queries: a few progress lines while it runs, and a dialog that lists them all."""

from collections.abc import Sequence

from sre_bot.domain.assessment import Claim
from sre_bot.domain.events import Query
from sre_bot.reports.markdown import query_outcome
from sre_bot.slack.render.blocks import Button, button, plain_text, small_print
from sre_bot.sources.slack_text import Json
from sre_bot.text.safe import printable, shorten

_RUNNING = "⏳"

_LATEST = 5
_IN_DIALOG = 99
_MOST_CLAIMS = 4
_DIALOG_SQL_CHARACTERS = 2_000


def query_title(query: Query) -> str:
    number = f"Q{query.number}" if query.number else ""
    return f"{number} {shorten(query.purpose, 70)}".strip() or "Query"


def query_lines(queries: Sequence[Query]) -> list[Json]:
    lines = [small_print(f"{headline(query)}\n{shorten(query.sql, 180)}") for query in queries[-_LATEST:]]
    return [small_print(f"{_RUNNING} Still looking. Queries so far: {len(queries)}"), *lines] if lines else []


def queries_button(run_id: str, queries: Sequence[Query]) -> list[Json]:
    failed = sum(query.report is not None and not query.report.complete for query in queries)
    label = f"Queries ({len(queries)}, {failed} incomplete)" if failed else f"Queries ({len(queries)})"
    return [button(Button.QUERIES, run_id, label)] if queries else []


def queries_dialog(queries: Sequence[Query], claims: Sequence[Claim], investigation_id: str) -> Json:
    """Each query is shown with the statements that rest on it."""
    ordered = sorted(queries[:_IN_DIALOG], key=lambda query: query.number or float("inf"))
    shown = f"These are {_IN_DIALOG} of {len(queries)}. " if len(queries) > _IN_DIALOG else ""
    closing = f"{shown}`sre-bot show {investigation_id}` has them all, and `sre-bot sql` runs one again."
    blocks = [*(_in_full(query, claims) for query in ordered), small_print(closing)]
    return {"type": "modal", "title": plain_text("Queries"), "blocks": blocks}


def headline(query: Query) -> str:
    mark = _RUNNING if query.report is None else "✓" if query.report.complete else "⚠️"
    return f"{mark} {query_title(query)} · {query_outcome(query)}"


def _in_full(query: Query, claims: Sequence[Claim]) -> Json:
    """Rich text is never parsed, so the SQL can be copied as it is."""
    sql = (
        query.sql if len(query.sql) <= _DIALOG_SQL_CHARACTERS else shorten(query.sql, _DIALOG_SQL_CHARACTERS)
    )
    parts = {"rich_text_section": headline(query), "rich_text_preformatted": sql}
    if backed := list(dict.fromkeys(claim.text for claim in claims if query.number in claim.cites)):
        parts["rich_text_quote"] = "\n".join(shorten(text, 150) for text in backed[:_MOST_CLAIMS])
    elements = [
        {"type": kind, "elements": [{"type": "text", "text": printable(text) or " "}]}
        for kind, text in parts.items()
    ]
    return {"type": "rich_text", "elements": elements}
