"""A stand-in for a Confluence Cloud site that lets anonymous callers in, but shows them no page."""

import re
from base64 import b64encode
from collections.abc import Mapping
from html import escape
from typing import Any

from sre_bot.demo.stand_in import StandIn
from sre_bot.demo.vendors.search_syntax import Test, parse, unquoted
from sre_bot.demo.vendors.strict_api import CheckedRequest, Refusal, StrictApi, stamp, window
from sre_bot.demo.world import World, Writing

_EMAIL, _TOKEN = "sre-bot@example.com", "demo-confluence-token"
_ACCEPTED = (f"Basic {b64encode(f'{_EMAIL}:{_TOKEN}'.encode()).decode()}", f"Bearer {_TOKEN}")
_SEARCH = "/rest/api/content/search"
_SPACE = "OPS"
_STRING = r'"(?:[^"\\]|\\.)*"'
_CLAUSE = re.compile(rf"(\w+)\s*(=|~|\bin\b)\s*({_STRING}|\([\w, ]+\)|\w+)|\b(and|or)\b")
_FIELDS = ("type =", "id =", "space =", "label in", "title ~", "text ~")


def build(world: World, page_size: int = 50) -> StandIn:
    api = StrictApi(lambda headers: None, lambda message: {"message": message})
    site = _Site(world, page_size)
    api.add("GET /wiki/rest/api/user/current", site.user)
    api.add(f"GET /wiki{_SEARCH}", site.search, "cql expand limit cursor")
    settings = {"CONFLUENCE_EMAIL": _EMAIL, "CONFLUENCE_TOKEN": _TOKEN}
    return StandIn(api.app, lambda url: settings | {"CONFLUENCE_URL": f"{url}/wiki"})


def _is_known(headers: Mapping[str, str]) -> bool:
    return headers.get("Authorization") in _ACCEPTED


class _Site:
    def __init__(self, world: World, page_size: int) -> None:
        self._world = world
        self._page_size = page_size
        self._links = {"base": f"https://{world.organization}.atlassian.net/wiki"}

    def user(self, asked: CheckedRequest) -> Any:
        kind, name = ("known", "sre-bot") if _is_known(asked.headers) else ("anonymous", "Anonymous")
        return {"type": kind, "displayName": name, "_links": self._links}

    def search(self, asked: CheckedRequest) -> Any:
        test, expand = _cql(asked.required("cql")), asked.query.get("expand", "").split(",")
        pages = [
            (number, note)
            for number, note in enumerate(self._world.notes, 4000)
            if note.kind == "runbook" and _is_known(asked.headers) and test((number, note))
        ]
        offset = int(asked.query.get("cursor", 0))
        size = min(int(asked.query.get("limit", 25)), self._page_size)
        results = [_page(number, note, expand) for number, note in window(pages, offset, size)]
        following = f"{_SEARCH}?{asked.url.update_query(cursor=offset + size).raw_query_string}"
        links = self._links | ({"next": following} if offset + size < len(pages) else {})
        return {"results": results, "size": len(results), "_links": links}


def _cql(query: str) -> Test:
    """Swaps each CQL clause for its index, so that the shared parser can handle AND, OR and brackets."""
    clauses: list[Test] = []

    def numbered(match: re.Match[str]) -> str:
        if match[4]:
            return match[4].upper()
        clauses.append(_clause(f"{match[1]} {match[2]}", unquoted(match[3])))
        return str(len(clauses) - 1)

    return parse(_CLAUSE.sub(numbered, query), lambda key, number: clauses[int(number)])


def _clause(field: str, value: str) -> Test:
    if field not in _FIELDS:
        raise Refusal(400, f"Could not parse cql: {field}")
    if field == "label in":
        return lambda page: "runbook" in re.findall(r"\w+", value)
    if field.endswith("="):
        return lambda page: value == {"type =": "page", "space =": _SPACE, "id =": str(page[0])}[field]

    def searched(note: Writing) -> str:
        return note.title if field == "title ~" else f"{note.title} {note.text}"

    def phrase(key: str | None, words: str) -> Test:
        wanted = _words(unquoted(words))
        return lambda page: not wanted.isspace() and wanted in _words(searched(page[1]))

    return parse(value, phrase)


def _words(text: str) -> str:
    return " ".join(["", *re.findall(r"\w+", text.lower()), ""])


def _page(number: int, note: Writing, expand: list[str]) -> dict[str, Any]:
    author = {"type": "known", "displayName": note.author}
    space = {"key": _SPACE, "name": "Operations", "type": "global", "status": "current"}
    parts = {
        "version": {"when": stamp(note.time), "number": 1, "minorEdit": False, "by": author},
        "space": space | {"_expandable": {}, "_links": {}},
    }
    forms = [form for form in ("storage", "view") if f"body.{form}" in expand]
    return {
        "id": str(number),
        "type": "page",
        "status": "current",
        "title": note.title,
        "body": {form: {"representation": form, "value": _html(note.text, form)} for form in forms},
        "_links": {"webui": f"/spaces/{_SPACE}/pages/{number}"},
        **{name: part for name, part in parts.items() if name in expand},
    }


def _html(text: str, form: str) -> str:
    """A line that starts with `$` is a block of code."""

    def block(line: str) -> str:
        if not line.startswith("$"):
            return f"<p>{escape(line)}</p>"
        if form == "view":
            return f"<pre>{escape(line)}</pre>"
        body = f"<ac:plain-text-body><![CDATA[{line}]]></ac:plain-text-body>"
        return f'<ac:structured-macro ac:name="code">{body}</ac:structured-macro>'

    return "".join(map(block, text.splitlines()))
