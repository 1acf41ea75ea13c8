"""Splits a Markdown page at its headings."""

from dataclasses import dataclass
from itertools import pairwise
from pathlib import PurePosixPath

from markdown_it import MarkdownIt

_PARSER = MarkdownIt("commonmark").disable("inline")


@dataclass(frozen=True)
class Passage:
    """The text under one heading."""

    path: str
    title: str
    """The title of the page."""
    heading: str
    text: str
    url: str | None = None
    front_matter: str = ""


def passages_of(path: str, markdown: str, url: str | None = None) -> list[Passage]:
    lines, front_matter = markdown.splitlines(), ""
    if lines[:1] == ["---"] and "---" in lines[1:]:
        end = lines.index("---", 1)
        lines, front_matter = lines[end + 1 :], "\n".join(lines[1:end])
    tokens = _PARSER.parse("\n".join(lines))
    headings = [
        (token.map[0], token.map[1], following.content)
        for token, following in pairwise(tokens)
        if token.type == "heading_open" and token.map
    ]
    title = headings[0][2] if headings else PurePosixPath(path).stem
    marks = [(0, 0, ""), *headings, (len(lines), 0, "")]
    return [
        Passage(path, title, heading, text, url, front_matter)
        for (_, start, heading), (end, _, _) in pairwise(marks)
        if (text := "\n".join(lines[start:end]).strip())
    ]
