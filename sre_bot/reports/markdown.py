"""An answer as Markdown. While it streams, each new section only adds to the end."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePosixPath

from sre_bot.domain.assessment import (
    Action,
    Answer,
    Assessment,
    BlastRadius,
    Cause,
    Claim,
    CodeQuote,
    EvidenceItem,
    Grid,
    Links,
    Mitigation,
    SourceLink,
    Usage,
)
from sre_bot.domain.events import Query
from sre_bot.domain.evidence import Outcome, Report
from sre_bot.text.figures import counted
from sre_bot.text.safe import cell, fence, link, literal, shorten, web_address

_NO_LINKS = Links()
_SOURCE_TITLE = 40
_QUOTATION = re.compile("`([^`]+)`")
_LONG_QUOTATION = 44
_UNCHECKED = " · its values are checked, its wording is not"


def render_answer(answer: Answer, numbered: bool = True, background: str = "") -> str:
    return "\n\n".join(answer_sections(answer, numbered, background))


def answer_sections(answer: Answer, numbered: bool = True, background: str = "") -> list[str]:
    """Slack passes `numbered=False`, since it has a Queries button. `background` is Markdown."""
    writer = _AnswerWriter(answer.links, numbered)
    if isinstance(answer.body, Assessment):
        sections = list(writer.assessment(answer.body))
    else:
        sections = [writer.claim(answer.body)]
    if answer.usage is not None:
        sections += filter(None, [background])
        sections += _closing(answer, _supporting(answer.links, "".join(sections)), answer.usage)
    return sections


def render_claim(claim: Claim, links: Links = _NO_LINKS, numbered: bool = True) -> str:
    return literal(claim.text, links.records) + _marks(claim, numbered)


def render_action(action: Action, links: Links = _NO_LINKS, numbered: bool = True) -> str:
    """Puts the command on a line of its own, so that it can be copied on a phone."""
    lines = [render_claim(action, links, numbered)]
    if action.danger:
        lines[0] += f" 🛑 **Destructive:** {literal(action.danger)}"
    if action.unchecked:
        lines[0] += " ⚠️ **Not checked for harm:** the model did not say what kind of step this is"
    if action.command:
        lines.append(fence(action.command, "sh"))
    return "\n".join(lines)


def render_code(quote: CodeQuote, links: Links = _NO_LINKS, numbered: bool = True) -> str:
    place = literal(f"`{quote.path}:{quote.line}`", _place_link(quote, links))
    language = PurePosixPath(quote.path).suffix.lstrip(".")
    code = fence(quote.text.strip(), language if language.isalnum() else "")
    return f"{place}{_marks(quote, numbered)}\n{code}"


def labelled(label: str, items: Sequence[str]) -> str:
    """A single item goes on the label's line, and several become a list."""
    return f"**{label}:** {items[0]}" if len(items) == 1 else f"**{label}**\n{_bullets(items)}"


def render_grid(grid: Grid, links: Links = _NO_LINKS) -> str:
    width = max(len(row) for row in (grid.columns, *grid.rows))

    def line(values: Sequence[str]) -> str:
        cells = [cell(literal(value, links.records)) for value in values]
        return "| " + " | ".join(cells + [""] * (width - len(cells))) + " |"

    return "\n".join([line(grid.columns), "|" + " --- |" * width, *map(line, grid.rows)])


def query_outcome(query: Query) -> str:
    return report_outcome(query.report) if query.report else "running"


def report_outcome(report: Report) -> str:
    """Plain text, such as "12 rows" or "denied: the token was revoked"."""
    rows = counted(report.row_count, "row")
    if report.complete:
        return rows if report.row_count else "no rows"
    reason = shorten(report.error or "; ".join(gap.reason for gap in report.gaps), 160)
    label = f"{rows}, partial" if report.outcome is Outcome.PARTIAL else report.outcome.replace("_", " ")
    return f"{label}: {reason}" if reason else label


def footer(usage: Usage) -> str:
    """The model, queries, time and cost, as plain text."""
    parts = [usage.model or "no model", counted(usage.queries, "query", "queries"), f"{usage.seconds:.1f} s"]
    if usage.model:
        cached = f" ({usage.cached_tokens:,} cached)" if usage.cached_tokens else ""
        parts.append(f"{usage.input_tokens + usage.output_tokens:,} tokens{cached}")
        parts.append("cost unknown" if usage.cost is None else _dollars(usage.cost))
    return " · ".join(parts)


