"""Reads the stack traces of Java, Python, Node, Go, Ruby, Rust and .NET."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from sre_bot.summaries.log_events.event import Raised, StackFrame
from sre_bot.summaries.log_events.frames import is_frame, own_frame_at

PYTHON_OPENING = "Traceback (most recent call last):"

_NAME = r"[A-Za-z_][\w$]*(?:(?:\.|::|\+)[A-Za-z_][\w$]*)*"
_TYPE = rf"(?P<type>{_NAME})"
_CODE = r"(?: \[\w+\]| \((?:0x)?[\dA-Fa-f]+\))?"
_LEAD_IN = re.compile(
    r'[Cc]aused by: |\[cause\]: |cause: |---> (?:\(Inner Exception #\d+\) )?|Exception in thread "[^"]*" '
    r"|Unhandled exception\. |Uncaught "
)
_HEADER = re.compile(rf"{_TYPE}{_CODE}(?::\s*(?P<message>.*)| \((?P<rails>.*)\):)?$")
_TYPE_ENDING = re.compile(r"(?:Error|Exception|Throwable)$")
_WITHIN_MESSAGE = re.compile(
    rf"(?<![\w$.:])(?P<type>(?:[\w$]+(?:\.|::))*(?:[A-Z][\w$]*)?[a-zA-Z](?:Error|Exception))"
    rf"{_CODE}: (?P<message>.+)"
)
RUBY_HEADER = re.compile(rf"\S+:\d+:in [`'][^']*': (?P<message>.*) \({_TYPE}\)$")
_GO_PANIC = re.compile(r"(?:^|\bhttp: )(?P<type>panic|fatal error)(?: serving \S+)?: (?P<message>.+)")
_RUST_PANIC = re.compile(
    r"thread '[^']*' panicked at (?P<path>\S+\.rs):(?P<line>\d{1,9}):\d+:\s+(?P<message>.+)"
)
"""The crate's own files have relative paths, and libraries' have absolute ones."""
_INNER = re.compile(r" ---> |; nested exception is |[;,]? [Cc]aused by: ")


@dataclass
class _Thrown:
    raised: Raised
    frames: list[StackFrame] = field(default_factory=list)
    """The frames in the service's own code, in the order printed."""


def read_trace(lines: Sequence[str]) -> tuple[tuple[Raised, ...], StackFrame | None]:
    """The chain of exceptions, outermost first, and the non-library frame nearest to the root cause."""
    if panic := _RUST_PANIC.match(" ".join(lines[:2]).strip()):
        place = StackFrame(panic["path"], int(panic["line"]), None)
        return (Raised("panic", panic["message"]),), None if panic["path"].startswith("/") else place
    is_python = any(line.endswith(PYTHON_OPENING) for line in lines)
    chain = _python_chain(lines) if is_python else _chain(lines)
    frame = next((thrown.frames[0] for thrown in reversed(chain) if thrown.frames), None)
    return tuple(thrown.raised for thrown in chain if thrown.raised.type), frame


def names_exception(line: str) -> bool:
    """Whether a line opens with what looks like the type of an exception."""
    found = _HEADER.match(line)
    return bool(found and _is_type(found["type"], has_frames=True))


def _python_chain(lines: Sequence[str]) -> list[_Thrown]:
    """Python prints the root cause first, and each exception after its frames."""
    chain: list[_Thrown] = []
    frames: list[StackFrame] | None = None
    for at, line in enumerate(lines):
        text = line.lstrip(" |+") if line.lstrip().startswith(("| ", "+ ")) else line
        if text.endswith(PYTHON_OPENING):
            frames = []
        elif frames is None:
            continue
        elif frame := own_frame_at(lines, at):
            frames.insert(0, frame)
        elif not line.lstrip(" ").startswith("|  ") and (header := _HEADER.match(text)):
            chain.append(_Thrown(_raised(header), frames))
            frames = None
    unfinished = [_Thrown(Raised("", ""), frames)] if frames else []
    # The members of an exception group come after it, although they are its causes.
    groups = [thrown for thrown in chain if thrown.raised.type.endswith("ExceptionGroup")]
    return [*unfinished, *groups, *(thrown for thrown in reversed(chain) if thrown not in groups)]


def _chain(lines: Sequence[str]) -> list[_Thrown]:
    chain = [_Thrown(Raised("", ""))]
    suppressed = False
    for at, line in enumerate(lines):
        text = line.strip()
        # Java indents what was suppressed while cleaning up, which did not cause the failure.
        suppressed = text.startswith("Suppressed: ") or (suppressed and line[:1].isspace())
        if suppressed or not text:
            continue
        has_frames = at + 1 < len(lines) and is_frame(lines[at + 1])
        if ruby := RUBY_HEADER.match(text):
            chain.append(_Thrown(_raised(ruby)))
        elif not is_frame(line):
            found = _headers(text, has_frames, is_first=at == 0)
            # A logger often repeats in its message the exception that it then prints.
            if found and at and len(chain) > 1 and not chain[-1].frames and not _LEAD_IN.match(text):
                del chain[1:]
            chain += map(_Thrown, found)
        if frame := own_frame_at(lines, at):
            chain[-1].frames.append(frame)
    return chain


def _headers(text: str, has_frames: bool, is_first: bool) -> list[Raised]:
    if panic := _GO_PANIC.search(text):
        return [_raised(panic)]
    lead_in = _LEAD_IN.match(text)
    outer, *inner = _INNER.split(text[lead_in.end() :] if lead_in else text)
    header = _HEADER.match(outer)
    if header and not (lead_in or _is_type(header["type"], has_frames)):
        header = None
    if not header and is_first and ("Error" in outer or "Exception" in outer):
        header = _WITHIN_MESSAGE.search(outer)
    return [_raised(found) for found in (header, *map(_HEADER.match, inner)) if found]


def _is_type(name: str, has_frames: bool) -> bool:
    if _TYPE_ENDING.search(name):
        return has_frames or name not in ("Error", "Exception")
    return "::" in name or (has_frames and "." in name and name.rpartition(".")[2][0].isupper())


def _raised(header: re.Match[str]) -> Raised:
    message = header["message"] or header.groupdict().get("rails") or ""
    return Raised(header["type"], message.removesuffix(" [recovered]").removesuffix(" {").strip())
