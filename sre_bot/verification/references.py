"""How a model points at evidence: `[F3]` or `[Q7.2]` cites it, and `{Q7.2.errors}` has code write it."""

import re
from typing import NamedTuple

_ROWS = r"(?:\.| rows? )(\d{1,9})(?:-(\d{1,9}))?"
_ONE = rf"\b([FQ]\d{{1,9}})(?:{_ROWS})?(?:\.([A-Za-z_][\w(*)]*(?:, ?(?![FQ]\d)\w+)*))?"
REFERENCE = re.compile(rf"\{{ ?{_ONE} ?\}}")
CITATION = re.compile(rf" ?[\[(] ?{_ONE}(?: ?(?:[,;–-]|and) ?(?:{_ONE}|\d+))* ?[\])]")
_LOOSE = re.compile(rf"`[^`]*`|{_ONE}")
MOST_ROWS = 6


class Reference(NamedTuple):
    name: str
    rows: range | None = None
    columns: tuple[str, ...] = ()

    @property
    def number(self) -> int:
        """The result's number, or 0 for a finding."""
        return int(self.name[1:]) if self.name[0] == "Q" else 0

    @classmethod
    def of(cls, match: re.Match[str]) -> "Reference":
        name, first, last, columns = match.groups()
        rows = range(int(first) - 1, max(int(last or 0), int(first)))[:MOST_ROWS] if first else None
        return cls(name, rows, tuple(re.split(", ?", columns)) if columns else ())


def in_braces(text: str) -> str:
    """Normalises loose references: a bare `F3` becomes `{F3}`, and `Q7: text` becomes `text [Q7]`."""
    text = re.sub(f"`({REFERENCE.pattern})`", r"\1", text)
    if not re.search(r"\w", re.sub(_ONE, "", text)) and re.search(_ONE, text):
        return "; ".join(f"{{{match[0]}}}" for match in re.finditer(_ONE, text))
    opening = re.match(rf"{_ONE}: ", text)
    return f"{text[opening.end() :]} [{opening[0][:-2]}]" if opening else text


def cited_in(text: str) -> list[Reference]:
    return [Reference.of(match) for match in _LOOSE.finditer(text) if match[1]]


def own_words(text: str) -> str:
    """The text without its references and citations."""
    return _LOOSE.sub(lambda match: "§" if match[1] else match[0], REFERENCE.sub("§", CITATION.sub("", text)))
