"""Writes out an answer's references, and marks what its evidence does not bear out."""

import re
from collections.abc import Sequence
from itertools import combinations
from typing import Any, TypeVar

from sre_bot.domain.assessment import Action, Assessment, Cause, Claim, CodeQuote, EvidenceItem, Hypothesis
from sre_bot.text.figures import quoted
from sre_bot.text.safe import ADDRESS, shorten
from sre_bot.verification.commands import danger, is_command, resources
from sre_bot.verification.knowledge import Knowledge
from sre_bot.verification.matching import (
    Cell,
    Statement,
    Wanted,
    find,
    follows,
    is_named,
    named_rows,
    worked_out,
)
from sre_bot.verification.mentions import CLOCK, Figure, read_mentions, spelt_counts
from sre_bot.verification.references import (
    CITATION,
    REFERENCE,
    Reference,
    cited_in,
    filled_columns,
    gloss,
    grid_of,
    in_braces,
    own_words,
    written,
    written_row,
)
from sre_bot.verification.rows import Row, holds, names
from sre_bot.verification.walk import claims_of, map_claims

C = TypeVar("C", bound=Claim)

_LEVELS = ("low", "medium", "high")
_DENIAL = re.compile(r"(?i)\b(?:no|none|not|nothing|never|neither|without|zero|0|empty|absent)\b|n['’]t\b")
_ACTED = re.compile(
    r"\bI(?: have|['’]ve)? (?:\w+ )?(?:rolled|re(?:start|vert)ed|scaled|deleted|muted|paged)\b"
)


def check(body: Assessment | Claim, known: Knowledge) -> Assessment | Claim:
    body = map_claims(
        body, lambda claim: claim if isinstance(claim, CodeQuote) else check_claim(claim, known)
    )
    if isinstance(body, Claim) or (cause := body.likely_cause) is None:
        return body
    doubts = any(claim.unverified for claim in claims_of(body) if not isinstance(claim, Action))
    changes = {
        "hypotheses": _weighed(cause, doubts, known),
        "code": cause.code and _source_line(cause.code, known),
    }
    return body.model_copy(update={"likely_cause": cause.model_copy(update=changes)})


def check_claim(claim: C, known: Knowledge) -> C:
    return claim.model_copy(update=_ClaimCheck(claim, known).changes())


