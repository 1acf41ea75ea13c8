"""What a name's words say of the value under it."""

import re
from functools import lru_cache

from sre_bot.redact import words
from sre_bot.redact.looks import Suspicion, look_of
from sre_bot.redact.words import words_of

LONGEST_NAME = 80
STEMS = (
    r"p(?:ass|w|sk|(?:at|in)(?:\b|_)|epper)|s(?:e(?:c(?:ret|ure)|ss|ed)|ig(?:\b|nature|ning)|alt|id\b)|token|key"
    r"|a(?:uth|ppid)|c(?:red|ookie|v[vc]|ode=)|otp|senha|kennwort|wachtwoord|jwt|bearer|hmac|mnemonic|l(?:ogin|icense)"
    # With a letter at the start of every branch, Python skips ahead to those letters.
    + "".join(f"|{word}[ _-]?(?:code|answer)" for word in sorted(words.CODES_THAT_OPEN))
)
"""Every secret's name, in lower case, holds one of these."""

# Names are also written with nothing between their words, as in PGPASSWORD and apikey.
_JOINED = re.compile(
    r"(.+?)(password|passwd|passphrase|pwd|secret|token|sessid)"
    rf"|({'|'.join(sorted(words.KEYS_THAT_OPEN))})(keys?)|(db|bind|root|admin|user|require|store|key|ssh|smtp)(pass|pw)"
    r"|j?(session)(id)|(master|basic)(auth)|(.+)(api)(key)"
)
# What a cache or a bucket calls a key, as in `cart:v2:…` and `exports/2027/…`.
_ADDRESS = re.compile(r"(?:key=)?[a-z][a-z_-]{2,}([:/])[a-z\d_-]+\1")
# A form's label or message, such as "Forgot your password?"
_LABEL = re.compile(r"[A-Z][a-z]+(?: [a-z\d]+){2,12}[.?!]?")


@lru_cache(4096)
def least_secret(name: str) -> Suspicion | None:
    """The least suspect look that makes a value under this name a secret; None if the name suggests none."""
    parts = [part for word in words_of(name[-LONGEST_NAME:]) for part in _apart(word)]
    if parts[-2:] == ["session", "id"]:
        return Suspicion.WORDS
    if parts[-1:] in (["code"], ["codes"], ["answer"]) and not words.CODES_THAT_OPEN.isdisjoint(parts[-2:]):
        return Suspicion.NUMBER
    # In capitals it is a test's verdict, and before a number a count.
    if name.lower() == "pass":
        return Suspicion.MIXED if name.isupper() else Suspicion.WORDS
    leasts = [_least(parts, index) for index in range(len(parts))]
    return min((least for least in leasts if least is not None), default=None)


def holds_secret(least: Suspicion | None, value: str) -> bool:
    """For a value that the structure gives to the name, as a JSON field or an `=` does."""
    if least is None or look_of(value) < least:
        return False
    names_a_variable = value.isupper() and "_" in value and not any(map(str.isdigit, value))
    if names_a_variable and least_secret(value) is not None:
        return False
    if _LABEL.fullmatch(value) and any(map(least_secret, value.split())):
        return False
    if least >= Suspicion.UUID and _ADDRESS.match(value):
        return False
    is_reference = "/" in value and look_of(value) is Suspicion.WORDS
    return least is Suspicion.NUMBER or not (is_reference or value.lower() in words.SETTINGS)


def describes(name: str) -> bool:
    """Inside a credential, a field such as `secretName` or `user` is evidence."""
    last = words_of(name[-LONGEST_NAME:])[-1:]
    return not words.DESCRIBING.isdisjoint(last) or name == "key"


def within(parent: Suspicion | None, name: str) -> Suspicion | None:
    """`least_secret` for a field that lies inside another, such as `credentials`."""
    own = least_secret(name)
    if parent is None or describes(name):
        return own
    return parent if own is None else min(parent, own)


def _apart(word: str) -> list[str]:
    joined = _JOINED.fullmatch(word)
    return list(filter(None, joined.groups())) if joined else [word]


def _least(parts: list[str], index: int) -> Suspicion | None:
    word, before = parts[index], parts[index - 1] if index else ""
    after = [part for part in parts[index + 1 :] if not part.isdecimal()]
    if not words.DESCRIBING.isdisjoint(after[-1:]) or before in words.NO_SECRET_AFTER.get(word, ()):
        return None
    if word in words.PASSWORDS:
        least = Suspicion.NUMBER
    elif word in words.SECRETS or (word in ("key", "keys") and before in words.KEYS_THAT_OPEN):
        least = Suspicion.WORDS
    elif word in words.VAGUE:
        least = Suspicion.MIXED if before or word in ("secrets", "auth") else Suspicion.RANDOM
        least = Suspicion.UUID if before and word in ("key", "keys", "session") else least
    else:
        return None
    if words.SAME_SECRET.issuperset(after):
        return least
    # A name's last word says what it holds, so `auth.user.info` may be more than a user.
    if not words.DESCRIBING.isdisjoint(after):
        return Suspicion.RANDOM
    # Such as `token_bucket` or `DB_PASSWORD_ORDERS`: the value has to tell.
    if word in words.VAGUE and least > Suspicion.WORDS:
        return Suspicion.RANDOM if words.PROGRAMS.isdisjoint(after) else None
    return Suspicion.WORDS if word.startswith("passw") else Suspicion.MIXED
