"""All that an investigation knows, searched for what a claim refers to or mentions."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from itertools import chain

from sre_bot.domain.brief import Observation
from sre_bot.domain.evidence import Evidence
from sre_bot.domain.revisions import may_be_sha
from sre_bot.verification.matching import Cell, Statement, Wanted, find, fit
from sre_bot.verification.references import MOST_ROWS, Reference
from sre_bot.verification.rows import EvidenceIndex, Row, names, rows_about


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
        services = dict.fromkeys(
            [*(one.service for one in findings), *(one for one in vocabulary if re.fullmatch(r"[\w-]+", one))]
        )
        self.findings = {one.id: rows_about(_with_service(one), one.cites, services) for one in findings}
        self.context = [Row({"": text}) for text in context]
        self.given = [*self.context, *(Row({"": text}) for text in (*vocabulary, now))]
        self._indexes: dict[int, EvidenceIndex] = {}

    def results(self, numbers: Iterable[int]) -> list[EvidenceIndex]:
        known = [number for number in dict.fromkeys(numbers) if number in self.evidence]
        self._indexes |= {n: EvidenceIndex(self.evidence[n]) for n in known if n not in self._indexes}
        return [self._indexes[number] for number in known]

    def fault_in(self, reference: Reference) -> str | None:
        if reference.number not in self.evidence:
            return None if reference.name in self.findings else f"there is no {reference.name}"
        rows = self.picked(reference)
        if reference.rows is not None and not rows:
            return f"{reference.name} has no row {reference.rows.start + 1}"
        if reference.columns and not (rows and set(reference.columns) <= set(rows[0].cells)):
            return f"{reference.name} has no such column or no rows"
        return None

    def picked(self, reference: Reference) -> list[Row]:
        if reference.name in self.findings:
            return self.findings[reference.name][:1]
        [result] = self.results([reference.number])
        return [result.row(at) for at in reference.rows or range(MOST_ROWS) if 0 <= at < len(result.table)]

    def cited_rows(self, references: Sequence[Reference], ids: Sequence[str]) -> Iterator[list[Row]]:
        """Where a whole result is cited, all its rows that could be meant. A cited row comes alone."""
        for one in references:
            if one.name in self.findings or one.rows:
                yield from ([row] for row in self.picked(one))
                continue
            [result] = self.results([one.number])
            yield result.rows or [row for name in ids for row in result.holding(name)]
            yield [row for row in chain(*self.findings.values()) if one.number in row.cites]
            yield result.summary

    def elsewhere(self, wanted: Wanted, rest: Statement, shared: int = 0) -> Cell | None:
        """Some result holds almost any number, so the row must have `shared` other words of the text."""
        results = self.results(reversed(list(self.evidence)))
        others = (one.rows or (one.holding(wanted) if isinstance(wanted, str) else []) for one in results)
        groups = chain([list(chain(*self.findings.values())), self.context], others)
        found = filter(None, (find(wanted, rows, rest) for rows in groups))
        return next((one for one in found if fit(one.row, rest.words) >= shared), None)

    def labels_in(self, text: str) -> list[str]:
        """Names such as `dev-ada`, which look like words, but which some result has as a label."""
        rows = (row for one in self.results(self.evidence) for row in one.rows)
        labels = {label for row in rows for name, label in row.labels.items() if name != "service"}
        return [word for word in re.findall(r"\w+(?:-\w+)+", text) if word in labels]

    def has_resource(self, name: str) -> bool:
        """A longer name does not count, since a command needs the exact one."""
        rows = (row for one in self.results(self.evidence) for row in one.holding(name))
        own = rf"(?<![\w-]){re.escape(name)}" + ("" if may_be_sha(name) else r"(?![\w-])")
        known = chain(self.given, *self.findings.values(), rows)
        return any(re.search(own, row.text, re.IGNORECASE) for row in known)


def _with_service(finding: Observation) -> str:
    is_plain = not finding.service or names(finding.text, finding.service)
    return finding.text if is_plain else f"{finding.service}: {finding.text}"
