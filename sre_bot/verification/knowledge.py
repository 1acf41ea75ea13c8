"""An investigation's evidence, findings and alerts, searchable for what a claim cites or mentions."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from itertools import chain

from sre_bot.domain.brief import Observation
from sre_bot.domain.evidence import Evidence
from sre_bot.domain.revisions import may_be_sha
from sre_bot.verification.references import MOST_ROWS, Reference
from sre_bot.verification.results import ResultIndex
from sre_bot.verification.rows import Row, names_label


class Knowledge:
    def __init__(
        self,
        evidence: Mapping[int, Evidence],
        now: datetime,
        findings: Sequence[Observation] = (),
        context: Sequence[str] = (),
        vocabulary: Sequence[str] = (),
    ) -> None:
        """`evidence` may grow. Any claim may use `context`, and the names and times in `vocabulary`."""
        self.evidence, self.now = evidence, now
        self.findings = {one.id: _as_row(one) for one in findings}
        self.context = [Row({"": text}) for text in context]
        self.given = [*self.context, *(Row({"": text}) for text in (*vocabulary, now))]
        self._indexes: dict[int, ResultIndex] = {}

    def results(self, numbers: Iterable[int]) -> list[ResultIndex]:
        known = [number for number in dict.fromkeys(numbers) if number in self.evidence]
        self._indexes |= {n: ResultIndex(self.evidence[n]) for n in known if n not in self._indexes}
        return [self._indexes[number] for number in known]

    def picked(self, reference: Reference) -> list[Row]:
        """The rows that a reference selects."""
        if not reference.number:
            return [self.findings[reference.name]]
        [result] = self.results([reference.number])
        return [result.row(at) for at in reference.rows or range(MOST_ROWS) if 0 <= at < result.size]

    def fault_in(self, reference: Reference) -> str | None:
        if reference.number not in self.evidence:
            return None if reference.name in self.findings else f"there is no {reference.name}"
        rows = self.picked(reference)
        if reference.rows and not rows:
            return f"{reference.name} has no row {reference.rows.start + 1}"
        if reference.columns and not (rows and set(reference.columns) <= set(rows[0].cells)):
            return f"{reference.name} has no such column or no rows"
        return None

    def cited_rows(self, reference: Reference, names: Sequence[str]) -> list[Row]:
        """The rows that a citation may mean.

        For a whole result, that includes its findings and its summary.
        """
        if not reference.number or reference.rows:
            return self.picked(reference)
        [result] = self.results([reference.number])
        rows = result.rows or [row for name in names for row in result.holding(name)]
        found = [row for row in self.findings.values() if reference.number in row.cites]
        return [*rows, *found, *result.summary]

    def everywhere(self, name: str | None = None) -> Iterator[list[Row]]:
        """The rows of the findings, the alerts and each result, newest first.

        A long result gives only the rows that hold `name`.
        """
        yield from (list(self.findings.values()), self.context)
        for result in self.results(reversed(list(self.evidence))):
            yield result.rows or (result.holding(name) if name else [])

    def has(self, name: str, exactly: bool = False) -> bool:
        """Whether the name occurs anywhere.

        With `exactly`, as for a command, `cart-v2` does not count as `cart`.
        """
        whole = rf"(?i)(?<![\w-]){re.escape(name)}" + ("" if may_be_sha(name) else r"(?![\w-])")
        rows = chain(self.given, chain.from_iterable(self.everywhere(name)))
        return any(re.search(whole, row.text) if exactly else row.columns_with(name) for row in rows)


def _as_row(finding: Observation) -> Row:
    service, text = finding.service, finding.text
    text = text if names_label(text, service) or not service else f"{service}: {text}"
    return Row({"": text}, finding.cites, {"service": service} if service else {})
