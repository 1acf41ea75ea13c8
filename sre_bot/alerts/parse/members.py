"""Splits the text of a post that lists a group of alerts, as Alertmanager's and Grafana's templates do."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from sre_bot.domain.labels import read_labels, status_label

_HEADING = re.compile(r"\W*(?:\d+ )?(?:alerts? )?(firing|resolved)(?: alerts?)?\W*(?:\d+\W*)?", re.IGNORECASE)
_MARK = re.compile(r"\W*(?::\w+: *)?\W*(firing|resolved)\b", re.IGNORECASE)
_NAME = re.compile(r"\W*(?::\w+: *)?\W*([^\W\d][\w -]{0,30}?)\W{0,2}(?::(?!\w)| = )")


@dataclass(frozen=True)
class Member:
    text: str
    is_resolved: bool


def members_in(body: str, firing: int) -> list[Member]:
    """`firing` is the count in the title. The list may hold resolved alerts too."""
    sections: list[tuple[bool, list[str]]] = [(False, [])]
    for line in body.splitlines():
        if heading := _HEADING.fullmatch(line):
            sections.append((heading[1].lower() == "resolved", []))
        else:
            sections[-1][1].append(line)
    first_name = _first_repeated_name([line for _, lines in sections for line in lines])
    return [
        Member(text, is_resolved or _says_resolved(text))
        for is_resolved, lines in sections
        for block in (_named_blocks(lines, first_name) if first_name else _even_blocks(lines, firing))
        if (text := "\n".join(block).strip())
    ]


def _says_resolved(text: str) -> bool:
    mark = _MARK.match(text)
    return (mark[1] if mark else status_label(read_labels(text))).lower() == "resolved"


def _name_of(line: str) -> str | None:
    match = _NAME.match(line[:200])
    return match[1] if match else None


def _first_repeated_name(lines: Sequence[str]) -> str | None:
    """The field that begins each alert in the list: the first one that repeats."""
    counts = Counter(filter(None, map(_name_of, lines)))
    return next((name for name, count in counts.items() if count > 1), None)


def _named_blocks(lines: list[str], first_name: str) -> list[list[str]]:
    starts = [at for at, line in enumerate(lines) if _name_of(line) == first_name]
    # Each alert may have lines, such as a summary, above its first field.
    lead = 0
    while (
        len(starts) > 1
        and lead < starts[0]
        and _is_lead(lines[starts[0] - lead - 1], lines[starts[1] - lead - 1])
    ):
        lead += 1
    starts = [start - lead for start in starts]
    return [lines[start:end] for start, end in zip(starts, [*starts[1:], len(lines)], strict=False)]


def _is_lead(*lines: str) -> bool:
    return all(line.strip() and _name_of(line) is None for line in lines)


def _even_blocks(lines: list[str], firing: int) -> list[list[str]]:
    """Splits a list with no repeated field evenly among the firing alerts, or else into single lines."""
    written = [line for line in lines if line.strip()]
    if any(map(_name_of, written)) and firing < 2:
        return [written]
    size = max(len(written) // firing if firing > 1 and len(written) % firing == 0 else 1, 1)
    return [written[at : at + size] for at in range(0, len(written), size)]
