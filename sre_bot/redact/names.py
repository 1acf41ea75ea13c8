"""Whether a name, such as `DB_PASSWORD` or `cacheKey`, suggests that its value is a secret."""

import re
from functools import lru_cache

from sre_bot.redact import words
from sre_bot.redact.looks import Suspicion, look_of
from sre_bot.redact.words import words_of

LONGEST_NAME = 80
STEMS = (
    r"p(?:ass|w|sk|(?:at|in)(?:\b|_)|epper)|s(?:e(?:c(?:ret|ure)|ss|ed)|ig(?:\b|nature|ning)|alt|id\b)|token|key"
    r"|a(?:uth|ppid)|c(?:red|ookie|v[vc]|ode=)|otp|senha|kennwort|wachtwoord|jwt|bearer|hmac|mnemonic|l(?:ogin|icense)"
    # Every branch starts with a literal letter, which lets Python's regex engine skip ahead.
    + "".join(f"|{word}[ _-]?(?:code|answer)" for word in sorted(words.SECRET_CODE_KINDS))
)
"""A pattern that matches somewhere in every secret's name, in lower case."""

# Names are also written with nothing between their words, as in PGPASSWORD and apikey.
_JOINED = re.compile(
    r"(.+?)(password|passwd|passphrase|pwd|secret|token|sessid)"
    rf"|({'|'.join(sorted(words.SECRET_KEY_KINDS))})(keys?)|(db|bind|root|admin|user|require|store|key|ssh|smtp)(pass|pw)"
    r"|j?(session)(id)|(master|basic)(auth)|(.+)(api)(key)"
)
# The key of a cache or bucket, such as `cart:v2:…` or `exports/2027/…`, is no secret.
_ADDRESS = re.compile(r"(?:key=)?[a-z][a-z_-]{2,}([:/])[a-z\d_-]+\1")
# A form's label or message, such as "Forgot your password?"
_LABEL = re.compile(r"[A-Z][a-z]+(?: [a-z\d]+){2,12}[.?!]?")


@lru_cache(4096)
def threshold_for(name: str) -> Suspicion | None:
    """How suspect a value under this name must look to be a secret. None if the name suggests no secret."""
    parts = [part for word in words_of(name[-LONGEST_NAME:]) for part in _split_joined(word)]
    if parts[-2:] == ["session", "id"]:
        return Suspicion.WORDS
    if parts[-1:] in (["code"], ["codes"], ["answer"]) and not words.SECRET_CODE_KINDS.isdisjoint(parts[-2:]):
        return Suspicion.NUMBER
    # `PASS` is often a test's result, and `pass: 12` a count.
    if name.lower() == "pass":
        return Suspicion.MIXED if name.isupper() else Suspicion.WORDS
    thresholds = [_threshold(parts, index) for index in range(len(parts))]
    return min((threshold for threshold in thresholds if threshold is not None), default=None)


def holds_secret(threshold: Suspicion | None, value: str) -> bool:
    """Whether a value that is assigned to a name, as by JSON or `=`, meets that name's threshold."""
    if threshold is None or look_of(value) < threshold:
        return False
    names_a_variable = value.isupper() and "_" in value and not any(map(str.isdigit, value))
    if names_a_variable and threshold_for(value) is not None:
        return False
    if _LABEL.fullmatch(value) and any(map(threshold_for, value.split())):
        return False
    if threshold >= Suspicion.UUID and _ADDRESS.match(value):
        return False
    is_reference = "/" in value and look_of(value) is Suspicion.WORDS
    return threshold is Suspicion.NUMBER or not (is_reference or value.lower() in words.SETTINGS)


def describes(name: str) -> bool:
    """Whether a field only describes a credential, as `secretName` and `user` do. Such fields are kept."""
    last = words_of(name[-LONGEST_NAME:])[-1:]
    return not words.DESCRIBING.isdisjoint(last) or name == "key"


def nested_threshold(parent: Suspicion | None, name: str) -> Suspicion | None:
    """`threshold_for` for a field that lies inside another, such as `credentials`."""
    own = threshold_for(name)
    if parent is None or describes(name):
        return own
    return parent if own is None else min(parent, own)


def _split_joined(word: str) -> list[str]:
    joined = _JOINED.fullmatch(word)
    return list(filter(None, joined.groups())) if joined else [word]


def _threshold(parts: list[str], index: int) -> Suspicion | None:
    word, before = parts[index], parts[index - 1] if index else ""
    after = [part for part in parts[index + 1 :] if not part.isdecimal()]
    if not words.DESCRIBING.isdisjoint(after[-1:]) or before in words.NO_SECRET_AFTER.get(word, ()):
        return None
    if word in words.PASSWORDS:
        threshold = Suspicion.NUMBER
    elif word in words.SECRETS or (word in ("key", "keys") and before in words.SECRET_KEY_KINDS):
        threshold = Suspicion.WORDS
    elif word in words.VAGUE:
        threshold = Suspicion.MIXED if before or word in ("secrets", "auth") else Suspicion.RANDOM
        threshold = Suspicion.UUID if before and word in ("key", "keys", "session") else threshold
    else:
        return None
    if words.QUALIFIERS.issuperset(after):
        return threshold
    # In `auth.user.info` the describing word is not the last, so a random value may still be a secret.
    if not words.DESCRIBING.isdisjoint(after):
        return Suspicion.RANDOM
    # Other words follow, as in `token_bucket` or `DB_PASSWORD_ORDERS`, so the value must look more suspect.
    if word in words.VAGUE and threshold > Suspicion.WORDS:
        return Suspicion.RANDOM if words.PROGRAMS.isdisjoint(after) else None
    return Suspicion.WORDS if word.startswith("passw") else Suspicion.MIXED
