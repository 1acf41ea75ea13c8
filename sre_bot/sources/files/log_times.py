"""When a line of a log file was written."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, timezone, tzinfo

from sre_bot.summaries.log_events.keys import KEYS
from sre_bot.summaries.log_events.preamble import TIME_STAMP, is_prose, without_colours

_LEAD = 120
"""Characters within which a plain line's time stamp is sought."""
_SKEW = 3600.0
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_NAMED_ZONES = {
    "EST": -5,
    "EDT": -4,
    "CDT": -5,
    "MST": -7,
    "MDT": -6,
    "PST": -8,
    "PDT": -7,
    "CET": 1,
    "CEST": 2,
}

_ISO = re.compile(r"\[?(\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d:?\d\d))")
_LOCAL_ISO = re.compile(
    r"\[?(\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:[.,]\d+)?)(?:\]| (?![-+]\d|[A-Z]{1,3}[CTM]\b))"
)
_FIELD = re.compile(
    rf'(?:"|^| )(?:{"|".join(KEYS["time"])})(?:": ?|=)(?:"([^"]{{8,40}})"|([^\s,}}]{{8,40}}))'
)
_EPOCH = re.compile(r"(1\d{9})\.?(\d{0,9})\b|1\.\d+e\+0?9\b")
_KLOG = re.compile(r"[IWEF](\d\d)(\d\d) (?=\d\d:)")
_STAMP = re.compile(TIME_STAMP)
_PARTS = re.compile(
    r"(?P<date>.*?)[T:_, -]*(?P<hour>\d\d?):(?P<minute>\d\d):(?P<second>\d\d)(?:[.,](?P<fraction>\d+))?"
    r"(?::(?P<milliseconds>\d{3}))?(?: ?(?P<half>[AP])M)? ?(?P<offset>[+-]\d\d:?\d\d)?"
    r" ?(?P<zone>[A-Z]+)? ?(?P<year>\d{4})?$"
)


@dataclass(frozen=True, slots=True)
class Stamp:
    """A time as it was written, which may leave out its zone, its year or its whole date."""

    clock: time
    days: tuple[tuple[int | None, int, int], ...] = ()
    """Each reading of the date, as year, month and day. 01/02/2027 has two."""

    @property
    def has_one_date(self) -> bool:
        return len(self.days) == 1

    def seconds(self, zone: tzinfo | None, before: float) -> float:
        """Epoch seconds of the latest interpretation that is not after `before`.

        The default zone is local.
        """
        zone = self.clock.tzinfo or zone
        if self.has_one_date and (year := self.days[0][0]):
            return datetime.combine(date(year, *self.days[0][1:]), self.clock, zone).timestamp()
        today = datetime.fromtimestamp(before + _SKEW, zone).date()
        dates = [] if self.days else [today, today - timedelta(days=1)]
        for year, month, day in self.days:
            for each in (year,) if year else range(today.year - 4, today.year + 1):
                with suppress(ValueError):
                    dates.append(date(each, month, day))
        readings = [datetime.combine(each, self.clock, zone).timestamp() for each in dates]
        return max((each for each in readings if each <= before + _SKEW), default=min(readings))


def stamp_of(line: str) -> Stamp | float | None:
    """Epoch seconds if the line's time is unambiguous, a `Stamp` if it is partial, or else None."""
    if iso := _ISO.match(line):
        return _read(iso[1])
    if local := _LOCAL_ISO.match(line):
        with suppress(ValueError):
            moment = datetime.fromisoformat(local[1])
            return Stamp(moment.time(), ((moment.year, moment.month, moment.day),))
    line = without_colours(line)
    if line[:1] == "{" or "=" in line[:_LEAD].partition(" ")[0]:
        stamps = (_read(found[1] or found[2]) for found in _FIELD.finditer(line))
        if stamp := next(filter(None, stamps), None):
            return stamp
    if klog := _KLOG.match(line):
        line = f"{_MONTHS[(int(klog[1]) - 1) % 12]} {klog[2]} {line[klog.end() :]}"
    if epoch := _EPOCH.match(line):
        return _read(epoch[0])
    found = _STAMP.search(line, 0, _LEAD)
    if not found or line[:1] in "\t{" or line[:2] == "  " or is_prose(line[: found.start()]):
        return None
    return _read(found[0])


def _read(text: str) -> Stamp | float | None:
    try:
        if iso := _ISO.match(text):
            return datetime.fromisoformat(iso[1]).timestamp()
        if epoch := _EPOCH.fullmatch(text):
            return float(f"{epoch[1]}.{epoch[2]}" if epoch[1] else text)
        parts = _PARTS.match(text)
        return Stamp(_clock(parts), _days(parts["date"], parts["year"])) if parts else None
    except (ValueError, OverflowError):
        return None


def _clock(parts: re.Match[str]) -> time:
    hour = int(parts["hour"]) % 12 + 12 * (parts["half"] == "P") if parts["half"] else int(parts["hour"])
    fraction = (parts["fraction"] or parts["milliseconds"] or "")[:6].ljust(6, "0")
    hours = 0 if parts["zone"] in ("Z", "UTC", "GMT") else _NAMED_ZONES.get(parts["zone"])
    zone: tzinfo | None = None if hours is None else timezone(timedelta(hours=hours))
    if parts["offset"]:
        zone = time.fromisoformat(f"00:00{parts['offset']}").tzinfo
    return time(hour, int(parts["minute"]), int(parts["second"]), int(fraction), zone)


def _days(text: str, year_after: str | None) -> tuple[tuple[int | None, int, int], ...]:
    if not (numbers := [int(number) for number in re.findall(r"\d+", text)]):
        return ()
    readings: list[tuple[int | None, int, int]]
    if month := next((at for at, name in enumerate(_MONTHS, 1) if name in text), None):
        day, *years = [*numbers, *([int(year_after)] if year_after else [])]
        readings = [(_full_year(years[0]) if years else None, month, day)]
    else:
        first, second, third = numbers
        readings = [(_full_year(first), second, third)] if third < 100 else []
        if first < 100:
            readings += [(_full_year(third), first, second), (_full_year(third), second, first)]
    if possible := tuple(dict.fromkeys(filter(_exists, readings))):
        return possible
    raise ValueError(text)


def _full_year(year: int) -> int:
    return year + 2000 if year < 100 else year


def _exists(reading: tuple[int | None, int, int]) -> bool:
    year, month, day = reading
    try:
        return 1970 < date(year or 2000, month, day).year < 3000
    except ValueError:
        return False
