"""Cheap tests that let most text skip the search. Arrow runs `CUE` too, so these must be valid in RE2."""

import re

from sre_bot.redact import words
from sre_bot.redact.by_context.shapes import PASSWORD_SYMBOLS
from sre_bot.redact.names import STEMS
from sre_bot.redact.spans import Span

_SECRET_PATHS = "|".join(sorted(words.SECRET_PATHS))
_MENTION = (
    rf"{STEMS}"
    r"|logg\w{2,3} in|log in|sign\w{0,3} in"
    r"|=https?:"  # a URL as a setting's value
    rf"|(?:{_SECRET_PATHS})[\w/.-]{{0,40}}/[\w-]{{20}}"  # /reset/…
)

_CASE_CHANGE = r"(?:[a-z]\d*[A-Z][A-Z\d]|[A-Z]\d+[a-z]|[a-z]\d+[A-Z])"
_BASE64_RUN = r"[A-Za-z\d+/]{9}"
_SUSPECT_VALUE = (
    rf"{_CASE_CHANGE}{_BASE64_RUN}|{_BASE64_RUN}{_CASE_CHANGE}|{PASSWORD_SYMBOLS}"
    r"|(?:\(|, )b?[\"'][^\s\"']{10,}[\"'][,).]"  # a long literal in a call
    r"|(?:[A-Z]{2}(?:=|: )[\"']?|/v\d/)[\da-fA-F]{24}"  # hex in a setting, or after /v1/
)
"""Text that may be a secret although nothing mentions one. A bare trace id or a long name does not match."""

CUE = f"{_MENTION}|(?-i:{_SUSPECT_VALUE})"

_HAS_MENTION = re.compile(_MENTION).search
_HAS_SUSPECT_VALUE = re.compile(_SUSPECT_VALUE).search
_OPENS_VALUE = re.compile(r"(?:[A-Z](?:=|: )[\"']?|[( b][\"'])$").search
_LEAD = 5
"""The most characters that a cue needs before its value, as in `EY: "`."""


def mentions_secret(text: str) -> bool:
    return bool(_HAS_MENTION(text.lower()))


def is_suspect_alone(text: str, span: Span) -> bool:
    """Whether the value at `span` may be a secret although nothing mentions one."""
    start, end = span
    return bool(_HAS_SUSPECT_VALUE(text, max(start - _LEAD, 0), end + 2))


def is_plain_word(text: str, word: re.Match[str]) -> bool:
    """Whether it is in lower case, and not a setting's value, a literal or a path with `/v1/`."""
    start = word.start()
    return word[0].islower() and "/v" not in word[0] and not _OPENS_VALUE(text, max(start - _LEAD, 0), start)
