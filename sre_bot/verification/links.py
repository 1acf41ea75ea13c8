"""The links of an answer, taken from the cited rows, the alert and the configuration."""

import re
from collections.abc import Sequence

from sre_bot.domain.alert import Alert
from sre_bot.domain.assessment import Assessment, Claim, CodeQuote, Links, SourceLink
from sre_bot.domain.revisions import may_be_sha
from sre_bot.text.safe import web_address
from sre_bot.verification.knowledge import Knowledge
from sre_bot.verification.mentions import URL, read_mentions
from sre_bot.verification.results import ResultIndex
from sre_bot.verification.rows import Row
from sre_bot.verification.walk import claims_of

_MOST_PER_SOURCE = 3
_ID_COLUMN = re.compile(r"(?:^|_)(?:id|sha|ref|key|number|version|tag|identifier|revision|url)$")
_TITLE_COLUMNS = ("title", "name", "repository_path", "path", "metric")
_SENDERS = {"other": "Alert", "pagerduty": "PagerDuty", "cloudwatch": "CloudWatch"}


def build_links(
    body: Assessment | Claim, known: Knowledge, alerts: Sequence[Alert], configured: str, briefed: Links
) -> Links:
    """`configured` is text that the operator wrote, and `briefed` the links that the brief already has."""
    given = {*URL.findall(configured), *(url for alert in alerts for url in (alert.url, *alert.links) if url)}
    records: dict[str, str] = {}
    named: list[SourceLink] = []
    others: list[SourceLink] = []
    for claim in claims_of(body):
        text = f"`{claim.path}:{claim.line}`" if isinstance(claim, CodeQuote) else claim.text
        names = read_mentions(text)[0]
        records |= {name: url for name, url in briefed.records.items() if name in text}
        records |= {name: name for name in names if name in given}
        for result in (one for one in known.results(claim.cites) if one.size and "url" in one.columns):
            for name in names:
                if row := next((row for row in result.holding(name) if _is_page_of(name, row)), None):
                    records.setdefault(name, row.cells["url"])
                    named.append(_source(result, row))
            others += [_source(result, first)] if _is_web(first := result.row(0)) else []
    # A result's first row is linked only if no claim names a row from that source.
    others = [link for link in others if link.source not in {own.source for own in named}]
    fired = [
        SourceLink(source=_SENDERS.get(one.sender, one.sender.capitalize()), title=one.title, url=one.url)
        for one in alerts
        if one.url
    ]
    return Links(records=records, sources=_few_of_each([*fired[:1], *named, *others]))


def _is_page_of(name: str, row: Row) -> bool:
    ids = [str(value) for column, value in row.cells.items() if _ID_COLUMN.search(column)]
    is_id = any(one == name.lstrip("#") or (may_be_sha(name) and one.startswith(name)) for one in ids)
    return _is_web(row) and (is_id or name.endswith(f":{row.cells.get('line')}"))


def _is_web(row: Row) -> bool:
    return bool(web_address(str(row.cells.get("url"))))


def _source(result: ResultIndex, row: Row) -> SourceLink:
    origins, url = result.report.origins, row.cells["url"]
    likely = [origin for origin in origins if origin.name == row.cells.get("source")]
    likely += [origin for origin in origins if origin.label.lower() in url.lower()]
    label = next((origin.label for origin in (*likely, *origins)), "Evidence")
    title = next((str(row.cells[name]) for name in _TITLE_COLUMNS if row.cells.get(name)), "")
    return SourceLink(source=label, title=title or result.evidence.purpose or f"Q{result.cites[0]}", url=url)


def _few_of_each(links: Sequence[SourceLink]) -> tuple[SourceLink, ...]:
    by_source: dict[str, dict[str, SourceLink]] = {}
    for link in links:
        pages, page = by_source.setdefault(link.source, {}), link.url.partition("#")[0]
        # An alert's link is its monitor's page with a time range added.
        if not any(known.startswith(f"{page}?") for known in pages):
            pages.setdefault(page, link)
    return tuple(link for pages in by_source.values() for link in list(pages.values())[:_MOST_PER_SOURCE])
