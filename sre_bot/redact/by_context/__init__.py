"""Secrets that no `=` or `:` ties to a secret's name, as in "the token we got was Zq8vLm2Xw9Tp".

Such a value may as well be an id, which is evidence and must stay. Three steps tell them apart:

1. `shapes` says whether a word looks generated, and in what way.
2. `candidates` finds those words in a text, with their place and the words around them.
3. `verdict` decides by the nearest word that names a secret or an id, or else by shape and place alone.
"""

from collections.abc import Iterator

from sre_bot.redact.by_context.candidates import SETTING_NAME, candidates_in
from sre_bot.redact.by_context.cues import CUE
from sre_bot.redact.by_context.shapes import SHORTEST_KEY
from sre_bot.redact.by_context.verdict import is_secret
from sre_bot.redact.spans import Rule, Span


def _find(text: str) -> Iterator[Span]:
    return (found.span for found in candidates_in(text) if is_secret(text, found))


def is_secret_setting(name: str, value: str) -> bool:
    """Judges a header or environment variable that arrives as a field, as if written `name: value`."""
    if len(value) < SHORTEST_KEY or not SETTING_NAME.fullmatch(name):
        return False
    line = f"{name}: {value}"
    return (len(line) - len(value), len(line)) in _find(line)


BY_CONTEXT = Rule(CUE, _find, quick=True)
