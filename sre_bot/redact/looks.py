"""How much a value looks like a secret, whatever its name."""

import re
from enum import IntEnum

from sre_bot.redact.spans import MARKER
from sre_bot.redact.words import FAILURES, NO_VALUES, words_of

MAX_JUDGED = 256
"""Only this many characters of a value are looked at."""


class Suspicion(IntEnum):
    """From the least suspect to the most."""

    HARMLESS = 0
    """A placeholder, a path, a quantity or the name of an error."""
    NUMBER = 1
    WORDS = 2
    MIXED = 3
    """Letters with digits or symbols, like a typical password."""
    UUID = 4
    RANDOM = 5


_PLACEHOLDER = (
    r"[\W_]*|[xX]{3,}|\*{3,}\w{1,4}|%\(?\w*\)?[sdvq]|%[A-Z_]+%|\$(?:[A-Z_][A-Z\d_]*|[a-z_]+|\d\d?)"
    r"|<[A-Za-z_ .-]+>?|\([a-z ]+\)?"
    r"|(?:[A-Za-z]+ )?(?:[$#]?\{\{.*|[$#][{(].*|\{[A-Za-z_.]*(?:[(}].*)?)|\[[A-Za-z ]+\]?"
)
_QUANTITY = (
    r"[-+]?\d+(?:\.\d+)?(?:[nuµm]?s|[mhd%]|[kKMG]i?B?)|[-+~^]?v?\d+(?:\.\d+)+(?:-[a-z]+[.\d]*)?(?::\d+)?"
    r"|-\d+|\d{4}-\d\d-\d\d(?:[T ][\d:.Z+-]+)?|\d\d?:\d\d(?::\d\d)?"
)
_PLACE = (
    r"[a-z][a-z\d+]*://\S*|arn:aws\S*|[a-z][a-z\d.-]*\.[a-z]+:\d+"
    r"|(?:~|\.{1,2})?(?:/[a-z\d_.-]+)+(?:/[A-Za-z_.-]*|/[A-Z\d_.-]+)*"
    # A pattern of a cache's keys, such as `session:*`.
    r"|(?:[a-z][a-z_.-]*:)+\*(?::[\w*-]+)*|\*(?::[\w*-]+)+"
)
_HARMLESS = re.compile(rf"{_PLACEHOLDER}|\(?(?:{_QUANTITY})\)?|{_PLACE}", re.DOTALL)
_UUID = re.compile(r"[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}", re.IGNORECASE)
_LETTERS = re.compile(r"(?:[^\W\d]|[ .,:'-])+")
_NAME = re.compile(r"(?:[a-z\d]+[-_./:]+)+[a-z\d]+|[a-z]{1,6}\d{1,3}(?<!\w{7})|[A-Za-z_./:-]+")
_RUN = re.compile(r"[A-Za-z\d]{8,}")
_HEX = re.compile(r"[\da-f]{16,}|[\dA-F]{16,}")
_CONSONANTS = "[b-df-hj-np-tv-xz]{0,3}"
_CAPITALISED = re.compile(rf"(?:[A-Z]|^)(?:{_CONSONANTS}[aeiouy]{{1,2}}+){{1,8}}{_CONSONANTS}(?![a-z])")
_LONGEST_COUNT = 9


def look_of(value: str) -> Suspicion:
    value = value[:MAX_JUDGED]
    if value.isdecimal():
        return Suspicion.NUMBER if len(value) <= _LONGEST_COUNT else Suspicion.MIXED
    if value.lower() in NO_VALUES or MARKER[:-1] in value[: len(MARKER)] or _HARMLESS.fullmatch(value):
        return Suspicion.HARMLESS
    if value.endswith(("Exception", "Error")):
        return Suspicion.HARMLESS
    if any(map(_is_random, _RUN.findall(_UUID.sub("", value)))):
        return Suspicion.RANDOM
    if _UUID.search(value):
        return Suspicion.UUID
    if _LETTERS.fullmatch(value):
        return Suspicion.WORDS if FAILURES.isdisjoint(words_of(value)) else Suspicion.HARMLESS
    return Suspicion.WORDS if _NAME.fullmatch(value) else Suspicion.MIXED


def _is_random(run: str) -> bool:
    """Random text changes between capitals, small letters and digits far more often than a name does."""
    if _HEX.fullmatch(run):
        return True
    # Mostly readable words, such as OAuth2AuthenticationException.
    spelt = sum(len(word) for word in _CAPITALISED.findall(run) if len(word) > 3) / len(run)
    if spelt > 0.7:
        return False
    pieces = len(words_of(run))
    if run.isalpha():
        return len(run) >= 12 and (len(run) / pieces < 3 or (pieces >= 3 and spelt < 0.5))
    # A pod's name holds ten random small letters and digits.
    if run.islower() and len(run) <= 10:
        return False
    return pieces >= 3 and len(run) / pieces < (3.4 if len(run) < 20 else 6)
