"""Whether the things that a sentence mentions are in the grounds that it cites."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, permutations

from sre_bot.investigation.checking.figures import Amount, Figure
from sre_bot.investigation.checking.grounds import Grounds, Row, read_row, whole
from sre_bot.investigation.checking.mentions import Mentions
from sre_bot.investigation.checking.times import Time

_FEW = 4
_ROUNDED_OPERANDS = 0.01
_ELLIPSIS = re.compile(r"\.\.\.|…|<\w+>|\*")
_PAIR = re.compile(r"([\w.]+) ?(?:=|: ?) ?['\"]?([\w.:/-]+)['\"]?")
_STATISTICS = {
    "mean": re.compile(r"averag|avg|mean|typical|usual|normal|baseline"),
    "median": re.compile(r"median|typical|usual|normal|baseline"),
}
_CHANGE = re.compile(
    r"\b(?:up|down|by|more|less|fewer|higher|lower|above|below|increas|decreas|drop|r[io]se|fell|fall|gr[eo]w"
    r"|jump|cut|reduc|slower|faster|climb)|\+"
)
_INTERVAL = re.compile(
    r"\b(?:after|before|later|earlier|ago|since|for|over|within|apart|last(?:ed|ing)?|past|span\w*|prior|old"
    r"|in|ahead|between|took|gap|across|window|preced\w+|follow\w+)\b"
)


def has_quote(quote: str, grounds: Sequence[Grounds]) -> bool:
    """Parts may be left out with an ellipsis, and a function may be named with empty brackets."""
    parts = [part.strip().removesuffix("()").strip(" ,;") for part in _ELLIPSIS.split(quote)]
    if all(any(ground.has(part) for ground in grounds) for part in parts if part):
        return True
    # `status=500` may be a column and its value, and `deployment/checkout` a kind and a name.
    if pair := _PAIR.fullmatch(quote):
        return any(pair[2].lower() in map(str.lower, _values(ground, pair[1])) for ground in grounds)
    route = re.fullmatch(
        r"(?:GET|POST|PUT|PATCH|DELETE) (\S+)|(?:deploy(?:ment)?|pod|svc|service)/(\S+)", quote
    )
    return route is not None and has_quote(route[1] or route[2], grounds)


def has_name(name: str, grounds: Sequence[Grounds]) -> bool:
    if name.startswith("#") and name[1:].isdecimal():
        return any(ground.has(name[1:]) for ground in grounds)
    if has_quote(name, grounds):
        return True
    parts = name.split("/")
    return len(parts) == 2 and all(re.search(r"[\d_]", part) and has_name(part, grounds) for part in parts)


def _values(ground: Grounds, column: str) -> Iterator[str]:
    for name, values in zip(ground.table.column_names, ground.table.columns, strict=True):
        if name.lower() == column.lower():
            yield from map(str, values.to_pylist())


class Reading:
    """The figures and times that one sentence could fairly have taken from its grounds."""

    def __init__(self, text: str, mentions: Mentions, grounds: Sequence[Grounds]) -> None:
        self._text = text.lower()
        self._mentions = mentions
        self._grounds = grounds
        self._rows = {ground: ground.rows or self._singled_out(ground) for ground in grounds}
        rows = [row for ground in grounds for row in (ground.told, *self._rows[ground])]
        self._times = [time for row in rows for time in row.times]
        self._times += [time for ground in grounds for time in ground.span]
        self._amounts = [amount for row in rows for amount in row.amounts]

    def has_time(self, time: Time) -> bool:
        return time.is_among(self._times)

    def missing_figures(self) -> list[Figure]:
        if not self._mentions.figures:
            return []
        known = [*self._amounts, *(amount for ground in self._grounds for amount in self._summaries(ground))]
        missing = [figure for figure in self._mentions.figures if not any(map(figure.matches, known))]
        # What was worked out may be worked with in turn, as a sum is in its share of a total.
        for _ in range(2):
            stated = [figure.readings[-1] for figure in self._mentions.figures if figure not in missing]
            missing = [figure for figure in missing if not self._is_derived(figure, stated)]
        return missing

    def _is_derived(self, figure: Figure, stated: Sequence[Amount]) -> bool:
        kinds = {reading.kind for reading in figure.readings}
        if any(figure.matches(result) for pair in permutations(stated, 2) for result in _sums(*pair)):
            return True
        pairs = list(permutations(stated, 2))
        # A sentence that gives both operands is held to them.
        if not any(one.kind == other.kind for one, other in pairs):
            pairs += [pair for ground in self._grounds for pair in self._comparable(ground)]
        ratios = (ratio for pair in pairs for ratio in self._ratios(*pair) if ratio.kind in kinds)
        if any(figure.matches(ratio, _ROUNDED_OPERANDS) for ratio in ratios):
            return True
        return "time" in kinds and any(map(figure.matches, self._intervals()))

    def _singled_out(self, ground: Grounds) -> list[Row]:
        """The rows of a long result that the sentence picks out by an id or a quotation."""
        if ground.is_short:
            return []
        found = (ground.rows_with(whole(text)) for text in (*self._mentions.names, *self._mentions.quotes))
        return [read_row(ground.record(index)) for rows in found if len(rows) <= _FEW for index in rows]

    def _names(self, label: str) -> bool:
        return len(label) > 1 and label.lower() in self._text

    def _meant(self, ground: Grounds) -> list[Row]:
        """The rows that the sentence names, or all of a few."""
        rows = self._rows[ground]
        shared = set.intersection(*(set(row.labels) for row in rows)) if rows else set()
        named = [row for row in rows if any(map(self._names, set(row.labels) - shared))]
        return named if 0 < len(named) <= _FEW else rows if len(rows) <= _FEW else []

    def _summaries(self, ground: Grounds) -> Iterator[Amount]:
        for statistics in ground.columns.values():
            for name, amount in statistics.items():
                if name not in _STATISTICS or _STATISTICS[name].search(self._text):
                    yield amount
        for column, counts in ground.groups.items():
            if self._names(column.rstrip("s").rpartition("_")[2]):
                yield Amount(len(counts), "count")
            for label, count in counts.items():
                if self._names(label) or (len(counts) <= 2 and count > 1):
                    yield Amount(count, "count")
        meant = self._meant(ground)
        for name, statistics in ground.columns.items():
            if len(meant) > 1 and statistics["sum"].kind in ("count", "bare"):
                yield Amount(sum(row.measures[name].face for row in meant if name in row.measures), "count")

    def _comparable(self, ground: Grounds) -> Iterator[tuple[Amount, Amount]]:
        """Numbers whose ratio means something: two of a row or of a column, or a part and its whole."""
        meant = self._meant(ground)
        for row in meant:
            yield from permutations(row.measures.values(), 2)
        for name, statistics in ground.columns.items():
            values = [row.measures[name] for row in meant if name in row.measures]
            yield from permutations(values, 2)
            if statistics["sum"].kind in ("count", "bare"):
                yield from ((value, statistics["sum"]) for value in values)
            if not meant:
                yield from ((statistics["max"], statistics[base]) for base in ("min", "median", "first"))
        rows = Amount(ground.table.num_rows, "count")
        for counts in ground.groups.values():
            yield from (
                (Amount(count, "count"), rows) for label, count in counts.items() if self._names(label)
            )

    def _ratios(self, part: Amount, base: Amount) -> Iterator[Amount]:
        if not base.value:
            return
        ratio = part.value / base.value
        if base.kind == "time" and part.kind in ("count", "bare"):
            yield Amount(ratio, "rate")
        elif part.kind == base.kind or "bare" in (part.kind, base.kind):
            yield Amount(ratio, "times")
            if ratio <= 1:
                yield Amount(100 * ratio, "percent")
            if _CHANGE.search(self._text):
                yield Amount(100 * abs(ratio - 1), "percent")

    def _intervals(self) -> Iterator[Amount]:
        if not _INTERVAL.search(self._text):
            return
        stated = [time for time in self._mentions.times if self.has_time(time)]
        landmarks = [time for ground in self._grounds for time in self._landmarks(ground)]
        pairs: Iterable[tuple[Time, Time]] = combinations(landmarks, 2)
        if stated:
            # A stated time stands for the exact ones that it was shortened from.
            exact = [time for time in landmarks if any(own.is_among([time]) for own in stated)]
            ends = [*stated, *exact] if len(stated) > 1 else landmarks
            pairs = ((one, other) for one in (*stated, *exact) for other in ends)
        for one, other in pairs:
            if seconds := one.until(other):
                # Whole minutes and days are counted down as often as they are rounded.
                lengths = (seconds, seconds // 60 * 60, seconds // 86400 * 86400)
                yield from (Amount(length, "time") for length in lengths if length)

    def _landmarks(self, ground: Grounds) -> list[Time]:
        if ground.evidence is None:
            return ground.told.times
        own = [time for row in self._meant(ground) for time in row.times]
        return list(
            dict.fromkeys(own or [*ground.span, *(ground.told.times if not ground.is_short else ())])
        )[:24]


def _sums(one: Amount, other: Amount) -> Iterator[Amount]:
    if one.kind == other.kind or {one.kind, other.kind} == {"count", "bare"}:
        yield Amount(one.value + other.value, one.kind)
        yield Amount(one.value - other.value, one.kind)