class _ClaimCheck:
    def __init__(self, claim: Claim, known: Knowledge) -> None:
        self.claim, self.known, self.raw = claim, known, in_braces(claim.text)
        self.words = own_words(self.raw)
        references = dict.fromkeys([*cited_in(self.raw), *(Reference(f"Q{n}") for n in claim.cites)])
        self.miscited = [fault for one in references if (fault := known.fault_in(one))]
        self.problems = [*self.miscited]
        self.references = [one for one in references if not known.fault_in(one)]
        self.results = known.results(one.number for one in self.references)
        self.cites = {one.evidence.number for one in self.results}
        self.cites.update(n for one in self.references for row in known.picked(one) for n in row.cites)
        self.is_void = 0 < len({one.name for one in self.references}) <= sum(r.is_empty for r in self.results)
        self.said = Statement(self.words)
        self.cells: list[Cell] = []
        self.quoted: list[Cell] = []
        self.more: dict[str, Any] = {}

    def changes(self) -> dict[str, Any]:
        claim, denies = self.claim, bool(_DENIAL.search(self.words))
        missing = self._unknown_targets(claim) if isinstance(claim, Action) else self._unsupported(denies)
        if missing:
            self.problems.append(f"{_listed(missing)} not found in the evidence cited")
        invented = {url for text in missing for url in ADDRESS.findall(text)}
        text = ADDRESS.sub(lambda m: _defused(m[0]) if m[0] in invented else m[0], CITATION.sub("", self.raw))
        text = REFERENCE.sub(self._written, text).strip()
        # Code cannot tell what the words say of a value, so the reader is given the cells to judge by.
        unclear = [one for one in self.quoted if not _is_plain(one, text)]
        notes = [*gloss(self.cells + unclear, self.words, self.known.now)]
        if any(one.is_empty for one in self.results) and not REFERENCE.search(self.raw):
            notes.append(f"{'a cited' if self.results[1:] else 'the'} search found nothing")
        if note := "; ".join(dict.fromkeys(filter(None, notes))):
            text = f"{text.removesuffix('.')} ({note}){'.' * text.endswith('.')}".strip()
        cut = {one.evidence.number for one in self.results if not one.report.complete}
        counted = {number for one in self.cells for number in one.row.cites}
        partial = bool(cut and (denies or cut & counted or REFERENCE.search(self.raw)))
        marks = {"cites": tuple(sorted(self.cites)), "unverified": tuple(self.problems), "partial": partial}
        return {"text": text, **marks, **self.more}

    def _unsupported(self, denies: bool) -> list[str]:
        if self.is_void and re.search(r"\w", self.words) and not denies and not REFERENCE.search(self.raw):
            self.problems.append("the cited search found nothing, which shows only an absence")
        if _ACTED.search(self.words):
            self.problems.append("this bot is read-only and has changed nothing")
        ids, figures = read_mentions(self.words)
        # Many rows share a time, so the other figures pick the row first.
        figures.sort(key=lambda one: one.unit == CLOCK)
        ids += [*self.known.labels_in(self.words), *ADDRESS.findall(self.words)]
        wanted: list[Wanted] = [*ids, *figures]
        self.said = Statement(self.words, wanted)
        groups = list(self.known.cited_rows(self.references, ids))
        asked = [part for one in self.results if denies or not one.is_empty for part in one.conditions()]
        groups.append([Row({"": part}) for part in asked])
        missing = [one for one in wanted if not self._is_found(one, groups)]
        stated = [one for one in figures if one not in missing]
        # A total comes first, since a share may be of it.
        missing.sort(key=lambda one: isinstance(one, Figure) and one.unit == "%")
        missing = [one for one in missing if isinstance(one, str) or not self._follows(one, stated, groups)]
        # A number in words is as a rule the model's own tally, and is held only to a column of that name.
        for spelt in spelt_counts(self.words):
            named = (row for rows in groups for row in named_rows(rows, self.said))
            counts = [count.face for row in named if (count := row.measure(spelt.word))]
            missing += [spelt] if counts and spelt.face not in counts else []
        if wanted and not missing and self.cites and not REFERENCE.search(self.raw):
            # All that it states was found, so a citation that leads nowhere is mended too.
            self.problems = [one for one in self.problems if one not in self.miscited]
        if isinstance(self.claim, EvidenceItem) and not self.cites and not (self.problems or wanted):
            self.problems += [] if re.search(r"(?i)alert|monitor", self.words) else ["it cites no evidence"]
        return [one if isinstance(one, str) else one.text for one in missing]

    def _is_found(self, wanted: Wanted, groups: list[list[Row]]) -> bool:
        is_name = isinstance(wanted, str)
        rest, used = self.said.without(wanted), [one.row for one in self.cells]
        cells = filter(None, (find(wanted, rows, rest) for rows in groups))
        found = min(cells, key=lambda one: one.row not in used, default=None)
        if not found and self._needs_no_citation(wanted):
            return True
        # What a cited result has in another row is misplaced, not miscited.
        if not found and not any(row.columns_with(wanted) for rows in groups for row in rows):
            is_cited = bool(self.references) and not self.is_void
            found = self.known.elsewhere(wanted, rest, shared=is_cited + (not is_name))
            self.cites.update(found.row.cites if found else ())
            groups += [[found.row]] if found and found.row.cites else []
            self.results += self.known.results(found.row.cites if found and found.column else ())
        self.cells += [found] if found and not is_name else []
        return bool(found)

    def _needs_no_citation(self, wanted: Wanted) -> bool:
        if isinstance(wanted, str) and is_command(wanted):
            return all(map(self.known.has_resource, resources(wanted)))
        return (isinstance(wanted, str) or wanted.unit == CLOCK) and any(
            row.columns_with(wanted) for row in self.known.given
        )

    def _follows(self, wanted: Figure, stated: list[Figure], groups: Sequence[list[Row]]) -> bool:
        if any(follows(wanted, *pair) for pair in combinations([*stated, Figure.at(self.known.now)], 2)):
            return True
        used = [Row({"now": self.known.now}), *(one.row for one in self.cells)]
        operands = worked_out(wanted, groups, self.said, used)
        self.cells += operands
        stated += [wanted] if operands else []
        return bool(operands)

    def _unknown_targets(self, step: Action) -> list[str]:
        """Advice may propose new values and new code, but what it acts on has to exist."""
        self.more["danger"] = danger(step, self.known.evidence.values())
        if unknown := [name for name in resources(step.command or "") if not self.known.has_resource(name)]:
            self.problems.append(f"its command is withheld, because no evidence names {_listed(unknown)}")
            self.more["command"] = None
        commands = filter(is_command, read_mentions(self.words).names)
        ids = [name for name in read_mentions(self.words, is_data=True).names if re.search(r"\d", name)]
        ids = [name for name in (*ids, *ADDRESS.findall(self.words)) if not self._needs_no_citation(name)]
        return [
            *(name for name in ids if not self.known.elsewhere(name, Statement())),
            *(name for one in commands for name in resources(one) if not self.known.has_resource(name)),
        ]

    def _written(self, match: re.Match[str]) -> str:
        reference, now = Reference.of(match), self.known.now
        if self.known.fault_in(reference):
            return "…"
        rows = self.known.picked(reference)
        if not reference.number:
            return str(rows[0].cells[""])
        [result] = self.known.results([reference.number])
        if not rows:
            searched = f" where {quoted(_defused(' and '.join(result.conditions())), 200)}"
            return f"No rows{searched * any(result.conditions())}" if result.is_empty else "Nothing was read"
        if len(rows) == len(reference.columns) == 1 and re.search(r"\w", self.words):
            self.quoted.append(Cell(rows[0], reference.columns[0]))
            return written(rows[0], reference.columns[0], now)
        left = 0 if reference.rows else result.table.num_rows - len(rows)
        columns = reference.columns or filled_columns(rows)
        if len(rows) > 1 and isinstance(self.claim, EvidenceItem) and "table" not in self.more:
            self.more["table"] = grid_of(rows, columns, now)
            return f"{len(rows)} of {result.table.num_rows:,} rows:" * (bool(left) or self.words == "§")
        more = [f"{left:,} more rows"] if left else []
        return "; ".join([*(written_row(row, columns, now) for row in rows), *more])


