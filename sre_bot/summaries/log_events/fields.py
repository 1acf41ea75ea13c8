"""The named values in a log entry: JSON, logfmt, pairs within a sentence, and the parts of an access log."""

import re
from collections.abc import Mapping
from typing import Any

from pydantic_core import from_json, to_json

_PAIR = re.compile(
    r"""(?<![^\s,;(\[{|])([A-Za-z_@][\w.@-]{0,63})=(?:"((?:[^"\\]|\\.)*)"|'([^'\n]*)'|([^\s"]*))"""
)
_ESCAPE = re.compile(r"\\(.)")
_ESCAPED = {"n": "\n", "t": "\t", "r": ""}

_METHOD = "(?P<method>GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)"
_REQUEST = rf'"{_METHOD} (?P<path>[^\s"]+) HTTP/[\d.]+"'
_STATUS = r"(?P<status>[1-5]\d\d)\b"
_CLIENT = r"(?P<client>\d{1,3}(?:\.\d{1,3}){3}|[\da-f]{0,4}:[\da-f:.]*:[\da-f.]+|::1)(?::\d+)?"
_ACCESS_LOGS = tuple(
    re.compile(layout)
    for layout in (
        # Envoy, and Istio with its further fields
        rf"(?:\[[^\]]*\] )?{_REQUEST} {_STATUS} (?P<response_flags>[A-Z,]+|-) (?:\S+ \S+ \"[^\"]*\" )?"
        r'\d+ \d+ (?P<duration_ms>\d+) \S+ (?:"[^"]*" ){4}"(?P<upstream_host>[^"]*)"'
        r"(?: (?:outbound\|\d+\|[^|]*\|)(?P<upstream>\S+))?",
        # Apache, nginx with what its ingress controller adds, and the servers that copy them
        rf"(?:{_CLIENT} (?:\S+ )?(?:(?P<user>\S+) )?)?(?:\[[^\]]*\] )?{_REQUEST} {_STATUS}"
        r'(?: (?P<bytes>\d+|-) "[^"]*" "(?P<user_agent>[^"]*)"'
        r"(?: \d+ [\d.]+ \[(?P<upstream>[^\]]+)\] \[[^\]]*\] (?P<upstream_addr>[^\s,]+))?)?",
        # HAProxy
        rf"{_CLIENT} \[[^\]]*\] \S+ (?P<backend>[^\s/]+)/(?P<server>\S+) "
        rf"(?:-?\d+/){{4}}\+?(?P<duration_ms>\d+) "
        rf"{_STATUS} \S+ \S+ \S+ (?P<termination>\S{{4}}) [^\"]*{_REQUEST}",
        # Gin
        rf"\[GIN\] [^|]*\| {_STATUS} \| +(?P<duration>\S+) \| +(?P<client>\S+) \| "
        rf'{_METHOD} +"(?P<path>[^"]*)"',
        # morgan and the like
        rf"{_METHOD} (?P<path>/\S*) {_STATUS}(?: (?P<duration_ms>[\d.]+) ?ms\b)?",
    )
)


def json_fields(text: str) -> dict[str, str] | None:
    """None unless the text is a JSON object. One that was cut short gives the fields that it has."""
    try:
        document = from_json(text, allow_partial="trailing-strings")
    except (ValueError, TypeError):
        return None
    return flattened(document) if document and isinstance(document, dict) else None


def flattened(document: Mapping[str, Any], prefix: str = "") -> dict[str, str]:
    fields = {}
    for key, value in document.items():
        if isinstance(value, str):
            fields[prefix + key] = value
        elif isinstance(value, dict):
            fields.update(flattened(value, f"{prefix}{key}."))
        elif isinstance(value, list) and all(isinstance(item, str) for item in value):
            fields[prefix + key] = "\n".join(value)
        elif value is not None:
            fields[prefix + key] = to_json(value).decode()
    return fields


def pairs_in(line: str) -> dict[str, str]:
    if "=" not in line:
        return {}
    return {
        key: _unescaped(double) or single or _without_closing(bare)
        for key, double, single, bare in _PAIR.findall(line)
    }


def is_logfmt(line: str) -> bool:
    """Whether the line opens with a pair and holds little else."""
    return bool(_PAIR.match(line)) and len(_PAIR.sub("", line).split()) <= 1


def request_in(message: str) -> dict[str, str]:
    """The parts of an access log's line, or nothing for any other line."""
    for layout in _ACCESS_LOGS:
        if found := layout.match(message):
            parts = {name: value for name, value in found.groupdict().items() if value not in (None, "-")}
            return parts | {"path": parts["path"].partition("?")[0]}
    return {}


def _unescaped(value: str) -> str:
    return _ESCAPE.sub(lambda found: _ESCAPED.get(found[1], found[1]), value) if "\\" in value else value


def _without_closing(value: str) -> str:
    """Drops the punctuation of the sentence around a value."""
    value = value.rstrip(",;:.")
    return value if "(" in value or "[" in value or "{" in value else value.rstrip(")]},;")
