"""Finds the cell that each value typed in a claim came from, or the cells that it was worked out from."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, combinations, groupby

from sre_bot.text.safe import ADDRESS
from sre_bot.verification.commands import is_command, resources
from sre_bot.verification.knowledge import Knowledge
from sre_bot.verification.mentions import CLOCK, Figure, Mention, read_mentions
from sre_bot.verification.references import Reference
from sre_bot.verification.rows import Cell, Row, names_column, names_label

_FEW_OPERANDS = 40
_DAY = 86_400

Traced = dict[Mention, list[Cell] | None]
"""The cells behind each value. An empty list means that it needs none, and None that it is unsupported."""


@dataclass(frozen=True)
class Statement:
    """A claim's own words, and the values typed in them."""

    words: str
    values: Sequence[Mention] = ()

    def without(self, value: Mention) -> "Statement":
        return Statement(self.words.replace(str(value), " "), [one for one in self.values if one != value])

    def states(self, row: Row, column: str) -> bool:
        is_label = column in row.labels and names_label(self.words, row.labels[column])
        return is_label or any(column in row.columns_with(one) for one in self.values)

    def keys(self, row: Row) -> dict[Mention, str]:
        """The labels, ids and times in the claim that identify this row, each with its column."""
        # `kind` is left out, since a sentence about any change may say "deploy".
        labels = {one: name for name, one in row.labels.items() if names_label(self.words, one)}
        ids = {one: name for one in filter(_is_key, self.values) for name in row.columns_with(one)}
        return {key: name for key, name in (ids | labels).items() if name not in ("", "kind")}

    def rivals(self, rows: Sequence[Row]) -> dict[Row, list[Row]]:
        """For each row, the other rows that the claim identifies better."""
        keys = {row: self.keys(row) for row in rows}

        def outranks(other: Row, row: Row) -> bool:
            columns = (name for key, name in keys[other].items() if key not in keys[row])
            is_told_apart = any(row.labels.get(name) or row.cells.get(name) for name in columns)
            return (
                keys[row].keys() < keys[other].keys()
                and is_told_apart
                and row.cells.keys() == other.cells.keys()
            )

        return {row: [other for other in rows if outranks(other, row)] for row in rows}

    def fit(self, row: Row) -> int:
        """How many words the claim and the row share.

        Only five letters count, so that endings do not matter.
        """
        words = (re.findall(r"\w[\w.:-]+\w", text.lower()) for text in (row.text, self.words))
        return len(set.intersection(*({word[:5] for word in each} for each in words)))

    def find(self, value: Mention, rows: Sequence[Row]) -> Cell | None:
        """The cell that best matches the value.

        A row is rejected if the rest of the claim is about another row.
        """
        rest = self.without(value)
        # If a result has a `members` column, "4 members" must match that, and not the result's "4 rows".
        word = value.word if isinstance(value, Figure) else None
        held = {row.cites for row in rows if word in row.measures}
        open_rows = (row for row in rows if row.measures or row.cites not in held)
        found = [Cell(row, column) for row in open_rows for column in rest._columns_meant(value, row)]
        rivals = rest.rivals(rows) if found else {}
        placed = [
            Cell(row, column)
            for row, column in found
            if not rivals[row]
            or (column and any(rest.states(rival, column) for rival in rivals[row]))
            or _is_extreme(row, column, rows)
        ]
        return max(placed, key=rest._preference, default=None)

    def _preference(self, cell: Cell) -> tuple[bool, int, bool]:
        return cell.column != "", self.fit(cell.row), names_column(self.words, cell.column)

    def _columns_meant(self, value: Mention, row: Row) -> list[str]:
        """The columns that hold the value.

        "424 users" and "the disk is at 93%" must match the column named.
        """
        if not (columns := row.columns_with(value)) or isinstance(value, str):
            return columns
        named = [name for name in row.cells if names_column(self.words, name)]
        alike = [name for name, known in row.measures.items() if known.unit == value.unit != ""]
        meant = [name for name in row.measures if value.word in (name, name.partition("_")[0])]
        meant = meant or [name for name in alike if name in named and not self.states(row, name)]
        # A cell with no unit can match any unit, unless the row has a column in that unit.
        columns = [name for name in columns if name in alike or not alike or name not in row.measures]
        return [name for name in columns if not meant or any(one in name for one in meant) or name in named]


def _is_key(value: Mention) -> bool:
    return isinstance(value, str) or value.unit == CLOCK


def _is_extreme(row: Row, column: str, rows: Sequence[Row]) -> bool:
    """Whether the cell is its series' highest or lowest.

    Claims often pair a peak with the time that the rise began, which is in another row.
    """
    series = [one.measures.get(column) for one in rows if (one.cites, one.labels) == (row.cites, row.labels)]
    values = sorted(one.face for one in series if one and one.unit != CLOCK)
    return len(values) > 2 and row.cells.get(column) in (values[0], values[-1])


