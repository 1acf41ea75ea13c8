"""Makes other people's text safe to put in Markdown or on a terminal, where it must stay text."""

import re
from collections.abc import Mapping
from urllib.parse import quote

_ESCAPE_SEQUENCE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)")
# Control characters, and the marks that reorder what is shown.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
# Slack finds mentions and links even inside code, where no escape works. An invisible space does.
_SLACK_SYNTAX = re.compile(r"<(?=[!@#]|[a-z][\w+.-]{0,20}:)|(?<!\w)@(?=(?:channel|here|everyone)\b)", re.I)
_CODE_SPAN = re.compile(r"(?<!`)`([^`]+)`(?!`)")
ADDRESS = re.compile(
    r"(?:[a-z][a-z0-9+.-]{1,20}://|www\.|mailto:|(?<![a-z0-9])(?:[a-z0-9-]{1,63}\.){1,8}"
    r"(?:[a-z]{2,24}[/?]|(?=(?:com|net|org|io|co|dev|app|ai|xyz|info|me)\b)))"
    r"[^\s`<>]*[^\s`<>.,;:!?)\]'\"]",
    re.IGNORECASE,
)
_MARKUP = re.compile(r"[\\`*\[\]~]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|!$")
_TAG = re.compile(r"<(?=[^\s=\u200b])")
_BLOCK_START = re.compile(r"^(\d{1,9}(?=[.)](?: |$))|(?=[#>]|[-+=]+(?: |$)))")
_BREAK = "\u200b"


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("", _ESCAPE_SEQUENCE.sub("", text))


def shorten(text: str, limit: int) -> str:
    line = " ".join(text.split())
    return line if len(line) <= limit else line[: limit - 1].rstrip() + "…"


def clipped(text: str, limit: int) -> str:
    """Shortened, without leaving a piece of code open."""
    line = shorten(text, limit)
    return f"{line[:-2]}…`" if line.count("`") % 2 and not text.count("`") % 2 else line


def code(text: str) -> str:
    line = _no_slack_syntax(" ".join(printable(text).split()))
    ticks = _longer_run(line, 1)
    padding = " " if "`" in line or not line else ""
    return f"{ticks}{padding}{line}{padding}{ticks}"


def fence(text: str, language: str = "") -> str:
    body = _no_slack_syntax(printable(text)).strip("\n")
    ticks = _longer_run(body, 3)
    return f"{ticks}{language}\n{body}\n{ticks}"


def link(label: str, url: str) -> str:
    """Only a web address becomes a link, and a label cannot pass itself off as another address."""
    text = " ".join(printable(label).split())
    return _anchor(_escape(url if ADDRESS.search(text) and text not in url else text), url)


def literal(text: str, links: Mapping[str, str] | None = None) -> str:
    """One line of inert Markdown. `Code` stays code, and only the words in `links` become links."""
    parts = _CODE_SPAN.split(" ".join(printable(text).split()))
    known = {word: url for word, url in (links or {}).items() if word and word in text}
    pieces = []
    for index, part in enumerate(parts):
        if index % 2 == 0:
            pieces.append(_prose(part, known))
        else:
            pieces.append(_anchor(code(part), known[part]) if part in known else code(part))
    return _BLOCK_START.sub(r"\1\\", _join(pieces), count=1)


def web_address(url: str) -> str | None:
    """The URL escaped for a Markdown link, or None if it is not HTTP or HTTPS."""
    is_web = url.lower().startswith(("http://", "https://"))
    return quote(printable(url), safe=":/?#@!$&+,;=%*") if is_web else None


def cell(markdown: str) -> str:
    return markdown.replace("|", "\\|")


def _prose(text: str, links: Mapping[str, str]) -> str:
    words = "|".join(re.escape(word) for word in sorted(links, key=len, reverse=True)) or "(?!)"
    pieces, position = [], 0
    for match in re.finditer(rf"{ADDRESS.pattern}|(?<![\w/-])(?-i:{words})(?![\w/-])", text, re.IGNORECASE):
        pieces.append(_escape(text[position : match.start()]))
        # Left bare, an address would become a link, and Slack would fetch it.
        pieces.append(link(match[0], links[match[0]]) if match[0] in links else code(match[0]))
        position = match.end()
    return _join([*pieces, _escape(text[position:])])


def _join(pieces: list[str]) -> str:
    """Keeps the backticks of neighbouring pieces from running together."""
    joined: list[str] = []
    for piece in filter(None, pieces):
        joined.append(_BREAK + piece if joined and joined[-1].endswith("`") and piece[0] == "`" else piece)
    return "".join(joined)


def _anchor(label: str, url: str) -> str:
    return f"[{label}]({address})" if (address := web_address(url)) else label


def _escape(text: str) -> str:
    return _TAG.sub("<" + _BREAK, _no_slack_syntax(_MARKUP.sub(r"\\\g<0>", text)))


def _no_slack_syntax(text: str) -> str:
    return _SLACK_SYNTAX.sub(rf"\g<0>{_BREAK}", text)


def _longer_run(text: str, at_least: int) -> str:
    return "`" * max(at_least, 1 + max(map(len, re.findall("`+", text)), default=0))
