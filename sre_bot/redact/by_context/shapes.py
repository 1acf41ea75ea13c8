"""Whether a word looks generated, and in what way."""

import re
from enum import Enum, auto
from functools import lru_cache

from sre_bot.redact.looks import Suspicion, look_of


class ValueShape(Enum):
    LONG_RANDOM = auto()
    """Random, in mixed case, and longer than common ids such as a KSUID."""
    RANDOM = auto()
    """Random, in mixed case or with a symbol: `Zq8vLm2Xw9Tp`."""
    SYMBOLS = auto()
    """Letters and symbols that code would not put together: `k9!xR2#p`."""
    HEX = auto()
    """Random in one case, like a trace id."""
    HASH = auto()
    """As long as a SHA-1 or a SHA-256."""
    UUID = auto()
    WORD = auto()
    """A word, usually with digits: `hunter22`."""


SHORTEST_KEY = 20
_SHORTEST_RANDOM = 10
_LONGEST_ID = 28
_LONGEST_PLAIN_PATH = 30
_UUID_LENGTH = 36
_HASH_LENGTHS = (40, 64)
_READABLE_SHARE = 0.55

PASSWORD_SYMBOLS = (
    r"[A-Za-z\d](?:![A-Za-z\d]|[#$%*^][A-Za-z\d]{1,4}[!#*^$][A-Za-z\d])"  # a!b, a#b2$c
    r"|[A-Z][a-z@$]{1,12}\d[a-z\d]{1,8}[!#]"  # Summer2026!
)
SYMBOL = re.compile(r"[!#$%&*@^~]")
_HAS_PASSWORD_SYMBOLS = re.compile(PASSWORD_SYMBOLS).search
_HAS_DIGIT = re.compile(r"\d").search
_CAPITALISED_WORD = re.compile(r"[A-Z](?=[a-z]{0,3}[aeiouy])[a-z]{3,}")
_WORD_AND_DIGITS = re.compile(r"[A-Za-z]{4,}\d+(?:[a-z]{3,})?[!#$%&*@]?")
_ID_OR_NAME = re.compile(
    r"[a-z]{2,12}_[A-Za-z\d]+"  # cus_9aB3xK
    r"|[a-z_.-]{3,}\d?[#@].*"  # shop#318, lodash@4
    r"|.*%[\dA-F]{2}.*"  # percent-encoded text
    r"|[A-Z][a-z]+/[\d.]+"  # Mozilla/5.0
    r"|.*\.[a-z]{2,7}"  # a file or a host
    r"|.*\.\w+[.$@#].*"  # com.acme.Cart$1
    r"|[a-z]+-[a-z\d-]+"  # a pod's name
    r"|AAAA[BCE].*"  # an SSH public key
    r"|_Z.*"  # a mangled C++ symbol
    r"|sha\d+-.*"  # an integrity hash
    r"|.*(?:Auth|Token|Secret|Password|Hmac)(?:[A-Z][a-z].*)?"  # OAuth2TokenFilter
)


@lru_cache(4096)
def shape_of(value: str) -> ValueShape | None:
    """None for an ordinary word, a name or a known kind of id."""
    # The slashes of base64 would make it look like a path.
    may_be_base64 = re.search(r"[\d+=]", value) or len(value) > _LONGEST_PLAIN_PATH
    look = look_of(value.replace("/", "") if may_be_base64 else value)
    if look is Suspicion.UUID:
        return ValueShape.UUID if len(value) == _UUID_LENGTH else None
    if look < Suspicion.MIXED or _ID_OR_NAME.fullmatch(value):
        return None
    is_random, is_one_case = look is Suspicion.RANDOM, value in (value.lower(), value.upper())
    shape = _one_case_shape(value, is_random) if is_one_case else _mixed_case_shape(value, is_random)
    return shape or (ValueShape.WORD if _WORD_AND_DIGITS.fullmatch(value) else None)


def _one_case_shape(value: str, is_random: bool) -> ValueShape | None:
    if not (is_random and value.isalnum() and len(value) >= SHORTEST_KEY):
        return None
    return ValueShape.HASH if len(value) in _HASH_LENGTHS else ValueShape.HEX


def _mixed_case_shape(value: str, is_random: bool) -> ValueShape | None:
    if _HAS_PASSWORD_SYMBOLS(value) and _HAS_DIGIT(value):
        return ValueShape.SYMBOLS
    if len(value) < _SHORTEST_RANDOM:
        return None
    is_readable = _is_readable(value)
    if SYMBOL.search(value) and (_HAS_DIGIT(value) or not is_readable):
        return ValueShape.SYMBOLS if _HAS_PASSWORD_SYMBOLS(value) else ValueShape.RANDOM
    if is_random and (not is_readable or len(value) < SHORTEST_KEY):
        return ValueShape.LONG_RANDOM if len(value) > _LONGEST_ID else ValueShape.RANDOM
    return None


def _is_readable(value: str) -> bool:
    """Whether it is mostly capitalised words, like `TestHTTP2ServerGRPCStream`. Random text seldom is."""
    return sum(map(len, _CAPITALISED_WORD.findall(value))) > _READABLE_SHARE * len(value)
