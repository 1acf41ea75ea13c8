"""The rows of `sre.spans` as trees, held in arrays that have one item for each span."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from sre_bot.domain.topology import Edge
from sre_bot.summaries.groups import Ids, encode, group_rows, pair
from sre_bot.summaries.series import Floats, epoch_seconds

Flags = NDArray[np.bool_]
NONE = -1
"""In place of an index: no parent, or no callee."""


class Forest:
    def __init__(self, spans: pa.Table) -> None:
        """There must be at least one span, and each must have its ids, service, time and duration."""
        self._table = spans
        self.trace = self._ids("trace_id")
        kept, self.parent = self._linked()
        if len(kept) < len(spans):
            self._table, self.trace = spans.take(kept), self.trace[kept]
        self.operation = self._ids("operation")
        self.start = epoch_seconds(self._table["time"])
        self.seconds: Floats = np.maximum(self._table["duration_ms"].to_numpy() / 1000, 0)
        self.failed: Flags = self.column("error").cast(pa.bool_()).fill_null(False).to_numpy()
        names, ids = encode(pa.chunked_array([*self._text("service").chunks, *self._text("peer").chunks]))
        self.names: list[str] = names.to_pylist()
        """The names of both services and peers, indexed by id."""
        self.service, self._peer = np.split(ids, 2)
        began = np.full(self.trace.max() + 1, np.inf)
        np.minimum.at(began, self.trace, self.start)
        self.time: Floats = began[self.trace]
        """When the span's trace began, so that no trace lies on both sides of an onset."""
        self._turn = np.argsort(np.argsort(began, kind="stable"))[self.trace]

    def __len__(self) -> int:
        return len(self._table)

    def column(self, name: str) -> pa.ChunkedArray:
        present = name in self._table.column_names
        return self._table[name] if present else pa.chunked_array([pa.nulls(len(self))])

    def value(self, name: str, span: int) -> str | None:
        return self.column(name)[span].as_py() or None

    @cached_property
    def step(self) -> Ids:
        """An id for each span's (service, operation) pair."""
        return pair(self.service, self.operation)

    @cached_property
    def step_count(self) -> int:
        return int(self.step.max()) + 1

    @cached_property
    def children(self) -> Ids:
        """The spans that have a parent."""
        return np.flatnonzero(self.parent != NONE)

    @cached_property
    def served(self) -> Ids:
        """The spans whose parent is in another service."""
        crosses: Flags = self.service[self.children] != self.service[self.parent[self.children]]
        return self.children[crosses]

    @cached_property
    def entry(self) -> Ids:
        """The span at which the request entered this span's service."""
        above = np.where(self.parent == NONE, np.arange(len(self)), self.parent)
        above[self.served] = self.served
        return _tops(above)

    @cached_property
    def callee(self) -> Ids:
        """For a span that is one call to another entity, that entity."""
        outgoing = self.has("kind", "client", "producer")
        # Without kinds, a call is a span within a service whose only child is in another.
        inner = self.has("kind", None) & (self.entry != np.arange(len(self)))
        only_child = np.bincount(self.parent[self.children], minlength=len(self)) == 1
        answers = self.served[(outgoing | (inner & only_child))[self.parent[self.served]]]
        calls = self.parent[answers]
        # A call that was never answered still names its peer, and other calls show which service that is.
        known_as = np.arange(len(self.names))
        known_as[self._peer[calls]] = self.service[answers]
        named = np.array([bool(name) for name in self.names])[self._peer]
        wraps_call = self.sum_over_children(outgoing) > 0
        callee = np.where(outgoing & named & ~wraps_call, known_as[self._peer], NONE)
        callee[calls] = self.service[answers]
        return np.where(callee == self.service, NONE, callee)

    @cached_property
    def calls(self) -> set[Edge]:
        made = np.flatnonzero(self.callee != NONE)
        callers = np.append(self.service[made], self.service[self.parent[self.served]])
        callees = np.append(self.callee[made], self.service[self.served])
        pairs = np.unique(callers * len(self.names) + callees)
        return {
            (self.names[one], self.names[other])
            for one, other in zip(*np.divmod(pairs, len(self.names)), strict=True)
        }

    @cached_property
    def own_seconds(self) -> Floats:
        """The part of each span in which none of its children ran."""
        waited = self.children[~self.has("kind", "consumer")[self.children]]
        # Most spans are an only child, and those need no order.
        is_only = np.bincount(self.parent[waited], minlength=len(self))[self.parent[waited]] == 1
        several = waited[~is_only]
        waited = np.append(waited[is_only], several[np.lexsort((self.start[several], self.parent[several]))])
        parent = self.parent[waited]
        begins = self.start[waited] - self.start[parent]
        # Another service's clock may be skewed, so only there may a child seem to lie outside its parent.
        limit = np.where(self.service[waited] == self.service[parent], self.seconds[parent], np.inf)
        ends = np.maximum(np.minimum(begins + self.seconds[waited], limit), begins)
        # Lay the parents end to end on one time axis, so that one running maximum merges all overlaps.
        first = np.diff(parent, prepend=NONE) != 0
        family = np.cumsum(first) - 1
        ends, begins = ends - begins[first][family], begins - begins[first][family]
        lengths = np.zeros(int(first.sum()))
        np.maximum.at(lengths, family, ends)
        offset = (np.cumsum(lengths) - lengths)[family]
        covered = np.diff(np.maximum.accumulate(ends + offset), prepend=0)
        covered = np.minimum(covered, ends - begins)
        own: Floats = np.maximum(self.seconds - np.bincount(parent, covered, len(self)), 0)
        return own

    @cached_property
    def whole(self) -> Flags:
        """Whether the span's trace is complete, with no missing parent."""
        orphans = (self.parent == NONE) & pc.not_equal(self._text("parent_id"), "").fill_null(
            False
        ).to_numpy()
        return ~np.isin(self.trace, self.trace[orphans])

    def has(self, name: str, *values: str | None) -> Flags:
        flags: Flags = pc.is_in(self._text(name), pa.array(values, pa.string())).to_numpy()
        return flags

    def sum_over_children(self, values: Flags) -> Floats:
        return np.bincount(self.parent[self.children], values[self.children], len(self)).astype(np.float64)

    def above(self, spans: Ids) -> Flags:
        """Marks every ancestor of these spans."""
        marked = np.zeros(len(self), np.bool_)
        while len(spans):
            spans = np.unique(self.parent[spans])
            spans = spans[(spans != NONE) & ~marked[spans]]
            marked[spans] = True
        return marked

    def grouped(self, spans: Ids, *columns: Ids) -> Iterator[Ids]:
        """These spans by their values in the columns, each group in order of time and trace."""
        spans = spans[np.argsort(self._turn[spans] * len(self) + spans)]
        return (spans[rows] for rows in group_rows([column[spans] + 1 for column in columns]))

    def _text(self, name: str) -> pa.ChunkedArray:
        return self.column(name).cast(pa.string())

    def _ids(self, name: str) -> Ids:
        return encode(self.column(name))[1]

    def _linked(self) -> tuple[Ids, Ids]:
        """The rows left after dropping duplicate spans, and the index of each one's parent among them."""
        names, ids = encode(
            pa.chunked_array([*self._text("span_id").chunks, *self._text("parent_id").chunks])
        )
        # A trace's spans are adjacent, so sorting is more cache-friendly here than hashing.
        own, wanted = (self.trace * len(names) + part for part in np.split(ids, 2))
        known, first = np.unique(own, return_index=True)
        is_kept = np.bincount(first, minlength=len(own)) > 0
        wanted = wanted[is_kept]
        at = np.minimum(np.searchsorted(known, wanted), len(known) - 1)
        parent = np.where(known[at] == wanted, (np.cumsum(is_kept) - 1)[first[at]], NONE)
        # Spans that name each other as parents never reach a root.
        tops = _tops(np.where(parent == NONE, np.arange(len(parent)), parent))
        return np.flatnonzero(is_kept), np.where(parent[tops] == NONE, parent, NONE)


def _tops(above: Ids) -> Ids:
    """The root of each item's chain, found by pointer jumping. A root is its own `above`."""
    for _ in range(len(above).bit_length()):
        further = above[above]
        if np.array_equal(further, above):
            break
        above = further
    return above
