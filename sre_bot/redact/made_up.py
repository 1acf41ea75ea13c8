"""Made-up values that no syntax ties to a secret's name, each read with its place and the words around it."""

import re
from collections.abc import Iterator
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from sre_bot.redact import words
from sre_bot.redact.looks import JUDGED, Suspicion, look_of
from sre_bot.redact.names import STEMS, least_secret
from sre_bot.redact.spans import Rule, Span
from sre_bot.redact.words import words_of


class ValueShape(Enum):
    KEY = "random, in both cases, and longer than the ids of running text, such as a KSUID"
    RANDOM = "random, in both cases or with a sign"
    SIGNS = "letters and signs that no programming language would put together"
    HEX = "random in one case, as a trace's id is too"
    HASH = "as long as a commit's SHA or a digest"
    UUID = "a UUID"
    WORD = "a word, as a rule with digits"


class ValuePlace(Enum):
    ARGUMENT = "a literal in a call"
    SETTING = "an environment variable or an X- header"
    FIELD = "under any other name of its own"
    PATH = "a segment of an address"
    PROSE = "in a sentence or a command"


class Candidate(NamedTuple):
    span: Span
    shape: ValueShape
    place: ValuePlace
    before: list[str]
    """The names and words that may say what it is, the nearest first."""
    after: list[str]


_REACH: dict[ValueShape, tuple[int, ...]] = {
    ValueShape.KEY: (12, 12, 12, 12),
    ValueShape.RANDOM: (12, 12, 12, 0),
    ValueShape.SIGNS: (12, 12, 12, 12),
    ValueShape.HEX: (1, 1, -1, -1),
    ValueShape.HASH: (1, 1, -1, -1),
    ValueShape.UUID: (0, 0, -1, -1),
    ValueShape.WORD: (1, 0, -1, -1),
}
"""How many words may part a value from its name, or -1 if that name is never enough.

The four columns are for names like `password`, `token`, `auth` and `key`.
"""
_NEEDS_NO_NAME = {
    ValueShape.KEY: (ValuePlace.ARGUMENT, ValuePlace.SETTING, ValuePlace.FIELD, ValuePlace.PROSE),
    ValueShape.RANDOM: (ValuePlace.ARGUMENT, ValuePlace.SETTING),
    ValueShape.SIGNS: (ValuePlace.ARGUMENT, ValuePlace.SETTING, ValuePlace.PROSE),
    ValueShape.HEX: (ValuePlace.ARGUMENT, ValuePlace.SETTING),
}
_NEAR = 200
_LONGEST_ID = 28
_SHORTEST_KEY = 20
_SHORTEST_RANDOM = 10

