"""The JSON schema of the model's assessment, and a lenient reader of what the model sends."""

import json
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, get_args

from pydantic import ValidationError

from sre_bot.domain.assessment import ActionKind, Assessment, Claim
from sre_bot.verification.references import CITATION

SECTIONS = tuple(Assessment.model_fields)
MOST_WORDS = 99
_MARKUP = re.compile(r"(`+[^`]*`+)|\*\*|^ {0,3}#{1,6} +|\[([^\[\]]+)\]\((?=http)", re.MULTILINE)
_NEXT_SECTION = re.compile(rf',\s*"(?:{"|".join(SECTIONS)})"\s*:')
_LOOK_BACK = 64
_VERBATIM = ("text", "command", "path")


def _object(properties: dict[str, Any], *optional: str) -> dict[str, Any]:
    required = [name for name in properties if name not in optional]
    return {"type": "object", "properties": properties} | ({"required": required} if required else {})


def _array(items: dict[str, Any]) -> dict[str, Any]:
    return {"type": "array", "items": items}


_TEXT = {"type": "string"}
_KIND = {"type": "string", "enum": list(get_args(ActionKind))}
_ACTIONS = _array(_object({"text": _TEXT, "kind": _KIND, "command": _TEXT}, "command"))
_CONFIDENCE = {"type": "string", "enum": ["high", "medium", "low"]}
_CAUSE = {
    "inconclusive": {"type": "boolean"},
    "hypotheses": _array(_object({"text": _TEXT, "confidence": _CONFIDENCE})),
    "disproof": _TEXT,
    "code": _object({"path": _TEXT, "line": {"type": "integer"}}),
}
# No references, unions or titles: it is sent on every call, and small models must be able to follow it.
SCHEMA = _object(
    {
        "summary": _TEXT,
        "evidence": _array(_TEXT),
        "likely_cause": _object(_CAUSE, "inconclusive", "disproof", "code"),
        "blast_radius": _object({"services": _TEXT, "endpoints": _TEXT, "users": _TEXT}),
        "what_changed": _array(_TEXT),
        "mitigation": _object(
            {"immediate": _ACTIONS, "durable": _ACTIONS, "next_checks": _ACTIONS}, "next_checks"
        ),
    },
    # A repair sends only the sections that failed.
    *SECTIONS,
)


class MalformedDraft(ValueError):
    """An assessment that cannot be read. The message tells the model what to fix."""


def read_sentence(text: str) -> Claim:
    """A sentence as a claim, without Markdown. References stay in the text, for the check to expand."""
    plain = _MARKUP.sub(lambda match: match[1] or (f"{match[2]} (" if match[2] else ""), text)
    return Claim(text=plain.strip())


def read_assessment(
    sections: Mapping[str, Any], redact: Callable[[str], str], earlier: Assessment | None = None
) -> tuple[Assessment, dict[str, str]]:
    """Returns the valid sections merged into `earlier`, and the fault of each invalid or missing one."""
    inner = next(iter(sections.values()), None)
    if len(sections) == 1 and isinstance(inner, dict) and inner.keys() & set(SECTIONS):
        sections = inner
    written = {
        name: _convert(sections[name], schema, name, redact)
        for name, schema in SCHEMA["properties"].items()
        if sections.get(name) is not None
    }
    faults: dict[str, str] = {}
    try:
        Assessment.model_validate({"summary": Claim(text=""), **written})
    except ValidationError as error:
        faults = {
            str(one["loc"][0]): f"{'.'.join(map(str, one['loc']))}: {one['msg']}" for one in error.errors()
        }
    kept = {name: section for name, section in earlier or () if section is not None}
    kept |= {name: section for name, section in written.items() if name not in faults}
    faults = {name: "it is missing" for name in SECTIONS if name not in kept} | faults
    if "summary" not in kept:
        raise MalformedDraft("; ".join(f"{name}: {fault}" for name, fault in faults.items()))
    return Assessment.model_validate(kept), faults


def _convert(value: Any, schema: Mapping[str, Any], name: str, redact: Callable[[str], str]) -> Any:
    """Keeps only what the schema asks for, with each sentence turned into the fields of a claim."""
    kind = schema["type"]
    value = _reshaped(value, kind, name)
    if kind == "array" and isinstance(value, list):
        return [_convert(item, schema["items"], name, redact) for item in value]
    if kind == "object" and isinstance(value, dict):
        fields = {
            key: _convert(value[key], inner, key, redact)
            for key, inner in schema["properties"].items()
            if value.get(key) not in (None, "", {})
        }
        if name == "code":
            # The check fills in the line of code from the evidence, so the model's copy is dropped.
            return fields | {"text": ""} if len(fields) == 2 else None
        return fields | dict(read_sentence(fields["text"])) if isinstance(fields.get("text"), str) else fields
    if kind != "string":
        return value
    text = value.get("text") if isinstance(value, dict) else value
    if isinstance(text, list | dict) or (text is None and name not in _VERBATIM):
        return text
    text = redact("" if text is None else str(text))
    if name == "kind":
        return text.lower() if text.lower() in schema["enum"] else None
    return text.lower() if name == "confidence" else text if name in _VERBATIM else dict(read_sentence(text))


def _reshaped(value: Any, kind: str, name: str) -> Any:
    """Models often send a nested value as a string of JSON, or a level too many or too few."""
    if isinstance(value, str) and kind in ("array", "object"):
        with suppress(ValueError):
            value = parsed if isinstance(parsed := json.loads(value), list | dict) else value
    match kind, value:
        case "array", str() | {"text": _}:
            return [value]
        case "object", str():
            return {"text": value}
        case "object", list() if name == "likely_cause":
            return {"hypotheses": value}
        case "string", [_, *_] if all(isinstance(item, str) for item in value):
            return ", ".join(value)
    return value


def unquoted(arguments: str) -> str:
    """Decodes a tool call's arguments once, if the model encoded them as JSON twice."""
    with suppress(ValueError):
        if isinstance(inner := json.loads(arguments), str):
            return inner
    return arguments


def assessment_in(text: str) -> dict[str, Any] | None:
    """The assessment of a model that wrote its JSON out instead of calling the tool."""
    with suppress(ValueError):
        found = json.loads(text[text.index("{") : text.rindex("}") + 1])
        found = found.get("arguments") or found.get("parameters") or found
        if isinstance(found, dict) and found.keys() & set(SECTIONS):
            return found
    return None


def is_casual(text: str) -> bool:
    return len(CITATION.sub("", text).split()) <= MOST_WORDS and not re.search(r"(?m)^#{1,6} ", text)


def within_word_limit(claim: Claim) -> Claim:
    words = claim.text.split()
    if len(words) <= MOST_WORDS:
        return claim
    kept = " ".join(words[:MOST_WORDS])
    return claim.model_copy(update={"text": kept.rpartition(". ")[0] + "." if ". " in kept else kept + "…"})


class SectionStream:
    """Finds the finished sections in JSON as it arrives, parsing it only when one has ended."""

    def __init__(self) -> None:
        self._text = ""
        self._searched = 0

    def feed(self, piece: str) -> dict[str, Any] | None:
        start = max(self._searched, len(self._text) - _LOOK_BACK)
        self._text += piece
        boundaries = list(_NEXT_SECTION.finditer(self._text, start))
        if not boundaries:
            return None
        self._searched = boundaries[-1].end()
        with suppress(ValueError):
            sections: dict[str, Any] = json.loads(self._text[: boundaries[-1].start()] + "}")
            return sections
        return None
