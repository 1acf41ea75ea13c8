"""Finds the values in a text that look generated, each with its place and the words around it."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from sre_bot.redact import words
from sre_bot.redact.by_context.cues import is_plain_word, is_suspect_alone, mentions_secret
from sre_bot.redact.by_context.shapes import SYMBOL, ValueShape, shape_of
from sre_bot.redact.looks import MAX_JUDGED
from sre_bot.redact.spans import Span
from sre_bot.redact.words import words_of


class ValuePlace(Enum):
    ARGUMENT = auto()
    """A literal in a call: `connect("…")`."""
    SETTING = auto()
    """An environment variable or an `X-` header: `ACME_ACCESS=…`."""
    FIELD = auto()
    """Under any other name: `access: …`."""
    PATH = auto()
    """A segment of a URL's path."""
    PROSE = auto()
    """In a sentence or a command."""


class Candidate(NamedTuple):
    span: Span
    shape: ValueShape
    place: ValuePlace
    before: list[str]
    """The words before it that may say what it is, nearest first."""
    after: list[str]
    """Likewise after it, as in "… is the new password"."""


SETTING_NAME = re.compile(r"[A-Z\d]+_[A-Z\d_]+|[Xx]-[\w-]+")

_LOOK_BACK = 200
_NEARBY = 60
# Eight or more characters. It may hold an `&` that starts no query parameter, and end in base64's padding.
_TOKEN = re.compile(r"[\w+/!#$%*@^~.-]{8,}(?:&(?![\w.-]+=)[\w!#$%*@^~]*)*(?:=++(?![\"']?[\w/]))?", re.ASCII)
_FOLLOWS_A_NAME = ("(", "=", '":"', '":{', '":[')
_AS_THE_PASSWORD = tuple(f"{quote} as the pass" for quote in "\"'`")

_IS_PATH = re.compile(r"(?:^|[/.])[a-z_-]{3,}\d?/|^/v\d/|^//")
_LONG_SEGMENT = re.compile(r"(?<=/)[\w-]{20,}(?![^/])")
_URL_SO_FAR = re.compile(r"(?P<setting>[A-Z]{3}=)?(?P<scheme>https?:)?(?P<path>[\w./-]*)$")

_WORD = re.compile(r"(?i:(?:log|sign)\w{0,4} in\b)|[A-Za-z_-][\w.-]*")
"""A word or a name. "Logged in" and "sign in" count as one."""
_FIELD_NAME = re.compile(r"([\w./-]+)\\*[\"']?(?:: |:(?=\\*[\"'\[])|=| = | ?=> ?)[\\\"'\[]*$")
_OPEN_CALL = re.compile(r"(?<=[\w>])\((?:(?:[^()]|\([^()]*\))*, ?)?b?[\"']$")
_ADMIN_ACCOUNT = re.compile(r"(?:admin|\broot)(?:[: ]| / )$")
_ANNOUNCES_PASSWORD = re.compile(r"(?i)\bpassword .*:$")
_GENERIC_WORDS = words.QUALIFIERS | words.FILLERS
_NAMING_VERBS = ("is", "as", "to", "still")


def candidates_in(text: str) -> Iterator[Candidate]:
    is_mentioned = mentions_secret(text)
    for token in _TOKEN.finditer(text):
        if is_mentioned or (not is_plain_word(text, token) and is_suspect_alone(text, token.span())):
            yield from _in_token(text, token)


def _in_token(text: str, token: re.Match[str]) -> Iterator[Candidate]:
    # Without a sentence's full stop, or the marker of a diff or a list.
    value = token[0].rstrip(".").lstrip("+-*")
    start = token.start() + token[0].find(value)
    if value.isalpha() and value[1:].islower():
        # An ordinary word counts only in: use "swordfish" as the password.
        if text.startswith(_AS_THE_PASSWORD, token.end()):
            yield _in_text(text, (start, token.end()), ValueShape.WORD)
    elif "/" in value and _IS_PATH.search(value):
        for segment in _LONG_SEGMENT.finditer(value):
            if shape := shape_of(segment[0][:MAX_JUDGED]):
                yield _in_path(text, (start + segment.start(), start + segment.end()), shape)
    elif not text.startswith(_FOLLOWS_A_NAME, token.end()) and (shape := shape_of(value[:MAX_JUDGED])):
        yield _in_text(text, (start, start + len(value)), shape)


def _in_path(text: str, span: Span, shape: ValueShape) -> Candidate:
    url = _URL_SO_FAR.search(text, max(span[0] - _LOOK_BACK, 0), span[0])
    assert url
    segments = url["path"].strip("/").split("/")[::-1][:2]
    # An id follows its collection, as in /orders/…. Straight after /v2/, or a setting's host, it is a token.
    is_after_version = re.fullmatch(r"v\d", segments[0])
    is_after_host = url["setting"] and len(segments) == 1
    if url["scheme"] and (is_after_version or is_after_host):
        segments = ["token"]
    return Candidate(span, shape, ValuePlace.PATH, segments, [])


def _in_text(text: str, span: Span, shape: ValueShape) -> Candidate:
    def placed(place: ValuePlace, before: list[str]) -> Candidate:
        return Candidate(span, shape, place, before, [])

    *above, line = re.split(r"\n+", text[max(span[0] - _LOOK_BACK, 0) : span[0]])
    if above and not line.strip() and _ANNOUNCES_PASSWORD.search(above[-1]):
        return placed(ValuePlace.PROSE, ["password"])

    field = _FIELD_NAME.search(line[-_NEARBY:])
    # In `name: DB_PASSWORD, value: …`, the real name comes before the generic one.
    is_generic = field is not None and _GENERIC_WORDS.issuperset(words_of(field[1])[-1:])
    if field and not is_generic and "literal=" not in line:  # kubectl's --from-literal
        return placed(
            ValuePlace.SETTING if SETTING_NAME.fullmatch(field[1]) else ValuePlace.FIELD, [field[1]]
        )

    before, name_length = _words_backwards(line), 2 if is_generic else 1
    if above and len(before) <= name_length and (is_generic or not field):
        # The value opens its line, so the line above ends with its name.
        before += _last_word(above[-1])
    if any(map(SETTING_NAME.fullmatch, before[:name_length])):
        return placed(ValuePlace.SETTING, before)
    if call := _OPEN_CALL.search(line):
        # The function's name says more than other arguments do, so it comes first.
        return placed(ValuePlace.ARGUMENT, _words_backwards(line[: call.start()]) + before)
    if shape in (ValueShape.RANDOM, ValueShape.WORD) and _ADMIN_ACCOUNT.search(line):
        return placed(ValuePlace.PROSE, ["password"])
    if re.search(r"\w:$", line) and not re.search(r"(?i)(?:id|\d):$", line):
        # In `alice:…`, the nearest word is a user's name and says nothing of the value.
        before = before[1:]
    return Candidate(span, shape, ValuePlace.PROSE, before, _words_after(text, span))


def _words_backwards(text: str) -> list[str]:
    return _WORD.findall(text)[::-1]


def _last_word(line: str) -> list[str]:
    """Ignores XML's closing tags and YAML's dashes."""
    return [word for word in _WORD.findall(re.sub(r"</\w+>", "", line)) if word != "-"][-1:]


def _words_after(text: str, span: Span) -> list[str]:
    """The next words on the line, if they describe the value or it holds a symbol, which no id does."""
    after = _WORD.findall(text[span[1] : span[1] + _NEARBY].partition("\n")[0])
    is_described = bool(after) and after[0] in _NAMING_VERBS
    return after if is_described or SYMBOL.search(text, *span) else []
