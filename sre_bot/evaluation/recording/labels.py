"""A first draft of a case's expected answer, from what people said about the investigation."""

import re
from collections.abc import Iterable

from sre_bot.domain.expected import Expected
from sre_bot.evaluation.scoring import position_of

_MOST_TERMS = 3
_CODE = re.compile(r"`([^`]{2,60})`")
_WORD = re.compile(r"#?\w[\w.:/-]*\w")
_IDENTIFIER = re.compile(r"[a-z][A-Z]|_|[A-Za-z#]\d|\d\.\d+\.|\w\.[a-z]")
_TELLS_NOTHING = re.compile(
    r"about|actual\w*|after|again|been|be[cf]\w+|being|caus\w+|during|errors?|fail\w*|from|have|incident|into"
    r"|issue|problem|real\w*|root|service|since|some\w*|th\w+|w[h]\w+|were|with|wrong"
)


def draft_label(cause: str, services: Iterable[str]) -> Expected:
    """Drafts a label that requires the cause's identifiers or, if it has none, any one of its words."""
    named = {name: at for name in services if (at := position_of(name, cause)) is not None}
    words = [word for word in dict.fromkeys(_WORD.findall(cause)) if word not in named]
    exact = [term for term in _CODE.findall(cause) if term.strip() and term not in named]
    exact = list(dict.fromkeys(exact or filter(_IDENTIFIER.search, words)))[:_MOST_TERMS]
    prose = [word for word in words if len(word) > 3 and not _TELLS_NOTHING.fullmatch(word.lower())]
    prose = [word for word in prose if not any(word in term for term in exact)]
    mentions = [(term,) for term in exact] + ([tuple(prose)] if prose and not exact else [])
    return Expected(
        cause=cause, service=min(named, key=named.__getitem__, default=""), mentions=tuple(mentions)
    )
