"""Short answers, with no model, to the questions that people ask most."""

import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sre_bot.config.durations import parse_duration
from sre_bot.domain.services import ServiceMap
from sre_bot.sources.table import Row
from sre_bot.text.figures import clock, counted, listed, span
from sre_bot.text.safe import link, literal, shorten
from sre_bot.triage.gather.reader import Reader, Scope
from sre_bot.triage.gather.releases import Release, releases_from
from sre_bot.triage.listings import list_alerts

_MOST_LINES = 10
_LONGEST_PERIOD = timedelta(days=30)
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_PERIOD = re.compile(
    rf"\b(?:last|past) (\d{{1,4}}|{'|'.join(_NUMBERS)})? ?(m|min|minute|h|hr|hour|d|day|week)s?\b"
)
_OTHER_TIME = re.compile(
    r"\b(?:yesterday|ago|since|between|tomorrow|next|tonight|weekend|\w+(?<!to)day|\d+:\d\d)\b"
)
_OPENER = r"^\W*(?:(?:hi|hey|so|and|please|ok)\W+)*"
_WHAT = r"what(?:'?s| is| has| was| got| have we| did we)?(?: been| just| recently| currently)?"
_CHANGE = r"(?:changed?|deploy(?:ed)?|released?|ship(?:ped)?)"


@dataclass(frozen=True)
class _Question:
    reader: Reader
    scope: Scope
    now: datetime
    period: timedelta | None

    @property
    def about(self) -> str:
        return f" for {literal(listed(self.scope.services))}" if self.scope.services else ""


@dataclass(frozen=True)
class _Listing:
    heading: str
    lines: Sequence[str]
    nothing: str


async def _on_call(asked: _Question) -> _Listing:
    rows = sorted((await asked.reader.oncall(asked.scope.services)).rows, key=lambda row: row["level"] or 1)
    duties: dict[tuple[str, int], list[str]] = {}
    for row in rows:
        duties.setdefault((row["person"] or "?", row["level"] or 1), []).extend(
            filter(None, [row["service"]])
        )
    lines = [
        f"**{literal(person)}**{' (backup)' * (level > 1)}"
        + (f": {literal(listed(services))}" if services else "")
        for (person, level), services in duties.items()
    ]
    return _Listing(f"On call now{asked.about}", lines, f"I see nobody on call{asked.about}.")


async def _firing(asked: _Question) -> _Listing:
    lines = [
        _named(row) + (f", since {clock(row['time'], asked.now)} UTC" if row["time"] else "")
        for row in await list_alerts(asked.reader, asked.scope, None, asked.now)
    ]
    return _Listing(f"Firing now{asked.about}", lines, f"Nothing is firing{asked.about}.")


async def _changed(asked: _Question) -> _Listing:
    period = asked.period or timedelta(hours=24)
    rows = (await asked.reader.changes(asked.scope, (asked.now - period, asked.now), detail=False)).rows
    releases = releases_from(rows)[::-1]
    commits = sum(each.kind == "commit" for each in releases)
    lines = [_released(each, asked.now) for each in releases if each.kind != "commit"]
    merged = f" {counted(commits, 'commit')} landed." if commits else ""
    within = f"in the last {span(period)}{asked.about}"
    return _Listing(
        f"Changes {within} (UTC)",
        list(dict.fromkeys(lines)),
        f"I see no deploy or flag change {within}.{merged}",
    )


async def _new_errors(asked: _Question) -> _Listing:
    period = asked.period or timedelta(hours=24)
    start = asked.now - period
    rows = (await asked.reader.errors(asked.scope, (start, asked.now))).rows

    def news(row: Row) -> str:
        """Labels an error as new, or as growing if its rate has at least doubled. Otherwise empty."""
        first, count = row["first_seen"], row["count"] or 0
        if first is None or first >= start:
            return f"new at {clock(first, asked.now)} UTC" if first else ""
        usual = ((row["total"] or 0) - count) * (period / (start - first))
        return "growing" if row["total"] and count >= max(2 * usual, 10) else ""

    lines = [
        f"{_named(row)}: {news(row)}, {counted(row['count'] or 0, 'event')}"
        for row in sorted(rows, key=lambda row: -(row["count"] or 0))
        if news(row)
    ]
    within = f"in the last {span(period)}{asked.about}"
    return _Listing(f"Errors {within}", lines, f"I see no new or growing error {within}.")


