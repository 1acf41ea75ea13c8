"""Decides whether a value that looks generated is a secret or an id."""

from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache

from sre_bot.redact import words
from sre_bot.redact.by_context.candidates import Candidate, ValuePlace
from sre_bot.redact.by_context.cues import is_suspect_alone
from sre_bot.redact.by_context.shapes import SHORTEST_KEY, ValueShape
from sre_bot.redact.looks import Suspicion
from sre_bot.redact.names import threshold_for
from sre_bot.redact.words import words_of


class _Hint(IntEnum):
    """A word that suggests a secret, from the surest kind to the vaguest. Each is named after an example."""

    PASSWORD = 0
    TOKEN = 1
    AUTH = 2
    KEY = 3


_HINT_BY_THRESHOLD = {
    Suspicion.NUMBER: _Hint.PASSWORD,
    Suspicion.WORDS: _Hint.TOKEN,
    Suspicion.MIXED: _Hint.AUTH,
    Suspicion.UUID: _Hint.KEY,
    Suspicion.RANDOM: _Hint.KEY,
}

_FAR = 12
_MOST_WORDS_BETWEEN: dict[ValueShape, dict[_Hint, int]] = {
    ValueShape.LONG_RANDOM: dict.fromkeys(_Hint, _FAR),
    ValueShape.SYMBOLS: dict.fromkeys(_Hint, _FAR),
    ValueShape.RANDOM: {_Hint.PASSWORD: _FAR, _Hint.TOKEN: _FAR, _Hint.AUTH: _FAR, _Hint.KEY: 0},
    ValueShape.HEX: {_Hint.PASSWORD: 1, _Hint.TOKEN: 1},
    ValueShape.HASH: {_Hint.PASSWORD: 1, _Hint.TOKEN: 1},
    ValueShape.UUID: {_Hint.PASSWORD: 0, _Hint.TOKEN: 0},
    ValueShape.WORD: {_Hint.PASSWORD: 1, _Hint.TOKEN: 0},
}
"""How far a value may be from a hint and still be a secret. A hint that is not listed is never enough."""
_FURTHER_FOR_A_LITERAL = 2

_SECRET_WITHOUT_A_HINT = {
    ValueShape.LONG_RANDOM: (ValuePlace.ARGUMENT, ValuePlace.SETTING, ValuePlace.FIELD, ValuePlace.PROSE),
    ValueShape.SYMBOLS: (ValuePlace.ARGUMENT, ValuePlace.SETTING, ValuePlace.PROSE),
    ValueShape.RANDOM: (ValuePlace.ARGUMENT, ValuePlace.SETTING),
    ValueShape.HEX: (ValuePlace.ARGUMENT, ValuePlace.SETTING),
}

_DETERMINERS = frozenset({"the", "this", "my", "our", "your", "old", "new"})
_CALLS_WITH_AN_ID = (words.IDS | words.LOOKUPS) - {"client", "config", "instance"}


def is_secret(text: str, found: Candidate) -> bool:
    """The nearest word that names a secret or an id decides. With none, the shape and the place do."""
    limits = _MOST_WORDS_BETWEEN[found.shape]
    slack = _FURTHER_FOR_A_LITERAL if _is_literal(text, found) else 0

    def is_near(hint: _Hint | None, distance: int) -> bool:
        return hint is not None and hint in limits and distance <= limits[hint] + slack

    for index, word, distance in _with_distances(found.after):
        if is_near(_hint_in(word, found.place, *found.after[:index][::-1][:2]), distance):
            return True
    for index, word, distance in _with_distances(found.before):
        hint = _hint_in(word, found.place, *found.before[index + 1 : index + 3])
        if is_near(hint, distance):
            return True
        if hint is None and _names_an_id(word, index, found):
            return False
    return _is_secret_without_a_hint(text, found)


def _is_literal(text: str, found: Candidate) -> bool:
    """Whether it is a call's argument, or hex that is quoted or opens the text."""
    start, _ = found.span
    is_hex = found.shape in (ValueShape.HEX, ValueShape.HASH)
    return found.place is ValuePlace.ARGUMENT or (is_hex and (start == 0 or text[start - 1] in "\"'`"))


def _is_secret_without_a_hint(text: str, found: Candidate) -> bool:
    start, end = found.span
    if found.place not in _SECRET_WITHOUT_A_HINT.get(found.shape, ()):
        return False
    # A cell that holds nothing else is likely a key to join on. Its column's name is judged separately.
    if end - start == len(text):
        return False
    is_short_setting = found.place is ValuePlace.SETTING and end - start < SHORTEST_KEY
    if is_short_setting and found.shape is not ValueShape.SYMBOLS:
        return False
    return is_suspect_alone(text, found.span)


def _with_distances(nearby: list[str]) -> Iterator[tuple[int, str, int]]:
    """Each word with its index, and its distance from the value."""
    distance = 0
    for index, word in enumerate(nearby):
        yield index, word, distance
        distance += _distance_added_by(word)


@lru_cache(4096)
def _distance_added_by(word: str) -> int:
    """Options and fillers add none. A word like "failed" adds two, since errors go on to quote ids."""
    parts = set(words_of(word))
    if word.startswith("-") or len(word) < 3 or parts <= words.FILLERS:
        return 0
    return 1 if words.FAILURES.isdisjoint(parts) else 2


@lru_cache(4096)
def _hint_in(word: str, place: ValuePlace, *preceding: str) -> _Hint | None:
    """How surely a word suggests a secret. `preceding` has the two words before it, nearest first."""
    parts = words_of(word)
    if place is ValuePlace.PATH and not words.SECRET_PATHS.isdisjoint(parts):
        return _Hint.TOKEN
    if place is ValuePlace.ARGUMENT and not words.CALLS_WITH_A_KEY.isdisjoint(parts):
        return _Hint.TOKEN
    is_about_signing_in = " " in word or parts == ["login"] or "auth" in parts[:2]
    if place is not ValuePlace.PATH and is_about_signing_in:
        return min(_HINT_BY_THRESHOLD[threshold_for(word) or Suspicion.MIXED], _Hint.AUTH)
    if word.lower() in ("key", "token", "secret") and preceding:
        # The word before tells "API key" from "cache key", and "the key" nearly always means a secret.
        word = f"{preceding[0]} {word}"
        if threshold_for(word) and not _DETERMINERS.isdisjoint(preceding):
            return _Hint.TOKEN
    if (threshold := threshold_for(word)) is None:
        return None
    hint = _HINT_BY_THRESHOLD[threshold]
    # Ids are common in paths and beside "session", so a vague word is not enough there.
    expects_an_id = place is ValuePlace.PATH or "session" in parts
    return None if expects_an_id and hint > _Hint.TOKEN else hint


def _names_an_id(word: str, index: int, found: Candidate) -> bool:
    """`index` counts the words between this one and the value."""
    parts = [part for part in words_of(word) if part.isalpha()]
    if found.place is ValuePlace.ARGUMENT:
        return index == 0 and not _CALLS_WITH_AN_ID.isdisjoint(parts)
    if found.place is ValuePlace.SETTING:
        return index < 3 and not words.IDS.isdisjoint(parts[-1:])
    if found.shape is ValueShape.LONG_RANDOM or found.place is not ValuePlace.PROSE:
        return index < 3 and not words.IDS.isdisjoint(parts)
    return index == 0 and not words.IDS.isdisjoint(parts[-1:])
