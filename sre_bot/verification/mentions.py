"""Finds the figures, times, ids and quotations in a text, by pattern."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime

from sre_bot.domain.revisions import is_sha
from sre_bot.text.time_units import SECONDS_IN

URL = re.compile(r"https?://[^\s`<>\"]*[^\s`<>.,;:!?)\]'\"]")
CLOCK = "clock"
"""The unit of a time of day, whose value is the seconds since midnight, UTC."""
UNITS: dict[str, tuple[str, float]] = {
    **{name: ("s", size) for name, size in SECONDS_IN.items()},
    **{p + end: ("bytes", 1024.0**n) for n, p in enumerate("KMGT", 1) for end in ("B", "i", "iB")},
    **dict.fromkeys(("byte", "bytes"), ("bytes", 1.0)),
    **dict.fromkeys(("%", "pct", "percent"), ("%", 1.0)),
    **dict.fromkeys(("x", "×", "fold", "times"), ("x", 1.0)),
    **dict.fromkeys(("/s", "rps", "per second"), ("/s", 1.0)),
    "rows": ("rows", 1.0),
    "k": ("", 1e3),
    "M": ("", 1e6),
}
"""Each unit's base unit, and its size in that."""
_UNIT = "|".join(UNITS)
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_MONTH = rf"(?:{'|'.join(_MONTHS)})(?:uary|ruary|ch|il|e|y|ust|tember|ober|ember)?\b"
_DATE = rf"\d{{4}}-\d\d-\d\d|(?:\d\d? {_MONTH}|{_MONTH} \d\d?\b(?!:))(?:,? 20\d\d\b)?"
_CLOCK = r"(?P<clock>[0-2]?\d(?::[0-5]\d){1,2})(?:\.\d+)?(?!\d)(?: ?(?P<half>[ap]m)\b)?(?:Z\b|\+00:?00)?"
_TIME = re.compile(rf"(?<![\w:/])(?=\w)(?P<date>{_DATE})?(?:(?:T|,? |,? at )??{_CLOCK}|(?(date)|(?!)))")
_SPELT = "no|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
_DIGITS = r"\d{1,3}(?:,\d{3}){1,5}(?:\.\d+)?|\d{1,18}(?:\.\d+)?(?:e[+-]\d\d)?"
_FIGURE = re.compile(
    r"(?<![\w.])(?:1 in (?P<odds>[1-9]\d{0,2})(?![.,]\d| ?(?:[smh]|sec\w*|min\w*|hours?)\b)"
    rf"|(?:(?P<digits>{_DIGITS})|(?P<spelt>{_SPELT})(?=[ -]))"
    rf"(?:[ -]?(?P<unit>{_UNIT})|(?=[–-][\d.,]+ ?(?P<shared>{_UNIT})\b))?)(?!\w|\.\d)(?= (?P<word>\w+)|)",
    re.ASCII,
)
_QUOTE = re.compile(r"`+([^`]+)`+|(?<!\w)[\"“]([^\"“”`]+?)[.,]?[\"”]")
_WORD = re.compile(r"(?<![\w/%])[#/]?\w[\w./@+-]*(?<=\w)(?:(?<=[a-z]):\d+\b)?")
_MEASURES = re.compile(rf"(?:\d++(?:\.\d++)?+(?:e[+-]\d\d)?(?:-?(?:{_UNIT}))?(?:[-/]|$))++[A-Za-z/-]*")
_JARGON = re.compile(r"(?i)(?:[1-5]xx|p\d\d+|k8s|s3|ipv[46]|e\.g|i\.e|n\+1|\d+(?:st|nd|rd|th))(?:[-/].*)?s?")
_ID = re.compile(r"\d|_|^/|\w/.+/|\w\w\.[A-Za-z]\w|[a-z][A-Z]\w*[a-z][A-Z]|\w(?:Error|Exception|Killed)$")


