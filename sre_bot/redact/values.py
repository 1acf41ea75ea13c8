"""Where a value begins and ends in running text."""

import re
from typing import NamedTuple

from sre_bot.redact.looks import MAX_JUDGED
from sre_bot.redact.spans import Span
from sre_bot.redact.words import LOOKUPS, WRAPPERS, words_of

QUOTE = r"\\{0,3}[\"']|`|&quot;|%22"

_QUOTED = re.compile(
    rf"(?:[brufN]|r[bf]|\[ ?)?(?P<quote>\"\"\"(?=\w)|{QUOTE})"
    r"(?P<value>(?:(?<=\w)''(?=\w)|(?!(?P=quote))(?:\\.|[^\n\\])){0,4096}+)(?P=quote)"
)
# A separator ends a value only where another pair or a space follows it.
_PART = (
    r"(?:[^\s\"'&,;\\`<]|[&,;](?=[^\s\"'&,;\\])(?![\w.-]{1,40}(?: [A-Z]\w{1,20})?[=:])"
    r"|\\(?![nrt\"'\\])|<(?!/))"
)
_BARE = re.compile(rf"(?:{QUOTE}|\[(?=\w))?(?P<value>{_PART}{{1,{MAX_JUDGED}}}+)")
# A type or a length before a literal: `Some("…")`, `<<"…">>`, `string(9) "…"`, `s:9:"…"`.
_WRAPPING = re.compile(
    rf"(?:<<|@|~[cs]|s:\d+:|\(string\) (?:\(len=\d+\) )?"
    rf"|(?P<call>(?:new |\[\])?[\w.:-]{{1,40}})(?:\(\d+\) |[(\[ ]))"
    rf"(?={QUOTE})"
)
_YAML_TAG = re.compile(r"(?<=: )(?:!![a-z]+|&[a-z][\w-]*) (?=[^=\s])")
_REST = re.compile(f"{_PART}*+")
_CLOSERS = {")": "(", "]": "[", "}": "{", ">": "<"}


class Value(NamedTuple):
    text: str
    start: int
    quoted: bool
    after: int
    """Where the text goes on, past any closing quote."""

    def span(self, text: str) -> Span:
        """A long bare value is read to its end only once it is known to be a secret."""
        is_cut = not self.quoted and self.after - self.start >= MAX_JUDGED
        rest = _REST.match(text, self.after) if is_cut else None
        return self.start, rest.end() if rest else self.start + len(self.text)


def value_at(text: str, position: int) -> Value | None:
    if tag := _YAML_TAG.match(text, position):
        position = tag.end()
    if quoted := _QUOTED.match(text, _unwrapped(text, position)):
        return Value(quoted["value"], quoted.start("value"), True, quoted.end())
    if not (bare := _BARE.match(text, position)):
        return None
    value = bare["value"]
    while value and (value.endswith((".", "):")) or _closes_outer_bracket(value)):
        value = value[:-1]
    return Value(value, bare.start("value"), False, bare.end())


def _unwrapped(text: str, position: int) -> int:
    if not (wrapping := _WRAPPING.match(text, position)):
        return position
    call = words_of(wrapping["call"] or "string")
    is_wrapper = not WRAPPERS.isdisjoint(call[-1:]) and LOOKUPS.isdisjoint(call)
    # A bare word before a quotation is prose, as in: secret "db-creds" not found.
    return wrapping.end() if is_wrapper and not re.fullmatch(r"[a-z]+ ", wrapping[0]) else position


def _closes_outer_bracket(value: str) -> bool:
    return value[-1] in _CLOSERS and value.count(value[-1]) > value.count(_CLOSERS[value[-1]])