class _AnswerWriter:
    """Leaves out a fact that an earlier part has already stated."""

    def __init__(self, links: Links, numbered: bool) -> None:
        self._links = links
        self._numbered = numbered
        self._said: list[str] = []
        self._quoted: set[str] = set()

    def assessment(self, assessment: Assessment) -> Iterator[str]:
        yield _section("Summary", self.claim(assessment.summary))
        if assessment.evidence is not None:
            yield _section("Evidence", self._evidence(assessment.evidence))
        if assessment.likely_cause is not None:
            yield _section("Likely cause", *self._cause(assessment.likely_cause))
        if assessment.blast_radius is not None:
            yield _section("Blast radius", self._blast_radius(assessment.blast_radius))
        if assessment.what_changed is not None:
            changes = [self.claim(change) for change in assessment.what_changed if self._is_news(change)]
            nothing = "Only what is named above." if assessment.what_changed else "No change was found."
            yield _section("What changed", _bullets(changes) or nothing)
        if assessment.mitigation is not None:
            yield _section("Mitigation", *self._mitigation(assessment.mitigation))

    def claim(self, claim: Claim) -> str:
        self._said.append(_gist(claim))
        text = claim.text if claim.unverified else _QUOTATION.sub(self._quoted_once, claim.text)
        return render_claim(claim.model_copy(update={"text": text}), self._links, self._numbered)

    def _quoted_once(self, match: re.Match[str]) -> str:
        """Shortens a long quotation to its first words when it appears again."""
        quotation, start = match[1], _opening_words(match[1])
        alike = {each for each in self._quoted if each.startswith(start)}
        self._quoted.add(quotation)
        is_message = len(quotation) > _LONG_QUOTATION and " " in quotation
        return f"`{start}`…" if is_message and alike == {quotation} else match[0]

    def _is_news(self, claim: Claim) -> bool:
        gist = _gist(claim)
        return bool(claim.unverified or claim.partial) or not any(gist in said for said in self._said)

    def _evidence(self, findings: Sequence[EvidenceItem]) -> str:
        lines = [
            f"- {self.claim(finding)}"
            + (f"\n\n{render_grid(table, self._links)}\n" if table and table.columns else "")
            for finding in findings
            if (table := finding.table) or self._is_news(finding)
        ]
        return "\n".join(lines).rstrip() or ("Only what is named above." if findings else "None was found.")

    def _cause(self, cause: Cause) -> Iterator[str]:
        if cause.inconclusive or not cause.hypotheses:
            yield "**Inconclusive.** The evidence does not settle it."
        ranked = [
            f"**{hypothesis.confidence.capitalize()} confidence:** {self.claim(hypothesis)}"
            for hypothesis in cause.hypotheses
        ]
        yield ranked[0] if len(ranked) == 1 else "\n".join(f"{n}. {line}" for n, line in enumerate(ranked, 1))
        if cause.code:
            yield render_code(cause.code, self._links, self._numbered)
        if cause.disproof and self._is_news(cause.disproof):
            yield f"**Tried to disprove it:** {self.claim(cause.disproof)}"

    def _blast_radius(self, radius: BlastRadius) -> str:
        parts = {"Services": radius.services, "Endpoints": radius.endpoints, "Users": radius.users}
        return _bullets(f"**{name}:** {self.claim(claim)}" for name, claim in parts.items())

    def _mitigation(self, mitigation: Mitigation) -> Iterator[str]:
        parts = {
            "Immediate": mitigation.immediate,
            "Durable": mitigation.durable,
            "Next checks": mitigation.next_checks,
        }
        for name, actions in parts.items():
            if actions:
                yield labelled(name, [render_action(each, self._links, self._numbered) for each in actions])
        if not any(parts.values()):
            yield "Nothing to do yet."


def _opening_words(message: str) -> str:
    """Enough of a message's first words to recognise it by."""
    end = message.find(" ", _LONG_QUOTATION // 2)
    return message[: end if 0 < end < _LONG_QUOTATION else _LONG_QUOTATION].rstrip(":, ")


def _gist(claim: Claim) -> str:
    """The claim's words without case, backticks or punctuation, for spotting repeats."""
    words = (word.strip("`.,;:()") for word in claim.text.casefold().split())
    return f" {' '.join(words)} "


def _supporting(links: Links, text: str) -> list[SourceLink]:
    """The sources to list, without records (such as commits) that the answer never links to."""
    named = set(links.records.values())
    return [each for each in links.sources if each.url not in named or f"({web_address(each.url)})" in text]


def _closing(answer: Answer, supporting: Sequence[SourceLink], usage: Usage) -> Iterator[str]:
    gaps = [literal(gap) for gap in answer.not_checked]
    pages: dict[str, list[str]] = defaultdict(list)
    for source in supporting:
        pages[source.source].append(link(shorten(source.title, _SOURCE_TITLE), source.url))
    sources = [f"**[{literal(source)}]** {', '.join(links)}" for source, links in pages.items()]
    if isinstance(answer.body, Assessment):
        if gaps:
            yield _section("Not checked", _bullets(gaps))
        yield _section("Sources", _bullets(sources) or "None of the cited rows has a web page.")
    else:
        if gaps:
            yield f"Not checked: {'; '.join(gaps)}"
        if sources:
            yield " · ".join(sources[:3])
    yield from (f"> {literal(caveat)}" for caveat in answer.caveats)
    yield f"_{literal(footer(usage))}{_UNCHECKED if usage.turns else ''}_"


def _marks(claim: Claim, numbered: bool) -> str:
    marks = f" ({', '.join(f'Q{number}' for number in claim.cites)})" if numbered and claim.cites else ""
    if claim.partial:
        marks += " _(partial data)_"
    if claim.unverified:
        marks += f" ⚠️ **Unverified:** {literal('; '.join(claim.unverified))}"
    return marks


def _place_link(quote: CodeQuote, links: Links) -> dict[str, str]:
    place = f"{quote.path}:{quote.line}"
    url = links.records.get(place) or links.records.get(quote.path)
    return {place: url} if url else {}


def _section(heading: str, *paragraphs: str) -> str:
    return f"## {heading}\n" + "\n\n".join(filter(None, paragraphs))


def _bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def _dollars(cost: float) -> str:
    return f"${cost:.2f}" if cost >= 0.1 or cost == 0 else f"${cost:.3f}"
