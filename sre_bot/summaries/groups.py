"""Grouping rows by the values in their columns."""

from collections.abc import Sequence
from functools import reduce

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

Ids = NDArray[np.int64]


def encode(values: pa.Array | pa.ChunkedArray) -> tuple[pa.Array, Ids]:
    """The distinct values as text, with null as "", and each row's index among them."""
    text = pc.fill_null(values.cast(pa.large_string()), "")
    encoded = (text.combine_chunks() if isinstance(text, pa.ChunkedArray) else text).dictionary_encode()
    return encoded.dictionary, encoded.indices.to_numpy().astype(np.int64)


def pair(first: Ids, second: Ids) -> Ids:
    """Numbers the distinct pairs from zero, in the order they first appear."""
    combined = pa.array(first.astype(np.int64) * (int(second.max()) + 1) + second)
    ids: Ids = combined.dictionary_encode().indices.to_numpy().astype(np.int64)
    return ids


def group_rows(columns: Sequence[Ids], times: NDArray[np.float64] | None = None) -> list[Ids]:
    """The rows of each combination of ids, oldest first when there are times."""
    if not len(columns[0]):
        return []
    group = reduce(pair, columns)
    # NumPy sorts integers of up to 16 bits in linear time.
    group = group.astype(np.promote_types(*map(np.min_scalar_type, (group.min(), group.max()))))
    order = np.argsort(group, kind="stable") if times is None else np.lexsort((times, group))
    return np.split(order, np.flatnonzero(np.diff(group[order])) + 1)
