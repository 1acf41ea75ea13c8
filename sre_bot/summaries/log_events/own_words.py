"""Separates what a program says from the data that it echoes.

`KeyError: 'connection refused'` is about a key, and no connection was refused.
"""

import re
from functools import partial

from sre_bot.summaries.log_events.frames import is_frame

_ERROR_KEYWORDS = (
    r"(?:\b|_|(?<=[a-z])(?=[A-Z]))(?i:err|errors?|errno|exc|exception|fail(?:ed|ure)|reason|cause|desc|description"
    r"|details?|message|msg|log|event|code|status|state|result|outcome|type|stack|trace|http|body|response"
    r"|said|says|answered|returned|because|(?:failed|exited|responded|replied|ended) with)"
)
"""Keys and phrases that introduce an error's text, such as `reason=` or `failed with`."""
_EXCEPTION = re.compile(r"[a-z](?:Error|Exception): $")
_BEFORE_AN_ERROR = re.compile(
    rf"(?:{_ERROR_KEYWORDS}|@\w+)[\"']?(?: ?[:=] ?|,? )(?:[\[(](?:\"[^\"]*\", ?)*)?b?$"
    r"|(?:Error|Exception|: )\((?:\S+, )?$"
    # With no word before it to say what it is, a quotation is the message itself, as in klog.
    r"|(?:\] |\): )$"
)
_NAMES_AN_ERROR = re.compile(rf"{_ERROR_KEYWORDS}$")
_QUOTATION = r"\"(?:[^\"\\\n]|\\.)*\"|(?:(?<!\w)|(?<=\bb))['`](?:[^'`\n]|(?<=\w)'(?=\w))*['`](?!\w)"
_SQL_VERB = r"(?:SELECT(?=\s.*\bFROM\b)|INSERT INTO|UPDATE \S+ SET|DELETE FROM)\b"
_SQL_PIECE = rf"(?:{_QUOTATION}|(?!: | - | failed\b)[^;\]\n])"
_PROSE_RESUMES = r"(?<=[a-z\d)'\"?]) [a-z]+ [a-z]+\b"
"""Where keywords are in capitals, two plain words after a name or a value are no longer SQL."""
_STATEMENT = (
    rf"\b{_SQL_VERB}(?:(?!{_PROSE_RESUMES}){_SQL_PIECE})*|(?:(?<=[\[(])|(?<=: ))(?i:{_SQL_VERB}){_SQL_PIECE}*"
)
_DATA = re.compile(
    rf"(?P<statement>{_STATEMENT}|(?<=\)=\()[^)\n]*)|(?P<quotation>{_QUOTATION})"
    r"|(?P<host>\b[a-z+]+://[^\s/\"']*)?(?P<path>(?(host)|(?<![\w/]))/[^\s\"']*)"
    r"|(?<![^\s,;(\[{])(?P<key>[A-Za-z_][\w.-]*)=(?P<value>[^\s\"',;]+)"
)
_ADDRESS = re.compile(r"[a-z+]+://\S+")
_LETTER = re.compile(r"[^\W\d_]")
_SWITCHED_ON = ("true", "open")
_LEAD_IN = 80
_DEEPEST = 5
"""Levels of quotation or `key=`. Anything nested further is taken for data."""


def own_words(entry: str, keep_names: bool = False, depth: int = 0) -> str:
    """Masks echoed data: each letter of a quoted value, SQL statement, path or field becomes `x`.

    Stack frames are dropped. Digits and punctuation stay, so a pattern can still match a value's shape.
    Quoted errors, as in `err="connection refused"`, stay too, and with `keep_names` so do one-word values.
    """
    if depth > _DEEPEST:
        return _blanked(entry)
    inner = partial(own_words, keep_names=keep_names, depth=depth + 1)
    text = "\n".join(line for at, line in enumerate(entry.split("\n")) if not (at and is_frame(line)))

    def replaced(data: re.Match[str]) -> str:
        if data["path"]:
            return (data["host"] or "") + _blanked(data["path"])
        if key := data["key"]:
            is_told = keep_names or _NAMES_AN_ERROR.search(key) or data["value"] in _SWITCHED_ON
            return f"{key}={inner(data['value'])}" if is_told else _blanked(data[0])
        if data["quotation"]:
            before = text[max(data.start() - _LEAD_IN, 0) : data.start()]
            opening, inside, closing = data[0][0], data[0][1:-1], data[0][-1]
            is_name = " " not in inside and (keep_names or _ADDRESS.fullmatch(inside))
            if is_name or (_BEFORE_AN_ERROR.search(before) and not _EXCEPTION.search(before)):
                unescaped = inside.replace('\\"', '"').replace("\\n", "\n")
                return opening + inner(unescaped) + closing
        return _blanked(data[0])

    return _DATA.sub(replaced, text)


def _blanked(data: str) -> str:
    return _LETTER.sub("x", data)
