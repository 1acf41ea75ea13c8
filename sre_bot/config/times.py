"""Times as people type them: 03:12, yesterday 3pm, 2h ago, 2026-03-04T03:12Z, a Unix timestamp."""

import re
from datetime import UTC, datetime, timedelta, tzinfo

from dateutil import parser, tz

from sre_bot.config.durations import parse_duration
from sre_bot.domain.base import UserError
from sre_bot.text.figures import dated

_EXAMPLES = "write one like 03:12 UTC, yesterday 15:00, 2h ago or 2026-03-04T03:12Z"
_RELATIVE = re.compile(r"(?:now\s*-|-|(?:the )?(?:last|past) )?\s*(.+?)(?:\s+ago)?")
_UNIX = re.compile(r"\d{10}(?:\.\d+)?|\d{13}")
_DAY_WORD = re.compile(r"\b(today|yesterday|last(?= (?:mon|tue|wed|thu|fri|sat|sun)))\b", re.IGNORECASE)
_DAYS_BACK = {"today": 0, "yesterday": 1, "last": 7}
_ZONE_NAME = re.compile(r"\b(?:local|[A-Za-z]+/[A-Za-z_/]+)$")
# dateutil reads UTC+2 the POSIX way, as two hours behind.
_UTC_BEFORE_OFFSET = re.compile(r"\b(?:UTC|GMT)(?=[+-]\d)", re.IGNORECASE)
_YEAR_FIRST = re.compile(r"\d{4}[-/.]?\d")
_DAY = r"yesterday|today|(?:last )?(?:mon|tues|wednes|thurs|fri|satur|sun)day|\d{4}-\d\d-\d\d"
_IN_A_QUESTION = re.compile(
    r"(?<!since )(?<![\w.])(?P<ago>(?:\d+(?:\.\d+)?|an?) ?(?:m|mins?|minutes?|h|hrs?|hours?|d|days?) ago)\b"
    rf"|(?:\b(?P<day>{_DAY}),? (?:at |around |about )?|\b(?:at|around|about) )"
    r"(?P<clock>\d{1,2}:\d\d(?: ?[ap]m)?|\d{1,2} ?[ap]m|noon|midnight)\b"
    rf"(?: (?P<zone>UTC|GMT|[+-]\d\d:\d\d|[A-Z][a-z]+/\w+))?(?: (?:on )?(?P<day_after>{_DAY}))?",
    re.IGNORECASE,
)
_CLOCK_SKEW = timedelta(minutes=1)


def parse_time(text: str, now: datetime) -> datetime:
    """A time up to `now`, in UTC. A partial one, such as "3pm" or "monday", means the most recent."""
    typed = " ".join(text.split())
    try:
        moment = _relative(typed.lower(), now) or _absolute(typed, now)
    except (ValueError, OverflowError):
        raise UserError(f"cannot read '{typed}' as a time; {_EXAMPLES}") from None
    if moment > now + _CLOCK_SKEW:
        raise UserError(f"'{typed}' is in the future; it is now {dated(now)}")
    return moment.astimezone(UTC)


def time_named_in(question: str, now: datetime, zone: str = "UTC") -> datetime | None:
    """The earlier moment that a text is about, as in "what happened at 03:12?", by default in `zone`."""
    match = _IN_A_QUESTION.search(question[:2000])
    if match is None:
        return None
    day = match["day"] or match["day_after"] or ""
    try:
        return parse_time(match["ago"] or f"{day} {match['clock']} {match['zone'] or zone}", now)
    except UserError:
        return None


def _relative(text: str, now: datetime) -> datetime | None:
    if text == "now":
        return now
    if _UNIX.fullmatch(text):
        return datetime.fromtimestamp(float(text) / (1000 if len(text.split(".")[0]) == 13 else 1), UTC)
    if re.fullmatch(r"\d{1,7}(?:\.\d+)?", text):
        raise UserError(f"'{text}' could be a time of day or a length of time; {_EXAMPLES}")
    match = _RELATIVE.fullmatch(text)
    length = re.sub(r"^(?:an? )?(?=[a-z]{3})", "1", match[1]) if match else ""
    try:
        return now - parse_duration(length)
    except ValueError:
        return None


def _absolute(typed: str, now: datetime) -> datetime:
    day = _DAY_WORD.search(typed)
    named_zone = _ZONE_NAME.search(typed)
    text = _UTC_BEFORE_OFFSET.sub("", _ZONE_NAME.sub("", _DAY_WORD.sub("", typed)))
    text = re.sub(r"(?i)\bmidnight\b", "00:00", re.sub(r"(?i)\bnoon\b", "12:00", text)).strip()
    if day and text.upper() in ("", "UTC"):
        text = f"00:00 {text}"
    zone = _zone(typed, text, named_zone[0] if named_zone else None, now)
    today = now.astimezone(zone).replace(hour=0, minute=0, second=0, microsecond=0)
    if day:
        return _on(typed, text, today - timedelta(days=_DAYS_BACK[day[1].lower()]))
    # Fill in what was left out from today, or else from an earlier day, week or year.
    readings = [_on(typed, text, today - timedelta(days=days)) for days in (0, 1, 7, 366)]
    past = next((moment for moment in readings if moment <= now + _CLOCK_SKEW), None)
    return past or readings[0]


def _zone(typed: str, text: str, name: str | None, now: datetime) -> tzinfo:
    if name:
        if found := tz.tzlocal() if name == "local" else tz.gettz(name):
            return found
        raise UserError(f"'{name}' is not a time zone; write one like Europe/Berlin, UTC or +02:00")

    def offset(abbreviation: str | None, seconds: int | None) -> tzinfo | None:
        if seconds is None and abbreviation:
            raise UserError(
                f"'{abbreviation}' names different time zones in different places; "
                "write UTC, an offset like -05:00 or a name like America/New_York"
            )
        return None if seconds is None else tz.tzoffset(None, seconds)

    if given := parser.parse(text.upper(), tzinfos=offset).tzinfo:
        return given
    # Briefs print UTC and people think in local time, so a time needs a zone unless the two agree.
    if now.astimezone().utcoffset():
        raise UserError(f"'{typed}' could be UTC or local time; write '{typed} UTC' or '{typed} local'")
    return UTC


def _on(typed: str, text: str, default: datetime) -> datetime:
    orders = (False,) if _YEAR_FIRST.match(text) else (False, True)
    readings = sorted(
        {parser.parse(text.upper(), default=default, dayfirst=order, ignoretz=True) for order in orders}
    )
    if len(readings) > 1:
        first, second = (f"{reading:%Y-%m-%d}" for reading in readings)
        raise UserError(f"'{typed}' could be {first} or {second}; write the date in that form")
    return readings[0].replace(tzinfo=default.tzinfo)