_LOOK_UPS: dict[str, tuple[str, Callable[[_Question], Awaitable[_Listing]]]] = {
    r"who(?:'?s| is)(?: the| currently)? on[- ]?(?:call|duty)\b|on[- ]?call\W*$": (
        "who is on call",
        _on_call,
    ),
    rf"(?:{_WHAT}|(?:is |are )?(?:there )?any(?:thing| alerts?)|(?:which"
    rf"|what) alerts are) (?:firing|alerting)\b"
    r"|any (?:open |active )?alerts\b": ("alerts", _firing),
    rf"{_WHAT} {_CHANGE}\b|(?:were there )?any (?:recent |new )?(?:changes|deploys|releases)\b": (
        "changes",
        _changed,
    ),
    r"(?:which|what) errors are (?:new|growing)|(?:are there )?any new errors": ("errors", _new_errors),
}


def is_look_up(question: str) -> bool:
    return _matching(question) is not None


async def look_up(
    question: str, reader: Reader, services: ServiceMap, about: Sequence[str], now: datetime
) -> str:
    """Markdown. `about` holds the services of the thread's incident, for a question that names none."""
    found = _matching(question)
    assert found is not None, "only a look-up is looked up"
    subject, read = found
    known = {*services.listed, *(await reader.services()).values("service")}
    words = map(services.canonical, re.findall(r"\w[\w.-]*\w", question.lower()))
    named = tuple(dict.fromkeys(word for word in words if word in known))
    scope = Scope(named or (tuple(about) if read in (_on_call, _changed) else ()))
    asked_before = len(reader.evidence)
    listing = await read(_Question(reader, scope, now, _period(question.lower())))
    reports = [evidence.result.report for _, evidence in reader.evidence[asked_before:]]
    if not reports:
        return f"No connected source tells me {subject if ' ' in subject else f'about {subject}'}."
    missed = [f"{gap.source}: {gap.reason}" for report in reports for gap in report.gaps]
    missed += [report.error for report in reports if report.error]
    gaps = f"\n\n_Not checked: {literal(shorten('; '.join(missed), 300))}_" if missed else ""
    if not listing.lines:
        return (
            listing.nothing if all(each.complete for each in reports) else "I could not read all of that."
        ) + gaps
    more = len(listing.lines) - _MOST_LINES
    lines = [*listing.lines[:_MOST_LINES], *([f"and {more} more"] if more > 0 else [])]
    return "\n".join([f"**{listing.heading}**", *(f"- {line}" for line in lines)]) + gaps


def _matching(question: str) -> tuple[str, Callable[[_Question], Awaitable[_Listing]]] | None:
    """The look-up for a question. None if it is long, names another time or asks two things."""
    text = question.lower().replace("’", "'")
    if len(text) > 120 or "?" in text.rstrip("?! ") or _OTHER_TIME.search(text):
        return None
    return next(
        (found for words, found in _LOOK_UPS.items() if re.match(f"{_OPENER}(?:{words})", text)), None
    )


def _period(text: str) -> timedelta | None:
    if (match := _PERIOD.search(text)) is None:
        return timedelta(days=7) if "this week" in text else None
    number = _NUMBERS.index(match[1]) + 1 if match[1] in _NUMBERS else match[1] or 1
    return min(parse_duration(f"{number}{match[2]}"), _LONGEST_PERIOD)


def _named(row: Row) -> str:
    title = shorten(row["title"] or row.get("version") or row.get("ref") or "untitled", 100)
    where = " ".join(each for each in (row["service"], row["environment"]) if each and each not in title)
    return (link(title, row["url"]) if row.get("url") else literal(title)) + (
        f" ({literal(where)})" if where else ""
    )


def _released(release: Release, now: datetime) -> str:
    """One line for a release, however many sources reported it."""
    what = f"{release.service} {release.name}".replace("`", "") + (", which failed" if release.failed else "")
    why = f": {literal(shorten(release.title, 100))}" if release.title not in what else ""
    return f"{clock(release.time, now)} {_named({**release.rows[0], 'title': what})}{why}"