def _is_plain(quoted: Cell, text: str) -> bool:
    """Whether the text already says which row and column a value that code wrote is from."""
    row = quoted.row
    others = [name for name in row.cells if type(row.cells[name]) is type(row.cells[quoted.column])]
    is_column_plain = not others[1:] or is_named(quoted.column, text) or not row.measure(quoted.column)
    return is_column_plain and (not row.labels or any(names(text, label) for label in row.labels.values()))


def _source_line(quote: CodeQuote, known: Knowledge) -> CodeQuote | None:
    """The line as it was read, or None if it never was. A model's own copy only helps to find it."""
    listings = [one for one in known.results(known.evidence) if "line" in one.columns]
    numbered = ((one, *pair) for one in listings for pair in enumerate(one.columns["line"].to_pylist()))
    near = (one.row(at) for one, at, line in numbered if line in range(quote.line - 5, quote.line + 6))
    rows = [row for row in near if holds(row.text, f"{quote.path}:{row.cells['line']}")]
    lines = [
        (row, text) for row in rows if isinstance(text := row.cells.get("text") or row.cells.get("code"), str)
    ]
    if copied := quote.text.strip().partition("\n")[0]:
        lines = [(row, text) for row, text in lines if holds(text, copied)]
    at_line = [(row, text) for row, text in lines if row.cells["line"] == quote.line]
    for row, text in reversed(at_line or (lines if copied and len(lines) == 1 else [])):
        return CodeQuote(text=text, path=_defused(quote.path), line=row.cells["line"], cites=row.cites)
    return None


def _weighed(cause: Cause, doubts: bool, known: Knowledge) -> tuple[Hypothesis, ...]:
    """High confidence needs a disproof that rests on a source read to the end."""
    reports = [one.report for one in known.results(cause.disproof.cites if cause.disproof else ())]
    ceiling = 2 if any(one.complete and one.origins for one in reports) and not cause.inconclusive else 1
    hypotheses: list[Hypothesis] = []
    for hypothesis in cause.hypotheses:
        level = min(_LEVELS.index(hypothesis.confidence), ceiling if hypothesis.cites else 0)
        level = max(level - bool(hypothesis.unverified or (doubts and not hypotheses)), 0)
        hypotheses.append(hypothesis.model_copy(update={"confidence": _LEVELS[level]}))
        # Only the first was tested, and none outranks the one before it.
        ceiling = min(level, 1)
    return tuple(hypotheses)


def _listed(texts: Sequence[str]) -> str:
    return ", ".join(f"`{shorten(_defused(text), 60)}`" for text in dict.fromkeys(texts))


def _defused(text: str) -> str:
    """Its addresses can be read, but not opened or copied into a browser."""
    return ADDRESS.sub(lambda match: match[0].split("://")[-1].replace(".", "[.]"), text)
