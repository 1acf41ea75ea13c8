"""Puts together an entry, such as a stack trace, that arrived one line at a time."""

import re
from collections.abc import Hashable, Iterable
from dataclasses import dataclass

from sre_bot.summaries.log_events.frames import is_frame
from sre_bot.summaries.log_events.levels import severity
from sre_bot.summaries.log_events.preamble import COLOURS, TIME_STAMP, without_colours
from sre_bot.summaries.log_events.reading import read_event
from sre_bot.summaries.log_events.stack_traces import PYTHON_OPENING, RUBY_HEADER, names_exception

LONGEST_PAUSE = 1.0
"""Seconds between two lines of one entry."""

_MOST_LINES = 2000
_COLLECTOR = rf"{TIME_STAMP}(?: (?:[\w.-]+ )?[\w./-]+\[\d+\]:)?(?: |$)"
"""What a collector such as journald puts before every line, even within an entry."""
_TAGS = r"(?:\[[\w.:-]+\](?: |$))+"
"""What Rails puts before every line of a request, even within an entry."""
_GOES_ON = (
    r"\s|$|[}\])]+,?$|[Cc]aused by: |\.\.\. \d+ |---|at [\w$.<>/]+ ?\(|[^\s:]+:\d+:in [`']"
    r"|During handling of the above|The above exception was|goroutine \d+ \[|\[signal SIG|exit status \d"
    r"|Node\.js v\d|(?:\[\d+\] (?:\S+@\S+ )?)?(?:DETAIL|HINT|STATEMENT|CONTEXT):  "
)
_GO_CALL = r"created by |[\w./\[\]-]+(?:\(.*\)[\w.\[\]]*)?$"
_MAY_BE_EXCEPTION = r"Traceback \(|[\w$.:]*[a-z][A-Z:\d]*(?:: |$| [(\[])"
_MAY_CONTINUE = rf"^(?:{COLOURS})*(?:{_COLLECTOR}|{_TAGS})?(?:{_GOES_ON}|{_MAY_BE_EXCEPTION}|{_GO_CALL})"
"""Matches every line that can belong to the one before it, and few others."""
WITHIN_TRACE = r"^\s|^(?:Caused by:|goroutine|created by) |^[\w./*()-]+\(.*\)$|^[\w.]+\.[A-Z]\w*(?::|$)"
"""Matches stack-trace lines that contain no error word, for use as a filter in a log store."""

_may_continue = re.compile(_MAY_CONTINUE).match
_goes_on = re.compile(_GOES_ON).match
_is_go_call = re.compile(_GO_CALL).match
_collector = re.compile(_COLLECTOR).match
_tags = re.compile(_TAGS).match
_is_padded_entry = re.compile(rf" {{1,4}}(?:(?:INFO|WARN|ERROR|DEBUG)\b|\[?{TIME_STAMP})").match


@dataclass(slots=True)
class JoinedEntry:
    index: int
    """The position of the entry's first line among all the lines."""
    lines: list[str]
    ended: float = 0.0
    _has_frames: bool = False
    _has_exception: bool = False
    _in_python: bool = False
    _in_go: bool = False

    @property
    def text(self) -> str:
        return "\n".join(self.lines).rstrip() if len(self.lines) > 1 else self.lines[0]

    def takes(self, line: str) -> bool:
        """Adds the line if it belongs to this entry."""
        line = line.rstrip()
        if len(self.lines) >= _MOST_LINES or not may_continue(line):
            return False
        line = without_colours(line)
        if stamp := _collector(line):
            line = line[stamp.end() :]
            # Plenty of loggers leave two spaces after their own time stamp.
            if line[:1] == " " and not (self._has_frames or is_frame(line)):
                return False
        elif (tags := _tags(line)) and self.lines[0].rstrip().endswith(tags[0].rstrip()):
            line = line[tags.end() :]
        if len(self.lines) == 1:
            self._in_python = self.lines[0].rstrip().endswith(PYTHON_OPENING)
        if not self._belongs(line):
            return False
        self.lines.append(line)
        self._has_frames |= is_frame(line)
        self._has_exception |= names_exception(line)
        self._in_python = line.endswith(PYTHON_OPENING) or (self._in_python and line[:1] in " \t")
        self._in_go |= line.startswith("goroutine ")
        return True

    def _belongs(self, line: str) -> bool:
        if RUBY_HEADER.match(line):
            return self._has_frames or self._awaits_trace()
        if _goes_on(line):
            return not _is_padded_entry(line)
        if line == PYTHON_OPENING:
            before = next((text for text in reversed(self.lines) if text), "")
            return before.startswith(("During handling", "The above exception")) or self._awaits_trace()
        if self._in_python and self._has_frames:
            return True
        if names_exception(line):
            return self._awaits_trace()
        # zap prints Go's frames straight after the message.
        is_call = bool(_is_go_call(line)) and ("." in line[:-1] or line.startswith("panic("))
        return is_call and (self._in_go or self._states_problem())

    def _awaits_trace(self) -> bool:
        opens_with_exception = names_exception(self.lines[0])
        return (
            not (self._has_frames or self._has_exception or opens_with_exception) and self._states_problem()
        )

    def _states_problem(self) -> bool:
        return severity(read_event(self.lines[0]).level) > 0


def join_lines(lines: Iterable[tuple[Hashable, float, str]]) -> list[JoinedEntry]:
    """Each line comes with its stream and its time in seconds. Lines and entries are oldest first."""
    entries: list[JoinedEntry] = []
    latest: dict[Hashable, JoinedEntry] = {}
    for index, (stream, time, line) in enumerate(lines):
        entry = latest.get(stream)
        if entry is None or time - entry.ended > LONGEST_PAUSE or not entry.takes(line):
            entries.append(entry := JoinedEntry(index, [line]))
            latest[stream] = entry
        entry.ended = time
    return entries


def may_continue(line: str) -> bool:
    return bool(_may_continue(line, 0, 400))


def is_continuation(line: str) -> bool:
    """Whether a line makes no sense without the one before it."""
    return bool(_goes_on(line)) and not _is_padded_entry(line)
