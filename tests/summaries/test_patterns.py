import random

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sre_bot.summaries.patterns import find_patterns


def templates_of(lines):
    found = find_patterns(pa.array(lines, pa.string()))
    return [found.templates[index] for index in found.ids]


def names(count):
    pick = random.Random(1)
    return ["".join(pick.choices("abcdefgh", k=6)) for _ in range(count)]


@pytest.mark.parametrize(
    "lines",
    [
        ["took 12 ms", "took 3400.5 ms"],
        [
            "order 54eea502-9834-4af8-97b7-01a2536fa17f paid",
            "order abcdefab-cdef-4af8-aaaa-01a2536fa17f paid",
        ],
        ["peer 10.0.0.1:80 left", "peer 10.20.0.7:8080 left"],
        ["ids [1, 2, 3]", "ids [4]"],
        [f"user {name} signed in" for name in names(50)],
        [f'{{"event":"login","user":"{name}","ok":"yes"}}' for name in names(50)],
    ],
)
def test_lines_that_differ_only_in_values_share_a_pattern(lines):
    assert len(set(templates_of(lines))) == 1


@pytest.mark.parametrize(
    ("common", "rare"),
    [
        ("payment accepted for user {}", "payment corrupted for user bob"),
        ("GET /cart 200 for {} today", "GET /cart 503 for bob today"),
        ("request by {} done status=200", "request by bob done status=500"),
    ],
)
def test_a_rare_line_is_not_merged_into_a_similar_common_one(common, rare):
    *others, last = templates_of([*map(common.format, names(300)), rare])
    assert len(set(others)) == 1
    assert last not in others


@given(st.lists(st.none() | st.text(max_size=30), max_size=30))
def test_every_line_gets_a_pattern_and_equal_lines_the_same(lines):
    found = templates_of(lines + lines)
    assert len(found) == 2 * len(lines)
    assert found[: len(lines)] == found[len(lines) :]
