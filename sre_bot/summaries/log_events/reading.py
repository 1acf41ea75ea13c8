"""Detects a log entry's format, and parses it into an event."""

import re
from collections.abc import Iterable, Mapping

from sre_bot.summaries.log_events.event import LogEvent, Raised
from sre_bot.summaries.log_events.fields import is_logfmt, json_fields, pairs_in, request_in
from sre_bot.summaries.log_events.frames import is_frame
from sre_bot.summaries.log_events.keys import KEYS, key_of, value_of
from sre_bot.summaries.log_events.levels import level_named, level_of_status
from sre_bot.summaries.log_events.message_templates import TEMPLATE_KEYS, filled
from sre_bot.summaries.log_events.preamble import split_preamble, without_colours
from sre_bot.summaries.log_events.stack_traces import PYTHON_OPENING, read_trace

_LONGEST_LINE = 4000
"""How many characters of a plain line are read. The rest is usually just data."""
_MOST_WRAPPINGS = 3
_TRACE_ID = re.compile(
    r"""(?i:trace[_. -]?id)["']?\s?[=:]\s?["']?([\w-]{8,64})|\b00-([\da-f]{32})-[\da-f]{16}-"""
    r"|[\[,]([\da-f]{32})[,-][\da-f]{16}[\],]"
)


def read_event(text: str) -> LogEvent:
    """Reads one entry, of one line or many. Text in no known format is its own message."""
    return _read(text, _MOST_WRAPPINGS)


def _read(text: str, wrappings: int) -> LogEvent:
    text = without_colours(text).lstrip("\ufeff \r\n").rstrip()
    first, _, rest = text.partition("\n")
    if wrappings and text.startswith("{") and (fields := json_fields(text)):
        return _structured(fields, rest if first.rstrip().endswith("}") else "", wrappings)
    if wrappings and is_logfmt(first):
        return _structured(pairs_in(first), rest, wrappings)
    return _plain(first.rstrip(), rest, wrappings)


def _plain(first: str, rest: str, wrappings: int) -> LogEvent:
    level, message = split_preamble(first)
    if wrappings and message != first and (message.startswith('{"') or is_logfmt(message)):
        inner = _read(f"{message}\n{rest}", wrappings - 1)
        level = inner.level or level
        return LogEvent(level, inner.message, inner.fields, inner.trace_id, inner.exceptions, inner.frame)
    first, message = first[:_LONGEST_LINE], message[:_LONGEST_LINE]
    fields = pairs_in(first)
    if message.endswith("}") and (at := message.find('{"')) > 0 and (context := json_fields(message[at:])):
        message, fields = message[:at].rstrip(), fields | context
    if request := request_in(message):
        level = level or level_of_status(request["status"])
        # A message may open like an access log's line, and go on to say why the request failed.
        reason = message.partition(f"{request['status']}: ")[2]
        message = ": ".join(filter(None, ("{method} {path} {status}".format_map(request), reason)))
        fields |= request
    following = [line[:_LONGEST_LINE].rstrip() for line in rest.split("\n")] if rest else []
    if not message and following:
        message = following.pop(0).strip()
    # `panic:` and `Error:` are read as levels, and are also how a trace begins.
    opening = first if first.startswith(("panic: ", "fatal error: ", "Error: ")) else message
    exceptions, frame = read_trace([opening, *following])
    if exceptions and (message.endswith(PYTHON_OPENING) or is_frame(message)):
        message = str(exceptions[0])
    level = level_named(value_of(fields, "level")) or level or ("error" if exceptions else None)
    trace_id = trace_id_in(fields, first)
    return LogEvent(level, message or first, fields, trace_id, exceptions or _stated_error(fields), frame)


def _structured(fields: dict[str, str], rest: str, wrappings: int) -> LogEvent:
    """The message may itself be a whole line, as when a container runtime wraps it."""
    level = stated_level(fields)
    inner = _read(fields.get(key := key_of(fields, "message") or "", ""), wrappings - 1)
    stack = next((text for name in KEYS["stack"] if "\n" in (text := fields.get(name, ""))), rest)
    exceptions, frame = read_trace([line[:_LONGEST_LINE].rstrip() for line in stack.split("\n")])
    # A message such as `clientError` only looks like an exception, when a field has the real one.
    is_whole = any(raised.message for raised in inner.exceptions)
    exceptions = exceptions or (inner.exceptions if is_whole else _stated_error(fields) or inner.exceptions)
    trace_id = trace_id_in(fields) or inner.trace_id
    used = {key, key_of(fields, "time"), key_of(fields, "level") if level else None}
    own = {name: value for name, value in fields.items() if name not in used and "\n" not in value}
    status = value_of(fields, "status") or ""
    if level is None and re.fullmatch(r"[1-5]\d\d", status):
        level = inner.level or level_of_status(status)
    level = level or inner.level or ("error" if exceptions else None)
    message = filled(inner.message, fields) if key in TEMPLATE_KEYS else inner.message
    message = message or _described(own, exceptions)
    return LogEvent(level, message, {**inner.fields, **own}, trace_id, exceptions, frame or inner.frame)


def stated_level(fields: Mapping[str, str]) -> str | None:
    level = _first(level_named(fields[key]) for key in KEYS["level"] if key in fields)
    if level is None and (status := fields.get("status", "")).isalpha():
        return level_named(status)
    # Serilog's compact format leaves out the level when it is Information.
    return level or ("info" if "@t" in fields else None)


def _stated_error(fields: Mapping[str, str]) -> tuple[Raised, ...]:
    kind, text = value_of(fields, "error_type") or "", value_of(fields, "error") or ""
    if not kind and text.lower() in ("", "<nil>", "nil", "null", "none", "false", "true", "0", "-"):
        return ()
    text = text.partition("\n")[0][:_LONGEST_LINE]
    return (Raised(kind, text),) if kind else read_trace([text])[0] or (Raised("", text),)


def _described(fields: Mapping[str, str], exceptions: tuple[Raised, ...]) -> str:
    """Words for an entry that has no message."""
    if exceptions:
        return str(exceptions[0])
    method, path, status = (value_of(fields, part) for part in ("method", "path", "status"))
    if path and status:
        return " ".join(filter(None, (method, path.partition("?")[0], status)))
    return " ".join(f"{name}={value}" for name, value in fields.items())[:_LONGEST_LINE]


def trace_id_in(fields: Mapping[str, str], line: str = "") -> str | None:
    stated = value_of(fields, "trace_id")
    if not stated and (found := _TRACE_ID.search(line or fields.get("traceparent", ""))):
        stated = found[found.lastindex or 0]
    # Outside a trace, loggers write zeros.
    return stated.rpartition("/")[2] if stated and stated.strip("0-") else None


def _first(values: Iterable[str | None]) -> str | None:
    return next(filter(None, values), None)
