"""Reads the entries of one log file within a range of time, without reading the rest of a big one."""

import gzip
import io
import os
import re
import tempfile
import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import tzinfo
from itertools import compress, pairwise
from operator import attrgetter
from pathlib import Path
from typing import IO, Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from sre_bot.sources.files.log_times import Stamp, stamp_of
from sre_bot.sources.table import SourceError
from sre_bot.summaries.log_events.fields import json_fields
from sre_bot.summaries.log_events.joining import LONGEST_PAUSE, JoinedEntry, is_continuation, may_continue

BLOCK = 2**17
MOST_UNORDERED = 32 * 10**6
"""How many bytes are read from the end of a file that cannot be searched by time."""
MOST_UNPACKED = 10**9

_LONGEST_ENTRY = 2**20
_PROBES = 16
_JITTER = 60.0
"""Seconds by which several writers may put one file's lines out of order."""
_OTHER_PACKINGS = (b"BZh", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd", b"PK\x03\x04")
_AFTER_CR = re.compile(rb"\r([^\r\n]+)")
_CRI = re.compile(r"(\d{4}-\S+) std(?:out|err) [FP] ?")


class FileEntry(NamedTuple):
    time: float
    text: str


class _Line(NamedTuple):
    stamp: Stamp | float | None
    text: str


class LogFile:
    def __init__(self, content: IO[bytes], modified: float, zone: tzinfo | None) -> None:
        self._content, self.modified, self._zone = content, modified, zone
        self.size = content.seek(0, os.SEEK_END)
        self._blocks = range(-(-self.size // BLOCK))
        self._openings: dict[int, tuple[int, Stamp | float | None]] = {}
        self.left_out = 0
        """Bytes at its start that were not searched."""

    def sample(self) -> list[FileEntry]:
        """The last entries, oldest first. There are none if no line has a time stamp."""
        return self._entries(max(self.size - BLOCK // 8, 0), self.size) or self._entries(
            max(self.size - BLOCK, 0), self.size
        )

    def last_local_time(self) -> float | None:
        """The time of the last stamped line, if that names no zone."""
        stamps = [line.stamp for line in self._lines(max(self.size - BLOCK // 8, 0), self.size) if line.stamp]
        last = stamps[-1] if stamps else None
        return self._seconds(last) if isinstance(last, Stamp) and not last.clock.tzinfo else None

    def between(self, start: float, end: float, descending: bool, sieve: str = "") -> Iterator[FileEntry]:
        """The entries that match `sieve`, a pattern for RE2."""
        # Each block is sorted together with the next, since lines are only roughly in order.
        held: list[FileEntry] = []
        spans = self._spans(start, end)
        for low, high in reversed(spans) if descending else spans:
            fresh = [entry for entry in self._sifted(low, high, sieve) if start <= entry.time <= end]
            both = sorted([*fresh, *held] if descending else [*held, *fresh], key=attrgetter("time"))
            if descending:
                yield from reversed(both[len(fresh) :])
                held = both[: len(fresh)]
            else:
                yield from both[: len(held)]
                held = both[len(held) :]
        yield from reversed(held) if descending else held

    def _sifted(self, low: int, high: int, sieve: str) -> list[FileEntry]:
        if not sieve:
            return self._entries(low, high)
        entries = self._entries(low, high) if _matching([self._text(low, high)], sieve)[0] else []
        return list(compress(entries, _matching([entry.text for entry in entries], sieve)))

    def _spans(self, start: float, end: float) -> list[tuple[int, int]]:
        if len(self._blocks) <= 2 or not self._is_ordered():
            self.left_out = max(self.size - MOST_UNORDERED, 0)
            return [(self.left_out, self.size)]
        first = max(bisect_left(self._blocks, start - _JITTER, key=self._time_at) - 1, 0)
        last = bisect_right(self._blocks, end + _JITTER, key=self._time_at)
        edges = [self._opening(block)[0] if block else 0 for block in range(first, last + 1)]
        return [(low, high) for low, high in pairwise(edges) if low < high]

    def _is_ordered(self) -> bool:
        probed = self._blocks[:: max(len(self._blocks) // _PROBES, 1)]
        stamps = (self._opening(block)[1] for block in probed)
        if any(isinstance(stamp, Stamp) and not stamp.has_one_date for stamp in stamps):
            return False
        times = [*map(self._time_at, probed), *(entry.time for entry in self.sample()[-1:])]
        return all(
            earlier <= later + _JITTER for earlier, later in pairwise(times) if earlier != self.modified
        )

    def _time_at(self, block: int) -> float:
        return self._seconds(self._opening(block)[1] or self.modified)

    def _opening(self, block: int) -> tuple[int, Stamp | float | None]:
        """The offset and timestamp of the first stamped entry at or after a block's start."""
        if block not in self._openings:
            offset = self._content.seek(block * BLOCK)
            offset += len(self._content.readline(_LONGEST_ENTRY)) if block else 0
            stamp = None
            while offset < self.size and (raw := self._content.readline(_LONGEST_ENTRY)):
                line = _unwrapped(_decoded(raw))
                if line.stamp and not is_continuation(line.text):
                    stamp = line.stamp
                    break
                offset += len(raw)
            self._openings[block] = min(offset, self.size), stamp
        return self._openings[block]

    def _text(self, low: int, high: int) -> str:
        self._content.seek(low)
        return _decoded(self._content.read(high - low))

    def _lines(self, low: int, high: int) -> Iterator[_Line]:
        return map(_unwrapped, self._text(low, high).split("\n"))

    def _entries(self, low: int, high: int) -> list[FileEntry]:
        """An entry without a stamp takes the time of the one before, or the file's if it is the last."""
        joined: list[tuple[Stamp | float | None, JoinedEntry]] = []
        for stamp, text in self._lines(low, high):
            follows = joined and may_continue(text) and self._close_in_time(joined[-1][0], stamp)
            if follows and joined[-1][1].takes(text):
                continue
            if text.strip():
                joined.append((stamp, JoinedEntry(len(joined), [text])))
        times: list[float | None] = []
        later = self.modified
        # Backwards, so that a stamp without a date is placed by the line that follows it.
        for stamp, _ in reversed(joined):
            later = self._seconds(stamp, later) if stamp else later
            times.append(later if stamp else None)
        if not any(times):
            return []
        if high == self.size and times[0] is None:
            times[0] = self.modified
        entries, time = [], later
        for own, (_, entry) in zip(reversed(times), joined, strict=True):
            entries.append(FileEntry(time := own or time, entry.text))
        return entries

    def _close_in_time(self, first: Stamp | float | None, second: Stamp | float | None) -> bool:
        return not (first and second) or self._seconds(second) - self._seconds(first) <= LONGEST_PAUSE

    def _seconds(self, stamp: Stamp | float, before: float | None = None) -> float:
        return stamp.seconds(self._zone, before or self.modified) if isinstance(stamp, Stamp) else stamp


@contextmanager
def open_log(path: Path, zone: tzinfo | None) -> Iterator[LogFile]:
    with ExitStack() as stack:
        try:
            content: IO[bytes] = stack.enter_context(path.open("rb"))
            modified, opening = os.fstat(content.fileno()).st_mtime, content.read(6)
            if opening.startswith((b"\xff\xfe", b"\xfe\xff")):
                raise SourceError(f"{path} is UTF-16; write it as UTF-8")
            if opening.startswith(_OTHER_PACKINGS):
                raise SourceError(f"{path} is compressed, and not with gzip")
            if opening.startswith(b"\x1f\x8b"):
                _unpack(path, content := stack.enter_context(tempfile.TemporaryFile()))
            if _ends_lines_with_cr(content):
                content = io.BufferedReader(_CrAsLf(content))
        except (OSError, EOFError, zlib.error) as error:
            raise SourceError(f"cannot read {path}: {getattr(error, 'strerror', None) or error}") from None
        yield LogFile(content, modified, zone)


def _ends_lines_with_cr(content: IO[bytes]) -> bool:
    """Whether lines end in a lone CR. A progress bar writes those too, but with no timestamp after them."""
    content.seek(0)
    head = content.read(BLOCK // 8)
    stamped = (line for line in _AFTER_CR.findall(head) if _unwrapped(_decoded(line)).stamp)
    return b"\r" in head and (b"\n" not in head.rstrip() or sum(1 for _ in stamped) >= head.count(b"\n"))


class _CrAsLf(io.RawIOBase):
    """Reads CR as LF without changing offsets, so that the file can still be searched by time."""

    def __init__(self, content: IO[bytes]) -> None:
        self._content = content

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        return self._content.seek(offset, whence)

    def readinto(self, buffer: Any) -> int:
        raw = self._content.read(len(buffer))
        buffer[: len(raw)] = raw.replace(b"\r", b"\n")
        return len(raw)


def _unpack(path: Path, into: IO[bytes]) -> None:
    """A gzip stream cannot be searched or read backwards."""
    with gzip.open(path) as packed:
        while chunk := packed.read(2**20):
            into.write(chunk)
            if into.tell() > MOST_UNPACKED:
                raise SourceError(f"{path} unpacks to over the limit of {MOST_UNPACKED // 10**6:,} MB")


def _matching(texts: list[str], pattern: str) -> list[bool]:
    return list(pc.match_substring_regex(pa.array(texts, pa.string()), pattern).to_pylist())


def _decoded(raw: bytes) -> str:
    # Truncating a file that is still being written leaves zeros at its start.
    return raw.decode("utf-8-sig", "replace").lstrip("\0")


def _unwrapped(line: str) -> _Line:
    """The line without Docker's or the kubelet's wrapping."""
    line = line.rstrip("\r\n")
    if cri := _CRI.match(line):
        return _Line(stamp_of(cri[1]), line[cri.end() :])
    if line.startswith('{"log":"') and (fields := json_fields(line)) and "stream" in fields:
        return _Line(stamp_of(fields.get("time", "")), fields["log"].rstrip("\r\n"))
    return _Line(stamp_of(line), line)
