"""Summarises what was pasted, for when no model is configured."""

from sre_bot.domain.evidence import Evidence
from sre_bot.investigation.pasted.reading import Pasted
from sre_bot.reports.markdown import report_outcome
from sre_bot.sql.shaping import shape
from sre_bot.text.safe import fence, literal

_TOKENS_IN_ALL = 700


def digest_of(pasted: Pasted) -> str:
    """The summary as Markdown. Empty when nothing was pasted."""
    room = max(_TOKENS_IN_ALL // max(len(pasted.evidence), 1), 150)
    return "\n\n".join([*(_part(each, room) for each in pasted.evidence), *map(literal, pasted.unread)])


def _part(evidence: Evidence, tokens: int) -> str:
    heading = f"**{literal(evidence.purpose)}:** {literal(report_outcome(evidence.result.report))}"
    rows = shape(evidence, tokens).partition("\n")[2] if evidence.result.table.num_rows else ""
    return f"{heading}\n{fence(rows)}" if rows else heading
