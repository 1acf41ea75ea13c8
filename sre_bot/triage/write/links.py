"""The web pages of the rows that a brief rests on."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sre_bot.domain.assessment import Links, SourceLink
from sre_bot.text.figures import inside_quotes
from sre_bot.triage import findings as found
from sre_bot.triage.advise.targets import failing_line
from sre_bot.triage.analysis import Analysis
from sre_bot.triage.gather.releases import Release
from sre_bot.triage.write.changes import ChangeRisk
from sre_bot.triage.write.findings import FIRST_WORDS, LONG_QUOTE
from sre_bot.triage.write.suspects import evidence_for

_MOST_SOURCES = 8
_MOST_CHANGES = 5


class _Page(NamedTuple):
    url: str | None
    source: str | None
    word: str | None
    """The words that link to it in a text."""
    title: str | None
    """Set for what supports the answer, and so is listed under Sources."""


def links_of(analysis: Analysis, changes: Sequence[ChangeRisk]) -> Links:
    origins = {item.number: item.result.report.origins for _, item in analysis.snapshot.reader.evidence}
    labels = {origin.name: origin.label for each in origins.values() for origin in each}
    records: dict[str, str] = {}
    sources: dict[str, SourceLink] = {}
    for url, source, word, title in (*_of_changes(analysis, changes), *_of_findings(analysis)):
        if url and word:
            records.setdefault(word, url)
        if url and title:
            sources.setdefault(
                url, SourceLink(source=labels.get(source or "", source or ""), title=title, url=url)
            )
    return Links(records=records, sources=tuple(sources.values())[:_MOST_SOURCES])


def _of_changes(analysis: Analysis, changes: Sequence[ChangeRisk]) -> Iterator[_Page]:
    if monitor := analysis.snapshot.subject.monitor:
        yield _Page(monitor["url"], monitor["source"], None, monitor["title"])
    versions = [one.release.version for one in changes]
    for one in changes[:_MOST_CHANGES]:
        release = one.release
        title = f"{release.service} {release.name}".replace("`", "") if one.risk == "high" else None
        # Two services may each have a v1.2.0.
        yield _of_release(release, release.version if versions.count(release.version) == 1 else None, title)


def _of_release(release: Release, word: str | None, title: str | None) -> _Page:
    rows = [*(release.head.rows if release.head else ()), *release.rows]
    row = next((row for row in rows if row["url"]), rows[0])
    return _Page(row["url"], row["source"], word, title)


def _of_findings(analysis: Analysis) -> Iterator[_Page]:
    if (top := analysis.top) is None:
        return
    reports = {item.number: item.result.report for _, item in analysis.snapshot.reader.evidence}
    for one in (*evidence_for(top, analysis), *filter(None, [failing_line(top, analysis)])):
        read_from = [origin.name for number in one.cites for origin in reports[number].origins]
        source = getattr(one, "source", None) or next(iter(read_from), None)
        if isinstance(one, found.NewError):
            for limit in (FIRST_WORDS, LONG_QUOTE, 2 * LONG_QUOTE):
                yield _Page(one.url, source, inside_quotes(one.quote, limit), one.quote[:100])
        elif isinstance(one, found.FailingLine):
            yield _Page(one.url, source, f"{one.path}:{one.line}", f"{one.path}:{one.line}")
        elif isinstance(one, found.TimeAdded | found.ErrorOrigin | found.CallCount):
            yield _Page(one.url, source, one.trace_id, "An example trace")
        elif isinstance(one, found.BrokenObject):
            yield _Page(one.url, source, None, one.object)
        elif isinstance(one, found.Remark):
            yield _Page(one.url, source, None, f"What {one.author or 'someone'} wrote")
