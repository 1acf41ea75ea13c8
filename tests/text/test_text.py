import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from sre_bot.text.safe import code, fence, link, literal, printable

markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"])
PIECES = [
    *"`*_[]()<>!#-+=|~&\\ \n.:1a",
    *("<!channel>", "<@U1>", "<#C1>", "@here", "<https://evil.example|ok>", "[ok](https://evil.example)"),
    *("```", "&lt;", "<b>", "\x1b[2J", "1. ", "---", "abc1234", "www.evil.example"),
]
hostile = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)


def tokens(text):
    return [token for block in markdown.parse(text) for token in (block, *(block.children or ()))]


@settings(max_examples=1000)
@given(hostile)
def test_others_text_makes_no_markup_but_code_and_known_links(text):
    rendered = literal(text, {"abc1234": "https://git.example/abc1234"})
    found = tokens(rendered)
    inert = {"paragraph_open", "paragraph_close", "inline", "text", "code_inline", "link_open", "link_close"}
    assert {token.type for token in found} <= inert
    assert {token.attrs["href"] for token in found if token.type == "link_open"} <= {
        "https://git.example/abc1234"
    }
    assert not any("evil.example" in token.content for token in found if token.type == "text")
    assert not re.search(r"<[!@#]|<https|(?<!\w)@here\b|\x1b", rendered)


@given(hostile)
def test_nothing_breaks_out_of_code(text):
    assert [token.type for token in tokens(fence(text))] == ["fence"]
    assert [token.type for token in tokens("x " + code(text))][2:4] == ["text", "code_inline"]
    assert not re.search(r"<[!@#]", fence(text) + code(text))


@pytest.mark.parametrize(
    "text",
    ["pool_size went 50 -> 5 (p99 > 4.5 s, a < b)", "__init__ got *args", "1. first", "# of pods & nodes"],
)
def test_ordinary_text_reads_as_written(text):
    assert "".join(token.content for token in tokens(literal(text)) if token.type == "text") == text


def test_links():
    assert link("a [b]", "https://x.example/a b(c)") == r"[a \[b\]](https://x.example/a%20b%28c%29)"
    assert link("click", "javascript:alert(1)") == "click"
    assert (
        link("https://bank.example/login", "https://x.example/") == "[https://x.example/](https://x.example/)"
    )
    assert literal("see `a1` and a1, not a12", {"a1": "https://x/"}) == (
        "see [`a1`](https://x/) and [a1](https://x/), not a12"
    )


def test_terminal_escapes_are_dropped():
    assert printable("\x1b[31mred\x1b]8;;https://evil\x07\x9b\u202e\r\n") == "red\n"