_TOKEN = re.compile(r"[\w+/!#$%*@^~.-]{8,}(?:&(?![\w.-]+=)[\w!#$%*@^~]*)*(?:=++(?![\"']?[\w/]))?", re.ASCII)
_MIXED = r"(?:[a-z]\d*[A-Z][A-Z\d]|[A-Z]\d+[a-z]|[a-z]\d+[A-Z])"
_RUN = r"[A-Za-z\d+/]"
# The last is how people meet a rule that asks for a capital, a digit and a sign.
_SIGNS = (
    r"[A-Za-z\d](?:![A-Za-z\d]|[#$%*^][A-Za-z\d]{1,4}[!#*^$][A-Za-z\d])"
    r"|[A-Z][a-z@$]{1,12}\d[a-z\d]{1,8}[!#]"
)
# With these cues, lines that hold only a trace's id or a long name stay out of Python.
_NAMELESS = (
    rf"{_MIXED}{_RUN}{{9}}|{_RUN}{{9}}{_MIXED}|{_SIGNS}|(?:\(|, )b?[\"'][^\s\"']{{10,}}[\"'][,).]"
    r"|(?:[A-Z]{2}(?:=|: )[\"']?|/v\d/)[\da-fA-F]{24}"
)
_LINK = "|".join(sorted(words.LINKS_THAT_OPEN))
_NAMED = rf"{STEMS}|logg\w{{2,3}} in|log in|sign\w{{0,3}} in|=https?:|(?:{_LINK})[\w/.-]{{0,40}}/[\w-]{{20}}"
_HAS_NAME = re.compile(_NAMED).search
_HAS_CUE = re.compile(_NAMELESS).search
_OPENS = re.compile(r"(?:[A-Z](?:=|: )[\"']?|[( b][\"'])$")
_IS_PATH = re.compile(r"(?:^|[/.])[a-z_-]{3,}\d?/|^/v\d/|^//")
_SEGMENT = re.compile(r"(?<=/)[\w-]{20,}(?![^/])")
_ID_OR_NAME = re.compile(
    r"[a-z]{2,12}_[A-Za-z\d]+|[a-z_.-]{3,}\d?[#@].*|.*%[\dA-F]{2}.*|[A-Z][a-z]+/[\d.]+|.*\.[a-z]{2,7}|.*\.\w+[.$@#].*"
    r"|[a-z]+-[a-z\d-]+|AAAA[BCE].*|_Z.*|sha\d+-.*|.*(?:Auth|Token|Secret|Password|Hmac)(?:[A-Z][a-z].*)?"
)
_SIGN = re.compile(r"[!#$%&*@^~]")
_SPELT = re.compile(r"[A-Z](?=[a-z]{0,3}[aeiouy])[a-z]{3,}")
_WORD_AND_DIGITS = re.compile(r"[A-Za-z]{4,}\d+(?:[a-z]{3,})?[!#$%&*@]?")

_NAME = re.compile(r"(?i:(?:log|sign)\w{0,4} in\b)|[A-Za-z_-][\w.-]*")
_OWN_NAME = re.compile(r"([\w./-]+)\\*[\"']?(?:: |:(?=\\*[\"'\[])|=| = | ?=> ?)[\\\"'\[]*$")
_SETTING = re.compile(r"[A-Z\d]+_[A-Z\d_]+|[Xx]-[\w-]+")
_IN_CALL = re.compile(r"(?<=[\w>])\((?:(?P<earlier>(?:[^()]|\([^()]*\))*), ?)?b?[\"']$")
# What follows a privileged account's name is its password.
_ACCOUNT = re.compile(r"(?:admin|\broot)(?:[: ]| / )$")
_ANNOUNCES = re.compile(r"(?i)\bpassword .*:$")
_ADDRESS = re.compile(r"(?P<setting>[A-Z]{3}=)?(?P<scheme>https?:)?(?P<path>[\w./-]*)$")


@lru_cache(4096)
def _shape_of(value: str) -> ValueShape | None:
    look = look_of(value.replace("/", "") if re.search(r"[\d+=]", value) or value[30:] else value)
    if look is Suspicion.UUID:
        return ValueShape.UUID if len(value) == 36 else None
    if look < Suspicion.MIXED or _ID_OR_NAME.fullmatch(value):
        return None
    if value in (value.lower(), value.upper()):
        if look is Suspicion.RANDOM and value.isalnum() and len(value) >= _SHORTEST_KEY:
            return ValueShape.HASH if len(value) in (40, 64) else ValueShape.HEX
    elif re.search(_SIGNS, value) and re.search(r"\d", value):
        return ValueShape.SIGNS
    elif len(value) >= _SHORTEST_RANDOM:
        # Random text seldom has as many small letters in a row as TestHTTP2ServerGRPCStream.
        is_spelt = sum(map(len, _SPELT.findall(value))) > 0.55 * len(value)
        if _SIGN.search(value) and (re.search(r"\d", value) or not is_spelt):
            return ValueShape.SIGNS if re.search(_SIGNS, value) else ValueShape.RANDOM
        if look is Suspicion.RANDOM and (not is_spelt or len(value) < _SHORTEST_KEY):
            return ValueShape.KEY if len(value) > _LONGEST_ID else ValueShape.RANDOM
    return ValueShape.WORD if _WORD_AND_DIGITS.fullmatch(value) else None