def trace(words: str, references: Sequence[Reference], known: Knowledge) -> Traced:
    names, figures = read_mentions(words)
    # Names such as `dev-ada` look like words, but some result has them as a label.
    if hyphenated := re.findall(r"\w+(?:-\w+)+", words):
        labels = chain.from_iterable(row.labels.items() for row in chain(*known.everywhere()))
        names += [label for column, label in labels if label in hyphenated and column != "service"]
    names = list(dict.fromkeys([*names, *ADDRESS.findall(words)]))
    if not (names or figures):
        return {}
    rows = list(dict.fromkeys(row for one in references for row in known.cited_rows(one, names)))
    results = known.results(one.number for one in references)
    rows += [Row({"": part}, one.cites) for one in results for part in one.conditions()]
    # A number in words is usually the model's own count, so it is checked only if a column has that name.
    columns = {name for row in rows for name in row.measures}
    figures = [one for one in figures if one.unit or one.text[0].isdigit() or one.word in columns]
    said = Statement(words, [*names, *figures])
    is_cited = any(not one.number for one in references) or any(not one.is_empty for one in results)
    traced = {value: _source(value, said, rows, known, is_cited) for value in said.values}
    # Percentages go last, since they may be derived from a total that is itself derived.
    for figure in sorted((one for one in figures if traced[one] is None), key=lambda one: one.unit == "%"):
        stated = [Figure.at(known.now), *(one for one in figures if traced[one] is not None)]
        used = [Row({"now": known.now}), *(cell.row for one in figures for cell in traced[one] or ())]
        is_plain = any(_follows(figure, *pair) for pair in combinations(stated, 2))
        traced[figure] = [] if is_plain else next(_operands(figure, said, rows, used), None)
    return traced


def _source(
    value: Mention, said: Statement, rows: list[Row], known: Knowledge, is_cited: bool
) -> list[Cell] | None:
    if found := said.find(value, rows):
        return [found]
    if isinstance(value, str) and is_command(value):
        return [] if all(known.has(name, exactly=True) for name in resources(value)) else None
    if _is_key(value) and any(row.columns_with(value) for row in known.given):
        return []
    # The cited result has this value in another row, so the claim is wrong rather than miscited.
    if any(row.columns_with(value) for row in rows):
        return None
    # Almost any number occurs in some result, so an uncited row must also share words with the claim.
    rest = said.without(value)
    shared = is_cited + 1 if isinstance(value, Figure) else is_cited and bool(re.search(r"\w", rest.words))
    others = (said.find(value, each) for each in known.everywhere(value if isinstance(value, str) else None))
    if found := next((one for one in others if one and rest.fit(one.row) >= shared), None):
        rows += [found.row] if found.row.cites else []
    return [found] if found else None


def _operands(figure: Figure, said: Statement, rows: list[Row], used: list[Row]) -> Iterator[list[Cell]]:
    """The cells from which a figure can be derived.

    It may be a column's total, a combination of two cells of a row, or the time between two rows.
    """
    named = [row for row, rivals in said.rivals(rows).items() if not rivals]
    for cites, [first, *others] in chain(*(groupby(each, lambda row: row.cites) for each in (named, rows))):
        for column, part in first.measures.items():
            total = sum(row.measures[column].face for row in (first, *others) if column in row.measures)
            if part.unit != CLOCK and total != part.face and figure.is_reading_of(replace(part, face=total)):
                name = f"total_{column}"
                yield [Cell(Row({"unit": first.cells.get("unit"), name: total}, cites), name)]
    cells = [(Cell(row, name), a) for row in dict.fromkeys(used + named) for name, a in row.figures]
    for (one, a), (other, b) in combinations(cells if figure.unit and len(cells) <= _FEW_OPERANDS else (), 2):
        is_pair = one.row is other.row and any(names_column(said.words, each.column) for each in (one, other))
        if a.unit == CLOCK:
            are_named = said.keys(one.row) and said.keys(other.row)
            is_pair = one.row is other.row or one.row in used or other.row in used or bool(are_named)
        if a.unit == b.unit and is_pair and _follows(figure, a, b):
            # "96% fail" and "96% succeed" follow from the same cells, so the share itself is shown.
            share = Row({"share_pct": 100 * min(a.value, b.value) / max(a.value, b.value, 1e-9)})
            yield [one, other, Cell(share, "share_pct")] if figure.unit == "%" else [one, other]


def _follows(figure: Figure, a: Figure, b: Figure) -> bool:
    """Whether it is the time between the two, or their share, ratio, difference or sum."""
    low, high = sorted((a.value, b.value) if a.unit == b.unit else (a.face, b.face))
    results = []
    if a.unit == b.unit == CLOCK:
        length = a.value - b.value + _DAY * (a.day - b.day if a.day and b.day else 0)
        # Either may be the earlier, across midnight or the new year.
        results = [Figure(one % (_DAY * 365 if a.day and b.day else _DAY), "s") for one in (length, -length)]
    elif low > 0 and CLOCK not in (a.unit, b.unit):
        share, ratio = 100 * low / high, high / low
        results = [Figure(share, "%"), Figure(100 - share, "%"), Figure(ratio, "x"), Figure(ratio // 1, "x")]
        results += [Figure(high - low, a.unit), Figure(high + low, a.unit)]
    return any(figure.unit in ("", one.unit) and figure.is_reading_of(one) for one in results)
