"""A stand-in for Linear. It answers with the fields that a query selects, and refuses unknown ones."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any

from sre_bot.demo.stand_in import StandIn
from sre_bot.demo.vendors.strict_api import CheckedRequest, Refusal, StrictApi, bounded, keys, stamp, window
from sre_bot.demo.world import World, Writing

_KEY = "demo-linear-key"
_COMPARATORS: dict[str, Callable[[Any, Any], bool]] = {
    "in": lambda value, wanted: value in wanted,
    "containsIgnoreCase": lambda value, wanted: wanted.lower() in value.lower(),
    "gte": lambda value, wanted: datetime.fromisoformat(value) >= datetime.fromisoformat(wanted),
    "lte": lambda value, wanted: datetime.fromisoformat(value) <= datetime.fromisoformat(wanted),
}

Selection = dict[str, "Selection"]


def build(world: World, page_size: int = 250) -> StandIn:
    api = StrictApi(_authenticate, lambda message: {"errors": [{"message": message}]})
    body = keys("query", variables=keys("filter first after id"))
    api.add("POST /graphql", _Workspace(world, page_size).answer, body=body)
    return StandIn(api.app, lambda url: {"LINEAR_API_KEY": _KEY, "LINEAR_API_URL": url})


def _authenticate(headers: Mapping[str, str]) -> None:
    if headers.get("Authorization") != _KEY:
        raise Refusal(401, "Authentication required, not authenticated")


class _Workspace:
    def __init__(self, world: World, page_size: int) -> None:
        self._world = world
        self._page_size = page_size

    def answer(self, asked: CheckedRequest) -> Any:
        tokens = re.findall(r"\w+|[{}]", re.sub(r"\([^)]*\)", "", asked.body["query"]))
        if tokens[:2] != ["query", "{"]:
            raise Refusal(400, "this key may only read")
        selection, variables = _selection(iter(tokens[2:])), asked.body.get("variables", {})
        issues = [
            self._issue(number, note, variables)
            for number, note in enumerate(self._world.notes, 1)
            if note.kind == "ticket"
        ][::-1]
        wanted = [issue for issue in issues if _passes(issue, variables.get("filter", {}))]
        root = {
            "organization": {"name": self._world.organization},
            "issues": self._connection(wanted, variables),
            "issue": next((one for one in issues if one["identifier"] == variables.get("id")), None),
        }
        if "issue" in selection and not root["issue"]:
            return {"data": None, "errors": [{"message": "Entity not found: Issue"}]}
        return {"data": _selected(root, selection)}

    def _issue(self, number: int, note: Writing, variables: Mapping[str, Any]) -> dict[str, Any]:
        """A ticket as a Linear issue. The chat messages that name it become its comments."""
        identifier = f"ENG-{number}"
        url = f"https://linear.app/{self._world.organization}/issue/{identifier}"
        comments = [
            {"body": one.text, "createdAt": stamp(one.time), "url": url, "user": {"displayName": one.author}}
            for one in self._world.notes
            if one.kind == "chat" and re.search(rf"\b{identifier}\b", one.text)
        ]
        return {
            "identifier": identifier,
            "title": note.title,
            "description": note.text,
            "priorityLabel": "No priority",
            "createdAt": stamp(note.time),
            "updatedAt": stamp(note.time),
            "trashed": None,
            "url": url,
            "state": {"name": "Todo"},
            "team": {"key": "ENG"},
            "creator": {"displayName": note.author},
            "assignee": None,
            "comments": self._connection(comments, variables),
        }

    def _connection(self, nodes: Sequence[Any], variables: Mapping[str, Any]) -> dict[str, Any]:
        size = min(bounded(variables.get("first"), 50, 250), self._page_size)
        offset = int(variables.get("after", 0))
        page = {"hasNextPage": offset + size < len(nodes), "endCursor": str(offset + size)}
        return {"nodes": window(nodes, offset, size), "pageInfo": page}


def _selection(tokens: Iterator[str]) -> Selection:
    fields: Selection = {}
    for token in tokens:
        if token == "}":
            break
        if token == "{":
            fields[list(fields)[-1]] = _selection(tokens)
        else:
            fields[token] = {}
    return fields


def _selected(value: Any, selection: Selection) -> Any:
    if isinstance(value, list):
        return [_selected(item, selection) for item in value]
    if not isinstance(value, dict):
        return value
    if unknown := selection.keys() - value.keys():
        raise Refusal(400, f"Cannot query field {min(unknown)}")
    return {name: _selected(value[name], inner) for name, inner in selection.items()}


def _passes(value: Any, conditions: Mapping[str, Any]) -> bool:
    def holds(name: str, wanted: Any) -> bool:
        if name in ("and", "or"):
            return (all if name == "and" else any)(_passes(value, each) for each in wanted)
        if name in _COMPARATORS:
            return _COMPARATORS[name](value, wanted)
        if not isinstance(value, dict) or name not in value:
            raise Refusal(400, f"Field {name} is not defined by the filter")
        return _passes(value[name], wanted)

    return all(holds(name, wanted) for name, wanted in conditions.items())