def _candidates(text: str) -> Iterator[Candidate]:
    has_name = _HAS_NAME(text.lower())
    for token in _TOKEN.finditer(text):
        (start, end), value = token.span(), token[0]
        is_plain = value.islower() and "/v" not in value and not _OPENS.search(text, max(start - 5, 0), start)
        if not has_name and (is_plain or not _HAS_CUE(text, max(start - 5, 0), end + 2)):
            continue
        value = value.rstrip(".").lstrip("+-*")
        start += token[0].find(value)
        if value.isalpha() and value[1:].islower():
            if text.startswith(('" as the pass', "' as the pass", "` as the pass"), end):
                yield _in_text(text, (start, end), ValueShape.WORD)
        elif "/" in value and _IS_PATH.search(value):
            for part in _SEGMENT.finditer(value):
                if shape := _shape_of(part[0][:JUDGED]):
                    yield _in_path(text, (start + part.start(), start + part.end()), shape)
        elif not text.startswith(("(", "=", '":"', '":{', '":['), end) and (
            shape := _shape_of(value[:JUDGED])
        ):
            yield _in_text(text, (start, start + len(value)), shape)


def _in_path(text: str, span: Span, shape: ValueShape) -> Candidate:
    address = _ADDRESS.search(text, max(span[0] - _NEAR, 0), span[0])
    assert address
    segments = address["path"].strip("/").split("/")[:-3:-1]
    # An id follows the name of its collection. What follows only a host or an API's version lets one in.
    if address["scheme"] and (re.fullmatch(r"v\d", segments[0]) or (address["setting"] and not segments[1:])):
        segments = ["token"]
    return Candidate(span, shape, ValuePlace.PATH, segments, [])


def _in_text(text: str, span: Span, shape: ValueShape) -> Candidate:
    *above, line = re.split(r"\n+", text[max(span[0] - _NEAR, 0) : span[0]])
    # A line that speaks of a password and ends in a colon announces the next one.
    if above and not line.strip() and _ANNOUNCES.search(above[-1]):
        return Candidate(span, shape, ValuePlace.PROSE, ["password"], [])
    before = _NAME.findall(line)[::-1]
    own = _OWN_NAME.search(line[-60:])
    is_linked = own is not None and (words.SAME_SECRET | words.LINKS).issuperset(words_of(own[1])[-1:])
    # A value that opens its line is named by the end of the line above.
    if above and len(before) <= 1 + is_linked and (is_linked or not own):
        before += [name for name in _NAME.findall(re.sub(r"</\w+>", "", above[-1])) if name != "-"][-1:]
    if own and not is_linked and "literal=" not in line:
        place = ValuePlace.SETTING if _SETTING.fullmatch(own[1]) else ValuePlace.FIELD
        return Candidate(span, shape, place, [own[1]], [])
    if any(map(_SETTING.fullmatch, before[: 1 + is_linked])):
        return Candidate(span, shape, ValuePlace.SETTING, before, [])
    if call := _IN_CALL.search(line):
        # Other arguments, such as a user's name, say less than the function does.
        return Candidate(
            span, shape, ValuePlace.ARGUMENT, _NAME.findall(line[: call.start()])[::-1] + before, []
        )
    if shape in (ValueShape.RANDOM, ValueShape.WORD) and _ACCOUNT.search(line):
        return Candidate(span, shape, ValuePlace.PROSE, ["password"], [])
    # In `user:…` the name is the user's.
    before = before[1:] if re.search(r"\w:$", line) and not re.search(r"(?i)(?:id|\d):$", line) else before
    after = _NAME.findall(text[span[1] : span[1] + 60].partition("\n")[0])
    # No id has a sign in it, so whatever the sentence goes on to say is said of this.
    is_named_after = after[:1] in (["is"], ["as"], ["to"], ["still"]) or bool(_SIGN.search(text, *span))
    return Candidate(span, shape, ValuePlace.PROSE, before, after if is_named_after else [])


