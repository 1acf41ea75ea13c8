"""Collects a query's gaps, notes and sources as it runs, and makes its report."""

from sre_bot.domain.evidence import Gap, Origin, Outcome, Report
from sre_bot.domain.scans import KeptScan
from sre_bot.redact import Redactor
from sre_bot.sources.table import Source

_MAX_GAPS_EACH = 3
_STATES = {Outcome.PARTIAL: "incomplete", Outcome.INVALID: "not read", Outcome.RATE_LIMITED: "rate-limited"}


class Completeness:
    def __init__(self) -> None:
        self.notes: dict[str, None] = {}
        self.gaps: dict[Gap, None] = {}
        self.origins: dict[Origin, None] = {}
        self.answered = False
        """Some table gave an answer, even an empty one."""
        self.scans: list[KeptScan] = []

    def note(self, text: str) -> None:
        self.notes[text] = None

    def gap(
        self,
        source: str,
        table: str,
        reason: str,
        outcome: Outcome = Outcome.PARTIAL,
        timed_out: bool = False,
    ) -> None:
        self.gaps[Gap(source=source, table=table, outcome=outcome, reason=reason, timed_out=timed_out)] = None

    def read_from(self, source: Source) -> None:
        self.answered = True
        self.origins[Origin(name=source.name, label=source.label)] = None

    def inherit(self, report: Report) -> None:
        """Takes over the gaps, notes and sources of earlier evidence that the query reads."""
        self.answered = True
        lines = {_line(gap) for gap in report.gaps}
        self.notes |= dict.fromkeys(note for note in report.notes if note not in lines)
        self.gaps |= dict.fromkeys(report.gaps)
        self.origins |= dict.fromkeys(report.origins)

    @property
    def failure(self) -> Gap | None:
        """The gap to report as an error when no table answered, since a count of zero would mislead."""
        failures = [gap for gap in self.gaps if gap.outcome is not Outcome.PARTIAL]
        failures.sort(key=lambda gap: gap.outcome is Outcome.INVALID)
        return failures[0] if failures and not self.answered else None

    def report(self, redactor: Redactor, row_count: int, error: tuple[Outcome, str] | None = None) -> Report:
        gaps = [gap.model_copy(update={"reason": redactor.text(gap.reason)}) for gap in self._fewer_gaps()]
        if error is None and (failure := self.failure):
            error = failure.outcome, f"{failure.source} ({failure.table}): {failure.reason}"
        outcome = Outcome.PARTIAL if gaps else Outcome.OK if row_count else Outcome.EMPTY
        return Report(
            outcome=error[0] if error else outcome,
            row_count=row_count,
            notes=(*map(redactor.text, self.notes), *map(_line, gaps)),
            gaps=tuple(gaps),
            error=redactor.text(error[1]) if error else None,
            origins=tuple(self.origins),
        )

    def _fewer_gaps(self) -> list[Gap]:
        """Keeps the first few gaps of each source, table and outcome, and counts the rest."""
        groups: dict[tuple[str, str, Outcome], list[Gap]] = {}
        for gap in self.gaps:
            if not gap.services:
                groups.setdefault((gap.source, gap.table, gap.outcome), []).append(gap)
        kept = [gap for gap in self.gaps if gap.services]
        for gaps in groups.values():
            kept += gaps[:_MAX_GAPS_EACH]
            if more := len(gaps[_MAX_GAPS_EACH:]):
                kept[-1] = kept[-1].model_copy(update={"reason": f"{kept[-1].reason} (and {more} more)"})
        return kept


def _line(gap: Gap) -> str:
    state = _STATES.get(gap.outcome, gap.outcome)
    return f"{gap.source} ({gap.table}) {state}: {gap.reason}"