@dataclass(frozen=True)
class Figure:
    face: float
    unit: str = ""
    size: float = 1
    text: str = ""
    margin: float = 0
    """How far from `face` a value may be and still be written this way."""
    word: str = ""
    """The word after a count: `users` in "424 users"."""
    day: int = 0
    """For a time, the day of the year, or 0 if unknown."""

    @classmethod
    def at(cls, time: datetime) -> "Figure":
        time = time.astimezone(UTC) if time.tzinfo else time
        return cls(time.hour * 3600 + time.minute * 60 + time.second, CLOCK, day=_day(time.month, time.day))

    def __str__(self) -> str:
        return self.text

    @property
    def value(self) -> float:
        return self.face * self.size

    def is_reading_of(self, known: "Figure") -> bool:
        if (self.unit and known.unit) or CLOCK in (self.unit, known.unit):
            is_same_day = self.day == known.day or (":" in self.text and not (self.day and known.day))
            faces = [known.value / self.size] if self.unit == known.unit and is_same_day else []
        else:
            faces = [known.face, known.value / self.size, known.face * (100 if self.unit == "%" else 1)]
        # A status code is never rounded: 500 does not match 503.
        is_code = known.text.isdigit() and 100 <= known.face < 600 and self.text.isdigit()
        return any(abs(abs(face) - self.face) <= (0 if is_code else self.margin * 1.000001) for face in faces)


Mention = str | Figure
"""A `str` is an id, a path, a URL or a quotation."""


def read_mentions(text: str, is_data: bool = False) -> tuple[list[str], list[Figure]]:
    """The names and figures in a text. With `is_data`, figures inside quotations count too."""
    names: list[str] = []

    def quote(match: re.Match[str]) -> str:
        inside = (match[1] or match[2]).strip()
        if is_data or _FIGURE.fullmatch(inside) or _TIME.fullmatch(inside):
            return f" {inside} "
        names.append(inside)
        return " § "

    def word(match: re.Match[str]) -> str:
        if not (is_sha(match[0]) or (_ID.search(match[0]) and not _MEASURES.fullmatch(match[0]))):
            return match[0]
        if not _JARGON.fullmatch(match[0]):
            names.append(match[0])
        return "§"

    text = URL.sub(word, _QUOTE.sub(quote, text))
    rest = _WORD.sub(word, _TIME.sub(" § ", text))
    return names, [*map(_figure, _FIGURE.finditer(rest)), *map(_time, _TIME.finditer(text))]


def _figure(match: re.Match[str]) -> Figure:
    if odds := int(match["odds"] or 0):
        return Figure(100 / odds, "%", 1, match[0], 100 / odds - 100 / (odds + 0.5))
    digits = (match["digits"] or str(_SPELT.split("|").index(match["spelt"]))).replace(",", "")
    # "503s" is a plural more often than a time.
    written = "" if re.fullmatch(r"[45]\d\ds", match[0]) else match["unit"] or match["shared"] or ""
    face, (unit, size) = float(digits), UNITS.get(written, ("", 1))
    # Trailing zeros allow rounding by up to 5%: 540 matches 539, but 500 does not.
    zeros = 10.0 ** (len(digits) - len(digits.rstrip("0"))) if digits.isdigit() else 0
    margin = max(10.0 ** -len(digits.partition(".")[2]) / 2, min(zeros / 2, face * 0.05))
    # MB may mean MiB, which is 5% more.
    margin += face * 0.05 if re.fullmatch("[KMGT]B", written) else 0
    return Figure(face, unit, size, match[0], margin, "" if unit else (match["word"] or "").lower())


def _day(month: int, day: int) -> int:
    return sum((31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30)[: month - 1]) + day


def _time(match: re.Match[str]) -> Figure:
    numbers = [int(number) for number in re.findall(r"\d+", match["date"] or "")]
    month = re.search(_MONTH, match[0])
    day = _day(_MONTHS.index(month[0][:3]) + 1, numbers[0]) if month else _day(*numbers[1:]) if numbers else 0
    hour, minute, second, *_ = (*map(int, (match["clock"] or "0:00").split(":")), 0)
    hour = hour % 12 + 12 * (match["half"] == "pm") if match["half"] else hour
    step = {0: 86_400, 1: 60, 2: 1}[(match["clock"] or "").count(":")]
    # 12:05 may be rounded or truncated, so it matches from 12:04:30 up to 12:06.
    return Figure(hour * 3600 + minute * 60 + second + step / 4, CLOCK, 1, match[0], step * 0.749, day=day)