def _is_secret(text: str, found: Candidate) -> bool:
    """The nearest word that tells decides. With none, the shape and the place do."""
    (start, end), shape, place = found[:3]
    reach = _REACH[shape]
    if place is ValuePlace.ARGUMENT or (
        shape in (ValueShape.HEX, ValueShape.HASH) and text[start - 1 : start] in "\"'`"
    ):
        reach = tuple(most + 2 * (most >= 0) for most in reach)
    for names in (found.after, found.before):
        distance = 0
        for at, name in enumerate(names):
            rank = _rank(
                name, place, *(names[at + 1 : at + 3] if names is found.before else names[:at][:-3:-1])
            )
            if rank is not None and distance <= reach[rank]:
                return True
            if rank is None and names is found.before and _calls_it_an_id(name, at, found):
                return False
            distance += _width(name)
    # A cell that holds nothing else is a key to join on, and its column's name has been judged.
    if place not in _NEEDS_NO_NAME.get(shape, ()) or end - start == len(text):
        return False
    is_long = place is not ValuePlace.SETTING or shape is ValueShape.SIGNS or end - start >= _SHORTEST_KEY
    return is_long and bool(_HAS_CUE(text, max(start - 5, 0), end + 2))


@lru_cache(4096)
def _rank(name: str, place: ValuePlace, *earlier: str) -> int | None:
    """How plainly this names a secret, as a column of `_REACH`."""
    said = words_of(name)
    if place is ValuePlace.PATH and not words.LINKS_THAT_OPEN.isdisjoint(said):
        return 1
    if place is ValuePlace.ARGUMENT and not words.CALLS_WITH_A_KEY.isdisjoint(said):
        return 1
    if place is not ValuePlace.PATH and (" " in name or said == ["login"] or "auth" in said[:2]):
        return min(least_secret(name) or Suspicion.MIXED, Suspicion.MIXED) - 1
    # "API key" and "cache key" are names of two words, and people call little but a secret "the key".
    if name.lower() in ("key", "token", "secret") and earlier:
        name = f"{earlier[0]} {name}"
        if least_secret(name) and not {"the", "this", "my", "our", "your", "old", "new"}.isdisjoint(earlier):
            return 1
    if (least := least_secret(name)) is None or (place is ValuePlace.PATH and least > Suspicion.WORDS):
        return None
    return None if "session" in said and least > Suspicion.WORDS else min(least, Suspicion.UUID) - 1


def _calls_it_an_id(name: str, at: int, found: Candidate) -> bool:
    said = [word for word in words_of(name) if word.isalpha()]
    if found.place is ValuePlace.ARGUMENT:
        telling = (words.IDS | words.LOOKUPS) - {"client", "config", "instance"}
        return at == 0 and not telling.isdisjoint(said)
    if found.place is ValuePlace.SETTING:
        return at < 3 and not words.IDS.isdisjoint(said[-1:])
    if found.shape is ValueShape.KEY or found.place is not ValuePlace.PROSE:
        return at < 3 and not words.IDS.isdisjoint(said)
    return at == 0 and not words.IDS.isdisjoint(said[-1:])


@lru_cache(4096)
def _width(name: str) -> int:
    """How far a word sets a value from the name. After a word of failure, ids are likelier than secrets."""
    said = set(words_of(name))
    if name.startswith("-") or len(name) < 3 or said <= words.LINKS:
        return 0
    return 1 if words.FAILURES.isdisjoint(said) else 2


def _find(text: str) -> Iterator[Span]:
    return (found.span for found in _candidates(text) if _is_secret(text, found))


def is_secret_setting(name: str, value: str) -> bool:
    """For a header or an environment variable that comes as a field."""
    start = len(name) + 2
    is_setting = len(value) >= _SHORTEST_KEY and _SETTING.fullmatch(name)
    return bool(is_setting) and (start, start + len(value)) in _find(f"{name}: {value}")


MADE_UP = Rule(f"{_NAMED}|(?-i:{_NAMELESS})", _find, quick=True)
